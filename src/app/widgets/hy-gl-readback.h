/* A quicker way for a GtkGLArea into a window that cairo paints. GTK would convert each pixel to floating
 * point and back, which takes longer than drawing a plot. */
#pragma once

#include <gtk/gtk.h>

/* Renders an opaque area and appends its pixels. FALSE where GTK's own way is as good, or the only one. */
gboolean hy_gl_area_read_back(GtkGLArea *area, GtkSnapshot *snapshot);
