/* Geometry that the renderers share, so that they agree. Private to this folder. */
#pragma once

#include "plot/hy-display-list.h"

/* As shares of a marker's radius: half the side of a square, the reach of a diamond's corners, and that of a
 * cross' arms along x and y. All then look as large as a disc. */
#define HY_SQUARE_REACH 0.88
#define HY_DIAMOND_REACH 1.25
#define HY_CROSS_REACH 0.85

/* The corners of a square or a diamond, or the ends of the two lines of a cross. */
void hy_marker_corners(HyMarker shape, HyPoint center, double radius, HyPoint corners[4]);

typedef struct {
  HyRect rect;
  HyColor color;
} HyTile;

/* A grid of cells as HyTile rectangles, for vector formats. The caller unrefs the array. */
GArray *hy_cells_to_tiles(const HyDisplayList *list, const HyItem *item);

/* As 0xAARRGGBB, with the colours multiplied by alpha. */
guint32 hy_color_premultiply(HyColor color);

/* The size of a list's picture in device pixels, along one side. */
static inline int hy_device_length(const HyDisplayList *list, double length) {
  return (int)MAX(ceil(length * list->scale - 1e-6), 1);
}
