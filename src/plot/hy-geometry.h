/* Points, rectangles and ranges. Pixels count from the top left, and are 1/96 inch on paper. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
  double x, y;
} HyPoint;

typedef struct {
  double x, y, width, height;
} HyRect;

/* Empty where low > high. */
typedef struct {
  double low, high;
} HyRange;

#define HY_RANGE_EMPTY ((HyRange){INFINITY, -INFINITY})

static inline gboolean hy_range_is_empty(HyRange range) {
  return !(range.low <= range.high);
}

/* Half its length, which cannot overflow. */
static inline double hy_range_radius(HyRange range) {
  return range.high / 2 - range.low / 2;
}

/* Values that are not finite are left out. */
static inline void hy_range_include(HyRange *range, double value) {
  if (!isfinite(value))
    return;
  range->low = MIN(range->low, value);
  range->high = MAX(range->high, value);
}

static inline void hy_range_join(HyRange *range, HyRange other) {
  range->low = MIN(range->low, other.low);
  range->high = MAX(range->high, other.high);
}

static inline gboolean hy_rect_contains(HyRect rect, HyPoint point) {
  return point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y &&
         point.y <= rect.y + rect.height;
}

static inline gboolean hy_rect_holds(HyRect rect, HyRect part) {
  return hy_rect_contains(rect, (HyPoint){part.x, part.y}) &&
         hy_rect_contains(rect, (HyPoint){part.x + part.width, part.y + part.height});
}

static inline gboolean hy_rects_overlap(HyRect a, HyRect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline gboolean hy_rect_equal(HyRect a, HyRect b) {
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static inline HyRect hy_rect_grow(HyRect rect, double margin) {
  return (HyRect){rect.x - margin, rect.y - margin, rect.width + 2 * margin, rect.height + 2 * margin};
}

static inline HyPoint hy_rect_center(HyRect rect) {
  return (HyPoint){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline HyPoint hy_point_between(HyPoint a, HyPoint b, double share) {
  return (HyPoint){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
}

static inline double hy_point_distance(HyPoint a, HyPoint b) {
  return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* How far along the segment from a to b its point nearest to `point` is, from 0 to 1. */
double hy_segment_nearest(HyPoint a, HyPoint b, HyPoint point);
/* Narrows `shares`, a part of the way from a to b, to where the value is within `limits`. */
void hy_segment_clip(double a, double b, HyRange limits, HyRange *shares);
/* The part of the way from a to b that is within the rectangle. Empty if a coordinate is NaN. */
HyRange hy_segment_within(HyPoint a, HyPoint b, HyRect rect);
/* Drops, in place, the points that are within `tolerance` of the line without them. Returns how many stay. */
gsize hy_polyline_simplify(HyPoint *points, gsize count, double tolerance);
