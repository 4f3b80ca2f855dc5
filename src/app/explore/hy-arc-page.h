/* The plots of an explorer's runs, with the table of jumps and the readout of the cursor. */
#pragma once

#include "app/explore/hy-explorer.h"
#include "app/explore/hy-plot-page.h"

#define HY_TYPE_ARC_PAGE (hy_arc_page_get_type())
G_DECLARE_FINAL_TYPE(HyArcPage, hy_arc_page, HY, ARC_PAGE, GtkBox)

GtkWidget *hy_arc_page_new(HyExplorer *explorer);
