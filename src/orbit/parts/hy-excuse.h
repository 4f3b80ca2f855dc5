/* Why there is no orbit. Each of these sets the error, and those that return a truth may find no fault. */
#pragma once

#include "orbit/parts/hy-shooting.h"

/* Whether the system can have orbits that we can find. */
gboolean hy_check_model(const HySystem *system, const HyInputs *inputs, double forcing, GError **error);
/* Whether the solution goes on to the end of its spans, with no Zeno point ahead if `heeds_forecast`. */
gboolean hy_check_ending(const HyArc *arc, gboolean heeds_forecast, GError **error);
/* For a solution that has gone on, but in which no orbit was found. `circles_rest`: Newton's method led from
 * it to an equilibrium. */
void hy_excuse_unsettled(const HyShooter *shooter, const HyArc *arc, gboolean circles_rest, GError **error);
void hy_excuse_cancelled(GError **error);
