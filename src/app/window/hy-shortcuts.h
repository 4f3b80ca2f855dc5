/* The window's keys and those of its panels: binds them, and lists them for the user. */
#pragma once

#include <gtk/gtk.h>

/* The widget with the focus sees each key first, so that text can be typed. */
void hy_shortcuts_bind(GtkWindow *window);
void hy_shortcuts_present(GtkWindow *parent);
