/* The model's measures, taken from the steps themselves and not from the samples. Unlike an observer, this
 * evaluates in the plan's machine, so as to see each comparison as the solver does. */
#pragma once

#include "solve/event/hy-point.h"
#include "solve/step/hy-stepper.h"

typedef struct HyMeasures HyMeasures;

/* Both are borrowed. */
HyMeasures *hy_measures_new(const HySystem *system, const HySolutionPoint *point);
void hy_measures_free(HyMeasures *measures);

/* Once the point is at the start of a solve. */
void hy_measures_begin(HyMeasures *measures, HyStatus *status);
/* These take in the point, with the levels that the machine has: for all kinds but `time`, and for that. */
void hy_measures_take_values(HyMeasures *measures);
void hy_measures_take_times(HyMeasures *measures);
/* Whether the second would give one its value. */
gboolean hy_measures_are_met(const HyMeasures *measures);
/* Takes in the stepper's latest step up to θ. The machine's point is then anywhere on it. */
void hy_measures_add_step(HyMeasures *measures, const HyStepper *stepper, double theta);
/* Once they have taken in the last point. Adds the measures to the arc. */
void hy_measures_finish(HyMeasures *measures, HyArc *arc);
