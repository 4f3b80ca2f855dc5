/* Solving M x' = f for x'. Where M is constant and singular, each algebraic equation g = 0 is replaced by
 * g' = 0. */
#include "expr/hy-walk.h"
#include "solve/plan/hy-elimination.h"
#include "solve/plan/hy-vector-field.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <math.h>

/* Constant coefficients are reduced as numbers, since as nodes each of the n³ steps would stay in the graph.
 * A row has n of them, and last its first size. */
static double *numbers_of(const HyEquations *equations, double *numbers, guint row) {
  return numbers + (gsize)row * (equations->n + 1);
}

/* The row from `rank` on that is largest in the column, or n. What is only rounding becomes 0. */
static guint find_pivot(const HyEquations *equations, double *numbers, guint rank, guint column) {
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
static gboolean reduce_column(const HyEquations *equations, double *numbers, guint rank, guint column) {
  const guint n = equations->n, best = find_pivot(equations, numbers, rank, column);
  if (best == n)
    return FALSE;
  double *pivot = numbers_of(equations, numbers, rank);
  cblas_dswap((int)n + 1, pivot, 1, numbers_of(equations, numbers, best), 1);
  hy_equations_swap_if(equations, HY_NODE_ONE, rank, best, n);
  for (guint row = rank + 1; row < n; row++) {
    double *entries = numbers_of(equations, numbers, row);
    const double factor = entries[column] / pivot[column];
    if (factor == 0)
      continue;
    cblas_daxpy((int)(n - column), -factor, pivot + column, 1, entries + column, 1);
    entries[column] = 0;
    hy_equations_subtract(equations, row, rank, hy_graph_constant(equations->graph, factor), n);
  }
  return TRUE;
}

/* Sets the coefficients to the echelon form of `mass`, and returns its rank. The later rows are algebraic. */
static guint reduce(const HyEquations *equations, const double *mass) {
  const guint n = equations->n;
  if (!hy_graph_may_allocate(equations->graph, (gsize)n * (n + 1) * sizeof(double)))
    return n;
  g_autofree double *numbers = g_new0(double, (gsize)n *(n + 1));
  for (guint row = 0; row < n && hy_graph_may_work(equations->graph, n); row++) {
    double *entries = numbers_of(equations, numbers, row);
    for (guint column = 0; column < n; column++) {
      entries[column] = mass[(gsize)column * n + row];
      entries[n] = fmax(entries[n], fabs(entries[column]));
    }
  }
  guint rank = 0;
  for (guint column = 0; column < n && hy_graph_may_work(equations->graph, n); column++)
    rank += reduce_column(equations, numbers, rank, column);
  /* Adding 0 turns -0 into 0. */
  for (guint row = 0; row < n && !hy_graph_is_abandoned(equations->graph); row++)
    for (guint column = 0; column < n; column++)
      hy_equations_row(equations, row)[column] =
          hy_graph_constant(equations->graph, numbers_of(equations, numbers, row)[column] + 0.0);
  return rank;
}

/* 0 = g becomes dg/dx x' = -dg/dt, and for Newton's step dg/dx dx = -g. */
static void differentiate_constraints(const HyEquations *equations, guint rank) {
  const guint n = equations->n;
  HyGraph *graph = equations->graph;
  g_autofree HyNode *direction = g_new0(HyNode, n + 1);
  for (guint row = rank; row < n; row++)
    hy_equations_row(equations, row)[n + 1] =
        hy_graph_unary(graph, HY_OP_NEG, hy_equations_row(equations, row)[n]);
  for (guint k = 0; k <= n && hy_graph_may_work(graph, n); k++) {
    direction[k] = HY_NODE_ONE;
    g_autoptr(HyDerivative) partial = hy_derivative_new(graph, direction, n, direction[n]);
    direction[k] = HY_NODE_ZERO;
    for (guint row = rank; row < n; row++) {
      HyNode *entries = hy_equations_row(equations, row);
      entries[k] = hy_derivative_of(partial, entries[k < n ? n : n + 1]);
    }
  }
}

/* Clears from the algebraic rows each column that has a pivot in M. The other pivots are then those of the
 * algebraic equations alone, and where one is 0 the differential states still have their rates. */
static void separate_constraints(const HyEquations *equations, guint rank) {
  for (guint row = 0, column = 0; row < rank && hy_graph_may_work(equations->graph, equations->n); row++) {
    const HyNode *entries = hy_equations_row(equations, row);
    while (column + 1 < equations->n && entries[column] == HY_NODE_ZERO)
      column++;
    for (guint other = rank; other < equations->n; other++) {
      HyNode *entry = &hy_equations_row(equations, other)[column];
      if (*entry == HY_NODE_ZERO)
        continue;
      hy_equations_subtract(equations, other, row, hy_sparse_div(equations->graph, *entry, entries[column]),
                            column + 1);
      *entry = HY_NODE_ZERO;
    }
  }
}

/* Notes the pivots that may change. Returns the diagonal for the rates, in which one that is 0 makes its
 * state rest. */
static HyNode *note_pivots(HyVectorField *field, const HyEquations *equations) {
  HyGraph *graph = equations->graph;
  HyNode *diagonal = g_new0(HyNode, equations->n);
  field->pivots = g_new(HyNode, equations->n);
  for (guint k = 0; k < equations->n; k++) {
    const HyNode pivot = diagonal[k] = hy_equations_row(equations, k)[k];
    if (!(hy_graph_uses(graph, pivot) & (HY_USES_STATE | HY_USES_TIME)))
      continue;
    field->pivots[field->n_pivots++] = pivot;
    const HyNode is_regular =
        hy_graph_binary(graph, HY_OP_LT, HY_NODE_ZERO, hy_graph_unary(graph, HY_OP_ABS, pivot));
    diagonal[k] = hy_graph_select(graph, is_regular, pivot, hy_graph_constant(graph, INFINITY));
  }
  return diagonal;
}

/* Reads the echelon form. Returns for each state whether M x alone fixes it. */
static gboolean *classify_states(HyVectorField *field, const HyEquations *equations, guint rank) {
  const guint n = equations->n;
  gboolean *is_fixed = g_new0(gboolean, n);
  field->is_algebraic = g_new(gboolean, n);
  for (guint i = 0; i < n; i++)
    field->is_algebraic[i] = TRUE;
  for (guint row = rank; row-- > 0;) {
    guint n_free = 0, last_free = 0;
    for (guint column = 0; column < n; column++) {
      if (hy_equations_row(equations, row)[column] == HY_NODE_ZERO)
        continue;
      field->is_algebraic[column] = FALSE;
      n_free += !is_fixed[column];
      last_free = is_fixed[column] ? last_free : column;
    }
    is_fixed[last_free] |= n_free == 1;
  }
  return is_fixed;
}

static void note_constraints(HyVectorField *field, const HyEquations *equations, guint rank) {
  field->n_constraints = equations->n - rank;
  field->constraints = g_new(HyNode, field->n_constraints);
  for (guint k = 0; k < field->n_constraints; k++)
    field->constraints[k] = hy_equations_row(equations, rank + k)[equations->n];
}

/* NULL unless the entries depend on parameters alone. */
static double *constant_values(const HyGraph *graph, const HyNode *mass, gsize count,
                               const double *parameters) {
  for (gsize i = 0; i < count; i++)
    if (hy_graph_uses(graph, mass[i]) & ~(HY_USES_PARAMETER | HY_USES_FAULT))
      return NULL;
  g_autoptr(HyFormula) formula = hy_formula_new(graph, mass, count);
  if (!hy_graph_may_allocate(graph, count * sizeof(double)))
    return NULL;
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, parameters);
  double *values = g_new(double, count);
  hy_bound_formula_run(bound, 0, 0, NULL, values);
  return values;
}

void hy_vector_field_apply_mass(HyVectorField *field, const HyNode *mass, const double *parameters) {
  const guint n = field->n_states;
  const gsize count = (gsize)n * n;
  if (!hy_graph_may_allocate(field->graph, count * sizeof(HyNode)))
    return;
  g_autofree double *values = constant_values(field->graph, mass, count, parameters);
  if (!hy_graph_may_allocate(field->graph, count * sizeof(HyNode)))
    return;
  g_auto(HyEquations) equations = hy_equations_new(field->graph, n);
  for (guint row = 0; row < n && hy_graph_may_work(field->graph, n); row++) {
    for (guint column = 0; column < n; column++)
      hy_equations_row(&equations, row)[column] = mass[(gsize)column * n + row];
    hy_equations_row(&equations, row)[n] = field->rates[row];
    field->rates[row] = HY_NODE_ZERO;
  }

  if (values == NULL && hy_equations_are_full(&equations, TRUE)) {
    hy_equations_call(&equations, 0, field->rates);
    return;
  }
  const guint rank = values != NULL ? reduce(&equations, values) : n;
  g_autofree gboolean *is_fixed = NULL;
  if (rank < n) {
    is_fixed = classify_states(field, &equations, rank);
    note_constraints(field, &equations, rank);
    differentiate_constraints(&equations, rank);
    separate_constraints(&equations, rank);
  }
  field->elimination[0] = hy_graph_size(field->graph);
  field->mass_is_too_large = !hy_equations_triangulate(&equations, TRUE);
  g_autofree HyNode *diagonal = rank < n ? note_pivots(field, &equations) : NULL;
  field->elimination[1] = hy_graph_size(field->graph);
  if (field->mass_is_too_large)
    return;
  if (rank < n) {
    field->corrections = g_new0(HyNode, n);
    hy_equations_solve(&equations, 1, field->corrections);
    /* Elimination would leave them the rounding of the others' steps. */
    for (guint i = 0; i < n; i++)
      field->corrections[i] = is_fixed[i] ? HY_NODE_ZERO : field->corrections[i];
    for (guint k = 0; k < n; k++)
      hy_equations_row(&equations, k)[k] = diagonal[k];
  }
  hy_equations_solve(&equations, 0, field->rates);
}
