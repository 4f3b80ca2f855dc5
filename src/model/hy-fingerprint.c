/* A hash of a model's equations that does not depend on how their nodes happen to be numbered. */
#include "model/hy-compiler.h"

typedef struct {
  const HyGraph *graph;
  guint64 *of_node;
} Hashes;

/* The multiplier is 2^64 over the golden ratio. */
static guint64 mix(guint64 hash, guint64 more) {
  hash = (hash ^ more) * G_GUINT64_CONSTANT(0x9E3779B97F4A7C15) + 1;
  return hash ^ (hash >> 29);
}

/* The graph orders the operands of these by their numbers. */
static gboolean commutes(HyOp op) {
  return op == HY_OP_ADD || op == HY_OP_MUL || op == HY_OP_MIN || op == HY_OP_MAX || op == HY_OP_HYPOT ||
         op == HY_OP_EQ;
}

static guint64 hash_node(const Hashes *hashes, HyNode node) {
  const HyGraph *graph = hashes->graph;
  HyOp op = hy_graph_op(graph, node);
  guint64 hash = mix(0, op);
  double number;

  if (hy_graph_is_constant(graph, node, &number))
    return mix(hash, hy_number(number).bits);
  if (op == HY_OP_PARAMETER || op == HY_OP_STATE)
    return mix(hash, hy_graph_slot(graph, node));
  if (commutes(op))
    return mix(hash, hashes->of_node[hy_graph_operand(graph, node, 0)] +
                         hashes->of_node[hy_graph_operand(graph, node, 1)]);
  for (gsize i = 0; op == HY_OP_NUMBERS && i < hy_graph_table_size(graph, node); i++)
    hash = mix(hash, hy_number(hy_graph_table_numbers(graph, node)[i]).bits);
  for (guint i = 0; i < hy_graph_operand_count(graph, node); i++)
    hash = mix(hash, hashes->of_node[hy_graph_operand(graph, node, i)]);
  /* The results of a call follow it in order. */
  return op == HY_OP_RESULT ? mix(hash, node - hy_graph_operand(graph, node, 0)) : hash;
}

static guint64 mix_nodes(const Hashes *hashes, guint64 hash, const HyNode *nodes, guint count) {
  for (guint i = 0; i < count; i++)
    hash = mix(hash, hashes->of_node[nodes[i]]);
  return mix(hash, count);
}

static guint64 hash_system(const HySystem *system) {
  g_autofree guint64 *of_node = g_new0(guint64, hy_graph_size(system->graph));
  Hashes hashes = {system->graph, of_node};
  const GArray *arrays[] = {system->outputs.nodes, system->option_nodes[HY_OPTION_MASS]};
  guint64 hash = 0;

  for (HyNode node = 0; node < hy_graph_size(system->graph); node++)
    of_node[node] = hash_node(&hashes, node);
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint i = 0; i < system->blocks[kind]->len; i++) {
      const HyBlock *block = system->blocks[kind]->pdata[i];
      hash = mix(mix(hash, kind), of_node[block->condition]);
      hash = mix_nodes(&hashes, hash, block->values, hy_variables_slot_count(&system->states));
    }
  for (guint i = 0; i < system->stops->len; i++)
    hash = mix(hash, of_node[g_array_index(system->stops, HyStop, i).condition]);
  for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
    if (arrays[i])
      hash = mix_nodes(&hashes, hash, (const HyNode *)arrays[i]->data, arrays[i]->len);
  return hash;
}

gsize hy_model_fingerprint(const HyModel *model) {
  if (g_once_init_enter(&model->private->fingerprint))
    g_once_init_leave(&model->private->fingerprint, (gsize)hash_system(model->system) | 1);
  return model->private->fingerprint;
}
