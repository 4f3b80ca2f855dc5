/* The ends and steps of a slider. */
#pragma once

#include <glib.h>

typedef struct {
  double low, high;
} HySliderRange;

/* Round ends about a value whose model gives no range. With `keeps_sign` they stop at zero, as suits a mass
 * or a gain. */
HySliderRange hy_slider_range_around(double value, gboolean keeps_sign);
/* The range, stretched if it must be to hold the value. */
HySliderRange hy_slider_range_holding(HySliderRange range, double value);
/* A power of ten that parts the range into 100 to 1000 steps. */
double hy_slider_range_step(HySliderRange range);
/* The nearest end or multiple of `step`, which is a power of ten, as the decimal that one would type. */
double hy_slider_range_snap(HySliderRange range, double step, double value);
