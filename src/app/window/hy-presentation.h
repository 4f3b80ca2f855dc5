/* Presentation mode: the action "present", type that scales with the window, controls that fade while the
 * pointer rests, and arrow keys that step. The window has the style class "presenting" meanwhile, and
 * "resting" while the controls are faded. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_PRESENTATION (hy_presentation_get_type())
G_DECLARE_FINAL_TYPE(HyPresentation, hy_presentation, HY, PRESENTATION, GObject)

/* The controls are the overlays of `stage`. The window and the document must outlive it. */
HyPresentation *hy_presentation_new(GtkWidget *window, GtkOverlay *stage, HyDocument *document);
/* Call when the window has another size. */
void hy_presentation_follow_size(HyPresentation *self);
