/* GSL's odeiv2 steppers. They have no dense output, so each is given a polynomial here. */
#include "hy-stepper.h"

#include "hy-jacobian.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <string.h>

#define MOST_HISTORY 5
/* A multistep method goes on from the very value whose error it estimates, and so needs a margin. */
#define MULTISTEP_MARGIN 10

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
  /* It reads the tolerances itself, and so must see x and not only its change. */
  gboolean needs_driver;
} Method;

static const Method methods[HY_N_METHODS] = {
    [HY_METHOD_RK2] = {&gsl_odeiv2_step_rk2, FROM_DERIVATIVES, 3, 2},
    [HY_METHOD_RK4] = {&gsl_odeiv2_step_rk4, FROM_DERIVATIVES, 5, 2},
    [HY_METHOD_RKF45] = {&gsl_odeiv2_step_rkf45, FROM_DERIVATIVES, 5, 2},
    [HY_METHOD_RKCK] = {&gsl_odeiv2_step_rkck, FROM_DERIVATIVES, 5, 2},
    [HY_METHOD_RK8PD] = {&gsl_odeiv2_step_rk8pd, FROM_DERIVATIVES, 8, 3},
    [HY_METHOD_RK4IMP] = {&gsl_odeiv2_step_rk4imp, FROM_SHORTER_STEPS, 5, 1, .needs_driver = TRUE},
    [HY_METHOD_BSIMP] = {&gsl_odeiv2_step_bsimp, FROM_SHORTER_STEPS, 8, 1},
    [HY_METHOD_MSADAMS] = {&gsl_odeiv2_step_msadams, FROM_DERIVATIVES, 0, 3, .needs_driver = TRUE},
    [HY_METHOD_MSBDF] = {&gsl_odeiv2_step_msbdf, FROM_PAST_STEPS, 0, 1, .needs_driver = TRUE},
};

struct HyGslMethods {
  gsl_odeiv2_system plain, mapped;
  gsl_odeiv2_step *steps[HY_N_METHODS];
  gsl_odeiv2_driver *driver;
  gboolean is_opaque;

  /* Unless it is explicit, a method works on y = origin + change / scale, at the time tau + dt. */
  double *origin, *scale, tau;
  double *y, *error, *change, *rates;
  double *points; /* for hy_step_fit_points() */
  guint n_past;
  double past_sizes[MOST_HISTORY], *past_changes; /* latest first */
};

/* An explicit method integrates the change from the step's start, which rounding then leaves whole. */
static int plain_rates(double dt, const double change[], double rates[], void *stepper) {
  hy_stepper_rates(stepper, dt, change, rates);
  return GSL_SUCCESS;
}

static void unmap(const HyStepper *stepper, const double *y, double *change) {
  for (guint i = 0; i < stepper->n; i++)
    change[i] = (y[i] - stepper->gsl->origin[i]) * stepper->gsl->scale[i];
}

static int mapped_rates(double tau, const double y[], double rates[], void *data) {
  const HyStepper *stepper = data;
  unmap(stepper, y, stepper->gsl->change);
  hy_stepper_rates(stepper, tau - stepper->gsl->tau, stepper->gsl->change, rates);
  for (guint i = 0; i < stepper->n; i++) {
    rates[i] /= stepper->gsl->scale[i];
    if (!isfinite(rates[i]))
      return GSL_EDOM;
  }
  return GSL_SUCCESS;
}

static int mapped_jacobian(double tau, const double y[], double *matrix, double by_time[], void *data) {
  const HyStepper *stepper = data;
  const HyJacobian *shape = hy_regime_jacobian(stepper->regime);
  const gsize n = stepper->n, width = hy_jacobian_width(shape);
  const double *scale = stepper->gsl->scale;
  g_autofree double *band = g_new0(double, n *width);
  unmap(stepper, y, stepper->gsl->change);
  hy_stepper_load(stepper, tau - stepper->gsl->tau, stepper->gsl->change);
  stepper->stats->jacobian_evaluations++;
  hy_jacobian_evaluate(stepper->regime, band, by_time);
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

static HyGslMethods *new_methods(HyStepper *stepper) {
  const gsize n = stepper->n;
  HyGslMethods *gsl = g_new0(HyGslMethods, 1);
  gsl->plain = (gsl_odeiv2_system){plain_rates, NULL, n, stepper};
  gsl->mapped = (gsl_odeiv2_system){mapped_rates, mapped_jacobian, n, stepper};
  gsl->is_opaque = hy_regime_is_opaque(stepper->plan->free_flow);
  gsl->origin = g_new0(double, (6 + HY_MOST_DEGREE + MOST_HISTORY) * n);
  gsl->scale = gsl->origin + n;
  gsl->y = gsl->scale + n;
  gsl->error = gsl->y + n;
  gsl->change = gsl->error + n;
  gsl->rates = gsl->change + n;
  gsl->points = gsl->rates + n;
  gsl->past_changes = gsl->points + HY_MOST_DEGREE * n;
  return gsl;
}

void hy_gsl_free(HyGslMethods *gsl) {
  if (gsl == NULL)
    return;
  for (guint i = 0; i < HY_N_METHODS; i++)
    if (gsl->steps[i] != NULL && !methods[i].needs_driver)
      gsl_odeiv2_step_free(gsl->steps[i]);
  if (gsl->driver != NULL)
    gsl_odeiv2_driver_free(gsl->driver);
  g_free(gsl->origin);
  g_free(gsl);
}

static double margin_of(const HyStepper *stepper) {
  return methods[stepper->method].error_order == 0 && stepper->reltol > 1e-12 ? MULTISTEP_MARGIN : 1;
}

static gsl_odeiv2_step *step_object(HyStepper *stepper) {
  HyGslMethods *gsl = stepper->gsl;
  const Method *method = &methods[stepper->method];
  if (gsl->steps[stepper->method] != NULL)
    return gsl->steps[stepper->method];
  if (!method->needs_driver)
    return gsl->steps[stepper->method] = gsl_odeiv2_step_alloc(*method->type, stepper->n);
  const double share = 1.0 / margin_of(stepper);
  gsl->driver = gsl_odeiv2_driver_alloc_scaled_new(&gsl->mapped, *method->type, 1, share,
                                                   share * stepper->reltol, 1, 0, stepper->abstol);
  return gsl->steps[stepper->method] = gsl->driver->s;
}

static gboolean is_explicit(HyMethod method) {
  return method < HY_METHOD_RK4IMP;
}

/* bsimp's test for runaway divides by |y| unless that is 0, so it gets the change, scaled to about 1. */
static void choose_mapping(HyStepper *stepper) {
  HyGslMethods *gsl = stepper->gsl;
  const Method *method = &methods[stepper->method];
  if (method->error_order == 0 && !stepper->is_restarted)
    return;
  gsl_odeiv2_step_reset(step_object(stepper));
  gsl->tau = 0;
  gsl->n_past = 0;
  for (guint i = 0; i < stepper->n; i++) {
    const double size = fabs(stepper->step.x[i]) + fabs(stepper->step.h * stepper->first[i]);
    gsl->origin[i] = method->needs_driver ? stepper->step.x[i] : 0;
    gsl->scale[i] = method->needs_driver ? 1 : size + stepper->abstol[i] / stepper->reltol;
  }
}

/* Steps from θ = `from` to `to`, where `change` is how far the state has moved, before and after. */
static int apply(HyStepper *stepper, double from, double to, double *change) {
  HyGslMethods *gsl = stepper->gsl;
  const double dt = from * stepper->step.h, h = (to - from) * stepper->step.h;
  if (is_explicit(stepper->method))
    return gsl_odeiv2_step_apply(step_object(stepper), dt, h, change, gsl->error,
                                 from == 0 ? stepper->first : NULL, NULL, &gsl->plain);
  for (guint i = 0; i < stepper->n; i++) {
    gsl->y[i] = gsl->origin[i] + change[i] / gsl->scale[i];
    gsl->error[i] = INFINITY;
  }
  int status = mapped_rates(gsl->tau + dt, gsl->y, gsl->rates, stepper);
  if (status == GSL_SUCCESS)
    status = gsl_odeiv2_step_apply(step_object(stepper), gsl->tau + dt, h, gsl->y, gsl->error, gsl->rates,
                                   NULL, &gsl->mapped);
  unmap(stepper, gsl->y, change);
  for (guint i = 0; i < stepper->n; i++)
    gsl->error[i] *= gsl->scale[i];
  return status;
}

/* Each fit returns the polynomial's own error, in tolerances. */
static double fit_derivatives(HyStepper *stepper, const Method *method) {
  double *defect = stepper->scratch;
  hy_stepper_load(stepper, stepper->step.h, stepper->change);
  stepper->stats->f_evaluations++;
  hy_regime_jets(stepper->regime, method->n_jets, stepper->last);
  stepper->n_last = method->n_jets;
  const gboolean is_whole =
      hy_step_fit_ends(&stepper->step, stepper->change, stepper->first, stepper->last, method->n_jets);
  stepper->step.is_fine = is_explicit(stepper->method);
  const double *highest_terms = stepper->step.terms + (gsize)(stepper->step.degree - 1) * stepper->n;
  if (is_whole && hy_stepper_norm(stepper, highest_terms, stepper->change) <= 1)
    return 0;
  /* The error has the shape (θ - θ²)^k, whose peak is about 0.28 times its slope at θ = 0.3. */
  hy_stepper_defect(stepper, 0.3, defect);
  return 0.28 * stepper->step.h * hy_stepper_norm(stepper, defect, stepper->change);
}

/* Through Chebyshev's points, where the last Chebyshev coefficient bounds the error. */
static double fit_shorter_steps(HyStepper *stepper) {
  const gsize n = stepper->n;
  double nodes[HY_MOST_DEGREE], *points = stepper->gsl->points;
  memset(points, 0, n * sizeof(double));
  for (guint k = 0; k + 1 < HY_MOST_DEGREE; k++) {
    nodes[k] = (1 - cos(G_PI * (k + 1) / HY_MOST_DEGREE)) / 2;
    if (apply(stepper, k > 0 ? nodes[k - 1] : 0, nodes[k], points + k * n) != GSL_SUCCESS)
      return INFINITY;
    memcpy(points + (k + 1) * n, points + k * n, n * sizeof(double));
  }
  nodes[HY_MOST_DEGREE - 1] = 1;
  memcpy(points + (HY_MOST_DEGREE - 1) * n, stepper->change, n * sizeof(double));
  hy_step_fit_points(&stepper->step, nodes, points, HY_MOST_DEGREE);
  return ldexp(hy_stepper_norm(stepper, stepper->step.terms + (HY_MOST_DEGREE - 1) * n, stepper->change),
               1 - 2 * HY_MOST_DEGREE);
}

/* This is the polynomial that a BDF formula differentiates, so the method's own estimate covers it. */
static double fit_past_steps(HyStepper *stepper) {
  const HyGslMethods *gsl = stepper->gsl;
  const gsize n = stepper->n;
  const guint count = MIN(gsl->n_past, stepper->error_order - 1);
  double nodes[MOST_HISTORY + 1] = {1};
  memcpy(gsl->points, stepper->change, n * sizeof(double));
  for (guint k = 0; k < count; k++) {
    nodes[k + 1] = (k > 0 ? nodes[k] : 0) - gsl->past_sizes[k] / stepper->step.h;
    for (gsize i = 0; i < n; i++)
      gsl->points[(k + 1) * n + i] = (k > 0 ? gsl->points[k * n + i] : 0) - gsl->past_changes[k * n + i];
  }
  hy_step_fit_points(&stepper->step, nodes, gsl->points, count + 1);
  return 0;
}

double hy_gsl_try_step(HyStepper *stepper) {
  if (stepper->gsl == NULL)
    stepper->gsl = new_methods(stepper);
  const Method *method = &methods[stepper->method];
  const gboolean is_multistep = method->error_order == 0;
  Interpolation interpolation = method->interpolation;
  if (stepper->gsl->is_opaque && interpolation == FROM_DERIVATIVES)
    interpolation = is_multistep ? FROM_PAST_STEPS : FROM_SHORTER_STEPS;
  hy_stepper_need_jets(stepper, method->n_jets);
  if (!is_explicit(stepper->method))
    choose_mapping(stepper);

  memset(stepper->change, 0, stepper->n * sizeof(double));
  const int status = apply(stepper, 0, 1, stepper->change);
  stepper->keeps_h = is_multistep;
  stepper->error_order = is_multistep ? gsl_odeiv2_step_order(step_object(stepper)) + 1 : method->error_order;
  const double error =
      status == GSL_SUCCESS
          ? margin_of(stepper) * hy_stepper_norm(stepper, stepper->gsl->error, stepper->change)
      : status == GSL_EDOM ? NAN
                           : INFINITY;
  if (!isfinite(error) && is_multistep)
    stepper->is_restarted = TRUE;
  if (!(error <= 1))
    return error;
  const double own_error = interpolation == FROM_DERIVATIVES     ? fit_derivatives(stepper, method)
                           : interpolation == FROM_SHORTER_STEPS ? fit_shorter_steps(stepper)
                                                                 : fit_past_steps(stepper);
  return own_error <= error ? error : own_error;
}

void hy_gsl_accept_step(HyStepper *stepper) {
  HyGslMethods *gsl = stepper->gsl;
  const gsize n = stepper->n;
  if (methods[stepper->method].error_order != 0)
    return;
  memcpy(gsl->origin, gsl->y, n * sizeof(double));
  gsl->tau += stepper->step.h;
  memmove(gsl->past_changes + n, gsl->past_changes, (MOST_HISTORY - 1) * n * sizeof(double));
  memmove(gsl->past_sizes + 1, gsl->past_sizes, (MOST_HISTORY - 1) * sizeof(double));
  memcpy(gsl->past_changes, stepper->change, n * sizeof(double));
  gsl->past_sizes[0] = stepper->step.h;
  gsl->n_past = MIN(gsl->n_past + 1, MOST_HISTORY);
}
