/* Many runs of a document's model over a range of values, as a page of the plot view. While it is in sight
 * it runs again whenever its set-up, or something that it does not vary, changes. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_SWEEP_VIEW (hy_sweep_view_get_type())
G_DECLARE_FINAL_TYPE(HySweepView, hy_sweep_view, HY, SWEEP_VIEW, GtkBox)

/* A HyPlotPage. */
GtkWidget *hy_sweep_view_new(HyDocument *document);
