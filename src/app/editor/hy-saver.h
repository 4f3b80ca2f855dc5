/* Save and Save As, and the questions that keep them from losing anything. */
#pragma once

#include "app/editor/hy-draft-keeper.h"

#define HY_TYPE_SAVER (hy_saver_get_type())
G_DECLARE_FINAL_TYPE(HySaver, hy_saver, HY, SAVER, GObject)

/* Adds the actions save and save-as to `window`, which is a GActionMap and the parent of dialogs. Dispose of
 * it before any of the three goes. */
HySaver *hy_saver_new(HyOpenFiles *files, HyDraftKeeper *drafts, GtkWindow *window);

typedef void (*HyConfirmFunc)(gpointer data);

/* Call before closing the window or opening another model in it. Calls `proceed` once nothing typed can be
 * lost: at once if nothing is modified, else when the user has saved or chosen to discard; never if they
 * cancel or saving fails. `destroy`, which may be NULL, frees `data` in either case. The text stays modified
 * after a discard, in case the other model fails to open: so close with gtk_window_destroy(). */
void hy_saver_confirm(HySaver *self, HyConfirmFunc proceed, gpointer data, GDestroyNotify destroy);
