/* Solving the bundled models, and reading their arcs by name. */
#pragma once

#include "hy-test-solve.h"
#include "hy-test.h"
#include "model/hy-model.h"

#include <math.h>

/* The error that the default tolerances may build up over a whole solution. */
#define ACCURACY 1e-6

HyModel *hy_test_compile(const char *name, const char *text);
HyModel *hy_test_bundled(const char *name);
/* `changes` are assignments to parameters, initial values and options, parted by semicolons. */
void hy_test_change(const HyModel *model, HySettings *settings, const char *changes);
HyArc *hy_test_solve(const char *name, const char *changes);

double hy_test_at(const HyArc *arc, gsize row, const char *column);
double hy_test_measure(const HyArc *arc, const char *name);

/* Jumps count from 0. */
static inline double hy_test_before(const HyArc *arc, gsize jump, const char *column) {
  g_assert_cmpuint(jump, <, arc->n_jumps);
  return hy_test_at(arc, arc->jump_rows[jump], column);
}

static inline double hy_test_after(const HyArc *arc, gsize jump, const char *column) {
  g_assert_cmpuint(jump, <, arc->n_jumps);
  return hy_test_at(arc, arc->jump_rows[jump] + 1, column);
}

static inline double hy_test_final(const HyArc *arc, const char *column) {
  return hy_test_at(arc, arc->n_rows - 1, column);
}

/* When a ball dropped from 1 m under 9.8 m/s² has made all its bounces. */
static inline double hy_test_zeno_time(double lambda) {
  return sqrt(2 / 9.8) * (1 + lambda) / (1 - lambda);
}
