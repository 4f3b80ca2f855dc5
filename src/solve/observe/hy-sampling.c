#include "solve/observe/hy-sampling.h"

/* The promise is 0.1% of the range. */
#define SHARE_OF_RANGE 0.00095
/* In a sketch a small parabola gets four pieces, until it is under this share of the promise too. */
#define SHARE_IN_SKETCH 0.07
#define UNSEEN_IN_SKETCH 0.01
#define MAX_SAMPLES 400
#define BEND_PIECES 4
/* So that what is computed from the arc later looks smooth too. */
#define SAMPLES_IN_SPAN 250
/* No samples are spent on rounding, as a share of a state or of its range; nor on the integrator's error, in
 * tolerances, in a state and in an output. */
#define STATE_ROUNDING 1e-13
#define RANGE_ROUNDING 1e-14
#define STATE_ERROR 0.01
#define OUTPUT_ERROR 2
/* Noise within a spread can be twice that from a chord, and the spread varies over a step. */
#define SPREAD_MARGIN 4

typedef struct {
  double low, high;
} Range;

#define NO_RANGE ((Range){INFINITY, -INFINITY})

/* The ranges are those so far, which can only be too small. */
struct HySampling {
  guint n_moving, n_outputs;
  Range *in_arc; /* the states, then the outputs */
  Range *in_flow;
  gboolean is_close_up, is_sketch;
  double longest_gap, reltol;
};

HySampling *hy_sampling_new(guint n_moving, guint n_outputs) {
  HySampling *sampling = g_new(HySampling, 1);
  *sampling =
      (HySampling){n_moving, n_outputs, g_new0(Range, n_moving + n_outputs + 1), g_new0(Range, n_moving + 1)};
  return sampling;
}

void hy_sampling_free(HySampling *sampling) {
  g_free(sampling->in_arc);
  g_free(sampling->in_flow);
  g_free(sampling);
}

void hy_sampling_begin(HySampling *sampling, double span, double reltol, gboolean is_sketch) {
  sampling->is_sketch = is_sketch;
  sampling->longest_gap = span / SAMPLES_IN_SPAN;
  sampling->reltol = reltol;
  for (guint i = 0; i < sampling->n_moving + sampling->n_outputs; i++)
    sampling->in_arc[i] = NO_RANGE;
}

void hy_sampling_start_flow(HySampling *sampling, gboolean is_close_up) {
  sampling->is_close_up = is_close_up;
  for (guint i = 0; is_close_up && i < sampling->n_moving; i++)
    sampling->in_flow[i] = NO_RANGE;
}

static inline double widen(Range *range, double a, double b, double c) {
  double low = range->low, high = range->high;
  /* In this order a NaN is left out. */
  low = MIN(c, MIN(b, MIN(a, low)));
  high = MAX(c, MAX(b, MAX(a, high)));
  range->low = low;
  range->high = high;
  return high - low;
}

static double allowed_error(HySampling *sampling, guint state, const double values[3]) {
  const double size = fabs(values[0]),
               in_arc = SHARE_OF_RANGE * widen(&sampling->in_arc[state], values[0], values[1], values[2]);
  double allowed = in_arc;
  if (sampling->is_close_up) {
    const double noise = (sampling->is_sketch ? UNSEEN_IN_SKETCH : RANGE_ROUNDING) * in_arc +
                         STATE_ERROR * sampling->reltol * size;
    allowed = MIN(in_arc, noise + (sampling->is_sketch ? SHARE_IN_SKETCH : SHARE_OF_RANGE) *
                                      widen(&sampling->in_flow[state], values[0], values[1], values[2]));
  }
  return allowed + STATE_ROUNDING * size;
}

/* Of |p''| up to θ. The terms of a long series cancel, so that their sizes would make it ten times too large.
 */
static double largest_bend(const double *polynomial, guint degree, double theta) {
  double bound = 0, largest = 0, slope = 0, second[HY_MAX_DEGREE + 1];
  for (guint k = degree; k >= 2; k--) {
    second[k - 2] = k * (k - 1) * polynomial[k];
    bound = bound * theta + fabs(second[k - 2]);
  }
  if (degree < HY_LONG_DEGREE)
    return bound;
  for (guint k = 0; k <= BEND_PIECES; k++) {
    const double value = hy_polynomial_value(second, degree - 2, theta * k / BEND_PIECES, &slope);
    largest = MAX(largest, fabs(value) + fabs(slope) * theta / (2 * BEND_PIECES));
  }
  return MIN(bound, largest);
}

/* A chord over the share 1/N of a step is off by at most max |p''| / (8 N²). */
guint hy_sampling_for_states(HySampling *sampling, const HyStep *step, double theta) {
  double square = 0;
  for (guint i = 0; i < step->n; i++) {
    double polynomial[HY_MAX_DEGREE + 1], slope = 0;
    hy_step_polynomial(step, i, polynomial);
    polynomial[0] = step->x[i];
    const double bend = largest_bend(polynomial, step->degree, theta);
    const double values[] = {polynomial[0], hy_polynomial_value(polynomial, step->degree, theta / 2, &slope),
                             hy_polynomial_value(polynomial, step->degree, theta, &slope)};
    const double allowed = 8 * (allowed_error(sampling, i, values) + step->ripple[i]);
    if (bend > square * allowed)
      square = bend / allowed;
  }
  const double for_bends = sqrt(square), for_gaps = step->h / sampling->longest_gap;
  const double count = ceil(theta * MAX(for_bends, for_gaps));
  return count <= 1 ? 1 : (guint)MIN(count, MAX_SAMPLES);
}

gboolean hy_sampling_follows_outputs(const HySampling *sampling, double duration) {
  return sampling->n_outputs > 0 && (!sampling->is_sketch || duration > sampling->longest_gap / 4);
}

double hy_sampling_state_noise(const HySampling *sampling) {
  return STATE_ROUNDING + STATE_ERROR * sampling->reltol;
}

double hy_sampling_bend(HySampling *sampling, const double *first, const double *inner, const double *last,
                        double place, const double *spreads) {
  double bend = 0;
  for (guint i = 0; i < sampling->n_outputs; i++) {
    const double chord = first[i] + place * (last[i] - first[i]);
    const double off = 2 * fabs(inner[i] - chord);
    /* An infinite range would allow anything from there on. */
    if (!(off < INFINITY))
      continue;
    const double range = widen(&sampling->in_arc[sampling->n_moving + i], first[i], inner[i], last[i]);
    const double allowed = SHARE_OF_RANGE * range + OUTPUT_ERROR * sampling->reltol * fabs(chord);
    if (off > allowed) {
      const double ratio = off / (allowed + (spreads != NULL ? SPREAD_MARGIN * spreads[i] : 0));
      bend = MAX(ratio, bend);
    }
  }
  return bend;
}
