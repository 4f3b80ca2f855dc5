/* The real pointer and keyboard in the plots. */
#include "plot-fixture.h"

#define FLOWS BALL "view\n plot = flows\nend\n"

static double length(HyRange range) {
  return range.high - range.low;
}

static gboolean has_key(Fixture *f, const char *key) {
  return hy_document_get_view(f->document, key) != NULL;
}

static gboolean shows(Fixture *f, guint panel, guint axis, double low, double high, double tolerance) {
  HyRange range = axis_range(f, panel, axis);
  return fabs(range.low - low) < tolerance && fabs(range.high - high) < tolerance;
}

static void test_pan(Fixture *f, gconstpointer text) {
  HyRange before = axis_range(f, 0, 0);
  drag(f, 1, pixel_of(f, 0, 2, 0.6), pixel_of(f, 0, 1, 0.6));
  HY_WAIT_UNTIL(shows(f, 0, 0, before.low + 1, before.high + 1, 0.01));
  g_assert_true(shows(f, 1, 0, before.low + 1, before.high + 1, 0.01));

  HyRange panned = axis_range(f, 0, 0);
  set_parameter(f, LAMBDA, 0.8);
  g_assert_true(shows(f, 0, 0, panned.low, panned.high, 1e-12));
  hy_test_click(f->view, "Fit to the Data");
  g_assert_false(has_key(f, "tlim"));
  g_assert_cmpfloat(axis_range(f, 0, 0).high, >, 6);
}

static void test_wheel(Fixture *f, gconstpointer text) {
  HyRange before = axis_range(f, 0, 0);
  HyPoint pixel = pixel_of(f, 0, 1.5, 0.8);
  point_at(f, pixel, "click --repeat 2 --delay 1 4");
  HY_WAIT_UNTIL(length(axis_range(f, 0, 0)) < length(before) / 1.5);
  g_assert_cmpfloat_with_epsilon(pixel_of(f, 0, 1.5, 0).x, pixel.x, 1);
  point_at(f, pixel, "click --repeat 2 --delay 1 1");
  HY_WAIT_UNTIL(!has_key(f, "tlim"));
}

static void test_box(Fixture *f, gconstpointer text) {
  drag(f, 3, pixel_of(f, 0, 1, 0.5), pixel_of(f, 0, 2, 0.1));
  HY_WAIT_UNTIL(shows(f, 0, 0, 1, 2, 0.01));
  g_assert_true(shows(f, 0, 1, 0.1, 0.5, 0.01));
  g_assert_true(shows(f, 1, 0, 1, 2, 0.01));
}

static void test_keys(Fixture *f, gconstpointer text) {
  HyRange t = axis_range(f, 0, 0), v;
  gtk_widget_grab_focus(GTK_WIDGET(plot_area(f)));
  hy_test_press(f->view, "Right");
  HY_WAIT_UNTIL(shows(f, 0, 0, t.low + length(t) / 10, t.high + length(t) / 10, 1e-3));
  hy_test_press(f->view, "0 plus");
  HY_WAIT_UNTIL(hy_test_is_close(length(axis_range(f, 0, 0)), length(t) / 1.5, 1e-3));
  v = axis_range(f, 1, 1);
  hy_test_press(f->view, "ctrl+Down alt+minus");
  HY_WAIT_UNTIL(hy_test_is_close(length(axis_range(f, 1, 1)), length(v) * 1.5, 1e-3));
  hy_assert_close(length(axis_range(f, 0, 0)), length(t) / 1.5, 1e-3);
}

static void test_3d(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "hybrid");
  HyFigure figure = shown_figure(f);
  HyCamera usual = hy_viewport_get_camera(&figure.view);
  HyPoint middle = hy_rect_center(panel_number(f, 0).area);
  HyRange t = axis_range(f, 0, 0);
  drag(f, 1, middle, (HyPoint){middle.x + 60, middle.y});
  HY_WAIT_UNTIL(has_key(f, "camera"));
  g_assert_cmpfloat(fabs(shown_figure(f).view.camera.azimuth - usual.azimuth), >, 5);
  g_assert_false(has_key(f, "tlim"));

  drag(f, 2, middle, (HyPoint){middle.x + 60, middle.y});
  HY_WAIT_UNTIL(has_key(f, "tlim"));
  hy_assert_close(length(axis_range(f, 0, 0)), length(t), 1e-3);
  point_at(f, middle, "click 4");
  HY_WAIT_UNTIL(length(axis_range(f, 0, 0)) < 0.9 * length(t));

  hy_test_press(f->view, "0");
  HY_WAIT_UNTIL(!has_key(f, "camera") && !has_key(f, "tlim"));
  hy_test_press(f->view, "Up");
  HY_WAIT_UNTIL(has_key(f, "camera"));
  g_assert_cmpfloat(fabs(shown_figure(f).view.camera.elevation - usual.elevation), >, 1);
  hy_test_press(f->view, "shift+Left");
  HY_WAIT_UNTIL(has_key(f, "tlim"));
}

/* How much of the t axis is in sight, beside the j axis: all of it along j, and none along t. */
static double share_of_t(Fixture *f) {
  HyPanel box = panel_number(f, 0);
  return fabs(box.edges[0].x) / (fabs(box.edges[0].x) + fabs(box.edges[1].x));
}

static void test_turn(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "hybrid");
  set_view(f, "camera", "jumps");
  hy_assert_close(share_of_t(f) + 1, 1, 1e-9);

  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, NULL);
  hy_document_set_view(f->document, "camera", "flows");
  g_assert_cmpfloat(share_of_t(f), <, 0.5);
  HY_WAIT_UNTIL(share_of_t(f) == 1);
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
}

static void test_camera_buttons(Fixture *f, gconstpointer text) {
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_TOGGLE_BUTTON, "Along t"));
  set_view(f, "plot", "hybrid");
  HY_WAIT_UNTIL(hy_test_lookup(f->view, GTK_TYPE_TOGGLE_BUTTON, "Along t") != NULL);
  GtkToggleButton *along_t = hy_test_find(f->view, GTK_TYPE_TOGGLE_BUTTON, "Along t");
  gtk_widget_grab_focus(GTK_WIDGET(plot_area(f)));
  hy_test_press(f->view, "shift+Tab shift+Tab space");
  HY_WAIT_UNTIL(g_strcmp0(hy_document_get_view(f->document, "camera"), "jumps") == 0);
  g_assert_true(gtk_toggle_button_get_active(along_t));

  set_view(f, "camera", "[80, 0]");
  g_assert_false(gtk_toggle_button_get_active(along_t));
  hy_test_click(f->view, "3D");
  g_assert_false(has_key(f, "camera"));
  set_view(f, "plot", "phase");
  HY_WAIT_UNTIL(!gtk_widget_get_mapped(GTK_WIDGET(along_t)));
}

static gboolean cursor_is(Fixture *f, double t, double j) {
  double at_t, at_j;
  return hy_document_get_cursor_of(f->document, HY_CURSOR_POINTER, &at_t, &at_j) && fabs(at_t - t) < 0.01 &&
         at_j == j;
}

static void test_cursor(Fixture *f, gconstpointer text) {
  point_at(f, pixel_of(f, 0, 1.5, 0.9), NULL);
  HY_WAIT_UNTIL(cursor_is(f, 1.5, 1));
  g_assert_true(shown_figure(f).cursor.shown);
  g_assert_true(status_has(f, "j = 1\u2003h = 0.2"));
  hy_test_point(f->view, 1000, 600, NULL);
  HY_WAIT_UNTIL(!shown_figure(f).cursor.shown);

  hy_document_set_cursor(f->document, HY_CURSOR_PLAYBACK, 0.5, 0);
  g_assert_true(shown_figure(f).playhead.shown);
  g_assert_true(status_has(f, "t = 0.5\u2003j = 0\u2003h = 0.7"));
  g_assert_true(status_has(f, "v = -1"));
}

static void test_cursor_keys(Fixture *f, gconstpointer text) {
  gtk_widget_grab_focus(GTK_WIDGET(plot_area(f)));
  hy_document_set_cursor(f->document, HY_CURSOR_PLAYBACK, 0.99, 0);
  hy_test_press(f->view, "ctrl+Right");
  HY_WAIT_UNTIL(status_has(f, "t = 1\u2003j = 0"));
  hy_test_press(f->view, "ctrl+Right Return");
  HY_WAIT_UNTIL(shown_figure(f).has_marked_jump);
  g_assert_true(cursor_is(f, 1, 1));
  g_assert_cmpuint(shown_figure(f).marked_jump, ==, 0);
}

static gboolean starts_at(Fixture *f, double h, double v) {
  const double *x0 = hy_arc_columns(hy_document_get_solution(f->document)->arc, 0);
  return fabs(x0[H] - h) < 0.02 && fabs(x0[V] - v) < 0.02;
}

static void test_initial_state(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "phase");
  HyRange h = axis_range(f, 0, 0);
  point_at(f, pixel_of(f, 0, 0.5, 0.7), "click 1");
  HY_WAIT_UNTIL(starts_at(f, 0.5, 0.7));
  point_at(f, pixel_of(f, 0, 0.8, -1), "mousedown 1");
  point_at(f, pixel_of(f, 0, 0.3, -0.5), NULL);
  HY_WAIT_UNTIL(starts_at(f, 0.3, -0.5));
  point_at(f, pixel_of(f, 0, 0.2, 0.5), "mouseup 1");
  HY_WAIT_UNTIL(starts_at(f, 0.2, 0.5));
  g_assert_true(shows(f, 0, 0, h.low, h.high, 1e-4));

  set_view(f, "phase", "v, h");
  set_view(f, "phaselim", "[-2, 2, 0, 1]");
  point_at(f, pixel_of(f, 0, -1, 0.6), "click 1");
  HY_WAIT_UNTIL(starts_at(f, 0.6, -1));
}

static void assert_sets(const HyPhasePlane *plane, HyRange h, HyRange v, HyMembership in_c,
                        HyMembership in_d) {
  HyMembership sets[2] = {HY_SET_UNDECIDED, HY_SET_UNDECIDED};
  plane->enclose(h, v, sets, plane->data);
  g_assert_cmpint(sets[0], ==, in_c);
  g_assert_cmpint(sets[1], ==, in_d);
}

static void test_sets_and_field(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "phase");
  set_parameter(f, GAMMA, 3);
  HyPhasePlane plane = shown_figure(f).plane;
  assert_sets(&plane, (HyRange){1, 2}, (HyRange){-1, 1}, HY_SET_INSIDE, HY_SET_OUTSIDE);
  assert_sets(&plane, (HyRange){-2, -1}, (HyRange){-2, -1}, HY_SET_OUTSIDE, HY_SET_INSIDE);
  assert_sets(&plane, (HyRange){-1, 1}, (HyRange){1, 2}, HY_SET_UNDECIDED, HY_SET_OUTSIDE);
  HyPoint derivative;
  g_assert_false(plane.flow((HyPoint){-1, 0}, &derivative, plane.data));
  g_assert_true(plane.flow((HyPoint){1, 5}, &derivative, plane.data));
  g_assert_cmpfloat(derivative.x, ==, 5);
  g_assert_cmpfloat(derivative.y, ==, -3);

  g_autoptr(cairo_surface_t) shaded = hy_test_capture(plot_area(f));
  hy_test_click(f->view, "Plot Options");
  hy_test_click(f->view, "Flow set C");
  hy_test_click(f->view, "Direction field");
  close_popover(f);
  g_assert_null(shown_figure(f).plane.flow);
  g_autoptr(cairo_surface_t) plain = hy_test_capture(plot_area(f));
  g_assert_cmpuint(hy_test_count_differences(shaded, plain), >, 100000);
}

static void test_zeno_zoom(Fixture *f, gconstpointer text) {
  GtkRange *slider = hy_test_find(f->view, GTK_TYPE_SCALE, "Zeno zoom");
  gtk_range_set_value(slider, 5);
  settle(f);
  g_assert_cmpint(hy_document_get_solution(f->document)->arc->cause, ==, HY_CAUSE_ZENO);
  g_assert_true(shows(f, 0, 0, 3 - 3e-5, 3, 1e-5));
  /* Bounces that short are some 1e-10 high, and fill the panel. */
  g_assert_cmpfloat(axis_range(f, 0, 1).high, <, 1e-9);
  g_assert_cmpuint(count_color(f, hy_theme_get(HY_THEME_LIGHT)->flow), >, 500);

  set_parameter(f, LAMBDA, 0.6);
  g_assert_true(shows(f, 0, 0, 4 - 4e-5, 4, 2e-5));
  activate(f, "fit");
  g_assert_cmpfloat(gtk_range_get_value(slider), ==, 0);
  set_parameter(f, LAMBDA, 1);
  g_assert_false(gtk_widget_get_mapped(GTK_WIDGET(slider)));
}

static void test_wheel_holds_the_zeno_time(Fixture *f, gconstpointer text) {
  set_view(f, "tlim", "[0, 4]");
  HyPoint line = pixel_of(f, 0, 3, 0.5);
  point_at(f, (HyPoint){line.x - 6, line.y}, "click --repeat 12 --delay 1 4");
  HY_WAIT_UNTIL(length(axis_range(f, 0, 0)) < 0.3);
  g_assert_cmpfloat_with_epsilon(pixel_of(f, 0, 3, 0).x, line.x, 1);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/gestures/pan", FLOWS, test_pan);
  add_plot_test("/gestures/wheel", FLOWS, test_wheel);
  add_plot_test("/gestures/box", FLOWS, test_box);
  add_plot_test("/gestures/keys", FLOWS, test_keys);
  add_plot_test("/gestures/3d", FLOWS, test_3d);
  add_plot_test("/gestures/turn", FLOWS, test_turn);
  add_plot_test("/gestures/camera-buttons", FLOWS, test_camera_buttons);
  add_plot_test("/gestures/cursor", FLOWS, test_cursor);
  add_plot_test("/gestures/cursor-keys", FLOWS, test_cursor_keys);
  add_plot_test("/gestures/initial-state", FLOWS, test_initial_state);
  add_plot_test("/gestures/sets-and-field", FLOWS, test_sets_and_field);
  add_plot_test("/gestures/zeno-zoom", FLOWS, test_zeno_zoom);
  add_plot_test("/gestures/wheel-holds-the-zeno-time", FLOWS, test_wheel_holds_the_zeno_time);
  return g_test_run();
}
