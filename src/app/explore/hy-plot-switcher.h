/* A row of buttons that choose a view through the action "plots.plot". It shows as many as there is room
 * for, always with the chosen one, and then a menu of all. */
#pragma once

#include <gtk/gtk.h>

#define HY_TYPE_PLOT_SWITCHER (hy_plot_switcher_get_type())
G_DECLARE_FINAL_TYPE(HyPlotSwitcher, hy_plot_switcher, HY, PLOT_SWITCHER, GtkWidget)

void hy_plot_switcher_add(HyPlotSwitcher *self, const char *name, const char *title, const char *description);
