#include "plot/parts/hy-fit.h"

#include "plot/parts/hy-painter.h"
#include "plot/parts/hy-rows.h"
#include "plot/parts/hy-zeno-limit.h"

/* The room around the data, as a share of its range. */
#define PADDING 0.07
/* A log axis is fitted to no more than this many powers of ten, since a bounce may end at 1e-300. */
#define MAX_DECADES 16
/* Beyond an unfinished arc, as a share of what is in sight. */
#define ROOM_FOR_THE_REST 0.75

typedef struct {
  HyRange ranges[2]; /* of t and of j */
} Window;

/* The part of hybrid time to which a frame's free axes are fitted. */
static Window find_window(const HySheet *sheet, const HyFrame *frame) {
  const HyAxisId ids[] = {HY_AXIS_T, HY_AXIS_J};
  HyAxisView axes[2];
  gboolean holds_own = FALSE;
  for (guint i = 0; i < 2; i++) {
    axes[i] = hy_viewport_get_axis(&sheet->figure->view, ids[i]);
    axes[i].fixed = axes[i].fixed && frame->panel.kind != HY_PLOT_PHASE;
    holds_own |= axes[i].fixed && hy_frame_find_axis(frame, ids[i]) >= 0;
  }
  Window window;
  for (guint i = 0; i < 2; i++) {
    gboolean applies = axes[i].fixed && (!holds_own || hy_frame_find_axis(frame, ids[i]) >= 0);
    window.ranges[i] = applies ? axes[i].range : (HyRange){-INFINITY, INFINITY};
  }
  return window;
}

static HyRows window_rows(const HyArc *arc, const Window *window) {
  HyRows by_t = hy_rows_within(arc, HY_ARC_T, window->ranges[0]);
  HyRows by_j = hy_rows_within(arc, HY_ARC_J, window->ranges[1]);
  return (HyRows){MAX(by_t.first, by_j.first), MIN(by_t.end, by_j.end)};
}

/* Lowers `least` to the least positive value, looking only into nodes that straddle zero. */
static void find_least_positive(const HyCurve *curve, guint field, HyRows rows, guint level, gsize node,
                                double *least) {
  gsize first = node * hy_arc_index_node_rows(level), end = first + hy_arc_index_node_rows(level);
  HyRange range = hy_arc_index_node(curve->index, field, level, node);
  if (end <= rows.first || first >= rows.end || !(range.high > 0) || range.low >= *least)
    return;
  if (range.low > 0 && first >= rows.first && end < rows.end) {
    *least = range.low;
  } else if (level > 0) {
    for (guint child = 0; child < HY_INDEX_FAN; child++)
      find_least_positive(curve, field, rows, level - 1, node * HY_INDEX_FAN + child, least);
  } else {
    for (gsize row = MAX(first, rows.first); row < MIN(end, rows.end); row++) {
      double value = hy_arc_row(curve->arc, row)[field];
      *least = value > 0 ? MIN(*least, value) : *least;
    }
  }
}

/* Takes in the value at which the line from `row` to the next passes the time t. */
static void include_crossing(HyRange *range, const HyArc *arc, guint field, gsize row, double t,
                             gboolean log) {
  if (row + 1 >= arc->n_rows || !(hy_arc_t(arc, row) < t && t < hy_arc_t(arc, row + 1)))
    return;
  double share = (t - hy_arc_t(arc, row)) / (hy_arc_t(arc, row + 1) - hy_arc_t(arc, row));
  double from = hy_arc_row(arc, row)[field], to = hy_arc_row(arc, row + 1)[field];
  hy_fit_include(range, from == to ? from : (1 - share) * from + share * to, log);
}

static HyRange curve_range(const HyCurve *curve, guint field, const Window *window, gboolean log) {
  HyRows rows = window_rows(curve->arc, window);
  HyRange range = hy_arc_index_range(curve->index, field, rows.first, rows.end);
  if (log && range.high <= 0) {
    range = HY_RANGE_EMPTY;
  } else if (log && range.low <= 0) {
    range.low = range.high;
    find_least_positive(curve, field, rows, hy_arc_index_height(curve->index), 0, &range.low);
    range.low = MAX(range.low, range.high * pow(10, -MAX_DECADES));
  }
  if (field == HY_ARC_J && !log && !isfinite(window->ranges[0].low))
    range.high = MIN(range.high, MAX(hy_arc_index_last_j_shown(curve->index), range.low));
  if (rows.first > 0)
    include_crossing(&range, curve->arc, field, rows.first - 1, window->ranges[0].low, log);
  if (rows.end > 0)
    include_crossing(&range, curve->arc, field, rows.end - 1, window->ranges[0].high, log);
  return range;
}

static HyRange arcs_range(const HySheet *sheet, const HyFrame *frame, guint axis) {
  Window window = find_window(sheet, frame);
  HyRange range = HY_RANGE_EMPTY;
  /* Beyond the arc's ends, the axis keeps the range of the whole. */
  for (guint pass = 0; pass < 2 && hy_range_is_empty(range); pass++) {
    for (guint i = 0, count = frame->curves->len; i < count + frame->strands->len; i++) {
      const HyCurve *curve =
          i < count ? hy_frame_curve(frame, i) : &g_array_index(frame->strands, HyCurve, i - count);
      hy_range_join(&range, curve_range(curve, curve->fields[axis], &window, frame->panel.axes[axis].log));
    }
    window = (Window){{{-INFINITY, INFINITY}, {-INFINITY, INFINITY}}};
  }
  return range;
}

static HyRange pad_count(HyRange range, gboolean log, gboolean is_box) {
  if (log || hy_range_is_empty(range))
    return hy_range_pad(range, log, 0.03);
  range.high = MAX(range.high, range.low + 1);
  double span = range.high - range.low;
  double margin = is_box ? 0 : CLAMP(0.05 * span, 0.15, MAX(0.5, 0.02 * span));
  return (HyRange){range.low - margin, range.high + margin};
}

HyRange hy_fit_pad(const HyFrame *frame, guint place, HyRange range) {
  const HyPanel *panel = &frame->panel;
  const HyAxis *axis = &panel->axes[place];
  if (axis->id == HY_AXIS_J)
    return pad_count(range, axis->log, panel->n_axes == 3);
  if (frame->names[place] && !axis->log)
    return (HyRange){MIN(range.low, 1) - 0.3,
                     MAX(range.high, g_strv_length((GStrv)frame->names[place])) + 0.3};
  if (frame->whole[place] && range.low == range.high && !axis->log && fabs(range.low) < 10)
    return (HyRange){range.low - 1, range.high + 1};
  gboolean is_plane = panel->kind == HY_PLOT_PHASE && panel->n_axes == 2;
  return hy_range_pad(range, axis->log, is_plane ? 0.12 : panel->n_axes == 3 ? 0.04 : PADDING);
}

HyRange hy_fit_curves(const HySheet *sheet, const HyFrame *frame, guint axis) {
  HyRange range = arcs_range(sheet, frame, axis);
  return frame->panel.axes[axis].id == HY_AXIS_T ? hy_zeno_limit_extend(sheet, range)
                                                 : hy_fit_pad(frame, axis, range);
}

static gboolean can_be_equal(const HyPanel *panel) {
  for (guint i = 0; i < panel->n_axes; i++) {
    if (panel->axes[i].log)
      return FALSE;
  }
  return hy_plot_kind_info(panel->kind)->columns == HY_COLUMNS_AS_AXES || panel->kind == HY_PLOT_CHART;
}

void hy_fit_widen(HyFrame *frame, guint axis, HyRange range, double radius) {
  double middle = range.low / 2 + range.high / 2;
  HyRange wide = {MAX(middle - radius, -G_MAXDOUBLE), MIN(middle + radius, G_MAXDOUBLE)};
  frame->panel.axes[axis].range = hy_range_make_drawable(wide, FALSE);
  frame->scales[axis] = hy_scale_for_axis(&frame->panel.axes[axis]);
}

static gboolean leaves_out_zeno_tail(const HySheet *sheet, const HyAxis *axis) {
  const HyArc *arc = hy_sheet_main_arc(sheet);
  return arc && arc->cause == HY_CAUSE_ZENO && hy_arc_j(arc, arc->n_rows - 1) > axis->range.high &&
         !hy_viewport_get_axis(&sheet->figure->view, HY_AXIS_J).fixed &&
         !hy_viewport_get_axis(&sheet->figure->view, HY_AXIS_T).fixed;
}

static HyRange fit_axis(const HySheet *sheet, const HyFrame *frame, guint place) {
  HyRange range = hy_painter_for(frame->panel.kind)->fit(sheet, frame, place);
  HyAxisId id = frame->panel.axes[place].id;
  if (sheet->figure->is_unfinished && (id == HY_AXIS_T || id == HY_AXIS_J) && !hy_range_is_empty(range))
    range.high += ROOM_FOR_THE_REST * (range.high - range.low);
  return range;
}

void hy_fit_frame(const HySheet *sheet, HyFrame *frame) {
  for (guint i = 0; i < frame->panel.n_axes; i++) {
    HyAxis *axis = &frame->panel.axes[i];
    HyAxisView view = hy_viewport_get_axis(&sheet->figure->view, axis->id);
    axis->log = axis->id == HY_AXIS_FLOW_LENGTH || (view.log && frame->panel.kind != HY_PLOT_HEAT_MAP);
    axis->range = hy_range_make_drawable(view.fixed ? view.range : fit_axis(sheet, frame, i), axis->log);
    frame->scales[i] = hy_scale_for_axis(axis);
    if (axis->id == HY_AXIS_J && leaves_out_zeno_tail(sheet, axis) &&
        g_strcmp0(frame->labels[i].text, "$j$") == 0) {
      hy_axis_label_clear(&frame->labels[i]);
      frame->labels[i].text = g_strdup("$j \\to \\infty$");
    }
    /* Another run may have values between the whole numbers, and so may a close view. */
    if (axis->id != HY_AXIS_J && floor(axis->range.high) - ceil(axis->range.low) < 1)
      frame->whole[i] = FALSE;
  }
  frame->panel.is_equal = sheet->figure->equal_axes && can_be_equal(&frame->panel);
}
