#include "hy-lowering.h"

#include "hy-walk.h"

/* Each surface is evaluated on its own, so the n comparisons of a long max() would cost n² operations. */
#define MOST_OPTIONAL_COST 400

struct HyLowering {
  HyGraph *graph;
  const HyField *field;
  const HyGraph *source; /* the field's */
  const HyNode *states;
  GPtrArray *surfaces;
  GHashTable *known; /* a set of the surfaces */
  HyNodeMap stepped, smooth;
  HyNodeMap branched; /* within `graph` */
  GArray *costs;      /* guint for each node: its size as a tree, up to the limit */
  gboolean is_optional;
};

static guint hash_surface(gconstpointer data) {
  const HySurface *surface = data;
  return surface->left * 2654435761u + surface->right;
}

static gboolean same_surface(gconstpointer x, gconstpointer y) {
  const HySurface *a = x, *b = y;
  return a->left == b->left && a->right == b->right && a->edges == b->edges && a->table == b->table;
}

HyLowering *hy_lowering_new(HyGraph *graph, const HyField *field, const HyNode *states, GPtrArray *surfaces) {
  HyLowering *lowering = g_new(HyLowering, 1);
  *lowering = (HyLowering){graph,
                           field,
                           field->graph,
                           states,
                           surfaces,
                           g_hash_table_new(hash_surface, same_surface),
                           .costs = g_array_new(FALSE, FALSE, sizeof(guint))};
  return lowering;
}

void hy_lowering_free(HyLowering *lowering) {
  g_hash_table_unref(lowering->known);
  hy_node_map_clear(&lowering->stepped);
  hy_node_map_clear(&lowering->smooth);
  hy_node_map_clear(&lowering->branched);
  g_array_unref(lowering->costs);
  g_free(lowering);
}

static gboolean is_cheap(HyLowering *lowering, HyNode node) {
  const HyGraph *graph = lowering->graph;
  for (HyNode next = lowering->costs->len; next <= node; next++) {
    const guint count =
        hy_graph_uses(graph, next) & ~HY_USES_PARAMETER ? hy_graph_operand_count(graph, next) : 0;
    guint cost = count > 0;
    for (guint i = 0; i < count && cost < MOST_OPTIONAL_COST; i++)
      cost += g_array_index(lowering->costs, guint, hy_graph_operand(graph, next, i));
    g_array_append_val(lowering->costs, cost);
  }
  return g_array_index(lowering->costs, guint, node) < MOST_OPTIONAL_COST &&
         !(hy_graph_uses(graph, node) & (HY_USES_RANDOM | HY_USES_OPAQUE));
}

static HyNode known_level(const HyLowering *lowering, const HySurface *wanted) {
  const HySurface *surface = g_hash_table_lookup(lowering->known, wanted);
  return surface != NULL ? surface->level : HY_NODE_NONE;
}

/* HY_NODE_NONE if the surface is optional and not worth having. */
static HyNode level_of(HyLowering *lowering, const HySurface *wanted, gboolean is_optional) {
  const HyNode known = known_level(lowering, wanted);
  if (known != HY_NODE_NONE ||
      (is_optional && !(is_cheap(lowering, wanted->left) && is_cheap(lowering, wanted->right))))
    return known;
  HySurface *surface = hy_surface_new(lowering->graph, wanted->left, wanted->right, wanted->edges);
  surface->table = wanted->table;
  surface->table_size = wanted->table_size;
  surface->level = hy_graph_leaf(lowering->graph, HY_OP_LEVEL, lowering->surfaces->len);
  g_ptr_array_add(lowering->surfaces, surface);
  g_hash_table_add(lowering->known, surface);
  return surface->level;
}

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

/* A node that has the sign of left - right, of which one must move; or HY_NODE_NONE. */
static HyNode sign_of(HyLowering *lowering, HyNode left, HyNode right, gboolean is_optional) {
  HySurface sides = {.left = left, .right = right};
  gboolean is_flipped = FALSE;
  while (simplify_comparison(lowering->graph, &sides, &is_flipped))
    continue;
  const HyNode level = level_of(lowering, &sides, is_optional);
  return is_flipped && level != HY_NODE_NONE ? hy_graph_unary(lowering->graph, HY_OP_NEG, level) : level;
}

static HyNode is_negative(HyGraph *graph, HyNode sign) {
  if (hy_graph_op(graph, sign) == HY_OP_NEG)
    return hy_graph_binary(graph, HY_OP_GT, hy_graph_operand(graph, sign, 0), HY_NODE_ZERO);
  return hy_graph_binary(graph, HY_OP_LT, sign, HY_NODE_ZERO);
}

static HyNode is_positive(HyGraph *graph, HyNode sign) {
  return is_negative(graph, hy_graph_unary(graph, HY_OP_NEG, sign));
}

/* A level of ±1/2 is past the edge for an ordering and on it for ==: see hy_point_overshoot(). */
static HyNode compare_sign(HyGraph *graph, HyOp op, HyNode sign) {
  if (op == HY_OP_SIGN)
    return hy_graph_unary(graph, op, sign);
  if (op == HY_OP_EQ)
    return hy_graph_binary(graph, HY_OP_LT, hy_graph_unary(graph, HY_OP_ABS, sign), HY_NODE_ONE);
  if (hy_graph_op(graph, sign) == HY_OP_NEG)
    return hy_graph_binary(graph, op, HY_NODE_ZERO, hy_graph_operand(graph, sign, 0));
  return hy_graph_binary(graph, op, sign, HY_NODE_ZERO);
}

/* `kink`, which is abs(a), min(a, b) or max(a, b), with its branch chosen by `sign` unless that is
 * HY_NODE_NONE. */
static HyNode select_branch(HyGraph *graph, HyOp op, HyNode sign, HyNode a, HyNode b, HyNode kink) {
  if (sign == HY_NODE_NONE)
    return kink;
  const HyNode if_below = op == HY_OP_ABS ? hy_graph_unary(graph, HY_OP_NEG, a) : op == HY_OP_MIN ? a : b;
  const HyNode if_above = op == HY_OP_MIN ? b : a;
  return hy_graph_select(graph, is_negative(graph, sign), if_below,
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
    const HyNode sign = sign_of(lowering, a, HY_NODE_ZERO, TRUE);
    return hy_graph_select(graph, (op == HY_OP_ADD ? is_negative : is_positive)(graph, sign), HY_NODE_ZERO,
                           node);
  }
  if (!hy_op_is_kink(op))
    return node;
  const HyNodeMap *map = &((HyLowering *)lowering)->branched;
  const HyNode a = hy_graph_operand(graph, original, 0),
               b = hy_graph_operand(graph, original, op != HY_OP_ABS);
  return select_branch(graph, op, sign_of(lowering, a, op == HY_OP_ABS ? HY_NODE_ZERO : b, TRUE),
                       hy_node_map_get(map, a), hy_node_map_get(map, b), node);
}

/* A residual that lies flat on its edge has no root where it leaves. Its kink has, so that gets a surface. */
static HyNode lower_comparison(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyOp op = hy_graph_op(graph, node);
  HyNode sides[] = {hy_graph_operand(graph, node, 0),
                    op == HY_OP_SIGN ? HY_NODE_ZERO : hy_graph_operand(graph, node, 1)};
  gboolean is_flat = !lowering->is_optional;
  for (guint i = 0; i < 2 && is_flat; i++)
    is_flat = is_cheap(lowering, sides[i]) && may_be_flat(graph, sides[i]);
  for (guint i = 0; i < 2 && is_flat; i++)
    sides[i] = hy_graph_import(graph, graph, sides[i], &lowering->branched, branch_kink, lowering);
  const HyNode sign = sign_of(lowering, sides[0], sides[1], lowering->is_optional);
  return sign == HY_NODE_NONE ? node : compare_sign(graph, op, sign);
}

static HyNode half_of(HyGraph *graph, HyNode level) {
  return hy_graph_binary(graph, HY_OP_MUL, hy_graph_constant(graph, 0.5), level);
}

/* Half the level lies on the same step as the residual, and so can stand for it. */
static HyNode lower_stair(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyOp op = hy_graph_op(graph, node);
  HySurface wanted = {.left = hy_graph_operand(graph, node, 0), .edges = HY_EDGES_WHOLE};
  wanted.right = hy_graph_constant(graph, op == HY_OP_ROUND ? 0.5 : 0);
  if (op == HY_OP_SEARCH) {
    wanted.edges = HY_EDGES_TABLE;
    wanted.table = hy_graph_table(graph, node, &wanted.table_size);
  }
  const HyNode level = level_of(lowering, &wanted, lowering->is_optional);
  if (level == HY_NODE_NONE)
    return node;
  const HyNode stand_in = hy_graph_binary(graph, HY_OP_ADD, half_of(graph, level), wanted.right);
  return hy_graph_unary(graph, op == HY_OP_SEARCH ? HY_OP_FLOOR : op, stand_in);
}

static HyNode lower_remainder(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const gboolean is_mod = hy_graph_op(graph, node) == HY_OP_MOD;
  const HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, 1);
  const HySurface wanted = {.left = hy_graph_binary(graph, HY_OP_DIV, a, b), .edges = HY_EDGES_WHOLE};
  const HyNode level =
      lowering->is_optional ? known_level(lowering, &wanted) : level_of(lowering, &wanted, FALSE);
  if (level == HY_NODE_NONE)
    return node;
  const HyNode turns = hy_graph_unary(graph, is_mod ? HY_OP_FLOOR : HY_OP_FIX, half_of(graph, level));
  const HyNode rest = hy_graph_binary(graph, HY_OP_SUB, a, hy_graph_binary(graph, HY_OP_MUL, b, turns));
  const HyNode is_whole = hy_graph_binary(graph, HY_OP_EQ, turns, half_of(graph, level));
  const HyNode result = hy_graph_select(graph, is_whole, HY_NODE_ZERO, rest);
  return hy_node_moves(graph, b) ? result : hy_graph_select(graph, b, result, node);
}

/* Continues the angle past its cut along the negative x axis, from the side that the level names. */
static HyNode lower_angle(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyNode y = hy_graph_operand(graph, node, 0), x = hy_graph_operand(graph, node, 1);
  if (lowering->is_optional || !hy_node_moves(graph, y))
    return node;
  const HyNode x_sign = hy_node_moves(graph, x) ? sign_of(lowering, x, HY_NODE_ZERO, FALSE) : x;
  const HyNode is_below = is_negative(graph, sign_of(lowering, y, HY_NODE_ZERO, FALSE));
  const HyNode cut =
      hy_graph_select(graph, is_below, hy_graph_constant(graph, -G_PI), hy_graph_constant(graph, G_PI));
  const HyNode opposite = hy_graph_binary(graph, HY_OP_ATAN2, hy_graph_unary(graph, HY_OP_NEG, y),
                                          hy_graph_unary(graph, HY_OP_NEG, x));
  return hy_graph_select(graph, is_negative(graph, x_sign), hy_graph_binary(graph, HY_OP_ADD, cut, opposite),
                         node);
}

/* k * a / abs(a) is how sign(a) is often written. */
static HyNode lower_quotient(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyNode top = hy_graph_operand(graph, node, 0), bottom = hy_graph_operand(graph, node, 1);
  if (lowering->is_optional || hy_graph_op(graph, bottom) != HY_OP_ABS || !hy_node_moves(graph, bottom))
    return node;
  const HyNode a = hy_graph_operand(graph, bottom, 0);
  HyNode factor = top == a ? HY_NODE_ONE : HY_NODE_NONE;
  if (top == hy_graph_unary(graph, HY_OP_NEG, a))
    factor = hy_graph_constant(graph, -1);
  for (guint which = 0; which < 2 && hy_graph_op(graph, top) == HY_OP_MUL; which++)
    if (hy_graph_operand(graph, top, which) == a)
      factor = hy_graph_operand(graph, top, 1 - which);
  if (factor == HY_NODE_NONE)
    return node;
  return hy_graph_binary(graph, HY_OP_MUL, factor,
                         compare_sign(graph, HY_OP_SIGN, sign_of(lowering, a, HY_NODE_ZERO, FALSE)));
}

/* In a jump, the sides of a surface that the point is on are equal, so sqrt(r^2 - x^2) is 0 and not NaN. */
static HyNode lower_root(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyNode sign = lowering->is_optional
                          ? sign_of(lowering, hy_graph_operand(graph, node, 0), HY_NODE_ZERO, TRUE)
                          : HY_NODE_NONE;
  return sign == HY_NODE_NONE
             ? node
             : hy_graph_select(graph, compare_sign(graph, HY_OP_EQ, sign), HY_NODE_ZERO, node);
}

static HyNode lower_operation(HyLowering *lowering, HyNode original, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyOp op = hy_graph_op(lowering->source, original);
  if (op == HY_OP_STATE)
    return lowering->states[hy_graph_slot(lowering->source, original)];
  if (hy_graph_op(graph, node) != op || !hy_node_moves(graph, node) ||
      hy_field_is_elimination(lowering->field, original))
    return node;
  switch (op) {
  case HY_OP_LT:
  case HY_OP_LE:
  case HY_OP_EQ:
  case HY_OP_SIGN:
    return lower_comparison(lowering, node);
  case HY_OP_FLOOR:
  case HY_OP_CEIL:
  case HY_OP_ROUND:
  case HY_OP_FIX:
  case HY_OP_SEARCH:
    return lower_stair(lowering, node);
  case HY_OP_MOD:
  case HY_OP_REM:
    return lower_remainder(lowering, node);
  case HY_OP_ATAN2:
    return lower_angle(lowering, node);
  case HY_OP_DIV:
    return lower_quotient(lowering, node);
  case HY_OP_SQRT:
    return lower_root(lowering, node);
  default:
    return node;
  }
}

static HyNode lower_step(HyGraph *graph, HyNode original, HyNode node, gpointer data) {
  HyLowering *lowering = data;
  const HyNode stepped = lower_operation(lowering, original, node);
  /* These are smooth as they are, so hy_lower_smooth() need not look below them. */
  if (!hy_node_moves(graph, stepped) || hy_op_is_leaf(hy_graph_op(lowering->source, original)))
    hy_node_map_set(&lowering->smooth, original, stepped);
  return stepped;
}

HyNode hy_lower(HyLowering *lowering, HyNode node) {
  return hy_graph_import(lowering->graph, lowering->source, node, &lowering->stepped, lower_step, lowering);
}

/* `a` and `b` are the operands as they are in the source, whose order the folded nodes may not keep. */
static HyNode fix_branch(HyLowering *lowering, HyNode original, HyNode node) {
  const HyOp op = hy_graph_op(lowering->source, original);
  const HyNode a = hy_graph_operand(lowering->source, original, 0);
  const HyNode b = op == HY_OP_ABS ? a : hy_graph_operand(lowering->source, original, 1);
  const HyNode right = op == HY_OP_ABS ? HY_NODE_ZERO : hy_lower(lowering, b);
  return select_branch(lowering->graph, op, sign_of(lowering, hy_lower(lowering, a), right, TRUE),
                       hy_node_map_get(&lowering->smooth, a), hy_node_map_get(&lowering->smooth, b), node);
}

static HyNode lower_bend(HyGraph *graph, HyNode original, HyNode node, gpointer data) {
  HyLowering *lowering = data;
  const HyOp op = hy_graph_op(lowering->source, original);
  const HyNode stepped = hy_lower(lowering, original);
  if (hy_field_is_elimination(lowering->field, original))
    return node;
  if (hy_op_is_kink(op))
    return fix_branch(lowering, original, node);
  /* In sqrt(abs(x)) the abs keeps the root real, which a fixed branch would not. */
  const gboolean has_domain = (op >= HY_OP_SQRT && op <= HY_OP_LOG10 && op != HY_OP_EXP) || op == HY_OP_POW ||
                              op == HY_OP_ASIN || op == HY_OP_ACOS;
  if (has_domain &&
      hy_op_is_kink(hy_graph_op(lowering->source, hy_graph_operand(lowering->source, original, 0))))
    return stepped;
  /* Remainders, angles and quotients that were rewritten stay so. */
  return hy_graph_op(graph, stepped) != op || op == HY_OP_ATAN2 ? stepped : node;
}

HyNode hy_lower_smooth(HyLowering *lowering, HyNode node) {
  hy_lower(lowering, node);
  return hy_graph_import(lowering->graph, lowering->source, node, &lowering->smooth, lower_bend, lowering);
}

HyNode hy_lower_at_jump(HyLowering *lowering, HyNode node) {
  lowering->is_optional = TRUE;
  return hy_lower(lowering, node);
}
