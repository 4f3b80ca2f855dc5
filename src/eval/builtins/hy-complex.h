/* Complex numbers, as far as eigenvalues and poles need them. Such a number is one node that holds its two
 * parts and a fault, so it can be stored, indexed and moved like any element, and is an error wherever it is
 * needed as a real number. NULL is passed on, as in hy-array.h. */
#pragma once

#include "eval/builtins/hy-complex-functions.h"
#include "eval/hy-call.h"

HyComplexScalar hy_parts(HyEvaluator *ev, HyScalar a);
/* The same, but a square root of parameters is complex wherever they make it so, instead of an error. Without
 * `needs_sign` these may be the parts of the conjugate. */
HyComplexScalar hy_parts_of_formula(HyEvaluator *ev, HyScalar a, gboolean needs_sign);
/* Just the real part, where the imaginary part is zero or turns out to be. */
HyScalar hy_from_parts(HyEvaluator *ev, HyComplexScalar z);
gboolean hy_is_complex(HyEvaluator *ev, const HyValue *a);

HyValue *hy_real_part(HyEvaluator *ev, const HyValue *a);
HyValue *hy_imaginary_part(HyEvaluator *ev, const HyValue *a);
HyValue *hy_conjugate(HyEvaluator *ev, const HyValue *a);
/* For a function that would conjugate `a` if it were complex. */
void hy_note_conjugates(HyEvaluator *ev, const HyValue *a);
HyValue *hy_magnitude(HyEvaluator *ev, const HyValue *a);

/* Takes the result of a function of each element that has no complex form here. In a script's set-up it is an
 * error, and not NaN, where MATLAB's result is complex. */
HyValue *hy_keep_real(HyEvaluator *ev, const char *name, HyValue *result, const HyValue *operand);
/* As hy_binary, for operands that may be complex. */
HyScalar hy_complex_binary(HyEvaluator *ev, HyScalar first, HyScalar second, int op);
/* As hy_map_op, for exp, sqrt, the logarithms, asin and acos. */
HyValue *hy_map_complex(HyEvaluator *ev, HyOp op, const HyValue *a);
/* As hy_zip_op, for operands that may be complex. */
HyValue *hy_zip_complex(HyEvaluator *ev, const char *name, HyOp op, const HyValue *a, const HyValue *b);
