/* Curves that are drawn as the playback goes. */
#pragma once

#include "plot/parts/hy-sheet.h"

typedef struct HyGrowing HyGrowing;

/* Call once the frames are laid out for the whole arcs. From then on the sheet's figure, its curves and its
 * strands end at the playhead, and the result must last for as long as the sheet is drawn on. NULL where
 * nothing is to be cut. */
HyGrowing *hy_growing_cut(HySheet *sheet);
void hy_growing_free(HyGrowing *growing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyGrowing, hy_growing_free)
