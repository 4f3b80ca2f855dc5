/* The figures of a document's solution: its final state, jump times, flow lengths and step statistics. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_SUMMARY_DETAILS (hy_summary_details_get_type())
G_DECLARE_FINAL_TYPE(HySummaryDetails, hy_summary_details, HY, SUMMARY_DETAILS, GtkBox)

GtkWidget *hy_summary_details_new(HyDocument *document);
