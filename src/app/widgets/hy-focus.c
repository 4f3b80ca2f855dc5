#include "app/widgets/hy-focus.h"

gboolean hy_part_holds_focus(GtkWidget *part) {
  GtkRoot *root = gtk_widget_get_root(part);
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
  return focus && (focus == part || gtk_widget_is_ancestor(focus, part));
}

void hy_part_drop_focus(GtkWidget *part) {
  if (hy_part_holds_focus(part))
    gtk_root_set_focus(gtk_widget_get_root(part), NULL);
}

gboolean hy_apply_typing(GtkWindow *window) {
  GtkWidget *focus = gtk_window_get_focus(window);
  if (!GTK_IS_TEXT(focus))
    return TRUE;
  g_autoptr(GtkWidget) text = g_object_ref(focus);
  int caret = gtk_editable_get_position(GTK_EDITABLE(text));
  gtk_window_set_focus(window, NULL);
  if (!gtk_widget_get_mapped(text))
    return TRUE;
  gtk_text_grab_focus_without_selecting(GTK_TEXT(text));
  gtk_editable_set_position(GTK_EDITABLE(text), caret);
  GtkWidget *entry = gtk_widget_get_parent(text);
  return !GTK_IS_ENTRY(entry) || !gtk_widget_has_css_class(entry, "error");
}

void hy_part_set_visible(GtkWidget *part, gboolean visible) {
  if (!visible)
    hy_part_drop_focus(part);
  gtk_widget_set_visible(part, visible);
}

void hy_part_close_popovers(GtkWidget *widget) {
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    if (gtk_widget_get_mapped(child))
      hy_part_close_popovers(child);
  if (GTK_IS_POPOVER(widget))
    hy_part_set_visible(widget, FALSE);
}

static void unmap_without_popovers(GtkWidget *window) {
  hy_part_close_popovers(window);
  g_signal_chain_from_overridden_handler(window);
}

/* GTK would move it after the next frame, and keep the widget for good if a part of it went before then. */
static gboolean take_focus_out(GSignalInvocationHint *hint, guint count, const GValue *values,
                               gpointer data) {
  GtkWidget *hidden = g_value_get_object(values), *parent = gtk_widget_get_parent(hidden);
  if (!GTK_IS_NATIVE(hidden))
    hy_part_drop_focus(hidden);
  else if (GTK_IS_MENU_BUTTON(parent) && hy_part_holds_focus(hidden))
    gtk_widget_grab_focus(gtk_widget_get_first_child(parent));
  return TRUE;
}

void hy_widgets_guard_hiding(void) {
  static gsize is_guarded = 0;
  if (!g_once_init_enter(&is_guarded))
    return;
  g_type_class_unref(g_type_class_ref(GTK_TYPE_WINDOW));
  g_signal_add_emission_hook(g_signal_lookup("hide", GTK_TYPE_WIDGET), 0, take_focus_out, NULL, NULL);
  /* A connected handler would run only after the popovers have been unmapped. */
  if (gtk_check_version(4, 22, 0) != NULL)
    g_signal_override_class_handler("unmap", GTK_TYPE_WINDOW, G_CALLBACK(unmap_without_popovers));
  g_once_init_leave(&is_guarded, 1);
}
