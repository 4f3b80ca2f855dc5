/* Buttons that choose a view through the action "win.plot". They leave out the views that do not apply to the
 * model, unless one is in sight. */
#pragma once

#include <adwaita.h>

#include "app/explore/hy-explorer.h"

typedef enum {
  HY_SWITCH_GROUPS,  /* a button for each group, which goes back to the view last seen in it */
  HY_SWITCH_MEMBERS, /* a button for each view of the group in sight */
} HySwitching;

#define HY_TYPE_VIEW_SWITCHER (hy_view_switcher_get_type())
G_DECLARE_FINAL_TYPE(HyViewSwitcher, hy_view_switcher, HY, VIEW_SWITCHER, AdwBin)

GtkWidget *hy_view_switcher_new(HyExplorer *explorer, HySwitching switching);
/* Appends every view, with a section for each group. */
void hy_view_menu_fill(GMenu *menu);
