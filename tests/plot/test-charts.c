/* The figures of sweeps. */
#include "hy-look.h"

#define THEME hy_theme_get(HY_THEME_LIGHT)

/* The colour of the first grid of cells at a point of the first panel. */
static HyColor cell_color(HyPlot *plot, double x, double y) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  const HyItem *item = (const HyItem *)list->items->data;
  while (item->kind != HY_ITEM_CELLS)
    item++;
  const HyPoint *corners = hy_item_points(list, item);
  HyPoint pixel = hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){x, y});
  guint column = (pixel.x - corners[0].x) / (corners[1].x - corners[0].x) * item->cells.columns;
  guint row = (pixel.y - corners[0].y) / (corners[1].y - corners[0].y) * item->cells.rows;
  return item->cells.colors[row * item->cells.columns + column];
}

static void test_line_with_gaps(void) {
  const HySeries series = {(const double[]){0, 1, 2, 3, 4}, (const double[]){0, 2, NAN, 2, 0}, 5, TRUE};
  HyFigure figure = {HY_PLOT_CHART, .series = &series, .n_series = 1};
  g_autoptr(HyPlot) plot = hy_look_plot(NULL, figure);
  g_assert_true(hy_look_at(plot, 0, 0.5, 1, 0, THEME->flow) && hy_look_at(plot, 0, 3.5, 1, 0, THEME->flow));
  g_assert_false(hy_look_at(plot, 0, 2, 2, 0, THEME->flow));
}

static void test_many_points_keep_an_outlier(void) {
  const gsize count = 200000;
  g_autofree double *x = g_new(double, count), *y = g_new(double, count);
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  for (gsize i = 0; i < count; i++) {
    x[i] = g_rand_double(random);
    y[i] = i == 777 ? 3 : g_rand_double(random);
  }
  g_autoptr(HyPlot) plot =
      hy_look_plot(NULL, (HyFigure){HY_PLOT_CHART, .series = &(HySeries){x, y, count}, .n_series = 1});
  g_assert_cmpfloat(hy_color_channel(cell_color(plot, x[777], 3), 3), >, 0.3);
  g_assert_cmphex(cell_color(plot, 0.5, 2), ==, 0);
}

static void test_heat_map(void) {
  const double values[] = {0, 1, 2, 3, NAN, 5};
  for (int sense = -1; sense <= 1; sense += 2) {
    HyFigure figure = {HY_PLOT_HEAT_MAP,
                       .heat_map = {values, 3, 2, 10 * sense, 30 * sense, sense, 2 * sense}};
    g_autoptr(HyPlot) plot = hy_look_plot(NULL, figure);
    g_assert_cmphex(cell_color(plot, 10 * sense, sense), ==, hy_color_ramp(0));
    g_assert_cmphex(cell_color(plot, 30 * sense, 2 * sense), ==, hy_color_ramp(1));
    g_assert_cmphex(cell_color(plot, 20 * sense, 2 * sense), ==, 0);
    hy_look_check_texts(plot);
  }
}

static void test_logarithms_show_their_values(void) {
  const double values[] = {-2, -1, 0, 0};
  HyFigure figure = {HY_PLOT_HEAT_MAP, .heat_map = {values, 2, 2, 1, 2, 0, 0.5},
                     .are_logarithms = {TRUE, FALSE, TRUE}};
  g_autoptr(HyPlot) plot = hy_look_plot(NULL, figure);
  const HyItem *hundred = hy_look_for_text(plot, "100");
  g_assert_nonnull(hundred);
  hy_assert_close(hy_item_points(hy_plot_display_list(plot), hundred)->x,
                  hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){2, 0}).x, 0.01);
  g_assert_nonnull(hy_look_for_text(plot, "0.01"));
  g_assert_null(hy_look_for_text(plot, "−2"));
}

static void test_caption_avoids_dots(void) {
  /* They fill a square around the marker. */
  double x[21 * 21], y[21 * 21];
  for (guint i = 0; i < G_N_ELEMENTS(x); i++) {
    div_t place = div((int)i, 21);
    x[i] = 0.45 + 0.005 * place.rem;
    y[i] = 0.45 + 0.005 * place.quot;
  }
  const HyChartShape mark = {&(HyPoint){0.5, 0.5}, 1, THEME->text, 4, .marker = HY_MARKER_DIAMOND,
                             .caption = "fold"};
  g_autoptr(HyPlot) plot =
      hy_look_plot(NULL, (HyFigure){HY_PLOT_CHART, .series = &(HySeries){x, y, G_N_ELEMENTS(x)},
                                    .n_series = 1, .shapes = &mark, .n_shapes = 1, .extent = {0, 0, 1, 1}});
  g_assert_nonnull(hy_look_for_text(plot, "fold"));
  HyRect caption = hy_look_text_bounds(plot, hy_look_for_text(plot, "fold"));
  for (guint i = 0; i < G_N_ELEMENTS(x); i++)
    g_assert_false(
        hy_rect_contains(caption, hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){x[i], y[i]})));
}

static void test_fan(void) {
  g_autoptr(HyArc) low = hy_sample_values((const double[]){0, 1}, 2);
  g_autoptr(HyArc) high = hy_sample_values((const double[]){0, 2}, 2);
  const HyTrace traces[] = {{low, .value = 0.5}, {high, .value = 0.9}};
  g_autoptr(HyPlot) plot = hy_look_plot(
      NULL, (HyFigure){HY_PLOT_FLOWS, .traces = traces, .n_traces = 2, .coloring = HY_COLOR_BY_TRACE});
  g_assert_true(hy_look_at(plot, 0, 0.5, 0.5, 0, hy_color_ramp(THEME->ramp_start)));
  g_assert_true(hy_look_at(plot, 0, 0.5, 1, 0, hy_color_ramp(THEME->ramp_end)));
  HyPick pick;
  g_assert_true(
      hy_plot_pick(plot, hy_panel_to_pixel(hy_plot_panel(plot, 0), (const double[]){0.5, 1}), 5, &pick));
  g_assert_cmpuint(pick.trace, ==, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/charts/line-with-gaps", test_line_with_gaps);
  g_test_add_func("/charts/many-points-keep-an-outlier", test_many_points_keep_an_outlier);
  g_test_add_func("/charts/heat-map", test_heat_map);
  g_test_add_func("/charts/fan", test_fan);
  g_test_add_func("/charts/logarithms-show-their-values", test_logarithms_show_their_values);
  g_test_add_func("/charts/caption-avoids-dots", test_caption_avoids_dots);
  return g_test_run();
}
