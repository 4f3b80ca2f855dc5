/* Keeps the keyboard's focus from wandering. */
#pragma once

#include <gtk/gtk.h>

/* Shows or hides a part of the window, and drops the focus if it goes with it. GTK would pass it on to some
 * entry, where a stray key changes a value; GTK 4.8 may also never let go of the hidden widget. */
static inline void hy_part_set_visible(GtkWidget *part, gboolean visible) {
  GtkRoot *root = gtk_widget_get_root(part);
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
  if (!visible && focus && (focus == part || gtk_widget_is_ancestor(focus, part)))
    gtk_root_set_focus(root, NULL);
  gtk_widget_set_visible(part, visible);
}
