#include "view/hy-return-chart.h"

#include <glib/gi18n-lib.h>

#include "base/hy-number.h"
#include "type/hy-label.h"
#include "view/hy-orbit-chart.h"

/* The cobweb of a longer solution would bury the map, so the later returns are dots alone. */
#define MAX_COBWEB_STEPS 40
#define MARGIN 0.06
/* Returns that differ by less than this share of their size are drawn as one. */
#define LEAST_SPREAD 1e-4

typedef struct {
  HySketch *sketch;
  HyTheme theme;
  HyRange range; /* of both axes */
} Drawing;

static void add_fixed_point(Drawing *drawing, double value, gboolean is_stable, char *caption) {
  hy_range_include(&drawing->range, value);
  g_autofree char *text = caption;
  hy_sketch_add(drawing->sketch,
                (HyChartShape){&(HyPoint){value, value}, 1, drawing->theme.text, 6,
                               .marker = is_stable ? HY_MARKER_DISC : HY_MARKER_RING,
                               .label = is_stable ? _("Stable fixed point") : _("Unstable fixed point"),
                               .caption = hy_sketch_keep(drawing->sketch, hy_label_escape(text))});
}

static void add_curve(Drawing *drawing, const HyReturnMap *map) {
  g_autofree HyPoint *points = g_new(HyPoint, map->curve->len + 1);
  for (guint i = 0; i < map->curve->len; i++) {
    HyMapPoint point = g_array_index(map->curve, HyMapPoint, i);
    points[i] = (HyPoint){point.x, point.y};
    if (!isnan(point.y))
      hy_range_include(&drawing->range, point.x);
  }
  hy_sketch_add(drawing->sketch, (HyChartShape){points, map->curve->len, drawing->theme.flow, 2.4,
                                                .label = C_("legend", "Return map"), .is_beneath = TRUE});
  for (guint i = 0; i < map->fixed_points->len; i++) {
    HyFixedPoint fixed = g_array_index(map->fixed_points, HyFixedPoint, i);
    g_autofree char *value = hy_multiplier_format(fixed.value, 4),
                    *slope = hy_multiplier_format(fabs(fixed.slope) < 1e-6 ? 0 : fixed.slope, 3);
    add_fixed_point(drawing, fixed.value, fabs(fixed.slope) < 1,
                    g_strdup_printf(_("%s, slope %s"), value, slope));
  }
}

static void add_cobweb(Drawing *drawing, const double *values, guint count) {
  guint steps = MIN(count - 1, MAX_COBWEB_STEPS);
  HyPoint web[2 * MAX_COBWEB_STEPS];
  for (gsize i = 0; i < steps; i++) {
    web[2 * i] = (HyPoint){values[i], values[i]};
    web[2 * i + 1] = (HyPoint){values[i], values[i + 1]};
  }
  hy_sketch_add(drawing->sketch,
                (HyChartShape){web, 2 * (gsize)steps,
                               hy_color_mix(drawing->theme.jump, drawing->theme.background, 0.15), 1.2,
                               .label = C_("legend", "This solution"), .is_beneath = TRUE});
  for (guint i = 0; i < count; i++)
    hy_range_include(&drawing->range, values[i]);
}

static void add_orbit(Drawing *drawing, const HyReturns *returns, const HyOrbit *orbit) {
  const HyArc *arc = orbit->arc;
  guint column = returns->column;
  if (!hy_orbit_closes_in(orbit, column))
    return;
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
  for (gsize jump = 0; jump < arc->n_jumps; jump++)
    if (!returns->section || g_strcmp0(returns->section, hy_arc_jump_label(arc, jump)) == 0)
      g_array_append_vals(values, hy_arc_columns(arc, arc->jump_rows[jump] + 1) + column, 1);
  const double *value = (const double *)values->data;
  if (values->len == 1)
    add_fixed_point(drawing, value[0], orbit->is_stable, hy_multiplier_format(value[0], 4));
  for (guint i = 0; values->len > 1 && i < values->len; i++) {
    hy_range_include(&drawing->range, value[i]);
    hy_sketch_add(drawing->sketch,
                  (HyChartShape){&(HyPoint){value[i], value[(i + 1) % values->len]}, 1, drawing->theme.text,
                                 5, .marker = HY_MARKER_DIAMOND, .label = C_("legend", "Cycle")});
  }
}

static void label_axes(const HyReturns *returns, HySketch *sketch, HyFigure *figure) {
  const HyArc *arc = returns->solution->arc;
  if (returns->column >= arc->n_columns)
    return;
  g_autofree char *name = hy_label_from_name(arc->column_names[returns->column]);
  figure->x_label = hy_sketch_keep(
      sketch, g_strdup_printf(returns->section ? _("%s at a return") : _("%s after a jump"), name));
  figure->y_label = hy_sketch_keep(
      sketch,
      g_strdup_printf(returns->section ? _("%s at the next return") : _("%s after the next jump"), name));
}

void hy_return_chart_describe(const HyReturns *returns, const HyView *view, HySketch *sketch,
                              HyFigure *figure) {
  Drawing drawing = {sketch, hy_sketch_begin(sketch, figure), HY_RANGE_EMPTY};
  if (returns->excuse) {
    hy_sketch_note_sentence(sketch, returns->excuse);
  } else {
    const GArray *values = returns->map->values;
    const double *first = (const double *)values->data;
    add_cobweb(&drawing, first, values->len);
    add_curve(&drawing, returns->map);
    for (guint i = 0; i < returns->orbits->len; i++)
      add_orbit(&drawing, returns, returns->orbits->pdata[i]);
    HySeries dots = {first, first + 1, values->len - 1, .color = drawing.theme.jump};
    figure->series = hy_sketch_keep(sketch, g_memdup2(&dots, sizeof dots));
    figure->n_series = 1;
  }
  HyRange range = hy_range_is_empty(drawing.range) ? (HyRange){0, 1} : drawing.range;
  double size = fmax(fabs(range.low), fabs(range.high)),
         margin = fmax(MARGIN * (range.high - range.low), size > 0 ? LEAST_SPREAD * size : 1);
  range = (HyRange){range.low - margin, range.high + margin};
  figure->kind = HY_PLOT_CHART;
  figure->extent = (HyRect){range.low, range.low, range.high - range.low, range.high - range.low};
  for (guint i = 0; i < MIN(view->returnlim->len, 2); i++) {
    HyRange limits = g_array_index(view->returnlim, HyRange, i);
    hy_viewport_set_range(&figure->view, i == 0 ? HY_AXIS_CHART_X : HY_AXIS_CHART_Y, limits);
    hy_range_include(&range, limits.low);
    hy_range_include(&range, limits.high);
  }
  hy_sketch_add(sketch, (HyChartShape){(HyPoint[]){{range.low, range.low}, {range.high, range.high}}, 2,
                                       drawing.theme.dim_text, 1.1, HY_LINE_DASHED, .is_beneath = TRUE});
  label_axes(returns, sketch, figure);
  hy_picture_dress(view, figure);
  hy_sketch_finish(sketch, figure);
}

HyDisplayList *hy_return_chart_draw(const HyPicture *picture, const HyFigure *sheet, HyImageFormat format,
                                    GError **error) {
  g_return_val_if_fail(picture->returns, NULL);
  if (picture->returns->excuse)
    return hy_picture_refuse(error, picture->returns->excuse);
  g_autoptr(HySketch) sketch = hy_sketch_new();
  HyFigure figure = *sheet;
  hy_return_chart_describe(picture->returns, picture->view, sketch, &figure);
  return hy_export_draw(&figure, format, error);
}
