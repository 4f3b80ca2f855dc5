#include "solve/event/hy-crossing.h"

#include "base/hy-number.h"
#include "solve/plan/hy-slide.h"

#include <float.h>
#include <glib/gi18n-lib.h>

/* Stretches of one step that are tried before an excursion within the tolerance is let pass; before a
 * residual that cannot be bounded is sampled instead; and before the solve ends. */
#define EXACT_STRETCHES 512
#define MAX_ROUGH_STRETCHES 8192
#define MAX_STRETCHES 20000000
#define STRETCHES_TO_LEAVE 16
/* The share of its push by which the bounds may be off on a slide's exit that stays at 0. */
#define FLAT_EXIT_SLACK 1e-3
/* The pieces of a step for a residual whose bounds are estimates, and for one that is sampled. */
#define ESTIMATED_PIECES 8
#define SAMPLED_PIECES 1024
/* As a share of the terms in a gap. */
#define LITTLE_ROOM 1e-4
#define STRETCHES_BETWEEN_POLLS 64
/* Near θ = 0, halving ends here. Below the second width, rounding spoils the bound from two ends and a slope.
 */
#define NARROWEST_STRETCH 1e-40
#define NARROWEST_WITH_SLOPES 1e-12
/* The share of the gap that this bound keeps against rounding. */
#define KINK_MARGIN 0.1
/* A Newton step must be this much shorter than the one before. It has stagnated at moves this small. */
#define MIN_CONTRACTION 0.7
#define STAGNANT_MOVE 1e-13
#define MAX_ROOT_STEPS 200
/* A gap is 0 at an instant if it is under this share of what it is this far away. Even a fifth root is. */
#define VANISHING 0.05
#define NEIGHBOURHOOD 1e-4
/* A polynomial that starts with the exact derivatives is off by this share of the tolerance early in its
 * step. */
#define EARLY_ERROR 1e-3
/* A gap that turns back touches its edge if it is within so many roundings of it there, and under this share
 * of what it is nearby. */
#define TOUCH_ROUNDINGS 16
#define TOUCH_DEPTH 1e-6
/* With fewer event functions, bounding all states at once does not pay. */
#define MIN_FOR_RANGES 8

/* The gap is side * (residual - edge), and its slope is by θ. */
typedef struct {
  HyPlan *plan;
  HySolutionPoint *point;
  const HyStepper *stepper;
  const HyStep *step;
  HyEventFunction *function;
  const HyTape *tape;                   /* NULL where the gap is that of a single state */
  double polynomial[HY_MAX_DEGREE + 1]; /* of the gap, if `is_polynomial` */
  gboolean is_polynomial;
  gboolean is_opaque, is_apex, may_be_singular;
  double noise;
  /* 0 until the bounds have proved loose: the gap's tolerance, its rounding, and the size of its terms. */
  double slack, rounding, terms;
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
  if (scan->is_polynomial) {
    result.gap = hy_polynomial_value(scan->polynomial, step->degree, theta, &result.slope);
    return result;
  }
  const double *values = scan->plan->machine.values;
  hy_stepper_load_at(scan->stepper, scan->tape, theta);
  hy_machine_run(&scan->plan->machine, scan->tape);
  result.gap = side_of(scan) * (values[scan->function->surface->residual] - scan->function->edge);
  result.slope = side_of(scan) * values[scan->function->surface->slope];
  return result;
}

static HyBounds on_side(HyBounds bounds, int side, double edge) {
  return side > 0 ? (HyBounds){bounds.low - edge, bounds.high - edge, bounds.flaws}
                  : (HyBounds){edge - bounds.high, edge - bounds.low, bounds.flaws};
}

static HyBounds enclosed_gap(const Scan *scan) {
  const HyEventFunction *function = scan->function;
  return on_side(scan->plan->machine.bounds[function->surface->residual], side_of(scan), function->edge);
}

static HyBounds enclose(const Scan *scan, double from, double to, HyBounds *slope) {
  if (scan->is_polynomial)
    return hy_polynomial_bounds(scan->polynomial, scan->step->degree, from, to, slope);
  hy_stepper_load_stretch(scan->stepper, scan->tape, from, to);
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
static Probe choose_side(Scan *scan, Probe root, Probe before, Probe after) {
  /* It is the model's own arithmetic that must agree. */
  if (scan->is_polynomial) {
    scan->is_polynomial = FALSE;
    root = probe(scan, root.theta);
  }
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

/* The root of the parabola through both gaps and the first slope, or else of the chord. */
static double guess_root(Probe before, Probe after) {
  const double width = after.theta - before.theta, fall = before.gap - after.gap;
  const double rise = before.slope * width / fall, height = before.gap / fall;
  const double share = 2 * height / (sqrt(rise * rise + 4 * (1 + rise) * height) - rise);
  return before.theta + width * (share > 0 && share < 1 ? share : height);
}

/* Newton's method, kept within the bracket by halving. */
static gboolean find_root(Scan *scan, Probe before, Probe after) {
  if (before.gap <= 0 || after.gap == 0)
    return report(scan, HY_CROSSING_ROOT, before.gap <= 0 ? before : after);
  double theta = guess_root(before, after);
  double last_move = 1;
  Probe at = before;
  for (guint round = 0; round < MAX_ROOT_STEPS; round++) {
    at = probe(scan, theta);
    *(at.gap > 0 ? &before : &after) = at;
    const double move = at.gap / at.slope;
    if (at.gap == 0 || fabs(move) <= DBL_EPSILON * theta ||
        after.theta - before.theta <= 2 * DBL_EPSILON * theta)
      break;
    const gboolean is_sound =
        theta - move > before.theta && theta - move < after.theta && fabs(move) < MIN_CONTRACTION * last_move;
    const double next = is_sound ? theta - move : (before.theta + after.theta) / 2;
    if (!is_sound && last_move < STAGNANT_MOVE * theta)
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
  return from.gap + slope.low * meeting - KINK_MARGIN * fabs(from.gap + to.gap);
}

/* How far the tolerances may move the gap at θ. */
static double error_at(const Scan *scan, double theta) {
  if (scan->tape != NULL)
    hy_stepper_load_at(scan->stepper, scan->tape, theta);
  return hy_tolerance_of_residual(&scan->stepper->tolerance, scan->plan, scan->function->surface);
}

static gboolean count_stretch(Scan *scan, double theta) {
  if (++scan->n_stretches == (scan->function->has_loose_bounds ? 1 : EXACT_STRETCHES)) {
    const double error = error_at(scan, theta);
    scan->rounding = HY_ERROR_MARGIN * hy_plan_noise(scan->plan, scan->function->surface);
    /* Bounds on an opaque routine are estimates, and so is the error that they give. */
    scan->slack = scan->is_opaque ? scan->rounding : error;
    scan->terms = scan->rounding / (HY_ERROR_MARGIN * DBL_EPSILON);
    scan->function->has_loose_bounds = scan->tape != NULL;
  }
  if (scan->n_stretches > MAX_STRETCHES)
    return hy_status_fail(
        scan->stepper->status, HY_CAUSE_LIMIT_REACHED,
        _("A comparison stays too close to its boundary to be decided after t = %s. Simplify "
          "it, or set a smaller maxstep."),
        HY_ROUNDED(scan->step->t.high, 6));
  return scan->n_stretches % STRETCHES_BETWEEN_POLLS != 0 || hy_status_poll(scan->stepper->status);
}

/* Bounds over an instant can be wide though the gap is not small, as those of sin(x) / x are near 0. */
static gboolean vanishes(const Scan *scan, Probe from, Probe to) {
  const double around = fmax(fabs(probe(scan, from.theta - NEIGHBOURHOOD).gap),
                             fabs(probe(scan, to.theta + NEIGHBOURHOOD).gap));
  return fmin(fabs(from.gap), fabs(to.gap)) <= VANISHING * around;
}

/* No bounds show that an opaque routine is continuous, and pinv is not where the rank drops. */
static gboolean find_root_or_leap(Scan *scan, Probe before, Probe after) {
  find_root(scan, before, after);
  const Probe root = probe(scan, scan->found.theta);
  return fabs(root.gap) <= fabs(after.gap) || vanishes(scan, root, root) ||
         report(scan, HY_CROSSING_LEAP, after);
}

/* A stretch that cannot be halved again. */
static gboolean decide_instant(Scan *scan, Probe from, Probe to, HyBounds gap) {
  const gboolean is_whole = scan->function->side != 0 && !(gap.flaws & HY_MAY_BREAK);
  const gboolean has_passed = !is_clear(scan, to.gap) && !isnan(to.gap);
  if (is_whole && gap.low <= 0 && (has_passed || (!scan->function->is_masked && vanishes(scan, from, to))))
    return report(scan, HY_CROSSING_TOUCH, to.gap >= 0 || scan->function->is_masked ? to : from);
  return !is_clear(scan, to.gap) &&
         report(scan, to.gap == 0 && scan->function->side != 0 ? HY_CROSSING_TOUCH : HY_CROSSING_LEAP, to);
}

/* For a stretch that is clear, and in which the gap turns back. Rounding may leave the peak of a throw just
 * short of a closed set that it reaches. */
static gboolean find_touch(Scan *scan, Probe falling, Probe rising) {
  const double start = probe(scan, 0).gap, depth = TOUCH_DEPTH * fmax(start, fmax(falling.gap, rising.gap));
  for (guint round = 0; round < DBL_MANT_DIG && rising.slope != 0; round++) {
    const double width = rising.theta - falling.theta;
    if (fmax(falling.gap + falling.slope * width, rising.gap - rising.slope * width) > depth)
      return FALSE;
    const Probe middle = probe(scan, falling.theta + width / 2);
    *(middle.slope < 0 ? &falling : &rising) = middle;
  }
  HySurface *surface = scan->function->surface;
  hy_stepper_load_at(scan->stepper, hy_plan_tape(scan->plan, surface->residual), rising.theta);
  const double rounding = TOUCH_ROUNDINGS * (DBL_EPSILON * start + hy_plan_noise(scan->plan, surface));
  return rising.gap <= rounding && rounding < depth && report(scan, HY_CROSSING_TOUCH, rising);
}

static gboolean pass(Scan *scan, Probe from, Probe to) {
  HyEventFunction *function = scan->function;
  if (G_UNLIKELY(from.slope < 0 && to.slope >= 0) && function->surface->roles == HY_ROLE_JUMP_SET &&
      !function->is_masked && find_touch(scan, from, to))
    return TRUE;
  function->is_masked &= !(to.gap > scan->noise);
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

/* Where large terms cancel, as in the gap between two bodies that move together, bounds would need a million
 * stretches. Once they leave little room, a stretch passes if the cubic through its ends is clear and meets
 * its middle. */
static gboolean passes_by_cubic(const Scan *scan, Probe from, Probe to, double lowest) {
  const double width = to.theta - from.theta, least = fmin(from.gap, to.gap) + scan->noise;
  const double bulge = width * (from.slope - to.slope) / 8,
               tilt = width * (from.slope + to.slope) / 2 - (to.gap - from.gap);
  if (!(-lowest <= LITTLE_ROOM * scan->terms && fabs(bulge) + fabs(tilt) <= least / 2 + scan->rounding))
    return FALSE;
  const double middle = probe(scan, from.theta + width / 2).gap;
  return fabs(middle - (from.gap + to.gap) / 2 - bulge) <= least / 4 + scan->rounding;
}

static gboolean search(Scan *scan, Probe from, Probe to) {
  if (!count_stretch(scan, from.theta))
    return FALSE;
  const double width = to.theta - from.theta;
  HyBounds slope = HY_BOUNDS_UNKNOWN;
  const HyBounds gap = scan->is_opaque && width > 1.0 / ESTIMATED_PIECES
                           ? HY_BOUNDS_UNKNOWN
                           : enclose(scan, from.theta, to.theta, &slope);
  const gboolean is_real = !(gap.flaws & HY_MAY_BE_NAN) && scan->function->side != 0;
  const gboolean is_smooth = is_real && gap.flaws == 0 && !(slope.flaws & HY_MAY_BE_NAN);
  /* A residual that never changes sign, such as h^2, may leave its edge and touch it again within the
   * stretch. */
  const gboolean may_return = scan->function->is_masked && gap.low <= 0 && gap.high > scan->noise &&
                              scan->n_stretches < STRETCHES_TO_LEAVE && !scan->is_polynomial;
  if (scan->function->side == 0 ? hy_bounds_are_nan(gap) : is_real && is_clear(scan, gap.low) && !may_return)
    return pass(scan, from, to);
  if (is_smooth && (slope.low >= 0 || (slope.high <= 0 && is_clear(scan, to.gap)) ||
                    is_flat_exit(scan, from, to, gap, slope)))
    return pass(scan, from, to);
  /* Only a strict slope rules out a flat stretch, of which the start is wanted and not just any root. */
  if (is_smooth && slope.high < 0)
    return find_root(scan, from, to);
  if (scan->is_opaque && is_real && gap.flaws == 0 && from.gap > 0 && !is_clear(scan, to.gap) &&
      width <= 1.0 / SAMPLED_PIECES)
    return find_root_or_leap(scan, from, to);
  if (is_clear(scan, to.gap) && !may_return) {
    const double lowest =
        is_smooth && width > NARROWEST_WITH_SLOPES ? fmax(gap.low, lowest_between(from, to, slope)) : gap.low;
    if (is_real && (is_clear(scan, lowest + scan->slack) ||
                    (is_smooth && scan->terms > 0 && passes_by_cubic(scan, from, to, lowest))))
      return pass(scan, from, to);
    if (!is_smooth && ++scan->n_rough > MAX_ROUGH_STRETCHES && width <= 1.0 / SAMPLED_PIECES)
      return pass(scan, from, to);
  }
  if (width <= 4 * DBL_EPSILON * to.theta || width < NARROWEST_STRETCH)
    return decide_instant(scan, from, to, gap);
  const Probe middle = probe(scan, from.theta + width / 2);
  return search(scan, from, middle) || search(scan, middle, to);
}

/* A parabola, such as a ball's, that rises clear of the edge can only meet it after its peak. FALSE for any
 * other gap. */
static gboolean search_arch(Scan *scan, Probe from, Probe to) {
  if (!scan->is_polynomial || scan->step->degree != 2 || !(from.slope > 0 && to.slope < 0) ||
      !is_clear(scan, from.gap))
    return FALSE;
  const Probe peak = probe(scan, to.theta * from.slope / (from.slope - to.slope));
  if (!(peak.gap > scan->noise))
    return FALSE;
  scan->function->is_masked = FALSE;
  if (!is_clear(scan, to.gap))
    find_root(scan, peak, to);
  return TRUE;
}

/* A flow that left along a tangent may seem to dip back, by as much as its polynomial is off. */
static double noise_of(const Scan *scan) {
  const HyEventFunction *function = scan->function;
  if (!function->is_masked)
    return 0;
  if (function->doubt > 0)
    return fmax(function->noise, HY_ERROR_MARGIN * error_at(scan, 0));
  if (scan->is_apex)
    return function->noise + 2 * HY_SINGULAR_REACH * error_at(scan, 0);
  if (hy_point_contact(scan->point, function->surface)->order == 1)
    return scan->tape == NULL && scan->step->is_fine ? 0 : function->noise;
  return function->noise + (scan->step->is_fine ? EARLY_ERROR : 1) * error_at(scan, 0);
}

/* No step gets across a switch at which f is singular. The flow has reached it once the errors reach it, if
 * it is an apex, or once the steps have collapsed a few steps short of it. */
static void look_for_singular_arrival(Scan *scan, Probe start) {
  const Probe end = probe(scan, 1);
  const double reach = fmax(scan->is_apex ? error_at(scan, 1) : 0,
                            hy_stepper_has_collapsed(scan->stepper) ? start.gap - end.gap : 0);
  if (end.gap <= HY_SINGULAR_REACH * reach)
    report(scan, HY_CROSSING_SINGULAR, end);
}

/* Surfaces that share a tape are bounded by one run of it. */
static gboolean is_clear_throughout(Scan *scan) {
  HyBounds slope;
  const HyBounds gap =
      scan->enclosed == scan->tape ? enclosed_gap(scan) : enclose(scan, 0, scan->found.theta, &slope);
  scan->enclosed = scan->tape;
  return scan->function->side != 0 && !scan->function->is_masked && gap.low > 0 &&
         !(gap.flaws & HY_MAY_BE_NAN);
}

/* Makes the gap's polynomial, if the residual is a weighted sum of states and t. */
static gboolean add_up_polynomials(Scan *scan) {
  const HyEventFunction *function = scan->function;
  const HyAffine *affine = function->side != 0 ? hy_plan_affine(scan->plan, function->surface) : NULL;
  if (affine == NULL)
    return FALSE;
  const HyStep *step = scan->step;
  double *values = scan->plan->machine.values, *polynomial = scan->polynomial;
  for (guint i = 0; i < affine->count; i++) {
    const guint state = affine->terms[i].state;
    values[state < step->n ? HY_FIRST_STATE_NODE + state : scan->plan->time] =
        state < step->n ? step->x[state] : step->t.high;
  }
  hy_machine_run(&scan->plan->machine, affine->tape);
  memset(polynomial, 0, (step->degree + 1) * sizeof(double));
  for (guint i = 0; i < affine->count; i++) {
    const guint state = affine->terms[i].state;
    const double weight = function->side * values[affine->terms[i].weight];
    if (state == step->n)
      polynomial[1] += weight * step->h;
    for (guint k = 0; state < step->n && k < step->degree; k++)
      polynomial[k + 1] += weight * step->terms[(gsize)k * step->n + state];
  }
  polynomial[0] = function->side * (values[function->surface->residual] - function->edge);
  return isfinite(polynomial[0] + polynomial[1] + polynomial[step->degree]);
}

static void scan_function(Scan *scan, HyEventFunction *function, double gap_at_start) {
  const HyStep *step = scan->step;
  scan->function = function;
  scan->n_stretches = scan->n_rough = 0;
  scan->slack = scan->rounding = scan->terms = 0;
  scan->tape = NULL;
  scan->is_opaque = scan->is_apex = FALSE;
  scan->may_be_singular =
      hy_stepper_has_collapsed(scan->stepper) && (function->surface->roles & (HY_ROLE_SWITCH | HY_ROLE_KINK));
  scan->is_polynomial = function->surface->state != HY_NO_STATE;
  if (scan->is_polynomial) {
    hy_step_polynomial(step, function->surface->state, scan->polynomial);
    for (guint k = 1; k <= step->degree; k++)
      scan->polynomial[k] *= function->side;
    scan->polynomial[0] = gap_at_start;
  } else {
    scan->tape = hy_plan_slope_tape(scan->plan, function->surface);
    scan->is_opaque = (hy_graph_uses(scan->plan->graph, function->surface->residual) & HY_USES_OPAQUE) != 0;
    scan->is_apex = hy_surface_is_apex(function->surface) && function->side > 0;
    scan->is_polynomial = add_up_polynomials(scan);
    if (!scan->is_polynomial && !scan->is_opaque && !scan->is_apex && !scan->may_be_singular &&
        is_clear_throughout(scan))
      return;
  }
  scan->enclosed = NULL;
  scan->noise = noise_of(scan);
  const Probe start = probe(scan, 0);
  if (function->is_masked || is_clear(scan, start.gap)) {
    const Probe end = probe(scan, scan->found.theta);
    if (!search_arch(scan, start, end))
      search(scan, start, end);
  } else {
    report(scan, function->side != 0 && !isnan(start.gap) ? HY_CROSSING_ROOT : HY_CROSSING_LEAP, start);
  }
  if ((scan->is_apex || scan->may_be_singular) && scan->found.function == NULL && scan->found.theta == 1 &&
      !function->is_masked)
    look_for_singular_arrival(scan, start);
  if (scan->found.function == function)
    scan->found.error = error_at(scan, scan->found.theta);
}

/* Whether one state may move by `gap` against `side`, up to θ. The first bound is quick, and the second
 * tight. */
static inline gboolean may_reach(const HyStep *step, guint state, double side, double theta, double gap) {
  const double *terms = step->terms + state;
  double reach = 0;
  for (gsize k = 0; k < step->degree; k++)
    reach += fabs(terms[k * step->n]);
  if (gap > theta * reach)
    return FALSE;
  reach = 0;
  for (gsize k = step->degree; k-- > 0;)
    reach = MAX(reach - side * terms[k * step->n], 0) * theta;
  return gap <= reach;
}

/* The screen is run again once a crossing has cut off half of what it covered. */
static gboolean is_screened_off(Scan *scan, const HyEventFunction *function) {
  if (scan->found.theta < scan->screened_to / 2) {
    scan->screened_to = scan->found.theta;
    scan->enclosed = NULL;
    hy_stepper_load_stretch(scan->stepper, scan->point->near.screen, 0, scan->screened_to);
    hy_point_screen(scan->point);
  }
  return !function->is_masked &&
         function->side * hy_point_contact(scan->point, function->surface)->clear_side > 0;
}

HyCrossing hy_crossing_find(HyWatch *watch, const HyStepper *stepper, double end) {
  const HyStep *step = &stepper->step;
  const HyNeighbourhood *near = &watch->point->near;
  /* scan_function() sets the rest, and most steps never call it. */
  Scan scan;
  scan.plan = stepper->plan;
  scan.point = watch->point;
  scan.stepper = stepper;
  scan.step = step;
  scan.found = (HyCrossing){.theta = end};
  scan.screened_to = INFINITY;
  scan.enclosed = NULL;
  /* It does not pay where modes have switched most surfaces off. */
  const gboolean has_collapsed = hy_stepper_has_collapsed(stepper);
  const gboolean screens =
      !has_collapsed && near->screen != NULL && watch->n_functions > near->screened->len / 4;
  const gboolean has_ranges = !has_collapsed && watch->n_functions > MAX(MIN_FOR_RANGES, step->n / 4);
  if (has_ranges)
    hy_step_ranges(step, stepper->scratch);
  for (guint i = 0, count = end > 0 ? watch->n_functions : 0; i < count; i++) {
    HyEventFunction *function = &watch->functions[i];
    const guint state = function->surface->state;
    if (state == HY_NO_STATE) {
      if (!screens || !function->surface->is_screened || hy_surface_is_apex(function->surface) ||
          !is_screened_off(&scan, function))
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
        ((has_collapsed || may_reach(step, state, function->side, scan.found.theta, gap)) &&
         function->side != 0))
      scan_function(&scan, function, gap);
  }
  return scan.found;
}
