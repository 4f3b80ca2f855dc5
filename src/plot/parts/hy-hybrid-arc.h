/* The arcs in the box over (t, j), and their hybrid time domains on its floor. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_hybrid_arc_draw(const HySheet *sheet, const HyFrame *frame);
