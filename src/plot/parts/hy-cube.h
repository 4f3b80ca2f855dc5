/* The box of a 3D panel: its projection, far walls, ticks and labels. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* Sets the frame's area, origin and edges from the camera. */
void hy_cube_lay_out(const HySheet *sheet, HyFrame *frame);
void hy_cube_draw(const HySheet *sheet, const HyFrame *frame);
/* The share, 0 or 1, of the end of an axis that is farther from the eye. */
guint hy_cube_far_side(const HySheet *sheet, guint axis);
