/* How a graph is stored. */
#pragma once

#include "expr/hy-watchdog.h"

/* What a, b and c hold:
 *   a leaf               its slot
 *   NUMBERS              its place in `tables`
 *   LIST, CALL           in b and c the start and length of the operands in `lists`; a CALL's routine in a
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
} HyRoutineCall;

struct HyGraph {
  HyNodeData *nodes;
  guint size, capacity;
  /* For each node, the first operation that has it as its highest operand. Most nodes are found here, next to
   * those made just before, and so cost no miss of the cache. */
  HyNode *first_users;
  HyNode *buckets; /* the other nodes; open addressing, at most half full */
  guint n_buckets, n_hashed;
  GArray *lists;     /* HyNode */
  GArray *calls;     /* HyRoutineCall */
  GPtrArray *tables; /* GBytes of doubles */
  GHashTable *table_numbers;
  GPtrArray *fault_texts, *fault_origins;
  GHashTable *fault_numbers;
  guint n_random;
  HyWatchdog *watchdog; /* or NULL */
};

/* The node with this data, which is added if it is new. */
HyNode hy_graph_intern(HyGraph *graph, HyOp op, guint32 a, guint32 b, guint32 c);
HyNode hy_graph_intern_list(HyGraph *graph, HyOp op, guint32 a, const HyNode *operands, guint count);
HyNode hy_graph_intern_numbers(HyGraph *graph, GBytes *table);
/* The call's node, followed by those of its results. It never folds. */
HyNode hy_graph_intern_call(HyGraph *graph, const HyRoutineCall *call, const HyNode *inputs, guint count);
/* The values of the nodes, or NULL unless all are constants. The caller frees them. */
double *hy_graph_constant_values(const HyGraph *graph, const HyNode *nodes, guint count);
/* The operation of `node` in `source`, on operands in `graph`. The two graphs may be the same. */
HyNode hy_graph_rebuild(HyGraph *graph, const HyGraph *source, HyNode node, const HyNode *operands);

#define HY_WORK_BETWEEN_POLLS 65536

/* hy_graph_may_work() for inner loops. */
static inline gboolean hy_graph_may_step(const HyGraph *graph) {
  HyWatchdog *watchdog = graph->watchdog;
  return watchdog == NULL || G_LIKELY(++watchdog->work < HY_WORK_BETWEEN_POLLS) ||
         hy_graph_may_work(graph, 0);
}

/* A HyNodeFilter for what depends on parameters alone, and so is on no tape. */
static inline gboolean hy_node_is_hoisted(const HyGraph *graph, HyNode node, gconstpointer data) {
  return !(graph->nodes[node].uses & ~(HY_USES_PARAMETER | HY_USES_FAULT));
}

static inline const HyNode *hy_graph_list(const HyGraph *graph, guint start) {
  return &g_array_index(graph->lists, HyNode, start);
}

/* They lie in the graph, or in `room`, which holds three. */
static inline const HyNode *hy_graph_operands(const HyGraph *graph, HyNode node, HyNode *room, guint *count) {
  const HyNodeData *data = &graph->nodes[node];
  if (data->op == HY_OP_LIST || data->op == HY_OP_CALL) {
    *count = data->c;
    return hy_graph_list(graph, data->b);
  }
  *count = hy_op_operand_count(data->op);
  room[0] = data->a;
  room[1] = data->b;
  room[2] = data->c;
  return room;
}
