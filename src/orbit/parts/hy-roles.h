/* What each state is to an orbit, read from the model's graph. */
#pragma once

#include "system/hy-settings.h"

typedef enum {
  /* It must come back, and has a multiplier. */
  HY_ROLE_FREE,
  /* It takes separate values, as a switch's position does. It must come back, but has no neighbours. */
  HY_ROLE_MODE,
  /* It only adds up, and acts on nothing, as a count of steps or a distance walked. It need not come back. */
  HY_ROLE_TALLY,
  /* It is t by another name: it rises steadily, no jump changes it, and the model reads it. */
  HY_ROLE_TIME,
} HyStateRole;

/* One for each state. The caller frees them. The first finds only modes, and is fast for any model. */
HyStateRole *hy_find_modes(const HySystem *system, const HyInputs *inputs);
HyStateRole *hy_find_roles(const HySystem *system, const HyInputs *inputs);

/* Its rate if the state has the role of t, and else 0. */
HyNode hy_state_time_rate(const HySystem *system, guint slot);
/* Whether some flow may move the state. */
gboolean hy_state_flows(const HySystem *system, const HyInputs *inputs, guint slot);
/* What the flows, the jumps and their conditions are computed from. */
HyUses hy_system_uses(const HySystem *system);
