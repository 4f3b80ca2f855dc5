/* One flow: steps until a crossing, and the arrival there. */
#include "hy-crossing.h"
#include "hy-number.h"
#include "hy-solver-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#define MOST_RETRIES 12
#define CHATTER_CROSSINGS 4
#define SWITCHES_BETWEEN_CHECKS 20000

static double first_step(const HySolver *solver) {
  const HyFlowMemory *memory = &solver->memory;
  if (solver->options->initialstep > 0 && memory->length == 0)
    return solver->options->initialstep;
  const double h = memory->length > 0 ? solver->stepper->next_h : memory->opening_h;
  return memory->usual_length > 0 ? MIN(h, 4 * fmax(memory->usual_length, memory->length)) : h;
}

/* Puts the point onto the regime's equations. FALSE if that moved it so far that all is to be decided anew.
 */
static gboolean enter_regime(HySolver *solver, HyRegime *regime) {
  HyPoint *point = &solver->point;
  const double distance = hy_regime_correct(regime, solver->stepper->abstol, NULL, NULL);
  if (!(distance > 0))
    return TRUE;
  const gboolean is_far = distance > 1e3 && solver->plan->free_flow->corrections != NULL;
  for (guint i = 0; i < solver->plan->n_moving; i++) {
    const double value = hy_plan_x(solver->plan)[i];
    if (is_far && fabs(value - point->x[i]) > solver->stepper->abstol[i])
      hy_point_overwrite(point, i, value);
    point->x[i] = value;
  }
  if (!is_far)
    return TRUE;
  hy_point_classify(point);
  hy_recorder_move(solver->recorder, FALSE);
  return FALSE;
}

/* How far rounding of the residual moves the crossing in time. */
static double time_error_of(HySolver *solver, const HyCrossing *crossing) {
  const HyEventFunction *function = crossing->function;
  if (crossing->kind == HY_CROSSING_LEAP ||
      (function->was_masked && function->surface->state != HY_NO_STATE && solver->stepper->step.is_fine))
    return 0;
  const double time_error = hy_plan_noise(solver->plan, function->surface) / crossing->speed;
  return time_error >= 0 ? time_error : 0;
}

/* Whether the flow has been running along the event function's edge. */
static gboolean is_along(const HySolver *solver, const HyEventFunction *function) {
  return !(function->surface->roles & HY_ROLE_EXIT) &&
         *hy_plan_level(solver->plan, function->surface) == function->level;
}

/* The polynomial may overshoot an asymptote, which the flow itself cannot reach: f then runs along the
 * surface, or points back. */
static gboolean is_overshoot(HySolver *solver, const HyCrossing *crossing) {
  if (crossing->kind != HY_CROSSING_ROOT || (crossing->function->surface->roles & HY_ROLE_EXIT) ||
      is_along(solver, crossing->function) || (crossing->theta == 0 && solver->stepper->elapsed == 0))
    return FALSE;
  const HyDirection direction =
      hy_point_direction(&solver->point, solver->watch.regime, crossing->function->surface);
  return direction.sign == 0 ? !direction.is_unknown
                             : direction.order == 1 && direction.sign == crossing->function->side;
}

/* Where f switches ever faster while the state hardly leaves the surface, the states that swing are taken
 * as uncertain over one swing. The departure then finds the motion that the chattering closes in on. */
static void notice_chatter(HySolver *solver, const HyCrossing *crossing) {
  HyPoint *point = &solver->point;
  HyFlowMemory *memory = &solver->memory;
  HySurface *surface = crossing->function->surface;
  const double interval = point->t.high - surface->last_crossing;
  surface->last_crossing = point->t.high;
  for (guint i = 0; i < solver->plan->n_moving; i++) {
    memory->swings[i] = fmax(0.5 * memory->swings[i], fabs(point->speeds[i] - memory->speeds[i]));
    memory->speeds[i] = point->speeds[i];
  }
  const HyBounds near =
      hy_plan_enclose(solver->plan, surface->residual, solver->stepper->abstol, solver->stepper->reltol);
  const gboolean is_small = surface->edges == HY_EDGES_ZERO &&
                            crossing->speed * interval < near.high - near.low &&
                            interval < 1e-3 * (point->t.high - solver->options->tspan[0]);
  surface->chatter = is_small ? surface->chatter + 1 : 0;
  memory->n_chatters += is_small;
  for (guint i = 0; surface->chatter >= CHATTER_CROSSINGS && i < solver->plan->n_moving; i++)
    hy_point_widen(point, i, 2 * memory->swings[i] * interval);
}

static void pin_crossing(HySolver *solver, const HyCrossing *crossing) {
  HyPoint *point = &solver->point;
  const HyEventFunction *function = crossing->function;
  HySurface *surface = function->surface;
  if (crossing->kind == HY_CROSSING_LEAP) {
    const double residual = hy_plan_residual(solver->plan, surface);
    hy_point_pin(point, surface, hy_surface_level(surface, residual, residual, residual));
    return;
  }
  if (surface->state != HY_NO_STATE)
    hy_point_widen(
        point, surface->state,
        fabs(hy_plan_residual(solver->plan, surface) - hy_surface_edge(surface, function->level / 2)));
  if (!(surface->roles & HY_ROLE_EXIT))
    hy_point_snap(point, surface, function->level, solver->stepper->abstol);
  /* Snapping may have rounded the point back onto the flat stretch that it has just left. */
  if (is_along(solver, function) && hy_point_direction(point, solver->watch.regime, surface).sign == 0)
    hy_point_arrive(point, point->step, point->theta, solver->stepper->elapsed);
  const gboolean stays = is_overshoot(solver, crossing);
  if (!stays && !function->is_masked)
    solver->memory.arrival = (HyArrival){surface, solver->watch.regime, function->side};
  const double time_error = solver->memory.time_error = time_error_of(solver, crossing);
  if (!stays && time_error > 0)
    hy_point_add_time_error(
        point, fmin(16 * time_error, 1e-6 * fmax(solver->stepper->step.h, solver->stepper->elapsed)));
  solver->memory.is_at_switch &= !stays;
  if (surface->roles & HY_ROLE_SWITCH)
    notice_chatter(solver, crossing);
  if (!(surface->roles & HY_ROLE_EXIT))
    hy_point_pin(point, surface, function->level + (stays ? function->side : 0));
}

static void count_switch(HySolver *solver) {
  HyFlowMemory *memory = &solver->memory;
  const double t = solver->point.t.high;
  if (memory->n_switches++ == 0) {
    memory->checked_t = t;
    memory->n_chatters = 0;
  }
  if (memory->n_switches < SWITCHES_BETWEEN_CHECKS)
    return;
  memory->n_switches = 0;
  const gboolean chatters = memory->n_chatters > SWITCHES_BETWEEN_CHECKS / 4;
  if (t - memory->checked_t <=
      (chatters ? 0.01 * (solver->options->tspan[1] - t) : 1e-6 * (t - solver->options->tspan[0])))
    hy_status_fail(
        &solver->status, HY_CAUSE_SOLVER_FAILED,
        _("At t = %s the flow map switches without end, and no sliding motion was found. Give the "
          "switches some hysteresis, smooth them (tanh for sign), or write the resting state as a mode."),
        HY_ROUNDED(t, 6));
}

/* Stops at θ of the latest step. `crossing` may be NULL. */
static void arrive(HySolver *solver, double theta, const HyCrossing *crossing) {
  const HyStepper *stepper = solver->stepper;
  HyPoint *point = &solver->point;
  const double length = stepper->elapsed + theta * stepper->step.h, end = solver->options->tspan[1];
  hy_recorder_step(solver->recorder, &stepper->step, theta, TRUE);
  if (length > 0 || crossing != NULL)
    hy_point_arrive(point, &stepper->step, theta, length);
  else
    hy_point_load(point);
  solver->memory.length += length;
  solver->memory.time_error = 0;
  solver->memory.arrival.surface = NULL;
  solver->memory.is_at_switch = crossing != NULL && (crossing->function->surface->roles &
                                                     (HY_ROLE_SWITCH | HY_ROLE_KINK | HY_ROLE_EXIT));
  if (crossing != NULL)
    pin_crossing(solver, crossing);
  else if (length > 0)
    point->step = NULL;
  hy_watch_pin_active(&solver->watch);
  hy_point_settle(point);
  if ((stepper->is_last && theta == 1) ||
      end - point->t.high <= fmin(8 * DBL_EPSILON * fabs(end), 1e-6 * length))
    point->t = (HySum){end, 0};
  hy_recorder_arrive(solver->recorder, FALSE);
  count_switch(solver);
}

/* The solve has ended at the start of the step that was being tried. */
static void break_off(HySolver *solver) {
  const HyStep *step = &solver->stepper->step;
  memcpy(solver->point.x, step->x, step->n * sizeof(double));
  solver->point.t = step->t;
  solver->memory.length += solver->stepper->elapsed;
}

static gboolean a_surface_is_left(HySolver *solver) {
  const HyStepper *stepper = solver->stepper;
  if (solver->watch.actives->len == 0)
    return FALSE;
  hy_stepper_load(stepper, stepper->step.h, stepper->change);
  return hy_watch_find_leavers(&solver->watch, stepper->abstol, stepper->reltol);
}

/* A return to the starting surface early in a step is finer than most polynomials resolve. */
static gboolean is_too_early(const HyStepper *stepper, const HyCrossing *crossing) {
  return crossing->function != NULL && crossing->function->was_masked && stepper->elapsed == 0 &&
         crossing->theta < (stepper->step.is_fine ? 1e-6 : 0.02) && !stepper->is_euler;
}

static void take_steps(HySolver *solver) {
  HyStepper *stepper = solver->stepper;
  const gboolean tosses = solver->options->priority == HY_PRIORITY_RANDOM && solver->watch.is_in_jump_set;
  for (guint n_retries = 0; hy_stepper_step(stepper);) {
    if (stepper->elapsed == 0 && solver->memory.length == 0)
      solver->memory.opening_h = stepper->next_h;
    if (a_surface_is_left(solver)) {
      /* Just off a switch, since f's other branch may be NaN on it. */
      arrive(solver, solver->departure.is_checked ? 1e-13 : 0, NULL);
      return;
    }
    const HyCrossing crossing = hy_crossing_find(&solver->watch, stepper);
    if (solver->status.cause != HY_CAUSE_NONE)
      break;
    if (is_too_early(stepper, &crossing) && n_retries++ < MOST_RETRIES) {
      hy_stepper_retry(stepper, stepper->step.h * fmax(2 * crossing.theta, 0.01));
      hy_point_load(&solver->point);
      hy_watch_start(&solver->watch);
      continue;
    }
    solver->coin_says_jump = tosses && crossing.function == NULL && hy_random_uniform(&solver->coins) < 0.5;
    if (crossing.function != NULL || stepper->is_last || solver->coin_says_jump) {
      arrive(solver, crossing.theta, crossing.function != NULL ? &crossing : NULL);
      return;
    }
    hy_recorder_step(solver->recorder, &stepper->step, 1, FALSE);
    hy_stepper_advance(stepper);
  }
  break_off(solver);
}

/* In `if t == 0, 1, else, sin(t) / t` the branch that the flow takes is NaN on the surface itself. The branch
 * for the surface then carries the point just off it. */
static void step_off_surface(HySolver *solver, HyRegime *regime) {
  HyPoint *point = &solver->point;
  const guint n = solver->plan->n_moving;
  double *rates = solver->stepper->scratch, total = 0;
  hy_regime_jets(regime, 1, rates);
  for (guint i = 0; i < n; i++)
    total += rates[i];
  if (!isnan(total))
    return;
  hy_point_restore(point);
  hy_regime_jets(regime, 1, rates);
  hy_departure_find_again(&solver->departure, &solver->status);
  const double dt = 64 * DBL_EPSILON * (fabs(point->t.high) + solver->stepper->usual_h);
  for (guint i = 0; i < n; i++)
    point->x[i] += isfinite(rates[i]) ? dt * rates[i] : 0;
  point->t = hy_sum_add(point->t, dt);
}

void hy_solver_flow(HySolver *solver) {
  HyRegime *regime = solver->departure.regime;
  HyPoint *point = &solver->point;
  if (regime->corrections != NULL && !enter_regime(solver, regime)) {
    count_switch(solver);
    return;
  }
  if (solver->memory.length > 0 && (solver->memory.is_at_switch || solver->departure.flown != regime))
    hy_recorder_switch(solver->recorder);
  solver->departure.flown = regime;
  if (solver->watch.regime == NULL) {
    if (!hy_plan_check(solver->plan, regime->fault, &solver->status))
      return;
    hy_watch_choose(&solver->watch, regime);
  }
  hy_watch_start(&solver->watch);
  if (solver->departure.is_checked)
    step_off_surface(solver, regime);
  const gsize first_row = solver->arc->n_rows - 1;
  hy_stepper_restart(solver->stepper, regime, point->t, point->x, point->x_low, first_step(solver));
  solver->stepper->has_events = solver->watch.n_functions > 0;
  take_steps(solver);
  if (regime->n_sliding == 0)
    return;
  hy_recorder_arrive(solver->recorder, point->t.high >= solver->options->tspan[1]);
  hy_recorder_slide(solver->recorder, first_row);
}
