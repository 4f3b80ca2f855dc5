/* Measures, and the assertions on a whole solution, which are called claims here. */
#include "base/hy-number.h"
#include "model/hy-assertions.h"
#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_MEASURES 1000u
#define MAX_CLAIMS 1000u

/* The figures that a claim can read are these, and then the measures. */
static const char *const own_figures[] = {"jump_count", "tf", "zeno_time"};
#define N_OWN_FIGURES ((guint)G_N_ELEMENTS(own_figures))

static guint count_figures(const HyModel *model) {
  return N_OWN_FIGURES + model->system->measures->len;
}

static const char *figure_name(const HyModel *model, guint figure) {
  return figure < N_OWN_FIGURES
             ? own_figures[figure]
             : g_array_index(model->system->measures, HyMeasureDefinition, figure - N_OWN_FIGURES).name;
}

static gboolean find_aggregate(HyCompiler *compiler, const HyAst *word, HyAggregate *aggregate) {
  static const char *const words[] = {
      [HY_AGGREGATE_MAX] = "max",           [HY_AGGREGATE_MIN] = "min",   [HY_AGGREGATE_MEAN] = "mean",
      [HY_AGGREGATE_INTEGRAL] = "integral", [HY_AGGREGATE_LAST] = "last", [HY_AGGREGATE_TIME] = "time"};

  for (*aggregate = 0; *aggregate < G_N_ELEMENTS(words); ++*aggregate)
    if (strcmp(words[*aggregate], word->text) == 0)
      return TRUE;
  return hy_fail(&compiler->problem, word->span,
                 _("there is no kind of measure “%s”; there are max, min, mean, integral, last and time"),
                 word->text);
}

/* An extreme is over all the elements too. */
static gboolean compile_value(HyCompiler *compiler, HyScope *scope, const HyAst *value,
                              HyMeasureDefinition *measure) {
  g_auto(HyNodes) nodes = {0};

  if (measure->aggregate == HY_AGGREGATE_TIME) {
    measure->value = hy_eval_condition(compiler->ev, scope, value, &compiler->problem);
    return measure->value != HY_NODE_NONE;
  }
  if (!hy_compiler_nodes(compiler, scope, value, &nodes))
    return FALSE;
  for (gboolean is_max = measure->aggregate == HY_AGGREGATE_MAX;
       nodes.count > 1 && (is_max || measure->aggregate == HY_AGGREGATE_MIN); nodes.count--)
    nodes.nodes[0] = hy_graph_binary(compiler->graph, is_max ? HY_OP_MAX : HY_OP_MIN, nodes.nodes[0],
                                     nodes.nodes[nodes.count - 1]);
  return hy_compiler_only_node(compiler, &nodes, value->span, &measure->value);
}

gboolean hy_compile_measure(HyUnit *unit, HyScope *scope, const HyAst *statement) {
  static const char *const taken[] = {"jump_count", "tf",   "zeno_time", "termination_cause",
                                      "stop_label", "seed", NULL};
  HyCompiler *compiler = &unit->compiler;
  GArray *measures = unit->model->system->measures;
  const HyAst *name = statement->measure.name;
  HyMeasureDefinition measure = {0};

  if (measures->len == MAX_MEASURES)
    return hy_fail(&compiler->problem, statement->span, _("there are too many measures: the limit is %u"),
                   MAX_MEASURES);
  if (g_strv_contains(taken, name->text))
    return hy_fail(&compiler->problem, name->span,
                   _("every solution already has a “%s”; choose another name"), name->text);
  if (!hy_claim_name(unit, name) ||
      !find_aggregate(compiler, statement->measure.aggregate, &measure.aggregate) ||
      !compile_value(compiler, scope, statement->measure.value, &measure))
    return FALSE;
  measure.name = g_strdup(name->text);
  measure.label = g_strdup(statement->measure.label);
  g_array_append_val(measures, measure);
  return TRUE;
}

static gboolean compile_typed_measure(HyUnit *unit, HyScope *scope, const char *text) {
  g_autofree char *line = g_strconcat("measure ", text, NULL);
  g_autoptr(HySource) source = hy_source_new("--measure", line, -1);
  HyTree *tree = hy_parse_model(source, &unit->compiler.problem);

  if (!tree)
    return FALSE;
  g_ptr_array_add(unit->model->private->typed, tree);
  if (tree->statements.count != 1 || tree->statements.items[0]->kind != HY_AST_MEASURE)
    return hy_fail(&unit->compiler.problem, (HySpan){source},
                   _("give one measure, as in “peak = max of abs(v)”"));
  return hy_compile_measure(unit, scope, tree->statements.items[0]);
}

/* As in other typed text, `x` is the full state unless the model has an `x` of its own. */
gboolean hy_compile_typed_measures(HyUnit *unit) {
  HyCompiler *compiler = &unit->compiler;
  const char *const *texts = unit->finishing->measures;

  if (!texts || !*texts)
    return TRUE;

  guint n_states = hy_variables_slot_count(&unit->model->system->states);
  g_autoptr(HyScope) scope = hy_scope_new(compiler->scope);
  g_autofree HyNode *nodes = hy_slot_nodes(compiler->graph, HY_SLOT_INITIAL_STATE, 0, n_states);
  HyValue *state = hy_scope_lookup(scope, "x") ? NULL : hy_value_from_nodes(compiler->ev, n_states, 1, nodes);

  if (state)
    hy_scope_define(scope, "x", state, NULL);
  while (*texts && compile_typed_measure(unit, scope, *texts))
    texts++;
  unit->finishing->has_bad_measure = *texts != NULL;
  return *texts == NULL;
}

typedef struct {
  const HyModel *model;
  GArray *figures;
} Reading;

/* A name of the model's hides one of the solution's own figures, but not a measure. */
static gboolean is_visible(const HyModel *model, guint figure) {
  return figure >= N_OWN_FIGURES || !hy_scope_lookup(model->private->scope, own_figures[figure]);
}

static gboolean note_figure(const HyAst *node, gpointer data) {
  const Reading *reading = data;

  for (guint i = 0; node->kind == HY_AST_NAME && i < reading->figures->len; i++)
    if (strcmp(figure_name(reading->model, g_array_index(reading->figures, guint, i)), node->text) == 0)
      return FALSE;
  for (guint figure = 0; node->kind == HY_AST_NAME && figure < count_figures(reading->model); figure++)
    if (strcmp(figure_name(reading->model, figure), node->text) == 0 && is_visible(reading->model, figure))
      g_array_append_val(reading->figures, figure);
  return TRUE;
}

GArray *hy_list_figures(const HyModel *model, const HyAst *expression) {
  Reading reading = {model, g_array_new(FALSE, FALSE, sizeof(guint))};

  hy_ast_walk(expression, note_figure, &reading);
  return reading.figures;
}

/* The condition of `assert(peak < 5)`, which is otherwise MATLAB's function; or NULL. */
static const HyAst *called_condition(const HyModel *model, const HyAst *statement) {
  const HyAst *call = statement->kind == HY_AST_EXPRESSION ? statement->value : NULL;

  if (!call || call->kind != HY_AST_APPLY || call->apply.base->kind != HY_AST_NAME ||
      strcmp(call->apply.base->text, "assert") != 0 || call->apply.arguments.count == 0)
    return NULL;

  g_autoptr(GArray) figures = hy_list_figures(model, call->apply.arguments.items[0]);
  return figures->len > 0 ? call->apply.arguments.items[0] : NULL;
}

gboolean hy_take_claim(HyUnit *unit, const HyAst *statement) {
  HyClaim claim = {statement->span, statement->kind == HY_AST_CLAIM
                                        ? statement->value
                                        : called_condition(unit->model, statement)};

  if (claim.condition)
    g_array_append_val(unit->model->private->claims, claim);
  return claim.condition != NULL;
}

void hy_claim_clear(gpointer data) {
  HyClaim *claim = data;

  hy_formula_unref(claim->formula);
  g_clear_pointer(&claim->figures, g_array_unref);
}

static HyNode make_figures_states(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  guint first = *(const guint *)data;

  if (hy_graph_op(graph, original) != HY_OP_PARAMETER || hy_graph_slot(graph, original) < first)
    return rebuilt;
  return hy_graph_state(graph, hy_graph_slot(graph, original) - first);
}

/* Until the condition is known to read no state, the figures are further parameters, from `first` on. */
static gboolean compile_claim(HyCompiler *compiler, HyClaim *claim, guint first) {
  HyNode roots[2] = {hy_eval_condition(compiler->ev, compiler->scope, claim->condition, &compiler->problem)};

  if (roots[0] == HY_NODE_NONE)
    return FALSE;
  if (hy_graph_uses(compiler->graph, roots[0]) & (HY_USES_STATE | HY_USES_TIME | HY_USES_JUMP_COUNT))
    return hy_fail(
        &compiler->problem, claim->condition->span,
        _("this changes along the solution; assert it of a measure, such as “measure peak = max of "
          "abs(v)”"));
  claim->figures = hy_list_figures(compiler->model, claim->condition);
  if (claim->figures->len == 0)
    return hy_fail(
        &compiler->problem, claim->condition->span,
        _("“in C”, “in D”, “not in C” or “not in D” should follow the point, unless this is about a "
          "measure, jump_count, tf or zeno_time"));
  hy_graph_rewrite(compiler->graph, roots, 1, make_figures_states, &first);
  roots[1] = hy_graph_needed_fault(compiler->graph, roots, 1);
  claim->formula = hy_formula_new(compiler->graph, roots, 2);
  return TRUE;
}

void hy_compiler_define_figures(HyCompiler *compiler) {
  const HyModel *model = compiler->model;
  guint first = hy_variables_slot_count(&model->system->parameters);

  for (guint figure = 0; figure < count_figures(model); figure++) {
    HyNode node = hy_graph_parameter(compiler->graph, first + figure);
    if (is_visible(model, figure))
      hy_compiler_define(compiler, figure_name(model, figure), 1, 1, &node, NULL);
  }
}

void hy_figures_append(const HyFigures *figures, const HyModel *model, GArray *numbers) {
  const double own[N_OWN_FIGURES] = {figures->jump_count, figures->tf, figures->zeno_time};

  g_array_append_vals(numbers, own, N_OWN_FIGURES);
  g_array_append_vals(numbers, figures->measures, model->system->measures->len);
}

gboolean hy_claims_finish(HyModel *model, HyDiagnostic **problem) {
  GArray *claims = model->private->claims;
  guint first = hy_variables_slot_count(&model->system->parameters);

  if (claims->len == 0)
    return TRUE;
  if (claims->len > MAX_CLAIMS)
    return hy_fail(problem, g_array_index(claims, HyClaim, MAX_CLAIMS).span,
                   _("there are too many assertions on the solution: the limit is %u"), MAX_CLAIMS);

  g_auto(HyCompiler) compiler = {0};
  hy_compiler_init_aside(&compiler, model);
  hy_compiler_define_figures(&compiler);
  for (guint i = 0; i < claims->len; i++)
    if (!compile_claim(&compiler, &g_array_index(claims, HyClaim, i), first))
      return hy_fail_with(problem, g_steal_pointer(&compiler.problem));
  return TRUE;
}

guint hy_model_count_claims(const HyModel *model) {
  return model->private->claims->len;
}

static HyDiagnostic *judge(const HyModel *model, const HyClaim *claim, const HyInputs *inputs,
                           const double *figures) {
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(claim->formula, inputs->parameters);
  g_autoptr(GString) found = g_string_new(NULL);
  double results[2];

  hy_bound_formula_run(bound, 0, 0, figures, results);
  if (results[0] != 0 && results[1] == 0)
    return NULL;
  for (guint i = 0; i < claim->figures->len; i++) {
    guint figure = g_array_index(claim->figures, guint, i);
    g_string_append_printf(found, "%s%s = %s", i > 0 ? ", " : "", figure_name(model, figure),
                           HY_ROUNDED(figures[figure], 10));
  }
  return hy_diagnostic_new(
      HY_DIAGNOSTIC_ERROR, claim->span,
      results[1] == 0 ? _("the assertion fails: %s") : _("the assertion has no value for %s"), found->str);
}

GArray *hy_model_check_claims(const HyModel *model, const HyInputs *inputs, const HyFigures *figures) {
  const GArray *claims = model->private->claims;
  GArray *checked = hy_assertion_results_new();
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));

  hy_figures_append(figures, model, numbers);
  for (guint i = 0; i < claims->len; i++) {
    const HyClaim *claim = &g_array_index(claims, HyClaim, i);
    HyAssertionResult result = {claim->span, judge(model, claim, inputs, &g_array_index(numbers, double, 0))};
    g_array_append_val(checked, result);
  }
  return checked;
}
