/* Long arcs: the index agrees with plain loops, and what is left out of a picture could not have been seen.
 */
#include "hy-look.h"

#define X (HY_ARC_FIRST_COLUMN + 0)

static const guint first_column[] = {0};

static void test_index_ranges(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (guint trial = 0; trial < 40; trial++) {
    gsize count = g_rand_int_range(random, 1, trial % 2 ? 200 : 9000);
    g_autofree double *values = g_new(double, count);
    for (gsize i = 0; i < count; i++)
      values[i] = g_rand_int_range(random, 0, 50) == 0 ? (i % 2 ? NAN : INFINITY) : g_rand_double(random);
    g_autoptr(HyArc) arc = hy_sample_values(values, count);
    g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
    for (guint query = 0; query < 100; query++) {
      gsize first = g_rand_int_range(random, 0, count), end = g_rand_int_range(random, first, count + 1);
      HyRange want = HY_RANGE_EMPTY, got = hy_arc_index_range(index, X, first, end);
      for (gsize i = first; i < end; i++)
        hy_range_include(&want, values[i]);
      g_assert_true(got.low == want.low && got.high == want.high);
      if (!hy_range_is_empty(want))
        g_assert_cmpfloat(values[hy_arc_index_find_extreme(index, X, first, end, want.high)], ==, want.high);
    }
  }
}

static void test_index_knows_modes(void) {
  g_autoptr(HyArc) arc = hy_sample_ringing(1000, 9, G_MAXSIZE);
  g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
  g_assert_false(hy_arc_index_is_discrete(index, X));
  g_assert_true(hy_arc_index_is_discrete(index, X + 2));
  g_assert_cmpfloat(hy_arc_index_flow_range(index, X + 2, 3).low, ==, 1);
  g_assert_cmpfloat(hy_arc_index_jump_range(index, X + 2, 3).low, ==, 0);
}

static void test_no_peak_is_lost(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  const gsize n_rows = 120000, jump_counts[] = {0, 30, 1500, 6000, 39999};
  const HyPlotKind kinds[] = {HY_PLOT_FLOWS, HY_PLOT_JUMPS, HY_PLOT_HYBRID, HY_PLOT_PHASE};
  for (guint trial = 0; trial < 2 * G_N_ELEMENTS(jump_counts); trial++) {
    gsize spike = g_rand_int_range(random, 0, n_rows);
    g_autoptr(HyArc) arc = hy_sample_ringing(n_rows, jump_counts[trial / 2], spike);
    HyTrace trace = {arc, hy_arc_index_new(arc)};
    double t = hy_arc_t(arc, spike), j = hy_arc_j(arc, spike), y = hy_arc_columns(arc, spike)[1];
    const double places[][3] = {{t, 3}, {j, 3}, {t, j, 3}, {3, y}};
    for (guint k = 0; k < G_N_ELEMENTS(kinds); k++) {
      HyFigure figure = {kinds[k],
                         500,
                         400,
                         1 + trial % 2,
                         .is_hurried = TRUE,
                         .traces = &trace,
                         .n_traces = 1,
                         .columns = first_column,
                         .n_columns = kinds[k] != HY_PLOT_PHASE};
      g_autoptr(HyPlot) plot = hy_look_plot(NULL, figure);
      HyPoint peak = hy_panel_to_pixel(hy_plot_panel(plot, 0), places[k]);
      g_assert_true((kinds[k] == HY_PLOT_PHASE ? hy_look_for_tint : hy_look_near)(
          plot, peak, hy_theme_get(HY_THEME_LIGHT)->flow, 1.2));
      g_assert_cmpuint(hy_plot_display_list(plot)->points->len, <, 30000);
    }
    hy_arc_index_unref(trace.index);
  }
}

/* Every sample, not only the highest, has ink on it. */
static void test_samples_are_covered(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  for (gsize n_jumps = 3; n_jumps < 4000; n_jumps *= 10) {
    g_autoptr(HyArc) arc = hy_sample_ringing(60000, n_jumps, G_MAXSIZE);
    g_autoptr(HyPlot) plot =
        hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, .columns = first_column, .n_columns = 1});
    for (guint trial = 0; trial < 300; trial++) {
      gsize row = g_rand_int_range(random, 0, 60000);
      HyPoint pixel = hy_panel_to_pixel(hy_plot_panel(plot, 0),
                                        (const double[]){hy_arc_t(arc, row), hy_arc_row(arc, row)[X]});
      g_assert_true(hy_look_near(plot, pixel, hy_theme_get(HY_THEME_LIGHT)->flow, 1.2));
    }
  }
}

/* Also from close by, where a stretch crosses the panel with few of its samples in it. One in a hundred may
 * fall between lines that crowd. */
static void test_portrait_covers_its_samples(void) {
  g_autoptr(HyArc) arc = hy_sample_ringing(300000, 3000, G_MAXSIZE);
  const double widths[] = {2, 0.5, 0.1, 0.02};
  for (guint i = 0; i < G_N_ELEMENTS(widths); i++) {
    HyFigure figure = {HY_PLOT_PHASE, .is_hurried = TRUE};
    for (int column = 0; column < 2; column++)
      hy_viewport_set_range(&figure.view, column, (HyRange){0.4 - widths[i] / 2, 0.4 + widths[i] / 2});
    g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
    guint tried = 0, missed = 0;
    for (gsize row = 0; row < arc->n_rows; row += 1 + (gsize)(400 * widths[i] * widths[i])) {
      HyPoint pixel = hy_panel_to_pixel(hy_plot_panel(plot, 0), hy_arc_columns(arc, row));
      if (!hy_rect_contains(hy_plot_panel(plot, 0)->area, pixel))
        continue;
      tried++;
      missed += !hy_look_for_tint(plot, pixel, hy_theme_get(HY_THEME_LIGHT)->flow, 2);
    }
    g_assert_cmpuint(tried, >, 20);
    g_assert_cmpuint(100 * missed, <=, tried);
  }
}

/* Thousands of laps of a circle, one sample of which strays to the middle. */
static void test_portrait_keeps_a_detour(void) {
  g_autoptr(HyArc) arc = hy_arc_new((const char *[]){"x", "y", NULL}, NULL, 2);
  for (int row = 0; row < 200000; row++) {
    double *values = hy_arc_append(arc, row, 0, HY_NO_BLOCK), radius = row != 150017;
    values[0] = radius * cos(0.3 * row);
    values[1] = radius * sin(0.3 * row);
  }
  const HyThemeKind themes[] = {HY_THEME_LIGHT, HY_THEME_PRINT};
  for (guint i = 0; i < G_N_ELEMENTS(themes); i++) {
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_PHASE, .theme = themes[i]});
    g_assert_true(hy_look_at(plot, 0, 0, 0, 0, hy_theme_get(themes[i])->flow));
  }
}

static void test_crowded_jumps_are_not_flows(void) {
  HyColor flow = hy_theme_get(HY_THEME_LIGHT)->flow;
  for (gsize n_jumps = 199; n_jumps < 30000; n_jumps = 10 * n_jumps + 9) {
    g_autoptr(HyArc) arc = hy_sample_ringing(100000, n_jumps, G_MAXSIZE);
    g_autoptr(HyPlot) plot =
        hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS, .columns = (const guint[]){2}, .n_columns = 1});
    HyPoint low = hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){50, 0});
    HyPoint high = hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){50, 1});
    g_assert_true(hy_look_near(plot, low, flow, 4) && hy_look_near(plot, high, flow, 4));
    g_assert_false(hy_look_near(plot, hy_point_between(low, high, 0.5), flow, (low.y - high.y) / 2 - 5));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/decimation/index-ranges", test_index_ranges);
  g_test_add_func("/decimation/index-knows-modes", test_index_knows_modes);
  g_test_add_func("/decimation/no-peak-is-lost", test_no_peak_is_lost);
  g_test_add_func("/decimation/samples-are-covered", test_samples_are_covered);
  g_test_add_func("/decimation/portrait-covers-its-samples", test_portrait_covers_its_samples);
  g_test_add_func("/decimation/portrait-keeps-a-detour", test_portrait_keeps_a_detour);
  g_test_add_func("/decimation/crowded-jumps-are-not-flows", test_crowded_jumps_are_not_flows);
  return g_test_run();
}
