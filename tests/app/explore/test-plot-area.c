/* The plot area in a window that OpenGL paints, as on a machine with a graphics card. */
#include "plot-fixture.h"

#define LIGHT hy_theme_get(HY_THEME_LIGHT)

static void assert_flows_and_jumps_drawn(Fixture *f, const HyTheme *theme) {
  g_assert_cmpuint(count_color(f, theme->flow), >, 200);
  g_assert_cmpuint(count_color(f, theme->jump), >, 100);
  g_assert_cmpuint(count_color(f, theme->background), >, 200000);
}

static gboolean note_rendering(gboolean *has_rendered) {
  *has_rendered = TRUE;
  return FALSE;
}

static gboolean draws_with_gl(Fixture *f) {
  gboolean has_rendered = FALSE;
  gulong handler =
      g_signal_connect_swapped(plot_area(f), "render", G_CALLBACK(note_rendering), &has_rendered);
  hy_test_wait_for_frame(GTK_WIDGET(plot_area(f)));
  g_signal_handler_disconnect(plot_area(f), handler);
  return has_rendered;
}

static void test_opengl(Fixture *f, gconstpointer text) {
  g_assert_true(draws_with_gl(f));
  assert_flows_and_jumps_drawn(f, LIGHT);
}

static GdkGLContext *refuse_context(GtkGLArea *area) {
  g_autoptr(GError) error = g_error_new_literal(GDK_GL_ERROR, GDK_GL_ERROR_NOT_AVAILABLE, "No OpenGL");
  gtk_gl_area_set_error(area, error);
  return NULL;
}

static void test_without_gl(Fixture *f, gconstpointer text) {
  guint with_gl = count_color(f, LIGHT->flow);
  HyPlotArea *area = plot_area(f);
  g_signal_connect(area, "create-context", G_CALLBACK(refuse_context), NULL);
  gtk_widget_hide(GTK_WIDGET(area));
  gtk_widget_unrealize(GTK_WIDGET(area));
  gtk_widget_show(GTK_WIDGET(area));
  settle(f);
  g_assert_false(draws_with_gl(f));
  assert_flows_and_jumps_drawn(f, LIGHT);
  g_assert_cmpfloat_with_epsilon((double)count_color(f, LIGHT->flow) / with_gl, 1, 0.25);
}

static void on_context_menu(GtkWidget *area, double x, double y, GArray *places) {
  HyPoint place = {x, y};
  g_array_append_val(places, place);
}

static void test_context_menu(Fixture *f, gconstpointer text) {
  set_view(f, "plot", "flows");
  GtkWidget *area = GTK_WIDGET(plot_area(f));
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(HyPoint));
  /* No menu opens, to take the clicks that follow. */
  guint id = g_signal_lookup("context-menu", HY_TYPE_PLOT_AREA);
  for (gulong other; (other = g_signal_handler_find(area, G_SIGNAL_MATCH_ID, id, 0, NULL, NULL, NULL)) != 0;)
    g_signal_handler_disconnect(area, other);
  gulong handler = g_signal_connect(area, "context-menu", G_CALLBACK(on_context_menu), places);

  drag(f, 3, pixel_of(f, 0, 1, 0.2), pixel_of(f, 0, 2, 0.6));
  HY_WAIT_UNTIL(hy_test_is_close(axis_range(f, 0, 0).low, 1, 0.02));
  g_assert_cmpuint(places->len, ==, 0);

  point_at(f, (HyPoint){300, 100}, "click 3");
  HY_WAIT_UNTIL(places->len == 1);
  g_assert_cmpfloat(hy_point_distance(g_array_index(places, HyPoint, 0), (HyPoint){300, 100}), <, 1.5);
  hy_test_press(area, "Menu shift+F10");
  HY_WAIT_UNTIL(places->len == 3);
  hy_assert_close(g_array_index(places, HyPoint, 1).x, gtk_widget_get_width(area) / 2.0, 1e-9);
  g_signal_handler_disconnect(area, handler);
}

int main(int argc, char **argv) {
  g_setenv("GSK_RENDERER", "gl", TRUE);
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/plot-area/opengl", BALL, test_opengl);
  add_plot_test("/plot-area/without-gl", BALL, test_without_gl);
  add_plot_test("/plot-area/context-menu", BALL, test_context_menu);
  return g_test_run();
}
