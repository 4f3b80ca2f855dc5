/* Descends the arc's index, and passes over what is outside the panel, smaller than a pixel, or drawn
 * already. */
#include "hy-portrait.h"

#include "hy-rows.h"

/* A curve of more rows than this is dense. */
#define MANY_ROWS 20000
/* Of a dense curve about so many stretches are judged, each by its bounds and by so many of its rows. */
#define STRETCHES 8000
#define PROBES 6

typedef struct {
  const HyFrame *frame;
  const HyCurve *curve;
  HyPen *pen;
  int probed_level; /* nodes up to this level are judged by some of their rows; -1 for none */
  gboolean pen_is_down;
} Descent;

/* A stretch retraces what is drawn if some of its rows do, and ink reaches each side of its bounds, so that
 * it holds no new peak. */
static gboolean retraces(const Descent *descent, HyRows rows, HyRect bounds) {
  for (gsize probe = 0; probe < PROBES; probe++) {
    double shares[3];
    gsize row = rows.first + (rows.end - rows.first) * (2 * probe + 1) / (2 * (gsize)PROBES);
    hy_frame_row_shares(descent->frame, descent->curve, row, shares);
    if (hy_shares_are_inside(shares) &&
        !hy_pen_has_drawn(descent->pen, hy_panel_project(&descent->frame->panel, shares), row))
      return FALSE;
  }
  return hy_pen_has_reached(descent->pen, bounds);
}

/* At most `most` of the jumps from these rows. */
static void draw_jumps(const Descent *descent, HyRows rows, gsize most) {
  const HyArc *arc = descent->curve->arc;
  gsize first = hy_rows_count_jumps(arc, rows.first), count = hy_rows_count_jumps(arc, rows.end) - first;
  for (gsize i = 0; i < MIN(count, most); i++) {
    gsize row = arc->jump_rows[first + i * count / MIN(count, most)];
    if (!descent->pen_is_down)
      hy_pen_lift(descent->pen);
    hy_pen_visit(descent->pen, row);
    hy_pen_visit(descent->pen, row + 1);
  }
}

static void pass_over(Descent *descent) {
  hy_pen_lift(descent->pen);
  descent->pen_is_down = FALSE;
}

/* Draws up to the row after the node, which is the first of the next. */
static void draw_node(Descent *descent, guint level, gsize node) {
  const HyCurve *curve = descent->curve;
  gsize size = hy_arc_index_node_rows(level);
  HyRows rows = {node * size, MIN((node + 1) * size, curve->arc->n_rows - 1)};
  HyRect bounds;
  if (rows.first >= rows.end || !hy_rows_node_bounds(descent->frame, curve, level, node, &bounds)) {
    pass_over(descent);
    return;
  }
  if ((int)level <= descent->probed_level && retraces(descent, rows, bounds)) {
    pass_over(descent);
    draw_jumps(descent, rows, 2);
    pass_over(descent);
    return;
  }
  gboolean is_speck = bounds.width < 1 && bounds.height < 1;
  if (level > 0 && !is_speck) {
    for (guint child = 0; child < HY_INDEX_FAN; child++)
      draw_node(descent, level - 1, node * HY_INDEX_FAN + child);
    return;
  }
  if (!descent->pen_is_down)
    hy_pen_visit(descent->pen, rows.first);
  descent->pen_is_down = TRUE;
  if (is_speck)
    draw_jumps(descent, rows, 1);
  for (gsize row = is_speck ? rows.end : rows.first + 1; row <= rows.end; row++)
    hy_pen_visit(descent->pen, row);
}

HyPen *hy_portrait_trace(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve) {
  gsize n_rows = curve->arc->n_rows;
  Descent descent = {frame, curve, hy_pen_new(sheet, frame, curve, n_rows > MANY_ROWS), -1};
  while (n_rows > STRETCHES * hy_arc_index_node_rows(descent.probed_level + 1) / HY_INDEX_FAN)
    descent.probed_level++;
  if (n_rows > 1)
    draw_node(&descent, hy_arc_index_height(curve->index), 0);
  return descent.pen;
}
