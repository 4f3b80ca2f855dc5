/* Turns each der(E), which the evaluator leaves as a stand-in, into ∂E/∂t + ∇E·f, and each after(E) into E at
 * g. Private to this folder. */
#pragma once

#include "model/hy-compiler.h"

typedef struct HyRates HyRates;

/* For the compiler's model, whose system must be finished. Failures become the compiler's problem. */
HyRates *hy_rates_new(HyCompiler *compiler);
void hy_rates_free(HyRates *rates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyRates, hy_rates_free)

/* Replaces the nodes by equal ones that are free of stand-ins. */
gboolean hy_rates_resolve(HyRates *rates, HyNode *nodes, guint count);
/* The same for all of the system's blocks, outputs, stops and measures. */
gboolean hy_rates_resolve_system(HyRates *rates, HySystem *system);
/* Whether there has been a rate among those nodes. */
gboolean hy_rates_were_needed(const HyRates *rates);
/* The same for a value after a jump. */
gboolean hy_rates_read_jumps(const HyRates *rates);
