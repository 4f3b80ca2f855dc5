/* Where a size, a text or a function depends on the state, a select will not do. The statement then asks a
 * question and fails; it is run again under each answer, as the two ways of a branch. */
#include "eval/branches/hy-cases.h"

#include "eval/branches/hy-branch.h"
#include "eval/branches/hy-trail.h"
#include "eval/variables/hy-scope.h"

#define MAX_CASES 4096

typedef struct {
  HyEvalAction action;
  gconstpointer data;
} Replay;

static gboolean replay(HyEvaluator *ev, gconstpointer data) {
  const Replay *what = data;
  return hy_run_cases(ev, what->action, what->data);
}

static gboolean split(HyEvaluator *ev, HyEvalAction action, gconstpointer data) {
  ev->failure.kind = HY_FAILURE_NONE;
  if (ev->branches->n_splits == 0)
    ev->branches->n_cases = 0;
  if (++ev->branches->n_cases > MAX_CASES) {
    ev->failure.kind = HY_FAILURE_TOO_MANY_CASES;
    return FALSE;
  }
  ev->branches->n_splits++;
  ev->branches->n_speculations++;
  gboolean ok = hy_branch(ev, ev->failure.question, replay, replay, &(Replay){action, data});
  ev->branches->n_speculations--;
  ev->branches->n_splits--;
  if (ev->failure.kind == HY_FAILURE_TOO_MANY_CASES && ev->branches->n_splits == 0) {
    ev->failure.kind = HY_FAILURE_NONE;
    hy_eval_unsupported(
        ev,
        _("a size here depends on the state in too many ways: the limit is %u cases. Keep the "
          "size fixed, for example by multiplying by the mask instead of indexing with it."),
        MAX_CASES);
  }
  return ok;
}

gboolean hy_run_cases(HyEvaluator *ev, HyEvalAction action, gconstpointer data) {
  guint mark = hy_replay_mark(ev);
  if (action(ev, data))
    return TRUE;
  if (ev->failure.kind != HY_FAILURE_SPLIT)
    return FALSE;
  hy_replay_undo(ev, mark);
  return split(ev, action, data);
}

typedef struct {
  HyComputation compute;
  gpointer data;
  HySlot *result;
} Computation;

static HyValue *compute_case(HyEvaluator *ev, HyComputation compute, gpointer data) {
  HyValue *value = compute(ev, data);
  return value == NULL && ev->branches->n_splits > 0 ? hy_eval_put_up(ev) : value;
}

static gboolean compute_into_slot(HyEvaluator *ev, gconstpointer data) {
  const Computation *what = data;
  HyValue *value = compute_case(ev, what->compute, what->data);
  if (value != NULL)
    hy_slot_write(ev, what->result, value);
  return value != NULL;
}

HyValue *hy_eval_cases(HyEvaluator *ev, HyComputation compute, gpointer data) {
  guint mark = hy_replay_mark(ev);
  HyValue *value = compute_case(ev, compute, data);
  if (value != NULL || ev->failure.kind != HY_FAILURE_SPLIT)
    return value;
  hy_replay_undo(ev, mark);
  Computation what = {compute, data, hy_slot_new(NULL, ev->branches->serial)};
  value = split(ev, compute_into_slot, &what) ? g_steal_pointer(&what.result->value) : NULL;
  hy_slot_unref(what.result);
  return value;
}

gboolean hy_settle(HyEvaluator *ev, HyScalar *values, gsize count) {
  for (gsize i = 0; ev->dialect->settles_parameters && i < count; i++)
    if (hy_uses(ev, values[i]) & HY_USES_PARAMETER)
      return ev->host->settle(ev->host_data, values, count);
  return TRUE;
}

gboolean hy_eval_decide(HyEvaluator *ev, HyScalar condition, gboolean *holds) {
  condition = hy_assumed(ev, hy_truth(ev, condition));
  if (!hy_uses_vary(hy_uses(ev, condition)) && !hy_settle(ev, &condition, 1))
    return FALSE;
  if (hy_is_number(condition)) {
    *holds = condition.number != 0;
    return TRUE;
  }
  if (hy_uses(ev, condition) == HY_USES_FAULT)
    return hy_fail_on_fault(ev, hy_to_node(ev, condition));
  ev->failure.kind = HY_FAILURE_SPLIT;
  ev->failure.question = condition;
  return FALSE;
}

gboolean hy_eval_settle_path(HyEvaluator *ev) {
  for (guint i = 0; i < hy_n_branches(ev); i++) {
    HyScalar condition = hy_branch_at(ev, i)->condition;
    if (!hy_settle(ev, &condition, 1))
      return FALSE;
    if (!hy_is_number(condition))
      return hy_fail_on_fault(ev, hy_to_node(ev, condition));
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
