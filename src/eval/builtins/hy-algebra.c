/* The functions of linear algebra. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"

#include <float.h>

static gboolean run_trace(HyCall *call) {
  const HyValue *a = call->arguments[0];
  HyScalar trace = hy_number(0);
  if (!hy_require_square(call, 0))
    return FALSE;
  for (gsize i = 0; i < a->rows; i++)
    trace = hy_add(call->ev, trace, HY_AT(a, i, i));
  return hy_give_scalar(call, trace);
}

static gboolean run_det(HyCall *call) {
  return hy_require_square(call, 0) && hy_give(call, hy_determinant(call->ev, call->arguments[0]));
}

static gboolean run_inv(HyCall *call) {
  return hy_require_square(call, 0) && hy_give(call, hy_inverse(call->ev, call->arguments[0]));
}

static gboolean run_expm(HyCall *call) {
  return hy_require_square(call, 0) && hy_give(call, hy_matrix_exponential(call->ev, call->arguments[0]));
}

static gboolean run_sqrtm(HyCall *call) {
  return hy_require_square(call, 0) &&
         hy_give(call, hy_matrix_power(call->ev, call->arguments[0], hy_number(0.5)));
}

static gboolean run_logm(HyCall *call) {
  const HyValue *a = call->arguments[0];
  HyMatrixRoutine routine = {hy_routine_logarithm, {a->rows}, {a}, 500};
  return hy_require_square(call, 0) && hy_give(call, hy_call_matrix_function(call->ev, &routine));
}

static gboolean run_pinv(HyCall *call) {
  const HyValue *a = call->arguments[0];
  HyMatrixRoutine routine = {hy_routine_pseudo_inverse, {a->rows, a->columns}, {a}, 20};
  return hy_give(call, hy_call_routine(call->ev, &routine, a->columns, a->rows));
}

static gboolean run_eig(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  if (!hy_require_square(call, 0))
    return FALSE;
  if (call->n_results < 2)
    return hy_give(call, hy_eigenvalues(ev, a, NULL));
  g_autoptr(HyValue) values = hy_eigenvalues(ev, a, &call->results[0]);
  return hy_give_at(call, 1, hy_diagonal(ev, values, 0));
}

/* The factor of the leading n×n block. */
static HyValue *cholesky(HyEvaluator *ev, const HyValue *a, guint n, HyScalar *failure) {
  g_autoptr(HyValue) block = hy_block(ev, a, 0, 0, n, n);
  HyMatrixRoutine routine = {hy_routine_cholesky, {n}, {block}, 1};
  g_autoptr(HyValue) results = block ? hy_call_routine(ev, &routine, (gsize)n * n + 1, 1) : NULL;
  if (!results)
    return NULL;
  *failure = results->elements[(gsize)n * n];
  return hy_from_scalars(ev, n, n, results->elements);
}

static gboolean run_chol(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  gboolean is_lower = hy_is_word(call, 1, "lower");
  if (call->n_arguments == 2 && !is_lower && !hy_is_word(call, 1, "upper"))
    return hy_refuse_form(call);
  g_autoptr(HyValue) source = !hy_require_square(call, 0) ? NULL
                              : is_lower                  ? hy_transpose(ev, a)
                                                          : hy_value_ref(a);
  HyScalar failure = hy_number(0), none;
  g_autoptr(HyValue) factor = cholesky(ev, source, a->rows, &failure);
  double order = 0;
  if (factor && hy_eval_peek(ev, failure, &order) && order > 0) {
    if (call->n_results < 2)
      return hy_eval_fail(ev, _("'chol' needs a positive definite matrix"));
    /* The size of the factor now follows from the entries, so they cannot stay parameters. */
    if (!hy_eval_number(ev, failure, _("a size"), &(double){0}))
      return FALSE;
    hy_value_unref(factor);
    factor = cholesky(ev, source, (guint)order - 1, &none);
  }
  if (call->n_results < 2)
    factor = hy_guard_result(ev, g_steal_pointer(&factor), _("'chol' needs a positive definite matrix"));
  return factor && hy_give(call, is_lower ? hy_transpose(ev, factor) : hy_value_ref(factor)) &&
         hy_give_at(call, 1, hy_value_new_scalar(ev, failure));
}

static gboolean run_qr(HyCall *call) {
  const HyValue *a = call->arguments[0];
  guint m = a->rows, n = a->columns;
  g_autoptr(HyValue) both =
      hy_call_routine(call->ev, &(HyMatrixRoutine){hy_routine_qr, {m, n}, {a}, 4}, m, m + n);
  guint r_place = call->n_results == 2;
  return hy_give_at(call, r_place, hy_block(call->ev, both, 0, m, m, n)) &&
         (r_place == 0 || hy_give(call, hy_block(call->ev, both, 0, 0, m, m)));
}

/* U, the singular values as a column, and V. */
static gboolean decompose(HyEvaluator *ev, const HyValue *a, HyValue **u, HyValue **values, HyValue **v) {
  gsize m = a->rows, n = a->columns, count = MIN(m, n);
  HyMatrixRoutine routine = {hy_routine_svd, {m, n}, {a}, 30};
  g_autoptr(HyValue) all = hy_call_routine(ev, &routine, count + m * m + n * n, 1);
  if (!all)
    return FALSE;
  *values = hy_from_scalars(ev, count, 1, all->elements);
  *u = count ? hy_from_scalars(ev, m, m, all->elements + count) : hy_identity(ev, m, m);
  *v = count ? hy_from_scalars(ev, n, n, all->elements + count + m * m) : hy_identity(ev, n, n);
  return *values && *u && *v;
}

static gboolean run_svd(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  if (call->n_arguments == 2 && !hy_is_word(call, 1, "econ"))
    return hy_refuse_form(call);
  if (call->n_results < 2)
    return hy_give(call, hy_singular_values(ev, a));
  g_autoptr(HyValue) u = NULL;
  g_autoptr(HyValue) values = NULL;
  g_autoptr(HyValue) v = NULL;
  if (!decompose(ev, a, &u, &values, &v))
    return FALSE;
  gsize rows = call->n_arguments == 2 ? values->rows : a->rows;
  gsize columns = call->n_arguments == 2 ? values->rows : a->columns;
  HyValue *s = hy_value_new_matrix(ev, rows, columns);
  for (gsize i = 0; s && i < values->rows; i++)
    HY_AT(s, i, i) = values->elements[i];
  return hy_give_at(call, 1, s) && hy_give(call, hy_block(ev, u, 0, 0, a->rows, rows)) &&
         hy_give_at(call, 2, hy_block(ev, v, 0, 0, a->columns, columns));
}

static gboolean count_rank(HyCall *call, const HyValue *values, HyScalar *rank) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  *rank = hy_number(0);
  if (values->rows == 0)
    return TRUE;
  HyScalar tolerance =
      hy_multiply(ev, hy_number(MAX(a->rows, a->columns) * DBL_EPSILON), values->elements[0]);
  if (call->n_arguments == 2 && !hy_scalar_argument(call, 1, &tolerance))
    return FALSE;
  for (gsize i = 0; i < values->rows; i++)
    *rank = hy_add(ev, *rank, hy_binary(ev, HY_OP_GT, values->elements[i], tolerance));
  return TRUE;
}

static gboolean run_rank(HyCall *call) {
  g_autoptr(HyValue) values = hy_singular_values(call->ev, call->arguments[0]);
  HyScalar rank;
  return values && count_rank(call, values, &rank) && hy_give_scalar(call, rank);
}

static gboolean run_basis(HyCall *call) {
  g_autoptr(HyValue) u = NULL;
  g_autoptr(HyValue) values = NULL;
  g_autoptr(HyValue) v = NULL;
  HyScalar count;
  gssize rank = 0;
  if (!decompose(call->ev, call->arguments[0], &u, &values, &v) || !count_rank(call, values, &count) ||
      !hy_whole_number(call, count, _("a size"), &rank))
    return FALSE;
  if (call->builtin->variant)
    return hy_give(call, hy_block(call->ev, v, 0, rank, v->rows, v->columns - rank));
  return hy_give(call, hy_block(call->ev, u, 0, 0, u->rows, rank));
}

static gboolean run_cond(HyCall *call) {
  g_autoptr(HyValue) values = hy_singular_values(call->ev, call->arguments[0]);
  if (!values || values->rows == 0)
    return values && hy_give_scalar(call, hy_number(0));
  HyScalar least = values->elements[values->rows - 1];
  return hy_give_scalar(call,
                        hy_select(call->ev, hy_truth(call->ev, least),
                                  hy_divide(call->ev, values->elements[0], least), hy_number(INFINITY)));
}

const HyBuiltin hy_algebra_builtins[] = {
    {"trace", run_trace, 1, 1, 1, 0, 0, "A", N_("Sum of the diagonal")},
    {"det", run_det, 1, 1, 1, 0, 0, "A", N_("Determinant")},
    {"inv", run_inv, 1, 1, 1, 0, 0, "A", N_("Inverse of a matrix")},
    {"pinv", run_pinv, 1, 1, 1, 0, 0, "A", N_("Pseudo-inverse of a matrix")},
    {"expm", run_expm, 1, 1, 1, 0, 0, "A", N_("Matrix exponential")},
    {"logm", run_logm, 1, 1, 1, 0, 0, "A", N_("Matrix logarithm")},
    {"sqrtm", run_sqrtm, 1, 1, 1, 0, 0, "A", N_("Matrix square root")},
    {"eig", run_eig, 1, 1, 2, 0, 0, "A", N_("Eigenvalues, or [V, D] with the eigenvectors")},
    {"svd", run_svd, 1, 2, 3, 0, 0, "A", N_("Singular values, or [U, S, V]")},
    {"chol", run_chol, 1, 2, 2, 0, 0, "A", N_("Cholesky factor")},
    {"qr", run_qr, 1, 1, 2, 0, 0, "A", N_("Orthogonal and triangular factors [Q, R]")},
    {"rank", run_rank, 1, 2, 1, 0, 0, "A, tolerance", N_("Number of independent columns")},
    {"cond", run_cond, 1, 1, 1, 0, 0, "A", N_("Condition number")},
    {"null", run_basis, 1, 1, 1, 0, TRUE, "A", N_("Orthonormal basis of the null space")},
    {"orth", run_basis, 1, 1, 1, 0, FALSE, "A", N_("Orthonormal basis of the range")},
    {NULL},
};
