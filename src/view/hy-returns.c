#include "view/hy-returns.h"

#include <glib/gi18n-lib.h>

#include "model/hy-typed.h"

static gboolean names_block(const HySystem *system, const char *text) {
  for (guint i = 0; i < system->blocks[HY_BLOCK_JUMP]->len; i++)
    if (g_strcmp0(text, ((const HyBlock *)system->blocks[HY_BLOCK_JUMP]->pdata[i])->label) == 0)
      return TRUE;
  return FALSE;
}

/* The caller unrefs the request's `section`. */
static gboolean read_section(const HySolution *solution, const char *text, HyReturnMapRequest *request,
                             GError **error) {
  if (!text || names_block(solution->model->system, text)) {
    request->label = text;
    return TRUE;
  }
  g_autoptr(HyFormula) formula =
      hy_model_checked_formula(solution->model, solution->inputs, text, NULL, error);
  if (formula && hy_formula_count(formula) != 1)
    g_set_error_literal(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                        _("a section is one condition, such as v > 0, or the label of a jump block"));
  else
    request->section = g_steal_pointer(&formula);
  return request->section != NULL;
}

static int find_column(const HySolution *solution, const char *name) {
  return name ? hy_arc_index_find_column(solution->index, name) : -1;
}

void hy_orbit_keys_check(const HyView *view, const HySolution *solution, GPtrArray *problems) {
  if (view->component && find_column(solution, view->component) < 0)
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "component",
                         _("“component” takes one state or output, and “%s” is none"), view->component);
  g_autoptr(GError) error = NULL;
  HyReturnMapRequest request = {0};
  if (!read_section(solution, view->section, &request, &error))
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "section", _("in “%s”: %s"), "section",
                         error->message);
  g_clear_pointer(&request.section, hy_formula_unref);
  g_clear_error(&error);
  if (isnan(hy_forcing_period(solution->model, solution->settings, view->forcing, &error)))
    hy_view_problems_add(problems, HY_PROBLEM_OF_VALUE, "forcing", _("in “%s”: %s"), "forcing",
                         error->message);
}

/* A state that is the same at each return would make a single dot. */
static guint find_likely_column(HySolver *solver, const HySolution *solution, HyReturnMapRequest request) {
  const HyArc *arc = solution->arc;
  request.skips_curve = TRUE;
  for (request.column = 0; request.column < MIN(arc->n_states, 8); request.column++) {
    g_autoptr(HyReturnMap) map = hy_return_map_new(solver, solution->inputs, &request, NULL);
    if (!map)
      break;
    HyRange all = hy_arc_index_range(solution->index, HY_ARC_FIRST_COLUMN + request.column, 0, arc->n_rows),
            met = HY_RANGE_EMPTY;
    for (guint i = 0; i < map->values->len; i++)
      hy_range_include(&met, g_array_index(map->values, double, i));
    if (met.high - met.low > 1e-6 * (all.high - all.low))
      return request.column;
  }
  return 0;
}

static void find_orbits(HyReturns *returns, const HyView *view, const HyOrbitAids *aids) {
  HySolution *solution = returns->solution;
  g_autoptr(HyFoundOrbit) settled = hy_find_settled_orbit(solution, view, aids);
  if (settled->orbit && settled->orbit->jump_count > 0)
    g_ptr_array_add(returns->orbits, hy_orbit_ref(settled->orbit));
  /* Without an excuse, the model was too large to try. */
  if (settled->orbit ? settled->orbit->jump_count == 1 : !settled->excuse)
    return;
  HyOrbitRequest request = {{aids->cancellable},
                            hy_forcing_period(solution->model, solution->settings, view->forcing, NULL),
                            .counts_jumps = TRUE,
                            .jump_count = 1};
  HyOrbit *fixed =
      isnan(request.forcing) ? NULL : hy_orbit_find(aids->solver, solution->inputs, &request, NULL);
  if (fixed)
    g_ptr_array_add(returns->orbits, fixed);
}

static const char *excuse_few_returns(const HyReturns *returns) {
  return returns->section
             ? _("the solution meets the section fewer than two times; try another, or longer spans")
             : _("the solution has fewer than two jumps; give a section, which is a condition "
                 "such as v > 0, or longer spans");
}

HyReturns *hy_returns_new(HySolution *solution, const HyView *view, const HyOrbitAids *aids) {
  HyReturns *returns = g_atomic_rc_box_new0(HyReturns);
  *returns = (HyReturns){hy_solution_ref(solution), .section = g_strdup(view->section),
                         .orbits = g_ptr_array_new_with_free_func((GDestroyNotify)hy_orbit_unref)};
  int column = find_column(solution, view->component);
  returns->column = MAX(column, 0);
  g_autoptr(GError) error = NULL;
  HyReturnMapRequest request = {solution->arc, .watch = {aids->cancellable}};
  if (!read_section(solution, view->section, &request, &error)) {
    returns->excuse = g_strdup_printf(_("in “%s”: %s"), "section", error->message);
    return returns;
  }
  g_autoptr(HyFormula) section = request.section;
  g_autoptr(HySolver) own = aids->solver ? NULL : hy_solver_new(solution->model->system);
  HySolver *solver = own ? own : aids->solver;
  if (view->returnlim->len > 0) {
    request.range[0] = g_array_index(view->returnlim, HyRange, 0).low;
    request.range[1] = g_array_index(view->returnlim, HyRange, 0).high;
  }
  if (solution->arc->n_rows > 1 && solution->arc->n_columns > 0) {
    returns->column = request.column =
        column >= 0 ? (guint)column : find_likely_column(solver, solution, request);
    returns->map = hy_return_map_new(solver, solution->inputs, &request, &error);
  }
  if (!returns->map || returns->map->values->len < 2)
    returns->excuse = g_strdup(error ? error->message : excuse_few_returns(returns));
  else if (returns->map->curve->len == 0 && !section)
    find_orbits(returns, view, &(HyOrbitAids){aids->cancellable, solver});
  return returns;
}

HyReturns *hy_returns_ref(HyReturns *returns) {
  return g_atomic_rc_box_acquire(returns);
}

static void returns_clear(gpointer data) {
  HyReturns *returns = data;
  hy_solution_unref(returns->solution);
  hy_return_map_free(returns->map);
  g_ptr_array_unref(returns->orbits);
  g_free(returns->section);
  g_free(returns->excuse);
}

void hy_returns_unref(HyReturns *returns) {
  g_atomic_rc_box_release_full(returns, returns_clear);
}
