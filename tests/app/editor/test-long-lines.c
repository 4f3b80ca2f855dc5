/* The editor shows no line that would make it slow, and loses no text over that. */
#include "app/editor/hy-source-page.h"
#include "hy-test-editor.h"
#include "hy-test-process.h"

#define LONGEST 20000
#define MEGABYTE 1000000
#define REFUSAL "Line 16 Is Very Long"

/* The ball, with a comment of this many bytes as line 16. */
static char *ball_with_line(gsize length) {
  g_autofree char *word = g_strnfill(length - 2, 'x');
  return g_strconcat(HY_TEST_BALL "%", word, "!\n", NULL);
}

static const char *text_of(HyWindow *window) {
  return hy_document_get_text(hy_window_get_document(window));
}

static gboolean shows_editable_text(HyWindow *window) {
  return hy_test_lookup(GTK_WIDGET(window), GTK_SOURCE_TYPE_VIEW, NULL) != NULL;
}

static void assert_refuses(HyWindow *window) {
  HySourcePage *page = hy_test_find(window, HY_TYPE_SOURCE_PAGE, NULL);
  hy_test_find(page, GTK_TYPE_LABEL, REFUSAL);
  g_assert_false(shows_editable_text(window));
  GtkTextIter start, end;
  gtk_text_buffer_get_bounds(gtk_text_view_get_buffer(GTK_TEXT_VIEW(hy_source_page_get_view(page))), &start,
                             &end);
  g_autofree char *laid_out = gtk_text_iter_get_visible_text(&start, &end);
  g_assert_cmpuint(strlen(laid_out), ==, 0);
}

static void test_limit_from_both_sides(void) {
  g_autofree char *text = ball_with_line(LONGEST);
  g_autoptr(HyTestWindow) window = hy_test_window_with(text);
  hy_test_buffer(window);
  g_assert_false(hy_test_shows_text(window, REFUSAL));
  hy_test_edit(window, "!", "!?");
  assert_refuses(window);
  g_assert_true(g_str_has_suffix(text_of(window), "x!?\n"));
  hy_test_click(window, "Undo the Last Change");
  HY_WAIT_UNTIL(shows_editable_text(window));
  g_assert_true(g_str_equal(text_of(window), text));
}

static void test_edit_anyway(void) {
  g_autofree char *text = ball_with_line(LONGEST + 1);
  g_autoptr(HyTestWindow) window = hy_test_window_with(text);
  hy_test_activate(window, "edit", NULL);
  assert_refuses(window);
  hy_test_click(window, "Edit Anyway");
  HY_WAIT_UNTIL(shows_editable_text(window));
  hy_test_press(window, "ctrl+End");
  hy_test_type(window, "% on");
  HY_WAIT_UNTIL(g_str_has_suffix(text_of(window), "x!\n% on"));
  g_assert_true(g_str_has_prefix(text_of(window), text));
  g_assert_false(hy_test_shows_text(window, REFUSAL));
  hy_test_discard(window);
}

static void test_file_is_solved_and_saved(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autofree char *text = ball_with_line(MEGABYTE);
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", text));
  hy_test_activate(window, "edit", NULL);
  assert_refuses(window);
  g_assert_null(hy_test_lookup(GTK_WIDGET(window), GTK_TYPE_BUTTON, "Undo the Last Change"));
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_PARAMETER, 0, 2);
  hy_test_assert_first_jump(window, 1);
  hy_test_activate(window, "save", NULL);
  HY_WAIT_UNTIL(strstr(hy_scratch_read(scratch, "a.hyarc"), "gamma = 2 "));
  g_assert_nonnull(strstr(hy_scratch_read(scratch, "a.hyarc"), text + strlen(HY_TEST_BALL)));
  assert_refuses(window);

  hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL);
  HY_WAIT_UNTIL(shows_editable_text(window));
  g_assert_true(hy_test_buffer_has(window, "It bounces"));
}

static void test_paste_is_undone_by_key(void) {
  g_autofree char *text = ball_with_line(MEGABYTE);
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_buffer(window);
  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(window)), text + strlen(HY_TEST_BALL));
  hy_test_press(window, "ctrl+End");
  hy_test_press(window, "ctrl+v");
  assert_refuses(window);
  g_assert_true(g_str_equal(text_of(window), text));

  /* Only the last of these may reach the text. */
  hy_test_press(window, "q");
  hy_test_press(window, "ctrl+slash");
  hy_test_press(window, "ctrl+z");
  HY_WAIT_UNTIL(shows_editable_text(window));
  g_assert_cmpstr(text_of(window), ==, HY_TEST_BALL);
  hy_test_type(window, "% on");
  HY_WAIT_UNTIL(g_str_has_suffix(text_of(window), "% on"));
  hy_test_discard(window);
}

static void test_edits_outlive_a_reload(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autofree char *text = ball_with_line(MEGABYTE);
  g_autoptr(HyTestWindow) window = hy_test_window_on(hy_scratch_write(scratch, "a.hyarc", HY_TEST_BALL));
  hy_test_edit(window, "It bounces", "My own words");
  hy_scratch_write(scratch, "a.hyarc", text);
  hy_test_click(window, "Reload");
  assert_refuses(window);
  hy_test_click(window, "Undo");
  HY_WAIT_UNTIL(shows_editable_text(window));
  g_assert_nonnull(strstr(text_of(window), "My own words"));
  hy_test_discard(window);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  hy_process_cap_self(60, 2000);
  g_test_add_func("/long-lines/limit-from-both-sides", test_limit_from_both_sides);
  g_test_add_func("/long-lines/edit-anyway", test_edit_anyway);
  g_test_add_func("/long-lines/file-is-solved-and-saved", test_file_is_solved_and_saved);
  g_test_add_func("/long-lines/paste-is-undone-by-key", test_paste_is_undone_by_key);
  g_test_add_func("/long-lines/edits-outlive-a-reload", test_edits_outlive_a_reload);
  return g_test_run();
}
