#include "expr/hy-bounds.h"

#include "expr/hy-random.h"

#define EVERYTHING(flaws) ((HyBounds){-INFINITY, INFINITY, (flaws)})

static HyBounds between(double x, double y) {
  return (HyBounds){MIN(x, y), MAX(x, y), 0};
}

static gboolean is_unbounded(HyBounds a) {
  return isinf(a.low) || isinf(a.high);
}

static HyBounds with_flaws(HyBounds a, HyFlaws flaws) {
  a.flaws |= flaws;
  return a;
}

/* Of a function that is monotone on [low, high] and NaN elsewhere. */
static HyBounds monotone(HyOp op, HyBounds a, double low, double high) {
  if (a.high < low || a.low > high)
    return HY_BOUNDS_NAN;
  const HyBounds result = between(hy_op_apply(op, MAX(a.low, low), 0), hy_op_apply(op, MIN(a.high, high), 0));
  return with_flaws(result, a.low < low || a.high > high ? HY_MAY_BE_NAN : 0);
}

static HyBounds stepped(HyBounds a) {
  return with_flaws(a, a.low < a.high ? HY_MAY_BREAK : 0);
}

static HyBounds magnitude(HyBounds a) {
  return (HyBounds){MAX(0, MAX(a.low, -a.high)), MAX(-a.low, a.high), 0};
}

static gboolean passes(HyBounds a, double phase, double period) {
  return phase + period * ceil((a.low - phase) / period) <= a.high;
}

static HyBounds wave(HyOp op, HyBounds a, double crest) {
  if (is_unbounded(a))
    return (HyBounds){-1, 1, HY_MAY_BE_NAN};
  HyBounds result = monotone(op, a, -INFINITY, INFINITY);
  if (a.low < a.high && passes(a, crest, 2 * G_PI))
    result.high = 1;
  if (a.low < a.high && passes(a, crest + G_PI, 2 * G_PI))
    result.low = -1;
  return result;
}

static HyBounds tangent(HyBounds a) {
  if (is_unbounded(a))
    return HY_BOUNDS_UNKNOWN;
  const double low = tan(a.low), high = tan(a.high);
  return a.high - a.low >= G_PI || low > high ? EVERYTHING(HY_MAY_BREAK) : (HyBounds){low, high, 0};
}

static HyBounds of_unary(HyOp op, HyBounds a) {
  switch (op) {
  case HY_OP_NEG:
    return (HyBounds){-a.high, -a.low, 0};
  case HY_OP_ABS:
    return magnitude(a);
  case HY_OP_COSH:
    return monotone(op, magnitude(a), 0, INFINITY);
  case HY_OP_SQRT:
  case HY_OP_LOG:
  case HY_OP_LOG2:
  case HY_OP_LOG10:
    return monotone(op, a, 0, INFINITY);
  case HY_OP_LOG1P:
    return monotone(op, a, -1, INFINITY);
  case HY_OP_ASIN:
  case HY_OP_ACOS:
  case HY_OP_ATANH:
    return monotone(op, a, -1, 1);
  case HY_OP_ACOSH:
    return monotone(op, a, 1, INFINITY);
  case HY_OP_SIN:
    return wave(op, a, G_PI_2);
  case HY_OP_COS:
    return wave(op, a, 0);
  case HY_OP_TAN:
    return tangent(a);
  case HY_OP_SIGN:
  case HY_OP_FLOOR:
  case HY_OP_CEIL:
  case HY_OP_ROUND:
  case HY_OP_FIX:
    return stepped(monotone(op, a, -INFINITY, INFINITY));
  default:
    return monotone(op, a, -INFINITY, INFINITY);
  }
}

/* Of a function whose extremes over the box lie at its corners. */
static HyBounds at_corners(HyOp op, HyBounds a, HyBounds b) {
  HyBounds result = {INFINITY, -INFINITY, 0};
  for (int corner = 0; corner < 4; corner++) {
    const double value = hy_op_apply(op, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low);
    result = hy_bounds_hull(result, hy_bounds_around(value, 0));
  }
  return result;
}

static HyBounds sum(double low, double high) {
  if (isnan(low) || isnan(high))
    return isnan(low) && isnan(high) ? HY_BOUNDS_NAN : EVERYTHING(HY_MAY_BE_NAN);
  return (HyBounds){low, high, 0};
}

static HyBounds product(HyBounds a, HyBounds b) {
  if (G_LIKELY(!is_unbounded(a) && !is_unbounded(b)))
    return hy_bounds_hull(between(a.low * b.low, a.low * b.high), between(a.high * b.low, a.high * b.high));
  const HyBounds result = at_corners(HY_OP_MUL, a, b);
  if (hy_bounds_contain(a, 0) || hy_bounds_contain(b, 0))
    return hy_bounds_hull(result, (HyBounds){0, 0, HY_MAY_BE_NAN});
  return result;
}

static HyBounds quotient(HyBounds a, HyBounds b) {
  if (!hy_bounds_contain(b, 0) || (a.low == a.high && b.low == b.high))
    return at_corners(HY_OP_DIV, a, b);
  const HyFlaws flaws = HY_MAY_BREAK | (hy_bounds_contain(a, 0) ? HY_MAY_BE_NAN : 0);
  if (b.low == 0 && b.high > 0)
    return with_flaws(product(a, (HyBounds){1 / b.high, INFINITY, 0}), flaws);
  return EVERYTHING(flaws);
}

static HyBounds whole_power(HyBounds a, HyBounds exponent) {
  const gboolean has_pole = exponent.low < 0 && hy_bounds_contain(a, 0) && a.low < a.high;
  if (fmod(exponent.low, 2) == 0)
    return with_flaws(at_corners(HY_OP_POW, magnitude(a), exponent), has_pole ? HY_MAY_BREAK : 0);
  return has_pole ? EVERYTHING(HY_MAY_BREAK) : at_corners(HY_OP_POW, a, exponent);
}

static HyBounds power(HyBounds a, HyBounds b) {
  if (b.low == b.high && b.low == floor(b.low) && isfinite(b.low))
    return whole_power(a, b);
  if (a.low < 0 && (floor(b.high) >= b.low || isinf(a.low)))
    return HY_BOUNDS_UNKNOWN;
  if (a.high < 0)
    return HY_BOUNDS_NAN;
  const HyBounds result = at_corners(HY_OP_POW, (HyBounds){MAX(a.low, 0), a.high, 0}, b);
  return with_flaws(result, (a.low < 0 ? HY_MAY_BE_NAN : 0) | (a.low <= 0 && b.low <= 0 ? HY_MAY_BREAK : 0));
}

static HyBounds angle(HyBounds y, HyBounds x) {
  if (x.low <= 0 && hy_bounds_contain(y, 0) && (y.low < y.high || (x.high >= 0 && x.low < x.high)))
    return (HyBounds){-G_PI, G_PI, HY_MAY_BREAK};
  return at_corners(HY_OP_ATAN2, y, x);
}

static HyBounds rest(HyOp op, HyBounds a, HyBounds b) {
  if (a.low == a.high && b.low == b.high)
    return at_corners(op, a, b);
  if (op == HY_OP_MOD && b.low == 0 && b.high == 0)
    return a;
  if (hy_bounds_contain(b, 0) || is_unbounded(a) || is_unbounded(b))
    return HY_BOUNDS_UNKNOWN;
  const HyBounds turns = of_unary(op == HY_OP_MOD ? HY_OP_FLOOR : HY_OP_FIX, quotient(a, b));
  if (turns.low == turns.high) {
    const HyBounds whole = product(turns, b);
    return sum(a.low - whole.high, a.high - whole.low);
  }
  if (op == HY_OP_MOD)
    return (HyBounds){MIN(0, b.low), MAX(0, b.high), HY_MAY_BREAK};
  const double most = magnitude(b).high;
  return (HyBounds){a.low < 0 ? -most : 0, a.high > 0 ? most : 0, HY_MAY_BREAK};
}

static HyBounds of_binary(HyOp op, HyBounds a, HyBounds b) {
  switch (op) {
  case HY_OP_ADD:
    return sum(a.low + b.low, a.high + b.high);
  case HY_OP_SUB:
    return sum(a.low - b.high, a.high - b.low);
  case HY_OP_MUL:
    return product(a, b);
  case HY_OP_DIV:
    return quotient(a, b);
  case HY_OP_POW:
    return power(a, b);
  case HY_OP_ATAN2:
    return angle(a, b);
  case HY_OP_HYPOT:
    return at_corners(op, magnitude(a), magnitude(b));
  case HY_OP_TICK: {
    const HyBounds ticks = hy_bounds_apply(HY_OP_DIV, a, b);
    return hy_bounds_apply(HY_OP_FLOOR, ticks, ticks);
  }
  case HY_OP_NOISE:
  case HY_OP_EVEN_NOISE: {
    const double most = op == HY_OP_NOISE ? HY_LARGEST_NORMAL : 1;
    return a.low == a.high && b.low == b.high ? hy_bounds_around(hy_op_apply(op, a.low, b.low), 0)
                                              : (HyBounds){-most, most, HY_MAY_BREAK};
  }
  default:
    return rest(op, a, b);
  }
}

/* min and max give the other operand where one is NaN. */
static HyBounds extreme(HyOp op, HyBounds a, HyBounds b) {
  if (hy_bounds_are_nan(a) || hy_bounds_are_nan(b))
    return hy_bounds_are_nan(a) ? b : a;
  HyBounds result = op == HY_OP_MIN ? (HyBounds){MIN(a.low, b.low), MIN(a.high, b.high), 0}
                                    : (HyBounds){MAX(a.low, b.low), MAX(a.high, b.high), 0};
  if (a.flaws & HY_MAY_BE_NAN)
    result = hy_bounds_hull(result, b);
  if (b.flaws & HY_MAY_BE_NAN)
    result = hy_bounds_hull(result, a);
  result.flaws = (a.flaws & b.flaws) | (a.flaws | b.flaws ? HY_MAY_BREAK : 0);
  return result;
}

static HyBounds truth_value(gboolean surely, gboolean possibly) {
  return (HyBounds){surely, possibly, surely != possibly ? HY_MAY_BREAK : 0};
}

static HyBounds truth(HyBounds a) {
  return truth_value(!hy_bounds_contain(a, 0), a.low != 0 || a.high != 0 || (a.flaws & HY_MAY_BE_NAN));
}

static HyBounds comparison(HyOp op, HyBounds a, HyBounds b) {
  if (hy_bounds_are_nan(a) || hy_bounds_are_nan(b))
    return truth_value(FALSE, FALSE);
  const gboolean real = !((a.flaws | b.flaws) & HY_MAY_BE_NAN);
  if (op == HY_OP_LT)
    return truth_value(real && a.high < b.low, a.low < b.high);
  if (op == HY_OP_LE)
    return truth_value(real && a.high <= b.low, a.low <= b.high);
  return truth_value(real && a.high <= b.low && b.high <= a.low, a.low <= b.high && b.low <= a.high);
}

static HyBounds logic(HyOp op, HyBounds a, HyBounds b) {
  if (op == HY_OP_NOT)
    return truth_value(a.high == 0, a.low == 0);
  if (op == HY_OP_AND)
    return truth_value(a.low != 0 && b.low != 0, a.high != 0 && b.high != 0);
  return truth_value(a.low != 0 || b.low != 0, a.high != 0 || b.high != 0);
}

HyBounds hy_bounds_apply(HyOp op, HyBounds a, HyBounds b) {
  if (hy_op_has(op, HY_OP_IS_LOGIC))
    return logic(op, truth(a), truth(b));
  if (hy_op_has(op, HY_OP_COMPARES))
    return comparison(op, a, b);
  if (op == HY_OP_MIN || op == HY_OP_MAX)
    return extreme(op, a, b);
  if (hy_bounds_are_nan(a) || hy_bounds_are_nan(b))
    return HY_BOUNDS_NAN;
  return with_flaws(hy_op_is_unary(op) ? of_unary(op, a) : of_binary(op, a, b), a.flaws | b.flaws);
}

HyBounds hy_bounds_square(HyBounds a) {
  if (hy_bounds_are_nan(a))
    return a;
  const HyBounds size = magnitude(a);
  return (HyBounds){size.low * size.low, size.high * size.high, a.flaws};
}

HyBounds hy_bounds_select(HyBounds condition, HyBounds if_true, HyBounds if_false) {
  if (condition.low == condition.high)
    return condition.low != 0 ? if_true : if_false;
  return with_flaws(hy_bounds_hull(if_true, if_false), HY_MAY_BREAK);
}
