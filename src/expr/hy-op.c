#include "expr/hy-op.h"

#include "expr/hy-random.h"

#include <float.h>
#include <math.h>
#include <string.h>

const HyOpProperties hy_op_properties[HY_N_OPS] = {
#define HY_ROW(name, n_operands, traits) {n_operands, traits},
    HY_OPS(HY_ROW)
#undef HY_ROW
};

/* As in MATLAB, a quotient that is whole but for rounding leaves no remainder: mod(0.3, 0.1) is 0. */
static gboolean divides_evenly(double a, double b) {
  const double quotient = a / b;
  return b != round(b) && fabs(quotient - round(quotient)) < DBL_EPSILON * fabs(round(quotient));
}

static double remainder_toward_zero(double a, double b) {
  return divides_evenly(a, b) ? 0 : fmod(a, b);
}

static double modulo(double a, double b) {
  if (b == 0)
    return a;
  const double rest = remainder_toward_zero(a, b);
  if (rest == 0)
    return 0;
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

static double sign(double a) {
  return isnan(a) ? a : (a > 0) - (a < 0);
}

static guint64 bits_of(double a) {
  guint64 bits;
  /* Adding 0 turns -0 into 0. */
  memcpy(&bits, &(double){a + 0.0}, sizeof bits);
  return bits;
}

/* A hash, so that the solver may ask for the ticks in any order. */
static double noise(HyOp op, double key, double tick) {
  if (isnan(key) || isnan(tick))
    return NAN;
  HyRandom random = {bits_of(tick)};
  random.state = hy_random_bits(&random) ^ hy_random_seeded(bits_of(key), 0).state;
  return op == HY_OP_NOISE ? hy_random_normal(&random) : 2 * hy_random_uniform(&random) - 1;
}

static double (*const functions[HY_N_OPS])(double) = {
    [HY_OP_ABS] = fabs,    [HY_OP_SIGN] = sign,   [HY_OP_SQRT] = sqrt,   [HY_OP_EXP] = exp,
    [HY_OP_LOG] = log,     [HY_OP_LOG2] = log2,   [HY_OP_LOG10] = log10, [HY_OP_SIN] = sin,
    [HY_OP_COS] = cos,     [HY_OP_TAN] = tan,     [HY_OP_ASIN] = asin,   [HY_OP_ACOS] = acos,
    [HY_OP_ATAN] = atan,   [HY_OP_SINH] = sinh,   [HY_OP_COSH] = cosh,   [HY_OP_TANH] = tanh,
    [HY_OP_ASINH] = asinh, [HY_OP_ACOSH] = acosh, [HY_OP_ATANH] = atanh, [HY_OP_EXPM1] = expm1,
    [HY_OP_LOG1P] = log1p, [HY_OP_ERFC] = erfc,   [HY_OP_ERF] = erf,     [HY_OP_FLOOR] = floor,
    [HY_OP_CEIL] = ceil,   [HY_OP_ROUND] = round, [HY_OP_FIX] = trunc,
};

double hy_op_apply(HyOp op, double a, double b) {
  switch (op) {
  case HY_OP_NEG:
    return -a;
  case HY_OP_NOT:
    return a == 0;
  case HY_OP_ADD:
    return a + b;
  case HY_OP_SUB:
    return a - b;
  case HY_OP_MUL:
    return a * b;
  case HY_OP_DIV:
    return a / b;
  case HY_OP_POW:
    return pow(a, b);
  case HY_OP_ATAN2:
    return atan2(a, b);
  case HY_OP_HYPOT:
    return isnan(a) || isnan(b) ? a + b : hypot(a, b);
  case HY_OP_MOD:
    return modulo(a, b);
  case HY_OP_REM:
    return remainder_toward_zero(a, b);
  case HY_OP_TICK:
    return floor(a / b);
  case HY_OP_NOISE:
  case HY_OP_EVEN_NOISE:
    return noise(op, a, b);
  case HY_OP_MIN:
    return fmin(a, b);
  case HY_OP_MAX:
    return fmax(a, b);
  case HY_OP_LT:
    return a < b;
  case HY_OP_LE:
    return a <= b;
  case HY_OP_EQ:
    return a == b;
  case HY_OP_GT:
    return a > b;
  case HY_OP_GE:
    return a >= b;
  case HY_OP_NE:
    return a != b;
  case HY_OP_AND:
    return a != 0 && b != 0;
  case HY_OP_OR:
    return a != 0 || b != 0;
  default:
    g_return_val_if_fail(op < HY_N_OPS && functions[op] != NULL, NAN);
    return functions[op](a);
  }
}

double hy_search_edges(const double *edges, gsize count, double a) {
  if (isnan(a))
    return a;
  gsize low = 0, high = count;
  while (low < high) {
    const gsize middle = low + (high - low) / 2;
    if (edges[middle] <= a)
      low = middle + 1;
    else
      high = middle;
  }
  return (double)low;
}
