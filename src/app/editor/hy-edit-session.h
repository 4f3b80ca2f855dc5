/* Keeps what is typed in one window safe: saving, drafts, and files that change on the disk.
 *
 * It adds these actions to the window:
 *   save, save-as
 *   new-model      asks for a template, then about unsaved text, and shows the new model's source */
#pragma once

#include <adwaita.h>

#include "app/document/hy-document.h"
#include "app/editor/hy-edited-file.h"
#include "app/widgets/hy-shortcut.h"

#define HY_TYPE_EDIT_SESSION (hy_edit_session_get_type())
G_DECLARE_FINAL_TYPE(HyEditSession, hy_edit_session, HY, EDIT_SESSION, GObject)

/* Make it before the document's first model is opened. `window` is a GActionMap and the parent of dialogs;
 * no reference to it is kept. Disposing of the session leaves the draft of any unsaved text behind. */
HyEditSession *hy_edit_session_new(HyDocument *document, GtkWindow *window);

/* Those of the editor pane too. */
const HyShortcut *hy_edit_session_shortcuts(void);

/* All borrowed. */
HyDocument *hy_edit_session_get_document(HyEditSession *self);
/* Of HyEditedFile: the document's own text first, then each text file that the model reads. */
GListModel *hy_edit_session_get_files(HyEditSession *self);
/* The one whose text changed last, or NULL. */
HyEditedFile *hy_edit_session_get_last_changed(HyEditSession *self);
/* By its path or by the name that errors give it; NULL is the document's own. NULL if there is none. */
HyEditedFile *hy_edit_session_find_file(HyEditSession *self, const char *path);

/* Opens the newest draft that no running window owns, shows its source and says so. FALSE if there is none.
 * At start-up, call it for one new window after another until hy_edit_session_has_drafts() is false. */
gboolean hy_edit_session_recover(HyEditSession *self);
gboolean hy_edit_session_has_drafts(void);

typedef void (*HyConfirmFunc)(gpointer data);

/* Call before closing the window or opening another model in it. Calls `proceed` once nothing typed can be
 * lost: at once if nothing is modified, else when the user has saved or chosen to discard; never if they
 * cancel or saving fails. `destroy`, which may be NULL, frees `data` in either case. The text stays modified
 * after a discard, in case the other model fails to open: so close with gtk_window_destroy(). */
void hy_edit_session_confirm(HyEditSession *self, HyConfirmFunc proceed, gpointer data,
                             GDestroyNotify destroy);
