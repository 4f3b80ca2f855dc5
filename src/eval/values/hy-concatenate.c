/* Brackets and the transpose. */
#include "eval/builtins/hy-array.h"
#include "eval/core/hy-evaluator.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"

static gboolean refuse(HyEvaluator *ev, guint axis, const HyValue *a, const HyValue *b) {
  g_autofree char *first = hy_value_describe(a);
  g_autofree char *second = hy_value_describe(b);
  if (!hy_value_is_array(b) || a->kind != b->kind)
    return hy_eval_unsupported(ev, _("%s and %s cannot be joined in one array"), first, second);
  if (axis == 0)
    return hy_eval_fail(ev, _("cannot put %s above %s: they need as many columns as each other"), first,
                        second);
  if (axis == 1)
    return hy_eval_fail(ev, _("cannot put %s beside %s: they need as many rows as each other"), first,
                        second);
  return hy_eval_fail(ev, _("cannot stack %s and %s: they need the same rows and columns"), first, second);
}

static gboolean fit_together(const HyValue *a, const HyValue *b, guint axis) {
  for (guint other = 0; other < 3; other++)
    if (other != axis && hy_size_along(a, other + 1) != hy_size_along(b, other + 1))
      return FALSE;
  return TRUE;
}

/* The parts that count: empty ones are left out, and beside a cell everything becomes one. */
static void gather(HyEvaluator *ev, HyValue *const *parts, guint count, HyList *kept) {
  gboolean has_cell = FALSE, has_content = FALSE;
  for (guint i = 0; i < count; i++) {
    has_cell |= parts[i]->kind == HY_VALUE_CELL;
    has_content |= hy_value_count(parts[i]) > 0;
  }
  for (guint i = 0; i < count; i++) {
    gboolean is_empty = hy_value_count(parts[i]) == 0;
    if (hy_value_is_nothing(parts[i]) || (is_empty && has_content))
      continue;
    if (has_cell && parts[i]->kind != HY_VALUE_CELL) {
      HyValue *cell = hy_value_new_cell(ev, 1, 1);
      hy_value_set_item(cell, 0, hy_value_ref(parts[i]));
      hy_list_add(kept, cell);
    } else {
      hy_list_add(kept, hy_value_ref(parts[i]));
    }
  }
}

static HyType joint_type(HyType a, HyType b) {
  if (a == b || hy_type_is_text(a) || hy_type_is_text(b))
    return a == b ? a : HY_TYPE_CHAR;
  return hy_type_is_integer(a) ? a : hy_type_is_integer(b) ? b : HY_TYPE_DOUBLE;
}

HyValue *hy_value_concatenate(HyEvaluator *ev, guint dimension, HyValue *const *parts, guint count) {
  g_return_val_if_fail(dimension >= 1 && dimension <= 3, NULL);
  guint axis = dimension - 1;
  g_auto(HyList) kept = {0};
  gather(ev, parts, count, &kept);
  if (kept.count == 0)
    return count > 0 ? hy_value_ref(parts[0]) : hy_value_new_empty(ev);
  const HyValue *first = kept.items[0];
  if (kept.count == 1)
    return hy_value_ref(first);

  gsize sizes[3] = {first->rows, first->columns, first->pages};
  HyType type = first->type;
  for (guint i = 1; i < kept.count; i++) {
    const HyValue *part = kept.items[i];
    if (hy_value_count(part) == 0 && !fit_together(first, part, axis))
      return hy_value_new_empty(ev);
    if (part->type == HY_TYPE_STRING || first->type == HY_TYPE_STRING) {
      hy_eval_unsupported(ev, _("arrays of strings in double quotes are not supported"));
      return NULL;
    }
    if (!hy_value_is_array(part) || part->kind != first->kind || !fit_together(first, part, axis)) {
      refuse(ev, axis, first, part);
      return NULL;
    }
    sizes[axis] += hy_size_along(part, dimension);
    type = joint_type(type, part->type);
  }
  HyValue *whole = hy_value_new_like(ev, first, sizes[0], sizes[1], sizes[2]);
  if (whole == NULL)
    return NULL;
  gsize offset = 0;
  for (guint i = 0; i < kept.count; i++) {
    hy_value_paste(ev, whole, kept.items[i], axis, offset);
    offset += hy_size_along(kept.items[i], dimension);
  }
  hy_cast(ev, whole, type);
  return whole;
}

HyValue *hy_value_transpose(HyEvaluator *ev, const HyValue *value) {
  if (hy_value_count(value) == 1 || value->type == HY_TYPE_STRING)
    return hy_value_ref(value);
  if (value->pages != 1) {
    hy_eval_fail(ev, _("an array of three dimensions has no transpose"));
    return NULL;
  }
  HyValue *result = hy_value_new_like(ev, value, value->columns, value->rows, 1);
  for (gsize column = 0; result != NULL && column < value->columns; column++)
    for (gsize row = 0; row < value->rows; row++)
      hy_value_copy_element(ev, result, column + row * value->columns, value, row + column * value->rows);
  return result;
}
