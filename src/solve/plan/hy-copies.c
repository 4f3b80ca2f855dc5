/* Finds the states in which a jump stores a copy of something that moves, for a comparison to read later, as
 * in `jump when floor(x / d) > floor(seen / d), seen+ = x`. The comparison on x has a surface and reads its
 * level, but that on the copy has only the number, so the jump must store a number that agrees with the
 * level. */
#include "solve/plan/hy-regime.h"

#include "expr/hy-walk.h"

static gboolean steps(HyOp op) {
  return op == HY_OP_SIGN || hy_op_has(op, HY_OP_MAKES_WHOLE) || op == HY_OP_MOD || op == HY_OP_REM ||
         op == HY_OP_LT || op == HY_OP_LE || op == HY_OP_SEARCH;
}

static gboolean reads_nothing_held(const HyGraph *graph, HyNode node, gconstpointer data) {
  return !(hy_graph_uses(graph, node) & HY_USES_HELD);
}

/* For each state: whether C or D compares it where there is no surface. */
static gboolean *find_compared(const HyPlan *plan) {
  const HyGraph *graph = plan->graph;
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));
  g_array_append_val(roots, plan->in_jump_set);
  g_array_append_val(roots, plan->free_flow->in_flow_set);
  for (guint i = 0; i < plan->surfaces->len; i++)
    g_array_append_val(roots, hy_plan_surface(plan, i)->residual);
  g_autoptr(GArray) reached =
      hy_graph_reach_until(graph, (const HyNode *)roots->data, roots->len, reads_nothing_held, NULL);
  g_array_set_size(roots, 0);
  for (guint i = 0; i < reached->len; i++) {
    const HyNode node = g_array_index(reached, HyNode, i);
    if (steps(hy_graph_op(graph, node)) && !hy_node_moves(graph, node))
      g_array_append_val(roots, node);
  }
  g_autoptr(GArray) read =
      hy_graph_reach_until(graph, (const HyNode *)roots->data, roots->len, reads_nothing_held, NULL);
  gboolean *is_compared = g_new0(gboolean, plan->n_states + plan->clocks->len + 1);
  for (guint i = 0; i < read->len; i++)
    if (hy_graph_op(graph, g_array_index(read, HyNode, i)) == HY_OP_HELD)
      is_compared[hy_graph_slot(graph, g_array_index(read, HyNode, i))] = TRUE;
  return is_compared;
}

static void gather_copies(const HyPlan *plan, HyJumpMap *map, const gboolean *is_compared) {
  for (guint i = 0; i < map->count; i++) {
    const guint state = map->states[i];
    const HyNode value = map->values[i];
    if (!is_compared[state] || !hy_node_moves(plan->graph, value))
      continue;
    map->states[i] = map->states[map->n_copies];
    map->values[i] = map->values[map->n_copies];
    map->states[map->n_copies] = state;
    map->values[map->n_copies++] = value;
  }
}

typedef struct {
  const HyGraph *source;
  const HyNode *states;
} Places;

static HyNode place_state(HyGraph *graph, HyNode original, HyNode node, gpointer data) {
  const Places *places = data;
  return hy_graph_op(places->source, original) == HY_OP_STATE
             ? places->states[hy_graph_slot(places->source, original)]
             : node;
}

void hy_plan_find_copies(HyPlan *plan, const HySystem *system, const HyNode *states) {
  g_autofree gboolean *is_compared = find_compared(plan);
  g_auto(HyNodeMap) plain = {0};
  for (guint i = 0; i < plan->jumps->len; i++) {
    HyJumpMap *map = &g_array_index(plan->jumps, HyJumpMap, i);
    gather_copies(plan, map, is_compared);
    if (map->n_copies == 0)
      continue;
    const HyBlock *block = g_ptr_array_index(system->blocks[HY_BLOCK_JUMP], i);
    map->copy_tape = hy_tape_new(plan->graph, map->values, map->n_copies);
    map->plain_condition = hy_graph_import(plan->graph, system->graph, block->condition, &plain, place_state,
                                           &(Places){system->graph, states});
  }
}
