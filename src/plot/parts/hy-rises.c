#include "plot/parts/hy-rises.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-rows.h"

/* Of the rows in sight: more are drawn as a patch, and in a hurry thinned out. */
#define MAX_STROKED 20000
#define MAX_HURRIED 100000

static HyStroke halo(const HySheet *sheet) {
  /* The line on it must show, and on a dark ground that is light too. */
  double paling = sheet->theme->is_grey ? 0 : sheet->figure->theme == HY_THEME_DARK ? 0.55 : 0.3;
  return (HyStroke){hy_color_mix(sheet->theme->highlight, sheet->theme->background, paling),
                    7 * sheet->weight};
}

void hy_rises_fill_legend(HySheet *sheet) {
  const GArray *rises = sheet->figure->rises;
  if (!rises || hy_plot_kind_info(sheet->figure->kind)->columns == HY_COLUMNS_UNUSED)
    return;
  const char *name = sheet->figure->candidate_label;
  HyLegendEntry entry = {g_strdup_printf(rises->len > 0
                                             ? _("%s rises (sampled evidence, no proof)")
                                             : _("%s does not rise on this arc (sampled evidence, no proof)"),
                                         name),
                         rises->len > 0 ? halo(sheet) : (HyStroke){0}};
  /* First, so that a full legend does not drop the warning. */
  g_array_prepend_val(sheet->legend, entry);
}

static void mark_curve(const HySheet *sheet, const HyFrame *frame, const HyCurve *curve) {
  const GArray *rises = sheet->figure->rises;
  HyRows seen = {0, curve->arc->n_rows};
  if (frame->panel.axes[0].id < 0)
    seen = hy_rows_within(curve->arc, curve->fields[0], frame->panel.axes[0].range);
  seen = (HyRows){seen.first - (seen.first > 0), MIN(seen.end + 1, curve->arc->n_rows)};
  gsize count = seen.end - seen.first, step = sheet->figure->is_hurried ? count / MAX_HURRIED + 1 : 1;
  sheet->plot->is_abridged |= step > 1;
  HyStroke stroke = halo(sheet);
  g_autoptr(HyMask) patch = count > MAX_STROKED ? hy_mask_new(frame->panel.cell, 1) : NULL;
  g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (guint i = 0; i < rises->len; i++) {
    HyRise rise = g_array_index(rises, HyRise, i);
    gsize first = (MAX(rise.first_row, seen.first) + step - 1) / step * step;
    g_array_set_size(line, 0);
    for (gsize row = first; row < MIN(rise.last_row + 1, seen.end); row += step) {
      HyPoint pixel = hy_frame_row_pixel(frame, curve, row);
      g_array_append_val(line, pixel);
    }
    const HyPoint *points = (const HyPoint *)line->data;
    if (!patch)
      hy_display_list_add_line(sheet->list, points, line->len, stroke);
    for (guint k = 0; patch && k < line->len; k++)
      if (!isnan(points[k - (k > 0)].x + points[k].x))
        hy_mask_stroke(patch, points[k - (k > 0)], points[k], 0.8 * stroke.width);
  }
  if (patch)
    hy_mask_flush(patch, sheet->list, stroke.color);
}

void hy_rises_draw(const HySheet *sheet, const HyFrame *frame) {
  const HyFigure *figure = sheet->figure;
  for (guint i = 0; figure->rises && figure->rises->len > 0 && i < frame->curves->len; i++) {
    const HyCurve *curve = hy_frame_curve(frame, i);
    if (curve->trace == 0 &&
        (frame->panel.kind == HY_PLOT_PHASE ||
         curve->fields[frame->panel.n_axes - 1] == HY_ARC_FIRST_COLUMN + figure->candidate_column))
      mark_curve(sheet, frame, curve);
  }
}
