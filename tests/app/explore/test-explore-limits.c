/* The limits of plots and exports in the window, as docs/limits.md has them. */
#include "plot-fixture.h"

#define FLOWS BALL "view\n plot = flows\nend\n"

static void test_runs(Fixture *f, gconstpointer text) {
  for (guint i = 1; i < 8; i++)
    activate(f, "pin");
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 8);
  g_assert_cmpstr(f->toast, ==, "");
  activate(f, "pin");
  g_assert_cmpuint(shown_figure(f).n_traces, ==, 8);
  hy_assert_matches(f->toast, "At most 8 runs");
}

static void test_expression(Fixture *f, gconstpointer text) {
  hy_test_click(f->view, "Components");
  hy_test_enter(f->view, "Add an expression", "h + (1:1001)");
  hy_test_find(f->view, GTK_TYPE_LABEL, "from 1 to 1000 elements");
  hy_test_enter(f->view, "Add an expression", "h + (1:1000)");
  HY_WAIT_UNTIL(shown_figure(f).n_columns == 2 + 1000);
  HyFigure figure = shown_figure(f);
  g_assert_cmpfloat(hy_arc_columns(figure.traces[0].arc, 0)[figure.columns[1001]], ==, 1001);
  close_popover(f);
}

static void test_components(Fixture *f, gconstpointer text) {
  set_view(f, "show", "x");
  g_assert_cmpuint(shown_figure(f).n_columns, ==, 10000);
  g_assert_false(status_has(f, "Only the first"));

  /* The popover writes a term for each element. */
  hy_test_click(f->view, "Components");
  hy_test_enter(f->view, "Add an expression", "y");
  HY_WAIT_UNTIL(status_has(f, "Only the first 10000 components"));
  g_assert_cmpuint(shown_figure(f).n_columns, ==, 10000);
  close_popover(f);
}

static void test_table(Fixture *f, gconstpointer text) {
  set_view(f, "show", "z");
  set_view(f, "plot", "table");
  GListModel *columns = gtk_column_view_get_columns(hy_test_find(f->view, GTK_TYPE_COLUMN_VIEW, NULL));
  g_autoptr(GtkColumnViewColumn) last = g_list_model_get_item(columns, g_list_model_get_n_items(columns) - 1);
  g_assert_cmpstr(gtk_column_view_column_get_title(last), ==, "z(6) after");

  hy_document_set_cursor(f->document, HY_CURSOR_POINTER, 0, 0);
  g_assert_true(status_has(f, "z(12) = 12"));
  g_assert_false(status_has(f, "z(13)"));
}

static void assert_held(GtkWindow *dialog, const char *name, double least, double most) {
  GtkSpinButton *button = hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, name);
  gtk_spin_button_set_value(button, most + 1);
  g_assert_cmpfloat(gtk_spin_button_get_value(button), ==, most);
  gtk_spin_button_set_value(button, least / 2);
  g_assert_cmpfloat(gtk_spin_button_get_value(button), ==, least);
}

static void assert_exports(Fixture *f, GtkWindow *dialog, const char *name, int width, int height) {
  hy_test_click(dialog, "Export…");
  g_autoptr(cairo_surface_t) image = cairo_image_surface_create_from_png(export_as(f, name));
  g_assert_cmpint(cairo_image_surface_get_width(image), ==, width);
  g_assert_cmpint(cairo_image_surface_get_height(image), ==, height);
}

static GtkWindow *open_dialog(Fixture *f) {
  activate(f, "export-figure");
  return GTK_WINDOW(gtk_widget_get_root(hy_test_find(NULL, GTK_TYPE_PICTURE, NULL)));
}

static void test_figure_size(Fixture *f, gconstpointer text) {
  set_view(f, "size", "800x600");
  GtkWindow *dialog = open_dialog(f);
  assert_held(dialog, "Width", 50, 16384);
  assert_held(dialog, "Height", 50, 16384);
  assert_held(dialog, "Dots per inch", 1, 10000);
  gtk_spin_button_set_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Width"), 16384);
  gtk_spin_button_set_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Dots per inch"), 96);
  assert_exports(f, dialog, "wide.png", 16384, 50);

  dialog = open_dialog(f);
  gtk_spin_button_set_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Width"), 60);
  gtk_spin_button_set_value(hy_test_find(dialog, GTK_TYPE_SPIN_BUTTON, "Dots per inch"), 10000);
  assert_exports(f, dialog, "fine.png", 6250, 5209);
}

static void test_grid(Fixture *f, gconstpointer text) {
  activate(f, "export-grid");
  AdwMessageDialog *dialog = hy_test_find(NULL, ADW_TYPE_MESSAGE_DIALOG, NULL);
  GtkEditable *step = hy_test_find(dialog, GTK_TYPE_ENTRY, "Step in t");
  gtk_editable_set_text(step, "0.999999");
  g_assert_false(adw_message_dialog_get_response_enabled(dialog, "export"));
  gtk_editable_set_text(step, "1");
  hy_test_click(dialog, "Export…");
  g_autoptr(GMappedFile) file = g_mapped_file_new(export_as(f, "grid.csv"), FALSE, NULL);
  const char *at = g_mapped_file_get_contents(file), *end = at + g_mapped_file_get_length(file);
  gsize lines = 0;
  for (; at < end; at++)
    lines += *at == '\n';
  g_assert_cmpuint(lines, ==, 1 + 10000001);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  add_capped_test("/explore-limits/runs", FLOWS, test_runs);
  add_capped_test("/explore-limits/expression", FLOWS, test_expression);
  add_capped_test("/explore-limits/components",
                  "state x = (1:10000)'\nstate y = zeros(40000, 1)\nflow\nend\noption sample = 5\nview\n "
                  "plot = flows\nend\n",
                  test_components);
  add_capped_test("/explore-limits/table", "state z = (1:13)'\nflow\nend\n", test_table);
  add_capped_test("/explore-limits/figure-size", FLOWS, test_figure_size);
  add_capped_test("/explore-limits/grid", "state x = 1\nflow\nend\noption tspan = [0, 1e7]\n", test_grid);
  return g_test_run();
}
