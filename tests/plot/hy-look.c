#include "hy-look.h"

#include "type/hy-label.h"

HyPlot *hy_look_plot(HyArc *arc, HyFigure figure) {
  HyTrace trace = {arc};
  if (arc) {
    figure.traces = &trace;
    figure.n_traces = 1;
  }
  if (figure.width == 0) {
    figure.width = 800;
    figure.height = 600;
  }
  return hy_plot_new(&figure, hy_sample_metrics());
}

static gboolean item_is_near(const HyItem *item, const HyPoint *points, HyPoint pixel, HyColor color,
                             double reach) {
  for (guint i = 0; i < item->n_points; i++) {
    HyPoint a = points[i], b = points[MIN(i + 1, item->n_points - 1)];
    if (item->kind == HY_ITEM_LINES && item->stroke.color == color &&
        hy_point_distance(hy_point_between(a, b, hy_segment_nearest(a, b, pixel)), pixel) <= reach)
      return TRUE;
    if (item->kind == HY_ITEM_MARKERS && item->marker.color == color && hy_point_distance(a, pixel) <= reach)
      return TRUE;
    if (item->kind == HY_ITEM_RECTS && item->fill == color && i % 2 == 0 &&
        hy_rect_contains(hy_rect_grow((HyRect){a.x, a.y, b.x - a.x, b.y - a.y}, reach), pixel))
      return TRUE;
  }
  return FALSE;
}

gboolean hy_look_near(HyPlot *plot, HyPoint pixel, HyColor color, double reach) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (item_is_near(item, hy_item_points(list, item), pixel, color, reach))
      return TRUE;
  }
  return FALSE;
}

HyColor hy_look_at_cell(HyPlot *plot, HyPoint pixel) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  for (guint i = list->items->len; i-- > 0;) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (item->kind != HY_ITEM_CELLS)
      continue;
    const HyPoint *corners = hy_item_points(list, item);
    double x = (pixel.x - corners[0].x) / (corners[1].x - corners[0].x);
    double y = (pixel.y - corners[0].y) / (corners[1].y - corners[0].y);
    if (x >= 0 && x < 1 && y >= 0 && y < 1)
      return item->cells
          .colors[(gsize)(y * item->cells.rows) * item->cells.columns + (gsize)(x * item->cells.columns)];
  }
  return 0;
}

/* Whether it is the colour mixed with white, at a quarter of its strength or more. */
static gboolean is_tint(HyColor tint, HyColor color) {
  double strength = (1 - hy_color_channel(tint, 0)) / (1 - hy_color_channel(color, 0));
  HyColor mixed = hy_color_mix(0xffffffff, color, strength);
  return strength * hy_color_channel(tint, 3) >= 0.25 &&
         fabs(hy_color_channel(tint, 1) - hy_color_channel(mixed, 1)) < 0.01 &&
         fabs(hy_color_channel(tint, 2) - hy_color_channel(mixed, 2)) < 0.01;
}

gboolean hy_look_for_tint(HyPlot *plot, HyPoint pixel, HyColor color, double reach) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (item->kind == HY_ITEM_LINES && is_tint(item->stroke.color, color) &&
        item_is_near(item, hy_item_points(list, item), pixel, item->stroke.color, reach))
      return TRUE;
  }
  for (int i = 0; i < 9; i++) {
    div_t step = div(i, 3);
    HyPoint near = {pixel.x + 0.7 * reach * (step.quot - 1), pixel.y + 0.7 * reach * (step.rem - 1)};
    if (is_tint(hy_look_at_cell(plot, near), color))
      return TRUE;
  }
  return hy_look_near(plot, pixel, color, reach);
}

gboolean hy_look_at(HyPlot *plot, guint panel, double x, double y, double z, HyColor color) {
  return hy_look_near(plot, hy_panel_to_pixel(hy_plot_panel(plot, panel), (const double[]){x, y, z}), color,
                      1);
}

const HyItem *hy_look_for_text(HyPlot *plot, const char *plain) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    g_autoptr(HyLabel) label = item->kind == HY_ITEM_TEXT ? hy_label_parse(item->text.notation) : NULL;
    if (label && g_str_equal(label->text->str, plain))
      return item;
  }
  return NULL;
}

HyRect hy_look_text_bounds(HyPlot *plot, const HyItem *item) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  HyTextStyle style = item->text.style;
  HyPoint at = *hy_item_points(list, item);
  double length = hy_text_measure(hy_sample_metrics(), NULL, item->text.notation, style).width;
  double along = style.anchor_x * length, down = (0.25 - style.anchor_y * HY_TEXT_HEIGHT) * style.size;
  return style.upward ? (HyRect){at.x + down, at.y + along - length, 0.75 * style.size, length}
                      : (HyRect){at.x - along, at.y + down, length, 0.75 * style.size};
}

void hy_look_check_texts(HyPlot *plot) {
  const HyDisplayList *list = hy_plot_display_list(plot);
  const HyItem *items = (const HyItem *)list->items->data;
  for (guint i = 0; i < list->items->len; i++) {
    if (items[i].kind != HY_ITEM_TEXT)
      continue;
    HyRect a = hy_look_text_bounds(plot, &items[i]);
    if (a.x < 0 || a.y < 0 || a.x + a.width > list->width || a.y + a.height > list->height)
      g_error("“%s” leaves the picture", items[i].text.notation);
    for (guint k = 0; k < i; k++) {
      HyRect b =
          items[k].kind == HY_ITEM_TEXT ? hy_look_text_bounds(plot, &items[k]) : (HyRect){-1, -1, 0, 0};
      if (a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height)
        g_error("“%s” touches “%s”", items[i].text.notation, items[k].text.notation);
    }
  }
}
