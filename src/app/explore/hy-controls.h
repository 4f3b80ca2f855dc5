/* Small things that several controls do to their widgets. */
#pragma once

#include <gtk/gtk.h>

/* Sets the accessible name, and the tooltip: `description`, or else the name. */
void hy_widget_describe(gpointer widget, const char *name, const char *description);
void hy_widget_set_error(gpointer widget, gboolean has_error);
void hy_box_clear(GtkBox *box);
/* A number with a point or a comma. An empty field gives `empty`. */
gboolean hy_editable_get_number(gpointer editable, double empty, double *value);
