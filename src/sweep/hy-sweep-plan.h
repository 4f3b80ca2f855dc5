/* Private: which run has which values. */
#pragma once

#include "sweep/hy-sweep.h"

/* The number of the first run in the plan's shard. */
guint64 hy_sweep_first(const HySweepPlan *plan);
guint64 hy_sweep_first_seed(const HySweepPlan *plan);
/* Of the states and outputs. */
guint hy_sweep_column_count(const HySweepPlan *plan);
/* The slots (guint) of a run's `drawn`. The caller unrefs the array. */
GArray *hy_sweep_list_drawn(const HySweepPlan *plan);

/* Sets the values of one run in `settings` and in `values`, and returns its seed. */
guint64 hy_sweep_apply(const HySweepPlan *plan, guint64 number, guint64 first_seed, HySettings *settings,
                       double *values);
