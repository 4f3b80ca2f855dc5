/* The options that cut an arc and change its columns before it is written. */
#pragma once

#include "arc/hy-arc-ops.h"
#include "cli/hy-command-line.h"
#include "cli/hy-problem.h"

typedef struct {
  HyDomain domain;
  gboolean is_restricted;
  double step;               /* 0: no resampling */
  HyBoundFormula *transform; /* or NULL */
  GStrv transform_names;
  GHashTable *transform_faults; /* HyDiagnostic, by number */
  GArray *selection;            /* or NULL; guint: columns of the transform, or else of the whole arc */
  GArray *needed;               /* guint, rising: the columns of the whole arc that it reads; empty for all */
} HyShaping;

/* For arcs with the columns of `like`, which `problem` (or NULL) gives. `shaping` starts as zeros, and is to
 * be cleared whatever the result. */
HyExit hy_shaping_init(HyShaping *shaping, const HyArguments *arguments, const HyProblem *problem,
                       const HyArc *like);
void hy_shaping_clear(HyShaping *shaping);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyShaping, hy_shaping_clear)

/* Replaces the reference in `arc`, which has all columns or else just those `needed`. */
HyExit hy_shaping_apply(const HyShaping *shaping, HyArc **arc);
