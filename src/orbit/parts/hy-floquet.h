/* The multipliers of a shot that closes, and the checks on them. */
#pragma once

#include "orbit/parts/hy-shooting.h"

/* A multiplier this near to the unit circle is on it. */
#define HY_NEUTRAL 1e-8

typedef struct {
  double complex *multipliers;
  guint count;
  /* Or NULL: a row for each conserved quantity, with its gradient by the scaled unknowns of the map. */
  gsl_matrix *conserved;
} HyFloquet;

/* `n_conserved` is how many conserved quantities to take, or -1 to find out. FALSE if the derivative is not
 * finite, or gets the multiplier of a shift along the orbit wrong. It is to be cleared either way. */
gboolean hy_floquet_init(HyFloquet *floquet, const HyShooter *shooter, const HyShot *shot, int n_conserved);
void hy_floquet_clear(HyFloquet *floquet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyFloquet, hy_floquet_clear)

static inline guint hy_floquet_count_conserved(const HyFloquet *floquet) {
  return floquet->conserved != NULL ? floquet->conserved->size1 : 0;
}

static inline double hy_floquet_radius(const HyFloquet *floquet) {
  return floquet->count > 0 ? cabs(floquet->multipliers[0]) : 0;
}

/* Whether real neighbours, on both sides, do as the derivative says. */
gboolean hy_shot_is_smooth(HyShooter *shooter, const HyShot *shot);
/* Whether the model repeats itself along the shot with the period that is given for its forcing. */
gboolean hy_shot_repeats_with_forcing(HyShooter *shooter, const HyShot *shot, const HyFloquet *floquet);
