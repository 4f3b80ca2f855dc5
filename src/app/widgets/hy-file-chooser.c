#include "app/widgets/hy-file-chooser.h"

#include <glib/gi18n-lib.h>

typedef struct {
  GtkFileChooserNative *dialog;
  HyFileChosen chosen;
  GObject *owner;
  GtkWindow *parent;
} Question;

static void answer(Question *question, int response) {
  g_autoptr(GFile) file = NULL;
  if (response == GTK_RESPONSE_ACCEPT)
    file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(question->dialog));
  g_signal_handlers_disconnect_by_data(question->dialog, question);
  g_signal_handlers_disconnect_by_data(question->parent, question);
  gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(question->dialog));
  question->chosen(file, question->owner);
  g_object_unref(question->dialog);
  g_object_unref(question->owner);
  g_free(question);
}

static void withdraw(Question *question) {
  answer(question, GTK_RESPONSE_CANCEL);
}

static void add_filter(GtkFileChooser *chooser, const char *name, const char *patterns) {
  g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
  g_auto(GStrv) list = g_strsplit(patterns, " ", -1);
  gtk_file_filter_set_name(filter, name ? name : patterns);
  for (char **pattern = list; *pattern; pattern++) {
    /* A suffix matches in any letter case, as files from Windows need. */
    if (g_str_has_prefix(*pattern, "*."))
      gtk_file_filter_add_suffix(filter, *pattern + 2);
    else
      gtk_file_filter_add_pattern(filter, *pattern);
  }
  gtk_file_chooser_add_filter(chooser, filter);
}

void hy_choose_file(GtkWidget *parent, const HyFileQuestion *question, HyFileChosen chosen, gpointer owner) {
  g_return_if_fail(GTK_IS_WINDOW(gtk_widget_get_root(parent)));

  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(parent));
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new(question->title, window, question->action, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
  if (question->patterns) {
    add_filter(chooser, question->filter_name, question->patterns);
    add_filter(chooser, _("All Files"), "*");
  }
  if (question->folder)
    gtk_file_chooser_set_current_folder(chooser, question->folder, NULL);
  if (question->suggested_name && question->action == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_chooser_set_current_name(chooser, question->suggested_name);

  Question *asked = g_new(Question, 1);
  *asked = (Question){.dialog = dialog, .chosen = chosen, .owner = g_object_ref(owner), .parent = window};
  g_signal_connect_swapped(dialog, "response", G_CALLBACK(answer), asked);
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(withdraw), asked);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
