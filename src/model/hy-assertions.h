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

/* What the assertions on a whole solution are about. */
typedef struct {
  double jump_count, tf;
  double zeno_time;       /* NaN if there is none */
  const double *measures; /* one for each of the system's */
} HyFigures;

/* How many such assertions there are. */
guint hy_model_count_claims(const HyModel *model);
/* As hy_model_check_assertions(), for those. For an arc, see view/hy-claims.h. */
GArray *hy_model_check_claims(const HyModel *model, const HyInputs *inputs, const HyFigures *figures);
