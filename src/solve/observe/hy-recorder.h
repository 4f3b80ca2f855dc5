/* Writes a solution to its arc: the samples of each flow, the jumps, and the outputs. */
#pragma once

#include "solve/observe/hy-observer.h"

typedef struct HyRecorder HyRecorder;

HyRecorder *hy_recorder_new(const HySystem *system, const HySolutionPoint *point, HyWatchdog *watchdog);
void hy_recorder_free(HyRecorder *recorder);

/* Starts a new arc with all columns and no rows yet; and in `narrow` a second, if the request names columns.
 * The caller unrefs both. */
HyArc *hy_recorder_begin(HyRecorder *recorder, const HyInputs *inputs, HyStatus *status, HyArc **narrow);
/* The arc of a solve that could not be set up: the initial state as it was given, and NaN for the outputs. */
HyArc *hy_recorder_start_only(const HySystem *system, const HyInputs *inputs);

extern const HyObserverClass hy_recorder_class;
