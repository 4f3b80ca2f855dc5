/* Passes over a graph from the leaves up. None recurses, since graphs may be millions of nodes deep. */
#pragma once

#include "expr/hy-graph.h"

/* Whether a flow can change the node's value. */
static inline gboolean hy_node_moves(const HyGraph *graph, HyNode node) {
  return (hy_graph_uses(graph, node) & (HY_USES_STATE | HY_USES_TIME)) != 0;
}

typedef gboolean (*HyNodeFilter)(const HyGraph *graph, HyNode node, gconstpointer data);

/* Like hy_graph_reach(), but leaves out the nodes for which `skip` holds and does not look below them. */
GArray *hy_graph_reach_until(const HyGraph *graph, const HyNode *roots, guint count, HyNodeFilter skip,
                             gconstpointer data);

#define HY_NODES_PER_PAGE 512

/* A node for each node of some graph; HY_NODE_NONE where none was set. Zeroed, it is empty. It is paged, so
 * that a map of a few late nodes does not take the room of the whole graph. */
typedef struct {
  HyNode **pages; /* NULL where nothing is set */
  guint n_pages;
} HyNodeMap;

void hy_node_map_set(HyNodeMap *map, HyNode node, HyNode value);
void hy_node_map_clear(HyNodeMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyNodeMap, hy_node_map_clear)

static inline HyNode hy_node_map_get(const HyNodeMap *map, HyNode node) {
  const HyNode *page = node / HY_NODES_PER_PAGE < map->n_pages ? map->pages[node / HY_NODES_PER_PAGE] : NULL;
  return page != NULL ? page[node % HY_NODES_PER_PAGE] : HY_NODE_NONE;
}

/* A HyNodeFilter for the nodes that are in `map`. */
gboolean hy_node_is_mapped(const HyGraph *graph, HyNode node, gconstpointer map);

/* Copies `root` of `source` into `graph`, which may be the same, and returns the copy. `map` remembers what
 * has been copied; what is put there beforehand stands for its node. `rewriter` may be NULL. Fault numbers
 * stay as they are: see hy_graph_adopt_faults(). */
HyNode hy_graph_import(HyGraph *graph, const HyGraph *source, HyNode root, HyNodeMap *map,
                       HyRewriter rewriter, gpointer data);
