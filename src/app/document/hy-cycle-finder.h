/* Finds the cycle that a document's solution settles to, on a thread of its own.
 *
 * Signal: changed (HyCycleFinder *, gpointer), when a cycle came, went or moved. */
#pragma once

#include "app/document/hy-document.h"
#include "view/hy-found-orbit.h"

#define HY_TYPE_CYCLE_FINDER (hy_cycle_finder_get_type())
G_DECLARE_FINAL_TYPE(HyCycleFinder, hy_cycle_finder, HY, CYCLE_FINDER, GObject)

/* The document's own, which is made when it is first asked for. Borrowed. */
HyCycleFinder *hy_cycle_finder_of(HyDocument *document);

/* While the cycle is drawn, a frame waits a moment for it, so that it keeps up with the curve. */
void hy_cycle_finder_set_drawn(HyCycleFinder *self, gboolean is_drawn);

/* NULL unless there is a cycle. For a moment it may be that of the solution before, so that nothing flickers
 * in a drag. Borrowed. */
HyFoundOrbit *hy_cycle_finder_get_result(HyCycleFinder *self);
