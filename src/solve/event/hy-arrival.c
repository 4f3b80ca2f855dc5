#include "solve/event/hy-arrival.h"

/* A crossing is sharp enough if its time is known to this many times reltol of the time flowed. */
#define SHARP 100
/* One tightening gains at least the first of these factors, and at most the second. */
#define MIN_TIGHTENING 0.1
#define MAX_TIGHTENING 1e-4
/* Snapping moves a state by at most this share of its tolerance, beyond the box. */
#define SNAP_LEEWAY 0.01
/* The box covers this many of the crossing's rounding errors in time, but no more than this share of the
 * flow, since at a tangent they have no bound. */
#define TIME_ERROR_MARGIN 16
#define MAX_TIME_ERROR 1e-6

void hy_arrival_init(HyArrival *arrival, HyWatch *watch, HyStepper *stepper) {
  *arrival = (HyArrival){watch, stepper};
  hy_chatter_init(&arrival->chatter, watch->point);
}

void hy_arrival_clear(HyArrival *arrival) {
  hy_chatter_clear(&arrival->chatter);
}

void hy_arrival_begin(HyArrival *arrival) {
  arrival->has_crossed = arrival->is_switch = FALSE;
  arrival->time_error = 0;

  hy_chatter_begin(&arrival->chatter, arrival->stepper->options->tspan);
}

/* Whether the flow has been running along the function's edge. */
static gboolean is_along(const HyArrival *arrival, const HyEventFunction *function) {
  return !(function->surface->roles & HY_ROLE_EXIT) &&
         *hy_plan_level(arrival->stepper->plan, function->surface) == function->level;
}

/* A root of the step's polynomial, to which the flow has come from one side. */
static gboolean is_approached(const HyArrival *arrival, const HyCrossing *crossing) {
  return crossing->kind == HY_CROSSING_ROOT && !(crossing->function->surface->roles & HY_ROLE_EXIT) &&
         !is_along(arrival, crossing->function) && (crossing->theta > 0 || arrival->stepper->elapsed > 0);
}

static gboolean is_clear(const HyArrival *arrival, double speed, double error) {
  return !(speed * arrival->stepper->step.h <= HY_CLEAR_CHANGE * error);
}

/* Whether f has the residual cross at the speed at which the step does, to within half. In a step of an
 * explicit method, stability sees to that. */
static gboolean f_agrees(const HyArrival *arrival, const HyCrossing *crossing) {
  const HyStepper *stepper = arrival->stepper;
  if (stepper->step.is_fine && is_clear(arrival, crossing->speed, crossing->error))
    return TRUE;
  const HyNode rate = hy_regime_rate_of(stepper->regime, crossing->function->surface->residual);
  hy_stepper_load_at(stepper, hy_plan_tape(stepper->plan, rate), crossing->theta);
  return !(fabs(hy_plan_value(stepper->plan, rate) + crossing->function->side * crossing->speed) >
           crossing->speed / 2);
}

gboolean hy_arrival_tighten(HyArrival *arrival, const HyCrossing *crossing) {
  HyStepper *stepper = arrival->stepper;
  const double allowed =
      SHARP * stepper->tolerance.reltol * (stepper->elapsed + stepper->step.h) * crossing->speed;
  if (G_LIKELY(!(crossing->error > allowed)) || stepper->is_euler || !is_approached(arrival, crossing))
    return FALSE;
  const HyNode rate = hy_regime_rate_of(stepper->regime, crossing->function->surface->residual);
  double *widths = stepper->scratch;
  for (guint i = 0; i <= stepper->n; i++)
    widths[i] = HY_ERROR_MARGIN * stepper->tolerance.errors[i];
  hy_stepper_load_at(stepper, hy_plan_tape(stepper->plan, rate), crossing->theta);
  if (!hy_bounds_contain(hy_plan_enclose(stepper->plan, rate, widths, 0), 0))
    return FALSE;
  return hy_tolerance_tighten(&stepper->tolerance,
                              hy_plan_tape(stepper->plan, crossing->function->surface->residual),
                              CLAMP(allowed / crossing->error, MAX_TIGHTENING, MIN_TIGHTENING));
}

static HyDirection direction_within_errors(const HyArrival *arrival, HySurface *surface) {
  return hy_direction_within_errors(arrival->watch->point, arrival->regime, surface,
                                    arrival->stepper->scratch);
}

/* The polynomial may overshoot an asymptote, which the flow itself cannot reach: f then runs along the
 * surface to within the errors, or points back. */
static gboolean is_overshoot(const HyArrival *arrival, const HyCrossing *crossing) {
  const HyEventFunction *function = crossing->function;
  if (!is_approached(arrival, crossing) || is_clear(arrival, crossing->speed, crossing->error))
    return FALSE;
  const HyDirection direction = direction_within_errors(arrival, function->surface);
  return direction.sign == 0 ? !direction.is_unknown
                             : direction.order == 1 && direction.sign == function->side;
}

static void keep_side(HySolutionPoint *point, const HySurface *surface, double level, double error) {
  hy_point_pin(point, surface, level);
  hy_point_contact(point, surface)->doubt = HY_ERROR_MARGIN * error;
}

/* How far rounding of the residual moves the crossing in time. */
static double time_error_of(const HyArrival *arrival, const HyCrossing *crossing) {
  const HyEventFunction *function = crossing->function;
  if (function->was_masked && function->surface->state != HY_NO_STATE && arrival->stepper->step.is_fine)
    return 0;
  const double time_error = hy_plan_noise(arrival->stepper->plan, function->surface) / crossing->speed;
  return time_error >= 0 ? time_error : 0;
}

static void snap_to_crossing(const HyArrival *arrival, const HyCrossing *crossing) {
  HySolutionPoint *point = arrival->watch->point;
  const HyEventFunction *function = crossing->function;
  HySurface *surface = function->surface;
  if (surface->state != HY_NO_STATE)
    hy_point_widen(
        point, surface->state,
        fabs(hy_plan_residual(point->plan, surface) - hy_surface_edge(surface, function->level / 2)));
  if (!(surface->roles & HY_ROLE_EXIT))
    hy_point_snap(point, surface, function->level,
                  crossing->kind == HY_CROSSING_SINGULAR ? 2 * HY_SINGULAR_REACH : SNAP_LEEWAY);
  /* Snapping may have rounded the point back onto the flat stretch that it has just left. */
  if (is_along(arrival, function) && hy_direction_find(point, arrival->regime, surface).sign == 0)
    hy_point_arrive(point, point->step, point->theta, arrival->stepper->elapsed);
}

static void take_crossing(HyArrival *arrival, const HyCrossing *crossing, gboolean is_stiff) {
  HySolutionPoint *point = arrival->watch->point;
  const HyStepper *stepper = arrival->stepper;
  const HyEventFunction *function = crossing->function;
  HySurface *surface = function->surface;
  const gboolean is_exit = (surface->roles & HY_ROLE_EXIT) != 0;
  arrival->is_switch = (surface->roles & (HY_ROLE_SWITCH | HY_ROLE_KINK | HY_ROLE_EXIT)) != 0;
  /* A flow that has crept past all doubt is on the far side, though its direction may still be undecided. */
  if (function->is_masked && function->doubt > 0 && !is_clear(arrival, crossing->speed, crossing->error)) {
    keep_side(point, surface, function->level - function->side, crossing->error);
    return;
  }
  if (crossing->kind == HY_CROSSING_LEAP) {
    const double residual = hy_plan_residual(point->plan, surface);
    if (!is_exit)
      hy_point_pin(point, surface, hy_surface_level(surface, residual, residual, residual));
    return;
  }
  if (crossing->kind == HY_CROSSING_SINGULAR && hy_stepper_has_collapsed(stepper))
    hy_point_add_time_error(point, 2 * HY_SINGULAR_REACH * stepper->step.h);
  snap_to_crossing(arrival, crossing);
  arrival->time_error = time_error_of(arrival, crossing);
  if (is_overshoot(arrival, crossing)) {
    arrival->is_switch = FALSE;
    keep_side(point, surface, function->level + function->side, crossing->error);
    return;
  }
  arrival->has_crossed = !function->is_masked;
  if (is_stiff) {
    hy_regime_jets(arrival->regime, 1, point->stiff_rates);
    point->is_stiff = TRUE;
  }
  if (arrival->time_error > 0)
    hy_point_add_time_error(point, fmin(TIME_ERROR_MARGIN * arrival->time_error,
                                        MAX_TIME_ERROR * fmax(stepper->step.h, stepper->elapsed)));
  if (surface->roles & HY_ROLE_SWITCH)
    hy_chatter_notice(&arrival->chatter, surface, crossing->speed);
  if (is_exit)
    return;
  hy_point_pin(point, surface, function->level);
  hy_point_contact(point, surface)->doubt = 0;
}

/* A masked function that has strayed over its edge has not crossed it, though the point's numbers say so. */
static gboolean keep_masked(const HyArrival *arrival, const HyCrossing *crossing) {
  const HyWatch *watch = arrival->watch;
  gboolean is_changed = FALSE;
  for (guint i = 0; watch->has_masks && i < watch->n_functions; i++) {
    const HyEventFunction *function = &watch->functions[i];
    HySurface *surface = function->surface;
    HyContact *contact = hy_point_contact(watch->point, surface);
    if (!function->is_masked || (surface->roles & HY_ROLE_EXIT) ||
        (crossing != NULL && crossing->function->surface == surface))
      continue;
    const gboolean strays = contact->level == function->level - function->side && !surface->is_nested &&
                            contact->level_before == function->level + function->side;
    if (function->doubt > 0 || strays) {
      hy_point_pin(watch->point, surface, function->level + function->side);
      contact->doubt =
          fmax(function->doubt, fabs(hy_plan_residual(watch->point->plan, surface) - function->edge));
      is_changed |= contact->level != function->level + function->side;
    }
  }
  return is_changed;
}

/* A flow that has come within rounding of an asymptote is not on it, though the point's box is. */
static gboolean keep_off_asymptote(const HyArrival *arrival, HySurface *surface) {
  HySolutionPoint *point = arrival->watch->point;
  const HyContact *contact = hy_point_contact(point, surface);
  if (contact->is_pinned || surface->roles == 0 || surface->is_nested || !hy_level_is_edge(contact->level) ||
      fabs(contact->level_before - contact->level) != 1)
    return FALSE;
  const HyBounds slope = hy_point_enclose_slope(point, surface);
  const double error = hy_tolerance_of_residual(point->tolerance, point->plan, surface);
  if (is_clear(arrival, fmax(slope.low, -slope.high), error))
    return FALSE;
  *hy_plan_level(point->plan, surface) = contact->level_before;
  const HyDirection direction = direction_within_errors(arrival, surface);
  *hy_plan_level(point->plan, surface) = contact->level;
  if (direction.sign != 0 || direction.is_unknown || direction.order == 0)
    return FALSE;
  keep_side(point, surface, contact->level_before, error);
  return TRUE;
}

void hy_arrival_make(HyArrival *arrival, double theta, const HyCrossing *crossing) {
  const HyStepper *stepper = arrival->stepper;
  HySolutionPoint *point = arrival->watch->point;
  const double length = stepper->elapsed + theta * stepper->step.h;
  const gboolean is_stiff =
      crossing != NULL && is_approached(arrival, crossing) && !f_agrees(arrival, crossing);
  arrival->regime = stepper->regime;
  arrival->has_crossed = arrival->is_switch = FALSE;
  arrival->time_error = 0;
  if (length > 0 || crossing != NULL)
    hy_point_arrive(point, &stepper->step, theta, length);
  else
    hy_point_load(point);
  hy_watch_release(arrival->watch);
  if (crossing != NULL) {
    take_crossing(arrival, crossing, is_stiff);
  } else if (length > 0) {
    point->step = NULL;
  }
  hy_watch_pin_active(arrival->watch);
  hy_point_classify(point);
  gboolean is_changed = keep_masked(arrival, crossing);
  for (guint i = 0; i < point->unsure->len && length > 0; i++)
    is_changed |= keep_off_asymptote(arrival, g_ptr_array_index(point->unsure, i));
  if (is_changed)
    hy_point_reclassify(point);
  hy_point_settle(point);
}
