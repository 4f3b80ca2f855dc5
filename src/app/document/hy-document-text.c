/* Where a document's model comes from: its file, its text, and compiling them. */
#include "app/document/hy-document-private.h"

#include <glib/gi18n-lib.h>

#include "base/hy-text.h"
#include "model/hy-anchors.h"
#include "model/hy-bundled.h"

GFile *hy_document_get_file(HyDocument *self) {
  return self->file;
}

const char *hy_document_get_bundled_name(HyDocument *self) {
  return self->bundled_name;
}

const char *hy_document_get_title(HyDocument *self) {
  return self->title;
}

const char *hy_document_get_text(HyDocument *self) {
  return self->sources->text ? self->sources->text : "";
}

HyModel *hy_document_get_model(HyDocument *self) {
  return self->compiled.model;
}

const HyDiagnostic *hy_document_get_problem(HyDocument *self) {
  return self->compiled.problem;
}

const HyOpenReport *hy_document_get_report(HyDocument *self) {
  return self->compiled.report;
}

gboolean hy_document_get_compiling(HyDocument *self) {
  return hy_job_is_busy(self->compiler);
}

gboolean hy_document_would_lose(HyDocument *self, const char *path) {
  const HyOpenReport *report = self->compiled.report;
  gboolean is_read = FALSE;
  g_signal_emit_by_name(self, "reads-file", path, &is_read);
  return is_read || hy_would_replace_input(path, report ? report->files : NULL);
}

gboolean hy_document_get_stale(HyDocument *self) {
  return self->compiled.problem != NULL;
}

gboolean hy_document_get_modified(HyDocument *self) {
  return self->modified;
}

void hy_document_set_modified(HyDocument *self, gboolean modified) {
  if (self->modified == !!modified)
    return;
  self->modified = !!modified;
  g_object_notify(G_OBJECT(self), "modified");
}

static void update_title(HyDocument *self) {
  const HyModel *model = self->compiled.model;
  g_autofree char *file_name = self->sources->path ? g_filename_display_basename(self->sources->path) : NULL;
  const char *title = model ? model->title : file_name ? file_name : _("New Model");
  if (g_str_equal(title, self->title))
    return;
  hy_text_assign(&self->title, title);
  g_object_notify(G_OBJECT(self), "title");
}

/* The model from before the edit is the last to know what the text's names were meant for. */
static gboolean anchor_moved_names(HyDocument *self, const HyModel *model) {
  const HyModel *old_model = self->compiled.model;
  g_autofree char *text =
      old_model && model && !self->has_added_anchors ? hy_model_anchor_moved_names(old_model, model) : NULL;
  if (model)
    self->has_added_anchors = text != NULL;
  if (!text || g_str_equal(text, hy_document_get_text(self)))
    return FALSE;
  hy_document_set_text(self, text);
  hy_document_toast(
      self, "%s",
      _("The script has changed, so comments now tie the settings to their numbers. Save to keep them"));
  return TRUE;
}

static void on_compiled(gpointer data, gconstpointer input, gpointer result, const GError *error) {
  g_autoptr(HyDocument) self = g_object_ref(data);
  HyCompiled *compiled = result;
  gboolean was_stale = hy_document_get_stale(self);
  if (anchor_moved_names(self, compiled->model))
    return;

  /* The result takes the old problem and report with it. */
  HyCompiled old = self->compiled;
  self->compiled.problem = compiled->problem;
  self->compiled.report = compiled->report;
  compiled->problem = old.problem;
  compiled->report = old.report;

  if (compiled->model && self->compiled.model)
    hy_document_go_on_with_model(self, g_steal_pointer(&compiled->model));
  else if (compiled->model)
    hy_document_start_with_model(self, g_steal_pointer(&compiled->model));
  update_title(self);
  if (was_stale != hy_document_get_stale(self))
    g_object_notify(G_OBJECT(self), "stale");
  g_signal_emit_by_name(self, "compiled");
  hy_document_update_busy(self);
}

void hy_document_start_compiler(HyDocument *self) {
  self->compiler = hy_job_new(&hy_compile_job, (HyJobListener){self, on_compiled});
}

void hy_document_recompile(HyDocument *self) {
  if (!self->sources->path && !self->sources->text)
    return;
  self->compile_changes_nothing = FALSE;
  hy_job_submit(self->compiler, hy_sources_copy(self->sources));
  hy_document_update_busy(self);
}

static void set_place(HyDocument *self, GFile *file, const char *bundled_name) {
  hy_text_assign(&self->bundled_name, bundled_name);
  hy_text_assign(&self->sources->path, file ? g_file_peek_path(file) : NULL);
  g_free(self->sources->name);
  self->sources->name = g_strconcat(self->bundled_name ? self->bundled_name : "untitled", ".hyarc", NULL);
  if (g_set_object(&self->file, file))
    g_object_notify(G_OBJECT(self), "file");
}

static void forget_contents(HyDocument *self) {
  hy_job_abandon(self->compiler);
  g_clear_pointer(&self->choices_aside, g_variant_unref);
  g_hash_table_remove_all(self->waiting_view);
  hy_document_replace_model(self, NULL, NULL);
  hy_compiled_clear(&self->compiled);
  g_object_notify(G_OBJECT(self), "stale");
  g_auto(GStrv) keys = hy_document_dup_view_keys(self);
  for (char **key = keys; *key; key++)
    hy_document_set_view(self, *key, NULL);
  hy_document_clear_cursor(self, HY_CURSOR_POINTER);
  hy_document_clear_cursor(self, HY_CURSOR_PLAYBACK);
  hy_document_set_featured(self, NULL);
  g_clear_pointer(&self->step, g_free);
}

static void open_contents(HyDocument *self, const char *text, GFile *file, const char *bundled_name,
                          gboolean modified) {
  g_signal_emit_by_name(self, "closing");
  g_object_freeze_notify(G_OBJECT(self));
  HySources *old_sources = self->sources;
  forget_contents(self);
  self->sources = hy_sources_new();
  self->sources->text = g_strdup(text);
  set_place(self, file, bundled_name);
  hy_sources_free(old_sources);
  hy_document_set_modified(self, modified);
  update_title(self);
  hy_document_recompile(self);
  g_signal_emit_by_name(self, "opened");
  g_object_thaw_notify(G_OBJECT(self));
}

gboolean hy_document_open_file(HyDocument *self, GFile *file, GError **error) {
  const char *path = g_file_peek_path(file);
  if (!path) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("Only files on this computer can be opened. Copy it here first."));
    return FALSE;
  }
  g_autofree char *text = NULL;
  if (!g_file_test(path, G_FILE_TEST_IS_DIR) &&
      !(text = hy_text_read(path, HY_MAX_SOURCE_BYTES, NULL, error)))
    return FALSE;
  open_contents(self, text, file, NULL, FALSE);
  return TRUE;
}

gboolean hy_document_open_bundled(HyDocument *self, const char *name, GError **error) {
  g_autoptr(HySource) source = hy_bundled_source(name);
  if (!source) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("There is no bundled model named “%s”."), name);
    return FALSE;
  }
  open_contents(self, hy_source_text(source), NULL, name, FALSE);
  return TRUE;
}

void hy_document_open_text(HyDocument *self, const char *text, GFile *file, gboolean modified) {
  g_return_if_fail(text != NULL);
  open_contents(self, text, file, NULL, modified);
}

/* Whether that changed it. A folder has no text of its own. */
static gboolean replace_text(HyDocument *self, const char *text) {
  if (g_str_equal(text, hy_document_get_text(self)))
    return FALSE;
  hy_text_assign(&self->sources->text, text);
  return TRUE;
}

void hy_document_set_text(HyDocument *self, const char *text) {
  g_return_if_fail(text != NULL);
  if (!replace_text(self, text))
    return;
  hy_document_recompile(self);
  hy_document_set_modified(self, TRUE);
  g_signal_emit_by_name(self, "text-changed", NULL);
}

/* Whether that changed the table. */
static gboolean replace_entry(GHashTable *table, const char *key, const char *value) {
  if (g_strcmp0(g_hash_table_lookup(table, key), value) == 0)
    return FALSE;
  if (value)
    g_hash_table_insert(table, g_strdup(key), g_strdup(value));
  else
    g_hash_table_remove(table, key);
  return TRUE;
}

void hy_document_set_source_text(HyDocument *self, const char *path, const char *text) {
  if (!replace_entry(self->sources->unsaved, path, text))
    return;
  hy_document_recompile(self);
  g_signal_emit_by_name(self, "text-changed", path);
}

void hy_document_mark_saved(HyDocument *self, GFile *file, const char *text) {
  gboolean was_solved = !self->busy && !hy_document_get_stale(self);
  g_object_freeze_notify(G_OBJECT(self));
  gboolean text_changed = replace_text(self, text);
  if (text_changed) {
    /* The new text says so itself, and may be edited. */
    self->sources->call = 0;
    g_hash_table_remove_all(self->sources->supplied);
    g_clear_pointer(&self->sources->initial_state, g_free);
  }
  set_place(self, file, NULL);
  hy_document_set_modified(self, FALSE);
  hy_document_recompile(self);
  self->compile_changes_nothing = was_solved;
  if (text_changed)
    g_signal_emit_by_name(self, "text-changed", NULL);
  g_object_thaw_notify(G_OBJECT(self));
}

void hy_document_choose_call(HyDocument *self, guint call) {
  self->sources->call = call;
  hy_document_recompile(self);
}

void hy_document_supply_value(HyDocument *self, const char *name, const char *text) {
  if (replace_entry(self->sources->supplied, name, text))
    hy_document_recompile(self);
}

void hy_document_supply_initial_state(HyDocument *self, const char *text) {
  hy_text_assign(&self->sources->initial_state, text);
  hy_document_recompile(self);
}

const char *hy_document_get_supplied_initial_state(HyDocument *self) {
  return self->sources->initial_state;
}
