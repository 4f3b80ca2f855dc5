/* Work that the user has asked for and waits for, such as an export. It runs on another thread to its end,
 * even if the window closes meanwhile. If it lasts, a dialog shows its progress and offers Cancel. */
#pragma once

#include <gtk/gtk.h>

#include "view/hy-picture.h"

typedef struct {
  /* Of that dialog. NULL for work that heeds no watch, and so gets none. */
  const char *heading;
  /* On the thread, which has `data` to itself meanwhile. */
  gboolean (*run)(gpointer data, const HyWatch *watch, GError **error);
  /* Not called for work that was cancelled. `parent` is the errand's, or else the window that was under that,
   * or NULL if both are gone. */
  void (*done)(gpointer data, GtkWidget *parent, const GError *error);
  gpointer data;
  GDestroyNotify free_data;
} HyErrand;

/* Takes the errand's data. `parent` may be NULL. */
void hy_errand_run(GtkWidget *parent, const HyErrand *errand);
