/* The controls of the Orbit and the Return view. Each is bound to a key. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"
#include "view/hy-view.h"

#define HY_TYPE_ORBIT_FORM (hy_orbit_form_get_type())
G_DECLARE_FINAL_TYPE(HyOrbitForm, hy_orbit_form, HY, ORBIT_FORM, GtkBox)

/* Shows those that bear on the view's kind, for the document's solution. `column` is that of a return map. */
void hy_orbit_form_show(HyOrbitForm *self, HyDocument *document, const HyView *view, guint column);
