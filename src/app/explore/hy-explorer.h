/* The runs that the plots show, kept in step with a document's solution and view. Expressions and
 * restrictions are worked out on another thread, while the older result stays.
 *
 * A compared run is of one of two sorts. One that the view's keys name follows the model's file, as it does
 * on the command line. One that the user has pinned or opened stays as it is, until Save makes it a key.
 *
 * Signals:
 *   changed        there is something else to draw
 *   runs-changed   a run came or went
 *   notice         (const char *text) for a toast */
#pragma once

#include "app/document/hy-document.h"
#include "view/hy-picture.h"

/* A frame with more would hold the window up for seconds. */
#define HY_MAX_PLOTTED_COLUMNS 10000

#define HY_TYPE_EXPLORER (hy_explorer_get_type())
G_DECLARE_FINAL_TYPE(HyExplorer, hy_explorer, HY, EXPLORER, GObject)

HyExplorer *hy_explorer_new(HyDocument *document);
HyDocument *hy_explorer_get_document(HyExplorer *self);
/* Borrowed, until a key or a setting changes. */
HyView *hy_explorer_get_view(HyExplorer *self);

/* HyPlotRun, by number; the first is the document's solution. Borrowed. */
GPtrArray *hy_explorer_get_runs(HyExplorer *self);
/* That of the first run that is shown, which names the columns and has the cursor. Borrowed; may be NULL. */
HyDerived *hy_explorer_get_main(HyExplorer *self);
/* The columns (guint) of the main arc that are plotted. */
GArray *hy_explorer_dup_columns(HyExplorer *self);
/* Whether they are two states of a solution, in a portrait. */
gboolean hy_explorer_shows_state_plane(HyExplorer *self);
/* What there is to draw now, with the solution's verification if that has come. The caller frees it. */
HyPicture *hy_explorer_new_picture(HyExplorer *self);

/* Both say so in a toast if there is no room. An arc that has nothing in common with the solution hides it.
 */
void hy_explorer_pin(HyExplorer *self);
void hy_explorer_add_table(HyExplorer *self, const HyArcOrigin *origin, const char *path);
/* With its name, its colour and its style. */
void hy_explorer_remove_run(HyExplorer *self, guint number);
void hy_explorer_show_run(HyExplorer *self, guint number, gboolean is_shown);

/* Whether a run that is shown is still being solved, loaded or derived, so that an older one is in sight. */
gboolean hy_explorer_is_behind(HyExplorer *self);

/* The runs that are no keys, for a workspace; NULL if there are none. The result is floating. */
GVariant *hy_explorer_store_runs(HyExplorer *self);
/* They are listed at once, and drawn as they come in. One that cannot be made again goes, with a toast. */
void hy_explorer_restore_runs(HyExplorer *self, GVariant *stored);
/* Leaves only the solution, and the runs that are keys. */
void hy_explorer_reset_runs(HyExplorer *self);
