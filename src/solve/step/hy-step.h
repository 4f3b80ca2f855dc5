/* One step of a flow, as a polynomial in θ, which runs from 0 to 1 over the step. */
#pragma once

#include "expr/hy-bounds.h"

#include <float.h>
#include <string.h>

#define HY_MAX_DEGREE 20
/* From here on it is a Taylor series, whose step is several times as long as those of other methods. */
#define HY_LONG_DEGREE 8

/* Two numbers that are worked on at once. */
typedef double HyPair __attribute__((vector_size(2 * sizeof(double))));

static inline HyPair hy_pair_at(const double *numbers) {
  return (HyPair){numbers[0], numbers[1]};
}

static inline void hy_pair_store(double *numbers, HyPair pair) {
  memcpy(numbers, &pair, sizeof pair);
}

static inline gboolean hy_are_finite(const double *numbers, gsize count) {
  HyPair zeros = {count % 2 == 1 ? 0 * numbers[count - 1] : 0, 0};
  for (gsize i = 0; i + 1 < count; i += 2)
    zeros += 0 * hy_pair_at(numbers + i);
  return zeros[0] + zeros[1] == 0;
}

/* A sum that keeps what rounding would lose, so that a million small steps do not drift. */
typedef struct {
  double high, low;
} HySum;

/* What rounding takes from a + b (Knuth's two-sum). */
static inline double hy_sum_error(double a, double b) {
  const double taken = (a + b) - a;
  return (a - ((a + b) - taken)) + (b - taken);
}

static inline HySum hy_sum_add(HySum sum, double term) {
  const double rest = term + sum.low;
  return (HySum){sum.high + rest, hy_sum_error(sum.high, rest)};
}

typedef struct {
  guint n, degree;
  HySum t;
  double h;
  double *x, *x_low;    /* at θ = 0, as an HySum for each moving state */
  double *terms;        /* the coefficient of θ^k for state i is terms[(k - 1) * n + i] */
  double *spare;        /* room for n + 1 numbers */
  const double *ripple; /* for each state, a size below which it is not worth drawing */
  /* The polynomial starts with the exact x', and keeps changes that are far below the rounding of x. */
  gboolean is_fine;
} HyStep;

static inline double hy_step_time(const HyStep *step, double theta) {
  return step->t.high + (step->t.low + theta * step->h);
}

/* The share of a step that brings an error of this order to 1. A few digits are enough. */
static inline double hy_step_share(double error, guint order) {
  return exp2f(log2f((float)MIN(error, FLT_MAX)) / -(float)order);
}

/* The coefficients of one state, with 0 as the constant term. */
static inline void hy_step_polynomial(const HyStep *step, guint state,
                                      double coefficients[HY_MAX_DEGREE + 1]) {
  coefficients[0] = 0;
  for (guint k = 1; k <= step->degree; k++)
    coefficients[k] = step->terms[(gsize)(k - 1) * step->n + state];
}

/* `slope` gets the derivative by θ. */
static inline double hy_polynomial_value(const double *coefficients, guint degree, double theta,
                                         double *slope) {
  /* Even and odd powers side by side, as two polynomials in θ². */
  const double square = theta * theta;
  HyPair value = {coefficients[degree & ~1U], degree % 2 == 1 ? coefficients[degree] : 0}, derivative = {0};
  for (guint k = degree & ~1U; k > 0; k -= 2) {
    derivative = derivative * square + value;
    value = value * square + hy_pair_at(coefficients + k - 2);
  }
  *slope = value[1] + 2 * theta * (derivative[0] + theta * derivative[1]);
  return value[0] + theta * value[1];
}

/* Bounds on the value and on the derivative by θ, over [from, to]. */
HyBounds hy_polynomial_bounds(const double *coefficients, guint degree, double from, double to,
                              HyBounds *slope);

/* How far every state has moved by θ, and if `slopes` is not NULL, their derivatives by θ. */
void hy_step_change(const HyStep *step, double theta, double *changes, double *slopes);
/* The same for one state. */
double hy_step_change_of(const HyStep *step, guint state, double theta, double *slope);
void hy_step_state(const HyStep *step, double theta, double *x);
/* For each state, a bound on how far it moves either way. */
void hy_step_ranges(const HyStep *step, double *ranges);

/* Makes the polynomial that has moved by `change` at θ = 1, and has `count` derivatives by t at each end,
 * as hy_regime_jets() gives them. A state whose higher derivatives are not finite gets a cubic, and
 * the result is then FALSE. */
gboolean hy_step_fit_ends(HyStep *step, const double *change, const double *first, const double *last,
                          guint count);
/* Makes the polynomial that has moved by changes[k * n + i] at nodes[k], none of which is 0. */
void hy_step_fit_points(HyStep *step, const double *nodes, const double *changes, guint count);
