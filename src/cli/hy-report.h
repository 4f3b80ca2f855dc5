/* An arc's summary in words. */
#pragma once

#include "verify/hy-verify.h"

/* What a command adds to the summary. Any member may be NULL. */
typedef struct {
  const char *statement; /* lines in the place of how the solution ended */
  const char *remark;    /* a paragraph after those */
  const char *members;   /* of the JSON */
} HySummaryParts;

/* What became of the solution `whole`, and the figures of `shown`, the part of it that was asked for.
 * `verification` may be NULL. The caller frees it. */
char *hy_report_arc(const char *title, const HyArc *whole, const HyArc *shown,
                    const HyVerification *verification, const HySummaryParts *parts);
