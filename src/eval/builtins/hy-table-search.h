/* The idioms that search a rising table for a key, at the cost of a binary search. */
#pragma once

#include "eval/hy-call.h"

/* [d, i] = min(abs(table - key)). Returns FALSE only on failure; it has worked if there is a result. */
gboolean hy_try_nearest(HyCall *call, const HyValue *a);

/* The elements from `first` to `last`, counted from 1. There are none if `last` is the smaller. */
typedef struct {
  HyScalar first, last;
} HyStretch;

/* Whether these compare one key with each entry of a long table, as table <= key does. If so, finds those
 * that hold. */
gboolean hy_find_stretch(HyEvaluator *ev, const HyScalar *comparisons, gsize count, HyStretch *stretch);
