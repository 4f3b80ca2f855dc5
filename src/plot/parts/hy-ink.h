/* Collects the lines of one style in a panel, and turns them into as few shapes as look the same. */
#pragma once

#include "hy-display-list.h"

typedef struct HyInk HyInk;

/* Lines must stay within a few pixels of `area`. Where they crowd into a patch, that gets `patch_color`. */
HyInk *hy_ink_new(HyDisplayList *list, HyRect area, HyStroke stroke, HyColor patch_color);
/* Adds all to the list, and frees the ink. */
void hy_ink_finish(HyInk *ink);

/* From now on, leaves out segments that only run over earlier ones. */
void hy_ink_skip_repeats(HyInk *ink);
/* Goes on with the last polyline if that ended at `from`. */
void hy_ink_add_segment(HyInk *ink, HyPoint from, HyPoint to);
/* An upright segment that is known to lie in a crowd. */
void hy_ink_add_to_patch(HyInk *ink, HyPoint from, HyPoint to);
/* Whether skipped repeats would leave nothing of any line within this rectangle. */
gboolean hy_ink_covers(const HyInk *ink, HyRect rect);
