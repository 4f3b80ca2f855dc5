/* A return map, with the diagonal, the solution's cobweb and the fixed points. */
#pragma once

#include "view/hy-picture.h"
#include "view/hy-sketch.h"

/* Fills in a figure that has its size and theme, and lasts as long as `returns`. With an excuse, the axes are
 * empty and a note says why. */
void hy_return_chart_describe(const HyReturns *returns, const HyView *view, HySketch *sketch,
                              HyFigure *figure);
/* As a HyViewKind's `draw`. */
HyDisplayList *hy_return_chart_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                    GError **error);
