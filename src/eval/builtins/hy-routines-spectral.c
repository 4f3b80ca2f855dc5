/* Eigenvalues, and the functions of a matrix that are defined through them. */
#include "eval/builtins/hy-dense.h"
#include "eval/builtins/hy-routines.h"

#include <float.h>
#include <gsl/gsl_eigen.h>
#include <gsl/gsl_errno.h>
#include <math.h>
#include <stdlib.h>

#define MAX_SQUARE_ROOTS 64
#define LOGARITHM_TERMS 30
#define PADE_DEGREE 13
/* Up to this norm the approximant's backward error is below rounding. */
#define PADE_REACH 4.25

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

static int compare_eigenvalues(const void *first, const void *second) {
  const gsl_complex a = *(const gsl_complex *)first, b = *(const gsl_complex *)second;
  const double order = GSL_REAL(a) != GSL_REAL(b) ? GSL_REAL(a) - GSL_REAL(b) : GSL_IMAG(b) - GSL_IMAG(a);
  return (order > 0) - (order < 0);
}

static gboolean general_eigen(gsl_matrix *a, gboolean with_vectors, gboolean is_sorted, double *results) {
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
  } else if (is_sorted) {
    qsort(values->data, n, sizeof(gsl_complex), compare_eigenvalues);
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
  } else if (!is_finite || !general_eigen(a, shape[1], shape[2], results)) {
    hy_dense_fill(results, n_results, NAN);
  }
}

/* max(‖A⁴‖^¼, ‖A⁶‖^⅙), which may lie far below ‖A‖ and bounds the approximant's error as well. */
static double effective_norm(const gsl_matrix *a) {
  double norm = gsl_matrix_norm1(a);
  if (norm <= PADE_REACH || norm > 1e40)
    return norm;
  g_autoptr(gsl_matrix) second = hy_dense_product(a, a);
  g_autoptr(gsl_matrix) fourth = hy_dense_product(second, second);
  g_autoptr(gsl_matrix) sixth = hy_dense_product(second, fourth);
  return MAX(pow(gsl_matrix_norm1(fourth), 1.0 / 4), pow(gsl_matrix_norm1(sixth), 1.0 / 6));
}

/* p(-A) \ p(A), from the even and the odd part of p. */
static gsl_matrix *pade(const gsl_matrix *a) {
  double coefficients[PADE_DEGREE + 1] = {1};
  for (int k = 0; k < PADE_DEGREE; k++)
    coefficients[k + 1] = coefficients[k] * (PADE_DEGREE - k) / ((2.0 * PADE_DEGREE - k) * (k + 1));
  g_autoptr(gsl_matrix) square = hy_dense_product(a, a);
  g_autoptr(gsl_matrix) term = hy_dense_identity(a->size1);
  g_autoptr(gsl_matrix) even = gsl_matrix_calloc(a->size1, a->size1);
  g_autoptr(gsl_matrix) odd = gsl_matrix_calloc(a->size1, a->size1);
  for (int k = 0; k < PADE_DEGREE; k += 2) {
    if (k > 0)
      hy_dense_replace(&term, hy_dense_product(term, square));
    hy_dense_add_block(even, 0, 0, coefficients[k], term);
    hy_dense_add_block(odd, 0, 0, coefficients[k + 1], term);
  }
  hy_dense_replace(&odd, hy_dense_product(a, odd));
  g_autoptr(gsl_matrix) numerator = hy_dense_combine(1, even, 1, odd);
  g_autoptr(gsl_matrix) denominator = hy_dense_combine(1, even, -1, odd);
  return hy_dense_solve(denominator, numerator);
}

/* Scaling and squaring, after Al-Mohy and Higham (2009): e^A = (e^(A / 2^s))^(2^s), with a Padé approximant
 * within. Each squaring doubles the error, so s is kept low, and a triangular matrix has its diagonal, which
 * is known, put right each time. */
static gsl_matrix *exponential(const gsl_matrix *a) {
  double norm = hy_dense_all_finite(a->data, a->size1 * a->size2) ? effective_norm(a) : NAN;
  if (!isfinite(norm))
    return NULL;
  int squarings = norm > PADE_REACH ? (int)ceil(log2(norm / PADE_REACH)) : 0;
  g_autoptr(gsl_matrix) scaled = hy_dense_copy(a);
  gsl_matrix_scale(scaled, ldexp(1, -squarings));
  gsl_matrix *result = pade(scaled);
  gboolean knows_diagonal = is_triangular(a);
  for (int left = squarings; result && left >= 0; left--) {
    for (gsize i = 0; knows_diagonal && i < a->size1; i++)
      gsl_matrix_set(result, i, i, exp(ldexp(gsl_matrix_get(a, i, i), -left)));
    if (left > 0)
      hy_dense_replace(&result, hy_dense_product(result, result));
  }
  return result;
}

void hy_routine_exponential(const guint shape[4], const double *inputs, double *results) {
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, shape[0], shape[0]);
  g_autoptr(gsl_matrix) result = exponential(a);
  hy_dense_write_or_nan(result, results, (gsize)shape[0] * shape[0]);
}

/* Of a diagonal block of a real Schur form: a number, or 2×2 with a complex pair of eigenvalues. */
static gsl_matrix *root_of_block(const gsl_matrix *t, double rounding) {
  gsl_matrix *root = hy_dense_copy(t);
  double *r = root->data;
  if (t->size1 == 1) {
    r[0] = sqrt(r[0] < 0 && r[0] >= -rounding ? 0 : r[0]);
    return root;
  }
  double modulus = sqrt(r[0] * r[3] - r[1] * r[2]), trace = r[0] + r[3];
  gsl_matrix_add_diagonal(root, modulus);
  gsl_matrix_scale(root, 1 / sqrt(trace + 2 * modulus));
  return root;
}

static gsize block_ending_at(const gsl_matrix *t, gsize end) {
  return end > 1 && gsl_matrix_get(t, end - 1, end - 2) != 0 ? 2 : 1;
}

/* Fills in the m×n block X at (row, column) of the root from Uᵢᵢ X + X Uⱼⱼ = Tᵢⱼ - Σ Uᵢₖ Uₖⱼ. */
static gboolean solve_for_block(const gsl_matrix *t, gsl_matrix *u, gsize row, gsize column, gsize m, gsize n,
                                double rounding) {
  g_assert(m > 0 && n > 0);
  g_autoptr(gsl_matrix) system = gsl_matrix_calloc(m * n, m * n);
  g_autoptr(gsl_matrix) right = gsl_matrix_alloc(m * n, 1);
  for (gsize e = 0; e < m * n; e++) {
    gsize i = e % m, j = e / m;
    right->data[e] = gsl_matrix_get(t, row + i, column + j);
    for (gsize k = row + m; k < column; k++)
      right->data[e] -= gsl_matrix_get(u, row + i, k) * gsl_matrix_get(u, k, column + j);
    for (gsize k = 0; k < m; k++)
      *gsl_matrix_ptr(system, e, j * m + k) += gsl_matrix_get(u, row + i, row + k);
    for (gsize k = 0; k < n; k++)
      *gsl_matrix_ptr(system, e, k * m + i) += gsl_matrix_get(u, column + k, column + j);
  }
  g_autoptr(gsl_matrix) x = hy_dense_solve(system, right);
  for (gsize e = 0; x && e < m * n; e++)
    gsl_matrix_set(u, row + e % m, column + e / m, x->data[e]);
  /* Between two zero eigenvalues there is a root only if nothing couples them. */
  return x || gsl_matrix_norm1(right) <= rounding;
}

static gsl_matrix *root_of_schur(const gsl_matrix *t, double rounding) {
  g_autoptr(gsl_matrix) u = gsl_matrix_calloc(t->size1, t->size1);
  for (gsize column = 0, n; column < t->size1; column += n) {
    n = column + 1 < t->size1 ? block_ending_at(t, column + 2) : 1;
    g_autoptr(gsl_matrix) block = hy_dense_block(t, column, column, n, n);
    g_autoptr(gsl_matrix) root = root_of_block(block, rounding);
    if (!hy_dense_all_finite(root->data, n * n))
      return NULL;
    hy_dense_add_block(u, column, column, 1, root);
    for (gsize end = column, m; end > 0; end -= m) {
      m = block_ending_at(t, end);
      if (!solve_for_block(t, u, end - m, column, m, n, rounding))
        return NULL;
    }
  }
  return g_steal_pointer(&u);
}

/* The Schur method of Björck and Hammarling (1983), in real arithmetic (Higham, 1987). */
static gsl_matrix *square_root(const gsl_matrix *a) {
  g_autoptr(gsl_matrix) t = hy_dense_copy(a);
  g_autoptr(gsl_matrix) z = hy_dense_schur(t);
  g_autoptr(gsl_matrix) u = z ? root_of_schur(t, a->size1 * DBL_EPSILON * gsl_matrix_norm1(a)) : NULL;
  if (!u)
    return NULL;
  g_autoptr(gsl_matrix) left = hy_dense_product(z, u);
  gsl_matrix_transpose(z);
  return hy_dense_product(left, z);
}

/* Takes square roots until the series for log(I + X) converges fast. */
static gsl_matrix *logarithm(const gsl_matrix *a) {
  g_autoptr(gsl_matrix) identity = hy_dense_identity(a->size1);
  g_autoptr(gsl_matrix) inverse = hy_dense_inverse(a);
  g_autoptr(gsl_matrix) root = inverse ? hy_dense_copy(a) : NULL;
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
  hy_dense_write_or_nan(result, results, (gsize)shape[0] * shape[0]);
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
  /* A singular matrix may have a square root, though it has no logarithm. */
  if (2 * exponent == floor(2 * exponent) && fabs(2 * exponent) <= G_MAXINT) {
    g_autoptr(gsl_matrix) root = square_root(a);
    return root ? whole_power(root, 2 * exponent) : NULL;
  }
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
  hy_dense_write_or_nan(result, results, n * n);
}
