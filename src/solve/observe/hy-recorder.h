/* Chooses the samples of a solution, and writes them to its arc with the outputs. */
#pragma once

#include "hy-point.h"

typedef struct HyRecorder HyRecorder;

HyRecorder *hy_recorder_new(const HySystem *system, const HyPoint *point, HyWatchdog *watchdog);
void hy_recorder_free(HyRecorder *recorder);

/* Starts a new arc, which the caller unrefs, and which has no rows yet. */
HyArc *hy_recorder_begin(HyRecorder *recorder, const HyInputs *inputs, HyStatus *status);
/* The arc of a solve that could not be set up: the initial state as it was given, and NaN for the outputs. */
HyArc *hy_recorder_start_only(const HySystem *system, const HyInputs *inputs);

/* Adds the point as the start of a flow: the first, or that after a jump by `block`. */
void hy_recorder_start(HyRecorder *recorder, guint32 block);
/* Adds the samples of a step up to θ. That at θ itself is left to hy_recorder_arrive() if the flow stops. */
void hy_recorder_step(HyRecorder *recorder, const HyStep *step, double theta, gboolean stops);
/* Adds the point that a flow has reached, unless it is there already. Where the solution neither jumps nor
 * ends, pass FALSE: some ways of sampling leave such a point out. */
void hy_recorder_arrive(HyRecorder *recorder, gboolean is_needed);
/* Adds the point, to which the state has moved with neither a step nor a jump. */
void hy_recorder_move(HyRecorder *recorder, gboolean is_needed);
/* Notes that f switches at the point. */
void hy_recorder_switch(HyRecorder *recorder);
/* Marks the rows from `first_row` to the last as sliding. */
void hy_recorder_slide(HyRecorder *recorder, gsize first_row);
