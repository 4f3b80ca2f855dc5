/* Linear algebra on matrices of two dimensions. NULL is passed on, as in hy-array.h. What varies during a
 * flow is written out as formulas with no comparison in them, up to a size; the rest is left to routines. */
#pragma once

#include "eval/builtins/hy-array.h"
#include "eval/builtins/hy-complex.h"
#include "eval/builtins/hy-routines.h"

/* These four take complex matrices too, and check the sizes. */
HyValue *hy_product(HyEvaluator *ev, const HyValue *a, const HyValue *b);
HyValue *hy_left_divide(HyEvaluator *ev, const HyValue *a, const HyValue *b);
HyValue *hy_plus(HyEvaluator *ev, const HyValue *a, const HyValue *b);
HyValue *hy_minus(HyEvaluator *ev, const HyValue *a, const HyValue *b);
HyValue *hy_transpose(HyEvaluator *ev, const HyValue *a);
/* A column, falling. */
HyValue *hy_singular_values(HyEvaluator *ev, const HyValue *a);

/* Of a square matrix. Only the inverse takes a complex one. */
HyValue *hy_inverse(HyEvaluator *ev, const HyValue *a);
HyValue *hy_determinant(HyEvaluator *ev, const HyValue *a);
HyValue *hy_matrix_power(HyEvaluator *ev, const HyValue *a, HyScalar exponent);
HyValue *hy_matrix_exponential(HyEvaluator *ev, const HyValue *a);
/* A column, which may be complex. `vectors` may be NULL. */
HyValue *hy_eigenvalues(HyEvaluator *ev, const HyValue *a, HyValue **vectors);
/* The coefficients of the polynomial with these roots, as a row, which is real if they come in pairs. */
HyValue *hy_polynomial_with_roots(HyEvaluator *ev, const HyValue *roots);

typedef struct {
  HyRoutine routine;
  guint shape[4];
  const HyValue *inputs[4]; /* up to the first NULL */
  double cost;              /* as a multiple of the cube of the inputs' size; 0 for none */
} HyMatrixRoutine;

/* Its results as one matrix: zeros, if an input is empty. */
HyValue *hy_call_routine(HyEvaluator *ev, const HyMatrixRoutine *call, gsize rows, gsize columns);
/* For a root or a logarithm of the first input. In a script's set-up it is an error where it is not real. */
HyValue *hy_call_matrix_function(HyEvaluator *ev, const HyMatrixRoutine *call);
/* Takes the result of a routine, and gives each element to hy_eval_guard. */
HyValue *hy_guard_result(HyEvaluator *ev, HyValue *result, const char *message);
