/* Collects the lines of one style in a panel, and turns them into as few shapes as look the same. */
#pragma once

#include "plot/parts/hy-mask.h"

#define HY_INK_MARGIN 8

typedef struct HyInk HyInk;

/* Lines must stay within HY_INK_MARGIN pixels of `area`. Where they crowd into a patch, that gets
 * `patch_color`. */
HyInk *hy_ink_new(HyDisplayList *list, HyRect area, HyStroke stroke, HyColor patch_color);
HyColor hy_ink_color(const HyInk *ink);
/* Once all lines are in: the patch that they make, which is borrowed, or NULL. */
const HyMask *hy_ink_settle(HyInk *ink);
/* Once all lines are in: draws what `cover` will not hide of their patch, and keeps stripes to go over that.
 */
void hy_ink_stripe_patch(HyInk *ink, const HyMask *cover);
/* Adds all to the list, and frees the ink. */
void hy_ink_finish(HyInk *ink);

/* From now on, leaves out segments that only run over earlier ones, or over `drawn`, which may be NULL. */
void hy_ink_skip_repeats(HyInk *ink, const HyMask *drawn);
/* No lines will be merged into a patch. */
void hy_ink_keep_lines(HyInk *ink);
/* Goes on with the last polyline if that ended at `from`. */
void hy_ink_add_segment(HyInk *ink, HyPoint from, HyPoint to);
/* A steep segment that is known to lie in a crowd. */
void hy_ink_add_to_patch(HyInk *ink, HyPoint from, HyPoint to);
/* What has been drawn since repeats are skipped, until the ink is settled. Borrowed. */
const HyMask *hy_ink_seen(const HyInk *ink);
