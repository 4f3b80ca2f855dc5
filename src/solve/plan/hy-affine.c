/* A residual that is a weighted sum of moving states and t is itself a polynomial over any step. The weights
 * come from one pass back over its tape, as in the reverse mode of automatic differentiation. */
#include "solve/plan/hy-plan.h"

#include <float.h>

/* Weights for each of n residuals that share a mean of n states would take n² numbers. */
#define MAX_INPUTS 128

static gboolean is_sign(const HyGraph *graph, HyNode node) {
  double value = 0;
  return hy_graph_is_constant(graph, node, &value) && (value == 0 || fabs(value) == 1);
}

HyNode hy_weight_scale(HyGraph *graph, HyOp op, HyNode a, HyNode b) {
  const HyNode weight = (op == HY_OP_MUL ? hy_sparse_mul : hy_sparse_div)(graph, a, b);
  if (is_sign(graph, a) || is_sign(graph, b))
    return weight;
  const HyNode is_tiny = hy_graph_binary(graph, HY_OP_LT, hy_graph_unary(graph, HY_OP_ABS, weight),
                                         hy_graph_constant(graph, DBL_MIN));
  const HyNode is_lost = hy_graph_binary(graph, HY_OP_AND, is_tiny, hy_graph_binary(graph, HY_OP_AND, a, b));
  return hy_graph_select(graph, is_lost, hy_graph_constant(graph, NAN), weight);
}

static void add_weight(HyGraph *graph, HyNodeMap *weights, HyNode node, HyNode weight) {
  const HyNode so_far = hy_node_map_get(weights, node);
  if (hy_node_moves(graph, node))
    hy_node_map_set(weights, node,
                    so_far == HY_NODE_NONE ? weight : hy_graph_binary(graph, HY_OP_ADD, so_far, weight));
}

static gboolean is_affine(const HyGraph *graph, const HyInstruction *step) {
  if (step->op == HY_OP_MUL || step->op == HY_OP_DIV)
    return !hy_node_moves(graph, step->b) || (step->op == HY_OP_MUL && !hy_node_moves(graph, step->a));
  return step->op == HY_OP_ADD || step->op == HY_OP_SUB || step->op == HY_OP_NEG ||
         !hy_node_moves(graph, step->result);
}

static void pass_down(HyGraph *graph, HyNodeMap *weights, const HyInstruction *step) {
  const HyNode weight = hy_node_map_get(weights, step->result);
  if (weight == HY_NODE_NONE)
    return;
  if (step->op == HY_OP_MUL || step->op == HY_OP_DIV) {
    const gboolean a_moves = hy_node_moves(graph, step->a);
    add_weight(graph, weights, a_moves ? step->a : step->b,
               hy_weight_scale(graph, step->op, weight, a_moves ? step->b : step->a));
    return;
  }
  if (step->op != HY_OP_NEG)
    add_weight(graph, weights, step->a, weight);
  add_weight(graph, weights, step->b,
             step->op == HY_OP_ADD ? weight : hy_graph_unary(graph, HY_OP_NEG, weight));
}

static HyAffine *find_weights(HyPlan *plan, const HySurface *surface) {
  HyGraph *graph = plan->graph;
  const HyTape *tape = hy_plan_tape(plan, surface->residual);
  HyAffine *affine = g_malloc0(sizeof(HyAffine) + tape->n_inputs * sizeof affine->terms[0]);
  for (guint i = 0; i < tape->length; i++)
    if (!is_affine(graph, &tape->code[i]))
      return affine;
  g_auto(HyNodeMap) weights = {0};
  add_weight(graph, &weights, surface->residual, HY_NODE_ONE);
  for (guint i = tape->length; i-- > 0;)
    pass_down(graph, &weights, &tape->code[i]);
  g_autofree HyNode *roots = g_new(HyNode, tape->n_inputs + 1);
  for (guint i = 0; i < tape->n_inputs; i++) {
    const HyNode input = tape->inputs[i], weight = hy_node_map_get(&weights, input);
    if (weight == HY_NODE_NONE)
      continue;
    affine->terms[affine->count].state = input == plan->time ? plan->n_moving : input - HY_FIRST_STATE_NODE;
    affine->terms[affine->count].weight = roots[affine->count] = weight;
    affine->count++;
  }
  roots[affine->count] = surface->residual;
  affine->tape = hy_plan_compile(plan, roots, affine->count + 1);
  return affine;
}

const HyAffine *hy_plan_affine(HyPlan *plan, HySurface *surface) {
  if ((surface->roles & HY_ROLE_EXIT) || hy_plan_slope_tape(plan, surface)->n_inputs > MAX_INPUTS)
    return NULL;
  if (G_UNLIKELY(surface->affine == NULL))
    surface->affine = find_weights(plan, surface);
  return surface->affine->tape != NULL ? surface->affine : NULL;
}
