#include "hy-focus.h"

void hy_part_drop_focus(GtkWidget *part) {
  GtkRoot *root = gtk_widget_get_root(part);
  GtkWidget *focus = root ? gtk_root_get_focus(root) : NULL;
  if (focus && (focus == part || gtk_widget_is_ancestor(focus, part)))
    gtk_root_set_focus(root, NULL);
}

void hy_part_set_visible(GtkWidget *part, gboolean visible) {
  if (!visible)
    hy_part_drop_focus(part);
  gtk_widget_set_visible(part, visible);
}
