/* The real window follows the files that a model is read from, and exports neither over them nor too soon. */
#include <glib/gstdio.h>

#include "arc/hy-arc-files.h"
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

/* The first jump is at t = b.k / (a.k + 0.5). */
#define GAINS "a.k = 1;\nb.k = 3;\n"
#define SWAPPED_GAINS "b.k = 3;\na.k = 1;\n"
#define SOLVE "HyEQsolver(@(x) a.k + x^0 * 0.5, @(x) 0, @(x) 1, @(x) x >= b.k, 0, [0 20], [0 2], 1);\n"

static void rewrite_script(HyWindow *window, HyScratch *scratch, const char *text) {
  HyDocument *document = hy_window_get_document(window);
  g_autoptr(HyModel) before = hy_model_ref(hy_document_get_model(document));
  hy_scratch_write(scratch, "run.m", text);
  HY_WAIT_UNTIL(hy_document_get_model(document) != before);
  hy_test_solved(window);
}

/* As the first release saved it. */
static void test_settings_without_anchors(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "run.m", GAINS SOLVE);
  g_autoptr(HyTestWindow) window =
      hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", "% run\n\nuse 'run.m'\n\nset k_2 = 6\n"));
  hy_test_assert_first_jump(window, 4);
  rewrite_script(window, scratch, "% No name moves.\n" GAINS SOLVE);
  g_assert_false(hy_test_is_modified(window));
  rewrite_script(window, scratch, SWAPPED_GAINS SOLVE);
  hy_test_assert_first_jump(window, 4);
  g_assert_true(hy_test_is_modified(window));
  hy_test_activate(window, "save", NULL);
  hy_assert_matches(hy_scratch_read(scratch, "a.hyarc"), "set k_2 = 6  % only for run.m: b.k = ");
  hy_test_assert_first_jump(window, 4);
}

static void test_added_anchor_can_be_deleted(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "run.m", GAINS SOLVE);
  g_autoptr(HyTestWindow) window =
      hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", "use 'run.m'\noutput y = k_2 * x\n"));
  HyDocument *document = hy_window_get_document(window);
  hy_scratch_write(scratch, "run.m", "a.k = 1;\nc.k = 6;\nb = c;\n" SOLVE);
  HY_WAIT_UNTIL(hy_document_get_stale(document));
  hy_assert_matches(hy_document_get_problem(document)->message, "“k_2” was saved for");
  hy_test_activate(window, "undo", NULL);
  hy_test_assert_first_jump(window, 4);
  g_assert_false(hy_test_is_modified(window));
}

static void test_plots_follow_their_numbers(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *script = hy_scratch_write(scratch, "run.m", GAINS SOLVE);
  g_autoptr(HyTestWindow) window = hy_test_window_on(script);
  HyDocument *document = hy_window_get_document(window);
  hy_document_set_view(document, "show", "x / k_2, k * x");
  hy_document_set_view(document, "vary", "k_2=1:2:3");
  rewrite_script(window, scratch, SWAPPED_GAINS SOLVE);
  g_assert_cmpstr(hy_document_get_view(document, "show"), ==, "x / k, k_2 * x");
  g_assert_cmpstr(hy_document_get_view(document, "vary"), ==, "k=1:2:3");

  rewrite_script(window, scratch, "b.m = 3;\na.k = 1;\nb.k = b.m;\n" SOLVE);
  g_assert_null(hy_document_get_view(document, "vary"));
  HY_WAIT_UNTIL(hy_test_shows_text(window, "is gone from the script"));
  rewrite_script(window, scratch, GAINS SOLVE);
  g_assert_cmpstr(hy_document_get_view(document, "vary"), ==, "k_2=1:2:3");

  hy_test_activate(window, "open-bundled", g_variant_new_string("bouncing-ball"));
  hy_test_solved(window);
  hy_scratch_write(scratch, "run.m", SWAPPED_GAINS SOLVE);
  hy_test_activate(window, "open-path", g_variant_new_bytestring(script));
  hy_test_solved(window);
  g_assert_cmpstr(hy_document_get_view(document, "show"), ==, "x / k, k_2 * x");
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/own-files/changed-mat-file", test_changed_mat_file);
  g_test_add_func("/own-files/mat-file-that-comes-later", test_mat_file_that_comes_later);
  g_test_add_func("/own-files/export-over-an-input", test_export_over_an_input);
  g_test_add_func("/own-files/export-waits-for-the-solve", test_export_waits_for_the_solve);
  g_test_add_func("/own-files/no-export-of-an-older-model", test_no_export_of_an_older_model);
  g_test_add_func("/own-files/settings-without-anchors", test_settings_without_anchors);
  g_test_add_func("/own-files/added-anchor-can-be-deleted", test_added_anchor_can_be_deleted);
  g_test_add_func("/own-files/plots-follow-their-numbers", test_plots_follow_their_numbers);
  return g_test_run();
}
