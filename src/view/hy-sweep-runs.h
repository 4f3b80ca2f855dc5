/* The runs of a sweep that is drawn, as far as they have come in. A row never changes. */
#pragma once

#include "view/hy-sweep-setup.h"

/* A bifurcation diagram shows the last half of a run's jumps, and at most this many. */
#define HY_MAX_BIFURCATION_JUMPS 200

/* Why a run says nothing of what the system does in the long run. */
typedef enum {
  HY_ENDING_NONE, /* it lasted */
  HY_ENDING_FAILED,
  HY_ENDING_NOT_FINITE,
  HY_ENDING_LEFT_SETS,
  HY_ENDING_STUCK,
  HY_ENDING_STOPPED, /* by a `stop` line */
  HY_ENDING_ZENO,    /* only where jumps are plotted or counted */
  HY_ENDING_AT_REST, /* it flowed on, but its jumps had ceased; only in a bifurcation diagram */
} HyEarlyEnding;

typedef struct {
  HyEarlyEnding ending;
  HySweepRun run;    /* with an arc in a fan alone, and no message. A varied seed is its first value. */
  HyArcIndex *index; /* of that arc */
  /* What is plotted of the run: one value, or one for each jump shown, the first of which led to `first_j`.
   */
  const double *measured;
  guint n_measured;
  double first_j;
} HySweepRow;

typedef struct {
  HySolution *solution; /* gives all that is not varied */
  HySweepSetup setup;
  HySettings *settings; /* the solution's, with the first seed */
  HySweepPlan plan;
  GPtrArray *rows;               /* HySweepRow, in the order of the plan */
  guint n_failed, n_ended_early; /* the second includes the first */
  gboolean is_over, ran_out_of_room;
} HySweepRuns;

/* With no rows yet. */
HySweepRuns *hy_sweep_runs_new(HySolution *solution, const HySweepSetup *setup);
HySweepRuns *hy_sweep_runs_ref(HySweepRuns *sweep);
void hy_sweep_runs_unref(HySweepRuns *sweep);

/* Solves them all, on any thread, and gives each row to `take`. FALSE if it stopped for lack of room. */
gboolean hy_sweep_runs_solve(const HySweepRuns *sweep, void (*take)(HySweepRow *row, gpointer data),
                             gpointer data, GCancellable *cancellable);
/* Takes the row. Until the sweep is over, only one thread may use `rows`. */
void hy_sweep_runs_add(HySweepRuns *sweep, HySweepRow *row);
/* Whether it lasted, or came to a `stop` and is plotted by what it did until then. */
gboolean hy_sweep_row_counts(const HySweepRow *row, const HySweepSetup *setup);
void hy_sweep_row_free(HySweepRow *row);

/* Whether a sweep for this solution and set-up would give the same runs; if need be, apart from the
 * initial state and tspan. */
gboolean hy_sweep_runs_answers(const HySweepRuns *sweep, const HySolution *solution,
                               const HySweepSetup *setup, gboolean ignores_start);
/* Settings whose solution is that run. The caller frees them. */
HySettings *hy_sweep_runs_dup_settings(const HySweepRuns *sweep, const HySweepRow *row);

/* The table of the command line's sweep, or for a bifurcation diagram its points. */
gboolean hy_sweep_runs_write(const HySweepRuns *sweep, const char *path, GError **error);
