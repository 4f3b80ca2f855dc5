#include "eval/calls/hy-validation.h"

#include "eval/values/hy-storage.h"

#include <glib/gi18n-lib.h>

static gboolean names_matrix_type(const char *class_name) {
  for (HyType type = 0; type <= HY_TYPE_STRING; type++)
    if (g_strcmp0(class_name, hy_type_properties[type].class_name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean convert_class(HyEvaluator *ev, const char *class_name, HyValue **value) {
  if (!names_matrix_type(class_name) || g_str_equal(class_name, hy_value_class_name(*value)))
    return TRUE;
  g_autoptr(HyValue) function = hy_value_new_text(ev, class_name);
  HyValue *converted = NULL;
  if (!hy_eval_call(ev, function, value, 1, &converted, 1))
    return FALSE;
  hy_value_unref(*value);
  *value = converted;
  return TRUE;
}

static gboolean fits(const HyAstValidation *size, guint rows, guint columns) {
  return (size->rows < 0 || (guint)size->rows == rows) &&
         (size->columns < 0 || (guint)size->columns == columns);
}

/* A scalar is repeated, a vector is turned, and [] takes any empty size. */
static HyValue *resize(HyEvaluator *ev, const HyAstProperty *declared, const HyValue *value) {
  const HyAstValidation *size = declared->validation;
  gsize count = hy_value_count(value);
  if ((value->rows == 1 || value->columns == 1) && fits(size, value->columns, value->rows))
    return hy_value_transpose(ev, value);
  gsize rows = size->rows < 0 ? count : (gsize)size->rows;
  gsize columns = size->columns < 0 ? count : (gsize)size->columns;
  if (count > 1 || (count == 0 && rows * columns > 0)) {
    g_autofree char *found = hy_value_describe(value);
    hy_eval_fail(ev, _("“%s” is declared with a size that %s does not fit"), declared->name, found);
    return NULL;
  }
  HyValue *filled = hy_value_new_matrix(ev, rows, columns);
  for (gsize i = 0; filled != NULL && i < rows * columns; i++)
    filled->elements[i] = value->elements[0];
  if (filled != NULL)
    filled->type = value->type;
  return filled;
}

gboolean hy_validate(HyEvaluator *ev, const HyAstProperty *declared, HyValue **value) {
  const HyAstValidation *validation = declared->validation;
  if (validation == NULL || *value == NULL || (*value)->kind != HY_VALUE_MATRIX)
    return TRUE;
  hy_value_pack(*value);
  if (!convert_class(ev, validation->class_name, value))
    return FALSE;
  if (!validation->has_size || hy_value_is_text(*value) ||
      fits(validation, (*value)->rows, (*value)->columns))
    return TRUE;
  HyValue *resized = resize(ev, declared, *value);
  if (resized == NULL)
    return FALSE;
  hy_value_unref(*value);
  *value = resized;
  return TRUE;
}

HyValue *hy_implicit_default(HyEvaluator *ev, const HyAstProperty *declared) {
  const HyAstValidation *validation = declared->validation;
  if (validation == NULL)
    return hy_value_new_empty(ev);
  if (g_strcmp0(validation->class_name, "char") == 0 || g_strcmp0(validation->class_name, "string") == 0)
    return hy_value_new_text(ev, "");
  gboolean is_filled = validation->has_size &&
                       (validation->class_name == NULL || g_str_equal(validation->class_name, "single") ||
                        names_matrix_type(validation->class_name));
  g_autoptr(HyValue) zeros = hy_value_new_matrix(ev, is_filled ? MAX(validation->rows, 0) : 0,
                                                 is_filled ? MAX(validation->columns, 0) : 0);
  return zeros != NULL && convert_class(ev, validation->class_name, &zeros) ? g_steal_pointer(&zeros) : NULL;
}
