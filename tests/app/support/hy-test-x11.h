/* Where a widget is, for the X server. */
#pragma once

#include <gtk/gtk.h>

gulong hy_test_x11_window(GtkNative *native);
/* From a point of the widget to a pixel of its X window. */
void hy_test_x11_to_window(GtkWidget *widget, double *x, double *y);
