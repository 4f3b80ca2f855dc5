/* The Taylor series in θ of a flow, and of each operation in its f. See hy-recurrences.h. */
#pragma once

#include "solve/plan/hy-regime.h"
#include "solve/step/hy-step.h"

typedef struct HyExpansion HyExpansion;

/* NULL if the graph has been abandoned. It serves until the plan forgets its derivatives. */
HyExpansion *hy_expansion_new(HyRegime *regime);
void hy_expansion_free(HyExpansion *expansion);

/* Evaluates f into `rates` at the machine's point, and keeps that point as the next to expand about. */
void hy_expansion_evaluate(HyExpansion *expansion, double *rates);
/* After that, takes in the levels and the held states. FALSE if f then has no series. */
gboolean hy_expansion_link(HyExpansion *expansion);

/* Gives the step its polynomial of degree 1, about that point. */
void hy_expansion_begin(HyExpansion *expansion, HyStep *step, const double *rates);
/* Adds terms up to `degree`, while step->h is as it was. */
void hy_expansion_extend(HyExpansion *expansion, HyStep *step, guint degree);

/* Whether the series of each operation, which have the given degree, are dying out at θ. */
gboolean hy_expansion_converges(const HyExpansion *expansion, guint degree, double theta);
