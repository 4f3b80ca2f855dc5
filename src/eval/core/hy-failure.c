#include "eval/core/hy-failure.h"

#include "eval/branches/hy-branch.h"
#include "eval/branches/hy-cases.h"

void hy_failing_init(HyFailing *failure) {
  *failure =
      (HyFailing){.of_faults = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_reason_unref)};
}

void hy_failing_clear(HyFailing *failure) {
  g_clear_pointer(&failure->reason, hy_reason_unref);
  g_hash_table_unref(failure->of_faults);
}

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
  if (ev->failure.kind == HY_FAILURE_NONE) {
    ev->failure.kind = reason->kind;
    ev->failure.reason = hy_reason_ref(reason);
  }
  return FALSE;
}

G_GNUC_PRINTF(3, 0)
static void fail_with(HyEvaluator *ev, HyFailure kind, const char *format, va_list arguments) {
  /* A full graph gives NaN, and whatever that then upsets is not the user's mistake. */
  if (ev->budget.is_graph_full && !hy_failure_is_final(kind) && !hy_check_limits(ev))
    return;
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  g_autoptr(HyReason) reason =
      hy_reason_new(kind, hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, ev->frame.span, "%s", message));
  ev->budget.work += 16 * HY_WORK_OF_STEP;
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
  if (ev->failure.reason == NULL) {
    ev->failure.kind = HY_FAILURE_NONE;
    hy_eval_unsupported(ev, _("the size of this value depends on the state, and here it must be fixed"));
  }
  ev->failure.kind = HY_FAILURE_NONE;
  return g_steal_pointer(&ev->failure.reason);
}

gboolean hy_eval_take_problem(HyEvaluator *ev, HySpan span, HyDiagnostic **problem) {
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  return hy_fail(problem, span, "%s", reason->diagnostic->message);
}

gboolean hy_eval_is_caught(const HyEvaluator *ev) {
  return ev->failure.catching_depth == hy_n_branches(ev) + 1;
}

static gboolean can_put_up(const HyEvaluator *ev) {
  if (ev->failure.kind == HY_FAILURE_UNSUPPORTED)
    return ev->dialect->skips_failures;
  return ev->failure.kind == HY_FAILURE_MISTAKE && !hy_eval_is_caught(ev) &&
         (ev->dialect->skips_failures || ev->branches->n_speculations > 0);
}

HyValue *hy_eval_put_up(HyEvaluator *ev) {
  if (!can_put_up(ev))
    return NULL;
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  /* A branch that the parameters' own values do not take must not keep the model from opening. */
  for (guint i = 0; reason->kind == HY_FAILURE_UNSUPPORTED && i < hy_n_branches(ev); i++) {
    HyScalar condition = hy_branch_at(ev, i)->condition;
    if (hy_uses(ev, condition) == HY_USES_PARAMETER && !hy_settle(ev, &condition, 1))
      return NULL;
  }
  return hy_value_new_unknown(ev, reason);
}

HyNode hy_fault_node(HyGraph *graph, const HyDiagnostic *diagnostic) {
  g_autofree char *text = hy_diagnostic_format(diagnostic);
  HyDiagnostic *copy = hy_diagnostic_copy(diagnostic);
  g_autoptr(GBytes) origin =
      g_bytes_new_with_free_func(copy, sizeof *copy, (GDestroyNotify)hy_diagnostic_free, copy);
  return hy_graph_fault(graph, text, origin);
}

const HyDiagnostic *hy_fault_diagnostic(const HyGraph *graph, guint number) {
  GBytes *origin = hy_graph_fault_origin(graph, number);
  return origin != NULL ? g_bytes_get_data(origin, NULL) : NULL;
}

HyScalar hy_fault_for(HyEvaluator *ev, const HyReason *reason) {
  ev->budget.work += 8 * HY_WORK_OF_STEP;
  HyNode node = hy_fault_node(ev->graph, reason->diagnostic);
  g_hash_table_insert(ev->failure.of_faults, GUINT_TO_POINTER(node), hy_reason_ref(reason));
  return hy_from_node(ev, node);
}

HyScalar hy_fault(HyEvaluator *ev, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autoptr(HyReason) reason = hy_reason_new(
      HY_FAILURE_MISTAKE, hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, ev->frame.span, "%s", message));
  return hy_fault_for(ev, reason);
}

const HyReason *hy_eval_fault_reason(const HyEvaluator *ev, HyNode node) {
  return g_hash_table_lookup(ev->failure.of_faults, GUINT_TO_POINTER(node));
}

gboolean hy_fail_on_fault(HyEvaluator *ev, HyNode root) {
  g_autoptr(GArray) nodes = hy_graph_reach(ev->graph, &root, 1);
  for (guint i = 0; i < nodes->len; i++) {
    const HyReason *reason = hy_eval_fault_reason(ev, g_array_index(nodes, HyNode, i));
    if (reason != NULL)
      return hy_eval_fail_for(ev, reason);
  }
  return hy_eval_unsupported(ev, _("this needs a real number that is known"));
}
