#include "plot/parts/hy-scale.h"

#include <float.h>

/* The narrowest range, as a share of its values, and in all. */
#define NARROWEST_SHARE 1e-12
#define NARROWEST 1e-305

HyScale hy_scale_for_axis(const HyAxis *axis) {
  double low = axis->log ? log10(axis->range.low) : axis->range.low;
  double high = axis->log ? log10(axis->range.high) : axis->range.high;
  return (HyScale){low / 2, 1 / (high / 2 - low / 2), axis->log};
}

double hy_scale_value(const HyScale *scale, double share) {
  double value = 2 * (scale->start + share / scale->factor);
  return scale->log ? CLAMP(pow(10, value), DBL_MIN, DBL_MAX) : CLAMP(value, -DBL_MAX, DBL_MAX);
}

static HyRange around(double middle, double radius) {
  return (HyRange){MAX(middle - radius, -DBL_MAX), MIN(middle + radius, DBL_MAX)};
}

static HyRange make_drawable_log(HyRange range) {
  if (hy_range_is_empty(range) || range.high < DBL_MIN)
    return (HyRange){1, 10};
  if (range.low < DBL_MIN)
    range.low = MAX(range.high * 1e-6, DBL_MIN);
  /* A logarithm resolves less than its argument does. */
  double least = 1 + MAX(1e-9, NARROWEST / range.high);
  if (range.high / range.low < least) {
    double factor = range.high == range.low ? MAX(least, 3) : least;
    return (HyRange){range.low / factor, MIN(range.high * factor, DBL_MAX)};
  }
  return range;
}

HyRange hy_range_make_drawable(HyRange range, gboolean log) {
  if (!isfinite(range.low) || !isfinite(range.high))
    range = HY_RANGE_EMPTY;
  if (log)
    return make_drawable_log(range);
  if (hy_range_is_empty(range))
    return (HyRange){0, 1};
  double middle = range.low / 2 + range.high / 2;
  if (range.low == range.high)
    return around(middle, middle == 0 ? 1 : MAX(fabs(middle) / 10, NARROWEST));
  double least = MAX(fabs(middle) * NARROWEST_SHARE, NARROWEST);
  return range.high - range.low < least ? around(middle, least / 2) : range;
}

HyRange hy_range_pad(HyRange range, gboolean log, double share) {
  HyAxis axis = {.range = hy_range_make_drawable(range, log), .log = log};
  if (share == 0 || !(range.low < range.high))
    return axis.range;
  HyScale scale = hy_scale_for_axis(&axis);
  return (HyRange){hy_scale_value(&scale, -share), hy_scale_value(&scale, 1 + share)};
}

void hy_panel_unproject(const HyPanel *panel, HyPoint move, double shares[3]) {
  double xx = 0, xy = 0, yy = 0;
  for (guint i = 0; i < 3; i++) {
    xx += panel->edges[i].x * panel->edges[i].x;
    xy += panel->edges[i].x * panel->edges[i].y;
    yy += panel->edges[i].y * panel->edges[i].y;
  }
  double determinant = xx * yy - xy * xy;
  HyPoint solved = {(yy * move.x - xy * move.y) / determinant, (xx * move.y - xy * move.x) / determinant};
  for (guint i = 0; i < 3; i++)
    shares[i] = panel->edges[i].x * solved.x + panel->edges[i].y * solved.y;
}

void hy_panel_shares_at(const HyPanel *panel, HyPoint pixel, double shares[3]) {
  HyPoint middle = hy_panel_project(panel, (const double[]){0.5, 0.5, 0.5});
  hy_panel_unproject(panel, (HyPoint){pixel.x - middle.x, pixel.y - middle.y}, shares);
  for (guint i = 0; i < 3; i++)
    shares[i] += 0.5;
}

HyPoint hy_panel_to_pixel(const HyPanel *panel, const double *values) {
  double shares[3] = {0};
  for (guint i = 0; i < panel->n_axes; i++) {
    HyScale scale = hy_scale_for_axis(&panel->axes[i]);
    shares[i] = hy_scale_share(&scale, values[i]);
  }
  return hy_panel_project(panel, shares);
}

void hy_panel_to_data(const HyPanel *panel, HyPoint pixel, double *values) {
  double shares[3];
  hy_panel_shares_at(panel, pixel, shares);
  for (guint i = 0; i < MIN(panel->n_axes, 3); i++) {
    HyScale scale = hy_scale_for_axis(&panel->axes[i]);
    values[i] = hy_scale_value(&scale, shares[i]);
  }
}
