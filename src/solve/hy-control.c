#include "hy-control.h"

#include "hy-number.h"

#include <glib/gi18n-lib.h>

#define POLLS_BETWEEN_CLOCKS 32
#define REPORT_MICROSECONDS 50000

gboolean hy_control_end(HyControl *control, HyCause cause) {
  if (control->cause == HY_CAUSE_NONE)
    control->cause = cause;
  return FALSE;
}

gboolean hy_control_fail(HyControl *control, HyCause cause, const char *format, ...) {
  if (control->cause != HY_CAUSE_NONE)
    return FALSE;
  va_list arguments;
  va_start(arguments, format);
  control->message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return hy_control_end(control, cause);
}

gboolean hy_control_fault(HyControl *control, const HyGraph *graph, guint fault) {
  if (control->cause == HY_CAUSE_NONE)
    control->fault = fault;
  return hy_control_fail(control, HY_CAUSE_SOLVER_FAILED, "%s", hy_graph_fault_text(graph, fault));
}

gboolean hy_control_nan(HyControl *control, double t) {
  return hy_control_fail(
      control, HY_CAUSE_STATE_IS_NAN,
      _("The flow map is NaN at t = %s, where the state must flow. Look for 0/0, or the root "
        "or logarithm of a negative number; or end C where f is no longer defined."),
      HY_ROUNDED(t, 6));
}

static void report(HyControl *control) {
  const gint64 now = g_get_monotonic_time();
  if (now < control->next_report)
    return;
  if (control->next_report != 0)
    control->request.progress(control->t, control->j, control->request.progress_data);
  control->next_report = now + REPORT_MICROSECONDS;
}

gboolean hy_control_poll(HyControl *control) {
  if (control->request.progress != NULL && control->polls++ % POLLS_BETWEEN_CLOCKS == 0)
    report(control);
  if (control->request.cancellable != NULL && g_cancellable_is_cancelled(control->request.cancellable))
    hy_control_end(control, HY_CAUSE_CANCELED);
  return control->cause == HY_CAUSE_NONE;
}
