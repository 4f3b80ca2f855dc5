/* A line of text for each step, crossing, decision and change of method. docs/solver.md shows how to read
 * them. */
#pragma once

#include "solve/observe/hy-observer.h"

typedef struct {
  const HySolutionPoint *point;
  const HyArc *arc; /* for its names and its count of steps */
  const HyStatus *status;
  const char *method;
  guint64 n_rejected;
} HyTracer;

/* For a HyTracer whose first three members are set, and whose status has a request with `trace`. */
extern const HyObserverClass hy_trace_class;
