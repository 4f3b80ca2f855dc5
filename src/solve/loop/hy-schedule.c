/* A timer reaches the next entry of a table at a time that is known beforehand. So a step ends there, the
 * level moves on, and the flow continues, with no crossing to locate and nothing to decide. */
#include "solve/loop/hy-solver-private.h"

#include <float.h>

/* Times that differ by less than this share are one instant. */
#define SAME_TIME (8 * DBL_EPSILON)
/* Changes of entry get samples that are this share of the time so far apart, so that millions fit in an arc.
 */
#define LEAST_SPACING 1e-5

static double time_of_edge(const HyTimer *timer, double level) {
  const double edge = hy_surface_edge(timer->surface, (level + copysign(1, timer->pace)) / 2);
  return timer->t.high + (timer->t.low + (edge - timer->residual) / timer->pace);
}

static gboolean is_clearly_before(double a, double b) {
  return b - a > SAME_TIME * fabs(a);
}

static void aim(HySolver *solver) {
  const HySchedule *schedule = &solver->schedule;
  double next = INFINITY;
  for (guint i = 0; i < schedule->count; i++)
    next = fmin(next, schedule->timers[i].next);
  solver->stepper->end = is_clearly_before(next, schedule->end) ? next : schedule->end;
}

/* A comparison that reads an entry may change its mind with it, and a variation needs each crossing. */
static gboolean may_schedule(const HySolver *solver) {
  const HyWatch *watch = &solver->watch;
  if (!solver->plan->has_timetables || watch->set->regime != solver->plan->free_flow ||
      solver->status.request.variations != NULL)
    return FALSE;
  for (guint i = 0; i < watch->set->surfaces->len; i++)
    if (((const HySurface *)watch->set->surfaces->pdata[i])->reads_timetable)
      return FALSE;
  return TRUE;
}

static void drop_functions(HyWatch *watch, const HySurface *surface) {
  guint n_kept = 0;
  for (guint i = 0; i < watch->n_functions; i++)
    if (watch->functions[i].surface != surface)
      watch->functions[n_kept++] = watch->functions[i];
  watch->n_functions = n_kept;
}

void hy_solver_schedule(HySolver *solver, double end) {
  HySchedule *schedule = &solver->schedule;
  const GPtrArray *surfaces = solver->watch.set->surfaces;
  const guint count = may_schedule(solver) ? surfaces->len : 0;
  schedule->count = 0;
  schedule->end = end;
  schedule->sampled_at = solver->point.t.high;
  for (guint i = 0; i < count && schedule->count < G_N_ELEMENTS(schedule->timers); i++) {
    const HySurface *surface = surfaces->pdata[i];
    const double level = *hy_plan_level(solver->plan, surface);
    if (surface->pace == HY_NODE_ZERO || hy_level_is_edge(level))
      continue;
    HyTimer timer = {surface, solver->point.t, hy_plan_residual(solver->plan, surface),
                     hy_plan_value(solver->plan, surface->pace)};
    timer.next = time_of_edge(&timer, level);
    if (!is_clearly_before(timer.t.high, timer.next))
      continue;
    schedule->timers[schedule->count++] = timer;
    drop_functions(&solver->watch, surface);
  }
  aim(solver);
}

/* Moves the levels that are due by `way`, 1 or -1. Returns whether the edges after those are still apart. */
static gboolean move_levels(HySolver *solver, double way) {
  gboolean are_apart = TRUE;
  for (guint i = 0; i < solver->schedule.count; i++) {
    const HyTimer *timer = &solver->schedule.timers[i];
    double *level = hy_plan_level(solver->plan, timer->surface);
    if (!is_clearly_before(solver->stepper->end, timer->next)) {
      *level += 2 * way * copysign(1, timer->pace);
      are_apart &= is_clearly_before(timer->next, time_of_edge(timer, *level));
    }
  }
  return are_apart;
}

gboolean hy_solver_is_at_entry(HySolver *solver) {
  HyPlan *plan = solver->plan;
  if (solver->stepper->end == solver->schedule.end)
    return FALSE;
  /* At the end of a table the hybrid loop takes over, and reports the index. */
  gboolean is_sound = move_levels(solver, 1);
  const HyNode faults[] = {plan->free_flow->fault, plan->flow_set_fault,
                           solver->watch.watches_jump_set ? plan->jump_set_fault : HY_NODE_ZERO};
  for (gsize i = 0; is_sound && i < G_N_ELEMENTS(faults); i++)
    is_sound = faults[i] == HY_NODE_ZERO || hy_plan_value(plan, faults[i]) == 0;
  move_levels(solver, -1);
  return is_sound;
}

gboolean hy_solver_samples_entry(HySolver *solver) {
  const double t = solver->stepper->end;
  if (t - solver->schedule.sampled_at < LEAST_SPACING * (t - solver->options->tspan[0]))
    return FALSE;
  solver->schedule.sampled_at = t;
  return TRUE;
}

void hy_solver_pass_entry(HySolver *solver) {
  HyStepper *stepper = solver->stepper;
  stepper->is_last = FALSE;
  hy_stepper_advance(stepper);
  move_levels(solver, 1);
  stepper->n_first = 0;
  stepper->is_restarted = TRUE;
  hy_choice_after_restart(stepper);
  for (guint i = 0; i < solver->schedule.count; i++) {
    HyTimer *timer = &solver->schedule.timers[i];
    timer->next = time_of_edge(timer, *hy_plan_level(solver->plan, timer->surface));
  }
  aim(solver);
}
