/* What every bundled model must have, and that it behaves wherever its sliders go. */
#include "hy-bundled-runs.h"
#include "model/hy-assertions.h"
#include "model/hy-bundled.h"
#include "model/hy-lesson.h"
#include "model/hy-scene.h"

static void check_variables(const HyVariables *variables, const double *values) {
  for (guint i = 0; i < variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i];
    g_assert_nonnull(variable->label);
    g_assert_true(!values || variable->has_range || variable->is_switch);
    for (guint k = 0; values && !variable->is_switch && k < variable->rows * variable->columns; k++) {
      g_assert_cmpfloat(values[variable->first_slot + k], >=, variable->low);
      g_assert_cmpfloat(values[variable->first_slot + k], <=, variable->high);
    }
  }
}

static void test_is_complete(gconstpointer name) {
  g_autoptr(HyModel) model = hy_test_bundled(name);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_assert_nonnull(model->description);
  g_assert_nonnull(model->group);
  check_variables(&model->system->parameters, inputs->parameters);
  check_variables(&model->system->states, inputs->x0);
  check_variables(&model->system->outputs, NULL);

  g_autoptr(GArray) results = hy_model_check_assertions(model, inputs);
  g_assert_cmpuint(results->len, >, 0);
  for (guint i = 0; i < results->len; i++)
    g_assert_null(g_array_index(results, HyAssertionResult, i).failure);

  g_autofree char *page = NULL;
  g_autofree char *entry = g_strdup_printf("`%s`", (const char *)name);
  g_assert_true(g_file_get_contents(DOCS_FOLDER "/models.md", &page, NULL, NULL));
  g_assert_nonnull(strstr(page, entry));
}

static void check_solves(HyModel *model, const HySettings *settings, const char *what) {
  g_autoptr(HyArc) arc = hy_test_solve_settings(settings);
  if (arc->cause == HY_CAUSE_SOLVER_FAILED || arc->cause == HY_CAUSE_LIMIT_REACHED ||
      arc->cause == HY_CAUSE_STATE_IS_NAN || arc->cause == HY_CAUSE_STATE_IS_INFINITE)
    g_test_fail_printf("%s ends with cause %d: %s", what, arc->cause, arc->message ? arc->message : "");
  if (!model->scene)
    return;
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(HyBoundScene) scene = hy_scene_bind(model, inputs->parameters);
  gsize row = arc->n_rows / 2;
  g_assert_cmpuint(
      hy_bound_scene_frame(scene, hy_arc_t(arc, row), hy_arc_j(arc, row), hy_arc_columns(arc, row))->n_shapes,
      >, 0);
}

static void try_slider_ends(HyModel *model, const HyVariables *variables, HySlotKind kind) {
  for (guint i = 0; i < 2 * variables->variables->len; i++) {
    const HyVariable *variable = variables->variables->pdata[i / 2];
    double value = variable->is_switch ? i % 2 : i % 2 ? variable->high : variable->low;
    g_autoptr(HySettings) settings = hy_settings_new(model->system);
    g_autofree char *what = g_strdup_printf("%s = %g", variable->name, value);
    hy_settings_set(settings, kind, variable->first_slot, value);
    check_solves(model, settings, what);
  }
}

static void test_solves_throughout(gconstpointer name) {
  g_autoptr(HyModel) model = hy_test_bundled(name);
  try_slider_ends(model, &model->system->parameters, HY_SLOT_PARAMETER);
  try_slider_ends(model, &model->system->states, HY_SLOT_INITIAL_STATE);
  for (guint i = 0; i < model->steps->len; i++) {
    const HyLessonStep *step = model->steps->pdata[i];
    g_autoptr(HySettings) settings = hy_lesson_step_settings(step, model, NULL);
    g_assert_cmpstr(step->text, !=, "");
    check_solves(model, settings, step->name);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_autoptr(GPtrArray) models = hy_bundled_list();
  for (guint i = 0; i < models->len; i++) {
    const char *name = ((const HyBundledModel *)models->pdata[i])->name;
    g_autofree char *complete = g_strdup_printf("/library/%s/complete", name);
    g_autofree char *solves = g_strdup_printf("/library/%s/solves", name);
    g_test_add_data_func(complete, name, test_is_complete);
    g_test_add_data_func(solves, name, test_solves_throughout);
  }
  return g_test_run();
}
