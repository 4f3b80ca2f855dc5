/* Linear equations whose coefficients are nodes, solved within the graph so that the result can be
 * differentiated and bounded like any other expression. */
#pragma once

#include "expr/hy-derivative.h"

/* Each row has n coefficients, then two right sides: one for a rate, and one for Newton's step. */
typedef struct {
  HyGraph *graph;
  guint n;
  HyNode *entries;
} HyEquations;

/* All zero. */
HyEquations hy_equations_new(HyGraph *graph, guint n);
void hy_equations_clear(HyEquations *equations);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyEquations, hy_equations_clear)

static inline HyNode *hy_equations_row(const HyEquations *equations, guint row) {
  return equations->entries + (gsize)row * (equations->n + 2);
}

/* These leave the columns before `from` alone. */
void hy_equations_subtract(const HyEquations *equations, guint row, guint pivot_row, HyNode factor,
                           guint from);
void hy_equations_swap_if(const HyEquations *equations, HyNode condition, guint first, guint second,
                          guint from);

/* Where a column's coefficients are fixed multiples of one expression that moves, as with a load that varies,
 * divides it out and returns it; else returns 1. The unknown is then that much larger. Eliminating with
 * coefficients that stand still takes fewer operations, and keeps the bounds on the solution tight. */
HyNode hy_equations_factor_out(const HyEquations *equations, guint column);

/* Gaussian elimination, in which selects choose the pivots if `pivots` is set. FALSE if it would take more
 * than 20 million operations, of which one that moves with the flow counts five times. */
gboolean hy_equations_triangulate(const HyEquations *equations, gboolean pivots);
/* After that, the solution for the right side 0 or 1. */
void hy_equations_solve(const HyEquations *equations, guint side, HyNode *solution);

gboolean hy_equations_are_constant(const HyEquations *equations);
/* Whether hy_equations_call() is the cheaper way, as it is from about 25 full rows up to 500. */
gboolean hy_equations_are_full(const HyEquations *equations, gboolean pivots);
/* In place of those two: the solution by hy_graph_solve(). Returns the sign of the determinant. */
HyNode hy_equations_call(const HyEquations *equations, guint side, HyNode *solution);
