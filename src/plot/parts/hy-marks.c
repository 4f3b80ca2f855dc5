#include "plot/parts/hy-marks.h"

#include "plot/parts/hy-rows.h"
#include "plot/parts/hy-zeno-plot.h"

/* In a throng of curves, more markers than this would only hide them. */
#define MAX_MARKED_CURVES 12

static gboolean is_marked(const HyFrame *frame, guint curve) {
  return hy_frame_curve(frame, curve)->trace == 0 && curve + MAX_MARKED_CURVES >= frame->curves->len;
}

/* Its x is NaN outside the panel. */
static HyPoint place_on_curve(const HyFrame *frame, const HyCurve *curve, gsize row, double share) {
  double shares[3], next[3];
  hy_frame_row_shares(frame, curve, row, shares);
  if (share > 0) {
    hy_frame_row_shares(frame, curve, row + 1, next);
    for (guint i = 0; i < 3; i++)
      shares[i] += share * (next[i] - shares[i]);
  }
  return hy_shares_are_inside(shares) ? hy_panel_project(&frame->panel, shares) : (HyPoint){NAN, NAN};
}

static void draw_upright_line(const HySheet *sheet, const HyFrame *frame, double value, HyStroke stroke) {
  double share = hy_scale_share(&frame->scales[0], value);
  HyRect area = frame->panel.area;
  double x = hy_display_list_snap(sheet->list, area.x + share * area.width, stroke.width);
  if (share >= 0 && share <= 1)
    hy_display_list_add_segment(sheet->list, (HyPoint){x, area.y}, (HyPoint){x, area.y + area.height},
                                stroke);
}

static void draw_time_line(const HySheet *sheet, const HyFrame *frame, HyInstant instant, HyColor color) {
  HyAxisId id = frame->panel.axes[0].id;
  if (instant.shown && frame->panel.n_axes == 2 && (id == HY_AXIS_T || id == HY_AXIS_J))
    draw_upright_line(sheet, frame, id == HY_AXIS_T ? instant.t : instant.j,
                      (HyStroke){color, hy_sheet_hairline(sheet)});
}

static void draw_halo(const HySheet *sheet, HyPoint from, HyPoint to) {
  HyColor color = hy_color_mix(sheet->theme->highlight, sheet->theme->background, 0.45);
  hy_display_list_add_segment(sheet->list, from, to, (HyStroke){color, 7 * sheet->weight});
  hy_display_list_add_marker(sheet->list, from, HY_MARKER_DISC, 8 * sheet->weight, color);
  hy_display_list_add_marker(sheet->list, to, HY_MARKER_DISC, 8 * sheet->weight, color);
}

static gboolean has_marked_jump(const HySheet *sheet) {
  const HyArc *arc = hy_sheet_main_arc(sheet);
  return sheet->figure->has_marked_jump && arc && sheet->figure->marked_jump < arc->n_jumps;
}

void hy_marks_draw_under(const HySheet *sheet, const HyFrame *frame) {
  const HyFigure *figure = sheet->figure;
  draw_time_line(sheet, frame, figure->cursor, sheet->theme->frame);
  draw_time_line(sheet, frame, figure->playhead, sheet->theme->highlight);
  if (!has_marked_jump(sheet))
    return;
  if (frame->panel.kind == HY_PLOT_ZENO) {
    HyPoint place = hy_zeno_plot_place(frame, hy_sheet_main_arc(sheet), figure->marked_jump);
    draw_halo(sheet, place, place);
  }
  for (guint i = 0; i < frame->curves->len; i++) {
    if (!is_marked(frame, i))
      continue;
    const HyCurve *curve = hy_frame_curve(frame, i);
    gsize row = curve->arc->jump_rows[figure->marked_jump];
    draw_halo(sheet, hy_frame_row_pixel(frame, curve, row), hy_frame_row_pixel(frame, curve, row + 1));
  }
}

static void draw_bead(const HySheet *sheet, HyPoint place, HyMarker shape, double radius, HyColor color) {
  double weight = sheet->weight;
  hy_display_list_add_marker(sheet->list, place, shape, (radius + 1.5) * weight, sheet->theme->background);
  hy_display_list_add_marker(sheet->list, place, shape, radius * weight, color);
}

/* Among crowded jumps, which hide the halo, this still shows which one is meant. */
static void ring_marked_jump(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve) {
  for (guint i = 0; i < 2; i++) {
    HyPoint place = place_on_curve(frame, curve, curve->arc->jump_rows[sheet->figure->marked_jump] + i, 0);
    hy_display_list_add_marker(sheet->list, place, HY_MARKER_RING, 8.5 * sheet->weight,
                               sheet->theme->highlight);
  }
}

/* Down to the point (t, j) of the domain. */
static void draw_plumb_line(const HySheet *sheet, const HyFrame *frame, HyInstant instant, HyPoint place,
                            HyColor color) {
  const HyPanel *panel = &frame->panel;
  HyPoint foot = hy_panel_to_pixel(panel, (const double[]){instant.t, instant.j, panel->axes[2].range.low});
  hy_display_list_add_segment(sheet->list, place, foot, (HyStroke){color, 1.4 * sheet->weight});
  draw_bead(sheet, foot, HY_MARKER_DISC, 3, color);
}

static void draw_instant(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve, HyInstant instant,
                         gboolean is_playhead) {
  if (!instant.shown || isnan(instant.t))
    return;
  HyArcPlace at = hy_arc_locate(curve->arc, instant.t, instant.j);
  if (hy_arc_j(curve->arc, at.row) != instant.j)
    return;
  HyPoint place = place_on_curve(frame, curve, at.row, at.share);
  if (frame->panel.kind == HY_PLOT_HYBRID && !isnan(place.x))
    draw_plumb_line(sheet, frame, instant, place, is_playhead ? sheet->theme->highlight : sheet->theme->text);
  draw_bead(sheet, place, HY_MARKER_DISC, is_playhead ? 6.2 : 3.8, sheet->theme->text);
  if (is_playhead)
    hy_display_list_add_marker(sheet->list, place, HY_MARKER_DISC, 5 * sheet->weight,
                               sheet->theme->highlight);
}

static void draw_marked_point(const HySheet *sheet, const HyFrame *frame) {
  HyPoint point = sheet->figure->marked_point;
  HyPoint place = hy_frame_place(frame, point);
  if (isnan(point.y)) {
    draw_upright_line(sheet, frame, point.x, (HyStroke){sheet->theme->highlight, 2 * sheet->weight});
  } else if (hy_rect_contains(hy_rect_grow(frame->panel.area, 1), place)) {
    draw_bead(sheet, place, HY_MARKER_DISC, 5.5, sheet->theme->text);
    hy_display_list_add_marker(sheet->list, place, HY_MARKER_DISC, 4.3 * sheet->weight,
                               sheet->theme->highlight);
  }
}

void hy_marks_draw_over(const HySheet *sheet, const HyFrame *frame) {
  const HyFigure *figure = sheet->figure;
  if (figure->has_marked_point && !hy_plot_kind_info(frame->panel.kind)->shows_arcs)
    draw_marked_point(sheet, frame);
  for (guint i = 0; i < frame->curves->len; i++) {
    const HyCurve *curve = hy_frame_curve(frame, i);
    if (!is_marked(frame, i) || curve->arc->n_rows == 0)
      continue;
    if (frame->panel.kind == HY_PLOT_PHASE && figure->coloring != HY_COLOR_BY_TRACE)
      draw_bead(sheet, place_on_curve(frame, curve, 0, 0), HY_MARKER_DIAMOND, 4.2,
                curve->color_coded ? sheet->theme->text : curve->flow.color);
    if (has_marked_jump(sheet))
      ring_marked_jump(sheet, frame, curve);
    draw_instant(sheet, frame, curve, figure->playhead, TRUE);
    draw_instant(sheet, frame, curve, figure->cursor, FALSE);
  }
}

void hy_marks_draw_selection(const HySheet *sheet) {
  if (!sheet->figure->has_selection)
    return;
  HyRect band = sheet->figure->selection;
  hy_display_list_add_rect(sheet->list, band, hy_color_fade(sheet->theme->flow, 0.14));
  band = (HyRect){hy_display_list_snap(sheet->list, band.x, 1), hy_display_list_snap(sheet->list, band.y, 1),
                  round(band.width), round(band.height)};
  hy_display_list_add_outline(sheet->list, band, (HyStroke){sheet->theme->flow, 1});
}
