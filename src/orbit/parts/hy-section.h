/* A system that also jumps where a condition turns true, so that the solver locates a section as it does any
 * guard. It has one more state, last, which says whether the condition was false, and two more jump blocks,
 * first, which change only that. */
#pragma once

#include "system/hy-settings.h"

#define HY_SECTION_BLOCK 0

typedef struct {
  HySystem *system;
  HyInputs inputs; /* it borrows the parameters, and is not to be referenced */
} HySectioned;

void hy_sectioned_init(HySectioned *sectioned, const HySystem *system, const HyInputs *inputs,
                       const HyFormula *condition);
void hy_sectioned_clear(HySectioned *sectioned);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HySectioned, hy_sectioned_clear)
