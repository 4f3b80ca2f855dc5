/* Presentation mode. */
#include "app/document/hy-lesson-state.h"
#include "app/explore/hy-plot-area.h"
#include "app/sweeps/hy-orbit-form.h"
#include "app/sweeps/hy-sweep-form.h"
#include "app/teach/hy-scene-view.h"
#include "app/widgets/hy-math-label.h"
#include "hy-test-models.h"
#include "hy-test-window.h"

#define LESSON                                                                                               \
  HY_TEST_BALL "scene\n circle(0, h, 1)\nend\n"                                                              \
               "step one \"First\"\n % A line of text.\n sliders lambda, h\nend\n"                           \
               "step two \"Second\"\n % Another.\nend\n"

static gboolean shows(HyWindow *window, GType type, const char *name) {
  return hy_test_lookup(GTK_WIDGET(window), type, name) != NULL;
}

static gboolean rests(HyWindow *window) {
  return gtk_widget_has_css_class(GTK_WIDGET(window), "resting");
}

static const char *step_of(HyWindow *window) {
  return hy_lesson_state_get_step(hy_lesson_state_of(hy_window_get_document(window)));
}

/* There is no window manager to fill the screen. */
static void resize(HyWindow *window, int width, int height) {
  gtk_window_set_default_size(GTK_WINDOW(window), width, height);
  HY_WAIT_UNTIL(ABS(gtk_widget_get_width(GTK_WIDGET(window)) - width) <= 10 &&
                ABS(gtk_widget_get_height(GTK_WIDGET(window)) - height) <= 10);
}

static void present(HyWindow *window) {
  hy_test_press(window, "F11");
  HY_WAIT_UNTIL(!shows(window, ADW_TYPE_HEADER_BAR, NULL));
  hy_test_wait_for_frame(GTK_WIDGET(window));
}

static void test_sliders_that_matter(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  present(window);
  g_assert_true(shows(window, GTK_TYPE_SCALE, "h, Height"));
  g_assert_false(shows(window, GTK_TYPE_ENTRY, "Value of v"));
  g_assert_false(shows(window, GTK_TYPE_ENTRY, "tspan"));
  hy_test_assert_controls_named(window);

  hy_lesson_state_set_featured(hy_lesson_state_of(hy_window_get_document(window)),
                               (const char *[]){"lambda", "priority", NULL});
  g_assert_true(shows(window, GTK_TYPE_SCALE, "lambda") && shows(window, GTK_TYPE_DROP_DOWN, "priority"));
  g_assert_false(shows(window, GTK_TYPE_SCALE, "gamma"));
  hy_test_press(window, "Escape");
  hy_test_find(window, GTK_TYPE_SCALE, "gamma");
}

static double area_of(gpointer widget) {
  return (double)gtk_widget_get_width(widget) * gtk_widget_get_height(widget);
}

static void test_room_and_type(void) {
  static const int sizes[][2] = {{1024, 768}, {1390, 890}};
  double last_font = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(HyTestWindow) window = hy_test_window_with(LESSON);
    resize(window, sizes[i][0], sizes[i][1]);
    last_font = MAX(last_font, hy_widget_font_size(GTK_WIDGET(window)));
    present(window);
    hy_test_activate(window, "next-step", NULL);
    hy_test_wait_for_frame(GTK_WIDGET(window));
    GtkWidget *plots = hy_test_find(window, HY_TYPE_PLOT_AREA, NULL);
    g_assert_cmpfloat(area_of(plots) + area_of(hy_test_find(window, HY_TYPE_SCENE_VIEW, NULL)), >,
                      0.7 * area_of(window));
    g_assert_cmpfloat(hy_widget_font_size(plots), >, 1.1 * last_font);
    last_font = hy_widget_font_size(plots);
  }
}

static gboolean fits_across(HyWindow *window, const char *slider) {
  GtkWidget *viewport =
      gtk_widget_get_ancestor(hy_test_find(window, GTK_TYPE_SCALE, slider), GTK_TYPE_VIEWPORT);
  GtkAdjustment *across = gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(viewport));
  return gtk_adjustment_get_upper(across) <= gtk_adjustment_get_page_size(across);
}

static void test_long_sliders_fit(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("param low = 1 in [0, 2] % May refuel below (L)\n"
                                                       "param reserve = 1 in [0, 2] % Can drive down to (L)\n"
                                                       "state fuel = 1 in [0, 2] % Fuel at the start (L)\n"
                                                       "flow\n fuel' = low - reserve\nend\n");
  resize(window, 1024, 768);
  present(window);
  HY_WAIT_UNTIL(fits_across(window, "fuel"));
}

static void test_forms_give_way(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_document_set_view(hy_window_get_document(window), "plot", "sweep");
  HY_WAIT_UNTIL(shows(window, HY_TYPE_SWEEP_FORM, NULL));
  present(window);
  g_assert_false(shows(window, HY_TYPE_SWEEP_FORM, NULL));
  hy_document_set_view(hy_window_get_document(window), "plot", "return");
  hy_test_wait_for_frame(GTK_WIDGET(window));
  g_assert_false(shows(window, HY_TYPE_ORBIT_FORM, NULL));
  hy_document_set_presenting(hy_window_get_document(window), FALSE);
  HY_WAIT_UNTIL(shows(window, HY_TYPE_ORBIT_FORM, NULL));
}

static void test_controls_fade(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_test_point(window, 500, 300, NULL);
  present(window);
  HY_WAIT_UNTIL(rests(window));
  hy_test_point(window, 520, 320, NULL);
  HY_WAIT_UNTIL(!rests(window));
  HY_WAIT_UNTIL(rests(window));
  hy_test_press(window, "Tab");
  HY_WAIT_UNTIL(!rests(window));
  hy_test_click(window, "Leave the presentation");
  hy_test_find(window, ADW_TYPE_HEADER_BAR, NULL);
  g_assert_false(rests(window));
}

static void test_arrows_step(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(LESSON);
  present(window);
  hy_test_press(window, "Right");
  HY_WAIT_UNTIL(g_strcmp0(step_of(window), "one") == 0);
  /* Also after a slider was used. */
  gtk_widget_grab_focus(hy_test_find(window, GTK_TYPE_SCALE, "lambda"));
  hy_test_press(window, "Right");
  HY_WAIT_UNTIL(g_strcmp0(step_of(window), "two") == 0);
  hy_test_press(window, "Left");
  HY_WAIT_UNTIL(g_strcmp0(step_of(window), "one") == 0);
}

static void test_arrows_without_a_lesson(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  present(window);
  hy_test_press(window, "Right");
  double t, j;
  HY_WAIT_UNTIL(hy_document_get_cursor_of(hy_window_get_document(window), HY_CURSOR_PLAYBACK, &t, &j));
  g_assert_cmpfloat_with_epsilon(t, hy_test_ball_jump_time(9.8, 0.9, 1, 1), 1e-9);
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/presentation/sliders-that-matter", test_sliders_that_matter);
  g_test_add_func("/presentation/room-and-type", test_room_and_type);
  g_test_add_func("/presentation/long-sliders-fit", test_long_sliders_fit);
  g_test_add_func("/presentation/forms-give-way", test_forms_give_way);
  g_test_add_func("/presentation/controls-fade", test_controls_fade);
  g_test_add_func("/presentation/arrows-step", test_arrows_step);
  g_test_add_func("/presentation/arrows-without-a-lesson", test_arrows_without_a_lesson);
  return g_test_run();
}
