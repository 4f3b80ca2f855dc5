/* A state or an output at each return to a section, against its value at the return before. */
#pragma once

#include "orbit/hy-orbit.h"

typedef struct {
  double x, y;
} HyMapPoint;

typedef struct {
  double value, slope; /* it is stable where |slope| < 1 */
} HyFixedPoint;

typedef struct {
  GArray *values, *times; /* double: the solution's returns, which make the cobweb */
  /* Both are empty unless the map has one dimension. The curve has a y of NaN where it breaks off. */
  GArray *curve;        /* HyMapPoint */
  GArray *fixed_points; /* HyFixedPoint */
} HyReturnMap;

void hy_return_map_free(HyReturnMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyReturnMap, hy_return_map_free)

/* All but the first may be left zero. */
typedef struct {
  const HyArc *solution; /* for the inputs, with all its columns */
  guint column;
  /* A return is where this condition on t and the state turns true, and is located as a jump is. Without it,
   * a return is just after each jump, or each of the block with this label. */
  HyFormula *section;
  const char *label;
  /* The curve covers the solution's returns with a margin, and this range of the column if that is a state.
   */
  double range[2];
  gboolean skips_curve;
  HyOrbitWatch watch;
} HyReturnMapRequest;

/* `solver` is the system's. It fails if it is cancelled, or a section is given for a model that reads j. */
HyReturnMap *hy_return_map_new(HySolver *solver, const HyInputs *inputs, const HyReturnMapRequest *request,
                               GError **error);
