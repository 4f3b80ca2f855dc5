/* A model with what the command line sets on it. */
#pragma once

#include "arc/hy-arc.h"
#include "cli/hy-command-line.h"
#include "model/hy-model.h"

typedef struct {
  HyModel *model;
  HySettings *settings;
  GPtrArray *changes; /* HyChange, borrowed: what made `settings` of the model's own values, in order */
  GPtrArray *typed;   /* owns those of them that are not the preset's */
  HyInputs *inputs;
  GPtrArray *files; /* the paths that the model was read from */
} HyProblem;

/* `problem` starts as zeros, and is to be cleared whatever the result. */
HyExit hy_problem_open(HyProblem *problem, const HyArguments *arguments);
/* Which of a script's solver calls this is, or NULL if there is no choice. The caller frees it. */
char *hy_problem_describe_calls(const HyProblem *problem);
void hy_problem_clear(HyProblem *problem);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyProblem, hy_problem_clear)

/* Complains of each assertion that fails. `count`, which may be NULL, gets how many there are. */
HyExit hy_problem_check_assertions(const HyProblem *problem, guint *count);
/* Complains if its solve failed, with `fault` unless that is NULL, and else of each assertion on the solution
 * that fails. */
HyExit hy_problem_judge_solution(const HyProblem *problem, const HyArc *arc, const GError *fault);
