/* Which way a flow carries the residual of a surface that the point is on.
 *
 * Every test here has three answers: up, down, or undecided within the errors. The first derivative that is
 * clear decides. Where none is, because the residual is flat, has a kink or has no derivative, the residual
 * itself is bounded a little way along the flow, at growing distances. What is still undecided runs along the
 * surface, until a step shows otherwise. */
#pragma once

#include "solve/event/hy-point.h"

/* A step's polynomial is off by a few tolerances, and its slope by some ten times that. A residual that
 * changes by this many over a step clearly moves. */
#define HY_CLEAR_CHANGE 100
/* Errors from earlier steps add to those of the latest. */
#define HY_ERROR_MARGIN 4

typedef struct {
  int sign;
  guint order;         /* of the derivative that decided, or at which derivatives gave out */
  gboolean is_unknown; /* the sign is 0 because a derivative is not finite, not because all vanish */
  double doubt;        /* see HyContact */
} HyDirection;

HyDirection hy_direction_find(HySolutionPoint *point, HyRegime *regime, HySurface *surface);
/* The same, where the derivatives up to the order `n_zero` are known to be 0. */
HyDirection hy_direction_find_later(HySolutionPoint *point, HyRegime *regime, HySurface *surface,
                                    guint n_zero);
/* The same from derivatives alone, where the states may be off by their tolerances and not only by rounding.
 * `widths` is room for those. */
HyDirection hy_direction_within_errors(HySolutionPoint *point, HyRegime *regime, HySurface *surface,
                                       double *widths);

/* The level that the flow takes a residual to that is NaN at the point, as sin(x) / x is at 0. */
double hy_direction_level_ahead(HySolutionPoint *point, HyRegime *regime, const HySurface *surface);

/* Puts into the machine the levels that the arriving flow would have reached an instant after the crossing,
 * with what jumps have changed overwritten. Surfaces that are still pinned move by only half a level. */
void hy_point_overshoot(HySolutionPoint *point);
