/* The lengths of the latest flows, and whether they shrink so that their sum converges. */
#pragma once

#include <glib.h>

#define HY_MAX_FLOWS 4096

typedef struct {
  double length;
  double time_error; /* how far rounding may have moved its end */
  gsize jump;        /* the number of the jump that ended it */
} HyFlow;

/* Only flows of some length count: jumps at one instant are one event. */
typedef struct {
  HyFlow flows[HY_MAX_FLOWS];
  gsize count;
} HyFlows;

/* `age` 0 is the latest. */
static inline const HyFlow *hy_flows_get(const HyFlows *flows, gsize age) {
  return &flows->flows[(flows->count - 1 - age) % HY_MAX_FLOWS];
}

/* The sum of `count` flows, of which the latest has this age. */
HyFlow hy_flows_sum(const HyFlows *flows, gsize age, gsize count);

typedef enum {
  HY_PATTERN_NONE,
  HY_PATTERN_GEOMETRIC, /* the ratio is constant, or settles */
  HY_PATTERN_POWER,     /* the flows fall like k^-p, with p clearly above 1 */
  HY_PATTERN_TREND,     /* irregular, but longer stretches keep halving */
} HyPatternKind;

typedef struct {
  HyPatternKind kind;
  guint period; /* flows in a cycle */
  double ratio; /* of a cycle to the one before */
  double cycle; /* the length of the last */
  double time_left;
  gboolean is_exact; /* too regular to be chance */
} HyPattern;

/* `error` is the share by which the integration may have changed each length. */
HyPattern hy_pattern_find(const HyFlows *flows, double error);
/* The pattern in the last three flows alone, if they collapse at much the same ratio. */
HyPattern hy_pattern_find_collapse(const HyFlows *flows);
/* Whether the cycles have been shrinking from the start, or for longer than chance would allow. */
gboolean hy_pattern_has_lasted(const HyPattern *pattern, const HyFlows *flows);
