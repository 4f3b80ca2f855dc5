#include "base/hy-program.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

/* The deepest that a program lies in the build folder: tests/app/window/NAME. */
#define MAX_BUILD_DEPTH 4

const char *hy_program_version(void) {
  return HY_VERSION;
}

/* Where the system does not tell, the folder that it was built for. */
static char *program_folder(void) {
#ifdef G_OS_WIN32
  g_autofree char *prefix = g_win32_get_package_installation_directory_of_module(NULL);
  return g_build_filename(prefix, "bin", NULL);
#else
  g_autofree char *path = g_file_read_link("/proc/self/exe", NULL);
  return path ? g_path_get_dirname(path) : g_strdup(HY_PROGRAM_FOLDER);
#endif
}

char *hy_program_build_folder(void) {
  g_autofree char *folder = program_folder();
  for (int depth = 0; depth < MAX_BUILD_DEPTH; depth++) {
    g_autofree char *sign = g_build_filename(folder, "hyarc-uninstalled", NULL);
    if (g_file_test(sign, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&folder);
    g_autofree char *inner = folder;
    folder = g_path_get_dirname(inner);
  }
  return NULL;
}

char *hy_program_installed_path(const char *path) {
  g_autofree char *folder = program_folder();
  g_autofree char *prefix = g_canonicalize_filename(HY_WAY_TO_PREFIX, folder);
  return g_canonicalize_filename(path, prefix);
}

void hy_program_init(void) {
  setlocale(LC_ALL, "");
  g_autofree char *build = hy_program_build_folder();
  g_autofree char *translations =
      build ? g_build_filename(build, "po", NULL) : hy_program_installed_path(HY_LOCALE_FOLDER);
  bindtextdomain(GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
#ifdef G_OS_WIN32
  /* Fontconfig sees the fonts that come with the program, and sets text as on other systems. */
  g_setenv("PANGOCAIRO_BACKEND", "fc", TRUE);
#endif
}
