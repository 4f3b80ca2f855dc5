/* bench-repeat FILE [FROM TO RUNS] times a solver that is used again, as under a slider or in a sweep. For
 * each empty line of its input it prints the processor's seconds for a solve, the last time, and the seconds
 * from the model's text to the end of its first jump. With a range, it sweeps the first parameter on one
 * thread instead, and prints the first run's first state for the time. */
#include "model/hy-model.h"
#include "sweep/hy-sweep.h"

#include <stdio.h>
#include <time.h>

static double seconds_since(clock_t start) {
  return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static double solve(HySolver *solver, const HyInputs *inputs) {
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, NULL, NULL);
  return hy_arc_t(arc, arc->n_rows - 1);
}

static gboolean keep_first(const HySweepRun *run, gpointer result) {
  if (run->number == 0)
    *(double *)result = run->final[0];
  return TRUE;
}

static double sweep(const HySettings *settings, char **range) {
  const HySweepAxis axis = {HY_SLOT_PARAMETER, 0, g_ascii_strtod(range[0], NULL),
                            g_ascii_strtod(range[1], NULL), g_ascii_strtoull(range[2], NULL, 10)};
  double result = 0;
  hy_sweep_run(&(HySweepPlan){settings, &axis, 1, .n_threads = 1}, keep_first, &result, NULL);
  return result;
}

int main(int argc, char **argv) {
  g_autofree char *text = NULL;
  if ((argc != 2 && argc != 5) || !g_file_get_contents(argv[1], &text, NULL, NULL))
    return 2;
  clock_t start = clock();
  g_autoptr(HyModel) model = hy_model_compile_text(argv[1], text, NULL);
  if (model == NULL)
    return 1;
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  const double last_jump = inputs->options.jspan[1];
  inputs->options.jspan[1] = 1;
  solve(solver, inputs);
  const double compiling = seconds_since(start);

  inputs->options.jspan[1] = last_jump;
  for (int letter = getchar(); letter != EOF; letter = getchar()) {
    start = clock();
    const double result = argc == 5 ? sweep(settings, argv + 2) : solve(solver, inputs);
    printf("%.6f %.17g %.6f\n", seconds_since(start), result, compiling);
    if (fflush(stdout) != 0)
      return 1;
  }
  return 0;
}
