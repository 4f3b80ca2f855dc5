/* The sets C and D and the flow of a model in the plane of two of its states. The other states, t and j are
 * held at a point of the solution. For one thread at a time. */
#pragma once

#include "hy-figure.h"
#include "hy-settings.h"

typedef struct HyStatePlane HyStatePlane;

/* Reuses what `older`, which may be NULL, has compiled. `point` has t, j and the state. */
HyStatePlane *hy_state_plane_new(HySystem *system, HyInputs *inputs, const guint states[2],
                                 const double *point, const HyStatePlane *older);
HyStatePlane *hy_state_plane_copy(const HyStatePlane *plane);
void hy_state_plane_free(HyStatePlane *plane);

/* Its `data` is the plane. */
HyPhasePlane hy_state_plane_describe(HyStatePlane *plane, gboolean sets, gboolean field);
