#include "hy-test.h"
#include "system/hy-settings.h"

#include <math.h>

/* low = 18, high = low + 4, x = [high; rand], tspan = [0, high] */
static HySystem *new_system(void) {
  HySystem *system = hy_system_new();
  HyGraph *graph = system->graph;
  const HyNode low = hy_graph_parameter(graph, 0), high = hy_graph_parameter(graph, 1);
  hy_variables_add(&system->parameters, "low", 1, 1, (HyNode[]){hy_graph_constant(graph, 18)});
  hy_variables_add(&system->parameters, "high", 1, 1,
                   (HyNode[]){hy_graph_binary(graph, HY_OP_ADD, low, hy_graph_constant(graph, 4))});
  hy_variables_add(&system->states, "x", 2, 1, (HyNode[]){high, hy_graph_random(graph, HY_OP_UNIFORM)});
  hy_system_set_option_nodes(system, HY_OPTION_TSPAN, (HyNode[]){HY_NODE_ZERO, high}, 2);
  hy_system_set_option_nodes(system, HY_OPTION_SEED, (HyNode[]){hy_graph_constant(graph, 7)}, 1);
  hy_system_set_option_word(system, HY_OPTION_METHOD, "ODE15s");
  hy_system_finish(system);
  return system;
}

static void test_defaults_follow(void) {
  g_autoptr(HySystem) system = new_system();
  g_autoptr(HySettings) settings = hy_settings_new(system);
  hy_settings_set(settings, HY_SLOT_PARAMETER, 0, 20);
  g_autoptr(HyInputs) following = hy_settings_resolve(settings, NULL);
  g_assert_cmpfloat(following->parameters[1], ==, 24);
  g_assert_cmpfloat(following->x0[0], ==, 24);
  g_assert_cmpfloat(following->options.tspan[1], ==, 24);
  g_assert_cmpint(following->options.method, ==, HY_METHOD_MSBDF);

  hy_settings_set(settings, HY_SLOT_PARAMETER, 1, -5);
  g_autoptr(GError) error = NULL;
  g_assert_null(hy_settings_resolve(settings, &error));
  hy_assert_matches(error->message, "tspan");
  hy_settings_unset(settings, HY_SLOT_PARAMETER, 1);
  g_assert_false(hy_settings_is_set(settings, HY_SLOT_PARAMETER, 1));
}

static double random_start(HySettings *settings, double seed) {
  if (seed >= 0)
    g_assert_true(hy_settings_set_option(settings, HY_OPTION_SEED, (HyOptionValue){NULL, &seed, 1}, NULL));
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  return inputs->x0[1];
}

static void test_seed(void) {
  g_autoptr(HySystem) system = new_system();
  g_autoptr(HySettings) settings = hy_settings_new(system);
  const double by_own_seed = random_start(settings, -1);
  g_assert_cmpfloat(random_start(settings, 0), !=, by_own_seed);
  g_assert_cmpfloat(random_start(settings, 7), ==, by_own_seed);
}

static void test_carry_over(void) {
  g_autoptr(HySystem) earlier = new_system(), later = hy_system_new();
  hy_variables_add(&later->parameters, "high", 1, 1, (HyNode[]){HY_NODE_ONE});
  hy_variables_add(&later->states, "x", 1, 1, (HyNode[]){HY_NODE_ONE});
  hy_system_finish(later);
  g_autoptr(HySettings) settings = hy_settings_new(earlier);
  hy_settings_set(settings, HY_SLOT_PARAMETER, 1, 30);
  hy_settings_set(settings, HY_SLOT_INITIAL_STATE, 0, 9);
  hy_settings_set_option(settings, HY_OPTION_PRIORITY, (HyOptionValue){"Flow"}, NULL);
  hy_settings_set_option(settings, HY_OPTION_NONNEGATIVE, (HyOptionValue){NULL, (double[]){2}, 1}, NULL);

  g_autoptr(HySettings) carried = hy_settings_carry_over(settings, later);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(carried, NULL);
  g_assert_cmpfloat(inputs->parameters[0], ==, 30);
  g_assert_cmpfloat(inputs->x0[0], ==, 1);
  g_assert_cmpint(inputs->options.priority, ==, HY_PRIORITY_FLOW);
  g_assert_null(inputs->options.nonnegative);
}

static void test_options(void) {
  const struct {
    HyOption option;
    guint count;
    double numbers[4];
    const char *text; /* NULL if it is refused */
  } cases[] = {
      {HY_OPTION_TSPAN, 2, {-3, 5}, "[-3, 5]"},
      {HY_OPTION_TSPAN, 2, {5, 1}},
      {HY_OPTION_TSPAN, 2, {0, INFINITY}},
      {HY_OPTION_TSPAN, 2, {NAN, 1}},
      {HY_OPTION_JSPAN, 2, {4, INFINITY}, "[4, Inf]"},
      {HY_OPTION_JSPAN, 2, {0, 2.5}},
      {HY_OPTION_JSPAN, 2, {-1, 2}},
      {HY_OPTION_PRIORITY, 1, {3}, "'random'"},
      {HY_OPTION_PRIORITY, 1, {4}},
      {HY_OPTION_METHOD, 1, {1}},
      {HY_OPTION_RELTOL, 1, {0}},
      {HY_OPTION_ABSTOL, 2, {0.5, 0.25}, "[0.5, 0.25]"},
      {HY_OPTION_ABSTOL, 3, {1, 1, 1}},
      {HY_OPTION_REFINE, 1, {0.5}},
      {HY_OPTION_SAMPLE, 1, {-1}},
      {HY_OPTION_NONNEGATIVE, 1, {2}, "2"},
      {HY_OPTION_NONNEGATIVE, 1, {3}},
      {HY_OPTION_MASS, 4, {1, 2, 3, 4}, "[1, 3; 2, 4]"},
      {HY_OPTION_MASS, 2, {1, 2}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(HyOptions) options;
    hy_options_init(&options, 2);
    g_autoptr(GError) error = NULL;
    g_autofree char *before = hy_options_format(&options, cases[i].option);
    hy_options_set(&options, cases[i].option, (HyOptionValue){NULL, cases[i].numbers, cases[i].count},
                   &error);
    g_autofree char *after = hy_options_format(&options, cases[i].option);
    g_assert_cmpstr(after, ==, cases[i].text != NULL ? cases[i].text : before);
    g_assert_true((error != NULL) == (cases[i].text == NULL));
    if (error != NULL)
      hy_assert_matches(error->message, hy_option_name(cases[i].option));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/settings/defaults-follow", test_defaults_follow);
  g_test_add_func("/settings/seed", test_seed);
  g_test_add_func("/settings/carry-over", test_carry_over);
  g_test_add_func("/settings/options", test_options);
  return g_test_run();
}
