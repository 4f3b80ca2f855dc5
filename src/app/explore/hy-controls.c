#include "hy-controls.h"

#include "hy-number.h"

void hy_widget_describe(gpointer widget, const char *name, const char *description) {
  hy_widget_set_name(widget, "%s", name);
  gtk_widget_set_tooltip_text(widget, description ? description : name);
}

void hy_widget_set_error(gpointer widget, gboolean has_error) {
  hy_widget_set_style(widget, "error", has_error);
  gtk_accessible_update_state(widget, GTK_ACCESSIBLE_STATE_INVALID,
                              has_error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

gboolean hy_editable_get_number(gpointer editable, double empty, double *value) {
  g_autofree char *text = g_strstrip(g_strdelimit(g_strdup(gtk_editable_get_text(editable)), ",", '.'));
  *value = empty;
  return !*text || hy_number_parse(text, value);
}
