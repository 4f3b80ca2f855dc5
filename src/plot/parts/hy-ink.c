#include "plot/parts/hy-ink.h"

/* In device pixels: how far a simplified line may stray. */
#define TOLERANCE 0.06
/* Steep segments crowd where those within REACH columns would cover their height so many times. */
#define REACH 2
#define CROWD 2.4
/* With more points than this, or ink to coat the panel so many times, repeats are also looked for in what
 * came later. */
#define MANY_POINTS 4000
#define MANY_COATS 1.5
/* In pixels: how far apart a segment is tried against a mask, and the least hidden part that is cut out. */
#define PROBE_STEP 3
#define MIN_CUT 18

struct HyInk {
  HyDisplayList *list;
  HyRect area;
  HyStroke stroke;
  HyColor patch_color;
  GArray *points; /* polylines, with NaN between them */
  HyMask *patch, *seen;
  double seen_length;
  gboolean skips_repeats, is_settled;
};

HyInk *hy_ink_new(HyDisplayList *list, HyRect area, HyStroke stroke, HyColor patch_color) {
  HyInk *ink = g_new(HyInk, 1);
  *ink = (HyInk){list, hy_rect_grow(area, HY_INK_MARGIN), stroke, patch_color,
                 g_array_new(FALSE, FALSE, sizeof(HyPoint))};
  return ink;
}

HyColor hy_ink_color(const HyInk *ink) {
  return ink->stroke.color;
}

static void append_segment(GArray *points, HyPoint from, HyPoint to) {
  const HyPoint *last = points->len ? &g_array_index(points, HyPoint, points->len - 1) : NULL;
  const HyPoint start[] = {{NAN, NAN}, from, to};
  if (last && last->x == from.x && last->y == from.y)
    g_array_append_val(points, to);
  else
    g_array_append_vals(points, start, 3);
}

static int count_probes(HyPoint from, HyPoint to) {
  return (int)(MAX(fabs(to.x - from.x), fabs(to.y - from.y)) * (1.0 / PROBE_STEP)) + 1;
}

/* Looks at both ends, so that no peak is lost, and at some points between. */
static gboolean runs_within(const HyMask *mask, HyPoint from, HyPoint to, int most_steps) {
  if (from.x == to.x)
    return hy_mask_covers(mask, from, to, 1) &&
           hy_mask_is_full(mask, (HyRect){from.x, MIN(from.y, to.y), 0, fabs(to.y - from.y)});
  int steps = count_probes(from, to);
  return hy_mask_covers(mask, from, to, MIN(steps, most_steps));
}

void hy_ink_skip_repeats(HyInk *ink, const HyMask *drawn) {
  ink->skips_repeats = TRUE;
  if (!ink->seen)
    ink->seen = drawn ? hy_mask_copy(drawn) : hy_mask_new(ink->area, 1);
}

void hy_ink_keep_lines(HyInk *ink) {
  ink->is_settled = TRUE;
}

const HyMask *hy_ink_seen(const HyInk *ink) {
  return ink->seen;
}

void hy_ink_add_segment(HyInk *ink, HyPoint from, HyPoint to) {
  if (ink->seen) {
    if (runs_within(ink->seen, from, to, 8))
      return;
    hy_mask_stroke(ink->seen, from, to, 0.6 * ink->stroke.width);
    ink->seen_length += hy_point_distance(from, to);
  }
  append_segment(ink->points, from, to);
}

void hy_ink_add_to_patch(HyInk *ink, HyPoint from, HyPoint to) {
  if (ink->stroke.style == HY_LINE_NONE)
    return;
  if (!ink->patch)
    ink->patch = hy_mask_new(ink->area, hy_mask_density_for(ink->list));
  /* Whole bits, so that all lines are alike, and enough of them to close the gaps in a crowd. */
  hy_mask_stroke(ink->patch, from, to,
                 round(MAX(ink->stroke.width, 2) * ink->patch->density) / ink->patch->density);
}

typedef struct {
  double length;
  HyRange extent;
} Column;

static gboolean is_steep(HyPoint from, HyPoint to) {
  return fabs(to.x - from.x) <= REACH + 1 && fabs(to.y - from.y) > 4;
}

static int column_of(const HyInk *ink, HyPoint from, HyPoint to) {
  double x = (from.x + to.x) / 2 - ink->area.x;
  return REACH + (int)CLAMP(x, 0, ink->area.width);
}

/* NULL if there is too little steep ink to matter. */
static Column *measure_columns(const HyInk *ink) {
  const HyPoint *points = (const HyPoint *)ink->points->data;
  double total = 0;
  for (guint i = 1; i < ink->points->len; i++)
    total += is_steep(points[i - 1], points[i]) ? fabs(points[i].y - points[i - 1].y) : 0;
  if (total < 8 * ink->area.height)
    return NULL;
  int count = (int)ink->area.width + 2 * REACH + 1;
  Column *columns = g_new0(Column, count);
  for (int i = 0; i < count; i++)
    columns[i].extent = HY_RANGE_EMPTY;
  for (guint i = 1; i < ink->points->len; i++) {
    if (!is_steep(points[i - 1], points[i]))
      continue;
    Column *column = &columns[column_of(ink, points[i - 1], points[i])];
    column->length += fabs(points[i].y - points[i - 1].y);
    hy_range_include(&column->extent, points[i - 1].y);
    hy_range_include(&column->extent, points[i].y);
  }
  return columns;
}

static gboolean is_crowded(const Column *columns, int middle) {
  Column sum = {0, HY_RANGE_EMPTY};
  for (int i = middle - REACH; i <= middle + REACH; i++) {
    sum.length += columns[i].length;
    hy_range_join(&sum.extent, columns[i].extent);
  }
  return sum.length >= CROWD * (sum.extent.high - sum.extent.low);
}

static void move_crowds_to_patch(HyInk *ink) {
  g_autofree Column *columns = measure_columns(ink);
  if (!columns)
    return;
  g_autoptr(GArray) all = ink->points;
  ink->points = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (guint i = 1; i < all->len; i++) {
    HyPoint from = g_array_index(all, HyPoint, i - 1), to = g_array_index(all, HyPoint, i);
    if (is_steep(from, to) && is_crowded(columns, column_of(ink, from, to)))
      hy_ink_add_to_patch(ink, from, to);
    else if (!isnan(from.x) && !isnan(to.x))
      append_segment(ink->points, from, to);
  }
}

/* A part starts where a dash does, so that the dashes stay in place. */
static void append_part(HyInk *ink, HyPoint from, HyPoint to, double start, double end) {
  double dash, gap;
  if (hy_stroke_dashes(ink->stroke, &dash, &gap))
    start -= fmod(start, (dash + gap) / hy_point_distance(from, to));
  append_segment(ink->points, start > 0 ? hy_point_between(from, to, start) : from,
                 end < 1 ? hy_point_between(from, to, end) : to);
}

/* A long line costs a rasteriser as much behind a patch as in the open. */
static void append_open_parts(HyInk *ink, const HyMask *mask, HyPoint from, HyPoint to) {
  int steps = count_probes(from, to), first = -1, last = -1;
  double step = 1.0 / steps;
  for (int i = 0; i <= steps; i++) {
    if (hy_mask_get(mask, hy_point_between(from, to, i * step)))
      continue;
    if (first >= 0 && i - last > MIN_CUT / PROBE_STEP) {
      append_part(ink, from, to, MAX(first - 1, 0) * step, (last + 1) * step);
      first = -1;
    }
    first = first < 0 ? i : first;
    last = i;
  }
  if (first >= 0)
    append_part(ink, from, to, MAX(first - 1, 0) * step, last + 1 < steps ? (last + 1) * step : 1);
}

static void drop_segments_within(HyInk *ink, const HyMask *mask) {
  g_autoptr(GArray) all = ink->points;
  ink->points = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (guint i = 1; i < all->len; i++) {
    HyPoint from = g_array_index(all, HyPoint, i - 1), to = g_array_index(all, HyPoint, i);
    if (isnan(from.x) || isnan(to.x) || runs_within(mask, from, to, G_MAXINT))
      continue;
    if (ink->skips_repeats && from.x != to.x && hy_point_distance(from, to) > 2 * MIN_CUT)
      append_open_parts(ink, mask, from, to);
    else
      append_segment(ink->points, from, to);
  }
}

const HyMask *hy_ink_settle(HyInk *ink) {
  if (ink->is_settled || ink->stroke.style == HY_LINE_NONE)
    return ink->patch;
  ink->is_settled = TRUE;
  gboolean is_inky = ink->stroke.style <= HY_LINE_SOLID &&
                     ink->seen_length * ink->stroke.width > MANY_COATS * ink->area.width * ink->area.height;
  if (ink->seen && (ink->points->len > MANY_POINTS || is_inky) && !ink->patch) {
    /* What has become solid is a patch, and the segments within it are not needed. */
    ink->patch = g_steal_pointer(&ink->seen);
    hy_mask_keep_solid(ink->patch);
    drop_segments_within(ink, ink->patch);
  }
  move_crowds_to_patch(ink);
  return ink->patch;
}

void hy_ink_stripe_patch(HyInk *ink, const HyMask *cover) {
  if (!hy_ink_settle(ink))
    return;
  drop_segments_within(ink, ink->patch);
  /* Stripes on the bare background would read as so many levels of the state. */
  g_autoptr(HyMask) bare = hy_mask_copy_without(ink->patch, cover);
  hy_mask_flush(bare, ink->list, ink->patch_color);
  hy_mask_keep_stripes(ink->patch);
}

void hy_ink_finish(HyInk *ink) {
  if (hy_ink_settle(ink))
    hy_mask_flush(ink->patch, ink->list, ink->patch_color);
  HyPoint *points = (HyPoint *)ink->points->data;
  for (guint first = 1, end = 1; first < ink->points->len; first = ++end) {
    while (end < ink->points->len && !isnan(points[end].x))
      end++;
    gsize count = hy_polyline_simplify(points + first, end - first, TOLERANCE / ink->list->scale);
    hy_display_list_add_line(ink->list, points + first, count, ink->stroke);
  }
  g_clear_pointer(&ink->patch, hy_mask_free);
  g_clear_pointer(&ink->seen, hy_mask_free);
  g_array_unref(ink->points);
  g_free(ink);
}
