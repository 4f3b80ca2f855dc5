#include "view/hy-solution.h"

#include "solve/hy-solver.h"

HySolution *hy_solution_new(HyModel *model, const HySettings *settings, HyInputs *inputs, HyArcIndex *index,
                            const char *fault) {
  HySolution *solution = g_atomic_rc_box_new(HySolution);
  *solution = (HySolution){
      .model = hy_model_ref(model),
      .settings = hy_settings_copy(settings),
      .inputs = hy_inputs_ref(inputs),
      .arc = hy_arc_index_arc(index),
      .index = hy_arc_index_ref(index),
      .fault = g_strdup(fault),
  };
  return solution;
}

HySolution *hy_solution_solve(HyModel *model, const HySettings *settings, GCancellable *cancellable,
                              GError **error) {
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, error);
  if (!inputs)
    return NULL;
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(GError) fault = NULL;
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, &(HySolveRequest){.cancellable = cancellable}, &fault);
  g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
  return hy_solution_new(model, settings, inputs, index, fault ? fault->message : NULL);
}

HySolution *hy_solution_new_blank(HyModel *model, const HySettings *settings) {
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  if (!inputs)
    return NULL;
  g_auto(GStrv) states = hy_variables_slot_names(&model->system->states);
  g_auto(GStrv) outputs = hy_variables_slot_names(&model->system->outputs);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)states);
  g_strv_builder_addv(builder, (const char **)outputs);
  g_auto(GStrv) names = g_strv_builder_end(builder);
  g_autoptr(HyArc) arc = hy_arc_new((const char *const *)names, NULL, inputs->n_states);
  hy_arc_name_values_of(arc, model->system);
  for (guint i = 0; i < model->system->measures->len; i++)
    hy_arc_add_measure(arc, g_array_index(model->system->measures, HyMeasureDefinition, i).name, NAN);
  g_autoptr(HyArcIndex) index = hy_arc_index_new(arc);
  return hy_solution_new(model, settings, inputs, index, NULL);
}

HySettings *hy_solution_dup_settings_to_repeat(const HySolution *solution) {
  HySettings *settings = hy_settings_copy(solution->settings);
  const HyArc *arc = solution->arc;
  if (arc->cause != HY_CAUSE_CANCELED)
    return settings;
  const HyOptions *options = &solution->inputs->options;
  double tspan[] = {options->tspan[0], arc->n_rows > 0 ? hy_arc_t(arc, arc->n_rows - 1) : options->tspan[0]};
  double jspan[] = {options->jspan[0], options->jspan[0] + (double)arc->n_jumps + 1};
  hy_settings_set_option(settings, HY_OPTION_TSPAN, (HyOptionValue){NULL, tspan, 2}, NULL);
  if (arc->n_jumps > 0 && jspan[1] < options->jspan[1])
    hy_settings_set_option(settings, HY_OPTION_JSPAN, (HyOptionValue){NULL, jspan, 2}, NULL);
  return settings;
}

HySolution *hy_solution_ref(HySolution *solution) {
  return g_atomic_rc_box_acquire(solution);
}

static void solution_clear(gpointer data) {
  HySolution *solution = data;
  hy_arc_index_unref(solution->index);
  hy_inputs_unref(solution->inputs);
  hy_settings_free(solution->settings);
  hy_model_unref(solution->model);
  g_free(solution->fault);
}

void hy_solution_unref(HySolution *solution) {
  g_atomic_rc_box_release_full(solution, solution_clear);
}
