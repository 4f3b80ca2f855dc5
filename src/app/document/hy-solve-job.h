/* Solving, as a job. Its results are HySolution, and its reports the HyHybridTime that it has reached. */
#pragma once

#include "app/document/hy-job.h"
#include "solve/hy-solver.h"
#include "view/hy-solution.h"

extern const HyJobKind hy_solve_job;

/* Copies `settings`, which gave `inputs`, and keeps references to the rest. */
gpointer hy_solve_request_new(HyModel *model, const HySettings *settings, HyInputs *inputs);

/* A system is compiled for solving once, and not for each move of a slider: this keeps a solver as the
 * scratch of a job, whose kind frees it with the second. */
HySolver *hy_job_solver(HyJobCall *call, HySystem *system);
void hy_job_solver_free(gpointer data);
