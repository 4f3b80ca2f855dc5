/* The end of a flow: whether a crossing that a step shows is one of the solution, and the point that it leads
 * to. */
#pragma once

#include "solve/event/hy-chatter.h"
#include "solve/event/hy-crossing.h"

typedef struct {
  HyWatch *watch;
  HyStepper *stepper;
  HyChatter chatter;

  /* Of the latest arrival */
  HyRegime *regime;
  gboolean has_crossed; /* it is not an overshoot, nor a stop for another reason */
  gboolean is_switch;   /* what it crossed is f's */
  double time_error;    /* how far rounding may have moved it in time */
} HyArrival;

/* Both are borrowed. */
void hy_arrival_init(HyArrival *arrival, HyWatch *watch, HyStepper *stepper);
void hy_arrival_clear(HyArrival *arrival);
/* Forgets an earlier solve. */
void hy_arrival_begin(HyArrival *arrival);

/* Where the tolerance leaves both the time and the direction of a crossing in the latest step undecided,
 * tightens it for the states that the surface reads, and returns TRUE: the step is then to be taken again. */
gboolean hy_arrival_tighten(HyArrival *arrival, const HyCrossing *crossing);
/* Moves the point to θ of that step, and settles it there. `crossing` may be NULL. */
void hy_arrival_make(HyArrival *arrival, double theta, const HyCrossing *crossing);

/* For a point that is about to leave C or to enter an open D, after flowing for `length` since the last jump.
 * If it only touches that edge, to within the errors, this keeps it on its side and returns TRUE. It does so
 * once for each crossing, and leaves the point's own levels in the machine. */
gboolean hy_arrival_pass_touches(HyArrival *arrival, double length);
