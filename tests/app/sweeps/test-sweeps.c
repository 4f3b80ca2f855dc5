/* Sweeps in the window, on a ball whose Zeno time is sqrt(2 h / gamma) (1 + lambda) / (1 - lambda). */
#include "app/sweeps/hy-sweep-form.h"
#include "sweep-fixture.h"

static void choose(Fixture *f, const char *name, guint choice) {
  gtk_drop_down_set_selected(hy_test_find(f->view, GTK_TYPE_DROP_DOWN, name), choice);
  finish(f);
}

static double zeno_time(double gamma, double lambda) {
  return sqrt(2 / gamma) * (1 + lambda) / (1 - lambda);
}

static double parameter(Fixture *f, guint slot) {
  return hy_document_get_solution(f->document)->inputs->parameters[slot];
}

static void test_fan(Fixture *f, gconstpointer text) {
  open_sweep(f, NULL, NULL, NULL);
  finish(f);
  hy_test_assert_controls_named(f->view);
  HyFigure figure = shown_figure(f);
  g_assert_cmpuint(figure.n_traces, ==, 9);
  for (guint i = 0; i < figure.n_traces; i++) {
    const HyArc *arc = figure.traces[i].arc;
    hy_assert_close(figure.traces[i].value, 1 + 3 * i / 8.0, 1e-15);
    hy_assert_close(hy_arc_t(arc, arc->jump_rows[0]), sqrt(2 / figure.traces[i].value), 1e-8);
  }
  /* Of all the runs, only that with gamma = 1 is still this high. */
  point_at(f, pixel_of(f, 0, 1, 0.5), "click 1");
  HY_WAIT_UNTIL(parameter(f, GAMMA) == 1);
  g_assert_true(status_has(f, "gamma = 1\u2003"));
}

static void assert_zeno_times(Fixture *f, double gamma) {
  const HySeries *series = shown_figure(f).series;
  g_assert_cmpuint(series->count, ==, 5);
  for (guint i = 0; i < series->count; i++) {
    hy_assert_close(series->x[i], 0.2 + 0.1 * i, 1e-15);
    hy_assert_close(series->y[i], zeno_time(gamma, series->x[i]), 1e-7);
  }
}

/* On a busy machine the view may give up waiting for the coarse runs, so it gets several tries. */
static void test_coarse_first(Fixture *f, gconstpointer text) {
  open_sweep(f, "bifurcation", "lambda=0.2:0.6:5000", "v");
  HY_WAIT_UNTIL(hy_sweep_view_get_shown(sweep_view(f)) != NULL);
  const HySweepRuns *shown = NULL;
  for (int gamma = 3; gamma < 40 && (shown == NULL || shown->plan.axes[0].count == 5000); gamma++) {
    set_parameter(f, GAMMA, gamma);
    HY_WAIT_UNTIL((shown = hy_sweep_view_get_shown(sweep_view(f)))->solution->inputs->parameters[GAMMA] ==
                  gamma);
  }
  g_assert_cmpuint(shown->rows->len, <, 100);
  const HySweepRow *last = shown->rows->pdata[shown->rows->len - 1];
  g_assert_cmpfloat(last->run.values[0], ==, 0.6);
  hy_assert_close(last->measured[0],
                  sqrt(2 * shown->solution->inputs->parameters[GAMMA]) * pow(0.6, last->first_j), 1e-9);
  HY_WAIT_UNTIL(hy_sweep_view_get_shown(sweep_view(f))->plan.axes[0].count == 5000);
}

static void test_summary(Fixture *f, gconstpointer text) {
  open_sweep(f, NULL, NULL, NULL);
  finish(f);
  choose(f, "Kind of sweep", 1);
  choose(f, "Parameter or initial value to vary", LAMBDA);
  hy_test_enter(f->view, "First value of lambda", "0,2");
  hy_test_enter(f->view, "Last value of lambda", "0.6");
  hy_test_enter(f->view, "Number of values of lambda", "5");
  finish(f);
  g_assert_cmpstr(hy_document_get_view(f->document, "vary"), ==, "lambda=0.2:0.6:5");
  assert_zeno_times(f, 2);
  g_assert_true(draws_text(f, "Zeno time"));

  /* It follows what it does not vary, and loading a run computes nothing again. */
  set_parameter(f, GAMMA, 4);
  finish(f);
  assert_zeno_times(f, 4);
  const double *points = shown_figure(f).series->y;
  point_at(f, pixel_of(f, 0, 0.59, 2), "click 1");
  HY_WAIT_UNTIL(parameter(f, LAMBDA) == 0.6);
  finish(f);
  g_assert_true(shown_figure(f).series->y == points);
  g_assert_cmpfloat(shown_figure(f).marked_point.x, ==, 0.6);
  hy_test_press(f->view, "ctrl+shift+Left Return");
  HY_WAIT_UNTIL(parameter(f, LAMBDA) == 0.2);

  hy_test_click(f->view, "Export the sweep");
  export_as(f, "sweep.csv");
  g_auto(GStrv) lines = g_strsplit(hy_scratch_read(f->scratch, "sweep.csv"), "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, 1 + 5 + 1);
  g_assert_cmpstr(lines[0], ==, "lambda,termination_cause,jump_count,tf,zeno_time,h,v,energy");
  hy_assert_matches(lines[5], "^0.6,J_REACHED_END_OF_JSPAN,6,");

  choose(f, "Quantity to plot", 1);
  g_assert_cmpfloat(shown_figure(f).series->y[0], ==, 6);
  hy_test_click(f->view, "Logarithmic scale");
  finish(f);
  g_assert_true(panel_number(f, 0).axes[1].log);
}

static void test_bad_ranges(Fixture *f, gconstpointer text) {
  open_sweep(f, "summary", "lambda=0.2:0.6:5", "zeno_time");
  finish(f);
  hy_test_enter(f->view, "Last value of lambda", "0.1");
  hy_test_find(f->view, GTK_TYPE_LABEL, "the smaller one first");
  hy_test_enter(f->view, "Last value of lambda", "0.6");
  hy_test_enter(f->view, "Number of values of lambda", "1e9");
  hy_test_find(f->view, GTK_TYPE_LABEL, "from 2 to 100000");
  finish(f);
  assert_zeno_times(f, 2);

  static const char *const texts[] = {"nothing=1:2:3", "=", "lambda=NaN:1", "h=1:1:0", "v=-1e308:1e308:2"};
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    hy_document_set_view(f->document, "vary", texts[i]);
    finish(f);
    g_assert_cmpuint(shown_figure(f).series->count, ==, 201);
  }
}

/* Each run of the logistic map ends on its fixed point 1 - 1/r, or on its cycle of two. */
static void test_bifurcation(Fixture *f, gconstpointer text) {
  open_sweep(f, "bifurcation", "r=2.5:3.2:2", NULL);
  finish(f);
  const HySeries *series = shown_figure(f).series;
  g_assert_cmpuint(series->count, ==, 2 * 100);
  g_assert_false(series->joined);
  double r = 3.2, half_gap = sqrt((r - 3) * (r + 1)) / (2 * r);
  for (guint i = 0; i < 100; i++) {
    hy_assert_close(series->y[i], 0.6, 1e-9);
    hy_assert_close(fabs(series->y[100 + i] - (r + 1) / (2 * r)), half_gap, 1e-9);
  }
  hy_test_click(f->view, "Export the sweep");
  export_as(f, "points.csv");
  hy_assert_matches(hy_scratch_read(f->scratch, "points.csv"), "^r,j,x,ended_early\n2.5,101,0.[56]");
}

static void test_heat_map(Fixture *f, gconstpointer text) {
  open_sweep(f, "heatmap", "gamma=1:4:4, lambda=0.2:0.6:3", "zeno_time");
  finish(f);
  hy_test_assert_controls_named(f->view);
  HyHeatMap map = shown_figure(f).heat_map;
  g_assert_cmpuint(map.columns, ==, 4);
  g_assert_cmpuint(map.rows, ==, 3);
  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 4; column++)
      hy_assert_close(map.values[row * 4 + column], zeno_time(1 + column, 0.2 + 0.2 * row), 1e-7);
  point_at(f, pixel_of(f, 0, 3.2, 0.57), "click 1");
  HY_WAIT_UNTIL(parameter(f, GAMMA) == 3 && parameter(f, LAMBDA) == 0.6);

  hy_test_click(f->view, "Logarithmic scale");
  hy_assert_close(shown_figure(f).heat_map.values[1], log10(1.5), 1e-7);

  activate(f, "export-figure");
  hy_test_click(NULL, "Export…");
  export_as(f, "map.svg");
  hy_assert_matches(hy_scratch_read(f->scratch, "map.svg"), "Zeno time");

  choose(f, "Parameter or initial value to vary", LAMBDA);
  g_assert_cmpstr(hy_document_get_view(f->document, "vary"), ==, "lambda=0.2:0.6:3, gamma=1:4:4");
}

/* With lambda = 1 the ball bounces for ever. */
static void test_runs_without_a_value(Fixture *f, gconstpointer text) {
  open_sweep(f, "summary", "lambda=0.2:1:3", "zeno_time");
  finish(f);
  g_assert_true(status_has(f, "3 runs, 1 without a value"));
  hy_test_enter(f->view, "Last value of lambda", "0.6");
  finish(f);
  g_assert_true(status_has(f, "3 runs. Click"));
}

/* From r = 3.85 up, x leaves D for good once it passes 0.95, as the logistic map then does. */
#define FALLS                                                                                                \
  "param r = 3\nparam limit = 0.95\nstate x = 0.3\njump when x <= limit\n x+ = r * x * (1 - x)\nend\n"       \
  "option jspan = [0, 400]\n"

static void test_runs_that_end_early(Fixture *f, gconstpointer text) {
  open_sweep(f, "bifurcation", "r=2.5:3.9:8", "x");
  finish(f);
  g_assert_true(status_has(f, "8 runs, 1 ended early"));
  g_assert_true(draws_text(f, "1 of 8 runs"));
  const HySeries *series = shown_figure(f).series;
  g_assert_cmpuint(series[0].count, ==, 7 * 200);
  g_assert_cmpfloat(series[0].x[series[0].count - 1], <, 3.8);
  g_assert_true(series[1].is_apart);
  g_assert_cmpfloat(series[1].x[0], ==, 3.9);
  point_at(f, pixel_of(f, 0, 3.9, 0.6), NULL);
  HY_WAIT_UNTIL(status_has(f, "Left C and D"));
  hy_test_click(f->view, "Export the sweep");
  export_as(f, "points.csv");
  hy_assert_matches(hy_scratch_read(f->scratch, "points.csv"), "\n3.7,400,[0-9.]+,0\n3.9,[0-9]+,[0-9.]+,1\n");

  set_view(f, "sweep", "summary");
  finish(f);
  series = shown_figure(f).series;
  g_assert_true(series[0].joined && !series[1].joined);
  g_assert_true(isfinite(series[0].y[6]) && isnan(series[0].y[7]));
  g_assert_cmpfloat(series[1].y[0], >, 0.95);

  hy_document_set_view(f->document, "vary", "r=2.5:3.9:8, limit=0.95:1:2");
  set_view(f, "sweep", "heatmap");
  finish(f);
  HyFigure map = shown_figure(f);
  g_assert_true(isnan(map.heat_map.values[7]) && isfinite(map.heat_map.values[15]));
  g_assert_cmpuint(map.n_apart, ==, 1);
  g_assert_true(hy_rect_contains(map.apart[0], (HyPoint){3.9, 0.95}));
  g_assert_true(draws_text(f, "1 of 16 runs"));
}

/* Each run uses up its spans or reaches a Zeno point, and only the last goes on jumping. */
static void test_runs_that_cease_to_jump(Fixture *f, gconstpointer text) {
  open_sweep(f, "bifurcation", "fate=1:4:4", "gap");
  finish(f);
  g_assert_true(status_has(f, "4 runs, 3 ended early"));
  g_assert_cmpfloat(shown_figure(f).series[0].x[0], ==, 4);
  static const char *const endings[] = {"Zeno at t = 2", "Stuck at t = 1", "Ceased to jump"};
  for (guint i = 0; i < G_N_ELEMENTS(endings); i++) {
    point_at(f, pixel_of(f, 0, 1 + i, 1), NULL);
    HY_WAIT_UNTIL(status_has(f, endings[i]));
  }
}

/* The run with w = 0 takes no time, and the later ones would take for ever. */
static void test_stop(Fixture *f, gconstpointer text) {
  open_sweep(f, "summary", "w=0:7:8", "tf");
  HY_WAIT_UNTIL(status_has(f, "1 of 8 runs"));
  g_assert_cmpuint(shown_figure(f).series->count, ==, 1);
  g_assert_cmpfloat(axis_range(f, 0, 0).high, >, 7);
  hy_test_click(f->view, "Stop the sweep");
  HY_WAIT_UNTIL(status_has(f, "Stopped after 1 of 8 runs"));
  set_view(f, "logmeasure", "true");
  g_assert_false(hy_plot_page_is_behind(HY_PLOT_PAGE(sweep_view(f))));

  hy_test_click(f->view, "Run Again");
  hy_test_find(f->view, GTK_TYPE_PROGRESS_BAR, NULL);
  gtk_widget_grab_focus(GTK_WIDGET(plot_area(f)));
  hy_test_press(f->view, "Escape");
  HY_WAIT_UNTIL(status_has(f, "Stopped after"));

  /* Another model ends a sweep, and so does closing the window. */
  hy_test_click(f->view, "Run Again");
  hy_test_find(f->view, GTK_TYPE_PROGRESS_BAR, NULL);
  open_text(f, text);
  hy_document_set_view(f->document, "vary", "w=0:7:8");
  g_action_group_activate_action(f->actions, "plot", g_variant_new_string("sweep"));
  HY_WAIT_UNTIL(status_has(f, "1 of 8 runs"));
}

static void test_long_names_fit(Fixture *f, gconstpointer text) {
  open_sweep(f, "bifurcation", NULL, NULL);
  finish(f);
  int least;
  gtk_widget_measure(hy_test_find(f->view, HY_TYPE_SWEEP_FORM, NULL), GTK_ORIENTATION_HORIZONTAL, -1, &least,
                     NULL, NULL, NULL);
  /* The room beside the side panel and the scene, on a screen 1024 pixels wide. */
  g_assert_cmpint(least, <=, 500);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/sweeps/fan", BALL, test_fan);
  add_plot_test("/sweeps/coarse-first", BALL, test_coarse_first);
  add_plot_test("/sweeps/summary", BALL, test_summary);
  add_plot_test("/sweeps/bad-ranges", BALL, test_bad_ranges);
  add_plot_test("/sweeps/bifurcation",
                "param r = 2\nstate x = 0.3\njump\n x+ = r * x * (1 - x)\nend\noption jspan = [0, 200]\n",
                test_bifurcation);
  add_plot_test("/sweeps/heat-map", BALL, test_heat_map);
  add_plot_test("/sweeps/runs-that-end-early", FALLS, test_runs_that_end_early);
  add_plot_test("/sweeps/runs-that-cease-to-jump",
                "param fate = 4\nstate tau = 0\nstate gap = 1\nflow\n tau' = 1\nend\n"
                "jump when tau >= gap && (fate ~= 3 || j < 8)\n tau+ = tau * (fate == 2)\n"
                " gap+ = gap / (1 + (fate == 1))\nend\noption tspan = [0, 30]\n",
                test_runs_that_cease_to_jump);
  add_plot_test("/sweeps/runs-without-a-value", BALL, test_runs_without_a_value);
  add_plot_test(
      "/sweeps/long-names-fit",
      "param a_parameter_with_a_name_of_great_length = 1\nstate a_state_with_a_name_of_great_length = 0\n",
      test_long_names_fit);
  add_plot_test("/sweeps/stop",
                "param w = 0\nstate x = 1\nstate y = 0\nflow when w > 0\n x' = y\n y' = -x\nend\n"
                "option tspan = [0, 1e12]\noption sample = 1e11\n",
                test_stop);
  return g_test_run();
}
