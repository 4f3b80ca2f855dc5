/* Nobody tells us the conserved quantity. The monodromy matrix gives its gradient on the orbit, and no more.
 *
 * If an output has that gradient and is constant, it is the quantity, and one more equation keeps its value.
 * Otherwise the level is known only as a plane, which is wrong by the square of the distance from the orbit.
 * But the map itself keeps the level exactly, so the start is first brought close by iterating it: forward if
 * the orbit attracts, and backward if it repels. A saddle or a centre allows neither. */
#include "orbit/parts/hy-family.h"

#include <math.h>

/* Within this distance a plane is as good as the level. */
#define CLOSE 3e-6
/* How far, in units of its gradient, an output may turn from the conserved directions, or drift. */
#define OUTPUT_SLACK 1e-4
#define MAX_ITERATES 400
#define MAX_CORRECTIONS 8

static double dot(const double *a, const double *b, gsize count) {
  return cblas_ddot((int)count, a, 1, b, 1);
}

static gboolean is_constant(const HyArc *arc, guint column, double slack) {
  for (gsize row = 0; row < arc->n_rows; row++)
    if (!(fabs(hy_arc_columns(arc, row)[column] - hy_arc_columns(arc, 0)[column]) <= slack))
      return FALSE;
  return TRUE;
}

gboolean hy_family_presume(HyShooter *shooter, const HyShot *shot) {
  g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree double *gradient = g_new0(double, shooter->n_free + 1);
  for (guint output = 0; output < hy_formula_count(shooter->outputs); output++) {
    const double drift = hy_shooter_output(shooter, output, shot->anchor, gradient) -
                         hy_shooter_output(shooter, output, NULL, NULL);
    const double length = hy_largest(gradient, shooter->n_free);
    if (fabs(drift) < OUTPUT_SLACK * length &&
        is_constant(shot->arc, shot->arc->n_states + output, HY_NEARLY_CLOSED * length))
      g_array_append_val(chosen, output);
  }
  hy_shooter_drop_levels(shooter);
  shooter->levels.count = chosen->len;
  shooter->levels.outputs = g_array_steal(chosen, NULL);
  return shooter->levels.count > 0;
}

gboolean hy_family_use_outputs(HyShooter *shooter, const HyShot *shot, const HyFloquet *floquet,
                               const HyAnchor *start) {
  const gsl_matrix *conserved = floquet->conserved;
  const gsize count = conserved->size1, n = conserved->size2;
  g_autofree guint *chosen = g_new0(guint, count);
  g_autofree double *gradient = g_new0(double, n + 1);
  /* The chosen gradients among the conserved directions, made orthonormal. */
  g_autoptr(gsl_matrix) parts = gsl_matrix_calloc(count, count);
  gsize found = 0;
  for (guint output = 0; output < hy_formula_count(shooter->outputs) && found < count; output++) {
    hy_shooter_output(shooter, output, shot->anchor, gradient);
    const double length = sqrt(dot(gradient, gradient, n)), slack = OUTPUT_SLACK * length;
    double *part = &HY_AT(parts, found, 0);
    for (gsize k = 0; k < count; k++)
      part[k] = dot(&HY_AT(conserved, k, 0), gradient, n) / length;
    const double drift =
        hy_shooter_output(shooter, output, start, NULL) - hy_shooter_output(shooter, output, NULL, NULL);
    if (!(1 - dot(part, part, count) < OUTPUT_SLACK * OUTPUT_SLACK) || !(fabs(drift) <= slack) ||
        !is_constant(shot->arc, shot->arc->n_states + output, slack))
      continue;
    for (gsize k = 0; k < found; k++)
      cblas_daxpy((int)count, -dot(part, &HY_AT(parts, k, 0), count), &HY_AT(parts, k, 0), 1, part, 1);
    const double novelty = sqrt(dot(part, part, count));
    if (novelty < OUTPUT_SLACK)
      continue;
    cblas_dscal((int)count, 1 / novelty, part, 1);
    chosen[found++] = output;
  }
  if (found < count)
    return FALSE;
  hy_shooter_drop_levels(shooter);
  shooter->levels = (HyLevels){count, g_steal_pointer(&chosen)};
  return TRUE;
}

void hy_family_use_planes(HyShooter *shooter, const HyShot *shot, const HyFloquet *floquet,
                          const HyAnchor *origin) {
  const gsl_matrix *conserved = floquet->conserved;
  HyLevels *levels = &shooter->levels;
  hy_shooter_drop_levels(shooter);
  *levels = (HyLevels){conserved->size1, NULL, g_new0(double, conserved->size1 * shot->size),
                       g_new0(double, shot->size)};
  for (gsize i = 0; i < conserved->size2; i++) {
    levels->origin[i] = *hy_anchor_unknown(shooter, (HyAnchor *)origin, i);
    for (gsize k = 0; k < conserved->size1; k++)
      levels->normals[k * shot->size + i] = HY_AT(conserved, k, i) / shooter->scales[i];
  }
}

static HyAnchor *step_forward(HyShooter *shooter, const HyAnchor *from) {
  g_autoptr(HyShot) shot = hy_shoot(shooter, from, FALSE);
  if (!shot->is_whole)
    return NULL;
  for (gsize i = 0; i < shot->size; i++)
    *hy_anchor_unknown(shooter, shot->anchor, i) += shot->gap[i];
  return g_steal_pointer(&shot->anchor);
}

/* The point of the section that the map takes to `target`. Only what the map has made is known to lie on the
 * section, so Newton's method looks for a point two periods back, and the result is one period on from there.
 */
static HyAnchor *step_back(HyShooter *shooter, const HyAnchor *target) {
  g_autofree HyAnchor *anchor = hy_anchor_copy(target);
  g_autofree double *miss = g_new0(double, shooter->n_free + 1), *step = g_new0(double, shooter->n_free + 1);
  hy_anchor_repeat(anchor, 2);
  for (guint k = 0; k < MAX_CORRECTIONS; k++) {
    g_autoptr(HyShot) shot = hy_shoot(shooter, anchor, TRUE);
    if (!shot->is_whole)
      return NULL;
    for (gsize i = 0; i < shot->map->size1; i++)
      miss[i] = (*hy_anchor_unknown(shooter, anchor, i) + shot->gap[i] -
                 *hy_anchor_unknown(shooter, (HyAnchor *)target, i)) /
                shooter->scales[i];
    if (hy_largest(miss, shot->map->size1) < 10 * HY_CLOSED) {
      hy_anchor_repeat(anchor, 0.5);
      return step_forward(shooter, anchor);
    }
    g_autoptr(gsl_matrix) map = hy_shot_scaled_map(shooter, shot);
    if (!hy_least_squares(map, miss, step))
      return NULL;
    g_free(anchor);
    anchor = hy_shot_moved(shooter, shot, step, -1);
  }
  return NULL;
}

static gboolean repels(const HyFloquet *floquet) {
  for (guint i = 0; i < floquet->count; i++)
    if (cabs(floquet->multipliers[i]) > HY_SINGULAR && cabs(floquet->multipliers[i]) < 1 + HY_NEUTRAL)
      return FALSE;
  return TRUE;
}

/* A point on the level of `start` that is as near to an orbit as iterating brings it. */
static HyAnchor *approach(HyShooter *shooter, const HyFloquet *floquet, const HyAnchor *start) {
  const gboolean attracts = hy_floquet_radius(floquet) < 1 - HY_NEUTRAL;
  HyAnchor *point = hy_anchor_copy(start);
  for (guint i = 0; i < MAX_ITERATES && (attracts || repels(floquet)); i++) {
    HyAnchor *next = attracts ? NULL : step_back(shooter, point);
    /* The start may have no past, if the map does not reach it. */
    if (attracts || (next == NULL && i == 0))
      next = step_forward(shooter, point);
    if (next == NULL)
      break;
    const double way = hy_anchor_distance(shooter, point, next);
    g_free(point);
    point = next;
    if (way < CLOSE / 100)
      break;
  }
  return point;
}

HyLevelResult hy_family_pick(HyShooter *shooter, HyShot **shot, const HyFloquet *floquet,
                             const HyAnchor *start) {
  if (hy_family_use_outputs(shooter, *shot, floquet, start))
    return hy_newton(shooter, shot) ? HY_LEVEL_OUTPUT : HY_LEVEL_LOST;
  if (hy_anchor_distance(shooter, start, (*shot)->anchor) == 0)
    return HY_LEVEL_KEPT;
  g_autofree HyAnchor *near = approach(shooter, floquet, start);
  hy_shot_replace(shot, hy_shoot(shooter, near, TRUE));
  g_auto(HyFloquet) there = {0};
  if (!(*shot)->is_whole || !hy_newton(shooter, shot) ||
      !hy_floquet_init(&there, shooter, *shot, (int)hy_floquet_count_conserved(floquet)) ||
      there.conserved == NULL)
    return HY_LEVEL_LOST;
  hy_family_use_planes(shooter, *shot, &there, near);
  if (!hy_newton(shooter, shot))
    return HY_LEVEL_LOST;
  return hy_anchor_distance(shooter, near, (*shot)->anchor) < 100 * CLOSE ? HY_LEVEL_KEPT : HY_LEVEL_NEAR;
}
