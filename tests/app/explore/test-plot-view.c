/* What the plot view draws, and how it fits its window. */
#include "app/explore/hy-status-line.h"
#include "plot-fixture.h"

#define LIGHT hy_theme_get(HY_THEME_LIGHT)

static void assert_flows_and_jumps_drawn(Fixture *f, const HyTheme *theme) {
  g_assert_cmpuint(count_color(f, theme->flow), >, 200);
  g_assert_cmpuint(count_color(f, theme->jump), >, 50);
  g_assert_cmpuint(count_color(f, theme->background), >, 200000);
}

static void test_switcher(Fixture *f, gconstpointer text) {
  static const struct {
    const char *button, *key;
    HyPlotKind kind;
    guint panels;
  } views[] = {{"Flows", "flows", HY_PLOT_FLOWS, 2},    {"Jumps", "jumps", HY_PLOT_JUMPS, 2},
               {"3D Arc", "hybrid", HY_PLOT_HYBRID, 2}, {"Overview", NULL, HY_PLOT_OVERVIEW, 3},
               {"Phase", "phase", HY_PLOT_PHASE, 1},    {"Time", "domain", HY_PLOT_DOMAIN, 1},
               {"Zeno", "zeno", HY_PLOT_ZENO, 2},       {"Table", "table", HY_PLOT_FLOWS, 2},
               {"Solution", NULL, HY_PLOT_OVERVIEW, 3}};
  gtk_box_prepend(GTK_BOX(adw_bin_get_child(ADW_BIN(f->view))), hy_plot_view_new_switcher(f->view));
  g_assert_null(gtk_gl_area_get_error(GTK_GL_AREA(plot_area(f))));
  gtk_window_set_default_size(f->window, 1100, 560);
  for (guint i = 0; i < G_N_ELEMENTS(views); i++) {
    hy_test_click(f->view, views[i].button);
    settle(f);
    g_assert_cmpstr(hy_document_get_view(f->document, "plot"), ==, views[i].key);
    g_assert_cmpint(shown_figure(f).kind, ==, views[i].kind);
    g_assert_cmpuint(hy_plot_panel_count(hy_plot_area_get_plot(plot_area(f))), ==, views[i].panels);
    g_assert_cmpuint(count_color(f, LIGHT->flow), >, 20);
    hy_test_assert_controls_named(f->view);
  }
  assert_flows_and_jumps_drawn(f, LIGHT);
}

static void test_narrow(Fixture *f, gconstpointer text) {
  int width, height;
  set_view(f, "plot", "table");
  gtk_widget_measure(GTK_WIDGET(f->view), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure(GTK_WIDGET(f->view), GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  g_assert_cmpint(width, <=, 380);
  g_assert_cmpint(height, <=, 280);

  gtk_window_set_default_size(f->window, 1390, 560);
  HY_WAIT_UNTIL(gtk_widget_get_width(GTK_WIDGET(f->view)) > 1300);
  /* All fit on this screen beside a view that has few tools. */
  set_view(f, "plot", "equations");
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_MENU_BUTTON, "All Views"));
  set_view(f, "plot", "table");
  gtk_window_set_default_size(f->window, 420, 400);
  HY_WAIT_UNTIL(gtk_widget_get_width(GTK_WIDGET(f->view)) < 500);
  settle(f);
  hy_test_find(f->view, GTK_TYPE_MENU_BUTTON, "All Views");
  g_assert_nonnull(hy_test_lookup(f->view, GTK_TYPE_TOGGLE_BUTTON, "Table"));
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_TOGGLE_BUTTON, "Domain"));
  set_view(f, "plot", "domain");
  g_assert_nonnull(hy_test_lookup(f->view, GTK_TYPE_TOGGLE_BUTTON, "Domain"));

  /* The readout takes the room of the Zeno slider, and the plot stays as it is. */
  int plot_height = gtk_widget_get_height(GTK_WIDGET(plot_area(f)));
  hy_test_find(f->view, GTK_TYPE_SCALE, "Zeno zoom");
  hy_document_set_cursor(f->document, HY_CURSOR_POINTER, 0.5, 0);
  settle(f);
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_SCALE, "Zeno zoom"));
  g_assert_cmpint(gtk_widget_get_height(GTK_WIDGET(plot_area(f))), ==, plot_height);
}

static void test_status_fits(Fixture *f, gconstpointer text) {
  settle(f);
  GtkWidget *line = hy_test_find(f->view, HY_TYPE_STATUS_LINE, NULL);
  GtkInscription *inscription = GTK_INSCRIPTION(gtk_widget_get_first_child(line));
  int height = gtk_widget_get_height(line);
  hy_status_line_show(HY_STATUS_LINE(line), HY_STATUS_READOUT, "t = 1\u2003j = 2");
  g_assert_null(gtk_inscription_get_attributes(inscription));

  g_autofree char *endless = g_strnfill(1000, 'x');
  hy_status_line_show(HY_STATUS_LINE(line), HY_STATUS_READOUT, endless);
  hy_test_wait_for_frame(line);
  g_assert_nonnull(gtk_inscription_get_attributes(inscription));
  g_assert_cmpint(gtk_widget_get_height(line), ==, height);
  g_assert_cmpfloat(gtk_widget_get_opacity(line), ==, 1);
  hy_status_line_show(HY_STATUS_LINE(line), HY_STATUS_HINT, endless);
  g_assert_cmpfloat(gtk_widget_get_opacity(line), ==, 0);
}

static void test_moved_toolbar(Fixture *f, gconstpointer text) {
  GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  g_autoptr(GtkWidget) view = g_object_ref(GTK_WIDGET(f->view));
  gtk_window_set_focus(f->window, NULL);
  adw_window_set_content(ADW_WINDOW(f->window), GTK_WIDGET(column));
  gtk_box_append(column, view);
  hy_plot_view_move_toolbar(f->view, column);
  hy_test_click(column, "Jumps");
  g_assert_cmpint(shown_figure(f).kind, ==, HY_PLOT_JUMPS);
  g_assert_true(gtk_toggle_button_get_active(hy_test_find(column, GTK_TYPE_TOGGLE_BUTTON, "Jumps")));
  g_assert_null(hy_test_lookup(view, GTK_TYPE_TOGGLE_BUTTON, "Jumps"));
}

static void test_dark(Fixture *f, gconstpointer text) {
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  assert_flows_and_jumps_drawn(f, hy_theme_get(HY_THEME_DARK));
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);
}

static void test_scale(Fixture *f, gconstpointer text) {
  const char *asked = g_getenv("GDK_SCALE");
  int scale = asked ? (int)g_ascii_strtoll(asked, NULL, 10) : 1;
  set_view(f, "plot", "flows");
  g_assert_cmpfloat(hy_plot_display_list(hy_plot_area_get_plot(plot_area(f)))->scale, ==, scale);
  /* The curve is on the device pixel that the data gives: h = 1 - t². */
  g_autoptr(cairo_surface_t) image = hy_test_capture(plot_area(f));
  HyPoint on_curve = pixel_of(f, 0, 0.5, 0.75);
  g_autoptr(cairo_surface_t) spot = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 3, 3);
  cairo_t *cr = cairo_create(spot);
  cairo_set_source_surface(cr, image, 1 - floor(scale * on_curve.x), 1 - floor(scale * on_curve.y));
  cairo_paint(cr);
  cairo_destroy(cr);
  g_assert_cmpuint(hy_test_count_color(spot, LIGHT->flow >> 8, 40), >=, 2);
}

static void test_presenting(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "flows");
  guint line = count_color(f, LIGHT->flow);
  double margin = panel_number(f, 0).area.x;
  hy_document_set_presenting(f->document, TRUE);
  g_assert_cmpuint(count_color(f, LIGHT->flow), >, 1.5 * line);
  g_assert_cmpfloat(panel_number(f, 0).area.x, >, 1.2 * margin);
}

static void test_stale(Fixture *f, gconstpointer text) {
  g_assert_false(hy_test_shows_text(f->view, "Out of date"));
  hy_document_set_text(f->document, BALL "output oops = nothing\n");
  settle(f);
  g_assert_true(hy_test_shows_text(f->view, "Out of date"));
  assert_flows_and_jumps_drawn(f, LIGHT);
  hy_document_set_text(f->document, BALL);
  settle(f);
  g_assert_false(hy_test_shows_text(f->view, "Out of date"));
}

static void check_frame(Fixture *f) {
  g_assert_cmpuint(shown_figure(f).n_columns, ==, 2);
  g_assert_nonnull(hy_plot_area_get_last_plot(plot_area(f)));
}

/* An expression is worked out after the solve, which is where a frame could come up empty. */
static void test_no_flicker(Fixture *f, gconstpointer text) {
  set_view(f, "show", "h, lambda * v");
  HY_WAIT_UNTIL(shown_figure(f).n_columns == 2);
  GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(f->view));
  gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(check_frame), f);
  for (int tenths = 1; tenths <= 9; tenths++) {
    hy_document_set_value(f->document, HY_SLOT_PARAMETER, LAMBDA, tenths / 10.0);
    hy_test_wait_for_frame(GTK_WIDGET(f->view));
  }
  HY_WAIT_UNTIL(fabs(shown_figure(f).traces[0].arc->zeno.time - 19) < 1e-6);
  g_signal_handler_disconnect(clock, handler);
}

static void test_view_from_the_file(Fixture *f, gconstpointer text) {
  HyFigure figure = shown_figure(f);
  g_assert_cmpint(figure.kind, ==, HY_PLOT_FLOWS);
  g_assert_cmpuint(figure.n_columns, ==, 2);
  g_assert_cmpuint(figure.columns[0], ==, ENERGY);
  g_assert_cmpfloat(axis_range(f, 0, 0).low, ==, 0.5);
  g_assert_cmpfloat(axis_range(f, 1, 1).high, ==, 7);
  g_assert_cmpfloat(axis_range(f, 0, 1).high, <, 3);
}

static void test_nonsense_in_the_view(Fixture *f, gconstpointer text) {
  static const char *const keys[] = {"plot", "show", "phase", "color",    "trange", "jrange", "tlim",
                                     "ylim", "zoom", "logy",  "phaselim", "camera", "overlay"};
  static const char *const values[] = {"",    "[",    "[3, 1]", "<b>%s", "zeno, NaN", "[1e308, -Inf]",
                                       ",,)", "swept"};
  for (guint v = 0; v < G_N_ELEMENTS(values); v++) {
    for (guint k = 0; k < G_N_ELEMENTS(keys); k++)
      hy_document_set_view(f->document, keys[k], values[v]);
    settle(f);
    g_assert_nonnull(hy_plot_area_get_plot(plot_area(f)));
  }
  HY_WAIT_UNTIL(status_has(f, "Cannot plot “swept”"));
  assert_flows_and_jumps_drawn(f, LIGHT);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/plot-view/switcher", BALL, test_switcher);
  add_plot_test("/plot-view/narrow", BALL, test_narrow);
  add_plot_test("/plot-view/status-fits", BALL, test_status_fits);
  add_plot_test("/plot-view/moved-toolbar", BALL, test_moved_toolbar);
  add_plot_test("/plot-view/dark", BALL, test_dark);
  add_plot_test("/plot-view/scale", BALL, test_scale);
  add_plot_test("/plot-view/presenting", BALL, test_presenting);
  add_plot_test("/plot-view/stale", BALL, test_stale);
  add_plot_test("/plot-view/no-flicker", BALL, test_no_flicker);
  add_plot_test("/plot-view/view-from-the-file",
                BALL
                "view\n plot = flows\n show = energy, v\n tlim = [0.5, 2]\n ylim = [NaN, NaN, -7, 7]\nend\n",
                test_view_from_the_file);
  add_plot_test("/plot-view/nonsense-in-the-view", BALL, test_nonsense_in_the_view);
  return g_test_run();
}
