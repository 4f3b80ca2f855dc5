/* Solving M x' = f for x' within the graph, so that the result can be differentiated and bounded like any
 * other f. Where M is constant and singular, each algebraic equation g = 0 is replaced by g' = 0. */
#include "hy-field.h"

#include "hy-derivative.h"
#include "hy-walk.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <math.h>

#define MOST_OPERATIONS 20000000
/* An operation that moves with the flow will have derivatives too. */
#define MOVING_WEIGHT 5

/* n equations. Each row has n coefficients, then its right side for x' and that for Newton's step. */
typedef struct {
  HyGraph *graph;
  guint n;
  HyNode *entries;
} Equations;

static HyNode *row_of(const Equations *equations, guint row) {
  return equations->entries + (gsize)row * (equations->n + 2);
}

static void subtract_row(const Equations *equations, guint row, guint pivot_row, HyNode factor, guint from) {
  HyNode *target = row_of(equations, row);
  const HyNode *source = row_of(equations, pivot_row);
  for (guint k = from; k < equations->n + 2; k++)
    if (source[k] != HY_NODE_ZERO)
      target[k] =
          hy_sparse_sub(equations->graph, target[k], hy_sparse_mul(equations->graph, factor, source[k]));
}

static void swap_rows_if(const Equations *equations, HyNode condition, guint first, guint second,
                         guint from) {
  HyNode *a = row_of(equations, first), *b = row_of(equations, second);
  for (guint k = from; k < equations->n + 2 && condition != HY_NODE_ZERO; k++) {
    const HyNode was_first = a[k];
    a[k] = hy_graph_select(equations->graph, condition, b[k], was_first);
    b[k] = hy_graph_select(equations->graph, condition, was_first, b[k]);
  }
}

/* Clears the entry of `row` below the diagonal in column k. Selects do the pivoting. Returns its cost. */
static gsize eliminate(const Equations *equations, guint k, guint row) {
  HyGraph *graph = equations->graph;
  const gsize size = hy_graph_size(graph);
  const HyNode *pivot = &row_of(equations, k)[k], *below = &row_of(equations, row)[k];
  const HyNode pivot_size = hy_graph_unary(graph, HY_OP_ABS, *pivot);
  const HyNode is_larger =
      hy_graph_binary(graph, HY_OP_LT, pivot_size, hy_graph_unary(graph, HY_OP_ABS, *below));
  swap_rows_if(equations, *pivot == HY_NODE_ZERO ? HY_NODE_ONE : is_larger, k, row, k);
  /* Both may be 0 while a later row holds the pivot. */
  const HyNode factor = hy_graph_select(graph, *pivot, hy_sparse_div(graph, *below, *pivot), HY_NODE_ZERO);
  subtract_row(equations, row, k, factor, k + 1);
  return (hy_graph_size(graph) - size) * (hy_node_moves(graph, factor) ? MOVING_WEIGHT : 1);
}

/* Gaussian elimination. FALSE if it would cost too much. */
static gboolean triangulate(const Equations *equations) {
  gsize cost = 0;
  for (guint k = 0; k < equations->n; k++)
    for (guint row = k + 1; row < equations->n && cost <= MOST_OPERATIONS; row++)
      if (row_of(equations, row)[k] != HY_NODE_ZERO)
        cost += eliminate(equations, k, row);
  return cost <= MOST_OPERATIONS;
}

static void substitute_back(const Equations *equations, guint side, HyNode *solution) {
  HyGraph *graph = equations->graph;
  for (guint row = equations->n; row-- > 0;) {
    const HyNode *entries = row_of(equations, row);
    HyNode rest = entries[equations->n + side];
    for (guint k = row + 1; k < equations->n; k++)
      if (entries[k] != HY_NODE_ZERO)
        rest = hy_sparse_sub(graph, rest, hy_sparse_mul(graph, entries[k], solution[k]));
    solution[row] = hy_graph_binary(graph, HY_OP_DIV, rest, entries[row]);
  }
}

/* Constant coefficients are reduced as numbers, since as nodes each of the n³ steps would stay in the graph.
 * A row has n of them, and last its first size. */
static double *numbers_of(const Equations *equations, double *numbers, guint row) {
  return numbers + (gsize)row * (equations->n + 1);
}

/* The row from `rank` on that is largest in the column, or n. What is only rounding becomes 0. */
static guint find_pivot(const Equations *equations, double *numbers, guint rank, guint column) {
  const guint n = equations->n;
  guint best = n;
  double largest = 0;
  for (guint row = rank; row < n; row++) {
    double *entries = numbers_of(equations, numbers, row);
    if (fabs(entries[column]) <= 16 * n * DBL_EPSILON * entries[n]) {
      entries[column] = 0;
    } else if (fabs(entries[column]) > largest) {
      largest = fabs(entries[column]);
      best = row;
    }
  }
  return best;
}

/* Clears a column below `rank`, and returns whether it had a pivot. */
static gboolean reduce_column(const Equations *equations, double *numbers, guint rank, guint column) {
  const guint n = equations->n, best = find_pivot(equations, numbers, rank, column);
  if (best == n)
    return FALSE;
  double *pivot = numbers_of(equations, numbers, rank);
  cblas_dswap((int)n + 1, pivot, 1, numbers_of(equations, numbers, best), 1);
  swap_rows_if(equations, HY_NODE_ONE, rank, best, n);
  for (guint row = rank + 1; row < n; row++) {
    double *entries = numbers_of(equations, numbers, row);
    const double factor = entries[column] / pivot[column];
    if (factor == 0)
      continue;
    cblas_daxpy((int)(n - column), -factor, pivot + column, 1, entries + column, 1);
    entries[column] = 0;
    subtract_row(equations, row, rank, hy_graph_constant(equations->graph, factor), n);
  }
  return TRUE;
}

/* Sets the coefficients to the echelon form of `mass`, and returns its rank. The later rows are algebraic. */
static guint reduce(const Equations *equations, const double *mass) {
  const guint n = equations->n;
  g_autofree double *numbers = g_new0(double, (gsize)n *(n + 1));
  for (guint row = 0; row < n; row++) {
    double *entries = numbers_of(equations, numbers, row);
    for (guint column = 0; column < n; column++) {
      entries[column] = mass[(gsize)column * n + row];
      entries[n] = fmax(entries[n], fabs(entries[column]));
    }
  }
  guint rank = 0;
  for (guint column = 0; column < n; column++)
    rank += reduce_column(equations, numbers, rank, column);
  /* Adding 0 turns -0 into 0. */
  for (guint row = 0; row < n; row++)
    for (guint column = 0; column < n; column++)
      row_of(equations, row)[column] =
          hy_graph_constant(equations->graph, numbers_of(equations, numbers, row)[column] + 0.0);
  return rank;
}

/* 0 = g becomes dg/dx x' = -dg/dt, and for Newton's step dg/dx dx = -g. */
static void differentiate_constraints(const Equations *equations, guint rank) {
  const guint n = equations->n;
  HyGraph *graph = equations->graph;
  g_autofree HyNode *direction = g_new0(HyNode, n + 1);
  for (guint row = rank; row < n; row++)
    row_of(equations, row)[n + 1] = hy_graph_unary(graph, HY_OP_NEG, row_of(equations, row)[n]);
  for (guint k = 0; k <= n; k++) {
    direction[k] = HY_NODE_ONE;
    g_autoptr(HyDerivative) partial = hy_derivative_new(graph, direction, n, direction[n]);
    direction[k] = HY_NODE_ZERO;
    for (guint row = rank; row < n; row++) {
      HyNode *entries = row_of(equations, row);
      entries[k] = hy_derivative_of(partial, entries[k < n ? n : n + 1]);
    }
  }
}

/* NULL unless the entries depend on parameters alone. */
static double *constant_values(const HyGraph *graph, const HyNode *mass, gsize count,
                               const double *parameters) {
  for (gsize i = 0; i < count; i++)
    if (hy_graph_uses(graph, mass[i]) & ~(HY_USES_PARAMETER | HY_USES_FAULT))
      return NULL;
  g_autoptr(HyFormula) formula = hy_formula_new(graph, mass, count);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, parameters);
  double *values = g_new(double, count);
  hy_bound_formula_run(bound, 0, 0, NULL, values);
  return values;
}

void hy_field_apply_mass(HyField *field, const HyNode *mass, const double *parameters) {
  const guint n = field->n_states;
  const gsize count = (gsize)n * n;
  g_autofree double *values = constant_values(field->graph, mass, count, parameters);
  g_autofree HyNode *entries = g_new0(HyNode, count + 2 * (gsize)n);
  const Equations equations = {field->graph, n, entries};
  for (guint row = 0; row < n; row++) {
    for (guint column = 0; column < n; column++)
      row_of(&equations, row)[column] = mass[(gsize)column * n + row];
    row_of(&equations, row)[n] = field->rates[row];
    field->rates[row] = HY_NODE_ZERO;
  }

  const guint rank = values != NULL ? reduce(&equations, values) : n;
  if (rank < n)
    differentiate_constraints(&equations, rank);
  field->elimination[0] = hy_graph_size(field->graph);
  field->mass_is_too_large = !triangulate(&equations);
  field->elimination[1] = hy_graph_size(field->graph);
  if (field->mass_is_too_large)
    return;
  substitute_back(&equations, 0, field->rates);
  if (rank < n) {
    field->corrections = g_new0(HyNode, n);
    substitute_back(&equations, 1, field->corrections);
  }
}
