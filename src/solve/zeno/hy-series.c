#include "solve/zeno/hy-series.h"

#include <math.h>

/* Of the table's even columns, the one whose last two entries agree best is trusted. */
double hy_series_geometric_limit(const double *terms, guint count) {
  double before[HY_MAX_TERMS + 1] = {0}, column[HY_MAX_TERMS] = {0};
  for (guint i = 0; i < count; i++)
    column[i] = terms[i];
  double limit = terms[count - 1], doubt = INFINITY;
  for (guint order = 1, length = count - 1; length >= 2; order++, length--) {
    for (guint i = 0; i < length; i++) {
      const double next = before[i + 1] + 1 / (column[i + 1] - column[i]);
      before[i] = column[i];
      column[i] = next;
    }
    before[length] = column[length];
    /* A higher order must be clearly better, since it magnifies rounding. */
    const double change = fabs(column[length - 1] - column[length - 2]);
    if (order % 2 == 0 && change < doubt / 4) {
      limit = column[length - 1];
      doubt = change;
    }
  }
  return limit;
}

double hy_series_tail(double last, double gain, double slope) {
  return gain + slope > 1 ? last * (gain + slope - 1) / (1 - slope) : last * (gain - 1);
}

double hy_series_power_limit(const double *terms, guint count) {
  const double *end = terms + count - 1;
  const double last = end[0] - end[-1], before = end[-1] - end[-2], earlier = end[-2] - end[-3];
  const double gain = 1 / (1 - last / before), slope = gain - 1 / (1 - before / earlier);
  const double limit = *end + hy_series_tail(last, gain, slope);
  return isfinite(limit) && slope < 1 ? limit : *end;
}
