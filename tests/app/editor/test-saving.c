/* Saving from the real window, and all that can go wrong with the file. */
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "hy-test-editor.h"

#include "app/editor/hy-edited-file.h"

#define NOBODY 65534

static void save(HyWindow *window) {
  hy_test_solved(window);
  hy_test_activate(window, "save", NULL);
}

static void wait_for_file(const char *path) {
  HY_WAIT_UNTIL(g_file_test(path, G_FILE_TEST_EXISTS));
}

static void test_save_and_reopen(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_with("");
  HyDocument *document = hy_window_get_document(window);
  hy_test_activate(window, "open-bundled", g_variant_new_string("bouncing-ball"));
  hy_test_solved(window);
  hy_test_edit(window, "% Bouncing ball", "% My ball");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "your own copy"));
  hy_test_solved(window);
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 1 / 1.7);
  g_assert_true(
      hy_document_set_option(document, HY_OPTION_TSPAN, (HyOptionValue){NULL, (double[]){0, 1.5}, 2}, NULL));
  hy_document_set_view(document, "plot", "phase");
  g_autoptr(HyArc) arc = hy_arc_ref((HyArc *)hy_test_solved(window));
  g_autofree char *typed = g_strdup(hy_document_get_text(document));

  hy_test_press(window, "ctrl+s");
  hy_test_choose_file(hy_scratch_path(scratch, "mine"));
  wait_for_file(hy_scratch_path(scratch, "mine.hyarc"));
  g_assert_false(hy_test_is_modified(window));
  g_assert_true(hy_test_buffer_has(window, hy_scratch_read(scratch, "mine.hyarc")));

  g_autoptr(HyTestWindow) reopened = hy_test_window_on(hy_scratch_path(scratch, "mine.hyarc"));
  const HyArc *again = hy_test_solved(reopened);
  g_assert_cmpmem(again->rows, again->n_rows * again->stride * sizeof(double), arc->rows,
                  arc->n_rows * arc->stride * sizeof(double));
  g_assert_cmpstr(hy_document_get_view(hy_window_get_document(reopened), "plot"), ==, "phase");

  gtk_text_buffer_undo(hy_test_buffer(window));
  g_assert_cmpstr(hy_document_get_text(document), ==, typed);
  hy_test_discard(window);
}

static void test_only_the_value_changes(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(
      scratch, "old.hyarc", "% Caf\xe9\r\nparam  a = 1\t% gain\r\nstate x = 0\r\nflow\r\n x' = a\r\nend"));
  hy_test_enter(window, "Value of a", "7");
  hy_test_edit(window, "state", "% pasted\r\nstate");
  /* At once, while the edit is still being compiled. */
  hy_test_activate(window, "save", NULL);
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
  g_assert_cmpstr(hy_scratch_read(scratch, "old.hyarc"), ==,
                  "% Caf\xe9\r\nparam  a = 7\t% gain\r\n% pasted\r\nstate x = 0\r\nflow\r\n x' = a\r\nend");
}

static void test_errors_and_lesson_steps_save_the_text_alone(void) {
  static const char text[] = HY_TEST_BALL "step soft\n set lambda = 0.5\n view\n  plot = jumps\n end\nend\n";
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", text));
  hy_test_activate(window, "next-step", NULL);
  save(window);
  g_assert_cmpstr(hy_scratch_read(scratch, "a.hyarc"), ==, text);
  hy_test_edit(window, "state v = 0", "state v = (");
  save(window);
  hy_assert_matches(hy_scratch_read(scratch, "a.hyarc"), "state v = \\(\n");
}

static void test_closing_and_switching_ask(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  HyWindow *window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  hy_test_edit(window, "It bounces", "Typed");
  hy_test_activate(window, "open-bundled", g_variant_new_string("bouncing-ball"));
  hy_test_answer("Save Your Changes?", "Cancel");
  g_assert_true(hy_test_buffer_has(window, "Typed"));
  g_object_add_weak_pointer(G_OBJECT(window), (gpointer *)&window);
  gtk_window_close(GTK_WINDOW(window));
  hy_test_answer("Save Your Changes?", "Save");
  HY_WAIT_UNTIL(g_atomic_pointer_get(&window) == NULL);
  hy_assert_matches(hy_scratch_read(scratch, "a.hyarc"), "Typed");
}

static void assert_rescued(HyWindow *window, HyScratch *scratch) {
  g_autoptr(HyScratch) elsewhere = hy_scratch_new();
  g_assert_cmpstr(hy_scratch_read(scratch, "a.hyarc"), ==, HY_TEST_BALL);
  g_assert_cmpuint(hy_scratch_count(scratch), ==, 1);
  g_assert_true(hy_test_is_modified(window));
  hy_test_answer("Could Not Save", "Elsewhere");
  hy_test_choose_file(hy_scratch_path(elsewhere, "b.hyarc"));
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
  hy_assert_matches(hy_scratch_read(elsewhere, "b.hyarc"), "Typed");
  hy_test_activate(window, "open-bundled", g_variant_new_string("bouncing-ball"));
}

static void test_read_only_folder(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  hy_test_edit(window, "It bounces", "Typed");
  hy_test_solved(window);
  /* Permissions do not bind root. */
  gboolean is_root = geteuid() == 0;
  g_assert_no_errno(g_chmod(hy_scratch_path(scratch, ""), 0555));
  g_assert_no_errno(is_root ? seteuid(NOBODY) : 0);
  hy_test_activate(window, "save", NULL);
  g_assert_no_errno(is_root ? seteuid(0) : 0);
  g_assert_no_errno(g_chmod(hy_scratch_path(scratch, ""), 0700));
  HY_WAIT_UNTIL(hy_test_shows_text(hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL), "Permission denied"));
  assert_rescued(window, scratch);
}

static void test_full_disk(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  hy_test_edit(window, "It bounces", "Typed");
  hy_test_solved(window);
  /* The write stops part of the way, as it does when the disk fills. */
  struct rlimit usual;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &usual));
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max}));
  hy_test_activate(window, "save", NULL);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &usual));
  assert_rescued(window, scratch);
}

static void test_vanished_file(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "gone/a.hyarc", HY_TEST_BALL);
  g_autoptr(HyTestWindow) window = hy_test_window_on(path);
  hy_test_buffer(window);
  g_assert_no_errno(g_unlink(path));
  HY_WAIT_UNTIL(hy_test_is_modified(window) && hy_test_shows_text(window, "no longer on the disk"));
  save(window);
  g_assert_cmpstr(hy_scratch_read(scratch, "gone/a.hyarc"), ==, HY_TEST_BALL);

  g_assert_no_errno(g_unlink(path));
  g_assert_no_errno(g_rmdir(hy_scratch_path(scratch, "gone")));
  save(window);
  hy_test_answer("Could Not Save", "Cancel");
  g_assert_true(hy_test_is_modified(window));
  hy_test_discard(window);
}

static void test_conflict_outlasts_an_absence(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *path = hy_scratch_write(scratch, "a.hyarc", "% Original\n");
  g_autoptr(HyEditedFile) file = hy_edited_file_open(path, TRUE);
  hy_edited_file_set_text(file, "% Mine\n");
  hy_scratch_write(scratch, "a.hyarc", "% Theirs\n");
  hy_edited_file_check(file);
  g_assert_no_errno(g_unlink(path));
  hy_edited_file_check(file);
  g_assert_cmpint(hy_edited_file_get_state(file), ==, HY_FILE_VANISHED);
  hy_scratch_write(scratch, "a.hyarc", "% Theirs\n");
  hy_edited_file_check(file);
  g_assert_cmpint(hy_edited_file_get_state(file), ==, HY_FILE_CONFLICTS);
}

static void test_another_editor(void) {
  static const char timer[] = "state x = 0\nflow\n x' = 1\nend\njump when x >= 2\n x+ = 0\nend\n";
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  hy_scratch_write(scratch, "a.hyarc", timer);
  HY_WAIT_UNTIL(g_str_equal(hy_document_get_text(hy_window_get_document(window)), timer));
  hy_test_assert_first_jump(window, 2);
  g_assert_false(hy_test_is_modified(window));

  hy_test_edit(window, ">= 2", ">= 3");
  hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "you have unsaved edits"));
  hy_test_screenshot(window, "conflict");
  hy_test_assert_first_jump(window, 3);
  save(window);
  hy_test_answer("Overwrite the File?", "Cancel");
  hy_test_click(window, "Reload");
  HY_WAIT_UNTIL(hy_test_buffer_has(window, HY_TEST_BALL));
  gtk_text_buffer_undo(hy_test_buffer(window));
  hy_test_assert_first_jump(window, 3);

  /* Saved before the change could be reported. */
  hy_scratch_write(scratch, "a.hyarc", timer);
  hy_test_activate(window, "save", NULL);
  hy_test_answer("Overwrite the File?", "Overwrite");
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
  hy_assert_matches(hy_scratch_read(scratch, "a.hyarc"), ">= 3");
}

#define RUN_M "period = 3;\nHyEQsolver(@f, @(x) 0, @(x) 1, @(x) x >= period, 0, [0 10], [0 9], 1);\n"
#define F_M(rate) "function v = f(x) % \xb5m\r\nv = " rate ";\r\nend\r\n"

static void test_hyeq_files(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *f = hy_scratch_write(scratch, "f.m", F_M("1"));
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "run.m", RUN_M));
  hy_scratch_write(scratch, "f.m", F_M("2"));
  HY_WAIT_UNTIL(hy_test_solved(window)->n_jumps > 3);
  hy_test_assert_first_jump(window, 1.5);

  hy_document_show_source(hy_window_get_document(window), f, 1, 1);
  hy_test_edit(window, "v = 2", "v = speed");
  hy_test_find(window, GTK_TYPE_BUTTON, "f.m, line 2");
  hy_test_screenshot(window, "matlab");
  hy_test_edit(window, "speed", "3");
  hy_test_assert_first_jump(window, 1);
  g_assert_cmpstr(hy_scratch_read(scratch, "f.m"), ==, F_M("2"));
  save(window);
  g_assert_cmpstr(hy_scratch_read(scratch, "f.m"), ==, F_M("3"));
  g_assert_false(hy_test_is_modified(window));

  hy_test_solved(window);
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_PARAMETER, 0, 6);
  save(window);
  hy_test_choose_file(hy_scratch_path(scratch, "run.hyarc"));
  wait_for_file(hy_scratch_path(scratch, "run.hyarc"));
  hy_test_assert_first_jump(window, 2);
  g_assert_cmpstr(hy_scratch_read(scratch, "run.m"), ==, RUN_M);
  g_assert_cmpuint(
      g_list_model_get_n_items(gtk_drop_down_get_model(hy_test_find(window, GTK_TYPE_DROP_DOWN, "Files"))),
      ==, 3);
  g_autoptr(HyTestWindow) reopened = hy_test_window_on(hy_scratch_path(scratch, "run.hyarc"));
  hy_test_assert_first_jump(reopened, 2);
}

#define TIMER "param period = 2\nstate x = 0\nflow\n x' = 1\nend\njump when x >= period\n x+ = 0\nend\n"

/* The last model that compiled is then still the script's own. */
static void test_text_typed_while_the_script_is_broken(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "f.m", F_M("1"));
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "run.m", RUN_M));
  hy_scratch_write(scratch, "f.m", F_M("speed"));
  HY_WAIT_UNTIL(hy_document_get_stale(hy_window_get_document(window)));
  hy_test_activate(window, "save-as", NULL);
  hy_test_choose_file(hy_scratch_path(scratch, "run.hyarc"));
  wait_for_file(hy_scratch_path(scratch, "run.hyarc"));

  hy_document_show_source(hy_window_get_document(window), NULL, 1, 1);
  hy_test_edit(window, "use '", "% Typed\nuse '");
  save(window);
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
  hy_assert_matches(hy_scratch_read(scratch, "run.hyarc"), "% Typed");
}

static void test_formula_stays(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(
      hy_scratch_write(scratch, "a.hyarc", "param mass = 2\nparam weight = 9.8 * mass\n" TIMER));
  hy_test_enter(window, "Value of weight", "5");
  save(window);
  g_assert_cmpstr(hy_scratch_read(scratch, "a.hyarc"), ==,
                  "param mass = 2\nparam weight = 9.8 * mass\n" TIMER "\nset weight = 5\n");
}

static void test_undo_with_the_editor_never_opened(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", TIMER));
  HyDocument *document = hy_window_get_document(window);
  hy_test_enter(window, "Value of period", "3");
  save(window);
  g_autofree char *saved = g_strdup(hy_document_get_text(document));
  hy_assert_matches(saved, "period = 3");
  hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL);
  HY_WAIT_UNTIL(g_str_equal(hy_document_get_text(document), HY_TEST_BALL));
  hy_test_solved(window);

  hy_test_press(window, "ctrl+z");
  HY_WAIT_UNTIL(g_str_equal(hy_document_get_text(document), saved));
  hy_test_assert_first_jump(window, 3);
  g_assert_true(hy_test_buffer_has(window, saved));
  hy_test_press(window, "ctrl+z");
  HY_WAIT_UNTIL(g_str_equal(hy_document_get_text(document), TIMER));
  hy_test_assert_first_jump(window, 2);
  g_assert_false(gtk_text_buffer_get_can_undo(hy_test_buffer(window)));
  hy_test_discard(window);
}

static void test_undo_from_an_entry(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", TIMER));
  HyDocument *document = hy_window_get_document(window);
  GtkEditable *entry = hy_test_find(window, GTK_TYPE_ENTRY, "Value of period");
  gtk_widget_grab_focus(GTK_WIDGET(entry));
  gtk_editable_set_text(entry, "3");
  save(window);
  hy_test_assert_first_jump(window, 3);
  entry = hy_test_find(window, GTK_TYPE_ENTRY, "Value of period");
  gtk_editable_set_text(entry, "5");
  hy_test_press(window, "ctrl+z");
  HY_WAIT_UNTIL(g_str_equal(gtk_editable_get_text(entry), "3"));
  g_assert_false(hy_test_is_modified(window));
  hy_test_press(window, "ctrl+z");
  HY_WAIT_UNTIL(g_str_equal(hy_document_get_text(document), TIMER));
  hy_test_assert_first_jump(window, 2);
  hy_test_discard(window);
}

static void test_undo_a_reload_of_a_file_not_in_sight(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "f.m", F_M("1"));
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "run.m", RUN_M));
  hy_scratch_write(scratch, "f.m", F_M("2"));
  HY_WAIT_UNTIL(hy_test_solved(window)->n_jumps > 3);
  hy_test_activate(window, "undo", NULL);
  hy_test_assert_first_jump(window, 3);
  hy_test_discard(window);
}

static GtkWidget *type_without_enter(HyWindow *window, const char *name, const char *text) {
  GtkWidget *entry = hy_test_find(window, GTK_TYPE_ENTRY, name);
  gtk_widget_grab_focus(entry);
  gtk_editable_set_text(GTK_EDITABLE(entry), text);
  return entry;
}

static void test_value_typed_without_enter(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", TIMER));
  type_without_enter(window, "Value of period", "4");
  hy_test_press(window, "ctrl+s");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Saved"));
  hy_assert_matches(hy_scratch_read(scratch, "a.hyarc"), "period = 4\n");
  hy_test_assert_first_jump(window, 4);

  type_without_enter(window, "Value of period", "4 +");
  save(window);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "without the value that is marked in red"));
}

static void test_initial_state_of_a_class(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(
      hy_scratch_write(scratch, "Timer.m",
                       "classdef Timer < HybridSystem\nmethods\n"
                       "function y = flowMap(this, x)\ny = ones(size(x));\nend\n"
                       "function y = jumpMap(this, x)\ny = 0 * x;\nend\n"
                       "function y = flowSetIndicator(this, x)\ny = 1;\nend\n"
                       "function y = jumpSetIndicator(this, x)\ny = max(x) >= 3;\nend\nend\nend\n"));
  type_without_enter(window, "Initial state (x0)", "1, 2");
  hy_test_activate(window, "save", NULL);
  hy_test_choose_file(hy_scratch_path(scratch, "timer.hyarc"));
  wait_for_file(hy_scratch_path(scratch, "timer.hyarc"));
  hy_test_assert_first_jump(window, 1);
  hy_assert_matches(hy_scratch_read(scratch, "timer.hyarc"), "\nset x = \\[1; 2\\]\n");
  g_autoptr(HyTestWindow) reopened = hy_test_window_on(hy_scratch_path(scratch, "timer.hyarc"));
  hy_test_assert_first_jump(reopened, 1);
}

static void test_slider_keeps_its_number(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  hy_scratch_write(scratch, "f.m", F_M("0 * x + 0.5"));
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "run.m", RUN_M));
  HyDocument *document = hy_window_get_document(window);
  const HyVariable *rate = hy_variables_find(&hy_document_get_model(document)->system->parameters, "number1");
  hy_document_set_value(document, HY_SLOT_PARAMETER, rate->first_slot, 0.75);
  hy_test_assert_first_jump(window, 4);
  hy_scratch_write(scratch, "f.m", F_M("0.25 + 0 * x + 0.5"));
  HY_WAIT_UNTIL(hy_test_shows_text(window, "reloaded"));
  hy_test_assert_first_jump(window, 3);
}

/* 周期, in GBK. */
#define GBK "% \xd6\xdc\xc6\xda\n"

static void test_encoding_changes_only_when_asked(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", GBK TIMER));
  hy_test_edit(window, "state", "% λ\nstate");
  save(window);
  GtkWidget *dialog = hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL);
  HY_WAIT_UNTIL(hy_test_shows_text(dialog, "“λ” in line 3"));
  hy_test_screenshot(dialog, "encoding");
  hy_test_answer("Change the File’s Encoding?", "Cancel");
  g_assert_cmpstr(hy_scratch_read(scratch, "a.hyarc"), ==, GBK TIMER);
  g_assert_true(hy_test_is_modified(window));
  hy_test_edit(window, "λ", "lambda");
  save(window);
  hy_assert_matches(hy_scratch_read(scratch, "a.hyarc") + strlen(GBK), "% lambda\n");
  g_assert_true(g_str_has_prefix(hy_scratch_read(scratch, "a.hyarc"), GBK));
}

static void test_conversion_of_a_script(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  const char *f = hy_scratch_write(scratch, "f.m", F_M("1"));
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "run.m", RUN_M));
  hy_document_show_source(hy_window_get_document(window), f, 1, 1);
  hy_test_edit(window, "1;", "1; % λ");
  save(window);
  hy_test_answer("Change the File’s Encoding?", "Convert");
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
  g_assert_cmpstr(hy_scratch_read(scratch, "f.m"), ==, "function v = f(x) % µm\r\nv = 1; % λ\r\nend\r\n");
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/saving/save-and-reopen", test_save_and_reopen);
  g_test_add_func("/saving/only-the-value-changes", test_only_the_value_changes);
  g_test_add_func("/saving/errors-and-lesson-steps-save-the-text-alone",
                  test_errors_and_lesson_steps_save_the_text_alone);
  g_test_add_func("/saving/closing-and-switching-ask", test_closing_and_switching_ask);
  g_test_add_func("/saving/read-only-folder", test_read_only_folder);
  g_test_add_func("/saving/full-disk", test_full_disk);
  g_test_add_func("/saving/vanished-file", test_vanished_file);
  g_test_add_func("/saving/conflict-outlasts-an-absence", test_conflict_outlasts_an_absence);
  g_test_add_func("/saving/another-editor", test_another_editor);
  g_test_add_func("/saving/hyeq-files", test_hyeq_files);
  g_test_add_func("/saving/text-typed-while-the-script-is-broken",
                  test_text_typed_while_the_script_is_broken);
  g_test_add_func("/saving/formula-stays", test_formula_stays);
  g_test_add_func("/saving/undo-with-the-editor-never-opened", test_undo_with_the_editor_never_opened);
  g_test_add_func("/saving/undo-a-reload-of-a-file-not-in-sight", test_undo_a_reload_of_a_file_not_in_sight);
  g_test_add_func("/saving/value-typed-without-enter", test_value_typed_without_enter);
  g_test_add_func("/saving/initial-state-of-a-class", test_initial_state_of_a_class);
  g_test_add_func("/saving/slider-keeps-its-number", test_slider_keeps_its_number);
  g_test_add_func("/saving/encoding-changes-only-when-asked", test_encoding_changes_only_when_asked);
  g_test_add_func("/saving/conversion-of-a-script", test_conversion_of_a_script);
  g_test_add_func("/saving/undo-from-an-entry", test_undo_from_an_entry);
  return g_test_run();
}
