/* A flow that only touches an edge can seem to cross it, by the integrator's error.
 *
 * Near a touch the gap is a parabola. It is a touch if the parabola turns back
 * at a depth that the errors so far explain. Those follow the size of the swing and not that of the state,
 * which may be 0 there; the swing comes from the curvature, and from how fast that changes. An orbit that has
 * touched will touch again, so from then on it is followed more closely, and its error stays where it is. */
#include "solve/event/hy-arrival.h"

#include "solve/plan/hy-slide.h"

/* No arrival of higher order goes deeper than twice the parabola. */
#define DEPTH_MARGIN 4
#define AFTER_TOUCH 1e-3

/* How far the gap gets below 0, or NaN if that is no touch. */
static double depth_of_touch(const HyArrival *arrival, const HySurface *surface, int side, double length) {
  HyPlan *plan = arrival->stepper->plan;
  const HyTolerance *tolerance = &arrival->stepper->tolerance;
  double jets[4];
  HyNode rate = surface->residual;
  for (guint k = 0; k < G_N_ELEMENTS(jets); k++) {
    rate = hy_regime_rate_of(arrival->regime, rate);
    jets[k] = side * hy_plan_value(plan, rate);
    /* In a stiff flow the curvature by f is mostly the error of x times the stiffness. */
    if (k == 1 && (!(jets[0] < 0 && -jets[0] < length * jets[1]) ||
                   hy_bounds_contain(hy_plan_enclose(plan, rate, tolerance->errors, 0), 0)))
      return NAN;
  }
  const double turn = -jets[0] / jets[1], depth = -jets[0] * turn / 2;
  const double frequency = fmax(2 / length, fmax(fabs(jets[2] / jets[1]), sqrt(fabs(jets[3] / jets[1]))));
  const HyBounds bounds = hy_plan_enclose(plan, surface->residual, NULL, tolerance->reltol);
  const double error =
      fmax((bounds.high - bounds.low) / 2, tolerance->reltol * jets[1] / frequency / frequency);
  return depth <= hy_tolerance_drift(tolerance) * error && isfinite(error) ? depth : NAN;
}

static gboolean pass_touch(const HyArrival *arrival, const HySurface *surface, double length) {
  HySolutionPoint *point = arrival->watch->point;
  HyContact *contact = hy_point_contact(point, surface);
  const double side = contact->level_before - contact->level;
  if (!(surface->roles & (HY_ROLE_FLOW_SET | HY_ROLE_JUMP_SET)) || !hy_level_is_edge(contact->level) ||
      fabs(side) != 1 || !(hy_graph_uses(point->plan->graph, surface->residual) & HY_USES_STATE))
    return FALSE;
  const double depth = depth_of_touch(arrival, surface, (int)side, length);
  if (isnan(depth))
    return FALSE;
  hy_point_pin(point, surface, contact->level_before);
  contact->doubt = DEPTH_MARGIN * depth;
  return TRUE;
}

gboolean hy_arrival_pass_touches(HyArrival *arrival, double length) {
  HySolutionPoint *point = arrival->watch->point;
  const gboolean has_crossed = arrival->has_crossed;
  arrival->has_crossed = FALSE;
  hy_point_restore(point);
  if (!has_crossed || length == 0 || !hy_slide_build(arrival->regime))
    return FALSE;
  for (guint i = 0; i < point->unsure->len; i++) {
    const HySurface *surface = g_ptr_array_index(point->unsure, i);
    *hy_plan_level(point->plan, surface) = hy_point_contact(point, surface)->level_before;
  }
  gboolean is_touch = FALSE;
  for (guint i = 0; i < point->unsure->len; i++)
    is_touch |= pass_touch(arrival, g_ptr_array_index(point->unsure, i), length);
  if (is_touch) {
    hy_tolerance_tighten_all(&arrival->stepper->tolerance, AFTER_TOUCH);
    hy_point_classify(point);
  } else {
    hy_point_restore(point);
  }
  return is_touch;
}
