/* v(hit) = -e * v(hit) and sum(x(x > 0)), where the mask depends on the state. One case for each value of the
 * mask would be too many, so the formula is computed for every element and the mask then selects. This is
 * tried only once the ordinary way has asked for cases, and knows only formulas that go element by element.
 */
#include "eval/branches/hy-branch.h"
#include "eval/branches/hy-cases.h"
#include "eval/calls/hy-callee.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

typedef struct {
  HyEvaluator *ev;
  HyValue *mask;
  guint rows, columns; /* of the first array that it indexes */
} Masking;

static gboolean take_mask(Masking *masking, const HyValue *array, const HyValue *mask) {
  if (!hy_is_open_mask(mask) || array->kind != HY_VALUE_MATRIX ||
      hy_value_count(mask) != hy_value_count(array))
    return FALSE;
  if (masking->mask == NULL)
    masking->mask = hy_value_ref(mask);
  return hy_value_count(masking->mask) == hy_value_count(mask) &&
         memcmp(masking->mask->elements, mask->elements, hy_value_count(mask) * sizeof(HyScalar)) == 0;
}

static gboolean is_masked_by(Masking *masking, const HyValue *array, HyAstList arguments) {
  g_auto(HyList) subscripts = {0};
  return arguments.count == 1 && hy_evaluate_subscripts(masking->ev, array, arguments, &subscripts) &&
         subscripts.count == 1 && take_mask(masking, array, subscripts.items[0]);
}

static HyValue *spread(Masking *masking, const HyAst *ast);

static HyValue *spread_chain(Masking *masking, const HyAstChain *chain) {
  HyValue *result = !hy_operator_is(chain->operators[0], HY_GROUP_SHORT_CIRCUIT)
                        ? spread(masking, chain->operands.items[0])
                        : NULL;
  for (guint i = 1; result != NULL && i < chain->operands.count; i++) {
    g_autoptr(HyValue) left = g_steal_pointer(&result);
    g_autoptr(HyValue) right = spread(masking, chain->operands.items[i]);
    HyOperator op = chain->operators[i - 1];
    if (right == NULL || op == HY_OPERATOR_MLDIVIDE)
      return NULL;
    gboolean is_left_whole = !hy_value_is_scalar(left), is_right_whole = !hy_value_is_scalar(right);
    if ((op == HY_OPERATOR_MTIMES && is_left_whole && is_right_whole) ||
        (op == HY_OPERATOR_MRDIVIDE && is_right_whole) ||
        (op == HY_OPERATOR_MPOWER && (is_left_whole || is_right_whole)))
      return NULL;
    result = hy_operate(masking->ev, op, left, right);
  }
  return result;
}

static HyValue *spread_call(Masking *masking, const HyAst *ast, const char *name) {
  static const char *const by_element[] = {"abs", "sign", "sqrt",  "exp",   "log",  "sin", "cos",
                                           "tan", "tanh", "floor", "round", "ceil", "fix", "mod",
                                           "rem", "min",  "max",   "atan2", NULL};
  HyEvaluator *ev = masking->ev;
  HyCallee callee;
  gboolean is_extreme = strcmp(name, "min") == 0 || strcmp(name, "max") == 0;
  if (!g_strv_contains(by_element, name) || (is_extreme && ast->apply.arguments.count != 2) ||
      !hy_find_callee(ev, ev->frame.scope->file, ev->frame.scope, name, &callee) || callee.builtin == NULL)
    return NULL;
  g_auto(HyList) arguments = {0};
  g_auto(HyList) results = {0};
  for (guint i = 0; i < ast->apply.arguments.count; i++) {
    hy_list_add(&arguments, spread(masking, ast->apply.arguments.items[i]));
    if (arguments.items[i] == NULL)
      return NULL;
  }
  return hy_call_builtin(ev, callee.builtin, &arguments, 1, &results) ? g_steal_pointer(&results.items[0])
                                                                      : NULL;
}

/* A scalar, or an array with an element for each of the mask's. NULL for any other form. */
static HyValue *spread(Masking *masking, const HyAst *ast) {
  HyEvaluator *ev = masking->ev;
  if (ast->kind == HY_AST_CHAIN)
    return spread_chain(masking, &ast->chain);
  if (ast->kind == HY_AST_UNARY && hy_operator_is(ast->unary.op, HY_GROUPS_PREFIX)) {
    g_autoptr(HyValue) operand = spread(masking, ast->unary.operand);
    return operand != NULL ? hy_apply_unary_operator(ev, ast->unary.op, operand) : NULL;
  }
  if (ast->kind == HY_AST_APPLY && ast->apply.base->kind == HY_AST_NAME) {
    const HyValue *array = hy_scope_lookup(ev->frame.scope, ast->apply.base->text);
    if (array == NULL)
      return spread_call(masking, ast, ast->apply.base->text);
    if (is_masked_by(masking, array, ast->apply.arguments)) {
      masking->rows = masking->rows != 0 ? masking->rows : array->rows;
      masking->columns = masking->columns != 0 ? masking->columns : array->columns;
      return array->rows == masking->rows && array->columns == masking->columns ? hy_value_ref(array) : NULL;
    }
  }
  g_autoptr(HyValue) value = ev->failure.kind == HY_FAILURE_NONE ? hy_evaluate(ev, ast) : NULL;
  return value != NULL && hy_value_is_scalar(value) ? g_steal_pointer(&value) : NULL;
}

/* If the form was not known, the question that the ordinary way asked stands. */
static HyValue *conclude(Masking *masking, HyValue *result, HyScalar question) {
  HyEvaluator *ev = masking->ev;
  hy_value_unref(masking->mask);
  if (result == NULL && ev->failure.kind != HY_FAILURE_LIMIT && ev->failure.kind != HY_FAILURE_STOPPED) {
    g_clear_pointer(&ev->failure.reason, hy_reason_unref);
    ev->failure.kind = HY_FAILURE_SPLIT;
    ev->failure.question = question;
  }
  return result;
}

HyValue *hy_store_under_mask(HyEvaluator *ev, const HyValue *array, const HyAst *target,
                             const HyAst *source) {
  if (ev->failure.kind != HY_FAILURE_SPLIT || array == NULL || target->kind != HY_AST_APPLY)
    return NULL;
  HyScalar question = ev->failure.question;
  Masking masking = {ev};
  ev->failure.kind = HY_FAILURE_NONE;
  g_autoptr(HyValue) values =
      is_masked_by(&masking, array, target->apply.arguments) ? spread(&masking, source) : NULL;
  HyValue *result = values != NULL ? hy_value_copy(ev, array) : NULL;
  for (gsize i = 0; result != NULL && i < hy_value_count(result); i++)
    result->elements[i] = hy_select(ev, masking.mask->elements[i],
                                    values->elements[hy_value_is_scalar(values) ? 0 : i], array->elements[i]);
  if (result != NULL)
    hy_adapt_type(ev, result, values);
  return conclude(&masking, result, question);
}

typedef struct {
  const char *name;
  HyOp op;
  double neutral;
} Reduction;

static HyScalar fold(HyEvaluator *ev, HyOp op, double neutral, const HyValue *mask, const HyValue *values) {
  HyScalar result = hy_number(neutral);
  for (gsize i = 0; i < hy_value_count(mask); i++) {
    HyScalar element = values != NULL ? values->elements[i] : hy_number(1);
    result = hy_binary(ev, op, result, hy_select(ev, mask->elements[i], element, hy_number(neutral)));
  }
  return result;
}

static HyValue *reduce(HyEvaluator *ev, const Reduction *reduction, const HyValue *mask,
                       const HyValue *values) {
  gboolean only_counts = strcmp(reduction->name, "numel") == 0 || strcmp(reduction->name, "length") == 0;
  gboolean asks_empty = strcmp(reduction->name, "isempty") == 0;
  HyScalar result =
      fold(ev, reduction->op, reduction->neutral, mask, only_counts || asks_empty ? NULL : values);
  if (reduction->op == HY_OP_AND || reduction->op == HY_OP_OR)
    return hy_value_new_logical(ev, asks_empty ? hy_unary(ev, HY_OP_NOT, result) : result);
  if (strcmp(reduction->name, "mean") == 0)
    result = hy_binary(ev, HY_OP_DIV, result, fold(ev, HY_OP_ADD, 0, mask, NULL));
  g_autoptr(HyValue) value = hy_value_new_scalar(ev, result);
  if (reduction->op != HY_OP_MIN && reduction->op != HY_OP_MAX)
    return g_steal_pointer(&value);
  g_autoptr(HyValue) none = hy_value_new_empty(ev);
  return hy_merge(ev, fold(ev, HY_OP_OR, 0, mask, NULL), value, none, NULL);
}

HyValue *hy_reduce_under_mask(HyEvaluator *ev, const char *name, HyAstList arguments) {
  static const Reduction reductions[] = {
      {"sum", HY_OP_ADD, 0},         {"mean", HY_OP_ADD, 0},   {"numel", HY_OP_ADD, 0},
      {"length", HY_OP_ADD, 0},      {"prod", HY_OP_MUL, 1},   {"any", HY_OP_OR, 0},
      {"all", HY_OP_AND, 1},         {"isempty", HY_OP_OR, 0}, {"min", HY_OP_MIN, INFINITY},
      {"max", HY_OP_MAX, -INFINITY},
  };
  const Reduction *reduction = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(reductions); i++)
    reduction = strcmp(reductions[i].name, name) == 0 ? &reductions[i] : reduction;
  if (ev->failure.kind != HY_FAILURE_SPLIT || reduction == NULL || arguments.count != 1)
    return NULL;
  HyScalar question = ev->failure.question;
  Masking masking = {ev};
  ev->failure.kind = HY_FAILURE_NONE;
  g_autoptr(HyValue) values = spread(&masking, arguments.items[0]);
  gboolean is_known_form = values != NULL && masking.mask != NULL && !hy_value_is_scalar(values);
  return conclude(&masking, is_known_form ? reduce(ev, reduction, masking.mask, values) : NULL, question);
}
