#include "orbit/parts/hy-result.h"

#include "arc/hy-arc-ops.h"
#include "base/hy-number.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* The arc is a solve of its own, and must come back to within this share of each state's size. */
#define ARC_CLOSES 1e-4
/* A time within this share of the period of a multiple of `sample` is that multiple. */
#define ON_GRID 1e-10

static void clear_orbit(gpointer data) {
  HyOrbit *orbit = data;
  g_free(orbit->points);
  g_free(orbit->low);
  g_free(orbit->high);
  g_free(orbit->multipliers);
  g_strfreev(orbit->notes);
  g_clear_pointer(&orbit->arc, hy_arc_unref);
  g_free(orbit->anchor);
}

HyOrbit *hy_orbit_ref(HyOrbit *orbit) {
  return g_atomic_rc_box_acquire(orbit);
}

void hy_orbit_unref(HyOrbit *orbit) {
  if (orbit != NULL)
    g_atomic_rc_box_release_full(orbit, clear_orbit);
}

/* The row of the shot at which the orbit is said to begin. */
static gsize first_row(const HyShot *shot) {
  return shot->anchor->n_jumps > 0 ? shot->arc->jump_rows[shot->anchor->lead - 1] + 1 : 0;
}

/* The start of tspan, or for a forced orbit the first time after it that has the right phase. */
static double find_t0(const HyShooter *shooter, const HyShot *shot) {
  const double t = hy_arc_t(shot->arc, first_row(shot)), start = shooter->inputs->options.tspan[0];
  if (shooter->forcing == 0)
    return start;
  return fmax(start, t - shooter->forcing * floor((t - start) / shooter->forcing + HY_NEARLY_CLOSED));
}

static void take_points(HyOrbit *orbit, const HyShooter *shooter, const HyShot *shot) {
  const HyArc *arc = shot->arc;
  const gsize first = first_row(shot);
  orbit->n_points = MAX(orbit->jump_count, 1);
  orbit->stride = arc->stride;
  orbit->points = g_new0(double, orbit->n_points * arc->stride);
  for (gsize k = 0; k < orbit->n_points; k++) {
    const gsize row = k == 0 ? first : arc->jump_rows[(shot->anchor->lead - 1 + k) % arc->n_jumps] + 1;
    double *point =
        memcpy(orbit->points + k * arc->stride, hy_arc_row(arc, row), arc->stride * sizeof(double));
    point[HY_ARC_T] = find_t0(shooter, shot) + (hy_arc_t(arc, row) - hy_arc_t(arc, first)) +
                      (row < first ? orbit->period : 0);
    point[HY_ARC_J] = shooter->inputs->options.jspan[0] + (double)k;
  }
}

HyOrbit *hy_orbit_new(const HyShooter *shooter, const HyShot *shot, const HyFloquet *floquet) {
  const HyArc *arc = shot->arc;
  HyOrbit *orbit = g_atomic_rc_box_new0(HyOrbit);
  *orbit = (HyOrbit){
      .period = shot->anchor->period,
      .jump_count = shot->anchor->n_jumps,
      .low = g_memdup2(hy_arc_columns(arc, 0), arc->n_columns * sizeof(double)),
      .high = g_memdup2(hy_arc_columns(arc, 0), arc->n_columns * sizeof(double)),
      .multipliers = g_memdup2(floquet->multipliers, (floquet->count + 1) * sizeof(double complex)),
      .n_multipliers = floquet->count,
      .is_stable = hy_floquet_radius(floquet) < 1 - HY_NEUTRAL,
      .n_conserved = hy_floquet_count_conserved(floquet),
      .residual = hy_shot_closure(shooter, shot),
      .notes = g_new0(char *, 1),
      .anchor = hy_anchor_copy(shot->anchor),
  };
  take_points(orbit, shooter, shot);
  for (gsize row = 0; row < arc->n_rows; row++)
    for (guint i = 0; i < arc->n_columns; i++) {
      orbit->low[i] = fmin(orbit->low[i], hy_arc_columns(arc, row)[i]);
      orbit->high[i] = fmax(orbit->high[i], hy_arc_columns(arc, row)[i]);
    }
  return orbit;
}

/* The solver's own grid would count from the anchor. This one counts from (t0, x0), which the solve reaches
 * at `start`, and leaves out the times of jumps. */
static GArray *make_grid(const HyOrbit *orbit, double start, const HyOptions *options) {
  GArray *grid = g_array_new(FALSE, FALSE, sizeof(double));
  const double margin = ON_GRID * orbit->period;
  /* With this many the arc passes its limit. */
  const double most = options->maxmemory * 1e6 / (double)(orbit->stride * sizeof(double));
  for (gsize k = 1, next = 1; (double)k * options->sample < orbit->period - margin && (double)k < most + 2;
       k++) {
    const double t = orbit->points[HY_ARC_T] + (double)k * options->sample;
    while (next < orbit->n_points && orbit->points[next * orbit->stride + HY_ARC_T] < t - margin)
      next++;
    if (next == orbit->n_points || orbit->points[next * orbit->stride + HY_ARC_T] > t + margin)
      g_array_append_vals(grid, &(double){start + (double)k * options->sample}, 1);
  }
  return grid;
}

static void shift_time(HyArc *arc, double t0, double sample) {
  const double from = hy_arc_t(arc, 0),
               margin = ON_GRID * fmin(hy_arc_t(arc, arc->n_rows - 1) - from, 1000 * sample);
  for (gsize row = 0; row < arc->n_rows; row++) {
    const double elapsed = hy_arc_t(arc, row) - from,
                 even = sample > 0 ? round(elapsed / sample) * sample : elapsed;
    arc->rows[row * arc->stride + HY_ARC_T] = t0 + (fabs(even - elapsed) < margin ? even : elapsed);
  }
  for (guint i = 0; i < arc->switches->len; i++)
    g_array_index(arc->switches, double, i) = t0 + (g_array_index(arc->switches, double, i) - from);
}

/* The solve starts at the anchor, and the part before (t0, x0) is cut off: started just after a jump, it
 * could not know that the jump has been taken. */
gboolean hy_orbit_trace(HyOrbit *orbit, HyShooter *shooter, const HyShot *shot) {
  const HyAnchor *anchor = shot->anchor;
  const gsize first = first_row(shot);
  const double t0 = orbit->points[HY_ARC_T], j0 = orbit->points[HY_ARC_J], n_jumps = anchor->n_jumps;
  const double lead_time = hy_arc_t(shot->arc, first) - hy_arc_t(shot->arc, 0);
  const double t = shooter->forcing > 0 ? anchor->phase * shooter->forcing : t0 - lead_time;
  g_autofree double *x = g_memdup2(anchor->x, anchor->n_states * sizeof(double));
  for (guint i = 0; i < anchor->n_states; i++)
    if (shooter->roles[i] == HY_ROLE_TALLY)
      x[i] = shooter->inputs->x0[i] - (hy_arc_columns(shot->arc, first)[i] - anchor->x[i]);
  hy_shooter_set_time(shooter, t0 - lead_time, x);
  const double span = !shooter->has_flow ? 1 : n_jumps > 0 ? 3 * anchor->period : anchor->period;
  const HyOptions *options = &shooter->inputs->options;
  g_autoptr(GArray) grid =
      options->sample > 0 && n_jumps > 0 ? make_grid(orbit, t + lead_time, options) : NULL;
  const HyLeg leg = {x,
                     {t, t + span},
                     {j0 - anchor->lead, j0 + fmax(n_jumps, 1)},
                     TRUE,
                     grid == NULL,
                     .marks = grid,
                     .first_measured_j = j0};
  g_autoptr(HyArc) whole = hy_shooter_solve(shooter, &leg);
  if (whole->cause != (n_jumps > 0 ? HY_CAUSE_J_REACHED_END_OF_JSPAN : HY_CAUSE_T_REACHED_END_OF_TSPAN))
    return FALSE;
  orbit->arc = hy_arc_restrict(whole, (HyDomain){{-INFINITY, INFINITY}, {j0, INFINITY}}, NULL);
  if (orbit->arc == NULL)
    return FALSE;
  for (guint i = 0; i < shooter->n_free; i++) {
    const double *start = hy_arc_columns(orbit->arc, 0),
                 *end = hy_arc_columns(orbit->arc, orbit->arc->n_rows - 1);
    const guint slot = shooter->free[i];
    if (!(fabs(hy_less_turns(end[slot] - start[slot], shooter->turns[slot])) <=
          ARC_CLOSES * shooter->scales[i]))
      return FALSE;
  }
  const GArray *measures = shooter->system->measures;
  for (guint i = 0; i < measures->len; i++)
    if (g_array_index(measures, HyMeasureDefinition, i).aggregate == HY_AGGREGATE_TIME)
      g_array_index(orbit->arc->measures, HyMeasured, i).value += t0 - hy_arc_t(orbit->arc, 0);
  shift_time(orbit->arc, t0, options->sample);
  for (gsize k = 0; k < orbit->n_points; k++)
    memcpy(orbit->points + k * orbit->stride,
           hy_arc_row(orbit->arc, k == 0 ? 0 : orbit->arc->jump_rows[k - 1] + 1),
           orbit->stride * sizeof(double));
  return TRUE;
}

char *hy_orbit_describe(const HyOrbit *orbit) {
  const char *stability = orbit->is_stable                                ? _("stable")
                          : cabs(orbit->multipliers[0]) < 1 + HY_SINGULAR ? _("neutral")
                                                                          : _("unstable");
  if (orbit->period == 0 && orbit->jump_count == 1)
    return g_strdup_printf(_("a fixed point of the jump map; %s"), stability);
  if (orbit->period == 0)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "a cycle of %u jump with no flow; %s",
                                       "a cycle of %u jumps with no flow; %s", orbit->jump_count),
                           orbit->jump_count, stability);
  if (orbit->jump_count == 0)
    return g_strdup_printf(_("a cycle of period %s with no jumps; %s"), HY_ROUNDED(orbit->period, 4),
                           stability);
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "a cycle of period %s with %u jump; %s",
                                     "a cycle of period %s with %u jumps; %s", orbit->jump_count),
                         HY_ROUNDED(orbit->period, 4), orbit->jump_count, stability);
}
