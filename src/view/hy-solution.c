#include "view/hy-solution.h"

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
