/* Steps that shrink to nothing or get nowhere: noticing that, and saying why. */
#include "solve/step/hy-stepper.h"

#include "base/hy-number.h"

#include <glib/gi18n-lib.h>

#define NEAR_OVERFLOW 1e290
/* Enough to follow a spike through the whole range of a double. */
#define MAX_INSTANT_STEPS 3000
#define SHORTEST_INSTANT_STEP 1e-200
/* An escape has a time scale under this share of the time flowed, and (m + 1) / m below is 2 or less, to 1%.
 */
#define ESCAPE_TIME 1e-6
#define SLOWEST_ESCAPE 2.02
/* A stall lasts for this many checks, over which t gains less than STALLED_TIME of both what is behind and
 * what is ahead, and no state moves by more than STALLED_MOVE tolerances. */
#define STEPS_BETWEEN_STALL_CHECKS 1024
#define MAX_STALLS 20
#define STALLED_TIME 1e-4
#define STALLED_MOVE 1e3

/* Near a time T at which x' grows like (T - t)^-m, x' x''' / x''² is (m + 1) / m, and x is unbounded if
 * m >= 1. Over one such time it moves by a fair share of all that it has been. This tells 1/(1 - t) and
 * -log(1 - t) from sqrt(1 - t), whose slope alone is infinite. */
static gboolean escapes(const HyStepper *stepper, guint i) {
  const double x = stepper->step.x[i], *jets = stepper->first + i;
  const double speed = jets[0], acceleration = jets[stepper->n], jerk = jets[2 * (gsize)stepper->n];
  if (isinf(speed) || fabs(x) > NEAR_OVERFLOW || fabs(speed) > NEAR_OVERFLOW)
    return TRUE;
  if (!isfinite(acceleration) || !isfinite(jerk))
    return x * speed > 0 && x / speed < ESCAPE_TIME * stepper->elapsed &&
           fabs(x) >= stepper->tolerance.peaks[i];
  const double time_scale = speed / acceleration, ratio = time_scale * (jerk / acceleration);
  return time_scale > 0 && time_scale < ESCAPE_TIME * stepper->elapsed && ratio > 1 &&
         ratio < SLOWEST_ESCAPE && fabs(speed * time_scale) > ESCAPE_TIME * stepper->tolerance.peaks[i];
}

gboolean hy_stepper_escapes(HyStepper *stepper) {
  hy_stepper_need_jets(stepper, HY_MAX_JETS);
  for (guint i = 0; i < stepper->n; i++)
    if (escapes(stepper, i))
      return TRUE;
  return FALSE;
}

gboolean hy_stepper_may_take_instant_step(HyStepper *stepper, double h) {
  if (!stepper->has_events || stepper->elapsed == 0)
    return FALSE;
  /* Later the derivatives may overflow. */
  if (stepper->n_instant_steps == 0)
    stepper->was_escaping = hy_stepper_escapes(stepper);
  return ++stepper->n_instant_steps < MAX_INSTANT_STEPS && h > SHORTEST_INSTANT_STEP;
}

void hy_stepper_check_stall(HyStepper *stepper) {
  if (stepper->stats->steps % STEPS_BETWEEN_STALL_CHECKS != 0)
    return;
  const double *x = stepper->step.x, t = stepper->step.t.high;
  gboolean is_stalled = stepper->n_stalls > 0 && stepper->step.h < stepper->largest_h / 2 &&
                        t - stepper->anchor_t < STALLED_TIME * fmin(t - stepper->options->tspan[0],
                                                                    stepper->options->tspan[1] - t);

  /* A state that rattles about 0 has next to no tolerance, but is nothing beside what it has been. */
  const HyTolerance *tolerance = &stepper->tolerance;
  const double share = hy_stepper_has_collapsed(stepper) ? tolerance->reltol : 0;
  for (guint i = 0; i < stepper->n && is_stalled; i++)
    is_stalled =
        fabs(x[i] - stepper->anchor[i]) < STALLED_MOVE * tolerance->errors[i] + share * tolerance->peaks[i];
  if (!is_stalled) {
    memcpy(stepper->anchor, x, stepper->n * sizeof(double));
    stepper->anchor_t = t;
    stepper->n_stalls = 1;
  } else if (++stepper->n_stalls > MAX_STALLS) {
    hy_status_fail(
        stepper->status, HY_CAUSE_SOLVER_FAILED,
        _("At t = %s the steps are tiny and the state gets nowhere. If f is singular there, as "
          "x / norm(x) is at 0, smooth it or stop with a jump; if it is stiff, use the method 'auto'."),
        HY_ROUNDED(t, 6));
  }
}

gboolean hy_stepper_give_up(HyStepper *stepper) {
  HyStatus *status = stepper->status;
  const double t = stepper->step.t.high;
  if (stepper->was_escaping || hy_stepper_escapes(stepper))
    return hy_status_fail(status, HY_CAUSE_STATE_IS_INFINITE,
                          _("The state escapes to infinity at t = %s. End tspan before then, or look for a "
                            "division by zero or a term that grows faster than the state."),
                          HY_ROUNDED(t, 6));
  if (isnan(stepper->error)) {
    /* A fault is NaN too, and one such as an index that is no longer whole has no surface. */
    for (guint i = 0; i < stepper->n; i++)
      stepper->change[i] = stepper->first[i] != 0
                               ? copysign(stepper->tolerance.reltol * stepper->step.x[i], stepper->first[i])
                               : 0;
    hy_stepper_load(stepper, 0, stepper->change);
    return hy_plan_check(stepper->plan, stepper->regime->fault, status) && hy_status_nan(status, t);
  }
  return hy_status_fail(status, HY_CAUSE_SOLVER_FAILED,
                        _("The steps shrank to nothing at t = %s without meeting the tolerance. Look for a "
                          "singularity of f there, or try a larger reltol or abstol, or the method 'radau'."),
                        HY_ROUNDED(t, 6));
}
