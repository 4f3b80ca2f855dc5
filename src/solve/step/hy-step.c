#include "solve/step/hy-step.h"

#include <string.h>

HyBounds hy_polynomial_bounds(const double *coefficients, guint degree, double from, double to,
                              HyBounds *slope) {
  double shifted[HY_MAX_DEGREE + 1] = {0};
  for (guint k = 0; k <= degree; k++)
    shifted[k] = coefficients[k];
  for (guint done = 0; from != 0 && done < degree; done++)
    for (guint k = degree; k-- > done;)
      shifted[k] += from * shifted[k + 1];

  const double width = to - from;
  double falls = MIN(shifted[1], 0), rises = MAX(shifted[1], 0), power = 1;
  *slope = (HyBounds){shifted[1], shifted[1], 0};
  for (guint k = 2; k <= degree; k++) {
    power *= width;
    const double down = MIN(shifted[k], 0) * power, up = MAX(shifted[k], 0) * power;
    falls += down;
    rises += up;
    slope->low += k * down;
    slope->high += k * up;
  }
  return (HyBounds){shifted[0] + (slope->low >= 0 ? 0 : falls * width),
                    shifted[0] + (slope->high <= 0 ? 0 : rises * width), 0};
}

static inline void change_of_degree(const HyStep *step, const guint degree, double theta,
                                    double *restrict changes, double *restrict slopes) {
  const gsize n = step->n;
  const double *restrict terms = step->terms;
#pragma omp simd
  for (gsize i = 0; i < n; i++) {
    double value = terms[(degree - 1) * n + i], slope = 0;
#pragma GCC unroll 8
    for (guint k = degree - 1; k > 0; k--) {
      slope = slope * theta + value;
      value = value * theta + terms[(k - 1) * n + i];
    }
    changes[i] = value * theta;
    slopes[i] = slope * theta + value;
  }
}

/* With the degree known, the compiler unrolls the inner loop and uses vectors for the outer. */
void hy_step_change(const HyStep *step, double theta, double *changes, double *slopes) {
  slopes = slopes != NULL ? slopes : step->spare;
  if (step->degree == 5)
    change_of_degree(step, 5, theta, changes, slopes);
  else if (step->degree == 6)
    change_of_degree(step, 6, theta, changes, slopes);
  else if (step->degree == 7)
    change_of_degree(step, 7, theta, changes, slopes);
  else
    change_of_degree(step, step->degree, theta, changes, slopes);
}

void hy_step_state(const HyStep *step, double theta, double *x) {
  hy_step_change(step, theta, x, NULL);
  for (guint i = 0; i < step->n; i++)
    x[i] = step->x[i] + (x[i] + step->x_low[i]);
}

/* In each of these the low terms are Taylor's, and the high ones make up what those miss at θ = 1. */
static void fit_cubic(HyStep *step, guint i, double change, double first, double last) {
  const gsize n = step->n;
  const double miss = change - step->h * first, miss1 = step->h * (last - first);
  step->terms[n + i] = 3 * miss - miss1;
  step->terms[2 * n + i] = miss1 - 2 * miss;
  for (guint k = 3; k < step->degree; k++)
    step->terms[k * n + i] = 0;
}

static void fit_quintic(gsize n, double h, double *restrict c, const double *restrict change,
                        const double *restrict first, const double *restrict last) {
#pragma omp simd
  for (gsize i = 0; i < n; i++) {
    const double c1 = h * first[i], c2 = 0.5 * h * (h * first[n + i]);
    const double miss = change[i] - c1 - c2, miss1 = h * (last[i] - first[i]) - 2 * c2;
    const double miss2 = 0.5 * h * (h * (last[n + i] - first[n + i]));
    c[i] = c1;
    c[n + i] = c2;
    c[2 * n + i] = 10 * miss - 4 * miss1 + miss2;
    c[3 * n + i] = -15 * miss + 7 * miss1 - 2 * miss2;
    c[4 * n + i] = 6 * miss - 3 * miss1 + miss2;
  }
}

static void fit_septic(gsize n, double h, double *restrict c, const double *restrict change,
                       const double *restrict first, const double *restrict last) {
#pragma omp simd
  for (gsize i = 0; i < n; i++) {
    const double c1 = h * first[i], c2 = 0.5 * h * (h * first[n + i]),
                 c3 = h * (h * (h * first[2 * n + i])) / 6;
    const double miss = change[i] - c1 - c2 - c3, miss1 = h * (last[i] - first[i]) - 2 * c2 - 3 * c3;
    const double miss2 = 0.5 * h * (h * (last[n + i] - first[n + i])) - 3 * c3;
    const double miss3 = h * (h * (h * (last[2 * n + i] - first[2 * n + i]))) / 6;
    c[i] = c1;
    c[n + i] = c2;
    c[2 * n + i] = c3;
    c[3 * n + i] = 35 * miss - 15 * miss1 + 5 * miss2 - miss3;
    c[4 * n + i] = -84 * miss + 39 * miss1 - 14 * miss2 + 3 * miss3;
    c[5 * n + i] = 70 * miss - 34 * miss1 + 13 * miss2 - 3 * miss3;
    c[6 * n + i] = -20 * miss + 10 * miss1 - 4 * miss2 + miss3;
  }
}

gboolean hy_step_fit_ends(HyStep *step, const double *change, const double *first, const double *last,
                          guint count) {
  step->degree = 2 * count + 1;
  if (count == 2)
    fit_quintic(step->n, step->h, step->terms, change, first, last);
  else
    fit_septic(step->n, step->h, step->terms, change, first, last);
  const double *highest = step->terms + (gsize)(step->degree - 1) * step->n;
  gboolean is_whole = TRUE;
  for (guint i = 0; i < step->n; i++)
    if (G_UNLIKELY(!isfinite(highest[i]))) {
      fit_cubic(step, i, change[i], first[i], last[i]);
      is_whole = FALSE;
    }
  return is_whole;
}

/* Interpolates change / θ by divided differences, and multiplies out Newton's form (Björck and Pereyra). */
void hy_step_fit_points(HyStep *step, const double *nodes, const double *changes, guint count) {
  const gsize n = step->n;
  double *terms = step->terms;
  step->degree = count;
  for (guint k = 0; k < count; k++) {
    const double scale = 1 / nodes[k];
    for (gsize i = 0; i < n; i++)
      terms[k * n + i] = changes[k * n + i] * scale;
  }
  for (guint span = 1; span < count; span++)
    for (guint k = count - 1; k >= span; k--) {
      const double scale = 1 / (nodes[k] - nodes[k - span]);
      for (gsize i = 0; i < n; i++)
        terms[k * n + i] = (terms[k * n + i] - terms[(k - 1) * n + i]) * scale;
    }
  for (guint node = count - 1; node-- > 0;)
    for (guint k = node; k + 1 < count; k++)
      for (gsize i = 0; i < n; i++)
        terms[k * n + i] -= nodes[node] * terms[(k + 1) * n + i];
}
