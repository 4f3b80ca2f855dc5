/* Any model that compiles is solved on a small budget. The result must be a hybrid arc, and a solve that
 * does not heed Cancel shows as libFuzzer's timeout. */
#include <gsl/gsl_errno.h>

#include "hy-fuzz.h"
#include "solve/hy-solver.h"

#define MAX_JUMPS 200
#define MAX_MEGABYTES 1

static void cancel(double t, double j, gpointer cancellable) {
  g_cancellable_cancel(cancellable);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  gsl_set_error_handler_off();
  g_autoptr(HyModel) model = hy_fuzz_compile(data, size);
  if (!model)
    return 0;
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  hy_settings_set_option(settings, HY_OPTION_JSPAN, (HyOptionValue){NULL, (double[]){0, MAX_JUMPS}, 2}, NULL);
  hy_settings_set_option(settings, HY_OPTION_MAXMEMORY, (HyOptionValue){NULL, (double[]){MAX_MEGABYTES}, 1},
                         NULL);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  if (!inputs)
    return 0;

  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(HyArc) arc =
      hy_solver_run(solver, inputs, &(HySolveRequest){cancellable, cancel, cancellable}, NULL);
  g_assert_cmpint(arc->cause, !=, HY_CAUSE_NONE);
  g_assert_cmpuint(arc->n_jumps, <=, MAX_JUMPS);
  hy_fuzz_check_arc(arc);
  return 0;
}
