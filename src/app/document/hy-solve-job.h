/* Solving, as a job. Its results are HySolution, and its reports the HyHybridTime that it has reached. */
#pragma once

#include "app/document/hy-job.h"
#include "view/hy-solution.h"

extern const HyJobKind hy_solve_job;

/* Copies `settings`, which gave `inputs`, and keeps references to the rest. */
gpointer hy_solve_request_new(HyModel *model, const HySettings *settings, HyInputs *inputs);
