/* Takes steps along a regime's flow, each with a polynomial that is as accurate as its end. */
#pragma once

#include "solve/step/hy-method.h"
#include "solve/step/hy-tolerance.h"

#include <string.h>

/* What has been seen so far, for choosing a method. */
typedef struct {
  HyMethod named; /* the one that the options ask for, or that `auto` starts with */
  guint steps_in_flow, hard_steps, until_check, pause;
  gboolean is_trial;
  double explicit_reach; /* h times the spectral radius, when the explicit method was left */
  double *direction;
  /* Steps that other methods are still to take before Taylor's is tried again, and how many after its next
   * failure. */
  guint until_taylor, taylor_pause;
} HyMethodChoice;

/* What is known of modes that grow. */
typedef struct {
  double *band; /* five of `room` numbers: a Jacobian, the last that a search cleared, a spare, and those of
                   the last two looks */
  gsize room;
  gsize stable_length; /* of the second, or 0 */
  double stable_from;  /* no larger mode of it grows */
  double fastest;      /* |λ| at the latest look, or 0 if no mode grew */
  double looked_at;    /* the time of the latest thorough look */
  guint n_steps;       /* since then */
  gboolean has_turned; /* a large system has had its one further look since then */
  guint n_past;        /* looks so far, of which these were the last two */
  double past_times[2];
} HyGrowth;

struct HyStepper {
  HyPlan *plan;
  HyRegime *regime;
  const HyOptions *options;
  HyStatus *status;
  HyStats *stats;
  guint n;
  HyTolerance tolerance;
  gboolean floor_is_final; /* for the step being tried */
  HyMethod method;
  gpointer work[HY_N_METHODS];
  HyMethodChoice choice;
  HyGrowth growth;

  HyStep step;       /* the latest; its start is where the stepper stands */
  double end;        /* of tspan, unless the flow is known to stop earlier */
  gboolean is_last;  /* it reaches that */
  gboolean is_euler; /* it is one of Euler's, too short to matter */
  double elapsed;    /* since the restart */
  double next_h, largest_h;
  double usual_h;  /* a scale of time for where there is no other */
  double wanted_h; /* the size that the latest step could have had */
  double error;    /* of the latest step, in tolerances */

  /* What a method fills in, beside the polynomial: the change over the step, and the order of its error. */
  double *change;
  guint error_order;
  double headroom;  /* the next step may be this many times as long as the error says, by a higher order */
  gboolean keeps_h; /* changing h is costly, so a small gain is not worth it */
  gboolean has_new_jacobian;
  gboolean is_restarted; /* no step has been accepted since the restart, or since the method changed */
  /* Derivatives at the two ends, of which the first n_first are up to date, and n_last. */
  double *first, *last;
  guint n_first, n_last;
  double *scratch; /* 3 n */

  /* Steps too short to move t go on only toward an event, such as the threshold of a spike that would escape.
   */
  gboolean has_events, was_escaping;
  gboolean is_escaping; /* so f is noisy, but no floor may let a step leap over the escape */
  guint n_instant_steps;
  /* Checks in a row at which the state has hardly moved from `anchor`, where it was at `anchor_t`. */
  guint n_stalls;
  double *anchor, anchor_t;
};

HyStepper *hy_stepper_new(HyPlan *plan);
void hy_stepper_free(HyStepper *stepper);
/* Starts a solve. All three must outlast it. */
void hy_stepper_begin(HyStepper *stepper, const HyOptions *options, HyStatus *status, HyStats *stats);

/* Starts a flow. `h` is the step to try first, or 0 to choose one. */
void hy_stepper_restart(HyStepper *stepper, HyRegime *regime, HySum t, const double *x, const double *x_low,
                        double h);
/* Makes the next step, without moving. FALSE if the solve has ended. */
gboolean hy_stepper_step(HyStepper *stepper);
/* Drops that step, so that the next has the size `h`. */
void hy_stepper_retry(HyStepper *stepper, double h);
/* Moves to the end of that step. */
void hy_stepper_advance(HyStepper *stepper);

/* Give the tape's inputs their values at θ of that step, or their bounds over a stretch of it. The plan's
 * speeds get the derivatives by θ. */
void hy_stepper_load_at(const HyStepper *stepper, const HyTape *tape, double theta);
void hy_stepper_load_stretch(const HyStepper *stepper, const HyTape *tape, double from, double to);

/* The latest step has few digits in t, though the state is not escaping: f is singular just ahead. */
static inline gboolean hy_stepper_has_collapsed(const HyStepper *stepper) {
  return stepper->step.h < HY_COLLAPSED_STEP * stepper->elapsed && !stepper->is_escaping;
}

/* For methods: */

/* Puts the step's start, moved by `change` (or NULL) and `dt`, into the machine. */
static inline void hy_stepper_load(const HyStepper *stepper, double dt, const double *restrict change) {
  const HyStep *step = &stepper->step;
  double *restrict x = hy_plan_x(stepper->plan);
  stepper->plan->machine.values[stepper->plan->time] = step->t.high + (step->t.low + dt);
  const double *start = step->x;
  const gsize n = stepper->n;
  if (change == NULL) {
    memcpy(x, start, n * sizeof(double));
    return;
  }
#pragma omp simd
  for (gsize i = 0; i < n; i++)
    x[i] = start[i] + change[i];
}

static inline void hy_stepper_rates(const HyStepper *stepper, double dt, const double *change,
                                    double *rates) {
  hy_stepper_load(stepper, dt, change);
  stepper->stats->f_evaluations++;
  hy_regime_jets(stepper->regime, 1, rates);
}

/* Sets the size of the step to try, within `maxstep` and the end. */
void hy_stepper_set_size(HyStepper *stepper, double h);
/* Brings `count` derivatives at the start up to date. */
void hy_stepper_need_jets(HyStepper *stepper, guint count);
/* Sets the tolerance's floor for the step being tried, from its start alone. An implicit method calls this
 * before it iterates. */
void hy_stepper_raise_floor(HyStepper *stepper);
/* The size of an error in that step, in tolerances, once `change` is known. */
double hy_stepper_error(HyStepper *stepper, const double *error);
/* How far the polynomial's derivative is from f at θ. */
void hy_stepper_defect(HyStepper *stepper, double theta, double *defect);

/* The cost of a step of Radau's method over that of an explicit one; infinite if its matrices would not fit.
 */
double hy_radau_cost(HyRegime *regime);

void hy_choice_begin(HyStepper *stepper);
/* These may change the method, and with it the next step's size. */
void hy_choice_before_attempt(HyStepper *stepper, double h);
/* For a step that has failed: whether another method is to try the same. */
gboolean hy_choice_hands_over(HyStepper *stepper);
void hy_choice_after_step(HyStepper *stepper);
void hy_choice_after_restart(HyStepper *stepper);

void hy_growth_begin(HyStepper *stepper);
/* How long the step being tried may be, if it is not to damp a mode that grows. It has met the tolerance. */
double hy_growth_longest_step(HyStepper *stepper);

/* Each of these makes a step of Euler's, of size step.h, and says whether that is sound. */
gboolean hy_euler_leave_zero(HyStepper *stepper, gboolean is_last_resort);
gboolean hy_euler_cross_edge(HyStepper *stepper);

/* Whether the state is about to be infinite. */
gboolean hy_stepper_escapes(HyStepper *stepper);
/* Whether a step of size `h`, too short to move t, is still worth trying. */
gboolean hy_stepper_may_take_instant_step(HyStepper *stepper, double h);
/* Ends the solve if the steps keep getting nowhere. */
void hy_stepper_check_stall(HyStepper *stepper);
/* Ends the solve where the steps have shrunk to nothing, saying why. */
gboolean hy_stepper_give_up(HyStepper *stepper);
