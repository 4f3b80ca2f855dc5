/* All that a solution is computed from: the model's description, its values, the spans and the options. */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"

#define HY_TYPE_SIDE_PANEL (hy_side_panel_get_type())
G_DECLARE_FINAL_TYPE(HySidePanel, hy_side_panel, HY, SIDE_PANEL, AdwBin)

GtkWidget *hy_side_panel_new(HyDocument *document);
/* Whether it has no control to show, as while no model has opened. */
gboolean hy_side_panel_is_empty(HySidePanel *self);
