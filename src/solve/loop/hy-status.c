#include "solve/loop/hy-status.h"

#include "base/hy-number.h"

#include <glib/gi18n-lib.h>

#define POLLS_BETWEEN_CLOCKS 32
#define REPORT_MICROSECONDS 50000

gboolean hy_status_end(HyStatus *status, HyCause cause) {
  if (status->cause == HY_CAUSE_NONE)
    status->cause = cause;
  return FALSE;
}

gboolean hy_status_fail(HyStatus *status, HyCause cause, const char *format, ...) {
  if (status->cause != HY_CAUSE_NONE)
    return FALSE;
  va_list arguments;
  va_start(arguments, format);
  status->message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return hy_status_end(status, cause);
}

gboolean hy_status_fault(HyStatus *status, const HyGraph *graph, guint fault) {
  if (status->cause != HY_CAUSE_NONE)
    return FALSE;
  status->fault = fault;
  return hy_status_fail(status, HY_CAUSE_SOLVER_FAILED, "%s", hy_graph_fault_text(graph, fault));
}

gboolean hy_status_nan(HyStatus *status, double t) {
  return hy_status_fail(
      status, HY_CAUSE_STATE_IS_NAN,
      _("The flow map is NaN at t = %s, where the state must flow. Look for 0/0, or the root "
        "or logarithm of a negative number; or end C where f is no longer defined."),
      HY_ROUNDED(t, 6));
}

static void report(HyStatus *status) {
  const gint64 now = g_get_monotonic_time();
  if (now < status->next_report)
    return;
  if (status->next_report != 0)
    status->request.progress(status->t, status->j, status->request.progress_data);
  status->next_report = now + REPORT_MICROSECONDS;
}

gboolean hy_status_poll(HyStatus *status) {
  if (status->request.progress != NULL && status->polls++ % POLLS_BETWEEN_CLOCKS == 0)
    report(status);
  if (status->request.cancellable != NULL && g_cancellable_is_cancelled(status->request.cancellable))
    hy_status_end(status, HY_CAUSE_CANCELED);
  return status->cause == HY_CAUSE_NONE;
}

static gboolean may_set_up(gboolean has_memory, gpointer data) {
  HyStatus *status = data;
  hy_status_poll(status);
  if (!has_memory)
    hy_status_fail(
        status, HY_CAUSE_LIMIT_REACHED, "%s",
        _("The computer has no memory left to set up this model's equations and their derivatives. "
          "Use fewer states, write a sum that many of them share only once, or allow the program "
          "more memory."));
  return status->cause != HY_CAUSE_CANCELED;
}

HyWatchdog hy_status_watchdog(HyStatus *status) {
  return (HyWatchdog){may_set_up, status};
}
