/* Taylor's method: the step's polynomial is the solution's own series. It costs one evaluation of f, and a
 * step that is too long is only scaled down.
 *
 * The last terms give the error, but they know only the start of the step: they may vanish by symmetry or at
 * a flat start, and they follow sqrt(x²) through 0. So the polynomial must also meet f at the end, where the
 * next step needs f anyway; and within the step too, unless the series of every operation is dying out. */
#include "solve/plan/hy-recurrences.h"
#include "solve/step/hy-expansion.h"
#include "solve/step/hy-stepper.h"

/* The highest degree is this much for each digit of reltol, and at least the second. A short step needs less.
 */
#define DEGREE_FOR_DIGIT 2.5
#define LEAST_HIGHEST_DEGREE 8
#define LOWEST_DEGREE 5
#define DEGREES_AT_ONCE 2
/* An error this small has a degree to spare. */
#define SPARE_ERROR 0.01
/* The last two terms have these weights in the error, which is then about as cautious as a Runge-Kutta
 * method's. */
#define LAST_WEIGHT 4
#define PREVIOUS_WEIGHT 0.25
#define SAFETY 0.97
/* After so many, the series is of no use here. */
#define MAX_SHORTENINGS 4

/* Where else to look at f, as a Runge-Kutta method's stages would: at no simple fractions. */
static const double inner_places[] = {0.146, 0.309, 0.472, 0.618, 0.764, 0.882};

typedef struct {
  HyExpansion *expansion; /* or NULL */
  guint n_forgettings;    /* of the plan, when that was made */
  double reltol;          /* for which `highest` is */
  guint highest, degree;  /* the second is to be tried first */
  gboolean is_linked;     /* for all of this solve */
} Work;

static gpointer create(HyStepper *stepper, const HyStepMethod *method) {
  return g_new0(Work, 1);
}

static void destroy(gpointer data) {
  Work *work = data;
  g_clear_pointer(&work->expansion, hy_expansion_free);
  g_free(work);
}

static void begin(HyStepper *stepper, gpointer data) {
  Work *work = data;
  work->degree = 0;
  work->is_linked = FALSE;
}

/* Makes the step's start the point to expand about. FALSE if f has no series there. */
static gboolean prepare(HyStepper *stepper, Work *work) {
  if (work->expansion == NULL || work->n_forgettings != stepper->plan->n_forgettings) {
    g_clear_pointer(&work->expansion, hy_expansion_free);
    work->expansion = hy_expansion_new(stepper->regime);
    work->n_forgettings = stepper->plan->n_forgettings;
    work->is_linked = FALSE;
  }
  if (work->expansion == NULL)
    return FALSE;
  if (G_UNLIKELY(work->reltol != stepper->tolerance.loosest)) {
    work->reltol = stepper->tolerance.loosest;
    work->highest =
        (guint)CLAMP(round(-DEGREE_FOR_DIGIT * log10(work->reltol)), LEAST_HIGHEST_DEGREE, HY_MAX_DEGREE);
  }
  if (!stepper->is_restarted && stepper->n_first > 0)
    return TRUE;
  hy_stepper_load(stepper, 0, NULL);
  stepper->stats->f_evaluations++;
  hy_expansion_evaluate(work->expansion, stepper->first);
  stepper->n_first = 1;
  if (!stepper->is_restarted || work->is_linked)
    return TRUE;
  const gboolean has_series = hy_expansion_link(work->expansion);
  work->is_linked = has_series && stepper->regime->recurrences->is_fixed;
  return has_series;
}

/* Gives `change` and `slopes` their values at the end, and returns the error that the last terms show. */
static double sum_up(HyStepper *stepper, double *slopes) {
  const HyStep *step = &stepper->step;
  const gsize n = step->n;
  const double *last = step->terms + (step->degree - 1) * n, *previous = last - n;
  double *error = stepper->scratch;
  hy_step_change(step, 1, stepper->change, slopes);
#pragma omp simd if (simd : n > 8)
  for (gsize i = 0; i < n; i++)
    error[i] = LAST_WEIGHT * fabs(last[i]) + PREVIOUS_WEIGHT * fabs(previous[i]);
  return hy_tolerance_norm(&stepper->tolerance, error, step->x, stepper->change);
}

/* The first term that is left out makes the slope wrong by its order times itself, and that is the margin. */
static double error_at_end(HyStepper *stepper, const Work *work, const double *slopes) {
  double *error = stepper->scratch;
  const double h = stepper->step.h;
  hy_stepper_load(stepper, h, stepper->change);
  stepper->stats->f_evaluations++;
  hy_expansion_evaluate(work->expansion, stepper->last);
  stepper->n_last = 1;
  for (guint i = 0; i < stepper->n; i++)
    error[i] = h * stepper->last[i] - slopes[i];
  return hy_stepper_error(stepper, error);
}

static double error_within(HyStepper *stepper) {
  double *error = stepper->scratch, worst = 0;
  const guint count = G_N_ELEMENTS(inner_places);
  for (guint k = 0; k < count && worst <= 1; k++) {
    hy_stepper_defect(stepper, inner_places[k], error);
    for (guint i = 0; i < stepper->n; i++)
      error[i] *= stepper->step.h / (double)count;
    const double size = hy_stepper_error(stepper, error);
    worst = size <= worst ? worst : size;
  }
  return worst;
}

/* To about `wanted` of its size. Returns the share that is left. */
static double shorten(HyStepper *stepper, double wanted) {
  HyStep *step = &stepper->step;
  const gsize n = step->n;
  double *terms = step->terms, power = 1;
  const double h = step->h;
  hy_stepper_set_size(stepper, wanted * h);
  const double share = step->h / h;
  for (guint k = 0; k < step->degree; k++, terms += n) {
    power *= share;
    for (gsize i = 0; i < n; i++)
      terms[i] *= power;
  }
  return share;
}

static double take_exact_step(HyStepper *stepper, const Work *work, guint degree) {
  HyStep *step = &stepper->step;
  const gsize n = step->n;
  const double *first = step->terms, *second = first + n;
  double *change = stepper->change;
  hy_expansion_extend(work->expansion, step, degree);
  memcpy(change, first, n * sizeof(double));
#pragma omp simd
  for (gsize i = 0; i < (degree > 1 ? n : 0); i++)
    change[i] += second[i];
  stepper->error_order = degree + 1;
  step->is_fine = TRUE;
  return hy_are_finite(change, n) ? 0 : NAN;
}

static double attempt(HyStepper *stepper, gpointer data) {
  Work *work = data;
  HyStep *step = &stepper->step;
  if (!prepare(stepper, work))
    return INFINITY;
  hy_expansion_begin(work->expansion, step, stepper->first);
  if (stepper->regime->recurrences->degree > 0)
    return take_exact_step(stepper, work, stepper->regime->recurrences->degree);

  double *slopes = stepper->scratch + stepper->n, share = 1, error = 0;
  hy_expansion_extend(work->expansion, step, CLAMP(work->degree, LOWEST_DEGREE, work->highest));
  for (guint n_shortenings = 0;;) {
    const double by_terms = error = sum_up(stepper, slopes);
    if (error <= 1) {
      const double at_end = error_at_end(stepper, work, slopes);
      error = at_end <= error ? error : at_end;
    }
    if (error <= 1 && !hy_expansion_converges(work->expansion, step->degree, share)) {
      const double within = error_within(stepper);
      error = within <= error ? error : within;
    }
    if (error <= 1 || !isfinite(error) || n_shortenings == MAX_SHORTENINGS)
      break;
    if (step->degree < work->highest) {
      hy_expansion_extend(work->expansion, step,
                          by_terms > 1 ? MIN(step->degree + DEGREES_AT_ONCE, work->highest) : work->highest);
      continue;
    }
    share *= shorten(stepper, SAFETY * hy_step_share(error, step->degree - 1));
    n_shortenings++;
  }
  stepper->error_order = step->degree;
  work->degree = step->degree - (error < SPARE_ERROR);
  stepper->headroom = (double)(work->highest * work->highest) / (step->degree * step->degree);
  step->is_fine = TRUE;
  return error;
}

static void accept(HyStepper *stepper, gpointer data) {}

const HyStepMethod hy_taylor = {create, destroy, attempt, accept, begin};
