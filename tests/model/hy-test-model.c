#include "hy-test-model.h"

#include "base/hy-number.h"

HyModel *hy_test_compile(const char *text) {
  g_autoptr(HyDiagnostic) problem = NULL;
  HyModel *model = hy_model_compile_text("test.hyarc", text, &problem);

  if (!model)
    g_error("%s", hy_diagnostic_format(problem));
  return model;
}

char *hy_test_print(const double *numbers, guint count) {
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? " " : "",
                           numbers[i] == 0 ? "0" : HY_ROUNDED(numbers[i], 12));
  return g_string_free(text, FALSE);
}

char *hy_test_print_results(HyFormula *formula, const HyInputs *inputs) {
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, inputs->parameters);
  g_autofree double *results = g_new(double, hy_formula_count(formula));

  hy_bound_formula_draw(bound, 0);
  hy_bound_formula_run(bound, 0, 0, inputs->x0, results);
  return hy_test_print(results, hy_formula_count(formula));
}
