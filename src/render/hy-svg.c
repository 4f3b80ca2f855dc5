#include "render/hy-svg.h"

#include <string.h>

#include "base/hy-number.h"
#include "render/hy-shapes.h"
#include "render/hy-typesetter.h"
#include "type/hy-font.h"
#include "type/hy-label.h"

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

/* As CSS has it: each name in quotes, but for the generic ones. */
static void put_family(GString *svg, const char *families) {
  g_autofree char *valid = g_utf8_make_valid(families, -1);
  g_auto(GStrv) names = g_strsplit(valid, ",", -1);
  g_string_append(svg, " font-family=\"");
  for (guint i = 0; names[i]; i++) {
    char *name = g_strstrip(g_strdelimit(names[i], "'\\", ' '));
    for (char *at = name; *at; at++)
      *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    gboolean is_word = name[strspn(name, G_CSET_a_2_z G_CSET_A_2_Z "-")] == '\0';
    g_autofree char *quoted = g_markup_printf_escaped(is_word ? "%s" : "'%s'", name);
    g_string_append_printf(svg, i > 0 ? ", %s" : "%s", quoted);
  }
  g_string_append_c(svg, '"');
}

static void put_run(GString *svg, const HyGlyphRun *run, const GString *place, double size) {
  g_autoptr(GString) attributes = g_string_new(place->str);
  if (run->face & (HY_FACE_SANS | HY_FACE_MONO | HY_FACE_ORNATE))
    put_family(attributes, hy_font_for_face(NULL, run->face));
  if (run->size != 1)
    put_attribute(attributes, "font-size", run->size * size);
  g_string_append(attributes, run->face & HY_FACE_ITALIC ? " font-style=\"italic\"" : "");
  g_string_append(attributes, run->face & HY_FACE_BOLD ? " font-weight=\"bold\"" : "");
  if (attributes->len > 0)
    g_string_append_printf(svg, "<tspan%s>", attributes->str);
  put_escaped(svg, pango_layout_get_text(run->layout), -1);
  g_string_append(svg, attributes->len > 0 ? "</tspan>" : "");
}

/* Each run goes on from the last if `flows`, and else has a place of its own. */
static void put_runs(GString *svg, const HyBox *box, double size, gboolean flows) {
  HyPoint pen = {0, 0};
  g_autoptr(GString) place = g_string_new(NULL);
  for (guint i = 0; i < box->runs->len; i++) {
    const HyGlyphRun *run = &g_array_index(box->runs, HyGlyphRun, i);
    g_string_truncate(place, 0);
    if (!flows || fabs(run->x - pen.x) > 1e-6)
      put_attribute(place, flows ? "dx" : "x", (run->x - pen.x) * size);
    if (!flows || fabs(run->y - pen.y) > 1e-6)
      put_attribute(place, flows ? "dy" : "y", (run->y - pen.y) * size);
    put_run(svg, run, place, size);
    if (flows)
      pen = (HyPoint){run->x + run->width, run->y};
  }
}

static void put_paths(GString *svg, const HyBox *box, const HyTextStyle *style) {
  g_autoptr(GString) path = g_string_new(NULL);
  for (guint i = 0; i < box->steps->len; i++) {
    const HyPathStep *step = &g_array_index(box->steps, HyPathStep, i);
    if (step->verb != HY_PATH_FILL && step->verb != HY_PATH_STROKE) {
      const char *verb = step->verb == HY_PATH_MOVE ? "M" : step->verb == HY_PATH_LINE ? "L" : "C";
      for (guint k = 0; k < (step->verb == HY_PATH_CURVE ? 3 : 1); k++)
        put_point(path, k == 0 ? verb : " ", (HyPoint){step->x[k] * style->size, step->y[k] * style->size});
      continue;
    }
    if (step->verb == HY_PATH_FILL)
      start_fill(svg, style->color);
    else
      start_stroke(svg, (HyStroke){style->color, step->line_width * style->size});
    end_path(g_string_append(svg, path->str));
    g_string_truncate(path, 0);
  }
}

/* Mere letters are anchored as in the list, so that they stay aligned in any font and after editing. With
 * rules or accents, each must stay where those are. */
static void write_text(GString *svg, const HyDisplayList *list, const HyItem *item,
                       HyTypesetter *typesetter) {
  const HyTextStyle *style = &item->text.style;
  HyPoint origin = hy_typesetter_origin(typesetter, list, item), position = *hy_item_points(list, item);
  const HyBox *box = hy_typesetter_box(typesetter, list, item);
  gboolean flows = box->steps->len == 0;
  const char *anchor = !flows                   ? NULL
                       : style->anchor_x == 1   ? "end"
                       : style->anchor_x == 0.5 ? "middle"
                                                : NULL;
  if (anchor)
    origin = style->upward ? (HyPoint){origin.x, position.y} : (HyPoint){position.x, origin.y};
  g_string_append(svg, flows ? "<text" : "<g");
  if (style->upward || !flows) {
    put_point(svg, " transform=\"translate(", origin);
    g_string_append(svg, style->upward ? ") rotate(-90)\"" : ")\"");
  } else {
    put_attribute(svg, "x", origin.x);
    put_attribute(svg, "y", origin.y);
  }
  g_string_append(svg, flows ? "" : ">\n<text");
  put_attribute(svg, "font-size", style->size);
  put_paint(svg, "fill", style->color);
  if (anchor)
    g_string_append_printf(svg, " text-anchor=\"%s\"", anchor);
  g_string_append_c(svg, '>');
  put_runs(svg, box, style->size, flows);
  g_string_append(svg, "</text>\n");
  put_paths(svg, box, style);
  g_string_append(svg, flows ? "" : "</g>\n");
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

static void write_item(GString *svg, const HyDisplayList *list, const HyItem *item,
                       HyTypesetter *typesetter) {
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
    write_text(svg, list, item, typesetter);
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
  g_string_append_c(svg, '"');
  put_family(svg, hy_font_for_face(list->font, HY_FACE_UPRIGHT));
  g_string_append(svg, " stroke-linecap=\"round\" stroke-linejoin=\"round\" xml:space=\"preserve\">\n");
  if (title && *title) {
    g_autoptr(HyLabel) label = hy_label_parse(title);
    g_string_append(svg, "<title>");
    put_escaped(svg, label->text->str, -1);
    g_string_append(svg, "</title>\n");
  }
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  start_fill(svg, list->background);
  put_rect(svg, (HyRect){0, 0, list->width, list->height});
  end_path(svg);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (i == 0 || !hy_rect_equal(item->clip, item[-1].clip))
      start_group(svg, list, item->clip, i);
    write_item(svg, list, item, typesetter);
    if (i + 1 == list->items->len || !hy_rect_equal(item->clip, item[1].clip))
      g_string_append(svg, "</g>\n");
  }
  g_string_append(svg, "</svg>\n");
  return g_string_free_to_bytes(svg);
}
