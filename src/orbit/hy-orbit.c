/* The search: from a guess to a checked orbit, and the three ways to come by guesses. */
#include "base/hy-number.h"
#include "orbit/parts/hy-excuse.h"
#include "orbit/parts/hy-family.h"
#include "orbit/parts/hy-recurrence.h"
#include "orbit/parts/hy-result.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* An orbit whose states range over less than this, or this share of the guess's range, is an equilibrium. */
#define NO_EXTENT 1e-7
#define COLLAPSED 1e-2
/* A part of the period that closes this well is the period. */
#define REPEATS 1e-6
/* How near the solution must have come to an orbit: to end early, for one that does not attract, and at all.
 */
#define SETTLED 1e-4
#define ON_ORBIT 1e-6
#define NEARBY 0.3
/* The solution is looked at after this share of the spans, and then after this many times more. */
#define FIRST_SHARE (1.0 / 512)
#define STAGE_GROWTH 8
#define FEWEST_JUMPS 16
#define MAX_GUESSES 5
#define MAX_DOUBLINGS 3
/* A state that dies out keeps this share of its largest size as its scale. */
#define FADED 1e-3

G_DEFINE_QUARK(hy_orbit_error, hy_orbit_error)

typedef enum {
  FOUND,
  MISSED, /* the guess does not make the jumps, or does not come back to its modes */
  DIVERGED,
  COLLAPSES,
  HAS_NO_DERIVATIVE,
} Outcome;

typedef struct {
  HyShooter shooter;
  /* Of the latest guess */
  HyShot *shot;
  HyFloquet floquet;
  HyLevelResult level;
  double distance; /* of the guess from being that orbit */
  gboolean is_nearby;
} Search;

static void search_clear(Search *search) {
  hy_shot_free(search->shot);
  hy_floquet_clear(&search->floquet);
  hy_shooter_clear(&search->shooter);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

gboolean hy_system_is_forced(const HySystem *system) {
  for (guint slot = 0; slot < hy_variables_slot_count(&system->states); slot++)
    if (hy_state_time_rate(system, slot) != HY_NODE_ZERO)
      return TRUE;
  return (hy_system_uses(system) & HY_USES_TIME) != 0;
}

static gboolean polish_from(Search *search, const HyAnchor *anchor) {
  hy_shot_replace(&search->shot, hy_shoot(&search->shooter, anchor, TRUE));
  return search->shot->is_whole && hy_newton(&search->shooter, &search->shot);
}

/* Into how many equal parts the period might fall. */
static guint count_parts(const HyShooter *shooter, const HyShot *shot) {
  const HyAnchor *anchor = shot->anchor;
  if (!hy_shooter_seeks_period(shooter, anchor))
    return anchor->n_jumps > 0 ? anchor->n_jumps : (guint)anchor->n_cycles;
  g_autoptr(GArray) returns = hy_find_returns_after(shot->arc, shooter->roles, shooter->turns);
  double parts =
      returns->len > 0 ? round(anchor->period / g_array_index(returns, HyReturn, 0).period) + 1 : 1;
  /* A steady spin is solved in steps that pass over its returns. */
  for (guint slot = 0; slot < anchor->n_states; slot++)
    parts = fmax(parts, fmin(fabs(hy_shot_count_turns(shooter, shot, slot)), HY_MAX_ORBIT_JUMPS));
  return (guint)parts;
}

/* The anchor for the least period, or NULL if the shot has it. */
static HyAnchor *shorten(HyShooter *shooter, const HyShot *shot) {
  const HyAnchor *anchor = shot->anchor;
  for (guint parts = count_parts(shooter, shot); parts > 1; parts--) {
    g_autofree HyAnchor *part = hy_anchor_copy(anchor);
    if (!hy_anchor_repeat(part, 1.0 / parts))
      continue;
    g_autoptr(HyShot) trial = hy_shoot(shooter, part, FALSE);
    if (hy_shot_closure(shooter, trial) < REPEATS)
      return g_steal_pointer(&part);
  }
  return NULL;
}

static gboolean find_multipliers(Search *search, int n_conserved) {
  hy_floquet_clear(&search->floquet);
  return hy_floquet_init(&search->floquet, &search->shooter, search->shot, n_conserved);
}

/* Takes the first shot, and the scales from it. */
static gboolean aim(Search *search, const HyAnchor *guess) {
  hy_shooter_drop_levels(&search->shooter);
  hy_shot_replace(&search->shot, hy_shoot(&search->shooter, guess, TRUE));
  if (search->shot->is_whole)
    hy_shooter_rescale(&search->shooter, search->shot);
  search->distance = hy_shot_miss(&search->shooter, search->shot);
  return search->shot->is_whole;
}

static gboolean close_first_shot(Search *search, const HyAnchor *guess) {
  HyShooter *shooter = &search->shooter;
  if (!hy_family_presume(shooter, search->shot))
    return hy_newton(shooter, &search->shot);
  const gboolean closes = hy_newton(shooter, &search->shot);
  hy_shooter_drop_levels(shooter);
  return closes || polish_from(search, guess);
}

/* A state that is dying out is far from the orbit beside its present size, but not beside what it has been.
 */
static gboolean is_nearby(const HyShooter *shooter, const HyAnchor *a, const HyAnchor *b) {
  for (guint i = 0; i < shooter->n_free; i++) {
    const guint slot = shooter->free[i];
    if (fabs(a->x[slot] - b->x[slot]) >
        NEARBY * fmax(shooter->scales[i], shooter->floors[slot] / sqrt(FADED)))
      return FALSE;
  }
  return TRUE;
}

/* Goes on from the first shot. */
static Outcome converge(Search *search, const HyAnchor *guess) {
  HyShooter *shooter = &search->shooter;
  const double least_extent = fmax(NO_EXTENT, COLLAPSED * hy_shot_extent(shooter, search->shot));
  /* A map's cycle that shrinks to a point is its fixed point, which has multipliers. */
  const gboolean is_map = !shooter->has_flow;
  const gboolean closes =
      (is_map || hy_shot_extent(shooter, search->shot) > NO_EXTENT) && close_first_shot(search, guess);
  if (!is_map && hy_shot_extent(shooter, search->shot) <= least_extent)
    return COLLAPSES;
  if (!closes)
    return DIVERGED;
  search->distance = fmax(search->distance, hy_anchor_distance(shooter, guess, search->shot->anchor));
  search->is_nearby = is_nearby(shooter, guess, search->shot->anchor);

  g_autofree HyAnchor *shorter = shorten(shooter, search->shot);
  if (shorter != NULL && !polish_from(search, shorter))
    return DIVERGED;
  search->level = HY_LEVEL_KEPT;
  if (find_multipliers(search, -1) && search->floquet.conserved != NULL) {
    g_autofree HyAnchor *start = hy_anchor_copy(search->shot->anchor);
    memcpy(start->x, guess->x, guess->n_states * sizeof(double));
    start->phase = guess->phase;
    search->level = hy_family_pick(shooter, &search->shot, &search->floquet, start);
    if (search->level == HY_LEVEL_LOST)
      return DIVERGED;
    if (search->level != HY_LEVEL_OUTPUT)
      hy_shooter_drop_levels(shooter);
  }
  g_autofree HyAnchor *calmer = hy_shot_find_calmer_anchor(shooter, search->shot);
  if (calmer != NULL && !polish_from(search, calmer))
    return DIVERGED;
  return find_multipliers(search, -1) ? FOUND : HAS_NO_DERIVATIVE;
}

static Outcome try_guess(Search *search, const HyAnchor *guess) {
  return aim(search, guess) ? converge(search, guess) : MISSED;
}

static void take_floors(HyShooter *shooter, const HyArc *arc) {
  for (gsize row = 0; row < arc->n_rows; row++)
    for (guint i = 0; i < arc->n_states; i++)
      shooter->floors[i] = fmax(shooter->floors[i],
                                FADED * fabs(hy_less_turns(hy_arc_columns(arc, row)[i], shooter->turns[i])));
}

/* Settling */

/* Whether the shot magnifies so much that no solution could be settling on it, as in chaos. */
static gboolean is_hopeless(const Search *search) {
  const gsl_matrix *map = search->shot->map;
  g_autofree double complex *values = g_new0(double complex, search->shot->size + 1);
  return search->distance > ON_ORBIT && map != NULL && (!hy_spectrum(map, values) || cabs(values[0]) > 8);
}

/* Just past a period doubling the solution all but repeats after half its period, so an orbit that flips its
 * neighbours is tried again at twice the length. */
static Outcome try_return(Search *search, const HyArc *arc, HyReturn cycle, gboolean is_final) {
  const double end = hy_arc_t(arc, cycle.n_jumps > 0 ? arc->jump_rows[arc->n_jumps - 1] : arc->n_rows - 1);
  const gsize row = hy_arc_calmest_row(arc, end - cycle.period, end);
  for (guint i = 0; i <= MAX_DOUBLINGS; i++) {
    g_autofree HyAnchor *guess = hy_anchor_at(&search->shooter, arc, row, &cycle, 0);
    if (!aim(search, guess) || is_hopeless(search))
      return MISSED;
    const Outcome outcome = converge(search, guess);
    if (outcome != FOUND)
      return outcome == HAS_NO_DERIVATIVE && search->distance > SETTLED ? DIVERGED : outcome;
    const double radius = hy_floquet_radius(&search->floquet);
    if (hy_shot_is_one_step(&search->shooter, search->shot) && (radius <= 1 || search->distance < ON_ORBIT))
      return COLLAPSES;
    if (radius < 1 - HY_NEUTRAL)
      return (is_final ? search->is_nearby : search->distance < SETTLED) ? FOUND : MISSED;
    if (search->distance < ON_ORBIT && (is_final || radius < 1 + HY_SINGULAR))
      return FOUND;
    if (creal(search->floquet.multipliers[0]) > -1)
      break;
    cycle = (HyReturn){2 * cycle.period, 2 * cycle.n_cycles, 2 * cycle.n_jumps};
  }
  return MISSED;
}

static Outcome try_solution(Search *search, const HyArc *arc, gboolean is_final) {
  g_autoptr(GArray) returns =
      hy_find_returns(arc, search->shooter.roles, search->shooter.turns, search->shooter.forcing);
  take_floors(&search->shooter, arc);
  Outcome furthest = MISSED;
  for (guint i = 0; i < MIN(returns->len, is_final ? MAX_GUESSES : 1); i++) {
    const HyReturn cycle = g_array_index(returns, HyReturn, returns->len - 1 - i);
    const Outcome outcome = cycle.is_close || is_final ? try_return(search, arc, cycle, is_final) : MISSED;
    if (outcome == FOUND || outcome == HAS_NO_DERIVATIVE)
      return outcome;
    furthest = MAX(furthest, outcome);
  }
  return furthest;
}

static gboolean fail_without_derivative(GError **error) {
  g_set_error_literal(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_NEWTON,
                      _("Newton's method closes an orbit, but it has no multipliers: it grazes a surface, or "
                        "the model has no derivative somewhere on it"));
  return FALSE;
}

static gboolean settle(Search *search, const HyArc *solution, gboolean is_tight, GError **error) {
  HyShooter *shooter = &search->shooter;
  const double *tspan = shooter->inputs->options.tspan, *jspan = shooter->inputs->options.jspan;
  for (double share = solution != NULL ? 1 : FIRST_SHARE;; share *= STAGE_GROWTH) {
    const double n_jumps = fmax(FEWEST_JUMPS, ceil(share * (jspan[1] - jspan[0])));
    const HyLeg leg = {shooter->inputs->x0,
                       {tspan[0], share < 1 ? tspan[0] + share * (tspan[1] - tspan[0]) : tspan[1]},
                       {jspan[0], fmin(jspan[1], jspan[0] + n_jumps)},
                       is_tight,
                       .shows_progress = TRUE};
    g_autoptr(HyArc) solved = solution == NULL ? hy_shooter_solve(shooter, &leg) : NULL;
    const HyArc *arc = solution != NULL ? solution : solved;
    if (!hy_check_ending(arc, share >= 1, error))
      return FALSE;
    const Outcome outcome = try_solution(search, arc, share >= 1);
    if (outcome == HAS_NO_DERIVATIVE)
      return fail_without_derivative(error);
    if (outcome == FOUND) {
      /* With no output to hold it, the conserved value has drifted with the errors of the solution. */
      const gboolean has_drifted = search->floquet.conserved != NULL && search->level != HY_LEVEL_OUTPUT;
      return !has_drifted || is_tight || settle(search, NULL, TRUE, error);
    }
    if (share >= 1) {
      hy_excuse_unsettled(shooter, arc, outcome == COLLAPSES, error);
      return FALSE;
    }
  }
}

/* From the initial state */

static void add_guess(GPtrArray *guesses, const HyShooter *shooter, const HyArc *arc, gsize row,
                      guint n_jumps) {
  const gsize n_before = (gsize)(hy_arc_j(arc, row) - hy_arc_j(arc, 0));
  if (n_before + n_jumps > arc->n_jumps)
    return;
  const double start = hy_arc_t(arc, n_before > 0 ? arc->jump_rows[n_before - 1] : 0);
  const double period = hy_arc_t(arc, arc->jump_rows[n_before + n_jumps - 1]) - start;
  const HyReturn cycle = {period, shooter->forcing > 0 ? fmax(1, round(period / shooter->forcing)) : 0,
                          n_jumps};
  if (period > 0 || !shooter->has_flow)
    g_ptr_array_add(guesses, hy_anchor_at(shooter, arc, row, &cycle, 0));
}

/* The initial state may be just after a jump, or anywhere else; then the first jump leads to the section. */
static void guess_with_jumps(GPtrArray *guesses, const HyShooter *shooter, const HyArc *arc, guint n_jumps) {
  const double end = hy_arc_t(arc, arc->n_rows - 1);
  gsize row = hy_arc_find_t(arc, nextafter(hy_arc_t(arc, 0), INFINITY)) - 1;
  if (!shooter->has_flow)
    add_guess(guesses, shooter, arc, 0, n_jumps);
  for (guint i = 0; i < 2 && hy_arc_t(arc, row) < end; i++) {
    const gsize next = MIN(hy_arc_find_j(arc, hy_arc_j(arc, row) + 1), arc->n_rows - 1);
    g_autoptr(GArray) pieces = hy_arc_pieces(arc, hy_arc_t(arc, row), hy_arc_t(arc, next));
    add_guess(guesses, shooter, arc, hy_arc_row_within(arc, g_array_index(pieces, HyPiece, 0), 0.1), n_jumps);
    row = hy_arc_find_t(arc, nextafter(hy_arc_t(arc, next), INFINITY)) - 1;
  }
}

static void guess_without_jumps(GPtrArray *guesses, const HyShooter *shooter, const HyArc *arc) {
  const double start = hy_arc_t(arc, 0), forcing = shooter->forcing;
  if (forcing > 0) {
    g_ptr_array_add(guesses, hy_anchor_at(shooter, arc, 0, &(HyReturn){forcing, 1}, 0));
    return;
  }
  g_autoptr(GArray) returns = hy_find_returns_after(arc, shooter->roles, shooter->turns);
  for (guint i = 0; i < MIN(returns->len, MAX_GUESSES); i++) {
    const HyReturn *cycle = &g_array_index(returns, HyReturn, i);
    g_autoptr(GArray) pieces = hy_arc_pieces(arc, start, start + cycle->period);
    const gsize row = pieces->len > 1 ? hy_arc_row_within(arc, g_array_index(pieces, HyPiece, 0), 0.1) : 0;
    g_ptr_array_add(guesses, hy_anchor_at(shooter, arc, row, cycle, 0));
  }
}

static gboolean fail_from_start(const HyArc *arc, guint n_jumps, guint n_guesses, Outcome outcome,
                                GError **error) {
  if (outcome == HAS_NO_DERIVATIVE)
    return fail_without_derivative(error);
  if (n_guesses == 0 && !hy_check_ending(arc, TRUE, error))
    return FALSE;
  if (outcome == COLLAPSES)
    g_set_error_literal(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_EQUILIBRIUM,
                        _("no orbit: Newton's method leads from the initial state to an equilibrium"));
  else if (n_guesses == 0 && n_jumps == 0)
    g_set_error_literal(
        error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_NEWTON,
        _("no orbit: Newton's method has no start, since the flow does not come back near the "
          "initial state within tspan"));
  else if (n_guesses == 0)
    g_set_error(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_NEWTON,
                _("no orbit: Newton's method has no start, since the solution makes only %zu of the %u jumps "
                  "within tspan"),
                MIN(arc->n_jumps, n_jumps - 1), n_jumps);
  else
    g_set_error_literal(
        error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_NEWTON,
        outcome == MISSED ? _("no orbit: Newton's method has no start, since with that many jumps the "
                              "solution does not come back to the flow that it began in; try another number")
                          : _("no orbit: Newton's method does not converge from the initial state; start "
                              "nearer to the orbit, or try another number of jumps"));
  return FALSE;
}

static gboolean shoot_from_start(Search *search, guint n_jumps, GError **error) {
  HyShooter *shooter = &search->shooter;
  const double *tspan = shooter->inputs->options.tspan;
  const double end = n_jumps == 0 && shooter->forcing > 0 ? tspan[0] + shooter->forcing : tspan[1];
  const HyLeg leg = {
      shooter->inputs->x0, {tspan[0], end}, {0, 2.0 * n_jumps + 2}, TRUE, .shows_progress = TRUE};
  g_autoptr(HyArc) arc = hy_shooter_solve(shooter, &leg);
  g_autoptr(GPtrArray) guesses = g_ptr_array_new_with_free_func(g_free);
  if (n_jumps > 0)
    guess_with_jumps(guesses, shooter, arc, n_jumps);
  else
    guess_without_jumps(guesses, shooter, arc);
  /* The one that closes better is likelier to lead to the orbit that was meant. */
  if (n_jumps > 0 && guesses->len == 2) {
    aim(search, guesses->pdata[1]);
    const double second = search->distance;
    aim(search, guesses->pdata[0]);
    if (second < search->distance / 4)
      g_ptr_array_add(guesses, g_ptr_array_steal_index(guesses, 0));
  }
  Outcome furthest = MISSED;
  for (guint i = 0; i < guesses->len; i++) {
    const Outcome outcome = try_guess(search, guesses->pdata[i]);
    if (outcome == FOUND)
      return TRUE;
    furthest = MAX(furthest, outcome);
  }
  return fail_from_start(arc, n_jumps, guesses->len, furthest, error);
}

/* From an earlier orbit. A family is left to the initial state, which says which of its orbits is meant. */
static gboolean start_warm(Search *search, const HyOrbit *start) {
  if (start == NULL || start->n_conserved > 0 ||
      (start->anchor->n_cycles > 0) != (search->shooter.forcing > 0))
    return FALSE;
  g_autofree HyAnchor *guess = hy_anchor_copy(start->anchor);
  g_return_val_if_fail(guess->n_states == search->shooter.inputs->n_states, FALSE);
  /* A mode that no jump sets is a constant, which the initial state gives. */
  for (guint i = 0; i < guess->n_states; i++)
    if (search->shooter.roles[i] == HY_ROLE_MODE && start->low[i] == start->high[i] &&
        guess->x[i] != search->shooter.inputs->x0[i])
      return FALSE;
  return try_guess(search, guess) == FOUND && search->floquet.conserved == NULL;
}

/* The result */

static GStrv make_notes(Search *search, const HyOrbitRequest *request) {
  g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
  if (request->counts_jumps && search->shot->anchor->n_jumps < request->jump_count)
    g_strv_builder_add(notes, _("The orbit repeats itself after fewer jumps than were asked for."));
  g_auto(GStrv) names = hy_variables_slot_names(&search->shooter.system->states);
  for (guint slot = 0; names[slot] != NULL; slot++) {
    const double way =
        hy_shot_count_turns(&search->shooter, search->shot, slot) * search->shooter.turns[slot];
    g_autofree char *note =
        g_strdup_printf(_("In each period %s moves on by %s, which the model cannot tell from 0."),
                        names[slot], HY_ROUNDED(way, 7));
    if (way != 0)
      g_strv_builder_add(notes, note);
  }
  if (search->level == HY_LEVEL_NEAR)
    g_strv_builder_add(notes,
                       _("A quantity is conserved, and the orbit keeps its initial value only roughly. "
                         "Make that quantity an output to have it kept exactly."));
  if (!hy_shot_is_smooth(&search->shooter, search->shot))
    g_strv_builder_add(notes, _("Some solutions next to the orbit do not follow its multipliers, so these do "
                                "not settle its stability. It grazes a surface, or meets two at once."));
  return g_strv_builder_end(notes);
}

static HyOrbit *finish(Search *search, const HyOrbitRequest *request, GError **error) {
  HyShooter *shooter = &search->shooter;
  if (!hy_shot_repeats_with_forcing(shooter, search->shot, &search->floquet)) {
    g_set_error(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_REFUSED,
                _("no orbit: the model does not repeat itself in t with the period %s; give that period "
                  "exactly, as in 2*pi/omega"),
                HY_ROUNDED(shooter->forcing, 10));
    return NULL;
  }
  g_autoptr(HyOrbit) orbit = hy_orbit_new(shooter, search->shot, &search->floquet);
  g_strfreev(orbit->notes);
  orbit->notes = make_notes(search, request);
  if (hy_orbit_trace(orbit, shooter, search->shot))
    return g_steal_pointer(&orbit);
  g_set_error_literal(
      error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_NEWTON,
      _("Newton's method closes an orbit, but a solution cannot follow it for a whole period: "
        "it is too unstable, or its arc passes maxmemory"));
  return NULL;
}

HyOrbit *hy_orbit_find(HySolver *solver, const HyInputs *inputs, const HyOrbitRequest *request,
                       GError **error) {
  request = request != NULL ? request : &(HyOrbitRequest){0};
  g_return_val_if_fail(request->jump_count <= HY_MAX_ORBIT_JUMPS, NULL);
  if (!hy_check_model(hy_solver_system(solver), inputs, request->forcing, error))
    return NULL;
  g_auto(Search) search = {0};
  hy_shooter_init(&search.shooter, solver, inputs, request->forcing, &request->watch);
  g_autoptr(GError) failure = NULL;
  const gboolean is_found = start_warm(&search, request->start) ||
                            (request->counts_jumps ? shoot_from_start(&search, request->jump_count, &failure)
                                                   : settle(&search, request->solution, FALSE, &failure));
  g_autoptr(HyOrbit) orbit = is_found ? finish(&search, request, &failure) : NULL;
  if (hy_shooter_is_cancelled(&search.shooter)) {
    hy_excuse_cancelled(error);
    return NULL;
  }
  if (orbit == NULL)
    g_propagate_error(error, g_steal_pointer(&failure));
  return g_steal_pointer(&orbit);
}
