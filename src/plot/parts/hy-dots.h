/* A scatter of points: discs while they are few, smaller ones as they grow many, and at last a shade for each
 * pixel by how many fall in it. */
#pragma once

#include "plot/parts/hy-sheet.h"

typedef struct HyDots HyDots;

/* With HY_MARKER_AUTO they are discs. */
HyDots *hy_dots_new(const HySheet *sheet, const HyFrame *frame, HyMarker shape, HyColor color);
/* A point in the values of the frame's axes. */
void hy_dots_add(HyDots *dots, HyPoint values);
/* Adds all to the display list, and frees the dots. */
void hy_dots_finish(HyDots *dots);
