/* Figures that own all that they point to, so that another thread can draw them. */
#pragma once

#include <gtk/gtk.h>

#include "hy-export.h"

/* The figure's phase plane, if it has one, must be a HyStatePlane. Free the result with
 * hy_figure_copy_free(). */
HyFigure *hy_figure_copy(const HyFigure *figure);
void hy_figure_copy_free(HyFigure *copy);

/* Draws a copy of the figure on another thread, as a PNG file would have it. */
void hy_figure_render_async(const HyFigure *figure, GAsyncReadyCallback done, gpointer data);
GdkTexture *hy_figure_render_finish(GAsyncResult *result, GError **error);
