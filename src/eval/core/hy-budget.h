/* The limits on work, memory, nodes and nesting, and how much of each is used. */
#pragma once

#include "eval/hy-host.h"

/* Work is counted in copies of one element. */
#define HY_WORK_OF_STEP 32
#define HY_WORK_OF_OPERATION 4
#define HY_WORK_OF_NODE 16
/* Expressions, blocks and calls within each other: what keeps the C stack small. */
#define HY_MAX_DEPTH 2500

typedef struct {
  GCancellable *cancellable; /* or NULL */
  struct HyLedger *ledger;
  guint64 work, next_check, max_work;
  guint max_steps, max_nodes, depth, call_depth;
  gboolean is_graph_full;
} HyBudget;

void hy_budget_init(HyBudget *budget, GCancellable *cancellable);
void hy_budget_clear(HyBudget *budget);

gboolean hy_check_limits(HyEvaluator *ev);
guint hy_eval_steps_left(const HyEvaluator *ev);
gboolean hy_fail_on_work(HyEvaluator *ev);
/* Counts a step, and a level that the caller leaves with `ev->budget.depth--`. */
gboolean hy_descend(HyEvaluator *ev);
/* Counts the work of a node, and notes it if there is no room for one. */
gboolean hy_graph_has_room(HyEvaluator *ev);
