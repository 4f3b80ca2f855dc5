/* The limits of sweeps in the window, as docs/limits.md has them. */
#include "sweep-fixture.h"

/* Each run jumps once, to a + b. */
#define SUM "param a = 1\nparam b = 1\nstate x = 0\njump\n x+ = a + b\nend\noption jspan = [0, 1]\n"
/* An arc is 3,751 rows of 100 doubles, or 3.0008 MB. The 167th is the first past 500 MB. */
#define LONG_ARC                                                                                             \
  "param a = 1\nstate x = a * ones(98, 1)\nflow\nend\noption tspan = [0, 3750]\noption sample = 1\n"

/* Each test asks for one more in the view, which lowers it. The form refuses it. */
static void assert_most_values(Fixture *f, guint most) {
  g_autofree char *too_many = g_strdup_printf("%u", most + 1);
  g_autofree char *complaint = g_strdup_printf("from 2 to %u.", most);
  hy_test_enter(f->view, "Number of values of a", too_many);
  hy_test_find(f->view, GTK_TYPE_LABEL, complaint);
  g_assert_false(hy_plot_page_is_behind(HY_PLOT_PAGE(sweep_view(f))));
}

static void test_fan(Fixture *f, gconstpointer text) {
  open_sweep(f, "fan", "a=1:200:201", "x");
  finish(f);
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 200);
  g_assert_cmpfloat(shown_figure(f).traces[199].value, ==, 200);
  assert_most_values(f, 200);
}

static void test_summary(Fixture *f, gconstpointer text) {
  open_sweep(f, "summary", "a=1:100000:100001", "x");
  finish(f);
  g_assert_cmpuint(shown_figure(f).series->count, ==, 100000);
  g_assert_cmpfloat(shown_figure(f).series->y[99999], ==, 100001);
  assert_most_values(f, 100000);
}

/* The last half of 402 jumps is 201, of which the last 200 are shown. */
static void test_bifurcation(Fixture *f, gconstpointer text) {
  open_sweep(f, "bifurcation", "a=1:5000:5001", "x");
  finish(f);
  const HySeries *series = shown_figure(f).series;
  g_assert_cmpuint(series->count, ==, (gsize)5000 * 200);
  g_assert_cmpfloat(series->y[0], ==, 203);
  g_assert_cmpfloat(series->y[series->count - 1], ==, 5000 * 402);
  assert_most_values(f, 5000);
}

static void test_heat_map(Fixture *f, gconstpointer text) {
  open_sweep(f, "heatmap", "a=1:500:501, b=1:500:500", "x");
  finish(f);
  HyHeatMap map = shown_figure(f).heat_map;
  g_assert_true(map.columns == 500 && map.rows == 500);
  g_assert_cmpfloat(map.values[500 * 500 - 1], ==, 1000);
  assert_most_values(f, 500);
}

static void test_memory_nearly_full(Fixture *f, gconstpointer text) {
  open_sweep(f, "fan", "a=1:2:166", NULL);
  finish(f);
  g_assert_false(status_has(f, "Memory is full"));
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 166);
  g_assert_cmpuint(shown_figure(f).traces[165].arc->n_rows, ==, 3751);
}

static void test_memory(Fixture *f, gconstpointer text) {
  open_sweep(f, "fan", "a=1:2:200", NULL);
  finish(f);
  g_assert_true(status_has(f, "Memory is full after 167 of 200 runs"));
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 167);
  g_assert_cmpuint(shown_figure(f).traces[166].arc->n_rows, ==, 3751);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_capped_test("/sweep-limits/fan", SUM, test_fan);
  add_capped_test("/sweep-limits/summary", SUM, test_summary);
  add_capped_test("/sweep-limits/bifurcation",
                  "param a = 1\nstate x = 0\njump\n x+ = x + a\nend\noption jspan = [0, 402]\n",
                  test_bifurcation);
  add_capped_test("/sweep-limits/heat-map", SUM, test_heat_map);
  add_capped_test("/sweep-limits/memory-nearly-full", LONG_ARC, test_memory_nearly_full);
  add_capped_test("/sweep-limits/memory", LONG_ARC, test_memory);
  return g_test_run();
}
