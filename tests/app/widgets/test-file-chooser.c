#include <glib/gstdio.h>

#include "app/widgets/hy-file-chooser.h"
#include "hy-test-gui.h"

static void remember(GFile *file, gpointer owner) {
  g_assert_null(g_object_get_data(owner, "answer"));
  g_object_set_data_full(owner, "answer", file ? g_file_get_path(file) : g_strdup("none"), g_free);
}

static void assert_answer(GtkFileChooserAction action, const char *path) {
  GtkWindow *window = hy_test_show(gtk_label_new("Parent"), 300, 200);
  HyFileQuestion question = {
      .title = "Choose", .action = action, .patterns = "*.csv", .suggested_name = "a.csv"};
  hy_choose_file(GTK_WIDGET(window), &question, remember, window);
  hy_test_choose_file(path);
  HY_WAIT_UNTIL(g_object_get_data(G_OBJECT(window), "answer"));
  g_assert_cmpstr(g_object_get_data(G_OBJECT(window), "answer"), ==, path ? path : "none");
  gtk_window_destroy(window);
}

static void test_answers(void) {
  g_autofree char *folder = g_build_filename(g_get_home_dir(), "results", NULL);
  g_autofree char *path = g_build_filename(folder, "ARC.CSV", NULL);
  g_mkdir(folder, 0700);
  assert_answer(GTK_FILE_CHOOSER_ACTION_SAVE, path);
  g_assert_true(g_file_set_contents(path, "t,j\n", -1, NULL));
  assert_answer(GTK_FILE_CHOOSER_ACTION_SAVE, path);
  assert_answer(GTK_FILE_CHOOSER_ACTION_OPEN, path);
  assert_answer(GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, folder);
  assert_answer(GTK_FILE_CHOOSER_ACTION_OPEN, NULL);
}

static void test_parent_goes_away(void) {
  GtkWindow *window = hy_test_show(gtk_label_new("Parent"), 300, 200);
  g_autoptr(GObject) owner = g_object_new(G_TYPE_OBJECT, NULL);
  g_autoptr(cairo_surface_t) image = hy_test_capture(window);
  g_assert_cmpuint(hy_test_count_color(image, 0xfafafa, 2), >, 40000);
  hy_test_press(window, "a");
  hy_test_point(window, 5, 5, "click 1");
  hy_choose_file(GTK_WIDGET(window), &(HyFileQuestion){.title = "Choose"}, remember, owner);
  hy_test_find(NULL, GTK_TYPE_BUTTON, "Cancel");
  gtk_window_destroy(window);
  g_assert_cmpstr(g_object_get_data(owner, "answer"), ==, "none");
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  g_test_add_func("/file-chooser/answers", test_answers);
  g_test_add_func("/file-chooser/parent-goes-away", test_parent_goes_away);
  return g_test_run();
}
