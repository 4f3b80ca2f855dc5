/* The files of a document's model, as they are being edited and as they change on the disk. It keeps them and
 * the document in step.
 *
 * Signals, all (HyOpenFiles *, gpointer) unless they say otherwise:
 *   edited       the text of one changed
 *   changed      what is unsaved may have; follows `edited` too
 *   conflicts    (HyEditedFile *) it changed on the disk while it had edits */
#pragma once

#include <gtk/gtk.h>

#include "app/document/hy-document.h"
#include "app/editor/hy-edited-file.h"

#define HY_TYPE_OPEN_FILES (hy_open_files_get_type())
G_DECLARE_FINAL_TYPE(HyOpenFiles, hy_open_files, HY, OPEN_FILES, GObject)

/* Make it before the document's first model is opened, and dispose of it before `window` goes. */
HyOpenFiles *hy_open_files_new(HyDocument *document, GtkWindow *window);

/* All that these return is borrowed. */
HyDocument *hy_open_files_get_document(HyOpenFiles *self);
/* Of HyEditedFile: the document's own text first, then each text file that the model reads. */
GListModel *hy_open_files_get_list(HyOpenFiles *self);
guint hy_open_files_count(HyOpenFiles *self);
HyEditedFile *hy_open_files_at(HyOpenFiles *self, guint index);
/* The document's own text; NULL for a folder. */
HyEditedFile *hy_open_files_get_main(HyOpenFiles *self);
/* The one whose text changed last, or NULL. */
HyEditedFile *hy_open_files_get_last_changed(HyOpenFiles *self);
/* By its path or by the name that errors give it; NULL is the document's own. NULL if there is none. */
HyEditedFile *hy_open_files_find(HyOpenFiles *self, const char *path);
/* Opens it if need be. */
HyEditedFile *hy_open_files_ensure(HyOpenFiles *self, const char *path);

gboolean hy_open_files_is_unsaved(HyOpenFiles *self, HyEditedFile *file);
gboolean hy_open_files_has_unsaved(HyOpenFiles *self);
/* `text` was written to `path` for `file`, and is now the document's. If `file` is a new one, the former main
 * file stays as one that the model reads. */
void hy_open_files_mark_saved(HyOpenFiles *self, HyEditedFile *file, const char *path, const char *text);
