#include "app/widgets/hy-context-menu.h"

#include <math.h>

#define SIGNAL "context-menu"

static gboolean on_key(GtkWidget *widget, GVariant *unused, gpointer data) {
  g_signal_emit_by_name(widget, SIGNAL, gtk_widget_get_width(widget) / 2.0,
                        gtk_widget_get_height(widget) / 2.0);
  return TRUE;
}

void hy_context_menu_add_signal(GtkWidgetClass *widget_class) {
  g_signal_new(SIGNAL, G_TYPE_FROM_CLASS(widget_class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_Menu, 0, on_key, NULL);
  gtk_widget_class_add_binding(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, on_key, NULL);
}

static void on_drag_begin(GtkGestureDrag *gesture, double x, double y, gboolean *is_click) {
  *is_click = TRUE;
}

static void on_drag_update(GtkGestureDrag *gesture, double dx, double dy, gboolean *is_click) {
  *is_click = *is_click && hypot(dx, dy) < HY_CLICK_SLACK;
}

static void on_cancel(GtkGesture *gesture, GdkEventSequence *sequence, gboolean *is_click) {
  *is_click = FALSE;
}

static void on_drag_end(GtkGestureDrag *gesture, double dx, double dy, const gboolean *is_click) {
  double x, y;
  if (*is_click && gtk_gesture_drag_get_start_point(gesture, &x, &y))
    g_signal_emit_by_name(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)), SIGNAL, x, y);
}

/* It claims nothing, so the widget's own gestures still see a drag with that button. */
void hy_context_menu_listen(GtkWidget *widget) {
  GtkGesture *gesture = gtk_gesture_drag_new();
  gboolean *is_click = g_new0(gboolean, 1);
  g_object_set_data_full(G_OBJECT(gesture), "is-click", is_click, g_free);
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(gesture), GDK_BUTTON_SECONDARY);
  g_signal_connect(gesture, "drag-begin", G_CALLBACK(on_drag_begin), is_click);
  g_signal_connect(gesture, "drag-update", G_CALLBACK(on_drag_update), is_click);
  g_signal_connect(gesture, "cancel", G_CALLBACK(on_cancel), is_click);
  g_signal_connect(gesture, "drag-end", G_CALLBACK(on_drag_end), is_click);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(gesture));
}
