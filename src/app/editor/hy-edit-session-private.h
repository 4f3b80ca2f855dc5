#pragma once

#include "app/editor/hy-draft.h"
#include "app/editor/hy-edit-session.h"

typedef struct HySaving HySaving;

struct _HyEditSession {
  GObject parent_instance;
  HyDocument *document;
  GtkWindow *window; /* weak */

  HyEditedFile *main; /* the document's own text, in `files`; NULL for a folder */
  GListStore *files;
  GPtrArray *data_files;      /* HyEditedFile: only watched */
  HyEditedFile *last_changed; /* weak */

  HyDraft *draft;
  char *opened_uri; /* of the document that the draft is for, which may have moved on; or NULL */
  guint draft_source;
  gboolean is_discarded; /* the user has given up the unsaved text */
  gboolean draft_failed;

  HySaving *saving; /* the question or the save that is under way */
  gboolean is_writing;
};

guint hy_edit_session_count_files(HyEditSession *self);
/* Borrowed. */
HyEditedFile *hy_edit_session_file_at(HyEditSession *self, guint index);
HyEditedFile *hy_edit_session_ensure_file(HyEditSession *self, const char *path);
/* Takes over `file` as the document's own text. The former one stays, as a file that the model reads. */
void hy_edit_session_replace_main(HyEditSession *self, HyEditedFile *file);
gboolean hy_edit_session_is_unsaved(HyEditSession *self, HyEditedFile *file);
gboolean hy_edit_session_has_unsaved(HyEditSession *self);
/* Brings the document's `modified` and the draft up to date. */
void hy_edit_session_update(HyEditSession *self);

void hy_edit_session_start_draft(HyEditSession *self);
void hy_edit_session_update_draft(HyEditSession *self);
/* Lets go of the draft, which stays on the disk if it holds text that was not given up. */
void hy_edit_session_end_draft(HyEditSession *self);

void hy_edit_session_save(HyEditSession *self, gboolean asks_for_name);
/* Goes on with a save that waited for the compiler. */
void hy_edit_session_resume_saving(HyEditSession *self);
void hy_edit_session_cancel_saving(HyEditSession *self);
