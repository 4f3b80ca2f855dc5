/* Binds tables of shortcuts, and lists them for the user. `tables` ends in NULL. */
#pragma once

#include <gtk/gtk.h>

#include "app/widgets/hy-shortcut.h"

/* The widget with the focus sees each key first, so that text can be typed. */
void hy_shortcuts_bind(GtkWindow *window, const HyShortcut *const *tables);
void hy_shortcuts_present(GtkWindow *parent, const HyShortcut *const *tables);
