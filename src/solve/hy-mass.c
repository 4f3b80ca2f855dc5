/* Solving M x' = f for x' within the graph, so that the result can be differentiated and bounded like any
 * other f. Where M is constant and singular, each algebraic equation g = 0 is replaced by g' = 0. */
#include "hy-field.h"

#include "hy-derivative.h"

#include <float.h>
#include <math.h>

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

/* Gaussian elimination, in which selects do the pivoting. */
static void triangulate(const Equations *equations) {
  HyGraph *graph = equations->graph;
  for (guint k = 0; k < equations->n; k++)
    for (guint row = k + 1; row < equations->n; row++) {
      const HyNode pivot = row_of(equations, k)[k], below = row_of(equations, row)[k];
      if (below == HY_NODE_ZERO)
        continue;
      const HyNode is_larger = hy_graph_binary(graph, HY_OP_LT, hy_graph_unary(graph, HY_OP_ABS, pivot),
                                               hy_graph_unary(graph, HY_OP_ABS, below));
      swap_rows_if(equations, pivot == HY_NODE_ZERO ? HY_NODE_ONE : is_larger, k, row, k);
      const HyNode rest = row_of(equations, row)[k];
      const HyNode factor = hy_sparse_div(graph, rest, row_of(equations, k)[k]);
      /* Both may be 0 while a later row holds the pivot. */
      subtract_row(equations, row, k, hy_graph_select(graph, rest, factor, HY_NODE_ZERO), k + 1);
    }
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

static double number_at(const Equations *equations, guint row, guint column) {
  double value = 0;
  hy_graph_is_constant(equations->graph, row_of(equations, row)[column], &value);
  return value;
}

/* Clears a column below `rank`, and returns whether it had a pivot. `sizes` has each row's first size. */
static gboolean reduce_column(const Equations *equations, guint rank, guint column, double *sizes) {
  guint best = rank;
  double largest = 0;
  for (guint row = rank; row < equations->n; row++) {
    const double size = fabs(number_at(equations, row, column));
    if (size <= 16 * equations->n * DBL_EPSILON * sizes[row]) {
      row_of(equations, row)[column] = HY_NODE_ZERO;
    } else if (size > largest) {
      largest = size;
      best = row;
    }
  }
  if (largest == 0)
    return FALSE;
  swap_rows_if(equations, HY_NODE_ONE, rank, best, 0);
  const double size = sizes[best];
  sizes[best] = sizes[rank];
  sizes[rank] = size;
  for (guint row = rank + 1; row < equations->n; row++) {
    const double factor = number_at(equations, row, column) / number_at(equations, rank, column);
    if (factor != 0)
      subtract_row(equations, row, rank, hy_graph_constant(equations->graph, factor), column + 1);
    row_of(equations, row)[column] = HY_NODE_ZERO;
  }
  return TRUE;
}

/* Brings constant coefficients to echelon form and returns their rank. The later rows are algebraic. */
static guint reduce(const Equations *equations) {
  g_autofree double *sizes = g_new0(double, equations->n);
  for (guint row = 0; row < equations->n; row++)
    for (guint column = 0; column < equations->n; column++)
      sizes[row] = fmax(sizes[row], fabs(number_at(equations, row, column)));
  guint rank = 0;
  for (guint column = 0; column < equations->n; column++)
    rank += reduce_column(equations, rank, column, sizes);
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

/* Replaces the entries with their values, if they depend on parameters alone. */
static gboolean make_constant(HyGraph *graph, HyNode *mass, gsize count, const double *parameters) {
  for (gsize i = 0; i < count; i++)
    if (hy_graph_uses(graph, mass[i]) & ~(HY_USES_PARAMETER | HY_USES_FAULT))
      return FALSE;
  g_autoptr(HyFormula) formula = hy_formula_new(graph, mass, count);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, parameters);
  g_autofree double *values = g_new(double, count);
  hy_bound_formula_run(bound, 0, 0, NULL, values);
  for (gsize i = 0; i < count; i++)
    mass[i] = values[i] == 0 ? HY_NODE_ZERO : hy_graph_constant(graph, values[i]);
  return TRUE;
}

void hy_field_apply_mass(HyField *field, const HyNode *mass, const double *parameters) {
  const guint n = field->n_states;
  const gsize count = (gsize)n * n;
  g_autofree HyNode *matrix = g_memdup2(mass, count * sizeof(HyNode));
  const gboolean is_constant = make_constant(field->graph, matrix, count, parameters);
  g_autofree HyNode *entries = g_new0(HyNode, count + 2 * (gsize)n);
  const Equations equations = {field->graph, n, entries};
  for (guint row = 0; row < n; row++) {
    for (guint column = 0; column < n; column++)
      row_of(&equations, row)[column] = matrix[(gsize)column * n + row];
    row_of(&equations, row)[n] = field->rates[row];
  }

  const guint rank = is_constant ? reduce(&equations) : n;
  if (rank < n)
    differentiate_constraints(&equations, rank);
  triangulate(&equations);
  substitute_back(&equations, 0, field->rates);
  if (rank < n) {
    field->corrections = g_new0(HyNode, n);
    substitute_back(&equations, 1, field->corrections);
  }
}
