/* Random priority. On reaching C and D together, the solution jumps at a time that is uniform over its stay:
 * how long the flow could remain in both. If the flow could then go on outside D, a coin decides whether it
 * jumps at all.
 *
 * A second solver, the scout, flows ahead to find the stay. Each stay takes two random numbers whatever its
 * steps are, so another method or tolerance follows the same solution. */
#include "solve/loop/hy-solver-private.h"

/* Returns whether the flow can go on outside D from where it leaves the scout. */
static gboolean flow_through(HySolver *scout) {
  while (scout->point.t.high < scout->options->tspan[1] && hy_status_poll(&scout->status)) {
    hy_solver_follow_clocks(scout);
    if (!hy_solver_may_flow(scout))
      return FALSE;
    if (!hy_solver_is_in_jump_set(scout))
      return scout->status.cause == HY_CAUSE_NONE;
    hy_solver_flow(scout);
  }
  return FALSE;
}

static void choose_stay(HySolver *solver, gboolean enters) {
  const double start = solver->point.t.high;
  double end = start;
  gboolean goes_on = TRUE;
  HySolver *scout = enters ? hy_solver_send_scout(solver) : NULL;
  if (scout != NULL) {
    goes_on = flow_through(scout);
    end = scout->point.t.high;
    /* Whatever else ends the flow ends the stay, and the solution jumps before it gets there. */
    if (scout->status.cause == HY_CAUSE_CANCELED)
      hy_status_end(&solver->status, HY_CAUSE_CANCELED);
    g_clear_pointer(&scout->status.message, g_free);
    if (scout->watchdog.has_given_up)
      g_clear_pointer(&solver->scout, hy_solver_free);
  }
  const double coin = hy_random_uniform(&solver->coins), share = hy_random_uniform(&solver->coins);
  solver->stay = (HyStay){TRUE, goes_on && coin < 0.5 ? INFINITY : start + share * (end - start)};
}

gboolean hy_solver_jumps_by_chance(HySolver *solver, gboolean enters) {
  if (!solver->stay.is_chosen)
    choose_stay(solver, enters);
  /* The solver's own steps may leave D a little before those of the scout did. */
  return solver->point.t.high >= solver->stay.jump_time || (!enters && isfinite(solver->stay.jump_time));
}
