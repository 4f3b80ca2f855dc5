/* Errors and warnings that guess at what was meant. */
#pragma once

#include "eval/values/hy-list.h"
#include "syntax/hy-ast.h"

/* hy-lookalike.c */
/* Objects to a transpose, of this value, that would be taken for a derivative. */
gboolean hy_check_prime(HyEvaluator *ev, const HyAst *transpose, const HyValue *value);
/* For a target whose variable has no value yet: fails for der(h) = v. */
gboolean hy_check_new_array(HyEvaluator *ev, const HyAst *target, const HyList *subscripts);
/* Objects to an index, into this value, that would be taken for a factor or a time. */
gboolean hy_check_index(HyEvaluator *ev, const HyAst *accessor, const HyValue *value,
                        const HyList *subscripts);

/* hy-misnomer.c: both return FALSE. */
gboolean hy_fail_on_name(HyEvaluator *ev, const char *name, gboolean has_arguments);
/* For NAME' or NAME+, by `mark`, where there is no such state. */
gboolean hy_fail_on_state(HyEvaluator *ev, const HyAst *name, char mark);
