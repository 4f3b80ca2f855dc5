/* Finds rows of an arc by time. */
#pragma once

#include "plot/parts/hy-sheet.h"

/* From `first` up to but not including `end`. */
typedef struct {
  gsize first, end;
} HyRows;

static inline HyRows hy_rows_common(HyRows a, HyRows b) {
  return (HyRows){MAX(a.first, b.first), MIN(a.end, b.end)};
}

/* The rows whose t or j, as `field` says, is within the range. */
HyRows hy_rows_within(const HyArc *arc, guint field, HyRange range);
/* How many jumps have happened by a row. */
gsize hy_rows_count_jumps(const HyArc *arc, gsize row);
gboolean hy_rows_is_sliding(const HyArc *arc, gsize row);

/* The pixels that hold a node of a curve's index. FALSE if nothing of it is in the frame. */
gboolean hy_rows_node_bounds(const HyFrame *frame, const HyCurve *curve, guint level, gsize node,
                             HyRect *bounds);

static inline gboolean hy_rows_jumps_after(const HyArc *arc, gsize row) {
  return row + 1 < arc->n_rows && hy_arc_j(arc, row + 1) != hy_arc_j(arc, row);
}

/* Asks for rows that will soon be read. A long arc does not fit in the cache. */
static inline void hy_rows_prefetch(const HyArc *arc, guint field, HyRows rows) {
  for (gsize row = rows.first; row < MIN(rows.end, arc->n_rows); row++)
    __builtin_prefetch(hy_arc_row(arc, row) + field);
}
