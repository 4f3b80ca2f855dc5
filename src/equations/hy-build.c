#include "equations/hy-build.h"

#include <math.h>

#include "expr/hy-op.h"

HyAstPool *hy_ast_pool_new(void) {
  return g_ptr_array_new_with_free_func(g_free);
}

gpointer hy_ast_pool_keep(HyAstPool *pool, gconstpointer data, gsize size) {
  gpointer copy = g_memdup2(data, size);
  g_ptr_array_add(pool, copy);
  return copy;
}

HyAst *hy_build_copy(HyAstPool *pool, const HyAst *node) {
  return hy_ast_pool_keep(pool, node, sizeof *node);
}

HyAstList hy_build_list(HyAstPool *pool, const HyAst *const *items, guint count) {
  return (HyAstList){(const HyAst **)hy_ast_pool_keep(pool, (gconstpointer)items, count * sizeof(gpointer)),
                     count};
}

const HyAst *hy_build_number(HyAstPool *pool, double value) {
  const HyAst *size = hy_build_copy(pool, &(HyAst){HY_AST_NUMBER, .number = fabs(value)});
  return value < 0 ? hy_build_copy(pool, &(HyAst){HY_AST_UNARY, .unary = {HY_OPERATOR_NEGATE, size}}) : size;
}

const HyAst *hy_build_name(HyAstPool *pool, const char *name) {
  return hy_build_copy(pool, &(HyAst){HY_AST_NAME, .text = name});
}

const HyAst *hy_build_call(HyAstPool *pool, const char *name, const HyAst *const *arguments, guint count) {
  HyAst call = {HY_AST_APPLY, .apply = {hy_build_name(pool, name), hy_build_list(pool, arguments, count)}};
  return hy_build_copy(pool, &call);
}

static gboolean is_negation(const HyAst *node) {
  return node->kind == HY_AST_UNARY && node->unary.op == HY_OPERATOR_NEGATE;
}

gboolean hy_ast_is_number(const HyAst *node, double *value) {
  const HyAst *size = is_negation(node) ? node->unary.operand : node;
  if (size->kind != HY_AST_NUMBER)
    return FALSE;
  *value = size == node ? size->number : -size->number;
  return TRUE;
}

double hy_operator_apply(HyOperator op, double a, double b) {
  static const HyOp ops[] = {[HY_OPERATOR_OR_ELSE] = HY_OP_OR,   [HY_OPERATOR_AND_THEN] = HY_OP_AND,
                             [HY_OPERATOR_OR] = HY_OP_OR,        [HY_OPERATOR_AND] = HY_OP_AND,
                             [HY_OPERATOR_LT] = HY_OP_LT,        [HY_OPERATOR_LE] = HY_OP_LE,
                             [HY_OPERATOR_GT] = HY_OP_GT,        [HY_OPERATOR_GE] = HY_OP_GE,
                             [HY_OPERATOR_EQ] = HY_OP_EQ,        [HY_OPERATOR_NE] = HY_OP_NE,
                             [HY_OPERATOR_ADD] = HY_OP_ADD,      [HY_OPERATOR_SUBTRACT] = HY_OP_SUB,
                             [HY_OPERATOR_MTIMES] = HY_OP_MUL,   [HY_OPERATOR_TIMES] = HY_OP_MUL,
                             [HY_OPERATOR_MRDIVIDE] = HY_OP_DIV, [HY_OPERATOR_RDIVIDE] = HY_OP_DIV,
                             [HY_OPERATOR_MPOWER] = HY_OP_POW,   [HY_OPERATOR_POWER] = HY_OP_POW};
  return op == HY_OPERATOR_MLDIVIDE || op == HY_OPERATOR_LDIVIDE ? b / a : hy_op_apply(ops[op], a, b);
}

static HyPrecedence level_of(const HyAst *node) {
  if (node->kind == HY_AST_CHAIN)
    return hy_operator_precedence(node->chain.operators[0]);
  if (node->kind == HY_AST_UNARY && hy_operator_is(node->unary.op, HY_GROUPS_PREFIX))
    return HY_LEVEL_PRODUCT;
  return node->kind == HY_AST_RANGE ? HY_LEVEL_RANGE : HY_LEVEL_POWER;
}

static const HyAst *grouped(HyAstPool *pool, const HyAst *node, gboolean needs_it) {
  if (!needs_it || node->is_parenthesized)
    return node;
  HyAst *copy = hy_build_copy(pool, node);
  copy->is_parenthesized = TRUE;
  return copy;
}

static gboolean is_product(const HyAst *node) {
  return node->kind == HY_AST_CHAIN && hy_operator_is(node->chain.operators[0], HY_GROUP_PRODUCT);
}

static gboolean has_minus(const HyAst *node) {
  return is_negation(is_product(node) ? node->chain.operands.items[0] : node);
}

/* The sign of a product stands before its first factor. */
static const HyAst *negated(HyAstPool *pool, const HyAst *a) {
  double value = 0;
  if (hy_ast_is_number(a, &value))
    return hy_build_number(pool, -value);
  if (is_negation(a))
    return a->unary.operand;
  if (!is_product(a)) {
    const HyAst *operand = grouped(pool, a, level_of(a) < HY_LEVEL_PRODUCT);
    return hy_build_copy(pool, &(HyAst){HY_AST_UNARY, .unary = {HY_OPERATOR_NEGATE, operand}});
  }
  HyAst *copy = hy_build_copy(pool, a);
  copy->is_parenthesized = FALSE;
  copy->chain.operands = hy_build_list(pool, a->chain.operands.items, a->chain.operands.count);
  *(const HyAst **)copy->chain.operands.items = negated(pool, a->chain.operands.items[0]);
  return copy;
}

const HyAst *hy_build_unary(HyAstPool *pool, HyOperator op, const HyAst *a) {
  double value = 0;
  if (op == HY_OPERATOR_NEGATE)
    return negated(pool, a);
  if (hy_ast_is_number(a, &value))
    return op == HY_OPERATOR_NOT ? hy_build_number(pool, value == 0) : a;
  return hy_build_copy(pool,
                       &(HyAst){HY_AST_UNARY, .unary = {op, grouped(pool, a, level_of(a) < HY_LEVEL_POWER)}});
}

static gboolean is_conjunction(HyOperator op) {
  return op == HY_OPERATOR_AND || op == HY_OPERATOR_AND_THEN;
}

/* Whether the operands of `node` can stand in one chain with `op`, to its left or its right. */
static gboolean continues(const HyAst *node, HyOperator op, gboolean is_left) {
  if (node->kind != HY_AST_CHAIN)
    return FALSE;
  HyOperator own = node->chain.operators[0];
  if (hy_operator_is(op, HY_GROUPS_CONNECTIVE))
    return hy_operator_is(own, HY_GROUPS_CONNECTIVE) && is_conjunction(own) == is_conjunction(op);
  if (!hy_operator_is(op, HY_GROUP_SUM | HY_GROUP_PRODUCT) || level_of(node) != hy_operator_precedence(op))
    return FALSE;
  return is_left || op == HY_OPERATOR_ADD || (op == HY_OPERATOR_MTIMES && own == op);
}

static const HyAst *chained(HyAstPool *pool, HyOperator op, const HyAst *a, const HyAst *b) {
  g_autoptr(GPtrArray) operands = g_ptr_array_new();
  g_autoptr(GArray) operators = g_array_new(FALSE, FALSE, sizeof op);
  for (guint side = 0; side < 2; side++) {
    const HyAst *node = side == 0 ? a : b;
    if (side == 1)
      g_array_append_val(operators, op);
    if (!continues(node, op, side == 0)) {
      gboolean is_loose = level_of(node) < hy_operator_precedence(op) ||
                          (node->kind == HY_AST_CHAIN && level_of(node) == hy_operator_precedence(op));
      g_ptr_array_add(operands, (gpointer)grouped(pool, node, is_loose));
      continue;
    }
    for (guint i = 0; i < node->chain.operands.count; i++)
      g_ptr_array_add(operands, (gpointer)node->chain.operands.items[i]);
    g_array_append_vals(operators, node->chain.operators, node->chain.operands.count - 1);
  }
  HyAstChain chain = {hy_build_list(pool, (const HyAst **)operands->pdata, operands->len),
                      hy_ast_pool_keep(pool, operators->data, operators->len * sizeof op)};
  return hy_build_copy(pool, &(HyAst){HY_AST_CHAIN, .chain = chain});
}

/* x and y are the operands' values, or NaN. */
static const HyAst *product(HyAstPool *pool, HyOperator op, const HyAst *a, const HyAst *b, double x,
                            double y) {
  gboolean multiplies = op == HY_OPERATOR_MTIMES || op == HY_OPERATOR_TIMES;
  if (x == 0 || y == 1)
    return a;
  if (multiplies && (y == 0 || x == 1))
    return b;
  if (has_minus(a))
    return negated(pool, hy_build_binary(pool, op, negated(pool, a), b));
  if (has_minus(b))
    return negated(pool, hy_build_binary(pool, op, a, negated(pool, b)));
  return multiplies && isnan(x) && !isnan(y) ? chained(pool, HY_OPERATOR_MTIMES, b, a)
                                             : chained(pool, op, a, b);
}

const HyAst *hy_build_binary(HyAstPool *pool, HyOperator op, const HyAst *a, const HyAst *b) {
  double x = NAN, y = NAN;
  hy_ast_is_number(a, &x);
  hy_ast_is_number(b, &y);
  if (!isnan(x) && !isnan(y)) {
    double value = hy_operator_apply(op, x, y);
    /* 1/3 reads better than its digits. */
    if (value == round(value) && fabs(value) < 1e6)
      return hy_build_number(pool, value);
  }
  if (hy_operator_is(op, HY_GROUPS_CONNECTIVE) && (!isnan(x) || !isnan(y))) {
    gboolean holds = (isnan(x) ? y : x) != 0;
    return holds != is_conjunction(op) ? hy_build_number(pool, holds) : isnan(x) ? a : b;
  }
  if (hy_operator_is(op, HY_GROUP_SUM)) {
    if (y == 0)
      return a;
    if (x == 0)
      return op == HY_OPERATOR_ADD ? b : negated(pool, b);
    if (has_minus(b))
      return chained(pool, op == HY_OPERATOR_ADD ? HY_OPERATOR_SUBTRACT : HY_OPERATOR_ADD, a,
                     negated(pool, b));
  }
  if (hy_operator_is(op, HY_GROUP_PRODUCT) && op != HY_OPERATOR_MLDIVIDE && op != HY_OPERATOR_LDIVIDE)
    return product(pool, op, a, b, x, y);
  return hy_operator_is(op, HY_GROUP_POWER) && y == 1 ? a : chained(pool, op, a, b);
}

static const HyAst *clause(HyAstPool *pool, const HyAst *test, const HyAst *value) {
  return hy_build_copy(pool, &(HyAst){HY_AST_CLAUSE, .clause = {test, hy_build_list(pool, &value, 1)}});
}

const HyAst *hy_build_cases(HyAstPool *pool, const HyAst *test, const HyAst *if_true, const HyAst *if_false) {
  g_autoptr(GPtrArray) clauses = g_ptr_array_new();
  g_ptr_array_add(clauses, (gpointer)clause(pool, test, if_true));
  if (if_false->kind != HY_AST_IF)
    g_ptr_array_add(clauses, (gpointer)clause(pool, NULL, if_false));
  for (guint i = 0; if_false->kind == HY_AST_IF && i < if_false->choice.clauses.count; i++)
    g_ptr_array_add(clauses, (gpointer)if_false->choice.clauses.items[i]);
  HyAstList list = hy_build_list(pool, (const HyAst **)clauses->pdata, clauses->len);
  return hy_build_copy(pool, &(HyAst){HY_AST_IF, .choice = {NULL, list}});
}
