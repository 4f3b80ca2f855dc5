#include "hy-orbit-fixture.h"
#include "model/hy-typed.h"
#include "orbit/hy-return-map.h"

/* `section` may be NULL. */
static HyReturnMap *map_of(const char *model, const char *changes, const char *section,
                           HyReturnMapRequest request) {
  g_autoptr(HyCase) subject = hy_case_new(model, changes);
  g_autoptr(HyArc) arc = hy_solver_run(subject->solver, subject->inputs, NULL, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(HyFormula) formula =
      section != NULL ? hy_model_checked_formula(subject->model, NULL, section, NULL, &error) : NULL;
  request.solution = arc;
  request.section = formula;
  HyReturnMap *map = hy_return_map_new(subject->solver, subject->inputs, &request, &error);
  g_assert_no_error(error);
  return map;
}

static void assert_fixed_point(const HyReturnMap *map, guint number, double value, double slope) {
  g_assert_cmpuint(number, <, map->fixed_points->len);
  hy_assert_close(g_array_index(map->fixed_points, HyFixedPoint, number).value, value, 1e-6);
  hy_assert_close(g_array_index(map->fixed_points, HyFixedPoint, number).slope, slope, 1e-3);
}

static void test_at_jumps(void) {
  g_autoptr(HyReturnMap) map = map_of(LOGISTIC, "r = 3.9", NULL, (HyReturnMapRequest){.range = {-0.1, 1}});
  g_assert_cmpuint(map->values->len, ==, 399);
  hy_assert_close(g_array_index(map->values, double, 0), 3.9 * 0.3 * 0.7, 1e-12);
  hy_assert_close(g_array_index(map->times, double, 9), 10, 1e-12);
  g_assert_cmpuint(map->curve->len, >=, 100);
  for (guint i = 0; i < map->curve->len; i++) {
    const HyMapPoint point = g_array_index(map->curve, HyMapPoint, i);
    hy_assert_close(point.y, 3.9 * point.x * (1 - point.x), 1e-12);
  }
  assert_fixed_point(map, 0, 0, 3.9);
  assert_fixed_point(map, 1, 1 - 1 / 3.9, -1.9);
}

static void test_one_block_and_a_tally(void) {
  g_autoptr(HyReturnMap) map =
      map_of("rimless-wheel", "", NULL, (HyReturnMapRequest){.column = 1, .label = "step_forward"});
  g_assert_cmpuint(map->fixed_points->len, ==, 1);
  assert_fixed_point(map, 0, sqrt(4 * 9.8 * sin(G_PI / 8) * sin(0.08)), 0.5);
}

/* With u = 1 / r², u' = 2 - 2 a u. */
static void test_at_a_section(void) {
  const char *const sections[] = {"y == 0 && x > 0", "y >= 0", "y > 0", "y >= 0"};
  for (guint i = 0; i < G_N_ELEMENTS(sections); i++) {
    g_autoptr(HyReturnMap) map =
        map_of(RADIAL "option reltol = 1e-10\n", i < 3 ? "a = 0.04" : "a = 0.04; priority = 'flow'",
               sections[i], (HyReturnMapRequest){0});
    hy_assert_close(g_array_index(map->times, double, map->times->len - 1), 30 * G_PI, 1e-8);
    g_assert_cmpuint(map->curve->len, >=, 100);
    for (guint k = 0; k < map->curve->len; k++) {
      const HyMapPoint point = g_array_index(map->curve, HyMapPoint, k);
      hy_assert_close(point.y, 1 / sqrt(25 + (1 / (point.x * point.x) - 25) * exp(-0.16 * G_PI)), 1e-7);
    }
    assert_fixed_point(map, 0, 0.2, exp(-0.16 * G_PI));
  }
}

static void test_break_is_no_fixed_point(void) {
  g_autoptr(HyReturnMap) map =
      map_of("state x = 0.3\njump\nx+ = mod(x + sqrt(0.5), 1)\nend\n", "", NULL, (HyReturnMapRequest){0});
  g_assert_cmpuint(map->fixed_points->len, ==, 0);
  guint n_breaks = 0;
  for (guint i = 0; i < map->curve->len; i++) {
    const HyMapPoint point = g_array_index(map->curve, HyMapPoint, i);
    if (isnan(point.y) && ++n_breaks == 1)
      hy_assert_close(point.x, 1 - sqrt(0.5), 1e-6);
  }
  g_assert_cmpuint(n_breaks, ==, 1);
}

static void test_no_curve_in_more_dimensions(void) {
  const char *const models[] = {"compass-gait", "buck-converter", "impact-oscillator"};
  for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
    g_autoptr(HyReturnMap) map = map_of(models[i], "", NULL, (HyReturnMapRequest){.column = 1});
    g_assert_cmpuint(map->values->len, >, 10);
    g_assert_cmpuint(map->curve->len, ==, 0);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/return-map/at-jumps", test_at_jumps);
  g_test_add_func("/return-map/one-block-and-a-tally", test_one_block_and_a_tally);
  g_test_add_func("/return-map/at-a-section", test_at_a_section);
  g_test_add_func("/return-map/break-is-no-fixed-point", test_break_is_no_fixed_point);
  g_test_add_func("/return-map/no-curve-in-more-dimensions", test_no_curve_in_more_dimensions);
  return g_test_run();
}
