#include "app/editor/hy-open-files.h"

#include <glib/gi18n-lib.h>

#include "app/widgets/hy-toast.h"

struct _HyOpenFiles {
  GObject parent_instance;
  HyDocument *document;
  GtkWindow *window; /* NULL once this is disposed of */

  HyEditedFile *main; /* in `files` */
  GListStore *files;
  GPtrArray *data_files;      /* HyEditedFile: only watched */
  HyEditedFile *last_changed; /* weak */
};

G_DEFINE_FINAL_TYPE(HyOpenFiles, hy_open_files, G_TYPE_OBJECT)

HyDocument *hy_open_files_get_document(HyOpenFiles *self) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), NULL);
  return self->document;
}

GListModel *hy_open_files_get_list(HyOpenFiles *self) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), NULL);
  return G_LIST_MODEL(self->files);
}

HyEditedFile *hy_open_files_get_main(HyOpenFiles *self) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), NULL);
  return self->main;
}

HyEditedFile *hy_open_files_get_last_changed(HyOpenFiles *self) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), NULL);
  return self->last_changed;
}

guint hy_open_files_count(HyOpenFiles *self) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), 0);
  return g_list_model_get_n_items(G_LIST_MODEL(self->files));
}

HyEditedFile *hy_open_files_at(HyOpenFiles *self, guint index) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), NULL);
  g_autoptr(HyEditedFile) file = g_list_model_get_item(G_LIST_MODEL(self->files), index);
  return file;
}

HyEditedFile *hy_open_files_find(HyOpenFiles *self, const char *path) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), NULL);
  for (guint i = 0; path != NULL && i < hy_open_files_count(self); i++) {
    HyEditedFile *file = hy_open_files_at(self, i);
    if (hy_edited_file_get_path(file) != NULL ? hy_edited_file_is_at(file, path)
                                              : g_str_equal(path, hy_edited_file_get_basename(file)))
      return file;
  }
  return path == NULL ? self->main : NULL;
}

gboolean hy_open_files_is_unsaved(HyOpenFiles *self, HyEditedFile *file) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), FALSE);
  return hy_edited_file_is_edited(file) ||
         (file == self->main && hy_edited_file_get_state(file) == HY_FILE_VANISHED);
}

gboolean hy_open_files_has_unsaved(HyOpenFiles *self) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), FALSE);
  for (guint i = 0; i < hy_open_files_count(self); i++)
    if (hy_open_files_is_unsaved(self, hy_open_files_at(self, i)))
      return TRUE;
  return FALSE;
}

static void update(HyOpenFiles *self) {
  hy_document_set_modified(self->document, hy_open_files_has_unsaved(self));
  g_signal_emit_by_name(self, "changed");
}

static void offer_to_compiler(HyOpenFiles *self, HyEditedFile *file) {
  hy_document_set_source_text(self->document, hy_edited_file_get_path(file),
                              hy_edited_file_is_edited(file) ? hy_edited_file_get_text(file) : NULL);
}

static void on_file_changed(HyOpenFiles *self, HyEditedFile *file) {
  g_set_weak_pointer(&self->last_changed, file);
  g_signal_emit_by_name(self, "edited");
  if (file == self->main) {
    hy_document_set_text(self->document, hy_edited_file_get_text(file));
  } else {
    offer_to_compiler(self, file);
    if (!hy_edited_file_is_edited(file))
      hy_document_recompile(self->document);
  }
  update(self);
}

static void on_file_state_changed(HyOpenFiles *self, GParamSpec *spec, HyEditedFile *file) {
  HyFileState state = hy_edited_file_get_state(file);
  if (file != self->main)
    offer_to_compiler(self, file);
  if (file != self->main && state == HY_FILE_VANISHED)
    hy_document_recompile(self->document);
  update(self);
  if (state == HY_FILE_CONFLICTS)
    g_signal_emit_by_name(self, "conflicts", file);
}

static void on_file_reloaded(HyOpenFiles *self, HyEditedFile *file) {
  hy_toast(GTK_WIDGET(self->window), _("“%s” changed on the disk and was reloaded"),
           hy_edited_file_get_basename(file));
}

static void add_file(HyOpenFiles *self, HyEditedFile *file, guint position) {
  g_signal_connect_object(file, "changed", G_CALLBACK(on_file_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(file, "notify::state", G_CALLBACK(on_file_state_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(file, "reloaded", G_CALLBACK(on_file_reloaded), self, G_CONNECT_SWAPPED);
  g_list_store_insert(self->files, position, file);
  g_object_unref(file);
}

static void remove_file(HyOpenFiles *self, guint index) {
  g_signal_handlers_disconnect_by_data(hy_open_files_at(self, index), self);
  g_list_store_remove(self->files, index);
}

/* Takes `file`. */
static void replace_main(HyOpenFiles *self, HyEditedFile *file) {
  HyEditedFile *former = self->main;
  self->main = file;
  add_file(self, file, 0);
  if (former != NULL)
    offer_to_compiler(self, former);
}

void hy_open_files_mark_saved(HyOpenFiles *self, HyEditedFile *file, const char *path, const char *text) {
  g_return_if_fail(HY_IS_OPEN_FILES(self));
  g_return_if_fail(HY_IS_EDITED_FILE(file) && path != NULL && text != NULL);
  g_autoptr(GFile) place = g_file_new_for_path(path);
  g_object_freeze_notify(G_OBJECT(self->document));
  if (file != self->main) {
    hy_edited_file_mark_saved(file, path, text);
    replace_main(self, g_object_ref(file));
    hy_document_mark_saved(self->document, place, text);
  } else {
    /* The document first, or it would take the new text for an edit, and solve again. */
    hy_document_mark_saved(self->document, place, text);
    hy_edited_file_mark_saved(file, path, text);
  }
  update(self);
  g_object_thaw_notify(G_OBJECT(self->document));
}

HyEditedFile *hy_open_files_ensure(HyOpenFiles *self, const char *path) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(self), NULL);
  HyEditedFile *file = hy_open_files_find(self, path);
  for (guint i = 0; file == NULL && i < self->data_files->len; i++)
    if (hy_edited_file_is_at(self->data_files->pdata[i], path))
      file = self->data_files->pdata[i];
  if (file != NULL)
    return file;
  file = hy_edited_file_open(path, FALSE);
  if (hy_edited_file_get_text(file) != NULL) {
    add_file(self, file, hy_open_files_count(self));
  } else {
    g_signal_connect_object(file, "changed", G_CALLBACK(hy_document_recompile), self->document,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(file, "reloaded", G_CALLBACK(on_file_reloaded), self, G_CONNECT_SWAPPED);
    g_ptr_array_add(self->data_files, file);
  }
  return file;
}

static void on_compiled(HyOpenFiles *self) {
  const HyOpenReport *report = hy_document_get_report(self->document);
  g_autoptr(GPtrArray) read = g_ptr_array_new();
  for (guint i = 0; report != NULL && report->files != NULL && i < report->files->len; i++)
    g_ptr_array_add(read, hy_open_files_ensure(self, report->files->pdata[i]));
  /* A compile that failed may not have come as far as the other files. */
  for (guint i = hy_open_files_count(self); i-- > 0 && !hy_document_get_stale(self->document);) {
    HyEditedFile *file = hy_open_files_at(self, i);
    if (file != self->main && !hy_edited_file_is_edited(file) && !g_ptr_array_find(read, file, NULL))
      remove_file(self, i);
  }
  for (guint i = self->data_files->len; i-- > 0 && !hy_document_get_stale(self->document);) {
    HyEditedFile *file = self->data_files->pdata[i];
    if (hy_edited_file_get_state(file) != HY_FILE_VANISHED && !g_ptr_array_find(read, file, NULL))
      g_ptr_array_remove_index(self->data_files, i);
  }
}

static void on_text_changed(HyOpenFiles *self, const char *path) {
  if (path == NULL && self->main != NULL)
    hy_edited_file_set_text(self->main, hy_document_get_text(self->document));
}

static HyEditedFile *open_main(HyDocument *document) {
  GFile *place = hy_document_get_file(document);
  const char *text = hy_document_get_text(document), *bundled = hy_document_get_bundled_name(document);
  if (place != NULL && hy_is_textless(g_file_peek_path(place)))
    return NULL;
  g_autofree char *name = g_strconcat(bundled != NULL ? bundled : "untitled", ".hyarc", NULL);
  HyEditedFile *file = place != NULL
                           ? hy_edited_file_open(g_file_peek_path(place), TRUE)
                           : hy_edited_file_new(name, hy_document_get_modified(document) ? NULL : text);
  hy_edited_file_set_text(file, text);
  return file;
}

static void forget_files(HyOpenFiles *self) {
  self->main = NULL;
  g_clear_weak_pointer(&self->last_changed);
  for (guint i = hy_open_files_count(self); i-- > 0;)
    remove_file(self, i);
  g_ptr_array_set_size(self->data_files, 0);
}

static void on_opened(HyOpenFiles *self) {
  forget_files(self);
  HyEditedFile *file = open_main(self->document);
  if (file != NULL)
    replace_main(self, file);
  update(self);
}

/* Links and network folders do not always report their changes. */
static void on_window_activity(HyOpenFiles *self) {
  for (guint i = 0; gtk_window_is_active(self->window) && i < hy_open_files_count(self); i++)
    hy_edited_file_check(hy_open_files_at(self, i));
  for (guint i = 0; gtk_window_is_active(self->window) && i < self->data_files->len; i++)
    hy_edited_file_check(self->data_files->pdata[i]);
}

static void hy_open_files_dispose(GObject *object) {
  HyOpenFiles *self = HY_OPEN_FILES(object);
  forget_files(self);
  g_signal_handlers_disconnect_by_data(self->document, self);
  if (self->window != NULL)
    g_signal_handlers_disconnect_by_data(self->window, self);
  self->window = NULL;
  G_OBJECT_CLASS(hy_open_files_parent_class)->dispose(object);
}

static void hy_open_files_finalize(GObject *object) {
  HyOpenFiles *self = HY_OPEN_FILES(object);
  g_object_unref(self->files);
  g_ptr_array_unref(self->data_files);
  g_object_unref(self->document);
  G_OBJECT_CLASS(hy_open_files_parent_class)->finalize(object);
}

static void hy_open_files_class_init(HyOpenFilesClass *class) {
  G_OBJECT_CLASS(class)->dispose = hy_open_files_dispose;
  G_OBJECT_CLASS(class)->finalize = hy_open_files_finalize;
  g_signal_new("edited", HY_TYPE_OPEN_FILES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("changed", HY_TYPE_OPEN_FILES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("conflicts", HY_TYPE_OPEN_FILES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               HY_TYPE_EDITED_FILE);
}

static void hy_open_files_init(HyOpenFiles *self) {
  self->files = g_list_store_new(HY_TYPE_EDITED_FILE);
  self->data_files = g_ptr_array_new_with_free_func(g_object_unref);
}

HyOpenFiles *hy_open_files_new(HyDocument *document, GtkWindow *window) {
  g_return_val_if_fail(HY_IS_DOCUMENT(document) && GTK_IS_WINDOW(window), NULL);
  HyOpenFiles *self = g_object_new(HY_TYPE_OPEN_FILES, NULL);
  self->document = g_object_ref(document);
  self->window = window;
  g_signal_connect_swapped(window, "notify::is-active", G_CALLBACK(on_window_activity), self);
  g_signal_connect_swapped(document, "opened", G_CALLBACK(on_opened), self);
  g_signal_connect_swapped(document, "text-changed", G_CALLBACK(on_text_changed), self);
  g_signal_connect_swapped(document, "compiled", G_CALLBACK(on_compiled), self);
  on_opened(self);
  return self;
}
