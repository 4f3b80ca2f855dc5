/* Where a quantity is conserved, orbits come in a family. This picks the one that has the start's value. */
#pragma once

#include "orbit/parts/hy-floquet.h"

typedef enum {
  HY_LEVEL_LOST,   /* Newton's method failed on the way */
  HY_LEVEL_NEAR,   /* the value is right to first order in the distance from the start */
  HY_LEVEL_KEPT,   /* it is that of `start` */
  HY_LEVEL_OUTPUT, /* an output gives it, and it is that of the initial state */
} HyLevelResult;

/* Moves a shot that closes along its family, to the level of `start`, a point of the solution. The shooter is
 * left with those levels. */
HyLevelResult hy_family_pick(HyShooter *shooter, HyShot **shot, const HyFloquet *floquet,
                             const HyAnchor *start);

/* Takes as levels the outputs that keep their initial values over a shot, which need not close, and returns
 * whether there are any. Without them Newton's method strays along the family. */
gboolean hy_family_presume(HyShooter *shooter, const HyShot *shot);

/* These give the shooter its levels. The first fails unless outputs stand for all conserved quantities; the
 * second takes the planes through `origin`. */
gboolean hy_family_use_outputs(HyShooter *shooter, const HyShot *shot, const HyFloquet *floquet,
                               const HyAnchor *start);
void hy_family_use_planes(HyShooter *shooter, const HyShot *shot, const HyFloquet *floquet,
                          const HyAnchor *origin);
