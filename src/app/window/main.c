#include "app/window/hy-application.h"
#include "app/window/hy-preferences.h"
#include "base/hy-program.h"

int main(int argc, char **argv) {
  hy_program_init();
#ifdef G_OS_WIN32
  /* GApplication would start a message bus, for which Hyarc has no use. */
  g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
#else
  /* GTK looks for its icons and schemas only here, and conda puts them beside the program. They come first,
   * since the system's may be those of an older GTK. */
  g_autofree char *own = hy_program_installed_path("share");
  const char *others = g_getenv("XDG_DATA_DIRS");
  g_autofree char *folders =
      g_strconcat(own, ":", others && *others ? others : "/usr/local/share:/usr/share", NULL);
  g_setenv("XDG_DATA_DIRS", folders, TRUE);
#endif
  g_autoptr(GError) error = NULL;
  g_autoptr(GSettings) preferences = hy_preferences_new(&error);
  if (!preferences) {
    g_printerr("hyarc: error: %s\n", error->message);
    return EXIT_FAILURE;
  }
  g_autoptr(HyApplication) application = hy_application_new(preferences);
  return g_application_run(G_APPLICATION(application), argc, argv);
}
