/* The observer that carries a request's variations through flows, switches and jumps. */
#pragma once

#include "solve/observe/hy-observer.h"

typedef struct HyVarier HyVarier;

/* Both are borrowed. */
HyVarier *hy_varier_new(const HySolutionPoint *point, HyWatchdog *watchdog);
void hy_varier_free(HyVarier *varier);

/* Starts a solve, once the plan is bound. Returns the options for the solver to follow: a copy of `options`,
 * whose tspan ends early where the variations ask for that. */
const HyOptions *hy_varier_begin(HyVarier *varier, HyVariations *variations, const HyOptions *options);

extern const HyObserverClass hy_varier_class;
