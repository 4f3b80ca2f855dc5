/* Statements and blocks. A break, continue or return sets flags, which a branch merges like any variable;
 * what follows is then run as a branch on them. */
#include "eval/walk/hy-statement.h"

#include "eval/branches/hy-branch.h"
#include "eval/branches/hy-cases.h"
#include "eval/values/hy-list.h"
#include "eval/variables/hy-assign.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

static HyValue *recover_from_error_call(HyEvaluator *ev) {
  if (hy_eval_is_caught(ev) || hy_n_branches(ev) <= ev->frame.scope->n_outer_branches)
    return NULL;
  g_autoptr(HyReason) raised = hy_eval_take_reason(ev);
  g_autoptr(HyReason) reason = hy_reason_new(HY_FAILURE_MISTAKE, hy_diagnostic_copy(raised->diagnostic));
  hy_raise_where(ev, hy_fault_for(ev, reason));
  return hy_value_new_unknown(ev, reason);
}

HyValue *hy_recover(HyEvaluator *ev, HySpan span) {
  if (ev->failure.kind == HY_FAILURE_RAISED)
    return recover_from_error_call(ev);
  HyValue *unknown = hy_eval_put_up(ev);
  /* A mistake in a branch that may never be taken is nothing to report. */
  if (unknown != NULL && ev->dialect->skips_failures && !ev->frame.scope->is_library &&
      (hy_n_branches(ev) == 0 || unknown->reason->kind == HY_FAILURE_UNSUPPORTED))
    ev->host->skip(ev->host_data, span, unknown->reason);
  return unknown;
}

static gboolean run_expression(HyEvaluator *ev, const HyAst *expression) {
  g_auto(HyList) values = {0};
  if (!hy_evaluate_list(ev, expression, 0, &values))
    return FALSE;
  if (ev->dialect->has_ans && values.count == 1 && expression->kind != HY_AST_NAME)
    hy_eval_assign_here(ev, "ans", hy_value_ref(values.items[0]));
  return TRUE;
}

static gboolean run_declaration(HyEvaluator *ev, const HyAst *statement) {
  if (!ev->dialect->has_globals)
    return hy_eval_unsupported(ev, _("global and persistent variables are not supported in a model: pass the "
                                     "value as an argument, or make it a state"));
  for (guint i = 0; i < statement->list.count; i++)
    (statement->kind == HY_AST_GLOBAL ? hy_declare_global : hy_declare_persistent)(ev,
                                                                                   statement->list.items[i]);
  return TRUE;
}

static gboolean leave(HyEvaluator *ev, HyAstKind kind) {
  hy_set_flag(ev, HY_FLAG_HALTED, hy_number(1));
  if (kind != HY_AST_CONTINUE)
    hy_set_flag(ev, HY_FLAG_LEFT_LOOP, hy_number(1));
  if (kind == HY_AST_RETURN)
    hy_set_flag(ev, HY_FLAG_RETURNED, hy_number(1));
  return TRUE;
}

static void resume(HyEvaluator *ev) {
  hy_set_flag(ev, HY_FLAG_HALTED, hy_number(0));
  hy_set_flag(ev, HY_FLAG_LEFT_LOOP, hy_number(0));
  hy_set_flag(ev, HY_FLAG_RETURNED, hy_number(0));
}

static gboolean fail_with_diagnostic(HyEvaluator *ev, HyDiagnostic *diagnostic) {
  g_autoptr(HyReason) reason = hy_reason_new(HY_FAILURE_UNSUPPORTED, diagnostic);
  return hy_eval_fail_for(ev, reason);
}

static gboolean run_hook(HyEvaluator *ev, const HyAst *statement) {
  if (ev->hook == NULL)
    return hy_eval_unsupported(ev, _("this cannot stand here"));
  HyDiagnostic *problem = NULL;
  HyNode condition = hy_to_node(ev, hy_path_condition(ev));
  return ev->hook(ev, ev->frame.scope, statement, condition, ev->hook_data, &problem) ||
         fail_with_diagnostic(ev, problem);
}

static gboolean execute(HyEvaluator *ev, const HyAst *statement) {
  hy_at(ev, statement->span);
  if (ev->outermost.source == NULL || ev->budget.call_depth <= ev->outermost_depth) {
    ev->outermost = statement->span;
    ev->outermost_depth = ev->budget.call_depth;
  }
  switch (statement->kind) {
  case HY_AST_EXPRESSION:
    return run_expression(ev, statement->value);
  case HY_AST_ASSIGN:
    return hy_run_assignment(ev, statement);
  case HY_AST_DERIVATIVE:
  case HY_AST_NEXT:
    return hy_run_update(ev, statement);
  case HY_AST_IF:
  case HY_AST_SWITCH:
    return hy_run_choice(ev, statement);
  case HY_AST_FOR:
    return hy_run_for(ev, statement);
  case HY_AST_WHILE:
    return hy_run_while(ev, statement);
  case HY_AST_CONTINUE:
  case HY_AST_BREAK:
  case HY_AST_RETURN:
    return leave(ev, statement->kind);
  case HY_AST_GLOBAL:
  case HY_AST_PERSISTENT:
    return run_declaration(ev, statement);
  case HY_AST_TRY:
    return hy_run_try(ev, statement);
  case HY_AST_ERROR:
    return fail_with_diagnostic(ev, hy_diagnostic_copy(statement->error.diagnostic));
  default:
    return run_hook(ev, statement);
  }
}

static gboolean skip(HyEvaluator *ev, const HyAst *statement) {
  g_autoptr(HyValue) unknown = hy_recover(ev, statement->span);
  return unknown != NULL && hy_spoil_targets(ev, statement, unknown);
}

static gboolean attempt(HyEvaluator *ev, gconstpointer statement) {
  return execute(ev, statement) || skip(ev, statement);
}

static gboolean run_statement(HyEvaluator *ev, const HyAst *statement) {
  if (!hy_descend(ev))
    return FALSE;
  /* Too many cases is a failure of the statement as a whole. */
  gboolean ok = hy_run_cases(ev, attempt, statement) || skip(ev, statement);
  ev->budget.depth--;
  return ok;
}

typedef struct {
  HyEvalAction action;
  gconstpointer data;
} Rest;

static gboolean run_rest(HyEvaluator *ev, gconstpointer data) {
  const Rest *rest = data;
  resume(ev);
  return rest->action(ev, rest->data);
}

gboolean hy_unless_halted(HyEvaluator *ev, HyEvalAction action, gconstpointer data) {
  HyScalar halted = hy_flag(ev->frame.scope, HY_FLAG_HALTED);
  if (hy_is_number(halted))
    return halted.number != 0 || action(ev, data);
  return hy_branch(ev, hy_truth(ev, halted), NULL, run_rest, &(Rest){action, data});
}

static gboolean run_statements(HyEvaluator *ev, gconstpointer data) {
  return hy_run_block(ev, *(const HyAstList *)data);
}

gboolean hy_run_block(HyEvaluator *ev, HyAstList statements) {
  for (guint i = 0; i < statements.count; i++) {
    if (!hy_same(hy_flag(ev->frame.scope, HY_FLAG_HALTED), hy_number(0)))
      return hy_unless_halted(ev, run_statements, &(HyAstList){statements.items + i, statements.count - i});
    if (!run_statement(ev, statements.items[i]))
      return FALSE;
  }
  return TRUE;
}

gboolean hy_run_script(HyEvaluator *ev, HyAstList statements) {
  gboolean ok = hy_run_block(ev, statements);
  resume(ev);
  return ok;
}
