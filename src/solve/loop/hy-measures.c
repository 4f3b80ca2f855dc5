/* A measure's comparisons are surfaces, so within a step its value is continuous, and a `time` is the time of
 * a point. The steps follow the state and not the measure, so each is halved into pieces until a Chebyshev
 * series of degree 8 resolves the value there. The series then gives the integral, which is Clenshaw and
 * Curtis's rule, and the places of the extremes. */
#include "solve/loop/hy-measures.h"

#include "base/hy-number.h"
#include "solve/plan/hy-means.h"

#include <glib/gi18n-lib.h>

#define DEGREE 8
#define MAX_HALVINGS 40
#define MAX_PIECES_IN_STEP 1000000
/* The ends of a step are taken this share of it inward, since rounding may put them beyond a surface, where
 * sqrt(h) is NaN. The points there are exact. */
#define INSET 1e-12
/* A piece may be off by this share of reltol, and by what so many roundings of its inputs explain. */
#define SHARE_OF_TOLERANCE 0.1
#define ROUNDING (256 * DBL_EPSILON)
/* Bounds may hide a pulse if they pass the samples by this share of their range, and by nearly as much on a
 * half. */
#define PULSE_HEIGHT 0.1
#define PERSISTENT 0.9
#define BISECTIONS 32
/* An integral diverges if a piece around a pole, at most this share of the step, holds so much of the area.
 */
#define SLIVER 1e-9
#define DIVERGENT 1e-3
/* A pole leaves this share of a piece's range unresolved. It is looked at from so many distances, each so
 * many times the one before. */
#define ROUGH 1e-3
#define POLE_LOOKS 4
#define POLE_RATIO 8

typedef struct {
  const HyMeasureDefinition *definition;
  HyNode written, node; /* the second is along the regime at hand */
  double latest;        /* its value at the latest point */
  double sign;          /* 1 for a max, -1 for a min, and else 0 */
  double value;         /* the extreme or the time so far, or NaN */
  HySum integral;
} Measure;

struct HyMeasures {
  const HySolutionPoint *point;
  Measure *each;
  guint count;
  double cosines[2 * DEGREE]; /* of kπ / DEGREE */

  HyStatus *status;
  gboolean is_early;     /* j has yet to reach the first that the request wants measured */
  double start, covered; /* the first t, and the end of the latest step */

  /* Of the step at hand */
  const HyStepper *stepper;
  double theta, scale, area; /* the largest size so far, and the integral of the size */
  double first_area;         /* a rough one for all of the step */
  guint n_pieces;
};

HyMeasures *hy_measures_new(const HySystem *system, const HySolutionPoint *point) {
  HyMeasures *measures = g_new(HyMeasures, 1);
  *measures = (HyMeasures){point, g_new(Measure, system->measures->len), system->measures->len};
  for (guint i = 0; i < measures->count; i++) {
    const HyMeasureDefinition *definition = &g_array_index(system->measures, HyMeasureDefinition, i);
    measures->each[i] = (Measure){definition, g_array_index(point->plan->measures, HyNode, i),
                                  .sign = (definition->aggregate == HY_AGGREGATE_MAX) -
                                          (definition->aggregate == HY_AGGREGATE_MIN)};
  }
  for (guint k = 0; k < 2 * DEGREE; k++)
    measures->cosines[k] = cos(G_PI * k / DEGREE);
  return measures;
}

void hy_measures_free(HyMeasures *measures) {
  g_free(measures->each);
  g_free(measures);
}

void hy_measures_begin(HyMeasures *measures, HyStatus *status) {
  measures->status = status;
  measures->is_early = measures->point->j < status->request.first_measured_j;
  measures->start = measures->covered = measures->point->t.high;
  for (guint i = 0; i < measures->count; i++) {
    measures->each[i].value = NAN;
    measures->each[i].integral = (HySum){0};
  }
}

static gboolean is_summed(const Measure *measure) {
  return measure->definition->aggregate == HY_AGGREGATE_INTEGRAL ||
         measure->definition->aggregate == HY_AGGREGATE_MEAN;
}

static gboolean is_met(HyPlan *plan, const Measure *measure) {
  return measure->definition->aggregate == HY_AGGREGATE_TIME && isnan(measure->value) &&
         hy_plan_value(plan, measure->written) != 0;
}

static void offer_extreme(Measure *measure, double value) {
  measure->value = (measure->sign > 0 ? fmax : fmin)(measure->value, value);
}

static void add_area(Measure *measure, double area) {
  measure->integral = isfinite(measure->integral.high + area) ? hy_sum_add(measure->integral, area)
                                                              : (HySum){measure->integral.high + area};
}

gboolean hy_measures_are_met(const HyMeasures *measures) {
  for (guint i = 0; i < measures->count; i++)
    if (is_met(measures->point->plan, &measures->each[i]))
      return TRUE;
  return FALSE;
}

void hy_measures_take_values(HyMeasures *measures) {
  HyPlan *plan = measures->point->plan;
  if (measures->is_early)
    hy_measures_begin(measures, measures->status);
  /* No step leads to a Zeno limit. */
  const double t = measures->point->t.high, gap = t - measures->covered;
  measures->covered = t;
  for (Measure *measure = measures->each; measure < measures->each + measures->count; measure++) {
    if (measure->definition->aggregate == HY_AGGREGATE_TIME)
      continue;
    measure->latest = hy_plan_value(plan, hy_regime_mean(plan->averaging, measure->written));
    if (measure->sign != 0)
      offer_extreme(measure, measure->latest);
    else if (is_summed(measure) && gap > ROUNDING * fabs(t))
      add_area(measure, gap * measure->latest);
  }
}

void hy_measures_take_times(HyMeasures *measures) {
  for (Measure *measure = measures->each; measure < measures->each + measures->count; measure++)
    if (is_met(measures->point->plan, measure))
      measure->value = measures->point->t.high;
}

/* A stretch of θ, with the values at its Chebyshev points from its end to its start, and the series through
 * them. */
typedef struct {
  double from, to;
  double values[DEGREE + 1], terms[DEGREE + 1];
  double low, high;
  guint n_finite;
} Piece;

/* `s` runs from -1 to 1 over the piece. */
static double value_at(const HyMeasures *measures, const Measure *measure, const Piece *piece, double s) {
  HyPlan *plan = measures->point->plan;
  const double theta = piece->from + (piece->to - piece->from) * (s + 1) / 2;
  hy_stepper_load_at(measures->stepper, hy_plan_tape(plan, measure->node),
                     CLAMP(theta, INSET * measures->theta, (1 - INSET) * measures->theta));
  return hy_plan_value(plan, measure->node);
}

static void sample(HyMeasures *measures, const Measure *measure, Piece *piece) {
  piece->low = INFINITY;
  piece->high = -INFINITY;
  for (guint k = 0; k <= DEGREE; k++) {
    const double value = piece->values[k] = value_at(measures, measure, piece, measures->cosines[k]);
    if (!isfinite(value))
      continue;
    piece->n_finite++;
    piece->low = MIN(piece->low, value);
    piece->high = MAX(piece->high, value);
    measures->scale = MAX(measures->scale, fabs(value));
  }
  for (guint n = 0; n <= DEGREE; n++) {
    double total = (piece->values[0] + (n % 2 == 0 ? 1 : -1) * piece->values[DEGREE]) / 2;
    for (guint k = 1; k < DEGREE; k++)
      total += piece->values[k] * measures->cosines[n * k % (2 * DEGREE)];
    piece->terms[n] = total * (n == 0 || n == DEGREE ? 1 : 2) / DEGREE;
  }
}

static HyBounds enclose(const HyMeasures *measures, const Measure *measure, double from, double to) {
  HyPlan *plan = measures->point->plan;
  const HyTape *tape = hy_plan_tape(plan, measure->node);
  hy_stepper_load_stretch(measures->stepper, tape, from, to);
  hy_machine_enclose(&plan->machine, tape);
  return plan->machine.bounds[measure->node];
}

static double excess(const Piece *piece, HyBounds bounds) {
  return fmax(bounds.high - piece->high, piece->low - bounds.low);
}

/* Bounds that are merely loose close in as the stretch shrinks. Those on a pulse between the samples do not.
 */
static gboolean may_hide_pulse(const HyMeasures *measures, const Measure *measure, const Piece *piece,
                               HyBounds bounds, double allowed) {
  const double whole = excess(piece, bounds), middle = (piece->from + piece->to) / 2;
  return isfinite(whole) && whole > allowed + PULSE_HEIGHT * (piece->high - piece->low) &&
         fmax(excess(piece, enclose(measures, measure, piece->from, middle)),
              excess(piece, enclose(measures, measure, middle, piece->to))) > PERSISTENT * whole;
}

static double rounding_of(const HyMeasures *measures, const Measure *measure, const Piece *piece) {
  const HyStep *step = &measures->stepper->step;
  for (guint i = 0; i <= step->n; i++)
    step->spare[i] = i < step->n ? ROUNDING * fabs(step->x[i]) : 0;
  value_at(measures, measure, piece, 0);
  const HyBounds bounds = hy_plan_enclose(measures->point->plan, measure->node, step->spare, ROUNDING);
  return isfinite(bounds.high - bounds.low) ? bounds.high - bounds.low : 0;
}

static double tail_of(const Piece *piece) {
  return fabs(piece->terms[DEGREE]) + fabs(piece->terms[DEGREE - 1]);
}

static gboolean is_resolved(const HyMeasures *measures, const Measure *measure, const Piece *piece,
                            HyBounds bounds) {
  if (piece->n_finite <= DEGREE)
    return piece->n_finite == 0 || is_summed(measure);
  const double tail = tail_of(piece);
  double allowed = fmax(SHARE_OF_TOLERANCE * measures->stepper->tolerance.reltol, ROUNDING) * measures->scale;
  /* A short piece adds little to an integral. Even with this, the errors of many pieces grow only as their
   * root. */
  if (is_summed(measure))
    allowed *= sqrt(measures->theta / (piece->to - piece->from));
  if (tail <= allowed && !may_hide_pulse(measures, measure, piece, bounds, allowed))
    return TRUE;
  allowed += rounding_of(measures, measure, piece);
  return tail <= allowed && !may_hide_pulse(measures, measure, piece, bounds, allowed);
}

/* The derivative of T_n is n U_(n-1), and this is Clenshaw's recurrence for a series of those. */
static double slope_at(const Piece *piece, double s) {
  double next = 0, after_next = 0;
  for (guint n = DEGREE; n > 0; n--) {
    const double sum = n * piece->terms[n] + 2 * s * next - after_next;
    after_next = next;
    next = sum;
  }
  return next;
}

static void find_extremes(const HyMeasures *measures, Measure *measure, const Piece *piece) {
  for (guint k = 0; k < DEGREE && piece->n_finite > DEGREE; k++) {
    double rising = measures->cosines[k + 1], falling = measures->cosines[k];
    if (!(measure->sign * slope_at(piece, rising) > 0 && measure->sign * slope_at(piece, falling) <= 0))
      continue;
    for (guint i = 0; i < BISECTIONS; i++) {
      const double middle = (rising + falling) / 2;
      *(measure->sign * slope_at(piece, middle) > 0 ? &rising : &falling) = middle;
    }
    offer_extreme(measure, value_at(measures, measure, piece, rising));
  }
}

/* Whether the value rises toward the piece from one side by gains that do not shrink, as even a logarithm
 * does. Bounds alone are infinite at sin(x) / x too. */
static gboolean has_pole(const HyMeasures *measures, const Measure *measure, const Piece *piece,
                         HyBounds bounds) {
  if (isfinite(measure->sign > 0 ? bounds.high : bounds.low) ||
      tail_of(piece) <= ROUGH * (piece->high - piece->low))
    return FALSE;
  for (int side = -1; side <= 1; side += 2) {
    double value = NAN, gain = 0;
    gboolean rises = TRUE;
    for (int k = POLE_LOOKS; k > 0 && rises; k--) {
      const double nearer = measure->sign * value_at(measures, measure, piece, side * 4 * pow(POLE_RATIO, k));
      rises = k == POLE_LOOKS || nearer - value > PERSISTENT * gain;
      gain = fmax(nearer - value, 0);
      value = nearer;
    }
    if (rises)
      return TRUE;
  }
  return FALSE;
}

static double mean_of(const Piece *piece) {
  double total = 0;
  for (guint k = 0; k <= DEGREE && piece->n_finite <= DEGREE; k++)
    total += piece->values[k];
  for (guint n = 0; n <= DEGREE && piece->n_finite > DEGREE; n += 2)
    total += piece->terms[n] / (1 - (double)n * n);
  return total;
}

static gboolean may_halve(HyMeasures *measures, const Measure *measure) {
  if (++measures->n_pieces < MAX_PIECES_IN_STEP)
    return hy_status_poll(measures->status);
  return hy_status_fail(
      measures->status, HY_CAUSE_LIMIT_REACHED,
      _("At t = %s the measure `%s` changes far faster than the state, and passes the limit of a "
        "million pieces in one step. Give a shorter maxstep."),
      HY_ROUNDED(measures->stepper->step.t.high, 6), measure->definition->name);
}

static void add_piece(HyMeasures *measures, Measure *measure, double from, double to, guint n_halvings) {
  const HyBounds bounds = enclose(measures, measure, from, to);
  if (measure->sign > 0 ? bounds.high <= measure->value : measure->sign < 0 && bounds.low >= measure->value)
    return;
  Piece piece = {from, to};
  sample(measures, measure, &piece);
  if (n_halvings == 0)
    measures->first_area = fabs(piece.values[DEGREE / 2]) * to * measures->stepper->step.h;
  for (guint k = 0; k <= DEGREE && measure->sign != 0; k++)
    offer_extreme(measure, piece.values[k]);
  if (n_halvings < MAX_HALVINGS && !is_resolved(measures, measure, &piece, bounds) &&
      may_halve(measures, measure)) {
    add_piece(measures, measure, from, (from + to) / 2, n_halvings + 1);
    add_piece(measures, measure, (from + to) / 2, to, n_halvings + 1);
  } else if (measure->sign != 0) {
    find_extremes(measures, measure, &piece);
    if (has_pole(measures, measure, &piece, bounds))
      measure->value = measure->sign * INFINITY;
  } else {
    const double area = mean_of(&piece) * (to - from) * measures->stepper->step.h;
    const double size = fmax(piece.high, -piece.low) * (to - from) * measures->stepper->step.h;
    const gboolean diverges = !isfinite(bounds.high - bounds.low) && to - from < SLIVER * measures->theta &&
                              size > DIVERGENT * (measures->area + measures->first_area);
    measures->area += fabs(area);
    add_area(measure, diverges ? NAN : area);
  }
}

void hy_measures_add_step(HyMeasures *measures, const HyStepper *stepper, double theta) {
  measures->stepper = stepper;
  measures->theta = theta;
  measures->covered = hy_step_time(&stepper->step, theta);
  for (Measure *measure = measures->each; measure < measures->each + measures->count; measure++) {
    measures->scale = measures->area = measures->n_pieces = 0;
    if (measure->sign != 0 || (is_summed(measure) && !isnan(measure->integral.high))) {
      measure->node = hy_regime_mean(stepper->regime, measure->written);
      add_piece(measures, measure, 0, theta, 0);
    }
  }
}

static double result_of(const HyMeasures *measures, const Measure *measure) {
  const HyAggregate aggregate = measure->definition->aggregate;
  const double length = measures->point->t.high - measures->start;
  if (aggregate == HY_AGGREGATE_LAST || (aggregate == HY_AGGREGATE_MEAN && length == 0))
    return measure->latest;
  return is_summed(measure) ? measure->integral.high / (aggregate == HY_AGGREGATE_MEAN ? length : 1)
                            : measure->value;
}

void hy_measures_finish(HyMeasures *measures, HyArc *arc) {
  /* Adding 0 turns -0 into 0. */
  for (guint i = 0; i < measures->count; i++)
    hy_arc_add_measure(arc, measures->each[i].definition->name,
                       result_of(measures, &measures->each[i]) + 0.0);
}
