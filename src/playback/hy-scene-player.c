#include "playback/hy-scene-player.h"

#include "playback/hy-scene-trail-private.h"
#include "playback/hy-timeline.h"
#include "plot/hy-figure.h"

/* A scene with no axis() is fitted to this many samples of the solution. */
#define FITTED_SAMPLES 200
#define MAX_ASPECT 3.0
/* A shape's `width` or `size` counts between these. */
#define MIN_FACTOR 0.1
#define MAX_FACTOR 20
/* The samples of all trails together, and the fewest of one. */
#define TRAIL_SAMPLES 2000
#define LEAST_TRAIL_SAMPLES 20
#define TRAIL_SHADES 24
/* An arrow's head, in line widths. Its width is a share of its length. */
#define HEAD_LENGTH 5.0
#define HEAD_WIDTH 0.8

/* In pixels. */
#define MARGIN 10
#define TEXT_MARGIN 2
#define LINE_WIDTH 1.75
#define MAX_RADIUS 9e5
#define FAR_AWAY 1e6
/* How far the polygon that outlines a circle may stray from it, in device pixels. */
#define CIRCLE_TOLERANCE 0.05

typedef struct {
  HyRange x, y;
} Limits;

struct HyScenePlayer {
  HyModel *model; /* which the scene keeps */
  HyBoundScene *scene;
  HyArc *arc;
  double *state;
  Limits fitted; /* for a frame with no limits of its own */
  double aspect;
};

static void include_shapes(Limits *limits, const HySceneFrame *frame) {
  for (guint k = 0; k < frame->n_shapes; k++) {
    const HyShape *shape = &frame->shapes[k];
    double radius = shape->kind == HY_SHAPE_CIRCLE ? shape->radius : 0;
    for (guint i = 0; i < shape->n_points && shape->is_fitted; i++) {
      hy_range_join(&limits->x, (HyRange){shape->x[i] - radius, shape->x[i] + radius});
      hy_range_join(&limits->y, (HyRange){shape->y[i] - radius, shape->y[i] + radius});
    }
  }
}

static Limits limits_of(const HyScenePlayer *player, const HySceneFrame *frame) {
  return frame->has_limits ? (Limits){{frame->left, frame->right}, {frame->bottom, frame->top}}
                           : player->fitted;
}

static const HySceneFrame *frame_at_row(HyScenePlayer *player, gsize row) {
  const HyArc *arc = player->arc;
  return hy_bound_scene_frame(player->scene, hy_arc_t(arc, row), hy_arc_j(arc, row),
                              hy_arc_columns(arc, row));
}

const HySceneFrame *hy_scene_player_frame(HyScenePlayer *player, HyHybridTime moment) {
  const HyArc *arc = player->arc;
  moment = hy_moment_on_arc(arc, moment);
  HyArcPlace place = hy_arc_locate(arc, moment.t, moment.j);
  for (guint i = 0; i < arc->n_states; i++)
    player->state[i] = hy_arc_value_at(arc, place, HY_ARC_FIRST_COLUMN + i);
  return hy_bound_scene_frame(player->scene, moment.t, moment.j, player->state);
}

HyScenePlayer *hy_scene_player_new(HyModel *model, const double *parameters, HyArc *arc) {
  g_return_val_if_fail(model->scene != NULL && arc->n_rows > 0, NULL);

  HyScenePlayer *player = g_new(HyScenePlayer, 1);
  *player = (HyScenePlayer){.model = model,
                            .scene = hy_scene_bind(model, parameters),
                            .arc = hy_arc_ref(arc),
                            .state = g_new(double, arc->n_states),
                            .fitted = {HY_RANGE_EMPTY, HY_RANGE_EMPTY}};
  gsize count = frame_at_row(player, 0)->has_limits ? 1 : MIN(arc->n_rows, FITTED_SAMPLES);
  for (gsize i = 0; i < count; i++)
    include_shapes(&player->fitted, frame_at_row(player, i * (arc->n_rows - 1) / MAX(count - 1, 1)));

  Limits limits = limits_of(player, frame_at_row(player, 0));
  double aspect = (limits.x.high - limits.x.low) / (limits.y.high - limits.y.low);
  player->aspect = isnan(aspect) ? 1 : CLAMP(aspect, 1 / MAX_ASPECT, MAX_ASPECT);
  return player;
}

void hy_scene_player_free(HyScenePlayer *player) {
  hy_bound_scene_free(player->scene);
  hy_arc_unref(player->arc);
  g_free(player->state);
  g_free(player);
}

double hy_scene_player_aspect(const HyScenePlayer *player) {
  return player->aspect;
}

HyModel *hy_scene_player_model(const HyScenePlayer *player) {
  return player->model;
}

HyHybridTime hy_scene_player_start(const HyScenePlayer *player) {
  return (HyHybridTime){hy_arc_t(player->arc, 0), hy_arc_j(player->arc, 0)};
}

static HySceneCamera camera_for(const HyScenePlayer *player, const HySceneFrame *frame,
                                const HySceneStyle *style) {
  Limits limits = limits_of(player, frame);
  if (style->camera)
    return *style->camera;
  if (hy_range_is_empty(limits.x) || hy_range_is_empty(limits.y))
    return (HySceneCamera){.zoom = 1};
  double margin = fmin(frame->has_limits ? MARGIN : 2 * MARGIN, fmin(style->width, style->height) / 16);
  double zoom = fmin((style->width - 2 * margin) / (limits.x.high - limits.x.low),
                     (style->height - 2 * margin) / (limits.y.high - limits.y.low));
  return (HySceneCamera){{limits.x.low / 2 + limits.x.high / 2, limits.y.low / 2 + limits.y.high / 2},
                         isfinite(zoom) && zoom > 0 ? zoom : 1};
}

HySceneCamera hy_scene_player_camera(HyScenePlayer *player, HyHybridTime moment, const HySceneStyle *style) {
  return camera_for(player, hy_scene_player_frame(player, moment), style);
}

typedef struct {
  HyDisplayList *list;
  const HySceneStyle *style;
  HyTextMetrics metrics;
  HySceneCamera camera;
  const HyScenePlayer *player;
  HyHybridTime moment;
  guint trail_samples; /* for each */
} Canvas;

static HyPoint to_pixel(const Canvas *canvas, double x, double y) {
  HySceneCamera camera = canvas->camera;
  return (HyPoint){canvas->list->width / 2 + (x - camera.center.x) * camera.zoom,
                   canvas->list->height / 2 - (y - camera.center.y) * camera.zoom};
}

static HyColor opaque_color_of(const HyShape *shape, const HySceneStyle *style) {
  /* Blue and red are equally light, so the named colours have greys of their own. */
  static const struct {
    HyColor light, dark, grey;
  } named[] = {
      [HY_SHAPE_COLOR_GRAY] = {0x8b8e93ff, 0x8f9298ff, 0x999999ff},
      [HY_SHAPE_COLOR_BLUE] = {.grey = 0x3c3c3cff},
      [HY_SHAPE_COLOR_RED] = {.grey = 0x808080ff},
      [HY_SHAPE_COLOR_GREEN] = {0x009e73ff, 0x3fcf9fff, 0x6c6c6cff},
      [HY_SHAPE_COLOR_ORANGE] = {0xe98300ff, 0xffa348ff, 0xb0b0b0ff},
      [HY_SHAPE_COLOR_YELLOW] = {0xf2bc00ff, 0xf8e45cff, 0xccccccff},
      [HY_SHAPE_COLOR_PURPLE] = {0x9141acff, 0xd08be0ff, 0x585858ff},
      [HY_SHAPE_COLOR_BROWN] = {0x865e3cff, 0xb98d66ff, 0x4a4a4aff},
  };
  const HyTheme *theme = hy_theme_get(style->theme);
  if (shape->color == HY_SHAPE_COLOR_INK)
    return theme->text;
  if (shape->color == HY_SHAPE_COLOR_RGB) {
    const double *rgb = shape->rgb;
    double luma = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2];
    return style->greyscale ? hy_color_from_rgba(luma, luma, luma, 1)
                            : hy_color_from_rgba(rgb[0], rgb[1], rgb[2], 1);
  }
  if (style->greyscale)
    return named[shape->color].grey;
  if (shape->color == HY_SHAPE_COLOR_BLUE)
    return theme->flow;
  if (shape->color == HY_SHAPE_COLOR_RED)
    return theme->jump;
  return style->theme == HY_THEME_DARK ? named[shape->color].dark : named[shape->color].light;
}

/* Text whose place is in the picture is moved in until all of it is. */
static void draw_text(const Canvas *canvas, const HyShape *shape, HyColor color) {
  double usual = canvas->style->font_size > 0 ? canvas->style->font_size : HY_DEFAULT_FONT_SIZE;
  HyTextStyle style = {color, usual * CLAMP(shape->width, MIN_FACTOR, MAX_FACTOR), shape->align, 0.5};
  HyPoint place = to_pixel(canvas, shape->x[0], shape->y[0]);
  if (place.x >= 0 && place.x <= canvas->list->width) {
    double width = hy_text_measure(canvas->metrics, canvas->list->font, shape->text, style).width;
    place.x = fmax(fmin(place.x, canvas->list->width - (1 - shape->align) * width - TEXT_MARGIN),
                   shape->align * width + TEXT_MARGIN);
  }
  hy_display_list_add_text(canvas->list, place, shape->text, style);
}

static HyStroke stroke_of(const Canvas *canvas, const HyShape *shape, HyColor color) {
  double usual = LINE_WIDTH * (canvas->style->line_scale > 0 ? canvas->style->line_scale : 1);
  return (HyStroke){color, usual * CLAMP(shape->width, MIN_FACTOR, MAX_FACTOR),
                    shape->is_dashed ? HY_LINE_DASHED : HY_LINE_SOLID};
}

/* A short arrow shrinks as a whole, so that one that changes sign passes through nothing. */
static void draw_arrow(const Canvas *canvas, const HyShape *shape, HyStroke stroke) {
  HyPoint tail = to_pixel(canvas, shape->x[0], shape->y[0]), tip = to_pixel(canvas, shape->x[1], shape->y[1]);
  double length = hy_point_distance(tail, tip);
  if (!(length > 0))
    return;
  stroke.width = MIN(stroke.width, length / (1.5 * HEAD_LENGTH));
  double share = HEAD_LENGTH * stroke.width / length;
  HyPoint neck = hy_point_between(tip, tail, share);
  HyPoint side = {HEAD_WIDTH / 2 * (tip.y - neck.y), HEAD_WIDTH / 2 * (neck.x - tip.x)};
  const HyPoint head[] = {tip, {neck.x + side.x, neck.y + side.y}, {neck.x - side.x, neck.y - side.y}};
  hy_display_list_add_segment(canvas->list, tail, neck, stroke);
  hy_display_list_add_polygon(canvas->list, head, G_N_ELEMENTS(head), stroke.color);
}

/* In stretches of one shade each. */
static void draw_trail(const Canvas *canvas, const HyShape *shape, HyStroke stroke) {
  g_autoptr(GArray) trail = hy_scene_trail_follow(canvas->player->scene, shape, canvas->player->arc,
                                                  canvas->moment, canvas->trail_samples);
  g_autoptr(GArray) stretch = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  HyColor color = stroke.color;
  for (guint i = 0; i < trail->len; i++) {
    const HyTrailPoint *sample = &g_array_index(trail, HyTrailPoint, i);
    HyPoint pixel = to_pixel(canvas, sample->point.x, sample->point.y);
    HyColor shade = hy_color_fade(color, 1 - floor(sample->fading * TRAIL_SHADES) / TRAIL_SHADES);
    /* Round ends that overlapped would show as beads. */
    if (i > 1 && stretch->len == 1) {
      HyPoint *start = &g_array_index(stretch, HyPoint, 0);
      *start =
          hy_point_between(*start, pixel, fmin(0.7 * stroke.width / hy_point_distance(*start, pixel), 1));
    }
    g_array_append_val(stretch, pixel);
    if (i > 0 && (shade != stroke.color || i + 1 == trail->len)) {
      hy_display_list_add_line(canvas->list, (const HyPoint *)stretch->data, stretch->len, stroke);
      g_array_remove_range(stretch, 0, stretch->len - 1);
    }
    stroke.color = shade;
  }
}

static void add_point(GArray *points, HyPoint point) {
  point = (HyPoint){CLAMP(point.x, -FAR_AWAY, FAR_AWAY), CLAMP(point.y, -FAR_AWAY, FAR_AWAY)};
  g_array_append_val(points, point);
}

static double radius_of(const Canvas *canvas, const HyShape *circle) {
  return fmin(circle->radius * canvas->camera.zoom, MAX_RADIUS);
}

static GArray *trace_outline(const Canvas *canvas, const HyShape *shape) {
  GArray *points = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  if (shape->kind == HY_SHAPE_CIRCLE) {
    HyPoint center = to_pixel(canvas, shape->x[0], shape->y[0]);
    double radius = radius_of(canvas, shape);
    /* A chord across the angle a lies r a² / 8 inside the circle. */
    guint n_sides = (guint)fmax(ceil(G_PI * sqrt(radius * canvas->list->scale / (2 * CIRCLE_TOLERANCE))), 8);
    for (guint i = 0; i <= n_sides; i++) {
      double angle = 2 * G_PI * i / n_sides;
      add_point(points, (HyPoint){center.x + radius * cos(angle), center.y + radius * sin(angle)});
    }
  } else if (shape->kind == HY_SHAPE_RECTANGLE) {
    static const guint corners[][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
      add_point(points, to_pixel(canvas, shape->x[corners[i][0]], shape->y[corners[i][1]]));
  } else {
    for (guint i = 0; i < shape->n_points; i++)
      add_point(points, to_pixel(canvas, shape->x[i], shape->y[i]));
  }
  return points;
}

static void draw_shape(const Canvas *canvas, const HyShape *shape) {
  HyColor color = hy_color_fade(opaque_color_of(shape, canvas->style), shape->opacity);
  if (shape->kind == HY_SHAPE_TEXT) {
    draw_text(canvas, shape, color);
    return;
  }
  if (shape->kind == HY_SHAPE_ARROW || shape->kind == HY_SHAPE_TRAIL) {
    (shape->kind == HY_SHAPE_ARROW ? draw_arrow : draw_trail)(canvas, shape, stroke_of(canvas, shape, color));
    return;
  }
  if (shape->kind == HY_SHAPE_CIRCLE && shape->is_filled) {
    hy_display_list_add_marker(canvas->list, to_pixel(canvas, shape->x[0], shape->y[0]), HY_MARKER_DISC,
                               radius_of(canvas, shape), color);
    return;
  }
  g_autoptr(GArray) outline = trace_outline(canvas, shape);
  const HyPoint *points = &g_array_index(outline, HyPoint, 0);
  if (shape->is_filled) {
    /* A rectangle too: one that kept to whole pixels would move in jerks. */
    hy_display_list_add_polygon(canvas->list, points, outline->len, color);
    return;
  }
  hy_display_list_add_line(canvas->list, points, outline->len, stroke_of(canvas, shape, color));
}

HyDisplayList *hy_scene_player_draw(HyScenePlayer *player, HyHybridTime moment, const HySceneStyle *style,
                                    HyTextMetrics metrics) {
  HyDisplayList *list =
      hy_display_list_new(style->width, style->height, style->scale, hy_theme_get(style->theme)->background);
  hy_display_list_set_font(list, style->font);
  const HySceneFrame *frame = hy_scene_player_frame(player, moment);
  guint n_trails = 0;
  for (guint i = 0; i < frame->n_shapes; i++)
    n_trails += frame->shapes[i].kind == HY_SHAPE_TRAIL;
  Canvas canvas = {list,
                   style,
                   metrics,
                   camera_for(player, frame, style),
                   player,
                   hy_moment_on_arc(player->arc, moment),
                   MAX(TRAIL_SAMPLES / MAX(n_trails, 1), LEAST_TRAIL_SAMPLES)};
  for (guint i = 0; i < frame->n_shapes; i++)
    if (frame->shapes[i].n_points > 0 && !(style->bare && frame->shapes[i].kind == HY_SHAPE_TEXT))
      draw_shape(&canvas, &frame->shapes[i]);
  return list;
}
