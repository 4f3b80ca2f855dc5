/* Running statements. */
#pragma once

#include "eval/branches/hy-branch.h"

gboolean hy_run_block(HyEvaluator *ev, HyAstList statements);
/* Runs the action wherever control has not left. */
gboolean hy_unless_halted(HyEvaluator *ev, HyEvalAction action, gconstpointer data);
/* As a block, but `return` ends only these statements. */
gboolean hy_run_script(HyEvaluator *ev, HyAstList statements);
/* Deals with the failure of a statement, or of its first line: the UNKNOWN to go on with, or NULL. */
HyValue *hy_recover(HyEvaluator *ev, HySpan span);

/* hy-choice.c, hy-loop.c */
gboolean hy_run_choice(HyEvaluator *ev, const HyAst *statement);
/* A failure that can be put up with makes the truth a fault. */
gboolean hy_run_test(HyEvaluator *ev, const HyAst *test, HyScalar *truth);
gboolean hy_run_try(HyEvaluator *ev, const HyAst *statement);
gboolean hy_run_for(HyEvaluator *ev, const HyAst *statement);
gboolean hy_run_while(HyEvaluator *ev, const HyAst *statement);

/* hy-endless.c: both err on the side of letting the loop run. */
/* For a `for` that is about to make `count` passes. */
gboolean hy_for_is_too_long(HyEvaluator *ev, const HyAst *loop, double count);
/* For a `while` whose test holds now, and drew no random number. */
gboolean hy_while_is_endless(HyEvaluator *ev, const HyAst *loop);
