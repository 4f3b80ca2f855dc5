/* Panning, zooming, orbiting and picking. */
#include "hy-look.h"

static HyPoint place(const HyPlot *plot, guint panel, double x, double y, double z) {
  return hy_panel_to_pixel(hy_plot_panel(plot, panel), (const double[]){x, y, z});
}

static void assert_range(const HyViewport *view, HyAxisId id, double low, double high) {
  HyAxisView axis = hy_viewport_get_axis(view, id);
  g_assert_true(axis.fixed);
  hy_assert_close(axis.range.low, low, 1e-9);
  hy_assert_close(axis.range.high, high, 1e-9);
}

static HyPlot *plot_ramp(const HyViewport *view) {
  g_autoptr(HyArc) arc = hy_sample_values((const double[]){1, 10, 100, 1000, 10000}, 5);
  return hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, .view = *view});
}

static void test_pan(void) {
  HyViewport view = {0};
  g_autoptr(HyPlot) plot = plot_ramp(&view);
  HyPoint from = place(plot, 0, 2, 5000, 0), to = place(plot, 0, 1, 2000, 0);
  hy_plot_pan(plot, from, to.x - from.x, 3, &view);
  assert_range(&view, HY_AXIS_T, 1, 5);
  g_assert_false(hy_viewport_get_axis(&view, 0).fixed);

  hy_plot_pan(plot, from, to.x - from.x, to.y - from.y, &view);
  HyRange before = hy_plot_panel(plot, 0)->axes[1].range;
  assert_range(&view, 0, before.low + 3000, before.high + 3000);
  hy_viewport_fit(&view);
  g_assert_false(hy_viewport_get_axis(&view, HY_AXIS_T).fixed || hy_viewport_get_axis(&view, 0).fixed);
}

static void test_zoom(void) {
  HyViewport view = {0};
  g_autoptr(HyPlot) plot = plot_ramp(&view);
  hy_plot_zoom(plot, place(plot, 0, 1, 5000, 0), 2, &view);
  assert_range(&view, HY_AXIS_T, 0.5, 2.5);
  /* The values follow: from halfway between 1 and 10 to halfway between 100 and 1000. */
  g_autoptr(HyPlot) closer = plot_ramp(&view);
  HyRange values = hy_plot_panel(closer, 0)->axes[1].range;
  hy_assert_close((values.low + values.high) / 2, (5.5 + 550) / 2, 1e-12);

  HyViewport upright = {0};
  hy_plot_zoom(plot, (HyPoint){hy_plot_panel(plot, 0)->area.x - 10, 300}, 2, &upright);
  g_assert_true(hy_viewport_get_axis(&upright, 0).fixed);
  g_assert_false(hy_viewport_get_axis(&upright, HY_AXIS_T).fixed);
}

static void test_zoom_has_ends(void) {
  for (int sense = -1; sense <= 1; sense += 2) {
    HyViewport view = {0};
    for (guint step = 0; step < 120; step++) {
      g_autoptr(HyPlot) plot = plot_ramp(&view);
      hy_plot_zoom(plot, hy_rect_center(hy_plot_panel(plot, 0)->area), pow(1000, sense), &view);
      HyRange range = hy_viewport_get_axis(&view, HY_AXIS_T).range;
      g_assert_true(isfinite(range.low) && isfinite(range.high) && range.low < range.high);
      hy_look_check_texts(plot);
    }
  }
}

static void test_box_on_a_log_axis(void) {
  HyViewport view = {0};
  hy_viewport_set_log(&view, 0, TRUE);
  g_autoptr(HyPlot) plot = plot_ramp(&view);
  hy_assert_close(place(plot, 0, 0, 100, 0).y, hy_rect_center(hy_plot_panel(plot, 0)->area).y, 1e-12);
  hy_plot_zoom_box(plot, place(plot, 0, 3, 10, 0), place(plot, 0, 1, 1000, 0), &view);
  assert_range(&view, HY_AXIS_T, 1, 3);
  assert_range(&view, 0, 10, 1000);
  hy_viewport_fit(&view);
  g_assert_true(hy_viewport_get_axis(&view, 0).log);
}

static void test_panels_are_linked(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 20, 9);
  HyFigure figure = {HY_PLOT_OVERVIEW};
  hy_viewport_set_range(&figure.view, HY_AXIS_T, (HyRange){1, 2});
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  g_assert_cmpuint(hy_plot_panel_count(plot), ==, 6);
  for (guint i = 0; i < 6; i++) {
    /* The jumps at 1.17 and 1.75 are the second and the third. */
    HyAxis axis = hy_plot_panel(plot, i)->axes[0];
    g_assert_cmpfloat_with_epsilon(axis.range.low, 1, axis.id == HY_AXIS_T ? 1e-15 : 0.5);
    g_assert_cmpfloat_with_epsilon(axis.range.high, axis.id == HY_AXIS_T ? 2 : 3, 0.5);
  }
}

static void test_three_dimensions(void) {
  g_autoptr(HyArc) arc = hy_sample_ringing(400, 3, G_MAXSIZE);
  HyFigure figure = {HY_PLOT_HYBRID, .columns = (const guint[]){0}, .n_columns = 1};
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  double x = hy_arc_columns(arc, 150)[0];
  HyPoint before = place(plot, 0, 0.15, 1, x);

  HyFigure panned = figure, zoomed = figure, turned = figure;
  hy_plot_pan(plot, before, 30, -20, &panned.view);
  g_autoptr(HyPlot) after_pan = hy_look_plot(arc, panned);
  g_assert_cmpfloat(
      hy_point_distance(place(after_pan, 0, 0.15, 1, x), (HyPoint){before.x + 30, before.y - 20}), <, 6);

  hy_plot_zoom(plot, before, 2, &zoomed.view);
  g_autoptr(HyPlot) after_zoom = hy_look_plot(arc, zoomed);
  g_assert_cmpfloat(hy_point_distance(place(after_zoom, 0, 0.15, 1, x), before), <, 6);
  assert_range(&zoomed.view, HY_AXIS_J, 0.5, 2);

  /* The near corner follows the pointer. */
  hy_viewport_orbit(&turned.view, 20, 0);
  g_autoptr(HyPlot) after_turn = hy_look_plot(arc, turned);
  g_assert_cmpfloat(place(after_turn, 0, 0.399, 0, 0).x, >, place(plot, 0, 0.399, 0, 0).x);
  hy_viewport_orbit(&turned.view, 0, 5000);
  g_assert_cmpfloat(hy_viewport_get_camera(&turned.view).elevation, ==, 90);
}

static void test_view_holds_many_columns(void) {
  HyViewport view = {0};
  hy_viewport_set_range(&view, HY_AXIS_T, (HyRange){1, 2});
  for (HyAxisId column = 0; column < 200; column++)
    hy_viewport_set_range(&view, column, (HyRange){0, column + 1});
  assert_range(&view, HY_AXIS_T, 1, 2);
  assert_range(&view, 199, 0, 200);
}

static void test_pick(void) {
  g_autoptr(HyArc) arc = hy_test_arc_new("x", (const double[]){0, 0, 0, 2, 0, 4, 2, 1, 1, 4, 1, 0}, 4);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_OVERVIEW});
  const HyPoint pixels[] = {place(plot, 0, 3, 0.5, 0), place(plot, 1, 1, 0.5, 0), place(plot, 2, 3, 1, 0.5)};
  HyPick pick;
  for (guint i = 0; i < 3; i++) {
    g_assert_true(hy_plot_pick(plot, pixels[i], 10, &pick));
    hy_assert_close(pick.t, 3, 1e-9);
    g_assert_true(pick.j == 1 && pick.row == 2);
  }
  g_assert_true(hy_plot_pick(plot, place(plot, 0, 2.01, 1, 0), 10, &pick));
  g_assert_true(pick.t == 2 && pick.j == 1 && pick.share == 0);
  g_assert_false(hy_plot_pick(plot, place(plot, 0, 3.5, 3.5, 0), 10, &pick));
}

static void test_pick_in_a_long_arc(void) {
  g_autoptr(HyArc) arc = hy_sample_ringing(100000, 999, 54321);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS});
  HyPick pick;
  g_assert_true(hy_plot_pick(plot, place(plot, 0, 54.321, 3.1, 0), 20, &pick));
  g_assert_cmpfloat_with_epsilon(pick.t, 54.321, 1e-4);
}

static void test_pick_in_the_zeno_view(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 20, 3);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_ZENO});
  HyPick pick;
  g_assert_true(hy_plot_pick(plot, place(plot, 1, 1, sqrt(2 / 9.8), 0), 3, &pick));
  g_assert_cmpfloat(pick.j, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/gestures/pan", test_pan);
  g_test_add_func("/gestures/zoom", test_zoom);
  g_test_add_func("/gestures/zoom-has-ends", test_zoom_has_ends);
  g_test_add_func("/gestures/box-on-a-log-axis", test_box_on_a_log_axis);
  g_test_add_func("/gestures/panels-are-linked", test_panels_are_linked);
  g_test_add_func("/gestures/three-dimensions", test_three_dimensions);
  g_test_add_func("/gestures/view-holds-many-columns", test_view_holds_many_columns);
  g_test_add_func("/gestures/pick", test_pick);
  g_test_add_func("/gestures/pick-in-a-long-arc", test_pick_in_a_long_arc);
  g_test_add_func("/gestures/pick-in-the-zeno-view", test_pick_in_the_zeno_view);
  return g_test_run();
}
