/* A flow that only touches the edge of C can seem to cross it, by the integrator's error.
 *
 * Near a touch the gap is a parabola. It is a touch if the parabola turns back before its shape changes, and
 * at a depth that the errors of an orbit explain. Those follow the size of the swing and not that of the
 * state, which may be 0 there; the swing comes from the curvature, and from how fast that changes. */
#include "hy-arrival.h"

#include "hy-slide.h"

/* In tolerances: a few, and half a one for each step since the last touch, up to a most that stays clear of
 * anything that a model means. */
#define LEAST_DEPTH 4
#define DEPTH_FOR_STEP 0.5
#define MOST_DEPTH 48
/* In radians of the swing. A slow creep over the edge is no touch, however shallow. */
#define LONGEST_TURN 0.1
/* The point is moved inside by at least this share of the tolerance. */
#define LEAST_SHIFT 0.01

/* How far the gap gets below 0, or NaN if that is no touch. */
static double depth_of_touch(const HyArrival *arrival, HySurface *surface, int side, double length) {
  HyPlan *plan = arrival->stepper->plan;
  const HyTolerance *tolerance = &arrival->stepper->tolerance;
  double jets[4];
  HyNode rate = surface->residual;
  for (guint k = 0; k < G_N_ELEMENTS(jets); k++) {
    rate = hy_regime_rate_of(arrival->regime, rate);
    jets[k] = side * hy_plan_value(plan, rate);
  }
  const double turn = -jets[0] / jets[1], depth = -jets[0] * turn / 2;
  const double frequency = fmax(2 / length, fmax(fabs(jets[2] / jets[1]), sqrt(fabs(jets[3] / jets[1]))));
  const double error = hy_tolerance_of_residual(tolerance, plan, surface) +
                       tolerance->reltol * 2 * jets[1] / frequency / frequency;
  const double steps = (double)(arrival->stepper->stats->steps - arrival->steps_at_touch);
  const gboolean is_touch = jets[1] > 0 && turn > 0 && turn * frequency < LONGEST_TURN &&
                            depth <= fmin(LEAST_DEPTH + DEPTH_FOR_STEP * steps, MOST_DEPTH) * error;
  return is_touch ? depth : NAN;
}

/* Taking the error out, and not just letting it pass, keeps it from growing with each orbit. */
static gboolean move_inside(const HyArrival *arrival, HySurface *surface, double length) {
  HyPoint *point = arrival->watch->point;
  HyPlan *plan = point->plan;
  const HyContact *contact = hy_point_contact(point, surface);
  const double side = contact->level_before - contact->level;
  if (!(surface->roles & HY_ROLE_FLOW_SET) || !hy_level_is_edge(contact->level) || fabs(side) != 1)
    return FALSE;
  const double depth = depth_of_touch(arrival, surface, (int)side, length);
  const double share = 2 * depth / hy_tolerance_of_residual(point->tolerance, plan, surface);
  if (!isfinite(share))
    return FALSE;
  hy_plan_nudge(plan, surface, side * fmax(share, LEAST_SHIFT), point->tolerance->errors);
  memcpy(point->x, hy_plan_x(plan), plan->n_moving * sizeof(double));
  hy_point_pin(point, surface, contact->level_before);
  return TRUE;
}

gboolean hy_arrival_pass_touches(HyArrival *arrival, double length) {
  HyPoint *point = arrival->watch->point;
  const gboolean has_crossed = arrival->has_crossed;
  arrival->has_crossed = FALSE;
  hy_point_restore(point);
  if (!has_crossed || length == 0 || !hy_slide_build(arrival->regime))
    return FALSE;
  for (guint i = 0; i < point->unsure->len; i++) {
    const HySurface *surface = g_ptr_array_index(point->unsure, i);
    *hy_plan_level(point->plan, surface) = hy_point_contact(point, surface)->level_before;
  }
  gboolean has_moved = FALSE;
  for (guint i = 0; i < point->unsure->len; i++)
    has_moved |= move_inside(arrival, g_ptr_array_index(point->unsure, i), length);
  if (has_moved) {
    arrival->steps_at_touch = arrival->stepper->stats->steps;
    hy_point_classify(point);
  } else {
    hy_point_restore(point);
  }
  return has_moved;
}
