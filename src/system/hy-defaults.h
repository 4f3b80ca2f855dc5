/* A system's own values for its parameters, initial state and options, given those that a user has set. */
#pragma once

#include "system/hy-system.h"

typedef struct HyDefaults HyDefaults;

HyDefaults *hy_defaults_new(const HySystem *system);
void hy_defaults_free(HyDefaults *defaults);

/* `overrides` has two numbers for each parameter slot and then each state slot: 1 if it is set, else 0, and
 * its value. The result has the parameters, the initial state, the numbers of each option but `mass` in
 * turn, and last the number of a fault that these need, or 0. The caller frees it. */
double *hy_defaults_compute(const HyDefaults *defaults, const double *overrides, guint64 seed);
