/* The linear algebra of shooting, on GSL's matrices. */
#pragma once

#include <complex.h>
#include <glib.h>
#include <gsl/gsl_blas.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_matrix, gsl_matrix_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_vector, gsl_vector_free)

/* A singular value under this counts as 0. The matrices are scaled so that their entries have no unit. */
#define HY_SINGULAR 1e-7

#define HY_AT(matrix, row, column) ((matrix)->data[(row) * (matrix)->tda + (column)])

/* Infinite if one is NaN. */
double hy_largest(const double *numbers, gsize count);

/* The shortest x that makes A x - b least. A, which it destroys, has no fewer rows than columns. */
gboolean hy_least_squares(gsl_matrix *a, const double *b, double *x);
/* The map that `a` makes of the vectors at right angles to the orthonormal rows of `rows`. `basis`, which may
 * be NULL, gets those vectors as its columns. The caller frees both. */
gsl_matrix *hy_restrict(const gsl_matrix *a, const gsl_matrix *rows, gsl_matrix **basis);
/* Largest first. */
gboolean hy_spectrum(const gsl_matrix *a, double complex *values);
/* Orthonormal rows w with w A = w, at most `most` of them; or NULL for none. Unless `is_forced`, only those
 * that hold to within HY_SINGULAR. */
gsl_matrix *hy_fixed_rows(const gsl_matrix *a, gsize most, gboolean is_forced);
