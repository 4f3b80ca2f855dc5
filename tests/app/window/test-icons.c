/* Icon themes drop names over the years, and GTK then draws a broken picture without a warning. */
#include "hy-test-gui.h"

static void collect_names(const char *path, const GRegex *icon_name, GHashTable *names) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
    g_autofree char *inner = g_build_filename(path, entry, NULL);
    collect_names(inner, icon_name, names);
  }
  g_autofree char *text = NULL;
  if (folder || !g_file_get_contents(path, &text, NULL, NULL))
    return;
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(icon_name, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL))
    g_hash_table_add(names, g_match_info_fetch(match, 0));
}

static void test_theme_has_every_icon(void) {
  g_autoptr(GRegex) icon_name = g_regex_new("[a-z][a-z0-9-]*-symbolic", G_REGEX_RAW, 0, NULL);
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  collect_names(g_test_get_filename(G_TEST_DIST, "src", "app", NULL), icon_name, names);
  collect_names(g_test_get_filename(G_TEST_DIST, "ui", NULL), icon_name, names);
  g_assert_true(g_hash_table_contains(names, "open-menu-symbolic"));

  gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(gdk_display_get_default()),
                                   "/io/github/hyarc/Hyarc/icons");
  GHashTableIter iter;
  g_hash_table_iter_init(&iter, names);
  for (gpointer name; g_hash_table_iter_next(&iter, &name, NULL);)
    if (!gtk_icon_theme_has_icon(gtk_icon_theme_get_for_display(gdk_display_get_default()), name))
      g_test_fail_printf("The icon theme has no %s", (char *)name);
}

int main(int argc, char **argv) {
  hy_test_gui_init(&argc, &argv);
  g_test_add_func("/icons/theme-has-every-icon", test_theme_has_every_icon);
  return g_test_run();
}
