#include "hy-test.h"

#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

struct HyScratch {
  char *folder;
  GPtrArray *strings;
};

gboolean hy_test_is_close(double got, double want, double tolerance) {
  if (!isfinite(want))
    return isnan(want) ? isnan(got) : got == want;
  return fabs(got - want) <= tolerance * fmax(1, fabs(want));
}

void hy_test_check_match(const char *place, const char *text, const char *pattern) {
  if (!text || !g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))
    g_error("%s: /%s/ is not found in: %s", place, pattern, text ? text : "NULL");
}

HyScratch *hy_scratch_new(void) {
  g_autoptr(GError) error = NULL;
  HyScratch *scratch = g_new(HyScratch, 1);
  scratch->folder = g_dir_make_tmp("hyarc-test-XXXXXX", &error);
  g_assert_no_error(error);
  scratch->strings = g_ptr_array_new_with_free_func(g_free);
  return scratch;
}

static void remove_tree(const char *path) {
  if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_file_test(path, G_FILE_TEST_IS_DIR)) {
    g_chmod(path, 0700);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
      g_autofree char *child = g_build_filename(path, name, NULL);
      remove_tree(child);
    }
  }
  g_remove(path);
}

void hy_scratch_free(HyScratch *scratch) {
  remove_tree(scratch->folder);
  g_ptr_array_unref(scratch->strings);
  g_free(scratch->folder);
  g_free(scratch);
}

const char *hy_scratch_path(HyScratch *scratch, const char *name) {
  char *path = g_build_filename(scratch->folder, name, NULL);
  g_ptr_array_add(scratch->strings, path);
  return path;
}

const char *hy_scratch_write(HyScratch *scratch, const char *name, const char *text) {
  const char *path = hy_scratch_path(scratch, name);
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0777);
  g_autoptr(GError) error = NULL;
  g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, &error);
  g_assert_no_error(error);
  return path;
}

const char *hy_scratch_read(HyScratch *scratch, const char *name) {
  char *text = NULL;
  g_autoptr(GError) error = NULL;
  g_file_get_contents(hy_scratch_path(scratch, name), &text, NULL, &error);
  g_assert_no_error(error);
  g_ptr_array_add(scratch->strings, text);
  return text;
}

guint hy_scratch_count(HyScratch *scratch) {
  g_autoptr(GDir) folder = g_dir_open(scratch->folder, 0, NULL);
  guint count = 0;
  while (g_dir_read_name(folder))
    count++;
  return count;
}

HyArc *hy_test_arc_new(const char *names, const double *rows, gsize n_rows) {
  g_auto(GStrv) split = g_strsplit(names, ",", -1);
  HyArc *arc = hy_arc_new((const char *const *)split, NULL, g_strv_length(split));
  for (gsize i = 0; i < n_rows; i++) {
    const double *row = rows + i * arc->stride;
    double *columns = hy_arc_append(arc, row[HY_ARC_T], row[HY_ARC_J], HY_NO_BLOCK);
    memcpy(columns, row + HY_ARC_FIRST_COLUMN, arc->n_columns * sizeof(double));
  }
  return arc;
}

double hy_test_random_bits(GRand *random) {
  double value;
  do {
    guint32 halves[] = {g_rand_int(random), g_rand_int(random)};
    memcpy(&value, halves, sizeof value);
  } while (!isfinite(value));
  return value;
}
