#include <time.h>

#include "app/explore/hy-plot-area.h"
#include "app/window/hy-summary-bar.h"
#include "hy-test-window.h"

/* With rate = 3 any error triples at each jump, and with 0.5 it halves. */
#define STRETCH_AND_FOLD                                                                                     \
  "param rate = 0.5 in [0.5, 3]\nstate x = 1 / 7\nstate tau = 0\n"                                           \
  "flow when tau <= 1\n x' = log(rate) * x\n tau' = 1\nend\n"                                                \
  "jump when tau >= 1\n x+ = mod(x + 0.3, 1)\n tau+ = 0\nend\n"                                              \
  "option tspan = [0, 40.5]\nview\n plot = flows\nend\n"

static gboolean has_tick(HyWindow *window) {
  GtkWidget *tick = hy_test_lookup(window, GTK_TYPE_LABEL, "Verified");
  return tick && gtk_widget_get_width(tick) > 0;
}

static guint count_marked_pixels(HyWindow *window) {
  g_autoptr(cairo_surface_t) image = hy_test_capture(hy_test_find(window, HY_TYPE_PLOT_AREA, NULL));
  return hy_test_count_color(image, hy_theme_get(HY_THEME_LIGHT)->doubt >> 8, 30);
}

static void set_first_parameter(HyWindow *window, double value) {
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_PARAMETER, 0, value);
}

static void test_tick_or_mark(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(STRETCH_AND_FOLD);
  HY_WAIT_UNTIL(has_tick(window));
  g_assert_cmpuint(count_marked_pixels(window), ==, 0);
  hy_test_screenshot(window, "verified");

  set_first_parameter(window, 3);
  hy_test_solved(window);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Not the true solution after t = "));
  GtkInscription *sentence = hy_test_find(window, GTK_TYPE_INSCRIPTION, "Not the true");
  g_assert_nonnull(strstr(gtk_inscription_get_text(sentence), "t\u00a0=\u00a0"));
  g_assert_false(has_tick(window));
  g_assert_cmpuint(count_marked_pixels(window), >, 100);
  hy_test_screenshot(window, "not-true");

  set_first_parameter(window, 0.6);
  hy_test_solved(window);
  g_assert_false(hy_test_shows_text(window, "Not the true"));
  g_assert_cmpuint(count_marked_pixels(window), ==, 0);
  HY_WAIT_UNTIL(has_tick(window));
}

static void test_map(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(
      "param r = 3.2\nstate x = 0.3\njump\n x+ = r * x * (1 - x)\nend\noption jspan = [0, 200]\n");
  HY_WAIT_UNTIL(has_tick(window));
  set_first_parameter(window, 4);
  hy_test_solved(window);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "amplified their rounding"));
  g_assert_false(has_tick(window));
  g_assert_cmpuint(count_marked_pixels(window), >, 100);
}

/* Once the solve is over, nothing else keeps the processor busy. */
static void await_check(HyWindow *window) {
  hy_test_solved(window);
  clock_t start = clock();
  HY_WAIT_UNTIL(clock() - start > CLOCKS_PER_SEC);
}

/* At the tolerance given, the spring has no effect on the steps. Followed closely, it would take hours. */
static void test_a_change_ends_the_check(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("param w = 1e9\nstate x = 0\nflow\n x' = 1 + 1e-4 * sin(w * t)\nend\n"
                          "option reltol = 1e-2\noption abstol = 1e-4\noption method = 'rk4'\n");
  await_check(window);
  set_first_parameter(window, 1);
  hy_test_solved(window);
  HY_WAIT_UNTIL(has_tick(window));

  /* So does closing the window. */
  set_first_parameter(window, 1e9);
  await_check(window);
}

static void test_sliding(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("state x = 2\nflow\n x' = -sign(x)\nend\noption tspan = [0, 5]\n");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Slides along a switching surface from t = 2 to 5"));
  hy_test_click(window, "Details");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "sliding for t in [2, 5]"));
}

static void test_measures_and_claims(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("param a = 1\nstate x = 0\nflow\n x' = a\nend\nstop full when x >= 4\n"
                          "measure twice = max of 2 * x\nassert tf > 3\noption tspan = [0, 10]\n");
  hy_test_click(window, "Details");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "twice = 8") && hy_test_shows_text(window, "No jumps."));
  g_assert_true(hy_test_shows_text(window, "Stopped at t = 4: “full”"));
  /* A stop may be a crash, so it gets no tick. */
  GtkWidget *bar = hy_test_find(window, HY_TYPE_SUMMARY_BAR, NULL);
  g_assert_false(gtk_widget_has_css_class(hy_test_find(bar, GTK_TYPE_IMAGE, NULL), "success"));
  g_assert_null(hy_test_lookup(window, GTK_TYPE_BUTTON, "Show in Editor"));
  set_first_parameter(window, 2);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "1 assertion fails"));
  g_assert_true(hy_test_shows_text(window, "Line 8: "));
  hy_test_screenshot(window, "failed-claim");
  hy_test_click(window, "Show in Editor");
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(hy_test_find(window, GTK_TYPE_TEXT_VIEW, NULL));
  GtkTextIter cursor;
  gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
  g_assert_cmpint(gtk_text_iter_get_line(&cursor), ==, 7);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/summary-bar/tick-or-mark", test_tick_or_mark);
  g_test_add_func("/summary-bar/a-change-ends-the-check", test_a_change_ends_the_check);
  g_test_add_func("/summary-bar/measures-and-claims", test_measures_and_claims);
  g_test_add_func("/summary-bar/map", test_map);
  g_test_add_func("/summary-bar/sliding", test_sliding);
  return g_test_run();
}
