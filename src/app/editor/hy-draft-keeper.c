#include "app/editor/hy-draft-keeper.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-job.h"
#include "app/editor/hy-draft.h"
#include "app/widgets/hy-toast.h"

/* A crash loses at most this much typing. */
#define DRAFT_DELAY_MS 300

struct HyDraftKeeper {
  HyOpenFiles *files;
  HyDocument *document;
  GtkWindow *window;
  HyDraft *draft; /* the writer's while that is busy */
  HyJob *writer;
  guint draft_source;
  gboolean is_discarded, draft_failed;
};

typedef struct {
  HyDraft *draft;
  GArray *entries;
} Writing;

static void writing_free(gpointer writing) {
  g_array_unref(((Writing *)writing)->entries);
  g_free(writing);
}

/* It waits for the disk, which typing must not. */
static gpointer write_entries(gconstpointer input, HyJobCall *call, GError **error) {
  const Writing *writing = input;
  hy_draft_write(writing->draft, writing->entries, error);
  return NULL;
}

static const HyJobKind write_job = {"write a draft", write_entries, writing_free};

static void on_written(gpointer owner, gconstpointer input, gpointer result, const GError *error) {
  HyDraftKeeper *self = owner;
  if (error && !self->draft_failed)
    hy_toast(GTK_WIDGET(self->window), _("Save soon: no draft of your text can be kept (%s)"),
             error->message);
  self->draft_failed = error != NULL;
}

/* A write that is under way would bring back a draft that was erased. */
static HyDraft *written_draft(HyDraftKeeper *self) {
  hy_job_wait(self->writer, G_MAXINT64);
  return self->draft;
}

static char *draft_folder(void) {
  return g_build_filename(g_get_user_state_dir(), "hyarc", "drafts", NULL);
}

static void add_entry(GArray *entries, HyEditedFile *file) {
  const char *path = hy_edited_file_get_path(file);
  g_autoptr(GFile) place = path != NULL ? g_file_new_for_path(path) : NULL;
  g_autofree char *uri = place != NULL ? g_file_get_uri(place) : NULL;
  g_autofree char *checksum = hy_edited_file_dup_checksum(file);
  hy_draft_entries_add(entries, uri, hy_edited_file_get_text(file), checksum);
}

/* The first entry says what to open, even if only other files have edits. */
static void write_draft(HyDraftKeeper *self) {
  g_autoptr(GArray) entries = hy_draft_entries_new();
  HyEditedFile *own = hy_open_files_get_main(self->files);
  GFile *place = hy_document_get_file(self->document);
  g_autofree char *uri = place != NULL ? g_file_get_uri(place) : NULL;
  if (own != NULL && (uri == NULL || hy_open_files_is_unsaved(self->files, own)))
    add_entry(entries, own);
  else
    hy_draft_entries_add(entries, uri, NULL, NULL);
  for (guint i = 0; i < hy_open_files_count(self->files); i++) {
    HyEditedFile *file = hy_open_files_at(self->files, i);
    if (file != own && hy_edited_file_is_edited(file))
      add_entry(entries, file);
  }
  Writing *writing = g_new(Writing, 1);
  *writing = (Writing){self->draft, g_steal_pointer(&entries)};
  hy_job_submit_with_grace(self->writer, writing, G_TIME_SPAN_HOUR);
}

static void on_draft_due(gpointer data) {
  HyDraftKeeper *self = data;
  self->draft_source = 0;
  /* A window that is still open after a discard has not lost its text after all. */
  if (gtk_widget_get_realized(GTK_WIDGET(self->window)))
    self->is_discarded = FALSE;
  if (!self->is_discarded)
    write_draft(self);
}

static void start_draft(HyDraftKeeper *self) {
  g_autofree char *folder = draft_folder();
  self->draft = hy_draft_new(folder);
  self->is_discarded = FALSE;
}

static void update_draft(HyDraftKeeper *self) {
  gboolean has_unsaved = hy_open_files_has_unsaved(self->files);
  if (!has_unsaved || self->is_discarded) {
    g_clear_handle_id(&self->draft_source, g_source_remove);
    hy_draft_erase(written_draft(self));
  }
  if (has_unsaved && self->draft_source == 0)
    self->draft_source = g_timeout_add_once(DRAFT_DELAY_MS, on_draft_due, self);
}

static void end_draft(HyDraftKeeper *self) {
  if (self->draft_source != 0 && !self->is_discarded)
    write_draft(self);
  g_clear_handle_id(&self->draft_source, g_source_remove);
  hy_draft_free(written_draft(self));
  self->draft = NULL;
}

static void on_edited(HyDraftKeeper *self) {
  self->is_discarded = FALSE;
}

static void on_closing(HyDraftKeeper *self) {
  end_draft(self);
  start_draft(self);
}

HyDraftKeeper *hy_draft_keeper_new(HyOpenFiles *files, GtkWindow *window) {
  g_return_val_if_fail(HY_IS_OPEN_FILES(files) && GTK_IS_WINDOW(window), NULL);
  HyDraftKeeper *self = g_new(HyDraftKeeper, 1);
  *self = (HyDraftKeeper){files, hy_open_files_get_document(files), window};
  self->writer = hy_job_new(&write_job, (HyJobListener){self, on_written});
  start_draft(self);
  g_signal_connect_swapped(files, "edited", G_CALLBACK(on_edited), self);
  g_signal_connect_swapped(files, "changed", G_CALLBACK(update_draft), self);
  g_signal_connect_swapped(self->document, "closing", G_CALLBACK(on_closing), self);
  return self;
}

void hy_draft_keeper_free(HyDraftKeeper *self) {
  g_return_if_fail(self != NULL);
  end_draft(self);
  hy_job_free(self->writer);
  g_signal_handlers_disconnect_by_data(self->files, self);
  g_signal_handlers_disconnect_by_data(self->document, self);
  g_free(self);
}

void hy_draft_keeper_discard(HyDraftKeeper *self) {
  g_return_if_fail(self != NULL);
  self->is_discarded = TRUE;
  update_draft(self);
}

static HyDraft *adopt(GArray **entries) {
  g_autofree char *folder = draft_folder();
  return hy_draft_adopt(folder, entries);
}

gboolean hy_drafts_are_left(void) {
  g_autoptr(GArray) entries = NULL;
  g_autoptr(HyDraft) draft = adopt(&entries);
  return draft != NULL;
}

static GFile *local_file(const char *uri) {
  g_autoptr(GFile) file = uri != NULL ? g_file_new_for_uri(uri) : NULL;
  return file != NULL && g_file_peek_path(file) != NULL ? g_steal_pointer(&file) : NULL;
}

static HyEditedFile *restore(HyDraftKeeper *self, const HyDraftEntry *entry, gboolean is_main) {
  g_autoptr(GFile) place = local_file(entry->uri);
  if (is_main &&
      (entry->text != NULL || place == NULL || !hy_document_open_file(self->document, place, NULL)))
    hy_document_open_text(self->document, entry->text != NULL ? entry->text : "", place, entry->text != NULL);
  HyEditedFile *file = is_main         ? hy_open_files_get_main(self->files)
                       : place != NULL ? hy_open_files_ensure(self->files, g_file_peek_path(place))
                                       : NULL;
  if (file == NULL || entry->text == NULL)
    return NULL;
  hy_edited_file_restore(file, entry->text, entry->checksum);
  return file;
}

gboolean hy_draft_keeper_recover(HyDraftKeeper *self) {
  g_return_val_if_fail(self != NULL, FALSE);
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
  hy_draft_free(written_draft(self));
  self->draft = draft;
  update_draft(self);
  hy_document_show_source(self->document, first != NULL ? hy_edited_file_get_path(first) : NULL, 0, 0);
  hy_toast(GTK_WIDGET(self->window), "%s", _("Your unsaved text from last time was restored"));
  return TRUE;
}
