/* The plain number behind a size, a count or an index. One that depends on the state is found case by case.
 */
#include "eval/branches/hy-cases.h"
#include "eval/values/hy-indexing.h"

/* A count that depends on the state is tried from 0 to this. */
#define MAX_TRIED 100

static gboolean is_arithmetic(HyOp op) {
  return op == HY_OP_ADD || op == HY_OP_SUB || op == HY_OP_MUL || op == HY_OP_NEG;
}

/* Whether the node is a short formula in whole numbers, whose parts are best asked about one by one. */
static gboolean is_simple(const HyGraph *graph, HyNode node, guint *budget) {
  double number;
  if (*budget == 0)
    return FALSE;
  --*budget;
  if (hy_graph_is_constant(graph, node, &number))
    return number == floor(number);
  if (!is_arithmetic(hy_graph_op(graph, node)))
    return TRUE;
  for (guint i = 0; i < hy_graph_operand_count(graph, node); i++)
    if (!is_simple(graph, hy_graph_operand(graph, node, i), budget))
      return FALSE;
  return TRUE;
}

static gboolean try_whole_numbers(HyEvaluator *ev, HyScalar a, guint most, double *number) {
  for (guint k = 0; k <= most + 1; k++) {
    *number = k <= most ? k : -1.0;
    gboolean holds = FALSE;
    if (!hy_eval_decide(ev, hy_binary(ev, HY_OP_EQ, a, hy_number(*number)), &holds))
      return FALSE;
    if (holds)
      return TRUE;
  }
  return hy_eval_fail(
      ev, _("a size or an index here depends on the state, and is not a whole number from 0 to %u"), most);
}

static gboolean enumerate(HyEvaluator *ev, HyNode node, guint most, double *number) {
  const HyGraph *graph = ev->graph;
  gboolean holds = FALSE;
  while (hy_graph_op(graph, node) == HY_OP_SELECT) {
    if (!hy_eval_decide(ev, hy_from_node(ev, hy_graph_operand(graph, node, 0)), &holds))
      return FALSE;
    node = hy_graph_operand(graph, node, holds ? 1 : 2);
  }
  if (hy_graph_is_constant(graph, node, number))
    return TRUE;
  if (hy_graph_uses(graph, node) == HY_USES_FAULT)
    return hy_fail_on_fault(ev, node);
  HyOp op = hy_graph_op(graph, node);
  if (hy_op_has(op, HY_OP_GIVES_TRUTH)) {
    gboolean ok = hy_eval_decide(ev, hy_from_node(ev, node), &holds);
    *number = holds;
    return ok;
  }
  guint budget = 12;
  if (!is_arithmetic(op) || !is_simple(graph, node, &budget))
    return try_whole_numbers(ev, hy_from_node(ev, node), most, number);

  if (!hy_descend(ev))
    return FALSE;
  double operands[2] = {0};
  gboolean ok = TRUE;
  /* In k - 10, k may go ten further. */
  for (guint i = 0; (op == HY_OP_ADD || op == HY_OP_SUB) && i < 2; i++)
    if (hy_graph_is_constant(graph, hy_graph_operand(graph, node, i), number))
      most += (guint)fmin(fabs(*number), MAX_TRIED);
  for (guint i = 0; ok && i < (op == HY_OP_NEG ? 1u : 2u); i++)
    ok = enumerate(ev, hy_graph_operand(graph, node, i), most, &operands[i]);
  ev->budget.depth--;
  *number = hy_op_apply(op, operands[0], operands[1]);
  return ok;
}

gboolean hy_choose_index(HyEvaluator *ev, HyScalar a, guint most, double *number) {
  if (!hy_settle(ev, &a, 1))
    return FALSE;
  *number = a.number;
  return hy_is_number(a) || enumerate(ev, hy_to_node(ev, a), most, number);
}

static gboolean refuse_to_vary(HyEvaluator *ev, HyUses uses, const char *what) {
  if (hy_uses_vary(uses))
    return hy_eval_unsupported(
        ev,
        _("%s must be known when the model is compiled, so it cannot depend on the state, t, j or chance"),
        what);
  return hy_eval_unsupported(
      ev,
      _("%s cannot depend on a parameter, since changing a parameter never recompiles. "
        "Make it a constant, by leaving out the word “param”."),
      what);
}

gboolean hy_eval_number(HyEvaluator *ev, HyScalar a, const char *what, double *number) {
  HyUses uses = hy_uses(ev, a);
  if (!ev->dialect->settles_parameters && (uses & ~HY_USES_FAULT) != 0)
    return refuse_to_vary(ev, uses, what);
  /* Within an index, the array says how far a count can go. One that is empty is about to grow. */
  gsize extent = ev->frame.end != NULL
                     ? hy_extent(ev->frame.end->value, ev->frame.end->position, ev->frame.end->count)
                     : 0;
  return hy_choose_index(ev, a, extent > 0 ? (guint)MIN(extent + 1, 10 * MAX_TRIED) : MAX_TRIED, number);
}

gboolean hy_eval_peek(HyEvaluator *ev, HyScalar a, double *number) {
  gboolean asks_host = ev->dialect->settles_parameters && hy_uses(ev, a) == HY_USES_PARAMETER;
  *number = asks_host ? ev->host->peek(ev->host_data, hy_to_node(ev, a)) : a.number;
  return asks_host || hy_is_number(a);
}

HyValue *hy_eval_known(HyEvaluator *ev, const HyValue *matrix, const char *what) {
  if (hy_value_numbers(matrix) != NULL)
    return hy_value_ref(matrix);
  g_autoptr(HyValue) known = hy_value_copy(ev, matrix);
  if (known == NULL)
    return NULL;
  /* Trying whole numbers is for sizes. With measurements it would only fail once the solver ran. */
  if (hy_uses_vary(hy_value_uses(ev, known))) {
    refuse_to_vary(ev, HY_USES_STATE, what);
    return NULL;
  }
  if (!hy_settle(ev, known->elements, hy_value_count(known)))
    return NULL;
  for (gsize i = 0; i < hy_value_count(known); i++) {
    double number = 0;
    if (!hy_eval_number(ev, known->elements[i], what, &number))
      return NULL;
    known->elements[i] = hy_number(number);
  }
  return g_steal_pointer(&known);
}
