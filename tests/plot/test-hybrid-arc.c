/* The 3D arc: its staircase, its curtains, what covers what, and how it fills its panel. */
#include "hy-look.h"

#define THEME hy_theme_get(HY_THEME_LIGHT)
#define RGB(color) ((color) >> 8)

static HyFigure seen_from(HyCamera camera) {
  return (HyFigure){HY_PLOT_HYBRID, .view = {.has_camera = TRUE, .camera = camera}};
}

static HyPoint pixel_of(HyPlot *plot, double t, double j, double x) {
  return hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){t, j, x});
}

static gboolean is_within(const HyPoint *corners, guint count, HyPoint pixel) {
  gboolean within = FALSE;
  for (guint i = 0; i < count; i++) {
    HyPoint a = corners[i], b = corners[(i + 1) % count];
    within ^=
        (a.y > pixel.y) != (b.y > pixel.y) && pixel.x < a.x + (pixel.y - a.y) * (b.x - a.x) / (b.y - a.y);
  }
  return within;
}

static gboolean passes(const HyPoint *points, guint count, HyPoint pixel) {
  for (guint i = 0; i + 1 < count; i++) {
    HyPoint near =
        hy_point_between(points[i], points[i + 1], hy_segment_nearest(points[i], points[i + 1], pixel));
    if (hy_point_distance(near, pixel) < 0.5)
      return TRUE;
  }
  return FALSE;
}

/* The place in the list of the last polygon or line of this hue at a pixel, or -1. */
static int find_item(HyPlot *plot, HyItemKind kind, HyColor color, HyPoint pixel) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  for (int i = (int)list->items->len - 1; i >= 0; i--) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    const HyPoint *points = hy_item_points(list, item);
    if (item->kind == kind &&
        (kind == HY_ITEM_POLYGON ? RGB(item->fill) == RGB(color) && is_within(points, item->n_points, pixel)
                                 : item->stroke.color == color && passes(points, item->n_points, pixel)))
      return i;
  }
  return -1;
}

static gboolean has_curtain(HyPlot *plot, double t, double j, double x) {
  return find_item(plot, HY_ITEM_POLYGON, THEME->flow, pixel_of(plot, t, j, x)) >= 0;
}

static gboolean has_stair(HyPlot *plot, double t, double j) {
  HyPoint foot = pixel_of(plot, t, j, hy_plot_panel(plot, 0)->axes[2].range.low);
  return find_item(plot, HY_ITEM_LINES, hy_color_mix(THEME->pane, THEME->text, 0.85), foot) >= 0;
}

/* A valley until t = 2, and after a jump a ramp. */
static HyArc *make_valley(void) {
  return hy_test_arc_new("x", (const double[]){0, 0, 4, 1, 0, 1, 2, 0, 4, 2, 1, 0, 4, 1, 2}, 5);
}

static void test_curtains(void) {
  g_autoptr(HyArc) arc = make_valley();
  HyFigure figure = seen_from(hy_camera_named(HY_CAMERA_OBLIQUE));
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  g_assert_true(has_curtain(plot, 0.5, 0, 2.3) && has_curtain(plot, 1, 0, 0) && has_curtain(plot, 3, 1, 0.8));
  g_assert_false(has_curtain(plot, 1, 0, 1.3) || has_curtain(plot, 3, 1, 1.2) ||
                 has_curtain(plot, 2, 0.5, 0));

  /* It hangs from a flow that is above the box too, and ends at the box's top and sides. */
  hy_viewport_set_range(&figure.view, 0, (HyRange){0, 2});
  hy_viewport_set_range(&figure.view, HY_AXIS_T, (HyRange){0.25, 4});
  g_autoptr(HyPlot) cut = hy_look_plot(arc, figure);
  g_assert_true(has_curtain(cut, 0.3, 0, 1.95) && has_curtain(cut, 0.6, 0, 1.95));
  g_assert_false(has_curtain(cut, 0.3, 0, 2.05) || has_curtain(cut, 0.2, 0, 1) ||
                 has_curtain(cut, 0.8, 0, 1.8));
}

static void test_overlay_has_no_curtains(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 5, 9);
  HyFigure figure = seen_from(hy_camera_named(HY_CAMERA_OBLIQUE));
  figure.overlay = TRUE;
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  g_assert_cmpint(find_item(plot, HY_ITEM_POLYGON, THEME->palette[0], pixel_of(plot, 0.1, 0, 0)), <, 0);
}

static void test_staircase(void) {
  g_autoptr(HyArc) arc = make_valley();
  HyFigure figure = seen_from(hy_camera_named(HY_CAMERA_OBLIQUE));
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  g_assert_true(has_stair(plot, 1, 0) && has_stair(plot, 2, 0.5) && has_stair(plot, 3, 1));
  g_assert_false(has_stair(plot, 3, 0) || has_stair(plot, 1, 1));

  /* Between two samples. */
  hy_viewport_set_range(&figure.view, HY_AXIS_T, (HyRange){0.2, 0.4});
  g_autoptr(HyPlot) close = hy_look_plot(arc, figure);
  g_assert_true(has_stair(close, 0.21, 0) && has_stair(close, 0.39, 0));
  g_assert_false(has_stair(close, 0.42, 0));
}

/* Two runs at the same height, of which one jumps first. Whichever is nearer veils the other. */
static void test_depth_order(void) {
  g_autoptr(HyArc) stays = hy_test_arc_new("x", (const double[]){0, 0, 1, 4, 0, 1}, 2);
  g_autoptr(HyArc) jumps = hy_test_arc_new("x", (const double[]){0, 0, 1, 0, 1, 1, 4, 1, 1}, 3);
  const HyCamera cameras[] = {{5, 3}, {-5, -3}, {175, 3}, {-175, -3}};
  for (guint i = 0; i < 2 * G_N_ELEMENTS(cameras); i++) {
    gboolean main_jumps = i % 2 == 1;
    HyFigure figure = seen_from(cameras[i / 2]);
    figure.traces = (const HyTrace[]){{main_jumps ? jumps : stays}, {main_jumps ? stays : jumps}};
    figure.n_traces = 2;
    g_autoptr(HyPlot) plot = hy_look_plot(NULL, figure);
    double near_j = fabs(cameras[i / 2].azimuth) < 90 ? 0 : 1,
           floor = hy_plot_panel(plot, 0)->axes[2].range.low;
    gboolean main_is_near = main_jumps == (near_j == 1);
    int near_curtain = find_item(plot, HY_ITEM_POLYGON, THEME->palette[!main_is_near],
                                 pixel_of(plot, 2, near_j, (1 + floor) / 2));
    int far_flow =
        find_item(plot, HY_ITEM_LINES, THEME->palette[main_is_near], pixel_of(plot, 2, 1 - near_j, 1));
    g_assert_cmpint(far_flow, >=, 0);
    g_assert_cmpint(near_curtain, >, far_flow);
  }
}

/* Slabs must lose neither a flow nor the jump between two of them. */
static void test_nothing_between_slabs(void) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.99, 100, 9);
  for (int azimuth = 30; azimuth < 360; azimuth += 90) {
    HyFigure figure = seen_from((HyCamera){azimuth, 25});
    figure.columns = (const guint[]){1};
    figure.n_columns = 1;
    figure.width = figure.height = 2000;
    g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
    for (gsize i = 0; i < arc->n_jumps; i++) {
      const double *before = hy_arc_row(arc, arc->jump_rows[i]);
      double t = before[HY_ARC_T], j = before[HY_ARC_J], v = before[HY_ARC_FIRST_COLUMN + 1];
      g_assert_true(hy_look_near(plot, pixel_of(plot, t, j + 0.5, (v - 0.99 * v) / 2), THEME->jump, 3));
      g_assert_true(hy_look_at(plot, 0, t - 0.1, j, v + 0.98, THEME->flow));
    }
  }
}

static void test_fills_its_panel(void) {
  g_autoptr(HyArc) arc = make_valley();
  const HyPoint sizes[] = {{1600, 400}, {500, 1200}, {800, 800}};
  for (guint i = 0; i < G_N_ELEMENTS(sizes) * HY_N_CAMERAS; i++) {
    HyFigure figure = seen_from(hy_camera_named(i % HY_N_CAMERAS));
    figure.width = sizes[i / HY_N_CAMERAS].x;
    figure.height = sizes[i / HY_N_CAMERAS].y;
    g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
    const HyPoint *edges = hy_plot_panel(plot, 0)->edges;
    double width = fabs(edges[0].x) + fabs(edges[1].x);
    double height = fabs(edges[0].y) + fabs(edges[1].y) + fabs(edges[2].y);
    g_assert_true(width > figure.width - 10 * HY_DEFAULT_FONT_SIZE && width < figure.width);
    g_assert_true(height > figure.height - 5 * HY_DEFAULT_FONT_SIZE && height < figure.height);
    hy_look_check_texts(plot);
  }
}

/* From each named side, one axis runs to the right, one up, and the third is out of sight. */
static void test_flat_views(void) {
  g_autoptr(HyArc) arc = make_valley();
  const guint axes[][3] = {
      [HY_CAMERA_FLOWS] = {0, 2, 1}, [HY_CAMERA_JUMPS] = {1, 2, 0}, [HY_CAMERA_DOMAIN] = {0, 1, 2}};
  for (HyCameraName name = HY_CAMERA_FLOWS; name < HY_N_CAMERAS; name++) {
    g_autoptr(HyPlot) plot = hy_look_plot(arc, seen_from(hy_camera_named(name)));
    const HyPoint *edges = hy_plot_panel(plot, 0)->edges;
    HyPoint right = edges[axes[name][0]], up = edges[axes[name][1]], away = edges[axes[name][2]];
    g_assert_true(right.x > 0 && up.y < 0);
    g_assert_cmpfloat(fabs(right.y) + fabs(up.x) + fabs(away.x) + fabs(away.y), <, 1e-9);
  }
}

static void test_turns_the_short_way(void) {
  HyCamera from = {170, 10}, to = {-150, 40}, middle = hy_camera_between(from, to, 0.5);
  hy_assert_close(hy_camera_distance(from, to), 50, 1e-12);
  g_assert_cmpfloat(hy_camera_distance(middle, (HyCamera){-170, 25}), <, 1e-12);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/hybrid-arc/curtains", test_curtains);
  g_test_add_func("/hybrid-arc/overlay-has-no-curtains", test_overlay_has_no_curtains);
  g_test_add_func("/hybrid-arc/staircase", test_staircase);
  g_test_add_func("/hybrid-arc/depth-order", test_depth_order);
  g_test_add_func("/hybrid-arc/nothing-between-slabs", test_nothing_between_slabs);
  g_test_add_func("/hybrid-arc/fills-its-panel", test_fills_its_panel);
  g_test_add_func("/hybrid-arc/flat-views", test_flat_views);
  g_test_add_func("/hybrid-arc/turns-the-short-way", test_turns_the_short_way);
  return g_test_run();
}
