/* The mark on the part of a trace that is not the true solution. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* The first row of a trace that is in doubt; G_MAXSIZE if none is. */
gsize hy_doubt_first_row(const HySheet *sheet, guint trace);
/* The earliest doubt of any trace. */
HyInstant hy_doubt_start(const HySheet *sheet);
/* A line where it starts, against t or j, and in the first panel a caption. */
void hy_doubt_draw(const HySheet *sheet, const HyFrame *frame);
