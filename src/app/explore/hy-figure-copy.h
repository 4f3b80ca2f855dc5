/* Figures that own all that they point to, so that another thread can draw them. */
#pragma once

#include "plot/hy-figure.h"

/* The figure's phase plane, if it has one, must be a HyStatePlane. Free the result with
 * hy_figure_copy_free(). */
HyFigure *hy_figure_copy(const HyFigure *figure);
void hy_figure_copy_free(HyFigure *copy);
