/* Which fault an expression needs, as an expression. */
#include "expr/hy-graph-private.h"
#include "expr/hy-walk.h"

static gboolean is_faultless(const HyGraph *graph, HyNode node, gconstpointer data) {
  return !(hy_graph_uses(graph, node) & HY_USES_FAULT);
}

static HyNode fault_of(const HyNodeMap *faults, HyNode node) {
  const HyNode fault = hy_node_map_get(faults, node);
  return fault == HY_NODE_NONE ? HY_NODE_ZERO : fault;
}

static HyNode first_of(HyGraph *graph, HyNode first, HyNode second) {
  return second == HY_NODE_ZERO ? first : hy_graph_select(graph, first, first, second);
}

/* A table has a table of faults. */
static HyNode faults_of_list(HyGraph *graph, const HyNodeMap *faults, HyNode list) {
  const guint count = hy_graph_operand_count(graph, list);
  g_autofree HyNode *entries = g_new(HyNode, count);
  for (guint i = 0; i < count; i++)
    entries[i] = fault_of(faults, hy_graph_operand(graph, list, i));
  return hy_graph_table_of_nodes(graph, entries, count);
}

static HyNode fault_of_entry(HyGraph *graph, HyNodeMap *faults, HyNode lookup) {
  const HyNode table = hy_graph_operand(graph, lookup, 1);
  const HyNode outside = fault_of(faults, hy_graph_operand(graph, lookup, 2));
  if (outside == HY_NODE_ZERO && is_faultless(graph, table, NULL))
    return HY_NODE_ZERO;
  if (!hy_node_is_mapped(graph, table, faults))
    hy_node_map_set(faults, table, hy_graph_table_of_zeros(graph, hy_graph_table_size(graph, table)));
  return hy_graph_lookup(graph, hy_graph_operand(graph, lookup, 0), hy_node_map_get(faults, table), outside);
}

/* The fault that a node needs once its first operand is known to need none. */
static HyNode later_fault(HyGraph *graph, HyNodeMap *faults, HyNode node) {
  const HyNode first = hy_graph_operand(graph, node, 0);
  const guint count = hy_graph_operand_count(graph, node);
  const HyNode second = count > 1 ? fault_of(faults, hy_graph_operand(graph, node, 1)) : HY_NODE_ZERO;
  switch (hy_graph_op(graph, node)) {
  case HY_OP_AND:
    return hy_graph_select(graph, first, second, HY_NODE_ZERO);
  case HY_OP_OR:
    return hy_graph_select(graph, first, HY_NODE_ZERO, second);
  case HY_OP_SELECT:
    return hy_graph_select(graph, first, second, fault_of(faults, hy_graph_operand(graph, node, 2)));
  case HY_OP_LOOKUP:
    return fault_of_entry(graph, faults, node);
  case HY_OP_SEARCH:
    return HY_NODE_ZERO;
  default: {
    HyNode fault = second;
    for (guint i = 2; i < count; i++)
      fault = first_of(graph, fault, fault_of(faults, hy_graph_operand(graph, node, i)));
    return fault;
  }
  }
}

HyNode hy_graph_needed_fault(HyGraph *graph, const HyNode *roots, guint count) {
  g_autoptr(GArray) order = hy_graph_reach_until(graph, roots, count, is_faultless, NULL);
  g_auto(HyNodeMap) faults = {0};
  for (guint i = 0; i < order->len && hy_graph_may_step(graph); i++) {
    const HyNode node = g_array_index(order, HyNode, i);
    if (hy_graph_op(graph, node) == HY_OP_FAULT) {
      hy_node_map_set(&faults, node, hy_graph_constant(graph, hy_graph_slot(graph, node)));
    } else if (hy_graph_op(graph, node) == HY_OP_LIST) {
      hy_node_map_set(&faults, node, faults_of_list(graph, &faults, node));
    } else {
      const HyNode first = fault_of(&faults, hy_graph_operand(graph, node, 0));
      hy_node_map_set(&faults, node, first_of(graph, first, later_fault(graph, &faults, node)));
    }
  }
  HyNode fault = HY_NODE_ZERO;
  for (guint i = 0; i < count; i++)
    fault = first_of(graph, fault, fault_of(&faults, roots[i]));
  return fault;
}
