#include "app/editor/hy-templates.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-widgets.h"

#define RESOURCES HY_RESOURCE("editor/templates/")

static const struct {
  const char *name, *title, *description;
} templates[] = {
    {"timer", N_("One State"), N_("The least that flows and jumps, with each line explained")},
    {"impact", N_("Impacts"), N_("A mass on a spring that hits a wall, with a scene")},
    {"modes", N_("Modes"), N_("Logic that switches between two flows")},
    {"sampled", N_("Sampled Control"), N_("A plant in matrix form, a timer and a held input")},
    {"lesson", N_("Lesson"), N_("Steps with their own sentences, settings and plots")},
    {NULL, N_("Empty"), N_("Start from nothing")},
};

typedef struct {
  HyTemplateChosen chosen;
  GObject *owner;
} Question;

static void free_question(gpointer data, GClosure *closure) {
  Question *question = data;
  g_object_unref(question->owner);
  g_free(question);
}

static const char *text_of(const char *name) {
  if (name == NULL)
    return "";
  /* An uncompressed resource lies in the program itself, so its bytes outlive this reference. */
  g_autofree char *path = g_strconcat(RESOURCES, name, ".hyarc", NULL);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  return g_bytes_get_data(bytes, NULL);
}

static void on_row_activated(GtkWidget *list, GtkListBoxRow *row, gpointer data) {
  Question question = *(Question *)data;
  g_autoptr(GObject) owner = g_object_ref(question.owner);
  const char *text = text_of(templates[gtk_list_box_row_get_index(row)].name);
  gtk_window_close(GTK_WINDOW(gtk_widget_get_root(list)));
  question.chosen(text, owner);
}

void hy_choose_template(GtkWindow *parent, HyTemplateChosen chosen, gpointer owner) {
  GtkWidget *list =
      g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "width-request", 380, NULL);
  gtk_widget_add_css_class(list, "boxed-list");
  hy_widget_set_name(list, "%s", _("Templates"));
  for (guint i = 0; i < G_N_ELEMENTS(templates); i++) {
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", _(templates[i].title), "subtitle",
                                  _(templates[i].description), "activatable", TRUE, NULL);
    hy_widget_set_name(row, "%s", _(templates[i].title));
    gtk_list_box_append(GTK_LIST_BOX(list), row);
  }
  Question question = {chosen, g_object_ref(owner)};
  g_signal_connect_data(list, "row-activated", G_CALLBACK(on_row_activated),
                        g_memdup2(&question, sizeof question), free_question, 0);

  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, _("New Model"), NULL));
  adw_message_dialog_set_extra_child(dialog, list);
  adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
  adw_message_dialog_set_close_response(dialog, "cancel");
  gtk_window_present(GTK_WINDOW(dialog));
  gtk_widget_grab_focus(gtk_widget_get_first_child(list));
}
