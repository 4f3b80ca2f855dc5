#include "plot/parts/hy-shapes.h"

#include <glib/gi18n-lib.h>

#include "plot/parts/hy-legend.h"
#include "type/hy-label.h"

/* A cycle of more rows is thinned out. */
#define MAX_CYCLE_ROWS 20000
/* How much a caption minds hiding each, against being one font size farther from its marker. */
#define MARKER_WEIGHT 100
#define DOTS_WEIGHT 20
#define LINE_WEIGHT 2
#define CAPTION_DISTANCES 7
#define HALO_WIDTH 7
#define RIM_WIDTH 1.3
/* In font sizes. */
#define LINE_HEIGHT 1.35
#define LONGEST_LINE 48

static HyStroke stroke_of(const HySheet *sheet, const HyChartShape *shape) {
  return (HyStroke){shape->color, shape->marker ? 0 : shape->size * sheet->weight, shape->line};
}

void hy_shapes_fill_legend(HySheet *sheet) {
  for (guint i = 0; i < sheet->figure->n_shapes; i++) {
    const HyChartShape *shape = &sheet->figure->shapes[i];
    if (shape->label)
      hy_legend_add(sheet,
                    (HyLegendEntry){g_strdup(shape->label), stroke_of(sheet, shape), 0, shape->marker});
  }
}

/* Not finite for a value that a logarithmic axis cannot show. */
static HyPoint place_of(const HyFrame *frame, HyPoint values) {
  return hy_panel_project(&frame->panel, (const double[3]){hy_scale_share(&frame->scales[0], values.x),
                                                           hy_scale_share(&frame->scales[1], values.y)});
}

static gboolean overlap(HyRect a, HyRect b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* How much of the shapes a box would hide; a marker counts for many lines. */
static guint count_hidden(const HySheet *sheet, const HyFrame *frame, HyRect box) {
  guint count = 0;
  for (guint i = 0; i < sheet->figure->n_shapes; i++) {
    const HyChartShape *shape = &sheet->figure->shapes[i];
    HyRect reach = hy_rect_grow(box, shape->size * sheet->weight);
    HyPoint from = {NAN, NAN};
    gboolean is_hit = FALSE;
    for (gsize k = 0; !shape->fill && !is_hit && k < shape->count; k++) {
      HyPoint to = place_of(frame, shape->points[k]);
      HyRange part = shape->marker || isnan(from.x + from.y + to.x + to.y) ? HY_RANGE_EMPTY : (HyRange){0, 1};
      hy_segment_clip(from.x, to.x, (HyRange){reach.x, reach.x + reach.width}, &part);
      hy_segment_clip(from.y, to.y, (HyRange){reach.y, reach.y + reach.height}, &part);
      is_hit = hy_rect_contains(reach, to) ||
               (!shape->marker && !isnan(from.x + from.y + to.x + to.y) && !hy_range_is_empty(part));
      from = to;
    }
    count += !is_hit ? 0 : shape->marker ? MARKER_WEIGHT : LINE_WEIGHT;
  }
  return count;
}

/* Where the series have their points. The caller frees it. */
static HyMask *cover_dots(const HySheet *sheet, const HyFrame *frame) {
  HyMask *mask = hy_mask_new(frame->panel.area, 1);
  for (guint k = 0; k < sheet->figure->n_series; k++) {
    const HySeries *series = &sheet->figure->series[k];
    for (gsize i = 0; i < series->count; i++) {
      HyPoint at = place_of(frame, (HyPoint){series->x[i], series->y[i]});
      if (hy_rect_contains(frame->panel.area, at))
        hy_mask_fill(mask, at.x, at.y, at.x, at.y);
    }
  }
  return mask;
}

/* On the side of the marker where it hides the least, and as near as it can be; farther away, with a leader.
 * `taken` are the HyRect of those before. */
static void add_caption(const HySheet *sheet, const HyFrame *frame, const HyChartShape *shape,
                        const HyMask *dots, GArray *taken) {
  static const HyPoint ways[] = {{-1, -1}, {-1, 1}, {1, -1}, {1, 1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
  HyTextStyle style = {sheet->theme->text, 0.9 * sheet->em, 0.5, 0.5};
  HyRect area = frame->panel.area, best = {0};
  HyPoint at = place_of(frame, shape->points[0]), anchor = at;
  double width = hy_sheet_measure(sheet, shape->caption, style) + 0.3 * sheet->em, height = 1.1 * sheet->em,
         gap = shape->size * sheet->weight + 0.5;
  guint least = MARKER_WEIGHT;
  for (guint k = 0; k < CAPTION_DISTANCES * G_N_ELEMENTS(ways) && hy_rect_contains(area, at); k++) {
    HyPoint way = ways[k % G_N_ELEMENTS(ways)];
    guint distance = k / G_N_ELEMENTS(ways);
    if (distance >= least)
      break;
    double away = gap + distance * sheet->em;
    HyPoint near = {at.x + way.x * away, at.y + way.y * away};
    HyRect box = {near.x + (way.x - 1) * width / 2, near.y + (way.y - 1) * height / 2, width, height};
    gboolean is_free = hy_rect_contains(area, (HyPoint){box.x, box.y}) &&
                       hy_rect_contains(area, (HyPoint){box.x + width, box.y + height});
    for (guint i = 0; is_free && i < taken->len; i++)
      is_free = !overlap(box, g_array_index(taken, HyRect, i));
    if (!is_free)
      continue;
    guint hidden = distance + count_hidden(sheet, frame, box) +
                   (hy_mask_has_any(dots, hy_rect_grow(box, 2 * sheet->weight)) ? DOTS_WEIGHT : 0);
    if (hidden < least) {
      least = hidden;
      best = box;
      anchor = near;
    }
  }
  /* Words that stand in the picture already are not worth hiding dots for. */
  gboolean is_repeat = FALSE;
  for (const HyChartShape *other = sheet->figure->shapes; other < shape; other++)
    is_repeat |= g_strcmp0(other->caption, shape->caption) == 0;
  if (least >= (is_repeat ? DOTS_WEIGHT : MARKER_WEIGHT))
    return;
  g_array_append_val(taken, best);
  double length = hy_point_distance(at, anchor);
  if (length > gap + 0.9 * sheet->em)
    hy_display_list_add_segment(sheet->list, hy_point_between(at, anchor, gap / length), anchor,
                                (HyStroke){sheet->theme->dim_text, hy_sheet_hairline(sheet)});
  if (sheet->figure->n_series > 0)
    hy_display_list_add_rect(sheet->list, best, hy_color_fade(sheet->theme->background, 0.75));
  hy_display_list_add_text(sheet->list, hy_rect_center(best), shape->caption, style);
}

static void draw_shape(const HySheet *sheet, const HyFrame *frame, const HyChartShape *shape) {
  g_autofree HyPoint *pixels = g_new(HyPoint, shape->count + 1);
  for (gsize i = 0; i < shape->count; i++)
    pixels[i] = place_of(frame, shape->points[i]);
  if (shape->fill)
    hy_display_list_add_polygon(sheet->list, pixels, shape->count, shape->fill);
  else if (!shape->marker)
    hy_display_list_add_line(sheet->list, pixels, shape->count, stroke_of(sheet, shape));
  double radius = shape->size * sheet->weight;
  for (gsize i = 0; shape->marker && i < shape->count; i++) {
    hy_display_list_add_marker(sheet->list, pixels[i], HY_MARKER_DISC, radius + sheet->weight,
                               sheet->theme->background);
    hy_display_list_add_marker(sheet->list, pixels[i], shape->marker, radius, shape->color);
  }
}

void hy_shapes_draw(const HySheet *sheet, const HyFrame *frame, gboolean beneath) {
  const HyChartShape *shapes = sheet->figure->shapes;
  g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(HyRect));
  for (guint i = 0; i < sheet->figure->n_shapes; i++)
    if (!shapes[i].is_beneath == !beneath)
      draw_shape(sheet, frame, &shapes[i]);
  g_autoptr(HyMask) dots = NULL;
  for (guint i = 0; !beneath && i < sheet->figure->n_shapes; i++) {
    if (!shapes[i].caption || shapes[i].count == 0)
      continue;
    dots = dots ? dots : cover_dots(sheet, frame);
    add_caption(sheet, frame, &shapes[i], dots, taken);
  }
}

/* Where a Lyapunov candidate rises, the same sort of halo has the highlight's colour. */
static HyStroke halo(const HySheet *sheet) {
  const HyTheme *theme = sheet->theme;
  double paling = theme->is_grey ? 0 : sheet->figure->theme == HY_THEME_DARK ? 0.35 : 0.2;
  return (HyStroke){
      hy_color_mix(sheet->figure->rises ? theme->palette[3] : theme->highlight, theme->background, paling),
      HALO_WIDTH * sheet->weight};
}

void hy_cycle_fill_legend(HySheet *sheet) {
  if (sheet->figure->cycle)
    hy_legend_add(sheet, (HyLegendEntry){g_strdup(C_("legend", "Cycle")), halo(sheet)});
}

/* The two edges of the halo along one flow, short of the markers at its ends. */
static void draw_rims(const HySheet *sheet, const HyPoint *points, gsize count, gboolean has_markers) {
  double clear = has_markers ? HALO_WIDTH * sheet->weight : 0;
  g_autofree HyPoint *rim = g_new(HyPoint, count);
  for (int side = -1; side <= 1; side += 2) {
    for (gsize i = 0; i < count; i++) {
      HyPoint before = points[i - MIN(i, 1)], after = points[MIN(i + 1, count - 1)], at = points[i];
      double share = side * (HALO_WIDTH - RIM_WIDTH) / 2 * sheet->weight / hy_point_distance(before, after);
      gboolean is_clear =
          !(hy_point_distance(at, points[0]) < clear || hy_point_distance(at, points[count - 1]) < clear);
      rim[i] = (HyPoint){is_clear ? at.x + share * (before.y - after.y) : NAN,
                         at.y + share * (after.x - before.x)};
    }
    hy_display_list_add_line(sheet->list, rim, count,
                             (HyStroke){halo(sheet).color, RIM_WIDTH * sheet->weight});
  }
}

void hy_cycle_draw(const HySheet *sheet, const HyFrame *frame, gboolean on_top) {
  const HyArc *arc = sheet->figure->cycle;
  if (!arc || frame->panel.kind != HY_PLOT_PHASE || frame->curves->len == 0)
    return;
  HyCurve curve = *hy_frame_curve(frame, frame->curves->len - 1);
  curve.arc = arc;
  g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (gsize row = 0, stride = arc->n_rows / MAX_CYCLE_ROWS + 1; row < arc->n_rows; row += stride) {
    double shares[3];
    hy_frame_row_shares(frame, &curve, row, shares);
    HyPoint pixel = frame->panel.n_axes == 3 && !hy_shares_are_inside(shares)
                        ? (HyPoint){NAN, NAN}
                        : hy_panel_project(&frame->panel, shares);
    g_array_append_val(line, pixel);
    if (on_top && (row + stride >= arc->n_rows || hy_arc_j(arc, row + stride) != hy_arc_j(arc, row))) {
      draw_rims(sheet, (const HyPoint *)line->data, line->len, arc->n_jumps > 0);
      g_array_set_size(line, 0);
    }
  }
  hy_display_list_add_line(sheet->list, (const HyPoint *)line->data, line->len, halo(sheet));
}

static void wrap(const HySheet *sheet, const char *text, HyTextStyle style, double room, GPtrArray *lines) {
  g_auto(GStrv) words = g_strsplit(text, " ", -1);
  g_autofree char *line = NULL;
  for (guint i = 0; words[i]; i++) {
    g_autofree char *word = hy_label_escape(words[i]);
    g_autofree char *longer = line ? g_strconcat(line, " ", word, NULL) : NULL;
    gboolean fits = longer && hy_sheet_measure(sheet, longer, style) <= room;
    if (line && !fits)
      g_ptr_array_add(lines, g_steal_pointer(&line));
    g_free(line);
    line = fits ? g_steal_pointer(&longer) : g_steal_pointer(&word);
  }
  if (line)
    g_ptr_array_add(lines, g_steal_pointer(&line));
}

void hy_notes_draw(const HySheet *sheet, HyRect *room) {
  const char *const *notes = sheet->figure->notes;
  HyTextStyle style = hy_sheet_label_style(sheet, 0.5, 0.5);
  double height = LINE_HEIGHT * sheet->em, width = MIN(room->width - sheet->em, LONGEST_LINE * sheet->em);
  g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; notes && notes[i]; i++)
    wrap(sheet, notes[i], style, width, lines);
  guint count = (guint)CLAMP(room->height / 2 / height, 0, lines->len);
  room->height -= count * height;
  for (guint i = 0; i < count; i++)
    hy_sheet_add_fitted_text(
        sheet, (HyPoint){room->x + room->width / 2, room->y + room->height + (i + 0.5) * height},
        lines->pdata[i], style, width);
}
