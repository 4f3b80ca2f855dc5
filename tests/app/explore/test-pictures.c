/* What the plots would have a reader believe. */
#include "plot-fixture.h"

#define LIGHT hy_theme_get(HY_THEME_LIGHT)
#define PALE_FLOW hy_color_mix(LIGHT->flow, LIGHT->background, 0.6)
#define JUMP_PATCH hy_color_mix(LIGHT->jump, LIGHT->background, 0.5)
#define D_EDGE hy_color_mix(LIGHT->jump, LIGHT->background, 0.45)

/* Pixels of the colour within so many of a point of the first panel. */
static guint count_near(Fixture *f, double x, double y, int reach, HyColor color) {
  g_autoptr(cairo_surface_t) whole = hy_test_capture(plot_area(f));
  g_autoptr(cairo_surface_t) part = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 2 * reach, 2 * reach);
  HyPoint pixel = pixel_of(f, 0, x, y);
  cairo_t *cr = cairo_create(part);
  cairo_set_source_surface(cr, whole, reach - round(pixel.x), reach - round(pixel.y));
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_flush(part);
  return hy_test_count_color(part, color >> 8, 12);
}

/* It goes round the unit circle, in mode 1 on the right and in mode 2 on the left. */
#define HALVES                                                                                               \
  "state x = 1\nstate y = 0\nstate q = 1\n"                                                                  \
  "flow when (1.5 - q) * x >= 0\n x' = -y\n y' = x\nend\njump when (1.5 - q) * x < 0\n q+ = 3 - q\nend\n"    \
  "option tspan = [0, 6]\nview\n plot = phase\nend\n"

static void test_slice(Fixture *f, gconstpointer text) {
  g_assert_true(draws_text(f, "Sets and arrows for $q$ = 1"));
  g_assert_cmpuint(count_near(f, 0.5, 0.1, 10, LIGHT->flow_set), >, 200);
  g_assert_cmpuint(count_near(f, 0.8, 0.6, 6, LIGHT->flow), >, 0);
  g_assert_cmpuint(count_near(f, -0.8, 0.6, 6, LIGHT->flow), ==, 0);
  g_assert_cmpuint(count_near(f, -0.8, 0.6, 6, PALE_FLOW), >, 0);
  hy_test_screenshot(f->view, "slice");

  hy_document_set_cursor(f->document, HY_CURSOR_PLAYBACK, 3, 1);
  settle(f);
  g_assert_true(draws_text(f, "Sets and arrows for $q$ = 2"));
  g_assert_cmpuint(count_near(f, 0.5, 0.1, 10, LIGHT->jump_set), >, 200);
  g_assert_cmpuint(count_near(f, 0.8, 0.6, 6, LIGHT->flow), ==, 0);
  g_assert_cmpuint(count_near(f, -0.8, 0.6, 6, LIGHT->flow), >, 0);

  hy_document_clear_cursor(f->document, HY_CURSOR_PLAYBACK);
  set_view(f, "trange", "[2, 6]");
  HY_WAIT_UNTIL(draws_text(f, "$q$ = 2"));

  open_text(f, BALL);
  set_view(f, "plot", "phase");
  g_assert_false(draws_text(f, " for "));
}

static void test_mode_colors(Fixture *f, gconstpointer text) {
  set_view(f, "sets", "false");
  set_view(f, "color", "q");
  HY_WAIT_UNTIL(count_near(f, -0.8, 0.6, 6, LIGHT->palette[2]) > 0);
  g_assert_cmpuint(count_near(f, 0.8, 0.6, 6, LIGHT->palette[1]), >, 0);

  /* Now it is in mode 2 alone. */
  hy_document_set_value(f->document, HY_SLOT_INITIAL_STATE, 0, -1);
  hy_document_set_value(f->document, HY_SLOT_INITIAL_STATE, 2, 2);
  hy_document_set_option(f->document, HY_OPTION_TSPAN, (HyOptionValue){NULL, (double[]){0, 1.5}, 2}, NULL);
  settle(f);
  HY_WAIT_UNTIL(shown_figure(f).traces[0].arc->n_jumps == 0);
  g_assert_cmpuint(count_near(f, -0.8, -0.6, 6, LIGHT->palette[2]), >, 0);
}

/* Each D has the unit circle for its edge, or is that circle, and none has tight bounds. */
static void test_edges(Fixture *f, gconstpointer text) {
  static const char *const conditions[] = {
      "(x + 9) * (x + 9) - 18 * x - 81 + y^2 >= 1",
      "(x + 9) * (x + 9) - 18 * x - 81 + y^2 == 1",
      "abs((x + 9) * (x + 9) - 18 * x - 81 + y^2 - 1) <= 1e-9",
      "max(eig([x, y, 0; y, -x, 0; 0, 0, x / 2])) >= 1",
      "(x^2 + y^2 - 1)^2 <= 1e-12",
  };
  for (guint i = 0; i < G_N_ELEMENTS(conditions); i++) {
    g_autofree char *model = g_strdup_printf("state x = 0\nstate y = 0\nflow\nend\njump when %s\nend\n"
                                             "view\n plot = phase\n field = false\n"
                                             " phaselim = [-1.5, 1.5, -1.5, 1.5]\nend\n",
                                             conditions[i]);
    open_text(f, model);
    g_test_message("%s", conditions[i]);
    /* A line two pixels wide covers at most so much of a square of twelve. */
    for (int angle = 0; angle < 6; angle++) {
      guint count = count_near(f, cos(angle), sin(angle), 6, D_EDGE);
      g_assert_cmpuint(count, >, 3);
      g_assert_cmpuint(count, <, 34);
    }
    g_assert_cmpuint(count_near(f, 0.66, 0.66, 4, LIGHT->flow_set), ==, 64);
  }
}

/* A sawtooth and a staircase of 5000 jumps, and a ramp that they leave alone. */
#define SAWTOOTH                                                                                             \
  "state saw = 0\nstate stairs = 0\nstate ramp = 0\nflow when saw <= 1\n saw' = 1\n ramp' = 1\nend\n"        \
  "jump when saw >= 1\n saw+ = 0\n stairs+ = stairs + 1\nend\n"                                              \
  "option tspan = [0, 5000]\noption jspan = [0, Inf]\nview\n plot = flows\n show = saw\nend\n"

static void assert_both_show(Fixture *f, double x, double y) {
  g_assert_cmpuint(count_near(f, x, y, 16, LIGHT->flow), >, 300);
  g_assert_cmpuint(count_near(f, x, y, 16, JUMP_PATCH), >, 300);
}

static void test_dense_jumps(Fixture *f, gconstpointer text) {
  assert_both_show(f, 2500, 0.5);
  set_view(f, "show", "stairs");
  g_assert_cmpuint(count_near(f, 2500, 2500, 16, LIGHT->jump), >, 30);
  set_view(f, "show", "ramp");
  g_assert_cmpuint(count_near(f, 2500, 2500, 16, LIGHT->jump), ==, 0);
  g_assert_cmpuint(count_near(f, 2500, 2500, 16, LIGHT->flow), >, 20);
  set_view(f, "phase", "ramp, saw");
  set_view(f, "plot", "phase");
  assert_both_show(f, 2500, 0.5);

  open_text(f, "state x = 0.3\nstate c = 1\njump\n x+ = 3.9 * x * (1 - x)\nend\noption jspan = [0, 5000]\n"
               "view\n plot = jumps\nend\n");
  g_assert_cmpuint(count_color(f, LIGHT->flow), ==, 0);
  g_assert_cmpuint(count_color(f, JUMP_PATCH), >, 1000);
}

/* A converter that switches 10,000 times. No jump changes its current, and only jumps change q. */
#define CONVERTER                                                                                            \
  "state i = 0\nstate tau = 0\nstate q = 1\nflow\n i' = (12 * q - i) / 1000\n tau' = 1\nend\n"               \
  "jump when tau >= 0.5\n q+ = 1 - q\n tau+ = 0\nend\n"                                                      \
  "option tspan = [0, 5000]\noption jspan = [0, 20000]\nview\n plot = flows\n show = i\nend\n"

static void test_converter(Fixture *f, gconstpointer text) {
  g_assert_cmpuint(count_color(f, LIGHT->flow), >, 2 * count_color(f, LIGHT->jump));
  set_view(f, "show", "q");
  g_assert_cmpuint(count_near(f, 2500, 0.5, 10, JUMP_PATCH), ==, 400);
}

/* Half a million samples round a circle, of which ten stray to the middle. */
#define DETOUR                                                                                               \
  "state a = 0\nflow\n a' = 1\nend\nr = abs(a - 4000.23) > 0.05\n"                                           \
  "output x = r * cos(30 * a)\noutput y = r * sin(30 * a)\n"                                                 \
  "option tspan = [0, 5000]\noption sample = 0.01\nview\n plot = phase\n phase = x, y\nend\n"

static void test_detour(Fixture *f, gconstpointer text) {
  HY_WAIT_UNTIL(count_near(f, 0, 0, 6, LIGHT->flow) > 0);
}

/* A row of 150 pegs of radius 0.1 along the x axis, of which the picture shows the first ten. */
#define PEGS                                                                                                 \
  "state x = 0\nstate y = 0.4\nk = 1:150\nd = (x - 0.3 * k).^2 + y^2\n"                                      \
  "flow when all(d >= 0.01)\n x' = 0.1\nend\njump when any(d <= 0.01)\nend\n"                                \
  "view\n plot = phase\n phaselim = [0, 3.15, -1, 1]\n field = false\nend\n"

static void test_pegs(Fixture *f, gconstpointer text) {
  hy_plot_area_invalidate(plot_area(f));
  g_assert_true(hy_plot_is_abridged(hy_plot_area_get_plot(plot_area(f))));
  HY_WAIT_UNTIL(!hy_plot_is_abridged(hy_plot_area_get_plot(plot_area(f))));
  settle(f);
  g_assert_cmpuint(count_near(f, 1.5, 0, 4, LIGHT->jump_set), ==, 64);
  g_assert_cmpuint(count_near(f, 1.65, 0, 4, LIGHT->flow_set), ==, 64);
  g_assert_false(draws_text(f, "Grey: not shaded yet"));
}

/* Each is coupled to all, so f has 360,000 terms, of which a portrait of two needs 1200. */
#define OSCILLATORS                                                                                          \
  "n = 600\nstate theta = linspace(0, 6, n)'\n"                                                              \
  "flow when max(theta) <= 7\n theta' = 1 + sum(sin(theta.' - theta), 2) / n\nend\n"                         \
  "jump when max(theta) >= 7\n theta+ = theta - 2 * pi * (theta >= 7)\nend\n"                                \
  "option tspan = [0, 0.2]\nview\n plot = phase\n phaselim = [0, 8, 0, 8]\nend\n"

static void test_large_model(Fixture *f, gconstpointer text) {
  HyPhasePlane plane = shown_figure(f).plane;
  g_assert_cmpuint(plane.cost, <, 30);
  double pull = 0;
  for (int i = 2; i < 600; i++)
    pull += sin(6.0 * i / 599 - 1);
  HyPoint derivative;
  g_assert_true(plane.flow((HyPoint){1, 2}, &derivative, plane.data));
  hy_assert_close(derivative.x, 1 + (pull + sin(1)) / 600, 1e-12);

  for (int step = 0; step < 40; step++) {
    hy_document_set_cursor(f->document, HY_CURSOR_PLAYBACK, step * 0.005, 0);
    settle(f);
  }
  g_assert_cmpuint(count_near(f, 7.5, 4, 8, LIGHT->jump_set), >, 100);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/pictures/slice", HALVES, test_slice);
  add_plot_test("/pictures/mode-colors", HALVES, test_mode_colors);
  add_plot_test("/pictures/edges", BALL, test_edges);
  add_plot_test("/pictures/dense-jumps", SAWTOOTH, test_dense_jumps);
  add_plot_test("/pictures/converter", CONVERTER, test_converter);
  add_plot_test("/pictures/detour", DETOUR, test_detour);
  add_plot_test("/pictures/pegs", PEGS, test_pegs);
  add_capped_test("/pictures/large-model", OSCILLATORS, test_large_model);
  return g_test_run();
}
