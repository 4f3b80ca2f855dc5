/* The error model: how far each moving state may be off.
 *
 * A step may get a state wrong by the share `reltol` of its own size, however small that is, so units do not
 * matter and a decay keeps its digits. Under that lies a floor: what the rounding in f adds up to over the
 * step. The floor comes from the terms that feed the state, by a running error analysis (Higham, Accuracy and
 * Stability of Numerical Algorithms, §3.3). It lets a speed settle to 0 while the forces that cancel in its
 * rate stay large. An `abstol` that the user gives is one more floor. */
#pragma once

#include "solve/plan/hy-regime.h"
#include "solve/step/hy-step.h"

/* A step under this share of the time flowed has only a few digits in t. */
#define HY_COLLAPSED_STEP 1e-12

/* Each array has a number for each moving state, and then a 0 for t. */
typedef struct {
  guint n;
  double reltol;
  double loosest;   /* `reltol`, or less once an orbit has touched an edge */
  double committed; /* the errors of all steps so far, in units of `reltol` */
  gboolean is_normwise;
  double *relative; /* `loosest`, or less for what an ill-conditioned guard reads */
  double *given;    /* `abstol`, or 0 */
  double *least;    /* that, or the edge of underflow, or more at a front */
  double *absolute; /* the floor, for the step being tried */
  double *errors;   /* both parts together, for the latest step that was accepted */
  double *peaks;    /* the largest size in this solve */
  double *damping;  /* |df_i/dx_i| from an implicit method: a stiff state forgets its rounding at this rate */

  double *feed; /* from Radau's method: the size that the terms of f_i would give a state so damped */

  /* States that have left 0 together, as the links of a chain do; and those of them that are still far
   * behind. */
  enum {
    HY_FRONT_NONE,
    HY_FRONT_BEHIND,
    HY_FRONT_PASSED
  } * front;
  gboolean has_front;
  double *ripple; /* the size up to which a state is behind; else 0 */

  double *noise;         /* the rounding in f at the step's start */
  gboolean has_noise;    /* which has been measured */
  gboolean is_raised;    /* `absolute` may be above `least` */
  gboolean is_noisy;     /* the floor has been a large part of some state's tolerance */
  gboolean is_tightened; /* `relative` may be below `loosest` */
} HyTolerance;

void hy_tolerance_init(HyTolerance *tolerance, guint n);
void hy_tolerance_clear(HyTolerance *tolerance);
/* Starts a solve. `places` is the plan's. */
void hy_tolerance_begin(HyTolerance *tolerance, const HyOptions *options, const guint *places);
/* Starts a flow. */
void hy_tolerance_restart(HyTolerance *tolerance);

/* Adds a state that rests at 0 to the front. Ahead of a wave or of diffusion the states fall off without end,
 * and following each up from underflow would take thousands of steps. */
void hy_tolerance_join_front(HyTolerance *tolerance, guint state);
/* Follows the front to `x`, and puts a state that has decayed into underflow to 0. FALSE if it changed no
 * state. */
gboolean hy_tolerance_advance(HyTolerance *tolerance, double *x, double *x_low, const double *change);

/* Takes the floor down to `least`, before a step is tried. */
void hy_tolerance_lower_floor(HyTolerance *tolerance);
/* Sets the floor from the rounding at the step's start, which is in the machine unless `has_noise`. The step
 * starts `elapsed` after the flow did, at the speeds `rates`. */
void hy_tolerance_raise_floor(HyTolerance *tolerance, HyRegime *regime, const HyStep *step,
                              const double *rates, double elapsed);
/* Lowers it to what the rounding at the machine's point bears out, since noise at a singular point says
 * nothing of a step that leaves it. */
void hy_tolerance_confirm_floor(HyTolerance *tolerance, HyRegime *regime, const HyStep *step,
                                const double *rates, double elapsed);

/* Raises it to what the floors of the states that feed each one add up to, from the machine's point: the
 * position of a body at rest sums the noise in its speed. Each call goes one link further. */
void hy_tolerance_spread_floor(HyTolerance *tolerance, HyRegime *regime, const HyStep *step);

/* The size of an error over a step from `x` by `change`, in tolerances. NaN if either is not finite. */
double hy_tolerance_norm(const HyTolerance *tolerance, const double *error, const double *x,
                         const double *change);
/* Takes in a step that is accepted, whose error is `size` tolerances. */
void hy_tolerance_accept(HyTolerance *tolerance, double size, const double *x, const double *change);

/* How far `errors` may move a residual at the machine's point; 0 where that has no bound. */
double hy_tolerance_of_residual(const HyTolerance *tolerance, HyPlan *plan, const HySurface *surface);
/* Multiplies the relative tolerance of the states that the tape reads by `factor`, below 1. FALSE if rounding
 * leaves no room for that. */
gboolean hy_tolerance_tighten(HyTolerance *tolerance, const HyTape *tape, double factor);
/* Keeps all states to this share of `reltol`, for the rest of the solve. */
void hy_tolerance_tighten_all(HyTolerance *tolerance, double share);
/* Fills `widths` with what is negligible beside all that each state has been, for where only that can end an
 * infinite sequence of switches. */
void hy_tolerance_negligible(const HyTolerance *tolerance, double *widths);

/* How many times `reltol` the errors of the steps so far may have added up to in one direction. It stops
 * short of anything that a model means. */
double hy_tolerance_drift(const HyTolerance *tolerance);

/* The size below which a state is held to the floor. */
static inline double hy_tolerance_scale(const HyTolerance *tolerance, guint state) {
  return tolerance->absolute[state] / tolerance->reltol;
}
