/* A general rasteriser takes a tenth of a second over the tens of thousands of segments of a bundle. So for
 * the screen they are laid into a grid of ink here, two pixels for each step along a line as in Xiaolin Wu's
 * method, and the grid is one image. Paper gets true lines, unless they would be very many. */
#include "plot/parts/hy-strands.h"

#include "plot/parts/hy-curve.h"
#include "plot/parts/hy-legend.h"
#include "plot/parts/hy-rows.h"

#define MAX_HURRIED_ROWS 800000
#define MAX_ROWS_AS_LINES 300000
/* The ink of one line, and the most that tells. */
#define ONE_LINE 32
#define MOST_INK 1023
/* However many strands coincide, the first trace stands out. */
#define MAX_OPACITY 0.42
#define JUMP_STRENGTH 0.4

static double line_opacity(const HySheet *sheet) {
  return CLAMP(2 / sqrt(sheet->figure->bundle->len), 0.07, 0.32) * (sheet->theme->is_grey ? 0.6 : 1);
}

void hy_strands_fill_legend(HySheet *sheet) {
  const HyFigure *figure = sheet->figure;
  if (figure->bundle && figure->bundle_label && figure->kind != HY_PLOT_ZENO)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(figure->bundle_label),
                                         {hy_color_fade(sheet->theme->flow, 0.5), sheet->weight}});
}

void hy_strands_add(const HySheet *sheet, HyFrame *frame, const HyCurve *main) {
  const GPtrArray *bundle = sheet->figure->bundle;
  if (!bundle || (sheet->overlay && sheet->columns->len > HY_PALETTE_SIZE))
    return;
  for (guint member = 0; member < bundle->len; member++) {
    HyCurve strand = *main;
    strand.trace = member;
    strand.index = bundle->pdata[member];
    strand.arc = hy_arc_index_arc(strand.index);
    gboolean has_all = strand.arc->n_rows > 0;
    for (guint i = 0; i < frame->panel.n_axes; i++) {
      if (main->fields[i] < HY_ARC_FIRST_COLUMN)
        continue;
      int column = hy_arc_index_find_column(strand.index,
                                            main->arc->column_names[main->fields[i] - HY_ARC_FIRST_COLUMN]);
      has_all &= column >= 0;
      strand.fields[i] = HY_ARC_FIRST_COLUMN + column;
    }
    if (has_all)
      g_array_append_val(frame->strands, strand);
  }
}

/* The part of a step that is in the panel, in pixels. */
static inline gboolean clip_step(const HyPanel *panel, const double from[3], const double to[3],
                                 HyPoint ends[2]) {
  ends[0] = hy_panel_project(panel, from);
  ends[1] = hy_panel_project(panel, to);
  if (hy_shares_are_inside(from) && hy_shares_are_inside(to))
    return TRUE;
  HyRange part = {0, 1};
  for (guint i = 0; i < panel->n_axes; i++)
    hy_segment_clip(from[i], to[i], (HyRange){0, 1}, &part);
  if (isnan(ends[0].x + ends[1].x) || hy_range_is_empty(part))
    return FALSE;
  HyPoint start = ends[0];
  ends[0] = hy_point_between(start, ends[1], part.low);
  ends[1] = hy_point_between(start, ends[1], part.high);
  return TRUE;
}

typedef struct {
  HyRect rect;
  double density; /* cells for each pixel */
  int columns, rows;
  double shortest; /* in pixels: a flow's shorter steps are joined */
  /* The image's own cells, until they get their colours: the ink of flows in the low half of each, and that
   * of jumps in the high half. */
  guint32 *ink;
} Raster;

/* A half that is nearly full takes no more, so that it never runs over. */
static inline void add_ink(guint32 *cell, guint32 amount, guint32 full) {
  *cell += *cell & full ? 0 : amount;
}

static void lay_segment(const Raster *raster, gboolean jumps, const HyPoint ends[2]) {
  /* From the middle of the first cell, and held within the grid against the rounding of a cut. */
  double x[2], y[2];
  for (guint i = 0; i < 2; i++) {
    x[i] = CLAMP((ends[i].x - raster->rect.x) * raster->density - 0.5, 1, raster->columns - 3);
    y[i] = CLAMP((ends[i].y - raster->rect.y) * raster->density - 0.5, 1, raster->rows - 3);
  }
  gboolean is_steep = fabs(y[1] - y[0]) > fabs(x[1] - x[0]);
  const double *along = is_steep ? y : x, *across = is_steep ? x : y;
  guint low = along[1] < along[0];
  int first = (int)along[low] + 1, last = (int)along[1 - low];
  if (first > last)
    return;
  gsize ahead = is_steep ? raster->columns : 1, aside = is_steep ? 1 : raster->columns;
  double slope = (across[1] - across[0]) / (along[1] - along[0]);
  guint32 amount = (guint32)(ONE_LINE * sqrt(1 + slope * slope));
  /* In 65536ths of a cell. */
  gint64 place = (gint64)(65536 * (across[low] + slope * (first - along[low]))),
         rise = (gint64)(65536 * slope);
  guint shift = jumps ? 16 : 0;
  guint32 *line = raster->ink + first * ahead, full = 0x8000u << shift;
  for (int step = first; step <= last; step++, place += rise, line += ahead) {
    guint32 *cell = line + (place >> 16) * aside, beyond = amount * (place & 0xffff) >> 16;
    add_ink(cell, (amount - beyond) << shift, full);
    add_ink(cell + aside, beyond << shift, full);
  }
}

/* With no cuts to make, and no logarithms, a pixel is an affine function of a row. */
static gboolean is_plain(const HyFrame *frame, const HyCurve *strand, HyRows rows) {
  for (guint i = 0; i < frame->panel.n_axes; i++) {
    const HyAxis *axis = &frame->panel.axes[i];
    HyRange range = hy_arc_index_range(strand->index, strand->fields[i], rows.first, rows.end);
    if (axis->log || !hy_arc_index_is_finite(strand->index, strand->fields[i]) ||
        range.low < axis->range.low || range.high > axis->range.high)
      return FALSE;
  }
  return strand->flow.style != HY_LINE_NONE && strand->jump.style != HY_LINE_NONE;
}

static inline double share_of(const HyFrame *frame, const HyCurve *strand, const double *values, guint axis) {
  return (values[strand->fields[axis]] / 2 - frame->scales[axis].start) * frame->scales[axis].factor;
}

static inline HyPoint place_row(const HyFrame *frame, const HyCurve *strand, const double *values) {
  const HyPanel *panel = &frame->panel;
  double a = share_of(frame, strand, values, 0), b = share_of(frame, strand, values, 1);
  HyPoint pixel = {panel->origin.x + a * panel->edges[0].x + b * panel->edges[1].x,
                   panel->origin.y + a * panel->edges[0].y + b * panel->edges[1].y};
  if (panel->n_axes < 3)
    return pixel;
  double c = share_of(frame, strand, values, 2);
  return (HyPoint){pixel.x + c * panel->edges[2].x, pixel.y + c * panel->edges[2].y};
}

/* Steps under a pixel are joined whatever they are, since a Zeno tail has hundreds. */
static void lay_plain_rows(const Raster *raster, const HyFrame *frame, const HyCurve *strand, HyRows rows) {
  const HyArc *arc = strand->arc;
  HyPoint ends[2] = {place_row(frame, strand, hy_arc_row(arc, rows.first))};
  for (gsize row = rows.first + 1; row < rows.end; row++) {
    ends[1] = place_row(frame, strand, hy_arc_row(arc, row));
    double length = fabs(ends[1].x - ends[0].x) + fabs(ends[1].y - ends[0].y);
    gboolean jumps = hy_rows_jumps_after(arc, row - 1);
    if (length < 1 ||
        (length < raster->shortest && !jumps && row + 1 < rows.end && !hy_rows_jumps_after(arc, row)))
      continue;
    lay_segment(raster, jumps, ends);
    ends[0] = ends[1];
  }
}

static void lay_rows(const Raster *raster, const HyFrame *frame, const HyCurve *strand, HyRows rows) {
  double shares[2][3];
  hy_frame_row_shares(frame, strand, rows.first, shares[rows.first % 2]);
  for (gsize row = rows.first + 1; row < rows.end; row++) {
    HyPoint ends[2];
    gboolean jumps = hy_rows_jumps_after(strand->arc, row - 1);
    hy_frame_row_shares(frame, strand, row, shares[row % 2]);
    if ((jumps ? strand->jump : strand->flow).style != HY_LINE_NONE &&
        clip_step(&frame->panel, shares[1 - row % 2], shares[row % 2], ends))
      lay_segment(raster, jumps, ends);
  }
}

static void lay_strand(const Raster *raster, const HyFrame *frame, const HyCurve *strand) {
  gsize n_rows = strand->arc->n_rows;
  HyRows shown =
      frame->panel.kind == HY_PLOT_PHASE ? (HyRows){0, n_rows} : hy_curve_rows_in_sight(frame, strand);
  if (shown.first >= shown.end || !is_plain(frame, strand, shown)) {
    lay_rows(raster, frame, strand, (HyRows){0, n_rows});
    return;
  }
  lay_rows(raster, frame, strand, (HyRows){MAX(shown.first, 1) - 1, shown.first + 1});
  lay_plain_rows(raster, frame, strand, shown);
  lay_rows(raster, frame, strand, (HyRows){shown.end - 1, MIN(shown.end + 1, n_rows)});
}

static void draw_as_image(const HySheet *sheet, const HyFrame *frame, const HyCurve *strands, guint count,
                          guint step) {
  HyRect area = frame->panel.n_axes == 3 ? frame->panel.cell : frame->panel.area;
  Raster raster = {{floor(area.x) - 3, floor(area.y) - 3, ceil(area.width) + 7, ceil(area.height) + 7},
                   sheet->figure->is_hurried ? 1 : hy_mask_density_for(sheet->list)};
  raster.shortest = sheet->figure->is_hurried ? 6 : 1;
  sheet->plot->is_abridged |= sheet->figure->is_hurried;
  raster.columns = (int)(raster.rect.width * raster.density);
  raster.rows = (int)(raster.rect.height * raster.density);
  gsize size = (gsize)raster.columns * raster.rows;
  raster.ink = hy_display_list_add_cells(sheet->list, raster.rect, raster.columns, raster.rows);
  for (guint i = 0; i < count; i += step)
    lay_strand(&raster, frame, &strands[i]);

  /* Each line lets the same share of the light through. */
  guint8 alphas[MOST_INK + 1];
  double passes = pow(1 - line_opacity(sheet) / MAX_OPACITY, raster.density * step / ONE_LINE), light = 1;
  for (guint i = 0; i <= MOST_INK; i++, light *= passes)
    alphas[i] = (guint8)(255 * MAX_OPACITY * (1 - light) + 0.5);
  HyColor flow = strands->flow.color & ~0xffu, jump = strands->jump.color & ~0xffu;
  for (guint32 *cell = raster.ink; cell < raster.ink + size; cell++) {
    if (*cell == 0)
      continue;
    guint of_flows = alphas[MIN(*cell & 0xffff, MOST_INK)];
    guint of_jumps = (guint)(JUMP_STRENGTH * alphas[MIN(*cell >> 16, MOST_INK)]);
    *cell = of_flows >= of_jumps ? flow | of_flows : jump | of_jumps;
  }
}

static void flush_line(const HySheet *sheet, GArray *line, HyStroke stroke) {
  HyPoint *points = (HyPoint *)line->data;
  if (line->len > 0)
    hy_display_list_add_line(sheet->list, points, hy_polyline_simplify(points, line->len, 0.08), stroke);
  g_array_set_size(line, 0);
}

static HyStroke pale_stroke(const HySheet *sheet, const HyCurve *strand, gboolean jumps) {
  HyStroke usual = jumps ? strand->jump : strand->flow;
  HyColor pale =
      hy_color_mix(sheet->theme->background, usual.color, MAX_OPACITY * (jumps ? JUMP_STRENGTH : 1));
  /* Lines of one style in a row become one path, which does not darken where they cross. */
  return (HyStroke){hy_color_fade(pale, line_opacity(sheet) / MAX_OPACITY),
                    (strand->trace % 2 ? 0.7 : 0.71) * sheet->weight};
}

static void draw_as_line(const HySheet *sheet, const HyFrame *frame, const HyCurve *strand, gboolean jumps,
                         HyStroke stroke) {
  if ((jumps ? strand->jump : strand->flow).style == HY_LINE_NONE)
    return;
  g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  double shares[2][3];
  hy_frame_row_shares(frame, strand, 0, shares[0]);
  for (gsize row = 1; row < strand->arc->n_rows; row++) {
    HyPoint ends[2];
    hy_frame_row_shares(frame, strand, row, shares[row % 2]);
    gboolean shows = hy_rows_jumps_after(strand->arc, row - 1) == jumps &&
                     clip_step(&frame->panel, shares[1 - row % 2], shares[row % 2], ends);
    if (shows)
      g_array_append_vals(line, ends + (line->len > 0), line->len > 0 ? 1 : 2);
    if (!shows || !hy_shares_are_inside(shares[row % 2]))
      flush_line(sheet, line, stroke);
  }
  flush_line(sheet, line, stroke);
}

void hy_strands_draw(const HySheet *sheet, const HyFrame *frame) {
  const HyCurve *strands = (const HyCurve *)frame->strands->data;
  gsize rows = 0;
  for (guint i = 0; i < frame->strands->len; i++)
    rows += strands[i].arc->n_rows * sheet->plot->frames->len;
  guint step = sheet->figure->is_hurried ? rows / MAX_HURRIED_ROWS + 1 : 1;
  sheet->plot->is_abridged |= step > 1;
  /* Overlaid columns each have a colour, and so an image. */
  for (guint first = 0, end = 0; first < frame->strands->len && !hy_sheet_is_cancelled(sheet); first = end) {
    while (end < frame->strands->len && strands[end].flow.color == strands[first].flow.color)
      end++;
    if (sheet->figure->theme != HY_THEME_PRINT || rows > MAX_ROWS_AS_LINES) {
      draw_as_image(sheet, frame, strands + first, end - first, step);
      continue;
    }
    for (guint layer = 0; layer < 2; layer++)
      for (guint i = first; i < end; i++)
        draw_as_line(sheet, frame, &strands[i], layer == 0, pale_stroke(sheet, &strands[i], layer == 0));
  }
  for (guint i = 0; sheet->figure->has_marked_strand && i < frame->strands->len; i++) {
    if (strands[i].trace != sheet->figure->marked_strand || strands[i].arc->n_rows > MAX_ROWS_AS_LINES)
      continue;
    draw_as_line(sheet, frame, &strands[i], TRUE,
                 (HyStroke){hy_color_fade(sheet->theme->text, 0.35), sheet->weight});
    draw_as_line(sheet, frame, &strands[i], FALSE, (HyStroke){sheet->theme->text, 1.3 * sheet->weight});
  }
}
