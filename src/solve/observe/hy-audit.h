/* Checks a solution against the model as it is written, so that a fault in the event code cannot pass in
 * silence.
 *
 * It knows nothing of surfaces and levels: it evaluates the system's own conditions, on its own machine.
 * Within each step the state must be in C, out of D if jumps have priority, and on the algebraic equations.
 * Each jump must start in D. Where the plain numbers say otherwise, it bounds the condition over all states
 * within the solution's errors, and ends the solve only if none of them would do. */
#pragma once

#include "solve/observe/hy-observer.h"

typedef struct HyAudit HyAudit;

/* Both are borrowed. Of the point it reads only t, j, x and their errors. */
HyAudit *hy_audit_new(const HySystem *system, const HySolutionPoint *point);
void hy_audit_free(HyAudit *audit);
/* Starts a solve, which both must outlast. */
void hy_audit_begin(HyAudit *audit, const HyInputs *inputs, HyStatus *status);

extern const HyObserverClass hy_audit_class;
