/* Pick a model, move a slider, see the solution, export it. Meson runs this once more with a decimal comma.
 */
#include <locale.h>

#include "arc/hy-arc-files.h"
#include "hy-test-models.h"
#include "hy-test-window.h"
#include "hy-test.h"
#include "plot/hy-theme.h"

static cairo_surface_t *capture_plot(HyWindow *window) {
  return hy_test_capture(hy_test_find(window, GTK_TYPE_GL_AREA, NULL));
}

static void assert_shows_arc(cairo_surface_t *image) {
  const HyTheme *theme = hy_theme_get(HY_THEME_LIGHT);
  g_assert_cmpuint(hy_test_count_color(image, theme->flow >> 8, 30), >, 300);
  g_assert_cmpuint(hy_test_count_color(image, theme->jump >> 8, 30), >, 100);
}

static void test_pick_and_drag(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_SLOW);
  hy_test_click(window, "Models");
  hy_test_enter(NULL, "Search models", "bouncing-ball");
  hy_test_solved(window);
  g_assert_cmpstr(hy_document_get_bundled_name(hy_window_get_document(window)), ==, "bouncing-ball");

  /* The figures of the HyEQ Toolbox's tutorial. */
  static const char *const typed[][2] = {{"Value of gamma", "3.72"}, {"Value of lambda", "0.8"},
                                         {"Value of h", "10"},       {"Value of v", "0"},
                                         {"End of tspan", "20"},     {"End of jspan", "30"}};
  for (gsize i = 0; i < G_N_ELEMENTS(typed); i++)
    hy_test_enter(window, typed[i][0], typed[i][1]);
  hy_test_click(window, "Details");
  hy_test_solved(window);
  g_assert_true(hy_test_shows_text(window, "14 jumps"));
  g_assert_true(hy_test_shows_text(window, "shortest 0.1515"));
  g_assert_true(hy_test_shows_text(window, "2.3187,"));
  g_autoptr(cairo_surface_t) before = capture_plot(window);
  assert_shows_arc(before);

  /* With lambda = 1 the ball lands at odd multiples of 2.3187: four times by t = 20. */
  GtkWidget *slider = hy_test_find(window, GTK_TYPE_SCALE, "lambda");
  int width = gtk_widget_get_width(slider), middle = gtk_widget_get_height(slider) / 2;
  hy_test_point(slider, width / 2.0, middle, "mousedown 1");
  HY_WAIT_UNTIL(gtk_range_get_value(GTK_RANGE(slider)) < 0.7);
  hy_test_point(slider, width + 25, middle, "mouseup 1");
  HY_WAIT_UNTIL(gtk_range_get_value(GTK_RANGE(slider)) == 1);
  g_assert_cmpuint(hy_test_solved(window)->n_jumps, ==, 4);
  g_assert_false(hy_test_shows_text(window, "14 jumps"));
  g_assert_true(hy_test_shows_text(window, "4 jumps"));
  g_autoptr(cairo_surface_t) after = capture_plot(window);
  assert_shows_arc(after);
  g_assert_cmpuint(hy_test_count_differences(before, after), >, 2000);
}

static void test_statements(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  /* sqrt(2 / 9.8) (1 + 0.9) / (1 - 0.9) */
  g_assert_true(hy_test_shows_text(window, "Zeno: infinitely many jumps accumulate at t = 8.5833"));
  g_autoptr(GString) text = g_string_new(HY_TEST_BALL);
  g_string_replace(text, " && v <= 0", "", 1);
  g_string_replace(text, "[0, 20]", "[0, 200]", 1);
  hy_document_set_text(hy_window_get_document(window), text->str);
  hy_test_solved(window);
  g_assert_true(hy_test_shows_text(window, "Stuck at t = 0.4518"));
  hy_test_screenshot(window, "stuck");

  hy_document_set_text(hy_window_get_document(window),
                       "state x = 1\nflow, end\njump when t >= 2, x+ = x / (x - 1); end");
  hy_test_solved(window);
  g_assert_true(hy_test_shows_text(window, "The state becomes infinite at t = 2"));
  hy_test_click(window, "Details");
  g_assert_true(hy_test_shows_text(window, "1 jump. "));
  g_assert_false(hy_test_shows_text(window, "at t = 2."));
}

static void start_endless_solve(HyWindow *window) {
  hy_test_enter(window, "End of tspan", "1e12");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "of 1e+12"));
}

static void assert_cancelled(HyWindow *window) {
  const HyArc *arc = hy_test_solved(window);
  g_assert_cmpint(arc->cause, ==, HY_CAUSE_CANCELED);
  g_assert_cmpfloat(hy_arc_t(arc, arc->n_rows - 1), >, 1);
  g_assert_null(hy_test_lookup(GTK_WIDGET(window), GTK_TYPE_PROGRESS_BAR, NULL));
}

static void test_cancel(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_SLOW);
  start_endless_solve(window);
  hy_test_screenshot(window, "progress");
  hy_test_click(window, "Cancel");
  assert_cancelled(window);

  hy_test_enter(window, "Value of w", "2");
  gtk_widget_grab_focus(hy_test_find(window, GTK_TYPE_ENTRY, "Value of w"));
  hy_test_find(window, GTK_TYPE_PROGRESS_BAR, "Progress in t");
  hy_test_press(window, "Escape");
  assert_cancelled(window);
}

static void test_close_during_a_solve(void) {
  HyWindow *window = hy_test_window_with(HY_TEST_SLOW);
  start_endless_solve(window);
  gpointer document = hy_window_get_document(window);
  g_object_add_weak_pointer(document, &document);
  gtk_window_close(GTK_WINDOW(window));
  HY_WAIT_UNTIL(!document);
}

static void export(HyWindow *window, const char *action, const char *path) {
  hy_test_activate(window, action, NULL);
  if (g_str_equal(action, "export-figure"))
    hy_test_click(NULL, "Export…");
  hy_test_choose_file(path);
  HY_WAIT_UNTIL(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void test_export(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_enter(window, "Value of lambda", "0,75");
  const HyArc *shown = hy_test_solved(window);

  g_autoptr(GError) error = NULL;
  export(window, "export-csv", hy_scratch_path(scratch, "ball.csv"));
  hy_assert_matches(hy_scratch_read(scratch, "ball.csv"), "^t,j,h,v\n0,0,1,0\n[0-9]\\.[0-9]");
  g_autoptr(HyArc) read = hy_arc_read_csv(hy_scratch_path(scratch, "ball.csv"), NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpmem(read->rows, read->n_rows * read->stride * sizeof(double), shown->rows,
                  shown->n_rows * shown->stride * sizeof(double));
  hy_assert_close(hy_arc_t(read, read->jump_rows[4]), hy_test_ball_jump_time(9.8, 0.75, 1, 5), 1e-8);

  export(window, "export-figure", hy_scratch_path(scratch, "ball.png"));
  g_autoptr(cairo_surface_t) image =
      cairo_image_surface_create_from_png(hy_scratch_path(scratch, "ball.png"));
  g_assert_cmpint(cairo_surface_status(image), ==, CAIRO_STATUS_SUCCESS);
  assert_shows_arc(image);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  /* The numbers of that locale, with the messages that the tests know. */
  setlocale(LC_MESSAGES, "C");
  g_assert_cmpstr(localeconv()->decimal_point, ==, g_getenv("HYARC_LOCALE") ? "," : ".");
  g_test_add_func("/main-job/pick-and-drag", test_pick_and_drag);
  g_test_add_func("/main-job/statements", test_statements);
  g_test_add_func("/main-job/cancel", test_cancel);
  g_test_add_func("/main-job/close-during-a-solve", test_close_during_a_solve);
  g_test_add_func("/main-job/export", test_export);
  return g_test_run();
}
