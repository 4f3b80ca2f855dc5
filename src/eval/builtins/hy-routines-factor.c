/* Routines that factor a matrix: LU, Cholesky, QR and the singular value decomposition. */
#include "eval/builtins/hy-dense.h"
#include "eval/builtins/hy-routines.h"

#include <float.h>
#include <gsl/gsl_errno.h>
#include <math.h>

void hy_routine_inverse(const guint shape[4], const double *inputs, double *results) {
  gsize n = shape[0];
  gboolean is_finite = hy_dense_all_finite(inputs, n * n);
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, n, n);
  g_autoptr(gsl_matrix) inverse = hy_dense_inverse(a);
  if (inverse)
    hy_dense_write(inverse, results);
  else
    hy_dense_fill(results, n * n, is_finite ? INFINITY : NAN);
}

void hy_routine_determinant(const guint shape[4], const double *inputs, double *results) {
  gsize n = shape[0];
  gboolean is_finite = hy_dense_all_finite(inputs, n * n);
  g_autoptr(gsl_matrix) lu = hy_dense_read(&inputs, n, n);
  g_autoptr(gsl_permutation) pivots = gsl_permutation_alloc(n);
  int sign;
  gsl_linalg_LU_decomp(lu, pivots, &sign);
  /* The exponents are summed apart, since a partial product may be out of range. */
  double fraction = sign;
  int exponent = 0;
  for (gsize i = 0; i < n; i++) {
    int of_pivot = 0, of_product = 0;
    fraction = frexp(fraction * frexp(gsl_matrix_get(lu, i, i), &of_pivot), &of_product);
    exponent += of_pivot + of_product;
  }
  *results = ldexp(fraction, exponent);
  /* GSL divides by a zero pivot. */
  if (is_finite && isnan(*results))
    *results = 0;
}

void hy_routine_solve(const guint shape[4], const double *inputs, double *results) {
  gboolean is_finite = hy_dense_all_finite(inputs, (gsize)shape[0] * shape[1]);
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, shape[0], shape[1]);
  g_autoptr(gsl_matrix) b = hy_dense_read(&inputs, shape[0], shape[2]);
  g_autoptr(gsl_matrix) x = is_finite ? hy_dense_solve(a, b) : NULL;
  hy_dense_write_or_nan(x, results, (gsize)shape[1] * shape[2]);
}

/* GSL's does not tell where it fails. Only the upper triangle is read. */
void hy_routine_cholesky(const guint shape[4], const double *inputs, double *results) {
  gsize n = shape[0];
  hy_dense_fill(results, n * n + 1, 0);
  for (gsize column = 0; column < n; column++)
    for (gsize row = 0; row <= column; row++) {
      double rest = inputs[column * n + row];
      for (gsize k = 0; k < row; k++)
        rest -= results[row * n + k] * results[column * n + k];
      if (row == column && !(rest > 0)) {
        hy_dense_fill(results, n * n, NAN);
        results[n * n] = (double)column + 1;
        return;
      }
      results[column * n + row] = row == column ? sqrt(rest) : rest / results[row * n + row];
    }
}

static void factor_qr(const gsl_matrix *a, gsl_matrix **q, gsl_matrix **r) {
  g_autoptr(gsl_matrix) packed = hy_dense_copy(a);
  g_autoptr(gsl_vector) tau = gsl_vector_alloc(MIN(a->size1, a->size2));
  *q = gsl_matrix_alloc(a->size1, a->size1);
  *r = gsl_matrix_alloc(a->size1, a->size2);
  gsl_linalg_QR_decomp(packed, tau);
  gsl_linalg_QR_unpack(packed, tau, *q, *r);
}

void hy_routine_qr(const guint shape[4], const double *inputs, double *results) {
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, shape[0], shape[1]);
  g_autoptr(gsl_matrix) q = NULL;
  g_autoptr(gsl_matrix) r = NULL;
  factor_qr(a, &q, &r);
  hy_dense_write(r, hy_dense_write(q, results));
}

/* A = U diag(s) V', with as many columns in U and V as there are singular values. */
typedef struct {
  gsl_matrix *u, *v;
  gsl_vector *s;
} Svd;

static void svd_clear(Svd *svd) {
  gsl_matrix_free(svd->u);
  gsl_matrix_free(svd->v);
  gsl_vector_free(svd->s);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Svd, svd_clear)

static gboolean svd_compute(Svd *svd, const guint shape[4], const double *inputs) {
  gsize m = shape[0], n = shape[1], count = MIN(m, n);
  if (!hy_dense_all_finite(inputs, m * n))
    return FALSE;
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, m, n);
  g_autoptr(gsl_vector) work = gsl_vector_alloc(count);
  /* GSL takes only tall matrices. */
  gsl_matrix *tall = m >= n ? hy_dense_copy(a) : hy_dense_transpose(a);
  gsl_matrix *square = gsl_matrix_alloc(count, count);
  *svd = (Svd){m >= n ? tall : square, m >= n ? square : tall, gsl_vector_alloc(count)};
  return gsl_linalg_SV_decomp(tall, square, svd->s, work) == GSL_SUCCESS;
}

void hy_routine_singular_values(const guint shape[4], const double *inputs, double *results) {
  g_auto(Svd) svd = {0};
  gboolean ok = svd_compute(&svd, shape, inputs);
  for (gsize i = 0; i < MIN(shape[0], shape[1]); i++)
    results[i] = ok ? gsl_vector_get(svd.s, i) : NAN;
}

/* Writes the orthonormal columns, and then enough others to make a basis. */
static double *write_completed(const gsl_matrix *columns, double *results) {
  g_autoptr(gsl_matrix) q = NULL;
  g_autoptr(gsl_matrix) r = NULL;
  factor_qr(columns, &q, &r);
  double *end = hy_dense_write(q, results);
  hy_dense_write(columns, results);
  return end;
}

void hy_routine_svd(const guint shape[4], const double *inputs, double *results) {
  gsize m = shape[0], n = shape[1];
  g_auto(Svd) svd = {0};
  if (!svd_compute(&svd, shape, inputs)) {
    hy_dense_fill(results, MIN(m, n) + m * m + n * n, NAN);
    return;
  }
  for (gsize i = 0; i < svd.s->size; i++)
    *results++ = gsl_vector_get(svd.s, i);
  write_completed(svd.v, write_completed(svd.u, results));
}

void hy_routine_pseudo_inverse(const guint shape[4], const double *inputs, double *results) {
  g_auto(Svd) svd = {0};
  if (!svd_compute(&svd, shape, inputs)) {
    hy_dense_fill(results, (gsize)shape[0] * shape[1], NAN);
    return;
  }
  double tolerance = MAX(shape[0], shape[1]) * DBL_EPSILON * gsl_vector_get(svd.s, 0);
  for (gsize i = 0; i < svd.s->size; i++) {
    double value = gsl_vector_get(svd.s, i);
    gsl_vector_set(svd.s, i, value > tolerance ? 1 / value : 0);
  }
  gsl_matrix_scale_columns(svd.v, svd.s);
  g_autoptr(gsl_matrix) u_transposed = hy_dense_transpose(svd.u);
  g_autoptr(gsl_matrix) inverse = hy_dense_product(svd.v, u_transposed);
  hy_dense_write(inverse, results);
}
