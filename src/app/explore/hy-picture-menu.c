#include "app/explore/hy-picture-menu.h"

#include <glib/gi18n-lib.h>

#define KIND "hy-picture-kind"

static void add_item(GMenu *model, const char *label, const char *action, const char *kind) {
  g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
  g_menu_item_set_action_and_target(item, action, "s", kind);
  g_menu_append_item(model, item);
}

static void on_context_menu(GtkWidget *picture, double x, double y, GtkPopover *menu) {
  const char *kind = g_object_get_data(G_OBJECT(picture), KIND);
  GtkWidget *owner = gtk_widget_get_parent(GTK_WIDGET(menu));
  if (!owner || !gtk_widget_get_mapped(owner) ||
      !gtk_widget_translate_coordinates(picture, owner, x, y, &x, &y))
    return;
  g_autoptr(GMenu) model = g_menu_new();
  add_item(model, _("_Copy Figure"), "picture.copy-figure", kind);
  add_item(model, _("Export _Figure…"), "picture.export-figure", kind);
  add_item(model, _("Export Mo_vie…"), "picture.export-movie", kind);
  gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(menu), G_MENU_MODEL(model));
  gtk_popover_set_pointing_to(menu, &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(menu);
}

GtkWidget *hy_picture_menu_new(GtkWidget *owner) {
  GtkWidget *menu = gtk_popover_menu_new_from_model(NULL);
  g_object_set(menu, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_set_parent(menu, owner);
  return menu;
}

void hy_picture_menu_serve(GtkWidget *menu, GtkWidget *widget, const char *kind) {
  if (g_signal_lookup("context-menu", G_OBJECT_TYPE(widget))) {
    g_object_set_data(G_OBJECT(widget), KIND, (gpointer)kind);
    g_signal_connect_object(widget, "context-menu", G_CALLBACK(on_context_menu), menu, G_CONNECT_DEFAULT);
  }
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    hy_picture_menu_serve(menu, child, kind);
}
