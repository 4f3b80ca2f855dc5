/* A periodic orbit, as a halo in a portrait. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_cycle_fill_legend(HySheet *sheet);
/* The halo goes beneath the arcs, and its edges on top, where an arc that winds onto it cannot hide them. */
void hy_cycle_draw(const HySheet *sheet, const HyFrame *frame, gboolean on_top);
