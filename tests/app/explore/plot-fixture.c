#include "plot-fixture.h"

#include <sys/resource.h>
#include <time.h>

#include "app/explore/hy-status-line.h"

#define CPU_SECONDS 30
#define MEGABYTES 3000

static void on_toast(Fixture *f, const char *text) {
  g_free(f->toast);
  f->toast = g_strdup(text);
}

static void on_toast_action(GSimpleAction *action, GVariant *text, gpointer f) {
  on_toast(f, g_variant_get_string(text, NULL));
}

static void set_up(Fixture *f, gconstpointer text) {
  f->document = hy_document_new();
  f->scratch = hy_scratch_new();
  f->toast = g_strdup("");
  f->view = HY_PLOT_VIEW(hy_plot_view_new(f->document));
  f->actions = G_ACTION_GROUP(g_simple_action_group_new());
  hy_plot_view_add_actions(f->view, G_ACTION_MAP(f->actions));
  f->window = hy_test_show(GTK_WIDGET(f->view), 960, 560);
  gtk_widget_insert_action_group(GTK_WIDGET(f->window), "win", f->actions);
  g_autoptr(GSimpleActionGroup) toasts = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(toasts), &(GActionEntry){"show", on_toast_action, "s"}, 1, f);
  gtk_widget_insert_action_group(GTK_WIDGET(f->window), "toast", G_ACTION_GROUP(toasts));
  /* The pointer is wherever the last test left it. */
  hy_test_point(f->view, 1000, 600, NULL);
  open_text(f, text);
}

static void tear_down(Fixture *f, gconstpointer text) {
  gtk_window_destroy(f->window);
  g_object_unref(f->actions);
  /* Whatever was working in the background lets go of the document in the end. */
  g_object_add_weak_pointer(G_OBJECT(f->document), (gpointer *)&f->document);
  g_object_unref(f->document);
  HY_WAIT_UNTIL(f->document == NULL);
  hy_scratch_free(f->scratch);
  g_free(f->toast);
}

void add_plot_test(const char *path, const char *text, void (*test)(Fixture *, gconstpointer)) {
  g_test_add(path, Fixture, text, set_up, test, tear_down);
}

static double used_seconds(void) {
  return (double)clock() / CLOCKS_PER_SEC;
}

static void set_up_capped(Fixture *f, gconstpointer text) {
  f->seconds_before = used_seconds();
  set_up(f, text);
}

/* A cap on the address space would count what the graphics driver only reserves. */
static void tear_down_capped(Fixture *f, gconstpointer text) {
  tear_down(f, text);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  struct rusage usage;
  g_assert_no_errno(getrusage(RUSAGE_SELF, &usage));
  g_test_message("%.1f s, %ld MB", used_seconds() - f->seconds_before, usage.ru_maxrss / 1000);
  g_assert_cmpfloat(used_seconds() - f->seconds_before, <, CPU_SECONDS);
  g_assert_cmpint(usage.ru_maxrss / 1000, <, MEGABYTES);
#endif
}

void add_capped_test(const char *path, const char *text, void (*test)(Fixture *, gconstpointer)) {
  g_test_add(path, Fixture, text, set_up_capped, test, tear_down_capped);
}

void settle(Fixture *f) {
  HY_WAIT_UNTIL(!hy_document_get_busy(f->document));
  hy_test_wait_for_frame(GTK_WIDGET(f->view));
}

void open_text(Fixture *f, const char *text) {
  hy_document_open_text(f->document, text, NULL, FALSE);
  settle(f);
  g_assert_nonnull(hy_document_get_solution(f->document));
}

void set_view(Fixture *f, const char *key, const char *value) {
  hy_document_set_view(f->document, key, value);
  settle(f);
}

void set_parameter(Fixture *f, guint slot, double value) {
  hy_document_set_value(f->document, HY_SLOT_PARAMETER, slot, value);
  settle(f);
}

void activate(Fixture *f, const char *action) {
  g_assert_true(g_action_group_get_action_enabled(f->actions, action));
  g_action_group_activate_action(f->actions, action, NULL);
}

HyPlotArea *plot_area(Fixture *f) {
  return hy_test_find(f->view, HY_TYPE_PLOT_AREA, NULL);
}

HyFigure shown_figure(Fixture *f) {
  HyFigure figure = {0};
  hy_plot_page_describe(hy_test_find(f->view, HY_TYPE_PLOT_PAGE, NULL), &figure);
  return figure;
}

HyPanel panel_number(Fixture *f, guint number) {
  HyPlot *plot = hy_plot_area_get_plot(plot_area(f));
  g_assert_nonnull(plot);
  g_assert_cmpuint(number, <, hy_plot_panel_count(plot));
  return *hy_plot_panel(plot, number);
}

HyRange axis_range(Fixture *f, guint panel, guint axis) {
  return panel_number(f, panel).axes[axis].range;
}

HyPoint pixel_of(Fixture *f, guint panel, double x, double y) {
  HyPanel found = panel_number(f, panel);
  return hy_panel_to_pixel(&found, (double[]){x, y});
}

gboolean draws_text(Fixture *f, const char *notation) {
  HyPlot *plot = hy_plot_area_get_plot(plot_area(f));
  const GArray *items = plot ? hy_plot_display_list(plot)->items : NULL;
  for (guint i = 0; items && i < items->len; i++) {
    const HyItem *item = &g_array_index(items, HyItem, i);
    if (item->kind == HY_ITEM_TEXT && strstr(item->text.notation, notation))
      return TRUE;
  }
  return FALSE;
}

guint count_color(Fixture *f, HyColor color) {
  g_autoptr(cairo_surface_t) image = hy_test_capture(plot_area(f));
  return hy_test_count_color(image, color >> 8, 12);
}

gboolean status_has(Fixture *f, const char *text) {
  GtkWidget *line = hy_test_find(f->view, HY_TYPE_STATUS_LINE, NULL);
  const char *status = gtk_inscription_get_text(GTK_INSCRIPTION(gtk_widget_get_first_child(line)));
  return status && strstr(status, text);
}

void point_at(Fixture *f, HyPoint pixel, const char *command) {
  hy_test_point(plot_area(f), round(pixel.x), round(pixel.y), command);
}

void drag(Fixture *f, int button, HyPoint from, HyPoint to) {
  g_autofree char *down = g_strdup_printf("mousedown %d", button),
                  *up = g_strdup_printf("mouseup %d", button);
  point_at(f, from, down);
  point_at(f, hy_point_between(from, to, 0.5), NULL);
  point_at(f, to, up);
}

void close_popover(Fixture *f) {
  gtk_popover_popdown(hy_test_find(f->view, GTK_TYPE_POPOVER, NULL));
  settle(f);
}

const char *export_as(Fixture *f, const char *name) {
  const char *path = hy_scratch_path(f->scratch, name);
  on_toast(f, "");
  hy_test_choose_file(path);
  HY_WAIT_UNTIL(strstr(f->toast, name));
  return path;
}
