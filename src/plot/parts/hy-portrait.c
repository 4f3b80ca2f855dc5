/* Descends the arc's index, and passes over what is outside the panel, smaller than a pixel, or drawn
 * already. */
#include "plot/parts/hy-portrait.h"

#include "plot/parts/hy-rows.h"

/* A curve of more rows than this is dense. */
#define MANY_ROWS 20000
/* In a hurry, about so many stretches are judged, each by its bounds and by so many of its rows. */
#define STRETCHES 8000
#define PROBES 6

typedef struct {
  const HyFrame *frame;
  const HyCurve *curve;
  HyPen *pen;
  int probed_level; /* nodes up to this level are judged by some of their rows; -1 for none */
  gboolean pen_is_down;
  HyRange shown[3]; /* the values of each axis, and a little more */
} Descent;

/* A stretch retraces what is drawn if some of its rows do, and ink reaches each side of its bounds, so that
 * it holds no new peak. A row outside the panel says nothing, so a second round tries those in between. */
static gboolean retraces(const Descent *descent, HyRows rows, HyRect bounds) {
  for (gsize probe = 0, seen = 0; seen < PROBES; probe++) {
    double shares[3];
    gsize place = probe < PROBES ? 2 * probe + 1 : 2 * (probe - PROBES);
    gsize row = rows.first + (rows.end - rows.first) * place / (2 * (gsize)PROBES);
    hy_frame_row_shares(descent->frame, descent->curve, row, shares);
    if (!hy_shares_are_inside(shares)) {
      if (probe + 1 - seen > PROBES)
        return FALSE;
    } else if (hy_pen_has_drawn(descent->pen, hy_panel_project(&descent->frame->panel, shares), row)) {
      seen++;
    } else {
      return FALSE;
    }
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

static gboolean skip_if_retraced(Descent *descent, HyRows rows, HyRect bounds) {
  if (!retraces(descent, rows, bounds))
    return FALSE;
  pass_over(descent);
  draw_jumps(descent, rows, 2);
  pass_over(descent);
  return TRUE;
}

static void put_down(Descent *descent, gsize row) {
  if (!descent->pen_is_down)
    hy_pen_visit(descent->pen, row);
  descent->pen_is_down = TRUE;
}

/* The last row, up to `last`, of those from `row` on that all lie beyond one side of the panel. It is `row`
 * itself if the line from there may cross the panel. */
static gsize pass_outside(const Descent *descent, gsize row, gsize last) {
  const HyArc *arc = descent->curve->arc;
  gsize end = row;
  for (guint i = 0; i < descent->frame->panel.n_axes && end <= row + 1; i++) {
    guint field = descent->curve->fields[i];
    HyRange shown = descent->shown[i];
    end = row;
    if (hy_arc_row(arc, row)[field] < shown.low) {
      while (end <= last && hy_arc_row(arc, end)[field] < shown.low)
        end++;
    } else {
      while (end <= last && hy_arc_row(arc, end)[field] > shown.high)
        end++;
    }
  }
  return MAX(end, row + 1) - 1;
}

static void draw_run(Descent *descent, HyRows run, HyRect bounds) {
  if (descent->probed_level >= 0 && run.end - run.first >= 2 * (gsize)PROBES &&
      skip_if_retraced(descent, run, bounds))
    return;
  put_down(descent, run.first);
  hy_pen_visit_rows(descent->pen, run.first + 1, run.end + 1);
}

/* Draws each run of lines that may cross the panel. */
static void draw_leaf_in_part(Descent *descent, HyRows rows, HyRect bounds) {
  gsize first = rows.first;
  hy_rows_prefetch(descent->curve->arc, descent->curve->fields[0], (HyRows){first, rows.end + HY_INDEX_LEAF});
  for (gsize row = rows.first; row < rows.end;) {
    gsize next = pass_outside(descent, row, rows.end);
    if (next == row) {
      row++;
      continue;
    }
    if (first < row)
      draw_run(descent, (HyRows){first, row}, bounds);
    pass_over(descent);
    first = row = next;
  }
  if (first < rows.end)
    draw_run(descent, (HyRows){first, rows.end}, bounds);
}

/* Draws up to the row after the node, which is the first of the next. */
static void draw_node(Descent *descent, guint level, gsize node) {
  const HyCurve *curve = descent->curve;
  gsize size = hy_arc_index_node_rows(level);
  HyRows rows = {node * size, MIN((node + 1) * size, curve->arc->n_rows - 1)};
  HyRect bounds, area = descent->frame->panel.area;
  if (rows.first >= rows.end || !hy_rows_node_bounds(descent->frame, curve, level, node, &bounds)) {
    pass_over(descent);
    return;
  }
  gboolean is_vast = bounds.width > 1.5 * area.width || bounds.height > 1.5 * area.height;
  if ((int)level <= descent->probed_level && !is_vast && skip_if_retraced(descent, rows, bounds))
    return;
  if (bounds.width < 1 && bounds.height < 1) {
    put_down(descent, rows.first);
    draw_jumps(descent, rows, 1);
    hy_pen_visit(descent->pen, rows.end);
  } else if (level > 0) {
    for (guint child = 0; child < HY_INDEX_FAN; child++)
      draw_node(descent, level - 1, node * HY_INDEX_FAN + child);
  } else if (hy_rect_holds(area, bounds)) {
    put_down(descent, rows.first);
    hy_pen_visit_rows(descent->pen, rows.first + 1, rows.end + 1);
  } else {
    draw_leaf_in_part(descent, rows, bounds);
  }
}

HyPen *hy_portrait_trace(const HySheet *sheet, const HyFrame *frame, HyCurve *curve) {
  HyShading *shading = hy_density_apply(sheet, frame, curve);
  gsize n_rows = curve->arc->n_rows;
  /* Leaving out repeats would break fine lines. */
  gboolean dense = shading || (n_rows > MANY_ROWS && !curve->is_fine);
  Descent descent = {frame, curve, hy_pen_new(sheet, frame, curve, dense, shading), -1};
  while (dense && sheet->figure->is_hurried &&
         n_rows > STRETCHES * hy_arc_index_node_rows(descent.probed_level + 1) / HY_INDEX_FAN)
    descent.probed_level++;
  sheet->plot->is_abridged |= descent.probed_level >= 0;
  for (guint i = 0; i < frame->panel.n_axes; i++)
    descent.shown[i] = hy_range_pad(frame->panel.axes[i].range, frame->panel.axes[i].log, 0.01);
  if (n_rows > 1)
    draw_node(&descent, hy_arc_index_height(curve->index), 0);
  return descent.pen;
}
