#include "plot/parts/hy-zeno-limit.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-cube.h"
#include "plot/parts/hy-legend.h"
#include "plot/parts/hy-rows.h"

const HyZeno *hy_zeno_limit_of(const HySheet *sheet) {
  const HyArc *arc = hy_sheet_main_arc(sheet);
  gboolean shown = arc && arc->zeno.kind != HY_ZENO_NONE && isfinite(arc->zeno.time) &&
                   sheet->figure->coloring != HY_COLOR_BY_TRACE;
  return shown ? &arc->zeno : NULL;
}

const HyZeno *hy_zeno_limit_find(const HySheet *sheet) {
  return sheet->figure->no_zeno_mark ? NULL : hy_zeno_limit_of(sheet);
}

/* Time beyond the limit is shaded, unless the solution or another run in the figure goes on into it. */
static gboolean is_shaded(const HySheet *sheet, const HyZeno *zeno) {
  for (guint i = 1; i < sheet->figure->n_traces; i++) {
    const HyArc *arc = sheet->figure->traces[i].arc;
    if (arc->n_rows > 0 && hy_arc_t(arc, arc->n_rows - 1) > zeno->time)
      return FALSE;
  }
  return !zeno->passed;
}

static HyStroke limit_stroke(const HySheet *sheet) {
  return (HyStroke){sheet->theme->zeno, 1.4 * sheet->weight,
                    sheet->theme->is_grey ? HY_LINE_DOTTED : HY_LINE_SOLID};
}

HyRange hy_zeno_limit_extend(const HySheet *sheet, HyRange times) {
  const HyZeno *zeno = hy_zeno_limit_find(sheet);
  if (!zeno || zeno->passed || hy_range_is_empty(times) ||
      hy_viewport_get_axis(&sheet->figure->view, HY_AXIS_J).fixed)
    return times;
  /* A far forecast would squeeze the arc, and the end of tspan was asked for. */
  gboolean is_near = zeno->time - times.low <= 1.6 * (times.high - times.low);
  if (is_near && hy_sheet_main_arc(sheet)->cause != HY_CAUSE_T_REACHED_END_OF_TSPAN)
    hy_range_include(&times, zeno->time + 0.1 * (zeno->time - times.low));
  return times;
}

/* Across the floor and up the far wall, so that it shows along j as it does against t. */
static void draw_limit_in_box(const HySheet *sheet, const HyFrame *frame, double share, gboolean shaded) {
  double far = hy_cube_far_side(sheet, 1);
  const double path[][2] = {{1 - far, 0}, {far, 0}, {far, 1}};
  HyPoint line[3], beyond[3];
  for (guint i = 0; i < 3; i++) {
    line[i] = hy_panel_project(&frame->panel, (const double[]){share, path[i][0], path[i][1]});
    beyond[i] = hy_panel_project(&frame->panel, (const double[]){1, path[i][0], path[i][1]});
  }
  for (guint i = 0; i < 2 && shaded; i++)
    hy_display_list_add_polygon(sheet->list,
                                (const HyPoint[]){line[i], beyond[i], beyond[i + 1], line[i + 1]}, 4,
                                sheet->theme->undefined);
  /* Along t it would only frame the picture. */
  HyStroke stroke = limit_stroke(sheet);
  double length = hy_point_distance(frame->panel.edges[0], (HyPoint){0, 0});
  stroke.color = hy_color_fade(stroke.color, MIN(length / (2 * sheet->em), 1));
  hy_display_list_add_line(sheet->list, line, 3, stroke);
}

static void draw_limit(const HySheet *sheet, const HyFrame *frame, int axis, const HyZeno *zeno) {
  double share = hy_scale_share(&frame->scales[axis], zeno->time);
  if (share > 1 + HY_EDGE_SLACK || (frame->panel.n_axes == 3 && share < 0))
    return;
  if (frame->panel.n_axes == 3) {
    draw_limit_in_box(sheet, frame, share, is_shaded(sheet, zeno));
    return;
  }
  HyDisplayList *list = sheet->list;
  HyRect area = frame->panel.area;
  HyStroke stroke = limit_stroke(sheet);
  double right = area.x + area.width, x = area.x + MAX(share, -1) * area.width;
  double bottom = area.y + area.height, y = bottom - MAX(share, -1) * area.height;
  HyRect beyond = axis == 0 ? (HyRect){x, area.y, right - x, area.height}
                            : (HyRect){area.x, area.y, area.width, y - area.y};
  if (is_shaded(sheet, zeno))
    hy_display_list_add_rect(list, beyond, sheet->theme->undefined);
  if (axis == 0)
    hy_display_list_add_segment(list, (HyPoint){x, area.y}, (HyPoint){x, bottom}, stroke);
  else
    hy_display_list_add_segment(list, (HyPoint){area.x, y}, (HyPoint){right, y}, stroke);
}

void hy_zeno_limit_draw(const HySheet *sheet, const HyFrame *frame) {
  const HyZeno *last = hy_zeno_limit_find(sheet);
  int axis = hy_frame_find_axis(frame, HY_AXIS_T);
  if (!last || axis < 0)
    return;
  const GArray *points = hy_sheet_main_arc(sheet)->zeno_points;
  for (guint i = 0; i + 1 < points->len; i++)
    draw_limit(sheet, frame, axis, &g_array_index(points, HyZeno, i));
  draw_limit(sheet, frame, axis, last);
}

/* With as many digits as tell it from its surroundings on this axis. */
static char *describe_limit(const HyZeno *zeno, HyRange shown) {
  double finer = log10(fabs(zeno->time) / (shown.high - shown.low));
  g_autofree char *time = hy_ticks_format(zeno->time, finer > 1 ? (int)MIN(finer + 4.5, 15) : 5);
  /* Translators: keep the dollar signs, which set t in italics. */
  return zeno->kind == HY_ZENO_INSTANT ? g_strdup_printf(_("Stuck at $t$ = %s"), time)
                                       : g_strdup_printf(_("Zeno time %s"), time);
}

static gboolean is_first_against_t(const HySheet *sheet, const HyFrame *frame) {
  for (guint i = 0; i < sheet->plot->frames->len; i++) {
    const HyFrame *each = sheet->plot->frames->pdata[i];
    if (each->panel.n_axes == 2 && each->panel.axes[0].id == HY_AXIS_T)
      return each == frame;
  }
  return FALSE;
}

/* Judged by the range of each curve's values across the plate, with a sample to each side. */
static gboolean hides_data(const HyFrame *frame, HyRect plate) {
  HyRect area = frame->panel.area;
  HyRange times = {hy_scale_value(&frame->scales[0], (plate.x - area.x) / area.width),
                   hy_scale_value(&frame->scales[0], (plate.x + plate.width - area.x) / area.width)};
  double top = 1 - (plate.y - area.y) / area.height, bottom = top - plate.height / area.height;
  for (guint i = 0; i < frame->curves->len; i++) {
    const HyCurve *curve = hy_frame_curve(frame, i);
    HyRows rows = hy_rows_within(curve->arc, HY_ARC_T, times);
    if (rows.first == curve->arc->n_rows || rows.end == 0)
      continue;
    HyRange values = hy_arc_index_range(curve->index, curve->fields[1], rows.first - MIN(rows.first, 1),
                                        MIN(rows.end + 1, curve->arc->n_rows));
    if (hy_scale_share(&frame->scales[1], values.high) > bottom &&
        hy_scale_share(&frame->scales[1], values.low) < top)
      return TRUE;
  }
  return FALSE;
}

/* Beside the line at x, in a corner that the curves leave free. FALSE if there is none. */
static gboolean draw_level_caption(const HySheet *sheet, const HyFrame *frame, const HyZeno *zeno, double x,
                                   const char *caption) {
  HyRect area = frame->panel.area;
  double em = sheet->em, beyond = area.x + area.width - x;
  HyTextStyle style = {sheet->theme->zeno, 0.9 * em, 0.5, 0.5};
  double width = hy_sheet_measure(sheet, caption, style) + 0.6 * em;
  gboolean fits_after = beyond > width + em && beyond > area.width / 4;
  for (guint corner = fits_after ? 0 : 2; corner < 4 && area.height >= 3 * em; corner++) {
    HyRect plate = {corner < 2 ? x + 0.2 * em : x - width - 0.2 * em,
                    corner % 2 == 0 ? area.y + 0.2 * em : area.y + area.height - 1.45 * em, width, 1.25 * em};
    if (plate.x < area.x || hides_data(frame, plate))
      continue;
    if (plate.x < x || !is_shaded(sheet, zeno))
      hy_display_list_add_rect(sheet->list, plate, hy_color_fade(sheet->theme->background, 0.8));
    hy_display_list_add_text(sheet->list, hy_rect_center(plate), caption, style);
    return TRUE;
  }
  return FALSE;
}

/* In the shaded time beyond x, turned if that is narrow. FALSE if it does not fit. */
static gboolean draw_in_shade(const HySheet *sheet, HyRect area, double x, const char *text, HyColor color) {
  double em = sheet->em, beyond = area.x + area.width - x;
  HyTextStyle style = {color, 0.9 * em, 0.5, 0.5};
  double length = hy_sheet_measure(sheet, text, style);
  style.upward = beyond < length + em;
  if (beyond <= 1.3 * em || (style.upward && area.height <= length + em))
    return FALSE;
  hy_display_list_add_text(sheet->list, (HyPoint){x + beyond / 2, hy_rect_center(area).y}, text, style);
  return TRUE;
}

void hy_zeno_limit_draw_caption(const HySheet *sheet, const HyFrame *frame) {
  const HyZeno *zeno = hy_zeno_limit_find(sheet);
  if (!zeno || sheet->figure->bare || !is_first_against_t(sheet, frame))
    return;
  HyRect area = frame->panel.area;
  double share = hy_scale_share(&frame->scales[0], zeno->time), x = area.x + MAX(share, 0) * area.width;
  g_autofree char *caption = describe_limit(zeno, frame->panel.axes[0].range);
  gboolean is_due =
      share >= 0 && share <= 1 + HY_EDGE_SLACK && !draw_level_caption(sheet, frame, zeno, x, caption);
  if (is_shaded(sheet, zeno) && !(is_due && draw_in_shade(sheet, area, x, caption, sheet->theme->zeno)))
    draw_in_shade(sheet, area, x, _("undefined"), sheet->theme->dim_text);
}

void hy_zeno_limit_fill_legend(HySheet *sheet) {
  const HyZeno *zeno = hy_zeno_limit_find(sheet);
  if (zeno)
    hy_legend_add(sheet,
                  (HyLegendEntry){describe_limit(zeno, (HyRange){0, zeno->time}), limit_stroke(sheet)});
}
