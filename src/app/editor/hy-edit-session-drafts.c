/* Writes the unsaved text as a draft, and brings drafts back. */
#include "app/editor/hy-edit-session-private.h"

#include <glib/gi18n-lib.h>

/* A crash loses at most this much typing. */
#define DRAFT_DELAY_MS 300

static char *draft_folder(void) {
  return g_build_filename(g_get_user_state_dir(), "hyarc", "drafts", NULL);
}

static void add_entry(HyEditSession *self, GArray *entries, HyEditedFile *file) {
  const char *path = hy_edited_file_get_path(file);
  g_autoptr(GFile) place = path != NULL ? g_file_new_for_path(path) : NULL;
  g_autofree char *uri = place != NULL ? g_file_get_uri(place) : NULL;
  g_autofree char *checksum = hy_edited_file_dup_checksum(file);
  hy_draft_entries_add(entries, uri, hy_edited_file_get_text(file), checksum);
}

/* The first entry says what to open, even if only other files have edits. */
static void write_draft(HyEditSession *self) {
  g_autoptr(GArray) entries = hy_draft_entries_new();
  if (self->main != NULL && (self->opened_uri == NULL || hy_edit_session_is_unsaved(self, self->main)))
    add_entry(self, entries, self->main);
  else
    hy_draft_entries_add(entries, self->opened_uri, NULL, NULL);
  for (guint i = 0; i < hy_edit_session_count_files(self); i++) {
    HyEditedFile *file = hy_edit_session_file_at(self, i);
    if (file != self->main && hy_edited_file_is_edited(file))
      add_entry(self, entries, file);
  }
  g_autoptr(GError) error = NULL;
  gboolean failed = !hy_draft_write(self->draft, entries, &error);
  if (failed && !self->draft_failed)
    hy_document_toast(self->document, _("Save soon: no draft of your text can be kept (%s)"), error->message);
  self->draft_failed = failed;
}

static gboolean on_draft_due(gpointer data) {
  HyEditSession *self = data;
  self->draft_source = 0;
  /* A window that is still open after a discard has not lost its text after all. */
  if (self->window != NULL && gtk_widget_get_realized(GTK_WIDGET(self->window)))
    self->is_discarded = FALSE;
  if (!self->is_discarded)
    write_draft(self);
  return G_SOURCE_REMOVE;
}

void hy_edit_session_start_draft(HyEditSession *self) {
  g_autofree char *folder = draft_folder();
  self->draft = hy_draft_new(folder);
  self->is_discarded = FALSE;
}

void hy_edit_session_update_draft(HyEditSession *self) {
  GFile *place = hy_document_get_file(self->document);
  g_free(self->opened_uri);
  self->opened_uri = place != NULL ? g_file_get_uri(place) : NULL;
  gboolean has_unsaved = hy_edit_session_has_unsaved(self);
  if (!has_unsaved || self->is_discarded) {
    g_clear_handle_id(&self->draft_source, g_source_remove);
    hy_draft_erase(self->draft);
  }
  if (has_unsaved && self->draft_source == 0)
    self->draft_source = g_timeout_add(DRAFT_DELAY_MS, on_draft_due, self);
}

void hy_edit_session_end_draft(HyEditSession *self) {
  if (self->draft_source != 0 && !self->is_discarded)
    write_draft(self);
  g_clear_handle_id(&self->draft_source, g_source_remove);
  g_clear_pointer(&self->draft, hy_draft_free);
  g_clear_pointer(&self->opened_uri, g_free);
}

static HyDraft *adopt(GArray **entries) {
  g_autofree char *folder = draft_folder();
  return hy_draft_adopt(folder, entries);
}

gboolean hy_edit_session_has_drafts(void) {
  g_autoptr(GArray) entries = NULL;
  g_autoptr(HyDraft) draft = adopt(&entries);
  return draft != NULL;
}

static GFile *local_file(const char *uri) {
  g_autoptr(GFile) file = uri != NULL ? g_file_new_for_uri(uri) : NULL;
  return file != NULL && g_file_peek_path(file) != NULL ? g_steal_pointer(&file) : NULL;
}

static HyEditedFile *restore(HyEditSession *self, const HyDraftEntry *entry, gboolean is_main) {
  g_autoptr(GFile) place = local_file(entry->uri);
  if (is_main &&
      (entry->text != NULL || place == NULL || !hy_document_open_file(self->document, place, NULL)))
    hy_document_open_text(self->document, entry->text != NULL ? entry->text : "", place, entry->text != NULL);
  HyEditedFile *file = is_main         ? self->main
                       : place != NULL ? hy_edit_session_ensure_file(self, g_file_peek_path(place))
                                       : NULL;
  if (file == NULL || entry->text == NULL)
    return NULL;
  hy_edited_file_restore(file, entry->text, entry->checksum);
  return file;
}

gboolean hy_edit_session_recover(HyEditSession *self) {
  g_autoptr(GArray) entries = NULL;
  HyDraft *draft = adopt(&entries);
  if (draft == NULL)
    return FALSE;
  HyEditedFile *first = NULL;
  for (guint i = 0; i < entries->len; i++) {
    HyEditedFile *file = restore(self, &g_array_index(entries, HyDraftEntry, i), i == 0);
    first = first != NULL ? first : file;
  }
  /* The old draft goes on as this window's, so that there is no moment without one. */
  hy_draft_free(self->draft);
  self->draft = draft;
  hy_edit_session_update(self);
  hy_document_show_source(self->document, first != NULL ? hy_edited_file_get_path(first) : NULL, 0, 0);
  hy_document_toast(self->document, "%s", _("Your unsaved text from last time was restored"));
  return TRUE;
}
