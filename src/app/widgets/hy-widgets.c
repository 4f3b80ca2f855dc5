#include "app/widgets/hy-widgets.h"

void hy_widget_set_name(gpointer widget, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *name = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void hy_widget_set_style(gpointer widget, const char *style_class, gboolean is_on) {
  if (is_on == gtk_widget_has_css_class(widget, style_class))
    return;
  if (is_on)
    gtk_widget_add_css_class(widget, style_class);
  else
    gtk_widget_remove_css_class(widget, style_class);
}

void hy_box_remove_all(GtkBox *box) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
    gtk_box_remove(box, child);
}

GtkLabel *hy_paragraph_new(const char *text, const char *style_class) {
  GtkLabel *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                 PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "hexpand", TRUE, NULL);
  if (style_class)
    gtk_widget_add_css_class(GTK_WIDGET(label), style_class);
  return label;
}

void hy_label_update(GtkLabel *label, const char *text) {
  if (!g_str_equal(gtk_label_get_text(label), text))
    gtk_label_set_text(label, text);
}

void hy_label_show(GtkLabel *label, const char *text) {
  hy_label_update(label, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
}

GtkWidget *hy_small_button_new(const char *icon_name, const char *tooltip) {
  GtkWidget *button = gtk_button_new_from_icon_name(icon_name);
  gtk_widget_add_css_class(button, "flat");
  gtk_widget_add_css_class(button, "hy-small");
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text(button, tooltip);
  return button;
}

void hy_button_set_offered(GtkWidget *button, gboolean is_offered) {
  /* The focus would be lost with the button. */
  if (!is_offered && gtk_widget_has_focus(button))
    gtk_widget_child_focus(GTK_WIDGET(gtk_widget_get_root(button)), GTK_DIR_TAB_BACKWARD);
  gtk_widget_set_sensitive(button, is_offered);
  gtk_widget_set_opacity(button, is_offered);
}

void hy_widget_ignore_wheel(gpointer widget) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_SCROLL(controller))
      gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(controller), GTK_PHASE_NONE);
  }
}

void hy_widget_capture_keys(gpointer widget, const char *accelerator, GtkShortcutAction *action) {
  GtkEventController *keys = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string(accelerator), action));
  gtk_widget_add_controller(widget, keys);
}

/* Returns whether there is a text or list view below `widget`. */
static gboolean queue_way_to_scrollers(GtkWidget *widget) {
  if (GTK_IS_SCROLLED_WINDOW(widget))
    return !GTK_IS_VIEWPORT(gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(widget)));
  gboolean found = FALSE;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (gtk_widget_get_mapped(child) && !GTK_IS_NATIVE(child) && queue_way_to_scrollers(child)) {
      gtk_widget_queue_allocate(child);
      found = TRUE;
    }
  }
  return found;
}

/* Text and list views may ask for a new size while they are being placed. GTK 4.8 settles that only in the
 * ancestors that it is laying out then. One that it has passed over is left waiting, and is not drawn. */
void hy_layout_guard_scrollers(GtkWidget *window) {
  queue_way_to_scrollers(window);
}

void hy_present_large(GtkWindow *dialog, GtkWindow *parent) {
  int width, height;
  gtk_window_get_default_size(dialog, &width, &height);
  gtk_window_set_default_size(dialog, MAX(width, gtk_widget_get_width(GTK_WIDGET(parent)) * 2 / 3),
                              MAX(height, gtk_widget_get_height(GTK_WIDGET(parent)) * 7 / 8));
  gtk_window_set_transient_for(dialog, parent);
  gtk_window_present(dialog);
}

void hy_connect_all(gpointer object, const HyHandler *handlers, gpointer listener) {
  for (; handlers->signal; handlers++)
    g_signal_connect_object(object, handlers->signal, handlers->callback, listener, G_CONNECT_SWAPPED);
}
