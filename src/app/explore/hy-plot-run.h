/* One of the arcs that the plots compare: the newest solution, a pinned one, or one from a file. */
#pragma once

#include <gio/gio.h>

#include "app/explore/hy-derived.h"

typedef struct {
  guint serial;
  guint pin;             /* pinned runs count from 1; 0 for any other */
  HyArcOrigin origin;    /* empty while the document has no solution, or the run is being loaded */
  GVariant *source;      /* see hy-stored-run.h; NULL for the document's solution */
  GCancellable *loading; /* or NULL */
  HyDerived *derived;    /* or NULL; it may lag behind the origin and the view set-up */
  char *name;            /* or NULL: as the user or the file named it */
  char *difference;      /* or NULL: what tells it from the others, in the notation of hy-label.h */
  guint color;           /* in the theme's palette */
  gboolean shown;
} HyPlotRun;

void hy_plot_run_free(HyPlotRun *run);
/* Its legend entry, in the notation of hy-label.h. The caller frees it. */
char *hy_plot_run_label(const HyPlotRun *run);
/* Works out the `difference` of each run (HyPlotRun) that comes from a solve. The first is the newest. */
void hy_plot_runs_compare(GPtrArray *runs);
