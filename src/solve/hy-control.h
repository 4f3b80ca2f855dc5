/* Whether a solve goes on: cancelling, progress, and why it ended. */
#pragma once

#include "hy-solver.h"

typedef struct {
  HySolveRequest request;
  HyCause cause; /* NONE until it has ended */
  char *message;
  guint fault;
  double t, j; /* how far it has come */
  guint polls;
  gint64 next_report;
} HyControl;

/* These keep the first cause that they are given. They return FALSE, for the caller to return. */
gboolean hy_control_end(HyControl *control, HyCause cause);
gboolean hy_control_fail(HyControl *control, HyCause cause, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean hy_control_fault(HyControl *control, const HyGraph *graph, guint fault);
/* f is NaN where the state must flow. */
gboolean hy_control_nan(HyControl *control, double t);

/* Call this in every loop that may run long. FALSE once the solve has ended. */
gboolean hy_control_poll(HyControl *control);
