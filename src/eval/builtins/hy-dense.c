#include "eval/builtins/hy-dense.h"

#include <float.h>
#include <gsl/gsl_blas.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>
#include <math.h>

#define MAX_SIGN_ITERATIONS 100

/* GSL's own handler aborts the program on a singular matrix. */
static void silence_gsl(void) {
  static gsize done;
  if (g_once_init_enter(&done)) {
    gsl_set_error_handler_off();
    g_once_init_leave(&done, 1);
  }
}

gsl_matrix *hy_dense_read(const double **numbers, gsize rows, gsize columns) {
  silence_gsl();
  gsl_matrix_const_view stored = gsl_matrix_const_view_array(*numbers, columns, rows);
  *numbers += rows * columns;
  return hy_dense_transpose(&stored.matrix);
}

double *hy_dense_write(const gsl_matrix *a, double *numbers) {
  gsl_matrix_view stored = gsl_matrix_view_array(numbers, a->size2, a->size1);
  gsl_matrix_transpose_memcpy(&stored.matrix, a);
  return numbers + a->size1 * a->size2;
}

void hy_dense_fill(double *numbers, gsize count, double value) {
  for (gsize i = 0; i < count; i++)
    numbers[i] = value;
}

void hy_dense_write_or_nan(const gsl_matrix *a, double *numbers, gsize count) {
  if (a)
    hy_dense_write(a, numbers);
  else
    hy_dense_fill(numbers, count, NAN);
}

gboolean hy_dense_all_finite(const double *numbers, gsize count) {
  for (gsize i = 0; i < count; i++)
    if (!isfinite(numbers[i]))
      return FALSE;
  return TRUE;
}

gsl_matrix *hy_dense_identity(gsize n) {
  gsl_matrix *identity = gsl_matrix_alloc(n, n);
  gsl_matrix_set_identity(identity);
  return identity;
}

gsl_matrix *hy_dense_copy(const gsl_matrix *a) {
  return hy_dense_block(a, 0, 0, a->size1, a->size2);
}

gsl_matrix *hy_dense_transpose(const gsl_matrix *a) {
  gsl_matrix *transpose = gsl_matrix_alloc(a->size2, a->size1);
  gsl_matrix_transpose_memcpy(transpose, a);
  return transpose;
}

gsl_matrix *hy_dense_product(const gsl_matrix *a, const gsl_matrix *b) {
  gsl_matrix *product = gsl_matrix_calloc(a->size1, b->size2);
  gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, a, b, 0, product);
  return product;
}

gsl_matrix *hy_dense_inner_product(const gsl_matrix *a, const gsl_matrix *b) {
  gsl_matrix *product = gsl_matrix_calloc(a->size2, b->size2);
  gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, a, b, 0, product);
  return product;
}

gsl_matrix *hy_dense_combine(double p, const gsl_matrix *a, double q, const gsl_matrix *b) {
  gsl_matrix *sum = gsl_matrix_calloc(a->size1, a->size2);
  hy_dense_add_block(sum, 0, 0, p, a);
  hy_dense_add_block(sum, 0, 0, q, b);
  return sum;
}

static gsl_matrix *solve_square(const gsl_matrix *a, const gsl_matrix *b, double *log_determinant) {
  g_autoptr(gsl_matrix) lu = hy_dense_copy(a);
  g_autoptr(gsl_permutation) pivots = gsl_permutation_alloc(a->size1);
  g_autoptr(gsl_matrix) x = hy_dense_copy(b);
  int sign;
  gsl_linalg_LU_decomp(lu, pivots, &sign);
  /* Past a zero pivot GSL's factors may be NaN. */
  for (gsize i = 0; i < a->size1; i++)
    if (!(fabs(gsl_matrix_get(lu, i, i)) > 0))
      return NULL;
  for (gsize k = 0; k < b->size2; k++) {
    gsl_vector_view column = gsl_matrix_column(x, k);
    gsl_linalg_LU_svx(lu, pivots, &column.vector);
  }
  if (log_determinant)
    *log_determinant = gsl_linalg_LU_lndet(lu);
  return g_steal_pointer(&x);
}

/* As MATLAB does: QR with column pivoting, and zeros for the unknowns beyond the rank. */
static gsl_matrix *solve_least_squares(const gsl_matrix *a, const gsl_matrix *b) {
  gsize m = a->size1, n = a->size2, rank = 0;
  g_autoptr(gsl_matrix) qr = hy_dense_copy(a);
  g_autoptr(gsl_vector) tau = gsl_vector_alloc(MIN(m, n));
  g_autoptr(gsl_vector) work = gsl_vector_alloc(n);
  g_autoptr(gsl_vector) y = gsl_vector_alloc(m);
  g_autoptr(gsl_permutation) pivots = gsl_permutation_alloc(n);
  int sign;
  gsl_linalg_QRPT_decomp(qr, tau, pivots, &sign, work);
  double tolerance = MAX(m, n) * DBL_EPSILON * fabs(gsl_matrix_get(qr, 0, 0));
  while (rank < MIN(m, n) && fabs(gsl_matrix_get(qr, rank, rank)) > tolerance)
    rank++;

  gsl_matrix *x = gsl_matrix_calloc(n, b->size2);
  for (gsize k = 0; rank > 0 && k < b->size2; k++) {
    gsl_matrix_view r = gsl_matrix_submatrix(qr, 0, 0, rank, rank);
    gsl_vector_view head = gsl_vector_subvector(y, 0, rank);
    gsl_matrix_get_col(y, b, k);
    gsl_linalg_QR_QTvec(qr, tau, y);
    gsl_blas_dtrsv(CblasUpper, CblasNoTrans, CblasNonUnit, &r.matrix, &head.vector);
    for (gsize i = 0; i < rank; i++)
      gsl_matrix_set(x, gsl_permutation_get(pivots, i), k, gsl_vector_get(y, i));
  }
  return x;
}

gsl_matrix *hy_dense_solve(const gsl_matrix *a, const gsl_matrix *b) {
  return a->size1 == a->size2 ? solve_square(a, b, NULL) : solve_least_squares(a, b);
}

gsl_matrix *hy_dense_inverse(const gsl_matrix *a) {
  g_autoptr(gsl_matrix) identity = hy_dense_identity(a->size1);
  return solve_square(a, identity, NULL);
}

/* Newton's iteration Z ← (Z + Z⁻¹) / 2, with Z scaled to determinant 1 (Byers, 1987). */
gsl_matrix *hy_dense_sign(const gsl_matrix *a) {
  g_autoptr(gsl_matrix) identity = hy_dense_identity(a->size1);
  g_autoptr(gsl_matrix) z = hy_dense_copy(a);
  gboolean is_close = FALSE;
  for (guint i = 0; i < MAX_SIGN_ITERATIONS; i++) {
    double log_determinant;
    g_autoptr(gsl_matrix) inverse = solve_square(z, identity, &log_determinant);
    if (!inverse)
      return NULL;
    double scale = is_close ? 1 : exp(-log_determinant / a->size1);
    g_autoptr(gsl_matrix) change = hy_dense_combine(1, z, -1, inverse);
    hy_dense_replace(&z, hy_dense_combine(scale / 2, z, 0.5 / scale, inverse));
    /* Convergence is quadratic, so one more step after this reaches rounding. */
    if (is_close)
      return g_steal_pointer(&z);
    is_close = gsl_matrix_norm1(change) <= 1e-8 * gsl_matrix_norm1(z);
  }
  return NULL;
}

gsl_matrix *hy_dense_schur(gsl_matrix *t) {
  gsize n = t->size1;
  if (!hy_dense_all_finite(t->data, n * n))
    return NULL;
  g_autoptr(gsl_matrix) z = gsl_matrix_alloc(n, n);
  gsl_vector_complex *values = gsl_vector_complex_alloc(n);
  gsl_eigen_nonsymm_workspace *work = gsl_eigen_nonsymm_alloc(n);
  gsl_eigen_nonsymm_params(TRUE, FALSE, work);
  int status = gsl_eigen_nonsymm_Z(t, values, z, work);
  gsl_eigen_nonsymm_free(work);
  gsl_vector_complex_free(values);
  /* GSL leaves its scratch work below the subdiagonal. */
  gsl_linalg_hessenberg_set_zero(t);
  return status == GSL_SUCCESS ? g_steal_pointer(&z) : NULL;
}

void hy_dense_add_block(gsl_matrix *a, gsize row, gsize column, double factor, const gsl_matrix *block) {
  for (gsize i = 0; i < block->size1; i++)
    for (gsize k = 0; k < block->size2; k++)
      *gsl_matrix_ptr(a, row + i, column + k) += factor * gsl_matrix_get(block, i, k);
}

gsl_matrix *hy_dense_block(const gsl_matrix *a, gsize row, gsize column, gsize rows, gsize columns) {
  gsl_matrix_const_view view = gsl_matrix_const_submatrix(a, row, column, rows, columns);
  gsl_matrix *block = gsl_matrix_alloc(rows, columns);
  gsl_matrix_memcpy(block, &view.matrix);
  return block;
}

void hy_dense_replace(gsl_matrix **a, gsl_matrix *b) {
  gsl_matrix_free(*a);
  *a = b;
}

gboolean hy_dense_is_symmetric(const gsl_matrix *a) {
  g_autoptr(gsl_matrix) transpose = hy_dense_transpose(a);
  return gsl_matrix_equal(a, transpose);
}
