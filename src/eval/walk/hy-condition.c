/* Truth, && and ||. */
#include "eval/branches/hy-branch.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"
#include "eval/walk/hy-statement.h"

gboolean hy_require_truths(HyEvaluator *ev, const HyValue *value) {
  for (gsize i = 0; value->type == HY_TYPE_DOUBLE && i < hy_value_count(value); i++) {
    double number = 0;
    if (hy_eval_peek(ev, value->elements[i], &number) && isnan(number))
      return hy_eval_fail(ev, _("this is NaN, which is neither true nor false; test for it with isnan"));
  }
  return TRUE;
}

gboolean hy_eval_truth(HyEvaluator *ev, const HyValue *value, HyScalar *truth) {
  if (value->kind != HY_VALUE_MATRIX) {
    g_autofree char *found = hy_value_describe(value);
    return hy_eval_fail(ev, _("a condition must be made of numbers, but this is %s"), found);
  }
  if (!hy_require_truths(ev, value))
    return FALSE;
  gsize count = hy_value_count(value);
  *truth = count > 0 ? hy_truth(ev, value->elements[0]) : hy_number(0);
  for (gsize i = 1; i < count; i++)
    *truth = hy_binary(ev, HY_OP_AND, *truth, value->elements[i]);
  return hy_eval_spend(ev, (double)count);
}

static gboolean evaluate_truth(HyEvaluator *ev, const HyAst *ast, HyScalar *truth) {
  g_autoptr(HyValue) value = hy_evaluate(ev, ast);
  hy_at(ev, ast->span);
  return value != NULL && hy_eval_truth(ev, value, truth);
}

/* In a condition, MATLAB's | and & also stop at a scalar that decides them. */
gboolean hy_evaluate_condition(HyEvaluator *ev, const HyAst *ast, HyScalar *truth) {
  HyOperator op = ast->kind == HY_AST_CHAIN ? ast->chain.operators[0] : HY_OPERATOR_NOT;
  if (op != HY_OPERATOR_OR && op != HY_OPERATOR_AND)
    return evaluate_truth(ev, ast, truth);
  g_autoptr(HyValue) result = hy_evaluate(ev, ast->chain.operands.items[0]);
  for (guint i = 1; result != NULL && i < ast->chain.operands.count; i++) {
    if (hy_value_is_scalar(result) && hy_is_number(result->elements[0]) &&
        (result->elements[0].number != 0) == (op == HY_OPERATOR_OR))
      break;
    g_autoptr(HyValue) left = g_steal_pointer(&result);
    g_autoptr(HyValue) right = hy_evaluate(ev, ast->chain.operands.items[i]);
    hy_at(ev, ast->span);
    result = right != NULL ? hy_operate(ev, op, left, right) : NULL;
  }
  return result != NULL && hy_eval_truth(ev, result, truth);
}

typedef struct {
  const HyAst *ast;
  HyScalar *truth;
} RightSide;

static gboolean evaluate_right_side(HyEvaluator *ev, gconstpointer data) {
  const RightSide *side = data;
  return hy_run_test(ev, side->ast, side->truth);
}

HyValue *hy_evaluate_short_circuit(HyEvaluator *ev, const HyAst *chain) {
  gboolean is_and = chain->chain.operators[0] == HY_OPERATOR_AND_THEN;
  HyAstList operands = chain->chain.operands;
  HyScalar result = hy_number(0);
  if (!evaluate_truth(ev, operands.items[0], &result))
    return NULL;
  for (guint i = 1; i < operands.count; i++) {
    HyScalar right = hy_number(!is_and);
    RightSide side = {operands.items[i], &right};
    if (hy_is_number(result) && (result.number != 0) != is_and)
      break;
    /* As a branch, so that what the right side writes, or stumbles on, counts only where it is reached. */
    gboolean ok = hy_is_number(result) ? evaluate_truth(ev, side.ast, &right)
                                       : hy_branch(ev, result, is_and ? evaluate_right_side : NULL,
                                                   is_and ? NULL : evaluate_right_side, &side);
    if (!ok || !hy_step(ev))
      return NULL;
    result = hy_is_number(result) ? right : hy_binary(ev, is_and ? HY_OP_AND : HY_OP_OR, result, right);
  }
  return hy_value_new_logical(ev, result);
}
