/* A box about the point, within which most comparisons of a large model keep their answers. While the
 * solution stays inside, the solver looks only at the other surfaces, and runs C, D and the jump maps on
 * tapes from which the rest is folded away. Among n discs that leaves a few pairs for each, as Verlet's lists
 * of neighbours do in molecular dynamics.
 *
 * While no box is open, each of these functions gives the plan's own answer. */
#pragma once

#include "expr/hy-shortening.h"
#include "solve/plan/hy-regime.h"
#include "solve/step/hy-step.h"

typedef struct HySolutionPoint HySolutionPoint;

typedef struct {
  HyPlan *plan;
  gboolean is_open;
  guint64 edition;    /* rises whenever the box opens, moves or closes */
  double *low, *high; /* for each state, and then for t and j */
  /* HySurface: those whose levels are kept up; and those of them that `screen` bounds, as in the plan. */
  const GPtrArray *surfaces, *screened;
  const HyTape *screen;
  const HyNode *stand_ins;   /* or NULL */
  struct HyNeighbours *rest; /* private; NULL if the model has no use for a box */
} HyNeighbourhood;

void hy_neighbourhood_init(HyNeighbourhood *near, HyPlan *plan);
void hy_neighbourhood_clear(HyNeighbourhood *near);
/* Starts a solve that may use a box. `keeps_all`: something reads levels that C, D and the jump maps do not.
 */
void hy_neighbourhood_begin(HyNeighbourhood *near, const HySystem *system, gboolean keeps_all);

/* Moves, opens or closes the box, if the point is outside or that is due. The point must then be classified.
 */
void hy_neighbourhood_keep_up(HyNeighbourhood *near, HySolutionPoint *point);
/* Whether the box holds x[i] for i from `from` up to `to`, with some room for `widths`, which may be NULL. */
gboolean hy_neighbourhood_holds(const HyNeighbourhood *near, const double *x, gsize from, gsize to,
                                const double *widths);
/* Learns from a step, and returns the θ up to which that stays inside. */
double hy_neighbourhood_follow(HyNeighbourhood *near, const HyStep *step);
/* The next box is due, and is to hold all of that step. If the step is too short to judge by, there is none
 * for a while. */
void hy_neighbourhood_leave(HyNeighbourhood *near, gboolean is_too_short);

static inline HyNode hy_neighbourhood_stand_in(const HyNeighbourhood *near, HyNode node) {
  return near->is_open && node < near->plan->n_own_nodes ? near->stand_ins[node] : node;
}

double hy_neighbourhood_run_short(HyNeighbourhood *near, HyNode node);

/* hy_plan_value() for a point within the box. Only the stand-ins get their values. */
static inline double hy_neighbourhood_value(HyNeighbourhood *near, HyNode node) {
  return G_UNLIKELY(near->is_open) && node < near->plan->n_own_nodes ? hy_neighbourhood_run_short(near, node)
                                                                     : hy_plan_value(near->plan, node);
}

/* The map with only the states that it may change from within the box. Borrowed until the edition rises. */
const HyJumpMap *hy_neighbourhood_map(HyNeighbourhood *near, const HyJumpMap *map);
