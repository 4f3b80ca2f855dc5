/* Numerical routines on GSL, for the graph to call (see HyRoutine). Matrices lie column by column, one
 * after another, and none is empty. Each comment gives the shape, the inputs and then the results. */
#pragma once

#include "expr/hy-graph.h"

/* {n}: A → its inverse, or Inf throughout where it is singular. */
void hy_routine_inverse(const guint shape[4], const double *inputs, double *results);
/* {n}: A → its determinant. */
void hy_routine_determinant(const guint shape[4], const double *inputs, double *results);
/* {m, n, k}: A (m×n), B (m×k) → A \ B; unless A is square, the basic least-squares solution. */
void hy_routine_solve(const guint shape[4], const double *inputs, double *results);
/* {n}: A → the upper triangular R with R'R = A, and 0; or NaN, and the order of the first leading block that
 * is not positive definite. */
void hy_routine_cholesky(const guint shape[4], const double *inputs, double *results);
/* {m, n}: A → Q (m×m), R (m×n). */
void hy_routine_qr(const guint shape[4], const double *inputs, double *results);
/* {m, n}: A → the min(m, n) singular values, falling. */
void hy_routine_singular_values(const guint shape[4], const double *inputs, double *results);
/* {m, n}: A → the singular values, U (m×m), V (n×n). */
void hy_routine_svd(const guint shape[4], const double *inputs, double *results);
/* {m, n}: A → its pseudo-inverse (n×m). */
void hy_routine_pseudo_inverse(const guint shape[4], const double *inputs, double *results);

/* {n, with_vectors, is_sorted}: A → the real parts of the eigenvalues, their imaginary parts, and if asked
 * for, the real and the imaginary parts of the eigenvectors. A symmetric matrix gives them in rising order,
 * and so does `is_sorted` without vectors, by real part. */
void hy_routine_eigen(const guint shape[4], const double *inputs, double *results);
/* {n}: A → e^A. */
void hy_routine_exponential(const guint shape[4], const double *inputs, double *results);
/* {n}: A → its principal logarithm, where that is real. */
void hy_routine_logarithm(const guint shape[4], const double *inputs, double *results);
/* {n}: A, p → A^p, where that is real. */
void hy_routine_power(const guint shape[4], const double *inputs, double *results);

/* {m, n, discrete}: A (m×m), B (n×n), C (m×n) → the X with AX + XB + C = 0, or with AXB - X + C = 0. */
void hy_routine_sylvester(const guint shape[4], const double *inputs, double *results);
/* {n, m, discrete}: A (n×n), B (n×m), Q, R → the stabilising solution of the algebraic Riccati equation. */
void hy_routine_riccati(const guint shape[4], const double *inputs, double *results);
/* {n}: A, b (n×1), the real parts of n poles, their imaginary parts → the row k that gives A - b k these. */
void hy_routine_place(const guint shape[4], const double *inputs, double *results);

/* {n, descending}: n numbers → their positions from 1 in sorted order; stable, with NaN as the largest. */
void hy_routine_order(const guint shape[4], const double *inputs, double *results);

typedef enum {
  HY_SPECIAL_GAMMA,
  HY_SPECIAL_LOG_GAMMA,
  HY_SPECIAL_INVERSE_ERF,
  HY_SPECIAL_CUBE_ROOT,
  HY_SPECIAL_SPACING,
  HY_SPECIAL_SCALING_EXPONENT, /* k such that x 2^k is about 1; or 0 if x is within 2^±64 of it already */
  HY_SPECIAL_SINE_OF_DEGREES,
  HY_SPECIAL_COSINE_OF_DEGREES,
} HySpecial;

/* {a HySpecial}: x → that function of x. */
void hy_routine_special(const guint shape[4], const double *inputs, double *results);
/* {}: x, n → the real n-th root of x, which is exact where x is the power of a number that has one. */
void hy_routine_root(const guint shape[4], const double *inputs, double *results);
