#include "app/window/hy-switches.h"

#include <math.h>

static gboolean is_parameter(const HyGraph *graph, HyNode node, guint slot) {
  return hy_graph_op(graph, node) == HY_OP_PARAMETER && hy_graph_slot(graph, node) == slot;
}

static gboolean is_among(const HyGraph *graph, const HyNode *nodes, guint count, guint slot) {
  for (guint i = 0; i < count; i++)
    if (is_parameter(graph, nodes[i], slot))
      return TRUE;
  return FALSE;
}

static gboolean is_in_array(const HyGraph *graph, const GArray *nodes, guint slot) {
  return nodes && is_among(graph, (const HyNode *)nodes->data, nodes->len, slot);
}

/* As in x' = p, where it is the operand of nothing. */
static gboolean is_a_value_itself(const HySystem *system, guint slot) {
  const HyGraph *graph = system->graph;
  gboolean found = is_in_array(graph, system->parameters.nodes, slot) ||
                   is_in_array(graph, system->states.nodes, slot) ||
                   is_in_array(graph, system->outputs.nodes, slot);
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    found |= is_in_array(graph, system->option_nodes[option], slot);
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++) {
    for (guint i = 0; i < system->blocks[kind]->len; i++) {
      const HyBlock *block = system->blocks[kind]->pdata[i];
      found |= is_among(graph, block->values, hy_variables_slot_count(&system->states), slot);
    }
  }
  return found;
}

static gboolean tests_operand(const HyGraph *graph, HyNode node, guint which) {
  HyOp op = hy_graph_op(graph, node);
  double other;
  if (op == HY_OP_EQ || op == HY_OP_LT || op == HY_OP_LE)
    return hy_graph_is_constant(graph, hy_graph_operand(graph, node, 1 - which), &other) &&
           other - floor(other) == (op == HY_OP_EQ ? 0 : 0.5);
  return op == HY_OP_AND || op == HY_OP_OR || (op == HY_OP_SELECT && which == 0);
}

gboolean hy_parameter_is_switch(const HySystem *system, guint slot) {
  const HyGraph *graph = system->graph;
  gboolean is_tested = FALSE;
  for (HyNode node = 0; node < hy_graph_size(graph); node++) {
    for (guint i = 0; i < hy_graph_operand_count(graph, node); i++) {
      if (!is_parameter(graph, hy_graph_operand(graph, node, i), slot))
        continue;
      if (!tests_operand(graph, node, i))
        return FALSE;
      is_tested = TRUE;
    }
  }
  return is_tested && !is_a_value_itself(system, slot);
}
