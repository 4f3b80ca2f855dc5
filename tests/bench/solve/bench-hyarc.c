/* bench-hyarc FILE prints: the processor's seconds from the model's text to its arc, the last time, the
 * seconds that compiling took, the rows of the arc, and the bytes of its numbers. */
#include "model/hy-model.h"
#include "solve/hy-solver.h"

#include <stdio.h>
#include <time.h>

static double seconds_since(clock_t start) {
  return (double)(clock() - start) / CLOCKS_PER_SEC;
}

int main(int argc, char **argv) {
  g_autofree char *text = NULL;
  if (argc < 2 || !g_file_get_contents(argv[1], &text, NULL, NULL))
    return 2;
  const clock_t start = clock();
  g_autoptr(HyModel) model = hy_model_compile_text(argv[1], text, NULL);
  if (model == NULL)
    return 1;
  const double compiling = seconds_since(start);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  g_autoptr(HySolver) solver = hy_solver_new(model->system);
  g_autoptr(HyArc) arc = hy_solver_run(solver, inputs, NULL, NULL);
  printf("%.6f %.17g %.6f %zu %zu\n", seconds_since(start), hy_arc_t(arc, arc->n_rows - 1), compiling,
         arc->n_rows, arc->n_rows * arc->stride * sizeof(double));
  return 0;
}
