/* Complex arithmetic, as formulas in the real and imaginary parts. */
#pragma once

#include "eval/hy-scalar.h"

typedef struct {
  HyScalar real, imaginary;
} HyComplexScalar;

/* The principal value of + - * / ^, negation, exp, sqrt or a logarithm; or of asin or acos of a real number.
 * An operation with one operand ignores `b`. */
HyComplexScalar hy_apply_to_parts(HyEvaluator *ev, HyOp op, HyComplexScalar a, HyComplexScalar b);
