/* Places the samples within one step: evenly or on the grid, at the marks, and where an output bends or
 * steps. */
#include "solve/observe/hy-recorder-private.h"

/* Outputs that step more often than this between two samples are left as the samples show them. */
#define MAX_STEPS_BETWEEN_SAMPLES 64
/* As a share of a step. */
#define SLIDE_ENDS 1e-12
#define SAMPLES_BETWEEN_POLLS 256
/* Where a stretch is probed and split for the outputs: at no simple fraction, which could fall in with a
 * period. */
#define PROBE 0.4142
/* A part bends by at least this share of the whole, which is under that of a parabola. */
#define INHERITED_BEND 0.1

static void add_held_states(const HyRecorder *recorder, guint first, double *x) {
  for (guint i = first; i < recorder->n_states; i++)
    x[i] = recorder->point->x[i];
}

static const double *state_on(HyRecorder *recorder, const HyStep *step, double theta) {
  hy_step_state(step, theta, recorder->x);
  add_held_states(recorder, step->n, recorder->x);
  return recorder->x;
}

static gboolean add_at_time(HyRecorder *recorder, const HyStep *step, double t) {
  return hy_recorder_add_row(recorder, t,
                             state_on(recorder, step, fmax(0, (t - step->t.high - step->t.low) / step->h)),
                             NULL, HY_NO_BLOCK);
}

static void add_marks_before(HyRecorder *recorder, const HyStep *step, double t) {
  const HySolveRequest *request = &recorder->status->request;
  for (; recorder->next_mark < request->n_marks && request->marks[recorder->next_mark] < t;
       recorder->next_mark++)
    if (request->marks[recorder->next_mark] > last_time(recorder->arc))
      add_at_time(recorder, step, request->marks[recorder->next_mark]);
}

/* A time of the grid at the very end is left to what follows: the next step, a jump, or the end. */
static void add_grid(HyRecorder *recorder, const HyStep *step, double end) {
  for (const double limit = end - time_rounding(recorder, end); hy_status_poll(recorder->status);
       recorder->next_in_grid++) {
    const double t = recorder->options->tspan[0] + recorder->next_in_grid * recorder->options->sample;
    if (t >= limit)
      break;
    add_marks_before(recorder, step, t);
    add_at_time(recorder, step, t);
  }
}

static gboolean outputs_have_stepped(HyRecorder *recorder, double t, const double *x) {
  to_slots(recorder, x, recorder->slots);
  return hy_output_steps_differ(recorder->output_steps, t, recorder->point->j, recorder->slots);
}

static void add_if_later(HyRecorder *recorder, double theta) {
  const double t = hy_step_time(recorder->step, theta);
  add_marks_before(recorder, recorder->step, t);
  if (t > last_time(recorder->arc))
    hy_recorder_add_row(recorder, t, state_on(recorder, recorder->step, theta), NULL, HY_NO_BLOCK);
}

/* Before the row for θ, adds one on each side of every step of an output since the last. `x` is the point
 * where the flow has stopped, or NULL. Within a slide, rounding flips whatever reads its surface, so only its
 * ends count. */
void hy_recorder_add_output_steps(HyRecorder *recorder, double theta, const double *x) {
  const HyStep *step = recorder->step;
  const HyArc *whole = recorder->whole;
  const double t = x != NULL ? recorder->point->t.high : hy_step_time(step, theta);
  const double least = fmax(time_rounding(recorder, t) / step->h, 4 * DBL_EPSILON);
  double before = recorder->row_theta;
  recorder->row_theta = theta;
  hy_output_steps_mark(recorder->output_steps, last_time(whole), recorder->point->j,
                       hy_arc_columns(whole, whole->n_rows - 1));
  for (guint n = 0; n < MAX_STEPS_BETWEEN_SAMPLES && before < theta &&
                    outputs_have_stepped(recorder, t, x != NULL ? x : state_on(recorder, step, theta));
       n++) {
    double after = theta;
    /* A noise steps at the very end of a flow. */
    if (recorder->system->has_noise && x != NULL && theta - least > before &&
        !outputs_have_stepped(recorder, hy_step_time(step, theta - least),
                              state_on(recorder, step, theta - least)))
      before = nextafter(theta - least, 1);
    while (after - before > least) {
      const double middle = (before + after) / 2;
      *(outputs_have_stepped(recorder, hy_step_time(step, middle), state_on(recorder, step, middle))
            ? &after
            : &before) = middle;
    }
    if (recorder->slides && before > SLIDE_ENDS && after < recorder->end_theta - SLIDE_ENDS)
      return;
    add_if_later(recorder, before);
    if (after < theta)
      add_if_later(recorder, after);
    to_slots(recorder, state_on(recorder, step, before = after), recorder->slots);
    hy_output_steps_mark(recorder->output_steps, hy_step_time(step, after), recorder->point->j,
                         recorder->slots);
  }
}

/* A place in the latest step, with the states there, and the outputs and their fault. */
typedef struct {
  double theta;
  const double *x, *outputs;
} Sample;

/* It lasts until the same `room` is used again. */
static Sample take_sample(HyRecorder *recorder, const HyStepper *stepper, double theta, guint room) {
  const HyStep *step = &stepper->step;
  g_assert(room < N_ROOMS);
  double *x = recorder->rooms + room * ((gsize)recorder->n_states + recorder->n_outputs + 1);
  if (theta < 1)
    hy_step_state(step, theta, x);
  for (guint i = 0; theta == 1 && i < step->n; i++)
    x[i] = step->x[i] + (stepper->change[i] + step->x_low[i]);
  add_held_states(recorder, step->n, x);
  if (recorder->bound_outputs != NULL)
    hy_recorder_find_outputs(recorder, hy_step_time(step, theta), x, x + recorder->n_states);
  return (Sample){theta, x, x + recorder->n_states};
}

static void add_sample(HyRecorder *recorder, const HyStep *step, Sample sample) {
  const double t = hy_step_time(step, sample.theta);
  if (recorder->step != NULL)
    hy_recorder_add_output_steps(recorder, sample.theta, NULL);
  add_marks_before(recorder, step, t);
  hy_recorder_add_row(recorder, t, sample.x, sample.outputs, HY_NO_BLOCK);
}

static void find_spreads(HyRecorder *recorder, const HyStep *step, const Sample *at) {
  to_slots(recorder, at->x, recorder->slots);
  hy_bound_formula_spread(recorder->bound_outputs, hy_step_time(step, at->theta), recorder->point->j,
                          recorder->slots, hy_sampling_state_noise(recorder->sampling), recorder->spreads);
  recorder->has_spreads = TRUE;
}

/* An output that is a small difference, such as a drift of energy, bends by noise alone. Its spread shows
 * that, and is found only in a step that seems to need it. */
static inline double find_bend(HyRecorder *recorder, const HyStep *step, const Sample *first,
                               const Sample *inner, const Sample *last, double place) {
  const double bend =
      hy_sampling_bend(recorder->sampling, first->outputs, inner->outputs, last->outputs, place, NULL);
  if (G_LIKELY(bend <= 1))
    return bend;
  if (!recorder->has_spreads)
    find_spreads(recorder, step, inner);
  return hy_sampling_bend(recorder->sampling, first->outputs, inner->outputs, last->outputs, place,
                          recorder->spreads);
}

/* Adds the samples that the outputs need between these two, and returns whether there were any. A probe may
 * meet the chord by chance, so a stretch is taken to bend by `least` or more. */
static gboolean follow_outputs(HyRecorder *recorder, const HyStepper *stepper, Sample from, Sample to,
                               double least, guint room) {
  const HyStep *step = &stepper->step;
  if (room == N_ROOMS ||
      (to.theta - from.theta) * step->h < time_rounding(recorder, hy_step_time(step, to.theta)) ||
      !hy_status_poll(recorder->status))
    return FALSE;
  const Sample inner = take_sample(recorder, stepper, from.theta + PROBE * (to.theta - from.theta), room);
  const double bend = fmax(least, find_bend(recorder, step, &from, &inner, &to, PROBE));
  if (bend <= 1)
    return FALSE;
  follow_outputs(recorder, stepper, from, inner, INHERITED_BEND * bend, room + 1);
  add_sample(recorder, step, inner);
  follow_outputs(recorder, stepper, inner, to, INHERITED_BEND * bend, room + 1);
  return TRUE;
}

/* Evenly spaced up to θ, and closer where an output bends. Three samples in a row show a bend, unless they
 * fall in with its period, and so the first stretch is probed. So are all, where an output steps. */
static void add_samples(HyRecorder *recorder, const HyStepper *stepper, double theta, gboolean stops) {
  const gboolean is_automatic = recorder->options->refine == 0,
                 follows_outputs =
                     is_automatic && hy_sampling_follows_outputs(recorder->sampling, theta * stepper->step.h);
  const guint count = is_automatic ? hy_sampling_for_states(recorder->sampling, &stepper->step, theta)
                                   : (guint)recorder->options->refine;
  Sample last = follows_outputs ? take_sample(recorder, stepper, 0, 0) : (Sample){0}, earlier = last;
  gboolean probes = recorder->step != NULL;
  recorder->has_spreads = FALSE;
  for (guint k = 1; k <= count - (stops && !follows_outputs) && recorder->status->cause == HY_CAUSE_NONE;
       k++) {
    const Sample next = take_sample(recorder, stepper, theta * k / count, k % N_EVEN_ROOMS);
    const double bend =
        follows_outputs && k > 1 ? find_bend(recorder, &stepper->step, &earlier, &last, &next, 0.5) : 0;
    if (follows_outputs && (k == 1 || probes || bend > 4))
      probes |= follow_outputs(recorder, stepper, last, next, INHERITED_BEND * bend, N_EVEN_ROOMS);
    if (k < count || !stops)
      add_sample(recorder, &stepper->step, next);
    if (k % SAMPLES_BETWEEN_POLLS == 0)
      hy_status_poll(recorder->status);
    earlier = last;
    last = next;
  }
}

void hy_recorder_add_step(gpointer self, const HyStepper *stepper, double theta, gboolean stops) {
  HyRecorder *recorder = self;
  const HyStep *step = &stepper->step;
  if (theta == 0)
    return;
  recorder->has_moved = TRUE;
  recorder->step = samples_each_step(recorder) && recorder->output_steps != NULL ? step : NULL;
  recorder->row_theta = 0;
  recorder->end_theta = stops ? theta : INFINITY;
  recorder->slides = stepper->regime->n_sliding > 0;
  if (samples_each_step(recorder))
    add_samples(recorder, stepper, theta, stops);
  else if (!recorder->status->request.jumps_only)
    add_grid(recorder, step, hy_step_time(step, theta));
  add_marks_before(recorder, step, hy_step_time(step, theta));
}
