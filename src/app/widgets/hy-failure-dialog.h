/* Says why something could not be done. All text is plain. */
#pragma once

#include <gtk/gtk.h>

/* NULL if the widget is NULL or not shown. */
GtkWindow *hy_shown_window_of(GtkWidget *widget);
/* Closes the widget, which may be NULL, if it is a window that is shown over another. */
void hy_close_if_dialog(GtkWidget *widget);

/* `parent` may be NULL or gone from view: the dialog then stands alone. */
void hy_show_failure(GtkWidget *parent, const char *heading, const char *reason);
void hy_show_file_failure(GtkWidget *parent, const char *heading, const char *name, const char *reason);
