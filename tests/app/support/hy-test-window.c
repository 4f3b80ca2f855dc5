#include "hy-test-window.h"

#include <glib/gstdio.h>

#include "app/window/hy-application.h"
#include "app/window/hy-preferences.h"

static GSettings *preferences;
static HyApplication *application;

void hy_test_window_init(int *argc, char ***argv) {
  g_autoptr(GError) error = NULL;
  hy_test_gui_init(argc, argv);
  preferences = hy_preferences_new(&error);
  g_assert_no_error(error);
  application = hy_application_new(preferences);
  g_application_register(G_APPLICATION(application), NULL, &error);
  g_assert_no_error(error);
}

GSettings *hy_test_preferences(void) {
  return preferences;
}

HyWindow *hy_test_window_new(void) {
  HyWindow *window = hy_application_add_window(application);
  gtk_window_present(GTK_WINDOW(window));
  hy_test_wait_for_frame(GTK_WIDGET(window));
  return window;
}

static void reset_preferences(void) {
  g_autoptr(GSettingsSchema) schema = NULL;
  g_object_get(preferences, "settings-schema", &schema, NULL);
  g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
  for (char **key = keys; *key; key++)
    g_settings_reset(preferences, *key);
}

HyWindow *hy_test_window_with(const char *text) {
  reset_preferences();
  HyWindow *window = hy_application_add_window(application);
  hy_document_open_text(hy_window_get_document(window), text, NULL, FALSE);
  hy_test_solved(window);
  gtk_window_present(GTK_WINDOW(window));
  hy_test_wait_for_frame(GTK_WIDGET(window));
  return window;
}

static void forget_workspaces(void) {
  g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "hyarc", "workspaces", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_no_errno(g_unlink(path));
  }
}

void hy_test_window_destroy(HyWindow *window) {
  gpointer document = hy_window_get_document(window), alive = window;
  g_object_add_weak_pointer(document, &document);
  g_object_add_weak_pointer(alive, &alive);
  gtk_window_destroy(GTK_WINDOW(window));
  HY_WAIT_UNTIL(!alive);
  HY_WAIT_UNTIL(!document);
  forget_workspaces();
}

const HyArc *hy_test_solved(HyWindow *window) {
  HyDocument *document = hy_window_get_document(window);
  HY_WAIT_UNTIL(!hy_document_get_busy(document));
  const HySolution *solution = hy_document_get_solution(document);
  return solution ? solution->arc : NULL;
}

void hy_test_activate(HyWindow *window, const char *name, GVariant *parameter) {
  g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), name));
  g_action_group_activate_action(G_ACTION_GROUP(window), name, parameter);
}
