/* Looking up an entry by an index that depends on the state. */
#include "eval/core/hy-evaluator.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-storage.h"

/* A shorter table is as quickly made again as remembered. */
#define LONG_TABLE 64
#define FACTORED_TABLE 100

/* The operand that is the same in both entries, or HY_NODE_NONE. */
static HyNode common_factor(const HyGraph *graph, HyNode a, HyNode b) {
  for (guint i = 0; hy_graph_op(graph, a) == HY_OP_MUL && hy_graph_op(graph, b) == HY_OP_MUL && i < 4; i++)
    if (hy_graph_operand(graph, a, i / 2) == hy_graph_operand(graph, b, i % 2))
      return hy_graph_operand(graph, a, i / 2);
  return HY_NODE_NONE;
}

/* A table such as sigma * randn(1, 150000) is kept as its numbers and one factor, so that a slider for the
 * factor does not recompute every entry. Returns the numbers, or NULL if the table is not of that form. */
static double *factor_out(const HyGraph *graph, const HyNode *entries, guint count, HyNode *factor) {
  if (count < FACTORED_TABLE)
    return NULL;
  HyNode common = common_factor(graph, entries[count / 2], entries[count / 2 + 1]);
  g_autofree double *numbers = g_new(double, count);
  for (guint i = 0; i < count; i++) {
    numbers[i] = 1;
    if (entries[i] == common)
      continue;
    if (hy_graph_op(graph, entries[i]) != HY_OP_MUL)
      return NULL;
    guint side = hy_graph_operand(graph, entries[i], 0) == common;
    if (hy_graph_operand(graph, entries[i], !side) != common ||
        !hy_graph_is_constant(graph, hy_graph_operand(graph, entries[i], side), &numbers[i]))
      return NULL;
  }
  *factor = common;
  return g_steal_pointer(&numbers);
}

/* FALSE past the limit on work. */
static gboolean put_in_graph(HyEvaluator *ev, HyTable *table) {
  ev->budget.work += (guint64)table->count * HY_WORK_OF_NODE;
  if (ev->budget.work > ev->budget.max_work)
    return FALSE;
  table->factor = HY_NODE_ONE;
  if (hy_are_numbers(table->entries, table->count)) {
    table->node = hy_graph_table_of_numbers(ev->graph, &table->entries->number, table->count);
    return TRUE;
  }
  g_autofree HyNode *nodes = hy_to_nodes(ev, table->entries, table->count);
  g_autofree double *numbers = hy_uses(ev, table->otherwise) == HY_USES_FAULT
                                   ? factor_out(ev->graph, nodes, table->count, &table->factor)
                                   : NULL;
  table->node = numbers != NULL ? hy_graph_table_of_numbers(ev->graph, numbers, table->count)
                                : hy_graph_table_of_nodes(ev->graph, nodes, table->count);
  return TRUE;
}

HyScalar hy_lookup(HyEvaluator *ev, HyTable *table, HyScalar index) {
  if (hy_is_number(index) || table->count == 0)
    return hy_is_index(index.number, table->count) ? table->entries[(guint)index.number - 1]
                                                   : table->otherwise;
  if (!hy_graph_has_room(ev) || (table->node == HY_NODE_ZERO && !put_in_graph(ev, table)))
    return hy_number(NAN);
  HyNode entry =
      hy_graph_lookup(ev->graph, (HyNode)index.bits, table->node, hy_to_node(ev, table->otherwise));
  return hy_from_node(ev, hy_graph_binary(ev->graph, HY_OP_MUL, table->factor, entry));
}

/* A row or column of an array, and the table that was made of it. */
typedef struct {
  gsize version;
  guint start, stride, count;
  HyNode node, factor;
} Lane;

static guint hash_lane(gconstpointer data) {
  const Lane *lane = data;
  return (guint)lane->version * 2654435761u + lane->start;
}

static gboolean same_lane(gconstpointer x, gconstpointer y) {
  const Lane *a = x, *b = y;
  return a->version == b->version && a->start == b->start && a->stride == b->stride && a->count == b->count;
}

GHashTable *hy_lanes_new(void) {
  return g_hash_table_new_full(hash_lane, same_lane, g_free, NULL);
}

HyScalar hy_lookup_in_lane(HyEvaluator *ev, const HyValue *array, guint start, guint stride, guint count,
                           HyScalar index, HyScalar fault) {
  Lane lane = {count >= LONG_TABLE ? hy_value_version(array) : 0, start, stride, count};
  const Lane *known = lane.version != 0 ? g_hash_table_lookup(ev->lanes, &lane) : NULL;
  if (known != NULL)
    return hy_lookup(ev, &(HyTable){NULL, count, fault, known->node, known->factor}, index);

  g_autofree HyScalar *entries = g_new(HyScalar, count + 1);
  for (gsize i = 0; i < count; i++)
    entries[i] = array->elements[start + i * stride];
  HyTable table = {entries, count, fault};
  HyScalar entry = hy_lookup(ev, &table, index);
  lane.node = table.node;
  lane.factor = table.factor;
  if (lane.version != 0 && lane.node != HY_NODE_ZERO)
    g_hash_table_add(ev->lanes, g_memdup2(&lane, sizeof lane));
  return entry;
}
