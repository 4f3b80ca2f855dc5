/* Keeps the document and its files in step. */
#include "app/editor/hy-edit-session-private.h"

#include <glib/gi18n-lib.h>

#include "app/editor/hy-templates.h"

G_DEFINE_FINAL_TYPE(HyEditSession, hy_edit_session, G_TYPE_OBJECT)

HyDocument *hy_edit_session_get_document(HyEditSession *self) {
  return self->document;
}

GListModel *hy_edit_session_get_files(HyEditSession *self) {
  return G_LIST_MODEL(self->files);
}

HyEditedFile *hy_edit_session_get_last_changed(HyEditSession *self) {
  return self->last_changed;
}

guint hy_edit_session_count_files(HyEditSession *self) {
  return g_list_model_get_n_items(G_LIST_MODEL(self->files));
}

HyEditedFile *hy_edit_session_file_at(HyEditSession *self, guint index) {
  g_autoptr(HyEditedFile) file = g_list_model_get_item(G_LIST_MODEL(self->files), index);
  return file;
}

HyEditedFile *hy_edit_session_find_file(HyEditSession *self, const char *path) {
  for (guint i = 0; path != NULL && i < hy_edit_session_count_files(self); i++) {
    HyEditedFile *file = hy_edit_session_file_at(self, i);
    if (hy_edited_file_get_path(file) != NULL ? hy_edited_file_is_at(file, path)
                                              : g_str_equal(path, hy_edited_file_get_basename(file)))
      return file;
  }
  return path == NULL ? self->main : NULL;
}

gboolean hy_edit_session_is_unsaved(HyEditSession *self, HyEditedFile *file) {
  return hy_edited_file_is_edited(file) ||
         (file == self->main && hy_edited_file_get_state(file) == HY_FILE_VANISHED);
}

gboolean hy_edit_session_has_unsaved(HyEditSession *self) {
  for (guint i = 0; i < hy_edit_session_count_files(self); i++)
    if (hy_edit_session_is_unsaved(self, hy_edit_session_file_at(self, i)))
      return TRUE;
  return FALSE;
}

void hy_edit_session_update(HyEditSession *self) {
  hy_document_set_modified(self->document, hy_edit_session_has_unsaved(self));
  hy_edit_session_update_draft(self);
}

static void offer_to_compiler(HyEditSession *self, HyEditedFile *file) {
  hy_document_set_source_text(self->document, hy_edited_file_get_path(file),
                              hy_edited_file_is_edited(file) ? hy_edited_file_get_text(file) : NULL);
}

static void on_file_changed(HyEditSession *self, HyEditedFile *file) {
  g_set_weak_pointer(&self->last_changed, file);
  if (self->is_writing)
    return;
  self->is_discarded = FALSE;
  if (file == self->main) {
    hy_document_set_text(self->document, hy_edited_file_get_text(file));
  } else {
    offer_to_compiler(self, file);
    if (!hy_edited_file_is_edited(file))
      hy_document_recompile(self->document);
  }
  hy_edit_session_update(self);
}

static void on_file_state_changed(HyEditSession *self, GParamSpec *spec, HyEditedFile *file) {
  HyFileState state = hy_edited_file_get_state(file);
  if (file != self->main)
    offer_to_compiler(self, file);
  if (file != self->main && state == HY_FILE_VANISHED)
    hy_document_recompile(self->document);
  hy_edit_session_update(self);
  /* The editor asks what to do; a save asks for itself. */
  if (state == HY_FILE_CONFLICTS && self->saving == NULL)
    hy_document_show_source(self->document, hy_edited_file_get_path(file), 0, 0);
}

static void on_file_reloaded(HyEditSession *self, HyEditedFile *file) {
  hy_document_toast(self->document, _("“%s” changed on the disk and was reloaded"),
                    hy_edited_file_get_basename(file));
}

static void add_file(HyEditSession *self, HyEditedFile *file, guint position) {
  g_signal_connect_object(file, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(file, "notify::state", G_CALLBACK(on_file_state_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(file, "reloaded", G_CALLBACK(on_file_reloaded), self, G_CONNECT_SWAPPED);
  g_list_store_insert(self->files, position, file);
  g_object_unref(file);
}

static void remove_file(HyEditSession *self, guint index) {
  g_signal_handlers_disconnect_by_data(hy_edit_session_file_at(self, index), self);
  g_list_store_remove(self->files, index);
}

void hy_edit_session_replace_main(HyEditSession *self, HyEditedFile *file) {
  HyEditedFile *former = self->main;
  self->main = file;
  add_file(self, file, 0);
  if (former != NULL)
    offer_to_compiler(self, former);
}

HyEditedFile *hy_edit_session_ensure_file(HyEditSession *self, const char *path) {
  HyEditedFile *file = hy_edit_session_find_file(self, path);
  for (guint i = 0; file == NULL && i < self->data_files->len; i++)
    if (hy_edited_file_is_at(self->data_files->pdata[i], path))
      file = self->data_files->pdata[i];
  if (file != NULL)
    return file;
  file = hy_edited_file_open(path, FALSE);
  if (hy_edited_file_get_text(file) != NULL) {
    add_file(self, file, hy_edit_session_count_files(self));
  } else {
    g_signal_connect_object(file, "changed", G_CALLBACK(hy_document_recompile), self->document,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(file, "reloaded", G_CALLBACK(on_file_reloaded), self, G_CONNECT_SWAPPED);
    g_ptr_array_add(self->data_files, file);
  }
  return file;
}

static void on_compiled(HyEditSession *self) {
  const HyOpenReport *report = hy_document_get_report(self->document);
  g_autoptr(GPtrArray) read = g_ptr_array_new();
  for (guint i = 0; report != NULL && report->files != NULL && i < report->files->len; i++)
    g_ptr_array_add(read, hy_edit_session_ensure_file(self, report->files->pdata[i]));
  /* A compile that failed may not have come as far as the other files. */
  for (guint i = hy_edit_session_count_files(self); i-- > 0 && !hy_document_get_stale(self->document);) {
    HyEditedFile *file = hy_edit_session_file_at(self, i);
    if (file != self->main && !hy_edited_file_is_edited(file) && !g_ptr_array_find(read, file, NULL))
      remove_file(self, i);
  }
  for (guint i = self->data_files->len; i-- > 0 && !hy_document_get_stale(self->document);) {
    HyEditedFile *file = self->data_files->pdata[i];
    if (hy_edited_file_get_state(file) != HY_FILE_VANISHED && !g_ptr_array_find(read, file, NULL))
      g_ptr_array_remove_index(self->data_files, i);
  }
  hy_edit_session_resume_saving(self);
}

static void on_text_changed(HyEditSession *self, const char *path) {
  if (path == NULL && self->main != NULL)
    hy_edited_file_set_text(self->main, hy_document_get_text(self->document));
}

static HyEditedFile *open_main(HyDocument *document) {
  GFile *place = hy_document_get_file(document);
  const char *text = hy_document_get_text(document), *bundled = hy_document_get_bundled_name(document);
  if (place != NULL && g_file_test(g_file_peek_path(place), G_FILE_TEST_IS_DIR))
    return NULL;
  g_autofree char *name = g_strconcat(bundled != NULL ? bundled : "untitled", ".hyarc", NULL);
  HyEditedFile *file = place != NULL
                           ? hy_edited_file_open(g_file_peek_path(place), TRUE)
                           : hy_edited_file_new(name, hy_document_get_modified(document) ? NULL : text);
  hy_edited_file_set_text(file, text);
  return file;
}

static void forget_files(HyEditSession *self) {
  hy_edit_session_cancel_saving(self);
  hy_edit_session_end_draft(self);
  self->main = NULL;
  g_clear_weak_pointer(&self->last_changed);
  for (guint i = hy_edit_session_count_files(self); i-- > 0;)
    remove_file(self, i);
  g_ptr_array_set_size(self->data_files, 0);
}

static void on_opened(HyEditSession *self) {
  forget_files(self);
  hy_edit_session_start_draft(self);
  HyEditedFile *file = open_main(self->document);
  if (file != NULL)
    hy_edit_session_replace_main(self, file);
  hy_edit_session_update(self);
}

/* Links and network folders do not always report their changes. */
static void on_window_activity(HyEditSession *self) {
  for (guint i = 0; gtk_window_is_active(self->window) && i < hy_edit_session_count_files(self); i++)
    hy_edited_file_check(hy_edit_session_file_at(self, i));
  for (guint i = 0; gtk_window_is_active(self->window) && i < self->data_files->len; i++)
    hy_edited_file_check(self->data_files->pdata[i]);
}

typedef struct {
  HyDocument *document;
  const char *text;
} Template;

static void open_template(gpointer data) {
  const Template *template = data;
  hy_document_open_text(template->document, template->text, NULL, FALSE);
  hy_document_show_source(template->document, NULL, 1, 3);
}

static void on_template_chosen(const char *text, gpointer data) {
  Template template = {HY_EDIT_SESSION(data)->document, text};
  hy_edit_session_confirm(data, open_template, g_memdup2(&template, sizeof template), g_free);
}

static void on_action(HyEditSession *self, GVariant *parameter, GAction *action) {
  if (g_str_equal(g_action_get_name(action), "new-model"))
    hy_choose_template(self->window, on_template_chosen, self);
  else
    hy_edit_session_save(self, g_str_equal(g_action_get_name(action), "save-as"));
}

const HyShortcut *hy_edit_session_shortcuts(void) {
  static const HyShortcut shortcuts[] = {
      {N_("Editor"), N_("New model"), "<Control>n", "win.new-model"},
      {N_("Editor"), N_("Save"), "<Control>s", "win.save"},
      {N_("Editor"), N_("Save as"), "<Control><Shift>s", "win.save-as"},
      {N_("Editor"), N_("Undo"), "<Control>z", "win.undo"},
      {N_("Editor"), N_("Redo"), "<Control><Shift>z", "win.redo"},
      {N_("Editor"), N_("Find"), "<Control>f"},
      {N_("Editor"), N_("Find and replace"), "<Control>h"},
      {N_("Editor"), N_("Next match"), "<Control>g"},
      {N_("Editor"), N_("Previous match"), "<Control><Shift>g"},
      {N_("Editor"), N_("Complete the name"), "<Control>space"},
      {N_("Editor"), N_("Comment or uncomment lines"), "<Control>slash"},
      {N_("Editor"), N_("Go to the error"), "F8"},
      {N_("Editor"), N_("Leave the text"), "<Control>Tab"},
      {NULL},
  };
  return shortcuts;
}

static void hy_edit_session_dispose(GObject *object) {
  HyEditSession *self = HY_EDIT_SESSION(object);
  forget_files(self);
  g_signal_handlers_disconnect_by_data(self->document, self);
  if (self->window != NULL)
    g_signal_handlers_disconnect_by_data(self->window, self);
  g_clear_weak_pointer(&self->window);
  G_OBJECT_CLASS(hy_edit_session_parent_class)->dispose(object);
}

static void hy_edit_session_finalize(GObject *object) {
  HyEditSession *self = HY_EDIT_SESSION(object);
  g_object_unref(self->files);
  g_ptr_array_unref(self->data_files);
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_edit_session_parent_class)->finalize(object);
}

static void hy_edit_session_class_init(HyEditSessionClass *class) {
  G_OBJECT_CLASS(class)->dispose = hy_edit_session_dispose;
  G_OBJECT_CLASS(class)->finalize = hy_edit_session_finalize;
}

static void hy_edit_session_init(HyEditSession *self) {
  self->files = g_list_store_new(HY_TYPE_EDITED_FILE);
  self->data_files = g_ptr_array_new_with_free_func(g_object_unref);
}

HyEditSession *hy_edit_session_new(HyDocument *document, GtkWindow *window) {
  static const char *const actions[] = {"save", "save-as", "new-model"};
  HyEditSession *self = g_object_new(HY_TYPE_EDIT_SESSION, NULL);
  self->document = g_object_ref(document);
  g_set_weak_pointer(&self->window, window);
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i], NULL);
    g_signal_connect_object(action, "activate", G_CALLBACK(on_action), self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
  }
  g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_window_activity), self);
  g_signal_connect_swapped(document, "opened", G_CALLBACK(on_opened), self);
  g_signal_connect_swapped(document, "text-changed", G_CALLBACK(on_text_changed), self);
  g_signal_connect_swapped(document, "compiled", G_CALLBACK(on_compiled), self);
  on_opened(self);
  return self;
}
