#include "expr/hy-walk.h"

#include "expr/hy-graph-private.h"

#include <string.h>

#define MIN_MARKED 32
#define NODES_CLEARED_PER_PUSH 2048

static void heap_push(GArray *heap, HyNode node) {
  guint at = heap->len;
  g_array_append_val(heap, node);
  HyNode *nodes = &g_array_index(heap, HyNode, 0);
  for (; at > 0 && nodes[(at - 1) / 2] < node; at = (at - 1) / 2)
    nodes[at] = nodes[(at - 1) / 2];
  nodes[at] = node;
}

static void heap_pop(GArray *heap) {
  HyNode *nodes = &g_array_index(heap, HyNode, 0);
  const guint size = heap->len - 1;
  const HyNode last = nodes[size];
  guint at = 0;
  for (guint child = 1; child < size; at = child, child = 2 * at + 1) {
    child += child + 1 < size && nodes[child + 1] > nodes[child];
    if (nodes[child] <= last)
      break;
    nodes[at] = nodes[child];
  }
  nodes[at] = last;
  g_array_set_size(heap, size);
}

typedef struct {
  const HyGraph *graph;
  HyNodeFilter skip;
  gconstpointer data;
  GArray *found; /* from the highest down */
} Walk;

static gboolean is_wanted(const Walk *walk, HyNode node) {
  return walk->skip == NULL || !walk->skip(walk->graph, node, walk->data);
}

/* Taking the highest node first brings its repeats together, so this needs no marks, and its cost does not
 * depend on the size of the graph. It stops once it has done enough to pay for marks. */
static void walk_by_heap(const Walk *walk, GArray *heap) {
  for (gsize pushes = heap->len; heap->len > 0;) {
    const HyNode node = g_array_index(heap, HyNode, 0);
    if (pushes > MIN_MARKED + node / NODES_CLEARED_PER_PUSH)
      return;
    while (heap->len > 0 && g_array_index(heap, HyNode, 0) == node)
      heap_pop(heap);
    g_array_append_val(walk->found, node);
    HyNode room[3];
    guint count = 0;
    const HyNode *operands = hy_graph_operands(walk->graph, node, room, &count);
    for (guint i = 0; i < count; i++)
      if (is_wanted(walk, operands[i]))
        heap_push(heap, operands[i]);
    pushes += count;
  }
}

static void mark(guint64 *marks, HyNode node) {
  marks[node / 64] |= (guint64)1 << node % 64;
}

/* Goes on from the nodes in the heap. */
static void walk_by_marks(const Walk *walk, const GArray *heap) {
  const gsize n_words = g_array_index(heap, HyNode, 0) / 64 + 1;
  g_autofree guint64 *marks = g_new0(guint64, n_words);
  for (guint i = 0; i < heap->len; i++)
    mark(marks, g_array_index(heap, HyNode, i));
  for (gsize word = n_words; word-- > 0;) {
    HyNode found[64], room[3];
    guint n_found = 0, count = 0;
    while (marks[word] != 0) {
      const guint bit = 63 - __builtin_clzll(marks[word]);
      const HyNode node = word * 64 + bit;
      marks[word] ^= (guint64)1 << bit;
      if (!is_wanted(walk, node))
        continue;
      found[n_found++] = node;
      const HyNode *operands = hy_graph_operands(walk->graph, node, room, &count);
      for (guint i = 0; i < count; i++)
        mark(marks, operands[i]);
    }
    if (n_found == 0)
      continue;
    g_array_append_vals(walk->found, found, n_found);
    if (!hy_graph_may_work(walk->graph, n_found))
      return;
  }
}

GArray *hy_graph_reach_until(const HyGraph *graph, const HyNode *roots, guint count, HyNodeFilter skip,
                             gconstpointer data) {
  g_autoptr(GArray) heap = g_array_new(FALSE, FALSE, sizeof(HyNode));
  GArray *found = g_array_new(FALSE, FALSE, sizeof(HyNode));
  const Walk walk = {graph, skip, data, found};
  for (guint i = 0; i < count && hy_graph_may_step(graph); i++)
    if (is_wanted(&walk, roots[i]))
      heap_push(heap, roots[i]);
  walk_by_heap(&walk, heap);
  if (heap->len > 0)
    walk_by_marks(&walk, heap);
  if (!hy_graph_may_work(graph, MIN_MARKED))
    g_array_set_size(found, 0);
  for (guint low = 0, high = found->len; low + 1 < high; low++, high--) {
    const HyNode swapped = g_array_index(found, HyNode, low);
    g_array_index(found, HyNode, low) = g_array_index(found, HyNode, high - 1);
    g_array_index(found, HyNode, high - 1) = swapped;
  }
  return found;
}

GArray *hy_graph_reach(const HyGraph *graph, const HyNode *roots, guint count) {
  return hy_graph_reach_until(graph, roots, count, NULL, NULL);
}

void hy_node_map_set(HyNodeMap *map, HyNode node, HyNode value) {
  const guint page = node / HY_NODES_PER_PAGE;
  if (page >= map->n_pages) {
    const guint n_pages = MAX(page + 1, 2 * map->n_pages);
    map->pages = g_renew(HyNode *, map->pages, n_pages);
    memset(map->pages + map->n_pages, 0, (n_pages - map->n_pages) * sizeof(HyNode *));
    map->n_pages = n_pages;
  }
  if (map->pages[page] == NULL)
    map->pages[page] = memset(g_new(HyNode, HY_NODES_PER_PAGE), 0xFF, HY_NODES_PER_PAGE * sizeof(HyNode));
  map->pages[page][node % HY_NODES_PER_PAGE] = value;
}

void hy_node_map_clear(HyNodeMap *map) {
  for (guint i = 0; i < map->n_pages; i++)
    g_free(map->pages[i]);
  g_clear_pointer(&map->pages, g_free);
  map->n_pages = 0;
}

gboolean hy_node_is_mapped(const HyGraph *graph, HyNode node, gconstpointer map) {
  return hy_node_map_get(map, node) != HY_NODE_NONE;
}

/* The result lies in `room`, an array of HyNode. */
static const HyNode *map_operands(const HyNodeMap *map, const HyGraph *graph, HyNode node, GArray *room) {
  const guint count = hy_graph_operand_count(graph, node);
  if (room->len <= count)
    g_array_set_size(room, count + 1);
  for (guint i = 0; i < count; i++)
    g_array_index(room, HyNode, i) = hy_node_map_get(map, hy_graph_operand(graph, node, i));
  return &g_array_index(room, HyNode, 0);
}

HyNode hy_graph_import(HyGraph *graph, const HyGraph *source, HyNode root, HyNodeMap *map,
                       HyRewriter rewriter, gpointer data) {
  if (hy_node_is_mapped(source, root, map))
    return hy_node_map_get(map, root);
  g_autoptr(GArray) order = hy_graph_reach_until(source, &root, 1, hy_node_is_mapped, map);
  g_autoptr(GArray) room = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint i = 0; i < order->len; i++) {
    const HyNode node = g_array_index(order, HyNode, i);
    const HyNode rebuilt = hy_graph_rebuild(graph, source, node, map_operands(map, source, node, room));
    if (!hy_graph_may_step(graph))
      break;
    hy_node_map_set(map, node, rewriter != NULL ? rewriter(graph, node, rebuilt, data) : rebuilt);
  }
  if (hy_node_is_mapped(source, root, map))
    return hy_node_map_get(map, root);
  g_assert(hy_graph_is_abandoned(graph));
  return graph == source ? root : HY_NODE_ZERO;
}

void hy_graph_rewrite(HyGraph *graph, HyNode *roots, guint count, HyRewriter rewriter, gpointer data) {
  g_auto(HyNodeMap) map = {0};
  for (guint i = 0; i < count; i++)
    roots[i] = hy_graph_import(graph, graph, roots[i], &map, rewriter, data);
}
