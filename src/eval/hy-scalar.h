/* One element of a matrix: a plain number, or a node of the graph. Numbers stay out of the graph, so that a
 * long computation on constants leaves nothing behind. */
#pragma once

#include "expr/hy-graph.h"

#include <math.h>

typedef struct HyEvaluator HyEvaluator;

/* A node is kept in the payload of a NaN that no arithmetic produces. It is never a constant node. */
typedef union {
  double number;
  guint64 bits;
} HyScalar;

#define HY_SCALAR_NODE_TAG 0x7FFC0DE0u

static inline HyScalar hy_number(double number) {
  return (HyScalar){.number = isnan(number) ? (double)NAN : number};
}

static inline gboolean hy_is_number(HyScalar a) {
  return a.bits >> 32 != HY_SCALAR_NODE_TAG;
}

/* The same number, or the same expression. */
static inline gboolean hy_same(HyScalar a, HyScalar b) {
  return a.bits == b.bits;
}

gboolean hy_are_numbers(const HyScalar *values, gsize count);
HyScalar hy_from_node(const HyEvaluator *ev, HyNode node);
HyNode hy_to_node(HyEvaluator *ev, HyScalar a);
HyUses hy_uses(const HyEvaluator *ev, HyScalar a);

/* As hy_graph_unary and the like. They cannot fail: past a limit they give NaN, and the evaluator reports
 * it when the function or operator returns. */
HyScalar hy_unary(HyEvaluator *ev, HyOp op, HyScalar a);
HyScalar hy_binary(HyEvaluator *ev, HyOp op, HyScalar a, HyScalar b);
HyScalar hy_truth(HyEvaluator *ev, HyScalar a);
HyScalar hy_select(HyEvaluator *ev, HyScalar condition, HyScalar if_true, HyScalar if_false);
/* A value that it is an error to need, with this message at the place now being evaluated. */
HyScalar hy_fault(HyEvaluator *ev, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* As hy_graph_call. With plain numbers it runs at once, and the graph does not grow. */
void hy_run_routine(HyEvaluator *ev, HyRoutine routine, const guint shape[4], const HyScalar *inputs,
                    guint n_inputs, HyScalar *results, guint n_results);

/* Entries to look up in. Use one for many lookups: the graph takes its copy at the first that needs it. */
typedef struct {
  const HyScalar *entries;
  guint count;
  HyScalar otherwise;
  HyNode node, factor; /* private, and zero at first */
} HyTable;

/* entries[index - 1] where `index` is a whole number from 1 to `count`, else `otherwise`. */
HyScalar hy_lookup(HyEvaluator *ev, HyTable *table, HyScalar index);
