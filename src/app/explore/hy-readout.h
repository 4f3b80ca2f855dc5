/* A point or a jump of an arc, as one line of text, which the caller frees. `columns` holds guint. */
#pragma once

#include "arc/hy-arc.h"
#include "base/hy-number.h"

/* The name of a column's value, or else the number, in `buffer`. */
const char *hy_readout_value(char buffer[HY_NUMBER_SIZE], const HyArc *arc, guint column, double value);

/* "t = 1.5   j = 2   h = 0.31". t gets enough digits to tell apart times that are `resolution` apart. */
char *hy_readout_point(const HyArc *arc, const GArray *columns, double t, double j, double resolution);
/* "t = 1.5   j = 2 → 3   v = -4 → 3.6" */
char *hy_readout_jump(const HyArc *arc, const GArray *columns, gsize jump, double resolution);
