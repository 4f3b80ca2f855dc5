/* The parts of the Zeno forecast, on sequences that come from no solve. */
#include "hy-test.h"
#include "solve/zeno/hy-pattern.h"
#include "solve/zeno/hy-series.h"

#include <math.h>

static void test_sum_of_geometric_sequences(void) {
  double terms[7];
  for (guint k = 0; k < G_N_ELEMENTS(terms); k++)
    terms[k] = 3 - 2 * pow(0.8, k) + pow(-0.5, k);
  hy_assert_close(hy_series_geometric_limit(terms, G_N_ELEMENTS(terms)), 3, 1e-10);
}

static void test_geometric_tail(void) {
  hy_assert_close(hy_series_tail(2, 1 / (1 - 0.75), 0), 6, 1e-15);
}

static HyPattern pattern_of(double (*length)(double number), gsize count) {
  g_autofree HyFlows *flows = g_new0(HyFlows, 1);
  for (; flows->count < count; flows->count++)
    flows->flows[flows->count] = (HyFlow){length((double)flows->count), 0, flows->count};
  return hy_pattern_find(flows, 1e-14);
}

static double long_and_short(double k) {
  return pow(0.5, floor(k / 2)) * (fmod(k, 2) == 0 ? 1 : 0.1);
}

static double inverse_square(double k) {
  return 1 / (k + 1) / (k + 1);
}

static double harmonic(double k) {
  return 1 / (k + 1);
}

static void test_cycle_of_two(void) {
  const HyPattern pattern = pattern_of(long_and_short, 20);
  g_assert_cmpint(pattern.kind, ==, HY_PATTERN_GEOMETRIC);
  g_assert_cmpuint(pattern.period, ==, 2);
  hy_assert_close(pattern.ratio, 0.5, 1e-12);
  hy_assert_close(pattern.time_left / pow(0.5, 10), 2.2, 1e-10);
}

static void test_powers(void) {
  const HyPattern pattern = pattern_of(inverse_square, 100);
  g_assert_cmpint(pattern.kind, ==, HY_PATTERN_POWER);
  hy_assert_close(pattern.time_left * 100.5, 1, 1e-3);
  g_assert_cmpint(pattern_of(harmonic, 100).kind, ==, HY_PATTERN_NONE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/forecast/sum-of-geometric-sequences", test_sum_of_geometric_sequences);
  g_test_add_func("/forecast/geometric-tail", test_geometric_tail);
  g_test_add_func("/forecast/cycle-of-two", test_cycle_of_two);
  g_test_add_func("/forecast/powers", test_powers);
  return g_test_run();
}
