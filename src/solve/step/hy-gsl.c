/* GSL's odeiv2 steppers. They have no dense output, so each is given a polynomial here. */
#include "solve/step/hy-stepper.h"

#include "solve/plan/hy-jacobian.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <string.h>

#define MAX_HISTORY 5
/* Of a polynomial that is fitted to shorter steps. */
#define N_NODES 7
/* Scales within this range of one another keep the scaled Jacobian, and its squares, finite. */
#define SCALE_RANGE 1e-100
/* A multistep method starts again once a state has fallen to this share of its scale, or the rounding of its
 * history would drown it. */
#define MAX_DECAY 1e-12
/* A multistep method goes on from the very value whose error it estimates, and so needs a margin, unless that
 * would take it down to rounding. */
#define MULTISTEP_MARGIN 10
#define SMALLEST_RELTOL_WITH_MARGIN 1e-12
/* The error of a Hermite polynomial has the shape (θ - θ²)^k, whose peak is about 0.28 times its slope at
 * 0.3. */
#define DEFECT_THETA 0.3
#define DEFECT_WEIGHT 0.28

typedef enum {
  FROM_DERIVATIVES,
  /* For stiff problems, where derivatives would magnify the error of the ends. */
  FROM_SHORTER_STEPS,
  FROM_PAST_STEPS,
} Interpolation;

typedef struct {
  const gsl_odeiv2_step_type *const *type;
  Interpolation interpolation;
  guint error_order; /* 0 where the order varies, in a multistep method */
  guint n_jets;
} Details;

typedef struct {
  HyStepper *stepper;
  const Details *details;
  gboolean is_multistep, is_opaque;
  /* Unless it is a plain Runge-Kutta method, it works on y = origin + change / scale, at the time tau + dt.
   */
  gboolean is_mapped;
  gsl_odeiv2_system system;
  gsl_odeiv2_step *step;
  /* All that a method asks of its driver is the tolerance, through the control. */
  gsl_odeiv2_control control;
  gsl_odeiv2_driver driver;

  double *origin, *scale, tau;
  double *sizes; /* of the states, when they were scaled */
  double *y, *error, *change, *rates;
  double *points; /* for hy_step_fit_points() */
  guint n_past;
  double past_sizes[MAX_HISTORY], *past_changes; /* latest first */
} Work;

/* An explicit method integrates the change from the step's start, which rounding then leaves whole. */
static int plain_rates(double dt, const double change[], double rates[], void *data) {
  hy_stepper_rates(((const Work *)data)->stepper, dt, change, rates);
  return GSL_SUCCESS;
}

static void unmap(const Work *work, const double *y, double *change) {
  for (guint i = 0; i < work->stepper->n; i++)
    change[i] = (y[i] - work->origin[i]) * work->scale[i];
}

static int mapped_rates(double tau, const double y[], double rates[], void *data) {
  const Work *work = data;
  unmap(work, y, work->change);
  hy_stepper_rates(work->stepper, tau - work->tau, work->change, rates);
  for (guint i = 0; i < work->stepper->n; i++) {
    if (!isfinite(rates[i]))
      return GSL_EDOM;
    rates[i] /= work->scale[i];
  }
  return GSL_SUCCESS;
}

static int mapped_jacobian(double tau, const double y[], double *matrix, double by_time[], void *data) {
  const Work *work = data;
  HyStepper *stepper = work->stepper;
  const HyJacobian *shape = hy_regime_jacobian(stepper->regime);
  const gsize n = stepper->n, width = hy_jacobian_width(shape);
  const double *scale = work->scale;
  g_autofree double *band = g_new0(double, n *width);
  unmap(work, y, work->change);
  hy_stepper_load(stepper, tau - work->tau, work->change);
  stepper->stats->jacobian_evaluations++;
  stepper->has_new_jacobian = TRUE;
  hy_jacobian_evaluate(stepper->regime, band, by_time);
  hy_jacobian_diagonal(shape, band, stepper->tolerance.damping);
  memset(matrix, 0, n * n * sizeof(double));
  for (guint row = 0; row < n; row++) {
    const guint first = hy_jacobian_first_column(shape, row), i = shape->order[row];
    by_time[i] /= scale[i];
    for (guint column = first; column <= hy_jacobian_last_column(shape, row); column++)
      matrix[i * n + shape->order[column]] =
          band[row * width + column - first] * scale[shape->order[column]] / scale[i];
  }
  return GSL_SUCCESS;
}

static double margin_of(const Work *work) {
  return work->is_multistep && work->stepper->tolerance.reltol > SMALLEST_RELTOL_WITH_MARGIN
             ? MULTISTEP_MARGIN
             : 1;
}

/* How far a state moves in the step being tried, to the first order, added to its size. */
static double size_of(const HyStepper *stepper, gsize state) {
  return fabs(stepper->step.x[state]) + fabs(stepper->step.h * stepper->first[state]);
}

static int error_level(void *data, double y, double rate, double h, size_t state, double *level) {
  const Work *work = data;
  const HyTolerance *tolerance = &work->stepper->tolerance;
  *level = (tolerance->absolute[state] + tolerance->relative[state] * size_of(work->stepper, state)) /
           (margin_of(work) * work->scale[state]);
  return GSL_SUCCESS;
}

static gpointer create(HyStepper *stepper, const HyStepMethod *method) {
  static const gsl_odeiv2_control_type control_type = {"hyarc", .errlevel = error_level};
  const gsize n = stepper->n;
  Work *work = g_new0(Work, 1);
  work->stepper = stepper;
  work->details = method->details;
  work->is_multistep = work->details->error_order == 0;
  work->is_mapped = method->is_dense || work->is_multistep;
  work->is_opaque = hy_regime_is_opaque(stepper->plan->free_flow);
  work->system = (gsl_odeiv2_system){work->is_mapped ? mapped_rates : plain_rates, mapped_jacobian, n, work};
  work->step = gsl_odeiv2_step_alloc(*work->details->type, n);
  work->control = (gsl_odeiv2_control){&control_type, work};
  work->driver = (gsl_odeiv2_driver){.sys = &work->system, .s = work->step, .c = &work->control};
  gsl_odeiv2_step_set_driver(work->step, &work->driver);
  work->origin = g_new0(double, (7 + N_NODES + MAX_HISTORY) * n);
  work->scale = work->origin + n;
  work->y = work->scale + n;
  work->error = work->y + n;
  work->change = work->error + n;
  work->rates = work->change + n;
  work->sizes = work->rates + n;
  work->points = work->sizes + n;
  work->past_changes = work->points + N_NODES * n;
  return work;
}

static void destroy(gpointer data) {
  Work *work = data;
  gsl_odeiv2_step_free(work->step);
  g_free(work->origin);
  g_free(work);
}

static gboolean has_outlived_scale(const Work *work) {
  for (guint i = 0; i < work->stepper->n; i++)
    if (size_of(work->stepper, i) + hy_tolerance_scale(&work->stepper->tolerance, i) <
        MAX_DECAY * work->sizes[i])
      return TRUE;
  return FALSE;
}

/* GSL's norms and pivots take the states to be of one size, so each is scaled to about 1, by a power of 2. A
 * one-step method gets only the change: at an equilibrium, its Newton's method would not get x itself to
 * move. */
static void choose_mapping(Work *work) {
  const HyStepper *stepper = work->stepper;
  if (work->is_multistep && !stepper->is_restarted && !has_outlived_scale(work))
    return;
  gsl_odeiv2_step_reset(work->step);
  work->tau = 0;
  work->n_past = 0;
  double least = 0;
  for (guint i = 0; i < stepper->n; i++)
    least = fmax(least, SCALE_RANGE * size_of(stepper, i));
  for (guint i = 0; i < stepper->n; i++) {
    const double size = size_of(stepper, i) + hy_tolerance_scale(&stepper->tolerance, i) + least;
    work->scale[i] = isnormal(size) ? ldexp(1, ilogb(size)) : 1;
    work->origin[i] = stepper->step.x[i] / work->scale[i];
    work->sizes[i] = size_of(stepper, i);
  }
}

/* Steps from θ = `from` to `to`, where `change` is how far the state has moved, before and after. */
static int apply(Work *work, double from, double to, double *change) {
  const HyStepper *stepper = work->stepper;
  const double dt = from * stepper->step.h, h = (to - from) * stepper->step.h;
  if (!work->is_mapped)
    return gsl_odeiv2_step_apply(work->step, dt, h, change, work->error, from == 0 ? stepper->first : NULL,
                                 NULL, &work->system);
  for (guint i = 0; i < stepper->n; i++) {
    /* bsimp's test for runaway divides by y, unless that is 0. */
    work->origin[i] = work->is_multistep ? work->origin[i] : -change[i] / work->scale[i];
    work->y[i] = work->origin[i] + change[i] / work->scale[i];
    work->error[i] = INFINITY;
  }
  int status = mapped_rates(work->tau + dt, work->y, work->rates, work);
  if (status == GSL_SUCCESS)
    status = gsl_odeiv2_step_apply(work->step, work->tau + dt, h, work->y, work->error, work->rates, NULL,
                                   &work->system);
  unmap(work, work->y, change);
  for (guint i = 0; i < stepper->n; i++)
    work->error[i] *= work->scale[i];
  return status;
}

/* Each fit returns the polynomial's own error, in tolerances. */
static double fit_derivatives(const Work *work) {
  HyStepper *stepper = work->stepper;
  const guint n_jets = work->details->n_jets;
  hy_stepper_load(stepper, stepper->step.h, stepper->change);
  stepper->stats->f_evaluations++;
  hy_regime_jets(stepper->regime, n_jets, stepper->last);
  stepper->n_last = n_jets;
  const gboolean is_whole =
      hy_step_fit_ends(&stepper->step, stepper->change, stepper->first, stepper->last, n_jets);
  stepper->step.is_fine = !work->is_mapped;
  const double *highest_terms = stepper->step.terms + (gsize)(stepper->step.degree - 1) * stepper->n;
  if (is_whole &&
      hy_tolerance_norm(&stepper->tolerance, highest_terms, stepper->step.x, stepper->change) <= 1)
    return 0;
  hy_stepper_defect(stepper, DEFECT_THETA, work->error);
  for (guint i = 0; i < stepper->n; i++)
    work->error[i] *= DEFECT_WEIGHT * stepper->step.h;
  return hy_stepper_error(stepper, work->error);
}

/* Through Chebyshev's points, where the last Chebyshev coefficient bounds the error. */
static double fit_shorter_steps(Work *work) {
  HyStepper *stepper = work->stepper;
  const gsize n = stepper->n;
  double nodes[N_NODES], *points = work->points;
  memset(points, 0, n * sizeof(double));
  for (guint k = 0; k + 1 < N_NODES; k++) {
    nodes[k] = (1 - cos(G_PI * (k + 1) / N_NODES)) / 2;
    if (apply(work, k > 0 ? nodes[k - 1] : 0, nodes[k], points + k * n) != GSL_SUCCESS)
      return INFINITY;
    memcpy(points + (k + 1) * n, points + k * n, n * sizeof(double));
  }
  nodes[N_NODES - 1] = 1;
  memcpy(points + (N_NODES - 1) * n, stepper->change, n * sizeof(double));
  hy_step_fit_points(&stepper->step, nodes, points, N_NODES);
  for (gsize i = 0; i < n; i++)
    work->error[i] = ldexp(stepper->step.terms[(N_NODES - 1) * n + i], 1 - 2 * N_NODES);
  return hy_stepper_error(stepper, work->error);
}

/* This is the polynomial that a BDF formula differentiates, so the method's own estimate covers it. */
static double fit_past_steps(const Work *work) {
  HyStepper *stepper = work->stepper;
  const gsize n = stepper->n;
  const guint count = MIN(work->n_past, stepper->error_order - 1);
  double nodes[MAX_HISTORY + 1] = {1};
  memcpy(work->points, stepper->change, n * sizeof(double));
  for (guint k = 0; k < count; k++) {
    nodes[k + 1] = (k > 0 ? nodes[k] : 0) - work->past_sizes[k] / stepper->step.h;
    for (gsize i = 0; i < n; i++)
      work->points[(k + 1) * n + i] = (k > 0 ? work->points[k * n + i] : 0) - work->past_changes[k * n + i];
  }
  hy_step_fit_points(&stepper->step, nodes, work->points, count + 1);
  return 0;
}

static double attempt(HyStepper *stepper, gpointer data) {
  Work *work = data;
  Interpolation interpolation = work->details->interpolation;
  if (work->is_opaque && interpolation == FROM_DERIVATIVES)
    interpolation = work->is_multistep ? FROM_PAST_STEPS : FROM_SHORTER_STEPS;
  hy_stepper_need_jets(stepper, work->details->n_jets);
  if (work->is_mapped) {
    hy_stepper_raise_floor(stepper);
    choose_mapping(work);
  }

  memset(stepper->change, 0, stepper->n * sizeof(double));
  const int status = apply(work, 0, 1, stepper->change);
  stepper->keeps_h = work->is_multistep;
  stepper->error_order =
      work->is_multistep ? gsl_odeiv2_step_order(work->step) + 1 : work->details->error_order;
  const double error = status == GSL_SUCCESS ? margin_of(work) * hy_stepper_error(stepper, work->error)
                       : status == GSL_EDOM  ? NAN
                                             : INFINITY;
  if (!isfinite(error) && work->is_multistep)
    stepper->is_restarted = TRUE;
  if (!(error <= 1))
    return error;
  const double own_error = interpolation == FROM_DERIVATIVES     ? fit_derivatives(work)
                           : interpolation == FROM_SHORTER_STEPS ? fit_shorter_steps(work)
                                                                 : fit_past_steps(work);
  return own_error <= error ? error : own_error;
}

static void accept(HyStepper *stepper, gpointer data) {
  Work *work = data;
  const gsize n = stepper->n;
  if (!work->is_multistep)
    return;
  memcpy(work->origin, work->y, n * sizeof(double));
  work->tau += stepper->step.h;
  memmove(work->past_changes + n, work->past_changes, (MAX_HISTORY - 1) * n * sizeof(double));
  memmove(work->past_sizes + 1, work->past_sizes, (MAX_HISTORY - 1) * sizeof(double));
  memcpy(work->past_changes, stepper->change, n * sizeof(double));
  work->past_sizes[0] = stepper->step.h;
  work->n_past = MIN(work->n_past + 1, MAX_HISTORY);
}

#define GSL_METHOD(name, ...)                                                                                \
  create, destroy, attempt, accept, .details = &(const Details) {                                            \
    &gsl_odeiv2_step_##name, __VA_ARGS__                                                                     \
  }

const HyStepMethod hy_rk2 = {GSL_METHOD(rk2, FROM_DERIVATIVES, 3, 2)};
const HyStepMethod hy_rk4 = {GSL_METHOD(rk4, FROM_DERIVATIVES, 5, 2)};
const HyStepMethod hy_rkf45 = {GSL_METHOD(rkf45, FROM_DERIVATIVES, 5, 2)};
const HyStepMethod hy_rkck = {GSL_METHOD(rkck, FROM_DERIVATIVES, 5, 2)};
const HyStepMethod hy_rk8pd = {GSL_METHOD(rk8pd, FROM_DERIVATIVES, 8, 3)};
const HyStepMethod hy_rk4imp = {GSL_METHOD(rk4imp, FROM_SHORTER_STEPS, 5, 1), .is_implicit = TRUE,
                                .is_dense = TRUE};
const HyStepMethod hy_bsimp = {GSL_METHOD(bsimp, FROM_SHORTER_STEPS, 8, 1), .is_implicit = TRUE,
                               .is_dense = TRUE};
const HyStepMethod hy_msadams = {GSL_METHOD(msadams, FROM_DERIVATIVES, 0, 3), .starter = HY_METHOD_RKCK};
const HyStepMethod hy_msbdf = {GSL_METHOD(msbdf, FROM_PAST_STEPS, 0, 1), .is_implicit = TRUE,
                               .is_dense = TRUE, .starter = HY_METHOD_RADAU};
