/* Finds the parameters that choose between cases, so that their sliders can move in whole steps. */
#pragma once

#include "system/hy-system.h"

/* Whether the system uses this parameter, and only in ways such as `if p`, `p == 2` and `p > 0.5`. */
gboolean hy_parameter_is_switch(const HySystem *system, guint slot);
