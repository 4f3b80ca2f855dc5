#include "plot/hy-display-list.h"

/* Lines are cut this far outside the clip, so that their ends and joins do not show. */
#define BLEED 32.0
/* Where the corners of a polygon are held, so that they fit the renderers' number types. */
#define FAR 1e6

static void clear_item(gpointer data) {
  HyItem *item = data;
  if (item->kind == HY_ITEM_TEXT)
    g_free(item->text.notation);
  else if (item->kind == HY_ITEM_CELLS)
    g_free(item->cells.colors);
}

HyDisplayList *hy_display_list_new(double width, double height, double scale, HyColor background) {
  HyDisplayList *list = g_new(HyDisplayList, 1);
  *list = (HyDisplayList){
      .width = MAX(width, 1),
      .height = MAX(height, 1),
      .scale = scale > 0 ? scale : 1,
      .background = background,
      .items = g_array_sized_new(FALSE, FALSE, sizeof(HyItem), 128),
      .points = g_array_sized_new(FALSE, FALSE, sizeof(HyPoint), 2048),
  };
  g_array_set_clear_func(list->items, clear_item);
  hy_display_list_set_clip(list, NULL);
  return list;
}

void hy_display_list_free(HyDisplayList *list) {
  g_array_unref(list->items);
  g_array_unref(list->points);
  g_free(list->font);
  g_free(list);
}

void hy_display_list_set_font(HyDisplayList *list, const char *family) {
  char *copy = family && *family ? g_strdup(family) : NULL;
  g_free(list->font);
  list->font = copy;
}

static double round_to_device(const HyDisplayList *list, double coordinate) {
  return floor(coordinate * list->scale + 0.5) / list->scale;
}

double hy_display_list_snap(const HyDisplayList *list, double coordinate, double line_width) {
  return round_to_device(list, coordinate - line_width / 2) + line_width / 2;
}

void hy_display_list_set_clip(HyDisplayList *list, const HyRect *clip) {
  HyRect rect = clip ? *clip : (HyRect){0, 0, list->width, list->height};
  double left = round_to_device(list, CLAMP(rect.x, 0, list->width));
  double top = round_to_device(list, CLAMP(rect.y, 0, list->height));
  double right = round_to_device(list, CLAMP(rect.x + rect.width, left, list->width));
  double bottom = round_to_device(list, CLAMP(rect.y + rect.height, top, list->height));
  list->clip = (HyRect){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

void hy_display_list_shift(HyDisplayList *list, double dx, double dy) {
  for (guint i = 0; i < list->points->len; i++) {
    HyPoint *point = &g_array_index(list->points, HyPoint, i);
    *point = (HyPoint){point->x + dx, point->y + dy};
  }
  for (guint i = 0; i < list->items->len; i++) {
    HyRect *clip = &g_array_index(list->items, HyItem, i).clip;
    clip->x += dx;
    clip->y += dy;
  }
}

static gboolean is_finite(HyPoint point) {
  return isfinite(point.x) && isfinite(point.y);
}

static gboolean can_share(const HyItem *a, const HyItem *b) {
  if (a->kind != b->kind || !hy_rect_equal(a->clip, b->clip))
    return FALSE;
  switch (a->kind) {
  case HY_ITEM_LINES:
    return a->stroke.color == b->stroke.color && a->stroke.width == b->stroke.width &&
           a->stroke.style == b->stroke.style;
  case HY_ITEM_RECTS:
    return a->fill == b->fill;
  case HY_ITEM_MARKERS:
    return a->marker.shape == b->marker.shape && a->marker.color == b->marker.color &&
           a->marker.radius == b->marker.radius;
  default:
    return FALSE;
  }
}

/* Makes the points from `first` on an item, or more of the last one if that is in the same style. */
static void finish_item(HyDisplayList *list, HyItem item, guint first) {
  item.clip = list->clip;
  item.first_point = first;
  item.n_points = list->points->len - first;
  HyItem *last = list->items->len ? &g_array_index(list->items, HyItem, list->items->len - 1) : NULL;
  if (last && can_share(last, &item))
    last->n_points += item.n_points;
  else if (item.n_points > 0)
    g_array_append_val(list->items, item);
}

static void add_point(HyDisplayList *list, HyPoint point) {
  g_array_append_val(list->points, point);
}

static void end_polyline(HyDisplayList *list, gboolean *open) {
  if (*open)
    add_point(list, (HyPoint){NAN, NAN});
  *open = FALSE;
}

static void add_cut_segment(HyDisplayList *list, HyRect bounds, HyPoint from, HyPoint to, gboolean *open) {
  HyRange part = hy_segment_within(from, to, bounds);
  if (hy_range_is_empty(part))
    return;
  HyPoint ends[] = {hy_point_between(from, to, part.low), hy_point_between(from, to, part.high)};
  for (guint i = *open ? 1 : 0; i < 2; i++) {
    /* Rounding leaves the cut of a very long segment anywhere. */
    add_point(list, (HyPoint){fmin(fmax(ends[i].x, bounds.x), bounds.x + bounds.width),
                              fmin(fmax(ends[i].y, bounds.y), bounds.y + bounds.height)});
  }
  *open = TRUE;
  if (!hy_rect_contains(bounds, to))
    end_polyline(list, open);
}

void hy_display_list_add_line(HyDisplayList *list, const HyPoint *points, gsize count, HyStroke stroke) {
  if (stroke.style == HY_LINE_NONE || !(stroke.width > 0 && stroke.width < FAR))
    return;
  HyRect bounds = hy_rect_grow(list->clip, BLEED + stroke.width);
  guint first = list->points->len;
  gboolean open = FALSE;
  for (gsize i = 0; i < count; i++) {
    gboolean follows = i > 0 && is_finite(points[i - 1]);
    if (!is_finite(points[i])) {
      end_polyline(list, &open);
    } else if (hy_rect_contains(bounds, points[i]) && (open || !follows)) {
      add_point(list, points[i]);
      open = TRUE;
    } else if (follows) {
      add_cut_segment(list, bounds, points[i - 1], points[i], &open);
    }
  }
  end_polyline(list, &open);
  finish_item(list, (HyItem){HY_ITEM_LINES, .stroke = stroke}, first);
}

void hy_display_list_add_segment(HyDisplayList *list, HyPoint from, HyPoint to, HyStroke stroke) {
  const HyPoint points[] = {from, to};
  hy_display_list_add_line(list, points, 2, stroke);
}

void hy_display_list_add_outline(HyDisplayList *list, HyRect rect, HyStroke stroke) {
  double right = rect.x + rect.width, bottom = rect.y + rect.height;
  const HyPoint corners[] = {
      {rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}, {rect.x, rect.y}};
  hy_display_list_add_line(list, corners, G_N_ELEMENTS(corners), stroke);
}

void hy_display_list_add_rect(HyDisplayList *list, HyRect rect, HyColor fill) {
  HyPoint a = {rect.x, rect.y}, b = {rect.x + rect.width, rect.y + rect.height};
  if (!is_finite(a) || !is_finite(b))
    return;
  HyRect clip = list->clip;
  const HyPoint corners[] = {
      {round_to_device(list, MAX(MIN(a.x, b.x), clip.x)), round_to_device(list, MAX(MIN(a.y, b.y), clip.y))},
      {round_to_device(list, MIN(MAX(a.x, b.x), clip.x + clip.width)),
       round_to_device(list, MIN(MAX(a.y, b.y), clip.y + clip.height))},
  };
  if (corners[0].x >= corners[1].x || corners[0].y >= corners[1].y)
    return;
  g_array_append_vals(list->points, corners, 2);
  finish_item(list, (HyItem){HY_ITEM_RECTS, .fill = fill}, list->points->len - 2);
}

void hy_display_list_add_polygon(HyDisplayList *list, const HyPoint *points, gsize count, HyColor fill) {
  if (count < 3)
    return;
  for (gsize i = 0; i < count; i++) {
    if (!is_finite(points[i]))
      return;
  }
  guint first = list->points->len;
  for (gsize i = 0; i < count; i++)
    add_point(list, (HyPoint){CLAMP(points[i].x, -FAR, FAR), CLAMP(points[i].y, -FAR, FAR)});
  finish_item(list, (HyItem){HY_ITEM_POLYGON, .fill = fill}, first);
}

void hy_display_list_add_marker(HyDisplayList *list, HyPoint center, HyMarker shape, double radius,
                                HyColor color) {
  if (shape == HY_MARKER_NONE || !(radius > 0 && radius < FAR) ||
      !hy_rect_contains(hy_rect_grow(list->clip, 2 * radius), center))
    return;
  add_point(list, center);
  HyItem item = {HY_ITEM_MARKERS,
                 .marker = {shape == HY_MARKER_AUTO ? HY_MARKER_DISC : shape, color, radius}};
  finish_item(list, item, list->points->len - 1);
}

void hy_display_list_add_text(HyDisplayList *list, HyPoint position, const char *notation,
                              HyTextStyle style) {
  const double largest_font = 1000;
  if (!notation || !*notation || !(style.size > 0 && style.size <= largest_font) ||
      !hy_rect_contains(hy_rect_grow(list->clip, MAX(list->width, list->height)), position))
    return;
  add_point(list, position);
  finish_item(list, (HyItem){HY_ITEM_TEXT, .text = {g_strdup(notation), style}}, list->points->len - 1);
}

HyColor *hy_display_list_add_cells(HyDisplayList *list, HyRect rect, guint columns, guint rows) {
  g_return_val_if_fail(columns > 0 && rows > 0, NULL);
  add_point(list, (HyPoint){rect.x, rect.y});
  add_point(list, (HyPoint){rect.x + rect.width, rect.y + rect.height});
  HyColor *colors = g_new0(HyColor, (gsize)columns * rows);
  finish_item(list, (HyItem){HY_ITEM_CELLS, .cells = {colors, columns, rows}}, list->points->len - 2);
  return colors;
}

gboolean hy_stroke_dashes(HyStroke stroke, double *dash, double *gap) {
  double unit = MAX(stroke.width, 1.25);
  *dash = (stroke.style == HY_LINE_DASHED ? 3.6 : 1.1) * unit;
  *gap = (stroke.style == HY_LINE_DASHED ? 2.4 : 1.5) * unit;
  return stroke.style == HY_LINE_DASHED || stroke.style == HY_LINE_DOTTED;
}
