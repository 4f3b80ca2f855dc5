#include "solve/plan/hy-elimination.h"

#include "expr/hy-linear.h"
#include "expr/hy-walk.h"
#include "expr/hy-watchdog.h"

#include <gsl/gsl_cblas.h>

#define MAX_OPERATIONS 20000000
/* An operation that moves with the flow will have derivatives too. */
#define MOVING_WEIGHT 5
#define DEEPEST_MULTIPLE 12
#define MAX_FULL_ROWS 500
#define STEPS_PER_SPARSE_ENTRY 8

HyEquations hy_equations_new(HyGraph *graph, guint n) {
  return (HyEquations){graph, n, g_new0(HyNode, (gsize)n * (n + 2))};
}

void hy_equations_clear(HyEquations *equations) {
  g_free(equations->entries);
}

void hy_equations_subtract(const HyEquations *equations, guint row, guint pivot_row, HyNode factor,
                           guint from) {
  HyNode *target = hy_equations_row(equations, row);
  const HyNode *source = hy_equations_row(equations, pivot_row);
  for (guint k = from; k < equations->n + 2; k++)
    if (source[k] != HY_NODE_ZERO)
      target[k] =
          hy_sparse_sub(equations->graph, target[k], hy_sparse_mul(equations->graph, factor, source[k]));
}

void hy_equations_swap_if(const HyEquations *equations, HyNode condition, guint first, guint second,
                          guint from) {
  HyNode *a = hy_equations_row(equations, first), *b = hy_equations_row(equations, second);
  for (guint k = from; k < equations->n + 2 && condition != HY_NODE_ZERO; k++) {
    const HyNode was_first = a[k];
    a[k] = hy_graph_select(equations->graph, condition, b[k], was_first);
    b[k] = hy_graph_select(equations->graph, condition, was_first, b[k]);
  }
}

/* fixed * moving, where `moving` is 1 if nothing moves. */
typedef struct {
  HyNode fixed, moving;
} Multiple;

static Multiple as_multiple(HyGraph *graph, HyNode node, guint depth) {
  if (!hy_node_moves(graph, node))
    return (Multiple){node, HY_NODE_ONE};
  const Multiple whole = {HY_NODE_ONE, node};
  const HyOp op = hy_graph_op(graph, node);
  const gboolean is_sum = op == HY_OP_ADD || op == HY_OP_SUB, is_product = op == HY_OP_MUL || op == HY_OP_DIV;
  if (depth == DEEPEST_MULTIPLE || !(is_sum || is_product || op == HY_OP_NEG))
    return whole;
  const Multiple a = as_multiple(graph, hy_graph_operand(graph, node, 0), depth + 1);
  if (op == HY_OP_NEG)
    return (Multiple){hy_graph_unary(graph, op, a.fixed), a.moving};
  const Multiple b = as_multiple(graph, hy_graph_operand(graph, node, 1), depth + 1);
  if (is_sum && a.moving != b.moving)
    return whole;
  return (Multiple){hy_graph_binary(graph, op, a.fixed, b.fixed),
                    is_sum ? a.moving : hy_graph_binary(graph, op, a.moving, b.moving)};
}

HyNode hy_equations_factor_out(const HyEquations *equations, guint column) {
  g_autofree HyNode *multiples = g_new0(HyNode, equations->n);
  HyNode common = HY_NODE_NONE;
  for (guint row = 0; row < equations->n; row++) {
    const HyNode entry = hy_equations_row(equations, row)[column];
    if (entry == HY_NODE_ZERO)
      continue;
    const Multiple multiple = as_multiple(equations->graph, entry, 0);
    if (common != HY_NODE_NONE && multiple.moving != common)
      return HY_NODE_ONE;
    common = multiple.moving;
    multiples[row] = multiple.fixed;
  }
  for (guint row = 0; row < equations->n; row++)
    hy_equations_row(equations, row)[column] = multiples[row];
  return common != HY_NODE_NONE ? common : HY_NODE_ONE;
}

/* Clears the entry of `row` below the diagonal in column k. Returns its cost. */
static gsize eliminate(const HyEquations *equations, guint k, guint row, gboolean pivots) {
  HyGraph *graph = equations->graph;
  const gsize size = hy_graph_size(graph);
  const HyNode *pivot = &hy_equations_row(equations, k)[k], *below = &hy_equations_row(equations, row)[k];
  if (pivots) {
    const HyNode pivot_size = hy_graph_unary(graph, HY_OP_ABS, *pivot);
    const HyNode is_larger =
        hy_graph_binary(graph, HY_OP_LT, pivot_size, hy_graph_unary(graph, HY_OP_ABS, *below));
    hy_equations_swap_if(equations, *pivot == HY_NODE_ZERO ? HY_NODE_ONE : is_larger, k, row, k);
  }
  HyNode factor = hy_sparse_div(graph, *below, *pivot);
  /* Both may be 0 while a later row holds the pivot. */
  if (pivots)
    factor = hy_graph_select(graph, *pivot, factor, HY_NODE_ZERO);
  hy_equations_subtract(equations, row, k, factor, k + 1);
  return (hy_graph_size(graph) - size) * (hy_node_moves(graph, factor) ? MOVING_WEIGHT : 1);
}

/* As nodes, each of the n³ steps would stay in the graph. FALSE unless all coefficients are constants. */
static gboolean triangulate_numbers(const HyEquations *equations) {
  const gsize n = equations->n;
  g_autofree double *numbers = g_new0(double, n *n);
  for (gsize row = 0; row < n; row++)
    for (gsize column = 0; column < n; column++)
      if (!hy_graph_is_constant(equations->graph, hy_equations_row(equations, row)[column],
                                &numbers[row * n + column]))
        return FALSE;
  for (gsize k = 0; k < n; k++) {
    const double *pivot = numbers + k * n;
    for (gsize column = k; column < n; column++)
      hy_equations_row(equations, k)[column] = hy_graph_constant(equations->graph, pivot[column] + 0.0);
    for (gsize row = k + 1; row < n; row++) {
      double *entries = numbers + row * n;
      if (entries[k] == 0)
        continue;
      const double factor = entries[k] / pivot[k];
      cblas_daxpy((int)(n - k), -factor, pivot + k, 1, entries + k, 1);
      hy_equations_subtract(equations, row, k, hy_graph_constant(equations->graph, factor), n);
    }
  }
  return TRUE;
}

gboolean hy_equations_triangulate(const HyEquations *equations, gboolean pivots) {
  if (!pivots && triangulate_numbers(equations))
    return TRUE;
  gsize cost = 0;
  for (guint k = 0; k < equations->n && hy_graph_may_work(equations->graph, equations->n); k++)
    for (guint row = k + 1;
         row < equations->n && cost <= MAX_OPERATIONS && !hy_graph_is_abandoned(equations->graph); row++)
      if (hy_equations_row(equations, row)[k] != HY_NODE_ZERO)
        cost += eliminate(equations, k, row, pivots);
  return cost <= MAX_OPERATIONS;
}

void hy_equations_solve(const HyEquations *equations, guint side, HyNode *solution) {
  HyGraph *graph = equations->graph;
  for (guint row = equations->n; row-- > 0 && hy_graph_may_work(graph, equations->n);) {
    const HyNode *entries = hy_equations_row(equations, row);
    HyNode rest = entries[equations->n + side];
    for (guint k = row + 1; k < equations->n; k++)
      if (entries[k] != HY_NODE_ZERO)
        rest = hy_sparse_sub(graph, rest, hy_sparse_mul(graph, entries[k], solution[k]));
    solution[row] = hy_graph_binary(graph, HY_OP_DIV, rest, entries[row]);
  }
}

gboolean hy_equations_are_constant(const HyEquations *equations) {
  for (guint row = 0; row < equations->n; row++)
    for (guint column = 0; column < equations->n; column++)
      if (!hy_graph_is_constant(equations->graph, hy_equations_row(equations, row)[column], NULL))
        return FALSE;
  return TRUE;
}

/* Eliminates on the pattern of the zeros alone. */
gboolean hy_equations_are_full(const HyEquations *equations, gboolean pivots) {
  const gsize n = equations->n, most_steps = STEPS_PER_SPARSE_ENTRY * n * n;
  if (n > MAX_FULL_ROWS)
    return FALSE;
  g_autofree guint8 *pattern = g_new0(guint8, n * n);
  for (gsize i = 0; i < n * n; i++)
    pattern[i] = hy_equations_row(equations, i / n)[i % n] != HY_NODE_ZERO;
  gsize steps = 0;
  for (gsize k = 0; k < n && steps <= most_steps; k++)
    for (guint8 *pivot = pattern + k * n, *row = pivot + n; row < pattern + n * n; row += n)
      for (gsize column = k + 1; row[k] && column < n; column++) {
        row[column] |= pivot[column];
        pivot[column] |= pivots && row[column];
        steps += pivot[column];
      }
  return steps > most_steps;
}

HyNode hy_equations_call(const HyEquations *equations, guint side, HyNode *solution) {
  const gsize n = equations->n;
  g_autofree HyNode *inputs = g_new0(HyNode, n * (n + 1));
  for (guint row = 0; row < n; row++) {
    memcpy(inputs + row * n, hy_equations_row(equations, row), n * sizeof(HyNode));
    inputs[n * n + row] = hy_equations_row(equations, row)[n + side];
  }
  const HyNode call = hy_graph_solve(equations->graph, inputs, n);
  for (guint i = 0; i < n; i++)
    solution[i] = hy_call_result(call, i);
  return hy_call_result(call, n);
}
