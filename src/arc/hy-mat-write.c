/* matio writes only to a named file, and does not notice a full disk. So it writes to a scratch file, which
 * is checked and then copied to the output. */
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "arc/hy-arc-files.h"
#include "base/hy-matio.h"

#if HY_HAS_MATIO
/* A level 5 file has 32-bit sizes, which MATLAB reads as signed. */
#define MAX_VARIABLE_BYTES 2e9
#define FILE_HEADER_BYTES 128
#define PADDED(bytes) (((gsize)(bytes) + 7) / 8 * 8)
/* The tags for a matrix, its flags, its size and its numbers; a name of up to four letters fits in its tag.
 */
#define MATRIX_HEADER_BYTES(name) (56 + (strlen(name) > 4 ? PADDED(strlen(name)) : 0))
#define TAG_BYTES 8

typedef struct {
  const char *name;
  gsize first, count; /* places in a row */
} Variable;

static gboolean write_variable(mat_t *file, const HyArc *arc, Variable variable) {
  g_autofree double *numbers = g_try_new(double, arc->n_rows *variable.count + 1);
  if (!numbers)
    return FALSE;
  for (gsize row = 0; row < arc->n_rows; row++)
    for (gsize column = 0; column < variable.count; column++)
      numbers[column * arc->n_rows + row] = hy_arc_row(arc, row)[variable.first + column];
  size_t size[] = {arc->n_rows, variable.count};
  matvar_t *matrix =
      Mat_VarCreate(variable.name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, size, numbers, MAT_F_DONT_COPY_DATA);
  gboolean is_written = matrix && Mat_VarWrite(file, matrix, MAT_COMPRESSION_NONE) == 0;
  Mat_VarFree(matrix);
  return is_written;
}

/* In UTF-16, which MATLAB, Octave and SciPy all read. They disagree on the length of a letter that takes two
 * units, and SciPy then refuses the whole file, so such a letter is replaced. */
static matvar_t *new_text(const char *text, gsize *size) {
  glong length = 0;
  g_autofree gunichar *letters = g_utf8_to_ucs4_fast(text, -1, &length);
  g_autofree guint16 *units = g_new(guint16, length + 1);
  for (glong i = 0; i < length; i++)
    units[i] = letters[i] <= G_MAXUINT16 ? (guint16)letters[i] : 0xFFFD;
  *size += MATRIX_HEADER_BYTES("") + PADDED(length * sizeof(guint16));
  return Mat_VarCreate(NULL, MAT_C_CHAR, MAT_T_UTF16, 2, (size_t[]){1, length}, units, 0);
}

/* As a cell array of one row. Adds its bytes to `size`. */
static gboolean write_names(mat_t *file, const char *name, char *const *names, guint count, gsize *size) {
  if (count == 0)
    return TRUE;
  matvar_t *cells = Mat_VarCreate(name, MAT_C_CELL, MAT_T_CELL, 2, (size_t[]){1, count}, NULL, 0);
  *size += MATRIX_HEADER_BYTES(name) - TAG_BYTES;
  for (guint i = 0; cells && i < count; i++)
    Mat_VarSetCell(cells, (int)i, new_text(names[i], size));
  gboolean is_written = cells && Mat_VarWrite(file, cells, MAT_COMPRESSION_NONE) == 0;
  Mat_VarFree(cells);
  return is_written;
}

/* The size that the file should have, or 0 if it could not be written. */
static gsize write_file(const char *path, const HyArc *arc) {
  const Variable variables[] = {
      {"t", HY_ARC_T, 1},
      {"j", HY_ARC_J, 1},
      {"x", HY_ARC_FIRST_COLUMN, arc->n_states},
      {"outputs", HY_ARC_FIRST_COLUMN + arc->n_states, arc->n_columns - arc->n_states},
  };
  mat_t *file = Mat_CreateVer(path, "MATLAB 5.0 MAT-file, written by Hyarc", MAT_FT_MAT5);
  if (!file)
    return 0;
  gsize size = FILE_HEADER_BYTES;
  gboolean is_written = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS(variables) && is_written && variables[i].count > 0; i++) {
    is_written = write_variable(file, arc, variables[i]);
    size += MATRIX_HEADER_BYTES(variables[i].name) + arc->n_rows * variables[i].count * sizeof(double);
  }
  is_written = is_written && write_names(file, "state_names", arc->column_names, arc->n_states, &size) &&
               write_names(file, "output_names", arc->column_names + arc->n_states,
                           arc->n_columns - arc->n_states, &size);
  return Mat_Close(file) == 0 && is_written ? size : 0;
}

gboolean hy_arc_write_mat(const HyArc *arc, HyOutput *output, GError **error) {
  if ((double)arc->n_rows * arc->n_columns * sizeof(double) > MAX_VARIABLE_BYTES) {
    g_set_error_literal(error, HY_ARC_ERROR, HY_ARC_ERROR_TOO_LARGE,
                        _("the arc passes the limit of 2 GB for a MAT file; write it as CSV"));
    return FALSE;
  }
  hy_matio_init(NULL);
  g_autofree char *path = NULL;
  int descriptor = g_file_open_tmp("hyarc-XXXXXX.mat", &path, error);
  if (descriptor < 0)
    return FALSE;
  g_close(descriptor, NULL);

  gsize size = write_file(path, arc);
  g_autoptr(GMappedFile) written = size ? g_mapped_file_new(path, FALSE, NULL) : NULL;
  gboolean is_whole = written && g_mapped_file_get_length(written) >= size;
  if (is_whole)
    hy_output_write(output, g_mapped_file_get_contents(written), g_mapped_file_get_length(written));
  else
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOSPC,
                _("cannot prepare the MAT file: there is no room in “%s” or in memory"), g_get_tmp_dir());
  /* Windows cannot delete a file that is mapped. */
  g_clear_pointer(&written, g_mapped_file_unref);
  g_unlink(path);
  return is_whole;
}
#else
gboolean hy_arc_write_mat(const HyArc *arc, HyOutput *output, GError **error) {
  return hy_matio_init(error);
}
#endif
