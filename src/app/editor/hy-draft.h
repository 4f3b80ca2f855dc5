/* Unsaved text, kept on the disk so that it outlives a crash.
 *
 * A draft is locked by its owner, and the system lifts the lock when the process dies. So a draft that can
 * be locked is an orphan, however many windows and instances are running. */
#pragma once

#include <glib.h>

typedef struct {
  char *uri;      /* or NULL, for a model that has no file yet */
  char *text;     /* or NULL, where it is that of the file */
  char *checksum; /* or NULL: of what the file held when the text was typed */
} HyDraftEntry;

/* An empty array of HyDraftEntry, which owns their strings. */
GArray *hy_draft_entries_new(void);
void hy_draft_entries_add(GArray *entries, const char *uri, const char *text, const char *checksum);

typedef struct HyDraft HyDraft;

/* Touches the disk only when it is first written. */
HyDraft *hy_draft_new(const char *folder);
/* Takes over the newest orphan, or returns NULL. The caller unrefs `entries`, which is never empty. */
HyDraft *hy_draft_adopt(const char *folder, GArray **entries);
/* Leaves what was written behind, as an orphan. */
void hy_draft_free(HyDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyDraft, hy_draft_free)

/* After a failure, the draft is as it was. */
gboolean hy_draft_write(HyDraft *draft, const GArray *entries, GError **error);
void hy_draft_erase(HyDraft *draft);
