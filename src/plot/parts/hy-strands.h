/* The solutions of a bundle, thin and translucent behind the first trace. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_strands_fill_legend(HySheet *sheet);
/* Gives the frame a strand for each of the bundle's arcs, with the fields of a curve of the first trace. */
void hy_strands_add(const HySheet *sheet, HyFrame *frame, const HyCurve *main);
void hy_strands_draw(const HySheet *sheet, const HyFrame *frame);
