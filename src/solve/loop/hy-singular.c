/* Takes a DAE past a singular point of its algebraic equations, where no step can go. See hy-branch.h. */
#include "solve/loop/hy-solver-private.h"

#include "base/hy-number.h"
#include "solve/step/hy-branch.h"

#include <glib/gi18n-lib.h>

/* How far past the point, in instants. */
#define LEAP 64
/* Over that, a root as steep as the fifth moves a state by less than this share of the most it has been. */
#define MAX_MOVE 0.02

static gboolean is_small(const HySolutionPoint *point, guint state, double size) {
  return fabs(size) <= MAX_MOVE * point->tolerance->peaks[state];
}

/* Puts the algebraic states that have nearly come to 0 there, if they then rest. */
static void try_rest(HySolver *solver) {
  HySolutionPoint *point = &solver->point;
  const HyPlan *plan = solver->plan;
  hy_point_load(point);
  for (guint i = 0; i < plan->n_moving; i++)
    if (plan->is_algebraic[i] && is_small(point, i, point->x[i]))
      hy_plan_x(plan)[i] = 0;
  if (!hy_branch_rests(solver->stepper))
    return;
  for (guint i = 0; i < plan->n_moving; i++)
    if (hy_plan_x(plan)[i] == 0)
      hy_point_overwrite(point, i, 0);
}

/* Whether the algebraic states have stayed near, and Euler's step was good enough for the others. */
static gboolean is_continuous(HySolver *solver, const double *before, const double *rates, double dt) {
  const HySolutionPoint *point = &solver->point;
  const HyTolerance *tolerance = point->tolerance;
  double *after = solver->stepper->scratch;
  hy_regime_jets(solver->stepper->regime, 1, after);
  for (guint i = 0; i < solver->plan->n_moving; i++)
    if (tolerance->peaks[i] > 0 &&
        (solver->plan->is_algebraic[i] ? before[i] != 0 && !is_small(point, i, point->x[i] - before[i])
                                       : dt * fabs(after[i] - rates[i]) >
                                             tolerance->errors[i] + tolerance->reltol * tolerance->peaks[i]))
      return FALSE;
  return TRUE;
}

void hy_solver_pass_singular_point(HySolver *solver) {
  HySolutionPoint *point = &solver->point;
  const HyPlan *plan = solver->plan;
  const guint n = plan->n_moving;
  const HySum t = point->t;
  const double dt = fmin(LEAP * hy_branch_instant(solver->stepper, t.high), solver->stepper->end - t.high);
  g_autofree double *before = g_memdup2(point->x, n * sizeof(double));
  g_autofree double *rates = g_new0(double, n);
  hy_point_load(point);
  hy_regime_jets(solver->stepper->regime, 1, rates);
  /* Newton's method starts from the old algebraic states, and so finds the root on their side. */
  for (guint i = 0; i < n; i++)
    if (!plan->is_algebraic[i] && isfinite(rates[i]))
      hy_point_overwrite(point, i, point->x[i] + dt * rates[i]);
  point->t = hy_sum_add(t, dt);
  try_rest(solver);
  hy_solver_place(solver);
  if (solver->status.cause != HY_CAUSE_SOLVER_FAILED && is_continuous(solver, before, rates, dt)) {
    solver->memory.length += dt;
    HY_NOTIFY(&solver->observers, move, FALSE);
    return;
  }
  memcpy(point->x, before, n * sizeof(double));
  point->t = t;
  if (solver->status.cause == HY_CAUSE_SOLVER_FAILED) {
    g_clear_pointer(&solver->status.message, g_free);
    solver->status.cause = HY_CAUSE_NONE;
  }
  hy_status_fail(&solver->status, HY_CAUSE_SOLVER_FAILED,
                 _("At t = %s the algebraic equations are singular, and their solution does not go on. Give "
                   "their components a small mass, or jump to another solution before then."),
                 HY_ROUNDED(t.high, 6));
}
