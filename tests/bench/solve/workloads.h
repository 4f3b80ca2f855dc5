/* The models of tests/cases/speed, written by hand for the peers. */
#pragma once

#include <stddef.h>

typedef struct {
  const char *name;
  size_t n_states, n_roots;
  int n_jumps;
  void (*start)(double *x);
  void (*flow)(const double *x, double *rates);
  /* Row by row; NULL unless it is stiff. */
  void (*jacobian)(const double *x, double *matrix);
  /* A jump is due when one falls through 0. */
  void (*roots)(const double *x, double *values);
  void (*jump)(double *x, size_t root);
} Workload;

#define WORKLOAD_RELTOL 1e-8
#define WORKLOAD_ABSTOL 1e-10
#define WORKLOAD_END 1e6
#define WORKLOAD_MAX_STATES 200

/* The mode of van-der-pol, which the peers need not integrate. */
extern double workload_mode;

/* A peer's main(): solves the workload argv[1] by the method argv[2], and prints the processor's seconds and
 * the time of the last jump. `solve` returns that time, or NaN. */
int workload_main(int argc, char **argv, double (*solve)(const Workload *workload, const char *method));
