/* From values to shares of an axis, 0 at its low end and 1 at its high end, and back. */
#pragma once

#include "plot/hy-plot.h"

/* Shares are held within this, which keeps the clipping of lines exact to a fraction of a pixel. */
#define HY_FAR_SHARE 1e12

/* It works on halves of values, whose differences cannot overflow. */
typedef struct {
  double start, factor;
  gboolean log;
} HyScale;

HyScale hy_scale_for_axis(const HyAxis *axis);

/* NaN for a value that is not finite. On a log axis, zero and less lie far below. */
static inline double hy_scale_share(const HyScale *scale, double value) {
  if (G_UNLIKELY(!isfinite(value)))
    return NAN;
  if (scale->log && value <= 0)
    return -HY_FAR_SHARE;
  double share = ((scale->log ? log10(value) : value) / 2 - scale->start) * scale->factor;
  return CLAMP(share, -HY_FAR_SHARE, HY_FAR_SHARE);
}

/* Always finite, and positive on a log axis. */
double hy_scale_value(const HyScale *scale, double share);

/* A range like this one that can be drawn: not empty, and wide enough for doubles to resolve. */
HyRange hy_range_make_drawable(HyRange range, gboolean log);
/* Likewise, with this share of its length added at each end. */
HyRange hy_range_pad(HyRange range, gboolean log, double share);

static inline HyPoint hy_panel_project(const HyPanel *panel, const double shares[3]) {
  HyPoint pixel = panel->origin;
  for (guint i = 0; i < 3; i++) {
    pixel.x += shares[i] * panel->edges[i].x;
    pixel.y += shares[i] * panel->edges[i].y;
  }
  return pixel;
}

/* The shortest move in shares that makes this move in pixels. */
void hy_panel_unproject(const HyPanel *panel, HyPoint move, double shares[3]);
/* The shares of the point at a pixel, as deep as the middle of the box. */
void hy_panel_shares_at(const HyPanel *panel, HyPoint pixel, double shares[3]);
