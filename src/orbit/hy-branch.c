/* Choosing the steps along a branch, and finding what happens between them.
 *
 * Each smooth bifurcation is a root of a test function of the multipliers (Kuznetsov, Elements of Applied
 * Bifurcation Theory, chapter 10), which regula falsi finds within a step. Grazing has none, since any
 * surface of the model may be the one. Instead a step that changes the orbit's events is refused, so that the
 * steps close in on the place by halving. There one short step is allowed across. If the orbit has only
 * gained or lost a switch of f, the branch goes on; a jump more or less ends it. */
#include "orbit/parts/hy-corrector.h"
#include "orbit/parts/hy-family.h"
#include "orbit/parts/hy-recurrence.h"

#include <math.h>

/* Lengths of steps, in which the whole way of the parameter and the size of each state count as 1. */
#define FIRST_STEP 0.01
#define LONGEST_STEP 0.04
#define SHORTEST_STEP 1e-9
#define STEP_ACROSS 1e-5
/* Above this length, a step is refused if the tangent turns, or a multiplier moves, by more than these. */
#define FINE_STEP 1e-4
#define LEAST_COSINE 0.95
#define MULTIPLIER_STEP 0.15
/* A test function this small has no sign, as where a pair stays on the unit circle; and one that cannot be
 * brought under the second has leapt over 0. */
#define TEST_NOISE 1e-9
#define TEST_ROOT 1e-3
#define MAX_TRIALS 30
/* A multiplier above the first may be on its way to a pole, which is to be known to the second. */
#define POLE 30.0
#define POLE_ERROR 1e-6
/* An orbit with this share of the largest extent so far has shrunk to a point. */
#define SHRUNK 1e-3
/* At this speed, a period would take it this share of its size. */
#define CRAWL 1e-2
/* At a border the map changes this many times more ahead than behind. */
#define LEAP 1e3
/* A period that has grown by this factor has no bound. */
#define ENDLESS 1e6
/* A branch that has turned back is followed for this many times the parameter's size or its way. */
#define FURTHEST_BACK 4

typedef enum {
  TEST_MINUS_ONE,
  TEST_ONE,
  TEST_PAIR,
  TEST_HEADING,
  N_TESTS,
} Test;

typedef struct {
  HyCorrector corrector;
  HyBranch *branch;
  HyStation *station; /* the latest */
  double from, step;
  double largest_extent;
  gboolean is_over;
} Walk;

static void clear_point(gpointer data) {
  hy_orbit_unref(((HyBranchPoint *)data)->orbit);
}

void hy_branch_free(HyBranch *branch) {
  if (branch == NULL)
    return;
  g_array_unref(branch->points);
  g_free(branch);
}

static HyBranchPoint *point_of(const Walk *walk, guint number) {
  return &g_array_index(walk->branch->points, HyBranchPoint, number);
}

static void end_with(Walk *walk, HyBranchEnd end) {
  walk->branch->end = walk->is_over ? walk->branch->end : end;
  walk->is_over = TRUE;
}

static void add_point(Walk *walk, double value, HyOrbit *orbit, HyBifurcation bifurcation) {
  const HyBranchRequest *request = walk->corrector.request;
  const HyBranchPoint point = {value, hy_orbit_ref(orbit), bifurcation};
  g_array_append_val(walk->branch->points, point);
  if (request->receive != NULL)
    request->receive(&point, request->data);
  const double share = request->to != walk->from ? (value - walk->from) / (request->to - walk->from) : 1;
  walk->corrector.shooter.share_done = CLAMP(share, 0, 1);
  if (request->watch.progress != NULL)
    request->watch.progress(walk->corrector.shooter.share_done, request->watch.progress_data);
}

/* The sign of a product with the size of its least factor, which has the same roots and cannot overflow. */
static double times(double product, double factor) {
  return copysign(fmin(fabs(product), fabs(factor)), product * copysign(1, factor));
}

static double test_value(const HyStation *station, Test test) {
  const double complex *multipliers = station->floquet.multipliers;
  double product = 1;
  for (guint i = 0; i < station->floquet.count; i++) {
    const double complex a = multipliers[i];
    if (test != TEST_PAIR && cimag(a) == 0)
      product = times(product, creal(a) + (test == TEST_ONE ? -1 : 1));
    if (test == TEST_PAIR && cimag(a) > 0)
      product = times(product, cabs(a) * cabs(a) - 1);
    for (guint k = 0; test == TEST_PAIR && cimag(a) == 0 && k < i; k++)
      product = cimag(multipliers[k]) == 0 ? times(product, creal(a * multipliers[k]) - 1) : product;
  }
  return test == TEST_HEADING ? hy_station_heading(station) : product;
}

static gboolean changes_sign(const HyStation *a, const HyStation *b, Test test) {
  const double before = test_value(a, test), after = test_value(b, test);
  return (before < 0) != (after < 0) &&
         fmax(fabs(before), fabs(after)) > (test == TEST_PAIR ? 100 : 1) * TEST_NOISE;
}

/* The Illinois method. Each trial starts from the latest point before the root, since near a branch point
 * only a short step stays on its branch. NULL if no root is found. */
static HyStation *locate(Walk *walk, const HyStation *next, Test test) {
  const HyStation *ends[] = {walk->station, next};
  double values[] = {test_value(ends[0], test), test_value(ends[1], test)}, share = 1;
  g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func((GDestroyNotify)hy_station_free);
  guint best = 0;
  for (guint i = 0, last_side = 2; i < MAX_TRIALS; i++) {
    const double length = hy_station_distance(&walk->corrector, ends[0], ends[1]);
    HyStation *trial = hy_station_after(&walk->corrector, ends[0],
                                        share * length * values[0] / (values[0] - values[1]), NAN);
    share = trial != NULL ? 1 : share * 0.7;
    if (trial == NULL)
      continue;
    g_ptr_array_add(trials, trial);
    const double value = test_value(trial, test);
    const guint side = (value < 0) == (values[1] < 0);
    ends[side] = trial;
    values[side] = value;
    values[!side] /= side == last_side ? 2 : 1;
    last_side = side;
    best = fabs(value) < fabs(test_value(trials->pdata[best], test)) ? trials->len - 1 : best;
    if (fabs(value) < (test == TEST_HEADING ? TEST_ROOT / 10 : TEST_NOISE) || length < SHORTEST_STEP)
      break;
  }
  const gboolean is_found =
      trials->len > 0 && (test == TEST_HEADING || fabs(test_value(trials->pdata[best], test)) < TEST_ROOT);
  return is_found ? g_ptr_array_steal_index(trials, best) : NULL;
}

/* Two real multipliers whose product is 1 are a root of the same test. */
static gboolean has_pair_on_circle(const HyStation *station) {
  for (guint i = 0; i < station->floquet.count; i++)
    if (cimag(station->floquet.multipliers[i]) > 0 &&
        fabs(cabs(station->floquet.multipliers[i]) - 1) < TEST_ROOT)
      return TRUE;
  return FALSE;
}

static gboolean repeats_halfway(Walk *walk, const HyStation *station) {
  g_autofree HyAnchor *half = hy_anchor_copy(station->shot->anchor);
  if (!hy_anchor_repeat(half, 0.5) || !hy_corrector_move(&walk->corrector, station->value))
    return FALSE;
  g_autoptr(HyShot) shot = hy_shoot(&walk->corrector.shooter, half, FALSE);
  return hy_shot_closure(&walk->corrector.shooter, shot) < 10 * TEST_ROOT;
}

static gboolean was_met_before(const Walk *walk, const HyStation *fold) {
  for (guint i = 0; i < walk->branch->points->len; i++) {
    const HyBranchPoint *point = point_of(walk, i);
    if (point->bifurcation == HY_BIFURCATION_FOLD &&
        fabs(point->value - fold->value) < 1e-8 * walk->corrector.unit &&
        fabs(point->orbit->period - fold->orbit->period) <= 1e-6 * fold->orbit->period)
      return TRUE;
  }
  return FALSE;
}

static void add_bifurcation(Walk *walk, const HyStation *station, Test test, gboolean turns) {
  if (test == TEST_MINUS_ONE) {
    add_point(walk, station->value, station->orbit, HY_BIFURCATION_PERIOD_DOUBLING);
  } else if (test == TEST_PAIR) {
    if (has_pair_on_circle(station))
      add_point(walk, station->value, station->orbit, HY_BIFURCATION_TORUS);
  } else if (turns && repeats_halfway(walk, station)) {
    add_point(walk, station->value, station->orbit, HY_BIFURCATION_PERIOD_DOUBLING);
    end_with(walk, HY_BRANCH_HALVES);
  } else if (test == TEST_ONE && turns) {
    const gboolean closes = was_met_before(walk, station);
    add_point(walk, station->value, station->orbit, closes ? HY_BIFURCATION_NONE : HY_BIFURCATION_FOLD);
    if (closes)
      end_with(walk, HY_BRANCH_CLOSES);
  } else if (test == TEST_ONE || fabs(test_value(station, TEST_ONE)) < TEST_ROOT) {
    add_point(walk, station->value, station->orbit, HY_BIFURCATION_BRANCH_POINT);
  }
}

/* FALSE if one is there that only a shorter step can locate. */
static gboolean add_bifurcations(Walk *walk, const HyStation *next) {
  const HyStation *from = walk->station;
  const gboolean turns = changes_sign(from, next, TEST_HEADING);
  HyStation *found[N_TESTS] = {NULL};
  gboolean is_clear = TRUE;
  /* At the tip of a pitchfork the branch turns, and the multiplier only touches 1. */
  for (Test test = 0; test < N_TESTS; test++)
    if (changes_sign(from, next, test) && (test != TEST_HEADING || found[TEST_ONE] == NULL)) {
      found[test] = locate(walk, next, test);
      is_clear &= found[test] != NULL;
    }
  for (guint round = 0; round < N_TESTS; round++) {
    Test first = 0;
    for (Test test = 0; test < N_TESTS; test++)
      if (found[test] != NULL &&
          (found[first] == NULL || hy_station_distance(&walk->corrector, from, found[test]) <
                                       hy_station_distance(&walk->corrector, from, found[first])))
        first = test;
    g_autoptr(HyStation) station = g_steal_pointer(&found[first]);
    if (station != NULL && is_clear && !walk->is_over)
      add_bifurcation(walk, station, first, turns);
  }
  return is_clear;
}

/* Two bifurcations in one step would cancel in their test. */
static gboolean is_gentle(const HyStation *from, const HyStation *to) {
  for (guint i = 0; i < from->floquet.count; i++) {
    const double before = CLAMP(cabs(from->floquet.multipliers[i]), 0.5, 2),
                 after = CLAMP(cabs(to->floquet.multipliers[i]), 0.5, 2);
    if (fabs(log(after / before)) > MULTIPLIER_STEP)
      return FALSE;
  }
  return cblas_ddot((int)from->shot->size + 1, from->tangent, 1, to->tangent, 1) > LEAST_COSINE;
}

/* It lands on the goal if that is within reach. */
static HyStation *try_step(Walk *walk, double length) {
  const HyStation *from = walk->station;
  const double to = walk->corrector.request->to;
  const double left = (to - from->value) / (hy_station_heading(from) * walk->corrector.unit);
  const gboolean lands = left > 0 && left <= 1.2 * length;
  g_autoptr(HyStation) next =
      hy_station_after(&walk->corrector, from, lands ? left : length, lands ? to : NAN);
  return next != NULL && (next->value - to) * (from->value - to) >= 0 ? g_steal_pointer(&next) : NULL;
}

/* The least scaled speed on the orbit, for each period. */
static double find_least_speed(const HyShooter *shooter, const HyShot *shot) {
  const HyArc *arc = shot->arc;
  double least = INFINITY;
  for (gsize row = 1; row < arc->n_rows; row++) {
    const double time = hy_arc_t(arc, row) - hy_arc_t(arc, row - 1);
    double way = 0;
    for (guint i = 0; i < shooter->n_free; i++)
      way = fmax(way, fabs(hy_arc_columns(arc, row)[shooter->free[i]] -
                           hy_arc_columns(arc, row - 1)[shooter->free[i]]) /
                          shooter->scales[i]);
    least = time > FINE_STEP * shot->anchor->period ? fmin(least, way / time) : least;
  }
  return least * shot->anchor->period;
}

/* Whether the orbit all but stops somewhere, and its period was still growing when the parameter had stopped
 * moving. A canard does only the second. An orbit may also grow without bound, and its period with it. */
static gboolean slows_without_bound(const Walk *walk) {
  const HyStation *last = walk->station;
  if (last->orbit->period > ENDLESS * point_of(walk, 0)->orbit->period)
    return TRUE;
  if (find_least_speed(&walk->corrector.shooter, last->shot) > CRAWL)
    return FALSE;
  for (guint i = walk->branch->points->len; i-- > 0;) {
    if (fabs(point_of(walk, i)->value - last->value) > 1e-6 * fmax(fabs(last->value), walk->corrector.unit))
      break;
    if (last->orbit->period > 1.02 * point_of(walk, i)->orbit->period)
      return TRUE;
  }
  return FALSE;
}

/* The planes that stand for a conserved quantity hold only near the anchor that they were made for. */
static HyStation *station_at(Walk *walk, const HyAnchor *anchor, double value, double heading) {
  HyShooter *shooter = &walk->corrector.shooter;
  if (walk->branch->level_drifts) {
    g_autoptr(HyShot) shot = hy_shoot(shooter, anchor, TRUE);
    g_auto(HyFloquet) floquet = {0};
    if (!shot->is_whole || !hy_floquet_init(&floquet, shooter, shot, (int)walk->corrector.n_conserved))
      return NULL;
    hy_family_use_planes(shooter, shot, &floquet, anchor);
  }
  return hy_station_at(&walk->corrector, anchor, value, heading);
}

/* Takes new scales, levels and if need be a new anchor from the latest station. */
static void take_stock(Walk *walk) {
  HyCorrector *corrector = &walk->corrector;
  HyShooter *shooter = &corrector->shooter;
  HyStation *station = walk->station;
  const gsize size = station->shot->size;
  hy_corrector_move(corrector, station->value);
  g_autofree HyAnchor *calmer = hy_shot_find_calmer_anchor(shooter, station->shot);
  /* Near a fold the parameter would not tell which way is on. */
  if (calmer != NULL && fabs(hy_station_heading(station)) > FINE_STEP) {
    HyStation *moved = station_at(walk, calmer, station->value, hy_station_heading(station));
    if (moved != NULL) {
      hy_station_free(station);
      walk->station = station = moved;
    }
  }
  if (walk->branch->level_drifts)
    hy_family_use_planes(shooter, station->shot, &station->floquet, station->shot->anchor);

  for (gsize i = 0; i < size; i++)
    station->tangent[i] *= shooter->scales[i];
  station->tangent[size] *= corrector->unit;
  for (guint i = 0; i < shooter->n_free; i++)
    shooter->floors[shooter->free[i]] = fmax(shooter->floors[shooter->free[i]], shooter->scales[i] / 10);
  hy_shooter_rescale(shooter, station->shot);
  corrector->unit = fmax(fabs(corrector->request->to - walk->from), fabs(station->value - walk->from));
  for (gsize i = 0; i < size; i++)
    station->tangent[i] /= shooter->scales[i];
  station->tangent[size] /= corrector->unit;
  cblas_dscal((int)size + 1, 1 / cblas_dnrm2((int)size + 1, station->tangent, 1), station->tangent, 1);
}

/* Where an event becomes a touch, a multiplier has a pole, and Newton's method cannot get all the way there.
 * So the parameter is extrapolated to 1 / multiplier = 0, by a line and by a parabola. NaN unless they agree.
 */
static double find_pole(const Walk *walk) {
  double u[3] = {0}, values[3] = {0};
  guint count = 0;
  for (guint i = walk->branch->points->len; i-- > 0 && count < 3;) {
    const HyOrbit *orbit = point_of(walk, i)->orbit;
    u[count] = orbit->n_multipliers > 0 ? 1 / cabs(orbit->multipliers[0]) : 1;
    values[count] = point_of(walk, i)->value;
    if (!(u[count] < 1 / POLE) || (count > 0 && u[count] < u[count - 1]))
      return NAN;
    count += count == 0 || u[count] > 1.3 * u[count - 1];
  }
  if (count < 3 || walk->station->shot->arc->n_jumps + walk->station->shot->arc->switches->len == 0)
    return NAN;
  const double slope = (values[1] - values[0]) / (u[1] - u[0]);
  const double bend = ((values[2] - values[1]) / (u[2] - u[1]) - slope) / (u[2] - u[0]) * u[0] * u[1];
  const double pole = values[0] - slope * u[0] + bend, to = walk->corrector.request->to;
  return fabs(bend) < POLE_ERROR * fmax(fabs(values[0]), walk->corrector.unit) &&
                 (pole - to) * (values[0] - to) > 0
             ? pole
             : NAN;
}

/* Takes `next`. */
static void advance(Walk *walk, HyStation *next) {
  const double to = walk->corrector.request->to;
  hy_station_free(walk->station);
  walk->station = next;
  if (walk->is_over)
    return;
  add_point(walk, next->value, next->orbit, HY_BIFURCATION_NONE);
  take_stock(walk);
  const double value = walk->station->value,
               extent = hy_shot_extent(&walk->corrector.shooter, walk->station->shot);
  walk->largest_extent = fmax(walk->largest_extent, extent);
  /* A longer step could pass through the point, and come back along the same branch. */
  walk->step = fmin(walk->step, extent / 8 + (extent >= walk->largest_extent / 2) * LONGEST_STEP);
  const double pole = find_pole(walk);
  if (!isnan(pole) && !slows_without_bound(walk)) {
    add_point(walk, pole, walk->station->orbit, HY_BIFURCATION_GRAZING);
    end_with(walk, HY_BRANCH_GRAZES);
  } else if (value == to)
    end_with(walk, HY_BRANCH_REACHED);
  else if (extent < SHRUNK * walk->largest_extent)
    end_with(walk, HY_BRANCH_SHRINKS);
  else if (fabs(value - walk->from) > FURTHEST_BACK * fmax(fabs(to - walk->from), fabs(walk->from)))
    end_with(walk, HY_BRANCH_LEAVES);
  else if (walk->branch->points->len >= HY_MAX_BRANCH_POINTS)
    end_with(walk, HY_BRANCH_TOO_LONG);
}

/* How far the map and its derivative are from the latest station's, a short way along its tangent. */
static double find_change(Walk *walk, double length) {
  HyShooter *shooter = &walk->corrector.shooter;
  const HyStation *last = walk->station;
  if (!hy_corrector_move(&walk->corrector,
                         last->value + length * hy_station_heading(last) * walk->corrector.unit))
    return NAN;
  g_autofree HyAnchor *anchor = hy_shot_moved(shooter, last->shot, last->tangent, length);
  g_autoptr(HyShot) shot = hy_shoot(shooter, anchor, TRUE);
  if (!shot->is_whole)
    return NAN;
  g_autoptr(gsl_matrix) here = hy_shot_scaled_map(shooter, last->shot),
                        there = hy_shot_scaled_map(shooter, shot);
  gsl_matrix_sub(there, here);
  return hy_shot_closure(shooter, shot) + hy_largest(there->data, there->size1 * there->size2);
}

/* A border within g, as of a saturation, is no event of the solver. It shows as a change ahead that has no
 * like behind. */
static gboolean is_at_border(Walk *walk) {
  return walk->station->shot->anchor->n_jumps > 0 &&
         find_change(walk, STEP_ACROSS / 10) >
             LEAP * fmax(find_change(walk, -STEP_ACROSS / 10), STEP_ACROSS / 10);
}

/* The branch may have a corner there, so the step is one of the parameter. */
static HyStation *step_across(Walk *walk, gboolean is_border) {
  const HyStation *last = walk->station;
  const double heading = hy_station_heading(last), to = walk->corrector.request->to;
  double value = last->value + copysign(STEP_ACROSS * walk->corrector.unit, heading);
  value = (value - to) * (last->value - to) > 0 ? value : to;
  if (!hy_corrector_move(&walk->corrector, value))
    return NULL;
  g_autoptr(HyStation) beyond = station_at(walk, last->shot->anchor, value, heading);
  if (beyond == NULL || (!is_border && hy_shots_have_same_events(last->shot, beyond->shot)) ||
      hy_anchor_distance(&walk->corrector.shooter, last->shot->anchor, beyond->shot->anchor) > FIRST_STEP)
    return NULL;
  return g_steal_pointer(&beyond);
}

/* The steps have shrunk to nothing. */
static void cross_or_end(Walk *walk) {
  const HyStation *last = walk->station;
  const gboolean is_border = is_at_border(walk);
  if (slows_without_bound(walk)) {
    end_with(walk, HY_BRANCH_SLOWS);
  } else if (!walk->corrector.met_other_events && !is_border) {
    end_with(walk, HY_BRANCH_LOST);
  } else {
    add_point(walk, last->value, last->orbit, HY_BIFURCATION_GRAZING);
    g_autoptr(HyStation) beyond = step_across(walk, is_border);
    walk->step = STEP_ACROSS;
    if (beyond != NULL)
      advance(walk, g_steal_pointer(&beyond));
    else
      end_with(walk, HY_BRANCH_GRAZES);
  }
}

/* A period that does not follow the parameter shows at the first step, which spares checking the others. */
static gboolean is_detuned(Walk *walk, const HyStation *next) {
  return walk->branch->points->len == 1 &&
         !hy_shot_repeats_with_forcing(&walk->corrector.shooter, next->shot, &next->floquet);
}

static void take_step(Walk *walk) {
  if (walk->step > FINE_STEP)
    walk->corrector.met_other_events = FALSE;
  g_autoptr(HyStation) next = try_step(walk, walk->step);
  if (hy_shooter_is_cancelled(&walk->corrector.shooter)) {
    end_with(walk, HY_BRANCH_CANCELED);
  } else if (next != NULL && is_detuned(walk, next)) {
    end_with(walk,
             hy_shooter_is_cancelled(&walk->corrector.shooter) ? HY_BRANCH_CANCELED : HY_BRANCH_DETUNED);
  } else if (next != NULL && hy_shots_have_same_events(walk->station->shot, next->shot) &&
             (walk->step <= FINE_STEP || is_gentle(walk->station, next)) && add_bifurcations(walk, next)) {
    walk->step = fmin(LONGEST_STEP, walk->step * (next->n_iterations <= 3 ? 1.5 : 1.2));
    advance(walk, g_steal_pointer(&next));
  } else if ((walk->step /= 3) < SHORTEST_STEP) {
    cross_or_end(walk);
  }
}

static HyStation *begin(Walk *walk, const HyOrbit *orbit) {
  HyCorrector *corrector = &walk->corrector;
  HyShooter *shooter = &corrector->shooter;
  g_autoptr(HyShot) shot = hy_shoot(shooter, orbit->anchor, TRUE);
  if (!shot->is_whole)
    return NULL;
  /* A state that has died out, or rests at 0, may yet come alive. */
  for (guint i = 0; i < shot->anchor->n_states; i++)
    shooter->floors[i] = SHRUNK * fabs(shooter->inputs->x0[i]);
  hy_shooter_rescale(shooter, shot);
  walk->largest_extent = hy_shot_extent(shooter, shot);
  g_auto(HyFloquet) floquet = {0};
  if (!hy_floquet_init(&floquet, shooter, shot, (int)orbit->n_conserved))
    return NULL;
  walk->branch->level_drifts =
      floquet.conserved != NULL && !hy_family_use_outputs(shooter, shot, &floquet, shot->anchor);
  return station_at(walk, orbit->anchor, walk->from, corrector->request->to - walk->from);
}

HyBranch *hy_orbit_follow(HySolver *solver, HyOrbit *orbit, const HyBranchRequest *request) {
  HyInputs *inputs = hy_settings_resolve(request->settings, NULL);
  const gboolean is_forced = hy_system_is_forced(hy_solver_system(solver));
  g_assert(inputs != NULL && request->slot < inputs->n_parameters &&
           (request->forcing != NULL || !is_forced));
  const double from = inputs->parameters[request->slot];
  Walk walk = {{.request = request,
                .inputs = inputs,
                .unit = fabs(request->to - from),
                .n_conserved = orbit->n_conserved},
               g_new0(HyBranch, 1),
               .from = from,
               .step = FIRST_STEP};
  walk.branch->points = g_array_new(FALSE, FALSE, sizeof(HyBranchPoint));
  g_array_set_clear_func(walk.branch->points, clear_point);
  hy_shooter_init(&walk.corrector.shooter, solver, inputs,
                  is_forced ? request->forcing(request->settings, request->data) : 0, &request->watch);
  add_point(&walk, from, orbit, HY_BIFURCATION_NONE);
  if (from == request->to)
    end_with(&walk, HY_BRANCH_REACHED);
  else if ((walk.station = begin(&walk, orbit)) == NULL)
    end_with(&walk, hy_shooter_is_cancelled(&walk.corrector.shooter) ? HY_BRANCH_CANCELED : HY_BRANCH_LOST);
  while (!walk.is_over)
    take_step(&walk);
  hy_station_free(walk.station);
  hy_corrector_clear(&walk.corrector);
  return walk.branch;
}
