#include "solve/step/hy-step.h"

#include <string.h>

#define WIDE 0.1
#define SMALL_REST 1e-3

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
  /* Over a wide stretch the last terms of a long series matter little, and are dear to shift. */
  double rest = 0, rest_slope = 0;
  if (degree >= HY_LONG_DEGREE && to - from >= WIDE && from > 0 && to <= 1)
    for (const double most = SMALL_REST * (fabs(coefficients[1]) + fabs(coefficients[2]));
         degree > 2 && rest + fabs(coefficients[degree]) < most; degree--) {
      rest += fabs(coefficients[degree]);
      rest_slope += degree * fabs(coefficients[degree]);
    }
  const double *shifted = from != 0 ? shift(coefficients, degree, from, room) : coefficients;

  const double width = to - from;
  double low = 0, high = 0, low_slope = 0, high_slope = 0, order = degree;
  for (guint k = degree; k > 0; k--, order--) {
    low = shifted[k] + width * MIN(low, 0);
    high = shifted[k] + width * MAX(high, 0);
    low_slope = order * shifted[k] + width * MIN(low_slope, 0);
    high_slope = order * shifted[k] + width * MAX(high_slope, 0);
  }
  *slope = (HyBounds){low_slope - rest_slope, high_slope + rest_slope, 0};
  return (HyBounds){shifted[0] - rest + (low_slope >= 0 ? 0 : width * MIN(low, 0)),
                    shifted[0] + rest + (high_slope <= 0 ? 0 : width * MAX(high, 0)), 0};
}

/* Of states i and i + 1. Odd and even powers are summed apart, so that neither waits for the other. */
G_ALWAYS_INLINE static inline HyPair change_of_pair(const double *terms, gsize n, gsize degree, double theta,
                                                    HyPair *slope) {
  const double square = theta * theta;
  const double *term = terms + (degree - 1) * n;
  HyPair upper = hy_pair_at(term), lower = degree > 1 ? hy_pair_at(term - n) : (HyPair){0};
  HyPair upper_slope = (double)degree * upper, lower_slope = (degree - 1.0) * lower;
  gsize k = degree;
  for (HyPair order = (HyPair){0} + (double)degree; k > 3; k -= 2) {
    term -= 2 * n;
    order -= 2;
    upper = upper * square + hy_pair_at(term);
    lower = lower * square + hy_pair_at(term - n);
    upper_slope = upper_slope * square + order * hy_pair_at(term);
    lower_slope = lower_slope * square + (order - 1) * hy_pair_at(term - n);
  }
  if (k == 1) {
    *slope = upper;
    return upper * theta;
  }
  upper = upper * theta + lower;
  *slope = upper_slope * theta + lower_slope;
  if (k == 3) {
    upper = upper * theta + hy_pair_at(terms);
    *slope = *slope * theta + hy_pair_at(terms);
  }
  return upper * theta;
}

/* The row after the last term is the spare one, so the last of an odd number of states has a partner too. */
G_ALWAYS_INLINE static inline void change_of_degree(const HyStep *step, const gsize degree, double theta,
                                                    double *restrict changes, double *restrict slopes) {
  const gsize n = step->n;
  const double *terms = step->terms;
  HyPair slope;
  for (gsize i = 0; i + 1 < n; i += 2) {
    hy_pair_store(changes + i, change_of_pair(terms + i, n, degree, theta, &slope));
    if (slopes != NULL)
      hy_pair_store(slopes + i, slope);
  }
  if (n % 2 == 0)
    return;
  changes[n - 1] = change_of_pair(terms + n - 1, n, degree, theta, &slope)[0];
  if (slopes != NULL)
    slopes[n - 1] = slope[0];
}

/* The compiler drops what a known degree, θ or lack of slopes makes idle. */
void hy_step_change(const HyStep *step, double theta, double *changes, double *slopes) {
  if (slopes == NULL && step->degree == 2)
    change_of_degree(step, 2, theta, changes, NULL);
  else if (slopes == NULL)
    change_of_degree(step, step->degree, theta, changes, NULL);
  else if (step->degree == 2)
    change_of_degree(step, 2, theta, changes, slopes);
  else if (theta == 1)
    change_of_degree(step, step->degree, 1, changes, slopes);
  else
    change_of_degree(step, step->degree, theta, changes, slopes);
}

double hy_step_change_of(const HyStep *step, guint state, double theta, double *slope) {
  HyPair slopes;
  const HyPair changes = change_of_pair(step->terms + state, step->n, step->degree, theta, &slopes);
  *slope = slopes[0];
  return changes[0];
}

void hy_step_state(const HyStep *step, double theta, double *x) {
  hy_step_change(step, theta, x, NULL);
  const double *start = step->x, *low = step->x_low;
  const gsize n = step->n;
#pragma omp simd
  for (gsize i = 0; i < n; i++)
    x[i] = start[i] + (x[i] + low[i]);
}

void hy_step_ranges(const HyStep *step, double *restrict ranges) {
  const gsize n = step->n;
  const double *terms = step->terms;
  memset(ranges, 0, n * sizeof(double));
  for (guint k = 0; k < step->degree; k += 2, terms += 2 * n) {
    const double *next = terms + n, share = k + 1 < step->degree;
    next = share > 0 ? next : terms;
#pragma omp simd
    for (gsize i = 0; i < n; i++)
      ranges[i] += fabs(terms[i]) + share * fabs(next[i]);
  }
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
