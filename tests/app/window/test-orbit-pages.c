/* Orbits in the real window, on Ricker's map. */
#include "app/explore/hy-plot-area.h"
#include "hy-test-models.h"
#include "hy-test-window.h"

static HyPlotPage *finish(HyWindow *window) {
  hy_test_solved(window);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  HyPlotPage *page = hy_test_find(window, HY_TYPE_PLOT_PAGE, NULL);
  HY_WAIT_UNTIL(!hy_plot_page_is_behind(page));
  hy_test_wait_for_frame(GTK_WIDGET(window));
  return page;
}

static HyFigure figure_of(HyWindow *window) {
  HyFigure figure = {0};
  g_assert_true(hy_plot_page_describe(finish(window), &figure));
  return figure;
}

static HyWindow *open_on(const char *text, const char *kind) {
  HyWindow *window = hy_test_window_with(text);
  hy_test_activate(window, "plot", g_variant_new_string(kind));
  finish(window);
  hy_test_assert_controls_named(window);
  return window;
}

static void set_r(HyWindow *window, double value) {
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_PARAMETER, 0, value);
  finish(window);
}

static const HyInputs *inputs_of(HyWindow *window) {
  return hy_document_get_inputs(hy_window_get_document(window));
}

static void click_at(HyWindow *window, double x, double y) {
  HyPlotArea *area = hy_test_find(finish(window), HY_TYPE_PLOT_AREA, NULL);
  HyPoint pixel = hy_panel_to_pixel(hy_plot_panel(hy_plot_area_get_plot(area), 0), (const double[]){x, y, 0});
  hy_test_point(area, pixel.x, pixel.y, "click 1");
}

static void choose(HyWindow *window, const char *list, const char *entry) {
  GtkDropDown *chooser = hy_test_find(window, GTK_TYPE_DROP_DOWN, list);
  guint place = 0;
  while (!g_str_equal(gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(chooser)), place),
                      entry))
    place++;
  gtk_drop_down_set_selected(chooser, place);
  finish(window);
}

static void test_orbit_is_kept(void) {
  g_autoptr(HyTestWindow) window = open_on(HY_TEST_FISH, "orbit");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Settles to a cycle of period 1 with 1 jump; stable"));
  g_assert_false(hy_test_shows_text(window, "Followed from earlier values"));
  set_r(window, 2.25);
  HyFigure figure = figure_of(window);
  g_assert_cmpstr(figure.title, ==, "Unstable cycle of period 1 with 1 jump");
  g_assert_cmpfloat_with_epsilon(figure.shapes[figure.n_shapes - 1].points[0].x, -1.25, 1e-7);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Settles to a cycle of period 2 with 2 jumps; stable"));
  g_assert_true(hy_test_shows_text(window, "Followed from earlier values"));

  hy_test_click(window, "Find Again");
  HY_WAIT_UNTIL(!hy_test_shows_text(window, "Followed from earlier values"));
  g_assert_cmpstr(figure_of(window).title, ==, "Stable cycle of period 2 with 2 jumps");
  hy_test_enter(window, "Jumps in a period", "1");
  g_assert_cmpstr(figure_of(window).title, ==, "Unstable cycle of period 1 with 1 jump");
}

static void test_forcing(void) {
  g_autoptr(HyTestWindow) window = open_on(
      "param r = 2\nstate x = 0\nflow\n x' = -x + sin(r * t)\nend\noption tspan = [0, 60]\n", "orbit");
  g_assert_nonnull(strstr(figure_of(window).notes[0], "The model reads t"));
  hy_test_enter(window, "Period of the forcing", "2*pi/r");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Settles to a cycle of period 3.142"));
  set_r(window, 1);
  g_assert_cmpstr(figure_of(window).title, ==, "Stable cycle of period 6.283 with no jumps");
}

/* Half a year after the spawning, the stock has fallen by the square root of e. */
static void test_return_map(void) {
  g_autoptr(HyTestWindow) window = open_on(HY_TEST_FISH, "return");
  g_assert_cmpfloat_with_epsilon(figure_of(window).series->y[50], G_E, 1e-5);
  hy_test_enter(window, "Section", "season > 0.5");
  g_assert_cmpfloat_with_epsilon(figure_of(window).series->y[50], sqrt(G_E), 1e-5);
  choose(window, "State or output to plot", "season");
  g_assert_cmpfloat_with_epsilon(figure_of(window).series->y[50], 0.5, 1e-8);
  hy_test_enter(window, "Section", "seasn > 0.5");
  g_assert_nonnull(strstr(figure_of(window).notes[0], "seasn"));
}

static void test_portrait(void) {
  g_autoptr(HyTestWindow) window = open_on(HY_TEST_FISH, "phase");
  HY_WAIT_UNTIL(figure_of(window).cycle != NULL);
  set_r(window, 3);
  HY_WAIT_UNTIL(figure_of(window).cycle == NULL && !hy_test_shows_text(window, "Settles"));
}

static void test_click_on_a_branch(void) {
  g_autoptr(HyTestWindow) window = open_on(HY_TEST_FISH, "sweep");
  const double *dots = figure_of(window).series->y;
  click_at(window, 2.3, G_E);
  HY_WAIT_UNTIL(inputs_of(window)->parameters[0] > 2.2);
  g_assert_cmpfloat_with_epsilon(inputs_of(window)->x0[0], G_E, 1e-7);
  g_assert_true(figure_of(window).series->y == dots);
  g_assert_cmpstr(hy_document_get_view(hy_window_get_document(window), "cyclejumps"), ==, "1");

  /* A run has the sweep's own start. */
  click_at(window, 1.6, 3.5);
  HY_WAIT_UNTIL(inputs_of(window)->parameters[0] < 1.7);
  g_assert_cmpfloat(inputs_of(window)->x0[0], ==, 2.5);
  hy_test_click(window, "Follow orbits");
  g_assert_cmpuint(figure_of(window).n_shapes, ==, 0);
  choose(window, "Kind of sweep", "One number for each run");
  choose(window, "Quantity to plot", "Period");
  g_assert_cmpfloat_with_epsilon(figure_of(window).series->y[200], 2, 1e-8);
}

static void test_seeds(void) {
  g_autoptr(HyTestWindow) window = open_on("param r = 1\nstate x = 0\njump\n x+ = r * rand()\nend\n"
                                           "measure twice = max of 2 * x\noption jspan = [0, 1]\n",
                                           "sweep");
  choose(window, "Kind of sweep", "Histogram");
  choose(window, "Parameter or initial value to vary", "Seed");
  choose(window, "Quantity to plot", "twice");
  hy_test_enter(window, "Last value of Seed", "2.5");
  hy_test_find(window, GTK_TYPE_LABEL, "Seeds are whole numbers");
  hy_test_enter(window, "Last value of Seed", "400");
  hy_test_screenshot(finish(window), "histogram");
  click_at(window, 1.5, 1);
  HY_WAIT_UNTIL(fabs(hy_arc_columns(hy_test_solved(window), 1)[0] - 0.75) < 0.02);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/orbit-pages/orbit-is-kept", test_orbit_is_kept);
  g_test_add_func("/orbit-pages/forcing", test_forcing);
  g_test_add_func("/orbit-pages/return-map", test_return_map);
  g_test_add_func("/orbit-pages/portrait", test_portrait);
  g_test_add_func("/orbit-pages/click-on-a-branch", test_click_on_a_branch);
  g_test_add_func("/orbit-pages/seeds", test_seeds);
  return g_test_run();
}
