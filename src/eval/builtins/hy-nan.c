#include "eval/builtins/hy-nan.h"

#include "eval/builtins/hy-array.h"

/* A longer formula is taken to be one that may give NaN. */
#define MAX_SEARCHED_NODES 200

/* Not a ~= a, which would be a surface that the state always lies on. */
HyScalar hy_is_nan(HyEvaluator *ev, HyScalar a) {
  HyScalar bounded = hy_unary(ev, HY_OP_TANH, a);
  return hy_unary(ev, HY_OP_NOT, hy_binary(ev, HY_OP_LT, bounded, hy_number(2)));
}

static HyScalar by_arithmetic(HyEvaluator *ev, HyScalar a) {
  return hy_binary(ev, HY_OP_MUL, hy_number(0), hy_unary(ev, HY_OP_TANH, a));
}

/* Whether finite operands give a finite result, short of overflow. */
static gboolean stays_finite(HyOp op) {
  return op == HY_OP_NEG || op == HY_OP_ABS || op == HY_OP_SIN || op == HY_OP_COS || op == HY_OP_ATAN ||
         op == HY_OP_TANH || op == HY_OP_ADD || op == HY_OP_SUB || op == HY_OP_MUL || op == HY_OP_HYPOT;
}

/* Whether only a part that stands still can make `a` NaN. If so, adds to `mark` the NaN or 0 of those parts.
 */
static gboolean moves_safely(HyEvaluator *ev, HyScalar a, HyScalar *mark, guint *budget) {
  if (!hy_moves(ev, a)) {
    *mark = hy_add(ev, *mark, by_arithmetic(ev, a));
    return !isinf(a.number);
  }
  if (*budget == 0)
    return FALSE;
  --*budget;
  const HyGraph *graph = hy_eval_graph(ev);
  HyNode node = hy_to_node(ev, a);
  HyOp op = hy_graph_op(graph, node);
  if (hy_op_is_leaf(op))
    return !hy_eval_reads_rows(ev);
  HyScalar divisor = op == HY_OP_DIV ? hy_from_node(ev, hy_graph_operand(graph, node, 1)) : hy_number(0);
  gboolean is_safe = stays_finite(op) || (!hy_moves(ev, divisor) && !hy_is_zero(divisor));
  for (guint i = 0; is_safe && i < hy_graph_operand_count(graph, node); i++)
    is_safe = moves_safely(ev, hy_from_node(ev, hy_graph_operand(graph, node, i)), mark, budget);
  return is_safe;
}

HyScalar hy_nan_or_zero(HyEvaluator *ev, HyScalar a) {
  HyScalar mark = hy_number(0);
  guint budget = MAX_SEARCHED_NODES;
  return moves_safely(ev, a, &mark, &budget) ? mark : by_arithmetic(ev, a);
}
