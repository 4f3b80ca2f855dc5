/* The title and the legend, which stand above the panels and never hide data. */
#pragma once

#include "plot/parts/hy-sheet.h"

GArray *hy_legend_new(void);
/* Takes the entry's text. */
void hy_legend_add(HySheet *sheet, HyLegendEntry entry);
/* Draws the title and the legend at the top of `room`, and takes their height from it. */
void hy_legend_draw(const HySheet *sheet, HyRect *room);
