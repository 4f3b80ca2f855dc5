/* Helpers for the tests of models. */
#pragma once

#include "hy-test.h"
#include "model/hy-model.h"

/* The text must compile. */
HyModel *hy_test_compile(const char *text);
/* The numbers with spaces between them, to 12 digits. The caller frees it. */
char *hy_test_print(const double *numbers, guint count);
/* The formula's results at t = 0, j = 0 and the initial state, printed likewise. */
char *hy_test_print_results(HyFormula *formula, const HyInputs *inputs);
