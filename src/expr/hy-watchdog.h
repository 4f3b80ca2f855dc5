/* Giving up work on graphs midway, because it is cancelled or memory is short.
 *
 * A watched graph asks its watchdog every few milliseconds, as it grows and as it is walked. Once the
 * answer is no, the graph is abandoned: new arithmetic and derivatives are 0, walks find nothing, and tapes
 * are empty. Every node handed out is still a real one, so callers need no checks, and soon run out of work.
 * Nothing computed since then means anything, and the owner must drop the graph. */
#pragma once

#include "expr/hy-graph.h"

/* Graphs on one thread may share it. Set the first two members and zero the rest. */
typedef struct {
  /* Without memory the work is given up whatever this returns. */
  gboolean (*may_go_on)(gboolean has_memory, gpointer data);
  gpointer data;
  gsize work; /* since it was last told to go on */
  gboolean has_given_up;
  guint n_registers; /* that the graph's machine has room for */
} HyWatchdog;

/* `watchdog` may be NULL. It must outlast all work on the graph. */
void hy_graph_watch(HyGraph *graph, HyWatchdog *watchdog);
/* A copy that is watched from the start, or NULL if the watchdog gives up. */
HyGraph *hy_graph_copy_watched(const HyGraph *graph, HyWatchdog *watchdog);
gboolean hy_graph_is_abandoned(const HyGraph *graph);

/* These two are for long work and large arrays beside the graph. They return FALSE if it is abandoned. */

/* Counts work, in units of what making one node takes. */
gboolean hy_graph_may_work(const HyGraph *graph, gsize work);
/* Makes sure that this much can be allocated, and abandons the graph if not. */
gboolean hy_graph_may_allocate(const HyGraph *graph, gsize bytes);
