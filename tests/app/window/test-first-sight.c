/* What the window offers for a model, and what it keeps out of the way. */
#include "app/explore/hy-picture-page.h"
#include "app/explore/hy-plot-area.h"
#include "app/teach/hy-scene-view.h"
#include "app/window/hy-summary-bar.h"
#include "hy-test-models.h"
#include "hy-test-window.h"

/* q takes turns between 0 and 1, and n counts the jumps. */
#define TOGGLE                                                                                               \
  "state q = 0\nstate x = 0\nstate n = 0\nflow when x <= 1, x' = 1 + q, end\n"                               \
  "jump when x >= 1, x+ = 0; q+ = 1 - q; n+ = n + 1; end\noption tspan = [0, 3.2]\n"

static gboolean offers(HyWindow *window, const char *title) {
  GtkWidget *button = hy_test_lookup(window, GTK_TYPE_TOGGLE_BUTTON, title);
  return button && g_strcmp0(gtk_button_get_label(GTK_BUTTON(button)), title) == 0;
}

static void choose(HyWindow *window, const char *title) {
  hy_test_click(window, title);
  hy_test_wait_for_frame(GTK_WIDGET(window));
}

static const char *key(HyWindow *window, const char *name) {
  return hy_document_get_view(hy_window_get_document(window), name);
}

static const HyPlot *plot_of(HyWindow *window) {
  hy_test_solved(window);
  hy_test_wait_for_frame(GTK_WIDGET(window));
  return hy_plot_area_get_plot(hy_test_find(window, HY_TYPE_PLOT_AREA, NULL));
}

/* The column in the three panels of the overview. */
static int only_column(HyWindow *window) {
  const HyPlot *plot = plot_of(window);
  g_assert_cmpuint(hy_plot_panel_count(plot), ==, 3);
  return hy_plot_panel(plot, 0)->axes[1].id;
}

static void test_groups(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  g_assert_true(offers(window, "3D Arc"));
  g_assert_false(offers(window, "Scene") || offers(window, "Domain"));
  choose(window, "Time");
  g_assert_cmpstr(key(window, "plot"), ==, "domain");
  choose(window, "Zeno");
  choose(window, "Analysis");
  g_assert_cmpstr(key(window, "plot"), ==, "sweep");
  g_assert_false(offers(window, "Orbit"));
  choose(window, "Time");
  g_assert_cmpstr(key(window, "plot"), ==, "zeno");

  /* The view in sight stays on offer, though the ball now bounces for ever. */
  hy_document_set_value(hy_window_get_document(window), HY_SLOT_PARAMETER, 1, 1);
  plot_of(window);
  g_assert_true(offers(window, "Zeno"));
  choose(window, "Table");
  g_assert_false(offers(window, "Zeno"));
  choose(window, "Analysis");
  g_assert_true(offers(window, "Orbit"));
  hy_test_assert_controls_named(window);
}

static void test_without_jumps(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with("state x = 1\nflow, x' = -x, end\n");
  g_assert_true(offers(window, "Flows"));
  g_assert_false(offers(window, "Time") || offers(window, "Phase") || offers(window, "Jumps"));
  g_assert_cmpuint(hy_plot_panel_count(plot_of(window)), ==, 1);
  g_assert_cmpint(hy_plot_panel(plot_of(window), 0)->kind, ==, HY_PLOT_FLOWS);
  g_assert_false(hy_test_shows_text(window, "Priority"));
  hy_test_press(window, "alt+7");
  HY_WAIT_UNTIL(offers(window, "Time"));
  g_assert_false(hy_test_shows_text(window, "Components"));
}

static void test_without_flows(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("state x = 1\njump, x+ = x / 2, end\noption jspan = [0, 9]\n");
  g_assert_cmpuint(hy_plot_panel_count(plot_of(window)), ==, 1);
  g_assert_cmpint(hy_plot_panel(plot_of(window), 0)->kind, ==, HY_PLOT_JUMPS);
  g_assert_true(offers(window, "Jumps"));
  g_assert_false(offers(window, "Flows") || offers(window, "3D Arc"));
}

static void test_equations_fill_the_page(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  hy_document_set_view(hy_window_get_document(window), "plot", "equations");
  GtkWidget *page = hy_test_find(window, HY_TYPE_PICTURE_PAGE, NULL);
  GtkWidget *canvas = hy_test_find(page, GTK_TYPE_DRAWING_AREA, NULL);
  HY_WAIT_UNTIL(gtk_widget_get_height(canvas) > 0.8 * gtk_widget_get_height(page));
  g_assert_cmpint(gtk_widget_get_height(canvas), <=, gtk_widget_get_height(page));
}

static void test_scene_in_front(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL "scene\n circle(0, h, 1)\nend\n");
  choose(window, "Scene");
  g_assert_cmpint(gtk_widget_get_width(hy_test_find(window, HY_TYPE_SCENE_VIEW, NULL)), >,
                  gtk_widget_get_width(GTK_WIDGET(window)) / 2);
  hy_document_set_text(hy_window_get_document(window), HY_TEST_BALL);
  HY_WAIT_UNTIL(hy_test_shows_text(window, "the model has no scene"));
}

static void test_one_component(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(HY_TEST_BALL);
  g_assert_cmpint(only_column(window), ==, 0);
  choose(window, "Show v");
  g_assert_cmpint(only_column(window), ==, 1);
  GtkToggleButton *chip = hy_test_find(window, GTK_TYPE_TOGGLE_BUTTON, "Show v");
  choose(window, "Show v");
  g_assert_true(gtk_toggle_button_get_active(chip));

  hy_test_point(hy_test_find(window, GTK_TYPE_TOGGLE_BUTTON, "Show h"), 8, 8, "keydown ctrl click 1");
  HY_WAIT_UNTIL(g_str_equal(key(window, "show"), "v, h"));
  hy_test_point(chip, 8, 8, "keyup ctrl");
  g_assert_cmpuint(hy_plot_panel_count(plot_of(window)), ==, 6);
}

static void test_a_mode_is_a_band(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_with(TOGGLE);
  HyDocument *document = hy_window_get_document(window);
  g_assert_cmpint(only_column(window), ==, 1);
  g_assert_null(hy_test_lookup(window, GTK_TYPE_TOGGLE_BUTTON, "Show q"));
  hy_test_find(window, GTK_TYPE_TOGGLE_BUTTON, "Show n");
  choose(window, "3D Arc");
  g_assert_cmpuint(hy_plot_panel_count(plot_of(window)), ==, 1);
  choose(window, "Overview");
  hy_document_set_view(document, "show", "q, x");
  g_assert_cmpint(only_column(window), ==, 1);
  hy_document_set_view(document, "show", "q");
  g_assert_cmpint(only_column(window), ==, 0);
  hy_document_set_view(document, "show", "q, x");
  hy_document_set_view(document, "bands", "none");
  g_assert_cmpuint(hy_plot_panel_count(plot_of(window)), ==, 6);
}

static void test_slider_reaches_every_mode(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("state q = 1\nstate x = 0\nflow when x <= 1, x' = 1, end\n"
                          "jump when x >= 1, x+ = 0; q+ = mod(q, 3) + 1; end\n");
  hy_test_solved(window);
  GtkAdjustment *slider = gtk_range_get_adjustment(hy_test_find(window, GTK_TYPE_SCALE, "q"));
  g_assert_cmpfloat(gtk_adjustment_get_lower(slider), ==, 1);
  g_assert_cmpfloat(gtk_adjustment_get_upper(slider), ==, 3);
}

/* Flow k lasts 0.9^(k - 1) times the first whole one, which is a fiftieth after 38. */
static void test_ball_reaches_its_zeno_time(void) {
  g_autoptr(HyTestWindow) window = hy_test_window_new();
  hy_window_open_bundled(window, "bouncing-ball");
  g_assert_cmpint(hy_test_solved(window)->cause, ==, HY_CAUSE_ZENO);
  g_assert_cmpfloat_with_epsilon(hy_plot_panel(plot_of(window), 1)->axes[0].range.high, 38.5, 0.5);
  GtkWidget *strip = hy_test_find(window, HY_TYPE_SUMMARY_BAR, NULL);
  g_assert_true(hy_test_shows_text(strip, "Zeno: infinitely many jumps accumulate at t = 8.5833"));
  g_assert_false(hy_test_shows_text(strip, "finite sum"));
  choose(window, "Details");
  g_assert_true(hy_test_shows_text(strip, "finite sum"));
}

static gboolean has_label(HyWindow *window, const char *text) {
  GtkWidget *label = hy_test_lookup(window, GTK_TYPE_LABEL, text);
  return label && g_str_equal(gtk_label_get_text(GTK_LABEL(label)), text);
}

static void test_values_are_named_once(void) {
  g_autoptr(HyTestWindow) window =
      hy_test_window_with("param rain = 1 % Rain (mm/h)\nparam drain = 1\n"
                          "param seep = 1 % What the authors call the slow loss to the ground\n"
                          "state x = 0 % Level\nflow, x' = rain - drain - seep, end\n");
  g_assert_true(has_label(window, "Rain (mm/h)") && has_label(window, "drain") && has_label(window, "seep"));
  g_assert_false(has_label(window, "rain"));
  hy_test_find(window, GTK_TYPE_SCALE, "rain, Rain (mm/h)");
}

int main(int argc, char **argv) {
  hy_test_window_init(&argc, &argv);
  g_test_add_func("/first-sight/groups", test_groups);
  g_test_add_func("/first-sight/without-jumps", test_without_jumps);
  g_test_add_func("/first-sight/without-flows", test_without_flows);
  g_test_add_func("/first-sight/equations-fill-the-page", test_equations_fill_the_page);
  g_test_add_func("/first-sight/slider-reaches-every-mode", test_slider_reaches_every_mode);
  g_test_add_func("/first-sight/scene-in-front", test_scene_in_front);
  g_test_add_func("/first-sight/one-component", test_one_component);
  g_test_add_func("/first-sight/a-mode-is-a-band", test_a_mode_is_a_band);
  g_test_add_func("/first-sight/ball-reaches-its-zeno-time", test_ball_reaches_its_zeno_time);
  g_test_add_func("/first-sight/values-are-named-once", test_values_are_named_once);
  return g_test_run();
}
