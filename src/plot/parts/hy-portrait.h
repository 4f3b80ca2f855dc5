/* Traces a curve in a phase portrait, where it may go anywhere and pass the same place again and again. */
#pragma once

#include "plot/parts/hy-pen.h"

/* Returns the pen that has drawn it, which the caller frees. The curve gets finer lines if it needs them. */
HyPen *hy_portrait_trace(const HySheet *sheet, const HyFrame *frame, HyCurve *curve);
