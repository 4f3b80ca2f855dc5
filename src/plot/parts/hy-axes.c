#include "plot/parts/hy-axes.h"

#include "plot/parts/hy-fit.h"
#include "type/hy-label.h"

/* In font sizes. */
#define TICK_LENGTH 0.3
#define TICK_GAP 0.55
#define LABEL_ROOM 1.75
#define SECOND_LINE 0.85
#define SHORTEST_SIDE 5
#define WRAPPED_TYPE 0.9

double hy_axes_measure_ticks(const HySheet *sheet, const HyTicks *ticks) {
  HyTextStyle style = hy_sheet_tick_style(sheet, 0, 0);
  double widest = 0;
  for (guint i = 0; i < ticks->count; i++) {
    double width = hy_sheet_measure(sheet, ticks->ticks[i].text, style);
    widest = MAX(widest, width);
  }
  return widest;
}

static gboolean ticks_have_room(const HySheet *sheet, const HyScale *scale, HyPoint edge,
                                const HyTicks *ticks) {
  double closest = 1;
  for (guint i = 1; i < ticks->count; i++) {
    double gap =
        hy_scale_share(scale, ticks->ticks[i].value) - hy_scale_share(scale, ticks->ticks[i - 1].value);
    closest = MIN(closest, gap);
  }
  return closest * fabs(edge.y) >= 1.15 * sheet->em ||
         closest * fabs(edge.x) >= hy_axes_measure_ticks(sheet, ticks) + 0.9 * sheet->em;
}

void hy_axes_choose_ticks(const HySheet *sheet, const HyFrame *frame, guint axis, HyPoint edge,
                          HyTicks *ticks) {
  double spacing = (edge.x == 0 ? 1.9 : frame->panel.n_axes == 3 ? 2.3 : 3.2) * sheet->em;
  double parts = MIN(hy_point_distance(edge, (HyPoint){0, 0}) / spacing, edge.x == 0 ? 10 : 13);
  for (;; parts *= 0.75) {
    if (frame->are_logarithms[axis])
      hy_ticks_choose_powers(ticks, frame->panel.axes[axis].range, parts);
    else
      hy_ticks_choose(ticks, &frame->panel.axes[axis], frame->whole[axis], parts);
    hy_ticks_name(ticks, frame->panel.axes[axis].range, frame->names[axis], parts);
    if (parts <= 2 || ticks_have_room(sheet, &frame->scales[axis], edge, ticks))
      return;
  }
}

static gboolean has_text(const HyAxisLabel *label) {
  return label->text && *label->text;
}

static void set_height(const HySheet *sheet, HyFrame *frame) {
  double em = sheet->em;
  HyRect cell = frame->panel.cell;
  double top = sheet->figure->bare ? 2 : 0.5 * em;
  double bottom = sheet->figure->bare ? 2 : frame->above_other ? 0.45 * em : 2.95 * em;
  if (!sheet->figure->bare && !frame->above_other)
    bottom += hy_sheet_extra_height(sheet, frame->labels[0].text, hy_sheet_label_style(sheet, 0, 0));
  frame->is_narrow = cell.width < 24 * em;
  frame->panel.area.y = round(cell.y + top);
  frame->panel.area.height = MAX(round(cell.y + cell.height - bottom) - frame->panel.area.y, 1);
  hy_axes_choose_ticks(sheet, frame, 1, (HyPoint){0, frame->panel.area.height}, &frame->ticks[1]);
}

/* The two lines of an upright label that is too long for one, which the caller frees; or NULL. */
static GStrv wrap_label(const HySheet *sheet, const HyFrame *frame) {
  const char *text = frame->labels[1].text;
  HyTextStyle style = hy_sheet_label_style(sheet, 0, 0);
  double room = frame->panel.area.height + 0.5 * sheet->em, best = room / WRAPPED_TYPE;
  double whole = hy_sheet_measure(sheet, text, style);
  if (whole <= room || whole > 2 * best || frame->is_narrow)
    return NULL;
  return hy_sheet_break_line(sheet, text, style, best);
}

static double left_margin(const HySheet *sheet, const HyFrame *frame) {
  if (sheet->figure->bare)
    return 2;
  /* In steps, and with room for a short number, so that the panel stays still while its data changes. */
  double em = sheet->em, step = 0.6 * em;
  double ticks = ceil(MAX(hy_axes_measure_ticks(sheet, &frame->ticks[1]), 2.3 * em) / step) * step;
  g_auto(GStrv) lines = wrap_label(sheet, frame);
  return ticks + (lines ? 2 : 1) * hy_sheet_side_label_extra(sheet, frame->labels[1].text) +
         (TICK_GAP + (has_text(&frame->labels[1]) ? LABEL_ROOM : 0.3) + (lines ? SECOND_LINE : 0)) * em;
}

static void set_edges(const HySheet *sheet, HyFrame *frame) {
  HyPanel *panel = &frame->panel;
  panel->origin = (HyPoint){panel->area.x, panel->area.y + panel->area.height};
  panel->edges[0] = (HyPoint){panel->area.width, 0};
  panel->edges[1] = (HyPoint){0, -panel->area.height};
  hy_axes_choose_ticks(sheet, frame, 0, panel->edges[0], &frame->ticks[0]);
}

static void set_width(const HySheet *sheet, HyFrame *frame, double left) {
  HyPanel *panel = &frame->panel;
  double right = sheet->figure->bare ? 2 : 1.1 * sheet->em;
  panel->area.x = round(panel->cell.x + left);
  panel->area.width = MAX(round(panel->cell.x + panel->cell.width - right) - panel->area.x, 1);
  set_edges(sheet, frame);
}

static HyRect shrink(HyRect rect, double across, double down) {
  return (HyRect){rect.x + floor(across / 2), rect.y + floor(down / 2), rect.width - across,
                  rect.height - down};
}

/* Of the two axes, one has room to spare. It shows more if it follows the data, and is made shorter if its
 * range was asked for. */
static void equalize(const HySheet *sheet, HyFrame *frame) {
  HyPanel *panel = &frame->panel;
  double sides[] = {panel->area.width, panel->area.height};
  const double radii[] = {hy_range_radius(panel->axes[0].range), hy_range_radius(panel->axes[1].range)};
  double per_pixel = MAX(radii[0] / sides[0], radii[1] / sides[1]);
  for (guint i = 0; i < 2; i++) {
    if (hy_viewport_get_axis(&sheet->figure->view, panel->axes[i].id).fixed)
      sides[i] = MIN(sides[i], ceil(MAX(radii[i] / per_pixel - 1e-3, SHORTEST_SIDE * sheet->em)));
    hy_fit_widen(frame, i, panel->axes[i].range, per_pixel * sides[i]);
  }
  panel->cell = shrink(panel->cell, panel->area.width - sides[0], panel->area.height - sides[1]);
  panel->area = shrink(panel->area, panel->area.width - sides[0], panel->area.height - sides[1]);
  set_edges(sheet, frame);
  hy_axes_choose_ticks(sheet, frame, 1, (HyPoint){0, panel->area.height}, &frame->ticks[1]);
}

/* The margin depends on the ticks, and so on the range that the width leads to: a trial finds them. */
static void set_equal_width(const HySheet *sheet, HyFrame *frame, double left) {
  HyFrame trial = *frame;
  set_width(sheet, &trial, left);
  equalize(sheet, &trial);
  set_width(sheet, frame, MAX(left, left_margin(sheet, &trial)));
  equalize(sheet, frame);
}

void hy_axes_lay_out(const HySheet *sheet) {
  const GPtrArray *all = sheet->plot->frames;
  g_autofree double *margins = g_new0(double, all->len);
  for (guint i = 0; i < all->len; i++) {
    HyFrame *frame = all->pdata[i];
    if (frame->panel.n_axes == 2) {
      set_height(sheet, frame);
      margins[i] = left_margin(sheet, frame);
    }
  }
  for (guint i = 0; i < all->len; i++) {
    HyFrame *frame = all->pdata[i];
    double left = 0;
    for (guint k = 0; k < all->len; k++) {
      if (((HyFrame *)all->pdata[k])->panel.cell.x == frame->panel.cell.x)
        left = MAX(left, margins[k]);
    }
    if (frame->panel.n_axes == 2 && frame->panel.is_equal)
      set_equal_width(sheet, frame, left);
    else if (frame->panel.n_axes == 2)
      set_width(sheet, frame, left);
  }
}

/* Where a value lies across the picture or up it. NaN outside the panel. */
static double place_of(const HyFrame *frame, guint axis, double value) {
  double share = hy_scale_share(&frame->scales[axis], value);
  if (!(fabs(share - 0.5) <= 0.5 + HY_EDGE_SLACK))
    return NAN;
  HyRect area = frame->panel.area;
  return axis == 0 ? area.x + share * area.width : area.y + (1 - share) * area.height;
}

/* A hairline across an axis at `place`, between two coordinates of the other axis. */
static void add_rule(const HySheet *sheet, guint axis, double place, double from, double to, HyColor color) {
  HyDisplayList *list = sheet->list;
  double width = hy_sheet_hairline(sheet);
  place = hy_display_list_snap(list, place, width);
  /* A rectangle is cheaper to draw than a line, but cannot be finer than a device pixel. */
  if (width * list->scale == floor(width * list->scale)) {
    HyRect upright = {place - width / 2, from, width, to - from},
           level = {from, place - width / 2, to - from, width};
    hy_display_list_add_rect(list, axis == 0 ? upright : level, color);
  } else if (axis == 0) {
    hy_display_list_add_segment(list, (HyPoint){place, from}, (HyPoint){place, to}, (HyStroke){color, width});
  } else {
    hy_display_list_add_segment(list, (HyPoint){from, place}, (HyPoint){to, place}, (HyStroke){color, width});
  }
}

void hy_axes_draw_grid(const HySheet *sheet, const HyFrame *frame) {
  if (sheet->figure->bare || sheet->figure->no_grid)
    return;
  HyRect area = frame->panel.area;
  for (guint axis = 0; axis < 2; axis++) {
    double from = axis == 0 ? area.y : area.x, to = from + (axis == 0 ? area.height : area.width);
    for (guint i = 0; i < frame->ticks[axis].count; i++)
      add_rule(sheet, axis, place_of(frame, axis, frame->ticks[axis].ticks[i].value), from, to,
               sheet->theme->grid);
  }
}

static void draw_tick_marks(const HySheet *sheet, const HyFrame *frame, guint axis) {
  const HyTicks *ticks = &frame->ticks[axis];
  HyPoint corner = frame->panel.origin;
  double edge = axis == 0 ? corner.y : corner.x;
  double length = round(TICK_LENGTH * sheet->em) * (axis == 0 ? 1 : -1);
  for (guint i = 0; i < ticks->count; i++)
    add_rule(sheet, axis, place_of(frame, axis, ticks->ticks[i].value), edge, edge + length,
             sheet->theme->frame);
  for (guint i = 0; ticks->decades && i <= ticks->count; i++) {
    double decade = i < ticks->count ? ticks->ticks[i].value / 10 : ticks->ticks[i - 1].value;
    for (int multiple = 2; multiple < 10; multiple++)
      add_rule(sheet, axis, place_of(frame, axis, multiple * decade), edge, edge + length / 2,
               sheet->theme->frame);
  }
}

static void draw_level_labels(const HySheet *sheet, const HyFrame *frame) {
  const HyPanel *panel = &frame->panel;
  HyTextStyle style = hy_sheet_tick_style(sheet, 0.5, 0);
  double em = sheet->em, free_from = panel->cell.x;
  for (guint i = 0; i < frame->ticks[0].count; i++) {
    const HyTick *tick = &frame->ticks[0].ticks[i];
    double x = place_of(frame, 0, tick->value), half = hy_sheet_measure(sheet, tick->text, style) / 2;
    if (!(x - half >= free_from && x + half <= panel->cell.x + panel->cell.width + 0.3 * em))
      continue;
    hy_display_list_add_text(sheet->list, (HyPoint){x, panel->origin.y + 0.42 * em}, tick->text, style);
    free_from = x + half + 0.3 * em;
  }
  hy_sheet_add_fitted_text(sheet, (HyPoint){hy_rect_center(panel->area).x, panel->origin.y + 1.6 * em},
                           hy_sheet_choose_label(sheet, &frame->labels[0], panel->area.width),
                           hy_sheet_label_style(sheet, 0.5, 0), panel->area.width);
}

static void draw_upright_labels(const HySheet *sheet, const HyFrame *frame) {
  const HyPanel *panel = &frame->panel;
  double em = sheet->em, free_up_to = INFINITY;
  for (guint i = 0; i < frame->ticks[1].count; i++) {
    const HyTick *tick = &frame->ticks[1].ticks[i];
    double y = place_of(frame, 1, tick->value);
    if (!(y <= free_up_to))
      continue;
    hy_display_list_add_text(sheet->list, (HyPoint){panel->area.x - TICK_GAP * em, y}, tick->text,
                             hy_sheet_tick_style(sheet, 1, 0.5));
    free_up_to = y - 0.95 * em;
  }
}

static void draw_side_label(const HySheet *sheet, const HyFrame *frame) {
  const HyPanel *panel = &frame->panel;
  double em = sheet->em;
  double extra = hy_sheet_side_label_extra(sheet, frame->labels[1].text);
  HyPoint middle = {panel->cell.x + 0.8 * em + extra / 2, hy_rect_center(panel->area).y};
  g_auto(GStrv) lines = wrap_label(sheet, frame);
  if (!lines) {
    hy_sheet_add_side_label(sheet, middle, &frame->labels[1], panel->area.height + 0.5 * em);
    return;
  }
  HyTextStyle style = {sheet->theme->text, WRAPPED_TYPE * em, 0.5, 0.5, .upward = TRUE};
  for (guint i = 0; i < 2; i++)
    hy_display_list_add_text(sheet->list, (HyPoint){middle.x + (1.05 * i - 0.1) * em + i * extra, middle.y},
                             lines[i], style);
}

void hy_axes_draw_frame(const HySheet *sheet, const HyFrame *frame) {
  if (sheet->figure->bare)
    return;
  HyRect area = frame->panel.area;
  double right = area.x + area.width, bottom = area.y + area.height;
  HyColor color = sheet->theme->frame;
  add_rule(sheet, 0, area.x, area.y, bottom, color);
  add_rule(sheet, 0, right, area.y, bottom, color);
  add_rule(sheet, 1, area.y, area.x, right, color);
  add_rule(sheet, 1, bottom, area.x, right + hy_sheet_hairline(sheet) / 2, color);
  draw_tick_marks(sheet, frame, 0);
  draw_tick_marks(sheet, frame, 1);
  if (!frame->above_other)
    draw_level_labels(sheet, frame);
  draw_upright_labels(sheet, frame);
  draw_side_label(sheet, frame);
}
