/* Finding NaN among values that move. The solver locates every comparison, so these use none where they can.
 */
#pragma once

#include "eval/hy-call.h"

HyScalar hy_is_nan(HyEvaluator *ev, HyScalar a);
/* NaN where `a` is, and else 0: added to a minimum or a maximum, it puts back the NaN that they pass over. It
 * has no comparison in it, and does not move unless the motion can make `a` NaN. */
HyScalar hy_nan_or_zero(HyEvaluator *ev, HyScalar a);
