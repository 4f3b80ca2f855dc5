/* a = [a, x] and a = [a; x], which scripts write in loops. Copying `a` at each pass would cost the square of
 * its length, so it grows in place. */
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-assign.h"
#include "eval/variables/hy-place.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

static gboolean is_flat_array(const HyValue *value) {
  return hy_value_is_array(value) && value->type != HY_TYPE_STRING && value->pages == 1;
}

/* Whether the array keeps its type, its fields and its nesting. */
static gboolean takes_as_it_is(const HyValue *array, const HyValue *tail) {
  if (!is_flat_array(tail) || tail->kind != array->kind || tail->type != array->type ||
      tail->nesting > array->nesting)
    return FALSE;
  for (guint i = 0; array->kind == HY_VALUE_STRUCT && i < tail->n_fields; i++)
    if (hy_value_field_index(array, tail->fields[i]) < 0)
      return FALSE;
  return array->kind != HY_VALUE_STRUCT || tail->n_fields == array->n_fields;
}

gboolean hy_is_append(HyEvaluator *ev, const HyAst *target, const HyAst *source) {
  if (source->kind != HY_AST_MATRIX || source->list.count == 0)
    return FALSE;
  HyAstList first_row = source->list.items[0]->list;
  HyPlace written, read;
  if (source->list.count + first_row.count != 3 || !hy_place_find(ev, target, &written) ||
      !hy_place_find(ev, first_row.items[0], &read) || read.slot != written.slot ||
      hy_place_compare(&read, &written) != 0)
    return FALSE;
  const HyValue *array = hy_place_value(&read);
  return is_flat_array(array) && hy_value_count(array) >= HY_LONG_ARRAY;
}

static gboolean grow_by(HyEvaluator *ev, const HyPlace *place, const HyValue *tail, guint axis) {
  const HyValue *array = hy_place_value(place);
  gsize sizes[2] = {array->rows, array->columns}, offset = sizes[axis];
  sizes[axis] += axis == 0 ? tail->rows : tail->columns;
  if (!hy_place_grow(ev, place, sizes[0], sizes[1]))
    return FALSE;
  hy_value_paste(ev, hy_place_value(place), tail, axis, offset);
  return TRUE;
}

gboolean hy_run_append(HyEvaluator *ev, const HyAst *target, const HyAst *source) {
  guint axis = source->list.count == 1;
  HyAst last_row = *source->list.items[1 - axis];
  last_row.list = (HyAstList){last_row.list.items + axis, last_row.list.count - axis};

  HyPlace place;
  hy_place_find(ev, target, &place);
  g_autoptr(HyValue) array = hy_value_ref(hy_place_value(&place));
  g_autoptr(HyValue) tail = hy_evaluate_row(ev, &last_row, FALSE);
  if (tail == NULL || hy_writable_slot(ev, hy_ast_root_name(target)) == NULL)
    return FALSE;
  hy_at(ev, source->span);
  /* Computing the tail may have changed the variable. */
  if (hy_place_find(ev, target, &place) && hy_place_value(&place) == array && takes_as_it_is(array, tail) &&
      (axis == 0 ? tail->columns == array->columns : tail->rows == array->rows)) {
    g_clear_pointer(&array, hy_value_unref);
    return grow_by(ev, &place, tail, axis);
  }
  hy_value_pack(array);
  g_autoptr(HyValue) joined = hy_value_concatenate(ev, axis + 1, (HyValue *[]){array, tail}, 2);
  return joined != NULL && hy_assign_target(ev, target, joined);
}
