/* Compiling, as a job. Its inputs are HySources, and its results HyCompiled. */
#pragma once

#include "app/document/hy-job.h"
#include "app/document/hy-sources.h"
#include "hyeq/hy-open.h"

extern const HyJobKind hy_compile_job;

/* The listener may steal any of these. */
typedef struct {
  HyModel *model;        /* or NULL */
  HyDiagnostic *problem; /* where there is no model */
  HyOpenReport *report;
} HyCompiled;

void hy_compiled_clear(HyCompiled *compiled);
