#include "app/editor/hy-saver.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "app/editor/hy-model-file.h"
#include "app/widgets/hy-file-chooser.h"
#include "app/widgets/hy-focus.h"
#include "app/widgets/hy-toast.h"

typedef void (*Answered)(HySaver *self, const char *response);

/* A save goes through advance() again after each answer and each wait, until nothing is left to write. */
typedef struct {
  gboolean wants_model_file; /* the .hyarc file has yet to be written */
  gboolean wants_sources;    /* edited .m files are to be written */
  gboolean asks_for_name, awaits_compiler, awaits_chooser;
  gboolean lacks_typed_value; /* the entry with the focus has refused its text */
  gboolean lacks_run;         /* one from before an edit */
  char *path;                 /* that was chosen for the .hyarc file */
  HyEditedFile *subject;      /* of the question that is being asked */
  GtkWidget *dialog;          /* weak */
  Answered answered;
  HyConfirmFunc proceed;
  gpointer data;
  GDestroyNotify destroy;
} Saving;

struct _HySaver {
  GObject parent_instance;
  HyOpenFiles *files;
  HyDraftKeeper *drafts;
  HyDocument *document;
  GtkWindow *window;
  Saving *saving; /* or NULL: the question or the save that is under way */
};

G_DEFINE_FINAL_TYPE(HySaver, hy_saver, G_TYPE_OBJECT)

static void advance(HySaver *self);

static void finish(HySaver *self, gboolean proceeds) {
  g_autofree Saving *saving = g_steal_pointer(&self->saving);
  if (saving == NULL)
    return;
  GtkWidget *dialog = saving->dialog;
  g_clear_weak_pointer(&saving->dialog);
  if (dialog != NULL) {
    g_signal_handlers_disconnect_by_data(dialog, self);
    gtk_window_destroy(GTK_WINDOW(dialog));
  }
  g_clear_object(&saving->subject);
  g_free(saving->path);
  if (proceeds && saving->proceed != NULL)
    saving->proceed(saving->data);
  if (saving->destroy != NULL)
    saving->destroy(saving->data);
}

static void cancel(HySaver *self) {
  finish(self, FALSE);
}

static void on_response(HySaver *saver, const char *response, GObject *dialog) {
  g_autoptr(HySaver) self = g_object_ref(saver);
  g_signal_handlers_disconnect_by_data(dialog, self);
  g_clear_weak_pointer(&self->saving->dialog);
  /* The answer may destroy the window while the dialog is still on its way out. */
  gtk_window_set_transient_for(GTK_WINDOW(dialog), NULL);
  if (g_str_equal(response, "cancel"))
    finish(self, FALSE);
  else
    self->saving->answered(self, response);
}

/* With Cancel; the caller adds the other responses. */
static AdwMessageDialog *ask(HySaver *self, const char *heading, const char *body, Answered answered) {
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(self->window, heading, body));
  adw_message_dialog_add_response(dialog, "cancel", _("_Cancel"));
  adw_message_dialog_set_close_response(dialog, "cancel");
  g_signal_connect_object(dialog, "response", G_CALLBACK(on_response), self, G_CONNECT_SWAPPED);
  g_set_weak_pointer(&self->saving->dialog, GTK_WIDGET(dialog));
  self->saving->answered = answered;
  return dialog;
}

static void offer(AdwMessageDialog *dialog, const char *response, const char *label, gboolean destroys) {
  adw_message_dialog_add_response(dialog, response, label);
  adw_message_dialog_set_response_appearance(dialog, response,
                                             destroys ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED);
  if (!destroys)
    adw_message_dialog_set_default_response(dialog, response);
}

static gboolean is_matlab_document(HySaver *self) {
  HyEditedFile *own = hy_open_files_get_main(self->files);
  return own == NULL || hy_edited_file_is_matlab(own);
}

/* Whether the chooser's answer is still wanted, and names a file. */
static gboolean take_answer(HySaver *self, GFile *file) {
  if (self->saving == NULL || !self->saving->awaits_chooser)
    return FALSE;
  self->saving->awaits_chooser = FALSE;
  if (file != NULL && g_file_peek_path(file) == NULL)
    hy_toast(GTK_WIDGET(self->window), "%s", _("Not saved: choose a folder on this computer"));
  if (file != NULL && g_file_peek_path(file) != NULL)
    return TRUE;
  finish(self, FALSE);
  return FALSE;
}

static void choose_file(HySaver *self, HyFileQuestion question, HyFileChosen chosen) {
  GFile *place = hy_document_get_file(self->document);
  g_autoptr(GFile) folder = place == NULL                                 ? NULL
                            : hy_open_files_get_main(self->files) == NULL ? g_object_ref(place)
                                                                          : g_file_get_parent(place);
  question.action = GTK_FILE_CHOOSER_ACTION_SAVE;
  question.folder = folder != NULL && g_file_query_exists(folder, NULL) ? folder : NULL;
  self->saving->awaits_chooser = TRUE;
  hy_choose_file(GTK_WIDGET(self->window), &question, chosen, self);
}

static void report_failure(HySaver *self, HyEditedFile *source, const GError *error);
static gboolean may_encode(HySaver *self, HyEditedFile *file, const char *text);

static void on_copy_chosen(GFile *file, gpointer data) {
  HySaver *self = data;
  if (!take_answer(self, file))
    return;
  HyEditedFile *source = self->saving->subject;
  if (!may_encode(self, source, hy_edited_file_get_text(source)))
    return;
  g_autoptr(GError) error = NULL;
  if (!hy_edited_file_write(source, g_file_peek_path(file), hy_edited_file_get_text(source), &error)) {
    report_failure(self, source, error);
    return;
  }
  hy_toast(GTK_WIDGET(self->window), _("Saved a copy of “%s”"), hy_edited_file_get_basename(source));
  finish(self, FALSE);
}

static void on_elsewhere(HySaver *self, const char *response) {
  HyEditedFile *subject = self->saving->subject;
  if (subject != NULL && hy_edited_file_is_matlab(subject)) {
    choose_file(self,
                (HyFileQuestion){_("Save a Copy"), .suggested_name = hy_edited_file_get_basename(subject)},
                on_copy_chosen);
    return;
  }
  self->saving->asks_for_name = TRUE;
  g_clear_pointer(&self->saving->path, g_free);
  advance(self);
}

/* `source` is NULL for the .hyarc file. */
static void report_failure(HySaver *self, HyEditedFile *source, const GError *error) {
  g_set_object(&self->saving->subject, source);
  g_autofree char *reason = g_utf8_make_valid(error->message, -1);
  g_autofree char *body =
      g_strconcat(reason, "\n\n", _("Your text is still here, and no file was damaged."), NULL);
  AdwMessageDialog *dialog = ask(self, _("Could Not Save"), body, on_elsewhere);
  offer(dialog, "elsewhere", _("Save _Elsewhere…"), FALSE);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_overwrite(HySaver *self, const char *response) {
  if (!g_str_equal(response, "overwrite")) {
    on_elsewhere(self, response);
    return;
  }
  if (self->saving->subject != NULL)
    hy_edited_file_resolve(self->saving->subject, FALSE);
  advance(self);
}

static void ask_to_overwrite(HySaver *self, const char *body) {
  AdwMessageDialog *dialog = ask(self, _("Overwrite the File?"), body, on_overwrite);
  offer(dialog, "overwrite", _("_Overwrite"), TRUE);
  offer(dialog, "elsewhere", _("Save _Elsewhere…"), FALSE);
  gtk_window_present(GTK_WINDOW(dialog));
}

/* If not, it asks. */
static gboolean may_overwrite(HySaver *self, HyEditedFile *file) {
  hy_edited_file_check(file);
  if (hy_edited_file_get_state(file) != HY_FILE_CONFLICTS)
    return TRUE;
  g_set_object(&self->saving->subject, file);
  g_autofree char *body =
      g_strdup_printf(_("Another program has changed “%s”. Overwriting loses those changes."),
                      hy_edited_file_get_basename(file));
  ask_to_overwrite(self, body);
  return FALSE;
}

static void on_convert(HySaver *self, const char *response) {
  hy_edited_file_convert(self->saving->subject);
  advance(self);
}

/* If not, it asks. Any old encoding is read as Windows-1252, and only writing it back so keeps its bytes. */
static gboolean may_encode(HySaver *self, HyEditedFile *file, const char *text) {
  const char *misfit = hy_edited_file_find_misfit(file, text);
  if (misfit == NULL)
    return TRUE;
  guint line = 1;
  for (const char *at = text; at < misfit; at++)
    line += *at == '\n';
  g_autofree char *character = g_utf8_substring(misfit, 0, 1);
  g_autofree char *body = g_strdup_printf(
      _("“%s” is not in UTF-8, and cannot be saved as it is with the “%s” in line %u.\n\n"
        "If any of its comments look garbled in the editor, converting garbles them for good. In that case "
        "take the character out, or first convert the file in the program that wrote it."),
      hy_edited_file_get_basename(file), character, line);
  g_set_object(&self->saving->subject, file);
  AdwMessageDialog *dialog = ask(self, _("Change the File’s Encoding?"), body, on_convert);
  offer(dialog, "convert", _("Convert to _UTF-8"), TRUE);
  gtk_window_present(GTK_WINDOW(dialog));
  return FALSE;
}

static void on_name_chosen(GFile *file, gpointer data) {
  HySaver *self = data;
  if (!take_answer(self, file))
    return;
  gboolean is_complete = g_str_has_suffix(g_file_peek_path(file), HY_MODEL_EXTENSION);
  self->saving->path = g_strconcat(g_file_peek_path(file), is_complete ? "" : HY_MODEL_EXTENSION, NULL);
  if (is_complete || !g_file_test(self->saving->path, G_FILE_TEST_EXISTS)) {
    advance(self);
    return;
  }
  /* The chooser has not asked about this name. */
  g_autofree char *name = g_filename_display_basename(self->saving->path);
  g_autofree char *body = g_strdup_printf(_("There is a file named “%s” already."), name);
  g_clear_object(&self->saving->subject);
  ask_to_overwrite(self, body);
}

static void choose_name(HySaver *self) {
  g_autofree char *name = hy_model_file_suggest_name(self->document);
  const char *title =
      is_matlab_document(self) ? _("Save the Settings as a Model That Uses These Files") : _("Save Model");
  choose_file(self,
              (HyFileQuestion){title, .filter_name = _("Hyarc models"), .patterns = "*" HY_MODEL_EXTENSION,
                               .suggested_name = name},
              on_name_chosen);
}

static void announce(HySaver *self, HyEditedFile *file) {
  const char *name = hy_edited_file_get_basename(file);
  if (hy_edited_file_is_matlab(file))
    hy_toast(GTK_WIDGET(self->window), _("Saved “%s”"), name);
  else if (hy_document_get_stale(self->document))
    hy_toast(GTK_WIDGET(self->window), _("Saved “%s” without the sliders, since it has an error"), name);
  else if (hy_document_get_choices_aside(self->document))
    hy_toast(GTK_WIDGET(self->window), _("Saved “%s” without the settings of this lesson step"), name);
  else if (self->saving->lacks_typed_value)
    hy_toast(GTK_WIDGET(self->window), _("Saved “%s” without the value that is marked in red"), name);
  else if (self->saving->lacks_run)
    hy_toast(GTK_WIDGET(self->window),
             _("Saved “%s” without the run from before an edit, which stays in this window"), name);
  else
    hy_toast(GTK_WIDGET(self->window), _("Saved “%s” with its sliders and plots"), name);
}

static gboolean write_model_file(HySaver *self, const char *path) {
  g_autofree char *text =
      hy_model_file_text(self->document, is_matlab_document(self), path, &self->saving->lacks_run);
  g_autoptr(HyEditedFile) file = is_matlab_document(self) ? hy_edited_file_new("", NULL)
                                                          : g_object_ref(hy_open_files_get_main(self->files));
  if (!may_encode(self, file, text))
    return FALSE;
  g_autoptr(GError) error = NULL;
  if (!hy_edited_file_write(file, path, text, &error)) {
    report_failure(self, NULL, error);
    return FALSE;
  }
  hy_open_files_mark_saved(self->files, file, path, text);
  announce(self, file);
  return TRUE;
}

/* These two return FALSE where the save must wait. */

static gboolean save_sources(HySaver *self) {
  for (guint i = 0; i < hy_open_files_count(self->files); i++) {
    HyEditedFile *file = hy_open_files_at(self->files, i);
    if (!hy_edited_file_is_matlab(file) || !hy_open_files_is_unsaved(self->files, file))
      continue;
    g_autoptr(GError) error = NULL;
    if (!may_overwrite(self, file) || !may_encode(self, file, hy_edited_file_get_text(file)))
      return FALSE;
    const char *path = hy_edited_file_get_path(file), *text = hy_edited_file_get_text(file);
    if (!hy_edited_file_write(file, path, text, &error)) {
      report_failure(self, file, error);
      return FALSE;
    }
    hy_edited_file_mark_saved(file, path, text);
    announce(self, file);
  }
  return TRUE;
}

static gboolean save_model_file(HySaver *self) {
  Saving *saving = self->saving;
  const char *own_path = is_matlab_document(self) || saving->asks_for_name
                             ? NULL
                             : hy_edited_file_get_path(hy_open_files_get_main(self->files));
  if (own_path != NULL && !may_overwrite(self, hy_open_files_get_main(self->files)))
    return FALSE;
  /* Settings can only be written into the text that they were compiled from. */
  saving->awaits_compiler = hy_document_get_compiling(self->document);
  if (saving->awaits_compiler)
    return FALSE;
  if (is_matlab_document(self) && hy_document_get_model(self->document) == NULL) {
    hy_toast(GTK_WIDGET(self->window), "%s", _("There are no settings to save until the model opens"));
    return TRUE;
  }
  if (own_path == NULL && saving->path == NULL) {
    choose_name(self);
    return FALSE;
  }
  return write_model_file(self, own_path != NULL ? own_path : saving->path);
}

static void advance(HySaver *self) {
  if ((!self->saving->wants_sources || save_sources(self)) &&
      (!self->saving->wants_model_file || save_model_file(self)))
    finish(self, TRUE);
}

static void on_compiled(HySaver *self) {
  g_autoptr(HySaver) kept = g_object_ref(self);
  if (self->saving != NULL && self->saving->awaits_compiler) {
    self->saving->awaits_compiler = FALSE;
    advance(kept);
  }
}

static void on_save(HySaver *self, GVariant *parameter, GAction *action) {
  gboolean asks_for_name = g_str_equal(g_action_get_name(action), "save-as");
  if (self->saving != NULL)
    return;
  self->saving = g_new0(Saving, 1);
  self->saving->lacks_typed_value = !hy_apply_typing(self->window);
  self->saving->asks_for_name = asks_for_name;
  self->saving->wants_sources = !asks_for_name;
  /* While .m files are being edited, Save is for them, and does not ask for a name each time. */
  self->saving->wants_model_file =
      asks_for_name || !is_matlab_document(self) || !hy_open_files_has_unsaved(self->files);
  advance(self);
}

static void on_confirmed(HySaver *self, const char *response) {
  if (g_str_equal(response, "discard")) {
    hy_draft_keeper_discard(self->drafts);
    finish(self, TRUE);
    return;
  }
  self->saving->wants_sources = TRUE;
  self->saving->wants_model_file =
      !is_matlab_document(self) && hy_open_files_is_unsaved(self->files, hy_open_files_get_main(self->files));
  advance(self);
}

static char *list_unsaved(HySaver *self) {
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < hy_open_files_count(self->files); i++) {
    HyEditedFile *file = hy_open_files_at(self->files, i);
    if (hy_open_files_is_unsaved(self->files, file))
      g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", hy_edited_file_get_basename(file));
  }
  return g_string_free(names, FALSE);
}

void hy_saver_confirm(HySaver *self, HyConfirmFunc proceed, gpointer data, GDestroyNotify destroy) {
  g_return_if_fail(HY_IS_SAVER(self));
  g_autoptr(HySaver) kept = g_object_ref(self);
  cancel(self);
  self->saving = g_new(Saving, 1);
  *self->saving = (Saving){.proceed = proceed, .data = data, .destroy = destroy};
  self->saving->lacks_typed_value = !hy_apply_typing(self->window);
  if (!hy_open_files_has_unsaved(self->files)) {
    finish(kept, TRUE);
    return;
  }
  g_autofree char *names = list_unsaved(self);
  g_autofree char *body = g_strdup_printf(_("What you typed in %s will be lost unless you save it."), names);
  AdwMessageDialog *dialog = ask(self, _("Save Your Changes?"), body, on_confirmed);
  offer(dialog, "discard", _("_Discard"), TRUE);
  offer(dialog, "save", _("_Save"), FALSE);
  gtk_window_present(GTK_WINDOW(dialog));
}

/* The editor asks what to do; a save asks for itself. */
static void on_conflict(HySaver *self, HyEditedFile *file) {
  if (self->saving == NULL)
    hy_document_show_source(self->document, hy_edited_file_get_path(file), 0, 0);
}

static void hy_saver_dispose(GObject *object) {
  cancel(HY_SAVER(object));
  G_OBJECT_CLASS(hy_saver_parent_class)->dispose(object);
}

static void hy_saver_class_init(HySaverClass *class) {
  G_OBJECT_CLASS(class)->dispose = hy_saver_dispose;
}

static void hy_saver_init(HySaver *self) {}

HySaver *hy_saver_new(HyOpenFiles *files, HyDraftKeeper *drafts, GtkWindow *window) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(files) && drafts != NULL && G_IS_ACTION_MAP(window), NULL);
  HySaver *self = g_object_new(HY_TYPE_SAVER, NULL);
  self->files = files;
  self->drafts = drafts;
  self->document = hy_open_files_get_document(files);
  self->window = window;
  static const char *const actions[] = {"save", "save-as"};
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i], NULL);
    g_signal_connect_object(action, "activate", G_CALLBACK(on_save), self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
  }
  g_signal_connect_object(files, "conflicts", G_CALLBACK(on_conflict), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "closing", G_CALLBACK(cancel), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->document, "compiled", G_CALLBACK(on_compiled), self, G_CONNECT_SWAPPED);
  return self;
}
