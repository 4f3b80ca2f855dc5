#include "solve/plan/hy-surface.h"

static gboolean is_register(const HyGraph *graph, HyNode node) {
  return hy_op_is_leaf(hy_graph_op(graph, node)) ||
         !(hy_graph_uses(graph, node) & ~(HY_USES_PARAMETER | HY_USES_FAULT));
}

static gboolean stands_still(const HyGraph *graph, HyNode node, gconstpointer surface) {
  const HyUses movers =
      HY_USES_STATE | HY_USES_TIME | (((const HySurface *)surface)->is_averaged ? HY_USES_LEVEL : 0);
  return !(hy_graph_uses(graph, node) & movers) || hy_op_is_leaf(hy_graph_op(graph, node));
}

gboolean hy_surface_has_kinks(HySurface *surface, const HyGraph *graph) {
  if (surface->kinks == HY_KINKS_UNKNOWN) {
    /* Where the shares of a slide have a kink, the flow stops for f. */
    g_autoptr(GArray) reached =
        surface->is_averaged ? hy_graph_reach_until(graph, surface->written, 2, stands_still, surface)
                             : hy_graph_reach_until(graph, &surface->residual, 1, stands_still, surface);
    surface->kinks = HY_KINKS_NONE;
    for (guint i = 0; i < reached->len; i++)
      if (hy_op_is_kink(hy_graph_op(graph, g_array_index(reached, HyNode, i))))
        surface->kinks = HY_KINKS_SOME;
  }
  return surface->kinks == HY_KINKS_SOME;
}

HySurface *hy_surface_new(HyGraph *graph, guint number, HyNode left, HyNode right, HyEdges edges) {
  HySurface *surface = g_new0(HySurface, 1);
  surface->number = number;
  surface->left = left;
  surface->right = right;
  surface->residual = hy_graph_binary(graph, HY_OP_SUB, left, right);
  surface->level = HY_NODE_NONE;
  surface->edges = edges;
  const gboolean is_state = hy_graph_op(graph, left) == HY_OP_STATE && !hy_node_moves(graph, right);
  surface->state = is_state ? hy_graph_slot(graph, left) : HY_NO_STATE;
  surface->is_nested = (hy_graph_uses(graph, surface->residual) & HY_USES_LEVEL) != 0;
  surface->needs_run = !is_register(graph, left) || !is_register(graph, right);
  surface->is_cone =
      hy_graph_op(graph, left) == HY_OP_HYPOT && right == HY_NODE_ZERO && edges == HY_EDGES_ZERO;
  surface->is_plain = is_state && edges == HY_EDGES_ZERO && !surface->needs_run && !surface->is_nested;
  return surface;
}

void hy_surface_forget(HySurface *surface) {
  g_clear_pointer(&surface->slope_tape, hy_tape_unref);
  if (surface->affine != NULL)
    hy_tape_unref(surface->affine->tape);
  g_clear_pointer(&surface->affine, g_free);
}

void hy_surface_free(HySurface *surface) {
  hy_surface_forget(surface);
  g_clear_pointer(&surface->group, g_ptr_array_unref);
  g_free(surface);
}

double hy_surface_edge(const HySurface *surface, double number) {
  switch (surface->edges) {
  case HY_EDGES_ZERO:
    return number == 0 ? 0 : number * INFINITY;
  case HY_EDGES_WHOLE:
    return number;
  default:
    return hy_is_index(number, surface->table_size) ? surface->table[(gsize)number - 1]
                                                    : (number - 0.5) * INFINITY;
  }
}

double hy_surface_level(const HySurface *surface, double residual, double low, double high) {
  if (isnan(residual))
    return NAN;
  if (surface->edges == HY_EDGES_ZERO)
    return (low > 0) - (high < 0);
  const double below = surface->edges == HY_EDGES_WHOLE
                           ? floor(residual)
                           : hy_search_edges(surface->table, surface->table_size, residual);
  if (hy_surface_edge(surface, below) >= low)
    return 2 * below;
  return 2 * below + (hy_surface_edge(surface, below + 1) <= high ? 2 : 1);
}

double hy_surface_nearest_edge(const HySurface *surface, double residual) {
  const double level = hy_surface_level(surface, residual, residual, residual);
  if (hy_level_is_edge(level))
    return level;
  const double below = hy_surface_edge(surface, (level - 1) / 2),
               above = hy_surface_edge(surface, (level + 1) / 2);
  return level + (residual - below < above - residual ? -1 : 1);
}

void hy_surface_map_onto(const HySurface *surface, HyGraph *graph, HyNodeMap *map) {
  if (surface->edges != HY_EDGES_ZERO)
    return;
  hy_node_map_set(map, surface->left, surface->right);
  hy_node_map_set(map, surface->residual, HY_NODE_ZERO);
  hy_node_map_set(map, hy_graph_binary(graph, HY_OP_SUB, surface->right, surface->left), HY_NODE_ZERO);
}

HyNode hy_surface_restrict(const HySurface *surface, HyGraph *graph, HyNode node) {
  g_auto(HyNodeMap) map = {0};
  hy_surface_map_onto(surface, graph, &map);
  return hy_graph_import(graph, graph, node, &map, NULL, NULL);
}
