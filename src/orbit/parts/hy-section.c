#include "orbit/parts/hy-section.h"

#include <string.h>

static void copy_variables(HyVariables *to, const HyVariables *from) {
  for (guint i = 0; i < from->variables->len; i++) {
    const HyVariable *variable = g_ptr_array_index(from->variables, i);
    hy_variables_add(to, variable->name, variable->rows, variable->columns,
                     &g_array_index(from->nodes, HyNode, variable->first_slot));
  }
}

/* A square matrix with one more row and column, which are the identity's. */
static gpointer border(gconstpointer matrix, gsize n, gsize size, gconstpointer one) {
  char *bordered = g_malloc0_n((n + 1) * (n + 1), size);
  for (gsize column = 0; column < n; column++)
    memcpy(bordered + column * (n + 1) * size, (const char *)matrix + column * n * size, n * size);
  memcpy(bordered + ((n + 1) * (n + 1) - 1) * size, one, size);
  return bordered;
}

static gpointer lengthen(gconstpointer array, gsize n, gsize size) {
  return array != NULL ? memcpy(g_malloc0_n(n + 1, size), array, n * size) : NULL;
}

static void add_blocks(HySystem *to, const HySystem *from, HyNode condition, gboolean yields_flow) {
  HyGraph *graph = to->graph;
  const guint n = hy_variables_slot_count(&from->states);
  const HyNode armed = hy_graph_state(graph, n);
  const HyNode triggers[] = {
      hy_graph_binary(graph, HY_OP_AND, armed, condition),
      hy_graph_binary(graph, HY_OP_AND, hy_graph_unary(graph, HY_OP_NOT, armed),
                      hy_graph_unary(graph, HY_OP_NOT, condition)),
  };
  g_autofree HyNode *values = g_new0(HyNode, n + 1);
  for (guint i = 0; i < n; i++)
    values[i] = hy_graph_state(graph, i);
  for (guint i = 0; i < 2; i++) {
    values[n] = i == HY_SECTION_BLOCK ? HY_NODE_ZERO : HY_NODE_ONE;
    hy_system_add_block(to, HY_BLOCK_JUMP, NULL, triggers[i], values, n + 1);
  }
  const HyNode is_quiet =
      hy_graph_unary(graph, HY_OP_NOT, hy_graph_binary(graph, HY_OP_OR, triggers[0], triggers[1]));
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint b = 0; b < from->blocks[kind]->len; b++) {
      const HyBlock *block = g_ptr_array_index(from->blocks[kind], b);
      const HyNode holds = kind == HY_BLOCK_FLOW && yields_flow
                               ? hy_graph_binary(graph, HY_OP_AND, block->condition, is_quiet)
                               : block->condition;
      hy_system_add_block(to, kind, block->label, holds, block->values, n);
    }
}

void hy_sectioned_init(HySectioned *sectioned, const HySystem *system, const HyInputs *inputs,
                       const HyFormula *condition) {
  const gsize n = inputs->n_states;
  HySystem *to = sectioned->system = hy_system_new();
  hy_graph_free(to->graph);
  to->graph = hy_graph_copy(system->graph);
  copy_variables(&to->parameters, &system->parameters);
  copy_variables(&to->states, &system->states);
  hy_variables_add(&to->states, "(armed)", 1, 1, (HyNode[]){HY_NODE_ZERO});
  copy_variables(&to->outputs, &system->outputs);
  add_blocks(to, system, hy_graph_truth(to->graph, hy_formula_import(condition, 0, to->graph)),
             inputs->options.priority != HY_PRIORITY_JUMP);
  const GArray *mass = system->option_nodes[HY_OPTION_MASS];
  if (mass != NULL && mass->len == n * n) {
    g_autofree HyNode *nodes = border(mass->data, n, sizeof(HyNode), (HyNode[]){HY_NODE_ONE});
    hy_system_set_option_nodes(to, HY_OPTION_MASS, nodes, (n + 1) * (n + 1));
  }
  hy_system_finish(to);

  HyOptions *options = &sectioned->inputs.options;
  sectioned->inputs = *inputs;
  sectioned->inputs.n_states = options->n_states = n + 1;
  sectioned->inputs.x0 = lengthen(inputs->x0, n, sizeof(double));
  options->abstol = lengthen(options->abstol, n, sizeof(double));
  options->nonnegative = lengthen(options->nonnegative, n, sizeof(gboolean));
  options->mass = options->mass != NULL ? border(options->mass, n, sizeof(double), (double[]){1}) : NULL;
}

void hy_sectioned_clear(HySectioned *sectioned) {
  if (sectioned->system == NULL)
    return;
  hy_system_unref(sectioned->system);
  g_free(sectioned->inputs.x0);
  hy_options_clear(&sectioned->inputs.options);
}
