#include "solve/plan/hy-lowering-private.h"

/* Each surface is evaluated on its own, so the n comparisons of a long max() would cost n² operations. */
#define MAX_OPTIONAL_COST 400

static guint hash_surface(gconstpointer data) {
  const HySurface *surface = data;
  return surface->left * 2654435761u + surface->right;
}

static gboolean same_surface(gconstpointer x, gconstpointer y) {
  const HySurface *a = x, *b = y;
  return a->left == b->left && a->right == b->right && a->edges == b->edges && a->table == b->table &&
         a->is_averaged == b->is_averaged;
}

HyLowering *hy_lowering_new(HyGraph *graph, const HyVectorField *field, const HyNode *states,
                            GPtrArray *surfaces, GArray *clocks) {
  HyLowering *lowering = g_new(HyLowering, 1);
  *lowering = (HyLowering){graph,
                           field,
                           field->graph,
                           states,
                           surfaces,
                           clocks,
                           g_hash_table_new(hash_surface, same_surface),
                           .costs = g_array_new(FALSE, FALSE, sizeof(guint)),
                           .readings = g_byte_array_new()};
  return lowering;
}

void hy_lowering_free(HyLowering *lowering) {
  g_hash_table_unref(lowering->known);
  hy_node_map_clear(&lowering->stepped);
  hy_node_map_clear(&lowering->smooth);
  hy_node_map_clear(&lowering->branched);
  hy_node_map_clear(&lowering->vertices);
  hy_node_map_clear(&lowering->rates);
  g_array_unref(lowering->costs);
  g_byte_array_unref(lowering->readings);
  g_free(lowering);
}

gboolean hy_lowering_is_cheap(HyLowering *lowering, HyNode node) {
  const HyGraph *graph = lowering->graph;
  for (HyNode next = lowering->costs->len; next <= node; next++) {
    const guint count = hy_graph_uses(graph, next) & ~(HY_USES_PARAMETER | HY_USES_FAULT)
                            ? hy_graph_operand_count(graph, next)
                            : 0;
    guint cost = count > 0;
    for (guint i = 0; i < count && cost < MAX_OPTIONAL_COST; i++)
      cost += g_array_index(lowering->costs, guint, hy_graph_operand(graph, next, i));
    g_array_append_val(lowering->costs, cost);
  }
  return g_array_index(lowering->costs, guint, node) < MAX_OPTIONAL_COST &&
         !(hy_graph_uses(graph, node) & (HY_USES_RANDOM | HY_USES_OPAQUE));
}

static HyNode known_level(const HyLowering *lowering, const HySurface *wanted) {
  const HySurface *surface = g_hash_table_lookup(lowering->known, wanted);
  return surface != NULL ? surface->level : HY_NODE_NONE;
}

HyNode hy_lowering_level(HyLowering *lowering, const HySurface *wanted, gboolean is_optional) {
  const HyNode known = known_level(lowering, wanted);
  if (known != HY_NODE_NONE ||
      (is_optional && (lowering->is_closed || !hy_lowering_is_cheap(lowering, wanted->left) ||
                       !hy_lowering_is_cheap(lowering, wanted->right))))
    return known;
  HySurface *surface =
      hy_surface_new(lowering->graph, lowering->surfaces->len, wanted->left, wanted->right, wanted->edges);
  surface->table = wanted->table;
  surface->table_size = wanted->table_size;
  if (wanted->is_averaged) {
    /* What holds for its sides now may not for their means. */
    surface->state = HY_NO_STATE;
    surface->is_averaged = surface->is_nested = surface->needs_run = TRUE;
    surface->is_cone = FALSE;
    surface->written[0] = wanted->left;
    surface->written[1] = wanted->right;
  }
  surface->level = hy_graph_leaf(lowering->graph, HY_OP_LEVEL, lowering->surfaces->len);
  g_ptr_array_add(lowering->surfaces, surface);
  g_hash_table_add(lowering->known, surface);
  return surface->level;
}

static HyReading reading_of(HyLowering *lowering, HyNode node) {
  const HyGraph *graph = lowering->graph;
  GByteArray *readings = lowering->readings;
  if (!(hy_graph_uses(graph, node) & HY_USES_LEVEL))
    return 0;
  for (HyNode next = readings->len; next <= node; next++) {
    guint8 reading = 0;
    if (hy_graph_op(graph, next) == HY_OP_LEVEL) {
      const HySurface *surface = g_ptr_array_index(lowering->surfaces, hy_graph_slot(graph, next));
      reading = (surface->roles & HY_ROLE_SWITCH) || surface->is_averaged ? HY_READS_SWITCH : 0;
    }
    for (guint i = 0; i < hy_graph_operand_count(graph, next); i++)
      reading |= readings->data[hy_graph_operand(graph, next, i)];
    if (reading != 0 && hy_node_is_mapped(graph, next, &lowering->rates))
      reading |= HY_READS_RATE;
    g_byte_array_append(readings, &reading, 1);
  }
  return readings->data[node];
}

void hy_lowering_note_rates(HyLowering *lowering, const HyNode *rates, guint count) {
  for (guint i = 0; i < count; i++)
    hy_node_map_set(&lowering->rates, rates[i], rates[i]);
}

void hy_lowering_average(HyLowering *lowering, HyReading reading) {
  lowering->averaged = reading;
}

gboolean hy_lowering_reads_switch(HyLowering *lowering, HyNode lowered) {
  return reading_of(lowering, lowered) != 0;
}

/* The sides stay whole, and get a surface even if only levels change them, since their means may move. A
 * comparison that f makes too keeps f's surface. */
static HyNode lower_averaged(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyOp op = hy_graph_op(graph, node);
  const HyNode a = hy_graph_operand(graph, node, 0),
               b = op == HY_OP_SIGN ? HY_NODE_ZERO : hy_graph_operand(graph, node, 1);
  const gboolean was_closed = lowering->is_closed;
  lowering->is_closed = TRUE;
  HyNode sign = hy_node_moves(graph, node) ? hy_lowering_sign(lowering, a, b, TRUE) : HY_NODE_NONE;
  lowering->is_closed = was_closed;
  if (sign != HY_NODE_NONE)
    return hy_sign_compare(graph, op, sign);
  const HySurface wanted = {.left = MAX(a, b), .right = MIN(a, b), .is_averaged = TRUE};
  sign = hy_lowering_level(lowering, &wanted, lowering->is_optional);
  return sign == HY_NODE_NONE
             ? node
             : hy_sign_compare(graph, op, a < b ? hy_graph_unary(graph, HY_OP_NEG, sign) : sign);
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
    wanted.table = hy_graph_table_numbers(graph, hy_graph_operand(graph, node, 1));
    wanted.table_size = hy_graph_table_size(graph, hy_graph_operand(graph, node, 1));
  }
  const HyNode level = hy_lowering_level(lowering, &wanted, lowering->is_optional);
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
      lowering->is_optional ? known_level(lowering, &wanted) : hy_lowering_level(lowering, &wanted, FALSE);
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
  const HyNode x_sign = hy_node_moves(graph, x) ? hy_lowering_sign(lowering, x, HY_NODE_ZERO, FALSE) : x;
  const HyNode is_below = hy_sign_is_negative(graph, hy_lowering_sign(lowering, y, HY_NODE_ZERO, FALSE));
  const HyNode cut =
      hy_graph_select(graph, is_below, hy_graph_constant(graph, -G_PI), hy_graph_constant(graph, G_PI));
  const HyNode opposite = hy_graph_binary(graph, HY_OP_ATAN2, hy_graph_unary(graph, HY_OP_NEG, y),
                                          hy_graph_unary(graph, HY_OP_NEG, x));
  return hy_graph_select(graph, hy_sign_is_negative(graph, x_sign),
                         hy_graph_binary(graph, HY_OP_ADD, cut, opposite), node);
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
  return hy_graph_binary(
      graph, HY_OP_MUL, factor,
      hy_sign_compare(graph, HY_OP_SIGN, hy_lowering_sign(lowering, a, HY_NODE_ZERO, FALSE)));
}

/* In a jump, the sides of a surface that the point is on are equal, so sqrt(r^2 - x^2) is 0 and not NaN. */
static HyNode lower_root(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyNode sign = lowering->is_optional
                          ? hy_lowering_sign(lowering, hy_graph_operand(graph, node, 0), HY_NODE_ZERO, TRUE)
                          : HY_NODE_NONE;
  return sign == HY_NODE_NONE
             ? node
             : hy_graph_select(graph, hy_sign_compare(graph, HY_OP_EQ, sign), HY_NODE_ZERO, node);
}

static HyNode lower_noise(HyLowering *lowering, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyNode tick = hy_graph_operand(graph, node, 1);
  g_assert(hy_graph_op(graph, tick) == HY_OP_TICK);
  const HyClock clock = {hy_graph_leaf(graph, HY_OP_HELD, lowering->field->n_states + lowering->clocks->len),
                         hy_graph_op(graph, node), hy_graph_operand(graph, node, 0),
                         hy_graph_operand(graph, tick, 1)};
  g_array_append_val(lowering->clocks, clock);
  return clock.draw;
}

static HyNode lower_operation(HyLowering *lowering, HyNode original, HyNode node) {
  HyGraph *graph = lowering->graph;
  const HyOp op = hy_graph_op(lowering->source, original);
  if (op == HY_OP_STATE)
    return lowering->states[hy_graph_slot(lowering->source, original)];
  if (lowering->averaged != 0 && hy_graph_op(graph, node) == op &&
      (op == HY_OP_SIGN || hy_op_has(op, HY_OP_COMPARES)) &&
      (reading_of(lowering, node) & lowering->averaged))
    return lower_averaged(lowering, node);
  if (hy_graph_op(graph, node) != op || !hy_node_moves(graph, node) ||
      hy_vector_field_is_elimination(lowering->field, original))
    return node;
  switch (op) {
  case HY_OP_LT:
  case HY_OP_LE:
  case HY_OP_EQ:
  case HY_OP_SIGN:
    return hy_lower_comparison(lowering, node);
  case HY_OP_FLOOR:
  case HY_OP_CEIL:
  case HY_OP_ROUND:
  case HY_OP_FIX:
  case HY_OP_SEARCH:
    return lower_stair(lowering, node);
  case HY_OP_NOISE:
  case HY_OP_EVEN_NOISE:
    return lowering->is_closed ? node : lower_noise(lowering, node);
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
  return hy_sign_select_branch(
      lowering->graph, op, hy_lowering_sign(lowering, hy_lower(lowering, a), right, TRUE),
      hy_node_map_get(&lowering->smooth, a), hy_node_map_get(&lowering->smooth, b), node);
}

static gboolean has_domain(const HyGraph *graph, HyNode node) {
  const HyOp op = hy_graph_op(graph, node);
  double exponent = 0;
  if (op == HY_OP_POW)
    return !hy_graph_is_constant(graph, hy_graph_operand(graph, node, 1), &exponent) ||
           exponent != floor(exponent);
  return op == HY_OP_SQRT || op == HY_OP_LOG || op == HY_OP_LOG2 || op == HY_OP_LOG10 || op == HY_OP_ASIN ||
         op == HY_OP_ACOS;
}

/* In sqrt(abs(x)) or max(x, 0)^1.5 the kink keeps the result real, which a fixed branch would not past its
 * surface. So that branch is mirrored back into the domain, unless the operand as it is written is outside
 * too. Held at the edge instead, it would be flat, and a step could pass over all the rest of it. */
static HyNode keep_in_domain(HyGraph *graph, HyNode node, HyNode written) {
  const HyOp op = hy_graph_op(graph, node);
  const HyNode fixed = hy_graph_operand(graph, node, 0);
  if (fixed == written)
    return node;
  HyNode mirrored = hy_graph_unary(graph, HY_OP_ABS, fixed),
         is_outside = hy_graph_binary(graph, HY_OP_LT, written, HY_NODE_ZERO);
  if (op == HY_OP_ASIN || op == HY_OP_ACOS) {
    mirrored = hy_graph_select(graph, hy_graph_binary(graph, HY_OP_GT, mirrored, HY_NODE_ONE),
                               hy_graph_binary(graph, HY_OP_DIV, HY_NODE_ONE, fixed), fixed);
    is_outside = hy_graph_binary(graph, HY_OP_GT, hy_graph_unary(graph, HY_OP_ABS, written), HY_NODE_ONE);
  }
  const HyNode operands[] = {hy_graph_select(graph, is_outside, written, mirrored),
                             op == HY_OP_POW ? hy_graph_operand(graph, node, 1) : 0};
  return hy_graph_with_operands(graph, node, operands);
}

static HyNode lower_bend(HyGraph *graph, HyNode original, HyNode node, gpointer data) {
  HyLowering *lowering = data;
  const HyOp op = hy_graph_op(lowering->source, original);
  const HyNode stepped = hy_lower(lowering, original);
  if (hy_vector_field_is_elimination(lowering->field, original))
    return node;
  if (hy_op_is_kink(op))
    return fix_branch(lowering, original, node);
  if (hy_graph_op(graph, node) == op && hy_graph_op(graph, stepped) == op && has_domain(graph, node))
    return keep_in_domain(graph, node, hy_graph_operand(graph, stepped, 0));
  /* Remainders, angles and quotients that were rewritten stay so. */
  return hy_graph_op(graph, stepped) != op || op == HY_OP_ATAN2 ? stepped : node;
}

HyNode hy_lower_smooth(HyLowering *lowering, HyNode node) {
  hy_lower(lowering, node);
  return hy_graph_import(lowering->graph, lowering->source, node, &lowering->smooth, lower_bend, lowering);
}

HyNode hy_lower_in_jump_set(HyLowering *lowering, HyNode node) {
  lowering->is_past_flow = TRUE;
  return hy_lower(lowering, node);
}

HyNode hy_lower_at_jump(HyLowering *lowering, HyNode node) {
  lowering->is_optional = TRUE;
  return hy_lower(lowering, node);
}

HyNode hy_lower_output(HyLowering *lowering, HyNode node) {
  lowering->is_optional = lowering->is_closed = TRUE;
  return hy_lower(lowering, node);
}
