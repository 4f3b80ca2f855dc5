/* How fast the walker's orbit follows a slider, and how long its branch to the first doubling takes. It fails
 * if a median misses its target. */
#include <stdio.h>

#include "model/hy-bundled.h"
#include "model/hy-model.h"
#include "orbit/hy-branch.h"

#define SLIDER_STEPS 201
#define BRANCH_RUNS 9

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double milliseconds_since(gint64 start) {
  return (double)(g_get_monotonic_time() - start) / 1000;
}

static gboolean report(const char *what, double *times, gsize count, double target) {
  qsort(times, count, sizeof *times, compare);
  printf("%-44s median %7.2f ms, worst %7.2f ms; target %g ms\n", what, times[count / 2], times[count - 1],
         target);
  return times[count / 2] < target;
}

static HyOrbit *find(HySolver *solver, const HySettings *settings, const HyOrbit *start) {
  g_autoptr(GError) error = NULL;
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  HyOrbit *orbit = hy_orbit_find(solver, inputs, &(HyOrbitRequest){.start = start}, &error);
  g_assert_no_error(error);
  return orbit;
}

static gboolean time_slider(HySystem *system, gboolean is_warm) {
  g_autoptr(HySettings) settings = hy_settings_new(system);
  g_autoptr(HySolver) solver = hy_solver_new(system);
  g_autoptr(HyOrbit) orbit = NULL;
  double times[SLIDER_STEPS];
  for (int i = 0; i < SLIDER_STEPS; i++) {
    const gint64 start = g_get_monotonic_time();
    hy_settings_set(settings, HY_SLOT_PARAMETER, 0, 0.004 + 0.013 * i / (SLIDER_STEPS - 1));
    g_autoptr(HyOrbit) earlier = orbit;
    orbit = find(solver, settings, is_warm ? earlier : NULL);
    times[i] = milliseconds_since(start);
  }
  return report(is_warm ? "a slider's step, from the orbit before" : "a slider's step, by settling", times,
                SLIDER_STEPS, 16);
}

static gboolean time_branch(HySystem *system) {
  g_autoptr(HySettings) settings = hy_settings_new(system);
  double times[BRANCH_RUNS];
  for (int i = 0; i < BRANCH_RUNS; i++) {
    const gint64 start = g_get_monotonic_time();
    g_autoptr(HySolver) solver = hy_solver_new(system);
    g_autoptr(HyOrbit) orbit = find(solver, settings, NULL);
    g_autoptr(HyBranch) branch = hy_orbit_follow(solver, orbit, &(HyBranchRequest){settings, 0, 0.016});
    times[i] = milliseconds_since(start);
    g_assert_cmpint(branch->end, ==, HY_BRANCH_REACHED);
  }
  return report("the orbit, and its branch past the doubling", times, BRANCH_RUNS, 500);
}

int main(void) {
  g_autoptr(HySource) source = hy_bundled_source("simplest-walker");
  g_autoptr(HyModel) model = hy_model_compile_text("simplest-walker", hy_source_text(source), NULL);
  gboolean is_fast = time_slider(model->system, TRUE);
  is_fast &= time_slider(model->system, FALSE);
  is_fast &= time_branch(model->system);
  return !is_fast;
}
