/* Small conveniences over GSL's matrices, for the numerical routines. Every matrix returned is new. */
#pragma once

#include <glib.h>
#include <gsl/gsl_linalg.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_matrix, gsl_matrix_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_vector, gsl_vector_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_permutation, gsl_permutation_free)

/* Reads a matrix that lies column by column, and moves `numbers` past it. */
gsl_matrix *hy_dense_read(const double **numbers, gsize rows, gsize columns);
/* Writes column by column, and returns the place after it. */
double *hy_dense_write(const gsl_matrix *a, double *numbers);
void hy_dense_fill(double *numbers, gsize count, double value);
/* Where `a` is NULL, NaN for each of its `count` elements. */
void hy_dense_write_or_nan(const gsl_matrix *a, double *numbers, gsize count);
/* GSL's iterations need not end on anything else. */
gboolean hy_dense_all_finite(const double *numbers, gsize count);

gsl_matrix *hy_dense_identity(gsize n);
gsl_matrix *hy_dense_copy(const gsl_matrix *a);
gsl_matrix *hy_dense_transpose(const gsl_matrix *a);
gsl_matrix *hy_dense_product(const gsl_matrix *a, const gsl_matrix *b);
/* a'b */
gsl_matrix *hy_dense_inner_product(const gsl_matrix *a, const gsl_matrix *b);
/* p a + q b */
gsl_matrix *hy_dense_combine(double p, const gsl_matrix *a, double q, const gsl_matrix *b);
/* a \ b, or NULL where a is square and singular. */
gsl_matrix *hy_dense_solve(const gsl_matrix *a, const gsl_matrix *b);
/* NULL where it is singular. */
gsl_matrix *hy_dense_inverse(const gsl_matrix *a);
/* The matrix sign function, or NULL where an eigenvalue lies on the imaginary axis. */
gsl_matrix *hy_dense_sign(const gsl_matrix *a);
/* Turns `t` into its real Schur form, and returns the Z with Z T Z' as it was; or NULL. */
gsl_matrix *hy_dense_schur(gsl_matrix *t);

/* Adds `factor` times `block` to `a`, with its corner at (row, column). */
void hy_dense_add_block(gsl_matrix *a, gsize row, gsize column, double factor, const gsl_matrix *block);
gsl_matrix *hy_dense_block(const gsl_matrix *a, gsize row, gsize column, gsize rows, gsize columns);
/* Frees `*a` and puts `b` in its place. */
void hy_dense_replace(gsl_matrix **a, gsl_matrix *b);
gboolean hy_dense_is_symmetric(const gsl_matrix *a);
