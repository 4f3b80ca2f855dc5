/* Clicking, typing, and answering dialogs. */
#include "hy-test-gui.h"
#include "hy-test-x11.h"

void hy_test_click(gpointer root, const char *name) {
  GtkWidget *button = hy_test_find(root, G_TYPE_INVALID, name);
  if (GTK_IS_MENU_BUTTON(button))
    gtk_menu_button_popup(GTK_MENU_BUTTON(button));
  else if (GTK_IS_BUTTON(button))
    g_signal_emit_by_name(button, "clicked");
  else
    gtk_widget_activate(button);
}

void hy_test_enter(gpointer root, const char *name, const char *text) {
  GtkEditable *entry = hy_test_find(root, GTK_TYPE_EDITABLE, name);
  GtkEditable *inner = gtk_editable_get_delegate(entry);
  gtk_editable_set_text(entry, text);
  g_signal_emit_by_name(inner ? inner : entry, "activate");
}

/* The main loop goes on meanwhile, so that the widgets see each event when it happens. */
static void run_xdotool(const char *arguments) {
  g_autofree char *line = g_strconcat("xdotool ", arguments, NULL);
  g_auto(GStrv) words = NULL;
  g_autoptr(GError) error = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_NONE);
  g_subprocess_launcher_unsetenv(launcher, "LD_PRELOAD");
  g_autoptr(GSubprocess) process = g_subprocess_launcher_spawnv(launcher, (const char *const *)words, &error);
  g_assert_no_error(error);
  HY_WAIT_UNTIL(g_subprocess_get_identifier(process) == NULL);
  g_assert_true(g_subprocess_get_successful(process));
}

void hy_test_press(gpointer widget, const char *keys) {
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));
  /* With no window manager, nobody else hands out the focus. */
  g_autofree char *arguments =
      g_strdup_printf("windowfocus --sync %lu key %s", hy_test_x11_window(GTK_NATIVE(window)), keys);
  run_xdotool(arguments);
}

void hy_test_point(gpointer widget, double x, double y, const char *command) {
  hy_test_x11_to_window(widget, &x, &y);
  g_autofree char *arguments =
      g_strdup_printf("mousemove --window %lu %d %d %s", hy_test_x11_window(gtk_widget_get_native(widget)),
                      (int)x, (int)y, command ? command : "");
  run_xdotool(arguments);
}

G_GNUC_BEGIN_IGNORE_DEPRECATIONS
/* Without a desktop portal, the platform's dialog is GTK's own. Its answer is taken from its list of files,
 * which fills in the background. */
static gboolean has_chosen(GtkFileChooser *chooser, GFile *file) {
  g_autoptr(GFile) chosen = gtk_file_chooser_get_file(chooser);
  return chosen && g_file_equal(chosen, file);
}

static gboolean shows_folder(GtkFileChooser *chooser, GFile *folder) {
  g_autoptr(GFile) shown = gtk_file_chooser_get_current_folder(chooser);
  return shown && g_file_equal(shown, folder);
}

/* GTK 4.22 prints criticals if the folder changes, or the dialog goes, before its path bar has filled. No
 * person is that quick. */
static gboolean has_filled_path_bar(GtkFileChooser *chooser) {
  GtkWidget *bar = hy_test_lookup(chooser, g_type_from_name("GtkPathBar"), NULL);
  g_autoptr(GFile) folder = gtk_file_chooser_get_current_folder(chooser);
  if (!bar || !folder)
    return !bar;
  gboolean is_home = g_str_equal(g_file_peek_path(folder), g_get_home_dir());
  g_autofree char *name = g_file_get_basename(folder);
  return is_home ? hy_test_lookup(bar, GTK_TYPE_TOGGLE_BUTTON, NULL) != NULL : hy_test_shows_text(bar, name);
}

static void select_file(GtkFileChooser *chooser, const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  GtkFileChooserAction action = gtk_file_chooser_get_action(chooser);
  if (action == GTK_FILE_CHOOSER_ACTION_SAVE) {
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autofree char *name = g_file_get_basename(file);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    HY_WAIT_UNTIL(shows_folder(chooser, folder));
    gtk_file_chooser_set_current_name(chooser, name);
  } else if (action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER) {
    gtk_file_chooser_set_current_folder(chooser, file, NULL);
  } else {
    gtk_file_chooser_set_file(chooser, file, NULL);
  }
  HY_WAIT_UNTIL(has_chosen(chooser, file));
}

void hy_test_choose_file(const char *path) {
  g_autoptr(GtkDialog) dialog = g_object_ref(hy_test_find(NULL, GTK_TYPE_FILE_CHOOSER_DIALOG, NULL));
  hy_test_wait_for_frame(GTK_WIDGET(dialog));
  HY_WAIT_UNTIL(has_filled_path_bar(GTK_FILE_CHOOSER(dialog)));
  if (path)
    select_file(GTK_FILE_CHOOSER(dialog), path);
  HY_WAIT_UNTIL(has_filled_path_bar(GTK_FILE_CHOOSER(dialog)));
  gtk_dialog_response(dialog, path ? GTK_RESPONSE_ACCEPT : GTK_RESPONSE_CANCEL);
  while (gtk_widget_get_mapped(GTK_WIDGET(dialog))) {
    GtkWidget *question = NULL;
    HY_WAIT_UNTIL(!gtk_widget_get_mapped(GTK_WIDGET(dialog)) ||
                  (question = hy_test_lookup(NULL, GTK_TYPE_MESSAGE_DIALOG, NULL)));
    /* "Replace the file?" */
    if (question) {
      g_autoptr(GtkWindow) asked = g_object_ref(GTK_WINDOW(question));
      g_signal_emit_by_name(gtk_window_get_default_widget(asked), "clicked");
      HY_WAIT_UNTIL(!gtk_widget_get_mapped(question));
    }
  }
}
G_GNUC_END_IGNORE_DEPRECATIONS
