/* What HyEQ files leave to the user: which solver call, the values that could not be computed, and a list of
 * what was skipped. It is invisible while there is none of these. */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"

#define HY_TYPE_SCRIPT_PANEL (hy_script_panel_get_type())
G_DECLARE_FINAL_TYPE(HyScriptPanel, hy_script_panel, HY, SCRIPT_PANEL, GtkBox)

GtkWidget *hy_script_panel_new(HyDocument *document);

/* Where the model did not open for want of a value that the panel asks for, a sentence that says so; else
 * NULL. The caller frees it. */
char *hy_script_request(HyDocument *document);
