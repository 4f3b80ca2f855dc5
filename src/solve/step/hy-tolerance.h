/* The error model: how far each moving state may be off.
 *
 * A step may get a state wrong by the share `reltol` of its own size, however small that is, so units do not
 * matter and a decay keeps its digits. Under that lies a floor: what the rounding in f adds up to over the
 * step. The floor comes from the terms that feed the state, by a running error analysis (Higham, Accuracy and
 * Stability of Numerical Algorithms, §3.3). It lets a speed settle to 0 while the forces that cancel in its
 * rate stay large. An `abstol` that the user gives is one more floor. */
#pragma once

#include "hy-regime.h"
#include "hy-step.h"

/* A step under this share of the time flowed has only a few digits in t. */
#define HY_COLLAPSED_STEP 1e-12

/* Each array has a number for each moving state, and then a 0 for t. */
typedef struct {
  guint n;
  double reltol;
  gboolean is_normwise;
  double *relative; /* `reltol`, or less for what an ill-conditioned guard reads */
  double *least;    /* `abstol`, or the edge of underflow */
  double *absolute; /* the floor, for the step being tried */
  double *errors;   /* both parts together, for the latest step that was accepted */
  double *peaks;    /* the largest size in this solve */
  double *damping;  /* |df_i/dx_i| from an implicit method: a stiff state forgets its rounding at this rate */

  double *feed; /* from Radau's method: the size that the terms of f_i would give a state so damped */

  double *noise;         /* the rounding in f at the step's start */
  gboolean has_noise;    /* which has been measured */
  gboolean is_raised;    /* `absolute` may be above `least` */
  gboolean is_noisy;     /* the floor has been a large part of some state's tolerance */
  gboolean is_tightened; /* `relative` may be below `reltol` */
} HyTolerance;

void hy_tolerance_init(HyTolerance *tolerance, guint n);
void hy_tolerance_clear(HyTolerance *tolerance);
/* Starts a solve. `places` is the plan's. */
void hy_tolerance_begin(HyTolerance *tolerance, const HyOptions *options, const guint *places);
/* Starts a flow. */
void hy_tolerance_restart(HyTolerance *tolerance);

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
/* Brings `errors` and `peaks` up to date with a step that is accepted. */
void hy_tolerance_accept(HyTolerance *tolerance, const double *x, const double *change);

/* How far `errors` may move a residual at the machine's point; 0 where that has no bound. */
double hy_tolerance_of_residual(const HyTolerance *tolerance, HyPlan *plan, const HySurface *surface);
/* Multiplies the relative tolerance of the states that the tape reads by `factor`, below 1. FALSE if rounding
 * leaves no room for that. */
gboolean hy_tolerance_tighten(HyTolerance *tolerance, const HyTape *tape, double factor);
/* Fills `widths` with what is negligible beside all that each state has been, for where only that can end an
 * infinite sequence of switches. */
void hy_tolerance_negligible(const HyTolerance *tolerance, double *widths);

/* The size below which a state is held to the floor. */
static inline double hy_tolerance_scale(const HyTolerance *tolerance, guint state) {
  return tolerance->absolute[state] / tolerance->reltol;
}
