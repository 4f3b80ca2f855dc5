/* The object itself, and the state that needs no compiling or solving. */
#include "app/document/hy-document-private.h"

#include <stdlib.h>

G_DEFINE_FINAL_TYPE(HyDocument, hy_document, G_TYPE_OBJECT)

enum {
  PROP_FILE = 1,
  PROP_TITLE,
  PROP_MODIFIED,
  PROP_STALE,
  PROP_BUSY,
  PROP_PRESENTING,
  PROP_FEATURED,
  N_PROPS,
};

HyDocument *hy_document_new(void) {
  return g_object_new(HY_TYPE_DOCUMENT, NULL);
}

gboolean hy_document_get_busy(HyDocument *self) {
  return self->busy;
}

void hy_document_update_busy(HyDocument *self) {
  gboolean busy = self->solve_source || hy_job_is_busy(self->compiler) || hy_job_is_busy(self->solver);
  if (busy == self->busy)
    return;
  self->busy = busy;
  self->progress.shown = FALSE;
  g_object_notify(G_OBJECT(self), "busy");
}

const char *hy_document_get_view(HyDocument *self, const char *key) {
  return g_hash_table_lookup(self->view, key);
}

void hy_document_set_view(HyDocument *self, const char *key, const char *value) {
  g_return_if_fail(key != NULL);
  if (g_strcmp0(hy_document_get_view(self, key), value) == 0)
    return;
  g_autofree char *own_key = g_strdup(key);
  g_hash_table_remove(self->waiting_view, key);
  if (value)
    g_hash_table_insert(self->view, g_strdup(key), g_strdup(value));
  else
    g_hash_table_remove(self->view, key);
  g_signal_emit(self, g_signal_lookup("view-changed", HY_TYPE_DOCUMENT), g_quark_from_string(own_key),
                own_key);
}

static int compare_keys(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv hy_document_dup_view_keys(HyDocument *self) {
  guint count;
  g_autofree char **keys = (char **)g_hash_table_get_keys_as_array(self->view, &count);
  qsort(keys, count, sizeof *keys, compare_keys);
  return g_strdupv(keys);
}

void hy_document_follow_view(HyDocument *self, const HyModel *old_model, const HyModel *model) {
  for (guint i = 0; old_model && i < hy_view_setup_count(old_model->view); i++) {
    const char *key = hy_view_setup_key(old_model->view, i);
    if (!hy_view_setup_get(model->view, key))
      hy_document_set_view(self, key, NULL);
  }
  for (guint i = 0; i < hy_view_setup_count(model->view); i++) {
    const char *key = hy_view_setup_key(model->view, i), *value = hy_view_setup_get(model->view, key);
    if (!old_model || g_strcmp0(hy_view_setup_get(old_model->view, key), value) != 0)
      hy_document_set_view(self, key, value);
  }
}

gboolean hy_document_get_cursor_of(HyDocument *self, HyCursorKind kind, double *t, double *j) {
  const HyInstant *cursor = &self->cursors[kind];
  if (cursor->shown && t)
    *t = cursor->t;
  if (cursor->shown && j)
    *j = cursor->j;
  return cursor->shown;
}

HyCursorKind hy_document_get_cursor(HyDocument *self, double *t, double *j) {
  if (hy_document_get_cursor_of(self, HY_CURSOR_POINTER, t, j))
    return HY_CURSOR_POINTER;
  return hy_document_get_cursor_of(self, HY_CURSOR_PLAYBACK, t, j) ? HY_CURSOR_PLAYBACK : HY_CURSOR_NONE;
}

void hy_document_set_cursor(HyDocument *self, HyCursorKind kind, double t, double j) {
  g_return_if_fail(kind != HY_CURSOR_NONE);
  HyInstant *cursor = &self->cursors[kind];
  if (cursor->shown && cursor->t == t && cursor->j == j)
    return;
  *cursor = (HyInstant){TRUE, t, j};
  g_signal_emit_by_name(self, "cursor-changed");
}

void hy_document_clear_cursor(HyDocument *self, HyCursorKind kind) {
  if (!self->cursors[kind].shown)
    return;
  self->cursors[kind].shown = FALSE;
  g_signal_emit_by_name(self, "cursor-changed");
}

gboolean hy_document_get_presenting(HyDocument *self) {
  return self->presenting;
}

void hy_document_set_presenting(HyDocument *self, gboolean presenting) {
  if (self->presenting == !!presenting)
    return;
  self->presenting = !!presenting;
  g_object_notify(G_OBJECT(self), "presenting");
}

const char *const *hy_document_get_featured(HyDocument *self) {
  return (const char *const *)self->featured;
}

void hy_document_set_featured(HyDocument *self, const char *const *names) {
  const char *const *old = hy_document_get_featured(self);
  if (names == old || (names && old && g_strv_equal(names, old)))
    return;
  g_strfreev(self->featured);
  self->featured = g_strdupv((GStrv)names);
  g_object_notify(G_OBJECT(self), "featured");
}

void hy_document_toast(HyDocument *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_signal_emit_by_name(self, "toast", valid);
}

void hy_document_show_source(HyDocument *self, const char *path, guint line, guint column) {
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
  case PROP_FEATURED:
    g_value_set_boxed(value, self->featured);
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
  g_clear_handle_id(&self->solve_source, g_source_remove);
  hy_job_free(self->compiler);
  hy_job_free(self->solver);
  g_clear_pointer(&self->solution, hy_solution_unref);
  g_clear_pointer(&self->inputs, hy_inputs_unref);
  g_clear_pointer(&self->settings, hy_settings_free);
  g_clear_pointer(&self->choices_aside, g_variant_unref);
  hy_compiled_clear(&self->compiled);
  hy_sources_free(self->sources);
  g_clear_object(&self->file);
  g_hash_table_unref(self->view);
  g_hash_table_unref(self->waiting_view);
  g_free(self->bundled_name);
  g_free(self->title);
  g_free(self->step);
  g_free(self->inputs_error);
  g_strfreev(self->featured);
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
      [PROP_FEATURED] = g_param_spec_boxed("featured", NULL, NULL, G_TYPE_STRV, flags),
  };
  for (guint id = 1; id < N_PROPS; id++)
    g_object_class_install_property(class, id, specs[id]);
}

static void install_signals(GType type) {
  static const char *const plain[] = {"closing",        "opened",           "compiled",
                                      "model-changed",  "settings-changed", "solution-changed",
                                      "cursor-changed", "progress"};
  for (gsize i = 0; i < G_N_ELEMENTS(plain); i++)
    g_signal_new(plain[i], type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("text-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new("reads-file", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL, NULL,
               G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  g_signal_new("toast", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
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
  self->view = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->waiting_view =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
  hy_document_start_compiler(self);
  hy_document_start_solver(self);
}
