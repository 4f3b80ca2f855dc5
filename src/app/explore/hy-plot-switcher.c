#include "app/explore/hy-plot-switcher.h"

#include <glib/gi18n-lib.h>

#define SPACING 2

struct _HyPlotSwitcher {
  GtkWidget parent;
  GtkWidget *more; /* the last child, after the buttons */
  GMenu *menu;
};

G_DEFINE_FINAL_TYPE(HyPlotSwitcher, hy_plot_switcher, GTK_TYPE_WIDGET)

#define FOR_EACH_BUTTON(button, self)                                                                        \
  for (GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self)); button != (self)->more;             \
       button = gtk_widget_get_next_sibling(button))

static int natural_size(GtkWidget *child, GtkOrientation orientation) {
  int size;
  gtk_widget_measure(child, orientation, -1, NULL, &size, NULL, NULL);
  return size;
}

static int room_for(GtkWidget *child) {
  return natural_size(child, GTK_ORIENTATION_HORIZONTAL) + SPACING;
}

static gboolean is_chosen(GtkWidget *button) {
  return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button));
}

static void hy_plot_switcher_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                     int *minimum, int *natural, int *minimum_baseline,
                                     int *natural_baseline) {
  HyPlotSwitcher *self = HY_PLOT_SWITCHER(widget);
  int largest = 0, all = 0, more = natural_size(self->more, orientation);
  FOR_EACH_BUTTON(button, self) {
    largest = MAX(largest, natural_size(button, orientation));
    all += room_for(button);
  }
  *minimum = orientation == GTK_ORIENTATION_HORIZONTAL ? largest + SPACING + more : MAX(largest, more);
  *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MAX(all, *minimum) : *minimum;
}

static void place(GtkWidget *child, gboolean shown, int *x, int height) {
  gtk_widget_set_child_visible(child, shown);
  if (!shown)
    return;
  gtk_widget_size_allocate(child, &(GtkAllocation){*x, 0, room_for(child) - SPACING, height}, -1);
  *x += room_for(child);
}

static void hy_plot_switcher_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  HyPlotSwitcher *self = HY_PLOT_SWITCHER(widget);
  int all = 0, left = width + SPACING, x = 0;
  FOR_EACH_BUTTON(button, self) {
    all += room_for(button);
    left -= is_chosen(button) ? room_for(button) : 0;
  }
  gboolean overflows = all > width + SPACING;
  left -= overflows ? room_for(self->more) : 0;
  FOR_EACH_BUTTON(button, self) {
    left -= is_chosen(button) ? 0 : room_for(button);
    place(button, is_chosen(button) || left >= 0, &x, height);
  }
  place(self->more, overflows, &x, height);
}

void hy_plot_switcher_add(HyPlotSwitcher *self, const char *name, const char *title,
                          const char *description) {
  g_autofree char *action = g_strconcat("plots.plot::", name, NULL);
  GtkWidget *button = gtk_toggle_button_new_with_label(title);
  gtk_widget_add_css_class(button, "flat");
  gtk_widget_set_tooltip_text(button, description);
  gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
  g_signal_connect_object(button, "toggled", G_CALLBACK(gtk_widget_queue_allocate), self, G_CONNECT_SWAPPED);
  gtk_widget_insert_before(button, GTK_WIDGET(self), self->more);
  g_menu_append(self->menu, title, action);
}

static void hy_plot_switcher_dispose(GObject *object) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object)));)
    gtk_widget_unparent(child);
  g_clear_object(&HY_PLOT_SWITCHER(object)->menu);
  G_OBJECT_CLASS(hy_plot_switcher_parent_class)->dispose(object);
}

static void hy_plot_switcher_class_init(HyPlotSwitcherClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = hy_plot_switcher_dispose;
  widget_class->measure = hy_plot_switcher_measure;
  widget_class->size_allocate = hy_plot_switcher_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "plotswitcher");
}

static void hy_plot_switcher_init(HyPlotSwitcher *self) {
  self->menu = g_menu_new();
  self->more = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "pan-down-symbolic", "has-frame", FALSE,
                            "menu-model", self->menu, "tooltip-text", _("All Views"), NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->more), GTK_ACCESSIBLE_PROPERTY_LABEL, _("All Views"),
                                 -1);
  gtk_widget_set_parent(self->more, GTK_WIDGET(self));
}
