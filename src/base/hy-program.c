#include "base/hy-program.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

/* The deepest that a program lies in the build folder: tests/app/window/NAME. */
#define MAX_BUILD_DEPTH 4

const char *hy_program_version(void) {
  return HY_VERSION;
}

char *hy_program_build_folder(void) {
  g_autofree char *path = g_file_read_link("/proc/self/exe", NULL);
  for (int depth = 0; path && depth < MAX_BUILD_DEPTH; depth++) {
    char *folder = g_path_get_dirname(path);
    g_free(path);
    path = folder;
    g_autofree char *sign = g_build_filename(folder, "hyarc-uninstalled", NULL);
    if (g_file_test(sign, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&path);
  }
  return NULL;
}

void hy_program_init_locale(void) {
  setlocale(LC_ALL, "");
  g_autofree char *build = hy_program_build_folder();
  g_autofree char *translations = build ? g_build_filename(build, "po", NULL) : g_strdup(HY_LOCALE_FOLDER);
  bindtextdomain(GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
