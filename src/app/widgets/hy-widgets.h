/* Small things that the window's panels share. */
#pragma once

#include <adwaita.h>

/* A file of ui/, such as "window/window.ui". */
#define HY_RESOURCE(path) "/io/github/hyarc/Hyarc/" path

/* What a screen reader calls the widget. */
void hy_widget_set_name(gpointer widget, const char *format, ...) G_GNUC_PRINTF(2, 3);
void hy_widget_set_style(gpointer widget, const char *style_class, gboolean is_on);
void hy_box_remove_all(GtkBox *box);

/* Plain text from the left edge, which wraps and asks for little width. `style_class` may be NULL. */
GtkLabel *hy_paragraph_new(const char *text, const char *style_class);
/* Does nothing if that is its text already, which spares a new layout of the window. */
void hy_label_update(GtkLabel *label, const char *text);
/* The same, and NULL hides the label. */
void hy_label_show(GtkLabel *label, const char *text);

/* A flat, round button with a tooltip. */
GtkWidget *hy_small_button_new(const char *icon_name, const char *tooltip);
/* Shows a button, or hides it without giving up its room. */
void hy_button_set_offered(GtkWidget *button, gboolean is_offered);
/* For a slider or spin button in a panel: the wheel then scrolls the panel, and changes no value in passing.
 */
void hy_widget_ignore_wheel(gpointer widget);

/* Takes `action`, which gets the keys before the widget and its children do. */
void hy_widget_capture_keys(gpointer widget, const char *accelerator, GtkShortcutAction *action);

/* For a window to call as it is laid out, before its children are. */
void hy_layout_guard_scrollers(GtkWidget *window);

/* Presents a dialog that scrolls over its parent, and larger than its default where the parent has room. */
void hy_present_large(GtkWindow *dialog, GtkWindow *parent);

/* A table of them ends with an empty entry. */
typedef struct {
  const char *signal;
  GCallback callback;
} HyHandler;

/* Each callback gets `listener` first, and is disconnected when that goes. */
void hy_connect_all(gpointer object, const HyHandler *handlers, gpointer listener);
