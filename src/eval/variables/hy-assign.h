/* Assignments, and their targets. */
#pragma once

#include "eval/hy-host.h"

/* hy-assign.c */
gboolean hy_run_assignment(HyEvaluator *ev, const HyAst *statement);
gboolean hy_run_update(HyEvaluator *ev, const HyAst *statement);
/* Leaves what the statement would have assigned unknown. */
gboolean hy_spoil_targets(HyEvaluator *ev, const HyAst *statement, const HyValue *unknown);

/* hy-append.c */
gboolean hy_is_append(HyEvaluator *ev, const HyAst *target, const HyAst *source);
gboolean hy_run_append(HyEvaluator *ev, const HyAst *target, const HyAst *source);

/* hy-target.c */
/* A NULL `value` deletes elements. */
gboolean hy_assign_target(HyEvaluator *ev, const HyAst *target, const HyValue *value);
/* The slot to assign to, or NULL if the name is read-only. */
HySlot *hy_writable_slot(HyEvaluator *ev, const HyAst *name);
/* What x' = ... or x+ = ... stores for this value: see hy_evaluator_name_values(). */
HyValue *hy_confine_to_names(HyEvaluator *ev, const HyAst *statement, const HyValue *value);
