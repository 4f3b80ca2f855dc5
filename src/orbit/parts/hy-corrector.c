#include "orbit/parts/hy-corrector.h"

#include "orbit/parts/hy-recurrence.h"
#include "orbit/parts/hy-result.h"

#include <math.h>

#define MAX_ITERATIONS 8
/* How other parameters and the forcing's period follow the parameter is a difference, over this share of it.
 */
#define PARAMETER_STEP 1e-8
/* A step that Newton's method moves by more than its length, and than this, has found another branch. */
#define LEAST_REACH 1e-6

void hy_station_free(HyStation *station) {
  if (station == NULL)
    return;
  hy_shot_free(station->shot);
  hy_floquet_clear(&station->floquet);
  hy_orbit_unref(station->orbit);
  g_free(station->tangent);
  g_free(station);
}

void hy_corrector_clear(HyCorrector *corrector) {
  hy_shooter_clear(&corrector->shooter);
  hy_inputs_unref(corrector->inputs);
  hy_inputs_unref(corrector->nearby);
  g_free(corrector->parameter_changes);
}

static HyInputs *inputs_at(const HyCorrector *corrector, double value, double *forcing) {
  const HyBranchRequest *request = corrector->request;
  g_autoptr(HySettings) settings = request->settings_at != NULL ? request->settings_at(value, request->data)
                                                                : hy_settings_copy(request->settings);
  if (settings == NULL)
    return NULL;
  hy_settings_set(settings, HY_SLOT_PARAMETER, request->slot, value);
  const gboolean is_forced = corrector->shooter.forcing > 0;
  *forcing = is_forced ? request->forcing(settings, request->data) : 0;
  return !is_forced || (*forcing > 0 && isfinite(*forcing)) ? hy_settings_resolve(settings, NULL) : NULL;
}

gboolean hy_corrector_move(HyCorrector *corrector, double value) {
  HyShooter *shooter = &corrector->shooter;
  const double size = fmax(fabs(value), corrector->unit / 10), other = value + PARAMETER_STEP * size;
  double forcing = 0, nearby_forcing = 0;
  g_autoptr(HyInputs) inputs = inputs_at(corrector, value, &forcing),
                      nearby = inputs_at(corrector, other, &nearby_forcing);
  if (inputs == NULL || nearby == NULL)
    return FALSE;
  corrector->nearby_change = other - value;
  shooter->parameter_changes = corrector->parameter_changes =
      g_renew(double, corrector->parameter_changes, inputs->n_parameters);
  for (guint i = 0; i < inputs->n_parameters; i++) {
    const double change = nearby->parameters[i] - inputs->parameters[i];
    corrector->parameter_changes[i] = isfinite(change) ? change / corrector->nearby_change * size : 0;
  }
  shooter->forcing = forcing;
  shooter->forcing_change = (nearby_forcing - forcing) / corrector->nearby_change * size;
  shooter->value_change = size;
  hy_inputs_unref(corrector->inputs);
  hy_inputs_unref(corrector->nearby);
  shooter->inputs = corrector->inputs = g_steal_pointer(&inputs);
  shooter->nearby_share = corrector->nearby_change / size;
  shooter->nearby = corrector->nearby = g_steal_pointer(&nearby);
  return TRUE;
}

/* Those at the very start are the way back onto a slide, from a rounding error away. */
static guint count_switches(const HyArc *arc) {
  const double from = hy_arc_t(arc, 0), margin = 1e-3 * (hy_arc_t(arc, arc->n_rows - 1) - from);
  guint count = 0;
  for (guint i = 0; i < arc->switches->len; i++)
    count +=
        g_array_index(arc->switches, double, i) > from + margin / (double)(arc->switches->len + arc->n_jumps);
  return count;
}

gboolean hy_shots_have_same_events(const HyShot *a, const HyShot *b) {
  return a->is_whole && b->is_whole && count_switches(a->arc) == count_switches(b->arc) &&
         (a->arc->n_jumps == 0 ||
          memcmp(a->arc->jump_blocks, b->arc->jump_blocks, a->arc->n_jumps * sizeof(guint32)) == 0);
}

static void fill_last_column(HyCorrector *corrector, const HyShot *shot, const double *residuals,
                             gsl_matrix *matrix) {
  HyShooter *shooter = &corrector->shooter;
  const gsize n_equations = hy_shot_count_equations(shooter, shot);
  g_autofree double *moved = g_new0(double, n_equations + 1);
  shooter->inputs = corrector->nearby;
  hy_shot_residuals(shooter, shot, moved);
  shooter->inputs = corrector->inputs;
  for (gsize i = 0; i < n_equations; i++)
    HY_AT(matrix, i, shot->size) =
        corrector->unit * (i < shot->size ? shot->by_value[i] / shooter->scales[i]
                                          : (moved[i] - residuals[i]) / corrector->nearby_change);
}

/* Solves for the step that cancels the residuals and has no part along `border`; or else for the tangent. */
static gboolean solve_bordered(HyCorrector *corrector, const HyShot *shot, const double *border,
                               gboolean is_tangent, double *solution) {
  const gsize n_equations = hy_shot_count_equations(&corrector->shooter, shot);
  g_autoptr(gsl_matrix) matrix = gsl_matrix_calloc(n_equations + 1, shot->size + 1);
  g_autofree double *right = g_new0(double, n_equations + 1);
  hy_shot_residuals(&corrector->shooter, shot, right);
  hy_shot_jacobian(&corrector->shooter, shot, matrix);
  fill_last_column(corrector, shot, right, matrix);
  memcpy(&HY_AT(matrix, n_equations, 0), border, (shot->size + 1) * sizeof(double));
  for (gsize i = 0; i <= n_equations; i++)
    right[i] = is_tangent ? i == n_equations : -right[i];
  return hy_least_squares(matrix, right, solution);
}

/* Takes the shot. `previous` is a tangent nearby. */
static HyStation *make_station(HyCorrector *corrector, HyShot *shot, double value, const double *previous) {
  g_autoptr(HyStation) station = g_new0(HyStation, 1);
  *station = (HyStation){value, shot, .tangent = g_new0(double, shot->size + 1)};
  if (!hy_floquet_init(&station->floquet, &corrector->shooter, shot, (int)corrector->n_conserved) ||
      !solve_bordered(corrector, shot, previous, TRUE, station->tangent))
    return NULL;
  const double length = cblas_dnrm2((int)shot->size + 1, station->tangent, 1);
  if (!(length > 0))
    return NULL;
  cblas_dscal((int)shot->size + 1, 1 / length, station->tangent, 1);
  station->orbit = hy_orbit_new(&corrector->shooter, shot, &station->floquet);
  return g_steal_pointer(&station);
}

HyStation *hy_station_at(HyCorrector *corrector, const HyAnchor *anchor, double value, double heading) {
  if (!hy_corrector_move(corrector, value))
    return NULL;
  g_autoptr(HyShot) shot = hy_shoot(&corrector->shooter, anchor, TRUE);
  if (!shot->is_whole || shot->map == NULL || !hy_newton(&corrector->shooter, &shot))
    return NULL;
  g_autofree double *along_value = g_new0(double, shot->size + 1);
  along_value[shot->size] = copysign(1, heading);
  return make_station(corrector, g_steal_pointer(&shot), value, along_value);
}

HyStation *hy_station_after(HyCorrector *corrector, const HyStation *from, double length, double value) {
  HyShooter *shooter = &corrector->shooter;
  const gsize size = from->shot->size;
  const gboolean is_pinned = !isnan(value);
  g_autofree double *step = g_new0(double, size + 1), *along_value = g_new0(double, size + 1);
  g_autofree HyAnchor *anchor = hy_shot_moved(shooter, from->shot, from->tangent, length);
  along_value[size] = 1;
  value = is_pinned ? value : from->value + length * hy_station_heading(from) * corrector->unit;
  double before = INFINITY, way = 0;
  for (guint i = 0; i < MAX_ITERATIONS && anchor->period >= 0 && hy_corrector_move(corrector, value); i++) {
    g_autoptr(HyShot) shot = hy_shoot(shooter, anchor, TRUE);
    const double closure = hy_shot_closure(shooter, shot);
    /* One more jump of the same block shows only in where the shot ends. */
    corrector->met_other_events |= !hy_shots_have_same_events(from->shot, shot) ||
                                   (anchor->n_jumps > 0 && i == 0 && closure > 100 * length);
    if (closure <= 10 * HY_CLOSED || (closure <= HY_NEARLY_CLOSED && closure > before / 2)) {
      HyStation *station = make_station(corrector, g_steal_pointer(&shot), value, from->tangent);
      if (station != NULL)
        station->n_iterations = i;
      return station;
    }
    if (!(closure < before) ||
        !solve_bordered(corrector, shot, is_pinned ? along_value : from->tangent, FALSE, step))
      return NULL;
    way += hy_largest(step, size + 1);
    if (way > fmax(length, LEAST_REACH))
      return NULL;
    before = closure;
    g_free(anchor);
    anchor = hy_shot_moved(shooter, shot, step, 1);
    value += is_pinned ? 0 : step[size] * corrector->unit;
  }
  return NULL;
}

double hy_station_distance(const HyCorrector *corrector, const HyStation *from, const HyStation *to) {
  const HyShooter *shooter = &corrector->shooter;
  double distance = hy_station_heading(from) * (to->value - from->value) / corrector->unit;
  for (gsize i = 0; i < from->shot->size; i++)
    distance += from->tangent[i] / shooter->scales[i] *
                (*hy_anchor_unknown(shooter, to->shot->anchor, i) -
                 *hy_anchor_unknown(shooter, from->shot->anchor, i));
  return distance;
}
