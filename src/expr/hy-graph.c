/* Storing nodes so that equal ones are shared, and reading them. */
#include "expr/hy-graph-private.h"
#include "expr/hy-linear.h"

#include <math.h>
#include <string.h>

#define MIN_BUCKETS 128
#define NODES_COPIED_AT_ONCE 65536

static gboolean has_list(HyOp op) {
  return op == HY_OP_LIST || op == HY_OP_CALL;
}

static guint64 mix(guint64 hash, guint64 word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
  return hash ^ (hash >> 29);
}

static guint hash_node(const HyGraph *graph, const HyNodeData *node) {
  guint64 hash = mix(mix(node->op, (guint64)node->a << 8), node->c);
  if (!has_list(node->op))
    return (guint)(mix(hash, node->b) >> 16);
  for (guint i = 0; i < node->c; i++)
    hash = mix(hash, hy_graph_list(graph, node->b)[i]);
  return (guint)(hash >> 16);
}

static gboolean same_node(const HyGraph *graph, const HyNodeData *x, const HyNodeData *y) {
  if (x->op != y->op || x->a != y->a || x->c != y->c)
    return FALSE;
  if (!has_list(x->op))
    return x->b == y->b;
  return memcmp(hy_graph_list(graph, x->b), hy_graph_list(graph, y->b), x->c * sizeof(HyNode)) == 0;
}

static HyNode *find_bucket(const HyGraph *graph, const HyNodeData *node) {
  const guint mask = graph->n_buckets - 1;
  guint at = hash_node(graph, node) & mask;
  while (graph->buckets[at] != HY_NODE_NONE && !same_node(graph, &graph->nodes[graph->buckets[at]], node))
    at = (at + 1) & mask;
  return &graph->buckets[at];
}

/* The nodes all differ, so none is compared. In a large graph that spares most of the cache misses.
 * An abandoned graph need not share its nodes, so it starts afresh with few buckets. */
static void refill_buckets(HyGraph *graph, guint n_buckets) {
  if (!hy_graph_may_allocate(graph, n_buckets * sizeof(HyNode)))
    n_buckets = MIN_BUCKETS;
  g_autofree HyNode *old = graph->buckets;
  const guint n_old = graph->n_buckets;
  graph->n_buckets = n_buckets;
  graph->n_hashed = 0;
  graph->buckets = memset(g_new(HyNode, graph->n_buckets), 0xFF, graph->n_buckets * sizeof(HyNode));
  const guint mask = graph->n_buckets - 1;
  for (guint i = 0; i < n_old && (i % MIN_BUCKETS != 0 || hy_graph_may_work(graph, MIN_BUCKETS / 4)); i++) {
    if (i + 32 < n_old && old[i + 32] < graph->size)
      __builtin_prefetch(&graph->nodes[old[i + 32]]);
    if (old[i] >= graph->size)
      continue;
    guint at = hash_node(graph, &graph->nodes[old[i]]) & mask;
    while (graph->buckets[at] != HY_NODE_NONE)
      at = (at + 1) & mask;
    graph->buckets[at] = old[i];
    graph->n_hashed++;
  }
}

static void grow(HyGraph *graph) {
  const gboolean may_double =
      hy_graph_may_allocate(graph, graph->capacity * (sizeof(HyNodeData) + sizeof(HyNode)));
  graph->capacity += MAX(64, may_double ? graph->capacity : graph->capacity / 16);
  graph->nodes = g_renew(HyNodeData, graph->nodes, graph->capacity);
  graph->first_users = g_renew(HyNode, graph->first_users, graph->capacity);
}

/* Where the node is noted, or is to be. */
static HyNode *find_place(HyGraph *graph, const HyNodeData *node) {
  if (!hy_op_is_leaf(node->op) && !has_list(node->op) && node->op != HY_OP_RESULT) {
    HyNode *first = &graph->first_users[MAX(node->a, MAX(node->b, node->c))];
    if (*first == HY_NODE_NONE || same_node(graph, &graph->nodes[*first], node))
      return first;
  }
  if (2 * graph->n_hashed >= graph->n_buckets)
    refill_buckets(graph, MAX(MIN_BUCKETS, 2 * graph->n_buckets));
  HyNode *bucket = find_bucket(graph, node);
  graph->n_hashed += *bucket == HY_NODE_NONE;
  return bucket;
}

static const guint16 leaf_uses[HY_N_OPS] = {
    [HY_OP_PARAMETER] = HY_USES_PARAMETER, [HY_OP_STATE] = HY_USES_STATE,
    [HY_OP_TIME] = HY_USES_TIME,           [HY_OP_JUMP_COUNT] = HY_USES_JUMP_COUNT,
    [HY_OP_UNIFORM] = HY_USES_RANDOM,      [HY_OP_NORMAL] = HY_USES_RANDOM,
    [HY_OP_FAULT] = HY_USES_FAULT,         [HY_OP_HELD] = HY_USES_HELD,
    [HY_OP_LEVEL] = HY_USES_LEVEL,
};

static void describe(HyGraph *graph, HyNode node) {
  HyNodeData *data = &graph->nodes[node];
  data->uses = leaf_uses[data->op];
  const guint count = hy_graph_operand_count(graph, node);
  for (guint i = 0; i < count; i++)
    data->uses |= graph->nodes[hy_graph_operand(graph, node, i)].uses;
  if (data->op == HY_OP_CALL && (data->uses & (HY_USES_STATE | HY_USES_TIME)) &&
      hy_graph_unknowns(graph, node) == 0)
    data->uses |= HY_USES_OPAQUE;
  data->is_boolean =
      node <= HY_NODE_ONE || hy_op_has(data->op, HY_OP_GIVES_TRUTH) ||
      (data->op == HY_OP_SELECT && graph->nodes[data->b].is_boolean && graph->nodes[data->c].is_boolean);
}

HyNode hy_graph_intern(HyGraph *graph, HyOp op, guint32 a, guint32 b, guint32 c) {
  /* Callers rely on what kind of node a leaf, a table or a call is, so those are always made. */
  if (!hy_graph_may_step(graph) &&
      (op == HY_OP_CONSTANT || hy_op_is_unary(op) || hy_op_is_binary(op) || op == HY_OP_SELECT))
    return HY_NODE_ZERO;
  if (graph->size == graph->capacity)
    grow(graph);
  const HyNodeData data = {.op = op, .a = a, .b = b, .c = c};
  HyNode *place = find_place(graph, &data);
  if (*place == HY_NODE_NONE) {
    *place = graph->size++;
    graph->nodes[*place] = data;
    graph->first_users[*place] = HY_NODE_NONE;
    describe(graph, *place);
  }
  return *place;
}

HyNode hy_graph_intern_list(HyGraph *graph, HyOp op, guint32 a, const HyNode *operands, guint count) {
  const guint start = graph->lists->len;
  hy_graph_may_work(graph, count);
  g_array_append_vals(graph->lists, operands, count);
  const HyNode node = hy_graph_intern(graph, op, a, start, count);
  if (graph->nodes[node].b != start)
    g_array_set_size(graph->lists, start);
  return node;
}

/* A number at a time; g_bytes_hash() takes a byte. */
static guint hash_table(gconstpointer table) {
  gsize size = 0;
  const char *bytes = g_bytes_get_data((GBytes *)table, &size);
  guint64 hash = size, word = 0;
  for (gsize at = 0; at < size; at += sizeof word) {
    memcpy(&word, bytes + at, sizeof word);
    hash = mix(hash, word);
  }
  return (guint)(mix(hash, 0) >> 16);
}

static guint number_table(HyGraph *graph, GBytes *table) {
  gpointer number = NULL;
  if (g_hash_table_lookup_extended(graph->table_numbers, table, NULL, &number))
    return GPOINTER_TO_UINT(number);
  g_hash_table_insert(graph->table_numbers, table, GUINT_TO_POINTER(graph->tables->len));
  g_ptr_array_add(graph->tables, g_bytes_ref(table));
  return graph->tables->len - 1;
}

HyNode hy_graph_intern_numbers(HyGraph *graph, GBytes *table) {
  return hy_graph_leaf(graph, HY_OP_NUMBERS, number_table(graph, table));
}

static gboolean same_call(const HyRoutineCall *x, const HyRoutineCall *y) {
  return x->routine == y->routine && x->n_results == y->n_results &&
         memcmp(x->shape, y->shape, sizeof x->shape) == 0;
}

HyNode hy_graph_intern_call(HyGraph *graph, const HyRoutineCall *call, const HyNode *inputs, guint count) {
  const HyRoutineCall wanted = *call;
  guint number = 0;
  while (number < graph->calls->len &&
         !same_call(&g_array_index(graph->calls, HyRoutineCall, number), &wanted))
    number++;
  if (number == graph->calls->len)
    g_array_append_val(graph->calls, wanted);
  const HyNode node = hy_graph_intern_list(graph, HY_OP_CALL, number, inputs, count);
  for (guint i = 0; i < wanted.n_results; i++)
    hy_graph_intern(graph, HY_OP_RESULT, node, i, 0);
  return node;
}

static HyGraph *new_empty(void) {
  HyGraph *graph = g_new0(HyGraph, 1);
  graph->lists = g_array_sized_new(FALSE, FALSE, sizeof(HyNode), 1);
  graph->calls = g_array_new(FALSE, FALSE, sizeof(HyRoutineCall));
  graph->tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  graph->table_numbers = g_hash_table_new(hash_table, g_bytes_equal);
  graph->fault_texts = g_ptr_array_new_with_free_func(g_free);
  graph->fault_origins = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  graph->fault_numbers = g_hash_table_new(g_str_hash, g_str_equal);
  return graph;
}

HyGraph *hy_graph_new(void) {
  HyGraph *graph = new_empty();
  hy_graph_constant(graph, 0);
  hy_graph_constant(graph, 1);
  return graph;
}

static guint number_fault(HyGraph *graph, const char *text, GBytes *origin) {
  const guint known = GPOINTER_TO_UINT(g_hash_table_lookup(graph->fault_numbers, text));
  if (known != 0)
    return known;
  char *copy = g_strdup(text);
  g_ptr_array_add(graph->fault_texts, copy);
  g_ptr_array_add(graph->fault_origins, origin != NULL ? g_bytes_ref(origin) : NULL);
  g_hash_table_insert(graph->fault_numbers, copy, GUINT_TO_POINTER(graph->fault_texts->len));
  return graph->fault_texts->len;
}

void hy_graph_adopt_faults(HyGraph *graph, const HyGraph *source) {
  g_return_if_fail(graph->fault_texts->len == 0);
  for (guint i = 0; i < source->fault_texts->len; i++)
    number_fault(graph, g_ptr_array_index(source->fault_texts, i),
                 g_ptr_array_index(source->fault_origins, i));
}

HyGraph *hy_graph_copy_watched(const HyGraph *graph, HyWatchdog *watchdog) {
  g_autoptr(HyGraph) copy = new_empty();
  copy->watchdog = watchdog;
  const gsize n_numbers = (gsize)graph->capacity + graph->n_buckets + 2 * (gsize)graph->lists->len;
  if (!hy_graph_may_allocate(copy, graph->capacity * sizeof(HyNodeData) + n_numbers * sizeof(HyNode)))
    return NULL;
  copy->capacity = graph->capacity;
  copy->nodes = g_new(HyNodeData, graph->capacity);
  copy->first_users = g_new(HyNode, graph->capacity);
  while (copy->size < graph->size) {
    const guint count = MIN(NODES_COPIED_AT_ONCE, graph->size - copy->size);
    memcpy(copy->nodes + copy->size, graph->nodes + copy->size, count * sizeof(HyNodeData));
    memcpy(copy->first_users + copy->size, graph->first_users + copy->size, count * sizeof(HyNode));
    copy->size += count;
    if (!hy_graph_may_work(copy, count))
      return NULL;
  }
  copy->n_buckets = graph->n_buckets;
  copy->n_hashed = graph->n_hashed;
  copy->buckets = g_memdup2(graph->buckets, graph->n_buckets * sizeof(HyNode));
  copy->n_random = graph->n_random;
  g_array_append_vals(copy->lists, graph->lists->data, graph->lists->len);
  g_array_append_vals(copy->calls, graph->calls->data, graph->calls->len);
  for (guint i = 0; i < graph->tables->len; i++)
    number_table(copy, g_ptr_array_index(graph->tables, i));
  hy_graph_adopt_faults(copy, graph);
  return g_steal_pointer(&copy);
}

HyGraph *hy_graph_copy(const HyGraph *graph) {
  return hy_graph_copy_watched(graph, NULL);
}

void hy_graph_truncate(HyGraph *graph, guint size) {
  g_return_if_fail(size > HY_NODE_ONE && size <= graph->size);
  graph->size = size;
  guint n_listed = 0;
  for (HyNode node = 0; node < size; node++) {
    if (graph->first_users[node] >= size)
      graph->first_users[node] = HY_NODE_NONE;
    if (has_list(graph->nodes[node].op))
      n_listed = graph->nodes[node].b + graph->nodes[node].c;
  }
  g_array_set_size(graph->lists, n_listed);
  refill_buckets(graph, graph->n_buckets);
}

void hy_graph_free(HyGraph *graph) {
  if (graph == NULL)
    return;
  g_free(graph->nodes);
  g_free(graph->first_users);
  g_free(graph->buckets);
  g_array_unref(graph->lists);
  g_array_unref(graph->calls);
  g_hash_table_unref(graph->table_numbers);
  g_ptr_array_unref(graph->tables);
  g_hash_table_unref(graph->fault_numbers);
  g_ptr_array_unref(graph->fault_texts);
  g_ptr_array_unref(graph->fault_origins);
  g_free(graph);
}

HyNode hy_graph_constant(HyGraph *graph, double value) {
  guint32 halves[2];
  value = isnan(value) ? NAN : value;
  memcpy(halves, &value, sizeof halves);
  return hy_graph_intern(graph, HY_OP_CONSTANT, halves[0], halves[1], 0);
}

HyNode hy_graph_leaf(HyGraph *graph, HyOp op, guint slot) {
  return hy_graph_intern(graph, op, slot, 0, 0);
}

HyNode hy_graph_parameter(HyGraph *graph, guint slot) {
  return hy_graph_leaf(graph, HY_OP_PARAMETER, slot);
}

HyNode hy_graph_state(HyGraph *graph, guint slot) {
  return hy_graph_leaf(graph, HY_OP_STATE, slot);
}

HyNode hy_graph_time(HyGraph *graph) {
  return hy_graph_leaf(graph, HY_OP_TIME, 0);
}

HyNode hy_graph_jump_count(HyGraph *graph) {
  return hy_graph_leaf(graph, HY_OP_JUMP_COUNT, 0);
}

HyNode hy_graph_random(HyGraph *graph, HyOp distribution) {
  return hy_graph_leaf(graph, distribution, graph->n_random++);
}

HyNode hy_graph_fault(HyGraph *graph, const char *text, GBytes *origin) {
  return hy_graph_leaf(graph, HY_OP_FAULT, number_fault(graph, text, origin));
}

guint hy_graph_size(const HyGraph *graph) {
  return graph->size;
}

HyOp hy_graph_op(const HyGraph *graph, HyNode node) {
  return graph->nodes[node].op;
}

HyUses hy_graph_uses(const HyGraph *graph, HyNode node) {
  return graph->nodes[node].uses;
}

gboolean hy_graph_is_constant(const HyGraph *graph, HyNode node, double *value) {
  const HyNodeData *data = &graph->nodes[node];
  if (data->op != HY_OP_CONSTANT)
    return FALSE;
  if (value != NULL)
    memcpy(value, (const guint32[]){data->a, data->b}, sizeof *value);
  return TRUE;
}

guint hy_graph_slot(const HyGraph *graph, HyNode node) {
  return graph->nodes[node].a;
}

guint hy_graph_operand_count(const HyGraph *graph, HyNode node) {
  const HyOp op = graph->nodes[node].op;
  return has_list(op) ? graph->nodes[node].c : hy_op_operand_count(op);
}

HyNode hy_graph_operand(const HyGraph *graph, HyNode node, guint which) {
  const HyNodeData *data = &graph->nodes[node];
  if (has_list(data->op))
    return hy_graph_list(graph, data->b)[which];
  return which == 0 ? data->a : which == 1 ? data->b : data->c;
}

GBytes *hy_graph_fault_origin(const HyGraph *graph, guint number) {
  g_return_val_if_fail(number >= 1 && number <= graph->fault_origins->len, NULL);
  return g_ptr_array_index(graph->fault_origins, number - 1);
}

const char *hy_graph_fault_text(const HyGraph *graph, guint number) {
  g_return_val_if_fail(number >= 1 && number <= graph->fault_texts->len, "");
  return g_ptr_array_index(graph->fault_texts, number - 1);
}
