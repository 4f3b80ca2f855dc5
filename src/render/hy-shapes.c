#include "render/hy-shapes.h"

void hy_marker_corners(HyMarker shape, HyPoint center, double radius, HyPoint corners[4]) {
  static const HyPoint square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  static const HyPoint diamond[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  static const HyPoint cross[] = {{-1, -1}, {1, 1}, {1, -1}, {-1, 1}};
  const HyPoint *unit = shape == HY_MARKER_SQUARE ? square : shape == HY_MARKER_DIAMOND ? diamond : cross;
  double reach = radius * (unit == square    ? HY_SQUARE_REACH
                           : unit == diamond ? HY_DIAMOND_REACH
                                             : HY_CROSS_REACH);
  for (guint i = 0; i < 4; i++)
    corners[i] = (HyPoint){center.x + reach * unit[i].x, center.y + reach * unit[i].y};
}

static int compare_colors(gconstpointer first, gconstpointer second) {
  HyColor a = ((const HyTile *)first)->color, b = ((const HyTile *)second)->color;
  return (a > b) - (a < b);
}

static gboolean is_opaque(HyColor color) {
  return (color & 0xff) == 0xff;
}

GArray *hy_cells_to_tiles(const HyDisplayList *list, const HyItem *item) {
  const HyPoint *corners = hy_item_points(list, item);
  gsize columns = item->cells.columns, rows = item->cells.rows;
  double width = (corners[1].x - corners[0].x) / columns, height = (corners[1].y - corners[0].y) / rows;
  gboolean translucent = FALSE;
  for (gsize i = 0; i < columns * rows; i++)
    translucent |= item->cells.colors[i] != 0 && !is_opaque(item->cells.colors[i]);

  GArray *tiles = g_array_new(FALSE, FALSE, sizeof(HyTile));
  for (gsize y = 0; y < rows; y++) {
    const HyColor *row = item->cells.colors + y * columns;
    for (gsize x = 0, end; x < columns; x = end) {
      gboolean covered_below = !translucent && y + 1 < rows;
      for (end = x; end < columns && row[end] == row[x]; end++)
        covered_below = covered_below && row[end + columns] != 0;
      HyTile tile = {{corners[0].x + x * width, corners[0].y + y * height, (end - x) * width, height},
                     row[x]};
      /* Reaching under the tiles that come later leaves no seam for a viewer's antialiasing to show. */
      tile.rect.width += !translucent && end < columns && row[end] != 0 ? MIN(width, 1) : 0;
      tile.rect.height += covered_below ? MIN(height, 1) : 0;
      if (tile.color != 0)
        g_array_append_val(tiles, tile);
    }
  }
  if (translucent)
    g_array_sort(tiles, compare_colors);
  return tiles;
}

guint32 hy_color_premultiply(HyColor color) {
  guint32 alpha = color & 0xff, result = alpha << 24;
  for (guint shift = 0; shift < 24 && alpha; shift += 8)
    result |= ((color >> (shift + 8) & 0xff) * alpha + 127) / 255 << shift;
  return result;
}
