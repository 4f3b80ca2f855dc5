/* The lines, markers and captions that a chart has besides its series. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_shapes_fill_legend(HySheet *sheet);
/* Either those that lie beneath the series, or the others. */
void hy_shapes_draw(const HySheet *sheet, const HyFrame *frame, gboolean beneath);
