/* The runs that the plots show, kept in step with a document's solution and view set-up. Expressions and
 * restrictions are worked out on another thread, while the older result stays.
 *
 * Signals, both (HyExplorer *, gpointer):
 *   changed        there is something else to draw
 *   runs-changed   a run came or went */
#pragma once

#include "app/document/hy-document.h"
#include "app/explore/hy-plot-run.h"

/* With the newest solution, as many as have a colour of their own. */
#define HY_MAX_RUNS 8
/* A frame with more would hold the window up for seconds. */
#define HY_MAX_PLOTTED_COLUMNS 10000

#define HY_TYPE_EXPLORER (hy_explorer_get_type())
G_DECLARE_FINAL_TYPE(HyExplorer, hy_explorer, HY, EXPLORER, GObject)

HyExplorer *hy_explorer_new(HyDocument *document);
HyDocument *hy_explorer_get_document(HyExplorer *self);

/* HyPlotRun; the first is the document's solution. Opening another model removes the others. Borrowed. */
GPtrArray *hy_explorer_get_runs(HyExplorer *self);
/* That of the first run that is shown, which names the columns and has the cursor. Borrowed; may be NULL. */
HyDerived *hy_explorer_get_main(HyExplorer *self);
/* The columns (guint) of the main arc that the key "show" or "phase" chooses, or else the usual ones. Of
 * more than HY_MAX_PLOTTED_COLUMNS, the first so many. */
GArray *hy_explorer_dup_columns(HyExplorer *self, const char *key);
/* Whether it leaves some out for that reason. */
gboolean hy_explorer_has_too_many_columns(HyExplorer *self, const char *key);

/* Both say so in a toast if there is no room. An arc that has nothing in common with the solution hides it.
 */
void hy_explorer_pin(HyExplorer *self);
void hy_explorer_add_arc(HyExplorer *self, HyArcIndex *index, const char *path);
void hy_explorer_remove_run(HyExplorer *self, HyPlotRun *run);
/* Call after changing a run's name, colour or `shown`. */
void hy_explorer_run_changed(HyExplorer *self);

/* Whether a run that is shown is still being solved, loaded or derived, so that an older one is in sight. */
gboolean hy_explorer_is_behind(HyExplorer *self);

/* All the runs, for a workspace; NULL if there is only the solution. The result is floating. */
GVariant *hy_explorer_store_runs(HyExplorer *self);
/* They are listed at once, and drawn as they come in. One that cannot be made again goes, with a toast. */
void hy_explorer_restore_runs(HyExplorer *self, GVariant *stored);
/* Leaves only the solution. */
void hy_explorer_reset_runs(HyExplorer *self);
