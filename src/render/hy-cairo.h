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

/* FALSE, with a G_IO_ERROR, unless the status is success. */
gboolean hy_cairo_check(cairo_status_t status, GError **error);
/* A cairo_write_func_t for a GByteArray. */
cairo_status_t hy_cairo_append_bytes(void *array, const unsigned char *bytes, unsigned int size);
