#include "hy-test-model.h"
#include "model/hy-typed.h"

static const char model_text[] =
    "n = 4\nparam lambda = 0.5\nparam A = eye(2)\nstate h = 1\nstate z = [2; 3]\n"
    "square = @(u) u.^2;\noutput y = h + lambda\n";

typedef struct {
  const char *text, *expected;
} Case;

static char *print_inputs(const HySettings *settings) {
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autofree char *parameters = hy_test_print(inputs->parameters, inputs->n_parameters);
  g_autofree char *x0 = hy_test_print(inputs->x0, inputs->n_states);

  return g_strconcat(parameters, " / ", x0, NULL);
}

typedef gboolean (*Apply)(const HyModel *model, HySettings *settings, const char *text, GError **error);

/* `expected` matches the values that result, or the error. */
static void check_cases(Apply apply, const Case *cases, gsize count) {
  g_autoptr(HyModel) model = hy_test_compile(model_text);

  for (gsize i = 0; i < count; i++) {
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    g_autoptr(GError) error = NULL;
    gboolean is_taken = apply(model, settings, cases[i].text, &error);
    g_autofree char *printed = print_inputs(settings);

    hy_assert_matches(is_taken ? printed : error->message, cases[i].expected);
    if (!is_taken)
      g_assert_cmpstr(printed, ==, "0.5 1 0 0 1 / 1 2 3");
  }
}

static void test_assignments(void) {
  static const Case cases[] = {
      {"lambda=2*n", "^8 1 0 0 1 /"},
      {" lambda = lambda - 1 ", "^-0.5 "},
      {"A=[1 2; 3 4]", "^0.5 1 3 2 4 /"},
      {"A(2,:)=7,8", "^0.5 1 7 0 8 /"},
      {"z=5 -6", "/ 1 5 -6$"},
      {"z=0", "/ 1 0 0$"},
      {"lamda=1", "did you mean “lambda”"},
      {"speed=1", "it has lambda, A, h, z$"},
      {"y=1", "not a parameter or a state"},
      {"tspan=0,1", "is an option"},
      {"lambda", "name, “=” and a value"},
      {"lambda=", "takes one|takes 1"},
      {"lambda=0,5", "has a point"},
      {"lambda=1+", "not complete"},
      {"lambda=50%", "not complete"},
      {"lambda=h", "depends on the state"},
      {"lambda=sqrt(-1)", "NaN"},
      {"z=1,2,3", "takes 2 numbers"},
      {"z(3)=1", "index"},
      {"A=1,2,3,4", "2×2"},
  };
  check_cases(hy_typed_assignment, cases, G_N_ELEMENTS(cases));
}

static gboolean type_initial_state(const HyModel *model, HySettings *settings, const char *text,
                                   GError **error) {
  g_autoptr(HyChange) change = hy_typed_initial_state_change(model, text, error);
  return change && hy_change_apply(change, settings, error);
}

static void test_initial_state(void) {
  static const Case cases[] = {
      {"-1,0,1e3", "/ -1 0 1000$"},
      {"[4; 5; lambda]", "/ 4 5 0.5$"},
      {"1", "needs 3 numbers"},
      {"1,2,nan", "NaN"},
  };
  check_cases(type_initial_state, cases, G_N_ELEMENTS(cases));
}

static GArray *draw_initial_state(const HyModel *model, const char *seed) {
  g_autoptr(HySettings) settings = hy_settings_new(model->system);

  g_assert_true(hy_typed_option(model, settings, HY_OPTION_SEED, seed, NULL));
  g_assert_true(type_initial_state(model, settings, "rand(3, 1)", NULL));
  g_assert_true(hy_typed_assignment(model, settings, "z(1)=rand", NULL));
  g_assert_true(hy_typed_assignment(model, settings, "z(2)=rand", NULL));
  g_assert_true(hy_typed_assignment(model, settings, "lambda=rand", NULL));

  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), inputs->x0, inputs->n_states);
}

static void test_random_initial_values(void) {
  g_autoptr(HyModel) model = hy_test_compile(model_text);
  g_autoptr(GArray) first = draw_initial_state(model, "1");
  g_autoptr(GArray) again = draw_initial_state(model, "1");
  g_autoptr(GArray) other = draw_initial_state(model, "2");

  for (guint i = 0; i < first->len; i++) {
    double value = g_array_index(first, double, i);

    g_assert_true(value > 0 && value < 1);
    g_assert_cmpfloat(value, ==, g_array_index(again, double, i));
    g_assert_cmpfloat(value, !=, g_array_index(other, double, i));
    g_assert_cmpfloat(value, !=, g_array_index(first, double, (i + 1) % first->len));
  }
}

static void test_options(void) {
  static const struct {
    HyOption option;
    const char *text, *expected;
  } cases[] = {
      {HY_OPTION_TSPAN, "0,20", "^\\[0, 20\\]$"},      {HY_OPTION_TSPAN, "[1 2*n]", "^\\[1, 8\\]$"},
      {HY_OPTION_JSPAN, "0,inf", "^\\[0, Inf\\]$"},    {HY_OPTION_PRIORITY, "FLOW", "^'flow'$"},
      {HY_OPTION_PRIORITY, "2", "^'flow'$"},           {HY_OPTION_METHOD, "'rk4'", "^'rk4'$"},
      {HY_OPTION_RELTOL, "1e-3", "^0.001$"},           {HY_OPTION_NORMCONTROL, "on", "^'on'$"},
      {HY_OPTION_TSPAN, "5,1", "^error: .*tspan"},     {HY_OPTION_METHOD, "rk5", "^error: .*rk4"},
      {HY_OPTION_RELTOL, "small", "^error: .*reltol"},
  };
  g_autoptr(HyModel) model = hy_test_compile(model_text);

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    g_autoptr(GError) error = NULL;
    gboolean is_taken = hy_typed_option(model, settings, cases[i].option, cases[i].text, &error);
    g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
    g_autofree char *printed = is_taken ? hy_options_format(&inputs->options, cases[i].option)
                                        : g_strconcat("error: ", error->message, NULL);

    hy_assert_matches(printed, cases[i].expected);
  }
}

static gpointer compile_formulas(gpointer model) {
  g_autoptr(HySettings) settings = hy_settings_new(((HyModel *)model)->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);

  for (guint i = 0; i < 100; i++) {
    g_autoptr(HyFormula) formula =
        hy_model_checked_formula(model, NULL, "[y; square(z); x(end) + t]", NULL, NULL);
    g_autofree char *results = hy_test_print_results(formula, inputs);
    g_assert_cmpstr(results, ==, "1.5 4 9 3");
  }
  return NULL;
}

static void test_formulas_leave_the_model_alone(void) {
  g_autoptr(HyModel) model = hy_test_compile(model_text);
  guint size = hy_graph_size(model->system->graph);
  GThread *other = g_thread_new("formulas", compile_formulas, model);
  g_autoptr(GError) error = NULL;

  compile_formulas(model);
  g_thread_join(other);
  g_assert_cmpuint(hy_graph_size(model->system->graph), ==, size);
  g_assert_null(hy_model_checked_formula(model, NULL, "lamda * h", NULL, &error));
  hy_assert_matches(error->message, "lambda");
}

static void test_columns(void) {
  static const char *const names[] = {"h (m)", "z(1)", "z(2)", "not a name", "v"};
  g_autoptr(HyFormula) formula =
      hy_columns_checked_formula(names, G_N_ELEMENTS(names), "h + v, sum(z), x(4), j", NULL, NULL);
  g_autofree char *results = hy_test_print_results(formula, &(HyInputs){.x0 = (double[]){1, 2, 3, 4, 5}});

  g_assert_cmpstr(results, ==, "6 5 4 0");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/typed/assignments", test_assignments);
  g_test_add_func("/typed/initial-state", test_initial_state);
  g_test_add_func("/typed/random-initial-values", test_random_initial_values);
  g_test_add_func("/typed/options", test_options);
  g_test_add_func("/typed/formulas-leave-the-model-alone", test_formulas_leave_the_model_alone);
  g_test_add_func("/typed/columns", test_columns);
  return g_test_run();
}
