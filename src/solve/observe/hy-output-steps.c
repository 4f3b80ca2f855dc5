#include "solve/observe/hy-output-steps.h"

#include "expr/hy-walk.h"

#include <math.h>

struct HyOutputSteps {
  HyFormula *stairs;
  HyBoundFormula *bound;
  double *marked, *others;
};

/* A whole number that changes wherever the node may step, or HY_NODE_NONE. */
static HyNode stair_of(HyGraph *graph, HyNode node) {
  const HyOp op = hy_graph_op(graph, node);
  switch (op) {
  case HY_OP_LT:
  case HY_OP_LE:
  case HY_OP_SIGN:
  case HY_OP_FLOOR:
  case HY_OP_CEIL:
  case HY_OP_ROUND:
  case HY_OP_FIX:
  case HY_OP_TICK:
  case HY_OP_SEARCH:
    return node;
  case HY_OP_MOD:
  case HY_OP_REM:
    return hy_graph_unary(graph, op == HY_OP_MOD ? HY_OP_FLOOR : HY_OP_FIX,
                          hy_graph_binary(graph, HY_OP_DIV, hy_graph_operand(graph, node, 0),
                                          hy_graph_operand(graph, node, 1)));
  case HY_OP_ATAN2:
    return hy_graph_unary(graph, HY_OP_SIGN, node);
  case HY_OP_DIV:
    return hy_graph_op(graph, hy_graph_operand(graph, node, 1)) == HY_OP_ABS
               ? hy_graph_unary(graph, HY_OP_SIGN, node)
               : HY_NODE_NONE;
  default:
    return HY_NODE_NONE;
  }
}

HyOutputSteps *hy_output_steps_new(HyGraph *graph, const HyNode *outputs, guint count) {
  g_autoptr(GArray) reached = hy_graph_reach(graph, outputs, count);
  g_autoptr(GArray) stairs = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint i = 0; i < reached->len; i++) {
    const HyNode stair = stair_of(graph, g_array_index(reached, HyNode, i));
    if (stair != HY_NODE_NONE && hy_node_moves(graph, stair))
      g_array_append_val(stairs, stair);
  }
  if (stairs->len == 0)
    return NULL;
  HyOutputSteps *steps = g_new(HyOutputSteps, 1);
  *steps = (HyOutputSteps){hy_formula_new(graph, (const HyNode *)stairs->data, stairs->len), NULL,
                           g_new0(double, stairs->len), g_new0(double, stairs->len)};
  return steps;
}

void hy_output_steps_free(HyOutputSteps *steps) {
  hy_bound_formula_free(steps->bound);
  hy_formula_unref(steps->stairs);
  g_free(steps->marked);
  g_free(steps->others);
  g_free(steps);
}

void hy_output_steps_bind(HyOutputSteps *steps, const double *parameters) {
  hy_bound_formula_free(steps->bound);
  steps->bound = hy_formula_bind(steps->stairs, parameters);
}

void hy_output_steps_mark(HyOutputSteps *steps, double t, double j, const double *x) {
  hy_bound_formula_run(steps->bound, t, j, x, steps->marked);
}

gboolean hy_output_steps_differ(HyOutputSteps *steps, double t, double j, const double *x) {
  hy_bound_formula_run(steps->bound, t, j, x, steps->others);
  for (guint i = 0; i < hy_formula_count(steps->stairs); i++)
    if (islessgreater(steps->marked[i], steps->others[i]))
      return TRUE;
  return FALSE;
}
