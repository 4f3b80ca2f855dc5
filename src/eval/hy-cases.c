/* Where a size, a text or a function depends on the state, a select will not do. The statement then asks a
 * question and fails; it is run again under each answer, as the two ways of a branch. */
#include "hy-internal.h"

/* A count that depends on the state is tried from 0 to this. */
#define MOST_TRIED 100

typedef struct {
  HyAction action;
  gconstpointer data;
} Replay;

static gboolean replay(HyEvaluator *ev, gconstpointer data) {
  const Replay *what = data;
  return hy_run_cases(ev, what->action, what->data);
}

/* Calls that the statement finished before it asked may have written to globals. */
static void undo_shared_writes(HyEvaluator *ev, guint mark) {
  gboolean in_model = ev->in_model;
  ev->in_model = FALSE;
  for (guint i = ev->undo->len; i-- > mark;) {
    HyTrailEntry *entry = &g_array_index(ev->undo, HyTrailEntry, i);
    hy_slot_write(ev, entry->slot, g_steal_pointer(&entry->value));
    entry->slot->undo_stamp = 0;
  }
  g_array_set_size(ev->undo, mark);
  ev->in_model = in_model;
}

static gboolean split(HyEvaluator *ev, HyAction action, gconstpointer data) {
  ev->failure = HY_FAILURE_NONE;
  if (ev->n_splits == 0)
    ev->n_cases = 0;
  if (++ev->n_cases > HY_MAX_CASES) {
    ev->failure = HY_FAILURE_TOO_MANY_CASES;
    return FALSE;
  }
  ev->n_splits++;
  ev->n_speculations++;
  gboolean ok = hy_branch(ev, ev->question, replay, replay, &(Replay){action, data});
  ev->n_speculations--;
  ev->n_splits--;
  if (ev->failure == HY_FAILURE_TOO_MANY_CASES && ev->n_splits == 0) {
    ev->failure = HY_FAILURE_NONE;
    hy_eval_unsupported(
        ev,
        _("a size here depends on the state in too many ways: the limit is %u cases. Keep the "
          "size fixed, for example by multiplying by the mask instead of indexing with it."),
        HY_MAX_CASES);
  }
  return ok;
}

gboolean hy_run_cases(HyEvaluator *ev, HyAction action, gconstpointer data) {
  guint mark = ev->undo->len;
  if (action(ev, data))
    return TRUE;
  if (ev->failure != HY_FAILURE_SPLIT)
    return FALSE;
  undo_shared_writes(ev, mark);
  return split(ev, action, data);
}

typedef struct {
  HyComputation compute;
  gpointer data;
  HySlot *result;
} Computation;

static HyValue *compute_case(HyEvaluator *ev, HyComputation compute, gpointer data) {
  HyValue *value = compute(ev, data);
  return value == NULL && ev->n_splits > 0 ? hy_eval_put_up(ev) : value;
}

static gboolean compute_into_slot(HyEvaluator *ev, gconstpointer data) {
  const Computation *what = data;
  HyValue *value = compute_case(ev, what->compute, what->data);
  if (value != NULL)
    hy_slot_write(ev, what->result, value);
  return value != NULL;
}

HyValue *hy_eval_cases(HyEvaluator *ev, HyComputation compute, gpointer data) {
  guint mark = ev->undo->len;
  HyValue *value = compute_case(ev, compute, data);
  if (value != NULL || ev->failure != HY_FAILURE_SPLIT)
    return value;
  undo_shared_writes(ev, mark);
  Computation what = {compute, data, hy_slot_new(NULL, ev->serial)};
  value = split(ev, compute_into_slot, &what) ? g_steal_pointer(&what.result->value) : NULL;
  hy_slot_unref(what.result);
  return value;
}

gboolean hy_settle(HyEvaluator *ev, HyScalar *values, gsize count) {
  for (gsize i = 0; ev->host != NULL && i < count; i++)
    if (hy_uses(ev, values[i]) & HY_USES_PARAMETER)
      return ev->host->settle(ev->host_data, values, count);
  return TRUE;
}

static gboolean fail_on_fault(HyEvaluator *ev, HyNode root) {
  g_autoptr(GArray) nodes = hy_graph_reach(ev->graph, &root, 1);
  for (guint i = 0; i < nodes->len; i++) {
    const HyReason *reason = hy_eval_fault_reason(ev, g_array_index(nodes, HyNode, i));
    if (reason != NULL)
      return hy_eval_fail_for(ev, reason);
  }
  return hy_eval_unsupported(ev, _("this needs a real number that is known"));
}

static gboolean varies(HyUses uses) {
  return (uses & (HY_USES_STATE | HY_USES_TIME | HY_USES_JUMP_COUNT | HY_USES_RANDOM)) != 0;
}

gboolean hy_eval_decide(HyEvaluator *ev, HyScalar condition, gboolean *holds) {
  condition = hy_assumed(ev, hy_truth(ev, condition));
  if (!varies(hy_uses(ev, condition)) && !hy_settle(ev, &condition, 1))
    return FALSE;
  if (hy_is_number(condition)) {
    *holds = condition.number != 0;
    return TRUE;
  }
  if (hy_uses(ev, condition) == HY_USES_FAULT)
    return fail_on_fault(ev, hy_to_node(ev, condition));
  ev->failure = HY_FAILURE_SPLIT;
  ev->question = condition;
  return FALSE;
}

gboolean hy_eval_settle_path(HyEvaluator *ev) {
  for (guint i = 0; i < ev->branches->len; i++) {
    HyScalar condition = g_array_index(ev->branches, HyBranch, i).condition;
    if (!hy_settle(ev, &condition, 1))
      return FALSE;
    if (!hy_is_number(condition))
      return fail_on_fault(ev, hy_to_node(ev, condition));
    if (condition.number == 0)
      return hy_eval_fail(ev, _("this statement is not reached"));
  }
  return TRUE;
}

HyValue *hy_eval_resolve(HyEvaluator *ev, const HyValue *item) {
  while (item->kind == HY_VALUE_EITHER) {
    gboolean holds = FALSE;
    if (!hy_eval_decide(ev, item->condition, &holds))
      return NULL;
    item = holds ? item->if_true : item->if_false;
  }
  if (item->kind != HY_VALUE_UNKNOWN)
    return (HyValue *)item;
  hy_eval_fail_for(ev, item->reason);
  return NULL;
}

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
    return fail_on_fault(ev, node);
  HyOp op = hy_graph_op(graph, node);
  if (op == HY_OP_NOT || (op >= HY_OP_LT && op <= HY_OP_OR)) {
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
      most += (guint)fmin(fabs(*number), MOST_TRIED);
  for (guint i = 0; ok && i < (op == HY_OP_NEG ? 1u : 2u); i++)
    ok = enumerate(ev, hy_graph_operand(graph, node, i), most, &operands[i]);
  ev->depth--;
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
  if (varies(uses))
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
  if (ev->host == NULL && (uses & ~HY_USES_FAULT) != 0)
    return refuse_to_vary(ev, uses, what);
  /* Within an index, the array says how far a count can go. One that is empty is about to grow. */
  gsize extent = ev->end != NULL ? hy_extent(ev->end->value, ev->end->position, ev->end->count) : 0;
  return hy_choose_index(ev, a, extent > 0 ? (guint)MIN(extent + 1, 10 * MOST_TRIED) : MOST_TRIED, number);
}

HyValue *hy_eval_known(HyEvaluator *ev, const HyValue *matrix, const char *what) {
  if (hy_value_numbers(matrix) != NULL)
    return hy_value_ref(matrix);
  g_autoptr(HyValue) known = hy_value_copy(ev, matrix);
  if (known == NULL)
    return NULL;
  /* Trying whole numbers is for sizes. With measurements it would only fail once the solver ran. */
  if (varies(hy_value_uses(ev, known))) {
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
