/* The box of a 3D panel: its projection, far walls, ticks and labels. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* Sets the frame's area, origin and edges from the camera. */
void hy_cube_lay_out(const HySheet *sheet, HyFrame *frame);
void hy_cube_draw(const HySheet *sheet, const HyFrame *frame);
