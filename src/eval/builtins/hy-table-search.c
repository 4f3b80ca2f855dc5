#include "eval/builtins/hy-table-search.h"

#include "eval/builtins/hy-arguments.h"
#include "eval/builtins/hy-linear-algebra.h"
#include "expr/hy-walk.h"

/* From this length on, the nearest entry of a table of numbers is found by a search; and any entry of any. */
#define MIN_SEARCHED 8
#define MIN_BISECTED 64
/* From this length on, a table gives up its parameters for that. */
#define MIN_FROZEN 2000
/* Of an entry's place between the ends of its table. */
#define PLACE_ROUNDING 1e-12

#define VARYING (HY_USES_STATE | HY_USES_TIME | HY_USES_JUMP_COUNT)

/* Reads `distance` as abs(key - entry), where only the key varies. */
static gboolean split_distance(HyEvaluator *ev, HyScalar distance, HyNode *key, HyScalar *entry) {
  const HyGraph *graph = hy_eval_graph(ev);
  if (hy_is_number(distance) || hy_graph_op(graph, hy_to_node(ev, distance)) != HY_OP_ABS)
    return FALSE;
  HyNode inner = hy_graph_operand(graph, hy_to_node(ev, distance), 0);
  HyOp op = hy_graph_op(graph, inner);
  *entry = hy_number(0);
  if (inner == *key || (op == HY_OP_NEG && hy_graph_operand(graph, inner, 0) == *key))
    return TRUE;
  if (op != HY_OP_SUB && op != HY_OP_ADD)
    return FALSE;
  guint side = hy_graph_uses(graph, hy_graph_operand(graph, inner, 0)) & VARYING ? 0 : 1;
  HyNode found = hy_graph_operand(graph, inner, side), other = hy_graph_operand(graph, inner, 1 - side);
  if (*key == HY_NODE_NONE)
    *key = found;
  *entry = op == HY_OP_SUB ? hy_from_node(ev, other) : hy_unary(ev, HY_OP_NEG, hy_from_node(ev, other));
  return found == *key && !(hy_graph_uses(graph, other) & VARYING);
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

/* The entries as the file stands, if they are known and rise; else NULL. The caller frees them. */
static double *peek_rising(HyEvaluator *ev, const HyScalar *entries, gsize count) {
  g_autofree double *numbers = g_new(double, count);
  for (gsize i = 0; i < count; i++)
    if (!hy_eval_peek(ev, entries[i], &numbers[i]) || !isfinite(numbers[i]) ||
        (i > 0 && numbers[i] <= numbers[i - 1]))
      return NULL;
  return g_steal_pointer(&numbers);
}

/* How many of the rising `edges` are below the key, or with HY_OP_LE at most the key. It overwrites them. */
static HyScalar search_numbers(HyEvaluator *ev, double *edges, gsize count, HyOp op, HyScalar key) {
  HyGraph *graph = hy_eval_graph(ev);
  for (gsize i = 0; op == HY_OP_LT && i < count; i++)
    edges[i] = nextafter(edges[i], INFINITY);
  return hy_from_node(
      ev, hy_graph_search(graph, hy_to_node(ev, key), hy_graph_table_of_numbers(graph, edges, count)));
}

/* The same for edges that follow parameters: a comparison for each binary digit of the answer. */
static HyScalar bisect(HyEvaluator *ev, const HyScalar *edges, gsize count, HyOp op, HyScalar key) {
  HyTable table = {edges, count, hy_number(G_MAXDOUBLE)};
  HyScalar passed = hy_number(0), rises = hy_number(1);
  for (gsize digit = (gsize)1 << (g_bit_storage(count) - 1); digit > 0; digit /= 2) {
    HyScalar further = hy_add(ev, passed, hy_number(digit));
    passed = hy_select(ev, hy_binary(ev, op, hy_lookup(ev, &table, further), key), further, passed);
  }
  for (gsize i = 1; i < count; i++)
    rises = hy_binary(ev, HY_OP_AND, rises, hy_binary(ev, HY_OP_LE, edges[i - 1], edges[i]));
  return hy_select(ev, rises, passed,
                   hy_fault(ev, _("with these parameters, the table that is searched here no longer rises")));
}

/* Gives the parameters other values. Whatever is not an analytic function of them becomes NaN. */
static HyNode move_parameter(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  HyEvaluator *ev = data;
  const HyOp op = hy_graph_op(hy_eval_graph(ev), original);
  double number = NAN;
  if (op == HY_OP_CONSTANT || op == HY_OP_NEG ||
      (hy_op_has(op, HY_OP_ROUNDS) && op != HY_OP_MOD && op != HY_OP_REM))
    return rebuilt;
  if (op == HY_OP_PARAMETER)
    hy_eval_peek(ev, hy_from_node(ev, original), &number);
  return hy_graph_constant(graph, (number != 0 ? number : 1) * (1 + fmod(original * G_SQRT2, 1) / 4));
}

/* Whether the parameters only shift and stretch the table, as Fs does (0:N) / Fs. An identity between
 * analytic functions that holds at an arbitrary point holds everywhere. */
static gboolean is_only_stretched(HyEvaluator *ev, const HyScalar *entries, const double *numbers,
                                  gsize count) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  g_auto(HyNodeMap) map = {0};
  g_autofree double *moved = g_new(double, count);
  for (gsize i = 0; i < count; i++) {
    HyNode node =
        hy_graph_import(graph, hy_eval_graph(ev), hy_to_node(ev, entries[i]), &map, move_parameter, ev);
    if (!hy_graph_is_constant(graph, node, &moved[i]))
      return FALSE;
  }
  for (gsize i = 0; i < count; i++)
    if (!(fabs((moved[i] - moved[0]) / (moved[count - 1] - moved[0]) -
               (numbers[i] - numbers[0]) / (numbers[count - 1] - numbers[0])) <= PLACE_ROUNDING))
      return FALSE;
  return TRUE;
}

/* How many midpoints between entries lie below the key. At a midpoint the earlier entry wins. */
static HyScalar count_midpoints(HyEvaluator *ev, const HyScalar *entries, double *numbers, gsize count,
                                HyScalar key) {
  if (!hy_are_numbers(entries, count)) {
    if (!is_only_stretched(ev, entries, numbers, count)) {
      g_autofree HyScalar *edges = g_new(HyScalar, count - 1);
      for (gsize i = 0; i + 1 < count; i++)
        edges[i] = hy_multiply(ev, hy_number(0.5), hy_add(ev, entries[i], entries[i + 1]));
      return bisect(ev, edges, count - 1, HY_OP_LT, key);
    }
    HyScalar scale = hy_divide(ev, hy_number(numbers[count - 1] - numbers[0]),
                               hy_subtract(ev, entries[count - 1], entries[0]));
    key = hy_add(ev, hy_multiply(ev, scale, key),
                 hy_subtract(ev, hy_number(numbers[0]), hy_multiply(ev, scale, entries[0])));
  }
  for (gsize i = 0; i + 1 < count; i++)
    numbers[i] = numbers[i] / 2 + numbers[i + 1] / 2;
  return search_numbers(ev, numbers, count - 1, HY_OP_LT, key);
}

gboolean hy_try_nearest(HyCall *call, const HyValue *a) {
  HyEvaluator *ev = call->ev;
  HyNode key;
  gsize count = hy_value_count(a);
  g_autofree HyScalar *entries = table_behind(ev, a, &key);
  if (!entries || (count < MIN_BISECTED && !hy_are_numbers(entries, count)))
    return TRUE;
  g_autoptr(HyValue) written = hy_from_scalars(ev, count, 1, entries);
  g_autoptr(HyValue) table = written && count >= MIN_FROZEN ? hy_eval_known(ev, written, _("a long table"))
                                                            : hy_value_ref_if_any(written);
  g_autofree double *numbers = table ? peek_rising(ev, table->elements, count) : NULL;
  if (!numbers)
    return table != NULL;
  HyScalar place =
      hy_add(ev, count_midpoints(ev, table->elements, numbers, count, hy_from_node(ev, key)), hy_number(1));
  HyScalar entry = hy_lookup(ev, &(HyTable){table->elements, count, hy_number(NAN)}, place);
  hy_give_at(call, 1, hy_value_new_scalar(ev, place));
  return hy_give_scalar(call, hy_unary(ev, HY_OP_ABS, hy_subtract(ev, entry, hy_from_node(ev, key))));
}

gboolean hy_find_stretch(HyEvaluator *ev, const HyScalar *comparisons, gsize count, HyStretch *stretch) {
  const HyGraph *graph = hy_eval_graph(ev);
  if (count < MIN_BISECTED || hy_is_number(comparisons[0]))
    return FALSE;
  const HyNode head = hy_to_node(ev, comparisons[0]);
  const HyOp op = hy_graph_op(graph, head);
  if (op != HY_OP_LT && op != HY_OP_LE)
    return FALSE;
  const guint side = hy_graph_uses(graph, hy_graph_operand(graph, head, 1)) & VARYING ? 1 : 0;
  const HyNode key = hy_graph_operand(graph, head, side);
  g_autofree HyScalar *entries = g_new(HyScalar, count);
  for (gsize i = 0; i < count; i++) {
    HyNode node = hy_is_number(comparisons[i]) ? HY_NODE_ZERO : hy_to_node(ev, comparisons[i]);
    if (hy_graph_op(graph, node) != op || hy_graph_operand(graph, node, side) != key)
      return FALSE;
    entries[i] = hy_from_node(ev, hy_graph_operand(graph, node, 1 - side));
  }
  g_autofree double *numbers = hy_graph_uses(graph, key) & VARYING ? peek_rising(ev, entries, count) : NULL;
  if (!numbers)
    return FALSE;
  /* key < entry holds just where entry <= key does not. */
  const HyOp passing = side == 1 ? op : op == HY_OP_LT ? HY_OP_LE : HY_OP_LT;
  HyScalar passed = hy_are_numbers(entries, count)
                        ? search_numbers(ev, numbers, count, passing, hy_from_node(ev, key))
                        : bisect(ev, entries, count, passing, hy_from_node(ev, key));
  *stretch = side == 1 ? (HyStretch){hy_number(1), passed}
                       : (HyStretch){hy_add(ev, passed, hy_number(1)), hy_number(count)};
  return TRUE;
}
