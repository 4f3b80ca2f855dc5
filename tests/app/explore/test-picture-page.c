/* The page of the kinds that have none of their own. */
#include "plot-fixture.h"

#define SCENE "scene\n line([-0.5, 0.5], [0, 0])\n circle(0, h, 0.1)\nend\n"

static GtkWidget *show_kind(Fixture *f, const char *name) {
  g_action_group_activate_action(f->actions, "plot", g_variant_new_string(name));
  GtkWidget *page = hy_test_find(f->view, HY_TYPE_PICTURE_PAGE, NULL);
  GtkDrawingArea *canvas = hy_test_find(page, GTK_TYPE_DRAWING_AREA, NULL);
  HY_WAIT_UNTIL(gtk_drawing_area_get_content_width(canvas) > 0);
  settle(f);
  return GTK_WIDGET(canvas);
}

static gboolean differs_from(GtkWidget *canvas, cairo_surface_t *before) {
  g_autoptr(cairo_surface_t) now = hy_test_capture(canvas);
  return hy_test_count_differences(before, now) > 100;
}

static guint count_background(GtkWidget *canvas, HyThemeKind theme) {
  g_autoptr(cairo_surface_t) image = hy_test_capture(canvas);
  return hy_test_count_color(image, hy_theme_get(theme)->background >> 8, 2);
}

static void test_scene(Fixture *f, gconstpointer text) {
  GtkWidget *canvas = show_kind(f, "scene");
  g_assert_cmpint(gtk_widget_get_width(canvas), ==, gtk_widget_get_width(GTK_WIDGET(f->view)));
  g_assert_false(g_action_group_get_action_enabled(f->actions, "fit"));
  g_autoptr(cairo_surface_t) start = hy_test_capture(canvas);
  hy_document_set_cursor(f->document, HY_CURSOR_PLAYBACK, 0.9, 0);
  HY_WAIT_UNTIL(differs_from(canvas, start));

  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_FORCE_DARK);
  HY_WAIT_UNTIL(count_background(canvas, HY_THEME_DARK) > 300000);
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), ADW_COLOR_SCHEME_DEFAULT);

  hy_document_set_text(f->document, BALL);
  HY_WAIT_UNTIL(hy_test_shows_text(f->view, "Nothing to show: the model has no scene"));
}

static void test_scrolls(Fixture *f, gconstpointer text) {
  g_autoptr(GString) model = g_string_new(BALL);
  for (int i = 0; i < 60; i++)
    g_string_append_printf(model, "output y%d = h + %d * v\n", i, i);
  open_text(f, model->str);
  GtkWidget *canvas = show_kind(f, "equations");
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(gtk_widget_get_parent(canvas)));
  g_assert_cmpfloat(gtk_adjustment_get_upper(scroll), >, gtk_adjustment_get_page_size(scroll) + 300);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_plot_test("/picture-page/scene", BALL SCENE, test_scene);
  add_plot_test("/picture-page/scrolls", BALL, test_scrolls);
  return g_test_run();
}
