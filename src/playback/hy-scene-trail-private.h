/* Where the point of a trail has been, and will be. */
#pragma once

#include "arc/hy-arc.h"
#include "model/hy-scene.h"
#include "plot/hy-geometry.h"

typedef struct {
  HyPoint point; /* in the scene's coordinates; not finite where the trail is broken */
  double fading; /* from 0 at the present to 1 at the end of the trail */
} HyTrailPoint;

/* Follows a trail of the frame at `now`, in about `budget` samples at most. The caller frees the
 * HyTrailPoint, which run from the past to the future. */
GArray *hy_scene_trail_follow(HyBoundScene *scene, const HyShape *trail, const HyArc *arc, HyHybridTime now,
                              guint budget);
