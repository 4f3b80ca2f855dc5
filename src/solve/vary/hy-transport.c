/* The step's polynomial gives x(t), so the variational equation is linear, and is solved apart from the
 * state: the solution keeps its bits. It needs an error control of its own, since a state that rests, or
 * moves in a straight line, takes long steps past neighbours that do neither.
 *
 * Where the solver's method is explicit, so is this one: Prince and Dormand's, of order 8. Where the flow is
 * stiff it is Radau IIA with three stages (Hairer and Wanner, Solving Ordinary Differential Equations II,
 * §IV.5), which for a linear equation is one linear system. Two half steps give its error.
 *
 * Where only the growth is wanted, the equation is v' = (Df - σ) v, with σ the latest rate of growth. So a
 * fast decay, which would otherwise set the step, is nearly a constant. */
#include "solve/vary/hy-transport.h"

#include <float.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>

/* The tolerance, in units of `reltol`; and the least that central differences allow. */
#define LOOSER 100
#define ROUGH_TOLERANCE 1e-8
/* A column that has shrunk to this share of its first size is not followed further down. */
#define NEGLIGIBLE 1e-6
/* A substep of this share of the step is taken whatever its error, as where Df is infinite. */
#define SHORTEST 1e-10
/* With more states, full matrices cost more than explicit steps do. */
#define MAX_IMPLICIT_STATES 100
#define STAGES 3

void hy_transport_init(HyTransport *transport, guint n, guint count) {
  const gsize total = (gsize)n * count + 1;
  *transport = (HyTransport){
      .n = n,
      .count = count,
      .columns = g_new0(double, total),
      .sizes = g_new0(double, 2 * (gsize)n + 1),
      .x = g_new0(double, n + 1),
      .h = INFINITY,
      .first_sizes = g_new0(double, count + 1),
      .trial = g_new0(double, total),
      .error = g_new0(double, total),
      .explicit_method = total > 1 ? gsl_odeiv2_step_alloc(gsl_odeiv2_step_rk8pd, total - 1) : NULL,
  };
}

void hy_transport_clear(HyTransport *transport) {
  g_free(transport->columns);
  g_free(transport->sizes);
  g_free(transport->x);
  g_free(transport->first_sizes);
  g_free(transport->trial);
  g_free(transport->error);
  g_clear_pointer(&transport->explicit_method, gsl_odeiv2_step_free);
  *transport = (HyTransport){0};
}

void hy_transport_measure(HyTransport *transport, const double *x) {
  double *largest = transport->sizes + transport->n;
  transport->sizes[transport->n - 1] = 1;
  for (guint i = 0; i + 1 < transport->n; i++) {
    largest[i] = fmax(largest[i], fabs(x[i]));
    transport->sizes[i] = largest[i] > 1e-100 ? largest[i] : 1;
  }
}

/* `elapsed` counts from the start of the step. */
static void move_to(HyTransport *transport, double elapsed) {
  const double theta = elapsed / transport->step->h;
  hy_step_state(transport->step, theta, transport->x);
  hy_linearisation_load(transport->linear, hy_step_time(transport->step, theta), transport->x,
                        transport->sizes);
}

/* At the very edge of f's domain there is no derivative, and the instant counts for nothing. */
static void apply_jacobian(HyTransport *transport, const double *column, double *rates) {
  const guint n_moving = transport->step->n;
  hy_linearisation_apply(transport->linear, transport->rates, column, 0, rates);
  for (guint i = 0; i < transport->n; i++)
    rates[i] = (i < n_moving && isfinite(rates[i]) ? rates[i] : 0) - transport->shift * column[i];
}

static int find_rates(double elapsed, const double *columns, double *rates, void *data) {
  HyTransport *transport = data;
  move_to(transport, elapsed);
  for (gsize k = 0; k < transport->count; k++)
    apply_jacobian(transport, columns + k * transport->n, rates + k * transport->n);
  return GSL_SUCCESS;
}

static void try_explicit(HyTransport *transport, double from, double h) {
  const gsl_odeiv2_system system = {find_rates, NULL, (gsize)transport->n * transport->count, transport};
  gsl_odeiv2_step_apply(transport->explicit_method, from, h, transport->trial, transport->error, NULL, NULL,
                        &system);
}

/* The stages V solve V_i - h Σ a_ik Df_k V_k = v, and the last is the result. */
static void take_radau_step(HyTransport *transport, double from, double h, double *columns) {
  const double r = sqrt(6), nodes[STAGES] = {(4 - r) / 10, (4 + r) / 10, 1};
  const double a[STAGES][STAGES] = {{(88 - 7 * r) / 360, (296 - 169 * r) / 1800, (3 * r - 2) / 225},
                                    {(296 + 169 * r) / 1800, (88 + 7 * r) / 360, (-3 * r - 2) / 225},
                                    {(16 - r) / 36, (16 + r) / 36, 1.0 / 9}};
  const gsize n = transport->n, size = STAGES * n;
  const double *sizes = transport->sizes;
  g_assert(n > 0);
  g_autofree double *numbers = g_new0(double, size *size + size + 2 * n);
  g_autofree gsize *order = g_new0(gsize, size);
  double *stages = numbers + size * size, *unit = stages + size, *rates = unit + n;
  for (gsize k = 0; k < STAGES; k++) {
    move_to(transport, from + nodes[k] * h);
    for (gsize column = 0; column < n; column++) {
      unit[column] = sizes[column];
      apply_jacobian(transport, unit, rates);
      unit[column] = 0;
      for (gsize row = 0; row < size; row++)
        numbers[row * size + k * n + column] =
            (row == k * n + column) - h * a[row / n][k] * rates[row % n] / sizes[row % n];
    }
  }
  gsl_matrix_view matrix = gsl_matrix_view_array(numbers, size, size);
  gsl_vector_view vector = gsl_vector_view_array(stages, size);
  gsl_permutation permutation = {size, order};
  gsl_linalg_LU_decomp(&matrix.matrix, &permutation, &(int){0});
  for (double *column = columns; column < columns + n * transport->count; column += n) {
    for (gsize row = 0; row < size; row++)
      stages[row] = column[row % n] / sizes[row % n];
    const gboolean is_solved = gsl_linalg_LU_svx(&matrix.matrix, &permutation, &vector.vector) == GSL_SUCCESS;
    for (gsize i = 0; i < (transport->shift != 0 ? n : transport->step->n); i++)
      column[i] = is_solved ? stages[size - n + i] * sizes[i] : NAN;
  }
}

static void try_implicit(HyTransport *transport, double from, double h) {
  const gsize total = (gsize)transport->n * transport->count;
  memcpy(transport->error, transport->trial, total * sizeof(double));
  take_radau_step(transport, from, h, transport->error);
  take_radau_step(transport, from, h / 2, transport->trial);
  take_radau_step(transport, from + h / 2, h / 2, transport->trial);
  for (gsize i = 0; i < total; i++)
    transport->error[i] = (transport->error[i] - transport->trial[i]) / 8;
}

/* NaN counts as infinite. */
static double size_of(const HyTransport *transport, const double *column) {
  double size = 0;
  for (guint i = 0; i < transport->n; i++)
    size = isnan(column[i]) ? INFINITY : MAX(size, fabs(column[i]) / transport->sizes[i]);
  return size;
}

static double relative_error(HyTransport *transport) {
  if (transport->renormalises)
    return size_of(transport, transport->error) /
           fmax(DBL_MIN, fmin(size_of(transport, transport->columns), size_of(transport, transport->trial)));
  double worst = 0;
  for (gsize k = 0; k < transport->count; k++) {
    const double size = size_of(transport, transport->columns + k * transport->n);
    if (transport->first_sizes[k] == 0)
      transport->first_sizes[k] = size;
    if (size > 0 && isfinite(size))
      worst = fmax(worst, size_of(transport, transport->error + k * transport->n) /
                              fmax(size, NEGLIGIBLE * transport->first_sizes[k]));
  }
  return worst;
}

double hy_transport_renormalise(HyTransport *transport) {
  double size = 0;
  for (guint i = 0; i < transport->n; i++)
    size = hypot(size, transport->columns[i]);
  transport->growth += log(size);
  for (guint i = 0; i < transport->n && size > 0; i++)
    transport->columns[i] /= size;
  return log(size);
}

static gboolean is_stiff(HyMethod method) {
  return method == HY_METHOD_RADAU || method == HY_METHOD_MSBDF || method == HY_METHOD_BSIMP ||
         method == HY_METHOD_RK4IMP;
}

void hy_transport_along(HyTransport *transport, const HyStepper *stepper, double theta) {
  const gboolean is_implicit = is_stiff(stepper->method) && transport->n <= MAX_IMPLICIT_STATES;
  const gsize bytes = (gsize)transport->n * transport->count * sizeof(double);
  const double end = theta * stepper->step.h;
  transport->step = &stepper->step;
  hy_step_state(transport->step, theta, transport->x);
  hy_transport_measure(transport, transport->x);
  /* A variation that has died, or has no derivative, stays so. */
  if (transport->renormalises && !isfinite(hy_transport_renormalise(transport) + transport->growth))
    return;
  for (double done = 0; bytes > 0 && done < end && hy_status_poll(stepper->status);) {
    const double n_left = fmax(1, ceil((end - done) / fmax(transport->h, SHORTEST * end))),
                 h = (end - done) / n_left;
    memcpy(transport->trial, transport->columns, bytes);
    (is_implicit ? try_implicit : try_explicit)(transport, done, h);
    const double tolerance = fmax(LOOSER * stepper->tolerance.reltol,
                                  hy_linearisation_is_rough(transport->linear) ? ROUGH_TOLERANCE : 0);
    const double error = relative_error(transport) / tolerance;
    const double factor = CLAMP(0.8 * pow(error, is_implicit ? -1.0 / 6 : -1.0 / 8), 0.1, 5);
    transport->h = factor < 5 ? factor * h : fmax(transport->h, factor * h);
    if (error > 1 && h > SHORTEST * end)
      continue;
    memcpy(transport->columns, transport->trial, bytes);
    done = n_left == 1 ? end : done + h;
    if (!transport->renormalises)
      continue;
    transport->growth += transport->shift * h;
    const double rate = transport->shift + hy_transport_renormalise(transport) / h;
    /* Only a decay that is faster than the solution's own steps is worth it. */
    transport->shift = isfinite(rate) && rate * end < -1 && h > SHORTEST * end ? rate : 0;
  }
}
