/* The result of one solve, with all that it was computed from. Immutable and shared between threads. */
#pragma once

#include "arc/hy-arc.h"
#include "model/hy-model.h"
#include "plot/hy-arc-index.h"
#include "system/hy-settings.h"

typedef struct {
  HyModel *model;
  HySettings *settings; /* a copy; do not change it */
  HyInputs *inputs;
  HyArc *arc;
  HyArcIndex *index;
  char *fault; /* or NULL: the mistake in the model at which the arc ends, with its place */
} HySolution;

/* The arc is that of `index`. Copies `settings` and `fault`, and keeps references to the rest. */
HySolution *hy_solution_new(HyModel *model, const HySettings *settings, HyInputs *inputs, HyArcIndex *index,
                            const char *fault);
/* NULL if the settings give no numbers. A solve that is cancelled gives the arc so far. */
HySolution *hy_solution_solve(HyModel *model, const HySettings *settings, GCancellable *cancellable,
                              GError **error);
/* One that has its columns and no rows, to try things on before a long solve. NULL as above. */
HySolution *hy_solution_new_blank(HyModel *model, const HySettings *settings);
HySolution *hy_solution_ref(HySolution *solution);
void hy_solution_unref(HySolution *solution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HySolution, hy_solution_unref)

/* Its settings; but a solve that was cancelled might never end by itself, so then the spans end with its arc.
 * The caller frees them. */
HySettings *hy_solution_dup_settings_to_repeat(const HySolution *solution);
