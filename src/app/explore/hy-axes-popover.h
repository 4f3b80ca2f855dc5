/* Sets log axes, what a phase portrait shades, the colouring, and the part of the arc that is kept. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_AXES_POPOVER (hy_axes_popover_get_type())
G_DECLARE_FINAL_TYPE(HyAxesPopover, hy_axes_popover, HY, AXES_POPOVER, GtkPopover)

GtkWidget *hy_axes_popover_new(HyExplorer *explorer);
