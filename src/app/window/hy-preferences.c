#include "app/window/hy-preferences.h"

#include <glib/gi18n-lib.h>

#include "base/hy-program.h"

#define MAX_RECENT 12

static GSettingsSchema *find_in(const char *folder) {
  g_autoptr(GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
  return source ? g_settings_schema_source_lookup(source, HY_APP_ID, FALSE) : NULL;
}

/* The program's own comes first, since the system's may be that of another version. */
static GSettingsSchema *find_schema(const char *folder) {
  GSettingsSchema *schema = find_in(folder);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default();
  if (!schema && system)
    schema = g_settings_schema_source_lookup(system, HY_APP_ID, TRUE);
  return schema;
}

GSettings *hy_preferences_new(GError **error) {
  g_autofree char *build = hy_program_build_folder();
  g_autofree char *folder =
      build ? g_build_filename(build, "data", NULL) : hy_program_installed_path(HY_SCHEMA_FOLDER);
  g_autoptr(GSettingsSchema) schema = find_schema(folder);
  if (schema)
    return g_settings_new_full(schema, NULL, NULL);
  g_set_error(
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      _("The settings schema is not installed. Run “glib-compile-schemas %s”, or install Hyarc again."),
      folder);
  return NULL;
}

GStrv hy_preferences_dup_recent(GSettings *preferences) {
  g_auto(GStrv) uris = g_settings_get_strv(preferences, "recent-files");
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (char **uri = uris; *uri; uri++) {
    g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);
    if (path && g_file_test(path, G_FILE_TEST_EXISTS))
      g_strv_builder_add(paths, path);
  }
  return g_strv_builder_end(paths);
}

void hy_preferences_add_recent(GSettings *preferences, GFile *file) {
  g_auto(GStrv) old = g_settings_get_strv(preferences, "recent-files");
  g_autofree char *uri = g_file_get_uri(file);
  const char *uris[MAX_RECENT + 1] = {uri};
  for (guint i = 0, count = 1; old[i] && count < MAX_RECENT; i++)
    if (!g_str_equal(old[i], uri))
      uris[count++] = old[i];
  g_settings_set_strv(preferences, "recent-files", uris);
}
