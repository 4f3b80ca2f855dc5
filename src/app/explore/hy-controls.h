/* What the controls of plots and sweeps have in common. */
#pragma once

#include "app/widgets/hy-widgets.h"

/* Sets the accessible name, and the tooltip: `description`, or else the name. */
void hy_widget_describe(gpointer widget, const char *name, const char *description);
void hy_widget_set_error(gpointer widget, gboolean has_error);
/* For a list of strings: offers a search if it is long, and lets the button cut its text short where there is
 * little room. */
void hy_drop_down_set_up(GtkDropDown *drop_down);
/* One that is set up so. Takes `choices`. */
GtkWidget *hy_drop_down_new(GtkStringList *choices);
/* For an AdwPreferencesGroup: a title, which also names the control, and a small button at the end. `below`
 * may be NULL. */
GtkWidget *hy_form_row_new(const char *title, GtkWidget *control, GtkWidget *button, GtkWidget *below);
/* A number with a point or a comma. An empty field gives `empty`. */
gboolean hy_editable_get_number(gpointer editable, double empty, double *value);
