/* Sliding along switches that act on one another. Where each adds its own step to f, the shares of the upper
 * sides solve a linear system (Utkin's equivalent control). That takes k³ operations for k switches, where
 * taking one mean after another takes 2^k. */
#include "expr/hy-linear.h"
#include "solve/plan/hy-elimination.h"
#include "solve/plan/hy-slide.h"

#include <string.h>

#define SEVERAL HY_NODE_ONE
/* As the step of a call: its results are to be taken on each side. */
#define NO_LINEAR_STEP HY_NODE_ONE

typedef struct {
  HyGraph *graph;
  HyNodeMap owners;   /* the level of the one switch that a node reads, or SEVERAL */
  HyNodeMap sides[2]; /* with all the switches below, and all above */
  HyNodeMap steps;    /* across the latest switch */
} Terms;

static void terms_clear(Terms *terms) {
  hy_node_map_clear(&terms->owners);
  hy_node_map_clear(&terms->sides[0]);
  hy_node_map_clear(&terms->sides[1]);
  hy_node_map_clear(&terms->steps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terms, terms_clear)

static gboolean reads_no_level(const HyGraph *graph, HyNode node, gconstpointer data) {
  return !(hy_graph_uses(graph, node) & HY_USES_LEVEL);
}

static gboolean is_switched(const Terms *terms, HyNode node, guint operand) {
  return hy_node_is_mapped(terms->graph, hy_graph_operand(terms->graph, node, operand), &terms->owners);
}

static HyNode known_step(const HyNodeMap *steps, HyNode node) {
  const HyNode step = hy_node_map_get(steps, node);
  return step != HY_NODE_NONE ? step : HY_NODE_ZERO;
}

static gboolean is_solution_with_fixed_matrix(const Terms *terms, HyNode node) {
  const guint n = hy_graph_unknowns(terms->graph, node);
  for (guint i = 0; i < n * n; i++)
    if (is_switched(terms, node, i))
      return FALSE;
  return n > 0;
}

static gboolean is_linear(const Terms *terms, HyNode node) {
  switch (hy_graph_op(terms->graph, node)) {
  case HY_OP_NEG:
  case HY_OP_ADD:
  case HY_OP_SUB:
    return TRUE;
  case HY_OP_MUL:
    return !is_switched(terms, node, 0) || !is_switched(terms, node, 1);
  case HY_OP_DIV:
    return !is_switched(terms, node, 1);
  case HY_OP_SELECT:
    return !is_switched(terms, node, 0);
  case HY_OP_CALL:
    return is_solution_with_fixed_matrix(terms, node);
  case HY_OP_RESULT:
    return known_step(&terms->steps, hy_graph_operand(terms->graph, node, 0)) != NO_LINEAR_STEP;
  default:
    return FALSE;
  }
}

/* FALSE if two switches meet in anything but a sum. */
static gboolean find_owners(Terms *terms, const HyNode *roots, guint count) {
  g_autoptr(GArray) order = hy_graph_reach_until(terms->graph, roots, count, reads_no_level, NULL);
  for (guint i = 0; i < order->len; i++) {
    const HyNode node = g_array_index(order, HyNode, i);
    HyNode owner = hy_node_map_get(&terms->owners, node);
    for (guint k = 0; k < hy_graph_operand_count(terms->graph, node); k++) {
      const HyNode other = hy_node_map_get(&terms->owners, hy_graph_operand(terms->graph, node, k));
      if (other != HY_NODE_NONE)
        owner = owner == HY_NODE_NONE || owner == other ? other : SEVERAL;
    }
    if (owner == SEVERAL && !is_linear(terms, node))
      return FALSE;
    hy_node_map_set(&terms->owners, node, owner);
  }
  return TRUE;
}

static HyNode on_side(Terms *terms, int side, HyNode node) {
  if (!hy_node_is_mapped(terms->graph, node, &terms->owners))
    return node;
  return hy_graph_import(terms->graph, terms->graph, node, &terms->sides[side], NULL, NULL);
}

static HyNode step_of_solution(const Terms *terms, HyNode call) {
  const guint n = hy_graph_unknowns(terms->graph, call);
  g_autofree HyNode *b = g_new0(HyNode, n);
  for (guint i = 0; i < n; i++)
    b[i] = known_step(&terms->steps, hy_graph_operand(terms->graph, call, n * n + i));
  return hy_graph_solve_for(terms->graph, call, b);
}

/* Taken term by term, so that what a switch leaves alone is exactly 0 and a constant gain is a constant. */
static HyNode step_of(Terms *terms, HyNode node) {
  HyGraph *graph = terms->graph;
  const HyNodeMap *steps = &terms->steps;
  const HyOp op = hy_graph_op(graph, node);
  if (op == HY_OP_CALL)
    return is_linear(terms, node) ? step_of_solution(terms, node) : NO_LINEAR_STEP;
  if (!is_linear(terms, node))
    return hy_sparse_sub(graph, on_side(terms, 1, node), on_side(terms, 0, node));
  if (op == HY_OP_RESULT)
    return hy_graph_result_change(graph, node, known_step(steps, hy_graph_operand(graph, node, 0)));
  const HyNode a = hy_graph_operand(graph, node, 0), b = hy_graph_operand(graph, node, op != HY_OP_NEG);
  const HyNode of_a = known_step(steps, a), of_b = known_step(steps, b);
  switch (op) {
  case HY_OP_ADD:
    /* The usual case in a long sum, and far quicker than folding. */
    if (of_b == HY_NODE_ZERO)
      return of_a;
    return hy_graph_binary(graph, op, of_a, of_b);
  case HY_OP_MUL:
    return is_switched(terms, node, 0) ? hy_sparse_mul(graph, of_a, b) : hy_sparse_mul(graph, a, of_b);
  case HY_OP_DIV:
    return hy_sparse_div(graph, of_a, b);
  case HY_OP_SELECT:
    return hy_graph_select(graph, a, of_b, known_step(steps, hy_graph_operand(graph, node, 2)));
  default:
    return hy_sparse_sub(graph, op == HY_OP_NEG ? HY_NODE_ZERO : of_a, of_b);
  }
}

/* Adds to `known` by how much each root steps across one switch. */
static void learn_steps(Terms *terms, HyNode level, const HyNode *roots, guint count, GHashTable *known) {
  g_autoptr(GArray) order = hy_graph_reach_until(terms->graph, roots, count, reads_no_level, NULL);
  for (guint i = 0; i < order->len; i++) {
    const HyNode node = g_array_index(order, HyNode, i), owner = hy_node_map_get(&terms->owners, node);
    const gboolean steps =
        (owner == level || owner == SEVERAL) && hy_graph_op(terms->graph, node) != HY_OP_LIST;
    hy_node_map_set(&terms->steps, node, steps ? step_of(terms, node) : HY_NODE_ZERO);
  }
  for (guint i = 0; i < count; i++)
    if (!reads_no_level(terms->graph, roots[i], NULL))
      g_hash_table_insert(known, GUINT_TO_POINTER(roots[i]),
                          GUINT_TO_POINTER(known_step(&terms->steps, roots[i])));
}

/* In a sum a step does not depend on which other switches slide, so every regime shares it. */
static void find_steps(Terms *terms, HyRegime *flow, const HySlideKey *key, const HyNode *roots, guint count,
                       HyNode *results) {
  GHashTable *known = hy_regime_steps_across(flow, key);
  guint n_new = 0;
  for (guint i = 0; i < count; i++)
    if (!g_hash_table_contains(known, GUINT_TO_POINTER(roots[i])))
      results[n_new++] = roots[i];
  learn_steps(terms, key->surface->level, results, n_new, known);
  G_STATIC_ASSERT(HY_NODE_ZERO == 0);
  for (guint i = 0; i < count; i++)
    results[i] = GPOINTER_TO_UINT(g_hash_table_lookup(known, GUINT_TO_POINTER(roots[i])));
}

/* `steps` has a row of `width` for each switch. */
static void add_steps(HyGraph *graph, const HyNode *steps, gsize width, const HyNode *weights,
                      guint n_switches, HyNode *sums, guint count) {
  for (guint k = 0; k < n_switches && hy_graph_may_work(graph, count); k++)
    for (guint i = 0; i < count; i++)
      sums[i] =
          hy_graph_binary(graph, HY_OP_ADD, sums[i], hy_sparse_mul(graph, weights[k], steps[k * width + i]));
}

/* For each switch: `shares` of its upper side, and `backs` for Newton's step onto the surfaces. */
typedef struct {
  HyNode *shares, *backs;
} Weights;

/* The pivots are the pushes that each switch had when it joined, which are positive, so none is chosen. */
static gboolean eliminate(HyRegime *slide, const HyEquations *equations, const HyNode *gains,
                          Weights weights) {
  HyGraph *graph = equations->graph;
  if (!hy_equations_triangulate(equations, FALSE))
    return FALSE;
  hy_equations_solve(equations, 1, weights.backs);
  hy_equations_solve(equations, 0, weights.shares);
  for (guint k = 0; k < equations->n; k++) {
    const HyNode pivot = hy_equations_row(equations, k)[k], share = weights.shares[k];
    slide->push = hy_sparse_mul(graph, pivot, gains[k]);
    hy_slide_add_exit(slide, hy_sparse_mul(graph, pivot, share));
    hy_slide_add_exit(slide, hy_sparse_mul(graph, pivot, hy_sparse_sub(graph, gains[k], share)));
    weights.shares[k] = hy_sparse_div(graph, share, gains[k]);
    weights.backs[k] = hy_sparse_div(graph, weights.backs[k], gains[k]);
  }
  return TRUE;
}

/* The determinant is the product of those pushes, so its sign shows when one turns into a pull. */
static void call_solver(HyRegime *slide, const HyEquations *equations, Weights weights) {
  HyGraph *graph = equations->graph;
  hy_equations_call(equations, 1, weights.backs);
  slide->push = hy_equations_call(equations, 0, weights.shares);
  for (guint k = 0; k < equations->n; k++) {
    const HyNode rest = hy_sparse_sub(graph, HY_NODE_ONE, weights.shares[k]);
    hy_slide_add_exit(slide, hy_sparse_mul(graph, slide->push, weights.shares[k]));
    hy_slide_add_exit(slide, hy_sparse_mul(graph, slide->push, rest));
  }
}

static gboolean find_weights(HyRegime *slide, const HyEquations *equations, Weights weights) {
  const guint count = equations->n;
  g_auto(HyEquations) factored = hy_equations_new(equations->graph, count);
  memcpy(factored.entries, equations->entries, (gsize)count * (count + 2) * sizeof(HyNode));
  g_autofree HyNode *gains = g_new0(HyNode, count);
  for (guint k = 0; k < count; k++)
    gains[k] = hy_equations_factor_out(&factored, k);
  if (hy_equations_are_constant(&factored) || !hy_equations_are_full(equations, FALSE))
    return eliminate(slide, &factored, gains, weights);
  call_solver(slide, equations, weights);
  return TRUE;
}

static gboolean solve(HyRegime *slide, Terms *terms, const HySlideKey *keys, const HyNode *roots) {
  HyGraph *graph = terms->graph;
  const guint n = slide->plan->n_moving, count = slide->n_sliding;
  const gsize width = (gsize)n + count;
  if (!hy_graph_may_allocate(graph, count * width * sizeof(HyNode)))
    return FALSE;
  g_auto(HyEquations) equations = hy_equations_new(graph, count);
  g_autofree HyNode *steps = g_new0(HyNode, count * width);
  for (guint k = 0; k < count && hy_graph_may_work(graph, width); k++) {
    find_steps(terms, slide->plan->free_flow, &keys[k], roots, width, steps + k * width);
    for (guint row = 0; row < count; row++)
      hy_equations_row(&equations, row)[k] = hy_sparse_sub(graph, HY_NODE_ZERO, steps[k * width + n + row]);
    hy_equations_row(&equations, k)[count] = on_side(terms, 0, roots[n + k]);
    hy_equations_row(&equations, k)[count + 1] = hy_slide_distance(graph, &keys[k]);
  }
  g_autofree HyNode *shares = g_new0(HyNode, count), *backs = g_new0(HyNode, count);
  if (!find_weights(slide, &equations, (Weights){shares, backs}))
    return FALSE;
  add_steps(graph, steps, width, backs, count, slide->corrections, n);
  for (guint i = 0; i < n; i++)
    slide->rates[i] = on_side(terms, 0, roots[i]);
  add_steps(graph, steps, width, shares, count, slide->rates, n);
  return TRUE;
}

gboolean hy_slide_is_felt(const HyRegime *slide) {
  HyRegime *flow = slide->plan->free_flow;
  const guint count = slide->parent->n_sliding;
  g_autofree HyNode *rates = g_new0(HyNode, count);
  for (const HyRegime *each = slide->parent; each != flow; each = each->parent)
    rates[each->n_sliding - 1] = hy_regime_rate_of(flow, each->key.surface->residual);
  g_autoptr(GArray) reached = hy_graph_reach_until(slide->plan->graph, rates, count, reads_no_level, NULL);
  for (guint i = 0; i < reached->len; i++)
    if (g_array_index(reached, HyNode, i) == slide->key.surface->level)
      return TRUE;
  return FALSE;
}

gboolean hy_slide_solve_shares(HyRegime *slide) {
  HyRegime *flow = slide->plan->free_flow;
  const guint n = slide->plan->n_moving, count = slide->n_sliding;
  g_auto(Terms) terms = {slide->plan->graph};
  g_autofree HySlideKey *keys = g_new0(HySlideKey, count);
  /* f, and then the rate of each residual */
  g_autofree HyNode *roots = g_new0(HyNode, (gsize)n + count);
  memcpy(roots, flow->kinked_rates, n * sizeof(HyNode));
  for (const HyRegime *each = slide; each != flow; each = each->parent) {
    const HySlideKey key = keys[each->n_sliding - 1] = each->key;
    if (key.order > 1 || key.surface->is_nested || flow->corrections != NULL)
      return FALSE;
    roots[n + each->n_sliding - 1] = hy_regime_rate_of(flow, key.surface->residual);
    /* A state that lies on its surface stays there. */
    if (key.surface->state != HY_NO_STATE)
      roots[key.surface->state] = HY_NODE_ZERO;
    hy_node_map_set(&terms.owners, key.surface->level, key.surface->level);
    for (int side = 0; side < 2; side++)
      hy_node_map_set(&terms.sides[side], key.surface->level,
                      hy_graph_constant(terms.graph, key.level + 2 * side - 1));
  }
  return find_owners(&terms, roots, n + count) && solve(slide, &terms, keys, roots);
}
