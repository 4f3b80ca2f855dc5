/* The least and the greatest elements, and sorting. */
#include "hy-arguments.h"
#include "hy-linear.h"

/* From this length on, the nearest entry of a table is found by a search. */
#define MIN_SEARCHED 8
/* From this length on, a table gives up its parameters so that it can be searched. */
#define MIN_FROZEN 2000

static gboolean is_known_nan(HyScalar a) {
  return hy_is_number(a) && isnan(a.number);
}

/* Of what moves, only a formula that ends in a division or the like is worth the solver's tests for NaN. */
static gboolean may_be_nan(HyEvaluator *ev, HyScalar a) {
  if (hy_is_number(a) || !hy_moves(ev, a))
    return !hy_is_number(a) || isnan(a.number);
  HyOp op = hy_graph_op(hy_eval_graph(ev), hy_to_node(ev, a));
  return op == HY_OP_DIV || op == HY_OP_SQRT || op == HY_OP_LOG || op == HY_OP_ASIN || op == HY_OP_ACOS ||
         op == HY_OP_SELECT;
}

static void extreme_lane(const HyLane *lane) {
  *lane->out = lane->in[0];
  for (gsize i = 1; i < lane->length; i++)
    *lane->out = hy_binary(lane->ev, lane->variant, *lane->out, lane->in[i]);
}

static void extreme_place_lane(const HyLane *lane) {
  HyEvaluator *ev = lane->ev;
  HyScalar best = lane->in[0];
  gboolean may_start_with_nan = may_be_nan(ev, best);
  *lane->out = hy_number(1);
  for (gsize i = 1; i < lane->length; i++) {
    HyScalar is_better = hy_binary(ev, lane->variant == HY_OP_MIN ? HY_OP_LT : HY_OP_GT, lane->in[i], best);
    if (may_start_with_nan) {
      HyScalar is_number = hy_unary(ev, HY_OP_NOT, hy_is_nan(ev, lane->in[i]));
      is_better =
          hy_binary(ev, HY_OP_OR, is_better, hy_binary(ev, HY_OP_AND, hy_is_nan(ev, best), is_number));
    }
    *lane->out = hy_select(ev, is_better, hy_number(i + 1), *lane->out);
    best = hy_binary(ev, lane->variant, best, lane->in[i]);
  }
}

/* Reads `distance` as abs(key - entry), where only the key varies. */
static gboolean split_distance(HyEvaluator *ev, HyScalar distance, HyNode *key, HyScalar *entry) {
  const HyGraph *graph = hy_eval_graph(ev);
  const HyUses varying = HY_USES_STATE | HY_USES_TIME | HY_USES_JUMP_COUNT;
  if (hy_is_number(distance) || hy_graph_op(graph, hy_to_node(ev, distance)) != HY_OP_ABS)
    return FALSE;
  HyNode inner = hy_graph_operand(graph, hy_to_node(ev, distance), 0);
  HyOp op = hy_graph_op(graph, inner);
  *entry = hy_number(0);
  if (inner == *key || (op == HY_OP_NEG && hy_graph_operand(graph, inner, 0) == *key))
    return TRUE;
  if (op != HY_OP_SUB && op != HY_OP_ADD)
    return FALSE;
  guint side = hy_graph_uses(graph, hy_graph_operand(graph, inner, 0)) & varying ? 0 : 1;
  HyNode found = hy_graph_operand(graph, inner, side), other = hy_graph_operand(graph, inner, 1 - side);
  if (*key == HY_NODE_NONE)
    *key = found;
  *entry = op == HY_OP_SUB ? hy_from_node(ev, other) : hy_unary(ev, HY_OP_NEG, hy_from_node(ev, other));
  return found == *key && !(hy_graph_uses(graph, other) & varying);
}

/* Where `a` is abs(table - key), the table; else NULL, and the evaluator has not failed. */
static HyScalar *table_behind(HyEvaluator *ev, const HyValue *a, HyNode *key) {
  gsize count = hy_value_count(a);
  if (count < MIN_SEARCHED || !hy_is_vector(a))
    return NULL;
  g_autofree HyScalar *table = g_new(HyScalar, count);
  /* An entry of 0 hides the key, so look for it at both ends. */
  *key = HY_NODE_NONE;
  if (!split_distance(ev, a->elements[count - 1], key, table) &&
      !split_distance(ev, a->elements[0], key, table))
    return NULL;
  for (gsize i = 0; i < count; i++)
    if (!split_distance(ev, a->elements[i], key, &table[i]))
      return NULL;
  return g_steal_pointer(&table);
}

/* [d, i] = min(abs(table - key)) for a rising table, as a binary search between the midpoints. */
static gboolean give_nearest(HyCall *call, const double *table, gsize count, HyNode key) {
  HyEvaluator *ev = call->ev;
  HyGraph *graph = hy_eval_graph(ev);
  g_autofree double *edges = g_new(double, count - 1);
  for (gsize i = 0; i + 1 < count; i++) {
    if (!(table[i] < table[i + 1]) || isinf(table[i]) || isinf(table[i + 1]))
      return FALSE;
    /* At a midpoint the earlier entry wins. */
    edges[i] = nextafter(table[i] / 2 + table[i + 1] / 2, INFINITY);
  }
  HyNode passed = hy_graph_search(graph, key, hy_graph_table_of_numbers(graph, edges, count - 1));
  HyNode place = hy_graph_binary(graph, HY_OP_ADD, passed, HY_NODE_ONE);
  HyNode entries = hy_graph_table_of_numbers(graph, table, count);
  HyNode entry = hy_graph_lookup(graph, place, entries, hy_graph_constant(graph, NAN));
  hy_give_at(call, 1, hy_value_new_scalar(ev, hy_from_node(ev, place)));
  return hy_give_scalar(
      call, hy_unary(ev, HY_OP_ABS, hy_subtract(ev, hy_from_node(ev, entry), hy_from_node(ev, key))));
}

/* Returns FALSE only on failure; it has worked if there is a result. */
static gboolean try_nearest(HyCall *call, const HyValue *a) {
  HyNode key;
  gsize count = hy_value_count(a);
  g_autofree HyScalar *entries = table_behind(call->ev, a, &key);
  if (!entries)
    return TRUE;
  g_autoptr(HyValue) table = hy_from_scalars(call->ev, count, 1, entries);
  if (!table || (!hy_value_numbers(table) && count < MIN_FROZEN))
    return table != NULL;
  g_autoptr(HyValue) known = hy_eval_known(call->ev, table, _("a long table"));
  if (known)
    give_nearest(call, hy_value_numbers(known), count, key);
  return known != NULL;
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
      (op == HY_OP_MIN && call->n_arguments == 1 && !try_nearest(call, a)))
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
  PLACES = 2
};

/* Insertion by exchanges, so that the sorted values are minima and maxima, with no comparison. */
static void sort_by_exchanges(const HyLane *lane, HyScalar *places) {
  HyEvaluator *ev = lane->ev;
  gboolean descends = lane->variant & DESCENDING;
  HyScalar *values = lane->in;
  for (gsize next = 0; next < lane->length; next++) {
    places[next] = hy_number(next + 1);
    for (gsize i = next; i > 0; i--) {
      HyScalar a = values[i - 1], b = values[i], a_place = places[i - 1], b_place = places[i];
      HyScalar swaps = hy_number(0);
      if (is_known_nan(a) || is_known_nan(b)) {
        swaps = hy_number(descends ? !is_known_nan(a) : !is_known_nan(b));
        values[i - 1] = hy_select(ev, swaps, b, a);
        values[i] = hy_select(ev, swaps, a, b);
      } else {
        if (lane->variant & PLACES)
          swaps = hy_binary(ev, descends ? HY_OP_GT : HY_OP_LT, b, a);
        values[i - 1] = hy_binary(ev, descends ? HY_OP_MAX : HY_OP_MIN, a, b);
        values[i] = hy_binary(ev, descends ? HY_OP_MIN : HY_OP_MAX, a, b);
      }
      places[i - 1] = hy_select(ev, swaps, b_place, a_place);
      places[i] = hy_select(ev, swaps, a_place, b_place);
    }
  }
}

static void sort_lane(const HyLane *lane) {
  HyEvaluator *ev = lane->ev;
  HyUses uses = 0;
  for (gsize i = 0; i < lane->length; i++)
    uses |= hy_uses(ev, lane->in[i]);
  if (uses & (HY_USES_STATE | HY_USES_TIME)) {
    sort_by_exchanges(lane, lane->out);
    if (!(lane->variant & PLACES))
      memcpy(lane->out, lane->in, lane->length * sizeof(HyScalar));
    return;
  }
  const guint shape[4] = {lane->length, lane->variant & DESCENDING};
  hy_run_routine(ev, hy_routine_order, shape, lane->in, lane->length, lane->out, lane->length);
  HyTable unsorted = {lane->in, lane->length, hy_number(NAN)};
  for (gsize i = 0; !(lane->variant & PLACES) && i < lane->length; i++)
    lane->out[i] = hy_lookup(ev, &unsorted, lane->out[i]);
}

static HyValue *sort(HyEvaluator *ev, const HyValue *a, guint dimension, int how) {
  double length = hy_size_along(a, dimension);
  if (!hy_eval_spend(ev, hy_value_count(a) * (hy_value_numbers(a) ? log2(length + 1) : 3 * length)))
    return NULL;
  return hy_map_lanes(ev, a, dimension, length, sort_lane, how);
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

static void middle_lane(const HyLane *lane) {
  gsize n = lane->length;
  if (n == 0 || is_known_nan(lane->in[n - 1]))
    *lane->out = hy_number(NAN);
  else if (n % 2)
    *lane->out = lane->in[n / 2];
  else
    *lane->out = hy_divide(lane->ev, hy_add(lane->ev, lane->in[n / 2 - 1], lane->in[n / 2]), hy_number(2));
}

static gboolean run_median(HyCall *call) {
  const HyValue *a = call->arguments[0];
  guint dimension;
  if (call->n_arguments == 1 && a->rows == 0 && a->columns == 0)
    return hy_give_scalar(call, hy_number(NAN));
  g_autoptr(HyValue) sorted =
      hy_dimension_argument(call, 1, &dimension) ? sort(call->ev, a, dimension, 0) : NULL;
  return sorted && hy_give(call, hy_map_lanes(call->ev, sorted, dimension, 1, middle_lane, 0));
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
