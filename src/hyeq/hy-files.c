#include "hyeq/hy-files.h"

#include "base/hy-text.h"

static const char *find_unsaved(const char *path, const HyOpenOptions *options) {
  for (guint i = 0; i < options->n_unsaved; i++) {
    g_autofree char *wanted = g_canonicalize_filename(path, NULL);
    g_autofree char *offered = g_canonicalize_filename(options->unsaved[i].path, NULL);
    if (strcmp(wanted, offered) == 0)
      return options->unsaved[i].text;
  }
  return NULL;
}

gboolean hy_file_exists(const char *path, const HyOpenOptions *options) {
  return find_unsaved(path, options) != NULL || g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean hy_fail_on_file(HyDiagnostic **problem, const char *path, const char *message) {
  g_autoptr(HySource) source = hy_source_new(path, "", 0);
  return hy_fail(problem, (HySpan){source, 0, 0}, "%s", message);
}

HySource *hy_read_source(const char *path, const HyOpenOptions *options, HyOpenReport *report,
                         HyDiagnostic **problem) {
  g_ptr_array_add(report->files, g_strdup(path));
  const char *unsaved = find_unsaved(path, options);
  if (unsaved != NULL)
    return hy_source_new(path, unsaved, -1);
  g_autoptr(GError) error = NULL;
  g_autofree char *text = hy_text_read(path, HY_MAX_SOURCE_BYTES, NULL, &error);
  if (text != NULL)
    return hy_source_new(path, text, -1);
  hy_fail_on_file(problem, path, error->message);
  return NULL;
}
