/* Behind a 2D phase portrait: the flow set, the jump set, the direction field and the layers. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_plane_choose_colors(HySheet *sheet);
void hy_plane_fill_legend(HySheet *sheet);
/* FALSE if the frame has no such background. */
gboolean hy_plane_draw(HySheet *sheet, HyFrame *frame);
