#include "eval/core/hy-evaluator.h"
#include "eval/values/hy-storage.h"

static HyScalar box(HyNode node) {
  return (HyScalar){.bits = (guint64)HY_SCALAR_NODE_TAG << 32 | node};
}

HyScalar hy_from_node(const HyEvaluator *ev, HyNode node) {
  double number;
  return hy_graph_is_constant(ev->graph, node, &number) ? hy_number(number) : box(node);
}

HyNode hy_to_node(HyEvaluator *ev, HyScalar a) {
  return hy_is_number(a) ? hy_graph_constant(ev->graph, a.number) : (HyNode)a.bits;
}

HyUses hy_uses(const HyEvaluator *ev, HyScalar a) {
  return hy_is_number(a) ? 0 : hy_graph_uses(ev->graph, (HyNode)a.bits);
}

HyScalar hy_unary(HyEvaluator *ev, HyOp op, HyScalar a) {
  if (hy_is_number(a))
    return hy_number(hy_op_apply(op, a.number, 0));
  if (!hy_graph_has_room(ev))
    return hy_number(NAN);
  return hy_from_node(ev, hy_graph_unary(ev->graph, op, (HyNode)a.bits));
}

HyScalar hy_binary(HyEvaluator *ev, HyOp op, HyScalar a, HyScalar b) {
  if (hy_is_number(a) && hy_is_number(b))
    return hy_number(hy_op_apply(op, a.number, b.number));
  if (!hy_graph_has_room(ev))
    return hy_number(NAN);
  HyNode left = hy_to_node(ev, a);
  return hy_from_node(ev, hy_graph_binary(ev->graph, op, left, hy_to_node(ev, b)));
}

HyScalar hy_truth(HyEvaluator *ev, HyScalar a) {
  if (hy_is_number(a))
    return hy_number(a.number != 0);
  return hy_graph_has_room(ev) ? hy_from_node(ev, hy_graph_truth(ev->graph, (HyNode)a.bits)) : hy_number(0);
}

/* Within one side of a select, another on the same condition is decided. */
static HyNode side_of(const HyGraph *graph, HyNode condition, HyNode node, guint side) {
  if (hy_graph_op(graph, node) == HY_OP_SELECT && hy_graph_operand(graph, node, 0) == condition)
    return hy_graph_operand(graph, node, side);
  return node;
}

HyScalar hy_select(HyEvaluator *ev, HyScalar condition, HyScalar if_true, HyScalar if_false) {
  if (hy_is_number(condition))
    return condition.number != 0 ? if_true : if_false;
  if (hy_same(if_true, if_false))
    return if_true;
  if (!hy_graph_has_room(ev))
    return hy_number(NAN);
  HyNode test = (HyNode)condition.bits;
  HyNode a = side_of(ev->graph, test, hy_to_node(ev, if_true), 1);
  HyNode b = side_of(ev->graph, test, hy_to_node(ev, if_false), 2);
  return hy_from_node(ev, hy_graph_select(ev->graph, test, a, b));
}

gboolean hy_are_numbers(const HyScalar *values, gsize count) {
  for (gsize i = 0; i < count; i++)
    if (!hy_is_number(values[i]))
      return FALSE;
  return TRUE;
}

HyNode *hy_to_nodes(HyEvaluator *ev, const HyScalar *values, gsize count) {
  HyNode *nodes = g_new(HyNode, count + 1);
  for (gsize i = 0; i < count; i++)
    nodes[i] = hy_to_node(ev, values[i]);
  return nodes;
}

void hy_run_routine(HyEvaluator *ev, HyRoutine routine, const guint shape[4], const HyScalar *inputs,
                    guint n_inputs, HyScalar *results, guint n_results) {
  if (hy_are_numbers(inputs, n_inputs)) {
    routine(shape, (const double *)inputs, (double *)results);
    for (guint i = 0; i < n_results; i++)
      results[i] = hy_number(results[i].number);
    return;
  }
  if (!hy_graph_has_room(ev)) {
    for (guint i = 0; i < n_results; i++)
      results[i] = hy_number(NAN);
    return;
  }
  g_autofree HyNode *nodes = hy_to_nodes(ev, inputs, n_inputs);
  g_autofree HyNode *outcome = g_new(HyNode, n_results + 1);
  hy_graph_call(ev->graph, routine, shape, nodes, n_inputs, outcome, n_results);
  for (guint i = 0; i < n_results; i++)
    results[i] = hy_from_node(ev, outcome[i]);
}

HyNode *hy_value_nodes(HyEvaluator *ev, const HyValue *matrix) {
  return hy_to_nodes(ev, matrix->elements, hy_value_count(matrix));
}

const double *hy_value_numbers(const HyValue *value) {
  gboolean is_known =
      value->kind == HY_VALUE_MATRIX && hy_are_numbers(value->elements, hy_value_count(value));
  return is_known ? (const double *)value->elements : NULL;
}

HyUses hy_value_uses(const HyEvaluator *ev, const HyValue *matrix) {
  HyUses uses = 0;
  for (gsize i = 0; i < hy_value_count(matrix); i++)
    uses |= hy_uses(ev, matrix->elements[i]);
  return uses;
}
