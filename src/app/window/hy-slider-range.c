#include "app/window/hy-slider-range.h"

#include <math.h>

/* Within these, the width of a range and its steps are normal numbers. */
#define SMALLEST 1e-300
#define LARGEST 1e300

static double decimal(double digits, int exponent) {
  g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT "e%d", (gint64)digits, exponent);
  return g_ascii_strtod(text, NULL);
}

/* 1, 2 or 5 times a power of ten. */
static double round_up(double size) {
  int exponent = (int)floor(log10(size));
  static const double leads[] = {1, 2, 5};
  for (gsize i = 0; i < G_N_ELEMENTS(leads); i++)
    if (decimal(leads[i], exponent) >= size)
      return decimal(leads[i], exponent);
  return decimal(10, exponent);
}

HySliderRange hy_slider_range_around(double value, gboolean keeps_sign) {
  if (value == 0 || !isfinite(value))
    return (HySliderRange){-1, 1};
  double end = round_up(CLAMP(2 * fabs(value), SMALLEST, LARGEST));
  return (HySliderRange){keeps_sign && value > 0 ? 0 : -end, keeps_sign && value < 0 ? 0 : end};
}

HySliderRange hy_slider_range_holding(HySliderRange range, double value) {
  if (isfinite(value))
    range = (HySliderRange){MIN(range.low, value), MAX(range.high, value)};
  return (HySliderRange){CLAMP(range.low, -LARGEST, LARGEST), CLAMP(range.high, -LARGEST, LARGEST)};
}

double hy_slider_range_step(HySliderRange range) {
  /* A width of 0.3 - 0.2 is meant as 0.1. */
  return decimal(1, (int)floor(log10(MAX(range.high - range.low, SMALLEST)) + 1e-9) - 2);
}

double hy_slider_range_snap(HySliderRange range, double step, double value) {
  double steps = round(value / step);
  if (value > range.low && value < range.high && fabs(steps) < 1e15)
    value = decimal(steps, (int)lround(log10(step)));
  return CLAMP(value, range.low, range.high);
}
