/* Checks a solution against a second one, solved far more tightly and by another method. */
#pragma once

#include "solve/hy-solver.h"

typedef enum {
  HY_VERDICT_UNKNOWN, /* beyond (t, j) nothing can be said */
  HY_VERDICT_AGREES,
  HY_VERDICT_DIFFERS,
} HyVerdict;

typedef struct {
  HyVerdict verdict;
  double t, j; /* the last point of the solution at which the two were seen to agree, or else its first */
  gboolean is_by_rounding; /* it differs since jump maps amplify their rounding, which no option changes */
} HyVerification;

/* `arc` is the solution for `settings`, with all its columns, and `solver` is of their system. Of `request`,
 * which may be NULL, the cancellable and the progress are used; a cancel gives HY_VERDICT_UNKNOWN. */
HyVerification hy_verify(HySolver *solver, const HySettings *settings, const HyArc *arc,
                         const HySolveRequest *request);

/* What it means, as translated sentences. The caller frees it. */
char *hy_verification_describe(const HyVerification *verification);
/* As the member "verified" of the summary. The caller frees it. */
char *hy_verification_to_json(const HyVerification *verification);
