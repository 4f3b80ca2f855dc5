/* Keeps a DAE on its branch: the root of the algebraic equations that it started on.
 *
 * Two roots can only meet where the equations' Jacobian is singular, so that a pivot of its elimination is 0.
 * Where they nearly meet, the solution bends sharply while the other root goes straight on, and a step that
 * lands on that shows no error. So no pivot may change by much within a step. The steps then close in on the
 * bend and follow it, or arrive at a singular point.
 *
 * At such a point the equations give their states no rate. These rest for as long as the equations hold, as
 * the flow through an orifice does once the pressures are level. */
#pragma once

#include "solve/step/hy-stepper.h"

typedef enum {
  HY_BRANCH_KEPT,
  HY_BRANCH_IN_DOUBT, /* a shorter step will tell */
  HY_BRANCH_SINGULAR, /* the step starts an instant from a singular point, at most */
} HyBranchVerdict;

/* These two ask about the machine's point. */
gboolean hy_branch_is_singular(HyPlan *plan);
/* It is singular, and the equations hold there but for what is negligible. */
gboolean hy_branch_rests(HyStepper *stepper);

/* Whether the latest step stays on the branch. It ends at θ on the surface `crossed`, unless that is NULL. */
HyBranchVerdict hy_branch_check(HyStepper *stepper, const HySurface *crossed, double theta);

/* A time too short to tell from 0, at `t`. */
double hy_branch_instant(const HyStepper *stepper, double t);
