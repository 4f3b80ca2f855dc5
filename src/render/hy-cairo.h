/* Draws display lists with cairo. */
#pragma once

#include "plot/hy-plot.h"
#include "render/hy-typesetter.h"

/* Draws the list, background included, with one unit of `cr` for each pixel of the list. */
void hy_cairo_draw(cairo_t *cr, const HyDisplayList *list, HyTypesetter *typesetter);

/* A new ARGB32 image of the list's size times its scale, which the caller destroys. */
cairo_surface_t *hy_cairo_render(const HyDisplayList *list, HyTypesetter *typesetter);
/* The same from a figure, in its own theme. */
cairo_surface_t *hy_cairo_render_figure(const HyFigure *figure);
