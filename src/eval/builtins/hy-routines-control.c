/* The matrix equations of control theory: Sylvester's (Lyapunov's is a case of it) and Riccati's; and
 * the placing of poles. */
#include "eval/builtins/hy-dense.h"
#include "eval/builtins/hy-routines.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#include <string.h>

#define NEWTON_STEPS 3

/* Solves P Y T + Q Y + C = 0 for the `width` columns of Y from `first`, which is a diagonal block of the
 * quasi-triangular T. The earlier columns are known, and the others are still zero. */
static gboolean solve_columns(const gsl_matrix *p, const gsl_matrix *q, const gsl_matrix *t,
                              const gsl_matrix *c, gsl_matrix *y, gsize first, gsize width) {
  gsize m = p->size1;
  g_autoptr(gsl_matrix) system = gsl_matrix_calloc(width * m, width * m);
  g_autoptr(gsl_matrix) right = gsl_matrix_calloc(width * m, 1);
  for (gsize k = 0; k < width; k++) {
    g_autoptr(gsl_matrix) t_column = hy_dense_block(t, 0, first + k, t->size1, 1);
    g_autoptr(gsl_matrix) c_column = hy_dense_block(c, 0, first + k, m, 1);
    g_autoptr(gsl_matrix) earlier = hy_dense_product(y, t_column);
    g_autoptr(gsl_matrix) known = hy_dense_product(p, earlier);
    hy_dense_add_block(right, k * m, 0, -1, c_column);
    hy_dense_add_block(right, k * m, 0, -1, known);
    hy_dense_add_block(system, k * m, k * m, 1, q);
    for (gsize i = 0; i < width; i++)
      hy_dense_add_block(system, k * m, i * m, gsl_matrix_get(t, first + i, first + k), p);
  }
  g_autoptr(gsl_matrix) solution = hy_dense_solve(system, right);
  for (gsize i = 0; solution && i < width * m; i++)
    gsl_matrix_set(y, i % m, first + i / m, gsl_matrix_get(solution, i, 0));
  return solution != NULL;
}

/* The Hessenberg-Schur method of Golub, Nash and Van Loan (1979), without the Hessenberg step. */
static gsl_matrix *sylvester(const gsl_matrix *a, const gsl_matrix *b, const gsl_matrix *c,
                             gboolean is_discrete) {
  g_autoptr(gsl_matrix) t = hy_dense_copy(b);
  g_autoptr(gsl_matrix) z = hy_dense_schur(t);
  if (!z)
    return NULL;
  g_autoptr(gsl_matrix) rotated = hy_dense_product(c, z);
  g_autoptr(gsl_matrix) y = gsl_matrix_calloc(c->size1, c->size2);
  g_autoptr(gsl_matrix) unit = hy_dense_identity(a->size1);
  gsl_matrix_scale(unit, is_discrete ? -1 : 1);
  for (gsize first = 0, width; first < t->size1; first += width) {
    width = first + 1 < t->size1 && gsl_matrix_get(t, first + 1, first) != 0 ? 2 : 1;
    if (!solve_columns(is_discrete ? a : unit, is_discrete ? unit : a, t, rotated, y, first, width))
      return NULL;
  }
  gsl_matrix_transpose(z);
  return hy_dense_product(y, z);
}

static void symmetrise(gsl_matrix **x) {
  g_autoptr(gsl_matrix) transposed = hy_dense_transpose(*x);
  hy_dense_replace(x, hy_dense_combine(0.5, *x, 0.5, transposed));
}

void hy_routine_sylvester(const guint shape[4], const double *inputs, double *results) {
  gsize m = shape[0], n = shape[1];
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, m, m);
  g_autoptr(gsl_matrix) b = hy_dense_read(&inputs, n, n);
  g_autoptr(gsl_matrix) c = hy_dense_read(&inputs, m, n);
  g_autoptr(gsl_matrix) x = sylvester(a, b, c, shape[2]);
  /* Exactly symmetric where it should be, so that its eigenvalues are real and in order. */
  gsl_matrix_transpose(b);
  if (x && m == n && gsl_matrix_equal(a, b) && hy_dense_is_symmetric(c))
    symmetrise(&x);
  hy_dense_write_or_nan(x, results, m * n);
}

typedef struct {
  const gsl_matrix *a, *b, *q, *r;
  gboolean is_discrete;
} Riccati;

/* A matrix whose stable invariant subspace is spanned by [I; X]: the Hamiltonian, or the Cayley transform
 * of the symplectic pencil. */
static gsl_matrix *hamiltonian(const Riccati *equation) {
  gsize n = equation->a->size1;
  g_autoptr(gsl_matrix) a_transposed = hy_dense_transpose(equation->a);
  g_autoptr(gsl_matrix) b_transposed = hy_dense_transpose(equation->b);
  g_autoptr(gsl_matrix) weighted = hy_dense_solve(equation->r, b_transposed);
  if (!weighted)
    return NULL;
  g_autoptr(gsl_matrix) g = hy_dense_product(equation->b, weighted);
  g_autoptr(gsl_matrix) left = gsl_matrix_calloc(2 * n, 2 * n);
  g_autoptr(gsl_matrix) right = gsl_matrix_calloc(2 * n, 2 * n);
  hy_dense_add_block(left, 0, 0, 1, equation->a);
  hy_dense_add_block(left, n, 0, -1, equation->q);
  hy_dense_add_block(right, 0, n, 1, g);
  hy_dense_add_block(right, n, n, 1, a_transposed);
  if (!equation->is_discrete)
    return hy_dense_combine(1, left, -1, right);

  for (gsize i = 0; i < n; i++) {
    gsl_matrix_set(left, n + i, n + i, 1);
    gsl_matrix_set(right, i, i, 1);
  }
  g_autoptr(gsl_matrix) sum = hy_dense_combine(1, left, 1, right);
  g_autoptr(gsl_matrix) difference = hy_dense_combine(1, left, -1, right);
  return hy_dense_solve(sum, difference);
}

/* (sign(H) + I) [I; X] = 0 (Roberts, 1980). */
static gsl_matrix *first_solution(const Riccati *equation) {
  gsize n = equation->a->size1;
  g_autoptr(gsl_matrix) h = hamiltonian(equation);
  g_autoptr(gsl_matrix) sign = h ? hy_dense_sign(h) : NULL;
  if (!sign)
    return NULL;
  gsl_matrix_add_diagonal(sign, 1);
  g_autoptr(gsl_matrix) known = hy_dense_block(sign, 0, 0, 2 * n, n);
  g_autoptr(gsl_matrix) factor = hy_dense_block(sign, 0, n, 2 * n, n);
  gsl_matrix_scale(known, -1);
  return hy_dense_solve(factor, known);
}

static gsl_matrix *optimal_gain(const Riccati *equation, const gsl_matrix *x) {
  g_autoptr(gsl_matrix) bx = hy_dense_inner_product(equation->b, x);
  if (!equation->is_discrete)
    return hy_dense_solve(equation->r, bx);
  g_autoptr(gsl_matrix) weight = hy_dense_product(bx, equation->b);
  g_autoptr(gsl_matrix) bxa = hy_dense_product(bx, equation->a);
  gsl_matrix_add(weight, equation->r);
  return hy_dense_solve(weight, bxa);
}

static gboolean is_stable(const gsl_matrix *a, gboolean is_discrete) {
  guint n = a->size1;
  g_autofree double *values = g_new(double, 2 * n);
  /* Read column by column this is the transpose, whose eigenvalues are the same. */
  hy_routine_eigen((const guint[4]){n}, a->data, values);
  for (guint i = 0; i < n; i++)
    if (!(is_discrete ? hypot(values[i], values[n + i]) < 1 : values[i] < 0))
      return FALSE;
  return TRUE;
}

/* The cost of the gain that `x` gives (Kleinman, 1968; Hewer, 1971), or NULL unless that gain stabilises. */
static gsl_matrix *newton_step(const Riccati *equation, const gsl_matrix *x) {
  g_autoptr(gsl_matrix) k = optimal_gain(equation, x);
  if (!k)
    return NULL;
  g_autoptr(gsl_matrix) bk = hy_dense_product(equation->b, k);
  g_autoptr(gsl_matrix) closed = hy_dense_combine(1, equation->a, -1, bk);
  if (!is_stable(closed, equation->is_discrete))
    return NULL;
  g_autoptr(gsl_matrix) closed_transposed = hy_dense_transpose(closed);
  g_autoptr(gsl_matrix) rk = hy_dense_product(equation->r, k);
  g_autoptr(gsl_matrix) cost = hy_dense_inner_product(k, rk);
  gsl_matrix_add(cost, equation->q);
  gsl_matrix *next = sylvester(closed_transposed, closed, cost, equation->is_discrete);
  if (next)
    symmetrise(&next);
  return next;
}

void hy_routine_riccati(const guint shape[4], const double *inputs, double *results) {
  gsize n = shape[0], m = shape[1];
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, n, n);
  g_autoptr(gsl_matrix) b = hy_dense_read(&inputs, n, m);
  g_autoptr(gsl_matrix) q = hy_dense_read(&inputs, n, n);
  g_autoptr(gsl_matrix) r = hy_dense_read(&inputs, m, m);
  symmetrise(&q);
  symmetrise(&r);
  Riccati equation = {a, b, q, r, shape[2]};
  g_autoptr(gsl_matrix) x = first_solution(&equation);
  for (guint step = 0; x && step < NEWTON_STEPS; step++)
    hy_dense_replace(&x, newton_step(&equation, x));
  hy_dense_write_or_nan(x, results, n * n);
}

static gboolean are_conjugate(const double *poles, gsize n) {
  const double *imaginary = poles + n;
  for (gsize i = 0; i < n; i++) {
    double rounding = 1e-10 * hypot(poles[i], imaginary[i]);
    int excess = 0;
    for (gsize k = 0; k < n; k++)
      excess += (hypot(poles[k] - poles[i], imaginary[k] - imaginary[i]) <= rounding) -
                (hypot(poles[k] - poles[i], imaginary[k] + imaginary[i]) <= rounding);
    if (excess != 0)
      return FALSE;
  }
  return TRUE;
}

/* The last row of p(H), over the product of the subdiagonal of the bordered matrix [0 0; b H]. */
static void hessenberg_gain(const gsl_matrix *bordered, const double *poles, double complex *row) {
  gsize n = bordered->size1 - 1;
  g_autofree double complex *before = g_new(double complex, n);
  row[n - 1] = 1;
  for (gsize step = 0; step < n; step++) {
    memcpy(before, row, n * sizeof *row);
    for (gsize k = 0; k < n; k++) {
      row[k] = 0;
      for (gsize i = 0; i < MIN(k + 2, n); i++)
        row[k] += before[i] *
                  (gsl_matrix_get(bordered, i + 1, k + 1) - (i == k ? poles[step] + I * poles[n + step] : 0));
      row[k] /= gsl_matrix_get(bordered, n - step, n - step - 1);
    }
  }
}

/* Ackermann's formula is k = [0 … 0 1] ctrb(A, b)⁻¹ p(A). As it stands it loses every digit on a quickly
 * sampled system. In orthogonal coordinates where A is a Hessenberg matrix and b lies along the first axis,
 * ctrb is triangular and needs no inverse; and p is applied factor by factor, since its coefficients would
 * cancel. */
void hy_routine_place(const guint shape[4], const double *inputs, double *results) {
  gsize n = shape[0];
  gboolean is_finite = hy_dense_all_finite(inputs, n * (n + 3));
  g_autoptr(gsl_matrix) a = hy_dense_read(&inputs, n, n);
  g_autoptr(gsl_matrix) b = hy_dense_read(&inputs, n, 1);
  hy_dense_fill(results, n, NAN);
  if (!is_finite || !are_conjugate(inputs, n))
    return;
  g_autoptr(gsl_vector) scales = gsl_vector_alloc(n);
  gsl_linalg_balance_matrix(a, scales);
  for (gsize i = 0; i < n; i++)
    b->data[i] /= scales->data[i];

  g_autoptr(gsl_matrix) bordered = gsl_matrix_calloc(n + 1, n + 1);
  g_autoptr(gsl_matrix) q = gsl_matrix_alloc(n + 1, n + 1);
  g_autoptr(gsl_vector) tau = gsl_vector_calloc(n + 1);
  hy_dense_add_block(bordered, 1, 0, 1, b);
  hy_dense_add_block(bordered, 1, 1, 1, a);
  gsl_linalg_hessenberg_decomp(bordered, tau);
  gsl_linalg_hessenberg_unpack(bordered, tau, q);
  for (gsize i = 0; i < n; i++)
    if (fabs(gsl_matrix_get(bordered, i + 1, i)) <= (i > 0 ? n * DBL_EPSILON * gsl_matrix_norm1(a) : 0))
      return;

  g_autofree double complex *row = g_new0(double complex, n);
  hessenberg_gain(bordered, inputs, row);
  for (gsize i = 0; i < n; i++) {
    results[i] = 0;
    for (gsize k = 0; k < n; k++)
      results[i] += creal(row[k]) * gsl_matrix_get(q, i + 1, k + 1) / scales->data[i];
  }
}
