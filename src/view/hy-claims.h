/* A model's assertions on its measures, jump_count, tf and zeno_time, checked against a finished solve. */
#pragma once

#include "arc/hy-arc.h"
#include "model/hy-assertions.h"

/* Fills in the figures of a whole solution of the model, and returns their measures for the caller to free.
 * NULL if the solve was cut short. */
double *hy_arc_read_figures(const HyArc *arc, const HyModel *model, HyFigures *figures);

/* One HyAssertionResult for each of them, in order; the caller unrefs the array. `arc` is the whole result of
 * solving the model from `inputs`. NULL if that solve was cut short, so that there is nothing to judge. */
GArray *hy_arc_check_claims(const HyArc *arc, const HyModel *model, const HyInputs *inputs);
