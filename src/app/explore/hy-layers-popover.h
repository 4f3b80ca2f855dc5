/* What is drawn with the arcs: a bundle, a Lyapunov candidate, the bands of modes, and functions on the
 * plane. It has only the rows that apply to the view and the model. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_LAYERS_POPOVER (hy_layers_popover_get_type())
G_DECLARE_FINAL_TYPE(HyLayersPopover, hy_layers_popover, HY, LAYERS_POPOVER, GtkPopover)

GtkWidget *hy_layers_popover_new(HyExplorer *explorer);
