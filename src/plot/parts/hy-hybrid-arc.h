/* The arcs in the box over (t, j), and their hybrid time domains on its floor. */
#pragma once

#include "plot/parts/hy-sheet.h"

void hy_hybrid_arc_draw(const HySheet *sheet, const HyFrame *frame);
/* Whether the frame is such a box, in which one flow may stand before another. Those of a single run do not,
 * while t and j go the same way across the picture. */
gboolean hy_hybrid_arc_overlaps(const HySheet *sheet, const HyFrame *frame);
