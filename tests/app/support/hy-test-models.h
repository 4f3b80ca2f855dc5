/* Models that several window tests use. */
#pragma once

#include <math.h>

/* It jumps at t1 = sqrt(2 h / gamma), and then after flows of 2 t1 lambda^k. */
#define HY_TEST_BALL                                                                                         \
  "% Test ball\n"                                                                                            \
  "% It bounces.\n"                                                                                          \
  "param gamma = 9.8 in [0.1, 30]  % Gravity\n"                                                              \
  "param lambda = 0.9 in [0, 1]    % Restitution\n"                                                          \
  "state h = 1 in [0, 10]          % Height\n"                                                               \
  "state v = 0\n"                                                                                            \
  "flow when h >= 0\n  h' = v\n  v' = -gamma\nend\n"                                                         \
  "jump bounce when h <= 0 && v <= 0\n  v+ = -lambda * v\nend\n"                                             \
  "option tspan = [0, 10]\n"                                                                                 \
  "option jspan = [0, 20]\n"

static inline double hy_test_ball_jump_time(double gamma, double lambda, double h, int jump) {
  return sqrt(2 * h / gamma) * (1 + 2 * lambda * (1 - pow(lambda, jump - 1)) / (1 - lambda));
}

/* From jump to jump, n follows Ricker's map n exp(r (1 - n / e)), whose fixed point e has the slope 1 - r. */
#define HY_TEST_FISH                                                                                         \
  "param r = 1.5 in [0.2, 3]\nstate n = 2.5\nstate season = 0\n"                                             \
  "flow when season <= 1\n  n' = -n\n  season' = 1\nend\n"                                                   \
  "jump spawn when season >= 1\n  n+ = n * exp(1 + r * (1 - n))\n  season+ = 0\nend\n"                       \
  "option tspan = [0, 100]\noption jspan = [0, 1000]\n"                                                      \
  "view\n  sweep = bifurcation\n  vary = 'r=1.5:2.4:10'\n  measure = n\n  follow = true\nend\n"

/* A timer whose period is the x in data.mat. */
#define HY_TEST_LOADING_SCRIPT                                                                               \
  "data = load('data.mat');\nrate = 1;\n"                                                                    \
  "HyEQsolver(@(x) rate, @(x) 0, @(x) 1, @(x) x >= data.x, 0, [0 10], [0 9], 1);\n"

/* With the end of t at 1e12 it would run for days, and keeps few samples meanwhile. */
#define HY_TEST_SLOW                                                                                         \
  "param w = 1 in [1, 2]\n"                                                                                  \
  "state x = 1\nstate y = 0\n"                                                                               \
  "flow\n  x' = w * y\n  y' = -w * x\nend\n"                                                                 \
  "option tspan = [0, 1]\n"                                                                                  \
  "option sample = 1000\n"
