#include "app/widgets/hy-toast.h"

void hy_toast(GtkWidget *widget, const char *format, ...) {
  g_return_if_fail(widget == NULL || GTK_IS_WIDGET(widget));
  g_return_if_fail(format != NULL);
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  while (widget && !gtk_widget_activate_action(widget, HY_TOAST_ACTION, "s", valid)) {
    GtkRoot *root = gtk_widget_get_root(widget);
    widget = GTK_IS_WINDOW(root) ? GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(root))) : NULL;
  }
}
