/* A graph of scalar expressions. Equal expressions are one node, operations on constants fold, and a
 * node's operands always have smaller numbers than the node. Many threads may read a graph that nobody
 * adds to. */
#pragma once

#include "expr/hy-op.h"

typedef struct HyGraph HyGraph;
typedef guint32 HyNode;

/* These two constants are in every graph. */
#define HY_NODE_ZERO ((HyNode)0)
#define HY_NODE_ONE ((HyNode)1)
#define HY_NODE_NONE ((HyNode)G_MAXUINT32)

/* What a node's value is computed from. */
typedef enum {
  HY_USES_PARAMETER = 1 << 0,
  HY_USES_STATE = 1 << 1,
  HY_USES_TIME = 1 << 2,
  HY_USES_JUMP_COUNT = 1 << 3,
  HY_USES_RANDOM = 1 << 4,
  HY_USES_FAULT = 1 << 5,
  /* A routine whose inputs vary with the state or t: it has no derivative, and only estimated bounds. */
  HY_USES_OPAQUE = 1 << 6,
  HY_USES_HELD = 1 << 7,
  HY_USES_LEVEL = 1 << 8,
} HyUses;

/* A numerical routine (expm, eig, lqr) that the graph calls without seeing inside. It must be pure and
 * thread-safe, and fills `results` with NaN where it fails. `shape` is whatever was given with the call. */
typedef void (*HyRoutine)(const guint shape[4], const double *inputs, double *results);

HyGraph *hy_graph_new(void);
/* The nodes keep their numbers in the copy. */
HyGraph *hy_graph_copy(const HyGraph *graph);
/* Drops the nodes that were added since the graph had this size. */
void hy_graph_truncate(HyGraph *graph, guint size);
void hy_graph_free(HyGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyGraph, hy_graph_free)

HyNode hy_graph_constant(HyGraph *graph, double value);
HyNode hy_graph_parameter(HyGraph *graph, guint slot);
HyNode hy_graph_state(HyGraph *graph, guint slot);
HyNode hy_graph_time(HyGraph *graph);
HyNode hy_graph_jump_count(HyGraph *graph);
/* A leaf of any kind that has a slot. */
HyNode hy_graph_leaf(HyGraph *graph, HyOp op, guint slot);
/* A new random number with each call: HY_OP_UNIFORM on (0, 1), or HY_OP_NORMAL. */
HyNode hy_graph_random(HyGraph *graph, HyOp distribution);
/* A value that it is an error to need: one that only another branch assigned, or an index out of range.
 * It is not needed on the side of a select that is not taken, nor to the right of an AND or OR that its
 * left side decides. As a number it is NaN. `text` is the whole error as it will be shown, with its place.
 * `origin`, which may be NULL, is what the text was made from: the graph keeps it, and never looks into it.
 */
HyNode hy_graph_fault(HyGraph *graph, const char *text, GBytes *origin);

HyNode hy_graph_unary(HyGraph *graph, HyOp op, HyNode a);
/* Comparisons and logic give 0 or 1; logic takes any number but 0 as true. 0 * x is not folded. */
HyNode hy_graph_binary(HyGraph *graph, HyOp op, HyNode a, HyNode b);
/* 1 where `a` is not 0, else 0. */
HyNode hy_graph_truth(HyGraph *graph, HyNode a);
HyNode hy_graph_select(HyGraph *graph, HyNode condition, HyNode if_true, HyNode if_false);
/* A table has no value. It is only ever an operand of the two operations after these. */
HyNode hy_graph_table_of_nodes(HyGraph *graph, const HyNode *entries, guint count);
HyNode hy_graph_table_of_numbers(HyGraph *graph, const double *numbers, guint count);
HyNode hy_graph_table_of_zeros(HyGraph *graph, guint count);
/* The entry at `index`, counting from 1, or `otherwise` where there is none. */
HyNode hy_graph_lookup(HyGraph *graph, HyNode index, HyNode table, HyNode otherwise);
/* How many of `edges`, a table of rising numbers, are at most `a`, by binary search. */
HyNode hy_graph_search(HyGraph *graph, HyNode a, HyNode edges);
/* Fills `results` with the nodes for the routine's results. With constant inputs it runs at once. */
void hy_graph_call(HyGraph *graph, HyRoutine routine, const guint shape[4], const HyNode *inputs,
                   guint n_inputs, HyNode *results, guint n_results);

guint hy_graph_size(const HyGraph *graph);
HyOp hy_graph_op(const HyGraph *graph, HyNode node);
HyUses hy_graph_uses(const HyGraph *graph, HyNode node);
/* `value` may be NULL. */
gboolean hy_graph_is_constant(const HyGraph *graph, HyNode node, double *value);
/* The slot of a parameter or state node, or the number of a fault. */
guint hy_graph_slot(const HyGraph *graph, HyNode node);
/* A select's, a lookup's and a search's are in the order in which they were given. */
guint hy_graph_operand_count(const HyGraph *graph, HyNode node);
HyNode hy_graph_operand(const HyGraph *graph, HyNode node, guint which);
gsize hy_graph_table_size(const HyGraph *graph, HyNode table);
/* NULL for a HY_OP_LIST. They live as long as the graph. */
const double *hy_graph_table_numbers(const HyGraph *graph, HyNode table);
/* The node that a lookup stands for at this index, or HY_NODE_NONE for a plain number. */
HyNode hy_graph_looked_up(const HyGraph *graph, HyNode lookup, double index);
/* Gives a graph that has no faults yet those of `source`, under the same numbers. */
void hy_graph_adopt_faults(HyGraph *graph, const HyGraph *source);
/* Faults are numbered from 1. */
const char *hy_graph_fault_text(const HyGraph *graph, guint number);
/* Borrowed; may be NULL. */
GBytes *hy_graph_fault_origin(const HyGraph *graph, guint number);

/* Every node that the roots are computed from, themselves included, in rising order. The caller frees it. */
GArray *hy_graph_reach(const HyGraph *graph, const HyNode *roots, guint count);
/* The node's own operation on other operands. A leaf stays itself. */
HyNode hy_graph_with_operands(HyGraph *graph, HyNode node, const HyNode *operands);

/* Gets each node, already built on rewritten operands as `rebuilt`, and returns what stands for it. */
typedef HyNode (*HyRewriter)(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data);
/* Rebuilds the roots in place, from the leaves up; to substitute for states or parameters, for example. */
void hy_graph_rewrite(HyGraph *graph, HyNode *roots, guint count, HyRewriter rewriter, gpointer data);

/* A node whose value is the number of the first fault that the roots need, or 0. */
HyNode hy_graph_needed_fault(HyGraph *graph, const HyNode *roots, guint count);
