/* A \ b where A = I + x w' moves with the state, and is full and not symmetric. With s = w' x, the formula of
 * Sherman and Morrison gives A \ v = v - x (w' v) / (1 + s). Here x starts at 1:n, and s at 3. */
#include "hy-test-model.h"
#include "model/hy-typed.h"
#include "solve/hy-solver.h"

#include <math.h>

static HyModel *compile_with(guint n, const char *blocks) {
  g_autofree char *text = g_strdup_printf("n = %u;\n"
                                          "state x = (1:n)'\n"
                                          "w = 6 * ones(1, n) / (n * (n + 1));\n"
                                          "A = eye(n) + x * w;\n"
                                          "%s",
                                          n, blocks);
  return hy_test_compile(text);
}

/* At the start, element k of the expression must be offset + slope * k. */
static void check_line(const HyModel *model, guint n, const char *expression, double offset, double slope) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(HyFormula) formula = hy_model_checked_formula(model, NULL, expression, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(hy_formula_count(formula), ==, n);

  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, inputs->parameters);
  g_autofree double *values = g_new(double, n);
  hy_bound_formula_run(bound, 0, 0, inputs->x0, values);
  for (guint k = 1; k <= n; k++)
    hy_assert_close(values[k - 1], offset + slope * k, 1e-11);
}

/* Along x' = -x, the rates of A \ v are c x / (1 + s)² and c x (s - 1) / (1 + s)³, where c = w' v. */
static void test_derivatives(gconstpointer size) {
  const guint n = GPOINTER_TO_UINT(size);
  const double c = 6.0 / (n + 1);
  g_autoptr(HyModel) model = compile_with(n, "Y = A \\ [ones(n, 1), x];\n"
                                             "flow\n  x' = -x\nend\n");

  check_line(model, n, "Y(:, 1)", 1, -c / 4);
  check_line(model, n, "der(Y(:, 1))", 0, c / 16);
  check_line(model, n, "der(der(Y(:, 1)))", 0, c / 32);
  /* The second column is x / (1 + s), whose rate is -x / (1 + s)². */
  check_line(model, n, "der(Y(:, 2))", 0, -1.0 / 16);
}

/* x' = -(A \ x) gives s' = -s / (1 + s), so s falls from 3 to 1 in 2 + log(3), and x keeps its direction. */
static void test_solution(gconstpointer size) {
  const guint n = GPOINTER_TO_UINT(size);
  g_autoptr(HyModel) model = compile_with(n, "y = A \\ x;\n"
                                             "flow when w * y >= 0.5\n  x' = -y\nend\n"
                                             "option reltol = 1e-10\n");
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, NULL, NULL);

  hy_assert_close(hy_arc_t(arc, arc->n_rows - 1), 2 + log(3), 1e-8);
  for (guint k = 1; k <= n; k++)
    hy_assert_close(hy_arc_columns(arc, arc->n_rows - 1)[k - 1], k / 3.0, 1e-7);
}

int main(int argc, char **argv) {
  static const guint sizes[] = {3, 4, 12, 24, 30, 100};

  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autofree char *derivatives = g_strdup_printf("/left-division/derivatives/%u", sizes[i]);
    g_autofree char *solution = g_strdup_printf("/left-division/solution/%u", sizes[i]);
    g_test_add_data_func(derivatives, GUINT_TO_POINTER(sizes[i]), test_derivatives);
    g_test_add_data_func(solution, GUINT_TO_POINTER(sizes[i]), test_solution);
  }
  return g_test_run();
}
