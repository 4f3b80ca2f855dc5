/* The real window follows the files that a model is read from, and exports neither over them nor too soon. */
#include <glib/gstdio.h>

#include "hy-arc-files.h"
#include "hy-test-editor.h"

static HyWindow *window_on_data(HyScratch *scratch) {
  hy_test_write_mat(hy_scratch_path(scratch, "data.mat"), 2);
  HyWindow *window = hy_test_window_on(hy_scratch_write(scratch, "run.m", HY_TEST_LOADING_SCRIPT));
  hy_test_assert_first_jump(window, 2);
  return window;
}

static void test_changed_mat_file(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = window_on_data(scratch);
  HyDocument *document = hy_window_get_document(window);
  hy_test_write_mat(hy_scratch_path(scratch, "data.mat"), 3);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "“data.mat” changed on the disk"));
  hy_test_assert_first_jump(window, 3);

  g_assert_no_errno(g_unlink(hy_scratch_path(scratch, "data.mat")));
  HY_WAIT_UNTIL(hy_document_get_stale(document));
  hy_test_write_mat(hy_scratch_path(scratch, "data.mat"), 4);
  HY_WAIT_UNTIL(!hy_document_get_stale(document));
  hy_test_assert_first_jump(window, 4);
}

static void test_mat_file_that_comes_later(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window =
      hy_test_window_on(hy_scratch_write(scratch, "run.m", HY_TEST_LOADING_SCRIPT));
  g_assert_null(hy_test_solved(window));
  hy_test_write_mat(hy_scratch_path(scratch, "data.mat"), 4);
  HY_WAIT_UNTIL(hy_test_solved(window) != NULL);
  hy_test_assert_first_jump(window, 4);
}

static void assert_refused(HyWindow *window, const char *action, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GBytes) before = g_file_load_bytes(file, NULL, NULL, NULL);
  hy_test_activate(window, action, NULL);
  hy_test_choose_file(path);
  HY_WAIT_UNTIL(hy_test_shows_text(hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL), "would be lost"));
  hy_test_answer("Could Not Export", "Close");
  g_autoptr(GBytes) after = g_file_load_bytes(file, NULL, NULL, NULL);
  g_assert_true(g_bytes_equal(before, after));
}

static void test_export_over_an_input(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = window_on_data(scratch);
  assert_refused(window, "export-mat", hy_scratch_path(scratch, "data.mat"));
  assert_refused(window, "export-csv", hy_scratch_path(scratch, "run.m"));

  const char *measured = hy_scratch_write(scratch, "measured.csv", "t,j,y,z\n0,0,1,1\n1,0,2,2\n");
  hy_test_activate(window, "open-path", g_variant_new_bytestring(measured));
  HY_WAIT_UNTIL(hy_test_shows_text(window, "is shown alone"));
  assert_refused(window, "export-csv", measured);

  const char *model = hy_scratch_write(scratch, "ball.txt", HY_TEST_BALL);
  hy_test_activate(window, "open-path", g_variant_new_bytestring(model));
  hy_test_solved(window);
  assert_refused(window, "export-csv", model);
}

static void set_end(HyWindow *window, double t) {
  g_assert_true(hy_document_set_option(hy_window_get_document(window), HY_OPTION_TSPAN,
                                       (HyOptionValue){NULL, (double[]){0, t}, 2}, NULL));
}

static void test_export_waits_for_the_solve(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_SLOW);
  set_end(window, 1e12);
  hy_test_activate(window, "export-csv", NULL);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "as soon as the solution is ready"));
  set_end(window, 2);
  hy_test_choose_file(hy_scratch_path(scratch, "arc.csv"));
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Exported"));
  g_autoptr(HyArc) arc = hy_arc_read_csv(hy_scratch_path(scratch, "arc.csv"), NULL, NULL);
  g_assert_cmpfloat(hy_arc_t(arc, arc->n_rows - 1), ==, 2);

  set_end(window, 1e12);
  hy_test_activate(window, "copy-figure", NULL);
  hy_test_activate(window, "cancel", NULL);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Not exported: the solve was cancelled"));
}

static void test_no_export_of_an_older_model(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_edit(window, "-gamma", "-gamma *");
  hy_test_activate(window, "export-csv", NULL);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Not exported: the plots show an older solution"));
  hy_test_discard(window);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/own-files/changed-mat-file", test_changed_mat_file);
  g_test_add_func("/own-files/mat-file-that-comes-later", test_mat_file_that_comes_later);
  g_test_add_func("/own-files/export-over-an-input", test_export_over_an_input);
  g_test_add_func("/own-files/export-waits-for-the-solve", test_export_waits_for_the_solve);
  g_test_add_func("/own-files/no-export-of-an-older-model", test_no_export_of_an_older_model);
  return g_test_run();
}
