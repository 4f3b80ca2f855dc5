/* Lists the runs, to hide, rename, recolour and remove them. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_RUNS_POPOVER (hy_runs_popover_get_type())
G_DECLARE_FINAL_TYPE(HyRunsPopover, hy_runs_popover, HY, RUNS_POPOVER, GtkPopover)

GtkWidget *hy_runs_popover_new(HyExplorer *explorer);
