#include "app/window/hy-application.h"
#include "app/window/hy-preferences.h"
#include "base/hy-program.h"

int main(int argc, char **argv) {
  hy_program_init_locale();
  g_autoptr(GError) error = NULL;
  g_autoptr(GSettings) preferences = hy_preferences_new(&error);
  if (!preferences) {
    g_printerr("hyarc: error: %s\n", error->message);
    return EXIT_FAILURE;
  }
  g_autoptr(HyApplication) application = hy_application_new(preferences);
  return g_application_run(G_APPLICATION(application), argc, argv);
}
