/* matio writes only to a named file, and does not notice a full disk. So it writes to a scratch file, which
 * is checked and then copied to the output. */
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "arc/hy-arc-files.h"
#include "base/hy-matio.h"

/* A level 5 file has 32-bit sizes, which MATLAB reads as signed. */
#define MAX_VARIABLE_BYTES 2e9
#define FILE_HEADER_BYTES 128
/* The tags for a matrix, its flags, its size and its numbers; a name of up to four letters fits in its tag.
 */
#define MATRIX_HEADER_BYTES(name) (56 + (strlen(name) > 4 ? 8 : 0))

typedef struct {
  const char *name;
  gsize first, count; /* places in a row */
} Variable;

static gboolean write_variable(const HyMatio *matio, mat_t *file, const HyArc *arc, Variable variable) {
  g_autofree double *numbers = g_try_new(double, arc->n_rows *variable.count + 1);
  if (!numbers)
    return FALSE;
  for (gsize row = 0; row < arc->n_rows; row++)
    for (gsize column = 0; column < variable.count; column++)
      numbers[column * arc->n_rows + row] = hy_arc_row(arc, row)[variable.first + column];
  size_t size[] = {arc->n_rows, variable.count};
  matvar_t *matrix =
      matio->Mat_VarCreate(variable.name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, size, numbers, MAT_F_DONT_COPY_DATA);
  gboolean is_written = matrix && matio->Mat_VarWrite(file, matrix, MAT_COMPRESSION_NONE) == 0;
  matio->Mat_VarFree(matrix);
  return is_written;
}

/* The size that the file should have, or 0 if it could not be written. */
static gsize write_file(const HyMatio *matio, const char *path, const HyArc *arc) {
  const Variable variables[] = {
      {"t", HY_ARC_T, 1},
      {"j", HY_ARC_J, 1},
      {"x", HY_ARC_FIRST_COLUMN, arc->n_states},
      {"outputs", HY_ARC_FIRST_COLUMN + arc->n_states, arc->n_columns - arc->n_states},
  };
  mat_t *file = matio->Mat_CreateVer(path, "MATLAB 5.0 MAT-file, written by Hyarc", MAT_FT_MAT5);
  if (!file)
    return 0;
  gsize size = FILE_HEADER_BYTES;
  gboolean is_written = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS(variables) && is_written && variables[i].count > 0; i++) {
    is_written = write_variable(matio, file, arc, variables[i]);
    size += MATRIX_HEADER_BYTES(variables[i].name) + arc->n_rows * variables[i].count * sizeof(double);
  }
  return matio->Mat_Close(file) == 0 && is_written ? size : 0;
}

gboolean hy_arc_write_mat(const HyArc *arc, HyOutput *output, GError **error) {
  if ((double)arc->n_rows * arc->n_columns * sizeof(double) > MAX_VARIABLE_BYTES) {
    g_set_error_literal(error, HY_ARC_ERROR, HY_ARC_ERROR_TOO_LARGE,
                        _("the arc passes the limit of 2 GB for a MAT file; write it as CSV"));
    return FALSE;
  }
  const HyMatio *matio = hy_matio_load(error);
  g_autofree char *path = NULL;
  int descriptor = matio ? g_file_open_tmp("hyarc-XXXXXX.mat", &path, error) : -1;
  if (descriptor < 0)
    return FALSE;
  g_close(descriptor, NULL);

  gsize size = write_file(matio, path, arc);
  g_autoptr(GMappedFile) written = size ? g_mapped_file_new(path, FALSE, NULL) : NULL;
  gboolean is_whole = written && g_mapped_file_get_length(written) >= size;
  g_unlink(path);
  if (is_whole)
    hy_output_write(output, g_mapped_file_get_contents(written), g_mapped_file_get_length(written));
  else
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOSPC,
                _("cannot prepare the MAT file: there is no room in “%s” or in memory"), g_get_tmp_dir());
  return is_whole;
}
