/* From a shot that closes to the orbit that callers get. */
#pragma once

#include "orbit/parts/hy-floquet.h"

/* With no arc and no notes. */
HyOrbit *hy_orbit_new(const HyShooter *shooter, const HyShot *shot, const HyFloquet *floquet);
/* Gives it its arc. FALSE if the solve does not get through, or does not close. */
gboolean hy_orbit_trace(HyOrbit *orbit, HyShooter *shooter, const HyShot *shot);
