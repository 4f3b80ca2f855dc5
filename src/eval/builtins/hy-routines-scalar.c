/* Routines on plain numbers that the graph has no operation for. */
#include "hy-routines.h"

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

static double normal_quantile(double p) {
  return p >= 0 && p <= 1 ? gsl_cdf_ugaussian_Pinv(p) : NAN;
}

void hy_routine_special(const guint shape[4], const double *inputs, double *results) {
  static double (*const functions[])(double) = {
      [HY_SPECIAL_GAMMA] = gamma_function,
      [HY_SPECIAL_LOG_GAMMA] = log_gamma,
      [HY_SPECIAL_ERFC] = erfc,
      [HY_SPECIAL_NORMAL_QUANTILE] = normal_quantile,
      [HY_SPECIAL_EXPM1] = expm1,
      [HY_SPECIAL_LOG1P] = log1p,
      [HY_SPECIAL_CUBE_ROOT] = cbrt,
      [HY_SPECIAL_SPACING] = spacing,
  };
  *results = functions[shape[0]](*inputs);
}
