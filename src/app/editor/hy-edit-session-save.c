/* Save and Save As, and the questions that keep them from losing anything. */
#include "app/editor/hy-edit-session-private.h"

#include <glib/gi18n-lib.h>

#include "app/editor/hy-model-file.h"
#include "app/widgets/hy-file-chooser.h"
#include "app/widgets/hy-focus.h"

typedef void (*Answered)(HyEditSession *self, const char *response);

/* A save goes through advance() again after each answer and each wait, until nothing is left to write. */
struct HySaving {
  gboolean wants_model_file; /* the .hyarc file has yet to be written */
  gboolean wants_sources;    /* edited .m files are to be written */
  gboolean asks_for_name, awaits_compiler, awaits_chooser;
  gboolean lacks_typed_value; /* the entry with the focus has refused its text */
  char *path;                 /* that was chosen for the .hyarc file */
  HyEditedFile *subject;      /* of the question that is being asked */
  GtkWidget *dialog;          /* weak */
  Answered answered;
  HyConfirmFunc proceed;
  gpointer data;
  GDestroyNotify destroy;
};

static void advance(HyEditSession *self);

static void finish(HyEditSession *self, gboolean proceeds) {
  g_autofree HySaving *saving = g_steal_pointer(&self->saving);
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

void hy_edit_session_cancel_saving(HyEditSession *self) {
  finish(self, FALSE);
}

static void on_response(HyEditSession *session, const char *response, GObject *dialog) {
  g_autoptr(HyEditSession) self = g_object_ref(session);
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
static AdwMessageDialog *ask(HyEditSession *self, const char *heading, const char *body, Answered answered) {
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

static gboolean is_matlab_document(HyEditSession *self) {
  return self->main == NULL || hy_edited_file_is_matlab(self->main);
}

/* Whether the chooser's answer is still wanted, and names a file. */
static gboolean take_answer(HyEditSession *self, GFile *file) {
  if (self->saving == NULL || !self->saving->awaits_chooser)
    return FALSE;
  self->saving->awaits_chooser = FALSE;
  if (file != NULL && g_file_peek_path(file) == NULL)
    hy_document_toast(self->document, "%s", _("Not saved: choose a folder on this computer"));
  if (file != NULL && g_file_peek_path(file) != NULL)
    return TRUE;
  finish(self, FALSE);
  return FALSE;
}

static void choose_file(HyEditSession *self, HyFileQuestion question, HyFileChosen chosen) {
  GFile *place = hy_document_get_file(self->document);
  g_autoptr(GFile) folder = place == NULL        ? NULL
                            : self->main == NULL ? g_object_ref(place)
                                                 : g_file_get_parent(place);
  question.action = GTK_FILE_CHOOSER_ACTION_SAVE;
  question.folder = folder != NULL && g_file_query_exists(folder, NULL) ? folder : NULL;
  self->saving->awaits_chooser = TRUE;
  hy_choose_file(GTK_WIDGET(self->window), &question, chosen, self);
}

static void report_failure(HyEditSession *self, HyEditedFile *source, const GError *error);
static gboolean may_encode(HyEditSession *self, HyEditedFile *file, const char *text);

static void on_copy_chosen(GFile *file, gpointer data) {
  HyEditSession *self = data;
  if (!take_answer(self, file))
    return;
  HyEditedFile *source = self->saving->subject;
  if (!may_encode(self, source, hy_edited_file_get_text(source)))
    return;
  g_autoptr(GError) error = NULL;
  if (!hy_edited_file_write_copy(source, g_file_peek_path(file), hy_edited_file_get_text(source), &error)) {
    report_failure(self, source, error);
    return;
  }
  hy_document_toast(self->document, _("Saved a copy of “%s”"), hy_edited_file_get_basename(source));
  finish(self, FALSE);
}

static void on_elsewhere(HyEditSession *self, const char *response) {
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
static void report_failure(HyEditSession *self, HyEditedFile *source, const GError *error) {
  g_set_object(&self->saving->subject, source);
  g_autofree char *reason = g_utf8_make_valid(error->message, -1);
  g_autofree char *body =
      g_strconcat(reason, "\n\n", _("Your text is still here, and no file was damaged."), NULL);
  AdwMessageDialog *dialog = ask(self, _("Could Not Save"), body, on_elsewhere);
  offer(dialog, "elsewhere", _("Save _Elsewhere…"), FALSE);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_overwrite(HyEditSession *self, const char *response) {
  if (!g_str_equal(response, "overwrite")) {
    on_elsewhere(self, response);
    return;
  }
  if (self->saving->subject != NULL)
    hy_edited_file_resolve(self->saving->subject, FALSE);
  advance(self);
}

static void ask_to_overwrite(HyEditSession *self, const char *body) {
  AdwMessageDialog *dialog = ask(self, _("Overwrite the File?"), body, on_overwrite);
  offer(dialog, "overwrite", _("_Overwrite"), TRUE);
  offer(dialog, "elsewhere", _("Save _Elsewhere…"), FALSE);
  gtk_window_present(GTK_WINDOW(dialog));
}

/* If not, it asks. */
static gboolean may_overwrite(HyEditSession *self, HyEditedFile *file) {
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

static void on_convert(HyEditSession *self, const char *response) {
  hy_edited_file_convert(self->saving->subject);
  advance(self);
}

/* If not, it asks. Any old encoding is read as Windows-1252, and only writing it back so keeps its bytes. */
static gboolean may_encode(HyEditSession *self, HyEditedFile *file, const char *text) {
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
  HyEditSession *self = data;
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

static void choose_name(HyEditSession *self) {
  g_autofree char *name = hy_model_file_suggest_name(self->document);
  const char *title =
      is_matlab_document(self) ? _("Save the Settings as a Model That Uses These Files") : _("Save Model");
  choose_file(self,
              (HyFileQuestion){title, .filter_name = _("Hyarc models"), .patterns = "*" HY_MODEL_EXTENSION,
                               .suggested_name = name},
              on_name_chosen);
}

static void announce(HyEditSession *self, HyEditedFile *file) {
  const char *name = hy_edited_file_get_basename(file);
  if (hy_edited_file_is_matlab(file))
    hy_document_toast(self->document, _("Saved “%s”"), name);
  else if (hy_document_get_stale(self->document))
    hy_document_toast(self->document, _("Saved “%s” without the sliders, since it has an error"), name);
  else if (hy_document_get_step(self->document) != NULL)
    hy_document_toast(self->document, _("Saved “%s” without the settings of this lesson step"), name);
  else if (self->saving->lacks_typed_value)
    hy_document_toast(self->document, _("Saved “%s” without the value that is marked in red"), name);
  else
    hy_document_toast(self->document, _("Saved “%s” with its sliders and plots"), name);
}

static gboolean write_model_file(HyEditSession *self, const char *path) {
  g_autofree char *text = hy_model_file_text(self->document, path);
  g_autoptr(GFile) place = g_file_new_for_path(path);
  g_autoptr(HyEditedFile) file =
      is_matlab_document(self) ? hy_edited_file_new("", NULL) : g_object_ref(self->main);
  if (!may_encode(self, file, text))
    return FALSE;
  g_autoptr(GError) error = NULL;
  /* The document must learn of the new text and its new place at once. */
  self->is_writing = TRUE;
  gboolean written = hy_edited_file_save(file, path, text, &error);
  self->is_writing = FALSE;
  if (!written) {
    report_failure(self, NULL, error);
    return FALSE;
  }
  if (file != self->main)
    hy_edit_session_replace_main(self, g_object_ref(file));
  announce(self, file);
  hy_document_mark_saved(self->document, place, text);
  hy_edit_session_update(self);
  return TRUE;
}

/* These two return FALSE where the save must wait. */

static gboolean save_sources(HyEditSession *self) {
  for (guint i = 0; i < hy_edit_session_count_files(self); i++) {
    HyEditedFile *file = hy_edit_session_file_at(self, i);
    if (!hy_edited_file_is_matlab(file) || !hy_edit_session_is_unsaved(self, file))
      continue;
    g_autoptr(GError) error = NULL;
    if (!may_overwrite(self, file) || !may_encode(self, file, hy_edited_file_get_text(file)))
      return FALSE;
    if (!hy_edited_file_save(file, hy_edited_file_get_path(file), hy_edited_file_get_text(file), &error)) {
      report_failure(self, file, error);
      return FALSE;
    }
    announce(self, file);
  }
  return TRUE;
}

static gboolean save_model_file(HyEditSession *self) {
  HySaving *saving = self->saving;
  const char *own_path =
      is_matlab_document(self) || saving->asks_for_name ? NULL : hy_edited_file_get_path(self->main);
  if (own_path != NULL && !may_overwrite(self, self->main))
    return FALSE;
  /* Settings can only be written into the text that they were compiled from. */
  saving->awaits_compiler = hy_document_get_compiling(self->document);
  if (saving->awaits_compiler)
    return FALSE;
  if (is_matlab_document(self) && hy_document_get_model(self->document) == NULL) {
    hy_document_toast(self->document, "%s", _("There are no settings to save until the model opens"));
    return TRUE;
  }
  if (own_path == NULL && saving->path == NULL) {
    choose_name(self);
    return FALSE;
  }
  return write_model_file(self, own_path != NULL ? own_path : saving->path);
}

static void advance(HyEditSession *self) {
  if ((!self->saving->wants_sources || save_sources(self)) &&
      (!self->saving->wants_model_file || save_model_file(self)))
    finish(self, TRUE);
}

void hy_edit_session_resume_saving(HyEditSession *self) {
  g_autoptr(HyEditSession) kept = g_object_ref(self);
  if (self->saving != NULL && self->saving->awaits_compiler) {
    self->saving->awaits_compiler = FALSE;
    advance(kept);
  }
}

void hy_edit_session_save(HyEditSession *self, gboolean asks_for_name) {
  if (self->saving != NULL)
    return;
  self->saving = g_new0(HySaving, 1);
  self->saving->lacks_typed_value = !hy_apply_typing(self->window);
  self->saving->asks_for_name = asks_for_name;
  self->saving->wants_sources = !asks_for_name;
  /* While .m files are being edited, Save is for them, and does not ask for a name each time. */
  self->saving->wants_model_file =
      asks_for_name || !is_matlab_document(self) || !hy_edit_session_has_unsaved(self);
  advance(self);
}

static void on_confirmed(HyEditSession *self, const char *response) {
  if (g_str_equal(response, "discard")) {
    self->is_discarded = TRUE;
    hy_edit_session_update_draft(self);
    finish(self, TRUE);
    return;
  }
  self->saving->wants_sources = TRUE;
  self->saving->wants_model_file = !is_matlab_document(self) && hy_edit_session_is_unsaved(self, self->main);
  advance(self);
}

static char *list_unsaved(HyEditSession *self) {
  GString *names = g_string_new(NULL);
  for (guint i = 0; i < hy_edit_session_count_files(self); i++) {
    HyEditedFile *file = hy_edit_session_file_at(self, i);
    if (hy_edit_session_is_unsaved(self, file))
      g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", hy_edited_file_get_basename(file));
  }
  return g_string_free(names, FALSE);
}

void hy_edit_session_confirm(HyEditSession *self, HyConfirmFunc proceed, gpointer data,
                             GDestroyNotify destroy) {
  g_autoptr(HyEditSession) kept = g_object_ref(self);
  hy_edit_session_cancel_saving(self);
  self->saving = g_new(HySaving, 1);
  *self->saving = (HySaving){.proceed = proceed, .data = data, .destroy = destroy};
  self->saving->lacks_typed_value = !hy_apply_typing(self->window);
  if (!hy_edit_session_has_unsaved(self)) {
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
