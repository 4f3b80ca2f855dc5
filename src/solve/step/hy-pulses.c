#include "solve/step/hy-pulses.h"

#include "solve/plan/hy-bends.h"

/* A parabola with its vertex anywhere in the step has samples that differ at least ninefold. */
#define MAX_RATIO 4
/* In radians: over so little, a sine is close to a parabola. */
#define MAX_TURN 2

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
  default:
    return fabs(samples[1] - samples[0]) + fabs(samples[2] - samples[1]) > MAX_TURN;
  }
}

/* Nor does one that only falls or rises steeply, which its bounds show. */
static gboolean is_confirmed(const HyBend *bend, HyBounds bounds) {
  return bend->kind != HY_BEND_DIVISOR || MAX_RATIO * fmax(0, fmax(bounds.low, -bounds.high)) <
                                              fmin(fabs(bend->samples[0]), fabs(bend->samples[2]));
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
    if (live.n_pages == 0) {
      hy_bends_find_live(stepper->regime, &live);
      hy_stepper_load_stretch(stepper, bends->tape, 0, 1);
      hy_machine_enclose(&stepper->plan->machine, bends->tape);
    }
    if (hy_node_is_mapped(stepper->plan->graph, bend->operation, &live) &&
        is_confirmed(bend, stepper->plan->machine.bounds[bend->operand]))
      return FALSE;
  }
  return TRUE;
}
