/* Against time, the rows are cut into cells a pixel wide, and each flow in a cell is drawn from its first,
 * least, greatest and last values, so no peak is lost. In 3D the same holds along the hybrid time domain,
 * since the last axis is always upright. */
#include "plot/parts/hy-curve.h"

#include "plot/parts/hy-jump-ends.h"
#include "plot/parts/hy-portrait.h"

/* A piece with so few rows is drawn as it is. */
#define FEW_ROWS 4
/* A cell with more flows than this is part of a patch. */
#define FEW_FLOWS 2
/* Of more flows than these in one cell, only some runs are looked at, with those that hold the extremes. */
#define SAMPLED_RUNS 4
#define RUN_LENGTH 4
#define MAX_FLOWS (SAMPLED_RUNS * RUN_LENGTH)

typedef struct {
  const HyFrame *frame;
  const HyCurve *curve;
  const HyArc *arc;
  HyPen *pen;
  guint value_axis, value_field;
  double cells[2];    /* how many there are along each axis of time */
  gboolean is_coarse; /* they are wider than a pixel, since there are many curves */
  gboolean is_crowded;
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

static gboolean takes_time(const Walk *walk, HyRows rows) {
  return hy_arc_t(walk->arc, rows.end - 1) > hy_arc_t(walk->arc, rows.first);
}

static HyRange jump_range(const Walk *walk, gsize jump) {
  return hy_arc_index_jump_range(walk->curve->index, walk->value_field, jump);
}

static void draw_span(const Walk *walk, HyRows piece, HyRange range) {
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

static void draw_piece(const Walk *walk, gsize flow, HyRows piece) {
  if (piece.end > piece.first + FEW_ROWS) {
    draw_span(walk, piece, piece_range(walk, flow, piece));
    return;
  }
  for (gsize row = piece.first; row < piece.end; row++)
    hy_pen_visit(walk->pen, row);
}

/* The flows of a cell that stand for all of it. */
typedef struct {
  gsize flows[MAX_FLOWS + 2];
  guint count;
} Sample;

static void sample_flows(const Walk *walk, HyRows cell, gsize first_flow, gsize n_flows, Sample *sample) {
  gsize skipped = n_flows - MIN(n_flows, MAX_FLOWS);
  for (sample->count = 0; sample->count < n_flows - skipped; sample->count++)
    sample->flows[sample->count] =
        first_flow + sample->count + sample->count / RUN_LENGTH * skipped / (SAMPLED_RUNS - 1);
  if (skipped == 0)
    return;
  const HyArcIndex *index = walk->curve->index;
  HyRange range = hy_arc_index_range(index, walk->value_field, cell.first, cell.end);
  for (guint i = 0; i < 2 && !hy_range_is_empty(range); i++) {
    gsize row = hy_arc_index_find_extreme(index, walk->value_field, cell.first, cell.end,
                                          i == 0 ? range.low : range.high);
    sample->flows[sample->count++] = hy_rows_count_jumps(walk->arc, row);
  }
}

/* Whether the jumps leave this column as it is, as most do in a large system. */
static gboolean is_unbroken(const Walk *walk, HyRows cell, const Sample *sample) {
  for (guint i = 0; i < sample->count; i++) {
    gsize end = flow_rows(walk, sample->flows[i], cell).end;
    HyRange jump = end < cell.end ? jump_range(walk, sample->flows[i]) : HY_RANGE_EMPTY;
    if (jump.low < jump.high)
      return FALSE;
  }
  return TRUE;
}

/* Overlapping stretches of values in one cell, joined before they are drawn. */
typedef struct {
  HyRange range;
  gsize row; /* which gives a flow its colour */
} Run;

static gboolean join_run(Run *run, HyRange range) {
  if (range.low > run->range.high || range.high < run->range.low)
    return FALSE;
  hy_range_join(&run->range, range);
  return TRUE;
}

typedef struct {
  double shares[3];
  Run flows, jumps;
  HyRange jump_ends;
  double flowed, jumped; /* how far, in all */
} Crowd;

static void crowd_add_flow(const Walk *walk, Crowd *crowd, HyRange range, gsize row) {
  crowd->flowed += MAX(range.high - range.low, 0);
  if (!walk->curve->color_coded && join_run(&crowd->flows, range))
    return;
  hy_pen_patch_flow(walk->pen, crowd->shares, crowd->flows.range, crowd->flows.row);
  crowd->flows = (Run){range, row};
}

static void crowd_add_jump(const Walk *walk, Crowd *crowd, gsize jump) {
  HyRange range = jump_range(walk, jump);
  hy_range_join(&crowd->jump_ends, range);
  crowd->jumped += MAX(range.high - range.low, 0);
  if (!join_run(&crowd->jumps, range)) {
    hy_pen_patch_jump(walk->pen, crowd->shares, crowd->jumps.range);
    crowd->jumps.range = range;
  }
}

static void draw_crowd(const Walk *walk, HyRows cell, const Sample *sample) {
  Crowd crowd = {.flows = {HY_RANGE_EMPTY}, .jumps = {HY_RANGE_EMPTY}, .jump_ends = HY_RANGE_EMPTY};
  hy_frame_row_shares(walk->frame, walk->curve, cell.first, crowd.shares);
  /* The jump from the cell before belongs to the crowd, if that cell is next to it. */
  if (cell.first > 0 && hy_rows_jumps_after(walk->arc, cell.first - 1) &&
      ground_at(walk, cell.first) - ground_at(walk, cell.first - 1) < 1)
    crowd_add_jump(walk, &crowd, sample->flows[0] - 1);
  else
    hy_pen_visit(walk->pen, cell.first);
  for (guint i = 0; i < sample->count; i++) {
    HyRows piece = flow_rows(walk, sample->flows[i], cell);
    if (takes_time(walk, flow_rows(walk, sample->flows[i], (HyRows){0, walk->arc->n_rows})))
      crowd_add_flow(walk, &crowd, piece_range(walk, sample->flows[i], piece), piece.first);
    else
      hy_pen_patch_mark(walk->pen, crowd.shares, value_at(walk, piece.first), TRUE);
    if (piece.end < cell.end)
      crowd_add_jump(walk, &crowd, sample->flows[i]);
  }
  hy_pen_patch_flow(walk->pen, crowd.shares, crowd.flows.range, crowd.flows.row);
  hy_pen_patch_jump(walk->pen, crowd.shares, crowd.jumps.range);
  gboolean on_top = hy_jumps_stand_out(crowd.jumped, crowd.flowed);
  hy_pen_patch_mark(walk->pen, crowd.shares, crowd.jump_ends.low, on_top);
  hy_pen_patch_mark(walk->pen, crowd.shares, crowd.jump_ends.high, on_top);
  hy_pen_lift(walk->pen);
  hy_pen_visit(walk->pen, cell.end - 1);
}

static void draw_cell(const Walk *walk, HyRows cell) {
  gsize first_flow = hy_rows_count_jumps(walk->arc, cell.first);
  gsize n_flows = hy_rows_count_jumps(walk->arc, cell.end - 1) - first_flow + 1;
  if (n_flows > FEW_FLOWS && walk->is_crowded) {
    Sample sample;
    sample_flows(walk, cell, first_flow, n_flows, &sample);
    if (takes_time(walk, cell) && is_unbroken(walk, cell, &sample)) {
      draw_span(walk, cell, hy_arc_index_range(walk->curve->index, walk->value_field, cell.first, cell.end));
      return;
    }
    /* A patch is one pixel wide. */
    if (!walk->is_coarse || n_flows > MAX_FLOWS) {
      draw_crowd(walk, cell, &sample);
      return;
    }
  }
  for (gsize flow = first_flow; flow < first_flow + n_flows; flow++)
    draw_piece(walk, flow, flow_rows(walk, flow, cell));
}

static double ground_at_jump(const Walk *walk, gsize jump) {
  double ground = 0;
  for (guint i = 0; i < walk->value_axis; i++) {
    double value = hy_arc_index_jump_range(walk->curve->index, walk->curve->fields[i], jump).low;
    ground += walk->cells[i] * hy_scale_share(&walk->frame->scales[i], value);
  }
  return ground;
}

/* Where jumps crowd, a cell ends at one: the index finds it, and its flows, without reading the arc. 0 where
 * they do not. */
static gsize find_crowd_end(const Walk *walk, gsize first, gsize end) {
  double limit = ground_at(walk, first) + 1.2;
  gsize low = hy_rows_count_jumps(walk->arc, first) + FEW_FLOWS,
        high = hy_rows_count_jumps(walk->arc, end - 1);
  if (low >= high || !(ground_at_jump(walk, low) < limit))
    return 0;
  gsize step = 1;
  for (; low + step < high && ground_at_jump(walk, low + step) < limit; step *= 2)
    low += step;
  for (step /= 2; step > 0; step /= 2)
    low += low + step < high && ground_at_jump(walk, low + step) < limit ? step : 0;
  return walk->arc->jump_rows[low] + 1;
}

static HyRows find_next_cell(const Walk *walk, HyRows last, gsize end) {
  gsize crowd_end = walk->is_crowded ? find_crowd_end(walk, last.end, end) : 0;
  return (HyRows){last.end, crowd_end > last.end
                                ? crowd_end
                                : find_cell_end(walk, last.end, end, MAX(last.end - last.first, 1))};
}

static void draw_lone_sample(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve) {
  double shares[3];
  hy_frame_row_shares(frame, curve, 0, shares);
  if (hy_shares_are_inside(shares))
    hy_display_list_add_marker(sheet->list, hy_panel_project(&frame->panel, shares), HY_MARKER_DISC,
                               curve->marker_radius, curve->flow.color);
}

HyRows hy_curve_rows_in_sight(const HyFrame *frame, const HyCurve *curve) {
  HyRows rows = {0, curve->arc->n_rows};
  for (guint i = 0; i + 1 < frame->panel.n_axes; i++)
    rows = hy_rows_common(rows, hy_rows_within(curve->arc, curve->fields[i], frame->panel.axes[i].range));
  return rows;
}

void hy_curve_trace(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve, HyPen *pen, HyRows rows,
                    HyRows reach) {
  const double many_curves = 16;
  double density = MIN(sheet->list->scale, 2) / CLAMP(frame->curves->len / many_curves, 1, 6);
  guint value_axis = frame->panel.n_axes - 1;
  Walk walk = {
      frame, curve, curve->arc, pen, value_axis, curve->fields[value_axis], .is_coarse = density < 1};
  for (guint i = 0; i < value_axis; i++)
    walk.cells[i] = density * hy_point_distance(frame->panel.edges[i], (HyPoint){0, 0});
  HyRows shown = hy_curve_rows_in_sight(frame, curve);
  walk.is_crowded = shown.first < shown.end &&
                    hy_arc_j(walk.arc, shown.end - 1) - hy_arc_j(walk.arc, shown.first) > HY_MANY_JUMPS;
  rows = hy_rows_common(rows, shown);
  if (rows.first > rows.end)
    return;
  if (curve->arc->n_rows == 1 && rows.first < rows.end)
    draw_lone_sample(sheet, frame, curve);
  if (rows.first > reach.first)
    hy_pen_visit(pen, rows.first - 1);
  for (HyRows cell = {rows.first, rows.first}; cell.end < rows.end;) {
    cell = find_next_cell(&walk, cell, rows.end);
    draw_cell(&walk, cell);
  }
  if (rows.end < reach.end)
    hy_pen_visit(pen, rows.end);
}

static HyPen *trace_curve(const HySheet *sheet, const HyFrame *frame, HyCurve *curve) {
  HyRows all = {0, curve->arc->n_rows};
  if (frame->panel.kind == HY_PLOT_PHASE) {
    if (all.end == 1)
      draw_lone_sample(sheet, frame, curve);
    return hy_portrait_trace(sheet, frame, curve);
  }
  HyPen *pen = hy_pen_new(sheet, frame, curve, FALSE, NULL);
  hy_curve_trace(sheet, frame, curve, pen, all, all);
  return pen;
}

void hy_curve_draw_all(const HySheet *sheet, const HyFrame *frame) {
  g_autoptr(GPtrArray) pens = g_ptr_array_new_with_free_func((GDestroyNotify)hy_pen_free);
  for (guint i = 0; i < frame->curves->len; i++)
    g_ptr_array_add(pens, trace_curve(sheet, frame, hy_frame_curve(frame, i)));
  hy_pens_draw(pens);
}
