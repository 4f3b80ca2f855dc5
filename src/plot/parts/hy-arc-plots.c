#include "plot/parts/hy-arc-plots.h"

#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-curve.h"
#include "plot/parts/hy-fit.h"
#include "plot/parts/hy-frames.h"
#include "plot/parts/hy-hybrid-arc.h"
#include "plot/parts/hy-plane.h"
#include "plot/parts/hy-styles.h"
#include "plot/parts/hy-zeno-limit.h"

#define MAX_OVERVIEW_SUBPLOTS 4
/* In font sizes: an overview so high has room for the 3D arc to lead, above the other two. */
#define LEAD_HEIGHT 26
/* In font sizes: the least height of a subplot, and the least side of one in 3D. */
#define MIN_HEIGHT 4.4
#define MIN_BOX 13
/* About what the ticks and labels of a box take from the width and the height of its cell. */
#define BOX_SIDE_MARGINS 8
#define BOX_END_MARGINS 3.3
#define BOX_ASPECT 1.15
/* Ticks and labels would leave nothing of a smaller box, so the overview goes without. */
#define MIN_OVERVIEW_BOX_WIDTH 12
#define MIN_OVERVIEW_BOX_HEIGHT 6

/* How many of `count` boxes stand side by side, so that they are as large as can be. `cell` gets the width
 * and height that each has, with its ticks and labels. */
static guint boxes_across(const HySheet *sheet, HyRect room, guint count, HyPoint *cell) {
  double margin = sheet->figure->bare ? 0 : sheet->em, largest = -INFINITY;
  guint best = 1;
  for (guint across = 1; across <= count; across++) {
    guint down = (count + across - 1) / across;
    HyPoint each = {room.width / across, room.height / down};
    double size = MIN((each.x - BOX_SIDE_MARGINS * margin) / BOX_ASPECT, each.y - BOX_END_MARGINS * margin);
    if (across == 1 || size > largest) {
      largest = size;
      best = across;
      *cell = each;
    }
  }
  return best;
}

static gboolean stack_fits(const HySheet *sheet, guint count) {
  return sheet->figure->height >= (count * MIN_HEIGHT + 4) * sheet->em;
}

static gboolean boxes_fit(const HySheet *sheet, guint count) {
  HyPoint cell = {0};
  boxes_across(sheet, (HyRect){0, 0, sheet->figure->width, sheet->figure->height}, count, &cell);
  return MIN(cell.x / BOX_ASPECT, cell.y) >= MIN_BOX * sheet->em;
}

static gboolean overview_fits(const HySheet *sheet, guint count) {
  return count <= MAX_OVERVIEW_SUBPLOTS &&
         sheet->figure->height >= (count * MIN_HEIGHT + 4) * 1.6 * sheet->em;
}

static guint count_subplots(const HySheet *sheet) {
  return sheet->overlay ? 1 : MAX(sheet->columns->len, 1);
}

static void add_value_axis(const HySheet *sheet, HyFrame *frame, guint subplot) {
  if (sheet->overlay || sheet->columns->len == 0)
    hy_frame_add_axis(frame, HY_AXIS_OVERLAY, sheet->figure->y_label, hy_sheet_shared_label(sheet), NULL);
  else
    hy_frame_add_column_axis(sheet, frame, g_array_index(sheet->columns, guint, subplot));
  if (sheet->columns->len > 0)
    hy_frame_add_curves(sheet, frame);
}

static void add_stack(HySheet *sheet, HyPlotKind kind, HyRect room) {
  const HyFigure *figure = sheet->figure;
  gboolean takes_label = figure->kind != HY_PLOT_OVERVIEW || kind == HY_PLOT_FLOWS;
  for (guint i = 0, count = count_subplots(sheet); i < count; i++) {
    HyFrame *frame = hy_frames_add_stacked(sheet, kind, room, i, count);
    hy_frame_add_time_axis(frame, kind == HY_PLOT_FLOWS ? HY_AXIS_T : HY_AXIS_J,
                           takes_label ? figure->x_label : NULL);
    add_value_axis(sheet, frame, i);
  }
}

static void add_boxes(HySheet *sheet, HyRect room) {
  HyPoint cell = {0};
  guint count = count_subplots(sheet), across = boxes_across(sheet, room, count, &cell);
  for (guint i = 0; i < count; i++) {
    guint row = i / across, in_row = MIN(across, count - row * across);
    double x = room.x + (i % across + (across - in_row) / 2.0) * cell.x;
    HyFrame *frame = hy_frames_add(sheet, HY_PLOT_HYBRID, (HyRect){x, room.y + row * cell.y, cell.x, cell.y});
    hy_frame_add_time_axis(frame, HY_AXIS_T, sheet->figure->x_label);
    hy_frame_add_time_axis(frame, HY_AXIS_J, NULL);
    add_value_axis(sheet, frame, i);
  }
}

/* A part of a rectangle, given in shares of its sides. */
static HyRect part_of(HyRect room, double left, double top, double right, double bottom) {
  return (HyRect){room.x + left * room.width, room.y + top * room.height, (right - left) * room.width,
                  (bottom - top) * room.height};
}

static gboolean overview_boxes_fit(const HySheet *sheet, HyRect room) {
  HyPoint cell = {0};
  boxes_across(sheet, room, count_subplots(sheet), &cell);
  return cell.x >= MIN_OVERVIEW_BOX_WIDTH * sheet->em && cell.y >= MIN_OVERVIEW_BOX_HEIGHT * sheet->em;
}

static void add_overview(HySheet *sheet, HyRect room) {
  guint count = count_subplots(sheet);
  gboolean is_low = room.height < 2 * (count * MIN_HEIGHT + 3) * sheet->em;
  double left = count == 1 ? 0.4 : 0.54;
  HyRect flows = part_of(room, 0, 0, left, 0.5), jumps = part_of(room, 0, 0.5, left, 1);
  HyRect boxes = part_of(room, left, 0, 1, 1);
  if (count == 1 && room.width < 1.5 * room.height && room.height > LEAD_HEIGHT * sheet->em) {
    boxes = part_of(room, 0, 0, 1, 0.6);
    flows = part_of(room, 0, 0.62, 0.56, 1);
    jumps = part_of(room, 0.56, 0.62, 1, 1);
  } else if (room.width < 0.95 * room.height) {
    flows = part_of(room, 0, 0, 0.55, 0.55);
    jumps = part_of(room, 0.55, 0, 1, 0.55);
    boxes = part_of(room, 0, 0.55, 1, 1);
  } else if (count > 2 || is_low || room.width > 2.4 * room.height) {
    flows = part_of(room, 0, 0, 0.37, 1);
    jumps = part_of(room, 0.37, 0, 0.66, 1);
    boxes = part_of(room, 0.66, 0, 1, 1);
  }
  gboolean has_boxes = sheet->figure->bare || overview_boxes_fit(sheet, boxes);
  add_stack(sheet, HY_PLOT_FLOWS, has_boxes ? flows : part_of(room, 0, 0, 0.55, 1));
  add_stack(sheet, HY_PLOT_JUMPS, has_boxes ? jumps : part_of(room, 0.55, 0, 1, 1));
  /* Side by side, a row needs its label only once. */
  for (guint i = 0; i < count && (!has_boxes || jumps.y == flows.y); i++)
    hy_axis_label_clear(&((HyFrame *)sheet->plot->frames->pdata[count + i])->labels[1]);
  if (has_boxes)
    add_boxes(sheet, boxes);
}

static void add_phase(HySheet *sheet, HyRect room) {
  if (sheet->columns->len < 2) {
    add_stack(sheet, HY_PLOT_FLOWS, room);
    return;
  }
  HyFrame *frame = hy_frames_add(sheet, HY_PLOT_PHASE, room);
  for (guint i = 0; i < sheet->columns->len; i++)
    hy_frame_add_column_axis(sheet, frame, g_array_index(sheet->columns, guint, i));
  hy_frame_add_curves(sheet, frame);
}

static void add_domain(HySheet *sheet, HyRect room) {
  HyFrame *frame = hy_frames_add(sheet, HY_PLOT_DOMAIN, room);
  hy_frame_add_time_axis(frame, HY_AXIS_T, sheet->figure->x_label);
  hy_frame_add_time_axis(frame, HY_AXIS_J, sheet->figure->y_label);
  hy_frame_add_curves(sheet, frame);
}

static void add_own_stack(HySheet *sheet, HyRect room) {
  add_stack(sheet, sheet->figure->kind, room);
}

static void fill_hybrid_legend(HySheet *sheet) {
  hy_styles_fill_legend(sheet);
  hy_zeno_limit_fill_legend(sheet);
}

static void fill_phase_legend(HySheet *sheet) {
  hy_styles_fill_legend(sheet);
  hy_plane_fill_legend(sheet);
}

static void choose_phase_colors(HySheet *sheet) {
  hy_color_key_choose(sheet);
  hy_plane_choose_colors(sheet);
}

const HyPainter hy_overview_painter = {
    .add_frames = add_overview,
    .subplots_fit = overview_fits,
    .choose_colors = hy_color_key_choose,
    .fill_legend = hy_styles_fill_legend,
    .fit = hy_fit_curves,
    .draw = hy_curve_draw_all,
};

const HyPainter hy_stack_painter = {
    .add_frames = add_own_stack,
    .subplots_fit = stack_fits,
    .choose_colors = hy_color_key_choose,
    .fill_legend = hy_styles_fill_legend,
    .fit = hy_fit_curves,
    .draw = hy_curve_draw_all,
};

const HyPainter hy_hybrid_painter = {
    .add_frames = add_boxes,
    .subplots_fit = boxes_fit,
    .choose_colors = hy_color_key_choose,
    .fill_legend = fill_hybrid_legend,
    .fit = hy_fit_curves,
    .draw = hy_hybrid_arc_draw,
};

const HyPainter hy_phase_painter = {
    .add_frames = add_phase,
    .choose_colors = choose_phase_colors,
    .fill_legend = fill_phase_legend,
    .fit = hy_fit_curves,
    .draw = hy_curve_draw_all,
};

const HyPainter hy_domain_painter = {
    .add_frames = add_domain,
    .choose_colors = hy_color_key_choose,
    .fill_legend = hy_styles_fill_legend,
    .fit = hy_fit_curves,
    .draw = hy_curve_draw_all,
};
