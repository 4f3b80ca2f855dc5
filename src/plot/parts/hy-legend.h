/* The title and the legend, which stand above the panels and never hide data. */
#pragma once

#include "hy-sheet.h"

GArray *hy_legend_new(void);
/* Takes the entry's text. */
void hy_legend_add(HySheet *sheet, HyLegendEntry entry);
/* Draws the title and the legend at the top of `room`, and takes their height from it. */
void hy_legend_draw(const HySheet *sheet, HyRect *room);

/* Draws text no longer than `room`: in smaller type, and then cut short. */
void hy_sheet_add_fitted_text(const HySheet *sheet, HyPoint position, const char *text, HyTextStyle style,
                              double room);
/* For an upright axis: the label's short form if the long one does not fit. */
void hy_sheet_add_side_label(const HySheet *sheet, HyPoint middle, const HyAxisLabel *label, double room);
/* The label's text, or its short form if that is longer than `room` even in smaller type. */
const char *hy_sheet_choose_label(const HySheet *sheet, const HyAxisLabel *label, double room);
