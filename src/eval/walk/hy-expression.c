/* Operators, brackets and the simple expressions. */
#include "eval/walk/hy-expression.h"

#include "eval/advice/hy-advice.h"
#include "eval/calls/hy-callee.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-scope.h"

static gboolean refuse_operand(HyEvaluator *ev, HyOperator op, const HyValue *operand) {
  g_autofree char *found = hy_value_describe(operand);
  return hy_eval_unsupported(ev, _("“%s” cannot be applied to %s"), hy_operator_text(op), found);
}

static gboolean is_plain_number(const HyValue *value) {
  return hy_value_is_scalar(value) && value->type == HY_TYPE_DOUBLE && hy_is_number(value->elements[0]);
}

/* The operators that on two plain numbers are one scalar operation. The gaps are HY_OP_CONSTANT. */
static const HyOp plain_ops[] = {
    [HY_OPERATOR_LT] = HY_OP_LT,        [HY_OPERATOR_LE] = HY_OP_LE,        [HY_OPERATOR_GT] = HY_OP_GT,
    [HY_OPERATOR_GE] = HY_OP_GE,        [HY_OPERATOR_EQ] = HY_OP_EQ,        [HY_OPERATOR_NE] = HY_OP_NE,
    [HY_OPERATOR_ADD] = HY_OP_ADD,      [HY_OPERATOR_SUBTRACT] = HY_OP_SUB, [HY_OPERATOR_MTIMES] = HY_OP_MUL,
    [HY_OPERATOR_MRDIVIDE] = HY_OP_DIV,
};

static gboolean are_plain_operands(HyOperator op, const HyValue *a, const HyValue *b) {
  return op < G_N_ELEMENTS(plain_ops) && plain_ops[op] != HY_OP_CONSTANT && is_plain_number(a) &&
         is_plain_number(b);
}

/* Most of the time of a long loop goes into these. The result takes over an operand that nobody else has. */
static HyValue *operate_on_numbers(HyEvaluator *ev, HyOperator op, HyValue **a, HyValue **b) {
  if (!hy_step(ev))
    return NULL;
  HyScalar number = hy_binary(ev, plain_ops[op], (*a)->elements[0], (*b)->elements[0]);
  HyValue *result = hy_value_is_unique(*a)   ? g_steal_pointer(a)
                    : hy_value_is_unique(*b) ? g_steal_pointer(b)
                                             : hy_value_new_bare(ev, HY_VALUE_MATRIX);
  result->elements[0] = number;
  result->type = hy_op_has(plain_ops[op], HY_OP_COMPARES) ? HY_TYPE_LOGICAL : HY_TYPE_DOUBLE;
  return result;
}

HyValue *hy_operate(HyEvaluator *ev, HyOperator op, const HyValue *a, const HyValue *b) {
  if (a->kind != HY_VALUE_MATRIX || b->kind != HY_VALUE_MATRIX) {
    refuse_operand(ev, op, a->kind != HY_VALUE_MATRIX ? a : b);
    return NULL;
  }
  ev->budget.work += MAX(hy_value_count(a), hy_value_count(b)) * HY_WORK_OF_OPERATION;
  HyValue *result = hy_apply_operator(ev, op, a, b);
  if (result != NULL && !hy_step(ev))
    g_clear_pointer(&result, hy_value_unref);
  return result;
}

/* An exponent, or a mode that is tested for, is no use as a slider. */
static HyValue *evaluate_operand(HyEvaluator *ev, const HyAst *ast, HyOperator op) {
  return hy_operator_is(op, HY_GROUP_POWER | HY_GROUP_EQUALITY) ? hy_eval_expression_here(ev, ast)
                                                                : hy_evaluate(ev, ast);
}

/* Element by element, and each operand only once, since it may draw a random number. */
static HyValue *evaluate_each_comparison(HyEvaluator *ev, const HyAst *ast) {
  const HyAstChain *chain = &ast->chain;
  g_autoptr(HyValue) right = hy_evaluate(ev, chain->operands.items[0]);
  g_autoptr(HyValue) all = NULL;
  for (guint i = 1; right != NULL && i < chain->operands.count; i++) {
    g_autoptr(HyValue) left = g_steal_pointer(&right);
    g_autoptr(HyValue) earlier = g_steal_pointer(&all);
    right = hy_evaluate(ev, chain->operands.items[i]);
    hy_at(ev, ast->span);
    g_autoptr(HyValue) holds = right != NULL ? hy_operate(ev, chain->operators[i - 1], left, right) : NULL;
    all = holds != NULL && earlier != NULL ? hy_operate(ev, HY_OPERATOR_AND, earlier, holds)
                                           : g_steal_pointer(&holds);
    if (all == NULL)
      return NULL;
  }
  return g_steal_pointer(&all);
}

static HyValue *evaluate_chain(HyEvaluator *ev, const HyAst *ast) {
  const HyAstChain *chain = &ast->chain;
  if (hy_operator_is(chain->operators[0], HY_GROUP_SHORT_CIRCUIT))
    return hy_evaluate_short_circuit(ev, ast);
  if (chain->each_holds)
    return evaluate_each_comparison(ev, ast);
  HyValue *result = hy_evaluate(ev, chain->operands.items[0]);
  for (guint i = 1; result != NULL && i < chain->operands.count; i++) {
    HyOperator op = chain->operators[i - 1];
    g_autoptr(HyValue) left = result;
    g_autoptr(HyValue) right = evaluate_operand(ev, chain->operands.items[i], op);
    if (right == NULL)
      return NULL;
    hy_at(ev, hy_span_join(chain->operands.items[0]->span, chain->operands.items[i]->span));
    result = are_plain_operands(op, left, right) ? operate_on_numbers(ev, op, &left, &right)
                                                 : hy_operate(ev, op, left, right);
  }
  return result;
}

static HyValue *evaluate_unary(HyEvaluator *ev, const HyAst *ast) {
  g_autoptr(HyValue) operand = hy_evaluate(ev, ast->unary.operand);
  if (operand == NULL)
    return NULL;
  hy_at(ev, ast->span);
  ev->budget.work += hy_value_count(operand) * HY_WORK_OF_OPERATION;
  if (!hy_check_prime(ev, ast, operand))
    return NULL;
  if (operand->kind == HY_VALUE_MATRIX)
    return hy_apply_unary_operator(ev, ast->unary.op, operand);
  if (ast->unary.op == HY_OPERATOR_TRANSPOSE || ast->unary.op == HY_OPERATOR_DOT_TRANSPOSE)
    return hy_value_transpose(ev, operand);
  refuse_operand(ev, ast->unary.op, operand);
  return NULL;
}

static gboolean add_part(HyEvaluator *ev, HyList *parts, const HyValue *item, gboolean is_cell) {
  if (is_cell) {
    HyValue *cell = hy_value_new_cell(ev, 1, 1);
    hy_value_set_item(cell, 0, hy_value_ref(item));
    hy_list_add(parts, cell);
    return TRUE;
  }
  const HyValue *part = hy_eval_resolve(ev, item);
  if (part != NULL)
    hy_list_add(parts, hy_value_ref(part));
  return part != NULL;
}

HyValue *hy_evaluate_row(HyEvaluator *ev, const HyAst *row, gboolean is_cell) {
  g_auto(HyList) parts = {0};
  for (guint i = 0; i < row->list.count; i++) {
    g_auto(HyList) items = {0};
    if (!hy_evaluate_list(ev, row->list.items[i], 1, &items))
      return NULL;
    for (guint k = 0; k < items.count; k++)
      if (!add_part(ev, &parts, items.items[k], is_cell))
        return NULL;
  }
  hy_at(ev, row->span);
  return hy_value_concatenate(ev, 2, parts.items, parts.count);
}

static HyValue *evaluate_brackets(HyEvaluator *ev, const HyAst *ast) {
  gboolean is_cell = ast->kind == HY_AST_CELL;
  g_auto(HyList) rows = {0};
  for (guint i = 0; i < ast->list.count; i++) {
    HyValue *row = hy_evaluate_row(ev, ast->list.items[i], is_cell);
    if (row == NULL)
      return NULL;
    hy_list_add(&rows, row);
  }
  hy_at(ev, ast->span);
  HyValue *whole = hy_value_concatenate(ev, 1, rows.items, rows.count);
  if (whole == NULL || !is_cell || whole->kind == HY_VALUE_CELL)
    return whole;
  hy_value_unref(whole);
  return hy_value_new_cell(ev, 0, 0);
}

static HyValue *evaluate_text(HyEvaluator *ev, const HyAst *ast) {
  HyValue *text = hy_value_new_text(ev, ast->text);
  if (ast->kind == HY_AST_STRING)
    text->type = HY_TYPE_STRING;
  return text;
}

static HyValue *evaluate_single(HyEvaluator *ev, const HyAst *ast) {
  switch (ast->kind) {
  case HY_AST_IMAGINARY:
    return hy_imaginary_literal(ev, ast->number);
  case HY_AST_CHARS:
  case HY_AST_STRING:
    return evaluate_text(ev, ast);
  case HY_AST_COLON:
    return hy_value_new_text(ev, ":");
  case HY_AST_END:
    if (ev->frame.end != NULL)
      return hy_value_new_number(
          ev, (double)hy_extent(ev->frame.end->value, ev->frame.end->position, ev->frame.end->count));
    hy_eval_fail(ev, _("“end” stands for a last index only within the index of a variable"));
    return NULL;
  case HY_AST_UNARY:
    return evaluate_unary(ev, ast);
  case HY_AST_CHAIN:
    return evaluate_chain(ev, ast);
  case HY_AST_RANGE:
    return hy_range_value(ev, ast);
  case HY_AST_MATRIX:
  case HY_AST_CELL:
    return evaluate_brackets(ev, ast);
  case HY_AST_HANDLE:
    return hy_make_handle(ev, ast->text);
  case HY_AST_LAMBDA:
    return hy_make_lambda(ev, ast);
  default:
    hy_eval_unsupported(ev, _("this has no value"));
    return NULL;
  }
}

/* For an expression that is no reference, and so has one value. */
static HyValue *evaluate_formula(HyEvaluator *ev, const HyAst *ast) {
  if (ast->kind == HY_AST_NUMBER)
    return hy_offer_literal(ev, HY_LITERAL_BARE, NULL, ast, 0, hy_value_new_number(ev, ast->number));
  hy_at(ev, ast->span);
  if (!hy_descend(ev))
    return NULL;
  /* A chain's operators count as its steps. */
  ev->budget.work -= ast->kind == HY_AST_CHAIN ? HY_WORK_OF_STEP : 0;
  HyValue *value = evaluate_single(ev, ast);
  ev->budget.depth--;
  return value;
}

/* NULL, with no failure, unless the expression is the name of a variable. */
static HyValue *read_variable(HyEvaluator *ev, const HyAst *ast) {
  hy_at(ev, ast->span);
  const HyValue *variable = ast->kind == HY_AST_NAME ? hy_scope_lookup(ev->frame.scope, ast->text) : NULL;
  ev->budget.work += variable != NULL ? HY_WORK_OF_OPERATION : 0;
  return hy_value_ref_if_any(variable);
}

static gboolean follow_reference(HyEvaluator *ev, const HyAst *ast, guint n_results, HyList *values) {
  if (!hy_descend(ev))
    return FALSE;
  gboolean ok = hy_evaluate_reference(ev, ast, n_results, values);
  ev->budget.depth--;
  return ok;
}

gboolean hy_evaluate_list(HyEvaluator *ev, const HyAst *ast, guint n_results, HyList *values) {
  gboolean is_reference = hy_ast_has(ast, HY_AST_IS_REFERENCE);
  HyValue *value = is_reference ? read_variable(ev, ast) : evaluate_formula(ev, ast);
  if (value == NULL)
    return is_reference && follow_reference(ev, ast, n_results, values);
  hy_list_add(values, value);
  return TRUE;
}

HyValue *hy_evaluate_raw(HyEvaluator *ev, const HyAst *ast) {
  if (!hy_ast_has(ast, HY_AST_IS_REFERENCE))
    return evaluate_formula(ev, ast);
  HyValue *variable = read_variable(ev, ast);
  if (variable != NULL)
    return variable;
  g_auto(HyList) values = {0};
  if (!follow_reference(ev, ast, 1, &values))
    return NULL;
  if (values.count == 1)
    return g_steal_pointer(&values.items[0]);
  hy_at(ev, ast->span);
  hy_eval_fail(ev, _("one value is needed here, but this gives %u"), values.count);
  return NULL;
}

HyValue *hy_evaluate(HyEvaluator *ev, const HyAst *ast) {
  HyValue *raw = hy_evaluate_raw(ev, ast);
  if (raw == NULL || (raw->kind != HY_VALUE_UNKNOWN && raw->kind != HY_VALUE_EITHER))
    return raw;
  const HyValue *resolved = hy_eval_resolve(ev, raw);
  HyValue *value = hy_value_ref_if_any(resolved);
  hy_value_unref(raw);
  return value;
}
