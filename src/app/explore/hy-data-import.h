/* Reads an arc to compare with, on another thread. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

/* Adds a CSV file to the explorer's runs. If `file` is NULL, asks for one. */
void hy_data_import(GtkWidget *parent, HyExplorer *explorer, GFile *file);
