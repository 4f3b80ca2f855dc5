#include "view/hy-plane-functions.h"

#include <glib/gi18n-lib.h>

#include "base/hy-text.h"
#include "model/hy-typed.h"
#include "view/hy-basin.h"
#include "view/hy-key-text.h"
#include "view/hy-lyapunov.h"

#define MAX_TERMS 8

HyFormula *hy_scalar_formula(const HySolution *solution, const char *text, GError **error) {
  g_autoptr(HyFormula) formula =
      hy_model_checked_formula(solution->model, solution->inputs, text, NULL, error);
  if (!formula || hy_formula_count(formula) == 1)
    return g_steal_pointer(&formula);
  g_set_error(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
              _("it has %u elements; choose one, or take their norm"), hy_formula_count(formula));
  return NULL;
}

const char *const *hy_term_value_names(const HySolution *solution, const char *term) {
  int column = hy_arc_index_find_column(solution->index, term);
  return column >= 0 ? hy_arc_value_names(solution->arc, column) : NULL;
}

typedef struct {
  HyPlaneFunctions *all;
  const HySolution *solution;
  GPtrArray *problems;
} Compiling;

static void function_clear(gpointer data) {
  HyPlaneFunction *function = data;
  hy_formula_unref(function->formula);
  g_free(function->layer.label);
  g_strfreev((GStrv)function->layer.names);
}

/* A formula that reads the time has no value without one, unless it only compares it. */
static void note_times(const Compiling *compiling, HyFormula *formula, const char *text) {
  const HyInputs *inputs = compiling->solution->inputs;
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, inputs->parameters);
  double values[3];
  for (guint i = 0; i < 3; i++)
    hy_bound_formula_run(bound, i == 1 ? NAN : 0, i == 2 ? NAN : 0, inputs->x0, &values[i]);
  compiling->all->reads_t |=
      isnan(values[1]) > isnan(values[0]) || g_regex_match_simple("\\bt\\b", text, 0, 0);
  compiling->all->reads_j |=
      isnan(values[2]) > isnan(values[0]) || g_regex_match_simple("\\bj\\b", text, 0, 0);
}

/* Takes the label and the formula. */
static HyPlaneFunction *add(const Compiling *compiling, HyLayerKind kind, char *label, HyFormula *formula,
                            const char *text) {
  GArray *functions = compiling->all->functions;
  /* A guess: it may use all of the model, and a change needs bounds at each point. */
  guint cost = !formula ? 1 : hy_graph_size(compiling->solution->model->system->graph) / 2 + strlen(text);
  HyPlaneFunction function = {{kind, kind == HY_LAYER_GROWTH ? 3 * cost : cost, label}, formula};
  if (formula)
    note_times(compiling, formula, text);
  g_array_append_val(functions, function);
  return &g_array_index(functions, HyPlaneFunction, functions->len - 1);
}

static void refuse(const Compiling *compiling, const char *key, const char *text, const GError *error) {
  hy_view_problems_add(compiling->problems, HY_PROBLEM_OF_VALUE, key, _("cannot plot “%s”: %s"), text,
                       error->message);
}

static HyPlaneFunction *add_term(const Compiling *compiling, HyLayerKind kind, const char *key,
                                 const char *text) {
  g_autoptr(GError) error = NULL;
  HyFormula *formula = hy_scalar_formula(compiling->solution, text, &error);
  g_autofree char *name = hy_expression_label(text);
  if (formula)
    return add(compiling, kind,
               kind == HY_LAYER_LEVELS ? g_strdup_printf(_("Levels of %s"), name) : g_strdup(name), formula,
               text);
  refuse(compiling, key, text, error);
  return NULL;
}

static void add_terms(const Compiling *compiling, HyLayerKind kind, const char *key, GStrv terms) {
  for (guint i = 0; terms[i] && i < MAX_TERMS; i++)
    add_term(compiling, kind, key, terms[i]);
  if (g_strv_length(terms) > MAX_TERMS)
    hy_view_problems_add(compiling->problems, HY_PROBLEM_OF_VALUE, key,
                         _("“%s” takes at most %d expressions"), key, MAX_TERMS);
}

static void add_heat(const Compiling *compiling, const char *text) {
  const HySolution *solution = compiling->solution;
  g_autoptr(GError) error = NULL;
  g_auto(HyBasinOutcome) outcome = {0};
  HyPlaneFunction *function = NULL;
  const char *const *names = hy_term_value_names(solution, text);
  if (!hy_is_basin_term(solution, text)) {
    function = add_term(compiling, HY_LAYER_HEAT, "heat", text);
  } else if (hy_basin_outcome_read(&outcome, solution, text, &error)) {
    function = add(compiling, HY_LAYER_HEAT, g_strdup(outcome.label), NULL, text);
    names = outcome.names;
  } else {
    refuse(compiling, "heat", text, error);
  }
  if (!function)
    return;
  function->layer.names = (const char *const *)g_strdupv((GStrv)names);
  int column = hy_arc_index_find_column(solution->index, text);
  if (column >= 0 && *solution->arc->column_labels[column])
    hy_text_assign(&function->layer.label, solution->arc->column_labels[column]);
}

static void add_growth(const Compiling *compiling, const char *candidate, HyBlockKind set) {
  if (compiling->solution->model->system->blocks[set]->len == 0)
    return;
  g_autofree char *text = hy_lyapunov_change(candidate, set), *name = hy_expression_label(candidate);
  g_autoptr(GError) error = NULL;
  HyFormula *formula = hy_scalar_formula(compiling->solution, text, &error);
  const char *letter = set == HY_BLOCK_FLOW ? "$C$" : "$D$";
  if (!formula)
    hy_view_problems_add(compiling->problems, HY_PROBLEM_MILD, "lyapunov", _("cannot plot “%s”: %s"), text,
                         error->message);
  /* Without an entry, a plane with no shade would seem to say that nothing grows. */
  char *label = formula ? g_strdup_printf(_("%s grows on %s"), name, letter)
                        : g_strdup_printf(_("Not known: whether %s grows on %s"), name, letter);
  add(compiling, HY_LAYER_GROWTH, label, formula, text)->set = set;
}

HyPlaneFunctions *hy_plane_functions_new(const HySolution *solution, const HyPlaneTerms *terms,
                                         GPtrArray *problems) {
  HyPlaneFunctions *all = g_atomic_rc_box_new0(HyPlaneFunctions);
  all->functions = g_array_new(FALSE, FALSE, sizeof(HyPlaneFunction));
  g_array_set_clear_func(all->functions, function_clear);
  Compiling compiling = {all, solution, problems};
  if (terms->heat[0])
    add_heat(&compiling, terms->heat[0]);
  add_terms(&compiling, HY_LAYER_SET, "shade", terms->shade);
  const char *candidate = terms->lyapunov[0];
  if (candidate && add_term(&compiling, HY_LAYER_LEVELS, "lyapunov", candidate)) {
    /* Its level sets go above its shades. */
    g_array_set_size(all->functions, all->functions->len - 1);
    add_growth(&compiling, candidate, HY_BLOCK_FLOW);
    add_growth(&compiling, candidate, HY_BLOCK_JUMP);
    if (!g_strv_contains((const char *const *)terms->levels, candidate))
      add_term(&compiling, HY_LAYER_LEVELS, "lyapunov", candidate);
  }
  add_terms(&compiling, HY_LAYER_LEVELS, "levels", terms->levels);
  return all;
}

HyPlaneFunctions *hy_plane_functions_ref(HyPlaneFunctions *functions) {
  return g_atomic_rc_box_acquire(functions);
}

static void functions_clear(gpointer data) {
  g_array_unref(((HyPlaneFunctions *)data)->functions);
}

void hy_plane_functions_unref(HyPlaneFunctions *functions) {
  g_atomic_rc_box_release_full(functions, functions_clear);
}
