#include "solve/zeno/hy-pattern.h"

#include "solve/zeno/hy-series.h"

#include <math.h>

#define LONGEST_CYCLE 24
/* Longer strides average out rounding where the ratio is close to 1. */
#define LONGEST_STRIDE 512
#define EXACT_CYCLES 4
#define SETTLING_CYCLES 6
#define TREND_STRETCHES 5
#define LASTING_CYCLES 12
/* On the slope of the gain (see hy_series_tail()). Noise of this size would hide a power law. A power law's
 * is in this range, which is p from 1.09 to 50, and steady to this share over the count of cycles. A ratio
 * that settles has one under the next limit, which shrinks by more than rounding. */
#define MAX_SLOPE_NOISE 0.2
#define MIN_POWER_SLOPE 0.02
#define MAX_POWER_SLOPE 0.92
#define STEADY_SLOPE 0.005
#define MAX_SETTLING_SLOPE 0.5
#define SETTLING 0.9999
/* Flows that fall by more than a thousand times are too few to be sure of. */
#define MIN_SURE_GAIN 1.001
#define RATIO_ROUNDING 1e-9
/* The later half of a trend's last stretch is at most this share of the earlier. */
#define STILL_SHRINKING 0.9
/* Two patterns differ if their times left do by this share. */
#define OTHER_LIMIT 0.01
/* A collapse has ratios under the first of these, within the second factor of each other. */
#define COLLAPSE 0.5
#define COLLAPSE_SPREAD 4

HyFlow hy_flows_sum(const HyFlows *flows, gsize age, gsize count) {
  HyFlow sum = {.jump = hy_flows_get(flows, age)->jump};
  for (gsize i = 0; i < count; i++) {
    sum.length += hy_flows_get(flows, age + i)->length;
    sum.time_error += hy_flows_get(flows, age + i)->time_error;
  }
  return sum;
}

/* Latest first. See hy_series_tail() for gain and slope. */
typedef struct {
  guint count;
  double lengths[SETTLING_CYCLES], gains[SETTLING_CYCLES], slopes[SETTLING_CYCLES];
  double slope_noise;
} Cycles;

/* As many of the latest cycles as clearly shrink. */
static Cycles shrinking_cycles(const HyFlows *flows, guint period, double error) {
  Cycles cycles = {0};
  for (guint k = 0; k < SETTLING_CYCLES && (gsize)(k + 1) * period <= flows->count; cycles.count = ++k) {
    const HyFlow cycle = hy_flows_sum(flows, (gsize)k * period, period);
    cycles.lengths[k] = cycle.length;
    if (k == 0) {
      error = 2 * (error + cycle.time_error / cycle.length);
      continue;
    }
    const double ratio = cycles.lengths[k - 1] / cycle.length;
    if (!(ratio < 1 - 3 * error))
      break;
    cycles.gains[k - 1] = 1 / (1 - ratio);
    if (k >= 2)
      cycles.slopes[k - 2] = cycles.gains[k - 2] - cycles.gains[k - 1];
  }
  cycles.slope_noise = 4 * error * cycles.gains[0] * cycles.gains[0];
  return cycles;
}

static gboolean is_exact(const Cycles *cycles) {
  return cycles->count >= EXACT_CYCLES && cycles->slope_noise < MAX_SLOPE_NOISE &&
         fmax(fabs(cycles->slopes[0]), fabs(cycles->slopes[1])) <= cycles->slope_noise;
}

/* A slope of 1 is the harmonic series. That of 1 / (k log k), which diverges too, is lower but creeps. */
static gboolean is_power(const Cycles *cycles, double number) {
  for (guint k = 0; k + 3 < SETTLING_CYCLES; k++)
    if (!(fabs(cycles->slopes[k] - cycles->slopes[k + 1]) * number < STEADY_SLOPE * cycles->slopes[0]))
      return FALSE;
  return cycles->slopes[0] > MIN_POWER_SLOPE && cycles->slopes[0] < MAX_POWER_SLOPE;
}

/* Lengths that level off have slopes that grow instead. */
static gboolean is_settling(const Cycles *cycles) {
  for (guint k = 0; k + 3 < SETTLING_CYCLES; k++) {
    const double share = cycles->slopes[k] / cycles->slopes[k + 1];
    if (!(share > 0 && share < SETTLING))
      return FALSE;
  }
  return fabs(cycles->slopes[0]) < MAX_SETTLING_SLOPE;
}

static HyPattern find_regular(const HyFlows *flows, guint period, double error) {
  const Cycles cycles = shrinking_cycles(flows, period, error);
  HyPatternKind kind = HY_PATTERN_NONE;
  double slope = cycles.slopes[0];
  if (is_exact(&cycles)) {
    kind = HY_PATTERN_GEOMETRIC;
    slope = 0;
  } else if (cycles.count == SETTLING_CYCLES) {
    kind = is_power(&cycles, (double)flows->count / period) ? HY_PATTERN_POWER
           : is_settling(&cycles)                           ? HY_PATTERN_GEOMETRIC
                                                            : HY_PATTERN_NONE;
  }
  return (HyPattern){kind,
                     period,
                     cycles.lengths[0] / cycles.lengths[1],
                     cycles.lengths[0],
                     hy_series_tail(cycles.lengths[0], cycles.gains[0], slope),
                     is_exact(&cycles) && cycles.gains[2] > MIN_SURE_GAIN};
}

/* Whether the ratios of the last few cycles never fall, as where lengths level off. */
static gboolean is_levelling_off(const HyFlows *flows, guint period) {
  double later_ratio = INFINITY;
  for (gsize age = 0; age < TREND_STRETCHES * (gsize)period; age += period) {
    const double ratio =
        hy_flows_sum(flows, age, period).length / hy_flows_sum(flows, age + period, period).length;
    if (ratio > later_ratio * (1 + RATIO_ROUNDING))
      return FALSE;
    later_ratio = ratio;
  }
  return TRUE;
}

static HyPattern find_trend(const HyFlows *flows, guint stretch) {
  const double last = hy_flows_sum(flows, 0, stretch).length;
  double later = last;
  for (gsize k = 1; k < TREND_STRETCHES; k++) {
    const double length = hy_flows_sum(flows, k * stretch, stretch).length;
    if (!(later <= length / 2))
      return (HyPattern){0};
    later = length;
  }
  const guint half = stretch / 2;
  if (hy_flows_sum(flows, 0, half).length > STILL_SHRINKING * hy_flows_sum(flows, half, half).length ||
      is_levelling_off(flows, 1) || is_levelling_off(flows, 2))
    return (HyPattern){0};
  const double ratio = pow(later / last, -1.0 / (TREND_STRETCHES - 1));
  return (HyPattern){HY_PATTERN_TREND, stretch, ratio, last, hy_series_tail(last, 1 / (1 - ratio), 0)};
}

/* A few flows within a long cycle can look like a pattern of their own. The cycle explains more of them. */
static HyPattern find_outer(const HyFlows *flows, HyPattern inner, double error) {
  double one = 0, two = 0; /* the lengths of the last cycle, and of the last two */
  for (guint period = 1; period <= LONGEST_CYCLE && (gsize)EXACT_CYCLES * period <= flows->count; period++) {
    one += hy_flows_get(flows, period - 1)->length;
    two += hy_flows_sum(flows, 2 * ((gsize)period - 1), 2).length;
    /* Most lead to the same limit, which is quick to see. */
    if (period <= inner.period ||
        fabs(one * one / (two - 2 * one) - inner.time_left) < OTHER_LIMIT / 2 * inner.time_left)
      continue;
    const HyPattern outer = find_regular(flows, period, error);
    if (outer.is_exact && fabs(outer.time_left - inner.time_left) > OTHER_LIMIT * outer.time_left)
      return outer;
  }
  return inner;
}

HyPattern hy_pattern_find(const HyFlows *flows, double error) {
  HyPattern pattern = {0};
  for (guint period = 1; period <= LONGEST_STRIDE && (gsize)EXACT_CYCLES * period <= flows->count &&
                         pattern.kind == HY_PATTERN_NONE;
       period = period < LONGEST_CYCLE ? period + 1 : 2 * period)
    pattern = find_regular(flows, period, error);
  if (pattern.kind != HY_PATTERN_NONE)
    return find_outer(flows, pattern, error);
  for (guint stretch = 4; stretch <= LONGEST_STRIDE && (gsize)TREND_STRETCHES * stretch <= flows->count &&
                          pattern.kind == HY_PATTERN_NONE;
       stretch *= 2)
    pattern = find_trend(flows, stretch);
  return pattern;
}

HyPattern hy_pattern_find_collapse(const HyFlows *flows) {
  if (flows->count < 3)
    return (HyPattern){0};
  const double last = hy_flows_get(flows, 0)->length, before = hy_flows_get(flows, 1)->length;
  const double ratio = last / before, earlier_ratio = before / hy_flows_get(flows, 2)->length;
  if (!(ratio < COLLAPSE && earlier_ratio < COLLAPSE && ratio < COLLAPSE_SPREAD * earlier_ratio &&
        earlier_ratio < COLLAPSE_SPREAD * ratio))
    return (HyPattern){0};
  return (HyPattern){HY_PATTERN_TREND, 1, ratio, last, hy_series_tail(last, 1 / (1 - ratio), 0)};
}

gboolean hy_pattern_has_lasted(const HyPattern *pattern, const HyFlows *flows) {
  const gsize period = pattern->period, known = MIN(flows->count - 1, HY_MAX_FLOWS);
  for (gsize k = 1; k < LASTING_CYCLES && (k + 1) * period <= known; k++)
    if (hy_flows_sum(flows, (k - 1) * period, period).length >=
        hy_flows_sum(flows, k * period, period).length)
      return FALSE;
  return TRUE;
}
