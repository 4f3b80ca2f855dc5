/* A flow that only touches the edge of C can seem to cross it, by the integrator's error. */
#include "hy-slide.h"
#include "hy-solver-private.h"

/* The errors of a whole orbit add up to a few tolerances. */
#define MOST_DEPTH 4
/* Of the time flowed. A slow creep over the edge is no touch, however shallow. */
#define LONGEST_TURN 0.01

gboolean hy_solver_pass_touch(HySolver *solver) {
  const HyArrival arrival = solver->memory.arrival;
  HyPlan *plan = solver->plan;
  HyPoint *point = &solver->point;
  solver->memory.arrival.surface = NULL;
  if (arrival.surface == NULL || solver->memory.length == 0 || !(arrival.surface->roles & HY_ROLE_FLOW_SET) ||
      !hy_slide_build(arrival.regime))
    return FALSE;

  const double level = *hy_plan_level(plan, arrival.surface);
  *hy_plan_level(plan, arrival.surface) = arrival.surface->level_here + arrival.side;
  const HyNode rate = hy_regime_rate_of(arrival.regime, arrival.surface->residual);
  const double speed = fabs(hy_plan_value(plan, rate));
  const double turn = speed / (arrival.side * hy_plan_value(plan, hy_regime_rate_of(arrival.regime, rate)));
  const double depth = speed * turn / 2 / hy_stepper_tolerance(solver->stepper, arrival.surface);
  *hy_plan_level(plan, arrival.surface) = level;
  if (!(turn > 0 && turn < LONGEST_TURN * solver->memory.length && depth <= MOST_DEPTH))
    return FALSE;

  /* Taking the error out, and not just letting it pass, keeps it from growing with each orbit. */
  const double share = arrival.side * fmax(2 * depth, 0.01);
  hy_plan_nudge(plan, arrival.surface, share, solver->stepper->abstol, solver->stepper->reltol);
  memcpy(point->x, hy_plan_x(plan), plan->n_moving * sizeof(double));
  hy_point_pin(point, arrival.surface, arrival.surface->level_here + arrival.side);
  hy_point_classify(point);
  return TRUE;
}
