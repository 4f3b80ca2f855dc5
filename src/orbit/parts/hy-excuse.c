#include "orbit/parts/hy-excuse.h"

#include "arc/hy-arc-summary.h"
#include "base/hy-number.h"
#include "orbit/parts/hy-recurrence.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Swings that are down to this share of the largest, and still shrink, are coming to rest. */
#define RESTING 1e-3
#define SHRINKING 0.9
/* A steady drift makes a quarter of its whole way in each quarter of the time. */
#define DRIFTING 0.1

static gboolean refuse(GError **error, HyOrbitError code, const char *message) {
  g_set_error_literal(error, HY_ORBIT_ERROR, (int)code, message);
  return FALSE;
}

gboolean hy_check_model(const HySystem *system, const HyInputs *inputs, double forcing, GError **error) {
  const HyUses uses = hy_system_uses(system);
  if (uses & HY_USES_RANDOM)
    return refuse(error, HY_ORBIT_ERROR_REFUSED,
                  _("the model's jumps are random, so no solution repeats itself; put a fixed number in the "
                    "place of each random one"));
  if (inputs->options.priority == HY_PRIORITY_RANDOM)
    return refuse(error, HY_ORBIT_ERROR_REFUSED,
                  _("the priority is random, so no solution repeats itself; give it to jumps or to flows"));
  if (system->has_noise)
    return refuse(error, HY_ORBIT_ERROR_REFUSED,
                  _("the model has noise, so no solution repeats itself; put a fixed number in its place"));
  if (inputs->options.blocks == HY_BLOCKS_RANDOM && system->blocks[HY_BLOCK_JUMP]->len > 1)
    return refuse(
        error, HY_ORBIT_ERROR_REFUSED,
        _("the jump blocks are chosen at random, so no solution repeats itself; set blocks to 'first'"));
  if (uses & HY_USES_JUMP_COUNT)
    return refuse(error, HY_ORBIT_ERROR_REFUSED,
                  _("the model reads j, which never comes back; keep what it needs in a state, as in "
                    "`k+ = mod(k + 1, 2)`"));
  if (inputs->n_states > HY_MAX_ORBIT_STATES) {
    g_set_error(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_REFUSED,
                _("the model has %u states, and orbits are found for at most %u"), inputs->n_states,
                HY_MAX_ORBIT_STATES);
    return FALSE;
  }
  if ((forcing > 0 && isfinite(forcing)) || !hy_system_is_forced(system))
    return TRUE;
  if (uses & HY_USES_TIME)
    return refuse(error, HY_ORBIT_ERROR_NEEDS_PERIOD,
                  _("the model reads t, so an orbit needs the period of that forcing"));
  g_auto(GStrv) names = hy_variables_slot_names(&system->states);
  guint slot = 0;
  while (hy_state_time_rate(system, slot) == HY_NODE_ZERO)
    slot++;
  g_set_error(
      error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_NEEDS_PERIOD,
      _("the model reads `%s`, a clock that is never reset, so an orbit needs the period of that forcing"),
      names[slot]);
  return FALSE;
}

void hy_excuse_cancelled(GError **error) {
  refuse(error, HY_ORBIT_ERROR_CANCELED, _("the search for an orbit was cancelled"));
}

gboolean hy_check_ending(const HyArc *arc, gboolean heeds_forecast, GError **error) {
  if (arc->cause == HY_CAUSE_CANCELED) {
    hy_excuse_cancelled(error);
    return FALSE;
  }
  if (arc->cause == HY_CAUSE_ZENO ||
      (heeds_forecast && arc->zeno.kind != HY_ZENO_NONE && !arc->zeno.passed)) {
    g_set_error(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_ZENO,
                arc->zeno.kind == HY_ZENO_INSTANT
                    ? _("no orbit: the solution is Zeno, with jumps that never stop at t = %s")
                    : _("no orbit: the solution is Zeno, with jumps that accumulate at t = %s"),
                HY_ROUNDED(arc->zeno.time, 6));
    return FALSE;
  }
  if (arc->cause == HY_CAUSE_T_REACHED_END_OF_TSPAN || arc->cause == HY_CAUSE_J_REACHED_END_OF_JSPAN)
    return TRUE;
  g_autoptr(HyStatement) statement = hy_arc_describe(arc);
  g_set_error(error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_STOPPED, _("no orbit: the solution stops. %s"),
              arc->message != NULL ? arc->message : statement->ending);
  return FALSE;
}

/* The first row of the last `share` of the arc. */
static gsize row_of_last(const HyShooter *shooter, const HyArc *arc, double share) {
  const double from = hy_arc_t(arc, 0), to = hy_arc_t(arc, arc->n_rows - 1);
  if (to == from)
    return (gsize)((1 - share) * (double)(arc->n_rows - 1));
  return hy_arc_locate_time(arc, to - fmax(share * (to - from), 4 * share * shooter->forcing)).row;
}

/* A state that must come back, and in each quarter of the arc stays beyond all of the last but one; or NULL.
 */
static char *name_drifting_state(const HyShooter *shooter, const HyArc *arc) {
  gsize starts[5] = {[4] = arc->n_rows - 1};
  for (guint k = 1; k < 4; k++)
    starts[k] = row_of_last(shooter, arc, 1 - k / 4.0);
  for (guint slot = 0; slot < arc->n_states; slot++) {
    if (shooter->roles[slot] == HY_ROLE_TALLY || shooter->roles[slot] == HY_ROLE_TIME ||
        shooter->turns[slot] > 0)
      continue;
    HyInterval ranges[4];
    for (guint k = 0; k < 4; k++) {
      ranges[k] = (HyInterval){INFINITY, -INFINITY};
      for (gsize row = starts[k]; row <= starts[k + 1]; row++)
        ranges[k] = (HyInterval){fmin(ranges[k].low, hy_arc_columns(arc, row)[slot]),
                                 fmax(ranges[k].high, hy_arc_columns(arc, row)[slot])};
    }
    const double rise = fmin(ranges[2].low - ranges[0].high, ranges[3].low - ranges[1].high),
                 fall = fmin(ranges[0].low - ranges[2].high, ranges[1].low - ranges[3].high);
    if (fmax(rise, fall) > DRIFTING * fabs(ranges[3].high - ranges[0].low)) {
      g_auto(GStrv) names = hy_variables_slot_names(&shooter->system->states);
      return g_strdup(names[slot]);
    }
  }
  return NULL;
}

void hy_excuse_unsettled(const HyShooter *shooter, const HyArc *arc, gboolean circles_rest, GError **error) {
  const gsize half = row_of_last(shooter, arc, 0.5), quarter = row_of_last(shooter, arc, 0.25);
  const double earlier = hy_arc_liveliness(arc, shooter->roles, shooter->turns, half, quarter),
               latest = hy_arc_liveliness(arc, shooter->roles, shooter->turns, quarter, arc->n_rows - 1);
  const char *end = HY_ROUNDED(hy_arc_t(arc, arc->n_rows - 1), 6);
  const gboolean rests =
      latest == 0 || (latest < RESTING && latest < SHRINKING * earlier) || latest < RESTING * RESTING;
  g_autofree char *drifter = name_drifting_state(shooter, arc);
  if (arc->n_rows < 2)
    refuse(error, HY_ORBIT_ERROR_UNSETTLED,
           _("no orbit: the spans are empty, so the solution has no time to settle"));
  else if (drifter != NULL)
    g_set_error(
        error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_UNSETTLED,
        _("no orbit: the solution does not settle by t = %s, since `%s` keeps moving one way. If it "
          "never stops, wrap it with a jump or take the others relative to it; otherwise give longer spans"),
        end, drifter);
  else if (!shooter->has_flow && (rests || (circles_rest && latest < earlier)))
    refuse(error, HY_ORBIT_ERROR_EQUILIBRIUM,
           _("no orbit: the solution comes to rest at an equilibrium, a fixed point of the jump map. For its "
             "multipliers, start near it and ask for one jump"));
  else if (rests)
    refuse(error, HY_ORBIT_ERROR_EQUILIBRIUM, _("no orbit: the solution comes to rest at an equilibrium"));
  else if (circles_rest && latest < earlier)
    refuse(error, HY_ORBIT_ERROR_EQUILIBRIUM,
           _("no orbit: the solution swings less and less about an equilibrium"));
  else if (arc->zeno.passed && arc->zeno.time >= hy_arc_t(arc, half))
    refuse(
        error, HY_ORBIT_ERROR_ZENO,
        _("no orbit: the solution keeps passing Zeno points, so a period would have infinitely many jumps"));
  else if (latest < SHRINKING * earlier)
    g_set_error(
        error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_UNSETTLED,
        _("no orbit: the solution does not settle by t = %s. It moves less and less, as on the way to "
          "an equilibrium; longer spans would tell"),
        end);
  else
    g_set_error(
        error, HY_ORBIT_ERROR, HY_ORBIT_ERROR_UNSETTLED,
        _("no orbit: the solution does not settle by t = %s and j = %.0f. It may need longer spans, or "
          "be chaotic or quasi-periodic, or have a state that grows without end"),
        end, hy_arc_j(arc, arc->n_rows - 1));
}
