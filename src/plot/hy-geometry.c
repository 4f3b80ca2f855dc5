#include "plot/hy-geometry.h"

/* Longer runs are simplified piece by piece, which bounds both the worst case and the recursion. */
#define SIMPLIFY_RUN 256

double hy_segment_nearest(HyPoint a, HyPoint b, HyPoint point) {
  double dx = b.x - a.x, dy = b.y - a.y;
  double square = dx * dx + dy * dy;
  if (!(square > 0))
    return 0;
  double share = ((point.x - a.x) * dx + (point.y - a.y) * dy) / square;
  return CLAMP(share, 0, 1);
}

void hy_segment_clip(double a, double b, HyRange limits, HyRange *shares) {
  if (MAX(a, b) < limits.low || MIN(a, b) > limits.high) {
    *shares = HY_RANGE_EMPTY;
  } else if (a != b) {
    double to_low = (limits.low - a) / (b - a), to_high = (limits.high - a) / (b - a);
    shares->low = MAX(shares->low, MIN(to_low, to_high));
    shares->high = MIN(shares->high, MAX(to_low, to_high));
  }
}

HyRange hy_segment_within(HyPoint a, HyPoint b, HyRect rect) {
  if (isnan(a.x + a.y + b.x + b.y))
    return HY_RANGE_EMPTY;
  HyRange part = {0, 1};
  hy_segment_clip(a.x, b.x, (HyRange){rect.x, rect.x + rect.width}, &part);
  hy_segment_clip(a.y, b.y, (HyRange){rect.y, rect.y + rect.height}, &part);
  return part;
}

/* Douglas and Peucker's method. Appends what stays after `first`, up to and including `last`. */
static void keep_corners(HyPoint *points, gsize first, gsize last, double tolerance, gsize *kept) {
  HyPoint a = points[first], b = points[last];
  double worst = tolerance * tolerance;
  gsize corner = first;
  for (gsize i = first + 1; i < last; i++) {
    HyPoint near = hy_point_between(a, b, hy_segment_nearest(a, b, points[i]));
    double dx = points[i].x - near.x, dy = points[i].y - near.y;
    if (dx * dx + dy * dy > worst) {
      worst = dx * dx + dy * dy;
      corner = i;
    }
  }
  if (corner == first) {
    points[(*kept)++] = b;
    return;
  }
  keep_corners(points, first, corner, tolerance, kept);
  keep_corners(points, corner, last, tolerance, kept);
}

gsize hy_polyline_simplify(HyPoint *points, gsize count, double tolerance) {
  if (count < 3)
    return count;
  gsize kept = 1;
  for (gsize first = 0; first + 1 < count; first += SIMPLIFY_RUN)
    keep_corners(points, first, MIN(first + SIMPLIFY_RUN, count - 1), tolerance, &kept);
  return kept;
}
