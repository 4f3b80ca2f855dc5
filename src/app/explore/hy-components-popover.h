/* Chooses the states, outputs and expressions of the plot that is shown. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_COMPONENTS_POPOVER (hy_components_popover_get_type())
G_DECLARE_FINAL_TYPE(HyComponentsPopover, hy_components_popover, HY, COMPONENTS_POPOVER, GtkPopover)

GtkWidget *hy_components_popover_new(HyExplorer *explorer);
