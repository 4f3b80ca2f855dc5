/* Tables, and looking things up in them. A table is a node of its own, so that however many lookups share it,
 * it is stored, copied and differentiated once. */
#include "expr/hy-graph-private.h"

/* A list this short takes less room as nodes than as numbers. */
#define SHORT_LIST 16

HyNode hy_graph_table_of_numbers(HyGraph *graph, const double *numbers, guint count) {
  g_autoptr(GBytes) bytes = g_bytes_new(numbers, count * sizeof(double));
  return hy_graph_intern_numbers(graph, bytes);
}

HyNode hy_graph_table_of_nodes(HyGraph *graph, const HyNode *entries, guint count) {
  g_autofree double *numbers = count > SHORT_LIST ? hy_graph_constant_values(graph, entries, count) : NULL;
  return numbers != NULL ? hy_graph_table_of_numbers(graph, numbers, count)
                         : hy_graph_intern_list(graph, HY_OP_LIST, 0, entries, count);
}

HyNode hy_graph_table_of_zeros(HyGraph *graph, guint count) {
  g_autofree double *zeros = g_new0(double, count);
  return hy_graph_table_of_numbers(graph, zeros, count);
}

gsize hy_graph_table_size(const HyGraph *graph, HyNode table) {
  const HyNodeData *data = &graph->nodes[table];
  return data->op == HY_OP_LIST ? data->c : g_bytes_get_size(graph->tables->pdata[data->a]) / sizeof(double);
}

const double *hy_graph_table_numbers(const HyGraph *graph, HyNode table) {
  const HyNodeData *data = &graph->nodes[table];
  return data->op == HY_OP_LIST ? NULL : g_bytes_get_data(graph->tables->pdata[data->a], NULL);
}

static gboolean lists_only(const HyGraph *graph, HyNode table, HyNode entry) {
  const guint count = hy_graph_operand_count(graph, table);
  guint n_alike = 0;
  while (n_alike < count && hy_graph_operand(graph, table, n_alike) == entry)
    n_alike++;
  return count > 0 && n_alike == count;
}

HyNode hy_graph_lookup(HyGraph *graph, HyNode index, HyNode table, HyNode otherwise) {
  double place = 0;
  if (!hy_graph_is_constant(graph, index, &place))
    return lists_only(graph, table, otherwise)
               ? otherwise
               : hy_graph_intern(graph, HY_OP_LOOKUP, index, table, otherwise);
  if (!hy_is_index(place, hy_graph_table_size(graph, table)))
    return otherwise;
  const double *numbers = hy_graph_table_numbers(graph, table);
  return numbers != NULL ? hy_graph_constant(graph, numbers[(gsize)place - 1])
                         : hy_graph_operand(graph, table, (guint)place - 1);
}

HyNode hy_graph_looked_up(const HyGraph *graph, HyNode lookup, double index) {
  const HyNodeData *data = &graph->nodes[lookup];
  if (!hy_is_index(index, hy_graph_table_size(graph, data->b)))
    return data->c;
  return graph->nodes[data->b].op == HY_OP_LIST ? hy_graph_operand(graph, data->b, (guint)index - 1)
                                                : HY_NODE_NONE;
}

HyNode hy_graph_search(HyGraph *graph, HyNode a, HyNode edges) {
  double value = 0;
  if (!hy_graph_is_constant(graph, a, &value))
    return hy_graph_intern(graph, HY_OP_SEARCH, a, edges, 0);
  return hy_graph_constant(
      graph, hy_search_edges(hy_graph_table_numbers(graph, edges), hy_graph_table_size(graph, edges), value));
}
