/* For the tests that link the solver. */
#pragma once

#include "solve/hy-solver.h"

/* Fails on any error. */
static inline HyArc *hy_test_solve_settings(const HySettings *settings) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, &error);
  g_assert_no_error(error);
  g_autoptr(HySolver) solver = hy_solver_new(hy_settings_system(settings));
  HyArc *arc = hy_solver_run(solver, inputs, NULL, &error);
  g_assert_no_error(error);
  return arc;
}
