/* The first crossing of an event function within a step. Each residual and its derivative are bounded over
 * the step. A stretch is dropped if the bounds exclude the edge, solved by Newton's method if the residual is
 * monotone on it, and otherwise halved, earlier half first. */
#pragma once

#include "solve/event/hy-watch.h"
#include "solve/step/hy-stepper.h"

/* In tolerances or in steps: see HY_CROSSING_SINGULAR. */
#define HY_SINGULAR_REACH 16

typedef enum {
  HY_CROSSING_ROOT,
  /* The residual reaches the edge at a kink, a tangent or the end of its domain. */
  HY_CROSSING_TOUCH,
  /* It gets past the edge without being on it: over a pole, or to or from NaN. */
  HY_CROSSING_LEAP,
  /* It has all but reached a switch at which f is singular, and no step gets further. */
  HY_CROSSING_SINGULAR,
} HyCrossingKind;

typedef struct {
  const HyEventFunction *function; /* NULL if there is none */
  HyCrossingKind kind;
  double theta;
  double speed; /* how fast the residual changes there, by t */
  double error; /* how far the tolerances may move it */
} HyCrossing;

/* In the stepper's latest step, up to θ = `end`, which is the result's if there is none. It may end the solve
 * instead. */
HyCrossing hy_crossing_find(HyWatch *watch, const HyStepper *stepper, double end);
