/* Draws an arc with work in proportion to the pixels, not to the samples. */
#pragma once

#include "hy-sheet.h"

void hy_curve_draw(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve);
