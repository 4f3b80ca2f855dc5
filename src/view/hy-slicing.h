/* Private: a model's formulas with all but two states put in as numbers. Most of a large model then folds
 * away, and what is left is quick to evaluate at the thousands of points that a picture needs. */
#pragma once

#include "view/hy-state-plane.h"

/* A caption names so many of the values that are held. */
#define HY_MAX_NAMED_HELD 3

/* The results of the formulas, whose states are the two of the plane. */
enum {
  HY_SLICED_IN_C,
  HY_SLICED_IN_D,
  HY_SLICED_REGION, /* of `points` alone: a number that changes at each surface of the conditions */
};

typedef struct {
  HyFormula *boxes, *points;
  HyFormula *flow;  /* or NULL. Whether the point is in C, and the two derivatives. */
  HyFormula *block; /* or NULL. The number of the first flow block that holds, or NaN. */
  guint cost;       /* the operations of `points` */
  /* The fields (guint) that are held, though the solution changes them: first those that the sets read, of
   * which there are so many, and then those that the flow reads. */
  GArray *held;
  guint n_held_in_sets;
} HySliced;

void hy_sliced_init(HySliced *sliced, const HySlice *slice);
void hy_sliced_clear(HySliced *sliced);
