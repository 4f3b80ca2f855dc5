#include "app/widgets/hy-failure-dialog.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

GtkWindow *hy_shown_window_of(GtkWidget *widget) {
  return widget && gtk_widget_get_mapped(widget) ? GTK_WINDOW(gtk_widget_get_root(widget)) : NULL;
}

void hy_close_if_dialog(GtkWidget *widget) {
  if (GTK_IS_WINDOW(widget) && gtk_window_get_transient_for(GTK_WINDOW(widget)))
    gtk_window_close(GTK_WINDOW(widget));
}

void hy_show_failure(GtkWidget *parent, const char *heading, const char *reason) {
  g_autofree char *text = g_utf8_make_valid(reason, -1);
  GtkWidget *dialog = adw_message_dialog_new(hy_shown_window_of(parent), heading, text);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

/* A name in the heading could make that wrap, which libadwaita 1.9 measures wrongly. */
void hy_show_file_failure(GtkWidget *parent, const char *heading, const char *name, const char *reason) {
  /* Translators: the name of a file, and what went wrong with it. */
  g_autofree char *text = g_strdup_printf(_("“%s”: %s"), name, reason);
  hy_show_failure(parent, heading, text);
}
