/* One of the arcs that a view compares: the model's solution, one with other settings, or one from a file. */
#pragma once

#include "view/hy-derived.h"

typedef struct {
  guint number;       /* in the view's keys: 1 is the model's own */
  HyArcOrigin origin; /* empty until it has been solved or read */
  char *path;         /* or NULL: the table that it is read from */
  HyDerived *derived; /* or NULL; in the window it may lag behind the origin and the view */
  char *difference;   /* or NULL: what tells it from the others, as a label */
} HyPlotRun;

void hy_plot_run_clear(HyPlotRun *run);

/* The runs (HyPlotRun) of a view, derived and compared: `origin`, and those that its keys name, which this
 * solves or reads. `solution` is NULL for a table. The caller unrefs the array. */
GPtrArray *hy_plot_runs_load(const HyView *view, const HyArcOrigin *origin, const HySolution *solution,
                             GCancellable *cancellable, GError **error);

/* Of the runs (HyPlotRun). One that is alone always is. */
static inline gboolean hy_plot_run_is_shown(const GPtrArray *runs, guint index, const HyView *view) {
  return runs->len == 1 || !view->runs[((const HyPlotRun *)runs->pdata[index])->number - 1].is_hidden;
}

/* Its legend entry; with a NULL `view`, the one that it has until it is named. The caller frees it. */
char *hy_plot_run_label(const HyPlotRun *run, const HyView *view);
/* Works out the `difference` of each run (HyPlotRun) that comes from a solve. The first is the newest. */
void hy_plot_runs_compare(GPtrArray *runs);
