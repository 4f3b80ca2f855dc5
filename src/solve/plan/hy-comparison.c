/* Lowering a comparison to the sign of a surface, in one form however it was written. */
#include "solve/plan/hy-lowering-private.h"

static gboolean is_zero(const HyGraph *graph, HyNode node) {
  double value = 1;
  return hy_graph_is_constant(graph, node, &value) && value == 0;
}

/* One rewrite toward the single form that a < b, b > a, a - b < 0 and -2 * (b - a) < 0 share. */
static gboolean simplify_comparison(const HyGraph *graph, HySurface *sides, gboolean *is_flipped) {
  const HyNode left = sides->left, right = sides->right;
  if (!hy_node_moves(graph, left) || (hy_node_moves(graph, right) && right < left)) {
    *sides = (HySurface){.left = right, .right = left};
    *is_flipped = !*is_flipped;
    return TRUE;
  }
  if (!is_zero(graph, right))
    return FALSE;
  sides->right = HY_NODE_ZERO;
  const HyOp op = hy_graph_op(graph, left);
  if (op == HY_OP_NEG || op == HY_OP_SUB) {
    sides->left = op == HY_OP_NEG ? HY_NODE_ZERO : hy_graph_operand(graph, left, 0);
    sides->right = hy_graph_operand(graph, left, op == HY_OP_SUB);
    return TRUE;
  }
  for (guint which = op == HY_OP_DIV; (op == HY_OP_MUL || op == HY_OP_DIV) && which < 2; which++) {
    double factor = 0;
    if (hy_graph_is_constant(graph, hy_graph_operand(graph, left, which), &factor) && isnormal(factor)) {
      sides->left = hy_graph_operand(graph, left, 1 - which);
      *is_flipped = *is_flipped != (factor < 0);
      return TRUE;
    }
  }
  return FALSE;
}

HyNode hy_lowering_sign(HyLowering *lowering, HyNode left, HyNode right, gboolean is_optional) {
  HySurface sides = {.left = left, .right = right};
  gboolean is_flipped = FALSE;
  while (simplify_comparison(lowering->graph, &sides, &is_flipped))
    continue;
  const HyNode level = hy_lowering_level(lowering, &sides, is_optional);
  return is_flipped && level != HY_NODE_NONE ? hy_graph_unary(lowering->graph, HY_OP_NEG, level) : level;
}

HyNode hy_sign_is_negative(HyGraph *graph, HyNode sign) {
  if (hy_graph_op(graph, sign) == HY_OP_NEG)
    return hy_graph_binary(graph, HY_OP_GT, hy_graph_operand(graph, sign, 0), HY_NODE_ZERO);
  return hy_graph_binary(graph, HY_OP_LT, sign, HY_NODE_ZERO);
}

static HyNode is_positive(HyGraph *graph, HyNode sign) {
  return hy_sign_is_negative(graph, hy_graph_unary(graph, HY_OP_NEG, sign));
}

HyNode hy_sign_compare(HyGraph *graph, HyOp op, HyNode sign) {
  if (op == HY_OP_SIGN)
    return hy_graph_unary(graph, op, sign);
  if (op == HY_OP_EQ)
    return hy_graph_binary(graph, HY_OP_LT, hy_graph_unary(graph, HY_OP_ABS, sign), HY_NODE_ONE);
  if (hy_graph_op(graph, sign) == HY_OP_NEG)
    return hy_graph_binary(graph, op, HY_NODE_ZERO, hy_graph_operand(graph, sign, 0));
  return hy_graph_binary(graph, op, sign, HY_NODE_ZERO);
}

HyNode hy_sign_select_branch(HyGraph *graph, HyOp op, HyNode sign, HyNode a, HyNode b, HyNode kink) {
  if (sign == HY_NODE_NONE)
    return kink;
  const HyNode if_below = op == HY_OP_ABS ? hy_graph_unary(graph, HY_OP_NEG, a) : op == HY_OP_MIN ? a : b;
  const HyNode if_above = op == HY_OP_MIN ? b : a;
  return hy_graph_select(graph, hy_sign_is_negative(graph, sign), if_below,
                         hy_graph_select(graph, is_positive(graph, sign), if_above, kink));
}

static gboolean is_size_of(const HyGraph *graph, HyNode size, HyNode node) {
  return hy_graph_op(graph, size) == HY_OP_ABS && hy_graph_operand(graph, size, 0) == node;
}

/* a + abs(a) or a - abs(a), either way round. */
static gboolean is_doubled_part(const HyGraph *graph, HyNode node) {
  if (hy_graph_op(graph, node) != HY_OP_ADD && hy_graph_op(graph, node) != HY_OP_SUB)
    return FALSE;
  const HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, 1);
  return is_size_of(graph, a, b) || is_size_of(graph, b, a);
}

/* Whether some branch of its kinks may hold a cheap node still, as in min(h, 0) or h - abs(h). */
static gboolean may_be_flat(const HyGraph *graph, HyNode node) {
  const HyOp op = hy_graph_op(graph, node);
  if (!hy_node_moves(graph, node) || !(hy_op_is_unary(op) || hy_op_is_binary(op)))
    return !hy_node_moves(graph, node);
  const HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, hy_op_is_binary(op));
  const gboolean a_may = may_be_flat(graph, a), b_may = a == b ? a_may : may_be_flat(graph, b);
  if (op == HY_OP_MIN || op == HY_OP_MAX)
    return a_may || b_may;
  if (op == HY_OP_MUL || op == HY_OP_DIV)
    return (a_may && hy_node_moves(graph, a)) || (b_may && hy_node_moves(graph, b));
  return (a_may && b_may) || is_doubled_part(graph, node);
}

static HyNode branch_kink(HyGraph *graph, HyNode original, HyNode node, gpointer lowering) {
  const HyOp op = hy_graph_op(graph, original);
  if (!hy_node_moves(graph, original))
    return node;
  if (is_doubled_part(graph, original)) {
    /* The abs is the later node. Bounds would not see that its flat branch cancels. */
    const HyNode a = MIN(hy_graph_operand(graph, original, 0), hy_graph_operand(graph, original, 1));
    const HyNode sign = hy_lowering_sign(lowering, a, HY_NODE_ZERO, TRUE);
    return hy_graph_select(graph, (op == HY_OP_ADD ? hy_sign_is_negative : is_positive)(graph, sign),
                           HY_NODE_ZERO, node);
  }
  if (!hy_op_is_kink(op))
    return node;
  const HyNodeMap *map = &((HyLowering *)lowering)->branched;
  const HyNode a = hy_graph_operand(graph, original, 0),
               b = hy_graph_operand(graph, original, op != HY_OP_ABS);
  return hy_sign_select_branch(graph, op,
                               hy_lowering_sign(lowering, a, op == HY_OP_ABS ? HY_NODE_ZERO : b, TRUE),
                               hy_node_map_get(map, a), hy_node_map_get(map, b), node);
}

/* Whether a cheap node is the largest or least of some values, of which `part` is one. */
static gboolean is_extreme_of(const HyGraph *graph, HyNode node, HyNode part) {
  const HyOp op = hy_graph_op(graph, node);
  if (op != HY_OP_MIN && op != HY_OP_MAX)
    return node == part || is_size_of(graph, node, part);
  return is_extreme_of(graph, hy_graph_operand(graph, node, 0), part) ||
         is_extreme_of(graph, hy_graph_operand(graph, node, 1), part);
}

/* The sign of extreme - part, from the signs of the other values against it. Bounds would not see that the
 * part cancels. */
static HyNode sign_against_part(HyLowering *lowering, HyNode extreme, HyNode part) {
  HyGraph *graph = lowering->graph;
  if (!is_extreme_of(graph, extreme, part))
    return hy_lowering_sign(lowering, extreme, part, FALSE);
  if (extreme == part && hy_op_is_leaf(hy_graph_op(graph, part)))
    return HY_NODE_ZERO;
  if (extreme == part || is_size_of(graph, extreme, part)) {
    /* NaN if the part is. */
    const HyNode sign = hy_lowering_sign(lowering, part, HY_NODE_ZERO, FALSE);
    const HyNode zero = hy_graph_binary(graph, HY_OP_SUB, sign, sign);
    return extreme == part ? zero
                           : hy_graph_binary(graph, HY_OP_MAX, zero, hy_graph_unary(graph, HY_OP_NEG, sign));
  }
  const HyNode first = sign_against_part(lowering, hy_graph_operand(graph, extreme, 0), part);
  return hy_graph_binary(graph, hy_graph_op(graph, extreme), first,
                         sign_against_part(lowering, hy_graph_operand(graph, extreme, 1), part));
}

/* A switching curve such as x + v |v| or x + sign(v) |v|^1.5 has a vertex at v = 0, where f has no hold on
 * it. With a surface for v, and the term exactly 0 on it, the residual there is x, which the state can slide
 * along. */
static HyNode mark_vertex(HyGraph *graph, HyNode original, HyNode node, gpointer lowering) {
  const HyOp op = hy_graph_op(graph, node);
  if (op != HY_OP_MUL && op != HY_OP_POW && op != HY_OP_SQRT)
    return node;
  for (guint which = 0; which < (op == HY_OP_MUL ? 2 : 1); which++) {
    const HyNode size = hy_graph_operand(graph, node, which);
    const HyNode other = op == HY_OP_SQRT ? HY_NODE_ONE : hy_graph_operand(graph, node, 1 - which);
    if (op == HY_OP_MUL && hy_graph_op(graph, size) == HY_OP_SIGN &&
        (hy_graph_uses(graph, size) & HY_USES_LEVEL))
      return hy_graph_select(graph, size, node, HY_NODE_ZERO);
    if (hy_graph_op(graph, size) != HY_OP_ABS || !hy_node_moves(graph, size) ||
        hy_node_moves(graph, other) != (op == HY_OP_MUL))
      continue;
    const HyNode a = hy_graph_operand(graph, size, 0),
                 sign = hy_lowering_sign(lowering, a, HY_NODE_ZERO, FALSE);
    if (op == HY_OP_MUL)
      return hy_graph_binary(graph, op, other,
                             hy_sign_select_branch(graph, HY_OP_ABS, sign, a, a, HY_NODE_ZERO));
    return hy_graph_select(graph, hy_sign_compare(graph, HY_OP_EQ, sign),
                           hy_graph_binary(graph, HY_OP_POW, HY_NODE_ZERO, other), node);
  }
  return node;
}

/* A residual that lies flat on its edge has no root where it leaves. Its kink has, so that gets a surface. */
static HyNode sign_past_kinks(HyLowering *lowering, HyNode left, HyNode right) {
  HyGraph *graph = lowering->graph;
  if (lowering->is_optional || left == right || !hy_lowering_is_cheap(lowering, left) ||
      !hy_lowering_is_cheap(lowering, right))
    return hy_lowering_sign(lowering, left, right, lowering->is_optional);
  if (hy_graph_op(graph, left) == HY_OP_SUB && is_zero(graph, right))
    return sign_past_kinks(lowering, hy_graph_operand(graph, left, 0), hy_graph_operand(graph, left, 1));
  if (hy_graph_op(graph, right) == HY_OP_SUB && is_zero(graph, left))
    return sign_past_kinks(lowering, hy_graph_operand(graph, right, 1), hy_graph_operand(graph, right, 0));
  if (hy_node_moves(graph, right) && is_extreme_of(graph, left, right))
    return sign_against_part(lowering, left, right);
  if (hy_node_moves(graph, left) && is_extreme_of(graph, right, left))
    return hy_graph_unary(graph, HY_OP_NEG, sign_against_part(lowering, right, left));
  if (may_be_flat(graph, left) && may_be_flat(graph, right)) {
    left = hy_graph_import(graph, graph, left, &lowering->branched, branch_kink, lowering);
    right = hy_graph_import(graph, graph, right, &lowering->branched, branch_kink, lowering);
  } else if (!lowering->is_past_flow) {
    left = hy_graph_import(graph, graph, left, &lowering->vertices, mark_vertex, lowering);
    right = hy_graph_import(graph, graph, right, &lowering->vertices, mark_vertex, lowering);
  }
  return hy_lowering_sign(lowering, left, right, FALSE);
}

HyNode hy_lower_comparison(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyOp op = hy_graph_op(graph, node);
  const HyNode right = op == HY_OP_SIGN ? HY_NODE_ZERO : hy_graph_operand(graph, node, 1);
  const HyNode sign = sign_past_kinks(lowering, hy_graph_operand(graph, node, 0), right);
  return sign == HY_NODE_NONE ? node : hy_sign_compare(graph, op, sign);
}
