#include "view/hy-derived.h"

#include <glib/gi18n-lib.h>

#include "arc/hy-arc-files.h"
#include "base/hy-number.h"
#include "model/hy-typed.h"
#include "view/hy-arc-figure.h"
#include "view/hy-key-text.h"

#define MAX_EXPRESSION_COLUMNS 1000

HyArcOrigin hy_arc_origin_of(HySolution *solution) {
  return hy_arc_origin_copy(&(HyArcOrigin){solution, solution->arc, solution->index});
}

gboolean hy_arc_origin_read(HyArcOrigin *origin, const char *path, GError **error) {
  gsize line = 0;
  HyArc *arc = hy_arc_read_csv(path, &line, error);
  if (arc)
    *origin = (HyArcOrigin){NULL, arc, hy_arc_index_new(arc)};
  else if (line > 0)
    g_prefix_error(error, _("Line %lu: "), (gulong)line);
  return arc != NULL;
}

HyArcOrigin hy_arc_origin_copy(const HyArcOrigin *origin) {
  return (HyArcOrigin){origin->solution ? hy_solution_ref(origin->solution) : NULL, hy_arc_ref(origin->arc),
                       origin->index ? hy_arc_index_ref(origin->index) : NULL, origin->is_selection};
}

void hy_arc_origin_clear(HyArcOrigin *origin) {
  g_clear_pointer(&origin->solution, hy_solution_unref);
  g_clear_pointer(&origin->arc, hy_arc_unref);
  g_clear_pointer(&origin->index, hy_arc_index_unref);
}

void hy_arc_origin_free(HyArcOrigin *origin) {
  hy_arc_origin_clear(origin);
  g_free(origin);
}

static gboolean has_model_columns(const HyArcOrigin *origin) {
  return origin->solution && !origin->is_selection;
}

/* The expression in terms of the model, or else of its columns. Its last result is the number of a fault. */
static HyFormula *compile(const HyArcOrigin *origin, const char *text, GHashTable *faults, GError **error) {
  const HyArc *arc = origin->arc;
  g_autoptr(HyFormula) formula =
      has_model_columns(origin)
          ? hy_model_checked_formula(origin->solution->model, origin->solution->inputs, text, faults, error)
          : hy_columns_checked_formula((const char *const *)arc->column_names, arc->n_columns, text, faults,
                                       error);
  if (formula && hy_formula_count(formula) - 1 > MAX_EXPRESSION_COLUMNS) {
    g_set_error(error, HY_SETTINGS_ERROR, HY_SETTINGS_ERROR_BAD_VALUE,
                _("An expression to plot must have from 1 to %d elements."), MAX_EXPRESSION_COLUMNS);
    return NULL;
  }
  return g_steal_pointer(&formula);
}

/* The index keeps a long list of a large state's elements from costing their product. */
gboolean hy_arc_origin_find(const HyArcOrigin *origin, const char *term, GArray *columns) {
  if (g_str_equal(term, ":")) {
    for (guint column = 0; column < origin->arc->n_states; column++)
      g_array_append_val(columns, column);
    return TRUE;
  }
  int column = origin->index ? hy_arc_index_find_column(origin->index, term) : -1;
  if (column < 0)
    return hy_arc_find_columns(origin->arc, term, columns, NULL);
  g_array_append_val(columns, column);
  return TRUE;
}

static gboolean names_columns(const HyArcOrigin *origin, const char *term) {
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  return hy_arc_origin_find(origin, term, columns);
}

gboolean hy_arc_origin_check_term(const HyArcOrigin *origin, const char *term, GError **error) {
  if (names_columns(origin, term))
    return TRUE;
  /* As an expression it would be a level line. */
  if (g_regex_match_simple("^[1-9][0-9]*$", term, 0, 0)) {
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    return hy_arc_find_columns(origin->arc, term, columns, error);
  }
  g_autoptr(GHashTable) faults = hy_typed_faults_new();
  g_autoptr(HyFormula) formula = compile(origin, term, faults, error);
  return formula != NULL;
}

static HyRecipe *make_recipe(const char *const *terms, HyDomain domain, const HyView *portrait) {
  HyRecipe *recipe = g_atomic_rc_box_new(HyRecipe);
  char *none[] = {NULL};
  *recipe = (HyRecipe){g_strdupv((GStrv)terms), domain, HY_WITHHELD_NOTHING,
                       .plane = {g_strdupv(portrait ? portrait->heat : none),
                                 g_strdupv(portrait ? portrait->shade : none),
                                 g_strdupv(portrait ? portrait->levels : none),
                                 g_strdupv(portrait ? portrait->lyapunov : none)}};
  return recipe;
}

HyRecipe *hy_recipe_new(const char *const *terms, HyDomain domain) {
  return make_recipe(terms, domain, NULL);
}

HyRecipe *hy_recipe_of_view(const HyView *view) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_addv(builder, (const char **)view->show);
  g_strv_builder_addv(builder, (const char **)view->phase);
  g_strv_builder_addv(builder, (const char **)view->color);
  g_strv_builder_addv(builder, (const char **)view->lyapunov);
  if (hy_view_band_term(view))
    g_strv_builder_add(builder, hy_view_band_term(view));
  g_auto(GStrv) terms = g_strv_builder_end(builder);
  HyRecipe *recipe =
      make_recipe((const char *const *)terms, hy_view_domain(view), hy_view_is_portrait(view) ? view : NULL);
  recipe->withheld = view->withhold;
  recipe->lyapunov = g_strdup(view->lyapunov[0]);
  return recipe;
}

static gboolean same_list(GStrv a, GStrv b) {
  return g_strv_equal((const char *const *)a, (const char *const *)b);
}

gboolean hy_recipe_equal(const HyRecipe *a, const HyRecipe *b) {
  gboolean equal = same_list(a->terms, b->terms) && g_strcmp0(a->lyapunov, b->lyapunov) == 0 &&
                   same_list(a->plane.heat, b->plane.heat) && same_list(a->plane.shade, b->plane.shade) &&
                   same_list(a->plane.levels, b->plane.levels) &&
                   same_list(a->plane.lyapunov, b->plane.lyapunov);
  for (guint end = 0; end < 2; end++)
    equal &= a->domain.t[end] == b->domain.t[end] && a->domain.j[end] == b->domain.j[end];
  return equal && a->withheld.t == b->withheld.t && a->withheld.j == b->withheld.j &&
         a->withheld.zeno == b->withheld.zeno;
}

HyRecipe *hy_recipe_ref(HyRecipe *recipe) {
  return g_atomic_rc_box_acquire(recipe);
}

static void recipe_clear(gpointer data) {
  HyRecipe *recipe = data;
  g_strfreev(recipe->terms);
  g_free(recipe->lyapunov);
  g_strfreev(recipe->plane.heat);
  g_strfreev(recipe->plane.shade);
  g_strfreev(recipe->plane.levels);
  g_strfreev(recipe->plane.lyapunov);
}

void hy_recipe_unref(HyRecipe *recipe) {
  g_atomic_rc_box_release_full(recipe, recipe_clear);
}

static gboolean cuts(HyDomain domain) {
  return isfinite(domain.t[0]) || isfinite(domain.t[1]) || isfinite(domain.j[0]) || isfinite(domain.j[1]);
}

static gboolean has_functions(const HyRecipe *recipe) {
  const HyPlaneTerms *plane = &recipe->plane;
  return plane->heat[0] || plane->shade[0] || plane->levels[0] || plane->lyapunov[0];
}

gboolean hy_recipe_is_plain(const HyRecipe *recipe, const HyArcOrigin *origin) {
  for (guint i = 0; recipe->terms[i]; i++)
    if (!names_columns(origin, recipe->terms[i]))
      return FALSE;
  return !cuts(recipe->domain) && !hy_withheld_is_any(recipe->withheld) && !recipe->lyapunov &&
         !has_functions(recipe);
}

typedef struct {
  const char *term;
  HyBoundFormula *formula;
  guint count;
  double *results;    /* and after them the number of a fault */
  GHashTable *faults; /* by number */
  guint first_fault;
  double fault_time;
} Expression;

static void expression_clear(gpointer data) {
  Expression *expression = data;
  hy_bound_formula_free(expression->formula);
  g_free(expression->results);
  g_hash_table_unref(expression->faults);
}

static void compute_row(double t, double j, const double *columns, double *results, gpointer data) {
  GArray *expressions = data;
  for (guint i = 0; i < expressions->len; i++) {
    Expression *expression = &g_array_index(expressions, Expression, i);
    hy_bound_formula_run(expression->formula, t, j, columns, expression->results);
    memcpy(results, expression->results, expression->count * sizeof(double));
    results += expression->count;
    if (!expression->first_fault && expression->results[expression->count] > 0) {
      expression->first_fault = (guint)expression->results[expression->count];
      expression->fault_time = t;
    }
  }
}

static void note_fault(HyDerived *derived, const Expression *expression) {
  const HyDiagnostic *fault =
      g_hash_table_lookup(expression->faults, GUINT_TO_POINTER(expression->first_fault));
  if (fault && !derived->fault)
    derived->fault = g_strdup_printf(_("“%s” has no value at t = %s: %s"), expression->term,
                                     HY_ROUNDED(expression->fault_time, 6), fault->message);
}

static void note_problem(HyDerived *derived, const char *term, const GError *error) {
  if (derived->problem)
    return;
  derived->problem =
      term ? g_strdup_printf(_("Cannot plot “%s”: %s"), term, error->message) : g_strdup(error->message);
}

static void compile_term(HyDerived *derived, const char *term, GArray *expressions, GPtrArray *names) {
  const HyArcOrigin *origin = &derived->origin;
  if (names_columns(origin, term) ||
      g_ptr_array_find_with_equal_func(derived->terms, term, g_str_equal, NULL))
    return;
  g_autoptr(GError) error = NULL;
  g_autoptr(GHashTable) faults = hy_typed_faults_new();
  g_autoptr(HyFormula) formula = compile(origin, term, faults, &error);
  if (!formula) {
    note_problem(derived, term, error);
    return;
  }
  const double *parameters = has_model_columns(origin) ? origin->solution->inputs->parameters : NULL;
  guint count = hy_formula_count(formula) - 1;
  Expression expression = {term, hy_formula_bind(formula, parameters), count, g_new(double, count + 1),
                           g_steal_pointer(&faults)};
  g_array_append_val(expressions, expression);
  for (guint i = 0; i < expression.count; i++) {
    g_ptr_array_add(names, expression.count == 1 ? g_strdup(term) : g_strdup_printf("(%s)(%u)", term, i + 1));
    g_ptr_array_add(derived->terms, g_strdup(term));
  }
}

static gboolean take_arc(HyDerived *derived, HyArc *arc, const GError *error) {
  if (!arc) {
    note_problem(derived, NULL, error);
    return FALSE;
  }
  hy_arc_unref(derived->arc);
  derived->arc = arc;
  return TRUE;
}

static void append_expressions(HyDerived *derived) {
  g_autoptr(GArray) expressions = g_array_new(FALSE, FALSE, sizeof(Expression));
  g_array_set_clear_func(expressions, expression_clear);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (guint i = 0; derived->recipe->terms[i]; i++)
    compile_term(derived, derived->recipe->terms[i], expressions, names);
  if (expressions->len == 0)
    return;
  g_autoptr(GError) error = NULL;
  HyColumns columns = {(const char *const *)names->pdata, NULL, compute_row, expressions};
  HyArc *arc = hy_arc_append_columns(derived->arc, &columns, &error);
  if (!take_arc(derived, arc, error))
    g_ptr_array_set_size(derived->terms, 0);
  for (guint i = 0; i < expressions->len; i++)
    note_fault(derived, &g_array_index(expressions, Expression, i));
}

static void follow_candidate(HyDerived *derived) {
  g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
  hy_derived_find(derived, derived->recipe->lyapunov, columns);
  if (columns->len != 1)
    return;
  guint column = g_array_index(columns, guint, 0);
  derived->lyapunov =
      hy_lyapunov_follow(derived->arc, column, derived->arc->column_names[column],
                         has_model_columns(&derived->origin) ? derived->origin.solution : NULL);
}

static void compile_functions(HyDerived *derived) {
  g_autoptr(GPtrArray) problems = hy_view_problems_new();
  derived->functions = hy_plane_functions_new(derived->origin.solution, &derived->recipe->plane, problems);
  if (problems->len > 0 && !derived->problem)
    derived->problem = g_strdup(((const HyViewProblem *)problems->pdata[0])->message);
}

HyDerived *hy_derive(const HyArcOrigin *origin, HyRecipe *recipe) {
  HyDerived *derived = g_atomic_rc_box_new0(HyDerived);
  derived->origin = hy_arc_origin_copy(origin);
  derived->recipe = hy_recipe_ref(recipe);
  derived->arc = hy_arc_ref(origin->arc);
  derived->terms = g_ptr_array_new_with_free_func(g_free);
  if (hy_withheld_is_any(recipe->withheld)) {
    g_autoptr(GError) error = NULL;
    HyArc *part = hy_arc_withhold(derived->arc, recipe->withheld, &error);
    take_arc(derived, part, error);
  }
  if (cuts(recipe->domain)) {
    g_autoptr(GError) error = NULL;
    HyArc *part = hy_arc_restrict(derived->arc, recipe->domain, &error);
    take_arc(derived, part, error);
  }
  append_expressions(derived);
  if (recipe->lyapunov)
    follow_candidate(derived);
  if (origin->solution && has_functions(recipe))
    compile_functions(derived);
  derived->index = derived->arc == origin->arc && origin->index ? hy_arc_index_ref(origin->index)
                                                                : hy_arc_index_new(derived->arc);
  return derived;
}

HyDerived *hy_derived_ref(HyDerived *derived) {
  return g_atomic_rc_box_acquire(derived);
}

static void derived_clear(gpointer data) {
  HyDerived *derived = data;
  hy_arc_origin_clear(&derived->origin);
  hy_recipe_unref(derived->recipe);
  hy_arc_unref(derived->arc);
  hy_arc_index_unref(derived->index);
  g_ptr_array_unref(derived->terms);
  g_free(derived->problem);
  g_free(derived->fault);
  g_clear_pointer(&derived->lyapunov.rises, g_array_unref);
  g_clear_pointer(&derived->functions, hy_plane_functions_unref);
}

void hy_derived_unref(HyDerived *derived) {
  g_atomic_rc_box_release_full(derived, derived_clear);
}

void hy_derived_find(const HyDerived *derived, const char *term, GArray *columns) {
  guint first;
  if (!g_ptr_array_find_with_equal_func(derived->terms, term, g_str_equal, &first)) {
    hy_arc_origin_find(&derived->origin, term, columns);
    return;
  }
  for (guint i = first; i < derived->terms->len && g_str_equal(derived->terms->pdata[i], term); i++) {
    guint column = derived->origin.arc->n_columns + i;
    g_array_append_val(columns, column);
  }
}

char *hy_derived_term(const HyDerived *derived, guint column) {
  const HyArc *arc = derived->origin.arc;
  if (column >= arc->n_columns)
    return g_strdup(derived->terms->pdata[column - arc->n_columns]);
  /* A name from a file may not survive in a list. */
  const char *name = arc->column_names[column];
  g_autofree char *trial = g_strconcat(name, ", next", NULL);
  g_auto(GStrv) items = hy_list_split(trial);
  gboolean survives = g_str_equal(items[0], name);
  return survives ? g_strdup(name) : g_strdup_printf("%u", column + 1);
}

gboolean hy_derived_is_mode(const HyDerived *derived, guint column) {
  HyRange range = hy_arc_index_range(derived->index, HY_ARC_FIRST_COLUMN + column, 0, derived->arc->n_rows);
  return hy_arc_value_names(derived->arc, column) ||
         (range.low < range.high && hy_arc_index_is_discrete(derived->index, HY_ARC_FIRST_COLUMN + column));
}
