/* Marks the stretches of the first trace on which a Lyapunov candidate rises. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_rises_fill_legend(HySheet *sheet);
/* Beneath the curves: in a portrait, and in the candidate's own panels. */
void hy_rises_draw(const HySheet *sheet, const HyFrame *frame);
