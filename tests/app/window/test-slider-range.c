#include <math.h>

#include "app/window/hy-slider-range.h"

static void test_around(void) {
  static const struct {
    double value;
    gboolean keeps_sign;
    HySliderRange range;
  } cases[] = {
      {9.8, TRUE, {0, 20}}, {1, TRUE, {0, 2}},    {-0.03, TRUE, {-0.1, 0}},  {1.5e-7, FALSE, {-5e-7, 5e-7}},
      {0, TRUE, {-1, 1}},   {NAN, TRUE, {-1, 1}}, {INFINITY, TRUE, {-1, 1}}, {1.7e308, TRUE, {0, 1e300}},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    HySliderRange range = hy_slider_range_around(cases[i].value, cases[i].keeps_sign);
    g_assert_cmpfloat(range.low, ==, cases[i].range.low);
    g_assert_cmpfloat(range.high, ==, cases[i].range.high);
  }
}

static void test_holding(void) {
  g_assert_cmpfloat(hy_slider_range_holding((HySliderRange){0, 1}, 1.5).high, ==, 1.5);
  g_assert_cmpfloat(hy_slider_range_holding((HySliderRange){0, 1}, INFINITY).high, ==, 1);
  HySliderRange whole = hy_slider_range_holding((HySliderRange){-INFINITY, INFINITY}, 0);
  g_assert_true(isfinite(whole.high - whole.low));
}

static void test_snap(void) {
  HySliderRange range = {0.125, 30};
  double step = hy_slider_range_step(range);
  g_assert_cmpfloat(step, ==, 0.1);
  g_assert_cmpfloat(hy_slider_range_step((HySliderRange){0.2, 0.3}), ==, 0.001);
  g_assert_cmpfloat(hy_slider_range_snap(range, step, 0.1 + 0.2), ==, 0.3);
  g_assert_cmpfloat(hy_slider_range_snap(range, step, 9.8312), ==, 9.8);
  g_assert_cmpfloat(hy_slider_range_snap(range, step, 0.13), ==, 0.125);
  g_assert_cmpfloat(hy_slider_range_snap(range, step, 31), ==, 30);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/slider-range/around", test_around);
  g_test_add_func("/slider-range/holding", test_holding);
  g_test_add_func("/slider-range/snap", test_snap);
  return g_test_run();
}
