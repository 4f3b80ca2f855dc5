#include "solve/step/hy-tolerance.h"

#include <float.h>
#include <string.h>

/* Below this, rounding in f drowns the error estimates. */
#define SMALLEST_RELTOL 1e-14
/* It leaves eight digits above the denormal numbers. */
#define LEAST_SIZE 1e-300
/* Error estimates are sums of stages whose weights add up to about 1, and they must stay well under the
 * tolerance for the step to grow. */
#define NOISE_MARGIN 8
/* Once the steps have collapsed, a state on its way to 0 may be off by as much as it moves within the
 * rounding of the time flowed. Without that, one that gets there in a finite time never would. */
#define TIME_ROUNDING (64 * DBL_EPSILON)
/* A stiff state follows what feeds it, and inherits their errors, of which Newton's method leaves about this
 * share. */
#define INHERITED_SHARE 0.01
/* States at a front are followed down to this share of the largest of them, and have passed it at the second.
 * No choice of units makes the links of one chain differ by so much. */
#define FRONT_DEPTH 1e-30
#define FRONT_PASSED 1e-15
/* A floor under this share of the relative part makes no difference to the step size. */
#define NOTABLE_FLOOR 0.1
/* A tightened tolerance gives back a digit with each flow. */
#define RELAXATION 10
/* For states near 1 this makes the customary abstol of 1e-10 from a reltol of 1e-8. */
#define NEGLIGIBLE_SHARE 0.01
/* Drift, in units of reltol: what rounding explains, what an orbit makes of each step's error, and the most.
 */
#define MIN_DRIFT 1e-3
#define ORBIT_GAIN 2
#define MAX_DRIFT 48
#define N_ARRAYS 10

void hy_tolerance_init(HyTolerance *tolerance, guint n) {
  const gsize room = (gsize)n + 1;
  double *block = g_new0(double, N_ARRAYS *room);
  *tolerance = (HyTolerance){.n = n,
                             .relative = block,
                             .least = block + room,
                             .absolute = block + 2 * room,
                             .errors = block + 3 * room,
                             .peaks = block + 4 * room,
                             .damping = block + 5 * room,
                             .noise = block + 6 * room,
                             .feed = block + 7 * room,
                             .given = block + 8 * room,
                             .ripple = block + 9 * room};
  tolerance->front = g_malloc0_n(room, sizeof *tolerance->front);
}

void hy_tolerance_clear(HyTolerance *tolerance) {
  g_clear_pointer(&tolerance->relative, g_free);
  g_clear_pointer(&tolerance->front, g_free);
}

void hy_tolerance_begin(HyTolerance *tolerance, const HyOptions *options, const guint *places) {
  tolerance->reltol = tolerance->loosest = MAX(options->reltol, SMALLEST_RELTOL);
  tolerance->committed = 0;
  tolerance->is_normwise = options->normcontrol;
  tolerance->has_front = FALSE;
  tolerance->has_noise = tolerance->is_raised = tolerance->is_noisy = tolerance->is_tightened = FALSE;
  for (guint slot = 0; slot < options->n_states; slot++) {
    const guint i = places[slot];
    if (i >= tolerance->n)
      continue;
    tolerance->relative[i] = tolerance->reltol;
    tolerance->given[i] = options->abstol[slot];
    tolerance->front[i] = HY_FRONT_NONE;
    tolerance->least[i] = tolerance->absolute[i] = tolerance->errors[i] =
        MAX(options->abstol[slot], LEAST_SIZE);
    tolerance->peaks[i] = tolerance->damping[i] = tolerance->feed[i] = tolerance->ripple[i] = 0;
  }
}

void hy_tolerance_restart(HyTolerance *tolerance) {
  tolerance->has_noise = FALSE;
  hy_tolerance_lower_floor(tolerance);
  if (G_LIKELY(!tolerance->is_tightened))
    return;
  tolerance->is_tightened = FALSE;
  for (guint i = 0; i < tolerance->n; i++) {
    tolerance->relative[i] = MIN(RELAXATION * tolerance->relative[i], tolerance->loosest);
    tolerance->is_tightened |= tolerance->relative[i] < tolerance->loosest;
  }
}

void hy_tolerance_join_front(HyTolerance *tolerance, guint state) {
  tolerance->front[state] = HY_FRONT_BEHIND;
  tolerance->has_front = TRUE;
}

static void follow_front(HyTolerance *tolerance, const double *x) {
  double largest = 0;
  for (guint i = 0; i < tolerance->n; i++)
    largest = fmax(largest, tolerance->front[i] != HY_FRONT_NONE ? fabs(x[i]) : 0);
  tolerance->has_front = FALSE;
  for (guint i = 0; i < tolerance->n; i++) {
    if (tolerance->front[i] != HY_FRONT_BEHIND)
      continue;
    const gboolean is_behind = fabs(x[i]) <= FRONT_PASSED * largest;
    tolerance->front[i] = is_behind ? HY_FRONT_BEHIND : HY_FRONT_PASSED;
    tolerance->least[i] = fmax(fmax(tolerance->given[i], LEAST_SIZE), is_behind ? FRONT_DEPTH * largest : 0);
    tolerance->ripple[i] = is_behind ? FRONT_PASSED * largest : 0;
    tolerance->has_front |= is_behind;
  }
  tolerance->is_raised = TRUE;
}

/* Denormal numbers are slow, and their signs are noise, which a root of the state would turn into NaN. */
gboolean hy_tolerance_advance(HyTolerance *tolerance, double *x, double *x_low, const double *change) {
  gboolean is_changed = FALSE;
  tolerance->has_noise = FALSE;
  if (G_UNLIKELY(tolerance->has_front))
    follow_front(tolerance, x);
  for (guint i = 0; i < tolerance->n; i++)
    if (G_UNLIKELY(fabs(x[i]) < LEAST_SIZE) && x[i] != 0 && fabs(x[i] - change[i]) >= LEAST_SIZE) {
      x[i] = x_low[i] = 0;
      is_changed = TRUE;
    }
  return is_changed;
}

void hy_tolerance_lower_floor(HyTolerance *tolerance) {
  if (G_UNLIKELY(tolerance->is_raised))
    memcpy(tolerance->absolute, tolerance->least, tolerance->n * sizeof(double));
  tolerance->is_raised = FALSE;
}

static void enclose_rates(HyRegime *regime, const double *widths) {
  const HyTape *tape = hy_regime_jet_tape(regime, 1);
  hy_plan_load_box(regime->plan, tape, widths, DBL_EPSILON);
  hy_machine_enclose_outward(&regime->plan->machine, tape);
}

/* A step of f within the rounding is no noise. */
static double noise_of(const HyRegime *regime, guint state) {
  const HyBounds bounds = regime->plan->machine.bounds[regime->rates[state]];
  const double width = bounds.high - bounds.low;
  return !(bounds.flaws & HY_MAY_BREAK) && isfinite(width) ? width / 2 : 0;
}

/* For how long noise in its rate adds up in a state. */
static double memory_of(const HyTolerance *tolerance, guint state, const HyStep *step) {
  return step->h / fmax(1, step->h * tolerance->damping[state]);
}

static double floor_of(const HyTolerance *tolerance, guint i, double noise, const HyStep *step, double rate,
                       double elapsed) {
  const double memory = memory_of(tolerance, i, step);
  const gboolean falls =
      step->h < HY_COLLAPSED_STEP * elapsed && isfinite(rate) && (rate > 0) != (step->x[i] > 0);
  const double inherited =
      memory < step->h ? INHERITED_SHARE * tolerance->relative[i] * tolerance->feed[i] : 0;
  return fmax(tolerance->least[i],
              NOISE_MARGIN * noise * memory + inherited + (falls ? TIME_ROUNDING * elapsed * fabs(rate) : 0));
}

void hy_tolerance_raise_floor(HyTolerance *tolerance, HyRegime *regime, const HyStep *step,
                              const double *rates, double elapsed) {
  if (!tolerance->has_noise) {
    enclose_rates(regime, NULL);
    for (guint i = 0; i < tolerance->n; i++)
      tolerance->noise[i] = noise_of(regime, i);
  }
  tolerance->has_noise = tolerance->is_raised = TRUE;
  tolerance->is_noisy = FALSE;
  for (guint i = 0; i < tolerance->n; i++) {
    tolerance->absolute[i] = floor_of(tolerance, i, tolerance->noise[i], step, rates[i], elapsed);
    tolerance->is_noisy |= tolerance->absolute[i] >
                           tolerance->least[i] + NOTABLE_FLOOR * tolerance->relative[i] * fabs(step->x[i]);
  }
}

void hy_tolerance_confirm_floor(HyTolerance *tolerance, HyRegime *regime, const HyStep *step,
                                const double *rates, double elapsed) {
  g_assert(tolerance->is_raised);
  enclose_rates(regime, NULL);
  for (guint i = 0; i < tolerance->n; i++)
    tolerance->absolute[i] =
        fmin(tolerance->absolute[i], floor_of(tolerance, i, noise_of(regime, i), step, rates[i], elapsed));
}

void hy_tolerance_spread_floor(HyTolerance *tolerance, HyRegime *regime, const HyStep *step) {
  g_assert(tolerance->is_raised);
  gboolean is_stiff = FALSE;
  for (guint i = 0; i < tolerance->n; i++) {
    is_stiff |= step->h * tolerance->damping[i] > 1;
    step->spare[i] = tolerance->absolute[i] - tolerance->least[i];
  }
  step->spare[tolerance->n] = 0;
  enclose_rates(regime, step->spare);
  /* An implicit step spans many time constants, over which the bound would grow without cause. */
  hy_tolerance_negligible(tolerance, step->spare);
  for (guint i = 0; i < tolerance->n; i++) {
    const double spread = noise_of(regime, i) * memory_of(tolerance, i, step);
    tolerance->absolute[i] = fmax(tolerance->absolute[i], is_stiff ? fmin(spread, step->spare[i]) : spread);
  }
}

static double euclidean_norm(const HyTolerance *tolerance, const double *error, const double *x,
                             const double *change) {
  double size = 0, before = 0, after = 0, absolute = INFINITY, relative = 1;
  for (guint i = 0; i < tolerance->n; i++) {
    size = hypot(size, error[i]);
    before = hypot(before, x[i]);
    after = hypot(after, x[i] + change[i]);
    absolute = MIN(absolute, tolerance->least[i]);
    relative = MIN(relative, tolerance->relative[i]);
  }
  for (guint i = 0; i < tolerance->n; i++)
    if (tolerance->absolute[i] > tolerance->least[i])
      absolute = MAX(absolute, tolerance->absolute[i]);
  return isfinite(size + after) ? size / fmax(absolute, relative * fmax(before, after)) : NAN;
}

double hy_tolerance_norm(const HyTolerance *tolerance, const double *error, const double *x,
                         const double *change) {
  if (tolerance->is_normwise)
    return euclidean_norm(tolerance, error, x, change);
  const double *absolute = tolerance->absolute, *relative = tolerance->relative;
  const gsize n = tolerance->n;
  double largest = 0, total = 0; /* `total` stays 0 unless it meets a NaN or an infinity */
  for (gsize i = 0; i < n; i++) {
    const double before = fabs(x[i]), after = fabs(x[i] + change[i]);
    const double allowed = absolute[i] + relative[i] * MAX(before, after);
    /* Dividing only for a new largest keeps this quick. */
    if (G_UNLIKELY(!(fabs(error[i]) + 0 * after <= largest * allowed))) {
      largest = MAX(fabs(error[i]) / allowed, largest);
      total += 0 * (error[i] + after);
    }
  }
  return MIN(largest, DBL_MAX) + total;
}

void hy_tolerance_accept(HyTolerance *tolerance, double size, const double *x, const double *change) {
  const double *absolute = tolerance->absolute, *relative = tolerance->relative;
  tolerance->committed += size * tolerance->loosest / tolerance->reltol;
  double *errors = tolerance->errors, *peaks = tolerance->peaks, norm = 0;
  const gsize n = tolerance->n;
#pragma omp simd if (simd : n > 8)
  for (gsize i = 0; i < n; i++) {
    const double before = fabs(x[i]), after = fabs(x[i] + change[i]);
    errors[i] = absolute[i] + relative[i] * MAX(before, after);
    peaks[i] = MAX(peaks[i], before);
  }
  for (gsize i = 0; i < n && tolerance->is_normwise; i++)
    norm = hypot(norm, errors[i]);
  for (gsize i = 0; i < n && tolerance->is_normwise; i++)
    errors[i] = norm;
}

double hy_tolerance_of_residual(const HyTolerance *tolerance, HyPlan *plan, const HySurface *surface) {
  if (surface->state != HY_NO_STATE)
    return tolerance->errors[surface->state];
  const HyBounds bounds = hy_plan_enclose(plan, surface->residual, tolerance->errors, DBL_EPSILON);
  return isfinite(bounds.high - bounds.low) ? (bounds.high - bounds.low) / 2 : 0;
}

gboolean hy_tolerance_tighten(HyTolerance *tolerance, const HyTape *tape, double factor) {
  g_assert(factor < 1);
  gboolean has_room = FALSE;
  for (guint k = 0; k < tape->n_inputs; k++) {
    const guint i = tape->inputs[k] - HY_FIRST_STATE_NODE;
    /* Where the floor holds the state, a smaller share changes nothing. */
    if (i >= tolerance->n || tolerance->relative[i] <= SMALLEST_RELTOL ||
        tolerance->errors[i] < 2 * tolerance->absolute[i])
      continue;
    tolerance->relative[i] = fmax(factor * tolerance->relative[i], SMALLEST_RELTOL);
    has_room = tolerance->is_tightened = TRUE;
  }
  return has_room;
}

void hy_tolerance_tighten_all(HyTolerance *tolerance, double share) {
  tolerance->loosest = fmax(share * tolerance->reltol, SMALLEST_RELTOL);
  for (guint i = 0; i < tolerance->n; i++)
    tolerance->relative[i] = fmin(tolerance->relative[i], tolerance->loosest);
}

void hy_tolerance_negligible(const HyTolerance *tolerance, double *widths) {
  for (guint i = 0; i < tolerance->n; i++)
    widths[i] = tolerance->given[i] > 0
                    ? tolerance->given[i]
                    : tolerance->least[i] + NEGLIGIBLE_SHARE * tolerance->reltol * tolerance->peaks[i];
  widths[tolerance->n] = 0;
}

double hy_tolerance_drift(const HyTolerance *tolerance) {
  return fmin(MIN_DRIFT + ORBIT_GAIN * tolerance->committed, MAX_DRIFT);
}
