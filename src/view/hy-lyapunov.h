/* Where a Lyapunov candidate rises. It is judged at samples, so this is evidence and no proof. */
#pragma once

#include "plot/hy-figure.h"
#include "view/hy-solution.h"

/* What a candidate does along one arc. */
typedef struct {
  guint column;
  GArray *rises;          /* HyRise, in order; NULL if there is no candidate */
  gsize n_flows, n_jumps; /* in which it rises */
} HyLyapunov;

/* `term` is the expression of the column. `solution` is NULL unless the arc starts with its states. */
HyLyapunov hy_lyapunov_follow(const HyArc *arc, guint column, const char *term, const HySolution *solution);
/* A few sentences in plain text. The caller frees it. */
char *hy_lyapunov_verdict(const HyLyapunov *lyapunov, const HyArc *arc);

/* The expression for the candidate's rate in C, or for its change by a jump. The caller frees it. */
char *hy_lyapunov_change(const char *term, HyBlockKind set);
/* Bounds on a formula's one result over the states that only rounding parts from `x`. Terms that cancel widen
 * them by their own size, so the rate of a conserved quantity has zero within. `box` is room for the state.
 */
HyInterval hy_bounds_near(HyBoundFormula *formula, double t, double j, const double *x, guint n_states,
                          HyInterval *box);
