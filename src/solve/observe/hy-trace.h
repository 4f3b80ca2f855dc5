/* A line of text for each step, crossing, decision and change of method. docs/solver.md shows how to read
 * them. */
#pragma once

#include "hy-observer.h"

typedef struct {
  const HyPoint *point;
  const HyArc *arc; /* for its names and its count of steps */
  const HyStatus *status;
  const char *method;
  guint64 n_rejected;
} HyTrace;

/* For a HyTrace whose first three members are set, and whose status has a request with `trace`. */
extern const HyObserverClass hy_trace_class;
