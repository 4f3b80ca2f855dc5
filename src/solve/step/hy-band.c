#include "solve/step/hy-band.h"

#include <float.h>
#include <string.h>

/* A band with more diagonals takes long enough over one column to look for a cancel. */
#define WIDE_BAND 32

/* Pivoting widens the upper band by the width of the lower. */
static guint factored_width(const HyJacobian *shape) {
  return MIN(shape->n, 2 * shape->below + shape->above + 1);
}

static guint last_column(const HyJacobian *shape, guint row) {
  return MIN(shape->n - 1, row + shape->below + shape->above);
}

static HyComplex *entry_at(const HyBand *band, guint row, guint column) {
  return &band->entries[(gsize)row * band->width + column - hy_jacobian_first_column(band->shape, row)];
}

static void subtract_product(HyComplex *from, HyComplex a, HyComplex b) {
  const HyComplex product = hy_complex_product(a, b);
  from->re -= product.re;
  from->im -= product.im;
}

static void swap(HyComplex *a, HyComplex *b) {
  const HyComplex first = *a;
  *a = *b;
  *b = first;
}

static double size_of(const HyComplex *number) {
  return fabs(number->re) + fabs(number->im);
}

void hy_band_clear(HyBand *band) {
  g_free(band->entries);
  g_free(band->pivots);
}

double hy_band_bytes(const HyJacobian *shape) {
  return (double)shape->n * factored_width(shape) * sizeof(HyComplex);
}

double hy_band_work(const HyJacobian *shape) {
  return (double)shape->n * factored_width(shape) * (shape->below + 1.0);
}

static void fill(HyBand *band, const HyJacobian *shape, const double *jacobian, HyComplex shift) {
  band->shape = shape;
  band->width = factored_width(shape);
  const gsize count = (gsize)shape->n * band->width;
  if (count > band->capacity) {
    band->capacity = count;
    band->entries = g_renew(HyComplex, band->entries, count);
    band->pivots = g_renew(guint, band->pivots, shape->n);
  }
  memset(band->entries, 0, count * sizeof(HyComplex));
  for (guint row = 0; row < shape->n; row++) {
    const guint first = hy_jacobian_first_column(shape, row);
    const double *given = jacobian + (gsize)row * hy_jacobian_width(shape);
    HyComplex *entries = entry_at(band, row, first);
    for (guint k = 0; first + k <= hy_jacobian_last_column(shape, row); k++)
      entries[k].re = -given[k];
    entries[row - first].re += shift.re;
    entries[row - first].im = shift.im;
  }
}

/* Whether a row makes a better pivot than another, also in proportion to their states. Solving for a state
 * that has decayed from the row of one that has not would leave it nothing but the other's rounding. */
static gboolean is_better_pivot(const HyBand *band, guint k, guint row, guint other, const double *x) {
  const double gain = size_of(entry_at(band, row, k)) / size_of(entry_at(band, other, k));
  const double size = fabs(x[band->shape->order[row]]), other_size = fabs(x[band->shape->order[other]]);
  return gain > 1 && (isinf(gain) || gain * other_size >= DBL_EPSILON * size);
}

/* Leaves the pivot's reciprocal on the diagonal, and the multipliers below it. */
static gboolean eliminate(HyBand *band, guint k, const double *x) {
  const guint last_row = MIN(band->shape->n - 1, k + band->shape->below),
              count = last_column(band->shape, k) - k;
  guint best = k;
  for (guint row = k + 1; row <= last_row; row++)
    if (is_better_pivot(band, k, row, best, x))
      best = row;
  band->pivots[k] = best;
  HyComplex *pivot = entry_at(band, k, k);
  for (guint i = 0; best != k && i <= count; i++)
    swap(pivot + i, entry_at(band, best, k) + i);

  const double size = size_of(pivot);
  if (!isnormal(size))
    return FALSE;
  const HyComplex unit = {pivot->re / size, pivot->im / size};
  const double scale = 1 / ((unit.re * unit.re + unit.im * unit.im) * size);
  *pivot = (HyComplex){unit.re * scale, -unit.im * scale};
  for (guint row = k + 1; row <= last_row; row++) {
    HyComplex *target = entry_at(band, row, k);
    const HyComplex factor = *target = hy_complex_product(*target, *pivot);
    for (guint i = 1; i <= count && size_of(&factor) != 0; i++)
      subtract_product(target + i, factor, pivot[i]);
  }
  return TRUE;
}

gboolean hy_band_factor(HyBand *band, const HyJacobian *shape, const double *jacobian, const double *x,
                        HyComplex shift, HyStatus *status) {
  fill(band, shape, jacobian, shift);
  for (guint k = 0; k < shape->n; k++)
    if (!eliminate(band, k, x) || (shape->below > WIDE_BAND && !hy_status_poll(status)))
      return FALSE;
  return TRUE;
}

void hy_band_solve(const HyBand *band, HyComplex *vector) {
  const guint n = band->shape->n;
  for (guint k = 0; k < n; k++) {
    swap(vector + k, vector + band->pivots[k]);
    for (guint row = k + 1; row <= MIN(n - 1, k + band->shape->below); row++)
      subtract_product(vector + row, *entry_at(band, row, k), vector[k]);
  }
  for (guint k = n; k-- > 0;) {
    const HyComplex *entries = entry_at(band, k, k);
    const guint count = last_column(band->shape, k) - k;
    HyComplex rest = vector[k];
    for (guint i = 1; i <= count; i++)
      subtract_product(&rest, entries[i], vector[k + i]);
    vector[k] = hy_complex_product(rest, entries[0]);
  }
}
