/* The largest Lyapunov exponent of a solution. */
#pragma once

#include "solve/hy-solver.h"

/* Does what hy_solver_run() does, to the same bits. `exponent` gets the rate, for each unit of t or each jump
 * of a map, at which a neighbouring solution parts from this one: NaN if no time passes, and -Inf if all
 * neighbours merge with it.
 */
HyArc *hy_solve_with_exponent(HySolver *solver, const HyInputs *inputs, const HySolveRequest *request,
                              double *exponent, GError **error);
