/* A small matrix is put to Routh's test, and only one that fails it has its eigenvalues found.
 *
 * A large one is projected onto a few vectors, by a rational Krylov method (Ruhe 1984). Each is the one
 * before times (s - J)^-1, for shifts s on a ladder that spans the spectrum, so modes of every size show, and
 * those to the right most. The projection's eigenvalues are only hints: Rayleigh quotient iteration takes the
 * least damped to eigenvalues of J itself. All this needs no more than factors of the band. */
#include "solve/step/hy-spectrum.h"

#include "expr/hy-random.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <gsl/gsl_eigen.h>
#include <string.h>

#define SMALL HY_SMALL_SPECTRUM
/* A real part under this share of the largest eigenvalue may be rounding, as that of a conservation law is.
 */
#define ROUNDING (64 * DBL_EPSILON)
#define N_VECTORS 24
#define MAX_SHIFTS 8
#define SHIFT_RATIO 10
#define BALANCING_SWEEPS 4
/* So many hints are followed, if their damping ratio is under the second number. */
#define MAX_HINTS 3
#define WELL_DAMPED 0.2
#define MAX_REFINEMENTS 8
/* An eigenvalue has settled once it moves by less than this share of its real part. */
#define SETTLED_IF_GROWING 0.01
#define SETTLED_IF_DAMPED 0.2

static double *entry_at(const HyJacobian *shape, const double *band, guint row, guint column) {
  return (double *)band + (gsize)row * hy_jacobian_width(shape) + column -
         hy_jacobian_first_column(shape, row);
}

static void unpack(const HySpectrum *spectrum, double matrix[][SMALL]) {
  const HyJacobian *shape = spectrum->shape;
  for (guint row = 0; row < shape->n; row++) {
    const guint first = hy_jacobian_first_column(shape, row), last = hy_jacobian_last_column(shape, row);
    const double *entries = entry_at(shape, spectrum->band, row, first);
    for (guint column = 0; column < shape->n; column++)
      matrix[row][column] = column >= first && column <= last ? entries[column - first] : 0;
  }
}

static void swap(double *a, double *b) {
  const double first = *a;
  *a = *b;
  *b = first;
}

/* By Gauss's similarity transformations. What lies under the subdiagonal is then to be read as 0. */
static void make_hessenberg(double a[][SMALL], guint n) {
  for (guint k = 1; k + 1 < n; k++) {
    guint best = k;
    for (guint row = k + 1; row < n; row++)
      best = fabs(a[row][k - 1]) > fabs(a[best][k - 1]) ? row : best;
    for (guint i = 0; i < n && best != k; i++)
      swap(&a[k][i], &a[best][i]);
    for (guint i = 0; i < n && best != k; i++)
      swap(&a[i][k], &a[i][best]);
    for (guint row = k + 1; row < n; row++) {
      if (a[row][k - 1] == 0)
        continue;
      const double factor = a[row][k - 1] / a[k][k - 1];
      for (guint i = k; i < n; i++)
        a[row][i] -= factor * a[k][i];
      for (guint i = 0; i < n; i++)
        a[i][k] += factor * a[i][row];
    }
  }
}

/* Row k of `p` becomes the characteristic polynomial of the first k rows and columns, highest power first. */
static void expand_minors(double a[][SMALL], guint n, double p[][SMALL + 2]) {
  p[0][0] = 1;
  for (guint k = 0; k < n; k++) {
    for (guint i = 0; i <= k; i++)
      p[k + 1][i] = p[k][i];
    p[k + 1][k + 1] = 0;
    double chain = 1;
    for (guint row = k + 1; row-- > 0; chain *= row > 0 ? a[row][row - 1] : 0)
      for (guint i = 0; i <= row; i++)
        p[k + 1][i + k + 1 - row] -= chain * a[row][k] * p[row][i];
  }
}

/* The slow motion of a stiff flow often speeds up, as toward a fold. This divides out such a root, if
 * Newton's method finds one under `size`, and returns the degree that is left. */
static guint drop_slow_root(double *p, guint n, double size) {
  double root = 0;
  for (guint round = 0; round < MAX_REFINEMENTS && fabs(root) < size; round++) {
    double value = 1, slope = 0;
    for (guint k = 1; k <= n; k++) {
      slope = slope * root + value;
      value = value * root + p[k];
    }
    if (fabs(value) <= ROUNDING * fabs(slope * root)) {
      for (guint k = 1; k < n; k++)
        p[k] += root * p[k - 1];
      return n - 1;
    }
    root -= value / slope;
  }
  return n;
}

gboolean hy_spectrum_passes_routh(const HySpectrum *spectrum, double size) {
  guint n = spectrum->shape->n;
  double a[SMALL][SMALL], minors[SMALL + 1][SMALL + 2], *p = minors[n];
  g_assert(n <= SMALL);
  unpack(spectrum, a);
  for (guint i = 0; i < n; i++)
    a[i][i] -= spectrum->least_growth;
  make_hessenberg(a, n);
  expand_minors(a, n, minors);
  /* Fujiwara's bound on the roots. */
  gboolean is_within = TRUE;
  double power = 1;
  for (guint k = 1; k <= n && is_within; k++)
    is_within = fabs(p[k]) < (power *= size / 2);
  if (is_within)
    return TRUE;
  if (p[n] < 0)
    n = drop_slow_root(p, n, size);
  for (guint k = 1; k <= n; k++) {
    if (!(p[k] > 0))
      return FALSE;
    for (guint i = k + 1; i < n; i += 2)
      p[i] -= p[k - 1] / p[k] * p[i + 1];
  }
  return TRUE;
}

/* Eliminates shift - band in place, without exchanges. */
static gboolean are_pivots_positive(const HyJacobian *shape, double *band, double shift) {
  for (guint k = 0; k < shape->n; k++) {
    const double *source = entry_at(shape, band, k, k), pivot = shift - source[0];
    const guint count = hy_jacobian_last_column(shape, k) - k;
    if (!(pivot > 0))
      return FALSE;
    for (guint row = k + 1; row <= MIN(shape->n - 1, k + shape->below); row++) {
      double *target = entry_at(shape, band, row, k);
      const double factor = target[0] / pivot;
      for (guint i = 1; i <= count && factor != 0; i++)
        target[i] += factor * source[i];
    }
  }
  return TRUE;
}

static gsize band_length(const HyJacobian *shape) {
  return (gsize)shape->n * hy_jacobian_width(shape);
}

/* With its couplings made positive, a matrix has a real eigenvalue to the right of all that it had. */
gboolean hy_spectrum_is_dominant(const HySpectrum *spectrum, double *room) {
  const HyJacobian *shape = spectrum->shape;
  for (gsize i = 0, count = band_length(shape); i < count; i++)
    room[i] = fabs(spectrum->band[i]);
  for (guint k = 0; k < shape->n; k++) {
    const double own = *entry_at(shape, spectrum->band, k, k);
    *entry_at(shape, room, k, k) = own - ROUNDING * fabs(own);
  }
  return are_pivots_positive(shape, room, spectrum->least_growth);
}

gboolean hy_spectrum_has_positive_pivots(const HySpectrum *spectrum, double size, double *room) {
  memcpy(room, spectrum->band, band_length(spectrum->shape) * sizeof(double));
  return are_pivots_positive(spectrum->shape, room, size);
}

/* Overwrites the matrix. Returns how many it has found. */
static guint find_eigenvalues(double *matrix, guint n, guint stride, HyComplex *values) {
  gsl_matrix_view matrix_view = gsl_matrix_view_array_with_tda(matrix, n, n, stride);
  gsl_vector_complex_view value_view = gsl_vector_complex_view_array((double *)values, n);
  gsl_eigen_nonsymm_workspace *workspace = gsl_eigen_nonsymm_alloc(n);
  gsl_eigen_nonsymm_params(0, 1, workspace);
  gsl_eigen_nonsymm(&matrix_view.matrix, &value_view.vector, workspace);
  const guint count = workspace->n_evals;
  gsl_eigen_nonsymm_free(workspace);
  return count;
}

static double modulus(HyComplex value) {
  return hypot(value.re, value.im);
}

static double size_if_growing(const HySpectrum *spectrum, HyComplex value, double radius) {
  return value.re > spectrum->least_growth + ROUNDING * radius ? modulus(value) : 0;
}

static double search_small(const HySpectrum *spectrum) {
  double matrix[SMALL][SMALL], radius = 0, fastest = 0;
  HyComplex values[SMALL];
  unpack(spectrum, matrix);
  const guint count = find_eigenvalues(matrix[0], spectrum->shape->n, SMALL, values);
  for (guint i = 0; i < count; i++)
    radius = fmax(radius, fabs(values[i].re) + fabs(values[i].im));
  for (guint i = 0; i < count; i++)
    fastest = fmax(fastest, size_if_growing(spectrum, values[i], radius));
  return fastest;
}

typedef struct {
  const HyJacobian *shape;
  int n;
  double *band; /* balanced */
  double *ones; /* the states' sizes in those units */
  HyComplex *vector, *before;
  HyBand factors;
  HyRandom random;
  HyStatus *status;
} Search;

/* Changes the units so that each row is as large as its column (Osborne 1960). Returns a bound on the
 * eigenvalues. */
static double balance(const Search *search) {
  const HyJacobian *shape = search->shape;
  double radius = 0;
  for (guint sweep = 0; sweep < BALANCING_SWEEPS; sweep++) {
    radius = 0;
    for (guint k = 0; k < shape->n; k++) {
      const guint left = hy_jacobian_first_column(shape, k), right = hy_jacobian_last_column(shape, k);
      const guint top = k - MIN(k, shape->above), bottom = MIN(shape->n - 1, k + shape->below);
      double across = 0, down = 0;
      for (guint i = left; i <= right; i++)
        across += i != k ? fabs(*entry_at(shape, search->band, k, i)) : 0;
      for (guint i = top; i <= bottom; i++)
        down += i != k ? fabs(*entry_at(shape, search->band, i, k)) : 0;
      const double factor = isnormal(across / down) ? sqrt(across / down) : 1;
      for (guint i = left; i <= right; i++)
        *entry_at(shape, search->band, k, i) /= factor;
      for (guint i = top; i <= bottom; i++)
        *entry_at(shape, search->band, i, k) *= factor;
      radius = fmax(radius, fabs(*entry_at(shape, search->band, k, k)) + sqrt(across * down));
    }
  }
  return radius;
}

static gboolean factor(Search *search, HyComplex shift) {
  return hy_band_factor(&search->factors, search->shape, search->band, search->ones, shift, search->status);
}

static void draw_vector(Search *search) {
  for (int i = 0; i < search->n; i++)
    search->vector[i] = (HyComplex){hy_random_uniform(&search->random) - 0.5, 0};
}

/* Makes the search's vector into row `count` of the orthonormal basis. FALSE if it adds nothing. */
static gboolean extend_basis(const Search *search, double *basis, int count) {
  const int n = search->n;
  double *added = basis + (gsize)count * n, shares[N_VECTORS];
  for (int i = 0; i < n; i++)
    added[i] = search->vector[i].re;
  const double whole = cblas_dnrm2(n, added, 1);
  for (int pass = 0; pass < 2 && count > 0; pass++) {
    cblas_dgemv(CblasRowMajor, CblasNoTrans, count, n, 1, basis, n, added, 1, 0, shares, 1);
    cblas_dgemv(CblasRowMajor, CblasTrans, count, n, -1, basis, n, shares, 1, 1, added, 1);
  }
  const double rest = cblas_dnrm2(n, added, 1);
  for (int i = 0; i < n; i++)
    search->vector[i].re = added[i] /= rest;
  return rest > ROUNDING * whole;
}

/* The eigenvalues of the projection. Returns how many. */
static guint find_hints(Search *search, double size, double radius, HyComplex *hints) {
  const HyJacobian *shape = search->shape;
  const int n = search->n, most = MIN(n, N_VECTORS);
  const int n_shifts = (int)fmin(MAX_SHIFTS, 1 + log(radius / size) / log(SHIFT_RATIO));
  g_autofree double *basis = g_new0(double, (gsize)(most + 1) * n);
  double *image = basis + (gsize)most * n, projection[N_VECTORS][N_VECTORS];
  int count = 0;
  draw_vector(search);
  for (int rung = 0; rung < n_shifts; rung++) {
    if (!factor(search, (HyComplex){radius * pow(size / radius, (rung + 0.5) / n_shifts), 0}))
      continue;
    for (; count < most * (rung + 1) / n_shifts; count++) {
      hy_band_solve(&search->factors, search->vector);
      if (!extend_basis(search, basis, count)) {
        draw_vector(search);
        break;
      }
    }
  }
  for (int k = 0; k < count; k++) {
    for (guint row = 0; row < shape->n; row++) {
      const guint first = hy_jacobian_first_column(shape, row);
      image[row] = cblas_ddot((int)(hy_jacobian_last_column(shape, row) - first + 1),
                              entry_at(shape, search->band, row, first), 1, basis + (gsize)k * n + first, 1);
    }
    cblas_dgemv(CblasRowMajor, CblasNoTrans, count, n, 1, basis, n, image, 1, 0, projection[k], 1);
  }
  return count > 0 ? find_eigenvalues(projection[0], count, N_VECTORS, hints) : 0;
}

/* Solves for the vector, made a unit one. Returns the old one's Rayleigh quotient of shift - J. */
static HyComplex iterate(const Search *search) {
  const int n = search->n;
  HyComplex product;
  memcpy(search->before, search->vector, n * sizeof(HyComplex));
  hy_band_solve(&search->factors, search->vector);
  const double length = cblas_dznrm2(n, search->vector, 1);
  cblas_zdscal(n, 1 / length, search->vector, 1);
  cblas_zdotc_sub(n, search->vector, 1, search->before, 1, &product);
  return (HyComplex){product.re / length, product.im / length};
}

/* An eigenvalue near the hint, or 0 if it settles on none. */
static HyComplex refine(Search *search, HyComplex value) {
  draw_vector(search);
  for (guint round = 0; round < MAX_REFINEMENTS; round++) {
    if (!factor(search, value))
      return value;
    iterate(search);
    const HyComplex miss = iterate(search);
    value = (HyComplex){value.re - miss.re, value.im - miss.im};
    if (modulus(miss) < (value.re > 0 ? SETTLED_IF_GROWING : SETTLED_IF_DAMPED) * fabs(value.re))
      return value;
  }
  return (HyComplex){0, 0};
}

static int by_damping(const void *a, const void *b) {
  const HyComplex *first = a, *second = b;
  const double lead = first->re * modulus(*second) - second->re * modulus(*first);
  return (lead < 0) - (lead > 0);
}

static double search_large(const HySpectrum *spectrum, double size, HyStatus *status) {
  const guint n = spectrum->shape->n;
  g_autofree double *band = g_memdup2(spectrum->band, band_length(spectrum->shape) * sizeof(double));
  g_autofree double *ones = g_new(double, n);
  g_autofree HyComplex *vectors = g_new0(HyComplex, 2 * (gsize)n);
  for (guint i = 0; i < n; i++)
    ones[i] = 1;
  Search search = {spectrum->shape, (int)n, band, ones, vectors, vectors + n, .status = status};
  HyComplex hints[N_VECTORS];
  const double radius = balance(&search);
  const guint count = radius > size ? find_hints(&search, size, radius, hints) : 0;
  qsort(hints, count, sizeof *hints, by_damping);
  double fastest = 0;
  for (guint i = 0, n_followed = 0; i < count && n_followed < MAX_HINTS; i++) {
    const double hinted = modulus(hints[i]);
    if (hints[i].im < 0 || hinted < MAX(size, fastest) || hints[i].re < -WELL_DAMPED * hinted)
      continue;
    fastest = fmax(fastest, size_if_growing(spectrum, refine(&search, hints[i]), radius));
    n_followed++;
  }
  hy_band_clear(&search.factors);
  return fastest;
}

double hy_spectrum_fastest_growing(const HySpectrum *spectrum, double size, HyStatus *status) {
  return spectrum->shape->n <= SMALL ? search_small(spectrum) : search_large(spectrum, size, status);
}
