/* Moves a point onto a regime's constraints: the algebraic equations of a DAE, and the surfaces of a slide.
 *
 * This is Newton's method, damped so that it follows the Newton path, along which all residuals fall in
 * proportion (Deuflhard, Newton Methods for Nonlinear Problems, §3.1). Its direction keeps M x. A step is
 * halved until each residual is near to that, by the measure of its own terms, and until it passes over no
 * pole. So a diode is never taken far up its exponential, and a concentration stays on the positive root. */
#pragma once

#include "solve/plan/hy-regime.h"

/* Works on the machine's point, and returns whether that has moved. Where algebraic equations cannot be met,
 * the point is as it was and the solve ends. `least` is the tolerance's. `settle`, which may be NULL, is
 * called at each new point, to bring the levels up to date. */
gboolean hy_project(HyRegime *regime, const double *least, HyStatus *status, void (*settle)(gpointer),
                    gpointer data);
