/* The title, the legend and the notes. Unless it is told to, the legend hides no data. */
#pragma once

#include "plot/parts/hy-sheet.h"

GArray *hy_legend_new(void);
/* Takes the entry's text. */
void hy_legend_add(HySheet *sheet, HyLegendEntry entry);
/* Draws the title at the top of `room`, and takes from that the height of the title and of the legend.
 * Returns the legend's part. */
HyRect hy_legend_make_room(const HySheet *sheet, HyRect *room);
/* After the panels, which may have taken entries away. */
void hy_legend_draw(const HySheet *sheet, HyRect room);

/* Draws the notes at the foot of `room`, and takes their height from it. */
void hy_notes_draw(const HySheet *sheet, HyRect *room);
