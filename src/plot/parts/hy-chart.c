#include "plot/parts/hy-chart.h"

#include "plot/parts/hy-color-key.h"
#include "plot/parts/hy-dots.h"
#include "plot/parts/hy-fit.h"
#include "plot/parts/hy-frames.h"
#include "plot/parts/hy-ink.h"
#include "plot/parts/hy-legend.h"
#include "plot/parts/hy-shapes.h"

/* A line through so few points shows each of them. */
#define FEW_POINTS 60
/* In pixels: the least distance between crosses on a heat map. */
#define CROSS_SPACING 6

/* From the outer edge of the first cell to that of the last, which may be the lower. */
static HyRange map_extent(const HyHeatMap *map, guint axis) {
  double first = axis == 0 ? map->first_x : map->first_y, last = axis == 0 ? map->last_x : map->last_y;
  guint count = axis == 0 ? map->columns : map->rows;
  if (count < 2 || first == last)
    return hy_range_make_drawable((HyRange){first, first}, FALSE);
  double half = (last - first) / (count - 1) / 2;
  return (HyRange){first - half, last + half};
}

static HyRange fit_heat_map(const HySheet *sheet, const HyFrame *frame, guint axis) {
  HyRange extent = map_extent(&sheet->figure->heat_map, axis);
  return (HyRange){MIN(extent.low, extent.high), MAX(extent.low, extent.high)};
}

static HyRange fit_series(const HySheet *sheet, const HyFrame *frame, guint axis) {
  const HyFigure *figure = sheet->figure;
  HyRect extent = figure->extent;
  if (extent.width > 0)
    return axis == 0 ? (HyRange){extent.x, extent.x + extent.width}
                     : (HyRange){extent.y, extent.y + extent.height};
  gboolean log = frame->panel.axes[axis].log;
  HyRange range = HY_RANGE_EMPTY, xs = frame->panel.axes[0].range;
  for (guint k = 0; k < figure->n_series; k++) {
    const HySeries *series = &figure->series[k];
    if (axis == 1 && series->is_apart && !series->is_measured && !hy_range_is_empty(range))
      continue;
    if (axis == 1 && series->bar_width > 0)
      hy_fit_include(&range, log ? 0.7 : 0, log);
    for (gsize i = 0; i < series->count; i++) {
      if (axis == 0 || (series->x[i] >= xs.low && series->x[i] <= xs.high))
        hy_fit_include(&range, axis == 0 ? series->x[i] : series->y[i], log);
    }
  }
  HyRange padded = hy_range_pad(range, log, axis == 0 ? 0.02 : 0.05);
  gboolean stands = axis == 1 && !log && figure->n_series > 0 && figure->series[0].bar_width > 0;
  return stands ? (HyRange){0, MAX(padded.high, 1)} : padded;
}

static HyColor series_color(const HyTheme *theme, const HySeries *series) {
  if (series->is_apart)
    return series->is_measured ? theme->dim_text : theme->frame;
  return series->color && !theme->is_grey ? series->color : theme->flow;
}

static void fill_legend(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  if (figure->apart_label && figure->n_apart == 0) {
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(figure->apart_label)});
  } else if (figure->apart_label) {
    gboolean is_chart = figure->kind == HY_PLOT_CHART;
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(figure->apart_label),
                                         {is_chart ? sheet->theme->frame : sheet->theme->dim_text, is_chart},
                                         is_chart ? sheet->theme->undefined : 0,
                                         is_chart ? HY_MARKER_AUTO : HY_MARKER_CROSS});
  }
  hy_shapes_fill_legend(sheet);
}

static void draw_line(const HySheet *sheet, const HyFrame *frame, const HySeries *series, HyColor color) {
  HyRect bounds = hy_rect_grow(frame->panel.area, 4);
  HyInk *ink = hy_ink_new(sheet->list, frame->panel.area,
                          (HyStroke){color, 1.9 * sheet->weight, HY_LINE_SOLID}, color);
  if (series->count > 20000)
    hy_ink_skip_repeats(ink, NULL);
  HyPoint from = {NAN, NAN};
  for (gsize i = 0; i < series->count; i++) {
    HyPoint to = hy_frame_place(frame, (HyPoint){series->x[i], series->y[i]});
    HyRange part = hy_segment_within(from, to, bounds);
    if (!hy_range_is_empty(part))
      hy_ink_add_segment(ink, hy_point_between(from, to, part.low),
                         part.high == 1 ? to : hy_point_between(from, to, part.high));
    from = to;
  }
  hy_ink_finish(ink);
}

static gboolean is_gap(const HySeries *series, gsize point) {
  return point >= series->count || !isfinite(series->x[point]) || !isfinite(series->y[point]);
}

/* Where runs ended early. The caller frees it. */
static HyMask *cover_apart(const HySheet *sheet, const HyFrame *frame) {
  HyRect area = frame->panel.area;
  HyMask *mask = hy_mask_new(area, 1);
  for (gsize i = 0; i < sheet->figure->n_apart; i++) {
    HyRect values = sheet->figure->apart[i];
    HyPoint low = hy_frame_place(frame, (HyPoint){values.x, values.y});
    HyPoint high = hy_frame_place(frame, (HyPoint){values.x + values.width, values.y + values.height});
    if (frame->panel.kind == HY_PLOT_HEAT_MAP)
      hy_mask_fill(mask, low.x, high.y, high.x, low.y);
    else
      hy_mask_fill(mask, area.x + area.width * hy_scale_share(&frame->scales[0], values.x), area.y,
                   area.x + area.width * hy_scale_share(&frame->scales[0], values.x + values.width),
                   area.y + area.height);
  }
  return mask;
}

static void draw_bars(const HySheet *sheet, const HyFrame *frame, const HySeries *series, HyColor color) {
  for (gsize i = 0; i < series->count; i++) {
    double reach = 0.47 * series->bar_width;
    HyPoint foot = hy_frame_place(frame, (HyPoint){series->x[i] - reach, 0});
    HyPoint top = hy_frame_place(frame, (HyPoint){series->x[i] + reach, series->y[i]});
    hy_display_list_add_rect(sheet->list, (HyRect){foot.x, top.y, top.x - foot.x, foot.y - top.y},
                             hy_color_mix(color, sheet->theme->background, 0.25));
  }
}

static void draw_series(const HySheet *sheet, const HyFrame *frame) {
  if (sheet->figure->n_apart > 0) {
    g_autoptr(HyMask) apart = cover_apart(sheet, frame);
    hy_mask_flush(apart, sheet->list, sheet->theme->undefined);
  }
  hy_shapes_draw(sheet, frame, TRUE);
  for (guint k = sheet->figure->n_series; k-- > 0;) {
    const HySeries *series = &sheet->figure->series[k];
    HyColor color = series_color(sheet->theme, series);
    if (series->bar_width > 0) {
      draw_bars(sheet, frame, series, color);
      continue;
    }
    if (series->joined)
      draw_line(sheet, frame, series, color);
    HyMarker shape = series->is_apart && sheet->theme->is_grey ? HY_MARKER_RING : HY_MARKER_DISC;
    HyDots *dots = hy_dots_new(sheet, frame, shape, color);
    for (gsize i = 0; i < series->count; i++) {
      if (!series->joined || series->count <= FEW_POINTS || (is_gap(series, i - 1) && is_gap(series, i + 1)))
        hy_dots_add(dots, (HyPoint){series->x[i], series->y[i]});
    }
    hy_dots_finish(dots);
  }
  hy_shapes_draw(sheet, frame, FALSE);
}

/* The cells of a heat map that show along one axis, from left to right or from the top down. */
typedef struct {
  int first, step;
  guint count;
  double start, end; /* in pixels */
} Strip;

static gboolean find_strip(const HyHeatMap *map, const HyFrame *frame, guint axis, Strip *strip) {
  HyRange extent = map_extent(map, axis), shown = frame->panel.axes[axis].range;
  guint count = axis == 0 ? map->columns : map->rows;
  double size = (extent.high - extent.low) / count;
  double a = (shown.low - extent.low) / size, b = (shown.high - extent.low) / size;
  double low = MAX(floor(MIN(a, b)), 0), high = MIN(ceil(MAX(a, b)), count);
  if (isnan(a - b) || !(low < high))
    return FALSE;
  HyRect area = frame->panel.area;
  double ends[2];
  for (guint i = 0; i < 2; i++) {
    double share = hy_scale_share(&frame->scales[axis], extent.low + (i == 0 ? low : high) * size);
    /* Only a cell larger than the panel reaches so far, and then at most two show. */
    share = CLAMP(share, -1e3, 1e3);
    ends[i] = axis == 0 ? area.x + share * area.width : area.y + (1 - share) * area.height;
  }
  gboolean forward = ends[0] < ends[1];
  *strip = (Strip){forward ? (int)low : (int)high - 1, forward ? 1 : -1, (guint)(high - low),
                   MIN(ends[0], ends[1]), MAX(ends[0], ends[1])};
  return strip->start < strip->end;
}

/* Crosses on an even grid, or on each cell where those are larger, with a rim that shows on any colour. */
static void cross_out_apart(const HySheet *sheet, const HyFrame *frame, const Strip *across,
                            const Strip *down) {
  g_autoptr(HyMask) apart = cover_apart(sheet, frame);
  double spacing = CROSS_SPACING * sheet->weight;
  double width = (across->end - across->start) / across->count,
         height = (down->end - down->start) / down->count;
  double dx = width * ceil(spacing / width), dy = height * ceil(spacing / height);
  double radius = MIN(3 * sheet->weight, 0.3 * MIN(dx, dy));
  int columns = (int)ceil((across->end - across->start) / dx),
      rows = (int)ceil((down->end - down->start) / dy);
  for (guint layer = 0; layer < 2; layer++) {
    for (int i = 0; i < columns * rows; i++) {
      div_t place = div(i, columns);
      HyPoint at = {across->start + width / 2 + place.rem * dx, down->start + height / 2 + place.quot * dy};
      if (hy_mask_get(apart, at))
        hy_display_list_add_marker(sheet->list, at, layer == 0 ? HY_MARKER_DISC : HY_MARKER_CROSS,
                                   layer == 0 ? 1.4 * radius : radius,
                                   layer == 0 ? hy_color_fade(sheet->theme->background, 0.7)
                                              : sheet->theme->dim_text);
    }
  }
}

static void draw_heat_map(const HySheet *sheet, const HyFrame *frame) {
  const HyHeatMap *map = &sheet->figure->heat_map;
  Strip across, down;
  if (!find_strip(map, frame, 0, &across) || !find_strip(map, frame, 1, &down))
    return;
  /* No finer than the picture. */
  double scale = sheet->list->scale;
  guint columns = (guint)MIN(across.count, ceil((across.end - across.start) * scale) + 1);
  guint rows = (guint)MIN(down.count, ceil((down.end - down.start) * scale) + 1);
  HyColor shades[256];
  for (guint i = 0; i < G_N_ELEMENTS(shades); i++)
    shades[i] = hy_color_key_shade(sheet, &sheet->key, i, G_N_ELEMENTS(shades)).color;

  hy_display_list_set_clip(sheet->list, &frame->panel.area);
  HyRect rect = {across.start, down.start, across.end - across.start, down.end - down.start};
  HyColor *colors = hy_display_list_add_cells(sheet->list, rect, columns, rows);
  for (gsize y = 0; y < rows; y++) {
    const double *row =
        map->values + (gsize)(down.first + down.step * (int)(y * down.count / rows)) * map->columns;
    for (gsize x = 0; x < columns; x++) {
      double value = row[across.first + across.step * (int)(x * across.count / columns)];
      if (isfinite(value))
        colors[y * columns + x] = shades[hy_color_key_find_shade(&sheet->key, value, G_N_ELEMENTS(shades))];
    }
  }
  if (sheet->figure->n_apart > 0)
    cross_out_apart(sheet, frame, &across, &down);
}

static void choose_heat_colors(HySheet *sheet) {
  const HyHeatMap *map = &sheet->figure->heat_map;
  HyRange range = HY_RANGE_EMPTY;
  for (gsize i = 0; i < (gsize)map->columns * map->rows; i++)
    hy_range_include(&range, map->values[i]);
  hy_color_key_choose_for_cells(sheet, range);
}

static void add_frames(HySheet *sheet, HyRect room) {
  HyFrame *frame = hy_frames_add(sheet, sheet->figure->kind, room);
  hy_frame_add_axis(frame, HY_AXIS_CHART_X, sheet->figure->x_label, "", NULL);
  hy_frame_add_axis(frame, HY_AXIS_CHART_Y, sheet->figure->y_label, "", NULL);
  for (guint i = 0; i < 2; i++) {
    frame->names[i] = sheet->figure->value_names[i];
    frame->are_logarithms[i] = sheet->figure->are_logarithms[i];
  }
  double bar_width = sheet->figure->n_series > 0 ? sheet->figure->series[0].bar_width : 0;
  frame->whole[0] = bar_width >= 1;
  frame->whole[1] = bar_width > 0;
}

const HyPainter hy_chart_painter = {
    .add_frames = add_frames,
    .fill_legend = fill_legend,
    .fit = fit_series,
    .draw = draw_series,
};

const HyPainter hy_heat_map_painter = {
    .add_frames = add_frames,
    .choose_colors = choose_heat_colors,
    .fill_legend = fill_legend,
    .fit = fit_heat_map,
    .draw = draw_heat_map,
};
