/* Solving, as work for a HyWorker. Its results are HySolution. */
#pragma once

#include "app/document/hy-worker.h"
#include "view/hy-solution.h"

extern const HyWork hy_solve_work;

/* Copies `settings`, which gave `inputs`, and keeps references to the rest. */
gpointer hy_solve_request_new(HyModel *model, const HySettings *settings, HyInputs *inputs);
