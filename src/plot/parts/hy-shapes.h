/* What a figure adds to its data: the shapes of a chart, the cycle in a portrait, and the notes. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_shapes_fill_legend(HySheet *sheet);
/* Either those that lie beneath the series, or the others. */
void hy_shapes_draw(const HySheet *sheet, const HyFrame *frame, gboolean beneath);

void hy_cycle_fill_legend(HySheet *sheet);
/* The halo goes beneath the arcs, and its edges on top, where an arc that winds onto it cannot hide them. */
void hy_cycle_draw(const HySheet *sheet, const HyFrame *frame, gboolean on_top);

/* Draws the notes at the foot of `room`, and takes their height from it. */
void hy_notes_draw(const HySheet *sheet, HyRect *room);
