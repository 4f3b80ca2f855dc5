/* Playback, the scene and lessons, in the real window. */
#include "app/document/hy-lesson-state.h"
#include "app/teach/hy-lesson-bar.h"
#include "app/teach/hy-scene-view.h"
#include "app/teach/hy-step-text.h"
#include "hy-test-models.h"
#include "hy-test-window.h"
#include "hy-test.h"
#include "model/hy-bundled.h"
#include "model/hy-lesson.h"
#include "view/hy-handout.h"

#define SCENE "scene\n axis([-1, 1, -0.5, 1.5])\n circle(0, h, 0.2, color = [1, 0, 1])\nend\n"
#define LESSON                                                                                               \
  "step soft \"A <soft> ball\"\n % It loses `half` & more.\n set lambda = 0.5\n sliders lambda\n"            \
  " view\n  plot = jumps\n end\nend\n"                                                                       \
  "step high \"From high up\"\n % Second.\n set h = 4\nend\n"

static gboolean playback_is_at(HyWindow *window, double want_t, double want_j) {
  double t, j;
  return hy_document_get_cursor_of(hy_window_get_document(window), HY_CURSOR_PLAYBACK, &t, &j) &&
         hy_test_is_close(t, want_t, 1e-7) && j == want_j;
}

static void test_stepping(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  double first = hy_test_ball_jump_time(9.8, 0.9, 1, 1);
  hy_test_click(window, "Next Jump");
  HY_WAIT_UNTIL(playback_is_at(window, first, 0));
  hy_test_press(window, "ctrl+period ctrl+period");
  HY_WAIT_UNTIL(playback_is_at(window, hy_test_ball_jump_time(9.8, 0.9, 1, 2), 1));
  hy_test_click(window, "Previous Jump");
  HY_WAIT_UNTIL(playback_is_at(window, first, 1));
  g_assert_true(hy_test_shows_text(window, "t = 0.452   j = 1"));

  /* Under a new solution the time stays, and j follows it. */
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_INITIAL_STATE, 0, 4);
  HY_WAIT_UNTIL(playback_is_at(window, first, 0));
  hy_test_click(window, "Stop");
  HY_WAIT_UNTIL(hy_document_get_cursor(hy_window_get_document(window), NULL, NULL) != HY_CURSOR_PLAYBACK);
}

static void test_playing_to_the_end(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  double end = hy_test_ball_jump_time(9.8, 0.9, 1, 20), t;
  gtk_range_set_value(hy_test_find(window, GTK_TYPE_SCALE, "Position in Hybrid Time"), 0.9);
  g_assert_true(hy_document_get_cursor_of(hy_window_get_document(window), HY_CURSOR_PLAYBACK, &t, NULL));
  hy_assert_close(t, 0.9 * end, 1e-7);
  gtk_drop_down_set_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "Playback Speed"), 5);
  hy_test_activate(window, "play", NULL);
  g_assert_nonnull(hy_test_lookup(window, GTK_TYPE_BUTTON, "Pause"));
  HY_WAIT_UNTIL(playback_is_at(window, end, 20));
  g_assert_null(hy_test_lookup(window, GTK_TYPE_BUTTON, "Pause"));
  hy_test_activate(window, "play", NULL);
  g_assert_true(playback_is_at(window, 0, 0));
}

/* The mean row of the magenta pixels. */
static double height_of_ball(GtkWidget *scene) {
  g_autoptr(cairo_surface_t) image = hy_test_capture(scene);
  double sum = 0, count = 0;
  for (int y = 0; y < cairo_image_surface_get_height(image); y++) {
    const guint32 *row =
        (guint32 *)(cairo_image_surface_get_data(image) + y * cairo_image_surface_get_stride(image));
    for (int x = 0; x < cairo_image_surface_get_width(image); x++)
      if ((row[x] & 0xffffff) == 0xff00ff) {
        sum += y;
        count++;
      }
  }
  g_assert_cmpfloat(count, >, 100);
  /* The ball's area gives the scale, and the middle of the view is at 0.5. */
  return 0.5 + (cairo_image_surface_get_height(image) / 2.0 - sum / count) * 0.2 / sqrt(count / G_PI);
}

static void test_scene_follows_the_cursor(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL SCENE);
  HyDocument *document = hy_window_get_document(window);
  GtkWidget *scene = hy_test_find(window, HY_TYPE_SCENE_VIEW, "Scene");
  hy_assert_close(height_of_ball(scene), 1, 0.04);
  hy_document_set_cursor(document, HY_CURSOR_PLAYBACK, 0.4, 0);
  hy_assert_close(height_of_ball(scene), 1 - 9.8 * 0.4 * 0.4 / 2, 0.04);
  hy_document_set_text(document, HY_TEST_BALL);
  HY_WAIT_UNTIL(!gtk_widget_get_mapped(scene));
}

static double initial_height(HyDocument *document) {
  return hy_document_get_inputs(document)->x0[0];
}

static void test_dragging_the_ball(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL SCENE);
  HyDocument *document = hy_window_get_document(window);
  GtkWidget *scene = hy_test_find(window, HY_TYPE_SCENE_VIEW, "Scene");
  hy_assert_close(height_of_ball(scene), 1, 0.04);
  double x = gtk_widget_get_width(scene) / 2.0, y = gtk_widget_get_height(scene) / 2.0,
         metre = MIN(x, y) - 10;
  hy_test_point(scene, x, y - 0.5 * metre, NULL);
  HY_WAIT_UNTIL(gtk_widget_get_cursor(scene) != NULL);
  hy_test_point(scene, x, y + 0.5 * metre, NULL);
  HY_WAIT_UNTIL(gtk_widget_get_cursor(scene) == NULL);

  /* It is caught on its way down, at a height of 0.5. */
  hy_document_set_cursor(document, HY_CURSOR_PLAYBACK, sqrt(1 / 9.8), 0);
  hy_test_point(scene, x, y, "mousedown 1");
  hy_test_point(scene, x + 20, y - 0.8 * metre, "mouseup 1");
  HY_WAIT_UNTIL(fabs(initial_height(document) - 1.3) < 2 / metre);
  g_assert_cmpint(hy_document_get_cursor(document, NULL, NULL), ==, HY_CURSOR_NONE);
  HY_WAIT_UNTIL(!hy_document_get_busy(document));

  double before = initial_height(document);
  hy_test_point(scene, x, y - 0.8 * metre, "mousedown 1");
  hy_test_point(scene, x, y, NULL);
  HY_WAIT_UNTIL(initial_height(document) < 0.6);
  hy_test_press(scene, "Escape");
  HY_WAIT_UNTIL(initial_height(document) == before);
  hy_test_point(scene, x, y, "mouseup 1");
  /* GTK never frees a widget whose window goes while a button is down on it. */
  HY_WAIT_UNTIL(!(gtk_widget_get_state_flags(scene) & GTK_STATE_FLAG_ACTIVE));
  hy_test_click(window, "Reset h");
  g_assert_cmpfloat(initial_height(document), ==, 1);
}

static void count_call(guint *count) {
  ++*count;
}

static void test_scene_asks_for_its_menu(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL SCENE);
  GtkWidget *scene = hy_test_find(window, HY_TYPE_SCENE_VIEW, "Scene");
  guint count = 0;
  gulong handler = g_signal_connect_swapped(scene, "context-menu", G_CALLBACK(count_call), &count);
  g_assert_true(gtk_widget_grab_focus(scene));
  hy_test_press(window, "Menu");
  HY_WAIT_UNTIL(count == 1);
  hy_test_press(window, "Escape");
  hy_test_point(scene, 20, 20, "click 3");
  HY_WAIT_UNTIL(count == 2);
  g_signal_handler_disconnect(scene, handler);
}

static void wait_for_step(HyWindow *window, const char *name) {
  HY_WAIT_UNTIL(
      g_strcmp0(hy_lesson_state_get_step(hy_lesson_state_of(hy_window_get_document(window))), name) == 0);
  hy_test_solved(window);
  hy_test_wait_for_frame(GTK_WIDGET(window));
}

static void test_lesson(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL LESSON);
  HyDocument *document = hy_window_get_document(window);
  g_assert_true(hy_test_shows_text(window, "A lesson in 2 steps"));
  hy_test_click(window, "Start Lesson");
  wait_for_step(window, "soft");
  g_assert_true(hy_test_shows_text(window, "A <soft> ball"));
  g_assert_true(hy_test_shows_text(window, "It loses half & more."));
  g_assert_cmpfloat(hy_document_get_inputs(document)->parameters[1], ==, 0.5);
  g_assert_cmpstr(hy_document_get_view(document, "plot"), ==, "jumps");
  g_assert_cmpstr(hy_lesson_state_get_featured(hy_lesson_state_of(document))[0], ==, "lambda");
  hy_test_assert_controls_named(window);

  /* The key turns the page even while a slider has the focus. */
  gtk_widget_grab_focus(hy_test_find(window, GTK_TYPE_SCALE, "lambda"));
  hy_test_press(window, "Page_Down");
  wait_for_step(window, "high");
  g_assert_cmpfloat(hy_document_get_inputs(document)->parameters[1], ==, 0.9);
  g_assert_cmpfloat(hy_document_get_inputs(document)->x0[0], ==, 4);
  g_assert_cmpstr(hy_document_get_view(document, "plot"), !=, "jumps");

  hy_document_set_text(document, HY_TEST_BALL "step high \"Higher\"\n set h = 5\nend\n");
  wait_for_step(window, "high");
  g_assert_true(hy_test_shows_text(window, "1 of 1"));
  g_assert_cmpfloat(hy_document_get_inputs(document)->x0[0], ==, 5);
  hy_test_click(window, "Leave Lesson");
  wait_for_step(window, NULL);
  g_assert_cmpfloat(hy_document_get_inputs(document)->x0[0], ==, 1);
}

#define QUESTION                                                                                             \
  "step ask\n % With \\val{lambda} it ends at \\val{zeno_time}.\n option jspan = [0, Inf]\n sliders "        \
  "lambda\n"                                                                                                 \
  " view, plot = flows, end\n reveal j > 1\n % - So *soon*.\nend\nstep other\nend\n"

/* The accent differs between versions of libadwaita. */
static guint32 ink_of(GtkWidget *label) {
  GdkRGBA ink;
  gtk_style_context_get_color(gtk_widget_get_style_context(label), &ink);
  g_assert_cmpfloat(ink.blue, >, ink.red + 0.3);
  return (guint32)(255 * ink.red) << 16 | (guint32)(255 * ink.green) << 8 | (guint32)(255 * ink.blue);
}

static void test_reveal(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL QUESTION);
  HyDocument *document = hy_window_get_document(window);
  hy_test_press(window, "Page_Down");
  wait_for_step(window, "ask");
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 0.5);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "With 0.5 it ends at \u2060?."));
  g_assert_false(hy_test_shows_text(window, "So soon."));
  g_assert_false(hy_test_shows_text(window, "1.355"));
  gtk_range_set_value(hy_test_find(window, GTK_TYPE_SCALE, "Position in Hybrid Time"), 1);
  g_assert_true(playback_is_at(window, hy_test_ball_jump_time(9.8, 0.5, 1, 2), 1));
  hy_test_assert_controls_named(window);
  GtkWidget *words = hy_test_find(window, HY_TYPE_STEP_TEXT, NULL);
  g_autoptr(cairo_surface_t) before = hy_test_capture(words);

  /* The Zeno time is 3 √(2 / 9.8), for the value that the class chose. */
  hy_test_press(window, "Page_Down");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "So soon."));
  g_assert_true(hy_test_shows_text(window, "With 0.5 it ends at 1.36."));
  g_assert_true(hy_test_shows_text(window, "1.355"));
  /* The answer is painted, in the room that was kept for it. */
  g_autoptr(cairo_surface_t) after = hy_test_capture(words);
  g_assert_cmpuint(hy_test_count_differences(before, after), >, 0);
  guint32 ink = ink_of(hy_test_find(words, GTK_TYPE_LABEL, "So soon."));
  g_assert_cmpuint(hy_test_count_color(after, ink, 40), >, hy_test_count_color(before, ink, 40) + 20);

  /* Mending a word leaves the slider and the reveal as they are. */
  g_autoptr(GString) text = g_string_new(hy_document_get_text(document));
  g_string_replace(text, "*soon*", "*early*", 1);
  hy_document_set_text(document, text->str);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "So early.") &&
                hy_test_shows_text(window, "0.5 it ends at 1.36."));

  hy_test_press(window, "Page_Up");
  HY_WAIT_UNTIL(hy_test_shows_text(window, "With 0.5 it ends at \u2060?."));
  g_assert_false(hy_test_shows_text(window, "1.355"));
  hy_test_press(window, "Page_Down Page_Down");
  wait_for_step(window, "other");
  hy_test_press(window, "Page_Up");
  wait_for_step(window, "ask");
  g_assert_true(hy_test_shows_text(window, "So early."));
  hy_test_click(window, "Previous Step");
  hy_test_click(window, "Leave Lesson");
  g_assert_null(hy_document_get_view(document, "withhold"));
}

static void test_growing_curve_plays(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(
      HY_TEST_BALL "step grow\n option jspan = [0, 4]\n view, grow = true, end\n reveal j > 1\nend\n");
  HyDocument *document = hy_window_get_document(window);
  gtk_drop_down_set_selected(hy_test_find(window, GTK_TYPE_DROP_DOWN, "Playback Speed"), 5);
  double cut = hy_test_ball_jump_time(9.8, 0.9, 1, 2);
  hy_test_activate(window, "next-step", NULL);
  HY_WAIT_UNTIL(playback_is_at(window, cut, 1) && !hy_test_lookup(window, GTK_TYPE_BUTTON, "Pause"));
  hy_test_activate(window, "next-step", NULL);
  g_assert_true(playback_is_at(window, cut, 1));
  HY_WAIT_UNTIL(playback_is_at(window, hy_test_ball_jump_time(9.8, 0.9, 1, 4), 4));
  hy_document_set_value(document, HY_SLOT_INITIAL_STATE, 0, 2);
  HY_WAIT_UNTIL(playback_is_at(window, hy_test_ball_jump_time(9.8, 0.9, 2, 4), 4));
  gtk_toggle_button_set_active(hy_test_find(window, GTK_TYPE_TOGGLE_BUTTON, "Draw the Curve"), FALSE);
  g_assert_null(hy_document_get_view(document, "grow"));
}

static void test_handout(void) {
  g_autoptr(HyScratch) scratch = hy_scratch_new();
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL QUESTION);
  HyDocument *document = hy_window_get_document(window);
  const char *path = hy_scratch_path(scratch, "handout.pdf");
  hy_document_set_value(document, HY_SLOT_PARAMETER, 1, 0.5);
  hy_test_activate(window, "export-handout", NULL);
  hy_test_choose_file(path);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "Exported"));
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  g_autoptr(GBytes) written = g_mapped_file_get_bytes(file);
  g_autoptr(GBytes) expected = hy_handout_new(hy_document_get_model(document), &(HyWatch){NULL}, NULL);
  g_assert_true(g_bytes_equal(written, expected));
  hy_document_set_text(document, HY_TEST_BALL);
  HY_WAIT_UNTIL(!g_action_group_get_action_enabled(G_ACTION_GROUP(window), "export-handout"));
}

static void test_zeno_lesson_to_its_end(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("");
  HyDocument *document = hy_window_get_document(window);
  g_assert_true(hy_document_open_bundled(document, "lesson-zeno", NULL));
  hy_test_solved(window);
  const GPtrArray *steps = hy_document_get_model(document)->steps;
  GtkWidget *bar = hy_test_find(window, HY_TYPE_LESSON_BAR, NULL);
  gboolean was_stuck = FALSE, accumulated = FALSE, came_to_rest = FALSE;
  for (guint i = 0; i < steps->len; i++) {
    const HyLessonStep *step = steps->pdata[i];
    hy_test_press(window, "Page_Down");
    wait_for_step(window, step->name);
    g_assert_true(hy_test_shows_text(bar, step->title));
    const HyArc *arc = hy_test_solved(window);
    was_stuck |= arc->zeno.kind == HY_ZENO_INSTANT;
    accumulated |= was_stuck && arc->cause == HY_CAUSE_ZENO;
    came_to_rest |= accumulated && arc->zeno.passed && arc->cause == HY_CAUSE_T_REACHED_END_OF_TSPAN;
    for (guint k = 0; k < step->reveals->len; k++)
      hy_test_click(bar, "Reveal");
    hy_test_screenshot(window, step->name);
  }
  g_assert_true(came_to_rest);
  g_assert_false(gtk_widget_get_sensitive(hy_test_lookup(bar, GTK_TYPE_BUTTON, "Next Step")));
  hy_test_press(window, "Page_Up Page_Up");
  wait_for_step(window, ((HyLessonStep *)steps->pdata[steps->len - 2])->name);
}

/* A label that asks for too much pushes the plots off the screen. */
static void test_bundled_lessons_fit(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("");
  HyDocument *document = hy_window_get_document(window);
  g_autoptr(GPtrArray) models = hy_bundled_list();
  hy_document_set_presenting(document, TRUE);
  for (guint i = 0; i < models->len; i++) {
    const char *name = ((const HyBundledModel *)models->pdata[i])->name;
    if (!g_str_has_prefix(name, "lesson-"))
      continue;
    g_assert_true(hy_document_open_bundled(document, name, NULL));
    hy_test_solved(window);
    const GPtrArray *steps = hy_document_get_model(document)->steps;
    for (guint k = 0; k < steps->len; k++) {
      hy_test_activate(window, "show-step",
                       g_variant_new_string(((const HyLessonStep *)steps->pdata[k])->name));
      hy_test_wait_for_frame(GTK_WIDGET(window));
      int least;
      gtk_widget_measure(hy_test_find(window, HY_TYPE_LESSON_BAR, NULL), GTK_ORIENTATION_HORIZONTAL, -1,
                         &least, NULL, NULL, NULL);
      g_assert_cmpint(least, <, 640);
    }
  }
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/teaching/stepping", test_stepping);
  g_test_add_func("/teaching/playing-to-the-end", test_playing_to_the_end);
  g_test_add_func("/teaching/scene-follows-the-cursor", test_scene_follows_the_cursor);
  g_test_add_func("/teaching/dragging-the-ball", test_dragging_the_ball);
  g_test_add_func("/teaching/scene-asks-for-its-menu", test_scene_asks_for_its_menu);
  g_test_add_func("/teaching/lesson", test_lesson);
  g_test_add_func("/teaching/reveal", test_reveal);
  g_test_add_func("/teaching/growing-curve-plays", test_growing_curve_plays);
  g_test_add_func("/teaching/handout", test_handout);
  g_test_add_func("/teaching/zeno-lesson-to-its-end", test_zeno_lesson_to_its_end);
  g_test_add_func("/teaching/bundled-lessons-fit", test_bundled_lessons_fit);
  return g_test_run();
}
