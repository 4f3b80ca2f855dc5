/* Control of the step size, for every method. */
#include "hy-stepper.h"

#include <float.h>
#include <string.h>

/* Below this, rounding in f drowns the error estimates. */
#define SMALLEST_RELTOL 1e-14
/* As in MATLAB. */
#define FEWEST_STEPS 10
/* A span such as 1e100 stands for no end, and says nothing of the model's times. */
#define LONGEST_USUAL_STEP 1e4
#define MOST_GROWTH 5.0

HyStepper *hy_stepper_new(HyPlan *plan) {
  HyStepper *stepper = g_new0(HyStepper, 1);
  const gsize room = (gsize)plan->n_moving + 1;
  stepper->plan = plan;
  stepper->n = stepper->step.n = plan->n_moving;
  stepper->step.x = g_new0(double, room);
  stepper->step.x_low = g_new0(double, room);
  stepper->step.terms = g_new0(double, (HY_MOST_DEGREE + 1) * room);
  stepper->step.spare = stepper->step.terms + HY_MOST_DEGREE * room;
  stepper->abstol = g_new0(double, room);
  stepper->change = g_new0(double, room);
  stepper->first = g_new0(double, HY_MOST_JETS *room);
  stepper->last = g_new0(double, HY_MOST_JETS *room);
  stepper->scratch = g_new0(double, 4 * room);
  stepper->anchor = stepper->scratch + 3 * room;
  stepper->choice.direction = g_new0(double, room);
  return stepper;
}

void hy_stepper_free(HyStepper *stepper) {
  if (stepper == NULL)
    return;
  hy_gsl_free(stepper->gsl);
  hy_radau_free(stepper->radau);
  double *const arrays[] = {stepper->step.x, stepper->step.x_low, stepper->step.terms,
                            stepper->abstol, stepper->change,     stepper->first,
                            stepper->last,   stepper->scratch,    stepper->choice.direction};
  for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_free(arrays[i]);
  g_free(stepper);
}

void hy_stepper_begin(HyStepper *stepper, const HyOptions *options, HyStatus *status, HyStats *stats) {
  const HyPlan *plan = stepper->plan;
  stepper->options = options;
  stepper->status = status;
  stepper->stats = stats;
  stepper->reltol = MAX(options->reltol, SMALLEST_RELTOL);
  for (guint slot = 0; slot < plan->n_states; slot++)
    if (plan->places[slot] < stepper->n)
      stepper->abstol[plan->places[slot]] = options->abstol[slot];
  const double span = options->tspan[1] - options->tspan[0];
  stepper->largest_h = options->maxstep > 0 ? MIN(options->maxstep, span) : span / FEWEST_STEPS;
  stepper->usual_h = MIN(stepper->largest_h, LONGEST_USUAL_STEP);
  /* GSL's drivers hold the tolerances of the solve that made them. */
  if (options->method >= HY_METHOD_RK4IMP)
    g_clear_pointer(&stepper->gsl, hy_gsl_free);
  hy_choice_begin(stepper);
}

double hy_stepper_tolerance(const HyStepper *stepper, const HySurface *surface) {
  const HyBounds bounds = hy_plan_enclose(stepper->plan, surface->residual, stepper->abstol, stepper->reltol);
  return isfinite(bounds.high - bounds.low) ? (bounds.high - bounds.low) / 2 : 0;
}

void hy_stepper_need_jets(HyStepper *stepper, guint count) {
  if (stepper->n_first >= count)
    return;
  hy_stepper_load(stepper, 0, NULL);
  stepper->stats->f_evaluations++;
  hy_regime_jets(stepper->regime, count, stepper->first);
  stepper->n_first = count;
}

static double euclidean_norm(const HyStepper *stepper, const double *error, const double *change) {
  double size = 0, before = 0, after = 0, abstol = INFINITY;
  for (guint i = 0; i < stepper->n; i++) {
    size = hypot(size, error[i]);
    before = hypot(before, stepper->step.x[i]);
    after = hypot(after, stepper->step.x[i] + change[i]);
    abstol = MIN(abstol, stepper->abstol[i]);
  }
  return isfinite(size + after) ? size / fmax(abstol, stepper->reltol * fmax(before, after)) : NAN;
}

double hy_stepper_norm(const HyStepper *stepper, const double *error, const double *change) {
  if (stepper->options->normcontrol)
    return euclidean_norm(stepper, error, change);
  const double *x = stepper->step.x, *abstol = stepper->abstol, reltol = stepper->reltol;
  const gsize n = stepper->n;
  double largest = 0, total = 0; /* `total` stays 0 unless it meets a NaN or an infinity */
#pragma omp simd reduction(max : largest) reduction(+ : total) if (simd : n > 8)
  for (gsize i = 0; i < n; i++) {
    const double before = fabs(x[i]), after = fabs(x[i] + change[i]);
    const double size = fabs(error[i]) / (abstol[i] + reltol * MAX(before, after));
    largest = MAX(size, largest);
    total += 0 * (error[i] + after);
  }
  return largest + total;
}

void hy_stepper_defect(HyStepper *stepper, double theta, double *defect) {
  double *change = stepper->scratch + stepper->n, *slopes = change + stepper->n;
  hy_step_change(&stepper->step, theta, change, slopes);
  hy_stepper_rates(stepper, theta * stepper->step.h, change, defect);
  for (guint i = 0; i < stepper->n; i++)
    defect[i] -= slopes[i] / stepper->step.h;
}

/* A step over which a first or second derivative moves the state by a small part of its size. */
static double first_step_size(HyStepper *stepper) {
  hy_stepper_need_jets(stepper, 2);
  double h = stepper->usual_h / 100;
  for (guint i = 0; i < stepper->n; i++) {
    const double size = fabs(stepper->step.x[i]) + stepper->abstol[i] / stepper->reltol;
    h = fmin(h,
             0.02 * fmin(size / fabs(stepper->first[i]), sqrt(size / fabs(stepper->first[stepper->n + i]))));
  }
  return h > 0 ? h : stepper->usual_h * 1e-6;
}

void hy_stepper_restart(HyStepper *stepper, HyRegime *regime, HySum t, const double *x, const double *x_low,
                        double h) {
  stepper->regime = regime;
  stepper->step.t = t;
  memcpy(stepper->step.x, x, stepper->n * sizeof(double));
  memcpy(stepper->step.x_low, x_low, stepper->n * sizeof(double));
  stepper->elapsed = 0;
  stepper->n_first = stepper->n_instant_steps = stepper->n_stalls = 0;
  stepper->was_escaping = FALSE;
  stepper->is_restarted = TRUE;
  stepper->is_euler = FALSE;
  stepper->next_h = h > 0 ? h : first_step_size(stepper);
  hy_choice_after_restart(stepper);
}

void hy_stepper_retry(HyStepper *stepper, double h) {
  stepper->stats->steps--;
  stepper->stats->rejected_steps++;
  stepper->is_restarted = TRUE;
  stepper->is_euler = FALSE;
  stepper->next_h = h;
}

static void set_size(HyStepper *stepper, double h) {
  const double end = stepper->options->tspan[1], left = (end - stepper->step.t.high) - stepper->step.t.low;
  h = MIN(h, stepper->largest_h);
  stepper->is_last = left <= h + MIN(4 * DBL_EPSILON * fabs(end), 1e-3 * h);
  stepper->step.h = stepper->is_last ? left : h;
}

static double try_step(HyStepper *stepper) {
  stepper->n_last = 0;
  stepper->step.is_fine = stepper->keeps_h = FALSE;
  if (stepper->n == 0) {
    stepper->step.degree = stepper->error_order = 1;
    return 0;
  }
  return stepper->method == HY_METHOD_RADAU ? hy_radau_try_step(stepper) : hy_gsl_try_step(stepper);
}

/* Where f is NaN just ahead, an Euler step too short to matter lets a boundary there be crossed. */
static gboolean take_euler_step(HyStepper *stepper, double h) {
  hy_stepper_need_jets(stepper, 1);
  set_size(stepper, h);
  for (guint i = 0; i < stepper->n; i++)
    stepper->step.terms[i] = stepper->change[i] = stepper->step.h * stepper->first[i];
  if (stepper->is_euler || isnan(hy_stepper_norm(stepper, stepper->change, stepper->change)))
    return hy_stepper_give_up(stepper);
  stepper->step.degree = 1;
  stepper->n_last = 0;
  stepper->is_euler = stepper->is_restarted = TRUE;
  stepper->next_h = h;
  stepper->stats->steps++;
  return TRUE;
}

static double size_factor(const HyStepper *stepper, double error) {
  if (!(error < INFINITY))
    return 0.5;
  if (error < 1e-6)
    return MOST_GROWTH;
  const double factor = 0.9 * pow(error, -1.0 / stepper->error_order);
  return CLAMP(factor, 0.2, MOST_GROWTH);
}

/* Where the steps are shrinking, as ahead of a spike, expects that to go on (Gustafsson 1994). */
static double predictive_factor(HyStepper *stepper, double factor) {
  const double before = stepper->wanted_h;
  stepper->wanted_h = stepper->step.h * factor;
  if (stepper->is_restarted || stepper->keeps_h || factor == MOST_GROWTH || stepper->wanted_h >= before)
    return 1;
  return fmax(0.4, stepper->wanted_h / before);
}

gboolean hy_stepper_step(HyStepper *stepper) {
  const double smallest = fmax(8 * DBL_EPSILON * stepper->elapsed, 1e-60 * stepper->usual_h);
  double h = stepper->next_h, most_factor = MOST_GROWTH;
  if (h >= smallest)
    stepper->n_instant_steps = 0;
  else if (!hy_stepper_may_take_instant_step(stepper, h))
    h = smallest;
  while (hy_status_poll(stepper->status)) {
    set_size(stepper, h);
    const double error = stepper->error = try_step(stepper);
    double factor = size_factor(stepper, error);
    if (error <= 1) {
      factor = fmin(factor * predictive_factor(stepper, factor), most_factor);
      if (stepper->keeps_h && factor > 0.95 && factor < 1.25)
        factor = 1;
      stepper->next_h = stepper->step.h * factor;
      stepper->is_euler = FALSE;
      stepper->stats->steps++;
      return TRUE;
    }
    stepper->stats->rejected_steps++;
    most_factor = 1;
    h = stepper->step.h * factor;
    if (h < smallest && (isnan(error) || !hy_stepper_may_take_instant_step(stepper, h)))
      return isnan(error) ? take_euler_step(stepper, 16 * smallest) : hy_stepper_give_up(stepper);
  }
  return FALSE;
}

/* Takes out the drift from algebraic equations and sliding surfaces. */
static void correct(HyStepper *stepper) {
  hy_stepper_load(stepper, 0, NULL);
  if (!(hy_regime_correct(stepper->regime, stepper->abstol, NULL, NULL) > 0))
    return;
  memcpy(stepper->step.x, hy_plan_x(stepper->plan), stepper->n * sizeof(double));
  stepper->n_first = 0;
}

void hy_stepper_advance(HyStepper *stepper) {
  HyStep *step = &stepper->step;
  if (stepper->n > 0 && !stepper->is_euler) {
    (stepper->method == HY_METHOD_RADAU ? hy_radau_accept_step : hy_gsl_accept_step)(stepper);
    stepper->is_restarted = FALSE;
  }
  for (guint i = 0; i < stepper->n; i++) {
    const HySum sum = hy_sum_add((HySum){step->x[i], step->x_low[i]}, stepper->change[i]);
    step->x[i] = sum.high;
    step->x_low[i] = sum.low;
  }
  step->t = hy_sum_add(step->t, step->h);
  stepper->elapsed += step->h;
  stepper->status->t = step->t.high;

  double *const spare = stepper->first;
  stepper->first = stepper->last;
  stepper->last = spare;
  stepper->n_first = stepper->n_last;
  if (stepper->regime->corrections != NULL)
    correct(stepper);
  hy_choice_after_step(stepper);
  hy_stepper_check_stall(stepper);
}
