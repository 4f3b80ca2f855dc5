/* Control of the step size, for every method (Hairer, Nørsett and Wanner, Solving ODEs I, §II.4). */
#include "solve/step/hy-stepper.h"

#include "solve/plan/hy-projection.h"
#include "solve/step/hy-branch.h"
#include "solve/step/hy-pulses.h"

#include <float.h>
#include <string.h>

/* As in MATLAB. */
#define MIN_STEPS 10
/* A span such as 1e100 stands for no end, and says nothing of the model's times. */
#define LONGEST_USUAL_STEP 1e4
/* The usual limits on the controller. */
#define SAFETY 0.9
#define MAX_GROWTH 5.0
#define MAX_SHRINKING 0.2
#define AFTER_FAILURE 0.5
/* An error this small gives the most growth at every order. */
#define NO_ERROR 1e-6
/* Gustafsson's controller may shorten a step to this share of what the error alone allows. */
#define MIN_PREDICTION 0.4
/* A method that keeps its step size does so while the controller asks for a factor between these. */
#define KEPT_FROM 0.95
#define KEPT_TO 1.25
/* The first step of a solve moves no state by more than this share, and lies between these shares of the
 * usual step. */
#define FIRST_CHANGE 0.02
#define LONGEST_FIRST_STEP 1e-2
#define SHORTEST_FIRST_STEP 1e-12
/* At the start of a flow, which has no elapsed time to round, the share of the usual step at which to give
 * up. */
#define SHORTEST_STEP 1e-60
/* A step across the edge of f's domain, in shortest steps. */
#define ACROSS_EDGE 16
/* A step off a point at which f is 0/0, as a share of the one first tried. */
#define OFF_POINT 1e-7
/* Where the steps have shrunk by this factor, a state at 0 is suspected, and again with each further RETRIAL.
 */
#define SHRINKING_AT_ZERO 1e-9
#define RETRIAL 1e-3
/* A step that has missed what no error estimate sees is tried again at this share, until it has collapsed. */
#define CLOSING_IN 0.3
/* Noise that holds the steps down without failing one is looked for this often. */
#define STEPS_BETWEEN_NOISE_CHECKS 32
/* Noise is followed through so many integrators, while the error is large enough to keep the step from
 * growing. */
#define MAX_NOISY_LINKS 3
#define NOTABLE_ERROR 0.01
/* A step of so many roundings of t can spare a few. */
#define MIN_ROUNDINGS 16

HyStepper *hy_stepper_new(HyPlan *plan) {
  HyStepper *stepper = g_new0(HyStepper, 1);
  const gsize room = (gsize)plan->n_moving + 1;
  stepper->plan = plan;
  stepper->n = stepper->step.n = plan->n_moving;
  stepper->step.x = g_new0(double, room);
  stepper->step.x_low = g_new0(double, room);
  stepper->step.terms = g_new0(double, (HY_MAX_DEGREE + 1) * room);
  stepper->step.spare = stepper->step.terms + HY_MAX_DEGREE * room;
  stepper->change = g_new0(double, room);
  stepper->first = g_new0(double, HY_MAX_JETS *room);
  stepper->last = g_new0(double, HY_MAX_JETS *room);
  stepper->scratch = g_new0(double, 4 * room);
  stepper->anchor = stepper->scratch + 3 * room;
  stepper->choice.direction = g_new0(double, room);
  hy_tolerance_init(&stepper->tolerance, plan->n_moving);
  stepper->step.ripple = stepper->tolerance.ripple;
  return stepper;
}

void hy_stepper_free(HyStepper *stepper) {
  if (stepper == NULL)
    return;
  for (HyMethod method = 0; method < HY_N_METHODS; method++)
    if (stepper->work[method] != NULL)
      hy_step_method(method)->destroy(stepper->work[method]);
  hy_tolerance_clear(&stepper->tolerance);
  double *const arrays[] = {
      stepper->step.x, stepper->step.x_low, stepper->step.terms,       stepper->change,     stepper->first,
      stepper->last,   stepper->scratch,    stepper->choice.direction, stepper->growth.band};
  for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_free(arrays[i]);
  g_free(stepper);
}

void hy_stepper_begin(HyStepper *stepper, const HyOptions *options, HyStatus *status, HyStats *stats) {
  stepper->options = options;
  stepper->status = status;
  stepper->stats = stats;
  hy_tolerance_begin(&stepper->tolerance, options, stepper->plan->places);
  const double span = options->tspan[1] - options->tspan[0];
  stepper->largest_h = options->maxstep > 0 ? MIN(options->maxstep, span) : span / MIN_STEPS;
  stepper->usual_h = MIN(stepper->largest_h, LONGEST_USUAL_STEP);
  /* GSL's implicit methods remember more than a reset clears, and the same inputs must give the same bits. */
  for (HyMethod method = 0; method < HY_N_METHODS; method++)
    if (stepper->work[method] != NULL &&
        (hy_step_method(method)->is_dense || hy_step_method(method)->starter != HY_METHOD_AUTO))
      g_clear_pointer(&stepper->work[method], hy_step_method(method)->destroy);
    else if (stepper->work[method] != NULL && hy_step_method(method)->begin != NULL)
      hy_step_method(method)->begin(stepper, stepper->work[method]);
  hy_choice_begin(stepper);
  hy_growth_begin(stepper);
}

void hy_stepper_need_jets(HyStepper *stepper, guint count) {
  if (stepper->n_first >= count)
    return;
  hy_stepper_load(stepper, 0, NULL);
  stepper->stats->f_evaluations++;
  hy_regime_jets(stepper->regime, count, stepper->first);
  stepper->n_first = count;
}

static void measure_floor(HyStepper *stepper) {
  hy_stepper_need_jets(stepper, 1);
  hy_stepper_load(stepper, 0, NULL);
  hy_tolerance_raise_floor(&stepper->tolerance, stepper->regime, &stepper->step, stepper->first,
                           stepper->elapsed);
}

void hy_stepper_raise_floor(HyStepper *stepper) {
  if (stepper->is_escaping)
    return;
  measure_floor(stepper);
  if (stepper->tolerance.is_noisy)
    hy_tolerance_spread_floor(&stepper->tolerance, stepper->regime, &stepper->step);
}

/* The floor costs as much as several stages, so it is measured only where it may matter. */
double hy_stepper_error(HyStepper *stepper, const double *error) {
  HyTolerance *tolerance = &stepper->tolerance;
  const HyStep *step = &stepper->step;
  double size = hy_tolerance_norm(tolerance, error, step->x, stepper->change);
  const gboolean is_due = tolerance->is_noisy || hy_stepper_has_collapsed(stepper) ||
                          stepper->stats->steps % STEPS_BETWEEN_NOISE_CHECKS == 0;
  if (stepper->floor_is_final || stepper->is_escaping || isnan(size) ||
      !(size > (is_due ? NO_ERROR : 1) || tolerance->is_raised))
    return size;
  stepper->floor_is_final = TRUE;
  measure_floor(stepper);
  if (!tolerance->is_noisy)
    return hy_tolerance_norm(tolerance, error, step->x, stepper->change);
  hy_stepper_load(stepper, step->h, stepper->change);
  hy_tolerance_confirm_floor(tolerance, stepper->regime, step, stepper->first, stepper->elapsed);
  size = hy_tolerance_norm(tolerance, error, step->x, stepper->change);
  for (guint link = 0; link < MAX_NOISY_LINKS && size > NOTABLE_ERROR; link++) {
    hy_tolerance_spread_floor(tolerance, stepper->regime, step);
    const double before = size;
    size = hy_tolerance_norm(tolerance, error, step->x, stepper->change);
    if (size == before && size <= 1)
      break;
  }
  return size;
}

void hy_stepper_defect(HyStepper *stepper, double theta, double *defect) {
  double *change = stepper->scratch + stepper->n, *slopes = change + stepper->n;
  hy_step_change(&stepper->step, theta, change, slopes);
  hy_stepper_rates(stepper, theta * stepper->step.h, change, defect);
  for (guint i = 0; i < stepper->n; i++)
    defect[i] -= slopes[i] / stepper->step.h;
}

void hy_stepper_load_at(const HyStepper *stepper, const HyTape *tape, double theta) {
  const HyStep *step = &stepper->step;
  const HyPlan *plan = stepper->plan;
  double *values = plan->machine.values;
  for (guint i = 0; i < tape->n_inputs; i++) {
    const guint state = tape->inputs[i] - HY_FIRST_STATE_NODE;
    if (state >= step->n)
      break;
    const double change = hy_step_change_of(step, state, theta, &values[plan->first_speed + state]);
    values[tape->inputs[i]] = step->x[state] + (change + step->x_low[state]);
  }
  values[plan->time] = hy_step_time(step, theta);
  values[plan->first_speed + step->n] = step->h;
}

void hy_stepper_load_stretch(const HyStepper *stepper, const HyTape *tape, double from, double to) {
  const HyStep *step = &stepper->step;
  const HyPlan *plan = stepper->plan;
  HyBounds *bounds = plan->machine.bounds;
  double polynomial[HY_MAX_DEGREE + 1];
  for (guint i = 0; i < tape->n_inputs; i++) {
    const HyNode input = tape->inputs[i];
    const guint state = input - HY_FIRST_STATE_NODE;
    if (state < step->n) {
      hy_step_polynomial(step, state, polynomial);
      polynomial[0] = step->x_low[state];
      const HyBounds change =
          hy_polynomial_bounds(polynomial, step->degree, from, to, &bounds[plan->first_speed + state]);
      /* Rounded outward, so that no touch slips between two stretches, also where the terms cancel. */
      double rounding = 0;
      for (guint k = step->degree + 1; k-- > 0;)
        rounding = rounding * to + 8 * DBL_EPSILON * fabs(polynomial[k]);
      bounds[input] =
          (HyBounds){step->x[state] + (change.low - rounding), step->x[state] + (change.high + rounding)};
    } else if (input - plan->first_speed > step->n) {
      bounds[input] = hy_bounds_around(plan->machine.values[input], 0);
    }
  }
  bounds[plan->time] = (HyBounds){hy_step_time(step, from), hy_step_time(step, to), 0};
  bounds[plan->first_speed + step->n] = hy_bounds_around(step->h, 0);
}

/* A step over which a first or second derivative moves each state by a small part of its size, if it has one.
 */
static double first_step_size(HyStepper *stepper) {
  hy_stepper_need_jets(stepper, 2);
  double h = LONGEST_FIRST_STEP * stepper->usual_h;
  for (guint i = 0; i < stepper->n; i++) {
    const double size = fabs(stepper->step.x[i]) + hy_tolerance_scale(&stepper->tolerance, i);
    const double time =
        fmin(size / fabs(stepper->first[i]), sqrt(size / fabs(stepper->first[stepper->n + i])));
    if (stepper->step.x[i] != 0)
      h = fmin(h, FIRST_CHANGE * time);
  }
  return fmax(h, SHORTEST_FIRST_STEP * stepper->usual_h);
}

void hy_stepper_restart(HyStepper *stepper, HyRegime *regime, HySum t, const double *x, const double *x_low,
                        double h) {
  g_assert(regime->rates != NULL && h >= 0);
  stepper->regime = regime;
  stepper->step.t = t;
  stepper->end = stepper->options->tspan[1];
  memcpy(stepper->step.x, x, stepper->n * sizeof(double));
  memcpy(stepper->step.x_low, x_low, stepper->n * sizeof(double));
  stepper->elapsed = 0;
  stepper->n_first = stepper->n_instant_steps = stepper->n_stalls = 0;
  stepper->was_escaping = stepper->is_escaping = stepper->is_euler = FALSE;
  stepper->is_restarted = TRUE;
  hy_tolerance_restart(&stepper->tolerance);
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

/* f reads t rounded. Where t is so large that this shows, a step ends at a time that needs no rounding. */
static double end_on_a_double(const HyStepper *stepper, double h) {
  const HySum t = stepper->step.t;
  const double rounding = DBL_EPSILON * fabs(t.high);
  if (G_LIKELY(rounding < stepper->tolerance.reltol * h) || h < MIN_ROUNDINGS * rounding)
    return h;
  return ((t.high + (h - 2 * rounding)) - t.high) - t.low;
}

void hy_stepper_set_size(HyStepper *stepper, double h) {
  const double end = stepper->end, left = (end - stepper->step.t.high) - stepper->step.t.low;
  h = end_on_a_double(stepper, MIN(h, stepper->largest_h));
  /* No sliver is left that only the rounding of the end has made. */
  stepper->is_last = left <= h + MIN(4 * DBL_EPSILON * fabs(end), h / 1000);
  stepper->step.h = stepper->is_last ? left : h;
  stepper->n_last = 0;
  stepper->headroom = 1;
  stepper->step.is_fine = stepper->keeps_h = stepper->has_new_jacobian = stepper->floor_is_final = FALSE;
  hy_tolerance_lower_floor(&stepper->tolerance);
}

static double attempt(HyStepper *stepper, double h) {
  if (stepper->n == 0) {
    stepper->step.degree = stepper->error_order = 1;
    return 0;
  }
  const HyStepMethod *method = hy_step_method(stepper->method);
  gpointer *work = &stepper->work[stepper->method];
  if (G_UNLIKELY(*work == NULL))
    *work = method->create(stepper, method);
  const double error = method->attempt(stepper, *work);
  if (G_LIKELY(error <= 1) || !hy_choice_hands_over(stepper))
    return error;
  hy_stepper_set_size(stepper, h);
  return attempt(stepper, h);
}

static double size_factor(const HyStepper *stepper, double error) {
  if (!(error < INFINITY))
    return AFTER_FAILURE;
  if (error < NO_ERROR)
    return MAX_GROWTH;
  const double factor = stepper->headroom * SAFETY * hy_step_share(error, stepper->error_order);
  return CLAMP(factor, MAX_SHRINKING, MAX_GROWTH);
}

/* Where the steps are shrinking, as ahead of a spike, expects that to go on (Gustafsson 1994). */
static double predictive_factor(HyStepper *stepper, double factor) {
  const double before = stepper->wanted_h;
  stepper->wanted_h = stepper->step.h * factor;
  if (stepper->is_restarted || stepper->keeps_h || factor == MAX_GROWTH || stepper->wanted_h >= before)
    return 1;
  return fmax(MIN_PREDICTION, stepper->wanted_h / before);
}

static gboolean accept(HyStepper *stepper, double factor, gboolean is_euler) {
  stepper->next_h = stepper->step.h * factor;
  stepper->is_euler = is_euler;
  stepper->is_restarted |= is_euler;
  stepper->stats->steps++;
  stepper->stats->implicit_steps += hy_step_method(stepper->method)->is_implicit;
  hy_tolerance_accept(&stepper->tolerance, stepper->error, stepper->step.x, stepper->change);
  return TRUE;
}

/* For where the steps have shrunk to `smallest`. */
static gboolean take_last_resort(HyStepper *stepper, double smallest, double first_h) {
  const gboolean meets_nan = isnan(stepper->error);
  hy_stepper_need_jets(stepper, 1);
  double total = 0;
  for (guint i = 0; i < stepper->n; i++)
    total += stepper->first[i];
  hy_stepper_set_size(stepper, isnan(total) ? fmax(OFF_POINT * first_h, smallest) : ACROSS_EDGE * smallest);
  if (!stepper->is_euler && (meets_nan ? hy_euler_cross_edge(stepper) : hy_euler_leave_zero(stepper, TRUE)))
    return accept(stepper, isnan(total) ? first_h / stepper->step.h : 1, TRUE);
  return hy_stepper_give_up(stepper);
}

gboolean hy_stepper_step(HyStepper *stepper) {
  const double smallest = fmax(8 * DBL_EPSILON * stepper->elapsed, SHORTEST_STEP * stepper->usual_h);
  double h = stepper->next_h, most_factor = MAX_GROWTH;
  stepper->is_escaping =
      h < HY_COLLAPSED_STEP * stepper->elapsed && (stepper->is_escaping || hy_stepper_escapes(stepper));
  if (h >= smallest)
    stepper->n_instant_steps = 0;
  else if (!hy_stepper_may_take_instant_step(stepper, h))
    h = smallest;
  const double first_h = MIN(h, stepper->largest_h),
               narrowest = HY_COLLAPSED_STEP * MAX(stepper->elapsed, first_h);
  for (double suspect_h = SHRINKING_AT_ZERO * first_h; hy_status_poll(stepper->status);) {
    hy_choice_before_attempt(stepper, h);
    hy_stepper_set_size(stepper, h);
    if (h < suspect_h) {
      if (hy_euler_leave_zero(stepper, FALSE))
        return accept(stepper, 1, TRUE);
      suspect_h *= RETRIAL;
    }
    const double error = stepper->error = attempt(stepper, h);
    double factor = size_factor(stepper, error);
    const double longest = error <= 1 ? hy_growth_longest_step(stepper) : 0;
    if (error <= 1 && (h < narrowest || (stepper->step.h <= longest && hy_pulses_are_resolved(stepper)))) {
      most_factor = MIN(most_factor, MAX(longest / (KEPT_TO * stepper->step.h), CLOSING_IN));
      factor = fmin(factor * predictive_factor(stepper, factor), most_factor);
      return accept(stepper, stepper->keeps_h && factor > KEPT_FROM && factor < KEPT_TO ? 1 : factor, FALSE);
    }
    stepper->stats->rejected_steps++;
    /* A multistep method has taken in a step that met the tolerance. */
    stepper->is_restarted |= error <= 1;
    most_factor = 1;
    h = stepper->step.h * (error <= 1 ? CLOSING_IN : factor);
    if (h < smallest && (isnan(error) || !hy_stepper_may_take_instant_step(stepper, h)))
      return take_last_resort(stepper, smallest, first_h);
  }
  return FALSE;
}

/* Takes out the drift from algebraic equations and sliding surfaces. */
static void project(HyStepper *stepper) {
  hy_stepper_load(stepper, 0, NULL);
  if (hy_branch_rests(stepper) ||
      !hy_project(stepper->regime, stepper->tolerance.least, stepper->status, NULL, NULL))
    return;
  memcpy(stepper->step.x, hy_plan_x(stepper->plan), stepper->n * sizeof(double));
  stepper->n_first = 0;
}

void hy_stepper_advance(HyStepper *stepper) {
  HyStep *step = &stepper->step;
  g_assert(step->h > 0 && !stepper->is_last);
  if (stepper->n > 0 && !stepper->is_euler) {
    hy_step_method(stepper->method)->accept(stepper, stepper->work[stepper->method]);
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
  if (hy_tolerance_advance(&stepper->tolerance, step->x, step->x_low, stepper->change)) {
    stepper->n_first = 0;
    stepper->is_restarted = TRUE;
  }
  if (stepper->regime->n_constraints > 0)
    project(stepper);
  if (!stepper->is_euler)
    hy_choice_after_step(stepper);
  hy_stepper_check_stall(stepper);
}
