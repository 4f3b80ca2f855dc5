/* What outputs, measures and conditions see while the state slides: each step of f at its mean, which is
 * Utkin's equivalent control, and each rate as the state moves. */
#pragma once

#include "expr/hy-formula.h"
#include "solve/plan/hy-regime.h"

/* The node as it is along the regime, which must be built. */
HyNode hy_regime_mean(HyRegime *regime, HyNode node);
void hy_means_free(HyMeans *means);

/* Makes the regime the plan's `averaging` one, and gives the averaged surfaces their sides along it. */
void hy_regime_average_surfaces(HyRegime *regime);

/* For the averaging regime: a formula of t, j and the states for the means of the outputs that have any, or
 * NULL. Their slots are appended to `slots`, an array of guint. */
HyFormula *hy_plan_mean_outputs(HyPlan *plan, GArray *slots);
