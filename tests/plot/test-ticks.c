#include "hy-test.h"
#include "plot/parts/hy-scale.h"
#include "plot/parts/hy-ticks.h"

static void check(HyAxis axis, gboolean whole, double parts, const char *expected) {
  HyTicks ticks;
  hy_ticks_choose(&ticks, &axis, whole, parts);
  g_autoptr(GString) texts = g_string_new(NULL);
  for (guint i = 0; i < ticks.count; i++)
    g_string_append_printf(texts, "%s%s", i ? " " : "", ticks.ticks[i].text);
  g_assert_cmpstr(texts->str, ==, expected);
}

static void test_round(void) {
  check((HyAxis){.range = {0, 10}}, FALSE, 5, "0 2 4 6 8 10");
  check((HyAxis){.range = {-0.31, 0.31}}, FALSE, 7, "−0.3 −0.2 −0.1 0.0 0.1 0.2 0.3");
  check((HyAxis){.range = {8.583319, 8.583331}}, FALSE, 4, "8.583320 8.583325 8.583330");
  check((HyAxis){.range = {0, 3e-9}}, FALSE, 3, "0 1×10^{−9} 2×10^{−9} 3×10^{−9}");
  check((HyAxis){.range = {-1e300, 1e300}}, FALSE, 2, "−1×10^{300} 0 1×10^{300}");
}

static void test_whole(void) {
  check((HyAxis){.range = {-0.2, 2.2}}, TRUE, 12, "0 1 2");
  check((HyAxis){.range = {0.2, 0.8}}, TRUE, 12, "");
  check((HyAxis){.range = {999998.5, 1000001.5}}, TRUE, 12, "999999 1000000 1000001");
}

static void test_log(void) {
  check((HyAxis){.range = {1e-9, 1}, .log = TRUE}, FALSE, 5, "10^{−8} 10^{−6} 10^{−4} 10^{−2} 10^{0}");
  check((HyAxis){.range = {0.05, 200}, .log = TRUE}, FALSE, 8, "0.1 1 10 100");
  check((HyAxis){.range = {0.9, 25}, .log = TRUE}, FALSE, 8, "1 2 5 10 20");
}

static double read_text(const char *text) {
  g_autoptr(GString) plain = g_string_new(text);
  g_string_replace(plain, "−", "-", 0);
  g_string_replace(plain, "×10^{", "e", 0);
  g_string_replace(plain, "10^{", "1e", 0);
  return g_ascii_strtod(plain->str, NULL);
}

static void test_any_range(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (guint trial = 0; trial < 20000; trial++) {
    double a = hy_test_random_bits(random), b = hy_test_random_bits(random);
    if (trial % 4 > 0)
      b = a * (1 - pow(10, g_rand_double_range(random, -17, 0.3)));
    HyAxis axis = {.log = trial % 3 == 0};
    axis.range = hy_range_make_drawable((HyRange){MIN(a, b), MAX(a, b)}, axis.log);
    HyScale scale = hy_scale_for_axis(&axis);
    HyTicks ticks;
    hy_ticks_choose(&ticks, &axis, FALSE, g_rand_double_range(random, 1, 14));
    g_assert_cmpuint(ticks.count, >=, 2);
    for (guint i = 0; i < ticks.count; i++) {
      const HyTick *tick = &ticks.ticks[i];
      g_assert_cmpfloat(read_text(tick->text), ==, tick->value);
      g_assert_cmpfloat_with_epsilon(hy_scale_share(&scale, tick->value), 0.5, 0.502);
      g_assert_true(i == 0 || tick->value > tick[-1].value);
    }
  }
}

static void test_format(void) {
  const double values[] = {8.58333, 0.8, -120, 0, 2.5e-7};
  const char *texts[] = {"8.5833", "0.8", "−120", "0", "2.5×10^{−7}"};
  for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
    g_autofree char *text = hy_ticks_format(values[i], 5);
    g_assert_cmpstr(text, ==, texts[i]);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/ticks/round", test_round);
  g_test_add_func("/ticks/whole", test_whole);
  g_test_add_func("/ticks/log", test_log);
  g_test_add_func("/ticks/any-range", test_any_range);
  g_test_add_func("/ticks/format", test_format);
  return g_test_run();
}
