/* find, and the functions on sets: those whose results have a size that depends on the values. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-characters.h"
#include "eval/builtins/hy-linear-algebra.h"
#include "eval/builtins/hy-table-search.h"

static HyValue *from_list(HyEvaluator *ev, const GArray *scalars, gboolean is_row) {
  return hy_from_scalars(ev, is_row ? 1 : scalars->len, is_row ? scalars->len : 1, (HyScalar *)scalars->data);
}

static void append(GArray *scalars, HyScalar a) {
  g_array_append_val(scalars, a);
}

/* Only whether there is one needs deciding; which one is a search, or a chain of selects. */
static gboolean find_one(HyEvaluator *ev, const HyValue *a, gboolean from_last, GArray *places) {
  HyScalar exists = hy_number(0), place = hy_number(0);
  HyStretch stretch;
  const gboolean is_search = hy_find_stretch(ev, a->elements, hy_value_count(a), &stretch);
  if (is_search) {
    exists = hy_binary(ev, HY_OP_LE, stretch.first, stretch.last);
    place = from_last ? stretch.last : stretch.first;
  }
  for (gsize step = 0, count = hy_value_count(a); !is_search && step < count; step++) {
    gsize i = from_last ? step : count - 1 - step;
    place = hy_is_zero(exists) ? hy_number(i + 1)
                               : hy_select(ev, hy_truth(ev, a->elements[i]), hy_number(i + 1), place);
    exists = hy_binary(ev, HY_OP_OR, exists, a->elements[i]);
  }
  gboolean holds;
  if (!hy_eval_decide(ev, exists, &holds))
    return FALSE;
  if (holds)
    append(places, place);
  return TRUE;
}

/* Only how many there are needs deciding, which makes n + 1 cases where each element would make 2ⁿ. */
static gboolean find_several(HyEvaluator *ev, const HyValue *a, gsize most, gboolean from_last,
                             GArray *places) {
  gsize count = hy_value_count(a);
  g_autofree HyScalar *so_far = g_new0(HyScalar, count + 1);
  for (gsize i = 0; i < count; i++)
    so_far[i + 1] = hy_add(ev, so_far[i], hy_truth(ev, a->elements[i]));
  gsize found = 0;
  for (gboolean has_more = TRUE; has_more && found < MIN(most, count); found += has_more ? 1 : 0)
    if (!hy_eval_decide(ev, hy_binary(ev, HY_OP_GT, so_far[count], hy_number(found + 0.5)), &has_more))
      return FALSE;
  if (!hy_eval_spend(ev, 2.0 * found * count))
    return FALSE;
  for (gsize k = 0; k < found; k++) {
    /* The place of number r is how many of the running counts lie below r. */
    HyScalar r = hy_add(ev, hy_number(k + 0.5),
                        from_last ? hy_subtract(ev, so_far[count], hy_number(found)) : hy_number(0));
    HyScalar place = hy_number(0);
    for (gsize i = 0; i < count; i++)
      place = hy_add(ev, place, hy_binary(ev, HY_OP_LT, so_far[i], r));
    append(places, place);
  }
  return TRUE;
}

static void find_known(const HyValue *a, gsize most, gboolean from_last, GArray *places) {
  for (gsize i = 0; i < hy_value_count(a); i++)
    if (!hy_is_zero(a->elements[i]))
      append(places, hy_number(i + 1));
  if (places->len > most)
    g_array_remove_range(places, from_last ? 0 : most, places->len - most);
}

static gboolean give_subscripts(HyCall *call, const HyValue *places) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  HyTable table = {a->elements, hy_value_count(a), hy_number(NAN)};
  for (guint which = 0; which < call->n_results; which++) {
    HyValue *result = hy_value_copy(ev, places);
    for (gsize i = 0; result && i < hy_value_count(places); i++) {
      HyScalar place = places->elements[i], rows = hy_number(a->rows);
      if (which == 0)
        result->elements[i] =
            hy_add(ev, hy_binary(ev, HY_OP_MOD, hy_subtract(ev, place, hy_number(1)), rows), hy_number(1));
      else if (which == 1)
        result->elements[i] = hy_unary(ev, HY_OP_CEIL, hy_divide(ev, place, rows));
      else
        result->elements[i] = hy_lookup(ev, &table, place);
    }
    if (!hy_give_at(call, which, result))
      return FALSE;
  }
  return TRUE;
}

static gboolean run_find(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0];
  gssize most = G_MAXINT;
  gboolean from_last = hy_is_word(call, 2, "last");
  if (call->n_arguments == 3 && !from_last && !hy_is_word(call, 2, "first"))
    return hy_refuse_form(call);
  if (!hy_whole_argument(call, 1, _("a count"), &most))
    return FALSE;
  if (most < 1)
    return hy_refuse_argument(call, 1, _("a positive number"));
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(HyScalar));
  if (hy_value_count(a) == 0 || hy_value_numbers(a))
    find_known(a, most, from_last, places);
  else if (!(most == 1 ? find_one(ev, a, from_last, places) : find_several(ev, a, most, from_last, places)))
    return FALSE;
  gboolean is_shapeless = places->len == 0 && a->rows == a->columns && a->rows <= 1;
  g_autoptr(HyValue) list =
      is_shapeless ? hy_value_new_matrix(ev, 0, 0) : from_list(ev, places, a->rows == 1 && a->pages == 1);
  return list && (call->n_results < 2 ? hy_give(call, hy_value_ref(list)) : give_subscripts(call, list));
}

static gboolean run_nonzeros(HyCall *call) {
  const HyValue *a = call->arguments[0];
  g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(HyScalar));
  for (gsize i = 0; i < hy_value_count(a); i++) {
    gboolean holds;
    if (!hy_eval_decide(call->ev, a->elements[i], &holds))
      return FALSE;
    if (holds)
      append(kept, a->elements[i]);
  }
  return hy_give(call, from_list(call->ev, kept, FALSE));
}

static gboolean give_member_rows(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0], *set = call->arguments[1];
  if (!hy_is_word(call, 2, "rows") || a->kind != HY_VALUE_MATRIX || set->kind != HY_VALUE_MATRIX)
    return hy_refuse_form(call);
  if (a->columns != set->columns && set->rows > 0)
    return hy_refuse_sizes(ev, "ismember", a, set);
  g_autoptr(HyValue) places = hy_value_new_matrix(ev, a->rows, 1);
  g_autoptr(HyValue) found = hy_converted(ev, places, HY_TYPE_LOGICAL);
  if (!found || !hy_eval_spend(ev, 3.0 * a->rows * set->rows * (a->columns + 1.0)))
    return FALSE;
  for (gsize i = 0; i < a->rows; i++)
    for (gsize k = set->rows; k-- > 0;) {
      HyScalar is_same = hy_number(1);
      for (gsize column = 0; column < a->columns; column++)
        is_same = hy_binary(ev, HY_OP_AND, is_same,
                            hy_binary(ev, HY_OP_EQ, HY_AT(a, i, column), HY_AT(set, k, column)));
      found->elements[i] = hy_binary(ev, HY_OP_OR, is_same, found->elements[i]);
      places->elements[i] = hy_select(ev, is_same, hy_number(k + 1), places->elements[i]);
    }
  return hy_give(call, g_steal_pointer(&found)) && hy_give_at(call, 1, g_steal_pointer(&places));
}

static gboolean run_ismember(HyCall *call) {
  if (call->n_arguments == 3)
    return give_member_rows(call);
  HyEvaluator *ev = call->ev;
  const HyValue *a = call->arguments[0], *set = call->arguments[1];
  gboolean is_of_texts = set->kind == HY_VALUE_CELL, is_one_text = is_of_texts && a->kind != HY_VALUE_CELL;
  if (!is_of_texts &&
      (!hy_require_kind(call, 0, HY_VALUE_MATRIX) || !hy_require_kind(call, 1, HY_VALUE_MATRIX)))
    return FALSE;
  if (a->type == HY_TYPE_STRING && !is_of_texts)
    return hy_refuse_form(call);
  g_autoptr(HyValue) places =
      is_one_text ? hy_value_new_number(ev, 0) : hy_value_new_array(ev, a->rows, a->columns, a->pages);
  g_autoptr(HyValue) found = hy_converted(ev, places, HY_TYPE_LOGICAL);
  if (!found || !hy_eval_spend(ev, 3.0 * hy_value_count(found) * hy_value_count(set)))
    return FALSE;
  for (gsize i = 0; i < hy_value_count(found); i++)
    for (gsize k = hy_value_count(set); k-- > 0;) {
      HyScalar is_same = is_of_texts ? hy_same_text(ev, is_one_text ? a : a->items[i], set->items[k])
                                     : hy_binary(ev, HY_OP_EQ, a->elements[i], set->elements[k]);
      found->elements[i] = hy_binary(ev, HY_OP_OR, is_same, found->elements[i]);
      places->elements[i] = hy_select(ev, is_same, hy_number(k + 1), places->elements[i]);
    }
  return hy_give(call, g_steal_pointer(&found)) && hy_give_at(call, 1, g_steal_pointer(&places));
}

typedef enum {
  ALL,
  SHARED,
  ONLY_FIRST
} Keep;

/* Goes through the runs of equal values among the sorted elements, of which the first `n_first` come from the
 * first set, and gives each kept value, where it first stands, and each element's number among them. */
static gboolean give_distinct(HyCall *call, const HyValue *elements, gsize n_first, gboolean is_row) {
  HyEvaluator *ev = call->ev;
  gsize count = elements ? hy_value_count(elements) : 0;
  g_autoptr(HyValue) known = elements ? hy_eval_known(ev, elements, _("the members of a set")) : NULL;
  g_autoptr(HyValue) order =
      known ? hy_call_routine(ev, &(HyMatrixRoutine){hy_routine_order, {count}, {known}, 100}, count, 1)
            : NULL;
  g_autoptr(HyValue) numbers = order ? hy_value_new_matrix(ev, count, 1) : NULL;
  if (!numbers)
    return FALSE;
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(HyScalar));
  g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(HyScalar));
  for (gsize i = 0; i < count;) {
    gsize first = (gsize)order->elements[i].number - 1, last = first;
    do {
      last = (gsize)order->elements[i].number - 1;
      numbers->elements[last] = hy_number(values->len + 1);
    } while (++i < count &&
             known->elements[(gsize)order->elements[i].number - 1].number == known->elements[first].number);
    Keep keep = call->builtin->variant;
    if (keep == ALL || (first < n_first && (keep == SHARED) == (last >= n_first))) {
      append(values, known->elements[first]);
      append(places, hy_number(first + 1));
    }
  }
  return hy_give(call, hy_with_type(from_list(ev, values, is_row), elements->type)) &&
         hy_give_at(call, 1, from_list(ev, places, FALSE)) && hy_give_at(call, 2, g_steal_pointer(&numbers));
}

static gboolean run_unique(HyCall *call) {
  const HyValue *a = call->arguments[0];
  if (call->n_arguments > 1)
    return hy_refuse_form(call);
  if (a->rows == 0 && a->columns == 0 && call->n_results < 2)
    return hy_give(call, hy_value_ref(a));
  return give_distinct(call, a, 0, a->rows == 1);
}

static gboolean run_set_operation(HyCall *call) {
  const HyValue *a = call->arguments[0], *b = call->arguments[1];
  if (call->n_arguments > 2)
    return hy_refuse_form(call);
  g_autoptr(HyValue) first = hy_as_column(call->ev, a);
  g_autoptr(HyValue) second = first ? hy_as_column(call->ev, b) : NULL;
  g_autoptr(HyValue) both = hy_join(call->ev, 1, first, second);
  gboolean is_row = a->rows == 1 && (b->rows == 1 || call->builtin->variant == ONLY_FIRST);
  return give_distinct(call, both, hy_value_count(a), is_row);
}

const HyBuiltin hy_set_builtins[] = {
    {"find", run_find, 1, 3, 3, HY_TAKES_PAGES, 0, "A, n, 'last'",
     N_("Indices of the elements that are not zero")},
    {"nonzeros", run_nonzeros, 1, 1, 1, HY_TAKES_PAGES, 0, "A", "A(find(A))"},
    {"ismember", run_ismember, 2, 3, 2, HY_TAKES_ANYTHING, 0, "A, set", N_("True where it is in the set")},
    {"unique", run_unique, 1, 2, 3, 0, ALL, "A", N_("The distinct values, in order")},
    {"union", run_set_operation, 2, 3, 1, 0, ALL, "A, B", N_("The values in either")},
    {"intersect", run_set_operation, 2, 3, 2, 0, SHARED, "A, B", N_("The values in both")},
    {"setdiff", run_set_operation, 2, 3, 2, 0, ONLY_FIRST, "A, B", N_("The values of A that are not in B")},
    {NULL},
};
