/* The sets C and D and the flow of a model in the plane of two of its states. It is a slice: the other
 * states, t and j are held at a point of the solution. For one thread at a time. */
#pragma once

#include "view/hy-basin.h"
#include "view/hy-plane-functions.h"

typedef struct HyStatePlane HyStatePlane;

typedef struct {
  HySystem *system;
  HyInputs *inputs;
  const HyArcIndex *solution; /* for those inputs, with at least one row */
  gsize row;                  /* of the solution, through which the plane passes */
  guint states[2];
  gboolean sets, field, borders; /* what is wanted */
  HyPlaneFunctions *functions;   /* or NULL */
  GArray *levels;                /* or NULL: the values (double) of their level sets */
  HyBasin *basin;                /* or NULL: for their heat map, if that is of an outcome */
} HySlice;

/* The row at which the arc first flows, from `row` on; that one itself if it never does. */
gsize hy_slice_find_flow(const HyArc *arc, gsize row);

/* Takes `older`, which may be NULL, and returns it if it is of the same slice. */
HyStatePlane *hy_state_plane_renew(HyStatePlane *older, const HySlice *slice);
HyStatePlane *hy_state_plane_copy(const HyStatePlane *plane);
void hy_state_plane_free(HyStatePlane *plane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyStatePlane, hy_state_plane_free)

/* Its `data` is the plane, and may be replaced by a copy. */
HyPhasePlane hy_state_plane_describe(HyStatePlane *plane);
