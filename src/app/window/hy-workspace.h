/* Keeps what a model's window holds beyond the model's text, and brings it back when that model is next
 * opened: the values, the plots' set-up, the runs that are compared and the figure's set-up. It never asks.
 *
 * A workspace is a dictionary (a{sv}), in a file for each model under the user's state folder. The document
 * and the plots each fill entries of their own, and pass over any that they cannot read.
 *
 * Signal: restored (HyWorkspace *, gpointer), when what came back makes the plots other than the model's own.
 */
#pragma once

#include "app/explore/hy-plot-view.h"

#define HY_TYPE_WORKSPACE (hy_workspace_get_type())
G_DECLARE_FINAL_TYPE(HyWorkspace, hy_workspace, HY, WORKSPACE, GObject)

/* Make it before the document's first model is opened. Both must outlive it. */
HyWorkspace *hy_workspace_new(HyDocument *document, HyPlotView *plots);
/* Writes it now, as before the window closes. It is also written after each pause. */
void hy_workspace_store(HyWorkspace *self);
/* Goes back to what the model's text says. */
void hy_workspace_reset(HyWorkspace *self);
