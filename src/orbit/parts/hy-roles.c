#include "orbit/parts/hy-roles.h"

#include <math.h>

/* How a value depends on the state, in rising order. */
typedef enum {
  STEPWISE, /* only through comparisons and the like */
  COUNTED,  /* by whole arithmetic on modes that start as whole numbers */
  SCALED,   /* the same, with a factor that spreads neighbours apart */
  COPIED,   /* it is another mode, but for the sign */
  SMOOTH,
} Dependence;

static const HyBlock *block_of(const HySystem *system, HyBlockKind kind, guint number) {
  return g_ptr_array_index(system->blocks[kind], number);
}

static const GArray *own_mass(const HySystem *system) {
  return system->option_nodes[HY_OPTION_MASS];
}

gboolean hy_state_flows(const HySystem *system, const HyInputs *inputs, guint slot) {
  for (guint b = 0; b < system->blocks[HY_BLOCK_FLOW]->len; b++)
    if (block_of(system, HY_BLOCK_FLOW, b)->values[slot] != HY_NODE_ZERO)
      return TRUE;
  /* A mass matrix passes on the rates of others, unless its row is the identity's. */
  const gsize n = inputs->n_states;
  const GArray *nodes = own_mass(system) != NULL && own_mass(system)->len == n * n ? own_mass(system) : NULL;
  for (gsize k = 0; k < n && (inputs->options.mass != NULL || nodes != NULL); k++)
    if (k != slot &&
        (inputs->options.mass != NULL ? inputs->options.mass[k * n + slot] != 0
                                      : g_array_index(nodes, HyNode, k * n + slot) != HY_NODE_ZERO))
      return TRUE;
  return FALSE;
}

HyUses hy_system_uses(const HySystem *system) {
  HyUses uses = 0;
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint b = 0; b < system->blocks[kind]->len; b++) {
      uses |= hy_graph_uses(system->graph, block_of(system, kind, b)->condition);
      for (guint slot = 0; slot < hy_variables_slot_count(&system->states); slot++)
        uses |= hy_graph_uses(system->graph, block_of(system, kind, b)->values[slot]);
    }
  for (guint i = 0; own_mass(system) != NULL && i < own_mass(system)->len; i++)
    uses |= hy_graph_uses(system->graph, g_array_index(own_mass(system), HyNode, i));
  return uses;
}

static gboolean is_step(HyOp op) {
  return op == HY_OP_SIGN || (op >= HY_OP_FLOOR && op <= HY_OP_NOT) || (op >= HY_OP_LT && op <= HY_OP_OR) ||
         op == HY_OP_SEARCH;
}

static gboolean is_whole(const HyGraph *graph, HyNode node) {
  double value = 0.5;
  return is_step(hy_graph_op(graph, node)) ||
         (hy_graph_is_constant(graph, node, &value) && value == floor(value));
}

/* Whether an operand is a constant with a size from `least` to under `bound`. */
static gboolean has_constant(const HyGraph *graph, HyNode node, double least, double bound) {
  double value = 0;
  for (guint i = 0; i < hy_graph_operand_count(graph, node); i++)
    if (hy_graph_is_constant(graph, hy_graph_operand(graph, node, i), &value) && fabs(value) >= least &&
        fabs(value) < bound)
      return TRUE;
  return FALSE;
}

/* `known` has the earlier nodes. */
static Dependence dependence_of(const HyGraph *graph, HyNode node, const guint8 *known) {
  const HyOp op = hy_graph_op(graph, node);
  if (op == HY_OP_TIME)
    return SMOOTH;
  if (is_step(op) || hy_op_is_leaf(op))
    return STEPWISE;
  const gboolean chooses = op == HY_OP_SELECT || op == HY_OP_LOOKUP;
  Dependence most = STEPWISE;
  for (guint i = chooses; i < hy_graph_operand_count(graph, node); i++)
    most = MAX(most, known[hy_graph_operand(graph, node, i)]);
  if (most == STEPWISE || chooses || op == HY_OP_LIST || op == HY_OP_NEG)
    return most;
  const gboolean counts = op == HY_OP_MUL ? is_whole(graph, hy_graph_operand(graph, node, 0)) ||
                                                is_whole(graph, hy_graph_operand(graph, node, 1))
                                          : op == HY_OP_ADD || op == HY_OP_SUB || op == HY_OP_ABS ||
                                                (op >= HY_OP_MOD && op <= HY_OP_MAX);
  if (most > SCALED || !counts)
    return SMOOTH;
  /* A remainder by 2 or more keeps whole numbers in a ring, however they were scaled. */
  if ((op == HY_OP_MOD || op == HY_OP_REM) && !has_constant(graph, node, 1, 2))
    return COUNTED;
  return op == HY_OP_MUL && has_constant(graph, node, 2, INFINITY) ? SCALED : most;
}

static gboolean is_state(const HyGraph *graph, HyNode node, guint slot) {
  return hy_graph_op(graph, node) == HY_OP_STATE && hy_graph_slot(graph, node) == slot;
}

static gboolean reads_state(const HyGraph *graph, HyNode node, guint slot) {
  g_autoptr(GArray) reached = hy_graph_reach(graph, &node, 1);
  for (guint i = 0; i < reached->len; i++)
    if (is_state(graph, g_array_index(reached, HyNode, i), slot))
      return TRUE;
  return FALSE;
}

/* Frees each mode that a jump gives a smooth value, or a multiple of itself, and returns whether there was
 * one. */
static gboolean free_smooth_modes(const HySystem *system, const HyInputs *inputs, HyStateRole *roles) {
  const HyGraph *graph = system->graph;
  g_autofree guint8 *known = g_new0(guint8, hy_graph_size(graph));
  for (HyNode node = 0; node < hy_graph_size(graph); node++) {
    const guint slot = hy_graph_op(graph, node) == HY_OP_STATE ? hy_graph_slot(graph, node) : G_MAXUINT;
    if (slot >= inputs->n_states)
      known[node] = dependence_of(graph, node, known);
    else if (roles[slot] == HY_ROLE_MODE)
      known[node] = inputs->x0[slot] == floor(inputs->x0[slot]) ? COUNTED : COPIED;
    else
      known[node] = SMOOTH;
  }
  gboolean is_changed = FALSE;
  for (HyBlockKind kind = HY_BLOCK_JUMP; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint b = 0; b < system->blocks[kind]->len; b++)
      for (guint slot = 0; slot < inputs->n_states; slot++) {
        const HyNode value = block_of(system, kind, b)->values[slot];
        if (roles[slot] == HY_ROLE_MODE &&
            (known[value] == SMOOTH || (known[value] == SCALED && reads_state(graph, value, slot)))) {
          roles[slot] = HY_ROLE_FREE;
          is_changed = TRUE;
        }
      }
  return is_changed;
}

HyStateRole *hy_find_modes(const HySystem *system, const HyInputs *inputs) {
  HyStateRole *roles = g_new0(HyStateRole, inputs->n_states + 1);
  for (guint slot = 0; slot < inputs->n_states; slot++)
    roles[slot] = hy_state_flows(system, inputs, slot) ? HY_ROLE_FREE : HY_ROLE_MODE;
  while (free_smooth_modes(system, inputs, roles))
    continue;
  return roles;
}

/* Whether the value is the state plus other terms on every branch. Those terms and the branches' conditions
 * go into `inputs`. */
static gboolean adds_to(const HyGraph *graph, HyNode value, guint slot, guint depth, GArray *inputs) {
  const HyOp op = hy_graph_op(graph, value);
  if (depth == 0 || (op != HY_OP_SELECT && op != HY_OP_ADD && op != HY_OP_SUB))
    return is_state(graph, value, slot);
  const HyNode a = hy_graph_operand(graph, value, 0), b = hy_graph_operand(graph, value, 1);
  const gboolean is_in_a = op != HY_OP_SELECT && adds_to(graph, a, slot, depth - 1, inputs);
  g_array_append_vals(inputs, is_in_a ? &b : &a, 1);
  if (op == HY_OP_SELECT && !adds_to(graph, hy_graph_operand(graph, value, 2), slot, depth - 1, inputs))
    return FALSE;
  return is_in_a || (op != HY_OP_SUB && adds_to(graph, b, slot, depth - 1, inputs));
}

static void mark_read(const HyGraph *graph, const GArray *nodes, gboolean *is_read) {
  g_autoptr(GArray) reached = hy_graph_reach(graph, (const HyNode *)nodes->data, nodes->len);
  for (guint i = 0; i < reached->len; i++)
    if (hy_graph_op(graph, g_array_index(reached, HyNode, i)) == HY_OP_STATE)
      is_read[hy_graph_slot(graph, g_array_index(reached, HyNode, i))] = TRUE;
}

/* Marks the states that are read by a condition or by a state that is no tally, and those that a jump does
 * more to than add. */
static void find_needed(const HySystem *system, const HyInputs *inputs, const HyStateRole *roles,
                        gboolean *is_needed) {
  g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(HyNode));
  if (own_mass(system) != NULL)
    g_array_append_vals(nodes, own_mass(system)->data, own_mass(system)->len);
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint b = 0; b < system->blocks[kind]->len; b++) {
      const HyBlock *block = block_of(system, kind, b);
      g_array_append_val(nodes, block->condition);
      for (guint slot = 0; slot < inputs->n_states; slot++) {
        if (roles[slot] == HY_ROLE_TALLY ||
            (kind != HY_BLOCK_FLOW && adds_to(system->graph, block->values[slot], slot, 8, nodes)))
          continue;
        g_array_append_val(nodes, block->values[slot]);
        is_needed[slot] |= kind != HY_BLOCK_FLOW;
      }
    }
  mark_read(system->graph, nodes, is_needed);
  for (guint slot = 0; inputs->options.nonnegative != NULL && slot < inputs->n_states; slot++)
    is_needed[slot] |= inputs->options.nonnegative[slot];
}

HyNode hy_state_time_rate(const HySystem *system, guint slot) {
  if (system->blocks[HY_BLOCK_FLOW]->len == 0 || own_mass(system) != NULL)
    return HY_NODE_ZERO;
  const guint n = hy_variables_slot_count(&system->states);
  const HyNode rate = block_of(system, HY_BLOCK_FLOW, 0)->values[slot];
  if (rate == HY_NODE_ZERO || (hy_graph_uses(system->graph, rate) & ~HY_USES_PARAMETER))
    return HY_NODE_ZERO;
  g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (HyBlockKind kind = 0; kind < HY_N_BLOCK_KINDS; kind++)
    for (guint b = 0; b < system->blocks[kind]->len; b++) {
      const HyBlock *block = block_of(system, kind, b);
      if (kind == HY_BLOCK_FLOW ? block->values[slot] != rate
                                : !is_state(system->graph, block->values[slot], slot))
        return HY_NODE_ZERO;
      g_array_append_val(others, block->condition);
      g_array_append_vals(others, block->values, slot);
      g_array_append_vals(others, block->values + slot + 1, n - slot - 1);
    }
  g_autofree gboolean *is_read = g_new0(gboolean, n);
  mark_read(system->graph, others, is_read);
  return is_read[slot] ? rate : HY_NODE_ZERO;
}

/* Tallies are peeled off from the end of each chain, so states that feed one another stay. */
HyStateRole *hy_find_roles(const HySystem *system, const HyInputs *inputs) {
  g_autofree HyStateRole *roles = hy_find_modes(system, inputs);
  guint n_free = 0;
  for (gboolean is_changed = TRUE; is_changed;) {
    g_autofree gboolean *is_needed = g_new0(gboolean, inputs->n_states + 1);
    find_needed(system, inputs, roles, is_needed);
    is_changed = FALSE;
    n_free = 0;
    for (guint slot = 0; slot < inputs->n_states; slot++) {
      is_changed |= !is_needed[slot] && roles[slot] != HY_ROLE_TALLY;
      roles[slot] = is_needed[slot] ? roles[slot] : HY_ROLE_TALLY;
      n_free += roles[slot] == HY_ROLE_FREE && hy_state_time_rate(system, slot) == HY_NODE_ZERO;
    }
  }
  /* In x' = cos t the sum is all that there is. */
  HyStateRole *result = n_free > 0 ? g_steal_pointer(&roles) : hy_find_modes(system, inputs);
  for (guint slot = 0; slot < inputs->n_states; slot++)
    result[slot] = hy_state_time_rate(system, slot) != HY_NODE_ZERO ? HY_ROLE_TIME : result[slot];
  return result;
}
