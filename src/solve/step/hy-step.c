#include "solve/step/hy-step.h"

#include <string.h>

/* The coefficients about `origin`, in `room`. */
static const double *shift(const double *coefficients, guint degree, double origin, double *room) {
  memcpy(room, coefficients, (degree + 1) * sizeof(double));
  for (guint done = 0; done < degree; done++) {
    double sum = room[degree];
    for (guint k = degree; k-- > done;)
      room[k] = sum = room[k] + origin * sum;
  }
  return room;
}

/* Horner's rule on intervals. */
HyBounds hy_polynomial_bounds(const double *coefficients, guint degree, double from, double to,
                              HyBounds *slope) {
  double room[HY_MAX_DEGREE + 1];
  const double *shifted = from != 0 ? shift(coefficients, degree, from, room) : coefficients;

  const double width = to - from;
  double low = 0, high = 0, low_slope = 0, high_slope = 0, order = degree;
  for (guint k = degree; k > 0; k--, order--) {
    low = shifted[k] + width * MIN(low, 0);
    high = shifted[k] + width * MAX(high, 0);
    low_slope = order * shifted[k] + width * MIN(low_slope, 0);
    high_slope = order * shifted[k] + width * MAX(high_slope, 0);
  }
  *slope = (HyBounds){low_slope, high_slope, 0};
  return (HyBounds){shifted[0] + (low_slope >= 0 ? 0 : width * MIN(low, 0)),
                    shifted[0] + (high_slope <= 0 ? 0 : width * MAX(high, 0)), 0};
}

/* Two states at a time; the row after the last term is the spare one, so an odd count does no harm. Odd and
 * even powers are summed apart, so that neither waits for the other. */
G_ALWAYS_INLINE static inline void change_of_degree(const HyStep *step, const gsize degree, double theta,
                                                    double *restrict changes, double *restrict slopes) {
  const gsize n = step->n;
  const double square = theta * theta, *terms = step->terms;
  for (gsize i = 0; i < n; i += 2) {
    HyPair odd = {0}, even = {0}, odd_slope = {0}, even_slope = {0};
    gsize k = degree;
    if (k % 2 == 1) {
      odd = hy_pair_at(terms + (k - 1) * n + i);
      odd_slope = (double)k-- * odd;
    }
    for (double order = (double)k; k > 0; k -= 2, order -= 2) {
      const HyPair higher = hy_pair_at(terms + (k - 1) * n + i), lower = hy_pair_at(terms + (k - 2) * n + i);
      even = even * square + higher;
      odd = odd * square + lower;
      even_slope = even_slope * square + order * higher;
      odd_slope = odd_slope * square + (order - 1) * lower;
    }
    hy_pair_store(changes + i, (odd + even * theta) * theta, i + 1 < n);
    if (slopes != NULL)
      hy_pair_store(slopes + i, odd_slope + even_slope * theta, i + 1 < n);
  }
}

/* The compiler drops what a known degree, θ or lack of slopes makes idle. */
void hy_step_change(const HyStep *step, double theta, double *changes, double *slopes) {
  if (step->degree == 2)
    change_of_degree(step, 2, theta, changes, slopes);
  else if (slopes == NULL)
    change_of_degree(step, step->degree, theta, changes, NULL);
  else if (theta == 1)
    change_of_degree(step, step->degree, 1, changes, slopes);
  else
    change_of_degree(step, step->degree, theta, changes, slopes);
}

void hy_step_state(const HyStep *step, double theta, double *x) {
  hy_step_change(step, theta, x, NULL);
  const double *start = step->x, *low = step->x_low;
  const gsize n = step->n;
#pragma omp simd if (simd : n > 8)
  for (gsize i = 0; i < n; i++)
    x[i] = start[i] + (x[i] + low[i]);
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
