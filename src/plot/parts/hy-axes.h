/* The frame, grid, ticks and labels of 2D panels. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* Sets the areas and ticks of all the plot's 2D frames, lining up those that stand above each other. */
void hy_axes_lay_out(const HySheet *sheet);
void hy_axes_draw_grid(const HySheet *sheet, const HyFrame *frame);
void hy_axes_draw_frame(const HySheet *sheet, const HyFrame *frame);

/* The width of the widest text among ticks. */
double hy_axes_measure_ticks(const HySheet *sheet, const HyTicks *ticks);
/* As many ticks as have room for their text along an axis that runs this way, in pixels. */
void hy_axes_choose_ticks(const HySheet *sheet, const HyFrame *frame, guint axis, HyPoint edge,
                          HyTicks *ticks);
