#include "expr/hy-derivative.h"

#include "expr/hy-graph-private.h"
#include "expr/hy-linear.h"
#include "expr/hy-walk.h"

#include <math.h>

/* Nested hypots are read as one length down to this depth, which bounds the work where they share operands.
 */
#define MAX_LENGTH_DEPTH 10

struct HyDerivative {
  HyGraph *graph;
  HyNode *rates;
  guint n_rates;
  HyNode time_rate;
  HyNodeMap known;
};

HyDerivative *hy_derivative_new(HyGraph *graph, const HyNode *rates, guint count, HyNode time_rate) {
  HyDerivative *derivative = g_new(HyDerivative, 1);
  *derivative = (HyDerivative){graph, g_memdup2(rates, count * sizeof(HyNode)), count, time_rate};
  return derivative;
}

void hy_derivative_set_rate(HyDerivative *derivative, guint slot, HyNode rate) {
  g_return_if_fail(slot < derivative->n_rates);
  derivative->rates[slot] = rate;
}

void hy_derivative_forget(HyDerivative *derivative) {
  hy_node_map_clear(&derivative->known);
}

void hy_derivative_free(HyDerivative *derivative) {
  if (derivative == NULL)
    return;
  hy_node_map_clear(&derivative->known);
  g_free(derivative->rates);
  g_free(derivative);
}

static HyNode add(HyGraph *graph, HyNode a, HyNode b) {
  return hy_graph_binary(graph, HY_OP_ADD, a, b);
}

HyNode hy_sparse_sub(HyGraph *graph, HyNode a, HyNode b) {
  if (a == b)
    return HY_NODE_ZERO;
  return a == HY_NODE_ZERO ? hy_graph_unary(graph, HY_OP_NEG, b) : hy_graph_binary(graph, HY_OP_SUB, a, b);
}

HyNode hy_sparse_mul(HyGraph *graph, HyNode a, HyNode b) {
  return a == HY_NODE_ZERO || b == HY_NODE_ZERO ? HY_NODE_ZERO : hy_graph_binary(graph, HY_OP_MUL, a, b);
}

HyNode hy_sparse_div(HyGraph *graph, HyNode a, HyNode b) {
  return a == HY_NODE_ZERO ? a : hy_graph_binary(graph, HY_OP_DIV, a, b);
}

static HyNode square(HyGraph *graph, HyNode a) {
  return hy_graph_binary(graph, HY_OP_MUL, a, a);
}

static HyNode times(HyGraph *graph, double factor, HyNode a) {
  return hy_sparse_mul(graph, hy_graph_constant(graph, factor), a);
}

static HyNode root(HyGraph *graph, HyNode a) {
  return hy_graph_unary(graph, HY_OP_SQRT, a);
}

/* `if_less` where a < b, `if_greater` where a > b, and else `if_level`. */
static HyNode by_order(HyGraph *graph, HyNode a, HyNode b, HyNode if_less, HyNode if_level,
                       HyNode if_greater) {
  const HyNode rest = hy_graph_select(graph, hy_graph_binary(graph, HY_OP_LT, b, a), if_greater, if_level);
  return hy_graph_select(graph, hy_graph_binary(graph, HY_OP_LT, a, b), if_less, rest);
}

/* Of y = op(a), where a changes at the rate da. */
static HyNode of_unary(HyGraph *g, HyNode y, HyNode a, HyNode da) {
  const HyNode one = HY_NODE_ONE;
  switch (hy_graph_op(g, y)) {
  case HY_OP_NEG:
    return hy_sparse_sub(g, HY_NODE_ZERO, da);
  case HY_OP_ABS:
    return by_order(g, a, HY_NODE_ZERO, hy_graph_unary(g, HY_OP_NEG, da), hy_graph_unary(g, HY_OP_ABS, da),
                    da);
  case HY_OP_SQRT:
    return hy_sparse_div(g, da, times(g, 2, y));
  case HY_OP_EXP:
    return hy_sparse_mul(g, da, y);
  case HY_OP_LOG:
    return hy_sparse_div(g, da, a);
  case HY_OP_LOG2:
    return hy_sparse_div(g, da, times(g, G_LN2, a));
  case HY_OP_LOG10:
    return hy_sparse_div(g, da, times(g, G_LN10, a));
  case HY_OP_SIN:
    return hy_sparse_mul(g, da, hy_graph_unary(g, HY_OP_COS, a));
  case HY_OP_COS:
    return hy_sparse_mul(g, hy_graph_unary(g, HY_OP_NEG, da), hy_graph_unary(g, HY_OP_SIN, a));
  case HY_OP_TAN:
    return hy_sparse_mul(g, da, add(g, one, square(g, y)));
  case HY_OP_ASIN:
    return hy_sparse_div(g, da, root(g, hy_sparse_sub(g, one, square(g, a))));
  case HY_OP_ACOS:
    return hy_sparse_div(g, hy_graph_unary(g, HY_OP_NEG, da), root(g, hy_sparse_sub(g, one, square(g, a))));
  case HY_OP_ATAN:
    return hy_sparse_div(g, da, add(g, one, square(g, a)));
  case HY_OP_SINH:
    return hy_sparse_mul(g, da, hy_graph_unary(g, HY_OP_COSH, a));
  case HY_OP_COSH:
    return hy_sparse_mul(g, da, hy_graph_unary(g, HY_OP_SINH, a));
  case HY_OP_TANH:
    return hy_sparse_mul(g, da, hy_sparse_sub(g, one, square(g, y)));
  case HY_OP_ASINH:
    return hy_sparse_div(g, da, root(g, add(g, square(g, a), one)));
  case HY_OP_ACOSH:
    return hy_sparse_div(g, da, root(g, hy_sparse_sub(g, square(g, a), one)));
  case HY_OP_ATANH:
    return hy_sparse_div(g, da, hy_sparse_sub(g, one, square(g, a)));
  case HY_OP_EXPM1:
    return hy_sparse_mul(g, da, hy_graph_unary(g, HY_OP_EXP, a));
  case HY_OP_LOG1P:
    return hy_sparse_div(g, da, add(g, one, a));
  case HY_OP_ERFC:
  case HY_OP_ERF:
    return hy_sparse_mul(g, times(g, hy_graph_op(g, y) == HY_OP_ERF ? M_2_SQRTPI : -M_2_SQRTPI, da),
                         hy_graph_unary(g, HY_OP_EXP, times(g, -1, square(g, a))));
  default:
    return HY_NODE_ZERO;
  }
}

HyNode hy_derivative_of_function(HyGraph *graph, HyNode node) {
  return of_unary(graph, node, hy_graph_operand(graph, node, 0), HY_NODE_ONE);
}

static HyNode of_power(HyGraph *g, HyNode y, HyNode a, HyNode b, HyNode da, HyNode db) {
  const HyNode lower = hy_graph_binary(g, HY_OP_POW, a, hy_sparse_sub(g, b, HY_NODE_ONE));
  /* The select keeps 0 * a^-1 from being NaN at a = 0. */
  const HyNode slope = hy_graph_select(g, b, hy_sparse_mul(g, b, lower), HY_NODE_ZERO);
  const HyNode by_base = hy_sparse_mul(g, slope, da);
  if (db == HY_NODE_ZERO)
    return by_base;
  return add(g, by_base, hy_sparse_mul(g, hy_sparse_mul(g, y, hy_graph_unary(g, HY_OP_LOG, a)), db));
}

/* min and max pass over a NaN, and so must their derivatives. */
static HyNode of_extreme(HyGraph *g, HyNode y, HyNode a, HyNode b, HyNode da, HyNode db) {
  const HyOp op = hy_graph_op(g, y);
  const HyNode if_nan = hy_graph_select(g, hy_graph_binary(g, HY_OP_EQ, y, a), da, db);
  const HyNode if_level =
      hy_graph_select(g, hy_graph_binary(g, HY_OP_EQ, a, b), hy_graph_binary(g, op, da, db), if_nan);
  return by_order(g, a, b, op == HY_OP_MIN ? da : db, if_level, op == HY_OP_MIN ? db : da);
}

static HyNode of_binary(HyGraph *g, HyNode y, HyNode a, HyNode b, HyNode da, HyNode db) {
  const HyOp op = hy_graph_op(g, y);
  switch (op) {
  case HY_OP_ADD:
    return add(g, da, db);
  case HY_OP_SUB:
    return hy_sparse_sub(g, da, db);
  case HY_OP_MUL:
    return add(g, hy_sparse_mul(g, da, b), hy_sparse_mul(g, a, db));
  case HY_OP_DIV:
    return hy_sparse_div(g, hy_sparse_sub(g, da, hy_sparse_mul(g, y, db)), b);
  case HY_OP_POW:
    return of_power(g, y, a, b, da, db);
  case HY_OP_ATAN2: {
    const HyNode r = hy_graph_binary(g, HY_OP_HYPOT, a, b);
    const HyNode across = hy_sparse_sub(g, hy_sparse_mul(g, hy_sparse_div(g, b, r), da),
                                        hy_sparse_mul(g, hy_sparse_div(g, a, r), db));
    return hy_sparse_div(g, across, r);
  }
  case HY_OP_MOD:
  case HY_OP_REM: {
    const HyNode turns = hy_graph_unary(g, op == HY_OP_MOD ? HY_OP_FLOOR : HY_OP_FIX, hy_sparse_div(g, a, b));
    return hy_sparse_sub(g, da, hy_sparse_mul(g, turns, db));
  }
  case HY_OP_MIN:
  case HY_OP_MAX:
    return of_extreme(g, y, a, b, da, db);
  default:
    return HY_NODE_ZERO;
  }
}

static HyNode of_lookup(HyGraph *g, HyNode y, HyNode of_table, HyNode of_otherwise) {
  if (of_table == HY_NODE_ZERO && of_otherwise == HY_NODE_ZERO)
    return HY_NODE_ZERO;
  if (of_table == HY_NODE_ZERO)
    of_table = hy_graph_table_of_zeros(g, hy_graph_table_size(g, hy_graph_operand(g, y, 1)));
  return hy_graph_lookup(g, hy_graph_operand(g, y, 0), of_table, of_otherwise);
}

/* A x = b gives A x' = b' - A' x. */
static HyNode of_solution(HyGraph *g, HyNode call, HyNode *rates) {
  const gsize n = hy_graph_unknowns(g, call);
  HyNode *b = rates + n * n;
  for (gsize row = 0; row < n; row++)
    for (guint column = 0; column < n; column++)
      b[row] =
          hy_sparse_sub(g, b[row], hy_sparse_mul(g, rates[row * n + column], hy_call_result(call, column)));
  return hy_graph_solve_for(g, call, b);
}

static gboolean needs_no_work(const HyGraph *graph, HyNode node, gconstpointer known) {
  return !hy_node_moves(graph, node) || hy_node_is_mapped(graph, node, known);
}

static HyNode known_rate(const HyDerivative *derivative, HyNode node) {
  return !hy_node_moves(derivative->graph, node) ? HY_NODE_ZERO : hy_node_map_get(&derivative->known, node);
}

/* The sum of (a / length) a' over the coordinates a under `part`. Dividing first keeps the products in range,
 * and passing over the inner lengths keeps it smooth where one of them is zero. */
static HyNode radial_rate(const HyDerivative *derivative, HyNode length, HyNode part, guint depth) {
  HyGraph *g = derivative->graph;
  if (hy_graph_op(g, part) != HY_OP_HYPOT || depth == MAX_LENGTH_DEPTH) {
    const HyNode rate = known_rate(derivative, part);
    return rate == HY_NODE_ZERO ? rate : hy_sparse_mul(g, hy_sparse_div(g, part, length), rate);
  }
  const HyNode first = radial_rate(derivative, length, hy_graph_operand(g, part, 0), depth + 1);
  return add(g, first, radial_rate(derivative, length, hy_graph_operand(g, part, 1), depth + 1));
}

/* From the origin a length grows at the speed, as abs does. */
static HyNode of_length(const HyDerivative *derivative, HyNode length, const HyNode *rates) {
  HyGraph *g = derivative->graph;
  const HyNode speed = hy_graph_binary(g, HY_OP_HYPOT, rates[0], rates[1]);
  return hy_graph_select(g, length, radial_rate(derivative, length, length, 0), speed);
}

static HyNode from_operand_rates(HyGraph *graph, HyNode node, HyNode *rates) {
  const HyOp op = hy_graph_op(graph, node);
  const HyNode first = hy_graph_operand(graph, node, 0);
  if (hy_op_is_unary(op))
    return of_unary(graph, node, first, rates[0]);
  if (hy_op_is_binary(op))
    return of_binary(graph, node, first, hy_graph_operand(graph, node, 1), rates[0], rates[1]);
  if (op == HY_OP_SELECT)
    return hy_graph_select(graph, first, rates[1], rates[2]);
  if (op == HY_OP_LOOKUP)
    return of_lookup(graph, node, rates[1], rates[2]);
  if (op == HY_OP_LIST)
    return hy_graph_with_operands(graph, node, rates);
  if (hy_graph_unknowns(graph, node) > 0)
    return of_solution(graph, node, rates);
  if (op == HY_OP_RESULT && hy_graph_unknowns(graph, first) > 0)
    return hy_graph_result_change(graph, node, rates[0]);
  return op == HY_OP_CALL || op == HY_OP_RESULT ? hy_graph_constant(graph, NAN) : HY_NODE_ZERO;
}

static HyNode derive(const HyDerivative *derivative, HyNode node, GArray *room) {
  HyGraph *graph = derivative->graph;
  if (hy_graph_op(graph, node) == HY_OP_TIME)
    return derivative->time_rate;
  if (hy_graph_op(graph, node) == HY_OP_STATE) {
    const guint slot = hy_graph_slot(graph, node);
    return slot < derivative->n_rates ? derivative->rates[slot] : HY_NODE_ZERO;
  }
  const guint count = hy_graph_operand_count(graph, node);
  g_array_set_size(room, MAX(count, 2));
  HyNode *rates = &g_array_index(room, HyNode, 0);
  gboolean moves = FALSE;
  for (guint i = 0; i < count; i++) {
    rates[i] = known_rate(derivative, hy_graph_operand(graph, node, i));
    moves |= rates[i] != HY_NODE_ZERO;
  }
  if (moves && hy_graph_op(graph, node) == HY_OP_HYPOT)
    return of_length(derivative, node, rates);
  return moves ? from_operand_rates(graph, node, rates) : HY_NODE_ZERO;
}

HyNode hy_derivative_of(HyDerivative *derivative, HyNode node) {
  if (needs_no_work(derivative->graph, node, &derivative->known))
    return known_rate(derivative, node);
  if (hy_graph_is_abandoned(derivative->graph))
    return HY_NODE_ZERO;
  g_autoptr(GArray) order =
      hy_graph_reach_until(derivative->graph, &node, 1, needs_no_work, &derivative->known);
  g_autoptr(GArray) room = g_array_new(FALSE, TRUE, sizeof(HyNode));
  for (guint i = 0; i < order->len && hy_graph_may_step(derivative->graph); i++) {
    const HyNode next = g_array_index(order, HyNode, i);
    hy_node_map_set(&derivative->known, next, derive(derivative, next, room));
  }
  return hy_graph_is_abandoned(derivative->graph) ? HY_NODE_ZERO : known_rate(derivative, node);
}
