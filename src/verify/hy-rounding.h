/* Private: how far the rounding of jump maps carries a solution from the true one. */
#pragma once

#include <gio/gio.h>

#include "arc/hy-arc.h"
#include "system/hy-settings.h"

/* The first jump after which a state that jumps alone determine is off by more than `share` of its range, or
 * n_jumps. `arc` is the system's solution for `inputs`. */
gsize hy_rounding_find_loss(const HySystem *system, const HyInputs *inputs, const HyArc *arc, double share,
                            GCancellable *cancellable);
