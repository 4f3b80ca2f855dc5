#include "solve/zeno/hy-forecast.h"

#include "solve/zeno/hy-series.h"

#include <float.h>
#include <math.h>

/* With no pattern, it looks again after this many flows, or at one that is shorter than any by this ratio. */
#define FLOWS_BETWEEN_LOOKS 256
#define NEW_SHORTEST 0.9
/* No look is needed while a flow is this many times the time that may be left, and this sharp. */
#define FAR_FROM_LIMIT 1e3
#define SHARP_FLOW 1e-9
/* Rounding has a hand in a flow if it may move its end by this share. So many in a row are rattling. */
#define UNRESOLVED_FLOW 0.01
#define MAX_UNRESOLVED_FLOWS 64
/* The next flow is resolved while rounding is under this share of what it shrinks by. */
#define RESOLUTION 0.05
/* The error of a flow's length: a tenth of reltol, within what rounding allows and what a pattern can bear.
 */
#define MIN_LENGTH_ERROR 1e-9
#define MAX_LENGTH_ERROR 1e-6
/* The share by which a flow may outlast its forecast, or a limit tspan's tolerance. */
#define SLACK 1e-3
/* A component draws together if it shrinks by this share of what the flows do, and its limits from before and
 * after the jumps agree to this share of the way left. A limit under ZERO_LIMIT of the way, or within a few
 * spreads for irregular flows, is 0. */
#define AGREEMENT 0.1
#define ZERO_LIMIT 1e-6
#define ZERO_SPREADS 4

void hy_forecast_begin(HyForecast *forecast, const HyOptions *options) {
  forecast->options = options;
  forecast->flows.count = forecast->looked_at = forecast->n_unresolved = 0;
  forecast->pattern = forecast->shrinking = (HyPattern){0};
  forecast->shortest = INFINITY;
}

static HyPattern find_pattern(const HyForecast *forecast) {
  return hy_pattern_find(&forecast->flows,
                         CLAMP(forecast->options->reltol / 10, MIN_LENGTH_ERROR, MAX_LENGTH_ERROR));
}

/* The next flow is shorter by the ratio, and for a slower impact, its end is as much more blurred. */
static gboolean is_unresolved(const HyPattern *pattern, double length, double time_error) {
  const double ratio = pow(pattern->ratio, 1.0 / pattern->period);
  return time_error / ratio > RESOLUTION * (1 - ratio) * length * ratio;
}

HyForecastVerdict hy_forecast_add(HyForecast *forecast, HyFlow flow, double t) {
  HyFlows *flows = &forecast->flows;
  flows->flows[flows->count++ % HY_MAX_FLOWS] = flow;
  const double *tspan = forecast->options->tspan, reltol = forecast->options->reltol;
  const double time_error = fmax(flow.time_error, DBL_EPSILON * fabs(t));
  /* Rounding can feed a ball as much as it loses, so that it rattles on for ever with no pattern. A fast
   * clock is as unresolved, but has not shrunk to that. */
  forecast->n_unresolved = flow.time_error > UNRESOLVED_FLOW * flow.length ? forecast->n_unresolved + 1 : 0;
  if (flow.length > forecast->shrinking.cycle)
    forecast->shrinking.kind = HY_PATTERN_NONE;
  if (forecast->n_unresolved >= MAX_UNRESOLVED_FLOWS && forecast->shrinking.kind != HY_PATTERN_NONE) {
    const double ratio = pow(forecast->shrinking.ratio, 1.0 / forecast->shrinking.period);
    forecast->pattern = (HyPattern){HY_PATTERN_TREND, 1, ratio, flow.length, flow.length};
    return HY_FORECAST_UNRESOLVED;
  }
  if (flow.length > FAR_FROM_LIMIT * reltol * (t - tspan[0]) && time_error < SHARP_FLOW * flow.length)
    return HY_FORECAST_GO_ON;
  if (forecast->pattern.kind == HY_PATTERN_NONE && flow.length > NEW_SHORTEST * forecast->shortest &&
      flows->count < forecast->looked_at + FLOWS_BETWEEN_LOOKS)
    return HY_FORECAST_GO_ON;
  forecast->looked_at = flows->count;
  forecast->shortest = fmin(forecast->shortest, flow.length);

  forecast->pattern = find_pattern(forecast);
  const gboolean is_clear = forecast->pattern.kind != HY_PATTERN_NONE;
  const HyPattern pattern = is_clear ? forecast->pattern : hy_pattern_find_collapse(flows);
  if (pattern.kind == HY_PATTERN_NONE)
    return HY_FORECAST_GO_ON;
  /* Among a million random intervals a few will shrink in a row, and that must not end the solution. */
  const gboolean is_sure = pattern.is_exact || hy_pattern_has_lasted(&pattern, flows);
  if (forecast->shrinking.kind == HY_PATTERN_NONE || forecast->n_unresolved == 0)
    forecast->shrinking = pattern;
  if (is_unresolved(&pattern, flow.length, is_sure ? time_error : flow.time_error)) {
    forecast->pattern = pattern;
    return is_unresolved(&pattern, flow.length, flow.time_error) ? HY_FORECAST_UNRESOLVED
                                                                 : HY_FORECAST_LOST_IN_T;
  }
  const double allowed = reltol * (t - tspan[0]);
  const gboolean is_close =
      pattern.time_left < allowed && t + pattern.time_left <= tspan[1] + SLACK * allowed;
  return is_clear && is_sure && is_close ? HY_FORECAST_CLOSE : HY_FORECAST_GO_ON;
}

gboolean hy_forecast_holds(HyForecast *forecast, double length) {
  const HyPattern *pattern = &forecast->pattern;
  forecast->pattern = find_pattern(forecast);
  if (pattern->kind == HY_PATTERN_NONE)
    return FALSE;
  const HyFlow *last_turn = hy_flows_get(&forecast->flows, pattern->period - 1);
  return length <= MIN((1 + SLACK) * pattern->time_left,
                       pattern->kind == HY_PATTERN_TREND ? pattern->cycle : (1 + SLACK) * last_turn->length);
}

static guint count_terms(const HyForecast *forecast) {
  return MIN(HY_MAX_TERMS, MIN(forecast->flows.count, HY_MAX_FLOWS) / forecast->pattern.period);
}

static double extrapolate(const HyPattern *pattern, const double *terms, guint count) {
  return (pattern->kind == HY_PATTERN_POWER ? hy_series_power_limit : hy_series_geometric_limit)(terms,
                                                                                                 count);
}

static double time_left(const HyForecast *forecast) {
  const HyPattern *pattern = &forecast->pattern;
  if (pattern->kind != HY_PATTERN_GEOMETRIC)
    return pattern->time_left;
  const guint count = count_terms(forecast);
  double times[HY_MAX_TERMS] = {0};
  for (guint k = count - 1; k > 0; k--)
    times[k - 1] =
        times[k] -
        hy_flows_sum(&forecast->flows, (gsize)(count - 1 - k) * pattern->period, pattern->period).length;
  const double left = extrapolate(pattern, times, count);
  return left > pattern->time_left / 2 && left < 2 * pattern->time_left ? left : pattern->time_left;
}

/* A column just before (side 0) or after (side 1) the jump that ended a flow. */
static double value_at(const HyForecast *forecast, const HyArc *arc, guint column, gsize age, int side) {
  return hy_arc_columns(arc, arc->jump_rows[hy_flows_get(&forecast->flows, age)->jump] + side)[column];
}

static double spread_of(const HyForecast *forecast, const HyArc *arc, guint column, gsize age, gsize count) {
  double low = INFINITY, high = -INFINITY;
  for (gsize i = 0; i < 2 * count; i++) {
    const double value = value_at(forecast, arc, column, age + i / 2, (int)(i % 2));
    low = fmin(low, value);
    high = fmax(high, value);
  }
  return high - low;
}

/* A component has a limit if its values around the jumps draw together, toward one number from both sides. */
static double column_limit(const HyForecast *forecast, const HyArc *arc, guint column) {
  const HyPattern *pattern = &forecast->pattern;
  const double last = hy_arc_columns(arc, arc->n_rows - 1)[column];
  const gsize window = MAX(pattern->period, 2), age = MIN(window, forecast->flows.count - window);
  const double spread = spread_of(forecast, arc, column, 0, window);
  if (spread == 0)
    return value_at(forecast, arc, column, 0, 1);
  if (!(spread < spread_of(forecast, arc, column, age, window) * (1 - AGREEMENT * (1 - pattern->ratio))))
    return last;
  if (pattern->kind == HY_PATTERN_TREND)
    return fabs(last) <= ZERO_SPREADS * spread ? 0 : last;

  const guint count = count_terms(forecast);
  double terms[HY_MAX_TERMS] = {0}, limits[2];
  for (int side = 0; side < 2; side++) {
    for (guint k = 0; k < count; k++)
      terms[k] = value_at(forecast, arc, column, (gsize)(count - 1 - k) * pattern->period, side);
    limits[side] = extrapolate(pattern, terms, count);
  }
  const double way = spread + fabs(limits[1] - last), doubt = fabs(limits[1] - limits[0]);
  if (!(doubt <= AGREEMENT * way))
    return last;
  return fabs(limits[1]) <= fmax(ZERO_LIMIT * way, doubt) ? 0 : limits[1];
}

HyZeno hy_forecast_limit(const HyForecast *forecast, const HyArc *arc) {
  const HyPattern *pattern = &forecast->pattern;
  const gsize last_jump = hy_flows_get(&forecast->flows, 0)->jump;
  const guint n_jumps = last_jump - hy_flows_get(&forecast->flows, pattern->period)->jump;
  /* A trend's stretch is no cycle of the model. */
  const gboolean is_cycle = pattern->kind != HY_PATTERN_TREND;
  const HyZeno zeno = {
      .kind = HY_ZENO_ACCUMULATION,
      .time = hy_arc_t(arc, arc->jump_rows[last_jump]) + time_left(forecast),
      .state = g_new(double, arc->n_states),
      .ratio = is_cycle ? pattern->ratio : pow(pattern->ratio, 1.0 / n_jumps),
      .period = is_cycle ? n_jumps : 1,
  };
  for (guint column = 0; column < arc->n_states; column++)
    zeno.state[column] = column_limit(forecast, arc, column);
  return zeno;
}
