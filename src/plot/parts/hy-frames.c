#include "plot/parts/hy-frames.h"

#include <string.h>

#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-painter.h"
#include "plot/parts/hy-strands.h"
#include "plot/parts/hy-styles.h"

#define MAX_SUBPLOTS 12

void hy_frame_free(HyFrame *frame) {
  for (guint i = 0; i < 3; i++)
    hy_axis_label_clear(&frame->labels[i]);
  g_array_unref(frame->curves);
  g_array_unref(frame->strands);
  g_free(frame);
}

static gboolean subplots_fit(const HySheet *sheet, guint count) {
  return count <= 2 ||
         (count <= MAX_SUBPLOTS && hy_painter_for(sheet->figure->kind)->subplots_fit(sheet, count));
}

/* In the overview a mode that is drawn as bands gets no panels, unless it is all that there is. */
static gboolean is_only_a_band(const HySheet *sheet, guint column) {
  const HyFigure *figure = sheet->figure;
  return figure->kind == HY_PLOT_OVERVIEW && figure->has_bands && column == figure->band_column &&
         figure->n_columns > 1 && hy_color_key_find_modes(sheet, column, &(HyColorKey){0});
}

void hy_frames_choose_columns(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  const HyArc *arc = hy_sheet_main_arc(sheet);
  HyColumnUse use = hy_plot_kind_info(figure->kind)->columns;
  if (!arc || use == HY_COLUMNS_UNUSED)
    return;
  for (guint i = 0; i < figure->n_columns; i++) {
    if (figure->columns[i] < arc->n_columns && !is_only_a_band(sheet, figure->columns[i]))
      g_array_append_val(sheet->columns, figure->columns[i]);
  }
  gboolean is_phase = use == HY_COLUMNS_AS_AXES;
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

HyFrame *hy_frames_add(HySheet *sheet, HyPlotKind kind, HyRect cell) {
  HyFrame *frame = g_new0(HyFrame, 1);
  frame->panel.kind = kind;
  frame->panel.cell = cell;
  frame->curves = g_array_new(FALSE, FALSE, sizeof(HyCurve));
  frame->strands = g_array_new(FALSE, FALSE, sizeof(HyCurve));
  g_ptr_array_add(sheet->plot->frames, frame);
  return frame;
}

void hy_frame_add_axis(HyFrame *frame, HyAxisId id, const char *given, const char *usual, const char *brief) {
  guint place = frame->panel.n_axes++;
  frame->panel.axes[place].id = id;
  frame->whole[place] = id == HY_AXIS_J;
  frame->labels[place] = (HyAxisLabel){g_strdup(given ? given : usual), given ? NULL : g_strdup(brief)};
}

void hy_frame_add_time_axis(HyFrame *frame, HyAxisId id, const char *given) {
  hy_frame_add_axis(frame, id, given, id == HY_AXIS_T ? "$t$" : "$j$", NULL);
}

void hy_frame_add_column_axis(const HySheet *sheet, HyFrame *frame, guint column) {
  g_auto(HyAxisLabel) label = hy_sheet_label_column(sheet, column);
  /* A label with no short form is the figure's own for this column. */
  const char *given = sheet->columns->len == 1 && label.short_text ? sheet->figure->y_label : NULL;
  hy_frame_add_axis(frame, (HyAxisId)column, given, label.text, label.short_text);
  frame->names[frame->panel.n_axes - 1] = hy_arc_value_names(hy_sheet_main_arc(sheet), column);
  frame->whole[frame->panel.n_axes - 1] =
      hy_arc_index_is_discrete(sheet->plot->indexes->pdata[0], HY_ARC_FIRST_COLUMN + column);
}

/* The field of a trace that an axis measures, or -1 if it has none. */
static int find_field(const HySheet *sheet, guint trace, gboolean by_name, HyAxisId id) {
  if (id < 0)
    return id == HY_AXIS_T ? HY_ARC_T : HY_ARC_J;
  gpointer *indexes = sheet->plot->indexes->pdata;
  int column = hy_arc_index_match(indexes[0], (guint)id, indexes[trace], by_name);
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
  if (trace == 0)
    hy_strands_add(sheet, frame, &curve);
}

void hy_frame_add_curves(const HySheet *sheet, HyFrame *frame) {
  guint positions = sheet->overlay ? sheet->columns->len : 1;
  for (guint trace = sheet->figure->n_traces; trace-- > 0;) {
    gboolean by_name =
        hy_arc_index_shares_a_name(sheet->plot->indexes->pdata[0], sheet->plot->indexes->pdata[trace]);
    for (guint position = 0; position < positions; position++)
      add_curve(sheet, frame, trace, by_name, position);
  }
}

HyFrame *hy_frames_add_stacked(HySheet *sheet, HyPlotKind kind, HyRect room, guint place, guint count) {
  double labels = sheet->figure->bare ? 0 : MIN(2.5 * sheet->em, room.height / 2);
  double height = (room.height - labels) / count;
  gboolean is_lowest = place + 1 == count;
  HyFrame *frame = hy_frames_add(
      sheet, kind, (HyRect){room.x, room.y + place * height, room.width, height + (is_lowest ? labels : 0)});
  frame->above_other = !is_lowest;
  return frame;
}
