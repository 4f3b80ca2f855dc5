#include "expr/hy-shortening.h"

#include "expr/hy-graph-private.h"

HyShortening *hy_shortening_new(const HyGraph *graph, const HyNode *roots, guint count) {
  g_autoptr(HyTape) whole = hy_tape_new(graph, roots, count);
  for (guint i = 0; i < whole->length; i++)
    if (whole->code[i].op == HY_OP_CALL)
      return NULL;
  if (!hy_graph_may_allocate(graph, 2 * sizeof(HyNode) * graph->size))
    return NULL;
  HyShortening *shortening = g_new(HyShortening, 1);
  *shortening = (HyShortening){graph,
                               g_steal_pointer(&whole),
                               g_new(HyNode, graph->size),
                               graph->size,
                               g_new0(guint64, graph->size / 64 + 1),
                               g_new(HyNode, graph->size)};
  for (HyNode node = 0; node < graph->size; node++)
    shortening->stand_ins[node] = node;
  return shortening;
}

void hy_shortening_free(HyShortening *shortening) {
  hy_tape_unref(shortening->whole);
  g_free(shortening->stand_ins);
  g_free(shortening->marks);
  g_free(shortening->order);
  g_free(shortening);
}

static inline HyNode fold(const HyInstruction *step, const HyNode *stand_ins, const HyBounds *bounds) {
  const HyBounds *own = &bounds[step->result];
  if (own->low == own->high && (own->low == 0 || own->low == 1) && !(own->flaws & HY_MAY_BE_NAN))
    return own->low == 0 ? HY_NODE_ZERO : HY_NODE_ONE;
  const HyNode a = stand_ins[step->a], b = stand_ins[step->b];
  if (MIN(a, b) > HY_NODE_ONE)
    return step->result;
  switch (step->op) {
  case HY_OP_ADD:
  case HY_OP_OR:
    return a == HY_NODE_ZERO ? b : b == HY_NODE_ZERO ? a : step->result;
  case HY_OP_MUL:
  case HY_OP_AND:
    return a == HY_NODE_ONE ? b : b == HY_NODE_ONE ? a : step->result;
  case HY_OP_SUB:
    return b == HY_NODE_ZERO ? a : step->result;
  case HY_OP_SELECT:
    return a == HY_NODE_ONE ? b : a == HY_NODE_ZERO ? stand_ins[step->c] : step->result;
  default:
    return step->result;
  }
}

void hy_shortening_fold(HyShortening *shortening, const HyMachine *machine) {
  const HyTape *whole = shortening->whole;
  HyNode *stand_ins = shortening->stand_ins;
  const HyBounds *bounds = machine->bounds;
  for (const HyInstruction *step = whole->code, *end = step + whole->length; step < end; step++)
    stand_ins[step->result] = fold(step, stand_ins, bounds);
}

/* A lookup finds its operands through the graph, and so needs them in their own registers. */
static gboolean takes_stand_ins(HyOp op) {
  return op != HY_OP_LOOKUP && op != HY_OP_LIST;
}

/* Returns whether it is new. */
static inline gboolean mark(const HyShortening *shortening, HyNode node) {
  guint64 *word = &shortening->marks[node / 64], bit = (guint64)1 << node % 64;
  const gboolean is_new = !(*word & bit) & !hy_node_is_hoisted(shortening->graph, node, NULL);
  *word |= is_new ? bit : 0;
  return is_new;
}

HyTape *hy_shortening_cut(HyShortening *shortening, const HyNode *roots, guint count) {
  const HyGraph *graph = shortening->graph;
  const HyNode *stand_ins = shortening->stand_ins;
  gsize word = 0, n_marked = 0, n_found = 0;
  for (guint i = 0; i < count; i++) {
    n_marked += mark(shortening, stand_ins[roots[i]]);
    word = MAX(word, stand_ins[roots[i]] / 64);
  }
  HyNode *order = shortening->order + shortening->size;
  for (; n_found < n_marked; n_found++) {
    while (shortening->marks[word] == 0)
      word--;
    const guint bit = 63 - __builtin_clzll(shortening->marks[word]);
    const HyNode node = *--order = word * 64 + bit;
    shortening->marks[word] ^= (guint64)1 << bit;
    HyNode room[3];
    guint n_operands = 0;
    const HyNode *operands = hy_graph_operands(graph, node, room, &n_operands);
    for (guint i = 0; i < n_operands; i++)
      n_marked +=
          mark(shortening, takes_stand_ins(graph->nodes[node].op) ? stand_ins[operands[i]] : operands[i]);
  }
  HyTape *tape = hy_tape_of_nodes(graph, order, n_found);
  for (HyInstruction *step = tape->code; step < tape->code + tape->length; step++)
    if (takes_stand_ins(step->op))
      *step =
          (HyInstruction){step->op, step->result, stand_ins[step->a], stand_ins[step->b], stand_ins[step->c]};
  return tape;
}
