/* Puts the parts together and announces their changes: the sources are compiled to a model, which the solving
 * and the view then follow. */
#include "app/document/hy-document.h"

#include <glib/gi18n-lib.h>

#include "app/document/hy-document-private.h"
#include "base/hy-text.h"
#include "model/hy-anchors.h"
#include "model/hy-bundled.h"
#include "model/hy-stored-settings.h"

G_DEFINE_FINAL_TYPE(HyDocument, hy_document, G_TYPE_OBJECT)

enum {
  PROP_FILE = 1,
  PROP_TITLE,
  PROP_MODIFIED,
  PROP_STALE,
  PROP_BUSY,
  PROP_PRESENTING,
  N_PROPS,
};

HyDocument *hy_document_new(void) {
  return g_object_new(HY_TYPE_DOCUMENT, NULL);
}

/* Settings and the solution */

const HySettings *hy_document_get_settings(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->solving->settings;
}

HyInputs *hy_document_get_inputs(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->solving->inputs;
}

const char *hy_document_get_inputs_error(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->solving->inputs_error;
}

HySolution *hy_document_get_solution(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->solving->solution;
}

gboolean hy_document_get_busy(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  return self->busy;
}

gboolean hy_document_get_progress(HyDocument *self, double *t, double *j) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  *t = self->solving->progress.t;
  *j = self->solving->progress.j;
  return self->has_progress;
}

gboolean hy_document_is_random(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  const HyInputs *inputs = self->solving->inputs;
  return self->model_draws || (inputs && (inputs->options.priority == HY_PRIORITY_RANDOM ||
                                          inputs->options.blocks == HY_BLOCKS_RANDOM));
}

static gboolean draws_numbers(const HySystem *system) {
  for (HyNode node = 0; node < hy_graph_size(system->graph); node++)
    if (hy_graph_uses(system->graph, node) & HY_USES_RANDOM)
      return TRUE;
  return system->has_noise;
}

static void update_busy(HyDocument *self) {
  gboolean busy = hy_job_is_busy(self->compiler) || hy_solving_is_busy(self->solving);
  if (busy == self->busy)
    return;
  self->busy = busy;
  self->has_progress = FALSE;
  g_object_notify(G_OBJECT(self), "busy");
}

static void on_solving_changed(gpointer data, HySolvingChange change) {
  HyDocument *self = data;
  switch (change) {
  case HY_SOLVING_MODEL:
    self->model_draws = self->solving->model && draws_numbers(self->solving->model->system);
    g_signal_emit_by_name(self, "model-changed");
    break;
  case HY_SOLVING_SETTINGS:
    self->compile_changes_nothing = FALSE;
    g_signal_emit_by_name(self, "settings-changed");
    break;
  case HY_SOLVING_SOLUTION:
    g_signal_emit_by_name(self, "solution-changed");
    break;
  case HY_SOLVING_PROGRESS:
    self->has_progress = TRUE;
    g_signal_emit_by_name(self, "progress");
    break;
  case HY_SOLVING_BUSY:
    update_busy(self);
    break;
  }
}

void hy_document_set_value(HyDocument *self, HySlotKind kind, guint slot, double value) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(self->solving->settings != NULL);
  hy_settings_set(self->solving->settings, kind, slot, value);
  hy_solving_update(self->solving);
}

void hy_document_unset_value(HyDocument *self, HySlotKind kind, guint slot) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(self->solving->settings != NULL);
  hy_settings_unset(self->solving->settings, kind, slot);
  hy_solving_update(self->solving);
}

gboolean hy_document_set_option(HyDocument *self, HyOption option, HyOptionValue value, GError **error) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  g_return_val_if_fail(self->solving->settings != NULL, FALSE);
  if (!hy_settings_set_option(self->solving->settings, option, value, error))
    return FALSE;
  hy_solving_update(self->solving);
  return TRUE;
}

void hy_document_unset_option(HyDocument *self, HyOption option) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(self->solving->settings != NULL);
  hy_settings_unset_option(self->solving->settings, option);
  hy_solving_update(self->solving);
}

void hy_document_set_settings(HyDocument *self, const HySettings *settings) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(self->solving->settings != NULL);
  HySystem *system = self->solving->model->system;
  G_GNUC_UNUSED g_autoptr(HySettings) old = self->solving->settings;
  if (!settings)
    self->solving->settings = hy_settings_new(system);
  else if (hy_settings_system(settings) == system)
    self->solving->settings = hy_settings_copy(settings);
  else
    self->solving->settings = hy_settings_carry_over(settings, system);
  hy_solving_update(self->solving);
}

void hy_document_cancel(HyDocument *self) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  hy_solving_cancel(self->solving);
  hy_job_cancel(self->compiler);
}

void hy_document_settle(HyDocument *self, GTimeSpan patience) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  gint64 deadline = g_get_monotonic_time() + patience;
  hy_job_wait(self->compiler, deadline);
  hy_solving_wait(self->solving, deadline);
}

/* The view */

const char *hy_document_get_view(HyDocument *self, const char *key) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return hy_edited_view_get(self->view, key);
}

void hy_document_set_view(HyDocument *self, const char *key, const char *value) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  hy_edited_view_set(self->view, key, value);
}

GStrv hy_document_dup_view_keys(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return hy_edited_view_dup_keys(self->view);
}

static void on_view_changed(gpointer self, const char *key) {
  g_signal_emit(self, g_signal_lookup("view-changed", HY_TYPE_DOCUMENT), g_quark_from_string(key), key);
}

static void on_view_postponed(gpointer self, const char *value) {
  g_signal_emit_by_name(self, "view-postponed", value);
}

/* Compiling */

HyModel *hy_document_get_model(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->solving->model;
}

const HyDiagnostic *hy_document_get_problem(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->compiled.problem;
}

const HyOpenReport *hy_document_get_report(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->compiled.report;
}

gboolean hy_document_get_compiling(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  return hy_job_is_busy(self->compiler);
}

gboolean hy_document_get_stale(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  return self->compiled.problem != NULL;
}

gboolean hy_document_would_lose(HyDocument *self, const char *path) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  const HyOpenReport *report = self->compiled.report;
  gboolean is_read = FALSE;
  g_signal_emit_by_name(self, "reads-file", path, &is_read);
  return is_read || hy_would_replace_input(path, report ? report->files : NULL);
}

const char *hy_document_get_title(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->title;
}

static void update_title(HyDocument *self) {
  const HyModel *model = self->solving->model;
  g_autofree char *file_name = self->sources->path ? g_filename_display_basename(self->sources->path) : NULL;
  const char *title = model ? model->title : file_name ? file_name : _("New Model");
  if (g_str_equal(title, self->title))
    return;
  hy_text_assign(&self->title, title);
  g_object_notify(G_OBJECT(self), "title");
}

/* The model from before the edit is the last to know what the text's names were meant for. */
static gboolean anchor_moved_names(HyDocument *self, const HyModel *model) {
  const HyModel *old_model = self->solving->model;
  g_autofree char *text =
      old_model && model && !self->has_added_anchors ? hy_model_anchor_moved_names(old_model, model) : NULL;
  if (model)
    self->has_added_anchors = text != NULL;
  if (!text || g_str_equal(text, hy_document_get_text(self)))
    return FALSE;
  hy_document_set_text(self, text);
  g_signal_emit_by_name(self, "anchored");
  return TRUE;
}

/* Takes the model. */
static void go_on_with_model(HyDocument *self, HyModel *model) {
  g_autoptr(HyModel) old_model = hy_model_ref(self->solving->model);
  g_autoptr(GVariant) edits = hy_edited_view_store(self->view, old_model);
  hy_solving_set_model(self->solving, model, hy_model_carry_over(old_model, self->solving->settings, model),
                       self->compile_changes_nothing);
  hy_edited_view_follow(self->view, old_model, model, edits);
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

  if (compiled->model && self->solving->model)
    go_on_with_model(self, g_steal_pointer(&compiled->model));
  else if (compiled->model)
    hy_document_start_with_model(self, g_steal_pointer(&compiled->model));
  update_title(self);
  if (was_stale != hy_document_get_stale(self))
    g_object_notify(G_OBJECT(self), "stale");
  g_signal_emit_by_name(self, "compiled");
  update_busy(self);
}

void hy_document_recompile(HyDocument *self) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  if (!self->sources->path && !self->sources->text)
    return;
  self->compile_changes_nothing = FALSE;
  hy_job_submit(self->compiler, hy_sources_copy(self->sources));
  update_busy(self);
}

/* The file and its text */

GFile *hy_document_get_file(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->file;
}

const char *hy_document_get_bundled_name(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->bundled_name;
}

const char *hy_document_get_text(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->sources->text ? self->sources->text : "";
}

gboolean hy_document_get_modified(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  return self->modified;
}

void hy_document_set_modified(HyDocument *self, gboolean modified) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  if (self->modified == !!modified)
    return;
  self->modified = !!modified;
  g_object_notify(G_OBJECT(self), "modified");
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
  g_clear_pointer(&self->kept_choices, g_variant_unref);
  self->choices_aside = FALSE;
  hy_solving_set_model(self->solving, NULL, NULL, FALSE);
  hy_compiled_clear(&self->compiled);
  g_object_notify(G_OBJECT(self), "stale");
  hy_edited_view_clear(self->view);
  hy_document_clear_cursor(self, HY_CURSOR_POINTER);
  hy_document_clear_cursor(self, HY_CURSOR_PLAYBACK);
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
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  g_return_val_if_fail(G_IS_FILE(file), FALSE);
  const char *path = g_file_peek_path(file);
  if (!path) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                        _("Only files on this computer can be opened. Copy it here first."));
    return FALSE;
  }
  g_autofree char *text = NULL;
  if (!hy_is_textless(path) && !(text = hy_text_read(path, HY_MAX_SOURCE_BYTES, NULL, error)))
    return FALSE;
  open_contents(self, text, file, NULL, FALSE);
  return TRUE;
}

gboolean hy_document_open_bundled(HyDocument *self, const char *name, GError **error) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  g_return_val_if_fail(name != NULL, FALSE);
  g_autoptr(HySource) source = hy_bundled_source(name);
  if (!source) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("There is no bundled model named “%s”."), name);
    return FALSE;
  }
  open_contents(self, hy_source_text(source), NULL, name, FALSE);
  return TRUE;
}

void hy_document_open_text(HyDocument *self, const char *text, GFile *file, gboolean modified) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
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
  g_return_if_fail(HY_IS_DOCUMENT(self));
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
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(path != NULL);
  if (!replace_entry(self->sources->unsaved, path, text))
    return;
  hy_document_recompile(self);
  g_signal_emit_by_name(self, "text-changed", path);
}

void hy_document_mark_saved(HyDocument *self, GFile *file, const char *text) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(G_IS_FILE(file) && text != NULL);
  gboolean was_solved = !self->busy && !hy_document_get_stale(self);
  g_object_freeze_notify(G_OBJECT(self));
  gboolean text_changed = replace_text(self, text);
  /* The new text says so itself, and may be edited. */
  if (text_changed)
    hy_sources_clear_choices(self->sources);
  set_place(self, file, NULL);
  hy_document_set_modified(self, FALSE);
  hy_document_recompile(self);
  self->compile_changes_nothing = was_solved;
  if (text_changed)
    g_signal_emit_by_name(self, "text-changed", NULL);
  g_object_thaw_notify(G_OBJECT(self));
}

guint hy_document_get_call(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), 0);
  return self->sources->call == 0 && self->solving->model ? self->solving->model->call : self->sources->call;
}

void hy_document_choose_call(HyDocument *self, guint call) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  if (call == hy_document_get_call(self))
    return;
  self->sources->call = call;
  hy_document_recompile(self);
}

void hy_document_supply_value(HyDocument *self, const char *name, const char *text) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(name != NULL);
  if (replace_entry(self->sources->supplied, name, text))
    hy_document_recompile(self);
}

void hy_document_supply_initial_state(HyDocument *self, const char *text) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  hy_text_assign(&self->sources->initial_state, text);
  hy_document_recompile(self);
}

const char *hy_document_get_supplied_initial_state(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), NULL);
  return self->sources->initial_state;
}

/* What the panels tell each other */

gboolean hy_document_get_cursor_of(HyDocument *self, HyCursorKind kind, double *t, double *j) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  const HyCursor *cursor = &self->cursors[kind];
  if (cursor->shown && t)
    *t = cursor->t;
  if (cursor->shown && j)
    *j = cursor->j;
  return cursor->shown;
}

HyCursorKind hy_document_get_cursor(HyDocument *self, double *t, double *j) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), HY_CURSOR_NONE);
  if (hy_document_get_cursor_of(self, HY_CURSOR_POINTER, t, j))
    return HY_CURSOR_POINTER;
  return hy_document_get_cursor_of(self, HY_CURSOR_PLAYBACK, t, j) ? HY_CURSOR_PLAYBACK : HY_CURSOR_NONE;
}

void hy_document_set_cursor(HyDocument *self, HyCursorKind kind, double t, double j) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_return_if_fail(kind != HY_CURSOR_NONE);
  HyCursor *cursor = &self->cursors[kind];
  if (cursor->shown && cursor->t == t && cursor->j == j)
    return;
  *cursor = (HyCursor){TRUE, t, j};
  g_signal_emit_by_name(self, "cursor-changed");
}

void hy_document_clear_cursor(HyDocument *self, HyCursorKind kind) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  if (!self->cursors[kind].shown)
    return;
  self->cursors[kind].shown = FALSE;
  g_signal_emit_by_name(self, "cursor-changed");
}

gboolean hy_document_get_presenting(HyDocument *self) {
  g_return_val_if_fail(HY_IS_DOCUMENT(self), FALSE);
  return self->presenting;
}

void hy_document_set_presenting(HyDocument *self, gboolean presenting) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  if (self->presenting == !!presenting)
    return;
  self->presenting = !!presenting;
  g_object_notify(G_OBJECT(self), "presenting");
}

void hy_document_show_source(HyDocument *self, const char *path, guint line, guint column) {
  g_return_if_fail(HY_IS_DOCUMENT(self));
  g_signal_emit_by_name(self, "show-source", path, line, column);
}

static void hy_document_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  HyDocument *self = HY_DOCUMENT(object);
  switch (id) {
  case PROP_FILE:
    g_value_set_object(value, self->file);
    break;
  case PROP_TITLE:
    g_value_set_string(value, self->title);
    break;
  case PROP_MODIFIED:
    g_value_set_boolean(value, self->modified);
    break;
  case PROP_STALE:
    g_value_set_boolean(value, hy_document_get_stale(self));
    break;
  case PROP_BUSY:
    g_value_set_boolean(value, self->busy);
    break;
  case PROP_PRESENTING:
    g_value_set_boolean(value, self->presenting);
    break;
  default:
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
  }
}

static void hy_document_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  if (id == PROP_PRESENTING)
    hy_document_set_presenting(HY_DOCUMENT(object), g_value_get_boolean(value));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
}

static void hy_document_finalize(GObject *object) {
  HyDocument *self = HY_DOCUMENT(object);
  hy_job_free(self->compiler);
  hy_solving_free(self->solving);
  hy_edited_view_free(self->view);
  g_clear_pointer(&self->kept_choices, g_variant_unref);
  hy_compiled_clear(&self->compiled);
  hy_sources_free(self->sources);
  g_clear_object(&self->file);
  g_free(self->bundled_name);
  g_free(self->title);
  G_OBJECT_CLASS(hy_document_parent_class)->finalize(object);
}

static void install_properties(GObjectClass *class) {
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GParamSpec *specs[N_PROPS] = {
      [PROP_FILE] = g_param_spec_object("file", NULL, NULL, G_TYPE_FILE, flags),
      [PROP_TITLE] = g_param_spec_string("title", NULL, NULL, "", flags),
      [PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags),
      [PROP_STALE] = g_param_spec_boolean("stale", NULL, NULL, FALSE, flags),
      [PROP_BUSY] = g_param_spec_boolean("busy", NULL, NULL, FALSE, flags),
      [PROP_PRESENTING] = g_param_spec_boolean("presenting", NULL, NULL, FALSE, flags | G_PARAM_WRITABLE),
  };
  for (guint id = 1; id < N_PROPS; id++)
    g_object_class_install_property(class, id, specs[id]);
}

static void install_signals(GType type) {
  static const char *const plain[] = {"closing",        "opened",           "compiled",
                                      "model-changed",  "settings-changed", "solution-changed",
                                      "cursor-changed", "progress",         "anchored"};
  for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
    g_signal_new(plain[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("text-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new("saving-view", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_BOOLEAN, 2, G_TYPE_POINTER,
               G_TYPE_STRING);
  g_signal_new("reads-file", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL, NULL,
               G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  g_signal_new("view-postponed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new("view-changed", type, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_STRING);
  g_signal_new("show-source", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3, G_TYPE_STRING,
               G_TYPE_UINT, G_TYPE_UINT);
}

static void hy_document_class_init(HyDocumentClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = hy_document_get_property;
  object_class->set_property = hy_document_set_property;
  object_class->finalize = hy_document_finalize;
  install_properties(object_class);
  install_signals(G_TYPE_FROM_CLASS(class));
}

static void hy_document_init(HyDocument *self) {
  self->title = g_strdup("");
  self->sources = hy_sources_new();
  self->compiler = hy_job_new(&hy_compile_job, (HyJobListener){self, on_compiled});
  self->solving = hy_solving_new(self, on_solving_changed);
  self->view = hy_edited_view_new((HyEditedViewListener){self, on_view_changed, on_view_postponed});
}
