/* The charts and heat maps of sweeps. */
#pragma once

#include "hy-sheet.h"

HyRange hy_chart_fit(const HySheet *sheet, const HyFrame *frame, guint axis);
void hy_chart_fill_legend(HySheet *sheet);
void hy_chart_draw_series(const HySheet *sheet, const HyFrame *frame);
void hy_chart_draw_heat_map(const HySheet *sheet, const HyFrame *frame);
/* The column (axis 0) or row (axis 1) of a heat map that holds a value, or -1. */
int hy_chart_find_cell(const HyHeatMap *map, guint axis, double value);
