/* `load`, of MAT files and of tables of numbers. */
#include "hy-session.h"

#include "hy-matio.h"
#include "hy-text.h"

#include <glib/gstdio.h>

#define MAX_FILE_MEGABYTES 200
#define MAX_NESTING 32

typedef struct {
  HyEvaluator *ev;
  const HyMatio *matio;
} Loader;

static double read_number(const matvar_t *variable, gsize i) {
  const void *data = variable->data;
  switch (variable->data_type) {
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

static HyValue *convert(const Loader *loader, matvar_t *variable, guint depth);

static HyValue *convert_numbers(const Loader *loader, const matvar_t *variable) {
  HyValue *value = hy_value_new_array(loader->ev, variable->dims[0], variable->dims[1],
                                      variable->rank == 3 ? variable->dims[2] : 1);
  if (value == NULL)
    return NULL;
  gsize count = hy_value_count(value);
  if (count > 0 && (variable->data == NULL || variable->data_size <= 0 ||
                    variable->nbytes / variable->data_size < count)) {
    hy_value_unref(value);
    hy_eval_unsupported(loader->ev, _("the MAT file is damaged"));
    return NULL;
  }
  value->type = variable->class_type == MAT_C_CHAR ? HY_TYPE_CHAR
                : variable->isLogical              ? HY_TYPE_LOGICAL
                                                   : HY_TYPE_DOUBLE;
  for (gsize i = 0; i < count; i++)
    value->elements[i] = hy_number(read_number(variable, i));
  return value;
}

static HyValue *convert_container(const Loader *loader, matvar_t *variable, guint depth) {
  HyEvaluator *ev = loader->ev;
  gboolean is_cell = variable->class_type == MAT_C_CELL;
  g_autoptr(HyValue) value =
      (is_cell ? hy_value_new_cell : hy_value_new_struct_array)(ev, variable->dims[0], variable->dims[1]);
  guint width = is_cell ? 1 : loader->matio->Mat_VarGetNumberOfFields(variable);
  for (gsize i = 0; value != NULL && i < hy_value_count(value) * width; i++) {
    matvar_t *inner = is_cell ? loader->matio->Mat_VarGetCell(variable, (int)i)
                              : loader->matio->Mat_VarGetStructFieldByIndex(variable, i % width, i / width);
    HyValue *item = convert(loader, inner, depth + 1);
    if (item == NULL)
      return NULL;
    if (is_cell)
      hy_value_set_item(value, i, item);
    else
      hy_value_set_field(ev, value, i / width, loader->matio->Mat_VarGetStructFieldnames(variable)[i % width],
                         item);
  }
  return g_steal_pointer(&value);
}

/* What cannot be read is unknown, and the rest of the file is still of use. */
static HyValue *convert(const Loader *loader, matvar_t *variable, guint depth) {
  HyValue *value = NULL;
  if (variable == NULL || variable->class_type == MAT_C_EMPTY)
    return hy_value_new_matrix(loader->ev, 0, 0);
  enum matio_classes class = variable->class_type;
  gboolean is_numeric = class == MAT_C_CHAR || (class >= MAT_C_DOUBLE && class <= MAT_C_UINT64);
  if (is_numeric && !variable->isComplex && (variable->rank == 2 || variable->rank == 3))
    value = convert_numbers(loader, variable);
  else if (depth >= MAX_NESTING)
    hy_eval_unsupported(loader->ev, _("this value is nested too deeply: the limit is %u levels"),
                        MAX_NESTING);
  else if ((class == MAT_C_CELL || class == MAT_C_STRUCT) && variable->rank == 2)
    value = convert_container(loader, variable, depth);
  else
    hy_eval_unsupported(loader->ev, _("only real arrays, text, cells and structs can be loaded"));
  return value != NULL ? value : hy_eval_put_up(loader->ev);
}

static gboolean is_wanted(const char *const *patterns, const char *name) {
  gboolean has_pattern = FALSE;
  for (; *patterns != NULL; patterns++) {
    if (g_pattern_match_simple(*patterns, name))
      return TRUE;
    has_pattern |= (*patterns)[0] != '-';
  }
  return !has_pattern;
}

static HyValue *read_variable(const Loader *loader, mat_t *file, matvar_t *variable) {
  double count = 1;
  for (int i = 0; i < variable->rank; i++)
    count *= (double)variable->dims[i];
  if (count > HY_MAX_ELEMENTS ||
      loader->matio->Mat_VarGetSize(variable) > (gsize)MAX_FILE_MEGABYTES * 1000 * 1000)
    hy_eval_unsupported(loader->ev, _("this array is too large: the limit is %u elements"), HY_MAX_ELEMENTS);
  else if (loader->matio->Mat_VarReadDataAll(file, variable) != 0)
    hy_eval_unsupported(loader->ev, _("only real arrays, text, cells and structs can be loaded"));
  else if (hy_eval_spend(loader->ev, 4 * count + 1000))
    return convert(loader, variable, 0);
  return hy_eval_put_up(loader->ev);
}

static HyValue *load_mat(HyEvaluator *ev, const char *path, const char *const *patterns) {
  g_autoptr(GError) error = NULL;
  Loader loader = {ev, hy_matio_load(&error)};
  mat_t *file = loader.matio != NULL ? loader.matio->Mat_Open(path, MAT_ACC_RDONLY) : NULL;
  if (file == NULL) {
    hy_eval_unsupported(ev, _("%s cannot be loaded: %s"), path,
                        error != NULL ? error->message : _("it is not a MAT file"));
    return NULL;
  }
  HyValue *variables = hy_value_new_struct(ev);
  for (matvar_t *variable;
       variables != NULL && (variable = loader.matio->Mat_VarReadNextInfo(file)) != NULL;) {
    if (variable->name != NULL && hy_is_name(variable->name) && is_wanted(patterns, variable->name)) {
      HyValue *value = read_variable(&loader, file, variable);
      if (value != NULL)
        hy_value_set_field(ev, variables, 0, variable->name, value);
      else
        g_clear_pointer(&variables, hy_value_unref);
    }
    loader.matio->Mat_VarFree(variable);
  }
  loader.matio->Mat_Close(file);
  return variables;
}

/* A table is what would stand between the brackets of a matrix. */
static HyValue *load_table(HyEvaluator *ev, const char *path) {
  HySession *session = hy_eval_host_data(ev);
  g_autoptr(GError) error = NULL;
  g_autofree char *text = hy_text_read(path, HY_MAX_SOURCE_BYTES, NULL, &error);
  if (text == NULL) {
    hy_eval_unsupported(ev, _("%s cannot be loaded: %s"), path, error->message);
    return NULL;
  }
  if (g_regex_match_simple("^[^%\\n]*[(@]", text, G_REGEX_MULTILINE, 0)) {
    hy_eval_unsupported(ev, _("%s cannot be loaded: %s"), path, _("it is not a table of numbers"));
    return NULL;
  }
  g_autofree char *matrix = g_strconcat("[", text, "\n]", NULL);
  HyDiagnostic *problem = NULL;
  const HyTree *tree = hy_search_parse(session->search, path, matrix, TRUE, &problem);
  if (tree == NULL)
    hy_session_fail_with(session, problem);
  return tree != NULL && hy_eval_spend(ev, (double)strlen(text))
             ? hy_eval_expression_here(ev, tree->expression)
             : NULL;
}

static char *locate(HyEvaluator *ev, const char *name) {
  HySession *session = hy_eval_host_data(ev);
  g_autofree char *base = g_path_get_basename(name);
  g_autofree char *file = strchr(base, '.') != NULL ? g_strdup(name) : g_strconcat(name, ".mat", NULL);
  g_autofree char *path = strpbrk(file, "/\\") != NULL
                              ? hy_search_resolve(session->search, file)
                              : hy_search_locate(session->search, hy_eval_file(ev), file, FALSE);
  GStatBuf status;
  if (path == NULL || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_stat(path, &status) != 0) {
    hy_eval_unsupported(ev, _("the file %s was not found"), file);
    return NULL;
  }
  if (status.st_size > (gint64)MAX_FILE_MEGABYTES * 1000 * 1000) {
    hy_eval_unsupported(ev, _("%s is too large to load: the limit is %u MB"), file, MAX_FILE_MEGABYTES);
    return NULL;
  }
  if (!g_ptr_array_find_with_equal_func(session->report->files, path, g_str_equal, NULL))
    g_ptr_array_add(session->report->files, g_strdup(path));
  return g_steal_pointer(&path);
}

gboolean hy_run_load(HyCall *call) {
  HyEvaluator *ev = call->ev;
  g_auto(GStrv) words = hy_read_words(call);
  g_autofree char *path = words != NULL && hy_eval_spend(ev, 50000) ? locate(ev, words[0]) : NULL;
  if (path == NULL)
    return FALSE;
  gboolean is_mat = g_str_has_suffix(path, ".mat");
  g_autoptr(HyValue) loaded =
      is_mat ? load_mat(ev, path, (const char *const *)words + 1) : load_table(ev, path);
  if (loaded == NULL)
    return FALSE;
  if (call->n_results > 0) {
    call->results[0] = g_steal_pointer(&loaded);
  } else if (is_mat) {
    for (guint i = 0; i < loaded->n_fields; i++)
      hy_eval_assign_here(ev, loaded->fields[i], hy_value_ref(loaded->items[i]));
  } else {
    g_autofree char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    hy_eval_assign_here(ev, name, g_steal_pointer(&loaded));
  }
  return TRUE;
}
