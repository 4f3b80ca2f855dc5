/* One flow: steps until a crossing. */
#include "solve/loop/hy-solver-private.h"
#include "solve/plan/hy-projection.h"
#include "solve/step/hy-branch.h"

#include <float.h>
#include <string.h>

/* The first step of a flow is at most this many times as long as recent flows. */
#define LONGEST_OPENING 2
/* A projection that moves a state by more than this many tolerances is a step of a DAE's input, and no drift.
 */
#define MAX_DRIFT 100
/* A return to the starting surface within this share of a step is finer than its polynomial resolves: one
 * that starts with the exact derivatives, or another. The step is taken again, at least this share as long,
 * this many times. */
#define EARLIEST_FINE_RETURN 1e-6
#define EARLIEST_RETURN 0.02
#define SHORTEST_RETRY 0.01
#define MAX_RETRIES 12
/* A step that leaves a DAE's branch is taken again at this share. */
#define TOWARD_BEND 0.3
/* The share of a step, and that of t, that takes the point off a switch. */
#define JUST_OFF 1e-13
#define OFF_SURFACE (64 * DBL_EPSILON)
/* What is left to the stepper's end is rounding if it is under this share of the flow too. */
#define SLIVER 1e-6

static double first_step(const HySolver *solver) {
  const HyFlowMemory *memory = &solver->memory;
  if (solver->options->initialstep > 0 && memory->length == 0)
    return solver->options->initialstep;
  const double h = memory->length > 0 ? solver->stepper->next_h : memory->opening_h;
  return memory->usual_length > 0 ? MIN(h, LONGEST_OPENING * fmax(memory->usual_length, memory->length)) : h;
}

/* Puts the point onto the regime's constraints. FALSE if that moved it so far that all is to be decided anew.
 */
static gboolean enter_regime(HySolver *solver, HyRegime *regime) {
  HySolutionPoint *point = &solver->point;
  const HyTolerance *tolerance = point->tolerance;
  if (hy_branch_is_singular(solver->plan)) {
    if (hy_branch_rests(solver->stepper))
      return TRUE;
    hy_solver_place(solver);
    HY_NOTIFY(&solver->observers, move, FALSE);
    return FALSE;
  }
  if (!hy_project(regime, tolerance->least, &solver->status, NULL, NULL))
    return solver->status.cause == HY_CAUSE_NONE;
  gboolean is_far = FALSE;
  for (guint i = 0; i < solver->plan->n_moving; i++) {
    const double value = hy_plan_x(solver->plan)[i];
    if (solver->plan->free_flow->corrections != NULL &&
        fabs(value - point->x[i]) > MAX_DRIFT * tolerance->errors[i] + point->widths[i])
      is_far |= hy_point_overwrite(point, i, value);
    point->x[i] = value;
  }
  if (!is_far)
    return TRUE;
  hy_point_classify(point);
  HY_NOTIFY(&solver->observers, move, FALSE);
  return FALSE;
}

/* The solution follows the latest step up to θ. */
static void follow_step(HySolver *solver, double theta, gboolean stops) {
  HY_NOTIFY(&solver->observers, step, solver->stepper, theta, stops);
  if (solver->measures != NULL && theta > 0)
    hy_measures_add_step(solver->measures, solver->stepper, theta);
}

/* Stops at θ of the latest step. `crossing` may be NULL. */
static void arrive(HySolver *solver, double theta, const HyCrossing *crossing) {
  const HyStepper *stepper = solver->stepper;
  HySolutionPoint *point = &solver->point;
  const double length = stepper->elapsed + theta * stepper->step.h, end = stepper->end;
  follow_step(solver, theta, TRUE);
  hy_arrival_make(&solver->arrival, theta, crossing);
  solver->memory.length += length;
  solver->stay.is_chosen &= length == 0 || solver->watch.set->is_in_jump_set;
  if ((stepper->is_last && theta == 1) ||
      end - point->t.high <= fmin(8 * DBL_EPSILON * fabs(end), SLIVER * length))
    point->t = (HySum){end, 0};
  HY_NOTIFY(&solver->observers, arrive, crossing);
  hy_chatter_count(&solver->arrival.chatter, &solver->status);
}

/* The solve has ended at the start of the step that was being tried. */
static void break_off(HySolver *solver) {
  const HyStep *step = &solver->stepper->step;
  memcpy(solver->point.x, step->x, step->n * sizeof(double));
  solver->point.t = step->t;
  solver->memory.length += solver->stepper->elapsed;
}

static gboolean leaves_a_surface(HySolver *solver) {
  const HyStepper *stepper = solver->stepper;
  if (solver->watch.actives->len == 0)
    return FALSE;
  hy_stepper_load(stepper, stepper->step.h, stepper->change);
  return hy_watch_find_leavers(&solver->watch);
}

static gboolean is_too_early(const HyStepper *stepper, const HyCrossing *crossing) {
  return crossing->function->was_masked && stepper->elapsed == 0 && !stepper->is_euler &&
         crossing->theta < (stepper->step.is_fine ? EARLIEST_FINE_RETURN : EARLIEST_RETURN);
}

/* Drops the latest step if it has strayed from a DAE's branch, or does not resolve the crossing. */
static gboolean retry(HySolver *solver, const HyCrossing *crossing, gboolean strays, guint *n_retries) {
  HyStepper *stepper = solver->stepper;
  if (strays)
    hy_stepper_retry(stepper, stepper->step.h * TOWARD_BEND);
  else if (is_too_early(stepper, crossing) && (*n_retries)++ < MAX_RETRIES)
    hy_stepper_retry(stepper, stepper->step.h * fmax(2 * crossing->theta, SHORTEST_RETRY));
  else if (hy_arrival_tighten(&solver->arrival, crossing))
    hy_stepper_retry(stepper, stepper->step.h / 2);
  else
    return FALSE;
  if (stepper->elapsed == 0) {
    hy_point_load(&solver->point);
    hy_watch_start(&solver->watch);
    hy_solver_schedule(solver, solver->schedule.end);
  }
  return TRUE;
}

/* With no crossing, θ is below 1 where the flow must stop for a new neighbourhood. In its first step it gets
 * one without stopping, since the way on from its start has been decided. */
static HyCrossing find_crossing(HySolver *solver) {
  const HyStepper *stepper = solver->stepper;
  HyNeighbourhood *near = &solver->point.near;
  const double end = near->rest != NULL ? hy_neighbourhood_follow(near, &stepper->step) : 1;
  const HyCrossing crossing = hy_crossing_find(&solver->watch, stepper, end);
  if (G_LIKELY(end == 1 || crossing.function != NULL))
    return crossing;
  hy_neighbourhood_leave(near, stepper->is_euler);
  if (stepper->elapsed > 0)
    return crossing;
  hy_departure_widen(&solver->departure, &solver->status);
  hy_watch_choose(&solver->watch, stepper->regime);
  hy_watch_start(&solver->watch);
  solver->stepper->has_events = solver->watch.n_functions > 0;
  return hy_crossing_find(&solver->watch, stepper, 1);
}

static void take_steps(HySolver *solver) {
  HyStepper *stepper = solver->stepper;
  guint n_retries = 0;
  for (double offered = stepper->next_h; hy_stepper_step(stepper); offered = stepper->next_h) {
    /* A sliver before a tick says nothing of the step after it. */
    const gboolean ends_at_tick = stepper->end == solver->next_tick || stepper->end < solver->schedule.end;
    if (stepper->is_last && ends_at_tick && stepper->next_h > 2 * stepper->step.h)
      stepper->next_h = MAX(stepper->next_h, MIN(offered, stepper->largest_h));
    if (stepper->elapsed == 0 && solver->memory.length == 0)
      solver->memory.opening_h = stepper->next_h;
    if (leaves_a_surface(solver)) {
      /* f's other branch may be NaN on a switch. */
      arrive(solver, solver->departure.is_checked ? JUST_OFF : 0, NULL);
      return;
    }
    const HyCrossing crossing = find_crossing(solver);
    if (solver->status.cause != HY_CAUSE_NONE)
      break;
    const HyBranchVerdict branch = hy_branch_check(
        stepper, crossing.function != NULL ? crossing.function->surface : NULL, crossing.theta);
    const gboolean strays = branch == HY_BRANCH_IN_DOUBT;
    if (branch == HY_BRANCH_SINGULAR) {
      arrive(solver, 0, NULL);
      hy_solver_pass_singular_point(solver);
      return;
    }
    if ((strays || crossing.function != NULL) && retry(solver, &crossing, strays, &n_retries))
      continue;
    if (crossing.function != NULL || crossing.theta < 1 ||
        (stepper->is_last && !hy_solver_is_at_entry(solver))) {
      arrive(solver, crossing.theta, crossing.function != NULL ? &crossing : NULL);
      return;
    }
    follow_step(solver, 1, stepper->is_last && !hy_solver_samples_entry(solver));
    if (stepper->is_last)
      hy_solver_pass_entry(solver);
    else
      hy_stepper_advance(stepper);
  }
  break_off(solver);
}

static gboolean are_rates_nan(HyRegime *regime, double *rates) {
  double total = 0;
  hy_regime_jets(regime, 1, rates);
  for (guint i = 0; i < regime->plan->n_moving; i++)
    total += rates[i];
  return isnan(total);
}

/* In `if t == 0, 1, else, sin(t) / t` the branch that the flow takes is NaN on the surface itself. The branch
 * for the surface then carries the point just off it. Other switches keep their sides, if that will do. */
static void step_off_surface(HySolver *solver, HyRegime *regime) {
  HySolutionPoint *point = &solver->point;
  const GPtrArray *switches = solver->departure.switches;
  double *rates = solver->stepper->scratch;
  if (!are_rates_nan(regime, rates))
    return;
  gboolean is_nan = TRUE;
  for (guint i = 0; i < switches->len && is_nan; i++) {
    const HySurface *surface = g_ptr_array_index(switches, i);
    const double level = *hy_plan_level(solver->plan, surface);
    *hy_plan_level(solver->plan, surface) = hy_point_contact(point, surface)->level;
    is_nan = are_rates_nan(regime, rates);
    *hy_plan_level(solver->plan, surface) = level;
  }
  hy_point_restore(point);
  if (is_nan)
    hy_regime_jets(regime, 1, rates);
  hy_departure_find_again(&solver->departure, &solver->status);
  const double dt = OFF_SURFACE * (fabs(point->t.high) + solver->stepper->usual_h);
  for (guint i = 0; i < solver->plan->n_moving; i++)
    point->x[i] += isfinite(rates[i]) ? dt * rates[i] : 0;
  point->t = hy_sum_add(point->t, dt);
}

void hy_solver_flow(HySolver *solver) {
  HyRegime *regime = solver->departure.regime;
  HySolutionPoint *point = &solver->point;
  g_assert(point->t.high < solver->options->tspan[1]);
  if (regime->n_constraints > 0 && !enter_regime(solver, regime)) {
    hy_chatter_count(&solver->arrival.chatter, &solver->status);
    return;
  }
  const gboolean is_switch =
      solver->memory.length > 0 && (solver->arrival.is_switch || solver->departure.flown != regime);
  solver->departure.flown = regime;
  if (!solver->watch.is_chosen) {
    if (!hy_plan_check(solver->plan, regime->fault, &solver->status))
      return;
    hy_watch_choose(&solver->watch, regime);
  }
  HY_NOTIFY(&solver->observers, begin_flow, regime, is_switch);
  hy_watch_start(&solver->watch);
  if (solver->departure.is_checked)
    step_off_surface(solver, regime);
  hy_stepper_restart(solver->stepper, regime, point->t, point->x, point->x_low, first_step(solver));
  solver->stepper->end = MIN(solver->stepper->end, solver->next_tick);
  if (solver->stay.is_chosen && solver->stay.jump_time > point->t.high)
    solver->stepper->end = MIN(solver->stepper->end, solver->stay.jump_time);
  hy_solver_schedule(solver, solver->stepper->end);
  solver->stepper->has_events = solver->watch.n_functions > 0;
  take_steps(solver);
  HY_NOTIFY(&solver->observers, end_flow, regime);
}
