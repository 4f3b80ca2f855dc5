/* The automatic `refine`: how many samples a step needs for straight lines between them to look smooth. */
#pragma once

#include "hy-step.h"

typedef struct HyDensity HyDensity;

HyDensity *hy_density_new(guint n_moving, guint n_outputs);
void hy_density_free(HyDensity *density);

void hy_density_begin(HyDensity *density, double span, double reltol);
/* After a jump. While `is_close_up`, a flow is held to its own range too, so that it bears zooming in. */
void hy_density_start_flow(HyDensity *density, gboolean is_close_up);

/* For the step up to θ. */
guint hy_density_for_states(HyDensity *density, const HyStep *step, double theta);

/* Where in a step the outputs are probed; no simple fraction, so that it does not fall in with a period. */
#define HY_DENSITY_PROBE 0.4142

/* From the outputs at the start of a step, at the probe and at the end, one after another. */
guint hy_density_for_outputs(HyDensity *density, const double *outputs);
