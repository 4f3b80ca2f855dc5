/* Whether a Jacobian has eigenvalues in the right half plane, and how large they are. */
#pragma once

#include "solve/step/hy-band.h"

/* Up to this many states the answer is exact, and costs a small part of an implicit step. */
#define HY_SMALL_SPECTRUM 16

/* A band as hy_jacobian_evaluate() gives it. A mode grows if its real part is over `least_growth`. */
typedef struct {
  const HyJacobian *shape;
  const double *band;
  double least_growth;
} HySpectrum;

/* Quick tests that need no eigenvalue. FALSE means that they cannot tell. */

/* No mode that is larger than `size` grows. For a small spectrum. */
gboolean hy_spectrum_passes_routh(const HySpectrum *spectrum, double size);
/* No mode grows, since each state's own damping outweighs its couplings in some choice of units. `room` is as
 * large as the band. */
gboolean hy_spectrum_is_dominant(const HySpectrum *spectrum, double *room);
/* There is no sign of a real eigenvalue over `size`. */
gboolean hy_spectrum_has_positive_pivots(const HySpectrum *spectrum, double size, double *room);

/* The largest modulus of a mode that grows, or 0. In a large spectrum it looks from `size` upward. */
double hy_spectrum_fastest_growing(const HySpectrum *spectrum, double size, HyStatus *status);
