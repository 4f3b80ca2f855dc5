/* Sizes and indices that the state or a parameter decides. */
#pragma once

#include "eval/branches/hy-branch.h"

/* hy-cases.c */
/* Runs the action, and again for each case that it asks about. */
gboolean hy_run_cases(HyEvaluator *ev, HyEvalAction action, gconstpointer data);
/* Settles the parameters in the scalars, if the dialect does that. */
gboolean hy_settle(HyEvaluator *ev, HyScalar *values, gsize count);

static inline gboolean hy_uses_vary(HyUses uses) {
  return (uses & (HY_USES_STATE | HY_USES_TIME | HY_USES_JUMP_COUNT | HY_USES_RANDOM)) != 0;
}

/* hy-known.c */
/* As hy_eval_number, for an index that is at most `most`: it may depend on the state in any file. */
gboolean hy_choose_index(HyEvaluator *ev, HyScalar a, guint most, double *number);

/* hy-masked.c: both are for when the ordinary way has failed. With NULL, a failure still stands. */
/* What `array` becomes by `target = source`. */
HyValue *hy_store_under_mask(HyEvaluator *ev, const HyValue *array, const HyAst *target, const HyAst *source);
HyValue *hy_reduce_under_mask(HyEvaluator *ev, const char *name, HyAstList arguments);
