#include "app/editor/hy-edited-file.h"

#include "base/hy-output.h"
#include "base/hy-text.h"

/* Other editors save in several steps; the file is read once they have been quiet for this long. */
#define SETTLE_MS 120
/* As many as the editor can undo, unless they are large. */
#define MAX_EARLIER_TEXTS 200
#define MAX_EARLIER_BYTES (2 * HY_MAX_SOURCE_BYTES)

struct _HyEditedFile {
  GObject parent_instance;
  char *path, *basename;
  char *text;
  char *saved;        /* what the disk held when it was last read or written; NULL if nothing is known to */
  char *stamp;        /* of a file of data: changes with its contents; NULL while it is gone */
  GPtrArray *history; /* NULL once the editor has taken it */
  HyTextFormat format;
  gboolean converts;
  HyFileState state;
  gboolean is_edited;
  GFileMonitor *monitor;
  guint settle_source;
};

G_DEFINE_FINAL_TYPE(HyEditedFile, hy_edited_file, G_TYPE_OBJECT)

enum {
  PROP_NAME = 1,
  PROP_STATE
};

static void set_state(HyEditedFile *self, HyFileState state) {
  gboolean is_edited = g_strcmp0(self->text, self->saved) != 0;
  if (state == HY_FILE_CONFLICTS && !is_edited)
    state = HY_FILE_IN_STEP;
  if (state == self->state && is_edited == self->is_edited)
    return;
  self->state = state;
  self->is_edited = is_edited;
  g_object_notify(G_OBJECT(self), "name");
  g_object_notify(G_OBJECT(self), "state");
}

static void remember_text(HyEditedFile *self) {
  if (self->history == NULL || self->text == NULL || *self->text == '\0')
    return;
  g_ptr_array_add(self->history, g_strdup(self->text));
  gsize most = CLAMP(MAX_EARLIER_BYTES / strlen(self->text), 1, MAX_EARLIER_TEXTS);
  if (self->history->len > most)
    g_ptr_array_remove_range(self->history, 0, self->history->len - most);
}

GPtrArray *hy_edited_file_take_history(HyEditedFile *self) {
  return self->history != NULL ? g_steal_pointer(&self->history) : g_ptr_array_new();
}

static void update(HyEditedFile *self, const char *text, HyFileState state) {
  gboolean changes = g_strcmp0(text, self->text) != 0;
  if (changes)
    remember_text(self);
  hy_text_assign(&self->text, text);
  set_state(self, state);
  if (changes)
    g_signal_emit_by_name(self, "changed");
}

void hy_edited_file_set_text(HyEditedFile *self, const char *text) {
  g_return_if_fail(HY_IS_EDITED_FILE(self) && text != NULL);
  if (g_strcmp0(text, self->text) != 0)
    update(self, text, self->state);
}

static char *read_stamp(const char *path) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info = g_file_query_info(file, "etag::value,id::file,standard::size", 0, NULL, NULL);
  if (info == NULL)
    return NULL;
  return g_strdup_printf("%s %s %" G_GOFFSET_FORMAT, g_file_info_get_etag(info),
                         g_file_info_get_attribute_string(info, G_FILE_ATTRIBUTE_ID_FILE),
                         g_file_info_get_size(info));
}

static void check_data(HyEditedFile *self) {
  g_autofree char *before = self->stamp;
  self->stamp = read_stamp(self->path);
  set_state(self, self->stamp != NULL ? HY_FILE_IN_STEP : HY_FILE_VANISHED);
  if (g_strcmp0(before, self->stamp) == 0)
    return;
  g_signal_emit_by_name(self, "changed");
  if (self->stamp != NULL)
    g_signal_emit_by_name(self, "reloaded");
}

static void check_text(HyEditedFile *self) {
  g_autofree char *now = g_file_test(self->path, G_FILE_TEST_IS_REGULAR)
                             ? hy_text_read(self->path, HY_MAX_SOURCE_BYTES, &self->format, NULL)
                             : NULL;
  if (now == NULL) {
    /* So that the conflict comes back with the file. */
    if (self->state == HY_FILE_CONFLICTS)
      g_clear_pointer(&self->saved, g_free);
    set_state(self, HY_FILE_VANISHED);
    return;
  }
  gboolean changed = g_strcmp0(now, self->saved) != 0, reloads = changed && !self->is_edited;
  hy_text_assign(&self->saved, now);
  update(self, reloads ? now : self->text,
         changed || self->state == HY_FILE_CONFLICTS ? HY_FILE_CONFLICTS : HY_FILE_IN_STEP);
  if (reloads)
    g_signal_emit_by_name(self, "reloaded");
}

void hy_edited_file_check(HyEditedFile *self) {
  if (self->path != NULL && self->text != NULL)
    check_text(self);
  else if (self->path != NULL)
    check_data(self);
}

static void on_settled(gpointer data) {
  g_autoptr(HyEditedFile) self = g_object_ref(data);
  self->settle_source = 0;
  hy_edited_file_check(self);
}

static void on_disk_event(HyEditedFile *self) {
  g_clear_handle_id(&self->settle_source, g_source_remove);
  self->settle_source = g_timeout_add_once(SETTLE_MS, on_settled, self);
}

static void stop_watching(HyEditedFile *self) {
  if (self->monitor != NULL)
    g_file_monitor_cancel(self->monitor);
  g_clear_object(&self->monitor);
  g_clear_handle_id(&self->settle_source, g_source_remove);
}

static void set_path(HyEditedFile *self, const char *path) {
  hy_text_assign(&self->path, path);
  g_free(self->basename);
  self->basename = g_filename_display_basename(self->path);
  stop_watching(self);
  g_autoptr(GFile) file = g_file_new_for_path(self->path);
  self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_disk_event), self, G_CONNECT_SWAPPED);
  g_object_notify(G_OBJECT(self), "name");
}

static gboolean has_extension(const char *path, const char *extension) {
  const char *dot = path != NULL ? strrchr(path, '.') : NULL;
  return dot != NULL && g_ascii_strcasecmp(dot + 1, extension) == 0;
}

HyEditedFile *hy_edited_file_open(const char *path, gboolean is_text) {
  HyEditedFile *self = g_object_new(HY_TYPE_EDITED_FILE, NULL);
  set_path(self, path);
  if (is_text || has_extension(path, "m") || has_extension(path, "hyarc")) {
    self->text = g_strdup("");
    self->saved = g_strdup("");
  }
  hy_edited_file_check(self);
  return self;
}

HyEditedFile *hy_edited_file_new(const char *name, const char *original) {
  HyEditedFile *self = g_object_new(HY_TYPE_EDITED_FILE, NULL);
  self->basename = g_strdup(name);
  self->saved = g_strdup(original);
  hy_edited_file_set_text(self, original != NULL ? original : "");
  return self;
}

const char *hy_edited_file_get_path(HyEditedFile *self) {
  return self->path;
}

gboolean hy_edited_file_is_at(HyEditedFile *self, const char *path) {
  if (self->path == NULL)
    return FALSE;
  g_autoptr(GFile) own = g_file_new_for_path(self->path);
  g_autoptr(GFile) other = g_file_new_for_path(path);
  return g_file_equal(own, other);
}

gboolean hy_edited_file_is_matlab(HyEditedFile *self) {
  return has_extension(self->path, "m");
}

const char *hy_edited_file_get_basename(HyEditedFile *self) {
  return self->basename;
}

HyFileState hy_edited_file_get_state(HyEditedFile *self) {
  return self->state;
}

const char *hy_edited_file_get_text(HyEditedFile *self) {
  return self->text;
}

gboolean hy_edited_file_is_edited(HyEditedFile *self) {
  return self->is_edited;
}

char *hy_edited_file_dup_checksum(HyEditedFile *self) {
  if (self->saved == NULL || self->state == HY_FILE_CONFLICTS)
    return NULL;
  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, self->saved, -1);
}

void hy_edited_file_restore(HyEditedFile *self, const char *text, const char *checksum) {
  set_state(self, self->state == HY_FILE_CONFLICTS ? HY_FILE_IN_STEP : self->state);
  g_autofree char *now = hy_edited_file_dup_checksum(self);
  gboolean conflicts = self->path != NULL && self->state == HY_FILE_IN_STEP && g_strcmp0(now, checksum) != 0;
  update(self, text, conflicts ? HY_FILE_CONFLICTS : self->state);
}

void hy_edited_file_resolve(HyEditedFile *self, gboolean reload) {
  if (self->state == HY_FILE_CONFLICTS)
    update(self, reload ? self->saved : self->text, HY_FILE_IN_STEP);
}

static HyTextFormat format_to_write(HyEditedFile *self) {
  return (HyTextFormat){self->converts ? HY_ENCODING_UTF8 : self->format.encoding, self->format.newline};
}

const char *hy_edited_file_find_misfit(HyEditedFile *self, const char *text) {
  return hy_text_find_misfit(text, format_to_write(self).encoding);
}

void hy_edited_file_convert(HyEditedFile *self) {
  self->converts = TRUE;
}

gboolean hy_edited_file_write(HyEditedFile *self, const char *path, const char *text, GError **error) {
  g_return_val_if_fail(HY_IS_EDITED_FILE(self) && path != NULL && text != NULL, FALSE);
  g_autoptr(GBytes) bytes = hy_text_encode(text, format_to_write(self));
  return hy_output_save(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

void hy_edited_file_mark_saved(HyEditedFile *self, const char *path, const char *text) {
  g_return_if_fail(HY_IS_EDITED_FILE(self) && path != NULL && text != NULL);
  if (!hy_edited_file_is_at(self, path))
    set_path(self, path);
  self->format = format_to_write(self);
  self->converts = FALSE;
  hy_text_assign(&self->saved, text);
  update(self, self->saved, HY_FILE_IN_STEP);
}

static void hy_edited_file_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  HyEditedFile *self = HY_EDITED_FILE(object);
  if (id == PROP_NAME)
    g_value_take_string(value, g_strconcat(self->is_edited ? "• " : "", self->basename, NULL));
  else if (id == PROP_STATE)
    g_value_set_int(value, self->state);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
}

static void hy_edited_file_finalize(GObject *object) {
  HyEditedFile *self = HY_EDITED_FILE(object);
  stop_watching(self);
  g_free(self->path);
  g_free(self->basename);
  g_free(self->text);
  g_free(self->saved);
  g_free(self->stamp);
  g_clear_pointer(&self->history, g_ptr_array_unref);
  G_OBJECT_CLASS(hy_edited_file_parent_class)->finalize(object);
}

static void hy_edited_file_class_init(HyEditedFileClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  object_class->get_property = hy_edited_file_get_property;
  object_class->finalize = hy_edited_file_finalize;
  g_object_class_install_property(object_class, PROP_NAME,
                                  g_param_spec_string("name", NULL, NULL, NULL, flags));
  g_object_class_install_property(object_class, PROP_STATE,
                                  g_param_spec_int("state", NULL, NULL, 0, HY_FILE_VANISHED, 0, flags));
  g_signal_new("changed", HY_TYPE_EDITED_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("reloaded", HY_TYPE_EDITED_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void hy_edited_file_init(HyEditedFile *self) {
  self->history = g_ptr_array_new_with_free_func(g_free);
}
