/* A stop's condition is located as D is: it ends the solve where it holds, or where the flow is about to make
 * it hold. */
#include "solve/loop/hy-solver-private.h"

/* The first whose condition holds, or NULL. */
static const HyStop *find_stop(const HySolver *solver) {
  HyPlan *plan = solver->plan;
  for (guint i = 0; i < plan->stops->len; i++)
    if (hy_plan_value(plan, g_array_index(plan->stops, HyNode, i)) != 0)
      return &g_array_index(solver->system->stops, HyStop, i);
  return NULL;
}

void hy_solver_take_stop(HySolver *solver) {
  const HyStop *stop = solver->status.cause == HY_CAUSE_NONE ? find_stop(solver) : NULL;
  if (stop != NULL) {
    solver->status.stop_label = stop->label;
    hy_status_end(&solver->status, HY_CAUSE_STOPPED);
    if (solver->measures != NULL)
      hy_measures_take_times(solver->measures);
  }
}

gboolean hy_solver_stops(HySolver *solver) {
  if (hy_plan_check(solver->plan, solver->plan->watched_fault, &solver->status))
    hy_solver_take_stop(solver);
  return solver->status.cause != HY_CAUSE_NONE;
}

gboolean hy_solver_look_ahead(HySolver *solver) {
  if (solver->arrival.has_crossed &&
      (find_stop(solver) != NULL || (solver->measures != NULL && hy_measures_are_met(solver->measures)))) {
    if (hy_arrival_pass_touches(&solver->arrival, solver->memory.length))
      return FALSE;
    hy_departure_find_again(&solver->departure, &solver->status);
  }
  if (solver->measures != NULL)
    hy_measures_take_times(solver->measures);
  return !hy_solver_stops(solver);
}
