#include "app/window/hy-opener.h"

#include <glib/gi18n-lib.h>

#include "app/editor/hy-templates.h"
#include "app/widgets/hy-failure-dialog.h"
#include "app/widgets/hy-file-chooser.h"
#include "app/window/hy-model-picker.h"
#include "app/window/hy-preferences.h"

struct _HyOpener {
  GObject parent_instance;
  HyOpenerTarget target;
};

G_DEFINE_FINAL_TYPE(HyOpener, hy_opener, G_TYPE_OBJECT)

typedef struct {
  HyOpener *opener; /* the saver, which goes with it, is the only one to call back */
  GFile *file;
  char *bundled_name;
  const char *template;
} Opening;

static void opening_free(gpointer data) {
  Opening *opening = data;
  g_clear_object(&opening->file);
  g_free(opening->bundled_name);
  g_free(opening);
}

static void report_failure(HyOpener *self, const char *name, const GError *error) {
  /* At the start the window is not up yet, and would come to lie over the dialog. */
  if (!gtk_widget_get_visible(GTK_WIDGET(self->target.window))) {
    gtk_stack_set_visible_child_name(self->target.results, "empty");
    gtk_window_present(self->target.window);
  }
  hy_show_file_failure(GTK_WIDGET(self->target.window), _("Could Not Open"), name, error->message);
}

static void proceed(gpointer data) {
  const Opening *opening = data;
  HyDocument *document = opening->opener->target.document;
  if (opening->template) {
    hy_document_open_text(document, opening->template, NULL, FALSE);
    hy_document_show_source(document, NULL, 1, 3);
    return;
  }
  g_autoptr(GError) error = NULL;
  if (opening->file ? hy_document_open_file(document, opening->file, &error)
                    : hy_document_open_bundled(document, opening->bundled_name, &error))
    return;
  g_autofree char *name =
      opening->file ? g_file_get_parse_name(opening->file) : g_strdup(opening->bundled_name);
  g_autofree char *short_name = g_path_get_basename(name);
  report_failure(opening->opener, short_name, error);
}

/* Takes what `opening` holds. */
static void open_when_safe(Opening opening) {
  hy_saver_confirm(opening.opener->target.saver, proceed, g_memdup2(&opening, sizeof opening), opening_free);
}

static gboolean is_table(GFile *file) {
  g_autofree char *uri = g_file_get_uri(file);
  g_autofree char *lower = g_ascii_strdown(uri, -1);
  return g_str_has_suffix(lower, ".csv") || g_str_has_suffix(lower, ".tsv");
}

void hy_opener_open(HyOpener *self, GFile *file) {
  g_return_if_fail(HY_IS_OPENER(self));
  g_return_if_fail(G_IS_FILE(file));
  if (!is_table(file)) {
    open_when_safe((Opening){self, g_object_ref(file)});
    return;
  }
  if (!hy_document_get_problem(self->target.document))
    gtk_stack_set_visible_child_name(self->target.results, "plots");
  hy_plot_view_open_csv(self->target.plots, file);
}

void hy_opener_open_bundled(HyOpener *self, const char *name) {
  g_return_if_fail(HY_IS_OPENER(self));
  g_return_if_fail(name != NULL);
  open_when_safe((Opening){self, .bundled_name = g_strdup(name)});
}

static void on_chosen(GFile *file, gpointer self) {
  if (file)
    hy_opener_open(self, file);
}

static void ask(HyOpener *self, HyFileQuestion question) {
  GFile *file = hy_document_get_file(self->target.document);
  g_autoptr(GFile) folder = file ? g_file_get_parent(file) : NULL;
  question.folder = folder;
  hy_choose_file(GTK_WIDGET(self->target.window), &question, on_chosen, self);
}

static void on_open(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ask(self, (HyFileQuestion){.title = _("Open a Model"),
                             .action = GTK_FILE_CHOOSER_ACTION_OPEN,
                             .filter_name = _("Hyarc Models and HyEQ Files"),
                             .patterns = "*.hyarc *.m *.slx *.mdl"});
}

static void on_open_folder(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ask(self, (HyFileQuestion){.title = _("Open a Folder of HyEQ Files"),
                             .action = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER});
}

static void on_open_path(GSimpleAction *action, GVariant *path, gpointer self) {
  g_autoptr(GFile) file = g_file_new_for_path(g_variant_get_bytestring(path));
  hy_opener_open(self, file);
}

static void on_open_bundled(GSimpleAction *action, GVariant *name, gpointer self) {
  hy_opener_open_bundled(self, g_variant_get_string(name, NULL));
}

static void on_models(GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_auto(GStrv) recent = hy_preferences_dup_recent(HY_OPENER(self)->target.preferences);
  hy_model_picker_present(HY_OPENER(self)->target.window, (const char *const *)recent);
}

static void on_template_chosen(const char *text, gpointer self) {
  open_when_safe((Opening){self, .template = text});
}

static void on_new_model(GSimpleAction *action, GVariant *parameter, gpointer self) {
  hy_choose_template(HY_OPENER(self)->target.window, on_template_chosen, self);
}

static gboolean on_drop(HyOpener *self, const GValue *value) {
  const GSList *files = g_value_get_boxed(value);
  gboolean has_model = FALSE;
  /* A window holds one model, and any number of arcs. */
  for (const GSList *item = files; item && !has_model; item = item->next)
    if ((has_model = !is_table(item->data)))
      hy_opener_open(self, item->data);
  for (const GSList *item = files; item; item = item->next)
    if (is_table(item->data))
      hy_opener_open(self, item->data);
  return files != NULL;
}

static void hy_opener_class_init(HyOpenerClass *class) {}

static void hy_opener_init(HyOpener *self) {}

HyOpener *hy_opener_new(const HyOpenerTarget *target) {
  g_return_val_if_fail(target != NULL && G_IS_ACTION_MAP(target->window), NULL);
  HyOpener *self = g_object_new(HY_TYPE_OPENER, NULL);
  self->target = *target;
  static const GActionEntry entries[] = {
      {"models", on_models},
      {"new-model", on_new_model},
      {"open", on_open},
      {"open-folder", on_open_folder},
      {"open-path", on_open_path, "ay"},
      {"open-bundled", on_open_bundled, "s"},
  };
  g_action_map_add_action_entries(G_ACTION_MAP(self->target.window), entries, G_N_ELEMENTS(entries), self);

  /* Ahead of the editor, which would take a file's name as text. */
  GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self->target.window), GTK_EVENT_CONTROLLER(drop));
  return self;
}
