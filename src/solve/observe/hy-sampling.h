/* The automatic `refine`: how many samples a step needs for straight lines between them to look smooth. */
#pragma once

#include "solve/step/hy-step.h"

typedef struct HySampling HySampling;

HySampling *hy_sampling_new(guint n_moving, guint n_outputs);
void hy_sampling_free(HySampling *sampling);

void hy_sampling_begin(HySampling *sampling, double span, double reltol, gboolean is_sketch);
/* After a jump. While `is_close_up`, a flow is held to its own range too, so that it bears zooming in. */
void hy_sampling_start_flow(HySampling *sampling, gboolean is_close_up);

/* For the step up to θ. */
guint hy_sampling_for_states(HySampling *sampling, const HyStep *step, double theta);

/* Whether they have a say in a step of this length. In a sketch, not in one of a pixel or so. */
gboolean hy_sampling_follows_outputs(const HySampling *sampling, double duration);
/* The share of a state on which no samples are spent. */
double hy_sampling_state_noise(const HySampling *sampling);
/* How many times too far the outputs at the share `place` of a stretch are from the chord between its ends.
 * `spreads` is how far that noise moves each, or NULL. Up to 1, it may be given as 0. */
double hy_sampling_bend(HySampling *sampling, const double *first, const double *inner, const double *last,
                        double place, const double *spreads);
