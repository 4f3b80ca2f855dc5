/* The charts and heat maps of sweeps. */
#pragma once

#include "plot/parts/hy-sheet.h"

HyRange hy_chart_fit(const HySheet *sheet, const HyFrame *frame, guint axis);
void hy_chart_fill_legend(HySheet *sheet);
void hy_chart_draw_series(const HySheet *sheet, const HyFrame *frame);
void hy_chart_draw_heat_map(const HySheet *sheet, const HyFrame *frame);
