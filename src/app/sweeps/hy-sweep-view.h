/* Many runs of a document's model over a range of values, as a page of the plot view. While it is in sight
 * it runs again whenever its set-up, or something that it does not vary, changes. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"
#include "view/hy-sweep-runs.h"

#define HY_TYPE_SWEEP_VIEW (hy_sweep_view_get_type())
G_DECLARE_FINAL_TYPE(HySweepView, hy_sweep_view, HY, SWEEP_VIEW, GtkBox)

/* A HyPlotPage. */
GtkWidget *hy_sweep_view_new(HyDocument *document);
/* Borrowed, or NULL. For a moment after a change, these are the runs from before it, or a coarser set. */
const HySweepRuns *hy_sweep_view_get_shown(HySweepView *self);
