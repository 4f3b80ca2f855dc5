/* When a state is shifted by one turn, each node of the graph is shifted by some multiple of it, its slope,
 * or else changes in another way, and has the slope NaN. Sums and constant factors carry slopes on. A sine or
 * a mod makes the slope 0, provided that the turn holds a whole number of its cycles. The model has the
 * symmetry if each jump gives the state the slope 1, and all else has the slope 0. So this also finds a count
 * that is read only through mod. */
#include "orbit/parts/hy-turns.h"

#define ROUNDING 1e-12

/* By how much the node's first operand can be shifted without changing it; 0 for none. */
static double cycle_of(const HyGraph *graph, HyNode node) {
  const HyOp op = hy_graph_op(graph, node);
  double modulus = 0;
  if (op == HY_OP_MOD && hy_graph_is_constant(graph, hy_graph_operand(graph, node, 1), &modulus))
    return isfinite(modulus) ? fabs(modulus) : 0;
  return op == HY_OP_SIN || op == HY_OP_COS || op == HY_OP_TAN ? 2 * G_PI : 0;
}

static double constant_of(const HyGraph *graph, HyNode node) {
  double value = 0;
  return hy_graph_is_constant(graph, node, &value) ? value : NAN;
}

/* `slopes` has the earlier nodes. `needs` gets each shift of which the turn must be a multiple. */
static double slope_of(const HyGraph *graph, HyNode node, guint slot, const double *slopes, GArray *needs) {
  const HyOp op = hy_graph_op(graph, node);
  if (hy_op_is_leaf(op))
    return op == HY_OP_STATE && hy_graph_slot(graph, node) == slot;
  const guint count = hy_graph_operand_count(graph, node);
  gboolean is_shifted = FALSE;
  for (guint i = 0; i < count; i++)
    is_shifted |= slopes[hy_graph_operand(graph, node, i)] != 0;
  if (!is_shifted)
    return 0;
  const HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, count > 1);
  if (cycle_of(graph, node) > 0 && isfinite(slopes[a])) {
    g_array_append_vals(needs, &(double){cycle_of(graph, node) / fabs(slopes[a])}, 1);
    return 0;
  }
  switch (op) {
  case HY_OP_NEG:
    return -slopes[a];
  case HY_OP_ADD:
    return slopes[a] + slopes[b];
  case HY_OP_SUB:
    return slopes[a] - slopes[b];
  case HY_OP_MUL:
    return slopes[a] != 0 ? slopes[a] * constant_of(graph, b) : slopes[b] * constant_of(graph, a);
  case HY_OP_DIV:
    return slopes[a] / constant_of(graph, b);
  case HY_OP_SELECT:
    return slopes[a] == 0 && slopes[b] == slopes[hy_graph_operand(graph, node, 2)] ? slopes[b] : NAN;
  default:
    return NAN;
  }
}

static gboolean is_symmetric(const HySystem *system, guint n_states, guint slot, const double *slopes) {
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint b = 0; b < system->blocks[kind]->len; b++) {
      const HyBlock *block = g_ptr_array_index(system->blocks[kind], b);
      if (slopes[block->condition] != 0)
        return FALSE;
      for (guint i = 0; i < n_states; i++)
        if (slopes[block->values[i]] != (kind != HY_BLOCK_FLOW && i == slot))
          return FALSE;
    }
  const GArray *mass = system->option_nodes[HY_OPTION_MASS];
  for (guint i = 0; mass != NULL && i < mass->len; i++)
    if (slopes[g_array_index(mass, HyNode, i)] != 0)
      return FALSE;
  return TRUE;
}

/* The least, among the first multiples of the longest; or 0. */
static double common_multiple(const GArray *needs) {
  const double *shifts = (const double *)needs->data;
  double longest = 0;
  for (guint i = 0; i < needs->len; i++)
    longest = fmax(longest, shifts[i]);
  for (guint times = 1; times <= 12; times++) {
    guint count = 0;
    while (count < needs->len && fabs(hy_less_turns(times * longest, shifts[count])) <= ROUNDING * longest)
      count++;
    if (count == needs->len)
      return times * longest;
  }
  return 0;
}

/* In rising order. What only an output or a scene reads has no say. */
static GArray *find_acting_nodes(const HySystem *system, guint n_states) {
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint b = 0; b < system->blocks[kind]->len; b++) {
      const HyBlock *block = g_ptr_array_index(system->blocks[kind], b);
      g_array_append_val(roots, block->condition);
      g_array_append_vals(roots, block->values, n_states);
    }
  const GArray *mass = system->option_nodes[HY_OPTION_MASS];
  if (mass != NULL)
    g_array_append_vals(roots, mass->data, mass->len);
  return hy_graph_reach(system->graph, (const HyNode *)roots->data, roots->len);
}

double *hy_find_turns(const HySystem *system, const HyInputs *inputs, const HyStateRole *roles) {
  double *turns = g_new0(double, inputs->n_states + 1);
  g_autoptr(GArray) nodes = find_acting_nodes(system, inputs->n_states);
  g_autofree double *slopes = g_new0(double, hy_graph_size(system->graph));
  for (guint slot = 0; slot < inputs->n_states; slot++) {
    if (roles[slot] == HY_ROLE_TIME || roles[slot] == HY_ROLE_TALLY ||
        (inputs->options.nonnegative != NULL && inputs->options.nonnegative[slot]))
      continue;
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < nodes->len; i++) {
      const HyNode node = g_array_index(nodes, HyNode, i);
      slopes[node] = slope_of(system->graph, node, slot, slopes, needs);
    }
    if (is_symmetric(system, inputs->n_states, slot, slopes))
      turns[slot] = common_multiple(needs);
  }
  return turns;
}
