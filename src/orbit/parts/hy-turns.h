/* Angles that are never wrapped: states that need only come back to within a whole number of turns. */
#pragma once

#include "orbit/parts/hy-roles.h"

#include <math.h>

/* For each state, a shift of it that changes nothing else in any solution, or 0. The caller frees them. */
double *hy_find_turns(const HySystem *system, const HyInputs *inputs, const HyStateRole *roles);

/* The multiple of `turn` that is nearest to a difference. */
static inline double hy_whole_turns(double difference, double turn) {
  return turn > 0 ? turn * round(difference / turn) : 0;
}

static inline double hy_less_turns(double difference, double turn) {
  return difference - hy_whole_turns(difference, turn);
}
