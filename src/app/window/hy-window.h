/* The main window: one document, and the panels that show it. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"

#define HY_TYPE_WINDOW (hy_window_get_type())
G_DECLARE_FINAL_TYPE(HyWindow, hy_window, HY, WINDOW, AdwApplicationWindow)

/* With an empty document. Like any window it belongs to GTK, until it is destroyed. */
HyWindow *hy_window_new(GtkApplication *application, GSettings *preferences);
HyDocument *hy_window_get_document(HyWindow *self);

/* A model of any kind, after asking about unsaved text; or a CSV file, which is shown as an arc. A failure is
 * shown to the user. */
void hy_window_open(HyWindow *self, GFile *file);
void hy_window_open_bundled(HyWindow *self, const char *name);
/* Opens a draft that a crash left behind. FALSE if there is none. */
gboolean hy_window_recover(HyWindow *self);
