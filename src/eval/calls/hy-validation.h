/* The size and the class that a property, or a line of an `arguments` block, declares. */
#pragma once

#include "eval/hy-call.h"

/* Converts `*value` in place, as MATLAB does, or fails. */
gboolean hy_validate(HyEvaluator *ev, const HyAstProperty *declared, HyValue **value);
/* What a property holds that has no default. */
HyValue *hy_implicit_default(HyEvaluator *ev, const HyAstProperty *declared);
