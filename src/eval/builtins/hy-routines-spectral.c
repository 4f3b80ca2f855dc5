/* Eigenvalues, and the functions of a matrix that are defined through them. */
#include "hy-dense.h"
#include "hy-routines.h"

#include <float.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>
#include <math.h>

#define MAX_SQUARE_ROOTS 64
#define LOGARITHM_TERMS 30

G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_vector_complex, gsl_vector_complex_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_matrix_complex, gsl_matrix_complex_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_eigen_symmv_workspace, gsl_eigen_symmv_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_eigen_nonsymm_workspace, gsl_eigen_nonsymm_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gsl_eigen_nonsymmv_workspace, gsl_eigen_nonsymmv_free)

/* Returns the eigenvectors. */
static gsl_matrix *decompose_symmetric(const gsl_matrix *a, gsl_vector *values) {
  g_autoptr(gsl_matrix) scratch = hy_dense_copy(a);
  g_autoptr(gsl_eigen_symmv_workspace) work = gsl_eigen_symmv_alloc(a->size1);
  gsl_matrix *vectors = gsl_matrix_alloc(a->size1, a->size1);
  gsl_eigen_symmv(scratch, values, vectors, work);
  gsl_eigen_symmv_sort(values, vectors, GSL_EIGEN_SORT_VAL_ASC);
  return vectors;
}

static gboolean is_triangular(const gsl_matrix *a) {
  gboolean has_above = FALSE, has_below = FALSE;
  for (gsize i = 0; i < a->size1; i++)
    for (gsize k = 0; k < i; k++) {
      has_below |= gsl_matrix_get(a, i, k) != 0;
      has_above |= gsl_matrix_get(a, k, i) != 0;
    }
  return !has_above || !has_below;
}

static gboolean general_eigenvalues(gsl_matrix *a, gsl_vector_complex *values) {
  gsize n = a->size1;
  if (is_triangular(a)) {
    for (gsize i = 0; i < n; i++)
      gsl_vector_complex_set(values, i, (gsl_complex){{gsl_matrix_get(a, i, i), 0}});
    return TRUE;
  }
  g_autoptr(gsl_eigen_nonsymm_workspace) work = gsl_eigen_nonsymm_alloc(n);
  gsl_eigen_nonsymm_params(TRUE, TRUE, work);
  return gsl_eigen_nonsymm(a, values, work) == GSL_SUCCESS;
}

static gboolean general_eigen(gsl_matrix *a, gboolean with_vectors, double *results) {
  gsize n = a->size1;
  g_autoptr(gsl_vector_complex) values = gsl_vector_complex_alloc(n);
  if (with_vectors) {
    g_autoptr(gsl_matrix_complex) vectors = gsl_matrix_complex_alloc(n, n);
    g_autoptr(gsl_eigen_nonsymmv_workspace) work = gsl_eigen_nonsymmv_alloc(n);
    gsl_eigen_nonsymmv_params(TRUE, work);
    if (gsl_eigen_nonsymmv(a, values, vectors, work) != GSL_SUCCESS)
      return FALSE;
    for (gsize i = 0; i < n * n; i++) {
      gsl_complex entry = gsl_matrix_complex_get(vectors, i % n, i / n);
      results[2 * n + i] = GSL_REAL(entry);
      results[2 * n + n * n + i] = GSL_IMAG(entry);
    }
  } else if (!general_eigenvalues(a, values)) {
    return FALSE;
  }
  for (gsize i = 0; i < n; i++) {
    gsl_complex value = gsl_vector_complex_get(values, i);
    results[i] = GSL_REAL(value);
    results[n + i] = GSL_IMAG(value);
  }
  return TRUE;
}

void hy_routine_eigen(const guint shape[4], const double *inputs, double *results) {
  gsize n = shape[0], n_results = 2 * n + (shape[1] ? 2 * n * n : 0);
  gboolean is_finite = hy_dense_all_finite(inputs, n * n);
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, n, n);
  if (is_finite && hy_dense_is_symmetric(a)) {
    hy_dense_fill(results, n_results, 0);
    gsl_vector_view values = gsl_vector_view_array(results, n);
    g_autoptr(gsl_matrix) vectors = decompose_symmetric(a, &values.vector);
    if (shape[1])
      hy_dense_write(vectors, results + 2 * n);
  } else if (!is_finite || !general_eigen(a, shape[1], results)) {
    hy_dense_fill(results, n_results, NAN);
  }
}

static void write_or_fail(const gsl_matrix *a, gsize n, double *results) {
  if (a)
    hy_dense_write(a, results);
  else
    hy_dense_fill(results, n * n, NAN);
}

static gsl_matrix *exponential(const gsl_matrix *a) {
  /* GSL turns the norm into a count of squarings, which must fit an int. */
  if (!hy_dense_all_finite(a->data, a->size1 * a->size2))
    return NULL;
  gsl_matrix *result = gsl_matrix_calloc(a->size1, a->size1);
  gsl_linalg_exponential_ss(a, result, GSL_PREC_DOUBLE);
  return result;
}

void hy_routine_exponential(const guint shape[4], const double *inputs, double *results) {
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, shape[0], shape[0]);
  g_autoptr(gsl_matrix) result = exponential(a);
  write_or_fail(result, shape[0], results);
}

/* sign([0 A; I 0]) = [0 √A; 1/√A 0] (Higham, 1997). */
static gsl_matrix *square_root(const gsl_matrix *a) {
  gsize n = a->size1;
  g_autoptr(gsl_matrix) identity = hy_dense_identity(n);
  g_autoptr(gsl_matrix) blocks = gsl_matrix_calloc(2 * n, 2 * n);
  hy_dense_add_block(blocks, 0, n, 1, a);
  hy_dense_add_block(blocks, n, 0, 1, identity);
  g_autoptr(gsl_matrix) sign = hy_dense_sign(blocks);
  return sign ? hy_dense_block(sign, 0, n, n, n) : NULL;
}

/* Takes square roots until the series for log(I + X) converges fast. */
static gsl_matrix *logarithm(const gsl_matrix *a) {
  g_autoptr(gsl_matrix) identity = hy_dense_identity(a->size1);
  g_autoptr(gsl_matrix) root = hy_dense_copy(a);
  for (int roots = 0; root && roots < MAX_SQUARE_ROOTS; roots++) {
    g_autoptr(gsl_matrix) x = hy_dense_combine(1, root, -1, identity);
    if (gsl_matrix_norm1(x) < 0.25) {
      gsl_matrix *sum = gsl_matrix_calloc(a->size1, a->size1);
      for (int term = LOGARITHM_TERMS; term > 0; term--) {
        g_autoptr(gsl_matrix) inner = hy_dense_combine(1.0 / term, identity, -1, sum);
        hy_dense_replace(&sum, hy_dense_product(x, inner));
      }
      gsl_matrix_scale(sum, ldexp(1, roots));
      return sum;
    }
    hy_dense_replace(&root, square_root(root));
  }
  return NULL;
}

void hy_routine_logarithm(const guint shape[4], const double *inputs, double *results) {
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, shape[0], shape[0]);
  g_autoptr(gsl_matrix) result = logarithm(a);
  write_or_fail(result, shape[0], results);
}

static gsl_matrix *whole_power(const gsl_matrix *a, double exponent) {
  g_autoptr(gsl_matrix) factor = exponent < 0 ? hy_dense_inverse(a) : hy_dense_copy(a);
  if (!factor)
    return NULL;
  gsl_matrix *result = hy_dense_identity(a->size1);
  for (guint left = (guint)fabs(exponent); left > 0; left /= 2) {
    if (left % 2)
      hy_dense_replace(&result, hy_dense_product(result, factor));
    hy_dense_replace(&factor, hy_dense_product(factor, factor));
  }
  return result;
}

static gsl_matrix *symmetric_power(const gsl_matrix *a, double exponent) {
  g_autoptr(gsl_vector) values = gsl_vector_alloc(a->size1);
  g_autoptr(gsl_matrix) vectors = decompose_symmetric(a, values);
  g_autoptr(gsl_matrix) transposed = hy_dense_transpose(vectors);
  double rounding = a->size1 * DBL_EPSILON * gsl_matrix_norm1(a);
  for (gsize i = 0; i < a->size1; i++) {
    double value = gsl_vector_get(values, i);
    gsl_vector_set(values, i, pow(value < 0 && value >= -rounding ? 0 : value, exponent));
  }
  gsl_matrix_scale_columns(vectors, values);
  return hy_dense_product(vectors, transposed);
}

static gsl_matrix *power(const gsl_matrix *a, double exponent) {
  if (exponent == floor(exponent) && fabs(exponent) <= G_MAXINT)
    return whole_power(a, exponent);
  if (hy_dense_is_symmetric(a))
    return symmetric_power(a, exponent);
  g_autoptr(gsl_matrix) scaled = logarithm(a);
  if (!scaled)
    return NULL;
  gsl_matrix_scale(scaled, exponent);
  return exponential(scaled);
}

void hy_routine_power(const guint shape[4], const double *inputs, double *results) {
  gsize n = shape[0];
  gboolean is_finite = hy_dense_all_finite(inputs, n * n + 1);
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, n, n);
  g_autoptr(gsl_matrix) result = is_finite ? power(a, *inputs) : NULL;
  write_or_fail(result, n, results);
}
