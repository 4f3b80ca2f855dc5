/* A sweep that runs in the background, and the runs that have come in. Only the thread that started it may
 * collect; a row never changes, and lasts as long as the job. */
#pragma once

#include "app/sweeps/hy-sweep-setup.h"

/* A bifurcation diagram shows the last half of a run's jumps, and at most this many. */
#define HY_MAX_BIFURCATION_JUMPS 200

/* Why a run says nothing of what the system does in the long run. */
typedef enum {
  HY_ENDING_NONE, /* it lasted */
  HY_ENDING_FAILED,
  HY_ENDING_NOT_FINITE,
  HY_ENDING_LEFT_SETS,
  HY_ENDING_STUCK,
  HY_ENDING_ZENO,    /* only where jumps are plotted or counted */
  HY_ENDING_AT_REST, /* it flowed on, but its jumps had ceased; only in a bifurcation diagram */
} HyEarlyEnding;

typedef struct {
  HyEarlyEnding ending;
  HySweepRun run;    /* with an arc in a fan alone, and no message */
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
  HySweepPlan plan;
  GPtrArray *rows;               /* HySweepRow, in the order of the plan */
  guint n_failed, n_ended_early; /* the second includes the first */
  gboolean is_over, ran_out_of_room;
} HySweepJob;

HySweepJob *hy_sweep_job_start(HySolution *solution, const HySweepSetup *setup);
HySweepJob *hy_sweep_job_ref(HySweepJob *job);
void hy_sweep_job_unref(HySweepJob *job);

/* Takes in the runs that have finished since the last call, and notes whether the job is over. */
void hy_sweep_job_collect(HySweepJob *job);
void hy_sweep_job_cancel(HySweepJob *job);
/* Whether a job for this solution and set-up would give the same runs. */
gboolean hy_sweep_job_answers(const HySweepJob *job, const HySolution *solution, const HySweepSetup *setup);

/* The table of the command line's sweep, or for a bifurcation diagram its points. `rows` is a copy of the
 * job's, so that any thread may call this. */
gboolean hy_sweep_job_write(const HySweepJob *job, const GPtrArray *rows, const char *path, GError **error);
