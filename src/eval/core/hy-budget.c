#include "eval/core/hy-budget.h"

#include "eval/core/hy-evaluator.h"
#include "eval/values/hy-storage.h"

#define WORK_BETWEEN_CHECKS 100000

void hy_budget_init(HyBudget *budget, GCancellable *cancellable) {
  *budget = (HyBudget){.ledger = hy_ledger_new()};
  g_set_object(&budget->cancellable, cancellable);
}

void hy_budget_clear(HyBudget *budget) {
  g_clear_object(&budget->cancellable);
  hy_ledger_release(budget->ledger, 1);
}

gboolean hy_graph_has_room(HyEvaluator *ev) {
  ev->budget.work += HY_WORK_OF_NODE;
  if (hy_graph_size(ev->graph) < ev->budget.max_nodes)
    return TRUE;
  ev->budget.is_graph_full = TRUE;
  ev->budget.next_check = 0;
  return FALSE;
}

gboolean hy_fail_on_work(HyEvaluator *ev) {
  return hy_eval_fail_as(
      ev, HY_FAILURE_LIMIT,
      _("this takes too long to evaluate: the limit is %u million steps. Is a loop endless, "
        "or far longer than was meant?"),
      (ev->budget.max_steps + 999999) / 1000000);
}

gboolean hy_check_limits(HyEvaluator *ev) {
  if (g_cancellable_is_cancelled(ev->budget.cancellable))
    return hy_eval_fail_as(ev, HY_FAILURE_STOPPED, _("cancelled"));
  if (ev->budget.is_graph_full)
    return hy_eval_fail_as(ev, HY_FAILURE_LIMIT,
                           _("the model is too large: the limit is %u million operations"),
                           ev->budget.max_nodes / 1000000);
  if (ev->budget.work > ev->budget.max_work)
    return hy_fail_on_work(ev);
  if (hy_ledger_bytes(ev->budget.ledger) > (gsize)HY_MAX_VALUE_MEGABYTES * 1000 * 1000)
    return hy_eval_fail_as(ev, HY_FAILURE_LIMIT, _("the variables are too large: the limit is %u MB in all"),
                           HY_MAX_VALUE_MEGABYTES);
  ev->budget.next_check = ev->budget.work + WORK_BETWEEN_CHECKS;
  return TRUE;
}

gboolean hy_eval_spend(HyEvaluator *ev, double operations) {
  double work = operations * HY_WORK_OF_OPERATION;
  if (!(work <= (double)ev->budget.max_work))
    return hy_fail_on_work(ev);
  ev->budget.work += (guint64)MAX(work, 0);
  return ev->budget.work < ev->budget.next_check || hy_check_limits(ev);
}

gboolean hy_descend(HyEvaluator *ev) {
  if (ev->budget.depth >= HY_MAX_DEPTH)
    return hy_eval_fail_as(ev, HY_FAILURE_LIMIT,
                           _("calls, branches and brackets nest too deeply: the limit is %u levels in all"),
                           HY_MAX_DEPTH);
  if (!hy_step(ev))
    return FALSE;
  ev->budget.depth++;
  return TRUE;
}

void hy_eval_set_limits(HyEvaluator *ev, guint steps, guint nodes) {
  ev->budget.max_steps = steps;
  ev->budget.max_work = ev->budget.work + (guint64)steps * HY_WORK_OF_STEP;
  ev->budget.max_nodes = nodes;
  ev->budget.next_check = 0;
}

guint hy_eval_steps_left(const HyEvaluator *ev) {
  return ev->budget.work < ev->budget.max_work
             ? (guint)((ev->budget.max_work - ev->budget.work) / HY_WORK_OF_STEP)
             : 0;
}

guint64 hy_eval_steps_taken(const HyEvaluator *ev) {
  return ev->budget.work / HY_WORK_OF_STEP;
}

void hy_eval_charge(HyEvaluator *ev, guint steps) {
  ev->budget.work += (guint64)steps * HY_WORK_OF_STEP;
}
