/* Where outputs step, so that the recorder can put a sample on each side. Only the recorder reads outputs, so
 * they have no surfaces: a flow does not stop for them, and a step is found by halving between two samples
 * that differ. */
#pragma once

#include "expr/hy-formula.h"

typedef struct HyOutputSteps HyOutputSteps;

/* NULL if no output can step during a flow. It adds nodes to the graph. */
HyOutputSteps *hy_output_steps_new(HyGraph *graph, const HyNode *outputs, guint count);
void hy_output_steps_free(HyOutputSteps *steps);
void hy_output_steps_bind(HyOutputSteps *steps, const double *parameters);

/* Notes on which stair each comparison and rounding in the outputs is at a point. */
void hy_output_steps_mark(HyOutputSteps *steps, double t, double j, const double *x);
/* Whether one of them is on another at this point. */
gboolean hy_output_steps_differ(HyOutputSteps *steps, double t, double j, const double *x);
