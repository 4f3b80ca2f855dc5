/* Writing a model in the real window. */
#include "app/editor/hy-buffer-edits.h"
#include "hy-test-editor.h"
#include "hy-test-process.h"

static char *underlined_text(GtkTextBuffer *buffer) {
  GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), "error");
  GtkTextIter start, end;
  gtk_text_buffer_get_start_iter(buffer, &start);
  gtk_text_iter_forward_to_tag_toggle(&start, tag);
  end = start;
  gtk_text_iter_forward_to_tag_toggle(&end, tag);
  return gtk_text_iter_get_text(&start, &end);
}

static guint count_marks(GtkTextBuffer *buffer, int line, const char *category) {
  g_autoptr(GSList) marks =
      gtk_source_buffer_get_source_marks_at_line(GTK_SOURCE_BUFFER(buffer), line - 1, category);
  return g_slist_length(marks);
}

static void start_from_template(HyWindow *window, const char *title) {
  hy_test_activate(window, "new-model", NULL);
  GtkWidget *row = hy_test_find(NULL, ADW_TYPE_ACTION_ROW, title);
  gtk_widget_activate(row);
  HY_WAIT_UNTIL(hy_test_lookup(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL) == NULL);
  hy_test_solved(window);
}

static void test_type_see_the_error_and_mend_it(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  start_from_template(window, "Empty");
  hy_test_type(window, "param rate = 2\nstate x = 0\nflow\nx' = rtae\nend\njump when x >= 3\nx+ = 0\nend\n");
  HY_WAIT_UNTIL(hy_test_buffer_has(window, "flow\n    x' = rtae\nend\njump when x >= 3\n    x+ = 0\nend\n"));
  GtkTextBuffer *buffer = hy_test_buffer(window);
  hy_test_solved(window);
  hy_test_find(window, GTK_TYPE_BUTTON, "Line 4: ");
  HY_WAIT_UNTIL(count_marks(buffer, 4, "error") == 1);
  g_autofree char *wrong = underlined_text(buffer);
  g_assert_cmpstr(wrong, ==, "rtae");
  hy_test_assert_controls_named(window);

  hy_test_press(window, "F8 Delete Delete Delete Delete");
  hy_test_type(window, "rate");
  HY_WAIT_UNTIL(hy_test_buffer_has(window, "x' = rate\n"));
  hy_test_assert_first_jump(window, 1.5);
  hy_test_find(window, GTK_TYPE_BUTTON, "No errors");
  g_assert_cmpuint(count_marks(buffer, 4, NULL), ==, 0);
  hy_test_find(window, GTK_TYPE_GL_AREA, NULL);
  hy_test_discard(window);
}

static void test_sliders_and_plot_outlive_an_error(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("% γ and λ\n" HY_TEST_BALL);
  hy_test_enter(window, "Value of gamma", "2");
  hy_test_assert_first_jump(window, 1);
  hy_test_edit(window, "-lambda", "-lamda");
  HY_WAIT_UNTIL(count_marks(hy_test_buffer(window), 13, "error") == 1);
  g_autofree char *wrong = underlined_text(hy_test_buffer(window));
  g_assert_cmpstr(wrong, ==, "lamda");
  g_assert_cmpuint(hy_test_solved(window)->n_jumps, >, 0);
  hy_test_click(window, "Undo");
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
  hy_test_assert_first_jump(window, 1);
}

static void test_assertions_follow_the_sliders(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("param top = 2\nstate x = 0\nflow when x <= top\n x' = 1\nend\n"
                          "assert 0 in C\nassert 1.5 in C\n");
  GtkTextBuffer *buffer = hy_test_buffer(window);
  hy_test_find(window, GTK_TYPE_BUTTON, "2 assertions hold");
  g_assert_cmpuint(count_marks(buffer, 7, "holds"), ==, 1);
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_PARAMETER, 0, 1);
  hy_test_find(window, GTK_TYPE_BUTTON, "1 assertion fails. Line 7");
  g_assert_cmpuint(count_marks(buffer, 6, "holds"), ==, 1);
  g_assert_cmpuint(count_marks(buffer, 7, "fails"), ==, 1);
}

static void test_slip_is_marked_until_mended(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("state x = 0\nflow, x' = 1; end\ntspan = [0, 5]\n");
  GtkTextBuffer *buffer = hy_test_buffer(window);
  hy_test_find(window, GTK_TYPE_BUTTON, "Line 3: “tspan” is never used");
  g_assert_cmpuint(count_marks(buffer, 3, "warning"), ==, 1);
  hy_test_screenshot(window, "slip");
  hy_test_edit(window, "tspan", "option tspan");
  hy_test_find(window, GTK_TYPE_BUTTON, "No errors");
  g_assert_cmpuint(count_marks(buffer, 3, "warning"), ==, 0);
  hy_test_discard(window);
}

static void test_every_template_solves(void) {
  static const char *const titles[] = {"One State", "Impacts", "Modes", "Sampled Control", "Lesson"};
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  for (guint i = 0; i < G_N_ELEMENTS(titles); i++) {
    start_from_template(window, titles[i]);
    hy_test_find(window, GTK_TYPE_BUTTON, "No errors");
    g_assert_cmpuint(hy_test_solved(window)->n_jumps, >, 1);
    g_assert_cmpint(hy_test_solved(window)->cause, ==, HY_CAUSE_T_REACHED_END_OF_TSPAN);
    g_assert_false(hy_test_is_modified(window));
    hy_test_screenshot(window, titles[i]);
  }
}

static void test_completion(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  GtkTextIter end;
  gtk_text_buffer_get_end_iter(hy_test_buffer(window), &end);
  gtk_text_buffer_place_cursor(hy_test_buffer(window), &end);
  GtkWidget *view = hy_test_find(window, GTK_SOURCE_TYPE_VIEW, NULL);
  hy_test_type(window, "a = lam");
  HY_WAIT_UNTIL(hy_test_buffer_has(window, "a = lam") && hy_test_shows_text(view, "Restitution"));
  hy_test_press(window, "Down Return");
  HY_WAIT_UNTIL(hy_test_buffer_has(window, "a = lambda"));
  hy_test_type(window, " + sin");
  hy_test_press(window, "ctrl+space");
  HY_WAIT_UNTIL(hy_test_shows_text(view, "sin(x)"));
  hy_test_press(window, "Escape");
  hy_test_type(window, "(1) + de");
  HY_WAIT_UNTIL(hy_test_shows_text(view, "der(x)"));
  hy_test_press(window, "Escape");
  hy_test_discard(window);
}

static void test_find_replace_and_comment(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_buffer(window);
  hy_test_press(window, "ctrl+h");
  gtk_editable_set_text(hy_test_find(window, GTK_TYPE_SEARCH_ENTRY, "Find"), "h");
  gtk_toggle_button_set_active(hy_test_find(window, GTK_TYPE_TOGGLE_BUTTON, "Match Whole Names"), TRUE);
  HY_WAIT_UNTIL(hy_test_shows_text(window, " of 4"));
  gtk_editable_set_text(hy_test_find(window, GTK_TYPE_ENTRY, "Replace with"), "y");
  hy_test_assert_controls_named(window);
  hy_test_screenshot(window, "replace");
  hy_test_click(window, "Replace All");
  HY_WAIT_UNTIL(hy_test_buffer_has(window, "flow when y >= 0\n  y' = v"));
  g_assert_cmpstr(hy_test_solved(window)->column_names[0], ==, "y");

  hy_document_show_source(hy_window_get_document(window), NULL, 9, 1);
  hy_test_press(window, "ctrl+slash");
  HY_WAIT_UNTIL(hy_test_buffer_has(window, "\n  % v' = -gamma\n"));
  hy_test_press(window, "ctrl+z ctrl+z");
  HY_WAIT_UNTIL(!hy_test_is_modified(window));
}

static gboolean has_class(GtkTextBuffer *buffer, const char *text, const char *class) {
  GtkTextIter first, last, found;
  gtk_text_buffer_get_bounds(buffer, &first, &last);
  gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(buffer), &first, &last);
  g_assert_true(gtk_text_iter_forward_search(&first, text, 0, &found, NULL, NULL));
  return gtk_source_buffer_iter_has_context_class(GTK_SOURCE_BUFFER(buffer), &found, class);
}

static void test_highlighting(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("state x = 1 % note\nflow\n x' = -x' * 2\nend\noption method = 'rk4'\n");
  GtkTextBuffer *buffer = hy_test_buffer(window);
  g_assert_true(has_class(buffer, "note", "comment"));
  g_assert_true(has_class(buffer, "rk4", "string"));
  g_assert_false(has_class(buffer, "-x", "string"));
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  g_assert_cmpstr(
      gtk_source_style_scheme_get_id(gtk_source_buffer_get_style_scheme(GTK_SOURCE_BUFFER(buffer))), ==,
      "Adwaita-dark");
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);
}

/* The tag that styles the start of `text`, or NULL. */
static gpointer style_at(GtkTextBuffer *buffer, const char *text) {
  GtkTextIter first, last, found;
  gtk_text_buffer_get_bounds(buffer, &first, &last);
  gtk_source_buffer_ensure_highlight(GTK_SOURCE_BUFFER(buffer), &first, &last);
  g_assert_true(gtk_text_iter_forward_search(&first, text, 0, &found, NULL, NULL));
  g_autoptr(GSList) tags = gtk_text_iter_get_tags(&found);
  /* Those for classes of context have names. */
  for (GSList *tag = tags; tag != NULL; tag = tag->next) {
    g_autofree char *name = NULL;
    g_object_get(tag->data, "name", &name, NULL);
    if (name == NULL)
      return tag->data;
  }
  return NULL;
}

static void test_dots_and_rates(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("state h = 1, state v = 0, state w = 0\nflow when 0 <= h <= 2\n"
                          "  ḣ = v; v\u0307 = -abs(h)\n  w' = der(v)\nend\n"
                          "jump when h <= 0 && der(h) <= 0\n  v+ = -v\nend\n");
  GtkTextBuffer *buffer = hy_test_buffer(window);
  hy_test_find(window, GTK_TYPE_BUTTON, "No errors");
  g_assert_true(style_at(buffer, "w' =") != style_at(buffer, "w = 0"));
  g_assert_true(style_at(buffer, "ḣ =") == style_at(buffer, "w' ="));
  g_assert_true(style_at(buffer, "v\u0307 =") == style_at(buffer, "w' ="));
  g_assert_true(style_at(buffer, "der(") == style_at(buffer, "abs("));
  hy_test_edit(window, "der(h)", "h'");
  hy_test_find(window, GTK_TYPE_BUTTON, "write der(h) for the derivative");
  hy_test_discard(window);
}

static char *random_text(GRand *random) {
  static const char *const pieces[] = {"\n", "\n", "end\n", "x = 1", "γ", "≤ 2", " "};
  GString *text = g_string_new(NULL);
  for (int i = g_rand_int_range(random, 0, 40); i > 0; i--)
    g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
  return g_string_free(text, FALSE);
}

static void test_replacing_is_one_step(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  for (int i = 0; i < 300; i++) {
    g_autoptr(GtkTextBuffer) buffer = gtk_text_buffer_new(NULL);
    g_autofree char *before = random_text(random), *wanted = random_text(random);
    gtk_text_buffer_set_text(buffer, before, -1);
    hy_buffer_replace_text(buffer, wanted);
    g_autofree char *after = hy_buffer_dup_text(buffer);
    g_assert_cmpstr(after, ==, wanted);
    gtk_text_buffer_undo(buffer);
    g_autofree char *undone = hy_buffer_dup_text(buffer);
    g_assert_cmpstr(undone, ==, before);
  }
}

static void test_long_line_turns_highlighting_off(void) {
  g_autofree char *padding = g_strnfill(4998, ' ');
  g_autofree char *text = g_strconcat(HY_TEST_BALL "%", padding, "!\n", NULL);
  g_autoptr(HyTestWindow) window = hy_test_window_with(text);
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER(hy_test_buffer(window));
  g_assert_nonnull(gtk_source_buffer_get_language(buffer));
  hy_test_edit(window, "!", "!!");
  g_assert_null(gtk_source_buffer_get_language(buffer));
  hy_test_assert_first_jump(window, sqrt(2 / 9.8));
  hy_test_edit(window, "!!", "");
  g_assert_nonnull(gtk_source_buffer_get_language(buffer));
  hy_test_discard(window);
}

static void test_marks_end_but_all_are_counted(void) {
  g_autoptr(GString) text = g_string_new("state x = 1\n");
  for (int i = 0; i < 301; i++)
    g_string_append(text, "assert 1 not in D\n");
  g_autoptr(HyTestWindow) window = hy_test_window_with(text->str);
  GtkTextBuffer *buffer = hy_test_buffer(window);
  hy_test_find(window, GTK_TYPE_BUTTON, "301 assertions hold");
  g_assert_cmpuint(count_marks(buffer, 301, "holds"), ==, 1);
  g_assert_cmpuint(count_marks(buffer, 302, "holds"), ==, 0);
}

/* The text view then finds its new size while it is being placed, and with its panel not laid out anew. */
static gboolean edit_and_scroll(GtkWidget *view, GdkFrameClock *clock, gpointer window) {
  GtkTextIter start;
  gtk_text_buffer_get_start_iter(hy_test_buffer(window), &start);
  gtk_text_buffer_insert(hy_test_buffer(window), &start, "% A line\n", -1);
  gtk_widget_queue_allocate(view);
  gtk_widget_queue_resize(hy_test_find(window, GTK_TYPE_GL_AREA, NULL));
  return G_SOURCE_REMOVE;
}

static void test_text_that_grows_within_a_frame_is_drawn(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_edit(window, "-lambda", "-1 * lambda");
  hy_test_solved(window);
  GtkWidget *view = hy_test_find(window, GTK_SOURCE_TYPE_VIEW, NULL);
  g_autoptr(cairo_surface_t) before = hy_test_capture(view);
  gtk_widget_add_tick_callback(view, edit_and_scroll, window, NULL);
  g_autoptr(cairo_surface_t) after = hy_test_capture(view);
  g_assert_cmpuint(hy_test_count_differences(before, after), >, 1000);
  hy_test_discard(window);
}

/* Nothing lays the view out then, so it measures the line, and moves its scrollbar, as it is being drawn. */
static gboolean add_line(GtkWidget *view, GdkFrameClock *clock, gpointer buffer) {
  GtkTextIter start;
  gtk_text_buffer_get_start_iter(buffer, &start);
  gtk_text_buffer_insert(buffer, &start, "\n", -1);
  gtk_widget_queue_draw(view);
  return G_SOURCE_REMOVE;
}

static void test_scrollbar_follows_while_drawing(void) {
  g_autofree char *lines = g_strnfill(100, '\n');
  g_autofree char *text = g_strconcat("state x = 1", lines, NULL);
  g_autoptr(HyTestWindow) window = hy_test_window_with(text);
  GtkTextBuffer *buffer = hy_test_buffer(window);
  GtkWidget *view = hy_test_find(window, GTK_TYPE_TEXT_VIEW, NULL);
  GtkAdjustment *range = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view));
  gtk_scrolled_window_set_overlay_scrolling(GTK_SCROLLED_WINDOW(gtk_widget_get_parent(view)), FALSE);
  for (int i = 0; i < 5; i++) {
    hy_test_wait_for_frame(view);
    double height = gtk_adjustment_get_upper(range);
    gtk_widget_add_tick_callback(view, add_line, buffer, NULL);
    HY_WAIT_UNTIL(gtk_adjustment_get_upper(range) > height);
  }
  hy_test_discard(window);
}

static gboolean caret_is_in_sight(GtkTextView *view) {
  GdkRectangle caret, sight;
  gtk_text_view_get_cursor_locations(view, NULL, &caret, NULL);
  gtk_text_view_get_visible_rect(view, &sight);
  return caret.y >= sight.y && caret.y + caret.height <= sight.y + sight.height;
}

static void test_message_does_not_cover_the_caret(void) {
  g_autofree char *lines = g_strnfill(100, '\n'), *name = g_strnfill(200, 'q');
  g_autofree char *text = g_strconcat("state x = 1", lines, "y = 2", NULL);
  g_autoptr(HyTestWindow) window = hy_test_window_with(text);
  hy_test_buffer(window);
  GtkWidget *view = hy_test_find(window, GTK_TYPE_TEXT_VIEW, NULL);
  hy_test_press(window, "ctrl+End 5");
  HY_WAIT_UNTIL(hy_test_buffer_has(window, "y = 25") && caret_is_in_sight(GTK_TEXT_VIEW(view)));
  int height = gtk_widget_get_height(view);
  /* The message quotes the unknown name, and so takes several lines. */
  gtk_text_buffer_insert_at_cursor(hy_test_buffer(window), " * ", -1);
  gtk_text_buffer_insert_at_cursor(hy_test_buffer(window), name, -1);
  HY_WAIT_UNTIL(gtk_widget_get_height(view) < height);
  HY_WAIT_UNTIL(caret_is_in_sight(GTK_TEXT_VIEW(view)));
  hy_test_discard(window);
}

/* Under the leak checker the tests keep every view. */
#ifndef __SANITIZE_ADDRESS__
static void test_view_goes_with_its_model(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_buffer(window);
  gpointer view = NULL;
  g_set_weak_pointer(&view, hy_test_find(window, GTK_TYPE_TEXT_VIEW, NULL));
  hy_test_wait_for_frame(view);
  hy_window_open_bundled(window, "thermostat");
  HY_WAIT_UNTIL(!view);
}
#endif

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  hy_process_cap_self(120, 2000);
  g_test_add_func("/editing/replacing-is-one-step", test_replacing_is_one_step);
  g_test_add_func("/editing/type-see-the-error-and-mend-it", test_type_see_the_error_and_mend_it);
  g_test_add_func("/editing/sliders-and-plot-outlive-an-error", test_sliders_and_plot_outlive_an_error);
  g_test_add_func("/editing/assertions-follow-the-sliders", test_assertions_follow_the_sliders);
  g_test_add_func("/editing/every-template-solves", test_every_template_solves);
  g_test_add_func("/editing/slip-is-marked-until-mended", test_slip_is_marked_until_mended);
  g_test_add_func("/editing/completion", test_completion);
  g_test_add_func("/editing/find-replace-and-comment", test_find_replace_and_comment);
  g_test_add_func("/editing/highlighting", test_highlighting);
  g_test_add_func("/editing/dots-and-rates", test_dots_and_rates);
  g_test_add_func("/editing/long-line-turns-highlighting-off", test_long_line_turns_highlighting_off);
  g_test_add_func("/editing/marks-end-but-all-are-counted", test_marks_end_but_all_are_counted);
  g_test_add_func("/editing/grows-within-a-frame", test_text_that_grows_within_a_frame_is_drawn);
  g_test_add_func("/editing/scrollbar-follows-while-drawing", test_scrollbar_follows_while_drawing);
  g_test_add_func("/editing/message-does-not-cover-the-caret", test_message_does_not_cover_the_caret);
#ifndef __SANITIZE_ADDRESS__
  g_test_add_func("/editing/view-goes-with-its-model", test_view_goes_with_its_model);
#endif
  return g_test_run();
}
