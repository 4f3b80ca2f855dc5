/* What the functions on text share with the others. */
#pragma once

#include "eval/hy-call.h"

/* 1 where both are text and are the same, in whichever quotes, else 0. */
HyScalar hy_same_text(HyEvaluator *ev, const HyValue *a, const HyValue *b);
/* Text as a row of characters, or a number as num2str writes it. */
HyValue *hy_as_characters(HyEvaluator *ev, const HyValue *a);
