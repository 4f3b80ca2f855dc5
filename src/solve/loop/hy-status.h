/* Whether a solve goes on: cancelling, progress, and why it ended. */
#pragma once

#include "expr/hy-watchdog.h"
#include "solve/hy-solver.h"

typedef struct {
  HySolveRequest request;
  HyCause cause; /* NONE until it has ended */
  char *message;
  guint fault;
  const char *stop_label; /* the system's */
  double t, j;            /* how far it has come */
  guint polls;
  gint64 next_report;
} HyStatus;

/* These keep the first cause that they are given. They return FALSE, for the caller to return. */
gboolean hy_status_end(HyStatus *status, HyCause cause);
gboolean hy_status_fail(HyStatus *status, HyCause cause, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean hy_status_fault(HyStatus *status, const HyGraph *graph, guint fault);
/* f is NaN where the state must flow. */
gboolean hy_status_nan(HyStatus *status, double t);

/* Call this in every loop that may run long. FALSE once the solve has ended. */
gboolean hy_status_poll(HyStatus *status);
/* For the graphs of the solve. It ends the solve when it gives up. */
HyWatchdog hy_status_watchdog(HyStatus *status);
