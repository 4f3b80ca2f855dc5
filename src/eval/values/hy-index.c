/* Reading a(...). */
#include "eval/core/hy-evaluator.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"

typedef struct {
  HyEvaluator *ev;
  const HyValue *array;
  const HySubscripts *subscripts;
  HyScalar faults[3];
  gsize position[3]; /* within each subscript */
} Reader;

static guint position_on(const Reader *reader, int axis) {
  return hy_subscript_at(&reader->subscripts->of[axis], reader->position[axis]);
}

/* The element at the reader's position, where the axes above `axis` have led to `offset`. */
static HyScalar read_open(const Reader *reader, int axis, gsize offset) {
  if (axis < 0)
    return reader->array->elements[offset];
  const HySubscript *subscript = &reader->subscripts->of[axis];
  gsize extent = reader->subscripts->extents[axis];
  guint at = position_on(reader, axis);
  if (at != HY_OPEN)
    return read_open(reader, axis - 1, offset * extent + at);
  HyScalar index = subscript->open->elements[reader->position[axis]];
  gsize start = offset * extent, stride = 1;
  int below = axis - 1;
  for (; below >= 0 && position_on(reader, below) != HY_OPEN; below--) {
    start = start * reader->subscripts->extents[below] + position_on(reader, below);
    stride *= reader->subscripts->extents[below];
  }
  if (below < 0)
    return hy_lookup_in_lane(reader->ev, reader->array, start, stride, extent, index, reader->faults[axis]);
  g_autofree HyScalar *entries = g_new(HyScalar, extent + 1);
  for (gsize i = 0; i < extent; i++)
    entries[i] = read_open(reader, axis - 1, offset * extent + i);
  return hy_lookup(reader->ev, &(HyTable){entries, extent, reader->faults[axis]}, index);
}

static gboolean check_reach(HyEvaluator *ev, const HyValue *array, const HySubscripts *subscripts) {
  for (guint axis = 0; axis < subscripts->count; axis++) {
    guint reach = subscripts->of[axis].reach, extent = subscripts->extents[axis];
    if (reach <= extent)
      continue;
    if (subscripts->count == 1)
      return hy_eval_fail(ev,
                          ngettext("index %u is out of range: there is %u element",
                                   "index %u is out of range: there are %u elements", extent),
                          reach, extent);
    return hy_eval_fail(ev, _("index %u in position %u is out of range: the size is %u×%u"), reach, axis + 1,
                        array->rows, array->columns);
  }
  return TRUE;
}

static HyValue *new_result(HyEvaluator *ev, const HyValue *array, const HySubscripts *subscripts) {
  const HySubscript *of = subscripts->of;
  if (subscripts->count > 1)
    return hy_value_new_like(ev, array, of[0].count, of[1].count, of[2].count);
  /* A vector indexed by a vector keeps its own direction. Otherwise the index gives the shape. */
  gboolean is_vector = array->pages == 1 && (array->rows == 1) != (array->columns == 1);
  if (!of->is_colon && is_vector && of->pages == 1 && (of->rows == 1 || of->columns == 1))
    return array->rows == 1 ? hy_value_new_like(ev, array, 1, of->count, 1)
                            : hy_value_new_like(ev, array, of->count, 1, 1);
  return hy_value_new_like(ev, array, of->rows, of->columns, of->pages);
}

static HyValue *read_one_number(HyEvaluator *ev, const HyValue *array, const HyList *arguments) {
  const HyValue *index = arguments->items[0];
  if (arguments->count != 1 || array->kind != HY_VALUE_MATRIX || array->type == HY_TYPE_STRING ||
      !hy_value_is_scalar(index) || index->type != HY_TYPE_DOUBLE)
    return NULL;
  double k = index->elements[0].number;
  if (!(k >= 1 && k <= (double)hy_value_count(array) && k == floor(k)))
    return NULL;
  HyValue *element = hy_value_new_scalar(ev, array->elements[(gsize)k - 1]);
  element->type = array->type;
  return element;
}

static gboolean read_elements(HyEvaluator *ev, const HyValue *array, const HySubscripts *subscripts,
                              HyValue *result) {
  const HySubscript *of = subscripts->of;
  const gsize *extents = subscripts->extents;
  Reader reader = {ev, array, subscripts};
  gboolean is_open = FALSE;
  for (guint axis = 0; axis < 3; axis++)
    if (of[axis].open != NULL) {
      reader.faults[axis] = hy_index_fault(ev, extents[axis]);
      is_open = TRUE;
      hy_value_pack(array);
    }
  gsize stride = subscripts->count > 1 ? hy_value_stride(array) : 0;
  gsize *at = reader.position, to = 0;
  for (at[2] = 0; at[2] < of[2].count && to < hy_value_count(result); at[2]++)
    for (at[1] = 0; at[1] < of[1].count; at[1]++) {
      gsize column = hy_subscript_at(&of[1], at[1]) + extents[1] * hy_subscript_at(&of[2], at[2]);
      for (at[0] = 0; at[0] < of[0].count; at[0]++, to++) {
        if (is_open && !hy_step(ev))
          return FALSE;
        if (is_open)
          result->elements[to] = read_open(&reader, 2, 0);
        else
          hy_value_copy_element(ev, result, to, array, hy_subscript_at(&of[0], at[0]) + stride * column);
      }
    }
  return TRUE;
}

HyValue *hy_index(HyEvaluator *ev, const HyValue *array, const HyList *arguments) {
  if (arguments->count != 2 && array->kind == HY_VALUE_MATRIX)
    hy_value_pack(array);
  if (arguments->count == 0)
    return hy_value_ref(array);
  HyValue *element = read_one_number(ev, array, arguments);
  if (element != NULL)
    return element;
  if (!hy_value_is_array(array) || array->type == HY_TYPE_STRING) {
    const HyValue *index = arguments->items[0];
    if (arguments->count == 1 && hy_value_is_scalar(index) && index->elements[0].number == 1)
      return hy_value_ref(array);
    g_autofree char *found = hy_value_describe(array);
    hy_eval_unsupported(ev, _("indexing %s in this way is not supported"), found);
    return NULL;
  }
  g_auto(HySubscripts) subscripts = {0};
  if (!hy_subscripts_init(ev, &subscripts, array, arguments) || !check_reach(ev, array, &subscripts))
    return NULL;
  g_autoptr(HyValue) result = new_result(ev, array, &subscripts);
  gboolean ok = result != NULL && hy_eval_spend(ev, (double)hy_value_count(result)) &&
                read_elements(ev, array, &subscripts, result);
  return ok ? g_steal_pointer(&result) : NULL;
}
