/* The failure under way. A function that fails notes it here and returns FALSE or NULL, and so does each
 * caller up to one that catches it, puts up with it, answers its question or reports it. */
#pragma once

#include "eval/hy-host.h"

typedef struct {
  HyFailure kind;
  HyReason *reason;      /* NULL for a split */
  HyScalar question;     /* of a split */
  guint catching_depth;  /* the number of open branches at the innermost `try`, plus one; or 0 */
  GHashTable *of_faults; /* node → HyReason */
} HyFailing;

void hy_failing_init(HyFailing *failure);
void hy_failing_clear(HyFailing *failure);

/* Takes `diagnostic`. */
HyReason *hy_reason_new(HyFailure kind, HyDiagnostic *diagnostic);
/* Fails for the reason of a fault that the node is computed from. */
gboolean hy_fail_on_fault(HyEvaluator *ev, HyNode root);
