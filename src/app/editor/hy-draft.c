#include "app/editor/hy-draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#ifdef G_OS_UNIX
#include <sys/file.h>
#endif

#define SUFFIX ".draft"

struct HyDraft {
  char *path, *lock_path;
  int lock; /* or -1 */
};

static void clear_entry(gpointer data) {
  HyDraftEntry *entry = data;
  g_free(entry->uri);
  g_free(entry->text);
  g_free(entry->checksum);
}

GArray *hy_draft_entries_new(void) {
  GArray *entries = g_array_new(FALSE, TRUE, sizeof(HyDraftEntry));
  g_array_set_clear_func(entries, clear_entry);
  return entries;
}

void hy_draft_entries_add(GArray *entries, const char *uri, const char *text, const char *checksum) {
  HyDraftEntry entry = {g_strdup(uri), g_strdup(text), g_strdup(checksum)};
  g_array_append_val(entries, entry);
}

static HyDraft *draft_at(const char *path) {
  HyDraft *draft = g_new0(HyDraft, 1);
  draft->path = g_strdup(path);
  draft->lock_path = g_strconcat(path, ".lock", NULL);
  draft->lock = -1;
  return draft;
}

HyDraft *hy_draft_new(const char *folder) {
  g_autofree char *id = g_uuid_string_random();
  g_autofree char *path = g_strconcat(folder, G_DIR_SEPARATOR_S, id, SUFFIX, NULL);
  return draft_at(path);
}

static gboolean lock(HyDraft *draft) {
  if (draft->lock >= 0)
    return TRUE;
#ifdef G_OS_UNIX
  draft->lock = g_open(draft->lock_path, O_CREAT | O_RDWR | O_CLOEXEC, 0600);
  /* Where the file system has no locks, a draft that comes back twice beats one that never does. */
  if (draft->lock >= 0 && flock(draft->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    g_close(draft->lock, NULL);
    draft->lock = -1;
  }
#else
  draft->lock = g_open(draft->lock_path, O_CREAT | O_EXCL | O_RDWR | O_TEMPORARY, 0600);
#endif
  return draft->lock >= 0;
}

void hy_draft_free(HyDraft *draft) {
  if (draft == NULL)
    return;
  if (draft->lock >= 0) {
    /* While the draft exists, all who want it must meet at the same lock file. */
    if (!g_file_test(draft->path, G_FILE_TEST_EXISTS))
      g_unlink(draft->lock_path);
    g_close(draft->lock, NULL);
  }
  g_free(draft->path);
  g_free(draft->lock_path);
  g_free(draft);
}

static GArray *read_entries(const char *path) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
    return NULL;
  g_autoptr(GArray) entries = hy_draft_entries_new();
  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
  for (char **group = groups; *group != NULL; group++) {
    HyDraftEntry entry = {g_key_file_get_string(file, *group, "Uri", NULL),
                          g_key_file_get_string(file, *group, "Text", NULL),
                          g_key_file_get_string(file, *group, "Checksum", NULL)};
    g_array_append_val(entries, entry);
  }
  return entries->len > 0 ? g_steal_pointer(&entries) : NULL;
}

static gint64 modification_time(const char *path) {
  GStatBuf status;
  return g_stat(path, &status) == 0 ? status.st_mtime : 0;
}

static int newest_first(gconstpointer a, gconstpointer b) {
  gint64 first = modification_time(*(char *const *)a), second = modification_time(*(char *const *)b);
  return (first < second) - (first > second);
}

HyDraft *hy_draft_adopt(const char *folder, GArray **entries) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;)
    if (g_str_has_suffix(name, SUFFIX))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, newest_first);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(HyDraft) draft = draft_at(paths->pdata[i]);
    if (lock(draft) && (*entries = read_entries(draft->path)) != NULL)
      return g_steal_pointer(&draft);
  }
  return NULL;
}

static char *format_entries(const GArray *entries, gsize *length) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  for (guint i = 0; i < entries->len; i++) {
    const HyDraftEntry *entry = &g_array_index(entries, HyDraftEntry, i);
    g_autofree char *group = g_strdup_printf("File %u", i + 1);
    if (entry->uri != NULL)
      g_key_file_set_string(file, group, "Uri", entry->uri);
    if (entry->checksum != NULL)
      g_key_file_set_string(file, group, "Checksum", entry->checksum);
    if (entry->text != NULL)
      g_key_file_set_string(file, group, "Text", entry->text);
  }
  return g_key_file_to_data(file, length, NULL);
}

static gboolean fail_from_errno(GError **error) {
  int code = errno;
  g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
  return FALSE;
}

gboolean hy_draft_write(HyDraft *draft, const GArray *entries, GError **error) {
  g_autofree char *folder = g_path_get_dirname(draft->path);
  if (g_mkdir_with_parents(folder, 0700) != 0 || !lock(draft))
    return fail_from_errno(error);
  gsize length;
  g_autofree char *data = format_entries(entries, &length);
  return g_file_set_contents_full(draft->path, data, (gssize)length, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                  error);
}

void hy_draft_erase(HyDraft *draft) {
  if (draft->lock >= 0)
    g_unlink(draft->path);
}
