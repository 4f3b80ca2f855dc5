/* Draws pieces of one curve, in the style that each calls for. */
#pragma once

#include "plot/parts/hy-density.h"

typedef struct HyPen HyPen;

/* With `dense`, lines that run over earlier ones are left out, and so are those that `shading` stands for.
 * The pen takes that, which may be NULL. */
HyPen *hy_pen_new(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve, gboolean dense,
                  HyShading *shading);
void hy_pen_free(HyPen *pen);

/* Adds what these HyPen have drawn to the display list, layer by layer, and lifts them. One that is not
 * `dense` can then draw more, which will lie on top. */
void hy_pens_draw(const GPtrArray *pens);

/* Goes to a row: by a jump if it follows one, else by a line if the pen is down in the same flow. */
void hy_pen_visit(HyPen *pen, gsize row);
/* Visits each row from `first` up to but not including `end`. */
void hy_pen_visit_rows(HyPen *pen, gsize first, gsize end);
/* Goes by a line to a point, given in shares, that stands for `row` of the same flow. */
void hy_pen_line_to(HyPen *pen, const double shares[3], gsize row);
/* Forgets where the pen is. */
void hy_pen_lift(HyPen *pen);

/* For flows and jumps that share a column of pixels with others. They cover `values` of the last axis, above
 * the point `shares`. A mark is a dot at one value, beneath the flows or on top. */
void hy_pen_patch_flow(HyPen *pen, const double shares[3], HyRange values, gsize row);
void hy_pen_patch_jump(HyPen *pen, const double shares[3], HyRange values);
void hy_pen_patch_mark(HyPen *pen, const double shares[3], double value, gboolean on_top);

/* Of a dense curve: whether its flows have passed a pixel in the style of `row`, and whether they have
 * touched each side of a rectangle that lies in the panel. */
gboolean hy_pen_has_drawn(HyPen *pen, HyPoint pixel, gsize row);
gboolean hy_pen_has_reached(const HyPen *pen, HyRect bounds);
