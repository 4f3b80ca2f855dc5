#include "app/window/hy-application.h"

#include <glib/gi18n-lib.h>

#include "app/editor/hy-draft-keeper.h"
#include "app/widgets/hy-focus.h"
#include "app/window/hy-appearance.h"
#include "base/hy-program.h"
#include "model/hy-bundled.h"

#define FIRST_MODEL "bouncing-ball"
/* A window waits this long for its first solution, so that it need not be laid out twice. */
#define START_PATIENCE (100 * G_TIME_SPAN_MILLISECOND)

struct _HyApplication {
  AdwApplication parent_instance;
  GSettings *preferences;
};

G_DEFINE_FINAL_TYPE(HyApplication, hy_application, ADW_TYPE_APPLICATION)

HyApplication *hy_application_new(GSettings *preferences) {
  /* Each start is a process of its own, so that a terminal gets its messages and its exit status. */
  HyApplication *self = g_object_new(HY_TYPE_APPLICATION, "application-id", HY_APP_ID, "flags",
                                     G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
  self->preferences = g_object_ref(preferences);
  return self;
}

HyWindow *hy_application_add_window(HyApplication *self) {
  return hy_window_new(GTK_APPLICATION(self), self->preferences);
}

static void present(HyWindow *window) {
  hy_document_settle(hy_window_get_document(window), START_PATIENCE);
  gtk_window_present(GTK_WINDOW(window));
}

static void add_first_model(HyApplication *self) {
  HyWindow *window = hy_application_add_window(self);
  hy_window_open_bundled(window, FIRST_MODEL);
  present(window);
}

static void recover_drafts(HyApplication *self) {
  while (hy_drafts_are_left()) {
    HyWindow *window = hy_application_add_window(self);
    if (!hy_window_recover(window)) {
      gtk_window_destroy(GTK_WINDOW(window));
      return;
    }
    present(window);
  }
}

static void hy_application_activate(GApplication *application) {
  recover_drafts(HY_APPLICATION(application));
  if (!gtk_application_get_windows(GTK_APPLICATION(application)))
    add_first_model(HY_APPLICATION(application));
}

/* GApplication has made a file of each argument. One that is missing may be a bundled model's name. */
static char *bundled_name_of(GFile *file) {
  g_autoptr(GFile) here = g_file_new_for_path(".");
  g_autofree char *name = g_file_get_relative_path(here, file);
  g_autoptr(HySource) source = name && !g_file_query_exists(file, NULL) ? hy_bundled_source(name) : NULL;
  return source ? g_steal_pointer(&name) : NULL;
}

static gboolean is_being_edited(HyApplication *self, GFile *file) {
  for (GList *item = gtk_application_get_windows(GTK_APPLICATION(self)); item; item = item->next) {
    GFile *shown = HY_IS_WINDOW(item->data) ? hy_document_get_file(hy_window_get_document(item->data)) : NULL;
    if (shown && g_file_equal(shown, file))
      return TRUE;
  }
  return FALSE;
}

static void open_in_window(HyApplication *self, GFile *file) {
  HyWindow *window = hy_application_add_window(self);
  g_autofree char *name = bundled_name_of(file);
  if (name)
    hy_window_open_bundled(window, name);
  else
    hy_window_open(window, file);
  /* One that could not open the file is up already, under its dialog. */
  if (!gtk_widget_get_visible(GTK_WIDGET(window)))
    present(window);
}

static void hy_application_open(GApplication *application, GFile **files, int count, const char *hint) {
  HyApplication *self = HY_APPLICATION(application);
  recover_drafts(self);
  for (int i = 0; i < count; i++)
    if (!is_being_edited(self, files[i]))
      open_in_window(self, files[i]);
}

static void on_new_window(GSimpleAction *action, GVariant *parameter, gpointer self) {
  add_first_model(self);
}

static void on_quit(GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
  for (GList *item = windows; item; item = item->next)
    gtk_window_close(item->data);
}

static void on_about(GSimpleAction *action, GVariant *parameter, gpointer self) {
  adw_show_about_window(gtk_application_get_active_window(self), "application-name", "Hyarc",
                        "application-icon", HY_APP_ID, "version", hy_program_version(), "developer-name",
                        _("Simulate and explore hybrid dynamical systems"), "license-type",
                        GTK_LICENSE_GPL_3_0, "translator-credits", _("translator-credits"), NULL);
}

static void follow_color_scheme(HyApplication *self) {
  static const AdwColorScheme schemes[] = {ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                           ADW_COLOR_SCHEME_FORCE_DARK};
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     schemes[g_settings_get_enum(self->preferences, "color-scheme")]);
}

static void hy_application_startup(GApplication *application) {
  static const GActionEntry entries[] = {
      {"new-window", on_new_window}, {"about", on_about}, {"quit", on_quit}};
  HyApplication *self = HY_APPLICATION(application);
  G_APPLICATION_CLASS(hy_application_parent_class)->startup(application);
  hy_widgets_guard_hiding();
  g_set_application_name("Hyarc");
  gtk_window_set_default_icon_name(HY_APP_ID);
  hy_appearance_set_up(g_application_get_resource_base_path(application));

  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  g_autoptr(GAction) color_scheme = g_settings_create_action(self->preferences, "color-scheme");
  g_action_map_add_action(G_ACTION_MAP(self), color_scheme);
  g_signal_connect_object(self->preferences, "changed::color-scheme", G_CALLBACK(follow_color_scheme), self,
                          G_CONNECT_SWAPPED);
  follow_color_scheme(self);
}

static int hy_application_handle_local_options(GApplication *application, GVariantDict *options) {
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("hyarc %s\n", hy_program_version());
  return EXIT_SUCCESS;
}

static void hy_application_finalize(GObject *object) {
  g_object_unref(HY_APPLICATION(object)->preferences);
  G_OBJECT_CLASS(hy_application_parent_class)->finalize(object);
}

static void hy_application_class_init(HyApplicationClass *class) {
  GApplicationClass *application_class = G_APPLICATION_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = hy_application_finalize;
  application_class->startup = hy_application_startup;
  application_class->activate = hy_application_activate;
  application_class->open = hy_application_open;
  application_class->handle_local_options = hy_application_handle_local_options;
}

static void hy_application_init(HyApplication *self) {
  GApplication *application = G_APPLICATION(self);
  g_application_set_option_context_parameter_string(application, _("[MODEL…]"));
  g_application_set_option_context_summary(
      application,
      _("Simulates hybrid dynamical systems. MODEL is a .hyarc file, a HyEQ .m file or folder, the "
        "name of a bundled model, or a CSV file of an arc."));
  g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Print the version"), NULL);
}
