#include "solve/step/hy-pulses.h"

#include "solve/plan/hy-bends.h"

/* A parabola with its vertex anywhere in the step has samples that differ at least ninefold. */
#define MAX_RATIO 4
/* In radians: over so little, a sine is close to a parabola. */
#define MAX_TURN 2
/* A fourth power misses the parabola through its samples by more than this share, wherever its vertex is. */
#define MAX_MISS 0.02
/* Bounds over the whole of a long step would take a steep decay for a dip. */
#define N_PIECES 8
/* A long step may be half a swing of the states, and so several of their products. It is sampled at the ends
 * of this many pieces, and any other of two. */
#define PIECES_OF_LONG_STEP 8

static gboolean has_one_sign(HyBounds range) {
  return (range.low > 0) == (range.high > 0);
}

/* Whether the values are within the ratio of one another, once `margin` is added to the smallest. */
static gboolean is_in_proportion(HyBounds range, double margin) {
  const double least = MAX(0, MAX(range.low, -range.high)), most = MAX(-range.low, range.high);
  return (range.flaws & HY_MAY_BE_NAN) || !isfinite(most) || most <= MAX_RATIO * (margin + least);
}

/* By the samples alone. A divisor that passes through 0 with its dividend hides nothing. */
static gboolean is_suspect(const HyBend *bend) {
  switch (bend->kind) {
  case HY_BEND_ARGUMENT:
    return !is_in_proportion(bend->range, 1);
  case HY_BEND_DIVISOR:
    return !is_in_proportion(bend->range, 0) && bend->first != 0 &&
           (has_one_sign(bend->range) || (has_one_sign(bend->dividends) && isnormal(bend->first_dividend)));
  case HY_BEND_RADICAND:
    return !is_in_proportion(bend->range, 0) && bend->first != 0;
  default:
    return bend->range.high - bend->range.low > MAX_TURN;
  }
}

/* Nor does one that only falls or rises steeply, which its bounds show. */
static gboolean dips(const HyStepper *stepper, const HyBend *bend) {
  const HyTape *tape = hy_plan_tape(stepper->plan, bend->operand);
  const double at_ends = fmin(fabs(bend->first), fabs(bend->last));
  for (int piece = 0; piece < N_PIECES; piece++) {
    hy_stepper_load_stretch(stepper, tape, (double)piece / N_PIECES, (piece + 1.0) / N_PIECES);
    hy_machine_enclose(&stepper->plan->machine, tape);
    const HyBounds bounds = stepper->plan->machine.bounds[bend->operand];
    if (MAX_RATIO * fmax(0, fmax(bounds.low, -bounds.high)) < at_ends)
      return TRUE;
  }
  return FALSE;
}

/* The root of a parabola has one kink at most, which the error estimate sees. */
static gboolean is_parabola(const HyStepper *stepper, const HyBend *bend) {
  const HyTape *tape = hy_plan_tape(stepper->plan, bend->operand);
  for (int side = 0; side < 2; side++) {
    const double own = side ? bend->last : bend->first, other = side ? bend->first : bend->last;
    hy_stepper_load_at(stepper, tape, 0.25 + 0.5 * side);
    hy_machine_run(&stepper->plan->machine, tape);
    const double miss =
        stepper->plan->machine.values[bend->operand] - (3 * own + 6 * bend->middle - other) / 8;
    if (!(fabs(miss) <= MAX_MISS * fmax(fabs(own), fabs(other))))
      return FALSE;
  }
  return TRUE;
}

/* The distance between two states that have met dips all the time, by their errors. */
static gboolean starts_clear_of_zero(const HyStepper *stepper, const HyBend *bend) {
  hy_stepper_load(stepper, 0, NULL);
  const HyBounds bounds =
      hy_plan_enclose(stepper->plan, bend->operand, stepper->tolerance.absolute, stepper->tolerance.reltol);
  return is_in_proportion(bounds, 0);
}

static gboolean is_confirmed(const HyStepper *stepper, const HyBend *bend) {
  if (bend->kind == HY_BEND_RADICAND)
    return !is_parabola(stepper, bend) && dips(stepper, bend) && starts_clear_of_zero(stepper, bend);
  return bend->kind != HY_BEND_DIVISOR || dips(stepper, bend);
}

static void take_samples(HyStepper *stepper, const HyBends *bends) {
  const guint n_pieces = stepper->step.degree < HY_LONG_DEGREE ? 2 : PIECES_OF_LONG_STEP;
  const double *values = stepper->plan->machine.values;
  for (guint k = 0; k <= n_pieces; k++) {
    const double theta = (double)k / n_pieces;
    if (k > 0 && k < n_pieces)
      hy_step_change(&stepper->step, theta, stepper->scratch, NULL);
    hy_stepper_load(stepper, theta * stepper->step.h,
                    k == 0         ? NULL
                    : k < n_pieces ? stepper->scratch
                                   : stepper->change);
    hy_machine_run(&stepper->plan->machine, bends->tape);
    for (guint i = 0; i < bends->each->len; i++) {
      HyBend *bend = &g_array_index(bends->each, HyBend, i);
      bend->last = values[bend->operand];
      if (k == 0) {
        bend->first = bend->last;
        bend->first_dividend = values[bend->dividend];
        bend->range = bend->dividends = (HyBounds){INFINITY, -INFINITY};
      }
      if (2 * k == n_pieces)
        bend->middle = bend->last;
      bend->range = hy_bounds_hull(bend->range, hy_bounds_around(bend->last, 0));
      bend->dividends = hy_bounds_hull(bend->dividends, hy_bounds_around(values[bend->dividend], 0));
    }
  }
}

gboolean hy_pulses_are_resolved(HyStepper *stepper) {
  const HyBends *bends = hy_regime_bends(stepper->regime);
  if (G_LIKELY(bends->each->len == 0))
    return TRUE;
  take_samples(stepper, bends);
  g_auto(HyNodeMap) live = {0};
  for (guint i = 0; i < bends->each->len; i++) {
    const HyBend *bend = &g_array_index(bends->each, HyBend, i);
    if (!is_suspect(bend))
      continue;
    if (live.n_pages == 0)
      hy_bends_find_live(stepper->regime, &live);
    if (hy_node_is_mapped(stepper->plan->graph, bend->operation, &live) && is_confirmed(stepper, bend))
      return FALSE;
  }
  return TRUE;
}
