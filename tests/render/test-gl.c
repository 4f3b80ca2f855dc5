/* OpenGL, on the desktop and embedded, draws what cairo draws. */
#include "hy-offscreen.h"
#include "hy-pixels.h"
#include "hy-sample-arcs.h"
#include "hy-test-process.h"
#include "hy-test.h"
#include "render/hy-svg.h"

/* A missing flow line would change its blocks by about 100, and a missing jump line by 40. */
#define TOLERANCE 35

typedef struct {
  HyTypesetter *typesetter;
  HyOffscreen *offscreen;
} Fixture;

static void set_up(Fixture *fixture, gconstpointer embedded) {
  fixture->typesetter = hy_typesetter_new();
  fixture->offscreen = hy_offscreen_new(fixture->typesetter, embedded != NULL);
}

static void tear_down(Fixture *fixture, gconstpointer embedded) {
  hy_offscreen_free(fixture->offscreen);
  hy_typesetter_free(fixture->typesetter);
}

/* Returns OpenGL's picture. */
static HyImage *draw_both_ways(Fixture *fixture, const HyDisplayList *list) {
  hy_offscreen_draw(fixture->offscreen, list);
  HyImage *by_gl = hy_offscreen_read(fixture->offscreen);
  g_autoptr(HyImage) by_cairo = hy_cairo_render(list, fixture->typesetter);
  hy_pixels_assert_alike(by_gl, by_cairo, TOLERANCE);
  return by_gl;
}

static HyPlot *make_plot(Fixture *fixture, HyFigure figure) {
  figure.width = 520;
  figure.height = 400;
  return hy_plot_new(&figure, hy_typesetter_metrics(fixture->typesetter));
}

static void check_figure(Fixture *fixture, HyFigure figure) {
  g_autoptr(HyPlot) plot = make_plot(fixture, figure);
  g_autoptr(HyImage) image = draw_both_ways(fixture, hy_plot_display_list(plot));
  g_assert_cmpint(hy_pixels_distance(image, 1, 1, hy_theme_get(figure.theme)->background), ==, 0);
}

static void test_every_kind(Fixture *fixture, gconstpointer embedded) {
  g_autoptr(HyArc) arc = hy_sample_ball(0.8, 12, 30);
  const double numbers[] = {1, 2, 3, 5, 4, NAN};
  for (HyPlotKind kind = 0; kind < HY_N_PLOT_KINDS; kind++) {
    check_figure(fixture,
                 (HyFigure){kind, .scale = 1 + kind % 2, .theme = kind % 3, .traces = &(HyTrace){arc},
                            .n_traces = 1, .title = "$\\gamma$ = 9.8 m/s^2", .playhead = {TRUE, 1, 1},
                            .plane = hy_sample_ball_plane(),
                            .series = &(HySeries){numbers, numbers + 3, 3, TRUE}, .n_series = 1,
                            .heat_map = {numbers, 3, 2, 0, 1, 0, 1}});
  }
}

static void test_long_arc(Fixture *fixture, gconstpointer embedded) {
  g_autoptr(HyArc) arc = hy_sample_ringing(50000, 4999, 777);
  check_figure(fixture, (HyFigure){HY_PLOT_FLOWS, .traces = &(HyTrace){arc}, .n_traces = 1});
}

/* A level stretch and then a fall, in any unit, at both scales, whole and a million times as close. */
static void test_ink_is_where_the_data_is(Fixture *fixture, gconstpointer embedded) {
  const double units[] = {1e-300, 1, 1e300};
  const HyTheme *theme = hy_theme_get(HY_THEME_LIGHT);
  for (guint i = 0; i < 4 * G_N_ELEMENTS(units); i++) {
    double unit = units[i / 4], scale = 1 + i % 2, reach = i % 4 < 2 ? 0.5 : 0.5e-6;
    g_autoptr(HyArc) arc = hy_sample_values((const double[]){unit, unit, 0, NAN}, 4);
    HyFigure figure = {HY_PLOT_FLOWS, .scale = scale, .no_grid = TRUE, .traces = &(HyTrace){arc},
                       .n_traces = 1};
    hy_viewport_set_range(&figure.view, HY_AXIS_T, (HyRange){1 - 2 * reach, 1 + 2 * reach});
    if (unit > 1e-299 || reach > 0.1)
      hy_viewport_set_range(&figure.view, 0, (HyRange){unit * (1 - 2 * reach), unit * (1 + reach)});
    g_autoptr(HyPlot) plot = make_plot(fixture, figure);
    g_autoptr(HyImage) image = draw_both_ways(fixture, hy_plot_display_list(plot));
    const double places[][3] = {{1 - reach, unit}, {1 + reach, unit * (1 - reach)}, {1 + reach, unit}};
    for (guint k = 0; k < 3; k++) {
      HyPoint pixel = hy_panel_to_pixel(hy_plot_panel(plot, 0), places[k]);
      HyColor want = k < 2 ? theme->flow : theme->background;
      g_assert_cmpint(hy_pixels_distance(image, scale * pixel.x, scale * pixel.y, want), <, 70);
    }
  }
}

static void test_next_to_nothing(Fixture *fixture, gconstpointer embedded) {
  for (gsize count = 0; count < 3; count++) {
    g_autoptr(HyArc) arc = hy_sample_values((const double[]){7, 7}, count);
    check_figure(fixture, (HyFigure){HY_PLOT_OVERVIEW, .scale = 2, .traces = &(HyTrace){arc}, .n_traces = 1});
  }
}

/* A curtain is concave, has upright sides, and must be painted once everywhere, whichever way it runs. */
static void test_curtain(Fixture *fixture, gconstpointer embedded) {
  const HyPoint corners[] = {{10, 10}, {40, 70}, {40, 30}, {70, 80}, {90, 5}, {90, 95}, {10, 85}};
  for (int way = -1; way <= 1; way += 2) {
    g_autoptr(HyDisplayList) list = hy_display_list_new(100, 100, 1, 0xffffffff);
    HyPoint outline[G_N_ELEMENTS(corners)];
    for (guint i = 0; i < G_N_ELEMENTS(corners); i++)
      outline[i] = (HyPoint){50 + way * (corners[i].x - 50), corners[i].y};
    hy_display_list_add_polygon(list, outline, G_N_ELEMENTS(outline), 0x00000080);
    g_autoptr(HyImage) image = draw_both_ways(fixture, list);
    g_assert_cmpint(hy_pixels_distance(image, 50 + way * 20, 50, 0xffffffff), ==, 0);
    g_assert_cmpint(hy_pixels_distance(image, 50 - way * 5, 60, 0x7f7f7fff), <=, 1);
  }
}

static void test_shapes(Fixture *fixture, gconstpointer embedded) {
  g_autoptr(HyDisplayList) list = hy_display_list_new(300, 200, 2, 0xffffffff);
  const HyPoint corners[] = {{10, 10}, {70, 10}, {90, 50}, {50, 90}, {10, 60}};
  hy_display_list_add_polygon(list, corners, G_N_ELEMENTS(corners), 0x008000ff);
  hy_display_list_add_marker(list, (HyPoint){150, 50}, HY_MARKER_DISC, 40, 0x0000ff80);
  for (HyMarker shape = HY_MARKER_DISC; shape <= HY_MARKER_CROSS; shape++)
    hy_display_list_add_marker(list, (HyPoint){30 * shape, 120}, shape, 8, 0x000000ff);
  const HyPoint zigzag[] = {{-1e30, 150}, {40, 150}, {45, 190}, {50, 150}, {NAN, 0}, {70, 170}};
  hy_display_list_add_line(list, zigzag, G_N_ELEMENTS(zigzag), (HyStroke){0xff0000ff, 5});
  hy_display_list_set_clip(list, &(HyRect){200, 100, 50, 90});
  hy_display_list_add_segment(list, (HyPoint){100, 150}, (HyPoint){290, 160},
                              (HyStroke){0x000000ff, 3, HY_LINE_DOTTED});

  g_autoptr(HyImage) image = draw_both_ways(fixture, list);
  g_assert_cmpint(hy_pixels_distance(image, 100, 40, 0x008000ff), ==, 0);
  g_assert_cmpint(hy_pixels_distance(image, 100, 140, 0x008000ff), ==, 0);
  g_assert_cmpint(hy_pixels_distance(image, 170, 170, 0xffffffff), ==, 0);
  g_assert_cmpint(hy_pixels_distance(image, 300, 100, 0x7f7fffff), <=, 1);
  g_assert_cmpint(hy_pixels_distance(image, 140, 340, 0xff0000ff), ==, 0);
}

static void test_more_text_than_the_atlas_holds(Fixture *fixture, gconstpointer embedded) {
  g_autoptr(HyDisplayList) list = hy_display_list_new(400, 200, 1, 0xffffffff);
  for (guint i = 0; i < 60; i++) {
    g_autofree char *text = g_strdup_printf("%u, a text that is long and large", i);
    hy_display_list_add_rect(list, (HyRect){0, 0, 400, 200}, i % 20 == 0 ? 0xffffffff : 0);
    hy_display_list_add_text(list, (HyPoint){5.0 * i, 20}, text, (HyTextStyle){0x000000ff, 90});
  }
  cairo_surface_destroy(draw_both_ways(fixture, list));
}

/* The same label in two fonts, level and upright. Its fraction is far taller than a line. */
static void test_mathematics(Fixture *fixture, gconstpointer embedded) {
  const char *fonts[] = {NULL, "DejaVu Serif"};
  const char *label = "$\\left\\|\\dfrac{\\dot x_1}{\\sqrt{a^2}}\\right\\| \\le 1$ m";
  for (guint i = 0; i < G_N_ELEMENTS(fonts); i++) {
    g_autoptr(HyDisplayList) list = hy_display_list_new(480, 320, 1, 0xffffffff);
    hy_display_list_set_font(list, fonts[i]);
    hy_display_list_add_text(list, (HyPoint){470, 0}, label, (HyTextStyle){0x000000ff, 40, 1, 0});
    hy_display_list_add_text(list, (HyPoint){80, 160}, label, (HyTextStyle){0x000000ff, 40, 0.5, 0.5, TRUE});
    g_autoptr(HyImage) image = draw_both_ways(fixture, list);

    g_autoptr(HyScratch) scratch = hy_scratch_new();
    g_autoptr(GBytes) svg = hy_svg_write(list, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
    const char *png = hy_scratch_path(scratch, "a.png");
    const char *argv[] = {"rsvg-convert", "--output", png, hy_scratch_write(scratch, "a.svg", text), NULL};
    g_autoptr(HyFinished) run = hy_process_finish(hy_process_start(NULL, argv));
    g_assert_cmpint(run->status, ==, 0);
    g_autoptr(HyImage) by_librsvg = cairo_image_surface_create_from_png(png);
    /* Each rounds a glyph's place to a pixel in its own way, which is a quarter of a block. */
    hy_pixels_assert_alike(image, by_librsvg, 255 / 4.0 + TOLERANCE);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add("/gl/every-kind", Fixture, NULL, set_up, test_every_kind, tear_down);
  g_test_add("/gl/long-arc", Fixture, NULL, set_up, test_long_arc, tear_down);
  g_test_add("/gl/ink-is-where-the-data-is", Fixture, NULL, set_up, test_ink_is_where_the_data_is, tear_down);
  g_test_add("/gl/next-to-nothing", Fixture, NULL, set_up, test_next_to_nothing, tear_down);
  g_test_add("/gl/curtain", Fixture, NULL, set_up, test_curtain, tear_down);
  g_test_add("/gl/shapes", Fixture, NULL, set_up, test_shapes, tear_down);
  g_test_add("/gl/more-text-than-the-atlas-holds", Fixture, NULL, set_up, test_more_text_than_the_atlas_holds,
             tear_down);
  g_test_add("/gl/mathematics", Fixture, NULL, set_up, test_mathematics, tear_down);
  g_test_add("/gl/embedded/every-kind", Fixture, "embedded", set_up, test_every_kind, tear_down);
  g_test_add("/gl/embedded/shapes", Fixture, "embedded", set_up, test_shapes, tear_down);
  return g_test_run();
}
