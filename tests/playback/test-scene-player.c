#include "hy-pixels.h"
#include "hy-solving.h"
#include "playback/hy-scene-player.h"

#define WHITE 0xffffffff
#define BLACK 0x000000ff
/* In a picture of 220 by 220 pixels, the point (x, y) is at the pixel (10 + 100 x, 210 - 100 y). */
#define SQUARE "axis([0, 2, 0, 2])\n"

static const HyHybridTime start = {-INFINITY, 0};
static const HySceneStyle paper = {220, 220, .theme = HY_THEME_PRINT};

static HyScenePlayer *player_of(const char *shapes) {
  g_autofree char *text = g_strdup_printf(BALL "scene\n%s\nend\n", shapes);
  g_autoptr(HyModel) model = hy_test_model(text);
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, "");
  g_autoptr(HyArc) arc = hy_test_solve_model(model, "tspan=[0,1.2] sample=0.001");
  return hy_scene_player_new(model, inputs->parameters, arc);
}

static HyDisplayList *draw(const char *shapes, HyHybridTime moment, const HySceneStyle *style) {
  g_autoptr(HyScenePlayer) player = player_of(shapes);
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  return hy_scene_player_draw(player, moment, style, hy_typesetter_metrics(typesetter));
}

static HyImage *render(const char *shapes, const HySceneStyle *style) {
  g_autoptr(HyDisplayList) list = draw(shapes, start, style);
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  return hy_cairo_render(list, typesetter);
}

static const HyItem *item_at(const HyDisplayList *list, guint index) {
  g_assert_cmpuint(index, <, list->items->len);
  return &g_array_index(list->items, HyItem, index);
}

#define assert_color(image, x, y, color)                                                                     \
  g_assert_cmpint(hy_pixels_distance(image, 10 + 100 * (x), 210 - 100 * (y), color), <=, 2)

static void test_follows_the_arc(void) {
  static const char shapes[] = SQUARE "circle(1, h, 0.1)\ntext(1, 1.5, 'v_0 = %+.1f', v)";
  g_autoptr(HyDisplayList) falling = draw(shapes, (HyHybridTime){0.3, 0}, &paper);
  const HyPoint *center = hy_item_points(falling, item_at(falling, 0));
  hy_assert_close(center->x, 110, 1e-9);
  hy_assert_close(center->y, 210 - 100 * (1 - 4.9 * 0.09), 1e-5);
  hy_assert_close(item_at(falling, 0)->marker.radius, 10, 1e-9);
  g_assert_cmpstr(item_at(falling, 1)->text.notation, ==, "v_0 = -2.9");

  g_autoptr(HyDisplayList) rising = draw(shapes, (HyHybridTime){FIRST_FALL + 1e-4, 1}, &paper);
  g_assert_cmpstr(item_at(rising, 1)->text.notation, ==, "v_0 = +4.0");
}

static void test_shapes(void) {
  g_autoptr(HyImage) image =
      render(SQUARE "line([0, 1, 1, 0.5, 0], [0, 0, 1, 0.2, 1], fill = true, color = [1, 0, 0])\n"
                    "circle(1.5, 1.5, 0.4, fill = false, width = 3)\n"
                    "rectangle(1.2, 0.2, 0.6, 0.6, opacity = 0.5)\n"
                    "rectangle(0.2, 1.2, 0.6, 0.6, fill = false, width = 3)",
             &paper);
  assert_color(image, 0.1, 0.6, 0xff0000ff);
  assert_color(image, 0.9, 0.6, 0xff0000ff);
  assert_color(image, 0.5, 0.6, WHITE);
  for (guint i = 0; i < 17; i++)
    assert_color(image, 1.5 + 0.4 * cos(i), 1.5 + 0.4 * sin(i), BLACK);
  assert_color(image, 1.5, 1.5, WHITE);
  assert_color(image, 1.5, 0.5, 0x808080ff);
  assert_color(image, 0.5, 1.5, WHITE);
  assert_color(image, 0.2, 1.5, BLACK);
  assert_color(image, 0.5, 1.2, BLACK);
}

static void test_vast_shapes(void) {
  g_autoptr(HyImage) image = render(SQUARE "rectangle(-1e300, -1e300, 2e300, 1e300)\n"
                                           "line([-1e308, 1e308], [1, 1], width = 3)\n"
                                           "circle(1, 1, 1e300, fill = false)\ntext(1e300, 0, 'far')",
                                    &paper);
  assert_color(image, 1, -0.05, BLACK);
  assert_color(image, 1, 0.05, WHITE);
  assert_color(image, 0.5, 1, BLACK);
}

static void test_aspect(void) {
  static const struct {
    const char *shapes;
    double aspect;
  } scenes[] = {{"axis([0, 3, 1, 3])", 1.5},
                {"axis([0, 1000, 0, 1])", 3},
                /* The ball falls from 1 to 0, so the disc sweeps 1 by 2. */
                {"circle(0, h, 0.5)", 0.5},
                {"circle(0, h, 0.5)\nline([-9, 9], [0, 0], fit = false)", 0.5},
                {"text(0, 0, 'a point')", 1},
                {"circle(0, 0, 1) when h > 5", 1}};
  for (guint i = 0; i < G_N_ELEMENTS(scenes); i++) {
    g_autoptr(HyScenePlayer) player = player_of(scenes[i].shapes);
    hy_assert_close(hy_scene_player_aspect(player), scenes[i].aspect, 0.01);
  }
}

static void test_text_stays_inside(void) {
  HySceneStyle style = paper;
  style.font_size = 20;
  style.font = "DejaVu Sans Mono";
  g_autoptr(HyDisplayList) list = draw(SQUARE "text(0, 1, 'at the left', size = 1.25)", start, &style);
  g_autoptr(HyTypesetter) typesetter = hy_typesetter_new();
  g_assert_cmpfloat(item_at(list, 0)->text.style.size, ==, 25);
  g_assert_cmpstr(list->font, ==, style.font);
  hy_assert_close(hy_typesetter_origin(typesetter, list, item_at(list, 0)).x, 2, 0.5);
}

static void test_arrow(void) {
  g_autoptr(HyImage) image = render(SQUARE "arrow(0.5, h, 1, 0, width = 3)\narrow(1, 0.5, 0, v)", &paper);
  /* The line is 5.25 pixels wide, and the head five times as long and four times as wide. */
  assert_color(image, 0.55, 1, BLACK);
  assert_color(image, 1.26, 1.06, BLACK);
  assert_color(image, 1.2, 1.06, WHITE);
  assert_color(image, 1.45, 1.06, WHITE);
  assert_color(image, 1.52, 1, WHITE);
  assert_color(image, 1, 0.5, WHITE);
}

/* The points of all lines, in the scene's coordinates. */
static GArray *trail_points(const char *trail, HyHybridTime moment) {
  g_autofree char *shapes = g_strconcat(SQUARE, trail, NULL);
  g_autoptr(HyDisplayList) list = draw(shapes, moment, &paper);
  GArray *points = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (guint i = 0; i < list->points->len; i++) {
    HyPoint pixel = g_array_index(list->points, HyPoint, i),
            point = {(pixel.x - 10) / 100, (210 - pixel.y) / 100};
    g_array_append_val(points, point);
  }
  return points;
}

static void test_trail(void) {
  static const struct {
    const char *trail;
    double from, to;
  } trails[] = {{"trail(1, h, drift = -1)", 0, 0.3},
                {"trail(1, h, drift = -1, past = 0.1, future = 0.1)", 0.2, 0.4},
                {"trail(1, h, drift = -1) when t >= 0.15", 0.15, 0.3}};
  for (guint i = 0; i < G_N_ELEMENTS(trails); i++) {
    g_autoptr(GArray) points = trail_points(trails[i].trail, (HyHybridTime){0.3, 0});
    HyRange times = HY_RANGE_EMPTY;
    for (guint k = 0; k < points->len; k++) {
      HyPoint point = g_array_index(points, HyPoint, k);
      double t = point.x - 1 + 0.3;
      hy_range_include(&times, t);
      g_assert_false(fabs(point.y - (1 - 4.9 * t * t)) > 1e-5);
    }
    g_assert_cmpfloat_with_epsilon(times.low, trails[i].from, 0.0011);
    g_assert_cmpfloat_with_epsilon(times.high, trails[i].to, 0.0011);
  }
}

static void test_trail_breaks_at_jumps(void) {
  g_autoptr(GArray) points = trail_points("trail(t, j)", (HyHybridTime){1, 1});
  const HyPoint *all = (const HyPoint *)points->data;
  gboolean reaches_jump[2] = {FALSE, FALSE};
  for (guint i = 1; i < points->len; i++) {
    g_assert_false(fabs(all[i].y - all[i - 1].y) > 0);
    reaches_jump[all[i].y > 0.5] |= fabs(all[i].x - FIRST_FALL) < 1e-6;
  }
  g_assert_true(reaches_jump[0] && reaches_jump[1]);
}

/* Nearly all rows of a Zeno arc are at its end, and must not starve the first flows. */
static void test_trail_of_zeno_arc(void) {
  g_autoptr(HyModel) model = hy_test_model(BALL "scene\n" SQUARE "trail(t, h, future = Inf)\nend\n");
  g_autoptr(HyInputs) inputs = hy_test_inputs(model, "");
  g_autoptr(HyArc) arc = hy_test_solve_model(model, "tspan=[0,10] jspan=[0,1000]");
  g_autoptr(HyScenePlayer) player = hy_scene_player_new(model, inputs->parameters, arc);
  g_autoptr(HyDisplayList) list = hy_scene_player_draw(player, start, &paper, (HyTextMetrics){0});
  const HyPoint *points = (const HyPoint *)list->points->data;
  g_assert_cmpuint(arc->n_jumps, >, 100);
  for (guint i = 1; i == 1 || points[i].x < 10 + 100 * FIRST_FALL; i++) {
    HyPoint middle = hy_point_between(points[i - 1], points[i], 0.5);
    double t = (middle.x - 10) / 100;
    g_assert_cmpfloat_with_epsilon(middle.y, 210 - 100 * (1 - 4.9 * t * t), 0.25);
  }
}

static void test_text_settings(void) {
  g_autoptr(HyDisplayList) list = draw(SQUARE "text(1, 1, '$%.2f$', -0.001, align = 'right')", start, &paper);
  g_assert_cmpstr(item_at(list, 0)->text.notation, ==, "$0.00$");
  g_assert_cmpfloat(item_at(list, 0)->text.style.anchor_x, ==, 1);
  g_autoptr(HyDisplayList) bare =
      draw(SQUARE "text(1, 1, 'words')", start, &(HySceneStyle){160, 100, .bare = TRUE});
  g_assert_cmpuint(bare->items->len, ==, 0);
}

static void test_greyscale(void) {
  HySceneStyle style = paper;
  style.greyscale = TRUE;
  g_autoptr(HyDisplayList) list =
      draw(SQUARE "circle(1, 1, 1, color = 'blue')\ncircle(1, 1, 1, color = 'red')\n"
                  "circle(1, 1, 1, color = '#20ff80')",
           start, &style);
  for (guint i = 0; i < 3; i++) {
    HyColor color = item_at(list, i)->marker.color;
    g_assert_cmphex(color, ==, (color >> 24) * 0x01010100 + 0xff);
    if (i > 0)
      g_assert_cmpuint(color >> 24, >, (item_at(list, i - 1)->marker.color >> 24) + 40);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scene-player/follows-the-arc", test_follows_the_arc);
  g_test_add_func("/scene-player/shapes", test_shapes);
  g_test_add_func("/scene-player/vast-shapes", test_vast_shapes);
  g_test_add_func("/scene-player/aspect", test_aspect);
  g_test_add_func("/scene-player/text-stays-inside", test_text_stays_inside);
  g_test_add_func("/scene-player/arrow", test_arrow);
  g_test_add_func("/scene-player/trail", test_trail);
  g_test_add_func("/scene-player/trail-breaks-at-jumps", test_trail_breaks_at_jumps);
  g_test_add_func("/scene-player/trail-of-zeno-arc", test_trail_of_zeno_arc);
  g_test_add_func("/scene-player/text-settings", test_text_settings);
  g_test_add_func("/scene-player/greyscale", test_greyscale);
  return g_test_run();
}
