/* The variables of a MAT file, as values. */
#pragma once

#include "eval/hy-value.h"

#define HY_MAX_MAT_MEGABYTES 200

/* A struct of those whose names match; one that cannot be read is unknown. NULL once the evaluator has
 * failed. */
HyValue *hy_read_mat(HyEvaluator *ev, const char *path, GBytes *contents, const GRegex *wanted);
