/* Round values along an axis, and their text. */
#pragma once

#include "plot/hy-plot.h"

#define HY_MAX_TICKS 24

typedef struct {
  double value;
  char text[48]; /* in the notation of hy-label.h, and the same in every locale */
} HyTick;

typedef struct {
  guint count;
  HyTick ticks[HY_MAX_TICKS];
  /* They are successive powers of ten, so 2 to 9 times each may be marked between them. */
  gboolean decades;
} HyTicks;

/* Ticks that cut a drawable axis into about so many parts or fewer. No two have the same text. With `whole`,
 * they are whole numbers. */
void hy_ticks_choose(HyTicks *ticks, const HyAxis *axis, gboolean whole, double parts);

/* For an axis whose values are logarithms: ticks at those of round numbers, which they name. */
void hy_ticks_choose_powers(HyTicks *ticks, HyRange logarithms, double parts);

/* Puts the names of the values 1, 2, … in place of the ticks, unless `names` is NULL or none is in the range.
 */
void hy_ticks_name(HyTicks *ticks, HyRange range, const char *const *names, double parts);

/* A number with so many significant digits, in the manner of ticks. The caller frees it. */
char *hy_ticks_format(double value, int digits);
