/* a(...) = value, where a is a long matrix. The cost is that of the elements written, also in
 * a branch that must be taken back, and also where the matrix gains a row. */
#include "eval/branches/hy-trail.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-place.h"

/* Whether the type stays, and reading the indices can ask no question about the state. */
static gboolean is_plain_store(const HyValue *array, const HyList *arguments, const HyValue *value) {
  if (array == NULL || !hy_value_is_numeric(array) || hy_value_count(array) < HY_LONG_ARRAY ||
      array->pages != 1 || array->absence != HY_NODE_ZERO || value == NULL || !hy_value_is_numeric(value) ||
      (array->type != HY_TYPE_DOUBLE && array->type != value->type))
    return FALSE;
  for (guint i = 0; i < arguments->count; i++)
    if (hy_value_numbers(arguments->items[i]) == NULL)
      return FALSE;
  return arguments->count == 1 || arguments->count == 2;
}

static gboolean make_room(HyEvaluator *ev, const HyPlace *place, const HySubscripts *subscripts) {
  const HySubscript *of = subscripts->of;
  const gsize *extents = subscripts->extents;
  if (of[0].reach <= extents[0] && of[1].reach <= extents[1]) {
    if (subscripts->count == 1)
      hy_value_pack(hy_place_value(place));
    return hy_place_prepare_edits(ev, place, of[0].count * of[1].count);
  }
  if (subscripts->count == 1 && hy_place_value(place)->rows == 1)
    return hy_place_grow(ev, place, 1, of[0].reach);
  return hy_place_grow(ev, place, MAX(of[0].reach, extents[0]), MAX(of[1].reach, extents[1]));
}

static gboolean edit(HyEvaluator *ev, const HyPlace *place, const HySubscripts *subscripts,
                     const HyValue *value) {
  const HySubscript *of = subscripts->of;
  if (!hy_eval_spend(ev, (double)of[0].count * (double)of[1].count) || !make_room(ev, place, subscripts))
    return FALSE;
  gsize from = 0, step = hy_value_count(value) != 1;
  for (gsize column = 0; column < of[1].count; column++) {
    gsize start = hy_subscript_at(&of[1], column) * hy_value_stride(hy_place_value(place));
    for (gsize row = 0; row < of[0].count; row++, from += step)
      hy_place_edit(ev, place, start + hy_subscript_at(&of[0], row), value->elements[from]);
  }
  return TRUE;
}

gboolean hy_try_edit(HyEvaluator *ev, const HyPlace *place, const HyList *arguments, const HyValue *value) {
  const HyValue *array = hy_place_value(place);
  if (!is_plain_store(array, arguments, value))
    return FALSE;
  g_auto(HySubscripts) subscripts = {0};
  if (!hy_subscripts_init(ev, &subscripts, array, arguments))
    return FALSE;
  const HySubscript *of = subscripts.of;
  gboolean grows_unclearly =
      subscripts.count == 1 && of->reach > subscripts.extents[0] && array->rows != 1 && array->columns != 1;
  return of[0].count > 0 && of[1].count > 0 && !grows_unclearly && hy_subscripts_fit(&subscripts, value) &&
         edit(ev, place, &subscripts, value);
}
