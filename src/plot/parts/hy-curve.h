/* Draws arcs with work in proportion to the pixels, not to the samples. */
#pragma once

#include "plot/parts/hy-pen.h"
#include "plot/parts/hy-rows.h"

/* With fewer jumps than this in sight, each is drawn, even where they fall together. */
#define HY_MANY_JUMPS 300

void hy_curve_draw_all(const HySheet *sheet, const HyFrame *frame);

/* In a frame against time. `first` may be past `end`. */
HyRows hy_curve_rows_in_sight(const HyFrame *frame, const HyCurve *curve);
/* Takes the pen along those of `rows` that are in sight, and on to the next row at each end if that is within
 * `reach`. */
void hy_curve_trace(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve, HyPen *pen, HyRows rows,
                    HyRows reach);
