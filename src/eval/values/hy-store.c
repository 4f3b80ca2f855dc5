/* Writing a(...) = value, which may grow the array or take elements out of it. */
#include "eval/branches/hy-cases.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"

static gboolean refuse_sizes(HyEvaluator *ev, const HySubscripts *subscripts, const HyValue *value) {
  g_autofree char *found = hy_value_describe(value);
  const HySubscript *of = subscripts->of;
  if (subscripts->count == 1)
    return hy_eval_fail(ev,
                        ngettext("the left side has %u element, but the right side is %s",
                                 "the left side has %u elements, but the right side is %s", of->count),
                        (guint)of->count, found);
  return hy_eval_fail(ev, _("the left side is %u×%u, but the right side is %s"), (guint)of[0].count,
                      (guint)of[1].count, found);
}

/* The sizes other than 1, in order. */
static guint squeeze(gsize sizes[3]) {
  guint count = 0;
  for (guint i = 0; i < 3; i++)
    if (sizes[i] != 1)
      sizes[count++] = sizes[i];
  return count;
}

gboolean hy_subscripts_fit(const HySubscripts *subscripts, const HyValue *value) {
  const HySubscript *of = subscripts->of;
  if (hy_value_count(value) == 1)
    return TRUE;
  if (subscripts->count == 1 || hy_value_count(value) == 0)
    return (double)of[0].count * (double)of[1].count * (double)of[2].count == (double)hy_value_count(value);
  gsize left[3] = {of[0].count, of[1].count, of[2].count};
  gsize right[3] = {value->rows, value->columns, value->pages};
  guint count = squeeze(left);
  return count == squeeze(right) && memcmp(left, right, count * sizeof *left) == 0;
}

/* On an array that does not exist yet, a colon takes its length from the right side. */
static void stretch_colons(HySubscripts *subscripts, const HyValue *value) {
  gsize sizes[3] = {value->rows, value->columns, value->pages};
  guint n_long = 0;
  for (guint axis = 0; axis < subscripts->count; axis++)
    n_long += subscripts->of[axis].is_colon || subscripts->of[axis].count != 1;
  guint n_sizes = n_long >= (value->pages != 1 ? 3u : 2u) ? 3 : squeeze(sizes), next = 0;
  for (guint axis = 0; axis < subscripts->count; axis++) {
    HySubscript *subscript = &subscripts->of[axis];
    if (subscript->is_colon)
      subscript->count = subscript->reach = next < n_sizes ? sizes[next] : 1;
    next += subscript->is_colon || subscript->count != 1;
  }
}

/* Makes `*place` unique, and large enough for the subscripts. */
static gboolean make_room(HyEvaluator *ev, HyValue **place, HySubscripts *subscripts) {
  const HyValue *array = *place;
  gsize sizes[3];
  gboolean must_grow = FALSE;
  for (guint axis = 0; axis < 3; axis++) {
    sizes[axis] = MAX(subscripts->extents[axis], subscripts->of[axis].reach);
    must_grow |= sizes[axis] > subscripts->extents[axis];
  }
  if (!must_grow)
    return hy_value_make_unique(ev, place);
  gboolean is_row = array->rows <= 1;
  if ((subscripts->count < 3 && array->pages != 1) ||
      (subscripts->count == 1 && !is_row && array->columns != 1))
    return hy_eval_fail(ev,
                        _("index %u is out of range, and it is not clear which way this array should grow"),
                        (guint)subscripts->of[subscripts->count - 1].reach);
  memcpy(subscripts->extents, sizes, sizeof sizes);
  if (subscripts->count == 1 && is_row) {
    sizes[1] = sizes[0];
    sizes[0] = 1;
  }
  return hy_value_make_unique(ev, place) && hy_value_grow(ev, place, sizes[0], sizes[1], sizes[2]);
}

typedef struct {
  HyEvaluator *ev;
  HyValue *array;
  const HySubscripts *subscripts;
  gsize position[3];
  HyScalar element;
} Writer;

/* Writes the element wherever `condition` holds and the axes up to `axis` lead from `offset`. */
static void write_open(const Writer *writer, int axis, gsize offset, HyScalar condition) {
  HyEvaluator *ev = writer->ev;
  if (axis < 0) {
    writer->array->elements[offset] =
        hy_select(ev, condition, writer->element, writer->array->elements[offset]);
    return;
  }
  const HySubscript *subscript = &writer->subscripts->of[axis];
  gsize extent = writer->subscripts->extents[axis];
  guint at = hy_subscript_at(subscript, writer->position[axis]);
  if (at != HY_OPEN) {
    write_open(writer, axis - 1, offset * extent + at, condition);
    return;
  }
  for (gsize i = 0; i < extent; i++) {
    HyScalar index = subscript->open->elements[writer->position[axis]];
    HyScalar is_here = hy_binary(ev, HY_OP_EQ, index, hy_number((double)i + 1));
    write_open(writer, axis - 1, offset * extent + i, hy_binary(ev, HY_OP_AND, condition, is_here));
  }
}

/* An array cannot grow by an index that depends on the state: out of range, all of it is a fault. */
static void guard_open_indices(HyEvaluator *ev, HyValue *array, const HySubscripts *subscripts) {
  for (guint axis = 0; axis < 3; axis++) {
    const HySubscript *subscript = &subscripts->of[axis];
    if (subscript->open == NULL)
      continue;
    gsize extent = subscripts->extents[axis];
    HyScalar fault = hy_index_fault(ev, extent), is_valid = hy_number(1);
    for (gsize i = 0; i < subscript->count; i++) {
      HyScalar index = subscript->open->elements[i], is_any = hy_number(0);
      for (gsize k = 1; k <= extent; k++)
        is_any = hy_binary(ev, HY_OP_OR, is_any, hy_binary(ev, HY_OP_EQ, index, hy_number((double)k)));
      is_valid = hy_binary(ev, HY_OP_AND, is_valid, is_any);
    }
    for (gsize i = 0; i < hy_value_count(array); i++)
      array->elements[i] = hy_select(ev, is_valid, array->elements[i], fault);
  }
}

static gboolean has_open_index(const HySubscripts *subscripts) {
  return subscripts->of[0].open != NULL || subscripts->of[1].open != NULL || subscripts->of[2].open != NULL;
}

static gboolean write_elements(HyEvaluator *ev, HyValue *array, const HySubscripts *subscripts,
                               const HyValue *value) {
  const HySubscript *of = subscripts->of;
  const gsize *extents = subscripts->extents;
  gboolean is_open = has_open_index(subscripts);
  gsize from = 0, stride = hy_value_count(value) != 1;
  Writer writer = {ev, array, subscripts};
  gsize *at = writer.position;
  for (at[2] = 0; at[2] < of[2].count; at[2]++)
    for (at[1] = 0; at[1] < of[1].count; at[1]++) {
      gsize column = hy_subscript_at(&of[1], at[1]) + extents[1] * hy_subscript_at(&of[2], at[2]);
      for (at[0] = 0; at[0] < of[0].count; at[0]++, from += stride) {
        if (!is_open) {
          hy_value_copy_element(ev, array, hy_subscript_at(&of[0], at[0]) + extents[0] * column, value, from);
          continue;
        }
        writer.element = value->elements[from];
        write_open(&writer, 2, 0, hy_number(1));
        if (!hy_step(ev))
          return FALSE;
      }
    }
  if (is_open)
    guard_open_indices(ev, array, subscripts);
  return TRUE;
}

void hy_adapt_type(HyEvaluator *ev, HyValue *array, const HyValue *stored) {
  if (array->type != stored->type)
    hy_cast(ev, array, hy_type_is_integer(array->type) ? array->type : HY_TYPE_DOUBLE);
}

/* a(mask) = scalar and a(mask, :) = scalar need no cases. Leaves `*is_done` false for other forms. */
static gboolean store_under_mask(HyEvaluator *ev, HyValue **place, const HyList *arguments,
                                 const HyValue *value, gboolean *is_done) {
  if (*place == NULL || (*place)->kind != HY_VALUE_MATRIX || !hy_value_is_scalar(value) ||
      arguments->count > 2)
    return TRUE;
  guint axis = arguments->count == 2 && hy_is_colon(arguments->items[0]);
  const HyValue *mask = arguments->items[axis];
  if (!hy_is_open_mask(mask) || hy_value_count(mask) != hy_extent(*place, axis, arguments->count) ||
      (arguments->count == 2 && !hy_is_colon(arguments->items[1 - axis])))
    return TRUE;
  *is_done = TRUE;
  if (!hy_value_make_unique(ev, place))
    return FALSE;
  HyValue *array = *place;
  for (gsize i = 0; i < hy_value_count(array); i++) {
    gsize k = arguments->count == 1 ? i : axis == 0 ? i % array->rows : i / array->rows;
    array->elements[i] = hy_select(ev, mask->elements[k], value->elements[0], array->elements[i]);
  }
  hy_adapt_type(ev, array, value);
  return TRUE;
}

static gboolean store_alike(HyEvaluator *ev, HyValue **place, const HyList *arguments, const HyValue *value) {
  g_auto(HySubscripts) subscripts = {0};
  if (!hy_subscripts_init(ev, &subscripts, *place, arguments))
    return FALSE;
  if (subscripts.count > 1 && (*place)->rows == 0 && (*place)->columns == 0)
    stretch_colons(&subscripts, value);
  if (!hy_subscripts_fit(&subscripts, value))
    return refuse_sizes(ev, &subscripts, value);
  const HySubscript *of = subscripts.of;
  double count = (double)of[0].count * (double)of[1].count * (double)of[2].count;
  if (count == 0 && subscripts.count == 1)
    return TRUE;
  /* In a branch it is left to the solve to say whether that is ever reached. */
  if (has_open_index(&subscripts) && hy_value_count(*place) == 0)
    return hy_eval_fail_as(ev,
                           ev->in_model && hy_eval_is_branching(ev) && !hy_eval_is_caught(ev)
                               ? HY_FAILURE_MISTAKE
                               : HY_FAILURE_UNSUPPORTED,
                           _("an array cannot grow by an index that depends on the state. Give it its "
                             "full size first, with zeros."));
  if (!hy_eval_spend(ev, count) || !make_room(ev, place, &subscripts))
    return FALSE;
  gboolean ok = count == 0 || write_elements(ev, *place, &subscripts, value);
  hy_adapt_type(ev, *place, value);
  return ok;
}

gboolean hy_store(HyEvaluator *ev, HyValue **place, const HyList *arguments, const HyValue *value) {
  if (arguments->count == 0)
    return hy_eval_fail(ev, _("an index is missing between the brackets"));
  gboolean is_done = FALSE;
  gboolean ok = store_under_mask(ev, place, arguments, value, &is_done);
  if (is_done)
    return ok;
  gboolean is_new = hy_value_is_nothing(*place);
  if (!hy_value_is_array(value) || value->type == HY_TYPE_STRING ||
      (!is_new && (*place)->kind != value->kind)) {
    g_autofree char *found = hy_value_describe(value);
    return hy_eval_unsupported(ev, _("%s cannot be stored in this array"), found);
  }
  if (!is_new)
    return store_alike(ev, place, arguments, value);

  g_autoptr(HyValue) array = hy_value_new_like(ev, value, 0, 0, 1);
  if (*place != NULL && value->type == HY_TYPE_LOGICAL)
    array->type = (*place)->type;
  if (!store_alike(ev, &array, arguments, value))
    return FALSE;
  hy_value_unref(*place);
  *place = g_steal_pointer(&array);
  return TRUE;
}

gboolean hy_reach_element(HyEvaluator *ev, HyValue **place, const HyList *arguments, gsize *index) {
  g_auto(HySubscripts) subscripts = {0};
  if (!hy_subscripts_init(ev, &subscripts, *place, arguments))
    return FALSE;
  const HySubscript *of = subscripts.of;
  if (arguments->count == 0 || of[0].count != 1 || of[1].count != 1 || of[2].count != 1)
    return hy_eval_unsupported(ev, _("this assignment must name exactly one element"));
  if (!make_room(ev, place, &subscripts))
    return FALSE;
  *index = 0;
  for (int axis = 2; axis >= 0; axis--)
    *index = *index * subscripts.extents[axis] + hy_subscript_at(&of[axis], 0);
  return TRUE;
}

/* A mask of what stays along the axis. */
static HyValue *complement(HyEvaluator *ev, const HySubscript *subscript, gsize extent) {
  g_autoptr(HyValue) kept = hy_value_new_matrix(ev, 1, extent);
  if (kept == NULL)
    return NULL;
  kept->type = HY_TYPE_LOGICAL;
  for (gsize i = 0; i < extent; i++)
    kept->elements[i] = hy_number(1);
  for (gsize i = 0; i < subscript->count; i++) {
    double index = hy_subscript_at(subscript, i) + 1.0;
    if (hy_subscript_at(subscript, i) == HY_OPEN &&
        !hy_choose_index(ev, subscript->open->elements[i], extent, &index))
      return NULL;
    if (!(index >= 1 && index <= (double)extent)) {
      hy_eval_fail(ev, _("index %g is out of range, so it cannot be deleted"), index);
      return NULL;
    }
    kept->elements[(gsize)index - 1] = hy_number(0);
  }
  return g_steal_pointer(&kept);
}

/* The one subscript that does not cover its whole dimension. */
static gboolean find_deleted_axis(HyEvaluator *ev, const HySubscripts *subscripts, guint *axis) {
  guint n_partial = 0;
  for (guint i = 0; i < subscripts->count; i++) {
    const HySubscript *subscript = &subscripts->of[i];
    gboolean is_whole = subscript->count == subscripts->extents[i];
    for (gsize k = 0; is_whole && k < subscript->count; k++)
      is_whole = hy_subscript_at(subscript, k) == k;
    if (!is_whole || (n_partial == 0 && !subscript->is_colon))
      *axis = i;
    n_partial += !is_whole;
  }
  return n_partial <= 1 || hy_eval_fail(ev, _("only whole rows or columns can be deleted"));
}

gboolean hy_delete(HyEvaluator *ev, HyValue **place, const HyList *arguments) {
  if (*place == NULL || !hy_value_is_array(*place) || arguments->count == 0)
    return hy_eval_fail(ev, _("there is no array here to delete from"));
  g_auto(HySubscripts) subscripts = {0};
  guint axis = 0;
  if (!hy_subscripts_init(ev, &subscripts, *place, arguments) || !find_deleted_axis(ev, &subscripts, &axis))
    return FALSE;
  if (subscripts.of[axis].count == 0)
    return TRUE;
  g_auto(HyList) kept = {0};
  for (guint i = 0; i < subscripts.count; i++) {
    hy_list_add(&kept, i == axis ? complement(ev, &subscripts.of[i], subscripts.extents[i])
                                 : hy_value_new_text(ev, ":"));
    if (kept.items[i] == NULL)
      return FALSE;
  }
  HyValue *rest = hy_index(ev, *place, &kept);
  if (rest == NULL)
    return FALSE;
  if (subscripts.count == 1 && hy_value_count(rest) == 0 && hy_value_count(*place) == 1)
    rest->rows = 1;
  hy_value_unref(*place);
  *place = rest;
  return TRUE;
}
