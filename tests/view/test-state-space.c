/* Modes, functions on the plane, bundles and histograms, against closed forms. */
#include "hy-look.h"
#include "view/hy-arc-figure.h"
#include "view/hy-sweep-chart.h"
#include "view/hy-view-check.h"
#include "view/hy-view-kinds.h"

#define BALL                                                                                                 \
  "param gamma = 9.8\nparam lambda = 0.8\nstate h = 1\nstate v = 0\n"                                        \
  "flow when h >= 0\nh' = v\nv' = -gamma\nend\njump when h <= 0 && v <= 0\nv+ = -lambda * v\nend\n"          \
  "output energy = gamma * h + v^2 / 2\noption jspan = [0, 5]\n"
#define SPRING "param c = 0\nstate x = 1\nstate y = 0\nflow\nx' = y / 0.7\ny' = -3.3 * x - c * y\nend\n"
#define SPRING_ENERGY "lyapunov = 3.3 * x^2 + y^2 / 0.7\n"
/* It is `up` for the first quarter of each period. */
#define PULSES(period)                                                                                       \
  "state tau = 0\nstate q = up in {up, down}\nlength = " period " * (0.25 + 0.5 * (q == down))\n"            \
  "flow when tau <= length\ntau' = 1\nend\njump when tau >= length\ntau+ = 0\nq+ = 3 - q\nend\n"             \
  "option tspan = [0, 4]\noption jspan = [0, 1e5]\n"
#define VIEW(keys) "view\n" keys "\nend\n"
#define PORTRAIT(keys) VIEW("plot = phase\nphaselim = [-2, 2, -2, 2]\nfield = false\n" keys)

typedef struct {
  HySolution *solution;
  HyPicture *picture;
  HyArcFigure *arcs;
  HyFigure figure;
  HyPlot *plot;
} Drawing;

static void drawing_clear(Drawing *drawing) {
  g_clear_pointer(&drawing->plot, hy_plot_unref);
  hy_arc_figure_free(drawing->arcs);
  hy_picture_free(drawing->picture);
  hy_solution_unref(drawing->solution);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawing, drawing_clear)

static HySolution *solve(const char *text) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) model = hy_model_compile_text("test", text, &problem);
  g_assert_cmpstr(problem ? problem->message : NULL, ==, NULL);
  g_autoptr(HySettings) settings = hy_settings_new(model->system);
  return hy_solution_solve(model, settings, NULL, NULL);
}

static Drawing draw_in(const char *text, HyThemeKind theme) {
  Drawing drawing = {solve(text), .arcs = hy_arc_figure_new(8),
                     .figure = {.width = 800, .height = 600, .theme = theme}};
  HyModel *model = drawing.solution->model;
  g_autoptr(HyView) view = hy_view_parse(model->view, model, drawing.solution->settings);
  g_assert_cmpuint(view->problems->len, ==, 0);
  drawing.picture = hy_picture_new_alone(view, drawing.solution);
  hy_picture_complete(drawing.picture, &(HyWatch){0});
  if (view->kind->traits & HY_VIEW_OF_ARCS) {
    g_assert_true(hy_arc_figure_describe(drawing.arcs, drawing.picture, &drawing.figure));
    drawing.plot = hy_plot_new(&drawing.figure, hy_sample_metrics());
  }
  return drawing;
}

static Drawing draw(const char *text) {
  return draw_in(text, HY_THEME_LIGHT);
}

static HyPoint pixel_of(const Drawing *drawing, double x, double y) {
  return hy_panel_to_pixel(hy_plot_panel(drawing->plot, 0), (const double[]){x, y, 0});
}

/* The corners (HyPoint) of the lines of that width within the first panel, in its values. */
static GArray *corners_of(const Drawing *drawing, double width) {
  const HyDisplayList *list = hy_plot_display_list(drawing->plot);
  const HyPanel *panel = hy_plot_panel(drawing->plot, 0);
  GArray *corners = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (item->kind != HY_ITEM_LINES || item->stroke.width != width || !hy_rect_equal(item->clip, panel->area))
      continue;
    for (guint k = 0; k < item->n_points; k++) {
      double values[3];
      hy_panel_to_data(panel, hy_item_points(list, item)[k], values);
      if (!isnan(hy_item_points(list, item)[k].x))
        g_array_append_vals(corners, &(HyPoint){values[0], values[1]}, 1);
    }
  }
  return corners;
}

#define LEVEL_WIDTH 0.9
#define BORDER_WIDTH 1.6

static void test_circles(void) {
  g_auto(Drawing) drawing = draw(SPRING PORTRAIT("levels = x^2 + y^2\nlevelvalues = [0.25, 2.25]"));
  g_autoptr(GArray) corners = corners_of(&drawing, LEVEL_WIDTH);
  guint quadrants[2] = {0};
  for (guint i = 0; i < corners->len; i++) {
    HyPoint at = g_array_index(corners, HyPoint, i);
    double radius = hypot(at.x, at.y);
    g_assert_cmpfloat_with_epsilon(radius, radius < 1 ? 0.5 : 1.5, 1e-6);
    quadrants[radius > 1] |= 1u << ((at.x > 0) + 2 * (at.y > 0));
  }
  g_assert_cmpuint(quadrants[0] & quadrants[1], ==, 15);
  g_assert_nonnull(hy_look_for_text(drawing.plot, "0.25"));
  g_assert_nonnull(hy_look_for_text(drawing.plot, "2.25"));
  hy_look_check_texts(drawing.plot);
}

static void test_pole(void) {
  g_auto(Drawing) drawing =
      draw(SPRING PORTRAIT("levels = 1 / (x - 0.1), sign(y - 0.1) * 3\nlevelvalues = 1"));
  g_autoptr(GArray) corners = corners_of(&drawing, LEVEL_WIDTH);
  g_assert_cmpuint(corners->len, >=, 2);
  for (guint i = 0; i < corners->len; i++)
    g_assert_cmpfloat_with_epsilon(g_array_index(corners, HyPoint, i).x, 1.1, 1e-6);
}

static void test_borders(void) {
  g_auto(Drawing) drawing =
      draw("state x = 1\nstate y = 0\nflow when y <= x / 2\nx' = 1\nend\nflow\nx' = 2\nend\n" PORTRAIT(
          "borders = true\nsets = false"));
  g_autoptr(GArray) corners = corners_of(&drawing, BORDER_WIDTH);
  g_assert_cmpuint(corners->len, >=, 2);
  for (guint i = 0; i < corners->len; i++)
    g_assert_cmpfloat_with_epsilon(g_array_index(corners, HyPoint, i).y,
                                   g_array_index(corners, HyPoint, i).x / 2, 1e-3);
}

static gboolean is_tinted(const Drawing *drawing, double x, double y, HyColor color) {
  const HyDisplayList *list = hy_plot_display_list(drawing->plot);
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    if (item->kind == HY_ITEM_RECTS && item->fill >> 8 == color >> 8 &&
        hy_look_near(drawing->plot, pixel_of(drawing, x, y), item->fill, 0))
      return TRUE;
  }
  return hy_look_near(drawing->plot, pixel_of(drawing, x, y), color, 1.5);
}

static void test_shades(void) {
  g_auto(Drawing) drawing = draw(SPRING PORTRAIT("shade = x^2 + y^2 <= 1, y == 1.5"));
  const HyColor *palette = hy_theme_get(HY_THEME_LIGHT)->palette;
  g_assert_true(is_tinted(&drawing, 0.69, 0.69, palette[2]));
  g_assert_false(is_tinted(&drawing, 0.73, 0.73, palette[2]));
  g_assert_true(is_tinted(&drawing, 1, 1.5, palette[3]));
  g_assert_false(is_tinted(&drawing, 1, 1.45, palette[3]));
  g_assert_nonnull(hy_look_for_text(drawing.plot, "y = 1.5"));
}

static void test_heat(void) {
  g_auto(Drawing) drawing = draw(SPRING PORTRAIT("heat = sqrt(x)"));
  g_assert_cmphex(hy_look_at_cell(drawing.plot, pixel_of(&drawing, -1, 0)), ==, 0);
  HyColor middle = hy_look_at_cell(drawing.plot, pixel_of(&drawing, 0.5, 1));
  g_assert_cmphex(middle, ==, hy_look_at_cell(drawing.plot, pixel_of(&drawing, 0.5, -1)));
  g_assert_cmpfloat(hy_color_channel(hy_look_at_cell(drawing.plot, pixel_of(&drawing, 1.9, 1)), 1), >,
                    hy_color_channel(middle, 1));
}

static void count_part(gpointer part, gpointer count) {
  ++*(guint *)count;
  hy_basin_unref(part);
}

/* With u = x − y, u' = u − u³ takes each side of the diagonal to its own rest point. */
static void test_basin(void) {
  g_auto(Drawing) drawing =
      draw("state x = 1\nstate y = 0\nflow\nx' = (x - y) - (x - y)^3 - y\ny' = -y\nend\noption tspan = [0, "
           "30]\n" PORTRAIT("heat = 'last of x'\nheatcells = 16"));
  const HyBasin *basin = drawing.picture->basin;
  for (guint i = 0; i < 16 * 16; i++) {
    div_t cell = div((int)i, 16);
    HyPoint at = {-1.875 + 0.25 * cell.quot, -1.875 + 0.25 * cell.rem};
    if (cell.quot != cell.rem)
      g_assert_cmpfloat_with_epsilon(hy_basin_value(basin, at), at.x > at.y ? 1 : -1, 1e-4);
  }
  g_assert_cmphex(hy_look_at_cell(drawing.plot, pixel_of(&drawing, 1, -1)), ==,
                  hy_look_at_cell(drawing.plot, pixel_of(&drawing, 0, -1.5)));
  g_assert_cmphex(hy_look_at_cell(drawing.plot, pixel_of(&drawing, 1, -1)), !=,
                  hy_look_at_cell(drawing.plot, pixel_of(&drawing, -1, 1)));

  guint n_parts = 0;
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  HyWatch watch = {cancellable, .data = &n_parts, .take_part = count_part};
  const HyPanel *panel = hy_plot_panel(drawing.plot, 0);
  hy_basin_unref(hy_basin_solve(drawing.solution, drawing.picture->view, panel, (guint[]){0, 1}, &watch));
  g_assert_cmpuint(n_parts, ==, 1);
  g_cancellable_cancel(cancellable);
  g_assert_null(hy_basin_solve(drawing.solution, drawing.picture->view, panel, (guint[]){0, 1}, &watch));
}

static void test_basin_of_modes(void) {
  g_auto(Drawing) drawing = draw(
      "state x = 0\nstate q = slow in {slow, fast}\nflow\nx' = 10 * q\nend\noption tspan = [0, 1]\n" VIEW(
          "plot = phase\nphaselim = [0, 8, 0, 4]\nheat = 'last of x'\nheatcells = 8"));
  g_assert_cmpfloat_with_epsilon(hy_basin_value(drawing.picture->basin, (HyPoint){2.5, 1.2}), 12.5, 1e-9);
  g_assert_cmpfloat_with_epsilon(hy_basin_value(drawing.picture->basin, (HyPoint){5.5, 1.8}), 25.5, 1e-9);
  g_assert_true(isnan(hy_basin_value(drawing.picture->basin, (HyPoint){2.5, 3})));
}

static void test_zeno_basin(void) {
  g_auto(Drawing) drawing = draw(
      BALL "option jspan = [0, 40]\noption tspan = [0, 20]\n" PORTRAIT("heat = zeno_time\nheatcells = 4"));
  double speed = sqrt(0.5 * 0.5 + 2 * 9.8 * 1.5);
  g_assert_cmpfloat_with_epsilon(hy_basin_value(drawing.picture->basin, (HyPoint){1.5, 0.5}),
                                 (0.5 + speed * 1.8 / 0.2) / 9.8, 1e-5);
  g_assert_true(isnan(hy_basin_value(drawing.picture->basin, (HyPoint){-1, 1})));
}

static const HyLyapunov *lyapunov_of(const Drawing *drawing) {
  return &drawing->picture->runs[0].derived->lyapunov;
}

static void test_ball_energy(void) {
  g_auto(Drawing) lossy = draw(BALL VIEW("plot = flows\nlyapunov = energy"));
  g_assert_cmpuint(lyapunov_of(&lossy)->rises->len, ==, 0);
  g_assert_cmpuint(hy_plot_panel_count(lossy.plot), ==, 3);
  g_assert_nonnull(
      hy_look_for_text(lossy.plot, "energy does not rise on this arc (sampled evidence, no proof)"));
  g_auto(Drawing) elastic = draw(BALL "set lambda = 1\n" VIEW("lyapunov = energy"));
  g_assert_cmpuint(lyapunov_of(&elastic)->rises->len, ==, 0);
  g_auto(Drawing) gaining =
      draw(BALL "set lambda = 1.000001\n" VIEW("plot = flows\nshow = energy\nlyapunov = energy"));
  g_assert_cmpuint(lyapunov_of(&gaining)->n_flows, ==, 0);
  g_assert_cmpuint(lyapunov_of(&gaining)->n_jumps, ==, 5);
  g_autofree char *verdict = hy_lyapunov_verdict(lyapunov_of(&gaining), gaining.solution->arc);
  g_assert_nonnull(strstr(verdict, "t = 0.45175, j = 0"));
  /* The height rises after each bounce. */
  g_auto(Drawing) height = draw(BALL VIEW("lyapunov = h"));
  g_assert_cmpuint(lyapunov_of(&height)->n_flows, ==, 4);
  g_assert_cmpuint(lyapunov_of(&height)->n_jumps, ==, 0);
}

static guint count_tinted(const Drawing *drawing, HyColor color) {
  const HyDisplayList *list = hy_plot_display_list(drawing->plot);
  guint count = 0;
  for (guint i = 0; i < list->items->len; i++) {
    const HyItem *item = &g_array_index(list->items, HyItem, i);
    HyColor own = item->kind == HY_ITEM_LINES   ? item->stroke.color
                  : item->kind == HY_ITEM_RECTS ? item->fill
                                                : 0;
    count += own >> 8 == color >> 8 && hy_rect_equal(item->clip, hy_plot_panel(drawing->plot, 0)->area);
  }
  return count;
}

static void test_growth_on_c(void) {
  HyColor color = hy_theme_get(HY_THEME_LIGHT)->highlight;
  g_auto(Drawing) conserved = draw(SPRING PORTRAIT(SPRING_ENERGY));
  g_auto(Drawing) damped = draw(SPRING "set c = 0.3\n" PORTRAIT(SPRING_ENERGY));
  g_assert_cmpuint(count_tinted(&conserved, color) + lyapunov_of(&conserved)->rises->len, ==, 0);
  g_assert_cmpuint(count_tinted(&damped, color) + lyapunov_of(&damped)->rises->len, ==, 0);
  g_auto(Drawing) driven = draw(SPRING "set c = -1e-6\n" PORTRAIT(SPRING_ENERGY));
  g_assert_true(is_tinted(&driven, 0.3, 1, color));
  /* The rate of x² + y² is 2xy(1/0.7 − 3.3). */
  g_auto(Drawing) round = draw(SPRING PORTRAIT("lyapunov = x^2 + y^2"));
  g_assert_true(is_tinted(&round, -1.5, 1.5, color) && is_tinted(&round, 1.5, -1.5, color));
  g_assert_false(is_tinted(&round, 1.5, 1.5, color) || is_tinted(&round, -1.5, -1.5, color));
}

/* The energy changes by (λ² − 1)v²/2 at a bounce. */
static void test_growth_on_d(void) {
  HyColor color = hy_theme_get(HY_THEME_LIGHT)->zeno;
  g_auto(Drawing) lossy = draw(BALL PORTRAIT("lyapunov = energy"));
  g_auto(Drawing) elastic = draw(BALL "set lambda = 1\n" PORTRAIT("lyapunov = energy"));
  g_assert_cmpuint(count_tinted(&lossy, color) + count_tinted(&elastic, color), ==, 0);
  g_auto(Drawing) gaining = draw(BALL "set lambda = 1.01\n" PORTRAIT("lyapunov = energy"));
  g_assert_true(is_tinted(&gaining, -1, -1, color));
  g_assert_false(is_tinted(&gaining, -1, 1, color) || is_tinted(&gaining, 1, -1, color));
  /* A jump set that is a line, on which y² grows below 1 alone. */
  g_auto(Drawing) thin =
      draw(SPRING "jump when x == 0.5 && y > 0\nx+ = 1\ny+ = 1\nend\n" PORTRAIT("lyapunov = y^2"));
  g_assert_true(is_tinted(&thin, 0.5, 0.5, color));
  g_assert_false(is_tinted(&thin, 0.5, 1.5, color) || is_tinted(&thin, 0.5, -0.5, color));
}

static gboolean is_banded(const Drawing *drawing, double t, double share, guint mode) {
  const HyTheme *theme = hy_theme_get(HY_THEME_LIGHT);
  HyRect area = hy_plot_panel(drawing->plot, 0)->area;
  HyPoint pixel = {pixel_of(drawing, t, 0).x, area.y + (1 - share) * area.height};
  return hy_look_near(drawing->plot, pixel, hy_color_mix(theme->background, theme->palette[mode], 0.2), 0);
}

static void test_bands(void) {
  g_auto(Drawing) slow = draw(PULSES("1") VIEW("plot = flows"));
  g_assert_true(is_banded(&slow, 1.24, 0.9, 1) && is_banded(&slow, 1.26, 0.1, 2));
  g_assert_false(is_banded(&slow, 1.24, 0.9, 2) || is_banded(&slow, 1.26, 0.1, 1));
  hy_look_check_texts(slow.plot);
  g_auto(Drawing) fast = draw(PULSES("0.001") VIEW("plot = flows\nshow = tau"));
  g_assert_true(is_banded(&fast, 2, 0.23, 1) && is_banded(&fast, 2, 0.27, 2));
  g_auto(Drawing) none = draw(PULSES("1") VIEW("plot = flows\nbands = none"));
  g_assert_false(is_banded(&none, 1.1, 0.5, 1));
  /* On the axis. */
  g_assert_nonnull(hy_look_for_text(none.plot, "down"));
}

/* The curves have the entries 0 and 1. So `down` keeps its 2, and `up` goes from 1 to the next that is free.
 */
static void test_bands_leave_colors_to_curves(void) {
  g_auto(Drawing) drawing = draw(PULSES("1") VIEW("plot = flows\nshow = tau, 2 * tau\noverlay = true"));
  g_assert_true(is_banded(&drawing, 1.1, 0.9, 3) && is_banded(&drawing, 1.5, 0.9, 2));
  g_assert_false(is_banded(&drawing, 1.1, 0.9, 1));
}

static const HyArc *member_of(const Drawing *drawing, guint number) {
  return hy_arc_index_arc(drawing->picture->bundle->members->pdata[number]);
}

static void test_grid_bundle(void) {
  g_auto(Drawing) drawing =
      draw(BALL VIEW("plot = flows\nshow = h, 2 * v\nbundle = 4\nbundlefrom = 'h=2:5'"));
  const HyBundle *bundle = drawing.picture->bundle;
  g_assert_cmpuint(bundle->members->len, ==, 4);
  for (guint i = 0; i < 4; i++) {
    const HyArc *arc = member_of(&drawing, i);
    g_assert_cmpfloat_with_epsilon(hy_arc_t(arc, arc->jump_rows[0]), sqrt(2 * (2 + i) / 9.8), 1e-8);
    g_assert_cmpfloat_with_epsilon(hy_arc_columns(arc, arc->jump_rows[0])[3], -2 * sqrt(2 * 9.8 * (2 + i)),
                                   1e-7);
  }
  g_assert_cmpfloat(hy_plot_panel(drawing.plot, 0)->axes[1].range.high, >, 5);
  HyPoint on_third = pixel_of(&drawing, 0.3, 4 - 4.9 * 0.09);
  g_assert_cmphex(hy_look_at_cell(drawing.plot, on_third) >> 8, ==, hy_theme_get(HY_THEME_LIGHT)->flow >> 8);
  g_assert_cmphex(hy_look_at_cell(drawing.plot, pixel_of(&drawing, 0.3, 3.05)), ==, 0);
  HyPick pick;
  g_assert_true(hy_plot_pick_strand(drawing.plot, on_third, 3, &pick));
  g_autofree char *readout = hy_bundle_readout(bundle, pick.trace);
  g_assert_cmpstr(readout, ==, "h(0) = 4");
  g_assert_true(hy_bundle_answers(bundle, drawing.solution, drawing.picture->view));
}

/* What a click would load is the solution that was drawn, with more samples in its small flows. */
static void check_members_load(const Drawing *drawing) {
  for (guint i = 0; i < drawing->picture->bundle->members->len; i++) {
    g_autoptr(HySettings) settings = hy_settings_copy(drawing->solution->settings);
    hy_bundle_apply(drawing->picture->bundle, i, settings);
    g_autoptr(HySolution) loaded = hy_solution_solve(drawing->solution->model, settings, NULL, NULL);
    const HyArc *arc = member_of(drawing, i);
    const gsize size = arc->stride * sizeof(double);
    g_assert_cmpuint(arc->n_jumps, ==, loaded->arc->n_jumps);
    for (gsize jump = 0; jump < arc->n_jumps; jump++)
      g_assert_cmpmem(hy_arc_row(arc, arc->jump_rows[jump]), 2 * size,
                      hy_arc_row(loaded->arc, loaded->arc->jump_rows[jump]), 2 * size);
    g_assert_cmpmem(hy_arc_row(arc, arc->n_rows - 1), size, hy_arc_row(loaded->arc, loaded->arc->n_rows - 1),
                    size);
  }
}

static void test_box_and_seeds(void) {
  g_auto(Drawing) box =
      draw_in(BALL "option seed = 7\n" VIEW("bundle = 36\nbundlefrom = 'h=1:2, v=0:3'\nbundlespread = box"),
              HY_THEME_PRINT);
  guint counts[2][3] = {{0}};
  for (guint i = 0; i < 36; i++) {
    const double *start = hy_arc_columns(member_of(&box, i), 0);
    g_assert_true(start[0] > 1 && start[0] < 2 && start[1] > 0 && start[1] < 3);
    counts[start[0] >= 1.5][(int)(start[1] + 1e-9)]++;
  }
  for (guint i = 0; i < 6; i++)
    g_assert_cmpuint(counts[i / 3][i % 3], ==, 6);
  check_members_load(&box);
  g_auto(Drawing) seeds = draw("state x = rand()\nflow\nx' = -x\nend\n" VIEW("bundle = 5"));
  g_assert_cmpfloat(hy_arc_columns(member_of(&seeds, 1), 0)[0], !=,
                    hy_arc_columns(member_of(&seeds, 2), 0)[0]);
  check_members_load(&seeds);
}

/* Each tenth of a uniform draw has 200 ± 13.4 of 2,000 runs. */
static void test_histogram(void) {
  g_auto(Drawing) drawing = draw("state x = floor(10 * rand())\nflow\nx' = 0\nend\n" VIEW(
      "plot = sweep\nsweep = histogram\nvary = 'seed=11:2010'\nmeasure = x"));
  g_autoptr(HySweepChart) chart = hy_sweep_chart_new(drawing.picture->sweep);
  g_assert_true(hy_sweep_chart_describe(chart, drawing.picture->view, NULL, &drawing.figure));
  const HySeries *bars = drawing.figure.series;
  double total = 0;
  g_assert_cmpuint(bars->count, ==, 10);
  for (guint i = 0; i < 10; i++) {
    g_assert_cmpfloat(bars->x[i], ==, i);
    g_assert_cmpfloat_with_epsilon(bars->y[i], 200, 4 * 13.4);
    total += bars->y[i];
  }
  g_assert_cmpfloat(total, ==, 2000);
  drawing.plot = hy_plot_new(&drawing.figure, hy_sample_metrics());
  g_assert_cmpfloat(hy_sweep_chart_pick(chart, drawing.plot, pixel_of(&drawing, 7.2, 50))->measured[0], ==,
                    7);
  g_autofree char *readout = hy_sweep_chart_readout(chart, drawing.picture->sweep->rows->pdata[0]);
  g_assert_true(g_str_has_prefix(readout, "seed = 11\u2003"));
}

static void test_measured_sweep(void) {
  g_auto(Drawing) drawing = draw(BALL "measure peak = max of abs(v)\nstop too_fast when v <= -8\n" VIEW(
      "plot = sweep\nsweep = summary\nvary = 'h=1:4:4'\nmeasure = peak"));
  const GPtrArray *rows = drawing.picture->sweep->rows;
  for (guint i = 0; i < 4; i++) {
    const HySweepRow *row = rows->pdata[i];
    g_assert_cmpfloat_with_epsilon(row->measured[0], MIN(sqrt(2 * 9.8 * (i + 1)), 8), 1e-6);
    g_assert_cmpfloat(row->run.measures[0], ==, row->measured[0]);
  }
  g_autoptr(HySweepChart) chart = hy_sweep_chart_new(drawing.picture->sweep);
  hy_sweep_chart_describe(chart, drawing.picture->view, NULL, &drawing.figure);
  g_assert_cmpstr(drawing.figure.apart_label, ==, "too\\_fast: 1 of 4 runs");
  g_assert_cmpuint(drawing.figure.n_apart, ==, 1);
  g_assert_cmpfloat_with_epsilon(drawing.figure.series[0].y[3], 8, 1e-6);
  g_autofree char *readout = hy_sweep_chart_readout(chart, rows->pdata[3]);
  g_assert_true(g_str_has_suffix(readout, "too_fast at t = 0.81633"));
}

static void test_sweep_of_runs_that_all_stop(void) {
  g_auto(Drawing) drawing = draw(
      BALL "stop landed when h <= 0\n" VIEW("plot = sweep\nsweep = summary\nvary = 'h=1:4:4'\nmeasure = v"));
  g_autoptr(HySweepChart) chart = hy_sweep_chart_new(drawing.picture->sweep);
  hy_sweep_chart_describe(chart, drawing.picture->view, NULL, &drawing.figure);
  g_assert_cmpuint(drawing.picture->sweep->n_ended_early, ==, 0);
  g_assert_cmpuint(drawing.figure.n_apart, ==, 0);
  g_assert_cmpstr(drawing.figure.apart_label, ==, "landed: 4 of 4 runs");
  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon(drawing.figure.series[0].y[i], -sqrt(2 * 9.8 * (i + 1)), 1e-6);
}

static void test_named_sweep(void) {
  g_auto(Drawing) drawing =
      draw("param gear = low in {low, middle, high}\nstate x = 0\nflow\nx' = gear\nend\n" VIEW(
          "plot = sweep\nsweep = summary\nvary = gear\nmeasure = x"));
  g_assert_cmpuint(drawing.picture->sweep->rows->len, ==, 3);
  g_autoptr(HySweepChart) chart = hy_sweep_chart_new(drawing.picture->sweep);
  hy_sweep_chart_describe(chart, drawing.picture->view, NULL, &drawing.figure);
  drawing.plot = hy_plot_new(&drawing.figure, hy_sample_metrics());
  g_assert_nonnull(hy_look_for_text(drawing.plot, "middle"));
}

static void test_hurry_and_cancel(void) {
  g_auto(Drawing) drawing = draw(SPRING PORTRAIT("levels = sin(40 * x * y)"));
  g_assert_false(hy_plot_is_abridged(drawing.plot));
  HyFigure figure = drawing.figure;
  figure.is_hurried = TRUE;
  g_autoptr(HyPlot) hurried = hy_plot_new(&figure, hy_sample_metrics());
  g_assert_true(hy_plot_is_abridged(hurried));
  g_autoptr(GCancellable) cancellable = drawing.figure.cancellable = g_cancellable_new();
  g_cancellable_cancel(cancellable);
  hy_plot_unref(drawing.plot);
  drawing.plot = hy_plot_new(&drawing.figure, hy_sample_metrics());
  g_autoptr(GArray) corners = corners_of(&drawing, LEVEL_WIDTH);
  g_assert_cmpuint(corners->len, ==, 0);
}

static void test_scene_title(void) {
  g_auto(Drawing) drawing =
      draw(BALL "scene\ncircle(0, h, 0.1)\nend\n" VIEW("plot = scene\ntitle = 'Dropped'"));
  g_autoptr(HyDisplayList) list =
      drawing.picture->view->kind->draw(drawing.picture, &drawing.figure, HY_IMAGE_PNG, NULL);
  const HyItem *ball = &g_array_index(list->items, HyItem, 0), *title = ball + 1;
  g_assert_cmpfloat(list->height, ==, 600);
  g_assert_cmpstr(title->text.notation, ==, "Dropped");
  g_assert_cmpfloat(hy_item_points(list, title)->y + title->text.style.size / 2, <,
                    hy_item_points(list, ball)->y - ball->marker.radius);
}

static void test_mistakes(void) {
  static const char *const cases[][2] = {
      {"levels = [h; v]", "2 elements"},
      {"shade = hh > 0", "hh"},
      {"heat = 'last of w'", "last of w"},
      {"lyapunov = h, v", "takes one"},
      {"levelvalues = [1, Inf]", "finite"},
      {"bundle = 5000", "from 0 to 1000"},
      {"bundle = 5\nbundlefrom = 'h=1:2:100, v=0:1:100'", "at most 1000"},
      {"vary = 'seed=5:1'", "seed=FROM:TO"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strconcat(BALL "view\n", cases[i][0], "\nend\n", NULL);
    g_autoptr(HySolution) solution = solve(text);
    g_autoptr(HyView) view = hy_view_parse(solution->model->view, solution->model, solution->settings);
    g_auto(HyArcOrigin) origin = hy_arc_origin_of(solution);
    g_autoptr(GPtrArray) problems = hy_view_check(view, solution, &origin);
    g_assert_cmpuint(problems->len, >, 0);
    g_assert_nonnull(strstr(((const HyViewProblem *)problems->pdata[0])->message, cases[i][1]));
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/state-space/levels/circles", test_circles);
  g_test_add_func("/state-space/levels/pole", test_pole);
  g_test_add_func("/state-space/borders", test_borders);
  g_test_add_func("/state-space/shades", test_shades);
  g_test_add_func("/state-space/heat", test_heat);
  g_test_add_func("/state-space/basin/bistable", test_basin);
  g_test_add_func("/state-space/basin/zeno-time", test_zeno_basin);
  g_test_add_func("/state-space/lyapunov/ball", test_ball_energy);
  g_test_add_func("/state-space/lyapunov/on-c", test_growth_on_c);
  g_test_add_func("/state-space/lyapunov/on-d", test_growth_on_d);
  g_test_add_func("/state-space/sweep/measure", test_measured_sweep);
  g_test_add_func("/state-space/sweep-of-runs-that-all-stop", test_sweep_of_runs_that_all_stop);
  g_test_add_func("/state-space/bands", test_bands);
  g_test_add_func("/state-space/bands-leave-colors-to-curves", test_bands_leave_colors_to_curves);
  g_test_add_func("/state-space/bundle/grid", test_grid_bundle);
  g_test_add_func("/state-space/bundle/box-and-seeds", test_box_and_seeds);
  g_test_add_func("/state-space/sweep/histogram", test_histogram);
  g_test_add_func("/state-space/sweep/named", test_named_sweep);
  g_test_add_func("/state-space/hurry-and-cancel", test_hurry_and_cancel);
  g_test_add_func("/state-space/scene-title", test_scene_title);
  g_test_add_func("/state-space/mistakes", test_mistakes);
  g_test_add_func("/state-space/basin-of-modes", test_basin_of_modes);
  return g_test_run();
}
