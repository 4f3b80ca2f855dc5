#include "app/document/hy-lesson-state.h"
#include "hy-test-gui.h"
#include "hy-test-models.h"
#include "hy-test.h"
#include "model/hy-write-back.h"

static const HyArc *solved(HyDocument *document) {
  HY_WAIT_UNTIL(!hy_document_get_busy(document));
  return hy_document_get_solution(document)->arc;
}

static HyDocument *document_with(const char *text) {
  HyDocument *document = hy_document_new();
  hy_document_open_text(document, text, NULL, FALSE);
  solved(document);
  return document;
}

static void edit(HyDocument *document, const char *old, const char *new) {
  g_autoptr(GString) text = g_string_new(hy_document_get_text(document));
  g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
  hy_document_set_text(document, text->str);
}

static void assert_ball(HyDocument *document, double gamma, double lambda, double h) {
  const HyArc *arc = solved(document);
  hy_assert_close(hy_arc_t(arc, arc->jump_rows[2]), hy_test_ball_jump_time(gamma, lambda, h, 3), 1e-8);
}

static void count(guint *calls) {
  (*calls)++;
}

static void test_changes_in_one_turn_solve_once(void) {
  g_autoptr(HyDocument) document = document_with(HY_TEST_BALL);
  guint solutions = 0;
  g_signal_connect_swapped(document, "solution-changed", G_CALLBACK(count), &solutions);
  g_assert_cmpstr(hy_document_get_title(document), ==, "Test ball");
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 0.5);
  hy_document_set_value(document, HY_SLOT_INITIAL_STATE, 0, 4);
  assert_ball(document, 9.8, 0.5, 4);
  g_assert_cmpuint(solutions, ==, 1);
  g_assert_false(hy_document_get_modified(document));
}

static void test_values_survive_edits(void) {
  g_autoptr(HyDocument) document = document_with(HY_TEST_BALL);
  hy_document_set_value(document, HY_SLOT_PARAMETER, 0, 3);
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 0.5);
  edit(document, "param gamma", "param unused = 1\nparam gamma");
  assert_ball(document, 3, 0.5, 1);
  edit(document, "lambda = 0.9", "lambda = 0.7");
  assert_ball(document, 3, 0.7, 1);
  g_assert_true(hy_document_get_modified(document));
}

static void test_error_keeps_the_solution(void) {
  g_autoptr(HyDocument) document = document_with(HY_TEST_BALL);
  edit(document, "-gamma", "-gama");
  assert_ball(document, 9.8, 0.9, 1);
  g_assert_true(hy_document_get_stale(document));
  hy_assert_matches(hy_document_get_problem(document)->message, "gama");
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 0.5);
  assert_ball(document, 9.8, 0.5, 1);
  edit(document, "-gama", "-2 * gamma");
  assert_ball(document, 19.6, 0.5, 1);
  g_assert_false(hy_document_get_stale(document));
}

static void test_failed_open_changes_nothing(void) {
  g_autoptr(HyDocument) document = document_with(HY_TEST_BALL);
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(GFile) file = g_file_new_for_path(hy_scratch_path(scratch, "absent.hyarc"));
  g_autoptr(GError) error = NULL;
  g_assert_false(hy_document_open_file(document, file, &error));
  g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  g_assert_false(hy_document_open_bundled(document, "absent", NULL));
  g_assert_cmpstr(hy_document_get_text(document), ==, HY_TEST_BALL);
  assert_ball(document, 9.8, 0.9, 1);
}

static void test_view_follows_the_text(void) {
  g_autoptr(HyDocument) document = document_with(HY_TEST_BALL "view\n plot = phase\n logy = true\nend\n");
  g_assert_cmpstr(hy_document_get_view(document, "plot"), ==, "phase");
  hy_document_set_view(document, "plot", "flows");
  edit(document, "logy = true", "show = h");
  solved(document);
  g_auto(GStrv) keys = hy_document_dup_view_keys(document);
  g_assert_cmpstrv(keys, ((const char *[]){"plot", "show", NULL}));
  g_assert_cmpstr(hy_document_get_view(document, "plot"), ==, "flows");
  hy_document_open_text(document, HY_TEST_BALL, NULL, FALSE);
  g_assert_null(hy_document_get_view(document, "plot"));
  g_assert_null(hy_document_get_solution(document));
}

static void test_saving_keeps_the_arc(void) {
  g_autoptr(HyDocument) document = document_with(HY_TEST_BALL);
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 0.5);
  g_autoptr(HyArc) arc = hy_arc_ref((HyArc *)solved(document));
  g_autofree char *text =
      hy_model_write_back(hy_document_get_model(document), hy_document_get_settings(document), NULL, NULL);
  g_autoptr(GFile) file = g_file_new_for_path(hy_scratch_write(scratch, "ball.hyarc", text));
  hy_document_mark_saved(document, file, text);
  g_assert_true(solved(document) == arc);
  g_assert_true(hy_document_get_solution(document)->model == hy_document_get_model(document));
}

static void start_endless_solve(HyDocument *document) {
  double t, j;
  g_assert_true(
      hy_document_set_option(document, HY_OPTION_TSPAN, (HyOptionValue){NULL, (double[]){0, 1e12}, 2}, NULL));
  HY_WAIT_UNTIL(hy_document_get_progress(document, &t, &j) && t > 0);
}

static void test_newer_request_ends_a_long_solve(void) {
  g_autoptr(HyDocument) document = document_with(HY_TEST_SLOW);
  guint solutions = 0;
  g_signal_connect_swapped(document, "solution-changed", G_CALLBACK(count), &solutions);
  start_endless_solve(document);
  hy_document_unset_option(document, HY_OPTION_TSPAN);
  g_assert_cmpint(solved(document)->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
  g_assert_cmpuint(solutions, ==, 1);
  /* And it is freed in the middle of one. */
  start_endless_solve(document);
}

static void test_cursors(void) {
  g_autoptr(HyDocument) document = hy_document_new();
  double t, j;
  hy_document_set_cursor(document, HY_CURSOR_PLAYBACK, 1, 2);
  hy_document_set_cursor(document, HY_CURSOR_POINTER, 3, 4);
  g_assert_cmpint(hy_document_get_cursor(document, &t, &j), ==, HY_CURSOR_POINTER);
  g_assert_cmpfloat(t, ==, 3);
  hy_document_clear_cursor(document, HY_CURSOR_POINTER);
  g_assert_cmpint(hy_document_get_cursor(document, &t, &j), ==, HY_CURSOR_PLAYBACK);
  g_assert_cmpfloat(j, ==, 2);
}

static void test_lesson_gives_the_choices_back(void) {
  g_autoptr(HyDocument) document = document_with(HY_TEST_BALL);
  HyLessonState *lesson = hy_lesson_state_of(document);
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 0.5);
  hy_document_set_view(document, "plot", "phase");
  hy_lesson_state_set_step(lesson, "first");
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 0.7);
  hy_lesson_state_set_step(lesson, "second");
  hy_document_set_view(document, "plot", "jumps");
  assert_ball(document, 9.8, 0.7, 1);
  hy_lesson_state_set_step(lesson, NULL);
  assert_ball(document, 9.8, 0.5, 1);
  g_assert_cmpstr(hy_document_get_view(document, "plot"), ==, "phase");

  hy_lesson_state_set_step(lesson, "first");
  hy_lesson_state_set_featured(lesson, (const char *[]){"lambda", NULL});
  hy_document_open_text(document, HY_TEST_BALL, NULL, FALSE);
  g_assert_null(hy_lesson_state_get_step(lesson));
  g_assert_null(hy_lesson_state_get_featured(lesson));
  assert_ball(document, 9.8, 0.9, 1);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/document/changes-in-one-turn-solve-once", test_changes_in_one_turn_solve_once);
  g_test_add_func("/document/values-survive-edits", test_values_survive_edits);
  g_test_add_func("/document/error-keeps-the-solution", test_error_keeps_the_solution);
  g_test_add_func("/document/failed-open-changes-nothing", test_failed_open_changes_nothing);
  g_test_add_func("/document/view-follows-the-text", test_view_follows_the_text);
  g_test_add_func("/document/saving-keeps-the-arc", test_saving_keeps_the_arc);
  g_test_add_func("/document/newer-request-ends-a-long-solve", test_newer_request_ends_a_long_solve);
  g_test_add_func("/document/cursors", test_cursors);
  g_test_add_func("/document/lesson-gives-the-choices-back", test_lesson_gives_the_choices_back);
  return g_test_run();
}
