#include "hy-regime.h"

#include "hy-jacobian.h"
#include "hy-walk.h"

#include <string.h>

/* Each coupled surface can double the size of f. */
#define MOST_NODES_FOR_SLIDING 20000000
#define MOST_SLIDING 256
#define MOST_NEWTON_STEPS 1000

typedef struct {
  const HySurface *surface;
  double level;
  guint order;
} SlideKey;

static guint hash_slide(gconstpointer key) {
  return g_direct_hash(((const SlideKey *)key)->surface);
}

static gboolean same_slide(gconstpointer x, gconstpointer y) {
  const SlideKey *a = x, *b = y;
  return a->surface == b->surface && a->level == b->level && a->order == b->order;
}

HyRegime *hy_regime_new(HyPlan *plan) {
  HyRegime *regime = g_new0(HyRegime, 1);
  regime->plan = plan;
  regime->exits = g_ptr_array_new_with_free_func((GDestroyNotify)hy_surface_free);
  regime->slides = g_hash_table_new_full(hash_slide, same_slide, g_free, (GDestroyNotify)hy_regime_free);
  return regime;
}

void hy_regime_free(HyRegime *regime) {
  g_hash_table_unref(regime->slides);
  hy_jacobian_free(regime->jacobian);
  for (guint i = 0; i < HY_MOST_JETS; i++)
    hy_tape_free(regime->jet_tapes[i]);
  hy_tape_free(regime->correction_tape);
  hy_derivative_free(regime->along_rates);
  hy_derivative_free(regime->along_kinked_rates);
  g_ptr_array_unref(regime->exits);
  g_free(regime->jets);
  g_free(regime->rates);
  g_free(regime->kinked_rates);
  g_free(regime->corrections);
  g_free(regime);
}

HyNode hy_regime_rate_of(HyRegime *regime, HyNode node) {
  const HyPlan *plan = regime->plan;
  if (G_UNLIKELY(regime->along_kinked_rates == NULL))
    regime->along_kinked_rates =
        hy_derivative_new(plan->graph, regime->kinked_rates, plan->n_moving, HY_NODE_ONE);
  return hy_derivative_of(regime->along_kinked_rates, node);
}

HyNode hy_regime_total_rate(HyRegime *regime) {
  const guint count = regime->total_rate == HY_NODE_ZERO ? regime->plan->n_moving : 0;
  for (guint i = 0; i < count; i++)
    regime->total_rate =
        hy_graph_binary(regime->plan->graph, HY_OP_ADD, regime->total_rate, regime->kinked_rates[i]);
  return regime->total_rate;
}

static void map_onto(HyGraph *graph, const HySurface *surface, HyNodeMap *map) {
  if (surface->edges != HY_EDGES_ZERO)
    return;
  hy_node_map_set(map, surface->left, surface->right);
  hy_node_map_set(map, surface->residual, HY_NODE_ZERO);
  hy_node_map_set(map, hy_graph_binary(graph, HY_OP_SUB, surface->right, surface->left), HY_NODE_ZERO);
}

HyNode hy_regime_restrict(const HyRegime *regime, const HySurface *surface, HyNode node) {
  HyGraph *graph = regime->plan->graph;
  g_auto(HyNodeMap) map = {0};
  map_onto(graph, surface, &map);
  return hy_graph_import(graph, graph, node, &map, NULL, NULL);
}

/* Expressions as they are on the two sides of a surface, and Filippov's mean of them. */
typedef struct {
  HyGraph *graph;
  HyNodeMap sides[2]; /* below, above */
  HyNode share_above;
} Blend;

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

static void add_exit(HyRegime *regime, HyNode residual) {
  HySurface *surface = hy_surface_new(regime->plan->graph, residual, HY_NODE_ZERO, HY_EDGES_ZERO);
  surface->roles = HY_ROLE_EXIT;
  g_ptr_array_add(regime->exits, surface);
}

static void blend_rates(HyRegime *slide, const HyRegime *regime, Blend *blend, HyNode distance) {
  HyGraph *graph = blend->graph;
  const guint n_moving = regime->plan->n_moving;
  slide->rates = g_new0(HyNode, n_moving + 1);
  slide->corrections = g_new0(HyNode, n_moving + 1);
  for (guint i = 0; i < n_moving; i++) {
    const HyNode earlier =
        regime->corrections != NULL ? mean_of(blend, regime->corrections[i]) : HY_NODE_ZERO;
    const HyNode back = hy_sparse_mul(graph, distance, step_across(blend, regime->kinked_rates[i]));
    slide->rates[i] = mean_of(blend, regime->kinked_rates[i]);
    slide->corrections[i] = hy_graph_binary(graph, HY_OP_ADD, earlier, back);
  }
}

static HyRegime *new_slide(HyRegime *regime, const SlideKey *key) {
  HyPlan *plan = regime->plan;
  HyGraph *graph = plan->graph;
  const HySurface *surface = key->surface;
  Blend blend = {graph};
  for (int side = 0; side < 2; side++) {
    hy_node_map_set(&blend.sides[side], surface->level, hy_graph_constant(graph, key->level + 2 * side - 1));
    if (key->order > 1)
      map_onto(graph, surface, &blend.sides[side]);
  }

  /* `kept` is the last derivative of the residual that does not step; sliding keeps it at 0. */
  HyNode kept = hy_graph_binary(graph, HY_OP_SUB, surface->residual,
                                hy_graph_constant(graph, hy_surface_edge(surface, key->level / 2)));
  for (guint order = 1; order < key->order; order++)
    kept = hy_regime_restrict(regime, surface, hy_regime_rate_of(regime, kept));
  const HyNode rate = hy_regime_rate_of(regime, kept);
  const HyNode push_up = on_side(&blend, 0, rate),
               push_down = hy_graph_unary(graph, HY_OP_NEG, on_side(&blend, 1, rate));
  const HyNode push = hy_graph_binary(graph, HY_OP_ADD, push_up, push_down);
  blend.share_above = hy_graph_binary(graph, HY_OP_DIV, push_up, push);

  HyRegime *slide = hy_regime_new(plan);
  slide->n_sliding = regime->n_sliding + 1;
  slide->push = hy_regime_restrict(regime, surface, push);
  blend_rates(slide, regime, &blend, hy_graph_binary(graph, HY_OP_DIV, kept, push));
  if (surface->state != HY_NO_STATE)
    slide->rates[surface->state] = slide->corrections[surface->state] = HY_NODE_ZERO;
  slide->kinked_rates = g_memdup2(slide->rates, (plan->n_moving + 1) * sizeof(HyNode));
  slide->in_flow_set = hy_graph_binary(graph, HY_OP_AND, on_side(&blend, 0, regime->in_flow_set),
                                       on_side(&blend, 1, regime->in_flow_set));
  slide->fault =
      hy_graph_binary(graph, HY_OP_MAX, on_side(&blend, 0, regime->fault), on_side(&blend, 1, regime->fault));
  for (guint i = 0; i < regime->exits->len; i++)
    add_exit(slide, mean_of(&blend, ((const HySurface *)g_ptr_array_index(regime->exits, i))->residual));
  add_exit(slide, push_up);
  add_exit(slide, push_down);
  hy_node_map_clear(&blend.sides[0]);
  hy_node_map_clear(&blend.sides[1]);
  hy_machine_catch_up(&plan->machine);
  return slide;
}

HyRegime *hy_regime_slide(HyRegime *regime, const HySurface *surface, guint order) {
  const SlideKey key = {surface, *hy_plan_level(regime->plan, surface), order};
  HyRegime *slide = g_hash_table_lookup(regime->slides, &key);
  if (slide != NULL || regime->n_sliding >= MOST_SLIDING ||
      hy_graph_size(regime->plan->graph) > MOST_NODES_FOR_SLIDING)
    return slide;
  slide = new_slide(regime, &key);
  g_hash_table_insert(regime->slides, g_memdup2(&key, sizeof key), slide);
  return slide;
}

const HyTape *hy_regime_jet_tape(HyRegime *regime, guint count) {
  if (G_LIKELY(regime->jet_tapes[count - 1] != NULL))
    return regime->jet_tapes[count - 1];
  HyPlan *plan = regime->plan;
  const guint n = plan->n_moving;
  if (regime->jets == NULL) {
    regime->jets = g_new0(HyNode, HY_MOST_JETS * n + 1);
    memcpy(regime->jets, regime->rates, n * sizeof(HyNode));
    regime->along_rates = hy_derivative_new(plan->graph, regime->rates, n, HY_NODE_ONE);
  }
  for (guint i = n; i < count * n; i++)
    regime->jets[i] = hy_derivative_of(regime->along_rates, regime->jets[i - n]);
  return regime->jet_tapes[count - 1] = hy_plan_compile(plan, regime->jets, count * n);
}

gboolean hy_regime_is_opaque(const HyRegime *regime) {
  for (guint i = 0; i < regime->plan->n_moving; i++)
    if (hy_graph_uses(regime->plan->graph, regime->rates[i]) & HY_USES_OPAQUE)
      return TRUE;
  return FALSE;
}

/* Newton's step from the machine's point, and its size. */
static double find_correction(HyRegime *regime, const double *tolerances, double *step) {
  HyPlan *plan = regime->plan;
  hy_machine_run(&plan->machine, regime->correction_tape);
  double size = 0;
  for (guint i = 0; i < plan->n_moving; i++) {
    step[i] = plan->machine.values[regime->corrections[i]];
    if (!isfinite(step[i]))
      return NAN;
    size = fmax(size, fabs(step[i]) / (tolerances[i] + 1e-12 * fabs(hy_plan_x(plan)[i])));
  }
  return size;
}

double hy_regime_correct(HyRegime *regime, const double *tolerances, void (*settle)(gpointer),
                         gpointer data) {
  HyPlan *plan = regime->plan;
  const guint n = plan->n_moving;
  if (regime->correction_tape == NULL)
    regime->correction_tape = hy_plan_compile(plan, regime->corrections, n);
  g_autofree double *room = g_new0(double, 3 * (gsize)n + 1);
  double *start = memcpy(room, hy_plan_x(plan), n * sizeof(double)), *step = room + n, *next = step + n;

  const double distance = find_correction(regime, tolerances, step);
  double size = distance, share = 1, taken = 0;
  for (guint round = 0; round < MOST_NEWTON_STEPS && !isnan(size); round++) {
    for (guint i = 0; i < n; i++)
      hy_plan_x(plan)[i] += (share - taken) * step[i];
    if (settle != NULL)
      settle(data);
    if (size <= 1)
      return distance;
    const double next_size = find_correction(regime, tolerances, next);
    /* A step after which the next is longer is cut back by half. Down an exponential they are all alike. */
    const gboolean is_better =
        next_size < (share == 1 ? 1.2 : 1) * size || (share < 1e-3 && !isnan(next_size));
    taken = is_better ? 0 : share;
    share = is_better ? 1 : share / 2;
    if (is_better) {
      size = next_size;
      memcpy(step, next, n * sizeof(double));
    }
  }
  memcpy(hy_plan_x(plan), start, n * sizeof(double));
  return NAN;
}
