/* How a graph is stored. */
#pragma once

#include "hy-graph.h"

/* What a, b and c hold:
 *   a leaf               its slot
 *   LOOKUP, SEARCH       the operands, and in c the number of the table
 *   PICK, CALL           in b and c the start and length of the operands in `lists`; a CALL's routine in a
 *   RESULT               the call, and which result; a call's results are the nodes that follow it
 *   any other operation  the operands */
typedef struct {
  guint8 op;
  guint8 is_boolean;
  guint16 uses;
  guint32 a, b, c;
} HyNodeData;

typedef struct {
  HyRoutine routine;
  guint shape[4];
  guint n_results;
} HyCall;

struct HyGraph {
  HyNodeData *nodes;
  guint size, capacity;
  HyNode *buckets; /* open addressing, at most half full */
  guint n_buckets;
  GArray *lists;     /* HyNode */
  GArray *calls;     /* HyCall */
  GPtrArray *tables; /* GBytes of doubles */
  GHashTable *table_numbers;
  GPtrArray *fault_texts;
  GHashTable *fault_numbers;
  guint n_random;
};

/* The node with this data, which is added if it is new. */
HyNode hy_graph_intern(HyGraph *graph, HyOp op, guint32 a, guint32 b, guint32 c);
HyNode hy_graph_intern_list(HyGraph *graph, HyOp op, guint32 a, const HyNode *operands, guint count);
guint hy_graph_intern_table(HyGraph *graph, GBytes *table);
/* The call's node, followed by those of its results. It never folds. */
HyNode hy_graph_intern_call(HyGraph *graph, const HyCall *call, const HyNode *inputs, guint count);
/* The operation of `node` in `source`, on operands in `graph`. The two graphs may be the same. */
HyNode hy_graph_rebuild(HyGraph *graph, const HyGraph *source, HyNode node, const HyNode *operands);

static inline const HyNode *hy_graph_list(const HyGraph *graph, guint start) {
  return &g_array_index(graph->lists, HyNode, start);
}

static inline const double *hy_graph_table_numbered(const HyGraph *graph, guint number, gsize *count) {
  const double *numbers = g_bytes_get_data(g_ptr_array_index(graph->tables, number), count);
  *count /= sizeof(double);
  return numbers;
}
