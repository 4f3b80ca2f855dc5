/* Almost any variation turns to the direction that grows fastest, so one is carried along the solution and
 * its growth is averaged (Benettin, Galgani, Giorgilli and Strelcyn, 1980; with jumps, Müller, 1995). */
#include "orbit/hy-lyapunov.h"

#include "orbit/parts/hy-roles.h"

#include <math.h>

HyArc *hy_solve_with_exponent(HySolver *solver, const HyInputs *inputs, const HySolveRequest *request,
                              double *exponent, GError **error) {
  g_autofree HyStateRole *roles = hy_find_modes(hy_solver_system(solver), inputs);
  g_autofree double *column = g_new0(double, inputs->n_states + 1);
  /* No symmetry of a model keeps this direction, and a mode has no neighbours. */
  for (guint i = 0; i < inputs->n_states; i++)
    column[i] = roles[i] == HY_ROLE_MODE ? 0 : sin(1 + 2.4 * i * i);
  HyVariations variations = {column, 1, .measures_growth = TRUE, .growth_rate = NAN};
  HySolveRequest varied = request != NULL ? *request : (HySolveRequest){0};
  varied.variations = &variations;
  HyArc *arc = hy_solver_run(solver, inputs, &varied, error);
  *exponent = variations.growth_rate;
  return arc;
}
