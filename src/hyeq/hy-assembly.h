/* What a solver call amounts to, still on the session's graph. */
#pragma once

#include "hyeq/hy-session.h"

/* Where a parameter slot or a hidden state is needed. */
typedef enum {
  HY_NEEDED_BY_MAPS = 1 << 0,
  HY_NEEDED_BY_START = 1 << 1,
} HyNeed;

typedef struct {
  HySession *session;
  const HySlSystem *diagram; /* or NULL */
  HyValue *x0;
  HyMaps maps;
  HyCallOptions options;
  guint8 *parameter_needs, *hidden_needs; /* HyNeed for each */
  guint8 *start_uses; /* for each parameter slot: 1 if it is one component of x0 and part of no other */
  gboolean has_noise;
} HyAssembly;

/* hy-extraction.c: fills in the model's system and assertions. `system` is the object that is solved, or
 * NULL. */
gboolean hy_export_system(const HyAssembly *assembly, const HyValue *system, HyModel *model);
