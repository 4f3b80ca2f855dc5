/* The ranges of a panel's axes: the view's, or else fitted to the data. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* Sets the frame's ranges and scales. */
void hy_fit_frame(const HySheet *sheet, HyFrame *frame);
/* The range of an axis that shows all of the frame's curves. */
HyRange hy_fit_curves(const HySheet *sheet, const HyFrame *frame, guint axis);
/* A range of data, with the usual room around it. */
HyRange hy_fit_pad(const HyFrame *frame, guint place, HyRange range);
/* Gives an axis the range that reaches so far to each side of the middle of `range`. */
void hy_fit_widen(HyFrame *frame, guint axis, HyRange range, double radius);

/* Takes in a value, unless the axis is logarithmic and cannot show it. */
static inline void hy_fit_include(HyRange *range, double value, gboolean log) {
  if (!log || value > 0)
    hy_range_include(range, value);
}
