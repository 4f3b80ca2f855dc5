/* Interval arithmetic. Bounds are rounded to nearest, not outward, so they hold up to rounding. */
#pragma once

#include "expr/hy-op.h"

#include <math.h>

typedef enum {
  HY_MAY_BE_NAN = 1 << 0,
  /* A step or a pole may lie within, so a bound on the derivative says nothing about the value. */
  HY_MAY_BREAK = 1 << 1,
} HyFlaws;

/* Where low > high the value is NaN throughout. */
typedef struct {
  double low, high;
  HyFlaws flaws;
} HyBounds;

#define HY_BOUNDS_NAN ((HyBounds){INFINITY, -INFINITY, HY_MAY_BE_NAN})
#define HY_BOUNDS_UNKNOWN ((HyBounds){-INFINITY, INFINITY, HY_MAY_BE_NAN | HY_MAY_BREAK})

static inline HyBounds hy_bounds_around(double middle, double radius) {
  return isnan(middle) ? HY_BOUNDS_NAN : (HyBounds){middle - radius, middle + radius, 0};
}

static inline gboolean hy_bounds_are_nan(HyBounds a) {
  return a.low > a.high;
}

static inline gboolean hy_bounds_contain(HyBounds a, double value) {
  return a.low <= value && value <= a.high;
}

static inline HyBounds hy_bounds_hull(HyBounds a, HyBounds b) {
  return (HyBounds){MIN(a.low, b.low), MAX(a.high, b.high), a.flaws | b.flaws};
}

/* Bounds on an operation of one or two operands. Pass the operand of the first kind twice. */
HyBounds hy_bounds_apply(HyOp op, HyBounds a, HyBounds b);
HyBounds hy_bounds_square(HyBounds a);
HyBounds hy_bounds_select(HyBounds condition, HyBounds if_true, HyBounds if_false);
