#include "plot/parts/hy-shapes.h"

#include "plot/parts/hy-legend.h"

/* How much a caption minds hiding each, against being one font size farther from its marker. */
#define MARKER_WEIGHT 100
#define DOTS_WEIGHT 20
#define LINE_WEIGHT 2
#define CAPTION_DISTANCES 7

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

/* How much of the shapes a box would hide; a marker counts for many lines. */
static guint count_hidden(const HySheet *sheet, const HyFrame *frame, HyRect box) {
  guint count = 0;
  for (guint i = 0; i < sheet->figure->n_shapes; i++) {
    const HyChartShape *shape = &sheet->figure->shapes[i];
    HyRect reach = hy_rect_grow(box, shape->size * sheet->weight);
    HyPoint from = {NAN, NAN};
    gboolean is_hit = FALSE;
    for (gsize k = 0; !shape->fill && !is_hit && k < shape->count; k++) {
      HyPoint to = hy_frame_place(frame, shape->points[k]);
      is_hit = hy_rect_contains(reach, to) ||
               (!shape->marker && !hy_range_is_empty(hy_segment_within(from, to, reach)));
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
      HyPoint at = hy_frame_place(frame, (HyPoint){series->x[i], series->y[i]});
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
  HyPoint at = hy_frame_place(frame, shape->points[0]), anchor = at;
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
    gboolean is_free = hy_rect_holds(area, box);
    for (guint i = 0; is_free && i < taken->len; i++)
      is_free = !hy_rects_overlap(box, g_array_index(taken, HyRect, i));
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
    pixels[i] = hy_frame_place(frame, shape->points[i]);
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
