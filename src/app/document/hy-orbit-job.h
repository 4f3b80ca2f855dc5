/* What the jobs that find orbits share: their input, and a solver that is kept from call to call. */
#pragma once

#include "app/document/hy-solve-job.h"
#include "view/hy-found-orbit.h"

typedef struct {
  HySolution *solution;
  HyView *view;
  HyFoundOrbit *start; /* or NULL */
} HyOrbitInput;

/* A HyJobKind whose function gets such an input. */
#define HY_ORBIT_JOB(name, run, free_result)                                                                 \
  { name, run, hy_orbit_input_free, (GDestroyNotify)(free_result), NULL, hy_job_solver_free }
void hy_orbit_input_free(gpointer data);

/* A stream of these, as from a slider, gives a stream of results. */
void hy_orbit_job_submit(HyJob *job, HySolution *solution, HyView *view, HyFoundOrbit *start);
/* For the job's function. */
HyOrbitAids hy_orbit_job_aids(const HyOrbitInput *input, HyJobCall *call);
