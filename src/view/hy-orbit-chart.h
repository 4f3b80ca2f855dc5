/* An orbit's multipliers in the unit circle, with what they mean in words. */
#pragma once

#include "view/hy-picture.h"
#include "view/hy-sketch.h"

/* Fills in a figure that has its size and theme. Without an orbit, the circle is empty and a note says why.
 */
void hy_orbit_chart_describe(const HyFoundOrbit *found, const HyView *view, HySketch *sketch,
                             HyFigure *figure);
/* As a HyViewKind's `draw`. */
HyDisplayList *hy_orbit_chart_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                   GError **error);

/* "−0.19 + 0.558i". The caller frees it. */
char *hy_multiplier_format(double complex multiplier, int digits);
