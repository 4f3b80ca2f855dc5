/* Solving models given as text, for the solver's tests. */
#pragma once

#include "hy-test.h"
#include "model/hy-model.h"
#include "solve/hy-solver.h"

#include <math.h>

#define BALL_WITH(flow_set, jump_set)                                                                        \
  "param gamma = 9.8; param lambda = 0.9; state h = 1; state v = 0\n"                                        \
  "flow when " flow_set ", h' = v; v' = -gamma; end\n"                                                       \
  "jump bounce when " jump_set ", v+ = -lambda * v; end\n"
#define BALL BALL_WITH("h >= 0", "h <= 0 && v <= 0")

/* When that ball first lands, and its Zeno time. */
#define FIRST_FALL sqrt(2 / 9.8)
#define ZENO_TIME(lambda) (FIRST_FALL * (1 + (lambda)) / (1 - (lambda)))

HyModel *hy_test_model(const char *text);
/* `changes` has NAME=VALUE for options, parameters and initial values, with spaces between. */
HyInputs *hy_test_inputs(const HyModel *model, const char *changes);
HyArc *hy_test_solve_model(const HyModel *model, const char *changes);
HyArc *hy_test_solve(const char *text, const char *changes);

double hy_test_jump_time(const HyArc *arc, gsize jump);
double hy_test_final_time(const HyArc *arc);
double hy_test_final(const HyArc *arc, guint column);
double hy_test_lowest(const HyArc *arc, guint column);

/* Known answers, each a test. Lists are expressions, such as "1:3", and NULL is not checked. */
typedef struct {
  const char *name, *text, *changes;
  HyCause cause;
  const char *jump_times, *final_state;
  double tolerance;
} HyKnownSolution;

void hy_test_add_solutions(const char *path, const HyKnownSolution *solutions, gsize count);
