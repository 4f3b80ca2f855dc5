#include "expr/hy-linear.h"

#include "expr/hy-graph-private.h"

#include <gsl/gsl_cblas.h>
#include <gsl/gsl_linalg.h>
#include <string.h>

HyNode hy_graph_solve(HyGraph *graph, const HyNode *inputs, guint n) {
  const HyRoutineCall call = {hy_linear_solve, {n}, n + 1};
  return hy_graph_intern_call(graph, &call, inputs, n * (n + 1));
}

guint hy_graph_unknowns(const HyGraph *graph, HyNode node) {
  if (graph->nodes[node].op != HY_OP_CALL)
    return 0;
  const HyRoutineCall *call = &g_array_index(graph->calls, HyRoutineCall, graph->nodes[node].a);
  return call->routine == hy_linear_solve ? call->shape[0] : 0;
}

HyNode hy_graph_solve_for(HyGraph *graph, HyNode call, const HyNode *b) {
  const gsize n = hy_graph_unknowns(graph, call);
  gboolean is_zero = TRUE;
  for (gsize i = 0; i < n; i++)
    is_zero &= b[i] == HY_NODE_ZERO;
  if (is_zero)
    return HY_NODE_ZERO;
  g_autofree HyNode *inputs =
      g_memdup2(hy_graph_list(graph, graph->nodes[call].b), n * (n + 1) * sizeof(HyNode));
  memcpy(inputs + n * n, b, n * sizeof(HyNode));
  return hy_graph_solve(graph, inputs, n);
}

HyNode hy_graph_result_change(const HyGraph *graph, HyNode result, HyNode change_of_call) {
  const guint which = graph->nodes[result].b;
  return which < hy_graph_unknowns(graph, change_of_call) ? hy_call_result(change_of_call, which)
                                                          : HY_NODE_ZERO;
}

typedef struct {
  gsl_matrix *matrix, *lu;
  gsl_permutation *order;
  int sign;          /* of the determinant; 0 also where that is not finite */
  gsl_matrix *reach; /* or NULL: the sizes of the inverse's entries */
} Factors;

static void factors_free(gpointer data) {
  Factors *factors = data;
  gsl_matrix_free(factors->matrix);
  gsl_matrix_free(factors->lu);
  gsl_matrix_free(factors->reach);
  gsl_permutation_free(factors->order);
  g_free(factors);
}

/* The derivatives of x are solutions with the same matrix, so each thread keeps its latest factors. */
static Factors *factorise(const double *matrix, gsize n) {
  static GPrivate latest = G_PRIVATE_INIT(factors_free);
  Factors *factors = g_private_get(&latest);
  const gsize bytes = n * n * sizeof(double);
  if (factors != NULL && factors->lu->size1 == n && memcmp(factors->matrix->data, matrix, bytes) == 0)
    return factors;
  factors = g_new(Factors, 1);
  *factors = (Factors){gsl_matrix_alloc(n, n), gsl_matrix_alloc(n, n), gsl_permutation_alloc(n)};
  g_private_replace(&latest, factors);
  memcpy(factors->matrix->data, matrix, bytes);
  memcpy(factors->lu->data, matrix, bytes);
  gsl_linalg_LU_decomp(factors->lu, factors->order, &factors->sign);
  for (gsize i = 0; i < n; i++) {
    const double pivot = gsl_matrix_get(factors->lu, i, i);
    factors->sign *= isfinite(pivot) ? (pivot > 0) - (pivot < 0) : 0;
  }
  return factors;
}

void hy_linear_solve(const guint shape[4], const double *inputs, double *results) {
  const gsize n = shape[0];
  const Factors *factors = factorise(inputs, n);
  for (gsize i = 0; i < n; i++)
    results[i] = factors->sign != 0 ? inputs[n * n + i] : NAN;
  results[n] = factors->sign != 0 ? (double)factors->sign : NAN;
  gsl_vector_view x = gsl_vector_view_array(results, n);
  if (factors->sign != 0)
    gsl_linalg_LU_svx(factors->lu, factors->order, &x.vector);
}

static const double *reach_of(const double *matrix, gsize n) {
  Factors *factors = factorise(matrix, n);
  if (factors->reach == NULL) {
    factors->reach = gsl_matrix_alloc(n, n);
    gsl_linalg_LU_invert(factors->lu, factors->order, factors->reach);
    for (gsize i = 0; i < n * n; i++)
      factors->reach->data[i] = fabs(factors->reach->data[i]);
  }
  return factors->reach->data;
}

/* Sets `error` to |A⁻¹| (δ + Δ v), where Δ and δ are the radii of A and b. δ may be NULL for 0. */
static void carry(const double *reach, const double *radii, const double *delta, const double *v, int n,
                  double *error) {
  g_autofree double *push = delta != NULL ? g_memdup2(delta, n * sizeof(double)) : g_new0(double, n);
  cblas_dgemv(CblasRowMajor, CblasNoTrans, n, n, 1, radii, n, v, 1, 1, push, 1);
  cblas_dgemv(CblasRowMajor, CblasNoTrans, n, n, 1, reach, n, push, 1, 0, error, 1);
}

/* The distance e from the solution for the middles obeys e ≤ r + G e, with r = |A⁻¹| (δ + Δ |x|) and
 * G = |A⁻¹| Δ. If G v ≤ α v for some v ≥ r and α < 1, all the matrices are regular, and e ≤ r + G v / (1 −
 * α). Otherwise it returns FALSE. */
static gboolean bound_distance(const double *reach, const double *radii, const double *x, int n,
                               double *distance) {
  g_autofree double *v = g_new0(double, n), *moved = g_new0(double, n);
  for (int i = 0; i < n; i++)
    v[i] = fabs(x[i]);
  carry(reach, radii, radii + (gsize)n * n, v, n, distance);
  const double largest = distance[cblas_idamax(n, distance, 1)];
  for (int i = 0; i < n; i++)
    v[i] = distance[i] + (largest > 0 ? 1e-6 * largest : 1);
  /* Nearer to G's own direction, which gives the least α. */
  carry(reach, radii, NULL, v, n, moved);
  cblas_daxpy(n, 1, moved, 1, v, 1);
  carry(reach, radii, NULL, v, n, moved);
  double alpha = 0;
  for (int i = 0; i < n; i++) {
    if (!(moved[i] < v[i]))
      return FALSE;
    alpha = fmax(alpha, moved[i] / v[i]);
  }
  cblas_daxpy(n, largest > 0 ? 1 / (1 - alpha) : 0, moved, 1, distance, 1);
  return TRUE;
}

void hy_linear_enclose(guint n, const HyBounds *inputs, HyBounds *results) {
  const gsize count = (gsize)n * (n + 1);
  g_autofree double *middles = g_new0(double, count), *radii = g_new0(double, count);
  g_autofree double *x = g_new0(double, n + 1), *distance = g_new0(double, n + 1);
  HyFlaws flaws = 0;
  gboolean is_nan = FALSE, is_bounded = TRUE, is_exact = TRUE;
  for (gsize i = 0; i < count; i++) {
    radii[i] = (inputs[i].high - inputs[i].low) / 2;
    middles[i] = inputs[i].low + radii[i];
    flaws |= inputs[i].flaws;
    is_nan |= hy_bounds_are_nan(inputs[i]);
    is_bounded &= isfinite(radii[i]) != 0;
    is_exact &= radii[i] == 0;
  }
  if (is_bounded)
    hy_linear_solve((const guint[4]){n}, middles, x);
  if (is_bounded && !is_exact)
    is_bounded = !isnan(x[n]) && bound_distance(reach_of(middles, n), radii, x, (int)n, distance);
  for (guint i = 0; i <= n; i++) {
    results[i] = is_nan       ? HY_BOUNDS_NAN
                 : is_bounded ? hy_bounds_around(x[i], distance[i])
                              : HY_BOUNDS_UNKNOWN;
    results[i].flaws |= flaws;
  }
}
