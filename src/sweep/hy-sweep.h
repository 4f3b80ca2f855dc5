/* Many solves over a grid of values and seeds, on several threads. The runs are handed over in order as they
 * finish, so that results do not depend on the number of threads, nor memory on the number of runs. */
#pragma once

#include "base/hy-output.h"
#include "solve/hy-solver.h"

#define HY_MAX_SWEEP_RUNS G_GUINT64_CONSTANT(1000000000000)
#define HY_MAX_SWEEP_THREADS 1024

/* `count` evenly spaced values, `from` and `to` among them, of a parameter or an initial value. */
typedef struct {
  HySlotKind kind;
  guint slot;
  double from, to;
  guint64 count;
  gboolean logarithmic; /* evenly spaced in the logarithm; both ends must be above zero */
} HySweepAxis;

double hy_sweep_axis_value(const HySweepAxis *axis, guint64 position);

typedef enum {
  HY_SWEEP_KEEP_FIGURES, /* no arc */
  HY_SWEEP_KEEP_JUMPS,   /* an arc of the first and last samples and both ends of each jump */
  HY_SWEEP_KEEP_SKETCH,  /* an arc whose small flows have only a few samples */
  HY_SWEEP_KEEP_ARC,
} HySweepKeep;

/* Called from the workers. */
typedef gboolean (*HySweepChanger)(gconstpointer change, HySettings *settings, GError **error);

/* Runs are numbered from 0: the first axis changes slowest, and the seed fastest. */
typedef struct {
  const HySettings *settings; /* for all that is not varied */
  const HySweepAxis *axes;
  guint n_axes;
  guint64 n_seeds;       /* runs for each point, with seeds rising from that of the settings; 0: one */
  guint shard, n_shards; /* only the share `shard` (from 0) of consecutive runs; n_shards 0: all */
  guint n_threads;       /* 0: one for each core */
  HySweepKeep keep;
  /* Or NULL: the changes that made `settings` of the system's own values. Each run then makes them anew,
   * under its own seed and varied values, so that what is random or written in those values follows them. */
  const GPtrArray *changes;
  HySweepChanger apply_change;
  const GArray *redrawn; /* or NULL; guint: the slots of the parameters to which those give random values */
  gboolean finds_exponent, finds_period;
  /* Or NULL. Called from the workers: the period with which the model reads t, or NaN. */
  double (*forcing)(const HySettings *settings, gconstpointer data);
  gconstpointer forcing_data;
  /* Each run starts from the last state of the one before it along the last axis, if that state is finite and
   * that run did not fail; a varied initial value still counts. This takes one thread, and no shards. */
  gboolean carries;
} HySweepPlan;

/* Borrowed during the callback; ref the arc to keep it. A run that could not start has the cause
 * SOLVER_FAILED, a message, NaN for its figures and no arc. */
typedef struct {
  guint64 number;
  const double *values; /* one for each axis */
  guint64 seed;
  HyCause cause;
  const char *stop_label; /* with HY_CAUSE_STOPPED, else NULL; it lasts as long as the system */
  gboolean is_stuck;      /* it ends in jumps that take no time, whatever the cause */
  const char *message;    /* or NULL */
  gboolean is_fault;      /* the message is that of a fault of the model, and starts with its place */
  gsize jump_count;
  double tf;
  double zeno_time;       /* NaN if there is none */
  double exponent;        /* the largest Lyapunov exponent, or NaN */
  double period;          /* of the orbit that it settles to, or NaN */
  const double *final;    /* the states, then the outputs */
  const double *measures; /* one for each of the system's */
  const double *drawn;    /* the values of the random parameters that are neither set nor varied */
  guint n_drawn;
  HyArc *arc;        /* or NULL */
  gboolean has_next; /* the next run is ready too; if not, now is the time to flush or redraw */
} HySweepRun;

/* Returns FALSE to stop the sweep. */
typedef gboolean (*HySweepReceiver)(const HySweepRun *run, gpointer data);

/* The runs in the plan's shard; G_MAXUINT64 if the whole plan has more than HY_MAX_SWEEP_RUNS. */
guint64 hy_sweep_count(const HySweepPlan *plan);

/* Blocks until the end, and calls `receive` on the calling thread. After a cancel, it hands over only runs
 * that had finished, with no gap. Returns how many it handed over. `cancellable` may be NULL. */
guint64 hy_sweep_run(const HySweepPlan *plan, HySweepReceiver receive, gpointer data,
                     GCancellable *cancellable);

/* The table of a sweep: the varied values, `seed` if n_seeds is set, termination_cause, stop_label if the
 * system has stops, jump_count, tf, zeno_time, the final state (NAME_final where NAME is varied), the
 * outputs, the measures, the drawn parameters, and lyapunov_exponent and period if they are found. A row
 * returns FALSE once the output has failed. */
void hy_sweep_write_header(const HySweepPlan *plan, HyOutput *output);
gboolean hy_sweep_write_row(const HySweepPlan *plan, const HySweepRun *run, HyOutput *output);
