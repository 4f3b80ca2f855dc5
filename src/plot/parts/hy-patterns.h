/* What stands in for colour in greyscale: badges along lines, and hatching. */
#pragma once

#include "plot/parts/hy-sheet.h"

#define HY_MAX_BADGES 48

/* Those of one curve. All zero is none. */
typedef struct {
  struct {
    HyPoint place;
    HyLook look;
  } all[HY_MAX_BADGES];
  guint count, n_drawn;
  double travelled; /* pixels since the last try */
} HyBadges;

/* Follows the curve along a segment, and notes a badge wherever there is room for one. */
void hy_badges_follow(HyBadges *badges, const HySheet *sheet, HyLook look, HyPoint from, HyPoint to);
/* Those that have not been drawn yet. */
void hy_badges_draw(HyBadges *badges, const HySheet *sheet);
void hy_badge_draw(const HySheet *sheet, HyPoint place, HyMarker shape, HyColor color);

/* Draws slanting lines over the bits that are set. */
void hy_hatch(const HySheet *sheet, const HyMask *mask);
