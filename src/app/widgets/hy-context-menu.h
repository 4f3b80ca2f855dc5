/* Context menus for widgets that draw themselves. */
#pragma once

#include <gtk/gtk.h>

/* A press that moves less than this many pixels is a click. */
#define HY_CLICK_SLACK 3.0

/* Gives the class the signal "context-menu": void callback(GtkWidget *, double x, double y, gpointer). It
 * comes with the pointer's place for a right click that is no drag, and with the widget's middle for the Menu
 * key and Shift+F10. Each instance must also call hy_context_menu_listen(). */
void hy_context_menu_add_signal(GtkWidgetClass *widget_class);
void hy_context_menu_listen(GtkWidget *widget);
