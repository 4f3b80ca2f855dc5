#include "hy-crossing.h"

#include "hy-number.h"
#include "hy-slide.h"

#include <float.h>
#include <glib/gi18n-lib.h>

/* Stretches of one step that are tried before an excursion within the tolerance is let pass; before a
 * residual that cannot be bounded is sampled instead; and before the solve ends. */
#define EXACT_STRETCHES 512
#define MOST_ROUGH_STRETCHES 8192
#define MOST_STRETCHES 20000000
#define STRETCHES_TO_LEAVE 16
/* The share of its push by which the bounds may be off on a slide's exit that stays at 0. */
#define FLAT_EXIT_SLACK 1e-3

/* The gap is side * (residual - edge), and its slope is by θ. */
typedef struct {
  HyPlan *plan;
  const HyStepper *stepper;
  const HyStep *step;
  HyEventFunction *function;
  const HyTape *tape;                    /* NULL where the gap is just `polynomial` */
  double polynomial[HY_MOST_DEGREE + 1]; /* of the gap */
  double noise, slack;
  guint n_stretches, n_rough;
  HyCrossing found;
  double screened_to;     /* the θ up to which the plan's screen has been run, or infinity */
  const HyTape *enclosed; /* or NULL: its bounds up to `found` are still in the machine */
} Scan;

typedef struct {
  double theta, gap, slope;
} Probe;

static int side_of(const Scan *scan) {
  return scan->function->side != 0 ? scan->function->side : 1;
}

static Probe probe(const Scan *scan, double theta) {
  Probe result = {theta};
  const HyStep *step = scan->step;
  if (scan->tape == NULL) {
    result.gap = hy_polynomial_value(scan->polynomial, step->degree, theta, &result.slope);
    return result;
  }
  const HyPlan *plan = scan->plan;
  double *values = plan->machine.values, polynomial[HY_MOST_DEGREE + 1];
  for (guint i = 0; i < scan->tape->n_inputs; i++) {
    const guint state = scan->tape->inputs[i] - HY_FIRST_STATE_NODE;
    if (state >= step->n)
      break;
    hy_step_polynomial(step, state, polynomial);
    const double change =
        hy_polynomial_value(polynomial, step->degree, theta, &values[plan->first_speed + state]);
    values[scan->tape->inputs[i]] = step->x[state] + (change + step->x_low[state]);
  }
  values[plan->time] = hy_step_time(step, theta);
  values[plan->first_speed + step->n] = step->h;
  hy_machine_run(&scan->plan->machine, scan->tape);
  result.gap = side_of(scan) * (values[scan->function->surface->residual] - scan->function->edge);
  result.slope = side_of(scan) * values[scan->function->surface->slope];
  return result;
}

static HyBounds on_side(HyBounds bounds, int side, double edge) {
  return side > 0 ? (HyBounds){bounds.low - edge, bounds.high - edge, bounds.flaws}
                  : (HyBounds){edge - bounds.high, edge - bounds.low, bounds.flaws};
}

/* Gives the tape's inputs their bounds over a stretch. */
static void load_stretch(const Scan *scan, const HyTape *tape, double from, double to) {
  const HyStep *step = scan->step;
  const HyPlan *plan = scan->plan;
  HyBounds *bounds = plan->machine.bounds;
  double polynomial[HY_MOST_DEGREE + 1];
  for (guint i = 0; i < tape->n_inputs; i++) {
    const HyNode input = tape->inputs[i];
    const guint state = input - HY_FIRST_STATE_NODE;
    if (state < step->n) {
      hy_step_polynomial(step, state, polynomial);
      polynomial[0] = step->x_low[state];
      const HyBounds change =
          hy_polynomial_bounds(polynomial, step->degree, from, to, &bounds[plan->first_speed + state]);
      /* Rounded outward, so that no touch slips between two stretches. */
      const double rounding = 4 * DBL_EPSILON * (fabs(change.low) + fabs(change.high));
      bounds[input] =
          (HyBounds){step->x[state] + (change.low - rounding), step->x[state] + (change.high + rounding)};
    } else if (input - plan->first_speed > step->n) {
      bounds[input] = hy_bounds_around(plan->machine.values[input], 0);
    }
  }
  bounds[plan->time] = (HyBounds){hy_step_time(step, from), hy_step_time(step, to), 0};
  bounds[plan->first_speed + step->n] = hy_bounds_around(step->h, 0);
}

static HyBounds enclosed_gap(const Scan *scan) {
  const HyEventFunction *function = scan->function;
  return on_side(scan->plan->machine.bounds[function->surface->residual], side_of(scan), function->edge);
}

static HyBounds enclose(const Scan *scan, double from, double to, HyBounds *slope) {
  if (scan->tape == NULL)
    return hy_polynomial_bounds(scan->polynomial, scan->step->degree, from, to, slope);
  load_stretch(scan, scan->tape, from, to);
  hy_machine_enclose(&scan->plan->machine, scan->tape);
  *slope = on_side(scan->plan->machine.bounds[scan->function->surface->slope], side_of(scan), 0);
  return enclosed_gap(scan);
}

static gboolean is_clear(const Scan *scan, double gap) {
  if (scan->function->side == 0)
    return isnan(gap);
  return scan->function->is_masked ? gap >= -scan->noise : gap > 0;
}

static gboolean report(Scan *scan, HyCrossingKind kind, Probe at) {
  scan->found = (HyCrossing){scan->function, kind, at.theta, fabs(at.slope) / scan->step->h};
  return TRUE;
}

/* Rounding may leave a root on either side. The state is to stay in C, but to be past the end of a slide. */
static Probe choose_side(const Scan *scan, Probe root, Probe before, Probe after) {
  const gboolean wants_after = (scan->function->surface->roles & HY_ROLE_EXIT) != 0;
  double distance = fmax(fabs(root.gap / root.slope), DBL_EPSILON * root.theta);
  for (Probe trial = root;; distance *= 2) {
    if (wants_after ? trial.gap <= 0 : trial.gap >= 0)
      return trial;
    const double theta = root.theta + (wants_after ? distance : -distance);
    if (!(theta > before.theta && theta < after.theta))
      return wants_after ? after : before;
    trial = probe(scan, theta);
  }
}

/* Newton's method, kept within the bracket by halving. */
static gboolean find_root(Scan *scan, Probe before, Probe after) {
  if (before.gap <= 0 || after.gap == 0)
    return report(scan, HY_CROSSING_ROOT, before.gap <= 0 ? before : after);
  double theta = before.theta + (after.theta - before.theta) * before.gap / (before.gap - after.gap);
  double last_move = 1;
  Probe at = before;
  for (guint round = 0; round < 200; round++) {
    at = probe(scan, theta);
    *(at.gap > 0 ? &before : &after) = at;
    const double move = at.gap / at.slope;
    if (at.gap == 0 || fabs(move) <= DBL_EPSILON * theta ||
        after.theta - before.theta <= 2 * DBL_EPSILON * theta)
      break;
    const gboolean is_sound =
        theta - move > before.theta && theta - move < after.theta && fabs(move) < 0.7 * last_move;
    const double next = is_sound ? theta - move : (before.theta + after.theta) / 2;
    if (!is_sound && last_move < 1e-13 * theta)
      break;
    last_move = fabs(next - theta);
    theta = next;
  }
  return report(scan, HY_CROSSING_ROOT, scan->tape != NULL ? choose_side(scan, at, before, after) : at);
}

/* The least that the gap can be, given its ends and bounds on its slope that have both signs. At a kink this
 * bound is tight, so it keeps a margin against rounding. */
static double lowest_between(Probe from, Probe to, HyBounds slope) {
  const double meeting =
      (from.gap - to.gap + slope.high * (to.theta - from.theta)) / (slope.high - slope.low);
  return from.gap + slope.low * meeting - 0.1 * fabs(from.gap + to.gap);
}

static gboolean count_stretch(Scan *scan) {
  if (++scan->n_stretches == EXACT_STRETCHES)
    scan->slack = hy_stepper_tolerance(scan->stepper, scan->function->surface);
  if (scan->n_stretches > MOST_STRETCHES)
    return hy_status_fail(
        scan->stepper->status, HY_CAUSE_LIMIT_REACHED,
        _("A comparison stays too close to its boundary to be decided after t = %s. Simplify "
          "it, or set a smaller maxstep."),
        HY_ROUNDED(scan->step->t.high, 6));
  return scan->n_stretches % 64 != 0 || hy_status_poll(scan->stepper->status);
}

/* A stretch that cannot be halved again. */
static gboolean decide_instant(Scan *scan, Probe from, Probe to, HyBounds gap) {
  const gboolean is_whole = scan->function->side != 0 && !(gap.flaws & HY_MAY_BREAK);
  if (is_whole && gap.low <= 0 && (!scan->function->is_masked || (!is_clear(scan, to.gap) && !isnan(to.gap))))
    return report(scan, HY_CROSSING_TOUCH, to.gap >= 0 || scan->function->is_masked ? to : from);
  return !is_clear(scan, to.gap) &&
         report(scan, to.gap == 0 && scan->function->side != 0 ? HY_CROSSING_TOUCH : HY_CROSSING_LEAP, to);
}

static gboolean pass(Scan *scan, Probe to) {
  scan->function->is_masked &= !(to.gap > scan->noise);
  return FALSE;
}

/* Bounds can never show that terms cancel all along, so the ends of the stretch must. */
static gboolean is_flat_exit(const Scan *scan, Probe from, Probe to, HyBounds gap, HyBounds slope) {
  const double width = to.theta - from.theta;
  const double most =
      fmax(fmax(fabs(from.gap), fabs(to.gap)), width * fmax(fabs(from.slope), fabs(to.slope)));
  return scan->function->push > 0 && scan->function->is_masked &&
         most <= HY_SHARE_ROUNDING * scan->function->push &&
         fmax(gap.low, lowest_between(from, to, slope)) > -FLAT_EXIT_SLACK * scan->function->push;
}

static gboolean search(Scan *scan, Probe from, Probe to) {
  if (!count_stretch(scan))
    return FALSE;
  HyBounds slope;
  const HyBounds gap = enclose(scan, from.theta, to.theta, &slope);
  const double width = to.theta - from.theta;
  const gboolean is_real = !(gap.flaws & HY_MAY_BE_NAN) && scan->function->side != 0;
  const gboolean is_smooth = is_real && gap.flaws == 0 && !(slope.flaws & HY_MAY_BE_NAN);
  /* A residual that never changes sign, such as h^2, may leave its edge and touch it again within the
   * stretch. */
  const gboolean may_return = scan->function->is_masked && gap.low <= 0 && gap.high > scan->noise &&
                              scan->n_stretches < STRETCHES_TO_LEAVE && scan->tape != NULL;
  if (scan->function->side == 0 ? hy_bounds_are_nan(gap) : is_real && is_clear(scan, gap.low) && !may_return)
    return pass(scan, to);
  if (is_smooth && (slope.low >= 0 || (slope.high <= 0 && is_clear(scan, to.gap)) ||
                    is_flat_exit(scan, from, to, gap, slope)))
    return pass(scan, to);
  /* Only a strict slope rules out a flat stretch, of which the start is wanted and not just any root. */
  if (is_smooth && slope.high < 0)
    return find_root(scan, from, to);
  if (is_clear(scan, to.gap) && !may_return) {
    const double lowest =
        is_smooth && width > 1e-12 ? fmax(gap.low, lowest_between(from, to, slope)) : gap.low;
    if (is_real && is_clear(scan, lowest + scan->slack))
      return pass(scan, to);
    const gboolean is_opaque =
        hy_graph_uses(scan->plan->graph, scan->function->surface->residual) & HY_USES_OPAQUE;
    if (!is_smooth &&
        (is_opaque ? width <= 1.0 / 16 : ++scan->n_rough > MOST_ROUGH_STRETCHES && width <= 1.0 / 1024))
      return pass(scan, to);
  }
  if (width <= 4 * DBL_EPSILON * to.theta || width < 1e-40)
    return decide_instant(scan, from, to, gap);
  const Probe middle = probe(scan, from.theta + width / 2);
  return search(scan, from, middle) || search(scan, middle, to);
}

/* A flow that left along a tangent may seem to dip back, by as much as its polynomial is off. */
static double noise_of(const Scan *scan) {
  const HyEventFunction *function = scan->function;
  if (!function->is_masked)
    return 0;
  if (function->surface->order == 1)
    return scan->tape == NULL && scan->step->is_fine ? 0 : function->noise;
  probe(scan, 0);
  return function->noise +
         (scan->step->is_fine ? 1e-3 : 1) * hy_stepper_tolerance(scan->stepper, scan->function->surface);
}

static void scan_function(Scan *scan, HyEventFunction *function, double gap_at_start) {
  const HyStep *step = scan->step;
  scan->function = function;
  scan->n_stretches = scan->n_rough = 0;
  scan->slack = 0;
  scan->tape = NULL;
  if (function->surface->state != HY_NO_STATE) {
    hy_step_polynomial(step, function->surface->state, scan->polynomial);
    for (guint k = 1; k <= step->degree; k++)
      scan->polynomial[k] *= function->side;
    scan->polynomial[0] = gap_at_start;
  } else {
    HyBounds slope;
    scan->tape = hy_plan_slope_tape(scan->plan, function->surface);
    const HyBounds gap =
        scan->enclosed == scan->tape ? enclosed_gap(scan) : enclose(scan, 0, scan->found.theta, &slope);
    scan->enclosed = scan->tape;
    if (function->side != 0 && !function->is_masked && gap.low > 0 && !(gap.flaws & HY_MAY_BE_NAN))
      return;
  }
  scan->enclosed = NULL;
  scan->noise = noise_of(scan);
  const Probe start = probe(scan, 0);
  if (function->is_masked || is_clear(scan, start.gap))
    search(scan, start, probe(scan, scan->found.theta));
  else
    report(scan, function->side != 0 && !isnan(start.gap) ? HY_CROSSING_ROOT : HY_CROSSING_LEAP, start);
}

/* The most that one state can move against `side`, up to θ. */
static inline double reach_of(const HyStep *step, guint state, double side, double theta) {
  double reach = 0;
  for (guint k = step->degree; k-- > 0;) {
    const double term = -side * step->terms[(gsize)k * step->n + state];
    reach = (reach + MAX(term, 0)) * theta;
  }
  return reach;
}

/* A coarser bound for all states at once, either way and over the whole step. */
static void find_ranges(const HyStep *step, double *restrict ranges) {
  const gsize n = step->n;
  const double *terms = step->terms;
  memset(ranges, 0, n * sizeof(double));
  for (guint k = 0; k < step->degree; k++, terms += n)
#pragma omp simd
    for (gsize i = 0; i < n; i++)
      ranges[i] += fabs(terms[i]);
}

/* The screen is run again once a crossing has cut off half of what it covered. */
static gboolean is_screened_off(Scan *scan, const HyEventFunction *function) {
  if (scan->found.theta < scan->screened_to / 2) {
    scan->screened_to = scan->found.theta;
    scan->enclosed = NULL;
    load_stretch(scan, scan->plan->screen, 0, scan->screened_to);
    hy_plan_screen(scan->plan);
  }
  return !function->is_masked && function->side * function->surface->clear_side > 0;
}

HyCrossing hy_crossing_find(HyWatch *watch, const HyStepper *stepper) {
  const HyStep *step = &stepper->step;
  Scan scan = {.plan = stepper->plan,
               .stepper = stepper,
               .step = step,
               .found = {.theta = 1},
               .screened_to = INFINITY};
  /* It does not pay where modes have switched most surfaces off. */
  const gboolean screens = scan.plan->screen != NULL && watch->n_functions > scan.plan->screened->len / 4;
  const gboolean has_ranges = watch->n_functions > MAX(8, step->n / 4);
  if (has_ranges)
    find_ranges(step, stepper->scratch);
  for (guint i = 0, count = watch->n_functions; i < count; i++) {
    HyEventFunction *function = &watch->functions[i];
    const guint state = function->surface->state;
    if (state == HY_NO_STATE) {
      if (!screens || !is_screened_off(&scan, function))
        scan_function(&scan, function, 0);
      continue;
    }
    const double right = scan.plan->machine.values[function->surface->right];
    /* A state that has rounded onto the edge and stopped there has arrived. */
    const double rest = step->terms[state] != 0 ? step->x_low[state] : 0;
    const double gap = function->side * ((step->x[state] - right - function->edge) + rest);
    if (!function->is_masked && has_ranges && gap > stepper->scratch[state])
      continue;
    if (function->is_masked ||
        (gap <= reach_of(step, state, function->side, scan.found.theta) && function->side != 0))
      scan_function(&scan, function, gap);
  }
  return scan.found;
}
