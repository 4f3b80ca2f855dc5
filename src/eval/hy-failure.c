/* Failures, and the limits that cause some of them. */
#include "eval/hy-eval-private.h"

#define WORK_BETWEEN_CHECKS 100000

HyReason *hy_reason_new(HyFailure kind, HyDiagnostic *diagnostic) {
  HyReason *reason = g_atomic_rc_box_new0(HyReason);
  reason->kind = kind;
  reason->diagnostic = diagnostic;
  return reason;
}

HyReason *hy_reason_ref(const HyReason *reason) {
  return g_atomic_rc_box_acquire((gpointer)reason);
}

static void clear_reason(gpointer data) {
  HyReason *reason = data;
  hy_diagnostic_free(reason->diagnostic);
  g_free(reason->first_variable);
  g_free(reason->last_variable);
}

void hy_reason_unref(HyReason *reason) {
  g_atomic_rc_box_release_full(reason, clear_reason);
}

gboolean hy_eval_fail_for(HyEvaluator *ev, const HyReason *reason) {
  if (ev->failure == HY_FAILURE_NONE) {
    ev->failure = reason->kind;
    ev->reason = hy_reason_ref(reason);
  }
  return FALSE;
}

G_GNUC_PRINTF(3, 0)
static void fail_with(HyEvaluator *ev, HyFailure kind, const char *format, va_list arguments) {
  /* A full graph gives NaN, and whatever that then upsets is not the user's mistake. */
  if (ev->is_graph_full && !hy_failure_is_final(kind) && !hy_check_limits(ev))
    return;
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  g_autoptr(HyReason) reason =
      hy_reason_new(kind, hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, ev->span, "%s", message));
  ev->work += 16 * HY_WORK_OF_STEP;
  hy_eval_fail_for(ev, reason);
}

gboolean hy_eval_fail_as(HyEvaluator *ev, HyFailure kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail_with(ev, kind, format, arguments);
  va_end(arguments);
  return FALSE;
}

gboolean hy_eval_fail(HyEvaluator *ev, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail_with(ev, HY_FAILURE_MISTAKE, format, arguments);
  va_end(arguments);
  return FALSE;
}

gboolean hy_eval_unsupported(HyEvaluator *ev, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fail_with(ev, HY_FAILURE_UNSUPPORTED, format, arguments);
  va_end(arguments);
  return FALSE;
}

HyReason *hy_eval_take_reason(HyEvaluator *ev) {
  if (ev->reason == NULL) {
    ev->failure = HY_FAILURE_NONE;
    hy_eval_unsupported(ev, _("the size of this value depends on the state, and here it must be fixed"));
  }
  ev->failure = HY_FAILURE_NONE;
  return g_steal_pointer(&ev->reason);
}

gboolean hy_eval_take_problem(HyEvaluator *ev, HySpan span, HyDiagnostic **problem) {
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  return hy_fail(problem, span, "%s", reason->diagnostic->message);
}

static gboolean can_put_up(const HyEvaluator *ev) {
  gboolean is_caught = ev->catching_depth == ev->branches->len + 1;
  if (ev->failure == HY_FAILURE_UNSUPPORTED)
    return ev->host != NULL;
  return ev->failure == HY_FAILURE_MISTAKE && !is_caught && (ev->host != NULL || ev->n_speculations > 0);
}

HyValue *hy_eval_put_up(HyEvaluator *ev) {
  if (!can_put_up(ev))
    return NULL;
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  /* A branch that the parameters' own values do not take must not keep the model from opening. */
  for (guint i = 0; reason->kind == HY_FAILURE_UNSUPPORTED && i < ev->branches->len; i++) {
    HyScalar condition = g_array_index(ev->branches, HyBranch, i).condition;
    if (hy_uses(ev, condition) == HY_USES_PARAMETER && !hy_settle(ev, &condition, 1))
      return NULL;
  }
  return hy_value_new_unknown(ev, reason);
}

gboolean hy_fail_on_work(HyEvaluator *ev) {
  return hy_eval_fail_as(
      ev, HY_FAILURE_LIMIT,
      _("this takes too long to evaluate: the limit is %u million steps. Is a loop endless, "
        "or far longer than was meant?"),
      (ev->max_steps + 999999) / 1000000);
}

gboolean hy_check_limits(HyEvaluator *ev) {
  if (g_cancellable_is_cancelled(ev->cancellable))
    return hy_eval_fail_as(ev, HY_FAILURE_STOPPED, _("cancelled"));
  if (ev->is_graph_full)
    return hy_eval_fail_as(ev, HY_FAILURE_LIMIT,
                           _("the model is too large: the limit is %u million operations"),
                           ev->max_nodes / 1000000);
  if (ev->work > ev->max_work)
    return hy_fail_on_work(ev);
  if (hy_ledger_bytes(ev->ledger) > (gsize)HY_MAX_VALUE_MEGABYTES * 1000 * 1000)
    return hy_eval_fail_as(ev, HY_FAILURE_LIMIT, _("the variables are too large: the limit is %u MB in all"),
                           HY_MAX_VALUE_MEGABYTES);
  ev->next_check = ev->work + WORK_BETWEEN_CHECKS;
  return TRUE;
}

gboolean hy_eval_spend(HyEvaluator *ev, double operations) {
  double work = operations * HY_WORK_OF_OPERATION;
  if (!(work <= (double)ev->max_work))
    return hy_fail_on_work(ev);
  ev->work += (guint64)MAX(work, 0);
  return ev->work < ev->next_check || hy_check_limits(ev);
}

gboolean hy_descend(HyEvaluator *ev) {
  if (ev->depth >= HY_MAX_DEPTH)
    return hy_eval_fail_as(ev, HY_FAILURE_LIMIT,
                           _("calls, branches and brackets nest too deeply: the limit is %u levels in all"),
                           HY_MAX_DEPTH);
  if (!hy_step(ev))
    return FALSE;
  ev->depth++;
  return TRUE;
}

void hy_eval_set_limits(HyEvaluator *ev, guint steps, guint nodes) {
  ev->max_steps = steps;
  ev->max_work = ev->work + (guint64)steps * HY_WORK_OF_STEP;
  ev->max_nodes = nodes;
  ev->next_check = 0;
}

guint hy_eval_steps_left(const HyEvaluator *ev) {
  return ev->work < ev->max_work ? (guint)((ev->max_work - ev->work) / HY_WORK_OF_STEP) : 0;
}

guint64 hy_eval_steps_taken(const HyEvaluator *ev) {
  return ev->work / HY_WORK_OF_STEP;
}

void hy_eval_charge(HyEvaluator *ev, guint steps) {
  ev->work += (guint64)steps * HY_WORK_OF_STEP;
}
