/* Against time, the rows are cut into cells a pixel wide, and each flow in a cell is drawn from its first,
 * least, greatest and last values, so no peak is lost. In 3D the same holds along the hybrid time domain,
 * since the last axis is always upright. A phase portrait has no such order, and descends the index instead.
 */
#include "hy-curve.h"

#include "hy-pen.h"
#include "hy-rows.h"

/* A piece with so few rows is drawn as it is. */
#define FEW_ROWS 4
/* A cell with more flows than this is part of a patch. */
#define FEW_FLOWS 2
/* Of more flows than these in one cell, only some runs are looked at, with those that hold the extremes. */
#define SAMPLED_RUNS 4
#define RUN_LENGTH 6
/* A phase portrait of more rows than this is dense. */
#define MANY_ROWS 20000

typedef struct {
  const HyFrame *frame;
  const HyCurve *curve;
  const HyArc *arc;
  HyPen *pen;
  guint value_axis, value_field;
  double cells[2]; /* how many there are along each axis of time */
} Walk;

static double value_at(const Walk *walk, gsize row) {
  return hy_arc_row(walk->arc, row)[walk->value_field];
}

/* Never falls from one row to the next. */
static double ground_at(const Walk *walk, gsize row) {
  const double *values = hy_arc_row(walk->arc, row);
  double ground = 0;
  for (guint i = 0; i < walk->value_axis; i++)
    ground += walk->cells[i] * hy_scale_share(&walk->frame->scales[i], values[walk->curve->fields[i]]);
  return ground;
}

/* `guess` is the length of the last cell, which is usually near that of this one. */
static gsize find_cell_end(const Walk *walk, gsize first, gsize end, gsize guess) {
  double limit = floor(ground_at(walk, first)) + 1;
  gsize low = first + 1, high = end, probe = MIN(first + guess, end - 1);
  if (low >= high)
    return end;
  if (ground_at(walk, probe) < limit) {
    low = probe + 1;
    for (gsize step = 1; low + step - 1 < high && ground_at(walk, low + step - 1) < limit; step *= 2)
      low += step;
    high = MIN(high, low + (low - probe));
  } else {
    high = probe;
    for (gsize step = 1; high >= low + step && !(ground_at(walk, high - step) < limit); step *= 2)
      high -= step;
    low = MAX(low, high - MIN(high, probe - high + 1));
  }
  while (low < high) {
    gsize middle = low + (high - low) / 2;
    if (ground_at(walk, middle) < limit)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static HyRows flow_rows(const Walk *walk, gsize flow, HyRows cell) {
  const HyArc *arc = walk->arc;
  return (HyRows){flow > 0 ? MAX(arc->jump_rows[flow - 1] + 1, cell.first) : cell.first,
                  flow < arc->n_jumps ? MIN(arc->jump_rows[flow] + 1, cell.end) : cell.end};
}

static HyRange piece_range(const Walk *walk, gsize flow, HyRows piece) {
  HyRows whole = flow_rows(walk, flow, (HyRows){0, walk->arc->n_rows});
  if (whole.first == piece.first && whole.end == piece.end)
    return hy_arc_index_flow_range(walk->curve->index, walk->value_field, flow);
  return hy_arc_index_range(walk->curve->index, walk->value_field, piece.first, piece.end);
}

static void draw_piece(const Walk *walk, gsize flow, HyRows piece) {
  if (piece.end <= piece.first + FEW_ROWS) {
    for (gsize row = piece.first; row < piece.end; row++)
      hy_pen_visit(walk->pen, row);
    return;
  }
  HyRange range = piece_range(walk, flow, piece);
  double first = value_at(walk, piece.first), last = value_at(walk, piece.end - 1);
  double extremes[] = {first <= last ? range.low : range.high, first <= last ? range.high : range.low};
  double shares[3], end_shares[3];
  hy_frame_row_shares(walk->frame, walk->curve, piece.first, shares);
  hy_frame_row_shares(walk->frame, walk->curve, piece.end - 1, end_shares);
  for (guint i = 0; i < walk->value_axis; i++)
    shares[i] = (shares[i] + end_shares[i]) / 2;

  hy_pen_visit(walk->pen, piece.first);
  for (guint i = 0; i < 2; i++) {
    if (extremes[i] == first || extremes[i] == last)
      continue;
    shares[walk->value_axis] = hy_scale_share(&walk->frame->scales[walk->value_axis], extremes[i]);
    hy_pen_line_to(walk->pen, shares, piece.first);
  }
  hy_pen_line_to(walk->pen, end_shares, piece.end - 1);
}

typedef struct {
  HyRows rows;
  double shares[3];
  HyRange jump_ends;
} Crowd;

static void patch_flow(const Walk *walk, Crowd *crowd, gsize flow) {
  HyRows piece = flow_rows(walk, flow, crowd->rows);
  hy_pen_patch_flow(walk->pen, crowd->shares, piece_range(walk, flow, piece), piece.first);
  if (piece.end >= crowd->rows.end)
    return;
  HyRange ends = {value_at(walk, piece.end - 1), value_at(walk, piece.end)};
  hy_pen_patch_jump(walk->pen, crowd->shares, ends);
  hy_range_include(&crowd->jump_ends, ends.low);
  hy_range_include(&crowd->jump_ends, ends.high);
}

static void patch_extremes(const Walk *walk, Crowd *crowd) {
  const HyArcIndex *index = walk->curve->index;
  HyRows rows = crowd->rows;
  HyRange range = hy_arc_index_range(index, walk->value_field, rows.first, rows.end);
  for (guint i = 0; i < 2 && !hy_range_is_empty(range); i++) {
    double value = i == 0 ? range.low : range.high;
    gsize row = hy_arc_index_find_extreme(index, walk->value_field, rows.first, rows.end, value);
    patch_flow(walk, crowd, hy_rows_count_jumps(walk->arc, row));
  }
}

static void draw_crowd(const Walk *walk, HyRows cell, gsize first_flow, gsize n_flows) {
  Crowd crowd = {cell, .jump_ends = HY_RANGE_EMPTY};
  hy_frame_row_shares(walk->frame, walk->curve, cell.first + (cell.end - cell.first) / 2, crowd.shares);
  hy_pen_visit(walk->pen, cell.first);
  if (n_flows <= SAMPLED_RUNS * RUN_LENGTH) {
    for (gsize flow = 0; flow < n_flows; flow++)
      patch_flow(walk, &crowd, first_flow + flow);
  } else {
    for (gsize run = 0; run < SAMPLED_RUNS; run++) {
      for (gsize flow = 0; flow < RUN_LENGTH; flow++)
        patch_flow(walk, &crowd, first_flow + run * (n_flows - RUN_LENGTH) / (SAMPLED_RUNS - 1) + flow);
    }
    patch_extremes(walk, &crowd);
  }
  hy_pen_patch_mark(walk->pen, crowd.shares, crowd.jump_ends.low);
  hy_pen_patch_mark(walk->pen, crowd.shares, crowd.jump_ends.high);
  hy_pen_lift(walk->pen);
  hy_pen_visit(walk->pen, cell.end - 1);
}

static void draw_cell(const Walk *walk, HyRows cell) {
  gsize first_flow = hy_rows_count_jumps(walk->arc, cell.first);
  gsize last_flow = hy_rows_count_jumps(walk->arc, cell.end - 1);
  /* A few jumps at one instant are no crowd. */
  if (last_flow - first_flow >= FEW_FLOWS && cell.end - cell.first > 2 * (gsize)FEW_ROWS &&
      (walk->arc->n_jumps > 200 || last_flow - first_flow > SAMPLED_RUNS * RUN_LENGTH)) {
    draw_crowd(walk, cell, first_flow, last_flow - first_flow + 1);
    return;
  }
  for (gsize flow = first_flow; flow <= last_flow; flow++)
    draw_piece(walk, flow, flow_rows(walk, flow, cell));
}

static void draw_against_time(const HySheet *sheet, Walk *walk) {
  const HyPanel *panel = &walk->frame->panel;
  const double many_curves = 16;
  double density = MIN(sheet->list->scale, 2) / CLAMP(walk->frame->curves->len / many_curves, 1, 6);
  HyRows rows = {0, walk->arc->n_rows};
  for (guint i = 0; i < walk->value_axis; i++) {
    HyRows within = hy_rows_within(walk->arc, walk->curve->fields[i], panel->axes[i].range);
    rows = (HyRows){MAX(rows.first, within.first), MIN(rows.end, within.end)};
    walk->cells[i] = density * hy_point_distance(panel->edges[i], (HyPoint){0, 0});
  }
  if (rows.first > rows.end)
    return;
  if (rows.first > 0)
    hy_pen_visit(walk->pen, rows.first - 1);
  for (HyRows cell = {rows.first, rows.first}; cell.end < rows.end;) {
    cell = (HyRows){cell.end, find_cell_end(walk, cell.end, rows.end, MAX(cell.end - cell.first, 1))};
    draw_cell(walk, cell);
  }
  if (rows.end < walk->arc->n_rows)
    hy_pen_visit(walk->pen, rows.end);
}

/* The pen is left on the row after the node, which is the first of the next. */
static void draw_node(const Walk *walk, guint level, gsize node, gboolean *pen_is_down) {
  const HyArc *arc = walk->arc;
  gsize first = node * hy_arc_index_node_rows(level);
  if (first + 1 >= arc->n_rows)
    return;
  gsize last = MIN(first + hy_arc_index_node_rows(level), arc->n_rows - 1);
  HyRange js = hy_arc_index_node(walk->curve->index, HY_ARC_J, level, node);
  HyRect bounds;
  if (!hy_rows_node_bounds(walk->frame, walk->curve, level, node, &bounds) ||
      hy_pen_has_covered(walk->pen, bounds, js.low != js.high)) {
    hy_pen_lift(walk->pen);
    *pen_is_down = FALSE;
    return;
  }
  gboolean is_speck = bounds.width < 1 && bounds.height < 1;
  if (level > 0 && !is_speck) {
    for (guint child = 0; child < HY_INDEX_FAN; child++)
      draw_node(walk, level - 1, node * HY_INDEX_FAN + child, pen_is_down);
    return;
  }
  if (!*pen_is_down)
    hy_pen_visit(walk->pen, first);
  *pen_is_down = TRUE;
  if (is_speck && js.low != js.high) {
    gsize jump_row = arc->jump_rows[hy_rows_count_jumps(arc, first)];
    hy_pen_visit(walk->pen, jump_row);
    hy_pen_visit(walk->pen, jump_row + 1);
  }
  for (gsize row = is_speck ? last : first + 1; row <= last; row++)
    hy_pen_visit(walk->pen, row);
}

static void draw_lone_sample(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve) {
  double shares[3];
  hy_frame_row_shares(frame, curve, 0, shares);
  if (hy_shares_are_inside(shares))
    hy_display_list_add_marker(sheet->list, hy_panel_project(&frame->panel, shares), HY_MARKER_DISC,
                               curve->marker_radius, curve->flow.color);
}

void hy_curve_draw(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve) {
  const HyArc *arc = curve->arc;
  if (arc->n_rows < 2) {
    if (arc->n_rows == 1)
      draw_lone_sample(sheet, frame, curve);
    return;
  }
  gboolean is_phase = frame->panel.kind == HY_PLOT_PHASE;
  guint value_axis = frame->panel.n_axes - 1;
  Walk walk = {frame,      curve,
               arc,        hy_pen_new(sheet, frame, curve, is_phase && arc->n_rows > MANY_ROWS),
               value_axis, curve->fields[value_axis]};
  gboolean pen_is_down = FALSE;
  if (is_phase)
    draw_node(&walk, hy_arc_index_height(curve->index), 0, &pen_is_down);
  else
    draw_against_time(sheet, &walk);
  hy_pen_finish(walk.pen);
}
