/* From the values in a(...) to positions. */
#include "eval/branches/hy-cases.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"

gsize hy_extent(const HyValue *value, guint position, guint count) {
  gsize sizes[3] = {0, 0, 1};
  if (value != NULL) {
    sizes[0] = value->rows;
    sizes[1] = value->columns;
    sizes[2] = value->pages;
  }
  /* The last subscript runs over all the dimensions that are left. */
  gsize extent = 1;
  for (guint axis = position; axis < 3 && (axis == position || position + 1 == count); axis++)
    extent *= sizes[axis];
  return extent;
}

gboolean hy_is_colon(const HyValue *value) {
  return hy_value_is_scalar(value) && value->type == HY_TYPE_CHAR && value->elements[0].number == ':';
}

gboolean hy_is_open_mask(const HyValue *value) {
  return value->kind == HY_VALUE_MATRIX && value->type == HY_TYPE_LOGICAL && hy_value_numbers(value) == NULL;
}

HyScalar hy_index_fault(HyEvaluator *ev, gsize extent) {
  if (extent == 1)
    return hy_fault(ev,
                    _("this index is out of range: there is only one element. To multiply, write “*”; for "
                      "a state at time t, its name alone."));
  return hy_fault(ev, _("this index is out of range: it must be a whole number from 1 to %u"), (guint)extent);
}

static gboolean read_mask(HyEvaluator *ev, HySubscript *subscript, const HyValue *mask) {
  subscript->at = g_new(guint, hy_value_count(mask) + 1);
  for (gsize i = 0; i < hy_value_count(mask); i++) {
    gboolean holds = mask->elements[i].number != 0;
    if (!hy_is_number(mask->elements[i]) && !hy_eval_decide(ev, mask->elements[i], &holds))
      return FALSE;
    if (holds) {
      subscript->at[subscript->count++] = i;
      subscript->reach = i + 1;
    }
  }
  gboolean is_row = mask->rows == 1 && mask->pages == 1;
  subscript->rows = is_row ? 1 : subscript->count;
  subscript->columns = is_row ? subscript->count : 1;
  if (subscript->count == 0 && (hy_value_count(mask) == 1 || hy_value_is_nothing(mask)))
    subscript->rows = subscript->columns = 0;
  return TRUE;
}

/* Only a matrix of numbers can be looked up in; `can_stay_open` is false for the rest. */
static gboolean read_indices(HyEvaluator *ev, HySubscript *subscript, const HyValue *given, gsize extent,
                             gboolean can_stay_open) {
  g_autoptr(HyValue) indices = hy_value_ref(given);
  gsize count = hy_value_count(indices);
  if (ev->dialect->settles_parameters && (hy_value_uses(ev, indices) & ~HY_USES_FAULT) == HY_USES_PARAMETER &&
      !(hy_value_make_unique(ev, &indices) && hy_settle(ev, indices->elements, count)))
    return FALSE;
  *subscript =
      (HySubscript){FALSE, count, given->rows, given->columns, given->pages, g_new(guint, count + 1)};
  for (gsize i = 0; i < count; i++) {
    double index = indices->elements[i].number;
    if (!hy_is_number(indices->elements[i]) && can_stay_open) {
      subscript->at[i] = HY_OPEN;
      if (subscript->open == NULL)
        subscript->open = hy_value_ref(indices);
      continue;
    }
    if (!hy_is_number(indices->elements[i]) && !hy_choose_index(ev, indices->elements[i], extent, &index))
      return FALSE;
    if (!(index >= 1 && index == floor(index)))
      return hy_eval_fail(ev, _("an index must be a whole number from 1 up, and this one is %g"), index);
    subscript->at[i] = (guint)MIN(index, G_MAXINT) - 1;
    subscript->reach = MAX(subscript->reach, (gsize)subscript->at[i] + 1);
  }
  return TRUE;
}

static gboolean read_subscript(HyEvaluator *ev, HySubscript *subscript, const HyValue *given, gsize extent,
                               gboolean can_stay_open) {
  const HyValue *value = hy_eval_resolve(ev, given);
  if (value == NULL)
    return FALSE;
  if (value->kind != HY_VALUE_MATRIX) {
    g_autofree char *found = hy_value_describe(value);
    return hy_eval_fail(ev, _("%s cannot be an index"), found);
  }
  ev->budget.work += hy_value_count(value) * HY_WORK_OF_OPERATION;
  subscript->pages = 1;
  if (hy_is_colon(value)) {
    *subscript = (HySubscript){TRUE, extent, extent, 1, 1, .reach = extent};
    return TRUE;
  }
  return value->type == HY_TYPE_LOGICAL ? read_mask(ev, subscript, value)
                                        : read_indices(ev, subscript, value, extent, can_stay_open);
}

gboolean hy_subscripts_init(HyEvaluator *ev, HySubscripts *subscripts, const HyValue *array,
                            const HyList *arguments) {
  subscripts->count = MIN(arguments->count, 3);
  for (guint i = 3; i < arguments->count; i++) {
    const HyValue *extra = arguments->items[i];
    if (!hy_value_is_scalar(extra) || extra->elements[0].number != 1)
      return hy_eval_unsupported(ev, _("arrays of more than three dimensions are not supported"));
  }
  gboolean can_stay_open = hy_value_is_numeric(array);
  for (guint i = 0; i < 3; i++) {
    if (i >= subscripts->count) {
      subscripts->extents[i] = 1;
      subscripts->of[i] = (HySubscript){.count = 1, .reach = 1};
      continue;
    }
    subscripts->extents[i] = hy_extent(array, i, subscripts->count);
    if (!read_subscript(ev, &subscripts->of[i], arguments->items[i], subscripts->extents[i], can_stay_open))
      return FALSE;
  }
  return TRUE;
}

void hy_subscripts_clear(HySubscripts *subscripts) {
  for (guint i = 0; i < 3; i++) {
    g_free(subscripts->of[i].at);
    hy_value_unref(subscripts->of[i].open);
  }
}
