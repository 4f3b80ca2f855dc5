/* An arc's summary in words. */
#pragma once

#include "verify/hy-verify.h"

/* What became of the solution `whole`, and the figures of `shown`, the part of it that was asked for.
 * `verification` may be NULL. The caller frees it. */
char *hy_report_arc(const char *title, const HyArc *whole, const HyArc *shown,
                    const HyVerification *verification);
