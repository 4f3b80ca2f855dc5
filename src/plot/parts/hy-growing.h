/* Curves that are drawn as the playback goes. */
#pragma once

#include "plot/parts/hy-sheet.h"

typedef struct HyGrowing HyGrowing;

/* Call once the frames are laid out for the whole arcs. From then on the sheet's figure, its curves and its
 * strands end at the playhead, and the caller frees the result once the sheet is drawn. NULL where nothing
 * is to be cut. */
HyGrowing *hy_growing_cut(HySheet *sheet);
