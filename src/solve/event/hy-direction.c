#include "solve/event/hy-direction.h"

/* Each derivative is several times the size of the one before. */
#define MAX_ORDER 4
/* Distances ahead, as shares of a step: from rounding up to where three Taylor terms, or the step's own
 * polynomial, can still be trusted. */
#define NEAREST 1e-15
#define FURTHEST_BY_SERIES 1e-5
#define FURTHEST_BY_STEP 1e-2
#define BITS_BETWEEN 4
/* It goes this many times as far as the box, which is wide where the residual is flat. */
#define PAST_BOX 256
#define N_TERMS 3

/* The way on from the point, for the inputs of one residual. */
typedef struct {
  HySolutionPoint *point;
  const HyTape *tape;
  HyBounds *jets; /* N_TERMS derivatives of each input; or NULL, to follow the arriving step */
} Path;

static HyBounds change_by_series(const HyBounds *jets, double dt) {
  const double rest = dt * dt * dt / 3 * fmax(fabs(jets[2].low), fabs(jets[2].high));
  return (HyBounds){dt * (jets[0].low + dt / 2 * jets[1].low) - rest,
                    dt * (jets[0].high + dt / 2 * jets[1].high) + rest};
}

static HyBounds change_by_step(const HySolutionPoint *point, guint state, double dt) {
  const HyStep *step = point->step;
  double slope = 0;
  const double change = hy_step_change_of(step, state, point->theta + dt / step->h, &slope) -
                        hy_step_change_of(step, state, point->theta, &slope);
  return hy_bounds_around(point->is_overwritten[state] ? 0 : change, 0);
}

static HyBounds enclose_ahead(const Path *path, const HySurface *surface, double dt) {
  HyPlan *plan = path->point->plan;
  hy_plan_load_box(plan, path->tape, path->point->widths, DBL_EPSILON);
  for (guint i = 0; i < path->tape->n_inputs; i++) {
    const HyNode input = path->tape->inputs[i];
    const guint state = input - HY_FIRST_STATE_NODE;
    const HyBounds change = state >= plan->n_moving ? hy_bounds_around(input == plan->time ? dt : 0, 0)
                            : path->jets != NULL    ? change_by_series(path->jets + (gsize)N_TERMS * i, dt)
                                                    : change_by_step(path->point, state, dt);
    plan->machine.bounds[input].low += change.low;
    plan->machine.bounds[input].high += change.high;
  }
  hy_machine_enclose_outward(&plan->machine, path->tape);
  return plan->machine.bounds[surface->residual];
}

/* The first level along the path that is clear of every edge, or NaN. A point that is pinned to the edge at
 * `level` may be a little off it, and then the residual must be clear of that too. */
static double level_along(const Path *path, const HySurface *surface, double level) {
  const double off = hy_plan_residual(path->point->plan, surface) - hy_surface_edge(surface, level / 2);
  const HySolutionPoint *point = path->point;
  const double furthest =
      fmax((path->jets != NULL ? FURTHEST_BY_SERIES : FURTHEST_BY_STEP) * point->time_scale,
           PAST_BOX * point->time_error);
  const double nearest = fmax(NEAREST * point->time_scale, point->time_error);
  for (int bits = 0; ldexp(nearest, bits) <= furthest && nearest > 0; bits += BITS_BETWEEN) {
    const HyBounds bounds = enclose_ahead(path, surface, ldexp(nearest, bits));
    if (bounds.flaws != 0 || !isfinite(bounds.high - bounds.low))
      continue;
    const double ahead =
        hy_surface_level(surface, bounds.low, bounds.low - fmax(off, 0), bounds.high - fmin(off, 0));
    if (!hy_level_is_edge(ahead))
      return ahead;
  }
  return NAN;
}

static double level_by_series(HySolutionPoint *point, HyRegime *regime, const HySurface *surface,
                              double level) {
  HyPlan *plan = point->plan;
  const HyTape *tape = hy_plan_tape(plan, surface->residual);
  g_autofree HyBounds *jets = g_new0(HyBounds, (gsize)N_TERMS * tape->n_inputs + 1);
  for (guint i = 0; i < tape->n_inputs && tape->inputs[i] - HY_FIRST_STATE_NODE < plan->n_moving; i++) {
    HyNode rate = tape->inputs[i];
    for (gsize k = 0; k < N_TERMS; k++) {
      rate = hy_regime_rate_of(regime, rate);
      const HyBounds bounds = hy_plan_enclose(plan, rate, point->widths, HY_RATE_ROUNDING);
      const gboolean is_bounded = isfinite(bounds.high - bounds.low);
      if (!is_bounded && k == 0)
        return NAN;
      if (!is_bounded)
        break;
      jets[(gsize)N_TERMS * i + k] = bounds;
    }
  }
  return level_along(&(Path){point, tape, jets}, surface, level);
}

double hy_direction_level_ahead(HySolutionPoint *point, HyRegime *regime, const HySurface *surface) {
  return level_by_series(point, regime, surface, NAN);
}

static int sign_of(double value) {
  return (value > 0) - (value < 0);
}

void hy_point_overshoot(HySolutionPoint *point) {
  g_assert(point->step != NULL);
  for (guint i = 0; i < point->unsure->len; i++) {
    HySurface *surface = g_ptr_array_index(point->unsure, i);
    const HyContact *contact = hy_point_contact(point, surface);
    if (!(surface->roles & HY_ROLE_JUMP_SET))
      continue;
    double level = surface->is_nested ? hy_point_level(point, surface) : contact->level;
    const Path path = {point, hy_plan_tape(point->plan, surface->residual)};
    if (isnan(level))
      level = level_along(&path, surface, level);
    else if (hy_level_is_edge(level) && !(surface->is_plain && point->is_overwritten[surface->state]))
      level += sign_of(level_along(&path, surface, level) - level) * (contact->is_pinned ? 0.5 : 1);
    *hy_plan_level(point->plan, surface) = level;
  }
}

/* By one derivative. With neither a sign nor `is_unknown`, it is 0 to within the widths. */
static HyDirection direction_by(HySolutionPoint *point, HyNode rate, guint order, const double *widths) {
  const HyBounds bounds = hy_plan_enclose(point->plan, rate, widths, HY_RATE_ROUNDING);
  const gboolean is_bounded = isfinite(bounds.high - bounds.low);
  if (!hy_bounds_are_nan(bounds) && !hy_bounds_contain(bounds, 0) && (is_bounded || order == 1))
    return (HyDirection){bounds.low > 0 ? 1 : -1, order};
  const gboolean is_smooth = is_bounded && !((bounds.flaws & HY_MAY_BREAK) && bounds.low < bounds.high);
  return (HyDirection){0, order, !is_smooth};
}

/* Without a sign, the order is past the last that was tried, or 0 if the residual cannot change. */
static HyDirection direction_by_derivatives(HySolutionPoint *point, HyRegime *regime,
                                            const HySurface *surface, guint n_zero, const double *widths) {
  HyNode rate = surface->residual;
  for (guint order = 1; order <= MAX_ORDER; order++) {
    const HyNode before = rate;
    rate = hy_regime_rate_of(regime, before);
    if (rate == HY_NODE_ZERO)
      return (HyDirection){0};
    if (order <= n_zero)
      continue;
    HyDirection direction = direction_by(point, rate, order, widths);
    if (direction.is_unknown && order == 2) {
      direction = direction_by(
          point, hy_regime_rate_of(regime, hy_surface_restrict(surface, point->plan->graph, before)), order,
          widths);
      direction.is_unknown = direction.sign == 0;
    }
    if (direction.sign != 0 || direction.is_unknown)
      return direction;
  }
  return (HyDirection){0, MAX_ORDER + 1};
}

HyDirection hy_direction_within_errors(HySolutionPoint *point, HyRegime *regime, HySurface *surface,
                                       double *widths) {
  const HyTolerance *tolerance = point->tolerance;
  /* A state that has been put on the surface has no error of its own left, but for the floor. */
  for (guint i = 0; i <= point->plan->n_moving; i++)
    widths[i] = point->widths[i] +
                HY_ERROR_MARGIN * (i == surface->state ? tolerance->absolute : tolerance->errors)[i];
  return direction_by_derivatives(point, regime, surface, 0, widths);
}

HyDirection hy_direction_find_later(HySolutionPoint *point, HyRegime *regime, HySurface *surface,
                                    guint n_zero) {
  const HyDirection direction = direction_by_derivatives(point, regime, surface, n_zero, point->widths);
  if (direction.sign != 0)
    return direction;
  const gboolean looks_ahead = direction.is_unknown || (direction.order > 0 && surface->state == HY_NO_STATE);
  const double residual = looks_ahead ? hy_plan_residual(point->plan, surface) : 0;
  const double level = hy_surface_nearest_edge(surface, residual);
  const int sign =
      looks_ahead && n_zero == 0 ? sign_of(level_by_series(point, regime, surface, level) - level) : 0;
  return (HyDirection){sign, sign != 0 ? direction.order : 0, sign == 0 && direction.is_unknown};
}

/* What the arriving step says of the residual's rate, less what f says, for the states whose f is still the
 * same. */
static double rate_defect(HySolutionPoint *point, HyRegime *regime, HySurface *surface) {
  HyPlan *plan = point->plan;
  const HyTape *tape = hy_plan_slope_tape(plan, surface);
  for (guint i = 0; i < tape->n_inputs; i++) {
    const guint state = tape->inputs[i] - plan->first_speed;
    if (state >= plan->n_moving)
      continue;
    const double defect = point->speeds[state] - point->stiff_rates[state];
    const double change = hy_plan_value(plan, regime->kinked_rates[state]) - point->stiff_rates[state];
    plan->machine.values[tape->inputs[i]] =
        !point->is_overwritten[state] && fabs(change) < fabs(defect) / 2 ? defect : 0;
  }
  plan->machine.values[plan->first_speed + plan->n_moving] = 0;
  hy_machine_run(&plan->machine, tape);
  return plan->machine.values[surface->slope];
}

/* In a stiff flow f is mostly the error of x times the stiffness, and the step knows better. The flow may
 * then first go the way of f, by as much as it takes that rate to die down. */
static HyDirection direction_when_stiff(HySolutionPoint *point, HyRegime *regime, HySurface *surface) {
  HyPlan *plan = point->plan;
  const HyNode rate = hy_regime_rate_of(regime, surface->residual);
  const double by_f = hy_plan_value(plan, rate), by_step = by_f + rate_defect(point, regime, surface);
  if (!(fabs(by_step - by_f) > fabs(by_f) / 2))
    return hy_direction_find_later(point, regime, surface, 0);
  const double error = hy_tolerance_of_residual(point->tolerance, plan, surface);
  const double duration =
      fmin(fabs(by_f / hy_plan_value(plan, hy_regime_rate_of(regime, rate))), error / fabs(by_step));
  HyDirection direction = fabs(by_step) * point->time_scale > HY_CLEAR_CHANGE * error
                              ? (HyDirection){sign_of(by_step), 1}
                              : hy_direction_find_later(point, regime, surface, 0);
  direction.doubt = HY_ERROR_MARGIN * (error + (isfinite(duration) ? fabs(by_f) * duration : 0));
  return direction;
}

HyDirection hy_direction_find(HySolutionPoint *point, HyRegime *regime, HySurface *surface) {
  return G_UNLIKELY(point->is_stiff) ? direction_when_stiff(point, regime, surface)
                                     : hy_direction_find_later(point, regime, surface, 0);
}
