#include "plot/parts/hy-zeno-plot.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-dots.h"
#include "plot/parts/hy-fit.h"
#include "plot/parts/hy-frames.h"
#include "plot/parts/hy-legend.h"
#include "plot/parts/hy-rows.h"
#include "plot/parts/hy-styles.h"
#include "plot/parts/hy-zeno-limit.h"

/* The ratio's line is curved if j is on a log axis. */
#define RATIO_STEPS 32

static gboolean shows_lengths(const HyFrame *frame) {
  return frame->panel.axes[1].id == HY_AXIS_FLOW_LENGTH;
}

/* A flow's length stands at its own j, and a jump's time at the j that it leads to. */
static HyPoint jump_values(const HyFrame *frame, const HyArc *arc, gsize jump) {
  gsize row = arc->jump_rows[jump];
  double t = hy_arc_t(arc, row);
  if (!shows_lengths(frame))
    return (HyPoint){hy_arc_j(arc, row + 1), t};
  double length = t - hy_arc_t(arc, jump > 0 ? arc->jump_rows[jump - 1] : 0);
  return (HyPoint){hy_arc_j(arc, row), length > 0 ? length : NAN};
}

HyPoint hy_zeno_plot_place(const HyFrame *frame, const HyArc *arc, gsize jump) {
  return hy_frame_place(frame, jump_values(frame, arc, jump));
}

/* The jumps that are in a range of j, and one more at each end. */
static HyRows jumps_within(const HyArc *arc, HyRange js) {
  if (arc->n_jumps == 0)
    return (HyRows){0, 0};
  double first = hy_arc_j(arc, 0), count = (double)arc->n_jumps;
  return (HyRows){(gsize)CLAMP(js.low - first - 1, 0, count), (gsize)CLAMP(js.high - first + 2, 0, count)};
}

static HyRange fit(const HySheet *sheet, const HyFrame *frame, guint axis) {
  const HyFigure *figure = sheet->figure;
  gboolean log = frame->panel.axes[axis].log;
  HyRange range = HY_RANGE_EMPTY, js = frame->panel.axes[0].range;
  for (guint trace = 0; trace < figure->n_traces; trace++) {
    const HyArc *arc = figure->traces[trace].arc;
    if (axis == 0 && arc->n_rows > 0) {
      hy_fit_include(&range, log ? MAX(hy_arc_j(arc, 0), 1) : hy_arc_j(arc, 0), log);
      hy_fit_include(&range, hy_arc_j(arc, arc->n_rows - 1), log);
    }
    HyRows jumps = axis == 1 ? jumps_within(arc, js) : (HyRows){0, 0};
    for (gsize jump = jumps.first; jump < jumps.end; jump++) {
      HyPoint values = jump_values(frame, arc, jump);
      if (values.x >= js.low && values.x <= js.high)
        hy_fit_include(&range, values.y, log);
    }
  }
  const HyZeno *zeno = hy_zeno_limit_find(sheet);
  if (axis == 1 && !shows_lengths(frame) && zeno && !hy_range_is_empty(range))
    hy_fit_include(&range, zeno->time + 0.04 * (zeno->time - range.low), log);
  return hy_fit_pad(frame, axis, range);
}

static gboolean has_ratio(const HyZeno *zeno) {
  return zeno && zeno->kind == HY_ZENO_ACCUMULATION && zeno->ratio > 0 && zeno->ratio < 1;
}

static HyStroke ratio_stroke(const HySheet *sheet) {
  return (HyStroke){sheet->theme->zeno, 1.25 * sheet->weight, HY_LINE_DASHED};
}

/* The geometric series through the last flow before the Zeno time that rounding has not blurred. */
static void draw_ratio_line(const HySheet *sheet, const HyFrame *frame, const HyZeno *zeno) {
  const HyArc *arc = hy_sheet_main_arc(sheet);
  HyRows before = hy_rows_within(arc, HY_ARC_T, (HyRange){-INFINITY, nextafter(zeno->time, -INFINITY)});
  gsize jump = before.end > 0 ? hy_rows_count_jumps(arc, before.end - 1) : 0;
  while (jump > 0 && !(jump_values(frame, arc, jump - 1).y > 1e-12 * fabs(zeno->time)))
    jump--;
  if (jump == 0)
    return;
  HyPoint last = jump_values(frame, arc, jump - 1), line[RATIO_STEPS + 1];
  for (guint i = 0; i < G_N_ELEMENTS(line); i++) {
    double j = hy_scale_value(&frame->scales[0], (double)i / RATIO_STEPS);
    double length = last.y * pow(zeno->ratio, (j - last.x) / MAX(zeno->period, 1));
    line[i] = hy_frame_place(frame, (HyPoint){j, length > 0 ? length : NAN});
  }
  hy_display_list_add_line(sheet->list, line, G_N_ELEMENTS(line), ratio_stroke(sheet));
}

static void draw_jumps(const HySheet *sheet, const HyFrame *frame, guint trace) {
  HyCurve curve = hy_styles_make_curve(sheet, trace, 0);
  HyRows jumps = jumps_within(curve.arc, frame->panel.axes[0].range);
  /* The legend tells runs apart by the colour of their flows. */
  gboolean is_as_flow = shows_lengths(frame) || (trace == 0 && sheet->figure->n_traces > 1);
  HyDots *dots = hy_dots_new(sheet, frame, curve.badge, is_as_flow ? curve.flow.color : curve.jump.color);
  for (gsize jump = jumps.first; jump < jumps.end; jump++)
    hy_dots_add(dots, jump_values(frame, curve.arc, jump));
  hy_dots_finish(dots);
}

static void draw(const HySheet *sheet, const HyFrame *frame) {
  const HyArc *arc = hy_sheet_main_arc(sheet);
  if (shows_lengths(frame) && has_ratio(hy_zeno_limit_of(sheet)))
    draw_ratio_line(sheet, frame, &arc->zeno);
  for (guint trace = sheet->figure->n_traces; trace-- > 0;)
    draw_jumps(sheet, frame, trace);
  if (arc && arc->n_jumps == 0 && !sheet->figure->bare)
    hy_sheet_add_fitted_text(sheet, hy_rect_center(frame->panel.area), _("The solution has no jumps"),
                             hy_sheet_tick_style(sheet, 0.5, 0.5), frame->panel.area.width);
}

static char *describe_ratio(const HyZeno *zeno) {
  /* Enough digits to tell it from 1. */
  g_autofree char *ratio = hy_ticks_format(zeno->ratio, (int)CLAMP(2.5 - log10(1 - zeno->ratio), 4, 12));
  if (zeno->period <= 1)
    return g_strdup_printf(_("Ratio %s"), ratio);
  return g_strdup_printf(ngettext("Ratio %1$s every %2$u jump", "Ratio %1$s every %2$u jumps", zeno->period),
                         ratio, zeno->period);
}

static void fill_legend(HySheet *sheet) {
  const HyZeno *zeno = hy_zeno_limit_of(sheet);
  hy_styles_fill_legend(sheet);
  if (has_ratio(zeno))
    hy_legend_add(sheet, (HyLegendEntry){describe_ratio(zeno), ratio_stroke(sheet)});
  hy_zeno_limit_fill_legend(sheet);
}

static void add_frames(HySheet *sheet, HyRect room) {
  HyFrame *lengths = hy_frames_add_stacked(sheet, HY_PLOT_ZENO, room, 0, 2);
  hy_frame_add_time_axis(lengths, HY_AXIS_J, NULL);
  hy_frame_add_axis(lengths, HY_AXIS_FLOW_LENGTH, NULL, _("Flow length"), NULL);
  HyFrame *times = hy_frames_add_stacked(sheet, HY_PLOT_ZENO, room, 1, 2);
  hy_frame_add_time_axis(times, HY_AXIS_J, sheet->figure->x_label);
  hy_frame_add_axis(times, HY_AXIS_T, NULL, _("Jump time"), "$t_j$");
}

const HyPainter hy_zeno_painter = {
    .add_frames = add_frames,
    .choose_colors = hy_color_key_choose_for_fan,
    .fill_legend = fill_legend,
    .fit = fit,
    .draw = draw,
};
