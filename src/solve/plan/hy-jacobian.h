/* The exact Jacobian of a regime's f. Its pattern comes from the graph, and an ordering of the states
 * (Cuthill and McKee 1969) gathers it into a band; a dense matrix is a band of full width. */
#pragma once

#include "solve/plan/hy-regime.h"

struct HyJacobian {
  guint n;
  guint *order;       /* the state at each place of the band */
  guint below, above; /* how many diagonals */
  HyNode *tangents;   /* the derivative of f along the plan's speeds */
  HyTape *tape;       /* NULL if f is opaque */
};

/* Owned by the regime. */
const HyJacobian *hy_regime_jacobian(HyRegime *regime);
void hy_jacobian_free(HyJacobian *jacobian);

/* The columns that a row has within the band. */
static inline guint hy_jacobian_width(const HyJacobian *jacobian) {
  return MIN(jacobian->n, jacobian->below + jacobian->above + 1);
}

static inline guint hy_jacobian_first_column(const HyJacobian *jacobian, guint row) {
  return row > jacobian->below ? row - jacobian->below : 0;
}

static inline guint hy_jacobian_last_column(const HyJacobian *jacobian, guint row) {
  return MIN(jacobian->n - 1, row + jacobian->above);
}

/* At the machine's point. `band` gets hy_jacobian_width() numbers a row, from each row's first column, in
 * the band's order. `by_time`, which may be NULL, gets df/dt in the states' own order. What is not finite
 * becomes 0: the matrix only has to make Newton's method converge. */
void hy_jacobian_evaluate(HyRegime *regime, double *band, double *by_time);
/* The sizes of that band's diagonal entries, in the states' own order. */
void hy_jacobian_diagonal(const HyJacobian *jacobian, const double *band, double *sizes);
/* For each state, the sum of |J_ik x_k| over its row, divided by |J_ii|; 0 where that is 0. */
void hy_jacobian_feed(const HyJacobian *jacobian, const double *band, const double *x, double *feed);
