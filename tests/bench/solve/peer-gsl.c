/* The floor: a bare loop on GSL that tests signs at the ends of steps, and keeps no samples. */
#include "workloads.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_odeiv2.h>
#include <math.h>
#include <string.h>

typedef double State[WORKLOAD_MAX_STATES];

static int flow(double t, const double x[], double rates[], void *data) {
  ((const Workload *)data)->flow(x, rates);
  return GSL_SUCCESS;
}

static int jacobian(double t, const double x[], double *matrix, double by_time[], void *data) {
  ((const Workload *)data)->jacobian(x, matrix);
  by_time[0] = by_time[1] = 0;
  return GSL_SUCCESS;
}

static size_t lowest_root(const Workload *workload, const double *x, double *value) {
  State values = {0};
  size_t lowest = 0;
  workload->roots(x, values);
  for (size_t root = 1; root < workload->n_roots; root++)
    lowest = values[root] < values[lowest] ? root : lowest;
  *value = values[lowest];
  return lowest;
}

/* Newton's method on the size of the last step, which is taken again each time. Returns that size. */
static double locate(const gsl_odeiv2_system *system, gsl_odeiv2_step *step, const double *start, double h,
                     double *x) {
  const Workload *workload = system->params;
  State rates, ahead, values, error;
  for (int round = 0; round < 50; round++) {
    double value = 0;
    const size_t root = lowest_root(workload, x, &value);
    workload->flow(x, rates);
    /* The roots are linear in x, so this difference is their rate. */
    for (size_t i = 0; i < workload->n_states; i++)
      ahead[i] = x[i] + rates[i];
    workload->roots(ahead, values);
    const double change = value / (values[root] - value);
    if (fabs(change) < 1e-12 * h)
      break;
    h -= change;
    memcpy(x, start, workload->n_states * sizeof(double));
    gsl_odeiv2_step_apply(step, 0, h, x, error, NULL, NULL, system);
  }
  return h;
}

static double solve(const Workload *workload, const char *method) {
  const gsl_odeiv2_system system = {flow, jacobian, workload->n_states, (void *)workload};
  const gsl_odeiv2_step_type *type = strcmp(method, "rkck") == 0    ? gsl_odeiv2_step_rkck
                                     : strcmp(method, "rk8pd") == 0 ? gsl_odeiv2_step_rk8pd
                                                                    : gsl_odeiv2_step_bsimp;
  gsl_set_error_handler_off();
  gsl_odeiv2_driver *driver =
      gsl_odeiv2_driver_alloc_y_new(&system, type, 1e-3, WORKLOAD_ABSTOL, WORKLOAD_RELTOL);
  State x, start;
  double t = 0, h = 1e-3, last_jump = 0;
  workload->start(x);
  for (int n_jumps = 0; n_jumps < workload->n_jumps && !isnan(t);) {
    const double before = t;
    double value = 0;
    memcpy(start, x, workload->n_states * sizeof(double));
    if (gsl_odeiv2_evolve_apply(driver->e, driver->c, driver->s, &system, &t, WORKLOAD_END, &h, x) !=
        GSL_SUCCESS)
      t = NAN;
    lowest_root(workload, x, &value);
    if (!(value < 0))
      continue;
    t = before + locate(&system, driver->s, start, t - before, x);
    workload->jump(x, lowest_root(workload, x, &value));
    gsl_odeiv2_evolve_reset(driver->e);
    h = fmin(h, 1.5 * (t - last_jump));
    last_jump = t;
    n_jumps++;
  }
  gsl_odeiv2_driver_free(driver);
  return t;
}

int main(int argc, char **argv) {
  return workload_main(argc, argv, solve);
}
