/* The solution of A x = b as one operation of the graph, which unlike other routines has derivatives and
 * bounds. Written out, a full matrix of n rows would take n³ nodes. */
#pragma once

#include "expr/hy-bounds.h"
#include "expr/hy-graph.h"

/* `inputs` is A row by row, and then b. Returns the call, whose results are x and then the sign of A's
 * determinant. They are NaN where A is singular. */
HyNode hy_graph_solve(HyGraph *graph, const HyNode *inputs, guint n);

static inline HyNode hy_call_result(HyNode call, guint which) {
  return call + 1 + which;
}

/* The n of such a call, and 0 for any other node. */
guint hy_graph_unknowns(const HyGraph *graph, HyNode node);
/* The same call with another b, or 0 if that is 0. */
HyNode hy_graph_solve_for(HyGraph *graph, HyNode call, const HyNode *b);
/* From a call that stands for a change of the call's x, the change of one of its results. */
HyNode hy_graph_result_change(const HyGraph *graph, HyNode result, HyNode change_of_call);

/* The routine, whose shape is n, and bounds on its results. */
void hy_linear_solve(const guint shape[4], const double *inputs, double *results);
void hy_linear_enclose(guint n, const HyBounds *inputs, HyBounds *results);
