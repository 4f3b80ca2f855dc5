#include "hyeq/hy-files.h"

#include "arc/hy-arc-files.h"
#include "base/hy-text.h"
#include "eval/hy-call.h"

#include <glib/gi18n-lib.h>

#define MAX_TABLE_BYTES ((gsize)100 * 1000 * 1000)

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

HyValue *hy_value_from_table(HyEvaluator *ev, const HyArc *table) {
  HyValue *matrix = hy_value_new_matrix(ev, table->n_rows, table->n_columns);
  for (gsize i = 0; matrix != NULL && i < hy_value_count(matrix); i++)
    matrix->elements[i] = hy_number(hy_arc_columns(table, i % table->n_rows)[i / table->n_rows]);
  return matrix;
}

HyValue *hy_read_table(HyEvaluator *ev, const char *name, const char *model_path, HyOpenReport *report) {
  if (model_path == NULL && !g_path_is_absolute(name)) {
    hy_eval_fail(ev,
                 _("a table is read from the model's folder, and this model has none yet; save it first"));
    return NULL;
  }
  g_autofree char *folder = g_path_is_absolute(name) ? NULL : g_path_get_dirname(model_path);
  g_autofree char *path =
      folder == NULL || g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
  if (!g_ptr_array_find_with_equal_func(report->files, path, g_str_equal, NULL))
    g_ptr_array_add(report->files, g_strdup(path));
  /* Reading a pipe or a device might never end. */
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    hy_eval_fail(ev, _("there is no file “%s”; its path starts from the folder of the model"), name);
    return NULL;
  }
  g_autoptr(GError) error = NULL;
  gsize line = 0;
  g_autofree char *text = hy_text_read(path, MAX_TABLE_BYTES, NULL, &error);
  if (text != NULL && !hy_eval_spend(ev, (double)strlen(text)))
    return NULL;
  g_autoptr(HyArc) table = text != NULL ? hy_arc_parse_matrix(text, &line, &error) : NULL;
  if (table != NULL)
    return hy_value_from_table(ev, table);
  g_autofree char *place = line > 0 ? g_strdup_printf("%s:%zu", name, line) : g_strdup(name);
  hy_eval_fail(ev, _("%s cannot be read: %s"), place, error->message);
  return NULL;
}
