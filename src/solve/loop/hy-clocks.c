/* Noise changes at times that are known beforehand, so a flow ends there as it does at the end of tspan. */
#include "base/hy-number.h"
#include "solve/loop/hy-solver-private.h"

#include <glib/gi18n-lib.h>

/* Past so many ticks, t has too few digits left for the steps between two of them. */
#define MAX_TICK 1e12
/* Each ends a step, so these take minutes. */
#define MAX_DRAWS 1e8

/* The first t that has this tick by the model's own arithmetic, so that outputs and the audit agree with the
 * flow. */
static double start_of_tick(double tick, double hold) {
  double t = tick * hold;
  while (tick != 0 && hy_op_apply(HY_OP_TICK, nextafter(t, -INFINITY), hold) >= tick)
    t = nextafter(t, -INFINITY);
  while (hy_op_apply(HY_OP_TICK, t, hold) < tick)
    t = nextafter(t, INFINITY);
  return t;
}

void hy_solver_wind_clocks(HySolver *solver) {
  HyPlan *plan = solver->plan;
  const double t = solver->point.t.high;
  solver->next_tick = INFINITY;
  for (guint i = 0; i < plan->clocks->len; i++) {
    const HyClock *clock = &g_array_index(plan->clocks, HyClock, i);
    const double hold = plan->machine.values[clock->hold], tick = hy_op_apply(HY_OP_TICK, t, hold);
    plan->machine.values[clock->draw] = hy_op_apply(clock->op, plan->machine.values[clock->key], tick);
    if (fabs(tick) > MAX_TICK || (solver->options->tspan[1] - t) / hold > MAX_DRAWS)
      hy_status_fail(&solver->status, HY_CAUSE_LIMIT_REACHED,
                     _("A noise that is held for %s passes the limit of 1e8 draws in tspan, or of 1e12 since "
                       "t = 0. Hold "
                       "it for longer, or shorten tspan."),
                     HY_ROUNDED(hold, 6));
    else if (isfinite(hold))
      solver->next_tick = fmin(solver->next_tick, start_of_tick(tick + 1, hold));
    /* Which surfaces matter may depend on the noise. */
    hy_watch_forget(&solver->watch);
  }
}

void hy_solver_follow_clocks(HySolver *solver) {
  if (G_LIKELY(solver->point.t.high < solver->next_tick))
    return;
  hy_solver_wind_clocks(solver);
  hy_point_classify(&solver->point);
}
