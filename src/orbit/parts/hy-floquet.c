/* The trivial multipliers are taken out of the matrix, and not out of the list of its eigenvalues: with a
 * conserved energy they form a Jordan block, whose eigenvalues have only half the digits.
 *
 * A shift along the orbit is a right eigenvector, which is known: f. So the map is read modulo f. The
 * gradient of a conserved quantity is a left eigenvector for 1, so the map keeps the directions at right
 * angles to it, and is restricted to those. Modes and tallies are not in the matrix, and a clock is the shift
 * itself. */
#include "orbit/parts/hy-floquet.h"

#include <math.h>

/* How wrong the shift's multiplier may be, beside the size of the matrix. */
#define SHIFT_ERROR 1e-5
/* A small singular value counts as a conserved quantity only if an eigenvalue is this near to 1. */
#define NEAR_ONE 1e-4
/* Neighbours are this far off, scaled, and may differ from the derivative by this share. */
#define NEIGHBOUR 1e-7
#define DISAGREEMENT 0.01
/* A forced orbit is compared with itself at this many times, and at most this many cycles later. */
#define COMPARED_TIMES 16
#define FURTHEST_CYCLE 1000
/* It may differ by this share of its size for each cycle. */
#define SAME_CYCLE 1e-6

/* As a row of length 1, or NULL where the map has no such direction. */
static gsl_matrix *find_shift(const HyShooter *shooter, const HyShot *shot) {
  if (!shooter->has_flow || (shooter->forcing > 0 && shot->anchor->n_jumps == 0))
    return NULL;
  gsl_matrix *shift = gsl_matrix_alloc(1, shot->map->size1);
  for (gsize i = 0; i < shift->size2; i++)
    shift->data[i] =
        i < shooter->n_free ? shot->rates[shooter->free[i]] / shooter->scales[i] : 1 / shooter->forcing;
  const gsl_vector_view row = gsl_matrix_row(shift, 0);
  gsl_matrix_scale(shift, 1 / gsl_blas_dnrm2(&row.vector));
  return shift;
}

/* A Poincaré map takes the shift to 0, and the flow over one period takes it to itself. */
static gboolean keeps_shift(const gsl_matrix *map, const gsl_matrix *shift, gboolean has_jumps) {
  const gsl_vector_const_view row = gsl_matrix_const_row(shift, 0);
  g_autoptr(gsl_vector) error = gsl_vector_alloc(map->size1);
  gsl_vector_memcpy(error, &row.vector);
  gsl_blas_dgemv(CblasNoTrans, 1, map, &row.vector, has_jumps ? 0 : -1, error);
  return hy_largest(error->data, error->size) <=
         SHIFT_ERROR * fmax(1, hy_largest(map->data, map->size1 * map->size2));
}

gboolean hy_floquet_init(HyFloquet *floquet, const HyShooter *shooter, const HyShot *shot, int n_conserved) {
  *floquet = (HyFloquet){g_new0(double complex, shot->size + 1)};
  if (shot->map == NULL)
    return TRUE;
  g_autoptr(gsl_matrix) map = hy_shot_scaled_map(shooter, shot), shift = find_shift(shooter, shot);
  g_autoptr(gsl_matrix) basis = NULL;
  if (shift != NULL && !keeps_shift(map, shift, shot->anchor->n_jumps > 0))
    return FALSE;
  if (shift != NULL && map->size1 == 1)
    return TRUE;
  g_autoptr(gsl_matrix) across = shift != NULL ? hy_restrict(map, shift, &basis) : g_steal_pointer(&map);
  floquet->count = across->size1;
  if (!hy_spectrum(across, floquet->multipliers))
    return FALSE;

  guint n_near = 0;
  for (guint i = 0; i < floquet->count; i++)
    n_near += cabs(floquet->multipliers[i] - 1) < NEAR_ONE;
  g_autoptr(gsl_matrix) fixed =
      hy_fixed_rows(across, n_conserved < 0 ? n_near : (guint)n_conserved, n_conserved >= 0);
  if (fixed == NULL)
    return TRUE;
  floquet->conserved = gsl_matrix_calloc(fixed->size1, shot->map->size1);
  if (basis != NULL)
    gsl_blas_dgemm(CblasNoTrans, CblasTrans, 1, fixed, basis, 0, floquet->conserved);
  else
    gsl_matrix_memcpy(floquet->conserved, fixed);
  floquet->count -= fixed->size1;
  if (floquet->count == 0)
    return TRUE;
  g_autoptr(gsl_matrix) within = hy_restrict(across, fixed, NULL);
  return hy_spectrum(within, floquet->multipliers);
}

void hy_floquet_clear(HyFloquet *floquet) {
  g_clear_pointer(&floquet->multipliers, g_free);
  g_clear_pointer(&floquet->conserved, gsl_matrix_free);
}

static void apply(const gsl_matrix *map, const double *from, double *to) {
  const gsl_vector_const_view x = gsl_vector_const_view_array(from, map->size2);
  gsl_vector_view y = gsl_vector_view_array(to, map->size1);
  gsl_blas_dgemv(CblasNoTrans, 1, map, &x.vector, 0, &y.vector);
}

gboolean hy_shot_is_smooth(HyShooter *shooter, const HyShot *shot) {
  if (shot->map == NULL)
    return TRUE;
  g_autoptr(gsl_matrix) map = hy_shot_scaled_map(shooter, shot);
  const gsize n = map->size1;
  g_autofree double *direction = g_new0(double, n + 1), *image = g_new0(double, n + 1);
  for (gsize i = 0; i < n; i++)
    image[i] = sin(1.0 + 2.4 * (double)(i * i));
  /* Only the directions that outlast a period have a bearing on the multipliers. */
  apply(map, image, direction);
  const double length = hy_largest(direction, n);
  if (length < DISAGREEMENT)
    return TRUE;
  for (gsize i = 0; i < n; i++)
    direction[i] /= length;
  apply(map, direction, image);
  const double size = fmax(1, hy_largest(image, n)), reach = NEIGHBOUR / sqrt(size);
  for (int side = -1; side <= 1; side += 2) {
    g_autofree HyAnchor *anchor = hy_shot_moved(shooter, shot, direction, side * reach);
    g_autoptr(HyShot) neighbour = hy_shoot(shooter, anchor, FALSE);
    /* Where C is thin, there is no neighbour. */
    if (neighbour->arc->n_rows == 1)
      continue;
    for (gsize i = 0; i < n; i++) {
      const double change = (neighbour->gap[i] - shot->gap[i]) / (side * reach * shooter->scales[i]);
      if (!neighbour->is_whole || !(fabs(direction[i] + change - image[i]) <= DISAGREEMENT * size))
        return FALSE;
    }
  }
  return TRUE;
}

static HyArc *solve_later(HyShooter *shooter, const HyShot *shot, double n_cycles, GArray *marks) {
  g_autofree HyAnchor *anchor = hy_anchor_copy(shot->anchor);
  const double t = (anchor->phase + n_cycles) * shooter->forcing;
  for (guint i = 0; i < marks->len; i++)
    g_array_index(marks, double, i) = t + anchor->period * (i + G_SQRT2 / 2) / marks->len;
  hy_shooter_set_time(shooter, t, anchor->x);
  const HyLeg leg = {anchor->x, {t, t + anchor->period}, {0, anchor->n_jumps + 1.0}, TRUE, .marks = marks};
  return hy_shooter_solve(shooter, &leg);
}

/* A wrong period, or a forcing that has none, still gives a point that comes back once. So the same start
 * must give the same solution one cycle later, and at the end of tspan. */
gboolean hy_shot_repeats_with_forcing(HyShooter *shooter, const HyShot *shot, const HyFloquet *floquet) {
  if (shooter->forcing == 0)
    return TRUE;
  g_autoptr(GArray) marks = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(double)), COMPARED_TIMES);
  g_autoptr(HyArc) first = solve_later(shooter, shot, 0, marks);
  const double *tspan = shooter->inputs->options.tspan, growth = fmax(1, hy_floquet_radius(floquet));
  const double shifts[] = {1, CLAMP(floor((tspan[1] - tspan[0]) / shooter->forcing), 2, FURTHEST_CYCLE)};
  for (guint k = 0; k < G_N_ELEMENTS(shifts); k++) {
    g_autoptr(HyArc) later = solve_later(shooter, shot, shifts[k], marks);
    for (guint mark = 0; mark < marks->len; mark++) {
      const double t = g_array_index(marks, double, mark);
      const HyArcPlace here = hy_arc_locate_time(first, t - shifts[k] * shooter->forcing),
                       there = hy_arc_locate_time(later, t);
      for (guint i = 0; i < shooter->n_free; i++) {
        const gsize field = HY_ARC_FIRST_COLUMN + shooter->free[i];
        if (!(fabs(hy_arc_value_at(later, there, field) - hy_arc_value_at(first, here, field)) <=
              SAME_CYCLE * shifts[k] * growth * shooter->scales[i]))
          return FALSE;
      }
    }
  }
  return TRUE;
}
