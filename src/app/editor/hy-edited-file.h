/* One file of a model: its text in the editor, and what the disk holds. It follows the disk by itself for as
 * long as it has no edits.
 *
 * Signals:
 *   changed     the text did, or the contents of a file of data
 *   reloaded    follows `changed` where the disk was the cause
 *   notify::name, notify::state */
#pragma once

#include <gio/gio.h>

#define HY_TYPE_EDITED_FILE (hy_edited_file_get_type())
G_DECLARE_FINAL_TYPE(HyEditedFile, hy_edited_file, HY, EDITED_FILE, GObject)

typedef enum {
  HY_FILE_IN_STEP,
  HY_FILE_CONFLICTS, /* it changed on the disk while it had edits */
  HY_FILE_VANISHED,
} HyFileState;

/* Reads the file. One that is neither .m nor .hyarc is only watched, unless `is_text`. */
HyEditedFile *hy_edited_file_open(const char *path, gboolean is_text);
/* With no file yet. `original` is the text that counts as unedited, or NULL if none does. */
HyEditedFile *hy_edited_file_new(const char *name, const char *original);

/* NULL until it is saved. */
const char *hy_edited_file_get_path(HyEditedFile *self);
gboolean hy_edited_file_is_at(HyEditedFile *self, const char *path);
gboolean hy_edited_file_is_matlab(HyEditedFile *self);
/* For display. The property `name` is this with a mark while there are edits. */
const char *hy_edited_file_get_basename(HyEditedFile *self);
HyFileState hy_edited_file_get_state(HyEditedFile *self);

/* UTF-8 with LF line ends; NULL for a file of data. */
const char *hy_edited_file_get_text(HyEditedFile *self);
/* Setting the text that it has does nothing. */
void hy_edited_file_set_text(HyEditedFile *self, const char *text);
gboolean hy_edited_file_is_edited(HyEditedFile *self);

/* The texts that saves and reloads have replaced so far, oldest first, for the editor's undo history. From
 * now on none are kept. The caller unrefs the array. */
GPtrArray *hy_edited_file_take_history(HyEditedFile *self);

/* Stands for what the edits were made to. The caller frees it. */
char *hy_edited_file_dup_checksum(HyEditedFile *self);
/* Edits from a draft. They conflict if the file has changed since `checksum` was taken. */
void hy_edited_file_restore(HyEditedFile *self, const char *text, const char *checksum);

/* Looks at the disk now, without waiting to be told of a change. */
void hy_edited_file_check(HyEditedFile *self);
/* Ends a conflict, in favour of the disk or of the edits. */
void hy_edited_file_resolve(HyEditedFile *self, gboolean reload);

/* The first character of `text` that the file's encoding cannot hold, or NULL. */
const char *hy_edited_file_find_misfit(HyEditedFile *self, const char *text);
/* Lets the next save be in UTF-8. */
void hy_edited_file_convert(HyEditedFile *self);

/* Writes `text`, which has no such character, atomically, in the file's encoding and with its line ends. */
gboolean hy_edited_file_write(HyEditedFile *self, const char *path, const char *text, GError **error);
/* What was written is now the file and its text, and not a copy. */
void hy_edited_file_mark_saved(HyEditedFile *self, const char *path, const char *text);
