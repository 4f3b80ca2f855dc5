#include "solve/event/hy-point.h"

#include <float.h>
#include <string.h>

/* A step adds up a dozen stages and as many terms of its polynomial, and its root is found to a few roundings
 * of the time flowed. */
#define STATE_ROUNDING (64 * DBL_EPSILON)
#define TIME_ROUNDING (32 * DBL_EPSILON)
/* In a step too short to move t, the root is still found within this share of the step. */
#define MAX_TIME_ERROR 1e-8

void hy_point_init(HySolutionPoint *point, HyPlan *plan, const HyTolerance *tolerance) {
  *point = (HySolutionPoint){
      .plan = plan,
      .tolerance = tolerance,
      .x = g_new0(double, plan->n_states),
      .x_low = g_new0(double, plan->n_moving + 1),
      .widths = g_new0(double, plan->n_moving + 1),
      .roundings = g_new0(double, plan->n_moving + 1),
      .speeds = g_new0(double, plan->n_moving + 1),
      .contacts = g_new0(HyContact, plan->surfaces->len + 1),
      .unsure = g_ptr_array_new(),
      .is_overwritten = g_new0(guint8, plan->n_moving + 1),
      .stiff_rates = g_new0(double, plan->n_moving + 1),
  };
  hy_neighbourhood_init(&point->near, plan);
}

void hy_point_clear(HySolutionPoint *point) {
  hy_neighbourhood_clear(&point->near);
  g_free(point->x);
  g_free(point->x_low);
  g_free(point->widths);
  g_free(point->roundings);
  g_free(point->speeds);
  g_free(point->contacts);
  g_clear_pointer(&point->unsure, g_ptr_array_unref);
  g_free(point->is_overwritten);
  g_free(point->stiff_rates);
}

void hy_point_begin(HySolutionPoint *point, double time_scale) {
  point->time_scale = time_scale;
  memset(point->contacts, 0, (point->plan->surfaces->len + 1) * sizeof(HyContact));
}

void hy_point_place(HySolutionPoint *point, double t, double j, const double *x) {
  const HyPlan *plan = point->plan;
  point->t = (HySum){t, 0};
  point->j = j;
  point->step = NULL;
  point->is_stiff = FALSE;
  point->time_error = 0;
  for (guint slot = 0; slot < plan->n_states; slot++)
    point->x[plan->places[slot]] = x[slot];
  for (guint i = 0; i <= plan->n_moving; i++)
    point->x_low[i] = point->widths[i] = point->roundings[i] = point->speeds[i] = 0;
}

void hy_point_take_over(HySolutionPoint *point, const HySolutionPoint *other) {
  const HyPlan *plan = point->plan;
  const gsize size = (plan->n_moving + 1) * sizeof(double);
  g_assert(plan->n_moving == other->plan->n_moving && plan->surfaces->len == other->plan->surfaces->len);
  point->t = other->t;
  point->j = other->j;
  point->step = NULL;
  point->time_error = other->time_error;
  point->time_scale = other->time_scale;
  point->is_stiff = other->is_stiff;
  memcpy(point->x, other->x, plan->n_states * sizeof(double));
  memcpy(point->x_low, other->x_low, size);
  memcpy(point->widths, other->widths, size);
  memcpy(point->roundings, other->roundings, size);
  memcpy(point->speeds, other->speeds, size);
  memcpy(point->stiff_rates, other->stiff_rates, size);
  memcpy(point->is_overwritten, other->is_overwritten, plan->n_moving);
  for (guint i = 0; i < plan->surfaces->len; i++) {
    point->contacts[i] = other->contacts[i];
    point->contacts[i].is_sliding = point->contacts[i].is_redundant = FALSE;
  }
  hy_point_classify(point);
}

void hy_point_arrive(HySolutionPoint *point, const HyStep *step, double theta, double elapsed) {
  g_assert(theta >= 0 && theta <= 1);
  const gsize n = step->n;
  const double *start = step->x, *start_low = step->x_low,
               time_error = fmin(TIME_ROUNDING * elapsed, MAX_TIME_ERROR * step->h), per_h = 1 / step->h;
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
  for (guint i = 0; point->tolerance->has_front && i < n; i++)
    hy_point_widen(point, i, point->tolerance->front[i] == HY_FRONT_BEHIND ? point->tolerance->least[i] : 0);
  point->t = hy_sum_add(step->t, theta * step->h);
  roundings[n] = 4 * DBL_EPSILON * fabs(point->t.high);
  widths[n] = roundings[n] + time_error;
  point->time_error = time_error;
  speeds[n] = 1;
  point->step = step;
  point->theta = theta;
  point->time_scale = step->h;
  point->is_stiff = FALSE;
  memset(point->is_overwritten, 0, n);
  hy_point_load(point);
}

void hy_point_widen(HySolutionPoint *point, guint state, double width) {
  point->widths[state] += width;
  point->roundings[state] += width;
}

void hy_point_add_time_error(HySolutionPoint *point, double time_error) {
  point->time_error += time_error;
  for (guint i = 0; i <= point->plan->n_moving; i++)
    point->widths[i] += fabs(point->speeds[i]) * time_error;
}

gboolean hy_point_overwrite(HySolutionPoint *point, guint state, double value) {
  if (point->x[state] == value)
    return FALSE;
  point->x[state] = value;
  if (state < point->plan->n_moving) {
    point->x_low[state] = point->widths[state] = point->roundings[state] = 0;
    point->is_overwritten[state] = TRUE;
  }
  return TRUE;
}

void hy_point_load(const HySolutionPoint *point) {
  const HyPlan *plan = point->plan;
  memcpy(hy_plan_x(plan), point->x, plan->n_states * sizeof(double));
  plan->machine.values[plan->time] = point->t.high;
  plan->machine.values[plan->jump_count] = point->j;
}

void hy_point_pin(HySolutionPoint *point, const HySurface *surface, double level) {
  g_assert(!(surface->roles & HY_ROLE_EXIT));
  HyContact *contact = hy_point_contact(point, surface);
  hy_plan_residual(point->plan, surface);
  contact->is_pinned = TRUE;
  contact->pinned_left = point->plan->machine.values[surface->left];
  contact->pinned_right = point->plan->machine.values[surface->right];
  contact->pinned_level = level;
}

static inline gboolean pin_holds(const HySolutionPoint *point, const HySurface *surface) {
  const HyContact *contact = hy_point_contact(point, surface);
  const double *values = point->plan->machine.values;
  return contact->is_pinned && values[surface->left] == contact->pinned_left &&
         values[surface->right] == contact->pinned_right;
}

HyBounds hy_point_enclose_slope(HySolutionPoint *point, HySurface *surface) {
  HyPlan *plan = point->plan;
  const HyTape *tape = hy_plan_slope_tape(plan, surface);
  for (guint i = 0; i < tape->n_inputs; i++) {
    const guint state = tape->inputs[i] - plan->first_speed;
    if (state < plan->n_moving)
      plan->machine.values[tape->inputs[i]] = point->is_overwritten[state] ? 0 : point->speeds[state];
  }
  plan->machine.values[plan->first_speed + plan->n_moving] = 1;
  return hy_plan_enclose(plan, surface->slope, point->widths, HY_RATE_ROUNDING);
}

/* The box forgets that states move together: two bodies side by side keep their gap over the time_error. */
static HyBounds tighten(HySolutionPoint *point, HySurface *surface, HyBounds bounds) {
  const HyBounds slope = hy_point_enclose_slope(point, surface);
  const HyBounds rounded = hy_plan_enclose(point->plan, surface->residual, point->roundings, 0);
  const double reach = point->time_error * fmax(fabs(slope.low), fabs(slope.high));
  if (!isfinite(reach) || hy_bounds_are_nan(rounded))
    return bounds;
  return (HyBounds){fmax(bounds.low, rounded.low - reach), fmin(bounds.high, rounded.high + reach)};
}

static double level_within(const HySurface *surface, double residual, HyBounds bounds) {
  return hy_surface_level(surface, residual, fmin(bounds.low, residual), fmax(bounds.high, residual));
}

double hy_point_level(HySolutionPoint *point, HySurface *surface) {
  HyPlan *plan = point->plan;
  const double residual = hy_plan_residual(plan, surface);
  if (G_UNLIKELY(pin_holds(point, surface)))
    return hy_point_contact(point, surface)->pinned_level;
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

void hy_point_screen(HySolutionPoint *point) {
  HyPlan *plan = point->plan;
  const HyNeighbourhood *near = &point->near;
  hy_machine_enclose(&plan->machine, near->screen);
  for (guint i = 0; i < near->screened->len; i++) {
    const HySurface *surface = g_ptr_array_index(near->screened, i);
    const HyBounds bounds = plan->machine.bounds[hy_neighbourhood_stand_in(near, surface->residual)];
    hy_point_contact(point, surface)->clear_side =
        bounds.flaws == 0 ? (bounds.low > 0) - (bounds.high < 0) : 0;
  }
}

static void classify_surface(HySolutionPoint *point, HySurface *surface, HyContact *contact) {
  const gboolean is_clear = contact->clear_side != 0 && !contact->is_pinned;
  contact->level_before = *hy_plan_level(point->plan, surface);
  contact->level = is_clear ? contact->clear_side : hy_point_level(point, surface);
  *hy_plan_level(point->plan, surface) = contact->level;
  contact->is_pinned = pin_holds(point, surface);
  if (surface->is_nested || hy_level_is_edge(contact->level))
    g_ptr_array_add(point->unsure, surface);
}

void hy_point_classify(HySolutionPoint *point) {
  HyPlan *plan = point->plan;
  HyNeighbourhood *near = &point->near;
  if (near->rest != NULL)
    hy_neighbourhood_keep_up(near, point);
  HySurface *const *surfaces = (HySurface *const *)near->surfaces->pdata;
  HyContact *contacts = point->contacts;
  const double *widths = point->widths;
  const gsize count = near->surfaces->len;
  double *values = plan->machine.values;
  hy_point_load(point);
  if (near->screen != NULL) {
    hy_plan_load_box(plan, near->screen, widths, 0);
    hy_point_screen(point);
  }
  point->unsure->len = 0;
  for (gsize i = 0; i < count; i++) {
    HySurface *surface = surfaces[i];
    HyContact *contact = &contacts[surface->number];
    const double residual = values[surface->left] - values[surface->right];
    if (G_LIKELY(surface->is_plain && !contact->is_pinned && fabs(residual) > widths[surface->state])) {
      values[surface->level] = contact->level = copysign(1, residual);
    } else {
      classify_surface(point, surface, contact);
      values = plan->machine.values;
    }
  }
}

void hy_point_reclassify(HySolutionPoint *point) {
  for (guint i = 0; i < point->unsure->len; i++) {
    const HySurface *surface = g_ptr_array_index(point->unsure, i);
    *hy_plan_level(point->plan, surface) = hy_point_contact(point, surface)->level_before;
  }
  hy_point_classify(point);
}

void hy_point_settle(HySolutionPoint *point) {
  for (int is_pinning = 0; is_pinning < 2; is_pinning++)
    for (guint i = 0; i < point->unsure->len; i++) {
      const HySurface *surface = g_ptr_array_index(point->unsure, i);
      const HyContact *contact = hy_point_contact(point, surface);
      if (!hy_level_is_edge(contact->level))
        continue;
      if (is_pinning)
        hy_point_pin(point, surface, contact->level);
      else if (!contact->is_pinned)
        hy_point_snap(point, surface, contact->level, 0);
    }
}

void hy_point_restore(HySolutionPoint *point) {
  for (guint i = 0; i < point->unsure->len; i++) {
    const HySurface *surface = g_ptr_array_index(point->unsure, i);
    *hy_plan_level(point->plan, surface) = hy_point_contact(point, surface)->level;
  }
}
