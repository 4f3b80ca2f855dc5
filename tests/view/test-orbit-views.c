/* The views of orbits, against closed forms. */
#include "hy-test.h"
#include "view/hy-arc-figure.h"
#include "view/hy-orbit-chart.h"
#include "view/hy-return-chart.h"
#include "view/hy-sweep-chart.h"

/* From jump to jump x follows the logistic map. Its fixed point 1 - 1/r has the slope 2 - r; the two-cycle
 * has the multiplier 4 + 2r - r², and so doubles at r = 1 + sqrt(6). */
#define LOGISTIC                                                                                             \
  "state x = 0.6\nstate tau = 0\nflow when tau <= 1\n tau' = 1\nend\n"                                       \
  "jump tick when tau >= 1\n x+ = r * x * (1 - x)\n tau+ = 0\nend\noutput y = 2 * x\n"                       \
  "option tspan = [0, 400]\noption jspan = [0, 1000]\n"
/* The unit circle attracts: rho' = rho (1 - rho²) / 10, at a turn in 2 pi. */
#define CIRCLE                                                                                               \
  "state x = 0.2\nstate y = 0\nq = (1 - x^2 - y^2) / 10\nflow\n x' = q * x - y\n y' = q * y + x\nend\n"      \
  "option tspan = [0, 150]\n"
#define FORCED "state x = 0\nflow\n x' = -x + sin(r * t)\nend\noption tspan = [0, 60]\n"

static HyPicture *picture_of(const char *body, double r, const char *keys) {
  g_autofree char *text = g_strdup_printf("param r = %.17g\n%sview\n%s\nend\n", r, body, keys);
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model = hy_model_compile_text("m.hyarc", text, &problem);
  g_assert_cmpstr(problem ? problem->message : NULL, ==, NULL);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  g_autoptr(HySolution) solution = hy_solution_solve(model, settings, NULL, NULL);
  g_autoptr(HyView) view = hy_view_parse(model->view, model, settings);
  g_assert_cmpuint(view->problems->len, ==, 0);
  HyPicture *picture = hy_picture_new_alone(view, solution);
  hy_picture_complete(picture, &(HyWatch){0});
  return picture;
}

static const HyChartShape *find_shape(const HyFigure *figure, const char *text) {
  for (guint i = 0; i < figure->n_shapes; i++)
    if (g_strcmp0(figure->shapes[i].label, text) == 0 || g_strcmp0(figure->shapes[i].caption, text) == 0)
      return &figure->shapes[i];
  g_error("no shape is called “%s”", text);
}

static void assert_orbit(const char *body, double r, const char *keys, const char *title, const char *caption,
                         double multiplier) {
  g_autoptr(HyPicture) picture = picture_of(body, r, keys);
  g_autoptr(HySketch) sketch = hy_sketch_new();
  HyFigure figure = {0};
  hy_orbit_chart_describe(picture->orbit, picture->view, sketch, &figure);
  g_assert_cmpstr(figure.title, ==, title);
  hy_assert_close(find_shape(&figure, caption)->points[0].x, multiplier, 1e-7);
}

static void test_multipliers(void) {
  assert_orbit(LOGISTIC, 2.5, "plot = orbit", "Stable cycle of period 1 with 1 jump", "−0.5", -0.5);
  assert_orbit(LOGISTIC, 3.2, "plot = orbit", "Stable cycle of period 2 with 2 jumps", "0.16", 0.16);
  assert_orbit(LOGISTIC, 3.2, "plot = orbit\ncyclejumps = 1", "Unstable cycle of period 1 with 1 jump",
               "−1.2", -1.2);
  assert_orbit(FORCED, 4, "plot = orbit\nforcing = 2*pi/r", "Stable cycle of period 1.571 with no jumps",
               "0.208", exp(-G_PI / 2));
}

static void assert_refused(const char *body, double r, const char *keys, const char *reason) {
  g_autoptr(HyPicture) picture = picture_of(body, r, keys);
  g_autoptr(GError) error = NULL;
  g_assert_null(hy_picture_export(picture, HY_IMAGE_SVG, 0, &error));
  g_assert_nonnull(strstr(error->message, reason));
}

static void test_refusals(void) {
  assert_refused(LOGISTIC, 3.99, "plot = orbit", "does not settle");
  assert_refused(FORCED, 4, "plot = orbit", "give it as `forcing`");
  assert_refused(FORCED, 4, "plot = orbit\nforcing = -1", "above zero");
  assert_refused(CIRCLE, 1, "plot = return", "give a section");
  assert_refused(CIRCLE, 1, "plot = return\nsection = x > 5", "fewer than two times");
  assert_refused(CIRCLE, 1, "plot = return\nsection = z > 0", "in “section”");
}

static void test_return_map(void) {
  g_autoptr(HyPicture) picture = picture_of(LOGISTIC, 3.2, "plot = return\nsection = tick");
  g_autoptr(HySketch) sketch = hy_sketch_new();
  HyFigure figure = {0};
  hy_return_chart_describe(picture->returns, picture->view, sketch, &figure);
  const HyChartShape *curve = find_shape(&figure, "Return map"),
                     *fixed = find_shape(&figure, "Unstable fixed point"),
                     *web = find_shape(&figure, "This solution");
  for (gsize i = 0; i < curve->count; i++)
    hy_assert_close(curve->points[i].y, 3.2 * curve->points[i].x * (1 - curve->points[i].x), 1e-9);
  g_assert_cmpint(fixed->marker, ==, HY_MARKER_RING);
  hy_assert_close(fixed->points[0].y, 1 - 1 / 3.2, 1e-7);
  hy_assert_close(web->points[1].x, 0.768, 1e-12);
  hy_assert_close(web->points[1].y, 3.2 * 0.768 * 0.232, 1e-12);
}

/* Just past the break at 0.5, the map falls through the diagonal where 0.5 exp(-1e4 d) = 0.1 + d. */
static void test_fixed_point_beside_a_break(void) {
  g_autoptr(HyPicture) picture = picture_of("state x = 0.9\njump\n x+ = (x < 0.5) * x / 4 + (x >= 0.5) * "
                                            "(0.4 + 0.5 * exp(-1e4 * abs(x - 0.5)))\nend\n"
                                            "option jspan = [0, 5]\n",
                                            0, "plot = return\nreturnlim = [0, 1]");
  const GArray *points = picture->returns->map->fixed_points;
  g_assert_cmpuint(points->len, ==, 2);
  HyFixedPoint fixed = g_array_index(points, HyFixedPoint, 1);
  hy_assert_close(0.5 * exp(-1e4 * (fixed.value - 0.5)), fixed.value - 0.4, 1e-6);
  hy_assert_close(fixed.slope / (fixed.value - 0.4) / -1e4, 1, 1e-3);
}

static void test_section(void) {
  g_autoptr(HyPicture) picture = picture_of(CIRCLE, 1, "plot = return\nsection = y > 0");
  g_autoptr(HySketch) sketch = hy_sketch_new();
  HyFigure figure = {0};
  hy_return_chart_describe(picture->returns, picture->view, sketch, &figure);
  hy_assert_close(find_shape(&figure, "Stable fixed point")->points[0].x, 1, 1e-5);
  for (gsize i = 0; i < figure.series->count; i++)
    hy_assert_close(figure.series->y[i], 1 / sqrt(1 + (pow(figure.series->x[i], -2) - 1) * exp(-0.4 * G_PI)),
                    1e-5);
}

static void test_cycle_in_portrait(void) {
  static const char *const keys[] = {"plot = phase", "plot = phase\ncycle = false",
                                     "plot = phase\nphase = x, x * y"};
  for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_autoptr(HyPicture) picture = picture_of(CIRCLE, 1, keys[i]);
    g_autoptr(HyArcFigure) arcs = hy_arc_figure_new(3);
    HyFigure figure = {0};
    g_assert_true(hy_arc_figure_describe(arcs, picture, &figure));
    g_assert_true((figure.cycle != NULL) == (i == 0));
    for (gsize row = 0; figure.cycle && row < figure.cycle->n_rows; row++)
      hy_assert_close(hypot(hy_arc_columns(figure.cycle, row)[0], hy_arc_columns(figure.cycle, row)[1]), 1,
                      1e-5);
  }
}

static void test_branches(void) {
  g_autoptr(HyPicture) picture = picture_of(
      LOGISTIC, 1.5, "plot = sweep\nsweep = bifurcation\nvary = 'r=2.6:3.5:4'\nmeasure = y\nfollow = true");
  g_autoptr(HySweepChart) chart = hy_sweep_chart_new(picture->sweep);
  hy_sweep_chart_set_branches(chart, picture->branches);
  HyFigure figure = {0};
  hy_sweep_chart_describe(chart, picture->view, NULL, &figure);
  const HyChartShape *unstable = find_shape(&figure, "Unstable orbit");
  g_assert_cmpint(unstable->line, ==, HY_LINE_DASHED);
  hy_assert_close(unstable->points[0].x, 3, 1e-7);
  hy_assert_close(unstable->points[unstable->count - 1].y, 2 * (1 - 1 / 3.5), 1e-7);
  guint count = 0;
  for (guint i = 0; i < figure.n_shapes; i++) {
    if (!figure.shapes[i].caption)
      continue;
    g_assert_cmpstr(figure.shapes[i].caption, ==, "period doubling");
    hy_assert_close(figure.shapes[i].points[0].x, count++ == 0 ? 3 : 1 + sqrt(6), 1e-7);
  }
  g_assert_cmpuint(count, ==, 2);
}

static double measured(const HyPicture *picture, guint run) {
  return ((const HySweepRow *)picture->sweep->rows->pdata[run])->measured[0];
}

static void test_period_and_exponent(void) {
  g_autoptr(HyPicture) periods =
      picture_of(LOGISTIC, 3, "plot = sweep\nsweep = summary\nvary = 'r=2.9:3.5:3'\nmeasure = period");
  g_autoptr(HyPicture) forced = picture_of(
      FORCED, 3, "plot = sweep\nsweep = summary\nvary = 'r=1:3:3'\nmeasure = period\nforcing = 2*pi/r");
  g_autoptr(HyPicture) exponents =
      picture_of("state x = 1\nflow\n x' = r * x\nend\n", 0,
                 "plot = sweep\nsweep = summary\nvary = 'r=-0.5:0.5:3'\nmeasure = lyapunov_exponent");
  for (guint i = 0; i < 3; i++) {
    hy_assert_close(measured(periods, i), 1 << i, 1e-8);
    hy_assert_close(measured(forced, i), 2 * G_PI / (i + 1), 1e-8);
    hy_assert_close(measured(exponents, i), 0.5 * i - 0.5, 1e-5);
  }
}

/* Each run adds r to what the one before has left. */
static void test_carry(void) {
  g_autoptr(HyPicture) picture =
      picture_of("state x = 0\nflow\n x' = r\nend\noption tspan = [0, 1]\n", 0,
                 "plot = sweep\nsweep = summary\nvary = 'r=1:4:4'\nmeasure = x\ncarry = true");
  hy_assert_close(measured(picture, 3), 10, 1e-9);
  g_autoptr(HySettings) settings = hy_sweep_runs_dup_settings(picture->sweep, picture->sweep->rows->pdata[3]);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(settings, NULL);
  hy_assert_close(inputs->x0[0], 6, 1e-9);
  hy_assert_close(inputs->parameters[0], 4, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/orbit-views/multipliers", test_multipliers);
  g_test_add_func("/orbit-views/refusals", test_refusals);
  g_test_add_func("/orbit-views/return-map", test_return_map);
  g_test_add_func("/orbit-views/fixed-point-beside-a-break", test_fixed_point_beside_a_break);
  g_test_add_func("/orbit-views/section", test_section);
  g_test_add_func("/orbit-views/cycle-in-portrait", test_cycle_in_portrait);
  g_test_add_func("/orbit-views/branches", test_branches);
  g_test_add_func("/orbit-views/period-and-exponent", test_period_and_exponent);
  g_test_add_func("/orbit-views/carry", test_carry);
  return g_test_run();
}
