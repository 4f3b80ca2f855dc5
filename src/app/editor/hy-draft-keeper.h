/* Keeps a draft of a window's unsaved text, and brings drafts back. */
#pragma once

#include "app/editor/hy-open-files.h"

typedef struct HyDraftKeeper HyDraftKeeper;

/* Both must outlive it. */
HyDraftKeeper *hy_draft_keeper_new(HyOpenFiles *files, GtkWindow *window);
/* The draft stays on the disk if it holds text that was not given up. */
void hy_draft_keeper_free(HyDraftKeeper *self);

/* The user has given up the unsaved text. It is kept again if the window stays open with it. */
void hy_draft_keeper_discard(HyDraftKeeper *self);

/* Opens the newest draft that no running window owns, shows its source and says so. FALSE if there is none.
 * At start-up, call it for one new window after another until hy_drafts_are_left() is false. */
gboolean hy_draft_keeper_recover(HyDraftKeeper *self);
gboolean hy_drafts_are_left(void);
