/* The limits of docs/limits.md past which a figure is drawn in another way. */
#include "hy-look.h"
#include "hy-test-process.h"
#include "type/hy-label.h"

static guint count_panels(HyPlotKind kind, guint n_columns) {
  g_autoptr(HyArc) arc = hy_sample_timers(n_columns, 3);
  g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){kind, 2000, 2000});
  hy_look_check_texts(plot);
  return hy_plot_panel_count(plot);
}

static void test_subplots(void) {
  g_assert_cmpuint(count_panels(HY_PLOT_FLOWS, 12), ==, 12);
  g_assert_cmpuint(count_panels(HY_PLOT_FLOWS, 13), ==, 1);
  g_assert_cmpuint(count_panels(HY_PLOT_OVERVIEW, 4), ==, 12);
  g_assert_cmpuint(count_panels(HY_PLOT_OVERVIEW, 5), ==, 3);
}

static gboolean has_color_bar(HyPlot *plot) {
  const GArray *items = hy_plot_display_list(plot)->items;
  for (guint i = 0; i < items->len; i++) {
    if (g_array_index(items, HyItem, i).kind == HY_ITEM_CELLS)
      return TRUE;
  }
  return FALSE;
}

static void test_legend_of_columns(void) {
  for (guint count = 16; count <= 17; count++) {
    g_autoptr(HyArc) arc = hy_sample_timers(count, 3);
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_FLOWS});
    g_assert_cmpint(hy_look_for_text(plot, "x16") != NULL, ==, count == 16);
    g_assert_cmpint(has_color_bar(plot), ==, count == 17);
  }
}

static void test_legend_of_modes(void) {
  for (guint count = 8; count <= 9; count++) {
    g_autoptr(HyArc) arc = hy_arc_new((const char *[]){"q", NULL}, NULL, 1);
    for (guint j = 0; j < count; j++)
      *hy_arc_append(arc, 0, j, HY_NO_BLOCK) = j + 1;
    g_autoptr(HyPlot) plot = hy_look_plot(arc, (HyFigure){HY_PLOT_JUMPS, .coloring = HY_COLOR_BY_COLUMN});
    g_assert_cmpint(hy_look_for_text(plot, "q = 8") != NULL, ==, count == 8);
    g_assert_cmpint(has_color_bar(plot), ==, count == 9);
  }
}

/* γ takes two bytes, and is not cut in half. */
static void test_label(void) {
  for (gsize letters = 998; letters <= 999; letters++) {
    g_autofree char *start = g_strnfill(letters, 'x');
    g_autofree char *notation = g_strconcat(start, "γ", NULL);
    g_autoptr(HyLabel) label = hy_label_parse(notation);
    g_assert_cmpstr(label->text->str, ==, letters == 998 ? notation : start);
  }
}

static void test_zoom(void) {
  g_autoptr(HyArc) arc = hy_sample_values((const double[]){0, 1, 2}, 3);
  const double asked[] = {1.1e-12, 1e-14}, shown[] = {1.1e-12, 1e-12};
  for (guint i = 0; i < G_N_ELEMENTS(asked); i++) {
    HyFigure figure = {HY_PLOT_FLOWS};
    hy_viewport_set_range(&figure.view, HY_AXIS_T, (HyRange){1, 1 + asked[i]});
    g_autoptr(HyPlot) plot = hy_look_plot(arc, figure);
    HyRange range = hy_plot_panel(plot, 0)->axes[0].range;
    hy_assert_close((range.high - range.low) / shown[i], 1, 1e-3);
    g_assert_true(
        hy_look_at(plot, 0, 1 + asked[i] / 2, 1 + asked[i] / 2, 0, hy_theme_get(HY_THEME_LIGHT)->flow));
    hy_look_check_texts(plot);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  hy_process_cap_self(30, 1000);
  g_test_add_func("/layout-limits/subplots", test_subplots);
  g_test_add_func("/layout-limits/legend-of-columns", test_legend_of_columns);
  g_test_add_func("/layout-limits/legend-of-modes", test_legend_of_modes);
  g_test_add_func("/layout-limits/label", test_label);
  g_test_add_func("/layout-limits/zoom", test_zoom);
  return g_test_run();
}
