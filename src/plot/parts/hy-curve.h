/* Draws arcs with work in proportion to the pixels, not to the samples. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_curve_draw_all(const HySheet *sheet, const HyFrame *frame);
