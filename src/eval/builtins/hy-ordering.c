/* The least and the greatest elements, and sorting. */
#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"
#include "eval/builtins/hy-table-search.h"

static gboolean is_known_nan(HyScalar a) {
  return hy_is_number(a) && isnan(a.number);
}

/* A comparison only where `a` may be NaN. */
static HyScalar is_missing(HyEvaluator *ev, HyScalar a) {
  return hy_is_nan(ev, hy_nan_or_zero(ev, a));
}

static HyScalar but_not(HyEvaluator *ev, HyScalar a, HyScalar b) {
  return hy_binary(ev, HY_OP_AND, a, hy_unary(ev, HY_OP_NOT, b));
}

static void extreme_lane(const HyLane *lane) {
  *lane->out = lane->in[0];
  for (gsize i = 1; i < lane->length; i++)
    *lane->out = hy_binary(lane->ev, lane->variant, *lane->out, lane->in[i]);
}

static void extreme_place_lane(const HyLane *lane) {
  HyEvaluator *ev = lane->ev;
  HyScalar best = lane->in[0];
  HyScalar has_none = is_missing(ev, best);
  *lane->out = hy_number(1);
  for (gsize i = 1; i < lane->length; i++) {
    HyScalar is_better = hy_binary(ev, lane->variant == HY_OP_MIN ? HY_OP_LT : HY_OP_GT, lane->in[i], best);
    if (!hy_is_zero(has_none)) {
      HyScalar is_nan = is_missing(ev, lane->in[i]);
      is_better = hy_binary(ev, HY_OP_OR, is_better, but_not(ev, has_none, is_nan));
      has_none = hy_binary(ev, HY_OP_AND, has_none, is_nan);
    }
    *lane->out = hy_select(ev, is_better, hy_number(i + 1), *lane->out);
    best = hy_binary(ev, lane->variant, best, lane->in[i]);
  }
}

static gboolean run_extreme(HyCall *call) {
  HyEvaluator *ev = call->ev;
  HyOp op = call->builtin->variant;
  const HyValue *a = call->arguments[0];
  if (call->n_arguments == 2) {
    const HyValue *b = call->arguments[1];
    HyType type = a->type == HY_TYPE_LOGICAL && b->type == HY_TYPE_LOGICAL ? HY_TYPE_LOGICAL : HY_TYPE_DOUBLE;
    return hy_give(call, hy_with_type(hy_zip_op(ev, call->builtin->name, op, a, b), type));
  }
  guint dimension = 1;
  gboolean takes_all = hy_is_word(call, 2, "all");
  if (hy_is_given(call, 1))
    return hy_refuse_form(call);
  if ((!takes_all && !hy_dimension_argument(call, 2, &dimension)) ||
      (op == HY_OP_MIN && call->n_arguments == 1 && !hy_try_nearest(call, a)))
    return FALSE;
  if (call->results[0])
    return TRUE;
  g_autoptr(HyValue) source = takes_all ? hy_as_column(ev, a) : hy_value_ref(a);
  gsize length = source ? MIN(hy_size_along(source, dimension), 1) : 0;
  HyType type = a->type == HY_TYPE_LOGICAL ? HY_TYPE_LOGICAL : HY_TYPE_DOUBLE;
  return hy_give(call, hy_with_type(hy_map_lanes(ev, source, dimension, length, extreme_lane, op), type)) &&
         (call->n_results < 2 ||
          hy_give_at(call, 1, hy_map_lanes(ev, source, dimension, length, extreme_place_lane, op)));
}

enum {
  DESCENDING = 1,
  PLACES = 2,
  IGNORING_NAN = 4 /* the order is then meaningless where there is one */
};

typedef struct {
  HyScalar value, nan_or_zero;
  HyScalar place, is_nan; /* only with PLACES */
} Entry;

/* The hy_nan_or_zero of the minimum of two entries, which is NaN only where both are. */
static HyScalar nan_of_both(HyEvaluator *ev, const Entry *a, const Entry *b, HyScalar least) {
  if (hy_is_zero(a->nan_or_zero) || hy_is_zero(b->nan_or_zero))
    return hy_number(0);
  if (hy_moves(ev, a->nan_or_zero) || hy_moves(ev, b->nan_or_zero))
    return hy_nan_or_zero(ev, least);
  return hy_binary(ev, HY_OP_MIN, a->nan_or_zero, b->nan_or_zero);
}

/* Puts two entries in order, with NaN as the greatest. Their values become a minimum and a maximum, so only
 * their places need a comparison. */
static void exchange(HyEvaluator *ev, Entry *low, Entry *high, gboolean has_places) {
  const Entry a = *low, b = *high;
  low->value = is_known_nan(a.value)   ? b.value
               : is_known_nan(b.value) ? a.value
                                       : hy_binary(ev, HY_OP_MIN, a.value, b.value);
  low->nan_or_zero = nan_of_both(ev, &a, &b, low->value);
  high->nan_or_zero = hy_add(ev, a.nan_or_zero, b.nan_or_zero);
  high->value = is_known_nan(high->nan_or_zero)
                    ? high->nan_or_zero
                    : hy_add(ev, hy_binary(ev, HY_OP_MAX, a.value, b.value), high->nan_or_zero);
  if (!has_places)
    return;
  HyScalar swaps = but_not(ev, a.is_nan, b.is_nan);
  if (!is_known_nan(high->value))
    swaps = hy_binary(ev, HY_OP_OR, swaps, hy_binary(ev, HY_OP_LT, b.value, a.value));
  low->place = hy_select(ev, swaps, b.place, a.place);
  high->place = hy_select(ev, swaps, a.place, b.place);
  low->is_nan = hy_binary(ev, HY_OP_AND, a.is_nan, b.is_nan);
  high->is_nan = hy_binary(ev, HY_OP_OR, a.is_nan, b.is_nan);
}

static void sort_by_exchanges(const HyLane *lane) {
  HyEvaluator *ev = lane->ev;
  gboolean descends = (lane->variant & DESCENDING) != 0, has_places = (lane->variant & PLACES) != 0;
  g_autofree Entry *entries = g_new(Entry, lane->length);
  for (gsize next = 0; next < lane->length; next++) {
    HyScalar mark = lane->variant & IGNORING_NAN ? hy_number(0) : hy_nan_or_zero(ev, lane->in[next]);
    entries[next] = (Entry){lane->in[next], mark, hy_number(next + 1), hy_is_nan(ev, mark)};
    for (gsize i = next; i > 0; i--)
      exchange(ev, &entries[i - !descends], &entries[i - descends], has_places);
  }
  for (gsize i = 0; i < lane->length; i++)
    lane->out[i] = has_places ? entries[i].place : entries[i].value;
}

static void sort_lane(const HyLane *lane) {
  HyEvaluator *ev = lane->ev;
  HyUses uses = 0;
  for (gsize i = 0; i < lane->length; i++)
    uses |= hy_uses(ev, lane->in[i]);
  if (uses & (HY_USES_STATE | HY_USES_TIME)) {
    sort_by_exchanges(lane);
    return;
  }
  const guint shape[4] = {lane->length, lane->variant & DESCENDING};
  hy_run_routine(ev, hy_routine_order, shape, lane->in, lane->length, lane->out, lane->length);
  HyTable unsorted = {lane->in, lane->length, hy_number(NAN)};
  for (gsize i = 0; !(lane->variant & PLACES) && i < lane->length; i++)
    lane->out[i] = hy_lookup(ev, &unsorted, lane->out[i]);
}

static gboolean spend_on_sorting(HyEvaluator *ev, const HyValue *a, guint dimension) {
  double length = hy_size_along(a, dimension);
  return hy_eval_spend(ev, hy_value_count(a) * (hy_value_numbers(a) ? log2(length + 1) : 3 * length));
}

static HyValue *sort(HyEvaluator *ev, const HyValue *a, guint dimension, int how) {
  return spend_on_sorting(ev, a, dimension)
             ? hy_map_lanes(ev, a, dimension, hy_size_along(a, dimension), sort_lane, how)
             : NULL;
}

static gboolean run_sort(HyCall *call) {
  const HyValue *a = call->arguments[0];
  guint last = call->n_arguments - 1, dimension = hy_first_dimension(a);
  int how = last > 0 && hy_is_word(call, last, "descend") ? DESCENDING : 0;
  guint numbers = last > 0 && (how || hy_is_word(call, last, "ascend")) ? last : last + 1;
  if (numbers > 2)
    return hy_refuse_form(call);
  if (numbers == 2 && !hy_dimension_argument(call, 1, &dimension))
    return FALSE;
  return hy_give(call, hy_with_type(sort(call->ev, a, dimension, how), a->type)) &&
         (call->n_results < 2 || hy_give_at(call, 1, sort(call->ev, a, dimension, how | PLACES)));
}

static void median_lane(const HyLane *lane) {
  HyEvaluator *ev = lane->ev;
  gsize n = lane->length;
  HyScalar mark = hy_number(n > 0 ? 0 : NAN);
  for (gsize i = 0; i < n && !is_known_nan(mark); i++)
    mark = hy_add(ev, mark, hy_nan_or_zero(ev, lane->in[i]));
  *lane->out = mark;
  if (is_known_nan(mark))
    return;
  g_autofree HyScalar *sorted = g_new0(HyScalar, n + 1);
  sort_lane(&(HyLane){ev, lane->in, n, sorted, IGNORING_NAN});
  HyScalar middle =
      n % 2 ? sorted[n / 2] : hy_divide(ev, hy_add(ev, sorted[n / 2 - 1], sorted[n / 2]), hy_number(2));
  *lane->out = hy_add(ev, middle, mark);
}

static gboolean run_median(HyCall *call) {
  const HyValue *a = call->arguments[0];
  guint dimension;
  if (call->n_arguments == 1 && a->rows == 0 && a->columns == 0)
    return hy_give_scalar(call, hy_number(NAN));
  return hy_dimension_argument(call, 1, &dimension) && spend_on_sorting(call->ev, a, dimension) &&
         hy_give(call, hy_map_lanes(call->ev, a, dimension, 1, median_lane, 0));
}

const HyBuiltin hy_ordering_builtins[] = {
    {"min", run_extreme, 1, 3, 2, HY_TAKES_PAGES, HY_OP_MIN, "A, B",
     N_("The least element, or the lesser of two")},
    {"max", run_extreme, 1, 3, 2, HY_TAKES_PAGES, HY_OP_MAX, "A, B",
     N_("The greatest element, or the greater of two")},
    {"sort", run_sort, 1, 3, 2, HY_TAKES_PAGES, 0, "A, dim, 'descend'", N_("The elements in order")},
    {"median", run_median, 1, 2, 1, HY_TAKES_PAGES, 0, "A, dim", N_("The middle value")},
    {NULL},
};
