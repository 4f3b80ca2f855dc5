/* Arithmetic on integer classes. */
#pragma once

#include "eval/hy-call.h"

/* Takes `result`, which was computed in doubles from `a` and `b`, and gives it their integer class, if any.
 */
HyValue *hy_in_integer_class(HyEvaluator *ev, HyValue *result, const HyValue *a, const HyValue *b);
