#include "solve/plan/hy-vector-field.h"

static const GArray *own_mass(const HySystem *system) {
  const GArray *nodes = system->option_nodes[HY_OPTION_MASS];
  const gsize n_states = hy_variables_slot_count(&system->states);
  return nodes != NULL && nodes->len == n_states * n_states ? nodes : NULL;
}

gboolean hy_vector_field_is_plain(const HySystem *system, const HyInputs *inputs) {
  return own_mass(system) == NULL && inputs->options.mass == NULL && inputs->options.nonnegative == NULL;
}

static void apply_any_mass(HyVectorField *field, const HySystem *system, const HyInputs *inputs) {
  if (inputs->options.mass != NULL) {
    const gsize count = (gsize)field->n_states * field->n_states;
    if (!hy_graph_may_allocate(field->graph, count * sizeof(HyNode)))
      return;
    g_autofree HyNode *mass = g_new(HyNode, count);
    for (gsize i = 0; i < count && !hy_graph_is_abandoned(field->graph); i++)
      mass[i] = hy_graph_constant(field->graph, inputs->options.mass[i]);
    hy_vector_field_apply_mass(field, mass, inputs->parameters);
  } else if (own_mass(system) != NULL) {
    hy_vector_field_apply_mass(field, (const HyNode *)own_mass(system)->data, inputs->parameters);
  }
}

/* As in MATLAB, a component that has come down to 0 may only rise. */
static void keep_nonnegative(HyVectorField *field, const gboolean *nonnegative) {
  HyGraph *graph = field->graph;
  for (guint i = 0; i < field->n_states; i++) {
    if (!nonnegative[i])
      continue;
    const HyNode is_down = hy_graph_binary(graph, HY_OP_LE, hy_graph_state(graph, i), HY_NODE_ZERO);
    const HyNode falls = hy_graph_binary(graph, HY_OP_LT, field->rates[i], HY_NODE_ZERO);
    const HyNode is_held = hy_graph_binary(graph, HY_OP_AND, is_down, falls);
    field->rates[i] = hy_graph_select(graph, is_held, HY_NODE_ZERO, field->rates[i]);
  }
}

gboolean hy_vector_field_init(HyVectorField *field, const HySystem *system, const HyInputs *inputs,
                              HyWatchdog *watchdog) {
  HyGraph *graph = hy_graph_copy_watched(system->graph, watchdog);
  *field = (HyVectorField){
      .graph = graph, .n_states = inputs->n_states, .rates = g_new(HyNode, inputs->n_states + 1)};
  if (graph == NULL)
    return FALSE;
  field->in_flow_set = hy_system_merge_blocks(system, HY_BLOCK_FLOW, graph, field->rates);
  field->in_jump_set = hy_system_merge_blocks(system, HY_BLOCK_JUMP, graph, NULL);
  field->flow_set_fault = hy_graph_needed_fault(graph, &field->in_flow_set, 1);
  field->jump_set_fault = hy_graph_needed_fault(graph, &field->in_jump_set, 1);
  field->rate_fault = hy_graph_needed_fault(graph, field->rates, field->n_states);
  if (system->blocks[HY_BLOCK_FLOW]->len > 0)
    apply_any_mass(field, system, inputs);
  hy_vector_field_complete_cones(field);
  if (inputs->options.nonnegative != NULL)
    keep_nonnegative(field, inputs->options.nonnegative);
  return !hy_graph_is_abandoned(graph);
}

void hy_vector_field_clear(HyVectorField *field) {
  hy_graph_free(field->graph);
  g_free(field->rates);
  g_free(field->constraints);
  g_free(field->corrections);
  g_free(field->is_algebraic);
  g_free(field->pivots);
}
