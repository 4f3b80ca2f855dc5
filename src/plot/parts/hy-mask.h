/* One bit for each pixel of a rectangle. Where lines crowd into a solid patch, a few rectangles stand for
 * thousands of them, and no pixel is painted twice. */
#pragma once

#include "plot/hy-display-list.h"

typedef struct {
  HyRect area;
  double density; /* bits for each pixel, along a side */
  int columns, rows, words;
  guint64 *bits; /* column by column */
} HyMask;

HyMask *hy_mask_new(HyRect area, double density);
HyMask *hy_mask_copy(const HyMask *mask);
/* A copy without the bits of `other`, which has the same area. If its density differs, none is left out. */
HyMask *hy_mask_copy_without(const HyMask *mask, const HyMask *other);
void hy_mask_free(HyMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyMask, hy_mask_free)

/* Sets a rectangle, and at least one bit. What is outside the mask is left out. */
void hy_mask_fill(HyMask *mask, double left, double top, double right, double bottom);
/* Sets what a square pen of this width covers along a segment. */
void hy_mask_stroke(HyMask *mask, HyPoint from, HyPoint to, double width);
/* Whether both ends of a segment are set, and the points that cut it into so many steps. */
gboolean hy_mask_covers(const HyMask *mask, HyPoint from, HyPoint to, int steps);
/* Whether any, or all, of the bits that a rectangle touches are set. */
gboolean hy_mask_has_any(const HyMask *mask, HyRect rect);
gboolean hy_mask_is_full(const HyMask *mask, HyRect rect);
/* Keeps only three rows of pixels in every eight. */
void hy_mask_keep_stripes(HyMask *mask);
/* Keeps only the blocks of 4 by 4 bits that are set but for gaps too fine to see, and fills those. */
void hy_mask_keep_solid(HyMask *mask);
/* Adds rectangles that cover the bits, and clears those. */
void hy_mask_flush(HyMask *mask, HyDisplayList *list, HyColor color);

/* As fine as the device, within reason. */
static inline double hy_mask_density_for(const HyDisplayList *list) {
  return list->scale >= 2 ? 2 : 1;
}

static inline gboolean hy_mask_get_bit(const HyMask *mask, guint column, guint row) {
  return (mask->bits[(gsize)column * mask->words + row / 64] >> (row % 64) & 1) != 0;
}

static inline gboolean hy_mask_get(const HyMask *mask, HyPoint point) {
  double x = (point.x - mask->area.x) * mask->density, y = (point.y - mask->area.y) * mask->density;
  return x >= 0 && x < mask->columns && y >= 0 && y < mask->rows && hy_mask_get_bit(mask, (int)x, (int)y);
}
