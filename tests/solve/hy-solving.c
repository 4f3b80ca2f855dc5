#include "hy-solving.h"

#include "model/hy-typed.h"

HyModel *hy_test_model(const char *text) {
  g_autoptr(HyDiagnostic) problem = NULL;
  HyModel *model = hy_model_compile_text("test.hyarc", text, &problem);
  if (model == NULL)
    g_error("%s", hy_diagnostic_format(problem));
  return model;
}

HyInputs *hy_test_inputs(const HyModel *model, const char *changes) {
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) each = g_strsplit(changes != NULL ? changes : "", " ", -1);
  for (guint i = 0; each[i] != NULL && error == NULL; i++) {
    g_auto(GStrv) sides = g_strsplit(each[i], "=", 2);
    HyOption option = HY_N_OPTIONS;
    if (hy_option_find(sides[0], &option))
      hy_typed_option(model, settings, option, sides[1], &error);
    else
      hy_typed_assignment(model, settings, each[i], &error);
  }
  g_assert_no_error(error);
  HyInputs *inputs = hy_settings_resolve(settings, &error);
  g_assert_no_error(error);
  return inputs;
}

HyArc *hy_test_solve_model(const HyModel *model, const char *changes) {
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, changes);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  HyArc *arc = hy_solver_run(solver, inputs, NULL, NULL);
  for (gsize row = 1; row < arc->n_rows; row++) {
    const double dt = hy_arc_t(arc, row) - hy_arc_t(arc, row - 1),
                 dj = hy_arc_j(arc, row) - hy_arc_j(arc, row - 1);
    g_assert_true((dj == 0 && dt >= 0) || (dj == 1 && dt == 0));
  }
  return arc;
}

HyArc *hy_test_solve(const char *text, const char *changes) {
  g_autoptr(HyModel) model = hy_test_model(text);
  return hy_test_solve_model(model, changes);
}

double hy_test_jump_time(const HyArc *arc, gsize jump) {
  g_assert_cmpuint(jump, <, arc->n_jumps);
  return hy_arc_t(arc, arc->jump_rows[jump]);
}

double hy_test_final_time(const HyArc *arc) {
  return hy_arc_t(arc, arc->n_rows - 1);
}

double hy_test_final(const HyArc *arc, guint column) {
  return hy_arc_columns(arc, arc->n_rows - 1)[column];
}

double hy_test_lowest(const HyArc *arc, guint column) {
  double lowest = INFINITY;
  for (gsize row = 0; row < arc->n_rows; row++)
    lowest = fmin(lowest, hy_arc_columns(arc, row)[column]);
  return lowest;
}

static GArray *numbers_of(const char *text) {
  if (*text == '\0')
    return g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GError) error = NULL;
  GArray *numbers = hy_typed_numbers(NULL, NULL, text, &error);
  g_assert_no_error(error);
  return numbers;
}

static void check_solution(gconstpointer data) {
  const HyKnownSolution *known = data;
  const double tolerance = known->tolerance > 0 ? known->tolerance : 1e-9;
  g_autoptr(HyArc) arc = hy_test_solve(known->text, known->changes);
  g_assert_cmpint(arc->cause, ==, known->cause);
  if (known->jump_times != NULL) {
    g_autoptr(GArray) times = numbers_of(known->jump_times);
    g_assert_cmpuint(arc->n_jumps, ==, times->len);
    for (guint i = 0; i < times->len; i++)
      hy_assert_close(hy_test_jump_time(arc, i), g_array_index(times, double, i), tolerance);
  }
  if (known->final_state != NULL) {
    g_autoptr(GArray) state = numbers_of(known->final_state);
    for (guint i = 0; i < state->len; i++)
      hy_assert_close(hy_test_final(arc, i), g_array_index(state, double, i), tolerance);
  }
}

void hy_test_add_solutions(const char *path, const HyKnownSolution *solutions, gsize count) {
  for (gsize i = 0; i < count; i++) {
    g_autofree char *name = g_strconcat(path, "/", solutions[i].name, NULL);
    g_test_add_data_func(name, &solutions[i], check_solution);
  }
}
