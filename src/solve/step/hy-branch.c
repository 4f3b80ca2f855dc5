#include "solve/step/hy-branch.h"

#include <float.h>

/* A parabola with its vertex in the step has three samples that differ at least ninefold. */
#define MAX_RATIO 4
/* A pivot also changes its sign where rows are exchanged. If it passes through 0 instead, its sizes at the
 * ends of so many pieces differ at least eightfold. */
#define FINE_PIECES 8
/* Steps that collapse while a pivot changes by this ratio in each are closing in on its 0. */
#define CLOSING_RATIO 1.05
/* The share of a step before a switch in which the pivots may vanish with it. */
#define BEFORE_SWITCH 1e-3
/* While some states rest none is projected, and the others may drift by so many tolerances. */
#define DRIFT 16

static double pivot_of(const HyPlan *plan, guint k) {
  return plan->machine.values[plan->pivots[k]];
}

/* That of q |q|^0.85 is 0 times infinity. */
static gboolean has_vanished(double pivot) {
  return !(fabs(pivot) > 0);
}

gboolean hy_branch_is_singular(HyPlan *plan) {
  if (plan->n_pivots > 0)
    hy_machine_run(&plan->machine, plan->pivot_tape);
  for (guint k = 0; k < plan->n_pivots; k++)
    if (has_vanished(pivot_of(plan, k)))
      return TRUE;
  return FALSE;
}

double hy_branch_instant(const HyStepper *stepper, double t) {
  const double since = t - stepper->options->tspan[0];
  return HY_COLLAPSED_STEP * (since > 0 ? since : HY_COLLAPSED_STEP * stepper->usual_h) +
         4 * DBL_EPSILON * fabs(t);
}

static gboolean equations_hold(HyStepper *stepper) {
  HyPlan *plan = stepper->plan;
  const HyRegime *flow = plan->free_flow;
  double *widths = stepper->step.spare;
  hy_tolerance_negligible(&stepper->tolerance, widths);
  for (guint i = 0; i < stepper->n; i++)
    widths[i] += plan->is_algebraic[i] ? DRIFT * stepper->tolerance.reltol * fabs(hy_plan_x(plan)[i]) : 0;
  widths[stepper->n] = hy_branch_instant(stepper, plan->machine.values[plan->time]);
  for (guint k = 0; k < flow->n_constraints; k++) {
    const HyBounds bounds = hy_plan_enclose(plan, flow->constraints[k], widths, 4 * DBL_EPSILON);
    if (!hy_bounds_contain(bounds, 0) || !isfinite(bounds.high - bounds.low))
      return FALSE;
  }
  return TRUE;
}

gboolean hy_branch_rests(HyStepper *stepper) {
  return hy_branch_is_singular(stepper->plan) && equations_hold(stepper);
}

static void load(HyStepper *stepper, double theta) {
  if (theta > 0)
    hy_step_change(&stepper->step, theta, stepper->scratch, NULL);
  hy_stepper_load(stepper, theta * stepper->step.h, theta > 0 ? stepper->scratch : NULL);
}

/* Whether each pivot stays within the ratio, over pieces of the step up to θ. */
static gboolean are_steady(HyStepper *stepper, double theta, guint n_pieces, double ratio) {
  HyPlan *plan = stepper->plan;
  double *lows = stepper->scratch + stepper->n, *highs = lows + stepper->n;
  for (guint piece = 0; piece <= n_pieces; piece++) {
    load(stepper, theta * piece / n_pieces);
    hy_machine_run(&plan->machine, plan->pivot_tape);
    for (guint k = 0; k < plan->n_pivots; k++) {
      const double pivot = n_pieces == FINE_PIECES ? fabs(pivot_of(plan, k)) : pivot_of(plan, k);
      lows[k] = piece > 0 ? fmin(lows[k], pivot) : pivot;
      /* One that starts at 0 has no scale. */
      highs[k] = piece > 0 ? fmax(highs[k], pivot) : has_vanished(pivot) ? INFINITY : pivot;
    }
  }
  for (guint k = 0; k < plan->n_pivots; k++)
    if (isfinite(highs[k] - lows[k]) && highs[k] > ratio * lows[k] && lows[k] < ratio * highs[k])
      return FALSE;
  return TRUE;
}

static gboolean is_read_by_pivots(const HyPlan *plan, const HySurface *surface) {
  for (guint i = 0; i < plan->pivot_tape->n_inputs; i++)
    if (plan->pivot_tape->inputs[i] == surface->level)
      return TRUE;
  return FALSE;
}

static gboolean equations_read_t(const HyPlan *plan) {
  for (guint k = 0; k < plan->free_flow->n_constraints; k++)
    if (hy_graph_uses(plan->graph, plan->free_flow->constraints[k]) & HY_USES_TIME)
      return TRUE;
  return FALSE;
}

HyBranchVerdict hy_branch_check(HyStepper *stepper, const HySurface *crossed, double theta) {
  HyPlan *plan = stepper->plan;
  if (G_LIKELY(plan->n_pivots == 0) || stepper->is_euler || stepper->is_escaping)
    return HY_BRANCH_KEPT;
  const double t = stepper->step.t.high, h = stepper->step.h;
  load(stepper, 0);
  const gboolean rests = hy_branch_is_singular(plan);
  for (guint piece = 1; rests && piece <= FINE_PIECES; piece++) {
    load(stepper, (crossed != NULL ? theta : 1) * piece / FINE_PIECES);
    if (!equations_hold(stepper))
      return h < hy_branch_instant(stepper, t) ? HY_BRANCH_SINGULAR : HY_BRANCH_IN_DOUBT;
  }
  /* Past a switch of their own the pivots mean nothing, and that of q |q| comes to 0 there. */
  const gboolean is_cut = crossed != NULL && is_read_by_pivots(plan, crossed);
  /* A flow that began an instant short of the point has no time of its own to measure its steps by. */
  const gboolean has_collapsed =
      hy_stepper_has_collapsed(stepper) || (h < 4 * DBL_EPSILON * fabs(t) && equations_read_t(plan));
  const double ratio = has_collapsed && crossed == NULL ? CLOSING_RATIO : MAX_RATIO;
  if ((is_cut ? are_steady(stepper, (1 - BEFORE_SWITCH) * theta, 2, DBL_MAX)
              : are_steady(stepper, 1, 2, ratio)) ||
      are_steady(stepper, is_cut ? theta : 1, FINE_PIECES, ratio))
    return HY_BRANCH_KEPT;
  return has_collapsed || h < DBL_EPSILON * fabs(t) ? HY_BRANCH_SINGULAR : HY_BRANCH_IN_DOUBT;
}
