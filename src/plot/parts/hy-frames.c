#include "plot/parts/hy-frames.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "plot/hy-label.h"
#include "plot/parts/hy-styles.h"

#define MAX_SUBPLOTS 12
#define MAX_OVERVIEW_SUBPLOTS 4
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

void hy_frame_free(HyFrame *frame) {
  for (guint i = 0; i < 3; i++) {
    g_free(frame->labels[i].text);
    g_free(frame->labels[i].short_text);
  }
  g_array_unref(frame->curves);
  g_free(frame);
}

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

static gboolean subplots_fit(const HySheet *sheet, guint count) {
  const HyFigure *figure = sheet->figure;
  double em = sheet->em;
  if (count <= 2 || count > MAX_SUBPLOTS)
    return count <= 2;
  if (figure->kind == HY_PLOT_HYBRID) {
    HyPoint cell = {0};
    boxes_across(sheet, (HyRect){0, 0, figure->width, figure->height}, count, &cell);
    return MIN(cell.x / BOX_ASPECT, cell.y) >= MIN_BOX * em;
  }
  if (figure->kind == HY_PLOT_OVERVIEW)
    return count <= MAX_OVERVIEW_SUBPLOTS && figure->height >= (count * MIN_HEIGHT + 4) * 1.6 * em;
  return figure->height >= (count * MIN_HEIGHT + 4) * em;
}

void hy_frames_choose_columns(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  const HyArc *arc = hy_sheet_main_arc(sheet);
  if (!arc || figure->kind > HY_PLOT_PHASE)
    return;
  for (guint i = 0; i < figure->n_columns; i++) {
    if (figure->columns[i] < arc->n_columns)
      g_array_append_val(sheet->columns, figure->columns[i]);
  }
  gboolean is_phase = figure->kind == HY_PLOT_PHASE;
  if (sheet->columns->len == 0) {
    guint count = is_phase ? MIN(arc->n_columns, 2) : arc->n_states;
    for (guint column = 0; column < count; column++)
      g_array_append_val(sheet->columns, column);
  }
  if (is_phase)
    g_array_set_size(sheet->columns, MIN(sheet->columns->len, 3));
  else
    sheet->overlay =
        sheet->columns->len > 1 && (figure->overlay || !subplots_fit(sheet, sheet->columns->len));
}

static HyFrame *add_frame(HySheet *sheet, HyPlotKind kind, HyRect cell) {
  HyFrame *frame = g_new0(HyFrame, 1);
  frame->panel.kind = kind;
  frame->panel.cell = cell;
  frame->curves = g_array_new(FALSE, FALSE, sizeof(HyCurve));
  g_ptr_array_add(sheet->plot->frames, frame);
  return frame;
}

/* `given` replaces the usual label, unless it is NULL. */
static void add_axis(HyFrame *frame, HyAxisId id, const char *given, const char *usual, const char *brief) {
  guint place = frame->panel.n_axes++;
  frame->panel.axes[place].id = id;
  frame->whole[place] = id == HY_AXIS_J;
  frame->labels[place] = (HyAxisLabel){g_strdup(given ? given : usual), given ? NULL : g_strdup(brief)};
}

static void add_time_axis(HyFrame *frame, HyAxisId id, const char *given) {
  add_axis(frame, id, given, id == HY_AXIS_T ? "$t$" : "$j$", NULL);
}

static void add_column_axis(const HySheet *sheet, HyFrame *frame, guint column) {
  const HyFigure *figure = sheet->figure;
  const HyArc *arc = hy_sheet_main_arc(sheet);
  const char *given = hy_sheet_given_label(sheet, column), *label = arc->column_labels[column];
  if (!given && sheet->columns->len == 1)
    given = figure->y_label;
  g_autofree char *name = hy_label_from_name(arc->column_names[column]);
  /* The elements of a vector share its label. */
  gboolean is_element = strchr(arc->column_names[column], '(') != NULL;
  g_autofree char *full = !*label      ? g_strdup(name)
                          : is_element ? g_strdup_printf("%s: %s", name, label)
                                       : g_strdup(label);
  add_axis(frame, (HyAxisId)column, given, full, name);
  frame->whole[frame->panel.n_axes - 1] =
      hy_arc_index_is_discrete(sheet->plot->indexes->pdata[0], HY_ARC_FIRST_COLUMN + column);
}

static gboolean shares_a_name(const HySheet *sheet, guint trace) {
  const HyArc *main = hy_sheet_main_arc(sheet);
  for (guint i = 0; i < main->n_columns; i++) {
    if (hy_arc_index_find_column(sheet->plot->indexes->pdata[trace], main->column_names[i]) >= 0)
      return TRUE;
  }
  return FALSE;
}

/* The field of a trace that an axis measures, or -1 if it has none. */
static int find_field(const HySheet *sheet, guint trace, gboolean by_name, HyAxisId id) {
  if (id < 0)
    return id == HY_AXIS_T ? HY_ARC_T : HY_ARC_J;
  const HyArc *arc = sheet->figure->traces[trace].arc;
  const char *name = hy_sheet_main_arc(sheet)->column_names[id];
  /* A file may have a name twice. */
  if ((guint)id < arc->n_columns && (!by_name || strcmp(arc->column_names[id], name) == 0))
    return HY_ARC_FIRST_COLUMN + id;
  int column = hy_arc_index_find_column(sheet->plot->indexes->pdata[trace], name);
  return column >= 0 ? HY_ARC_FIRST_COLUMN + column : -1;
}

static void add_curve(const HySheet *sheet, HyFrame *frame, guint trace, gboolean by_name, guint position) {
  HyCurve curve = hy_styles_make_curve(sheet, trace, position);
  for (guint i = 0; i < frame->panel.n_axes; i++) {
    HyAxisId id = frame->panel.axes[i].id;
    if (id == HY_AXIS_OVERLAY)
      id = (HyAxisId)g_array_index(sheet->columns, guint, position);
    int field = find_field(sheet, trace, by_name, id);
    if (field < 0)
      return;
    curve.fields[i] = field;
  }
  curve.has_arrows = frame->panel.kind == HY_PLOT_PHASE && trace == 0 && curve.flow.style == HY_LINE_SOLID &&
                     !sheet->figure->bare && sheet->figure->coloring != HY_COLOR_BY_TRACE;
  g_array_append_val(frame->curves, curve);
}

static void add_curves(const HySheet *sheet, HyFrame *frame) {
  guint positions = sheet->overlay ? sheet->columns->len : 1;
  for (guint trace = sheet->figure->n_traces; trace-- > 0;) {
    gboolean by_name = shares_a_name(sheet, trace);
    for (guint position = 0; position < positions; position++)
      add_curve(sheet, frame, trace, by_name, position);
  }
}

static guint count_subplots(const HySheet *sheet) {
  return sheet->overlay ? 1 : MAX(sheet->columns->len, 1);
}

/* The label that all the columns have, as the elements of a vector do; or else none. */
static const char *shared_label(const HySheet *sheet) {
  const char *shared = "";
  for (guint i = 0; i < sheet->columns->len; i++) {
    const char *label = hy_sheet_main_arc(sheet)->column_labels[g_array_index(sheet->columns, guint, i)];
    if (i > 0 && strcmp(label, shared) != 0)
      return "";
    shared = label;
  }
  return shared;
}

static void add_value_axis(const HySheet *sheet, HyFrame *frame, guint subplot) {
  if (sheet->overlay || sheet->columns->len == 0)
    add_axis(frame, HY_AXIS_OVERLAY, sheet->figure->y_label, shared_label(sheet), NULL);
  else
    add_column_axis(sheet, frame, g_array_index(sheet->columns, guint, subplot));
  if (sheet->columns->len > 0)
    add_curves(sheet, frame);
}

/* One of a stack of panels, of which the lowest has more room, for the labels that they share. */
static HyFrame *add_stacked(HySheet *sheet, HyPlotKind kind, HyRect room, guint place, guint count) {
  double labels = sheet->figure->bare ? 0 : MIN(2.5 * sheet->em, room.height / 2);
  double height = (room.height - labels) / count;
  gboolean is_lowest = place + 1 == count;
  HyFrame *frame = add_frame(
      sheet, kind, (HyRect){room.x, room.y + place * height, room.width, height + (is_lowest ? labels : 0)});
  frame->above_other = !is_lowest;
  return frame;
}

static void add_stack(HySheet *sheet, HyPlotKind kind, HyRect room) {
  const HyFigure *figure = sheet->figure;
  gboolean takes_label = figure->kind != HY_PLOT_OVERVIEW || kind == HY_PLOT_FLOWS;
  for (guint i = 0, count = count_subplots(sheet); i < count; i++) {
    HyFrame *frame = add_stacked(sheet, kind, room, i, count);
    add_time_axis(frame, kind == HY_PLOT_FLOWS ? HY_AXIS_T : HY_AXIS_J, takes_label ? figure->x_label : NULL);
    add_value_axis(sheet, frame, i);
  }
}

static void add_boxes(HySheet *sheet, HyRect room) {
  HyPoint cell = {0};
  guint count = count_subplots(sheet), across = boxes_across(sheet, room, count, &cell);
  for (guint i = 0; i < count; i++) {
    guint row = i / across, in_row = MIN(across, count - row * across);
    double x = room.x + (i % across + (across - in_row) / 2.0) * cell.x;
    HyFrame *frame = add_frame(sheet, HY_PLOT_HYBRID, (HyRect){x, room.y + row * cell.y, cell.x, cell.y});
    add_time_axis(frame, HY_AXIS_T, sheet->figure->x_label);
    add_time_axis(frame, HY_AXIS_J, NULL);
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
  HyRect flows = part_of(room, 0, 0, 0.54, 0.5), jumps = part_of(room, 0, 0.5, 0.54, 1);
  HyRect boxes = part_of(room, 0.54, 0, 1, 1);
  if (room.width < 0.95 * room.height) {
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
  if (has_boxes)
    add_boxes(sheet, boxes);
}

static void add_phase(HySheet *sheet, HyRect room) {
  if (sheet->columns->len < 2) {
    add_stack(sheet, HY_PLOT_FLOWS, room);
    return;
  }
  HyFrame *frame = add_frame(sheet, HY_PLOT_PHASE, room);
  for (guint i = 0; i < sheet->columns->len; i++)
    add_column_axis(sheet, frame, g_array_index(sheet->columns, guint, i));
  add_curves(sheet, frame);
}

static void add_domain(HySheet *sheet, HyRect room) {
  HyFrame *frame = add_frame(sheet, HY_PLOT_DOMAIN, room);
  add_time_axis(frame, HY_AXIS_T, sheet->figure->x_label);
  add_time_axis(frame, HY_AXIS_J, sheet->figure->y_label);
  add_curves(sheet, frame);
}

static void add_zeno(HySheet *sheet, HyRect room) {
  HyFrame *lengths = add_stacked(sheet, HY_PLOT_ZENO, room, 0, 2);
  add_time_axis(lengths, HY_AXIS_J, NULL);
  add_axis(lengths, HY_AXIS_FLOW_LENGTH, NULL, _("Flow length"), NULL);
  HyFrame *times = add_stacked(sheet, HY_PLOT_ZENO, room, 1, 2);
  add_time_axis(times, HY_AXIS_J, sheet->figure->x_label);
  add_axis(times, HY_AXIS_T, NULL, _("Jump time"), "$t_j$");
}

static void add_chart(HySheet *sheet, HyRect room) {
  HyFrame *frame = add_frame(sheet, sheet->figure->kind, room);
  add_axis(frame, HY_AXIS_CHART_X, sheet->figure->x_label, "", NULL);
  add_axis(frame, HY_AXIS_CHART_Y, sheet->figure->y_label, "", NULL);
}

void hy_frames_make(HySheet *sheet, HyRect room) {
  switch (sheet->figure->kind) {
  case HY_PLOT_OVERVIEW:
    add_overview(sheet, room);
    break;
  case HY_PLOT_FLOWS:
  case HY_PLOT_JUMPS:
    add_stack(sheet, sheet->figure->kind, room);
    break;
  case HY_PLOT_HYBRID:
    add_boxes(sheet, room);
    break;
  case HY_PLOT_PHASE:
    add_phase(sheet, room);
    break;
  case HY_PLOT_DOMAIN:
    add_domain(sheet, room);
    break;
  case HY_PLOT_ZENO:
    add_zeno(sheet, room);
    break;
  default:
    add_chart(sheet, room);
  }
}
