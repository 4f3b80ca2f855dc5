/* Sets the keys of a bundle: in what its solutions differ, how many there are, and where they start. */
#pragma once

#include <gtk/gtk.h>

#include "app/explore/hy-explorer.h"

#define HY_TYPE_BUNDLE_CONTROL (hy_bundle_control_get_type())
G_DECLARE_FINAL_TYPE(HyBundleControl, hy_bundle_control, HY, BUNDLE_CONTROL, GtkBox)

/* Its titles join the group. */
HyBundleControl *hy_bundle_control_new(HyExplorer *explorer, GtkSizeGroup *titles);
/* Follows the explorer. */
void hy_bundle_control_show(HyBundleControl *self);
