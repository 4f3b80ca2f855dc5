/* Values in words. */
#include "eval/calls/hy-object.h"

char *hy_value_text(const HyValue *value) {
  const double *codes = hy_value_is_text(value) && value->rows <= 1 ? hy_value_numbers(value) : NULL;
  if (codes == NULL)
    return NULL;
  GString *text = g_string_new(NULL);
  for (gsize i = 0; i < hy_value_count(value); i++) {
    gboolean is_valid = codes[i] >= 1 && codes[i] <= 0x10FFFF && g_unichar_validate((gunichar)codes[i]);
    g_string_append_unichar(text, is_valid ? (gunichar)codes[i] : 0xFFFD);
  }
  return g_string_free(text, FALSE);
}

char *hy_value_describe(const HyValue *value) {
  switch (value->kind) {
  case HY_VALUE_MATRIX:
    if (hy_value_is_text(value))
      return g_strdup(_("text"));
    if (value->pages != 1)
      return g_strdup_printf(_("a %u×%u×%u array"), value->rows, value->columns, value->pages);
    if (hy_value_is_scalar(value))
      return g_strdup(_("a scalar"));
    return g_strdup_printf(_("a %u×%u matrix"), value->rows, value->columns);
  case HY_VALUE_CELL:
    return g_strdup(_("a cell array"));
  case HY_VALUE_STRUCT:
    return g_strdup(hy_value_count(value) == 1 ? _("a struct") : _("an array of structs"));
  case HY_VALUE_FUNCTION:
    return g_strdup(_("a function handle"));
  case HY_VALUE_OBJECT:
    return g_strdup_printf(_("an object of class %s"), value->object->class->name);
  case HY_VALUE_UNKNOWN:
    return g_strdup(_("a value that could not be computed"));
  default:
    return g_strdup(_("a value whose size depends on the state"));
  }
}

const HyTypeProperties hy_type_properties[] = {
#define HY_ROW(name, class_name, bits, is_signed) {class_name, bits, is_signed},
    HY_MATRIX_TYPES(HY_ROW)
#undef HY_ROW
};

const char *hy_value_class_name(const HyValue *value) {
  switch (value->kind) {
  case HY_VALUE_MATRIX:
    return hy_type_properties[value->type].class_name;
  case HY_VALUE_CELL:
    return "cell";
  case HY_VALUE_STRUCT:
    return "struct";
  case HY_VALUE_FUNCTION:
    return "function_handle";
  case HY_VALUE_OBJECT:
    return value->object->class->name;
  default:
    return "double";
  }
}
