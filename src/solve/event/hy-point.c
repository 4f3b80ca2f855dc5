#include "hy-point.h"

#include <float.h>
#include <string.h>

#define STATE_ROUNDING (64 * DBL_EPSILON)
#define TIME_ROUNDING (32 * DBL_EPSILON)
#define MOST_ORDER 4

void hy_point_init(HyPoint *point, HyPlan *plan) {
  *point = (HyPoint){
      .plan = plan,
      .x = g_new0(double, plan->n_states),
      .x_low = g_new0(double, plan->n_moving + 1),
      .widths = g_new0(double, plan->n_moving + 1),
      .roundings = g_new0(double, plan->n_moving + 1),
      .speeds = g_new0(double, plan->n_moving + 1),
      .unsure = g_ptr_array_new(),
      .is_overwritten = g_new0(guint8, plan->n_moving + 1),
  };
}

void hy_point_clear(HyPoint *point) {
  g_free(point->x);
  g_free(point->x_low);
  g_free(point->widths);
  g_free(point->roundings);
  g_free(point->speeds);
  g_clear_pointer(&point->unsure, g_ptr_array_unref);
  g_free(point->is_overwritten);
}

void hy_point_place(HyPoint *point, double t, double j, const double *x) {
  const HyPlan *plan = point->plan;
  point->t = (HySum){t, 0};
  point->j = j;
  point->step = NULL;
  point->time_error = 0;
  for (guint slot = 0; slot < plan->n_states; slot++)
    point->x[plan->places[slot]] = x[slot];
  for (guint i = 0; i <= plan->n_moving; i++)
    point->x_low[i] = point->widths[i] = point->roundings[i] = point->speeds[i] = 0;
}

void hy_point_arrive(HyPoint *point, const HyStep *step, double theta, double elapsed) {
  const gsize n = step->n;
  const double *start = step->x, *start_low = step->x_low,
               time_error = fmin(TIME_ROUNDING * elapsed, 1e-8 * step->h), per_h = 1 / step->h;
  double *x = point->x, *x_low = point->x_low, *widths = point->widths, *speeds = point->speeds;
  double *roundings = point->roundings;
  hy_step_change(step, theta, x, speeds);
#pragma omp simd
  for (gsize i = 0; i < n; i++) {
    const double change = x[i], speed = speeds[i] * per_h,
                 rounding = STATE_ROUNDING * (fabs(start[i]) + fabs(change));
    const double rest = change + start_low[i];
    x[i] = start[i] + rest;
    x_low[i] = hy_sum_error(start[i], rest);
    speeds[i] = speed;
    roundings[i] = fabs(change) + fabs(speed) != 0 ? rounding : 0;
    widths[i] = roundings[i] + fabs(speed) * time_error;
  }
  point->t = hy_sum_add(step->t, theta * step->h);
  roundings[n] = 4 * DBL_EPSILON * fabs(point->t.high);
  widths[n] = roundings[n] + time_error;
  point->time_error = time_error;
  speeds[n] = 1;
  point->step = step;
  point->theta = theta;
  memset(point->is_overwritten, 0, n);
  hy_point_load(point);
}

void hy_point_widen(HyPoint *point, guint state, double width) {
  point->widths[state] += width;
  point->roundings[state] += width;
}

void hy_point_add_time_error(HyPoint *point, double time_error) {
  point->time_error += time_error;
  for (guint i = 0; i <= point->plan->n_moving; i++)
    point->widths[i] += fabs(point->speeds[i]) * time_error;
}

gboolean hy_point_overwrite(HyPoint *point, guint state, double value) {
  if (point->x[state] == value)
    return FALSE;
  point->x[state] = value;
  if (state < point->plan->n_moving) {
    point->x_low[state] = point->widths[state] = point->roundings[state] = 0;
    point->is_overwritten[state] = TRUE;
  }
  return TRUE;
}

void hy_point_load(const HyPoint *point) {
  const HyPlan *plan = point->plan;
  memcpy(hy_plan_x(plan), point->x, plan->n_states * sizeof(double));
  plan->machine.values[plan->time] = point->t.high;
  plan->machine.values[plan->jump_count] = point->j;
}

void hy_point_pin(HyPoint *point, HySurface *surface, double level) {
  hy_plan_residual(point->plan, surface);
  surface->is_pinned = TRUE;
  surface->pinned_left = point->plan->machine.values[surface->left];
  surface->pinned_right = point->plan->machine.values[surface->right];
  surface->pinned_level = level;
}

static gboolean pin_holds(const HyPlan *plan, const HySurface *surface) {
  return surface->is_pinned && plan->machine.values[surface->left] == surface->pinned_left &&
         plan->machine.values[surface->right] == surface->pinned_right;
}

/* Bounds on the residual's rate in the box, at the speeds given. What a jump has overwritten stands still. */
static HyBounds enclose_slope(HyPoint *point, HySurface *surface,
                              double (*speed_of)(const HyPoint *, guint)) {
  HyPlan *plan = point->plan;
  const HyTape *tape = hy_plan_slope_tape(plan, surface);
  for (guint i = 0; i < tape->n_inputs; i++) {
    const guint state = tape->inputs[i] - plan->first_speed;
    if (state < plan->n_moving)
      plan->machine.values[tape->inputs[i]] = point->is_overwritten[state] ? 0 : speed_of(point, state);
  }
  plan->machine.values[plan->first_speed + plan->n_moving] = 1;
  return hy_plan_enclose(plan, surface->slope, point->widths, 8 * DBL_EPSILON);
}

static double arrival_speed(const HyPoint *point, guint state) {
  return point->speeds[state];
}

/* The box forgets that states move together: two bodies side by side keep their gap over the time_error. */
static HyBounds tighten(HyPoint *point, HySurface *surface, HyBounds bounds) {
  const HyBounds slope = enclose_slope(point, surface, arrival_speed);
  const HyBounds rounded = hy_plan_enclose(point->plan, surface->residual, point->roundings, 0);
  const double reach = point->time_error * fmax(fabs(slope.low), fabs(slope.high));
  if (!isfinite(reach) || hy_bounds_are_nan(rounded))
    return bounds;
  return (HyBounds){fmax(bounds.low, rounded.low - reach), fmin(bounds.high, rounded.high + reach)};
}

static double level_within(const HySurface *surface, double residual, HyBounds bounds) {
  return hy_surface_level(surface, residual, fmin(bounds.low, residual), fmax(bounds.high, residual));
}

double hy_point_level(HyPoint *point, HySurface *surface) {
  HyPlan *plan = point->plan;
  const double residual = hy_plan_residual(plan, surface);
  if (G_UNLIKELY(pin_holds(plan, surface)))
    return surface->pinned_level;
  if (surface->state != HY_NO_STATE) {
    const double width = point->widths[surface->state];
    return hy_surface_level(surface, residual, residual - width, residual + width);
  }
  const HyBounds bounds = hy_plan_enclose(plan, surface->residual, point->widths, 0);
  if ((bounds.flaws & HY_MAY_BREAK) || !isfinite(bounds.high - bounds.low))
    return hy_surface_level(surface, residual, residual, residual);
  const double level = level_within(surface, residual, bounds);
  return hy_level_is_edge(level) && point->time_error > 0
             ? level_within(surface, residual, tighten(point, surface, bounds))
             : level;
}

static void classify_surface(HyPoint *point, HySurface *surface) {
  const gboolean is_clear = surface->clear_side != 0 && !surface->is_pinned;
  const double level = is_clear ? surface->clear_side : hy_point_level(point, surface);
  *hy_plan_level(point->plan, surface) = surface->level_here = level;
  surface->is_pinned = pin_holds(point->plan, surface);
  if (surface->is_nested || hy_level_is_edge(level))
    g_ptr_array_add(point->unsure, surface);
}

void hy_point_classify(HyPoint *point) {
  HyPlan *plan = point->plan;
  HySurface *const *surfaces = (HySurface *const *)plan->surfaces->pdata;
  const double *widths = point->widths;
  const gsize count = plan->surfaces->len;
  double *values = plan->machine.values;
  hy_point_load(point);
  if (plan->screen != NULL) {
    hy_plan_load_box(plan, plan->screen, widths, 0);
    hy_plan_screen(plan);
  }
  point->unsure->len = 0;
  for (gsize i = 0; i < count; i++) {
    HySurface *surface = surfaces[i];
    const double residual = values[surface->left] - values[surface->right];
    if (G_LIKELY(surface->is_plain && !surface->is_pinned && fabs(residual) > widths[surface->state])) {
      values[surface->level] = surface->level_here = copysign(1, residual);
    } else {
      classify_surface(point, surface);
      values = plan->machine.values;
    }
  }
}

void hy_point_settle(HyPoint *point) {
  hy_point_classify(point);
  for (int is_pinning = 0; is_pinning < 2; is_pinning++)
    for (guint i = 0; i < point->unsure->len; i++) {
      HySurface *surface = g_ptr_array_index(point->unsure, i);
      if (!hy_level_is_edge(surface->level_here))
        continue;
      if (is_pinning)
        hy_point_pin(point, surface, surface->level_here);
      else if (!surface->is_pinned)
        hy_point_snap(point, surface, surface->level_here, NULL);
    }
}

void hy_point_restore(HyPoint *point) {
  for (guint i = 0; i < point->unsure->len; i++) {
    const HySurface *surface = g_ptr_array_index(point->unsure, i);
    *hy_plan_level(point->plan, surface) = surface->level_here;
  }
}

/* Where a state has come to a halt, as at an inflection, a chord tells which way it goes on. */
static double onward_speed(const HyPoint *point, guint state) {
  double polynomial[HY_MOST_DEGREE + 1], slope = 0, size = 0;
  const HyStep *step = point->step;
  hy_step_polynomial(step, state, polynomial);
  const double here = hy_polynomial_value(polynomial, step->degree, point->theta, &slope);
  for (guint k = 1; k <= step->degree; k++)
    size += fabs(polynomial[k]) * pow(point->theta, k - 1);
  if (fabs(slope) > 1e-9 * size)
    return point->speeds[state];
  return (hy_polynomial_value(polynomial, step->degree, point->theta + 1e-3, &slope) - here) /
         (1e-3 * step->h);
}

static int onward_sign(HyPoint *point, HySurface *surface) {
  const HyBounds slope = enclose_slope(point, surface, onward_speed);
  if (slope.flaws & HY_MAY_BREAK) {
    const double value = hy_plan_value(point->plan, surface->slope);
    return (value > 0) - (value < 0);
  }
  return hy_bounds_are_nan(slope) ? 0 : (slope.low > 0) - (slope.high < 0);
}

void hy_point_overshoot(HyPoint *point) {
  for (guint i = 0; i < point->unsure->len; i++) {
    HySurface *surface = g_ptr_array_index(point->unsure, i);
    if (!(surface->roles & HY_ROLE_JUMP_SET))
      continue;
    double level = surface->is_nested ? hy_point_level(point, surface) : surface->level_here;
    if (hy_level_is_edge(level))
      level += onward_sign(point, surface) * (surface->is_pinned ? 0.5 : 1);
    *hy_plan_level(point->plan, surface) = level;
  }
}

/* By one derivative. With neither a sign nor `is_unknown`, it is 0 to within the point's box. */
static HyDirection direction_by(HyPoint *point, HyNode rate, guint order) {
  const HyBounds bounds = hy_plan_enclose(point->plan, rate, point->widths, 8 * DBL_EPSILON);
  const gboolean is_bounded = isfinite(bounds.high - bounds.low);
  if (!hy_bounds_are_nan(bounds) && !hy_bounds_contain(bounds, 0) && (is_bounded || order == 1))
    return (HyDirection){bounds.low > 0 ? 1 : -1, order};
  if (is_bounded && !((bounds.flaws & HY_MAY_BREAK) && bounds.low < bounds.high))
    return (HyDirection){0};
  /* At a kink or a pole the bounds say nothing, and the derivative at the point itself must do. */
  const double value = is_bounded || order == 1 ? hy_plan_value(point->plan, rate) : 0;
  const int sign = (value > 0) - (value < 0);
  return (HyDirection){sign, sign != 0 ? order : 0, sign == 0};
}

HyDirection hy_point_direction(HyPoint *point, HyRegime *regime, const HySurface *surface) {
  return hy_point_later_direction(point, regime, surface, 0);
}

HyDirection hy_point_later_direction(HyPoint *point, HyRegime *regime, const HySurface *surface,
                                     guint n_zero) {
  HyNode rate = surface->residual;
  for (guint order = 1; order <= MOST_ORDER; order++) {
    const HyNode before = rate;
    rate = hy_regime_rate_of(regime, before);
    if (rate == HY_NODE_ZERO)
      break;
    if (order <= n_zero)
      continue;
    HyDirection direction = direction_by(point, rate, order);
    if (direction.is_unknown && order == 2) {
      direction = direction_by(
          point, hy_regime_rate_of(regime, hy_surface_restrict(surface, point->plan->graph, before)), order);
      direction.is_unknown = direction.sign == 0;
    }
    if (direction.sign != 0 || direction.is_unknown)
      return direction;
  }
  return (HyDirection){0};
}
