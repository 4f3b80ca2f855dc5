/* Building operations, folded and simplified where that changes no value. */
#include "expr/hy-graph-private.h"

#include <math.h>
#include <string.h>

HyNode hy_graph_truth(HyGraph *graph, HyNode a) {
  return graph->nodes[a].is_boolean ? a : hy_graph_binary(graph, HY_OP_NE, a, HY_NODE_ZERO);
}

HyNode hy_graph_unary(HyGraph *graph, HyOp op, HyNode a) {
  g_return_val_if_fail(hy_op_is_unary(op), HY_NODE_ZERO);
  double value = 0;
  if (hy_graph_is_constant(graph, a, &value))
    return hy_graph_constant(graph, hy_op_apply(op, value, 0));
  const HyNodeData operand = graph->nodes[a];
  if (op == HY_OP_NOT && !operand.is_boolean)
    return hy_graph_binary(graph, HY_OP_EQ, a, HY_NODE_ZERO);
  if ((op == HY_OP_NEG || op == HY_OP_NOT) && operand.op == op)
    return operand.a;
  if (op == HY_OP_ABS && (operand.op == HY_OP_ABS || operand.op == HY_OP_NEG))
    return hy_graph_unary(graph, op, operand.a);
  return hy_graph_intern(graph, op, a, 0, 0);
}

/* A constant on the right decides only if the left needs no fault. */
static HyNode logic(HyGraph *graph, HyOp op, HyNode a, HyNode b) {
  const HyNode decisive = op == HY_OP_AND ? HY_NODE_ZERO : HY_NODE_ONE;
  a = hy_graph_truth(graph, a);
  b = hy_graph_truth(graph, b);
  if (a <= HY_NODE_ONE)
    return a == decisive ? a : b;
  if (a == b || (b <= HY_NODE_ONE && b != decisive))
    return a;
  if (b == decisive && !(graph->nodes[a].uses & HY_USES_FAULT))
    return b;
  return hy_graph_intern(graph, op, a, b, 0);
}

static HyNode power(HyGraph *graph, HyNode a, HyNode b) {
  double exponent = 0;
  if (b == HY_NODE_ONE)
    return a;
  if (hy_graph_is_constant(graph, b, &exponent) && exponent == 2)
    return hy_graph_binary(graph, HY_OP_MUL, a, a);
  return hy_graph_intern(graph, HY_OP_POW, a, b, 0);
}

/* For an operation whose operands may change places, with a <= b. */
static HyNode symmetric(HyGraph *graph, HyOp op, HyNode a, HyNode b) {
  if ((op == HY_OP_ADD && a == HY_NODE_ZERO) || (op == HY_OP_MUL && a == HY_NODE_ONE))
    return b;
  if ((op == HY_OP_MIN || op == HY_OP_MAX) && a == b)
    return a;
  if (op == HY_OP_EQ && a <= HY_NODE_ONE && graph->nodes[b].is_boolean)
    return a == HY_NODE_ONE ? b : hy_graph_unary(graph, HY_OP_NOT, b);
  return hy_graph_intern(graph, op, a, b, 0);
}

HyNode hy_graph_binary(HyGraph *graph, HyOp op, HyNode a, HyNode b) {
  g_return_val_if_fail(hy_op_is_binary(op), HY_NODE_ZERO);
  double x = 0, y = 0;
  if (hy_graph_is_constant(graph, a, &x) && hy_graph_is_constant(graph, b, &y))
    return hy_graph_constant(graph, hy_op_apply(op, x, y));
  switch (op) {
  case HY_OP_GT:
    return hy_graph_intern(graph, HY_OP_LT, b, a, 0);
  case HY_OP_GE:
    return hy_graph_intern(graph, HY_OP_LE, b, a, 0);
  case HY_OP_NE:
    return hy_graph_unary(graph, HY_OP_NOT, hy_graph_binary(graph, HY_OP_EQ, a, b));
  case HY_OP_AND:
  case HY_OP_OR:
    return logic(graph, op, a, b);
  case HY_OP_POW:
    return power(graph, a, b);
  case HY_OP_ADD:
  case HY_OP_MUL:
  case HY_OP_MIN:
  case HY_OP_MAX:
  case HY_OP_HYPOT:
  case HY_OP_EQ:
    return symmetric(graph, op, MIN(a, b), MAX(a, b));
  default:
    if ((op == HY_OP_SUB && b == HY_NODE_ZERO) || (op == HY_OP_DIV && b == HY_NODE_ONE))
      return a;
    return hy_graph_intern(graph, op, a, b, 0);
  }
}

HyNode hy_graph_select(HyGraph *graph, HyNode condition, HyNode if_true, HyNode if_false) {
  condition = hy_graph_truth(graph, condition);
  if (condition <= HY_NODE_ONE)
    return condition == HY_NODE_ONE ? if_true : if_false;
  if (if_true == if_false)
    return if_true;
  if (graph->nodes[condition].op == HY_OP_NOT)
    return hy_graph_select(graph, graph->nodes[condition].a, if_false, if_true);
  if (if_true == HY_NODE_ONE && graph->nodes[if_false].is_boolean)
    return logic(graph, HY_OP_OR, condition, if_false);
  if (if_false == HY_NODE_ZERO && graph->nodes[if_true].is_boolean)
    return logic(graph, HY_OP_AND, condition, if_true);
  if (if_true == HY_NODE_ZERO && graph->nodes[if_false].is_boolean)
    return logic(graph, HY_OP_AND, hy_graph_unary(graph, HY_OP_NOT, condition), if_false);
  return hy_graph_intern(graph, HY_OP_SELECT, condition, if_true, if_false);
}

double *hy_graph_constant_values(const HyGraph *graph, const HyNode *nodes, guint count) {
  g_autofree double *values = g_new(double, count + 1);
  for (guint i = 0; i < count; i++)
    if (!hy_graph_is_constant(graph, nodes[i], &values[i]))
      return NULL;
  return g_steal_pointer(&values);
}

void hy_graph_call(HyGraph *graph, HyRoutine routine, const guint shape[4], const HyNode *inputs,
                   guint n_inputs, HyNode *results, guint n_results) {
  g_autofree double *numbers = hy_graph_constant_values(graph, inputs, n_inputs);
  if (numbers != NULL) {
    g_autofree double *values = g_new(double, n_results + 1);
    routine(shape, numbers, values);
    for (guint i = 0; i < n_results; i++)
      results[i] = hy_graph_constant(graph, values[i]);
    return;
  }
  HyRoutineCall call = {.routine = routine, .n_results = n_results};
  memcpy(call.shape, shape, sizeof call.shape);
  const HyNode node = hy_graph_intern_call(graph, &call, inputs, n_inputs);
  for (guint i = 0; i < n_results; i++)
    results[i] = node + 1 + i;
}

HyNode hy_graph_rebuild(HyGraph *graph, const HyGraph *source, HyNode node, const HyNode *operands) {
  const HyNodeData data = source->nodes[node];
  if (data.op == HY_OP_NUMBERS && graph != source)
    return hy_graph_intern_numbers(graph, g_ptr_array_index(source->tables, data.a));
  if (hy_op_is_leaf(data.op))
    return hy_graph_intern(graph, data.op, data.a, data.b, data.c);
  if (hy_op_is_unary(data.op))
    return hy_graph_unary(graph, data.op, operands[0]);
  if (hy_op_is_binary(data.op))
    return hy_graph_binary(graph, data.op, operands[0], operands[1]);
  switch (data.op) {
  case HY_OP_SELECT:
    return hy_graph_select(graph, operands[0], operands[1], operands[2]);
  case HY_OP_LOOKUP:
    return hy_graph_lookup(graph, operands[0], operands[1], operands[2]);
  case HY_OP_SEARCH:
    return hy_graph_search(graph, operands[0], operands[1]);
  case HY_OP_LIST:
    return hy_graph_table_of_nodes(graph, operands, data.c);
  case HY_OP_CALL:
    return hy_graph_intern_call(graph, &g_array_index(source->calls, HyRoutineCall, data.a), operands,
                                data.c);
  default:
    /* A rewriter may have put a plain value in the place of the whole call. */
    return graph->nodes[operands[0]].op == HY_OP_CALL ? operands[0] + 1 + data.b : operands[0];
  }
}

HyNode hy_graph_with_operands(HyGraph *graph, HyNode node, const HyNode *operands) {
  return hy_graph_rebuild(graph, graph, node, operands);
}
