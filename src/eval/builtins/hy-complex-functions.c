#include "eval/builtins/hy-complex-functions.h"

#include "eval/builtins/hy-array.h"

/* Up to this, a whole power is a product, and so exact on small whole numbers. */
#define MAX_WHOLE_POWER 64

static HyScalar is_negative(HyEvaluator *ev, HyScalar a) {
  return hy_binary(ev, HY_OP_LT, a, hy_number(0));
}

static HyComplexScalar product(HyEvaluator *ev, HyComplexScalar a, HyComplexScalar b) {
  return (HyComplexScalar){
      hy_subtract(ev, hy_multiply(ev, a.real, b.real), hy_multiply(ev, a.imaginary, b.imaginary)),
      hy_add(ev, hy_multiply(ev, a.real, b.imaginary), hy_multiply(ev, a.imaginary, b.real)),
  };
}

static HyComplexScalar over(HyEvaluator *ev, HyComplexScalar a, HyScalar b) {
  return (HyComplexScalar){hy_divide(ev, a.real, b),
                           hy_is_zero(a.imaginary) ? a.imaginary : hy_divide(ev, a.imaginary, b)};
}

static HyComplexScalar quotient(HyEvaluator *ev, HyComplexScalar a, HyComplexScalar b) {
  if (hy_is_zero(b.imaginary))
    return over(ev, a, b.real);
  /* Any multiple of the conjugate will do, and a power of two keeps the products exact and in range. */
  HyComplexScalar conjugate = {b.real, hy_unary(ev, HY_OP_NEG, b.imaginary)};
  double size = hypot(b.real.number, b.imaginary.number);
  if (isnormal(size))
    conjugate = over(ev, conjugate, hy_number(ldexp(1, ilogb(size))));
  return over(ev, product(ev, a, conjugate), product(ev, b, conjugate).real);
}

static HyComplexScalar square_root(HyEvaluator *ev, HyComplexScalar z) {
  HyScalar larger = hy_unary(ev, HY_OP_SQRT, hy_unary(ev, HY_OP_ABS, z.real)), smaller = hy_number(0);
  HyScalar signed_larger = larger;
  if (!hy_is_zero(z.imaginary)) {
    /* The larger part has no cancellation in it, and the smaller follows from 2 re im = imag(z). */
    HyScalar sum =
        hy_add(ev, hy_binary(ev, HY_OP_HYPOT, z.real, z.imaginary), hy_unary(ev, HY_OP_ABS, z.real));
    larger = hy_unary(ev, HY_OP_SQRT, hy_divide(ev, sum, hy_number(2)));
    smaller =
        hy_select(ev, hy_truth(ev, larger), hy_divide(ev, z.imaginary, hy_add(ev, larger, larger)), smaller);
    signed_larger = hy_select(ev, is_negative(ev, z.imaginary), hy_unary(ev, HY_OP_NEG, larger), larger);
  }
  HyScalar is_left = is_negative(ev, z.real);
  return (HyComplexScalar){hy_select(ev, is_left, hy_unary(ev, HY_OP_ABS, smaller), larger),
                           hy_select(ev, is_left, signed_larger, smaller)};
}

static HyComplexScalar exponential(HyEvaluator *ev, HyComplexScalar z) {
  HyScalar radius = hy_unary(ev, HY_OP_EXP, z.real);
  return (HyComplexScalar){hy_multiply(ev, radius, hy_unary(ev, HY_OP_COS, z.imaginary)),
                           hy_multiply(ev, radius, hy_unary(ev, HY_OP_SIN, z.imaginary))};
}

static HyComplexScalar logarithm(HyEvaluator *ev, HyComplexScalar z, HyOp op) {
  HyScalar angle = hy_binary(ev, HY_OP_ATAN2, z.imaginary, z.real);
  return (HyComplexScalar){hy_unary(ev, op, hy_binary(ev, HY_OP_HYPOT, z.real, z.imaginary)),
                           hy_multiply(ev, angle, hy_number(op == HY_OP_LOG ? 1 : hy_op_apply(op, G_E, 0)))};
}

static HyComplexScalar power(HyEvaluator *ev, HyComplexScalar z, HyComplexScalar exponent) {
  const HyComplexScalar one = {hy_number(1), hy_number(0)};
  double p = hy_is_zero(exponent.imaginary) ? exponent.real.number : NAN;
  if (p == 0.5)
    return square_root(ev, z);
  if (p == floor(p) && fabs(p) <= MAX_WHOLE_POWER) {
    HyComplexScalar result = one;
    for (int i = 0; i < (int)fabs(p); i++)
      result = product(ev, result, z);
    return p < 0 ? quotient(ev, one, result) : result;
  }
  HyComplexScalar general = exponential(ev, product(ev, exponent, logarithm(ev, z, HY_OP_LOG)));
  /* Where the parameters make it real, it is so exactly. */
  HyScalar real = hy_binary(ev, HY_OP_POW, z.real, exponent.real);
  HyScalar is_complex =
      hy_binary(ev, HY_OP_OR, hy_binary(ev, HY_OP_OR, z.imaginary, exponent.imaginary), hy_is_nan(ev, real));
  return (HyComplexScalar){hy_select(ev, is_complex, general.real, real),
                           hy_select(ev, is_complex, general.imaginary, hy_number(0))};
}

/* Beyond ±1 the real part stays at the end of its range. */
static HyComplexScalar inverse_sine(HyEvaluator *ev, HyScalar a, HyOp op) {
  HyScalar size = hy_binary(ev, HY_OP_MAX, hy_unary(ev, HY_OP_ABS, a), hy_number(1));
  HyScalar excess = hy_multiply(ev, hy_unary(ev, HY_OP_SIGN, a), hy_unary(ev, HY_OP_ACOSH, size));
  return (HyComplexScalar){hy_unary(ev, op, hy_divide(ev, a, size)),
                           op == HY_OP_ACOS ? excess : hy_unary(ev, HY_OP_NEG, excess)};
}

HyComplexScalar hy_apply_to_parts(HyEvaluator *ev, HyOp op, HyComplexScalar a, HyComplexScalar b) {
  switch (op) {
  case HY_OP_NEG:
    return (HyComplexScalar){hy_unary(ev, op, a.real), hy_subtract(ev, hy_number(0), a.imaginary)};
  case HY_OP_ADD:
  case HY_OP_SUB:
    return (HyComplexScalar){hy_binary(ev, op, a.real, b.real), hy_binary(ev, op, a.imaginary, b.imaginary)};
  case HY_OP_MUL:
    return product(ev, a, b);
  case HY_OP_DIV:
    return quotient(ev, a, b);
  case HY_OP_POW:
    return power(ev, a, b);
  case HY_OP_SQRT:
    return square_root(ev, a);
  case HY_OP_EXP:
    return exponential(ev, a);
  case HY_OP_ASIN:
  case HY_OP_ACOS:
    return inverse_sine(ev, a.real, op);
  default:
    g_assert(op == HY_OP_LOG || op == HY_OP_LOG2 || op == HY_OP_LOG10);
    return logarithm(ev, a, op);
  }
}
