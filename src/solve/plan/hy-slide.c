#include "solve/plan/hy-slide.h"

/* Nodes for one solve; and, beyond a few copies of the model's own, those kept for the next solve and those
 * of one regime. Each surface that acts on the others, and not in a sum, doubles the last. */
#define MAX_NODES 20000000
#define MAX_NODES_KEPT 4000000
#define MAX_NODES_FOR_REGIME 1000000
#define MAX_COPIES 16
#define MAX_SLIDING 256
#define MAX_BUILT_IN_TURN 16
/* Coupled regimes share most of their nodes, but each has tapes of its own, which may take far more room. */
#define TAPED_PER_NODE 6

/* Expressions as they are on the two sides of a surface, and Filippov's mean of them. */
typedef struct {
  HyGraph *graph;
  HyNodeMap sides[2]; /* below, above */
  HyNode share_above;
} Blend;

static void blend_clear(Blend *blend) {
  hy_node_map_clear(&blend->sides[0]);
  hy_node_map_clear(&blend->sides[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Blend, blend_clear)

static HyNode on_side(Blend *blend, int side, HyNode node) {
  if (!(hy_graph_uses(blend->graph, node) & HY_USES_LEVEL))
    return node;
  return hy_graph_import(blend->graph, blend->graph, node, &blend->sides[side], NULL, NULL);
}

static HyNode step_across(Blend *blend, HyNode node) {
  return hy_sparse_sub(blend->graph, on_side(blend, 1, node), on_side(blend, 0, node));
}

static HyNode mean_of(Blend *blend, HyNode node) {
  const HyNode rise = hy_sparse_mul(blend->graph, blend->share_above, step_across(blend, node));
  return hy_graph_binary(blend->graph, HY_OP_ADD, on_side(blend, 0, node), rise);
}

void hy_slide_add_exit(HyRegime *slide, HyNode residual) {
  HySurface *surface =
      hy_surface_new(slide->plan->graph, slide->plan->surfaces->len, residual, HY_NODE_ZERO, HY_EDGES_ZERO);
  surface->roles = HY_ROLE_EXIT;
  g_ptr_array_add(slide->exits, surface);
}

HyNode hy_slide_distance(HyGraph *graph, const HySlideKey *key) {
  const HyNode edge = hy_graph_constant(graph, hy_surface_edge(key->surface, key->level / 2));
  return hy_graph_binary(graph, HY_OP_SUB, key->surface->residual, edge);
}

static HyNode exit_of(const HyRegime *regime, guint number) {
  return ((const HySurface *)g_ptr_array_index(regime->exits, number))->residual;
}

/* The last derivative of the residual that does not step, which sliding keeps at 0. */
static HyNode kept_by(const HyRegime *slide) {
  HyGraph *graph = slide->plan->graph;
  HyNode kept = hy_slide_distance(graph, &slide->key);
  for (guint order = 1; order < slide->key.order; order++)
    kept = hy_surface_restrict(slide->key.surface, graph, hy_regime_rate_of(slide->parent, kept));
  return kept;
}

static void list_constraints(HyRegime *slide) {
  const HyRegime *flow = slide->plan->free_flow;
  slide->constraints = g_new(HyNode, flow->n_constraints + slide->n_sliding);
  for (slide->n_constraints = 0; slide->n_constraints < flow->n_constraints; slide->n_constraints++)
    slide->constraints[slide->n_constraints] = flow->constraints[slide->n_constraints];
  for (const HyRegime *each = slide; each->parent != NULL; each = each->parent)
    if (each->key.surface->state == HY_NO_STATE || each->key.order > 1)
      slide->constraints[slide->n_constraints++] = kept_by(each);
}

/* Takes the mean of the parent's two sides. */
static void blend_parent(HyRegime *slide, Blend *blend) {
  HyGraph *graph = blend->graph;
  HyRegime *parent = slide->parent;
  const HyNode kept = kept_by(slide), rate = hy_regime_rate_of(parent, kept);
  const HyNode push_up = on_side(blend, 0, rate),
               push_down = hy_graph_unary(graph, HY_OP_NEG, on_side(blend, 1, rate));
  slide->push = hy_graph_binary(graph, HY_OP_ADD, push_up, push_down);
  blend->share_above = hy_graph_binary(graph, HY_OP_DIV, push_up, slide->push);

  const HyNode distance = hy_graph_binary(graph, HY_OP_DIV, kept, slide->push);
  for (guint i = 0; i < slide->plan->n_moving; i++) {
    const HyNode earlier =
        parent->corrections != NULL ? mean_of(blend, parent->corrections[i]) : HY_NODE_ZERO;
    const HyNode back = hy_sparse_mul(graph, distance, step_across(blend, parent->kinked_rates[i]));
    slide->rates[i] = mean_of(blend, parent->kinked_rates[i]);
    slide->corrections[i] = hy_graph_binary(graph, HY_OP_ADD, earlier, back);
  }
  for (guint i = 0; i < parent->exits->len; i++)
    hy_slide_add_exit(slide, mean_of(blend, exit_of(parent, i)));
  hy_slide_add_exit(slide, push_up);
  hy_slide_add_exit(slide, push_down);
}

static gboolean acts_on_others(const HyRegime *parent, const Blend *blend) {
  g_autofree HyNode *exits = g_new0(HyNode, parent->exits->len + 1);
  for (guint i = 0; i < parent->exits->len; i++)
    if (hy_graph_uses(blend->graph, exit_of(parent, i)) & HY_USES_LEVEL)
      exits[i] = exit_of(parent, i);
  g_autoptr(GArray) reached = hy_graph_reach(blend->graph, exits, parent->exits->len);
  for (guint i = 0; i < reached->len; i++)
    if (hy_node_is_mapped(blend->graph, g_array_index(reached, HyNode, i), &blend->sides[0]))
      return TRUE;
  return FALSE;
}

static void blend_init(Blend *blend, const HyRegime *slide) {
  const HySlideKey *key = &slide->key;
  *blend = (Blend){slide->plan->graph};
  for (int side = 0; side < 2; side++) {
    hy_node_map_set(&blend->sides[side], key->surface->level,
                    hy_graph_constant(blend->graph, key->level + 2 * side - 1));
    if (key->order > 1)
      hy_surface_map_onto(key->surface, blend->graph, &blend->sides[side]);
  }
}

/* C and f must hold on both sides of each surface. */
static void build_domain(HyRegime *slide) {
  if (slide->in_flow_set != HY_NODE_NONE)
    return;
  HyRegime *parent = slide->parent;
  build_domain(parent);
  g_auto(Blend) blend = {0};
  blend_init(&blend, slide);
  slide->in_flow_set = hy_graph_binary(blend.graph, HY_OP_AND, on_side(&blend, 0, parent->in_flow_set),
                                       on_side(&blend, 1, parent->in_flow_set));
  slide->fault = hy_graph_binary(blend.graph, HY_OP_MAX, on_side(&blend, 0, parent->fault),
                                 on_side(&blend, 1, parent->fault));
}

/* Fills in the rates, corrections, exits and push. */
static gboolean build_on_parent(HyRegime *slide, gboolean is_felt) {
  HyRegime *parent = slide->parent;
  const HyPlan *plan = slide->plan;
  if (!hy_slide_build(parent) ||
      parent->n_nodes > MAX_NODES_FOR_REGIME + (gsize)MAX_COPIES * plan->n_own_nodes)
    return FALSE;
  const guint size = hy_graph_size(plan->graph);
  g_auto(Blend) blend = {0};
  blend_init(&blend, slide);
  slide->acts_on_others = is_felt || acts_on_others(parent, &blend);
  slide->is_coupled = slide->acts_on_others || parent->is_coupled;
  if (is_felt || !slide->acts_on_others || !hy_slide_solve_shares(slide)) {
    blend_parent(slide, &blend);
    slide->is_costly = slide->acts_on_others || parent->is_costly;
  }
  slide->push = hy_surface_restrict(slide->key.surface, plan->graph, slide->push);
  slide->n_nodes = hy_graph_size(plan->graph) - size;
  return TRUE;
}

gboolean hy_slide_build(HyRegime *slide) {
  if (slide->kinked_rates != NULL)
    return TRUE;
  HyPlan *plan = slide->plan;
  if (hy_slides_are_used_up(slide->parent))
    return FALSE;
  if (slide->rates == NULL) {
    slide->rates = g_new0(HyNode, plan->n_moving + 1);
    slide->corrections = g_new0(HyNode, plan->n_moving + 1);
  }
  /* Solving for the shares needs no parent. When the first of many slides ends, that spares all between. */
  const gboolean is_felt = slide->n_sliding > MAX_BUILT_IN_TURN && hy_slide_is_felt(slide);
  if (is_felt && hy_slide_solve_shares(slide)) {
    slide->acts_on_others = slide->is_coupled = TRUE;
    slide->push = hy_surface_restrict(slide->key.surface, plan->graph, slide->push);
  } else if (!build_on_parent(slide, is_felt)) {
    return FALSE;
  }
  if (slide->acts_on_others)
    hy_plan_share_tapes(plan, (HySurface *const *)slide->exits->pdata, slide->exits->len);
  for (const HyRegime *each = slide; each->parent != NULL; each = each->parent)
    if (each->key.surface->state != HY_NO_STATE)
      slide->rates[each->key.surface->state] = slide->corrections[each->key.surface->state] = HY_NODE_ZERO;
  slide->kinked_rates = g_memdup2(slide->rates, (plan->n_moving + 1) * sizeof(HyNode));
  list_constraints(slide);
  build_domain(slide);
  plan->n_slides_built++;
  hy_machine_catch_up(&plan->machine);
  return TRUE;
}

gboolean hy_slides_are_used_up(const HyRegime *regime) {
  const HyPlan *plan = regime->plan;
  return hy_graph_size(plan->graph) - plan->n_inherited_nodes > MAX_NODES ||
         (regime->is_coupled && (plan->n_taped - plan->n_inherited_taped) / TAPED_PER_NODE > MAX_NODES);
}

gboolean hy_slides_are_piled_up(const HyPlan *plan) {
  return g_hash_table_size(plan->free_flow->slides) > 0 &&
         MAX(hy_graph_size(plan->graph), plan->n_taped / TAPED_PER_NODE) >
             MAX_NODES_KEPT + (gsize)MAX_COPIES * plan->n_own_nodes;
}

HyRegime *hy_regime_slide(HyRegime *regime, const HySurface *surface, guint order) {
  const HySlideKey key = {surface, *hy_plan_level(regime->plan, surface), order};
  HyRegime *slide = g_hash_table_lookup(regime->slides, &key);
  if (slide != NULL || regime->n_sliding >= MAX_SLIDING)
    return slide;
  slide = hy_regime_new(regime->plan);
  slide->n_sliding = regime->n_sliding + 1;
  slide->parent = regime;
  slide->key = key;
  g_hash_table_insert(regime->slides, &slide->key, slide);
  return slide;
}
