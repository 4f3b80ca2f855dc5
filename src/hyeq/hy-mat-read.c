#include "hyeq/hy-mat-read.h"

#include "base/hy-matio.h"
#include "eval/hy-host.h"
#include "syntax/hy-parse.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#if HY_HAS_MATIO
#define MAT5_HEADER_BYTES 128
/* Checksums are not worth unpacking more than this for, which is far beyond what can be loaded. */
#define MAX_CHECKED_BYTES (2 * (gint64)HY_MAX_MAT_MEGABYTES * 1000 * 1000)
#define MAX_NESTING 32

static double read_number(enum matio_types type, const void *data, gsize i) {
  switch (type) {
  case MAT_T_DOUBLE:
    return ((const double *)data)[i];
  case MAT_T_SINGLE:
    return ((const float *)data)[i];
  case MAT_T_INT8:
    return ((const gint8 *)data)[i];
  case MAT_T_INT16:
    return ((const gint16 *)data)[i];
  case MAT_T_UINT16:
  case MAT_T_UTF16:
    return ((const guint16 *)data)[i];
  case MAT_T_INT32:
    return ((const gint32 *)data)[i];
  case MAT_T_UINT32:
  case MAT_T_UTF32:
    return ((const guint32 *)data)[i];
  case MAT_T_INT64:
    return (double)((const gint64 *)data)[i];
  case MAT_T_UINT64:
    return (double)((const guint64 *)data)[i];
  default:
    return ((const guint8 *)data)[i];
  }
}

static HyValue *convert(HyEvaluator *ev, matvar_t *variable, guint depth);

static HyType type_of(const matvar_t *variable) {
  if (variable->class_type == MAT_C_CHAR || variable->isLogical)
    return variable->isLogical ? HY_TYPE_LOGICAL : HY_TYPE_CHAR;
  switch (variable->class_type) {
  case MAT_C_INT8:
    return HY_TYPE_INT8;
  case MAT_C_UINT8:
    return HY_TYPE_UINT8;
  case MAT_C_INT16:
    return HY_TYPE_INT16;
  case MAT_C_UINT16:
    return HY_TYPE_UINT16;
  case MAT_C_INT32:
    return HY_TYPE_INT32;
  case MAT_C_UINT32:
    return HY_TYPE_UINT32;
  case MAT_C_INT64:
    return HY_TYPE_INT64;
  case MAT_C_UINT64:
    return HY_TYPE_UINT64;
  default:
    return HY_TYPE_DOUBLE;
  }
}

/* Writers differ on whether the size counts letters or code units, so one row is as long as it turns out. */
static HyValue *convert_unicode(HyEvaluator *ev, const matvar_t *variable) {
  glong length = 0;
  g_autofree gunichar *letters =
      variable->data_type == MAT_T_UTF8
          ? g_utf8_to_ucs4(variable->data, (glong)variable->nbytes, NULL, &length, NULL)
          : g_utf16_to_ucs4(variable->data, (glong)variable->nbytes / 2, NULL, &length, NULL);
  gsize rows = variable->dims[0];
  if (letters == NULL || (rows != 1 && (gsize)length != rows * variable->dims[1])) {
    hy_eval_unsupported(ev, _("the letters of this text in the MAT file cannot be read"));
    return NULL;
  }
  HyValue *text = hy_value_new_matrix(ev, rows, rows == 1 ? (gsize)length : variable->dims[1]);
  for (glong i = 0; text != NULL && i < length; i++)
    text->elements[i] = hy_number(letters[i]);
  if (text != NULL)
    text->type = HY_TYPE_CHAR;
  return text;
}

/* Octave writes a sparse logical array under the class of a full one, so that its indices pass for entries.
 */
static gboolean has_false_truths(const matvar_t *variable, gsize count) {
  for (gsize i = 0; variable->isLogical && !variable->isComplex && i < count; i++)
    if (read_number(variable->data_type, variable->data, i) > 1)
      return TRUE;
  return FALSE;
}

static HyValue *convert_numbers(HyEvaluator *ev, const matvar_t *variable) {
  if (variable->class_type == MAT_C_CHAR && variable->rank == 2 && variable->data != NULL &&
      variable->nbytes > 0 && (variable->data_type == MAT_T_UTF8 || variable->data_size == 2))
    return convert_unicode(ev, variable);
  HyValue *value = hy_value_new_array(ev, variable->dims[0], variable->dims[1],
                                      variable->rank == 3 ? variable->dims[2] : 1);
  if (value == NULL)
    return NULL;
  gsize count = hy_value_count(value);
  if (count > 0 && (variable->data == NULL || variable->data_size <= 0 ||
                    variable->nbytes / variable->data_size < count || has_false_truths(variable, count))) {
    hy_value_unref(value);
    hy_eval_unsupported(ev, _("the MAT file is damaged"));
    return NULL;
  }
  value->type = type_of(variable);
  const mat_complex_split_t *parts = variable->isComplex ? variable->data : NULL;
  for (gsize i = 0; i < count; i++)
    value->elements[i] =
        hy_number(read_number(variable->data_type, parts != NULL ? parts->Re : variable->data, i));
  if (parts == NULL)
    return value;
  HyValue *imaginary = hy_value_copy(ev, value);
  for (gsize i = 0; imaginary != NULL && i < count; i++)
    imaginary->elements[i] = hy_number(read_number(variable->data_type, parts->Im, i));
  return hy_complex(ev, value, imaginary);
}

/* Column k has the entries from jc[k] up to jc[k + 1], and ir gives their rows. */
static HyValue *convert_sparse(HyEvaluator *ev, const matvar_t *variable) {
  const mat_sparse_t *sparse = variable->data;
  g_autoptr(HyValue) value = hy_value_new_matrix(ev, variable->dims[0], variable->dims[1]);
  if (value == NULL)
    return NULL;
  value->type = variable->isLogical ? HY_TYPE_LOGICAL : HY_TYPE_DOUBLE;
  gboolean is_sound = sparse != NULL && sparse->jc != NULL && sparse->njc == value->columns + 1;
  for (gsize column = 0; is_sound && column < value->columns; column++) {
    is_sound = sparse->jc[column] <= sparse->jc[column + 1];
    for (gsize i = sparse->jc[column]; is_sound && i < sparse->jc[column + 1]; i++) {
      is_sound = i < sparse->nir && i < sparse->ndata && sparse->ir[i] < value->rows;
      if (is_sound)
        value->elements[column * value->rows + sparse->ir[i]] =
            hy_number(read_number(variable->data_type, sparse->data, i));
    }
  }
  if (!is_sound)
    hy_eval_unsupported(ev, _("the MAT file is damaged"));
  return is_sound ? g_steal_pointer(&value) : NULL;
}

static HyValue *convert_container(HyEvaluator *ev, matvar_t *variable, guint depth) {
  gboolean is_cell = variable->class_type == MAT_C_CELL;
  g_autoptr(HyValue) value =
      (is_cell ? hy_value_new_cell : hy_value_new_struct_array)(ev, variable->dims[0], variable->dims[1]);
  guint width = is_cell ? 1 : Mat_VarGetNumberOfFields(variable);
  for (gsize i = 0; value != NULL && i < hy_value_count(value) * width; i++) {
    matvar_t *inner = is_cell ? Mat_VarGetCell(variable, (int)i)
                              : Mat_VarGetStructFieldByIndex(variable, i % width, i / width);
    HyValue *item = convert(ev, inner, depth + 1);
    if (item == NULL)
      return NULL;
    if (is_cell)
      hy_value_set_item(value, i, item);
    else
      hy_value_set_field(ev, value, i / width, Mat_VarGetStructFieldnames(variable)[i % width], item);
  }
  return g_steal_pointer(&value);
}

/* What cannot be read is unknown, and the rest of the file is still of use. */
static HyValue *convert(HyEvaluator *ev, matvar_t *variable, guint depth) {
  HyValue *value = NULL;
  if (variable == NULL || variable->class_type == MAT_C_EMPTY)
    return hy_value_new_matrix(ev, 0, 0);
  enum matio_classes class = variable->class_type;
  gboolean is_numeric = class == MAT_C_CHAR || (class >= MAT_C_DOUBLE && class <= MAT_C_UINT64);
  gboolean may_be_complex = class == MAT_C_DOUBLE || class == MAT_C_SINGLE;
  if (is_numeric && (may_be_complex || !variable->isComplex) && (variable->rank == 2 || variable->rank == 3))
    value = convert_numbers(ev, variable);
  else if (class == MAT_C_SPARSE && !variable->isComplex && variable->rank == 2)
    value = convert_sparse(ev, variable);
  else if (depth >= MAX_NESTING)
    hy_eval_unsupported(ev, _("this value is nested too deeply: the limit is %u levels"), MAX_NESTING);
  else if ((class == MAT_C_CELL || class == MAT_C_STRUCT) && variable->rank == 2)
    value = convert_container(ev, variable, depth);
  else
    hy_eval_unsupported(ev,
                        _("only arrays of up to three dimensions, text, cells and structs can be loaded"));
  return value != NULL ? value : hy_eval_put_up(ev);
}

static HyValue *read_variable(HyEvaluator *ev, mat_t *file, matvar_t *variable, const char *path,
                              gboolean *is_damaged) {
  double count = 1;
  for (int i = 0; i < variable->rank; i++)
    count *= (double)variable->dims[i];
  if (count > HY_MAX_ELEMENTS || Mat_VarGetSize(variable) > (gsize)HY_MAX_MAT_MEGABYTES * 1000 * 1000) {
    hy_eval_unsupported(ev, _("this array is too large: the limit is %u elements"), HY_MAX_ELEMENTS);
    return hy_eval_put_up(ev);
  }
  gboolean has_failed = Mat_VarReadDataAll(file, variable) != 0;
  has_failed |= hy_matio_take_complaint();
  /* Level 4 has only plain arrays, so the file ends here, and may have had more variables. */
  *is_damaged = has_failed && Mat_GetVersion(file) == MAT_FT_MAT4;
  if (*is_damaged)
    return NULL;
  if (has_failed)
    hy_eval_unsupported(ev, _("“%s” in %s is damaged, or is not an array, text, a cell array or a struct"),
                        variable->name, path);
  else if (hy_eval_spend(ev, 4 * count + 1000))
    return convert(ev, variable, 0);
  return hy_eval_put_up(ev);
}

static gboolean fails_checksum(const guint8 *bytes, gsize size, gint64 *budget) {
  g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
  GConverterResult result = G_CONVERTER_CONVERTED;
  for (gsize place = 0; result == G_CONVERTER_CONVERTED && *budget > 0;) {
    guint8 discarded[16384];
    gsize taken = 0, given = 0;
    result = g_converter_convert(G_CONVERTER(zlib), bytes + place, size - place, discarded, sizeof discarded,
                                 G_CONVERTER_INPUT_AT_END, &taken, &given, NULL);
    place += taken;
    *budget -= (gint64)given;
  }
  return result == G_CONVERTER_ERROR;
}

/* After its header, a file of level 5 is a chain of elements that each give their type and length. matio
 * takes a broken chain for the end of the file or fills it up with zeros, and does not read as far as a
 * checksum. */
static gboolean is_broken(const guint8 *bytes, gsize size) {
  gboolean is_big_endian = size >= MAT5_HEADER_BYTES && memcmp(bytes + MAT5_HEADER_BYTES - 2, "MI", 2) == 0;
  gint64 budget = MAX_CHECKED_BYTES;
  gsize place = MAT5_HEADER_BYTES;
  for (guint32 tag[2]; place + sizeof tag <= size; place += tag[1]) {
    memcpy(tag, bytes + place, sizeof tag);
    for (guint i = 0; i < 2; i++)
      tag[i] = is_big_endian ? GUINT32_FROM_BE(tag[i]) : GUINT32_FROM_LE(tag[i]);
    place += sizeof tag;
    if (tag[1] > size - place ||
        (tag[0] == MAT_T_COMPRESSED && fails_checksum(bytes + place, tag[1], &budget)))
      return TRUE;
  }
  return place != size;
}

static HyValue *read_variables(HyEvaluator *ev, mat_t *file, const char *path, const GRegex *wanted,
                               gboolean *is_damaged) {
  g_autoptr(HyValue) variables = hy_value_new_struct(ev);
  for (matvar_t *variable; (variable = Mat_VarReadNextInfo(file)) != NULL;) {
    gboolean is_wanted = variable->name != NULL && hy_is_name(variable->name) &&
                         g_regex_match(wanted, variable->name, 0, NULL);
    HyValue *value = is_wanted ? read_variable(ev, file, variable, path, is_damaged) : NULL;
    if (value != NULL)
      hy_value_set_field(ev, variables, 0, variable->name, value);
    Mat_VarFree(variable);
    hy_matio_take_complaint();
    if (is_wanted && value == NULL)
      return NULL;
  }
  *is_damaged = hy_matio_take_complaint();
  return *is_damaged ? NULL : g_steal_pointer(&variables);
}

HyValue *hy_read_mat(HyEvaluator *ev, const char *path, GBytes *contents, const GRegex *wanted) {
  hy_matio_init(NULL);
  hy_matio_take_complaint();
  mat_t *file = g_bytes_get_size(contents) > 0 ? Mat_Open(path, MAT_ACC_RDONLY) : NULL;
  if (file == NULL) {
    hy_eval_fail(ev, _("%s cannot be loaded: %s"), path,
                 _("it is not a MAT file, or it is damaged; from Octave, write it with `save -v7`, and "
                   "for a table of numbers, add '-ascii'"));
    return NULL;
  }
  /* A file of version 7.3 that HDF5 refuses still opens, as one with no variables. */
  gboolean is_damaged =
      hy_matio_take_complaint() || (Mat_GetVersion(file) == MAT_FT_MAT5 &&
                                    is_broken(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents)));
  HyValue *variables = is_damaged ? NULL : read_variables(ev, file, path, wanted, &is_damaged);
  Mat_Close(file);
  if (is_damaged)
    hy_eval_fail(ev, _("%s cannot be loaded: %s"), path,
                 _("it is cut short or damaged; save or copy it again"));
  return variables;
}
#else
HyValue *hy_read_mat(HyEvaluator *ev, const char *path, GBytes *contents, const GRegex *wanted) {
  g_autoptr(GError) error = NULL;
  hy_matio_init(&error);
  hy_eval_unsupported(ev, _("%s cannot be loaded: %s"), path, error->message);
  return NULL;
}
#endif
