#include "render/hy-cairo.h"

#include <glib/gi18n-lib.h>

#include "render/hy-shapes.h"

/* The cost of a path grows faster than its length, so opaque lines are stroked in parts of about this many
 * points. */
#define PATH_POINTS 64

static void set_color(cairo_t *cr, HyColor color) {
  cairo_set_source_rgba(cr, hy_color_channel(color, 0), hy_color_channel(color, 1),
                        hy_color_channel(color, 2), hy_color_channel(color, 3));
}

static gboolean is_vector(cairo_t *cr) {
  return cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_PDF;
}

static void set_stroke(cairo_t *cr, HyStroke stroke) {
  double dashes[2];
  gboolean dashed = hy_stroke_dashes(stroke, &dashes[0], &dashes[1]);
  set_color(cr, stroke.color);
  cairo_set_line_width(cr, stroke.width);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cr, dashed ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
  cairo_set_dash(cr, dashes, dashed ? 2 : 0, 0);
}

static void draw_lines(cairo_t *cr, const HyItem *item, const HyPoint *points) {
  set_stroke(cr, item->stroke);
  gboolean in_parts = !is_vector(cr);
  guint pending = 0;
  for (guint i = 0; i < item->n_points; i++, pending++) {
    gboolean starts = i == 0 || isnan(points[i - 1].x);
    if (starts)
      cairo_move_to(cr, points[i].x, points[i].y);
    /* A lone point is a line of no length, which its caps make a dot. */
    if (!isnan(points[i].x) && (!starts || isnan(points[i + 1].x)))
      cairo_line_to(cr, points[i].x, points[i].y);
    if (isnan(points[i].x) && in_parts && pending > PATH_POINTS) {
      cairo_stroke(cr);
      pending = 0;
    }
  }
  cairo_stroke(cr);
}

static void draw_rects(cairo_t *cr, const HyItem *item, const HyPoint *corners) {
  set_color(cr, item->fill);
  /* In a vector file, one path has no seams. */
  gboolean as_one = is_vector(cr);
  for (guint i = 0; i < item->n_points; i += 2) {
    cairo_rectangle(cr, corners[i].x, corners[i].y, corners[i + 1].x - corners[i].x,
                    corners[i + 1].y - corners[i].y);
    if (!as_one)
      cairo_fill(cr);
  }
  cairo_fill(cr);
}

static void fill_polygon(cairo_t *cr, const HyPoint *points, guint count) {
  for (guint i = 0; i < count; i++)
    cairo_line_to(cr, points[i].x, points[i].y);
  cairo_fill(cr);
}

static void draw_markers(cairo_t *cr, const HyItem *item, const HyPoint *centers) {
  HyMarker shape = item->marker.shape;
  double radius = item->marker.radius, line_width = hy_marker_line_width(radius);
  set_stroke(cr, (HyStroke){item->marker.color, line_width});
  for (guint i = 0; i < item->n_points; i++) {
    HyPoint corners[4];
    hy_marker_corners(shape, centers[i], radius, corners);
    if (shape == HY_MARKER_DISC) {
      cairo_arc(cr, centers[i].x, centers[i].y, radius, 0, 2 * G_PI);
      cairo_fill(cr);
    } else if (shape == HY_MARKER_RING) {
      cairo_arc(cr, centers[i].x, centers[i].y, MAX(radius - line_width / 2, 0), 0, 2 * G_PI);
      cairo_stroke(cr);
    } else if (shape == HY_MARKER_CROSS) {
      for (guint k = 0; k < 4; k += 2) {
        cairo_move_to(cr, corners[k].x, corners[k].y);
        cairo_line_to(cr, corners[k + 1].x, corners[k + 1].y);
      }
      cairo_stroke(cr);
    } else {
      fill_polygon(cr, corners, 4);
    }
  }
}

static void draw_tiles(cairo_t *cr, const HyDisplayList *list, const HyItem *item) {
  g_autoptr(GArray) tiles = hy_cells_to_tiles(list, item);
  for (guint i = 0; i < tiles->len; i++) {
    const HyTile *tile = &g_array_index(tiles, HyTile, i);
    cairo_rectangle(cr, tile->rect.x, tile->rect.y, tile->rect.width, tile->rect.height);
    if (i + 1 == tiles->len || tile[1].color != tile->color) {
      set_color(cr, tile->color);
      cairo_fill(cr);
    }
  }
}

static void draw_cells(cairo_t *cr, const HyItem *item, const HyPoint *corners) {
  int columns = (int)item->cells.columns, rows = (int)item->cells.rows;
  double width = corners[1].x - corners[0].x, height = corners[1].y - corners[0].y;
  gsize count = (gsize)columns * rows;
  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns, rows);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
  if (pixels && width > 0 && height > 0) {
    for (gsize i = 0; i < count; i++)
      if (item->cells.colors[i] != 0)
        pixels[i] = hy_color_premultiply(item->cells.colors[i]);
    cairo_surface_mark_dirty(image);
    cairo_save(cr);
    cairo_translate(cr, corners[0].x, corners[0].y);
    cairo_scale(cr, width / columns, height / rows);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_paint(cr);
    cairo_restore(cr);
  }
  cairo_surface_destroy(image);
}

static void draw_item(cairo_t *cr, const HyDisplayList *list, const HyItem *item, HyTypesetter *typesetter) {
  const HyPoint *points = hy_item_points(list, item);
  switch (item->kind) {
  case HY_ITEM_LINES:
    draw_lines(cr, item, points);
    break;
  case HY_ITEM_RECTS:
    draw_rects(cr, item, points);
    break;
  case HY_ITEM_POLYGON:
    set_color(cr, item->fill);
    fill_polygon(cr, points, item->n_points);
    break;
  case HY_ITEM_MARKERS:
    draw_markers(cr, item, points);
    break;
  case HY_ITEM_TEXT:
    set_color(cr, item->text.style.color);
    hy_typesetter_show(typesetter, cr, list, item, hy_typesetter_origin(typesetter, list, item));
    break;
  case HY_ITEM_CELLS:
    if (is_vector(cr))
      draw_tiles(cr, list, item);
    else
      draw_cells(cr, item, points);
    break;
  }
}

void hy_cairo_draw(cairo_t *cr, const HyDisplayList *list, HyTypesetter *typesetter) {
  cairo_save(cr);
  cairo_new_path(cr);
  set_color(cr, list->background);
  cairo_rectangle(cr, 0, 0, hy_device_length(list, list->width) / list->scale,
                  hy_device_length(list, list->height) / list->scale);
  cairo_fill(cr);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (i == 0 || !hy_rect_equal(item->clip, item[-1].clip)) {
      cairo_restore(cr);
      cairo_save(cr);
      cairo_rectangle(cr, item->clip.x, item->clip.y, item->clip.width, item->clip.height);
      cairo_clip(cr);
    }
    draw_item(cr, list, item, typesetter);
  }
  cairo_restore(cr);
}

cairo_surface_t *hy_cairo_render(const HyDisplayList *list, HyTypesetter *typesetter) {
  cairo_surface_t *image = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, hy_device_length(list, list->width), hy_device_length(list, list->height));
  cairo_t *cr = cairo_create(image);
  cairo_scale(cr, list->scale, list->scale);
  hy_cairo_draw(cr, list, typesetter);
  cairo_destroy(cr);
  cairo_surface_flush(image);
  return image;
}

cairo_surface_t *hy_cairo_render_figure(const HyFigure *figure) {
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_autoptr(HyPlot) plot = hy_plot_new(figure, hy_typesetter_metrics(typesetter));
  return hy_cairo_render(hy_plot_display_list(plot), typesetter);
}

gboolean hy_cairo_check(cairo_status_t status, GError **error) {
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                _("The picture could not be drawn (%s). Try a smaller size."),
                cairo_status_to_string(status));
  return status == CAIRO_STATUS_SUCCESS;
}

cairo_status_t hy_cairo_append_bytes(void *array, const unsigned char *bytes, unsigned int size) {
  g_byte_array_append(array, bytes, size);
  return CAIRO_STATUS_SUCCESS;
}
