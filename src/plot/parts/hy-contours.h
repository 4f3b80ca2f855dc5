/* One function of a portrait's plane, sampled on a grid: its level sets, or its values as a heat map. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* `labels` (HyRect) has the places that labels have taken, and gets more. */
void hy_contours_draw(const HySheet *sheet, const HyFrame *frame, guint layer, HyStroke stroke,
                      GArray *labels);
/* Also sets the range of the sheet's `heat`. */
void hy_contours_draw_heat(HySheet *sheet, const HyFrame *frame, guint layer);
