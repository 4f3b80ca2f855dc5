/* Two solutions never jump at quite the same time, so at equal t they may differ by a whole jump. They are
 * compared by their graphs instead, after the (τ, ε)-closeness of Goebel, Sanfelice and Teel's "Hybrid
 * Dynamical Systems": a sample of the reference must be close to values that the arc takes at nearly its
 * time.
 *
 * Unlike there, j need not match. A tighter solve makes more jumps before a Zeno point, and may split jumps
 * that coincide, and neither makes the arc wrong. It is enough that both jump at the same instants.
 *
 * Nearness in t is a share of the time so far, and nearness of a state a share of its range, so no unit
 * matters. */
#include "verify/hy-agreement.h"

#include <float.h>
#include <math.h>

/* The root of the usual reltol, which is the accuracy of a crossing at a tangent. */
#define TIME_SHARE 1e-4
/* What a long sum of roundings comes to, relative to its terms. */
#define ROUNDING (4096 * DBL_EPSILON)
/* Noise seldom agrees so closely by chance, and hardly at half of so many samples. */
#define MOTION_SHARE 0.1
#define MOTION_SAMPLES 16

struct HyAgreement {
  const HyArc *arc, *reference;
  /* Where an arc is cut off, the other may be a jump ahead or on its way to infinity, so this is a little
   * before the earlier end. */
  double end;
  double *tolerances; /* for each state */
};

static double last_time(const HyArc *arc) {
  return hy_arc_t(arc, arc->n_rows - 1);
}

static double jump_time(const HyArc *arc, gsize jump) {
  return hy_arc_t(arc, arc->jump_rows[jump]);
}

double hy_agreement_slack(const HyArc *arc, double t) {
  return TIME_SHARE * (t - hy_arc_t(arc, 0)) + ROUNDING * fabs(t);
}

static gboolean flows_to_end_of_span(const HyArc *arc) {
  double t = last_time(arc);
  return arc->cause == HY_CAUSE_T_REACHED_END_OF_TSPAN &&
         (arc->n_jumps == 0 || jump_time(arc, arc->n_jumps - 1) < t - hy_agreement_slack(arc, t));
}

/* Of `count` states from `first`, by their ranges up to `end`. */
static void measure_tolerances(HyAgreement *agreement, guint first, guint count, double end) {
  const HyArc *arc = agreement->arc;
  g_autofree double *lows = g_new(double, count), *highs = g_new(double, count);
  for (guint i = 0; i < count; i++)
    lows[i] = highs[i] = hy_arc_columns(arc, 0)[first + i];
  for (gsize row = 1; row < arc->n_rows && hy_arc_t(arc, row) <= end; row++) {
    for (guint i = 0; i < count; i++) {
      lows[i] = fmin(lows[i], hy_arc_columns(arc, row)[first + i]);
      highs[i] = fmax(highs[i], hy_arc_columns(arc, row)[first + i]);
    }
  }
  for (guint i = 0; i < count; i++)
    agreement->tolerances[first + i] =
        HY_STATE_SHARE * (highs[i] - lows[i]) + ROUNDING * fmax(-lows[i], highs[i]);
}

HyAgreement *hy_agreement_new(const HyArc *arc, const HyArc *reference) {
  g_assert(arc->n_rows > 0 && reference->n_rows > 0 && arc->n_states == reference->n_states);
  HyAgreement *agreement = g_new(HyAgreement, 1);
  *agreement = (HyAgreement){arc, reference, fmin(last_time(arc), last_time(reference))};
  if (!flows_to_end_of_span(arc) || !flows_to_end_of_span(reference))
    agreement->end = nextafter(agreement->end - hy_agreement_slack(arc, agreement->end), -INFINITY);
  agreement->tolerances = g_new(double, arc->n_states);
  measure_tolerances(agreement, 0, arc->n_states, agreement->end);
  return agreement;
}

void hy_agreement_free(HyAgreement *agreement) {
  g_free(agreement->tolerances);
  g_free(agreement);
}

/* The time of the first jump of `own`, before `until`, with none of `other` near it. */
static double find_lone_jump(const HyAgreement *agreement, const HyArc *own, const HyArc *other,
                             double until) {
  for (gsize jump = 0, partner = 0; jump < own->n_jumps; jump++) {
    double t = jump_time(own, jump), slack = hy_agreement_slack(own, t);
    if (t >= until || t > agreement->end)
      break;
    while (partner < other->n_jumps && jump_time(other, partner) < t - slack)
      partner++;
    if (partner == other->n_jumps || jump_time(other, partner) > t + slack)
      return t;
  }
  return until;
}

double hy_agreement_of_jumps(const HyAgreement *agreement, double until) {
  until = find_lone_jump(agreement, agreement->arc, agreement->reference, until);
  return find_lone_jump(agreement, agreement->reference, agreement->arc, until);
}

/* The value at a row; or, if that is beyond `edge`, where the line to it from the row `inner` meets that. */
static double value_within(const HyArc *arc, guint state, gsize row, gsize inner, double edge) {
  double value = hy_arc_columns(arc, row)[state], t = hy_arc_t(arc, row), from = hy_arc_t(arc, inner);
  if (row > inner ? t <= edge : t >= edge)
    return value;
  double start = hy_arc_columns(arc, inner)[state];
  return start + (value - start) * (edge - from) / (t - from);
}

/* Whether the arc comes up to the value, and down to it, near t. It looks outward from t, so that this is
 * quick where the two agree. */
static gboolean passes_near(const HyAgreement *agreement, guint state, double t, double value) {
  const HyArc *arc = agreement->arc;
  double slack = hy_agreement_slack(arc, t), tolerance = agreement->tolerances[state];
  gsize start = MIN(hy_arc_find_t(arc, t), arc->n_rows - 1), before = start, after = start;
  double low = value_within(arc, state, start, start - (start > 0), start > 0 ? t + slack : t), high = low;
  while (!(low - tolerance <= value && value <= high + tolerance)) {
    double seen[2] = {low, high};
    gboolean goes_back = before > 0 && hy_arc_t(arc, before) >= t - slack;
    gboolean goes_on = after + 1 < arc->n_rows && hy_arc_t(arc, after) <= t + slack;
    if (!goes_back && !goes_on)
      return FALSE;
    if (goes_back) {
      seen[0] = value_within(arc, state, before - 1, before, t - slack);
      before--;
    }
    if (goes_on) {
      seen[1] = value_within(arc, state, after + 1, after, t + slack);
      after++;
    }
    low = fmin(low, fmin(seen[0], seen[1]));
    high = fmax(high, fmax(seen[0], seen[1]));
  }
  return TRUE;
}

/* Whether a row of the reference is at an end of a jump. The arc need have no sample at such a time. */
static gboolean is_at_jump(const HyArc *reference, gsize row) {
  return (row > 0 && hy_arc_j(reference, row - 1) != hy_arc_j(reference, row)) ||
         (row + 1 < reference->n_rows && hy_arc_j(reference, row + 1) != hy_arc_j(reference, row));
}

/* Whether a row of the reference is the first or the last at its time. Those between belong to jumps that
 * coincide, whose order rounding decides. */
static gboolean is_outermost(const HyArc *reference, gsize row) {
  double t = hy_arc_t(reference, row);
  return !is_at_jump(reference, row) || row == 0 || row + 1 == reference->n_rows ||
         hy_arc_t(reference, row + 1) - hy_arc_t(reference, row - 1) > hy_agreement_slack(reference, t);
}

double hy_agreement_of_state(const HyAgreement *agreement, guint state, double until) {
  const HyArc *reference = agreement->reference;
  for (gsize row = 0; row < reference->n_rows; row++) {
    double t = hy_arc_t(reference, row), value = hy_arc_columns(reference, row)[state];
    if (t >= until || t > agreement->end)
      break;
    if (is_outermost(reference, row) && !passes_near(agreement, state, t, value))
      return t;
  }
  return until;
}

double hy_agreement_trace_back(HyAgreement *agreement, guint state, double t) {
  for (;;) {
    double wider = agreement->tolerances[state];
    measure_tolerances(agreement, state, 1, t);
    if (!(agreement->tolerances[state] < wider / 2))
      return t;
    t = hy_agreement_of_state(agreement, state, t);
  }
}

double hy_agreement_of_limits(const HyAgreement *agreement, guint state) {
  const GArray *own = agreement->arc->zeno_points, *other = agreement->reference->zeno_points;
  for (guint i = 0; i < MIN(own->len, other->len); i++) {
    const HyZeno *a = &g_array_index(own, HyZeno, i), *b = &g_array_index(other, HyZeno, i);
    if (a->passed && b->passed && a->state && b->state &&
        fabs(a->state[state] - b->state[state]) > agreement->tolerances[state])
      return a->time;
  }
  return INFINITY;
}

gboolean hy_agreement_sees_motion(const HyAgreement *agreement, guint state) {
  const HyArc *reference = agreement->reference;
  for (gsize row = 1; row < reference->n_rows; row++)
    if (hy_arc_columns(reference, row)[state] != hy_arc_columns(reference, 0)[state])
      return TRUE;
  return FALSE;
}

gboolean hy_agreement_shares_motion(const HyAgreement *agreement, guint state) {
  const HyArc *arc = agreement->arc, *reference = agreement->reference;
  double first = hy_arc_columns(reference, 0)[state];
  gsize n_moved = 0, n_shared = 0;
  for (gsize row = 1; row < reference->n_rows && hy_arc_t(reference, row) <= agreement->end; row++) {
    double value = hy_arc_columns(reference, row)[state];
    if (value == first || is_at_jump(reference, row))
      continue;
    HyArcPlace place = hy_arc_locate_time(arc, hy_arc_t(reference, row));
    n_moved++;
    n_shared += fabs(hy_arc_value_at(arc, place, HY_ARC_FIRST_COLUMN + state) - value) <=
                MOTION_SHARE * fabs(value - first);
    if (n_moved >= MOTION_SAMPLES && 2 * n_shared >= n_moved)
      return TRUE;
  }
  return n_shared > 0 && 2 * n_shared >= n_moved;
}
