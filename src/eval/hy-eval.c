/* The evaluator's life, and the ways into it. */
#include "eval/branches/hy-branch.h"
#include "eval/branches/hy-trail.h"
#include "eval/calls/hy-callee.h"
#include "eval/calls/hy-object.h"
#include "eval/core/hy-guard.h"
#include "eval/values/hy-indexing.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"
#include "eval/walk/hy-statement.h"

HyEvaluator *hy_evaluator_new(HyGraph *graph, GCancellable *cancellable) {
  HyEvaluator *ev = g_new(HyEvaluator, 1);
  *ev = (HyEvaluator){
      .graph = graph,
      .dialect = &hy_model_dialect,
      .frame = {hy_scope_new(NULL)},
      .branches = hy_branches_new(),
      .trail = hy_trail_new(),
      .lasting = hy_lasting_new(),
      .callables = hy_callables_new(),
      .classes = hy_classes_new(),
      .guards = hy_guards_new(),
      .lanes = hy_lanes_new(),
  };
  hy_failing_init(&ev->failure);
  hy_budget_init(&ev->budget, cancellable);
  hy_eval_set_limits(ev, HY_MAX_STEPS, HY_MAX_NODES);
  return ev;
}

void hy_evaluator_free(HyEvaluator *ev) {
  if (ev == NULL)
    return;
  g_assert(ev->budget.call_depth == 0 && hy_n_branches(ev) == 0);
  hy_failing_clear(&ev->failure);
  hy_branches_free(ev->branches);
  hy_trail_free(ev->trail);
  hy_lasting_free(ev->lasting);
  hy_callables_free(ev->callables);
  hy_classes_free(ev->classes);
  hy_guards_free(ev->guards);
  g_hash_table_unref(ev->lanes);
  hy_scope_free(ev->frame.scope);
  hy_budget_clear(&ev->budget);
  g_free(ev);
}

void hy_evaluator_read_rows(HyEvaluator *ev) {
  ev->reads_rows = TRUE;
}

gboolean hy_eval_reads_rows(const HyEvaluator *ev) {
  return ev->reads_rows;
}

void hy_evaluator_forbid_random(HyEvaluator *ev, const char *reason) {
  ev->no_random = reason;
}

void hy_evaluator_set_statement_hook(HyEvaluator *ev, HyStatementHook hook, gpointer data) {
  ev->hook = hook;
  ev->hook_data = data;
}

void hy_evaluator_set_host(HyEvaluator *ev, const HyHost *host, gpointer data) {
  ev->dialect = &hy_script_dialect;
  ev->host = host;
  ev->host_data = data;
}

gpointer hy_eval_host_data(const HyEvaluator *ev) {
  return ev->host_data;
}

HyGraph *hy_eval_graph(const HyEvaluator *ev) {
  return ev->graph;
}

void hy_eval_set_in_model(HyEvaluator *ev, gboolean in_model) {
  ev->in_model = in_model;
  hy_replay_forget(ev);
  if (in_model)
    hy_share_kept_variables(ev);
}

gboolean hy_eval_in_set_up(const HyEvaluator *ev) {
  return ev->dialect->has_set_up && !ev->in_model;
}

gboolean hy_eval_in_model(const HyEvaluator *ev) {
  return ev->in_model;
}

HySpan hy_eval_place(const HyEvaluator *ev) {
  return ev->frame.span;
}

void hy_eval_set_place(HyEvaluator *ev, HySpan span) {
  ev->frame.span = span;
}

const HyScope *hy_eval_scope(const HyEvaluator *ev) {
  return ev->frame.scope;
}

const HyTree *hy_eval_file(const HyEvaluator *ev) {
  return ev->frame.scope->file;
}

static gboolean report(HyEvaluator *ev, HyDiagnostic **problem) {
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  return hy_fail_with(problem, hy_diagnostic_copy(reason->diagnostic));
}

/* Errors that the state may raise, here or in the definitions above, go into each "h'" and "v+". */
static gboolean finish_updates(HyEvaluator *ev) {
  HyScalar raised = hy_eval_raised(ev);
  for (const HyScope *scope = ev->frame.scope->parent; scope != NULL; scope = scope->parent) {
    HyScalar earlier = hy_flag(scope, HY_FLAG_RAISED);
    raised = hy_select(ev, earlier, earlier, raised);
  }
  GHashTableIter iter;
  gpointer data;
  g_hash_table_iter_init(&iter, ev->frame.scope->slots);
  while (g_hash_table_iter_next(&iter, NULL, &data)) {
    HySlot *slot = data;
    if (!g_str_has_suffix(slot->name, "'") && !g_str_has_suffix(slot->name, "+"))
      continue;
    if (hy_eval_resolve(ev, slot->value) == NULL)
      return FALSE;
    HyValue *guarded =
        hy_is_number(raised) ? hy_value_ref(slot->value) : hy_guard_value(ev, slot->value, raised);
    if (guarded == NULL)
      return FALSE;
    hy_slot_write(ev, slot, guarded);
  }
  return TRUE;
}

gboolean hy_eval_statements(HyEvaluator *ev, HyScope *scope, HyAstList statements, HyDiagnostic **problem) {
  HyScope *outer = ev->frame.scope;
  ev->frame.scope = scope;
  gboolean ok =
      hy_run_script(ev, statements) && (scope->parent == NULL || finish_updates(ev)) && hy_check_limits(ev);
  ev->frame.scope = outer;
  return ok || report(ev, problem);
}

static HyValue *compute_value(HyEvaluator *ev, gpointer expression) {
  return hy_evaluate(ev, expression);
}

static HyValue *compute_condition(HyEvaluator *ev, gpointer expression) {
  HyScalar truth = hy_number(0);
  return hy_evaluate_condition(ev, expression, &truth) ? hy_value_new_logical(ev, truth) : NULL;
}

static HyValue *compute_in(HyEvaluator *ev, HyScope *scope, HyComputation compute, const HyAst *expression,
                           HyDiagnostic **problem) {
  HyScope *outer = ev->frame.scope;
  ev->frame.scope = scope;
  g_autoptr(HyValue) value = hy_eval_cases(ev, compute, (gpointer)expression);
  ev->frame.scope = outer;
  if (value != NULL && value->kind == HY_VALUE_UNKNOWN)
    hy_eval_fail_for(ev, value->reason);
  else if (value != NULL && hy_check_limits(ev))
    return g_steal_pointer(&value);
  report(ev, problem);
  return NULL;
}

HyValue *hy_eval_matrix(HyEvaluator *ev, HyScope *scope, const HyAst *expression, HyDiagnostic **problem) {
  g_autoptr(HyValue) value = compute_in(ev, scope, compute_value, expression, problem);
  if (value == NULL || (value->kind == HY_VALUE_MATRIX && value->pages == 1))
    return g_steal_pointer(&value);
  g_autofree char *found = hy_value_describe(value);
  hy_fail(problem, expression->span, _("numbers are needed here, but this is %s"), found);
  return NULL;
}

HyNode hy_eval_condition(HyEvaluator *ev, HyScope *scope, const HyAst *expression, HyDiagnostic **problem) {
  g_autoptr(HyValue) value = compute_in(ev, scope, compute_condition, expression, problem);
  return value != NULL ? hy_to_node(ev, value->elements[0]) : HY_NODE_NONE;
}

gboolean hy_eval_run_file(HyEvaluator *ev, HyScope *scope, const HyTree *file) {
  HyScope *outer = ev->frame.scope;
  ev->frame.scope = scope;
  g_autoptr(HyValue) handle = hy_eval_file_handle(ev, file);
  g_autoptr(HyValue) result = NULL;
  gboolean ok = hy_eval_call(ev, handle, NULL, 0, &result, 0);
  ev->frame.scope = outer;
  return ok;
}

gboolean hy_eval_run_here(HyEvaluator *ev, const HyTree *tree) {
  return hy_run_block(ev, tree->statements);
}

HyValue *hy_eval_expression_here(HyEvaluator *ev, const HyAst *expression) {
  ev->frame.plain_numbers++;
  HyValue *value = hy_evaluate(ev, expression);
  ev->frame.plain_numbers--;
  return value;
}
