/* Figures as pictures for the preview and the clipboard. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"
#include "plot/hy-figure.h"

/* Draws a copy of the figure on another thread, as a PNG file would have it. */
void hy_figure_render_async(const HyFigure *figure, GAsyncReadyCallback done, gpointer data);
GdkTexture *hy_figure_render_finish(GAsyncResult *result, GError **error);

/* Puts the figure on the clipboard once it is drawn, and says so in a toast. */
void hy_figure_to_clipboard(const HyFigure *figure, HyDocument *document);
