/* Routines on plain numbers that the graph has no operation for. */
#include "eval/builtins/hy-routines.h"

#include <float.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>
#include <math.h>

typedef struct {
  const double *keys;
  int direction;
} Ordering;

static int compare_positions(gconstpointer first, gconstpointer second, gpointer data) {
  const Ordering *ordering = data;
  double a = ordering->keys[(gsize)((const double *)first)[0] - 1];
  double b = ordering->keys[(gsize)((const double *)second)[0] - 1];
  int order = isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
  return ordering->direction * order;
}

void hy_routine_order(const guint shape[4], const double *inputs, double *results) {
  Ordering ordering = {inputs, shape[1] ? -1 : 1};
  for (guint i = 0; i < shape[0]; i++)
    results[i] = i + 1;
  g_qsort_with_data(results, shape[0], sizeof(double), compare_positions, &ordering);
}

static double gamma_function(double x) {
  if (x != floor(x) || x > GSL_SF_FACT_NMAX)
    return tgamma(x);
  return x > 0 ? gsl_sf_fact((guint)x - 1) : INFINITY;
}

static double log_gamma(double x) {
  if (x == 0 || x == INFINITY)
    return INFINITY;
  /* The C library's lgamma writes to a global. */
  return x > 0 ? gsl_sf_lngamma(x) : NAN;
}

static double spacing(double x) {
  if (!isfinite(x))
    return NAN;
  return fabs(x) < DBL_MIN ? DBL_TRUE_MIN : ldexp(DBL_EPSILON, ilogb(x));
}

static double scaling_exponent(double x) {
  return isnormal(x) && ABS(ilogb(x)) > 64 ? -ilogb(x) : 0;
}

/* The normal quantile gives a start, in which 1 - x has lost the digits of a small x. Newton's step puts them
 * back. */
static double inverse_erf(double x) {
  double size = fabs(x);
  if (!(size < 1))
    return size == 1 ? x * INFINITY : NAN;
  double y = gsl_cdf_ugaussian_Qinv((1 - size) / 2) / G_SQRT2;
  double excess = size < 0.5 ? erf(y) - size : (1 - size) - erfc(y);
  return copysign(y - excess * exp(y * y) / M_2_SQRTPI, x);
}

/* Right angles are taken off in degrees, where that is exact. */
static double sine_after_quarters(double degrees, int quarters) {
  int taken = 0;
  double rest = remquo(degrees, 90, &taken) * (G_PI / 180);
  guint quadrant = (guint)(taken + quarters) % 4;
  double size = quadrant % 2 ? cos(rest) : sin(rest);
  return quadrant < 2 ? size + 0 : 0 - size;
}

static double sine_of_degrees(double degrees) {
  return sine_after_quarters(degrees, 0);
}

static double cosine_of_degrees(double degrees) {
  return sine_after_quarters(degrees, 1);
}

void hy_routine_root(const guint shape[4], const double *inputs, double *results) {
  double x = inputs[0], n = inputs[1];
  gboolean is_mirrored = x < 0 && fabs(fmod(n, 2)) == 1;
  double size = is_mirrored ? -x : x, root = pow(size, 1 / n);
  /* 1 / n is rounded, which a step of Newton's makes up for. */
  double ratio = size / pow(root, n);
  if (fabs(ratio - 1) < 1e-6)
    root += root * (ratio - 1) / n;
  *results = is_mirrored ? -root : root;
}

void hy_routine_special(const guint shape[4], const double *inputs, double *results) {
  static double (*const functions[])(double) = {
      [HY_SPECIAL_GAMMA] = gamma_function,
      [HY_SPECIAL_LOG_GAMMA] = log_gamma,
      [HY_SPECIAL_INVERSE_ERF] = inverse_erf,
      [HY_SPECIAL_CUBE_ROOT] = cbrt,
      [HY_SPECIAL_SPACING] = spacing,
      [HY_SPECIAL_SCALING_EXPONENT] = scaling_exponent,
      [HY_SPECIAL_SINE_OF_DEGREES] = sine_of_degrees,
      [HY_SPECIAL_COSINE_OF_DEGREES] = cosine_of_degrees,
  };
  *results = functions[shape[0]](*inputs);
}
