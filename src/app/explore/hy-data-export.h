/* Writes the main run as the plots have it, on another thread: cut to the chosen domain, with the
 * expressions that are plotted as further columns. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

typedef enum {
  HY_DATA_SAMPLES,
  HY_DATA_GRID,
  HY_DATA_JUMPS,
  HY_DATA_MAT,
} HyDataKind;

/* Asks for the file, and for a grid's step first. */
void hy_data_export(GtkWidget *parent, HyExplorer *explorer, HyDataKind kind);
