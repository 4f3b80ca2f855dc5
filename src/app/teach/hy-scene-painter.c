#include "app/teach/hy-scene-painter.h"

#include "plot/hy-theme.h"

#define MARGIN 10
/* Cairo's coordinates wrap around not far beyond this. */
#define FAR_AWAY 1e6
#define LARGEST_FACTOR 20

void hy_scene_limits_include(HySceneLimits *limits, const HySceneFrame *frame) {
  for (const HyShape *shape = frame->shapes; shape < frame->shapes + frame->n_shapes; shape++) {
    double radius = shape->kind == HY_SHAPE_CIRCLE ? shape->radius : 0;
    for (guint i = 0; i < shape->n_points; i++) {
      hy_range_join(&limits->x, (HyRange){shape->x[i] - radius, shape->x[i] + radius});
      hy_range_join(&limits->y, (HyRange){shape->y[i] - radius, shape->y[i] + radius});
    }
  }
}

typedef struct {
  HyPoint world, pixel; /* of the centre */
  double scale;
} Mapping;

static HyPoint to_pixel(const Mapping *mapping, const HyShape *shape, guint index) {
  double x = mapping->pixel.x + (shape->x[index] - mapping->world.x) * mapping->scale;
  double y = mapping->pixel.y - (shape->y[index] - mapping->world.y) * mapping->scale;
  return (HyPoint){fmin(fmax(x, -FAR_AWAY), FAR_AWAY), fmin(fmax(y, -FAR_AWAY), FAR_AWAY)};
}

static HyColor color_of(const HyShape *shape, gboolean is_dark) {
  static const HyColor named[][2] = {
      [HY_SHAPE_COLOR_GRAY] = {0x8b8e93ff, 0x8f9298ff},   [HY_SHAPE_COLOR_GREEN] = {0x009e73ff, 0x3fcf9fff},
      [HY_SHAPE_COLOR_ORANGE] = {0xe98300ff, 0xffa348ff}, [HY_SHAPE_COLOR_YELLOW] = {0xf2bc00ff, 0xf8e45cff},
      [HY_SHAPE_COLOR_PURPLE] = {0x9141acff, 0xd08be0ff}, [HY_SHAPE_COLOR_BROWN] = {0x865e3cff, 0xb98d66ff}};
  const HyTheme *theme = hy_theme_get(is_dark ? HY_THEME_DARK : HY_THEME_LIGHT);
  switch (shape->color) {
  case HY_SHAPE_COLOR_INK:
    return theme->text;
  case HY_SHAPE_COLOR_BLUE:
    return theme->flow;
  case HY_SHAPE_COLOR_RED:
    return theme->jump;
  case HY_SHAPE_COLOR_RGB:
    return hy_color_from_rgba(shape->rgb[0], shape->rgb[1], shape->rgb[2], 1);
  default:
    return named[shape->color][is_dark ? 1 : 0];
  }
}

static void paint_text(cairo_t *cr, const HyShape *shape, HyPoint center, const HySceneCanvas *canvas) {
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  pango_attr_list_insert(attributes, pango_attr_scale_new(CLAMP(shape->width, 0.1, LARGEST_FACTOR)));
  /* So that a number does not shake as it runs. */
  pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
  pango_layout_set_attributes(canvas->layout, attributes);
  pango_layout_set_text(canvas->layout, shape->text, -1);
  int width, height;
  pango_layout_get_pixel_size(canvas->layout, &width, &height);
  double left = center.x - width / 2.0;
  if (center.x >= 0 && center.x <= canvas->width)
    left = fmax(fmin(left, canvas->width - width - 2), 2);
  cairo_move_to(cr, round(left), round(center.y - height / 2.0));
  pango_cairo_show_layout(cr, canvas->layout);
}

static void trace_outline(cairo_t *cr, const HyShape *shape, const Mapping *mapping) {
  HyPoint first = to_pixel(mapping, shape, 0);
  if (shape->kind == HY_SHAPE_CIRCLE) {
    cairo_arc(cr, first.x, first.y, CLAMP(shape->radius * mapping->scale, 0, FAR_AWAY), 0, 2 * G_PI);
  } else if (shape->kind == HY_SHAPE_RECTANGLE) {
    HyPoint second = to_pixel(mapping, shape, 1);
    cairo_rectangle(cr, first.x, first.y, second.x - first.x, second.y - first.y);
  } else {
    for (guint i = 0; i < shape->n_points; i++) {
      HyPoint point = to_pixel(mapping, shape, i);
      cairo_line_to(cr, point.x, point.y);
    }
  }
}

static void paint_shape(cairo_t *cr, const HyShape *shape, const Mapping *mapping,
                        const HySceneCanvas *canvas) {
  HyColor color = color_of(shape, canvas->is_dark);
  cairo_set_source_rgba(cr, hy_color_channel(color, 0), hy_color_channel(color, 1),
                        hy_color_channel(color, 2), shape->opacity);
  cairo_new_path(cr);
  if (shape->kind == HY_SHAPE_TEXT) {
    paint_text(cr, shape, to_pixel(mapping, shape, 0), canvas);
    return;
  }
  trace_outline(cr, shape, mapping);
  if (shape->is_filled) {
    cairo_fill(cr);
    return;
  }
  double width = CLAMP(shape->width, 0.1, LARGEST_FACTOR) * canvas->line_width;
  const double dashes[] = {2.5 * width + 2, 2.5 * width + 2};
  cairo_set_dash(cr, dashes, shape->is_dashed ? G_N_ELEMENTS(dashes) : 0, 0);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

void hy_scene_paint(cairo_t *cr, const HySceneFrame *frame, HySceneLimits limits,
                    const HySceneCanvas *canvas) {
  if (frame->has_limits)
    limits = (HySceneLimits){{frame->left, frame->right}, {frame->bottom, frame->top}};
  if (hy_range_is_empty(limits.x) || hy_range_is_empty(limits.y))
    return;
  double margin = frame->has_limits ? MARGIN : 2 * MARGIN;
  double scale = fmin((canvas->width - 2 * margin) / (limits.x.high - limits.x.low),
                      (canvas->height - 2 * margin) / (limits.y.high - limits.y.low));
  Mapping mapping = {{limits.x.low / 2 + limits.x.high / 2, limits.y.low / 2 + limits.y.high / 2},
                     {canvas->width / 2, canvas->height / 2},
                     isfinite(scale) && scale > 0 ? scale : 1};
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < frame->n_shapes; i++)
    if (frame->shapes[i].n_points > 0)
      paint_shape(cr, &frame->shapes[i], &mapping, canvas);
}
