/* LU factors, with partial pivoting, of shift * I - J for a banded Jacobian and a complex shift. GSL's band
 * routines are real only, and its dense ones cannot be cancelled. */
#pragma once

#include "solve/plan/hy-jacobian.h"

/* C's own complex type checks every product for infinities. */
typedef struct {
  double re, im;
} HyComplex;

static inline HyComplex hy_complex_product(HyComplex a, HyComplex b) {
  return (HyComplex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* Zeroed, it is empty. */
typedef struct {
  const HyJacobian *shape;
  guint width;
  HyComplex *entries;
  guint *pivots;
  gsize capacity;
} HyBand;

void hy_band_clear(HyBand *band);

/* The memory that the factors take, and roughly the operations to find them. */
double hy_band_bytes(const HyJacobian *shape);
double hy_band_work(const HyJacobian *shape);

/* `jacobian` is as hy_jacobian_evaluate() gives it, and `x` is the state there. FALSE if the matrix is
 * singular or the solve ends. */
gboolean hy_band_factor(HyBand *band, const HyJacobian *shape, const double *jacobian, const double *x,
                        HyComplex shift, HyStatus *status);
/* In place, in the band's order. */
void hy_band_solve(const HyBand *band, HyComplex *vector);
