#include "workloads.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

double workload_mode = 1;

#define DEFINE_BALLS(name, n)                                                                                \
  static void name##_start(double *x) {                                                                      \
    for (int i = 0; i < (n); i++) {                                                                          \
      x[i] = 1 + i * M_PI / 314;                                                                             \
      x[(n) + i] = 0;                                                                                        \
    }                                                                                                        \
  }                                                                                                          \
  static void name##_flow(const double *x, double *rates) {                                                  \
    for (int i = 0; i < (n); i++) {                                                                          \
      rates[i] = x[(n) + i];                                                                                 \
      rates[(n) + i] = -9.8;                                                                                 \
    }                                                                                                        \
  }                                                                                                          \
  static void name##_roots(const double *x, double *values) {                                                \
    memcpy(values, x, (n) * sizeof(double));                                                                 \
  }                                                                                                          \
  static void name##_jump(double *x, size_t root) {                                                          \
    x[root] = 0;                                                                                             \
    x[(n) + root] = fabs(x[(n) + root]);                                                                     \
  }

DEFINE_BALLS(ball, 1)
DEFINE_BALLS(balls, 100)

static void neuron_start(double *x) {
  x[0] = -65;
  x[1] = -13;
}

static void neuron_flow(const double *x, double *rates) {
  rates[0] = 0.04 * x[0] * x[0] + 5 * x[0] + 150 - x[1];
  rates[1] = 0.02 * (0.2 * x[0] - x[1]);
}

static void neuron_roots(const double *x, double *values) {
  values[0] = 30 - x[0];
}

static void neuron_jump(double *x, size_t root) {
  x[0] = -65;
  x[1] += 8;
}

static void relaxation_start(double *x) {
  x[0] = 2;
  x[1] = 0;
  workload_mode = 1;
}

static void relaxation_flow(const double *x, double *rates) {
  rates[0] = x[1];
  rates[1] = 1000 * (1 - x[0] * x[0]) * x[1] - x[0];
}

static void relaxation_jacobian(const double *x, double *matrix) {
  matrix[0] = 0;
  matrix[1] = 1;
  matrix[2] = -2000 * x[0] * x[1] - 1;
  matrix[3] = 1000 * (1 - x[0] * x[0]);
}

static void relaxation_roots(const double *x, double *values) {
  values[0] = workload_mode * x[0];
}

static void relaxation_jump(double *x, size_t root) {
  x[0] = 0;
  workload_mode = -workload_mode;
}

static const Workload workloads[] = {
    {"ball", 2, 1, 20000, ball_start, ball_flow, NULL, ball_roots, ball_jump},
    {"neuron", 2, 1, 5000, neuron_start, neuron_flow, NULL, neuron_roots, neuron_jump},
    {"hundred-balls", 200, 100, 5000, balls_start, balls_flow, NULL, balls_roots, balls_jump},
    {"van-der-pol", 2, 1, 50, relaxation_start, relaxation_flow, relaxation_jacobian, relaxation_roots,
     relaxation_jump},
};

int workload_main(int argc, char **argv, double (*solve)(const Workload *workload, const char *method)) {
  for (size_t i = 0; argc == 3 && i < sizeof workloads / sizeof *workloads; i++) {
    if (strcmp(argv[1], workloads[i].name) != 0)
      continue;
    const clock_t start = clock();
    const double last_jump = solve(&workloads[i], argv[2]);
    printf("%.6f %.17g\n", (double)(clock() - start) / CLOCKS_PER_SEC, last_jump);
    return 0;
  }
  return 2;
}
