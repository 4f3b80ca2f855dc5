#include "render/hy-svg.h"

#include "base/hy-number.h"
#include "plot/hy-label.h"
#include "render/hy-shapes.h"

/* To a hundredth of a pixel. */
static void put_number(GString *svg, const char *before, double value) {
  g_string_append(svg, before);
  hy_number_append(svg, round(value * 100) / 100 + 0.0);
}

static void put_attribute(GString *svg, const char *name, double value) {
  g_string_append_printf(svg, " %s=", name);
  put_number(svg, "\"", value);
  g_string_append_c(svg, '"');
}

static void put_point(GString *svg, const char *command, HyPoint point) {
  put_number(svg, command, point.x);
  put_number(svg, " ", point.y);
}

static void put_rect(GString *svg, HyRect rect) {
  put_point(svg, "M", (HyPoint){rect.x, rect.y});
  put_number(svg, "h", rect.width);
  put_number(svg, "v", rect.height);
  put_number(svg, "h", -rect.width);
  g_string_append_c(svg, 'z');
}

/* `paint` is "fill" or "stroke". */
static void put_paint(GString *svg, const char *paint, HyColor color) {
  g_string_append_printf(svg, " %s=\"#%06x\"", paint, color >> 8);
  g_autofree char *opacity = g_strconcat(paint, "-opacity", NULL);
  if ((color & 0xff) != 0xff)
    put_attribute(svg, opacity, hy_color_channel(color, 3));
}

static void start_fill(GString *svg, HyColor color) {
  g_string_append(svg, "<path");
  put_paint(svg, "fill", color);
  g_string_append(svg, " d=\"");
}

static void start_stroke(GString *svg, HyStroke stroke) {
  g_string_append(svg, "<path fill=\"none\"");
  put_paint(svg, "stroke", stroke.color);
  put_attribute(svg, "stroke-width", stroke.width);
  double dash, gap;
  if (hy_stroke_dashes(stroke, &dash, &gap)) {
    put_point(svg, " stroke-linecap=\"butt\" stroke-dasharray=\"", (HyPoint){dash, gap});
    g_string_append_c(svg, '"');
  }
  g_string_append(svg, " d=\"");
}

static void end_path(GString *svg) {
  g_string_append(svg, "\"/>\n");
}

static void put_polygon(GString *svg, const HyPoint *points, guint count) {
  for (guint i = 0; i < count; i++)
    put_point(svg, i == 0 ? "M" : " ", points[i]);
  g_string_append_c(svg, 'z');
}

static void write_lines(GString *svg, const HyItem *item, const HyPoint *points) {
  start_stroke(svg, item->stroke);
  for (guint i = 0; i < item->n_points; i++) {
    gboolean starts = i == 0 || isnan(points[i - 1].x);
    if (!isnan(points[i].x))
      put_point(svg, starts ? "M" : " ", points[i]);
    if (starts && isnan(points[i + 1].x))
      g_string_append(svg, "h0");
  }
  end_path(svg);
}

static void put_circle(GString *svg, HyPoint center, double radius) {
  radius = round(radius * 100) / 100;
  put_point(svg, "M", (HyPoint){center.x - radius, center.y});
  for (int side = 1; side >= -1; side -= 2) {
    put_point(svg, "a", (HyPoint){radius, radius});
    put_point(svg, " 0 1 0 ", (HyPoint){2 * side * radius, 0});
  }
}

static void write_markers(GString *svg, const HyItem *item, const HyPoint *centers) {
  HyMarker shape = item->marker.shape;
  double radius = item->marker.radius, line_width = hy_marker_line_width(radius);
  if (shape == HY_MARKER_RING || shape == HY_MARKER_CROSS)
    start_stroke(svg, (HyStroke){item->marker.color, line_width});
  else
    start_fill(svg, item->marker.color);
  for (guint i = 0; i < item->n_points; i++) {
    HyPoint corners[4];
    hy_marker_corners(shape, centers[i], radius, corners);
    if (shape == HY_MARKER_DISC || shape == HY_MARKER_RING) {
      put_circle(svg, centers[i], shape == HY_MARKER_RING ? MAX(radius - line_width / 2, 0) : radius);
    } else if (shape == HY_MARKER_CROSS) {
      for (guint k = 0; k < 4; k++)
        put_point(svg, k % 2 ? " " : "M", corners[k]);
    } else {
      put_polygon(svg, corners, 4);
    }
  }
  end_path(svg);
}

static void put_escaped(GString *svg, const char *text, gssize length) {
  g_autofree char *escaped = g_markup_escape_text(text, length);
  g_string_append(svg, escaped);
}

static double rise_of(int level) {
  return level > 0 ? HY_SUPERSCRIPT_RISE : level < 0 ? HY_SUBSCRIPT_RISE : 0;
}

static void put_runs(GString *svg, const HyLabel *label, double size) {
  int level = 0;
  for (guint i = 0; i < label->runs->len; i++) {
    const HyLabelRun *run = &g_array_index(label->runs, HyLabelRun, i);
    gboolean is_plain = !run->italic && run->level == 0 && level == 0;
    if (!is_plain) {
      g_string_append(svg, run->italic ? "<tspan font-style=\"italic\"" : "<tspan");
      if (run->level != 0)
        put_attribute(svg, "font-size", HY_SCRIPT_SIZE * size);
      if (run->level != level)
        put_attribute(svg, "dy", (rise_of(level) - rise_of(run->level)) * size);
      g_string_append_c(svg, '>');
    }
    put_escaped(svg, label->text->str + run->start, run->end - run->start);
    g_string_append(svg, is_plain ? "" : "</tspan>");
    level = run->level;
  }
}

/* Anchored as in the list, so that it stays aligned in any font and after editing. */
static void write_text(GString *svg, const HyItem *item, HyPoint position) {
  const HyTextStyle *style = &item->text.style;
  double down = (HY_TEXT_ASCENT - style->anchor_y * HY_TEXT_HEIGHT) * style->size;
  g_string_append(svg, "<text");
  if (style->upward) {
    put_point(svg, " transform=\"translate(", (HyPoint){position.x + down, position.y});
    g_string_append(svg, ") rotate(-90)\"");
  } else {
    put_attribute(svg, "x", position.x);
    put_attribute(svg, "y", position.y + down);
  }
  put_attribute(svg, "font-size", style->size);
  put_paint(svg, "fill", style->color);
  if (style->anchor_x > 0.25)
    g_string_append_printf(svg, " text-anchor=\"%s\"", style->anchor_x > 0.75 ? "end" : "middle");
  g_string_append(svg, style->bold ? " font-weight=\"bold\">" : ">");
  g_autoptr(HyLabel) label = hy_label_parse(item->text.notation);
  put_runs(svg, label, style->size);
  g_string_append(svg, "</text>\n");
}

static void write_cells(GString *svg, const HyDisplayList *list, const HyItem *item) {
  g_autoptr(GArray) tiles = hy_cells_to_tiles(list, item);
  for (guint i = 0; i < tiles->len; i++) {
    const HyTile *tile = &g_array_index(tiles, HyTile, i);
    if (i == 0 || tile[-1].color != tile->color)
      start_fill(svg, tile->color);
    put_rect(svg, tile->rect);
    if (i + 1 == tiles->len || tile[1].color != tile->color)
      end_path(svg);
  }
}

static void write_item(GString *svg, const HyDisplayList *list, const HyItem *item) {
  const HyPoint *points = hy_item_points(list, item);
  switch (item->kind) {
  case HY_ITEM_LINES:
    write_lines(svg, item, points);
    break;
  case HY_ITEM_RECTS:
    start_fill(svg, item->fill);
    for (guint i = 0; i < item->n_points; i += 2)
      put_rect(svg, (HyRect){points[i].x, points[i].y, points[i + 1].x - points[i].x,
                             points[i + 1].y - points[i].y});
    end_path(svg);
    break;
  case HY_ITEM_POLYGON:
    start_fill(svg, item->fill);
    put_polygon(svg, points, item->n_points);
    end_path(svg);
    break;
  case HY_ITEM_MARKERS:
    write_markers(svg, item, points);
    break;
  case HY_ITEM_TEXT:
    write_text(svg, item, points[0]);
    break;
  case HY_ITEM_CELLS:
    write_cells(svg, list, item);
    break;
  }
}

static void start_group(GString *svg, const HyDisplayList *list, HyRect clip, guint number) {
  if (clip.width >= list->width - 1 && clip.height >= list->height - 1) {
    g_string_append(svg, "<g>\n");
    return;
  }
  g_string_append_printf(svg, "<clipPath id=\"clip%u\"><path d=\"", number);
  put_rect(svg, clip);
  g_string_append_printf(svg, "\"/></clipPath>\n<g clip-path=\"url(#clip%u)\">\n", number);
}

GBytes *hy_svg_write(const HyDisplayList *list, const char *title) {
  GString *svg = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                              "<svg xmlns=\"http://www.w3.org/2000/svg\"");
  put_attribute(svg, "width", list->width);
  put_attribute(svg, "height", list->height);
  put_point(svg, " viewBox=\"0 0 ", (HyPoint){list->width, list->height});
  g_string_append(svg, "\" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\""
                       " stroke-linecap=\"round\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n");
  if (title && *title) {
    g_autoptr(HyLabel) label = hy_label_parse(title);
    g_string_append(svg, "<title>");
    put_escaped(svg, label->text->str, -1);
    g_string_append(svg, "</title>\n");
  }
  start_fill(svg, list->background);
  put_rect(svg, (HyRect){0, 0, list->width, list->height});
  end_path(svg);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (i == 0 || !hy_rect_equal(item->clip, item[-1].clip))
      start_group(svg, list, item->clip, i);
    write_item(svg, list, item);
    if (i + 1 == list->items->len || !hy_rect_equal(item->clip, item[1].clip))
      g_string_append(svg, "</g>\n");
  }
  g_string_append(svg, "</svg>\n");
  return g_string_free_to_bytes(svg);
}
