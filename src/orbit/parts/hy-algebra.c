#include "orbit/parts/hy-algebra.h"

#include <gsl/gsl_eigen.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

double hy_largest(const double *numbers, gsize count) {
  double largest = 0;
  for (gsize i = 0; i < count; i++)
    largest = isnan(numbers[i]) ? INFINITY : fmax(largest, fabs(numbers[i]));
  return largest;
}

static gboolean is_finite(const gsl_matrix *a) {
  return isfinite(hy_largest(a->data, a->size1 * a->size2));
}

static gsl_matrix *copy_of(const gsl_matrix *a) {
  gsl_matrix *copy = gsl_matrix_alloc(a->size1, a->size2);
  gsl_matrix_memcpy(copy, a);
  return copy;
}

/* A becomes U. */
static gboolean decompose(gsl_matrix *a, gsl_matrix *v, gsl_vector *singular) {
  g_autoptr(gsl_vector) work = gsl_vector_alloc(a->size2);
  return is_finite(a) && gsl_linalg_SV_decomp(a, v, singular, work) == GSL_SUCCESS;
}

gboolean hy_least_squares(gsl_matrix *a, const double *b, double *x) {
  const gsize n = a->size2;
  g_autoptr(gsl_matrix) v = gsl_matrix_alloc(n, n);
  g_autoptr(gsl_vector) singular = gsl_vector_alloc(n);
  if (!decompose(a, v, singular))
    return FALSE;
  for (gsize i = 0; i < n; i++)
    singular->data[i] = singular->data[i] > HY_SINGULAR ? singular->data[i] : 0;
  const gsl_vector_const_view right = gsl_vector_const_view_array(b, a->size1);
  gsl_vector_view left = gsl_vector_view_array(x, n);
  return gsl_linalg_SV_solve(a, v, singular, &right.vector, &left.vector) == GSL_SUCCESS &&
         isfinite(hy_largest(x, n));
}

gsl_matrix *hy_restrict(const gsl_matrix *a, const gsl_matrix *rows, gsl_matrix **basis) {
  const gsize n = a->size1, count = rows->size1, left = n - count;
  g_assert(count < n);
  g_autoptr(gsl_matrix) qr = gsl_matrix_alloc(n, count), q = gsl_matrix_alloc(n, n),
                        r = gsl_matrix_alloc(n, count), half = gsl_matrix_alloc(n, left);
  g_autoptr(gsl_vector) tau = gsl_vector_alloc(count);
  gsl_matrix_transpose_memcpy(qr, rows);
  gsl_linalg_QR_decomp(qr, tau);
  gsl_linalg_QR_unpack(qr, tau, q, r);
  const gsl_matrix_view rest = gsl_matrix_submatrix(q, 0, count, n, left);
  gsl_matrix *result = gsl_matrix_calloc(left, left);
  gsl_blas_dgemm(CblasNoTrans, CblasNoTrans, 1, a, &rest.matrix, 0, half);
  gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, &rest.matrix, half, 0, result);
  if (basis != NULL)
    *basis = copy_of(&rest.matrix);
  return result;
}

static int compare_sizes(const void *x, const void *y) {
  const double complex a = *(const double complex *)x, b = *(const double complex *)y;
  const double difference = cabs(a) != cabs(b) ? cabs(b) - cabs(a) : cimag(b) - cimag(a);
  return (difference > 0) - (difference < 0);
}

gboolean hy_spectrum(const gsl_matrix *a, double complex *values) {
  if (!is_finite(a))
    return FALSE;
  g_autoptr(gsl_matrix) copy = copy_of(a);
  gsl_vector_complex_view view = gsl_vector_complex_view_array((double *)values, a->size1);
  gsl_eigen_nonsymm_workspace *work = gsl_eigen_nonsymm_alloc(a->size1);
  const gboolean is_found = gsl_eigen_nonsymm(copy, &view.vector, work) == GSL_SUCCESS;
  gsl_eigen_nonsymm_free(work);
  qsort(values, a->size1, sizeof *values, compare_sizes);
  return is_found;
}

gsl_matrix *hy_fixed_rows(const gsl_matrix *a, gsize most, gboolean is_forced) {
  const gsize n = a->size1;
  g_autoptr(gsl_matrix) transposed = gsl_matrix_alloc(n, n), v = gsl_matrix_alloc(n, n);
  g_autoptr(gsl_vector) singular = gsl_vector_alloc(n);
  gsl_matrix_transpose_memcpy(transposed, a);
  gsl_matrix_add_diagonal(transposed, -1);
  if (most == 0 || !decompose(transposed, v, singular))
    return NULL;
  gsize count = 0;
  while (count < MIN(most, n) && (is_forced || singular->data[n - 1 - count] <= HY_SINGULAR))
    count++;
  if (count == 0)
    return NULL;
  gsl_matrix *rows = gsl_matrix_alloc(count, n);
  const gsl_matrix_view last = gsl_matrix_submatrix(v, 0, n - count, n, count);
  gsl_matrix_transpose_memcpy(rows, &last.matrix);
  return rows;
}
