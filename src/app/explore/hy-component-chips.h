/* A button for each of the first few states and outputs. A click plots that one alone, and with Ctrl or Shift
 * beside the others. */
#pragma once

#include <adwaita.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_COMPONENT_CHIPS (hy_component_chips_get_type())
G_DECLARE_FINAL_TYPE(HyComponentChips, hy_component_chips, HY, COMPONENT_CHIPS, AdwBin)

/* It is hidden in a view that has no list of components. */
GtkWidget *hy_component_chips_new(HyExplorer *explorer);
