/* Bundles, Lyapunov candidates, bands and functions on the plane, as the window's controls set them. */
#include "plot-fixture.h"

#define FLOWS BALL "view\n plot = flows\nend\n"
#define PHASE BALL "view\n plot = phase\n phaselim = [-1, 5, -5, 5]\nend\n"
/* x rises to 1 and falls to 0, in a unit of time each. */
#define MODES                                                                                                \
  "state q = up in {up, down}\nstate x = 0\nstate y = 0\n"                                                   \
  "flow when q == up && x <= 1, x' = 1, y' = 1, end\nflow when q == down && x >= 0, x' = -1, end\n"          \
  "jump when q == up && x >= 1, q+ = down, end\njump when q == down && x <= 0, q+ = up, end\n"               \
  "option tspan = [0, 3.5]\nview\n plot = flows\nend\n"

static HyPlotPage *page_of(Fixture *f) {
  return hy_test_find(f->view, HY_TYPE_PLOT_PAGE, NULL);
}

static void catch_up(Fixture *f) {
  settle(f);
  HY_WAIT_UNTIL(!hy_plot_page_is_behind(page_of(f)));
}

static const HyArc *member(Fixture *f, guint number) {
  return hy_arc_index_arc(shown_figure(f).bundle->pdata[number]);
}

static const char *key(Fixture *f, const char *name) {
  return hy_document_get_view(f->document, name);
}

static double initial(Fixture *f, guint state) {
  return hy_document_get_inputs(f->document)->x0[state];
}

static HyPicture *borrow(Fixture *f) {
  g_autoptr(HyViewSetup) setup = hy_view_setup_new();
  g_auto(GStrv) keys = hy_document_dup_view_keys(f->document);
  for (char **name = keys; *name; name++)
    hy_view_setup_set(setup, *name, key(f, *name));
  g_autoptr(HyView) view = hy_view_parse(setup, NULL, NULL);
  HyPicture *picture = hy_picture_new_alone(view, hy_document_get_solution(f->document));
  hy_plot_page_lend(page_of(f), picture);
  return picture;
}

static void test_bundle_follows_and_loads(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Layers");
  hy_test_click(f->view, "Bundle: Grid");
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_BUTTON, "Bundle: Seeds"));
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_ENTRY, "Heat map"));
  hy_test_assert_controls_named(f->view);
  catch_up(f);
  g_assert_cmpuint(shown_figure(f).bundle->len, ==, 49);
  hy_test_enter(f->view, "Starting from", "hh=1:2");
  hy_test_find(f->view, GTK_TYPE_LABEL, "hh");
  hy_test_enter(f->view, "Starting from", "h=2:4");
  gtk_spin_button_set_value(hy_test_find(f->view, GTK_TYPE_SPIN_BUTTON, "Solutions in the bundle"), 3);
  HY_WAIT_UNTIL(g_str_equal(key(f, "bundlefrom"), "h=2:4"));
  close_popover(f);

  set_parameter(f, GAMMA, 4);
  catch_up(f);
  for (guint i = 0; i < 3; i++)
    hy_assert_close(hy_arc_t(member(f, i), member(f, i)->jump_rows[0]), sqrt((2 + i) / 2.0), 1e-8);
  g_autoptr(HyPicture) picture = borrow(f);
  g_assert_true(picture->bundle->members == shown_figure(f).bundle);

  /* It falls by h = 4 - 2t². */
  point_at(f, pixel_of(f, 0, 0.5, 3.5), NULL);
  HY_WAIT_UNTIL(status_has(f, "h(0) = 4"));
  point_at(f, pixel_of(f, 0, 0.5, 3.5), "click 1");
  HY_WAIT_UNTIL(initial(f, H) == 4);
  catch_up(f);
  hy_test_press(plot_area(f), "Next Next");
  HY_WAIT_UNTIL(status_has(f, "h(0) = 3"));
  hy_test_press(plot_area(f), "Return");
  HY_WAIT_UNTIL(initial(f, H) == 3);

  hy_test_click(f->view, "Layers");
  hy_test_click(f->view, "Bundle: Off");
  g_assert_null(shown_figure(f).bundle);
  close_popover(f);
  set_view(f, "bundlefrom", "h=1:2:100, v=0:1:100");
  set_view(f, "bundle", "10");
  hy_test_point(f->view, 1000, 600, NULL);
  HY_WAIT_UNTIL(status_has(f, "at most 1000 solutions"));
}

static void test_bundle_of_seeds(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Layers");
  hy_test_click(f->view, "Bundle: Seeds");
  close_popover(f);
  catch_up(f);
  double rate = hy_arc_columns(member(f, 48), member(f, 48)->n_rows - 1)[0];
  gtk_widget_grab_focus(GTK_WIDGET(plot_area(f)));
  hy_test_press(plot_area(f), "Prior Return");
  HY_WAIT_UNTIL(hy_document_get_inputs(f->document)->options.seed == 48);
  hy_assert_close(hy_document_get_inputs(f->document)->parameters[0], rate, 1e-9);
}

static void test_box_is_dragged(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Layers");
  hy_test_click(f->view, "Bundle: Grid");
  close_popover(f);
  catch_up(f);
  g_autofree char *before = g_strdup(key(f, "bundlefrom"));
  drag(f, 1, pixel_of(f, 0, 3, 2), pixel_of(f, 0, 2, -1));
  HY_WAIT_UNTIL(!g_str_equal(key(f, "bundlefrom"), before) &&
                fabs(hy_arc_columns(member(f, 0), 0)[H] - 2) < 0.05);
  catch_up(f);
  hy_assert_close(hy_arc_columns(member(f, 0), 0)[V], -1, 0.05);
  hy_assert_close(hy_arc_columns(member(f, 48), 0)[H], 3, 0.05);
  hy_assert_close(hy_arc_columns(member(f, 48), 0)[V], 2, 0.05);
  g_assert_cmpfloat(initial(f, H), ==, 1);
}

static void test_slow_bundle_fills_in(Fixture *f, gconstpointer text) {
  set_view(f, "bundlefrom", "x=1:2");
  set_view(f, "bundle", "1000");
  HY_WAIT_UNTIL(shown_figure(f).bundle != NULL);
  g_assert_cmpuint(shown_figure(f).bundle->len, <, 1000);
  g_assert_true(hy_plot_page_is_behind(page_of(f)));
  g_autoptr(HyPicture) picture = borrow(f);
  g_assert_null(picture->bundle);
  set_view(f, "bundle", NULL);
  g_assert_false(hy_plot_page_is_behind(page_of(f)));
}

/* The ball lands after (v + s) / 2 with the speed s, and then bounces for s more. */
static void assert_zeno_times(Fixture *f, double lambda) {
  catch_up(f);
  g_autoptr(HyPicture) picture = borrow(f);
  const HyBasin *basin = picture->basin;
  g_assert_nonnull(basin);
  g_assert_cmpuint(basin->side, ==, 16);
  g_assert_cmpfloat(basin->axes[0].range.high, ==, axis_range(f, 0, 0).high);
  HyRange heights = axis_range(f, 0, 0), speeds = axis_range(f, 0, 1);
  double h = heights.low + (heights.high - heights.low) * 12.5 / 16;
  double v = speeds.low + (speeds.high - speeds.low) * 9.5 / 16, s = sqrt(v * v + 4 * h);
  HyFigure figure = shown_figure(f);
  hy_assert_close(figure.plane.evaluate(0, (HyPoint){h, v}, figure.plane.data),
                  (v + s) / 2 + s * lambda / (1 - lambda), 1e-5);
  hy_picture_complete(picture, &(HyWatch){0});
  g_assert_true(picture->basin == basin);
}

static void test_basin(Fixture *f, gconstpointer text) {
  g_assert_true(hy_document_set_option(f->document, HY_OPTION_JSPAN,
                                       (HyOptionValue){NULL, (double[]){0, 30}, 2}, NULL));
  set_view(f, "heatcells", "16");
  hy_test_click(f->view, "Layers");
  hy_test_click(f->view, "Heat map: Zeno time");
  close_popover(f);
  HY_WAIT_UNTIL(shown_figure(f).plane.n_layers == 1);
  assert_zeno_times(f, 0.5);
  set_view(f, "phaselim", "[0, 9, -2, 2]");
  assert_zeno_times(f, 0.5);
  set_parameter(f, LAMBDA, 0.6);
  HY_WAIT_UNTIL(shown_figure(f).traces[0].arc == hy_document_get_solution(f->document)->arc);
  assert_zeno_times(f, 0.6);
}

static void test_slow_basin_starts_coarse(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "phase");
  set_view(f, "heat", "last of x");
  HY_WAIT_UNTIL(status_has(f, "Refining the heat map"));
  set_view(f, "plot", "equations");
  set_view(f, "plot", "flows");
  g_assert_false(hy_plot_page_is_behind(page_of(f)));
}

static void test_functions(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Layers");
  hy_test_enter(f->view, "Level sets", "[h; v]");
  hy_test_find(f->view, GTK_TYPE_LABEL, "it has 2 elements");
  g_assert_null(key(f, "levels"));
  hy_test_enter(f->view, "Level sets", "h + v");
  hy_test_enter(f->view, "Shaded sets", "h >= 3, abs(v) <= 1");
  HY_WAIT_UNTIL(shown_figure(f).plane.n_layers == 3);
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_CHECK_BUTTON, "Borders"));
  hy_test_assert_controls_named(f->view);
  hy_test_click(f->view, "Reset Shaded sets");
  hy_test_enter(f->view, "Level sets", "");
  HY_WAIT_UNTIL(shown_figure(f).plane.n_layers == 0);

  GtkWidget *energy = hy_test_find(f->view, GTK_TYPE_BUTTON, "Lyapunov candidate: energy");
  gtk_widget_grab_focus(energy);
  hy_test_press(f->view, "space");
  hy_test_find(f->view, GTK_TYPE_LABEL, "sampled evidence, and no proof");
  set_parameter(f, LAMBDA, 1.5);
  HY_WAIT_UNTIL(status_has(f, "energy rises on this solution, first at t = 1, j = 0"));
}

static gboolean has_inscription(GtkWidget *widget, const char *text) {
  gboolean has =
      GTK_IS_INSCRIPTION(widget) && g_strcmp0(gtk_inscription_get_text(GTK_INSCRIPTION(widget)), text) == 0;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    has |= has_inscription(child, text);
  return has;
}

static void test_modes(Fixture *f, gconstpointer text) {
  hy_document_set_cursor(f->document, HY_CURSOR_PLAYBACK, 1.5, 1);
  g_assert_true(status_has(f, "q = down"));
  hy_test_click(f->view, "Layers");
  g_assert_true(shown_figure(f).has_bands);
  hy_test_click(f->view, "Bands of modes: q");
  g_assert_false(shown_figure(f).has_bands);
  hy_test_click(f->view, "Bands of modes: q");
  g_assert_null(key(f, "bands"));
  close_popover(f);

  set_view(f, "plot", "table");
  GtkWidget *table = hy_test_find(f->view, GTK_TYPE_COLUMN_VIEW, NULL);
  HY_WAIT_UNTIL(has_inscription(table, "down"));

  set_view(f, "phase", "x, y");
  set_view(f, "plot", "phase");
  hy_test_click(f->view, "Layers");
  hy_test_click(f->view, "Borders between flow blocks");
  HY_WAIT_UNTIL(g_strcmp0(key(f, "borders"), "true") == 0);
  g_assert_null(hy_test_lookup(f->view, GTK_TYPE_ENTRY, "Bands of modes"));
}

static void test_remark(Fixture *f, gconstpointer text) {
  set_view(f, "tlim", "[50, 60]");
  g_assert_true(status_has(f, "before the times in sight"));
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/layers/bundle-follows-and-loads", FLOWS, test_bundle_follows_and_loads);
  add_plot_test("/layers/bundle-of-seeds",
                "param rate = rand\nstate x = 0\nflow, x' = rate, end\noption tspan = [0, 1]\n",
                test_bundle_of_seeds);
  add_plot_test("/layers/box-is-dragged", PHASE, test_box_is_dragged);
  add_plot_test("/layers/slow-bundle-fills-in",
                "state x = 1\nstate y = 0\nflow, x' = y, y' = -x, end\noption tspan = [0, 5000]\n"
                "view\n plot = flows\nend\n",
                test_slow_bundle_fills_in);
  add_plot_test("/layers/basin", PHASE, test_basin);
  add_plot_test("/layers/slow-basin-starts-coarse",
                "state x = 1\nstate y = 0\nflow, x' = y, y' = -x, end\noption tspan = [0, 200]\n",
                test_slow_basin_starts_coarse);
  add_plot_test("/layers/functions", PHASE, test_functions);
  add_plot_test("/layers/modes", MODES, test_modes);
  add_plot_test("/layers/remark", FLOWS, test_remark);
  return g_test_run();
}
