/* Arcs, sizes and views that no textbook would show. */
#include <float.h>

#include "hy-look.h"

#define FLOW (hy_theme_get(HY_THEME_LIGHT)->flow)

static void check_numbers(HyPlot *plot) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    for (guint k = 0; k < item->n_points; k++) {
      HyPoint point = hy_item_points(list, item)[k];
      g_assert_true((fabs(point.x) < 1e7 && fabs(point.y) < 1e7) ||
                    (item->kind == HY_ITEM_LINES && k > 0 && isnan(point.x)));
    }
  }
}

static void test_empty(void) {
  g_autoptr(HyArc) arc = hy_sample_values(NULL, 0);
  for (HyPlotKind kind = 0; kind < HY_N_PLOT_KINDS; kind++) {
    for (guint with_arc = 0; with_arc < 2; with_arc++) {
      g_autoptr(HyPlot) plot = hy_look_plot(with_arc ? arc : NULL, (HyFigure){kind, .cursor = {TRUE}});
      g_assert_false(hy_look_near(plot, (HyPoint){400, 300}, FLOW, 1000));
      g_assert_false(hy_plot_pick(plot, (HyPoint){400, 300}, 1000, &(HyPick){0}));
      check_numbers(plot);
      hy_look_check_texts(plot);
    }
  }
}

static void test_one_sample_and_constant(void) {
  const double levels[] = {0, 5, -1e-300, 1e300, DBL_MAX / 2};
  for (guint i = 0; i < G_N_ELEMENTS(levels); i++) {
    for (gsize count = 1; count <= 3; count += 2) {
      g_autoptr(HyArc) arc = hy_sample_values((const double[]){levels[i], levels[i], levels[i]}, count);
      g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS});
      g_assert_true(hy_look_near(plot, hy_rect_center(hy_plot_panel(plot, 0)->area), FLOW, 0.01));
      hy_look_check_texts(plot);
    }
  }
}

static void test_gaps(void) {
  g_autoptr(HyArc) arc = hy_sample_values((const double[]){0, 1, NAN, 1, 0, INFINITY, 0.5, NAN}, 8);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS});
  g_assert_true(hy_look_at(plot, 0, 0.5, 0.5, 0, FLOW) && hy_look_at(plot, 0, 3.5, 0.5, 0, FLOW));
  g_assert_false(hy_look_at(plot, 0, 2, 1, 0, FLOW) || hy_look_at(plot, 0, 5, 0.25, 0, FLOW));
  g_assert_true(hy_look_at(plot, 0, 6, 0.5, 0, FLOW));
}

/* The curve is in the same place within its panel, whatever its unit. */
static void test_tiny_and_huge(void) {
  const double units[] = {1e-300, 1, 1e300, 1e308};
  for (guint i = 0; i < G_N_ELEMENTS(units); i++) {
    g_autoptr(HyArc) arc = hy_sample_values((const double[]){-units[i], units[i], 0}, 3);
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS});
    HyRect area = hy_plot_panel(plot, 0)->area;
    g_assert_true(
        hy_look_near(plot, (HyPoint){area.x + area.width / 4, area.y + area.height / 2}, FLOW, 0.01));
    g_assert_true(
        hy_look_near(plot, (HyPoint){area.x + area.width / 2, area.y + 0.06 * area.height}, FLOW, 2));
    hy_look_check_texts(plot);
  }
}

static void test_zoom_between_samples(void) {
  g_autoptr(HyArc) arc = hy_sample_values((const double[]){1000, 1003}, 2);
  HyFigure figure = {HY_PLOT_FLOWS};
  hy_viewport_set_range(&figure.view, HY_AXIS_T, (HyRange){0.5, 0.500001});
  hy_viewport_set_range(&figure.view, 0, (HyRange){1001.5, 1001.500003});
  g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
  HyRect area = hy_plot_panel(plot, 0)->area;
  g_assert_true(
      hy_look_near(plot, (HyPoint){area.x + area.width / 4, area.y + 0.75 * area.height}, FLOW, 0.01));
  g_assert_nonnull(hy_look_for_text(plot, "1001.5000010"));
  hy_look_check_texts(plot);
}

static double wild_number(GRand *random) {
  const double specials[] = {0, 1, -1, NAN, INFINITY, -INFINITY, DBL_MAX, -DBL_MAX, DBL_MIN, 5e-324};
  int choice = g_rand_int_range(random, 0, 30);
  if (choice < (int)G_N_ELEMENTS(specials))
    return specials[choice];
  return choice < 15 ? hy_test_random_bits(random) : g_rand_double_range(random, -3, 3);
}

static HyArc *wild_arc(GRand *random) {
  HyArc *arc = hy_arc_new((const char *[]){"a", "b", "c", NULL}, NULL, 3);
  double t = 0, j = 0, step = pow(10, g_rand_int_range(random, -300, 300) * (g_rand_int(random) % 3 == 0));
  gboolean is_tame = g_rand_boolean(random);
  for (int row = g_rand_int_range(random, 0, g_rand_int(random) % 8 ? 40 : 2500); row > 0; row--) {
    double *x = hy_arc_append(arc, t, j, HY_NO_BLOCK);
    for (guint i = 0; i < 3; i++)
      x[i] = is_tame ? g_rand_int_range(random, 0, 3) : wild_number(random);
    gboolean jumps = g_rand_int(random) % 3 == 0;
    j += jumps;
    t += jumps ? 0 : step * g_rand_int_range(random, 0, 3);
  }
  arc->zeno = (HyZeno){g_rand_int(random) % 3, wild_number(random), NULL, wild_number(random),
                       g_rand_int(random) % 3};
  return arc;
}

static HyViewport wild_view(GRand *random) {
  HyViewport view = {.has_camera = TRUE, .camera = {60 * wild_number(random), 30 * wild_number(random)}};
  for (HyAxisId id = HY_AXIS_CHART_Y; id < 3; id++) {
    if (g_rand_int(random) % 3 == 0)
      hy_viewport_set_range(&view, id, (HyRange){wild_number(random), wild_number(random)});
    hy_viewport_set_log(&view, id, g_rand_int(random) % 5 == 0);
  }
  return view;
}

static void test_wild_figures(void) {
  for (guint seed = 0; seed < (g_test_thorough() ? 100000 : 1500); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(HyArc) first = wild_arc(random), second = wild_arc(random);
    const HyTrace traces[] = {{first, .value = wild_number(random)}, {second, .label = "other"}};
    double numbers[12];
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
      numbers[i] = wild_number(random);
    HyFigure figure = {seed % HY_N_PLOT_KINDS,
                       g_rand_int_range(random, 1, 500),
                       g_rand_int_range(random, 1, 400),
                       .scale = 0.5 * (seed % 5),
                       .bare = seed % 7 == 0,
                       .greyscale = seed % 11 < 4,
                       .equal_axes = seed % 13 < 6,
                       .traces = traces,
                       .n_traces = 2,
                       .columns = (const guint[]){2, 0, 1, 99},
                       .n_columns = g_rand_int(random) % 5,
                       .overlay = g_rand_boolean(random),
                       .view = wild_view(random),
                       .coloring = g_rand_int(random) % 3,
                       .cursor = {TRUE, numbers[0], 1},
                       .has_marked_jump = TRUE,
                       .marked_jump = 2,
                       .plane = hy_sample_ball_plane(),
                       .series = &(HySeries){numbers, numbers + 6, 6, seed % 2},
                       .n_series = 1,
                       .heat_map = {numbers, 4, 3, numbers[0], numbers[1], numbers[2], numbers[3]}};
    g_autoptr(HyPlot) plot = hy_look_plot(NULL, figure);
    check_numbers(plot);
    HyPoint pixel = {figure.width / 2, figure.height / 2};
    hy_plot_pick(plot, pixel, 30, &(HyPick){0});
    hy_plot_zoom(plot, pixel, 2, &figure.view);
    hy_plot_pan(plot, pixel, 50, 50, &figure.view);
    for (guint i = 0; i < figure.view.n_axes; i++)
      g_assert_true(!figure.view.axes[i].fixed ||
                    figure.view.axes[i].range.low < figure.view.axes[i].range.high);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/extremes/empty", test_empty);
  g_test_add_func("/extremes/one-sample-and-constant", test_one_sample_and_constant);
  g_test_add_func("/extremes/gaps", test_gaps);
  g_test_add_func("/extremes/tiny-and-huge", test_tiny_and_huge);
  g_test_add_func("/extremes/zoom-between-samples", test_zoom_between_samples);
  g_test_add_func("/extremes/wild-figures", test_wild_figures);
  return g_test_run();
}
