/* The strip under the plots: what happened, in plain words; or why the model does not compile; or how far a
 * lasting solve has got. Without the details, its height does not depend on the solution, so the plots
 * keep theirs in a drag. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_SUMMARY_BAR (hy_summary_bar_get_type())
G_DECLARE_FINAL_TYPE(HySummaryBar, hy_summary_bar, HY, SUMMARY_BAR, GtkBox)

/* Its buttons use the window's actions cancel and details. */
GtkWidget *hy_summary_bar_new(HyDocument *document);
void hy_summary_bar_show_details(HySummaryBar *self, gboolean shown);
