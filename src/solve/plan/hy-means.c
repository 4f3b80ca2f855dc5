/* A step is averaged where it first becomes a number: at `sign`, at `floor`, at a comparison, or at the `if`
 * that it decides. All above that is computed from the mean, so abs(u) is the size of the u that is plotted.
 * Only f itself may be no such function of the means, as cos(u) is not, so its components are the regime's.
 */
#include "solve/plan/hy-means.h"

typedef enum {
  KIND_NUMBER,
  KIND_LEVEL, /* arithmetic on a level, which a step is yet to read */
  KIND_STEP,  /* of a level, or logic on such steps */
} Kind;

typedef struct {
  HySlideKey key;
  HyNode share_above;
  HyNodeMap sides[3]; /* below, on and above */
} Switch;

struct HyMeans {
  HyGraph *graph;
  HyNodeMap means, rates;
  HyNodeMap owners, kinds; /* of each node that reads a sliding switch: the number of one, and a Kind */
  guint count;
  Switch switches[];
};

static HyMeans *means_new(HyRegime *regime) {
  HyRegime *flow = regime->plan->free_flow;
  HyGraph *graph = regime->plan->graph;
  HyMeans *means = g_malloc0(sizeof(HyMeans) + regime->n_sliding * sizeof(Switch));
  means->graph = graph;
  means->count = regime->n_sliding;
  for (guint i = 0; i < regime->plan->n_moving; i++)
    hy_node_map_set(&means->rates, flow->kinked_rates[i], regime->kinked_rates[i]);
  for (const HyRegime *each = regime; each != flow; each = each->parent) {
    const guint k = each->n_sliding - 1;
    const HyNode level = each->key.surface->level;
    HySurface *const *pushes = (HySurface *const *)regime->exits->pdata + 2 * (gsize)k;
    const HyNode total = hy_graph_binary(graph, HY_OP_ADD, pushes[0]->residual, pushes[1]->residual);
    means->switches[k] = (Switch){each->key, hy_graph_binary(graph, HY_OP_DIV, pushes[0]->residual, total)};
    for (int side = 0; side < 3; side++)
      hy_node_map_set(&means->switches[k].sides[side], level,
                      hy_graph_constant(graph, each->key.level + side - 1));
    hy_node_map_set(&means->owners, level, k);
    hy_node_map_set(&means->kinds, level, KIND_LEVEL);
    /* Else it would be 0 only to rounding. */
    hy_node_map_set(&means->rates, hy_regime_rate_of(flow, each->key.surface->residual), HY_NODE_ZERO);
  }
  return means;
}

void hy_means_free(HyMeans *means) {
  for (guint k = 0; k < means->count; k++)
    for (int side = 0; side < 3; side++)
      hy_node_map_clear(&means->switches[k].sides[side]);
  hy_node_map_clear(&means->means);
  hy_node_map_clear(&means->rates);
  hy_node_map_clear(&means->owners);
  hy_node_map_clear(&means->kinds);
  g_free(means);
}

static Kind kind_of(const HyMeans *means, HyNode node) {
  const guint kind = hy_node_map_get(&means->kinds, node);
  return kind != HY_NODE_NONE ? kind : KIND_NUMBER;
}

typedef struct {
  const HyMeans *means;
  const HyNodeMap *map;
} Side;

/* Only choices take the side. What they choose keeps its mean, so that the rate of abs(x) is 0 with x's. */
static HyNode take_side(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const Side *side = data;
  if (hy_graph_op(graph, original) != HY_OP_SELECT)
    return kind_of(side->means, original) != KIND_NUMBER ? rebuilt : original;
  HyNode operands[3];
  for (guint i = 0; i < 3; i++) {
    const HyNode operand = hy_graph_operand(graph, original, i);
    const gboolean chooses = i == 0 || (hy_graph_op(graph, operand) == HY_OP_SELECT &&
                                        !hy_node_is_mapped(graph, operand, &side->means->rates));
    operands[i] = chooses ? hy_node_map_get(side->map, operand) : operand;
  }
  return hy_graph_with_operands(graph, original, operands);
}

static HyNode on_side(HyMeans *means, Switch *owner, int side, HyNode node) {
  HyGraph *graph = means->graph;
  HyNodeMap *map = &owner->sides[side];
  if (hy_graph_op(graph, node) != HY_OP_LOOKUP)
    return hy_graph_import(graph, graph, node, map, take_side, &(Side){means, map});
  g_auto(HyNodeMap) whole = {0};
  hy_node_map_set(&whole, owner->key.surface->level, hy_node_map_get(map, owner->key.surface->level));
  return hy_graph_lookup(graph,
                         hy_graph_import(graph, graph, hy_graph_operand(graph, node, 0), &whole, NULL, NULL),
                         hy_graph_operand(graph, node, 1), hy_graph_operand(graph, node, 2));
}

static HyNode mean_of(HyMeans *means, HyNode node);

/* What both sides agree on, as on x == 0, is no step. */
static HyNode average(HyMeans *means, Switch *owner, HyNode node) {
  HyGraph *graph = means->graph;
  const HyNode below = on_side(means, owner, 0, node), above = on_side(means, owner, 2, node);
  if (below == above)
    return mean_of(means, on_side(means, owner, 1, node));
  const HyNode low = mean_of(means, below), rise = hy_sparse_sub(graph, mean_of(means, above), low);
  return hy_graph_binary(graph, HY_OP_ADD, low, hy_sparse_mul(graph, owner->share_above, rise));
}

static HyNode take_mean(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  HyMeans *means = data;
  const HyOp op = hy_graph_op(graph, original);
  const gboolean chooses = op == HY_OP_SELECT || op == HY_OP_LOOKUP;
  HyNode read = HY_NODE_NONE;
  for (guint i = hy_graph_operand_count(graph, original); i-- > 0;) {
    const HyNode operand = hy_graph_operand(graph, original, i);
    if (hy_node_is_mapped(graph, operand, &means->owners) &&
        (read == HY_NODE_NONE || chooses || kind_of(means, read) == KIND_NUMBER))
      read = operand;
  }
  if (read == HY_NODE_NONE)
    return rebuilt;
  const guint owner = hy_node_map_get(&means->owners, read);
  const Kind kind = kind_of(means, read);
  const gboolean steps = kind == KIND_LEVEL
                             ? op == HY_OP_SIGN || hy_op_has(op, HY_OP_COMPARES | HY_OP_MAKES_WHOLE)
                             : kind == KIND_STEP && hy_op_has(op, HY_OP_IS_LOGIC);
  hy_node_map_set(&means->owners, original, owner);
  hy_node_map_set(&means->kinds, original, steps ? KIND_STEP : kind == KIND_LEVEL ? KIND_LEVEL : KIND_NUMBER);
  if (hy_node_is_mapped(graph, original, &means->rates))
    return hy_node_map_get(&means->rates, original);
  const gboolean is_chosen =
      chooses && read == hy_graph_operand(graph, original, 0) && (op == HY_OP_LOOKUP || kind == KIND_STEP);
  return steps || is_chosen ? average(means, &means->switches[owner], original) : rebuilt;
}

static HyNode mean_of(HyMeans *means, HyNode node) {
  if (!(hy_graph_uses(means->graph, node) & HY_USES_LEVEL))
    return node;
  return hy_graph_import(means->graph, means->graph, node, &means->means, take_mean, means);
}

HyNode hy_regime_mean(HyRegime *regime, HyNode node) {
  if (regime->n_sliding == 0 || !(hy_graph_uses(regime->plan->graph, node) & HY_USES_LEVEL))
    return node;
  if (regime->means == NULL)
    regime->means = means_new(regime);
  const HyNode mean = mean_of(regime->means, node);
  hy_machine_catch_up(&regime->plan->machine);
  return mean;
}

void hy_regime_average_surfaces(HyRegime *regime) {
  HyPlan *plan = regime->plan;
  if (G_LIKELY(plan->averaging == regime || !plan->has_means))
    return;
  plan->averaging = regime;
  for (guint i = 0; i < plan->surfaces->len; i++) {
    HySurface *surface = hy_plan_surface(plan, i);
    if (!surface->is_averaged)
      continue;
    hy_surface_forget(surface);
    surface->left = hy_regime_mean(regime, surface->written[0]);
    surface->right = hy_regime_mean(regime, surface->written[1]);
    surface->residual = hy_graph_binary(plan->graph, HY_OP_SUB, surface->left, surface->right);
  }
}

typedef struct {
  const HyPlan *plan;
  HyGraph *graph;
  HyNodeMap copies;
} Raising;

static HyNode raise_node(Raising *raising, HyNode node);

/* A flow keeps only the levels that it needs, so a formula finds each from the numbers. */
static HyNode raise_level(Raising *raising, const HySurface *surface) {
  HyGraph *graph = raising->graph;
  const HyNode residual = raise_node(raising, surface->residual);
  if (surface->edges == HY_EDGES_ZERO)
    return hy_graph_unary(graph, HY_OP_SIGN, residual);
  if (surface->edges == HY_EDGES_WHOLE)
    return hy_graph_binary(graph, HY_OP_ADD, hy_graph_unary(graph, HY_OP_FLOOR, residual),
                           hy_graph_unary(graph, HY_OP_CEIL, residual));
  const HyNode entry =
      hy_graph_search(graph, residual, hy_graph_table_of_numbers(graph, surface->table, surface->table_size));
  return hy_graph_binary(graph, HY_OP_ADD, entry, entry);
}

static HyNode raise_leaf(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  Raising *raising = data;
  const HyPlan *plan = raising->plan;
  const HyOp op = hy_graph_op(plan->graph, original);
  if (op != HY_OP_LEVEL && op != HY_OP_HELD)
    return rebuilt;
  const guint slot = hy_graph_slot(plan->graph, original);
  if (op == HY_OP_LEVEL)
    return raise_level(raising, hy_plan_surface(plan, slot));
  if (slot < plan->n_states)
    return hy_graph_state(graph, slot);
  const HyClock *clock = &g_array_index(plan->clocks, HyClock, slot - plan->n_states);
  const HyNode tick =
      hy_graph_binary(graph, HY_OP_TICK, hy_graph_time(graph), raise_node(raising, clock->hold));
  return hy_graph_binary(graph, clock->op, raise_node(raising, clock->key), tick);
}

static HyNode raise_node(Raising *raising, HyNode node) {
  return hy_graph_import(raising->graph, raising->plan->graph, node, &raising->copies, raise_leaf, raising);
}

HyFormula *hy_plan_mean_outputs(HyPlan *plan, GArray *slots) {
  g_autoptr(HyGraph) graph = hy_graph_new();
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));
  Raising raising = {plan, graph};
  for (const HyRegime *each = plan->averaging; each->parent != NULL; each = each->parent)
    hy_node_map_set(&raising.copies, each->key.surface->level, hy_graph_constant(graph, each->key.level));
  for (guint slot = 0; slot < plan->outputs->len; slot++) {
    const HyNode output = g_array_index(plan->outputs, HyNode, slot);
    if (output == HY_NODE_NONE)
      continue;
    const HyNode root = raise_node(&raising, hy_regime_mean(plan->averaging, output));
    g_array_append_val(roots, root);
    g_array_append_val(slots, slot);
  }
  hy_node_map_clear(&raising.copies);
  return roots->len > 0 ? hy_formula_new(graph, (const HyNode *)roots->data, roots->len) : NULL;
}
