#include "app/explore/hy-runs-popover.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "app/document/hy-view-keys.h"
#include "app/explore/hy-controls.h"
#include "app/explore/hy-plot-area.h"
#include "app/widgets/hy-widgets.h"
#include "type/hy-label.h"

#define SWATCH_SIZE 16

struct _HyRunsPopover {
  GtkPopover parent;
  GtkBox *list;
  GtkWidget *hint;
  HyExplorer *explorer;
};

G_DEFINE_FINAL_TYPE(HyRunsPopover, hy_runs_popover, GTK_TYPE_POPOVER)

/* Owned by the row's widget. The rows are built again whenever a run comes or goes. */
typedef struct {
  HyExplorer *explorer;
  guint number;
  GtkWidget *color_button;
} Row;

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer index) {
  HyColor color = hy_theme_get(hy_plot_area_theme())->palette[GPOINTER_TO_UINT(index) % HY_PALETTE_SIZE];
  cairo_set_source_rgb(cr, hy_color_channel(color, 0), hy_color_channel(color, 1),
                       hy_color_channel(color, 2));
  cairo_arc(cr, width / 2.0, height / 2.0, SWATCH_SIZE / 2.0, 0, 2 * G_PI);
  cairo_fill(cr);
}

static GtkWidget *new_swatch(guint color) {
  GtkWidget *swatch =
      g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE, "content-height", SWATCH_SIZE, NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, GUINT_TO_POINTER(color), NULL);
  return swatch;
}

static void on_shown_toggled(Row *row, GtkCheckButton *check) {
  hy_explorer_show_run(row->explorer, row->number, gtk_check_button_get_active(check));
}

static void on_renamed(Row *row, GtkEditable *entry) {
  const char *text = gtk_editable_get_text(entry);
  hy_key_set_numbered(hy_explorer_get_document(row->explorer), "name", row->number, *text ? text : NULL);
}

static void on_color_chosen(Row *row, GObject *button) {
  guint color = GPOINTER_TO_UINT(g_object_get_data(button, "color"));
  gtk_button_set_child(GTK_BUTTON(row->color_button), new_swatch(color));
  gtk_widget_grab_focus(row->color_button);
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(row->color_button), FALSE);
  g_autofree char *text = g_strdup_printf("%u", color);
  hy_key_set_numbered(hy_explorer_get_document(row->explorer), "palette", row->number, text);
}

static void on_remove(Row *row) {
  hy_explorer_remove_run(row->explorer, row->number);
}

static GtkWidget *new_palette(Row *row) {
  GtkWidget *palette = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, NULL);
  for (guint color = 1; color < HY_PALETTE_SIZE; color++) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "child", new_swatch(color), NULL);
    g_autofree char *name = g_strdup_printf(_("Colour %u"), color);
    hy_widget_describe(button, name, NULL);
    g_object_set_data(G_OBJECT(button), "color", GUINT_TO_POINTER(color));
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_color_chosen), row);
    gtk_box_append(GTK_BOX(palette), button);
  }
  g_object_bind_property(row->color_button, "active", palette, "visible", G_BINDING_SYNC_CREATE);
  return palette;
}

/* Takes `name`. */
static void add_control(GtkBox *line, GtkWidget *control, char *name, const char *signal, GCallback act,
                        Row *row) {
  hy_widget_describe(control, name, NULL);
  g_free(name);
  if (signal)
    g_signal_connect_swapped(control, signal, act, row);
  gtk_box_append(line, control);
}

static GtkWidget *new_row(HyExplorer *explorer, const HyPlotRun *run) {
  const HyViewRun *keys = &hy_explorer_get_view(explorer)->runs[run->number - 1];
  gboolean is_current = run->number == 1;
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  Row *row = g_new(Row, 1);
  *row = (Row){explorer, run->number,
               g_object_new(GTK_TYPE_TOGGLE_BUTTON, "has-frame", FALSE, "child", new_swatch(keys->palette),
                            "can-target", !is_current, "focusable", !is_current, NULL)};
  g_object_set_data_full(G_OBJECT(box), "row", row, g_free);

  g_autofree char *notation = hy_plot_run_label(run, NULL);
  g_autoptr(HyLabel) label = hy_label_parse(notation);
  const char *title = is_current ? _("Current run") : label->text->str;

  add_control(line, g_object_new(GTK_TYPE_CHECK_BUTTON, "active", !keys->is_hidden, NULL),
              g_strdup_printf(_("Show %s"), title), "toggled", G_CALLBACK(on_shown_toggled), row);
  add_control(line, row->color_button, g_strdup_printf(_("Colour of %s"), title), NULL, NULL, row);
  add_control(line,
              g_object_new(GTK_TYPE_ENTRY, "text", keys->name ? keys->name : "", "placeholder-text", title,
                           "hexpand", TRUE, "width-chars", 22, NULL),
              g_strdup_printf(_("Name of %s"), title), "changed", G_CALLBACK(on_renamed), row);
  add_control(line,
              g_object_new(GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame", FALSE,
                           "sensitive", !is_current, "opacity", is_current ? 0.0 : 1.0, NULL),
              g_strdup_printf(_("Remove %s"), title), "clicked", G_CALLBACK(on_remove), row);
  gtk_box_append(box, GTK_WIDGET(line));
  gtk_box_append(box, new_palette(row));
  return GTK_WIDGET(box);
}

static void build_rows(HyRunsPopover *self) {
  const GPtrArray *runs = hy_explorer_get_runs(self->explorer);
  hy_box_remove_all(self->list);
  for (guint i = 0; runs->len > 1 && i < runs->len; i++)
    gtk_box_append(self->list, new_row(self->explorer, runs->pdata[i]));
  gtk_widget_set_visible(GTK_WIDGET(self->list), runs->len > 1);
  gtk_widget_set_visible(self->hint, runs->len == 1);
}

static void hy_runs_popover_show(GtkWidget *widget) {
  build_rows(HY_RUNS_POPOVER(widget));
  GTK_WIDGET_CLASS(hy_runs_popover_parent_class)->show(widget);
}

static void hy_runs_popover_finalize(GObject *object) {
  g_object_unref(HY_RUNS_POPOVER(object)->explorer);
  G_OBJECT_CLASS(hy_runs_popover_parent_class)->finalize(object);
}

static void hy_runs_popover_class_init(HyRunsPopoverClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = hy_runs_popover_finalize;
  widget_class->show = hy_runs_popover_show;
  gtk_widget_class_set_template_from_resource(widget_class, HY_RESOURCE("explore/runs-popover.ui"));
  gtk_widget_class_bind_template_child(widget_class, HyRunsPopover, list);
  gtk_widget_class_bind_template_child(widget_class, HyRunsPopover, hint);
  gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void hy_runs_popover_init(HyRunsPopover *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *hy_runs_popover_new(HyExplorer *explorer) {
  HyRunsPopover *self = g_object_new(HY_TYPE_RUNS_POPOVER, NULL);
  self->explorer = g_object_ref(explorer);
  g_signal_connect_object(explorer, "runs-changed", G_CALLBACK(build_rows), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}
