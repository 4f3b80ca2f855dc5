#include "view/hy-slicing.h"

#include "expr/hy-walk.h"

typedef struct {
  const HySlice *slice;
  const double *point; /* t, j and the state */
  HyGraph *graph;
  HyNodeMap copies;
  GArray *held;
} Slicer;

static HyNode hold(Slicer *slicer, guint field) {
  const HyArcIndex *index = slicer->slice->solution;
  HyRange range = hy_arc_index_range(index, field, 0, hy_arc_index_arc(index)->n_rows);
  if (range.low < range.high)
    g_array_append_val(slicer->held, field);
  return hy_graph_constant(slicer->graph, slicer->point[field]);
}

/* Splits an operation of which one operand is a constant. */
static gboolean split(const HyGraph *graph, HyNode node, HyNode *variable, HyNode *constant) {
  guint place = hy_graph_is_constant(graph, hy_graph_operand(graph, node, 1), NULL);
  *constant = hy_graph_operand(graph, node, place);
  *variable = hy_graph_operand(graph, node, 1 - place);
  return hy_graph_is_constant(graph, *constant, NULL);
}

/* (x + a) + b as x + (a + b), or a sum over all the states would stay as long as it was. The rounding
 * differs, which no picture shows. */
static HyNode gather_constants(HyGraph *graph, HyNode node) {
  HyOp op = hy_graph_op(graph, node);
  HyNode inner, outer_constant, variable, inner_constant;
  if ((op != HY_OP_ADD && op != HY_OP_MIN && op != HY_OP_MAX && op != HY_OP_HYPOT) ||
      !split(graph, node, &inner, &outer_constant) || hy_graph_op(graph, inner) != op ||
      !split(graph, inner, &variable, &inner_constant))
    return node;
  return hy_graph_binary(graph, op, variable, hy_graph_binary(graph, op, inner_constant, outer_constant));
}

static HyNode substitute(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  Slicer *slicer = data;
  const HySlice *slice = slicer->slice;
  const HyGraph *source = slice->system->graph;
  switch (hy_graph_op(source, original)) {
  case HY_OP_PARAMETER:
    return hy_graph_constant(graph, slice->inputs->parameters[hy_graph_slot(source, original)]);
  case HY_OP_TIME:
    return hold(slicer, HY_ARC_T);
  case HY_OP_JUMP_COUNT:
    return hold(slicer, HY_ARC_J);
  case HY_OP_STATE:
    for (guint axis = 0; axis < 2; axis++)
      if (hy_graph_slot(source, original) == slice->states[axis])
        return hy_graph_state(graph, axis);
    return hold(slicer, HY_ARC_FIRST_COLUMN + hy_graph_slot(source, original));
  default:
    return gather_constants(graph, rebuilt);
  }
}

static HyNode import(Slicer *slicer, HyNode node) {
  return hy_graph_import(slicer->graph, slicer->slice->system->graph, node, &slicer->copies, substitute,
                         slicer);
}

static HyNode import_set(Slicer *slicer, HyBlockKind kind) {
  const GPtrArray *blocks = slicer->slice->system->blocks[kind];
  HyNode in_union = HY_NODE_ZERO;
  for (guint i = 0; i < blocks->len; i++)
    in_union = hy_graph_binary(slicer->graph, HY_OP_OR, in_union,
                               import(slicer, ((const HyBlock *)blocks->pdata[i])->condition));
  return in_union;
}

/* That of the first block that holds. */
static HyNode import_derivative(Slicer *slicer, guint state) {
  const GPtrArray *blocks = slicer->slice->system->blocks[HY_BLOCK_FLOW];
  HyNode derivative = HY_NODE_ZERO;
  for (guint i = blocks->len; i-- > 0;) {
    const HyBlock *block = blocks->pdata[i];
    derivative = hy_graph_select(slicer->graph, import(slicer, block->condition),
                                 import(slicer, block->values[state]), derivative);
  }
  return derivative;
}

static HyNode import_block_number(Slicer *slicer) {
  const GPtrArray *blocks = slicer->slice->system->blocks[HY_BLOCK_FLOW];
  HyNode number = hy_graph_constant(slicer->graph, NAN);
  for (guint i = blocks->len; i-- > 0;)
    number = hy_graph_select(slicer->graph, import(slicer, ((const HyBlock *)blocks->pdata[i])->condition),
                             hy_graph_constant(slicer->graph, i), number);
  return number;
}

/* A whole number that tells the sides of the node's surfaces apart; HY_NODE_ZERO if it has none. */
static HyNode find_side(HyGraph *graph, HyNode node) {
  switch (hy_graph_op(graph, node)) {
  case HY_OP_LT:
  case HY_OP_LE:
  case HY_OP_SIGN:
  case HY_OP_FLOOR:
  case HY_OP_CEIL:
  case HY_OP_ROUND:
  case HY_OP_FIX:
    return node;
  case HY_OP_EQ:
    return hy_graph_binary(graph, HY_OP_LT, hy_graph_operand(graph, node, 0),
                           hy_graph_operand(graph, node, 1));
  case HY_OP_ABS:
    return hy_graph_binary(graph, HY_OP_LT, hy_graph_operand(graph, node, 0), HY_NODE_ZERO);
  case HY_OP_MOD:
  case HY_OP_REM:
    return hy_graph_unary(graph, HY_OP_FLOOR,
                          hy_graph_binary(graph, HY_OP_DIV, hy_graph_operand(graph, node, 0),
                                          hy_graph_operand(graph, node, 1)));
  default:
    return HY_NODE_ZERO;
  }
}

/* A sum of the sides, with weights of which no two cancel. */
static HyNode make_region(HyGraph *graph, const HyNode sets[2]) {
  g_autoptr(GArray) nodes = hy_graph_reach(graph, sets, 2);
  HyNode sum = HY_NODE_ZERO;
  for (guint i = 0; i < nodes->len; i++) {
    HyNode side = find_side(graph, g_array_index(nodes, HyNode, i));
    HyNode weight = hy_graph_constant(graph, side == HY_NODE_ZERO ? 0 : sqrt(G_PI + i));
    sum = hy_graph_binary(graph, HY_OP_ADD, sum, hy_graph_binary(graph, HY_OP_MUL, weight, side));
  }
  return sum;
}

void hy_sliced_init(HySliced *sliced, const HySlice *slice) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  *sliced = (HySliced){.held = g_array_new(FALSE, FALSE, sizeof(guint))};
  Slicer slicer = {slice, hy_arc_row(hy_arc_index_arc(slice->solution), slice->row), graph,
                   .held = sliced->held};

  HyNode sets[3] = {import_set(&slicer, HY_BLOCK_FLOW)};
  sets[HY_SLICED_IN_D] = slice->sets || slice->functions ? import_set(&slicer, HY_BLOCK_JUMP) : HY_NODE_ZERO;
  sets[HY_SLICED_REGION] = make_region(graph, sets);
  sliced->n_held_in_sets = sliced->held->len;
  sliced->boxes = hy_formula_new(graph, sets, 2);
  sliced->points = hy_formula_new(graph, sets, 3);
  g_autoptr(GArray) operations = hy_graph_reach(graph, sets, 3);
  sliced->cost = operations->len;

  if (slice->borders)
    sliced->block = hy_formula_new(graph, (HyNode[]){import_block_number(&slicer)}, 1);

  /* With a mass matrix, f is not the direction of the flow. */
  if (slice->field && !slice->inputs->options.mass && !slice->system->option_nodes[HY_OPTION_MASS]) {
    HyNode flow[3] = {sets[HY_SLICED_IN_C]};
    for (guint axis = 0; axis < 2; axis++)
      flow[1 + axis] = import_derivative(&slicer, slice->states[axis]);
    sliced->flow = hy_formula_new(graph, flow, 3);
  }
  /* The functions are not sliced, and may read any state. */
  guint n_fields = slice->functions ? HY_ARC_FIRST_COLUMN + slice->inputs->n_states : 0;
  for (guint field = 0; field < n_fields && sliced->held->len <= HY_MAX_NAMED_HELD; field++) {
    gboolean is_read = field == HY_ARC_T   ? slice->functions->reads_t
                       : field == HY_ARC_J ? slice->functions->reads_j
                                           : field - HY_ARC_FIRST_COLUMN != slice->states[0] &&
                                                 field - HY_ARC_FIRST_COLUMN != slice->states[1];
    for (guint i = 0; i < sliced->held->len; i++)
      is_read &= g_array_index(sliced->held, guint, i) != field;
    if (is_read)
      hold(&slicer, field);
  }
  hy_node_map_clear(&slicer.copies);
}

void hy_sliced_clear(HySliced *sliced) {
  hy_formula_unref(sliced->boxes);
  hy_formula_unref(sliced->points);
  hy_formula_unref(sliced->flow);
  hy_formula_unref(sliced->block);
  g_array_unref(sliced->held);
}
