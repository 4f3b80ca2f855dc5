/* Checks a model's assertions. */
#pragma once

#include "model/hy-model.h"

typedef struct {
  HySpan span;           /* borrowed from the model */
  HyDiagnostic *failure; /* NULL if it holds */
} HyAssertionResult;

/* One HyAssertionResult for each assertion, in order. The caller unrefs the array, which frees the failures.
 */
GArray *hy_model_check_assertions(const HyModel *model, const HyInputs *inputs);
