/* The controls that set a sweep up. They write to the document's view set-up. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"
#include "view/hy-sweep-setup.h"

#define HY_TYPE_SWEEP_FORM (hy_sweep_form_get_type())
G_DECLARE_FINAL_TYPE(HySweepForm, hy_sweep_form, HY, SWEEP_FORM, GtkGrid)

/* `setup` is for the document's solution. What the user is typing stays while it does not change. */
void hy_sweep_form_show(HySweepForm *self, HyDocument *document, const HySweepSetup *setup,
                        const HyView *view);
