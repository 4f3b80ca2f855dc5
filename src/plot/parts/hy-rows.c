#include "plot/parts/hy-rows.h"

HyRows hy_rows_within(const HyArc *arc, guint field, HyRange range) {
  g_assert(field == HY_ARC_T || field == HY_ARC_J);
  gsize (*find)(const HyArc *arc, double value) = field == HY_ARC_T ? hy_arc_find_t : hy_arc_find_j;
  return (HyRows){find(arc, range.low), find(arc, nextafter(range.high, INFINITY))};
}

gsize hy_rows_count_jumps(const HyArc *arc, gsize row) {
  /* Since j rises by one at each jump. */
  double count = hy_arc_j(arc, row) - hy_arc_j(arc, 0);
  return count > 0 ? (gsize)MIN(count + 0.5, (double)arc->n_jumps) : 0;
}

gboolean hy_rows_is_sliding(const HyArc *arc, gsize row) {
  guint low = 0, high = arc->slides ? arc->slides->len : 0;
  while (low < high) {
    guint middle = low + (high - low) / 2;
    const HySlide *slide = &g_array_index(arc->slides, HySlide, middle);
    if (row < slide->first_row)
      high = middle;
    else if (row >= slide->last_row)
      low = middle + 1;
    else
      return TRUE;
  }
  return FALSE;
}

gboolean hy_rows_node_bounds(const HyFrame *frame, const HyCurve *curve, guint level, gsize node,
                             HyRect *bounds) {
  *bounds = (HyRect){frame->panel.origin.x, frame->panel.origin.y, 0, 0};
  for (guint axis = 0; axis < frame->panel.n_axes; axis++) {
    HyRange range = hy_arc_index_node(curve->index, curve->fields[axis], level, node);
    double low = hy_scale_share(&frame->scales[axis], range.low);
    double high = hy_scale_share(&frame->scales[axis], range.high);
    if (!(low <= 1 + HY_EDGE_SLACK && high >= -HY_EDGE_SLACK))
      return FALSE;
    HyPoint edge = frame->panel.edges[axis];
    bounds->x += MIN(low * edge.x, high * edge.x);
    bounds->y += MIN(low * edge.y, high * edge.y);
    bounds->width += (high - low) * fabs(edge.x);
    bounds->height += (high - low) * fabs(edge.y);
  }
  return TRUE;
}
