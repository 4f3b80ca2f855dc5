/* The manual, searchable. */
#pragma once

#include <adwaita.h>

#define HY_TYPE_REFERENCE_WINDOW (hy_reference_window_get_type())
G_DECLARE_FINAL_TYPE(HyReferenceWindow, hy_reference_window, HY, REFERENCE_WINDOW, AdwWindow)

/* Each parent has one, which goes with it. It turns to `page`, such as "language", unless it is there. The
 * result is borrowed. */
HyReferenceWindow *hy_reference_window_present(GtkWindow *parent, const char *page);
