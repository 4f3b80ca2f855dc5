#include "hy-test-hyeq.h"

#include "model/hy-typed.h"

HyModel *hy_test_open(const char *path, const HyOpenOptions *options) {
  g_autoptr(HyDiagnostic) problem = NULL;
  HyModel *model = hy_open_model(path, options, NULL, &problem);
  if (model == NULL)
    g_error("%s", hy_diagnostic_format(problem));
  return model;
}

char *hy_test_refusal(const char *path, const HyOpenOptions *options, HyOpenReport *report) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model = hy_open_model(path, options, report, &problem);
  g_assert_null(model);
  return hy_diagnostic_format(problem);
}

char *hy_test_data_at(const HyModel *model, HyBlockKind kind, const char *x, const char *assignment) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyChange) start = x != NULL ? hy_typed_initial_state_change(model, x, &error) : NULL;
  if (start != NULL)
    hy_change_apply(start, settings, &error);
  if (assignment != NULL && error == NULL)
    hy_typed_assignment(model, settings, assignment, &error);
  g_assert_no_error(error);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, &error);
  g_assert_no_error(error);
  g_autoptr(HyFormula) formula = hy_system_formula(model->system, kind);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, inputs->parameters);
  g_autofree double *results = g_new(double, inputs->n_states + 2);
  hy_bound_formula_run(bound, 0, 0, inputs->x0, results);
  if (results[inputs->n_states + 1] != 0)
    return g_strdup(hy_graph_fault_text(model->system->graph, (guint)results[inputs->n_states + 1]));
  GString *text = g_string_new(results[0] != 0 ? "1:" : "0:");
  for (guint i = 0; results[0] != 0 && i < inputs->n_states; i++)
    g_string_append_printf(text, " %.10g", results[i + 1] + 0.0);
  return g_string_free(text, FALSE);
}

char *hy_test_names(const HyVariables *variables) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    g_string_append_printf(text, variable->is_minor ? "%s(%s)" : "%s%s", i > 0 ? " " : "", variable->name);
  }
  return g_string_free(text, FALSE);
}
