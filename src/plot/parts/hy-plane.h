/* Behind a 2D phase portrait: the flow set, the jump set and the direction field. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_plane_fill_legend(HySheet *sheet);
/* FALSE if the frame has no such background. */
gboolean hy_plane_draw(const HySheet *sheet, HyFrame *frame);
