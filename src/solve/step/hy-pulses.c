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

static gboolean have_one_sign(const double samples[3]) {
  return (samples[0] > 0) == (samples[1] > 0) && (samples[1] > 0) == (samples[2] > 0);
}

/* Whether the samples are within the ratio of one another, once `margin` is added to the smallest. */
static gboolean are_in_proportion(const double samples[3], double margin) {
  const double a = fabs(samples[0]), b = fabs(samples[1]), c = fabs(samples[2]);
  const double least = have_one_sign(samples) ? MIN(a, MIN(b, c)) : 0;
  return !isfinite(a + b + c) || MAX(a, MAX(b, c)) <= MAX_RATIO * (margin + least);
}

/* By the samples alone. A divisor that passes through 0 with its dividend hides nothing. */
static gboolean is_suspect(const HyBend *bend) {
  const double *samples = bend->samples;
  switch (bend->kind) {
  case HY_BEND_ARGUMENT:
    return !are_in_proportion(samples, 1);
  case HY_BEND_DIVISOR:
    return !are_in_proportion(samples, 0) && samples[0] != 0 &&
           (have_one_sign(samples) || (have_one_sign(bend->dividends) && isnormal(bend->dividends[0])));
  case HY_BEND_RADICAND:
    return !are_in_proportion(samples, 0) && samples[0] != 0;
  default:
    return fabs(samples[1] - samples[0]) + fabs(samples[2] - samples[1]) > MAX_TURN;
  }
}

/* Nor does one that only falls or rises steeply, which its bounds show. */
static gboolean dips(const HyStepper *stepper, const HyBend *bend) {
  const HyTape *tape = hy_plan_tape(stepper->plan, bend->operand);
  const double at_ends = fmin(fabs(bend->samples[0]), fabs(bend->samples[2]));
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
  for (int side = 0; side <= 2; side += 2) {
    const double own = bend->samples[side], other = bend->samples[2 - side];
    hy_stepper_load_at(stepper, tape, (1 + side) / 4.0);
    hy_machine_run(&stepper->plan->machine, tape);
    const double miss =
        stepper->plan->machine.values[bend->operand] - (3 * own + 6 * bend->samples[1] - other) / 8;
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
  return are_in_proportion((const double[]){bounds.low, bend->samples[0], bounds.high}, 0);
}

static gboolean is_confirmed(const HyStepper *stepper, const HyBend *bend) {
  if (bend->kind == HY_BEND_RADICAND)
    return !is_parabola(stepper, bend) && dips(stepper, bend) && starts_clear_of_zero(stepper, bend);
  return bend->kind != HY_BEND_DIVISOR || dips(stepper, bend);
}

static void take_samples(HyStepper *stepper, const HyBends *bends) {
  double *middle = stepper->scratch;
  hy_step_change(&stepper->step, 0.5, middle, NULL);
  const double *const changes[] = {NULL, middle, stepper->change};
  for (gsize k = 0; k < G_N_ELEMENTS(changes); k++) {
    hy_stepper_load(stepper, 0.5 * k * stepper->step.h, changes[k]);
    hy_machine_run(&stepper->plan->machine, bends->tape);
    for (guint i = 0; i < bends->each->len; i++) {
      HyBend *bend = &g_array_index(bends->each, HyBend, i);
      bend->samples[k] = stepper->plan->machine.values[bend->operand];
      bend->dividends[k] = stepper->plan->machine.values[bend->dividend];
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
