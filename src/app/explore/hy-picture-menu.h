/* The menu that a right click on a picture opens. Its items are the actions picture.copy-figure,
 * picture.export-figure and picture.export-movie, with the name of a kind, or "" for the view in sight. */
#pragma once

#include <gtk/gtk.h>

/* The owner has those actions and a layout manager, and unparents the menu when it is disposed of. */
GtkWidget *hy_picture_menu_new(GtkWidget *owner);
/* Opens it for each widget at or below `widget` that has the signal of hy-context-menu.h. `kind` is static.
 */
void hy_picture_menu_serve(GtkWidget *menu, GtkWidget *widget, const char *kind);
