#include "solve/event/hy-watch.h"

#include "solve/plan/hy-means.h"
#include "solve/plan/hy-slide.h"

#include <string.h>

/* No step drifts by this many widths of its errors, of which a state that has decayed keeps this share. */
#define MAX_DRIFT 8
#define STEP_DRIFT 1e-6

void hy_watch_init(HyWatch *watch, HySolutionPoint *point) {
  *watch = (HyWatch){
      .point = point,
      .set = watch->sets,
      .widths = g_new0(double, point->plan->n_moving + 1),
      .actives = g_array_new(FALSE, FALSE, sizeof(HyActiveSurface)),
      .stack = g_array_new(FALSE, FALSE, sizeof(HyNode)),
      .marks = g_array_new(FALSE, TRUE, sizeof(guint)),
  };
  for (guint i = 0; i < G_N_ELEMENTS(watch->sets); i++)
    watch->sets[i] = (HyWatchSet){NULL, g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(double)),
                                  g_new0(double, point->plan->n_states - point->plan->n_moving + 1)};
}

void hy_watch_clear(HyWatch *watch) {
  for (HyWatchSet *set = watch->sets; set < watch->sets + G_N_ELEMENTS(watch->sets); set++) {
    g_clear_pointer(&set->surfaces, g_ptr_array_unref);
    g_clear_pointer(&set->levels, g_array_unref);
    g_free(set->held);
  }
  g_clear_pointer(&watch->actives, g_array_unref);
  g_clear_pointer(&watch->stack, g_array_unref);
  g_clear_pointer(&watch->marks, g_array_unref);
  g_free(watch->widths);
  g_free(watch->functions);
}

static gsize held_size(const HyPlan *plan) {
  return (plan->n_states - plan->n_moving) * sizeof(double);
}

static gboolean is_current(const HySolutionPoint *point, const HyWatchSet *set, const HyRegime *regime) {
  const HyPlan *plan = point->plan;
  if (set->regime != regime || set->edition != point->near.edition || (set->reads_j && set->j != point->j) ||
      memcmp(set->held, point->x + plan->n_moving, held_size(plan)) != 0)
    return FALSE;
  for (guint i = 0; i < set->surfaces->len; i++)
    if (*hy_plan_level(plan, g_ptr_array_index(set->surfaces, i)) != g_array_index(set->levels, double, i))
      return FALSE;
  return TRUE;
}

void hy_watch_forget(HyWatch *watch) {
  for (guint i = 0; i < G_N_ELEMENTS(watch->sets); i++)
    watch->sets[i].regime = NULL;
  watch->oldest = 0;
  watch->is_chosen = FALSE;
}

void hy_watch_recall(HyWatch *watch, const HyRegime *regime) {
  watch->is_chosen = watch->is_chosen && is_current(watch->point, watch->set, regime);
  /* Only the free flow is sure to outlast its sets. */
  for (guint i = 0; !watch->is_chosen && regime->parent == NULL && i < G_N_ELEMENTS(watch->sets); i++)
    if (is_current(watch->point, &watch->sets[i], regime)) {
      watch->set = &watch->sets[i];
      watch->is_chosen = TRUE;
    }
}

static gboolean reads_level(const HyPlan *plan, HyNode node) {
  return (hy_graph_uses(plan->graph, node) & HY_USES_LEVEL) != 0;
}

static HyNode operand_of(const HyWatch *watch, HyNode node, guint which) {
  return hy_neighbourhood_stand_in(&watch->point->near,
                                   hy_graph_operand(watch->point->plan->graph, node, which));
}

static void visit(HyWatch *watch, HyNode node) {
  node = hy_neighbourhood_stand_in(&watch->point->near, node);
  if (G_UNLIKELY(node >= watch->marks->len))
    g_array_set_size(watch->marks, hy_graph_size(watch->point->plan->graph));
  if (!reads_level(watch->point->plan, node) || g_array_index(watch->marks, guint, node) == watch->mark)
    return;
  g_array_index(watch->marks, guint, node) = watch->mark;
  g_array_append_val(watch->stack, node);
}

static void visit_evaluated(HyWatch *watch, HyNode node) {
  watch->set->reads_j |= (hy_graph_uses(watch->point->plan->graph, node) & HY_USES_JUMP_COUNT) != 0;
  visit(watch, node);
}

/* Evaluates the node first, since the walk follows the values. */
static void visit_root(HyWatch *watch, HyNode node) {
  if (reads_level(watch->point->plan, node))
    hy_neighbourhood_value(&watch->point->near, node);
  visit_evaluated(watch, node);
}

/* One run serves all the exits that share a tape. */
static void visit_exits(HyWatch *watch, const GPtrArray *exits) {
  const GPtrArray *evaluated = NULL;
  for (guint i = 0; i < exits->len; i++) {
    const HySurface *surface = g_ptr_array_index(exits, i);
    if (surface->group != NULL && surface->group == evaluated) {
      visit_evaluated(watch, surface->residual);
    } else {
      visit_root(watch, surface->residual);
      if (reads_level(watch->point->plan, surface->residual))
        evaluated = surface->group;
    }
  }
}

static void add_surface(HyWatch *watch, HySurface *surface) {
  g_ptr_array_add(watch->set->surfaces, surface);
  g_array_append_vals(watch->set->levels, hy_plan_level(watch->point->plan, surface), 1);
  if (surface->is_nested)
    visit_root(watch, surface->residual);
}

/* Visits only the operands that fix the node's value, if it is a choice. Returns whether it was one. */
static gboolean visit_deciding(HyWatch *watch, HyNode node) {
  const HyPlan *plan = watch->point->plan;
  const HyGraph *graph = plan->graph;
  const double *values = plan->machine.values;
  const HyOp op = hy_graph_op(graph, node);
  if (op != HY_OP_AND && op != HY_OP_OR && op != HY_OP_SELECT && op != HY_OP_LOOKUP)
    return FALSE;
  const HyNode a = operand_of(watch, node, 0), b = operand_of(watch, node, 1);
  if (op == HY_OP_SELECT || op == HY_OP_LOOKUP) {
    if (hy_node_moves(graph, a))
      return FALSE;
    const HyNode chosen = op == HY_OP_LOOKUP ? hy_graph_looked_up(graph, node, values[a])
                                             : hy_graph_operand(graph, node, values[a] != 0 ? 1 : 2);
    visit(watch, a);
    if (chosen != HY_NODE_NONE)
      visit(watch, chosen);
    return TRUE;
  }
  const double decisive = op == HY_OP_OR;
  if (hy_node_moves(graph, node) || values[node] != decisive)
    return FALSE;
  const gboolean takes_b = values[a] != decisive || (values[b] == decisive && !reads_level(plan, b));
  visit(watch, takes_b ? b : a);
  return TRUE;
}

static void walk(HyWatch *watch) {
  const HyPlan *plan = watch->point->plan;
  while (watch->stack->len > 0) {
    const HyNode node = g_array_index(watch->stack, HyNode, --watch->stack->len);
    if (hy_graph_op(plan->graph, node) == HY_OP_LEVEL)
      add_surface(watch, hy_plan_surface(plan, hy_graph_slot(plan->graph, node)));
    else if (!visit_deciding(watch, node))
      for (guint i = hy_graph_operand_count(plan->graph, node); i-- > 0;)
        visit(watch, hy_graph_operand(plan->graph, node, i));
  }
}

void hy_watch_choose(HyWatch *watch, HyRegime *regime) {
  HyPlan *plan = watch->point->plan;
  watch->set = &watch->sets[watch->oldest++ % G_N_ELEMENTS(watch->sets)];
  watch->is_chosen = TRUE;
  watch->set->regime = regime;
  watch->set->j = watch->point->j;
  watch->set->edition = watch->point->near.edition;
  watch->set->reads_j = FALSE;
  memcpy(watch->set->held, watch->point->x + plan->n_moving, held_size(plan));
  watch->set->surfaces->len = watch->set->levels->len = 0;
  const HyTape *rates = hy_regime_jet_tape(regime, 1);
  watch->mark++;

  hy_machine_run(&plan->machine, rates);
  if (regime->corrections != NULL)
    hy_regime_run_corrections(regime);
  for (guint i = 0; i < plan->n_moving; i++) {
    visit_evaluated(watch, regime->rates[i]);
    if (regime->corrections != NULL)
      visit_evaluated(watch, regime->corrections[i]);
  }
  visit_exits(watch, regime->exits);
  visit_root(watch, regime->in_flow_set);
  visit_root(watch, regime->fault);
  visit_root(watch, plan->flow_set_fault);
  if (watch->watches_jump_set) {
    watch->set->is_in_jump_set = hy_neighbourhood_value(&watch->point->near, plan->in_jump_set) != 0;
    visit_evaluated(watch, plan->in_jump_set);
    visit_root(watch, plan->jump_set_fault);
  }
  for (guint i = 0; i < plan->watched->len; i++) {
    const HyNode node = g_array_index(plan->watched, HyNode, i);
    visit_root(watch, node);
    if (plan->has_means)
      visit_root(watch, hy_regime_mean(regime, node));
  }
  walk(watch);
}

static void add_function(HyWatch *watch, HySurface *surface, double level, double edge, int side) {
  HyPlan *plan = watch->point->plan;
  HyContact *contact = hy_point_contact(watch->point, surface);
  const double gap = side * (hy_plan_residual(plan, surface) - edge);
  const gboolean may_be_on = contact->level == level || surface->is_nested;
  const gboolean is_in_doubt = contact->is_pinned && contact->doubt > 0 && gap <= contact->doubt;
  const gboolean is_masked = side != 0 && (!(gap > 0) || is_in_doubt ||
                                           (may_be_on && hy_point_level(watch->point, surface) == level));
  HyEventFunction *function = &watch->functions[watch->n_functions++];
  *function = (HyEventFunction){surface, edge, level, side, is_masked, is_masked};
  if (G_LIKELY(!is_masked))
    return;
  watch->has_masks = TRUE;
  if (!may_be_on)
    contact->order = 0;
  if (is_in_doubt || (may_be_on && contact->doubt > 0)) {
    function->doubt = function->noise = fmax(contact->doubt, -gap);
  } else {
    /* A start just beyond the edge is taken as on it. */
    function->edge += side * fmin(gap, 0);
  }
  function->noise += HY_ERROR_MARGIN * hy_plan_noise(plan, surface);
}

/* For a surface that the flow runs along. A smooth residual that is 0 for a while is 0 for good, so only its
 * drift is checked; one with kinks gets an event function on either side. */
static gboolean is_active(const HyWatch *watch, HySurface *surface) {
  const HyContact *contact = hy_point_contact(watch->point, surface);
  return contact->is_sliding || contact->is_redundant ||
         !hy_surface_has_kinks(surface, watch->point->plan->graph);
}

static void add_functions(HyWatch *watch, HySurface *surface, double level) {
  if (G_LIKELY(surface->edges == HY_EDGES_ZERO && level != 0)) {
    add_function(watch, surface, 0, 0, (level > 0) - (level < 0));
  } else if (isnan(level)) {
    add_function(watch, surface, 0, 0, 0);
  } else if (hy_level_is_edge(level)) {
    for (int side = -1; side <= 1 && !is_active(watch, surface); side += 2)
      add_function(watch, surface, level, hy_surface_edge(surface, level / 2), side);
  } else if (fabs(level) < 0x1p52) {
    for (int side = -1; side <= 1; side += 2) {
      const double edge = hy_surface_edge(surface, (level - side) / 2);
      if (isfinite(edge))
        add_function(watch, surface, level - side, edge, side);
    }
  }
}

/* Exits that share a tape are bounded by one run of it. Only those near their edge need more. */
static void add_exits(HyWatch *watch, const GPtrArray *exits) {
  HyPlan *plan = watch->point->plan;
  const GPtrArray *enclosed = NULL;
  for (guint i = 0; i < exits->len; i++) {
    HySurface *surface = g_ptr_array_index(exits, i);
    if (surface->group != NULL && surface->group != enclosed) {
      hy_plan_value(plan, surface->residual);
      hy_plan_enclose(plan, surface->residual, watch->point->widths, 0);
      enclosed = surface->group;
    }
    const HyBounds *bounds = surface->group != NULL ? &plan->machine.bounds[surface->residual] : NULL;
    if (bounds != NULL && bounds->flaws == 0 && bounds->low > 0) {
      watch->functions[watch->n_functions++] = (HyEventFunction){surface, .side = 1};
    } else {
      add_functions(watch, surface, 1);
      enclosed = NULL;
    }
  }
}

/* The last event functions are those of the exits, two for each slide, which have just been evaluated. */
static void mark_marginal_exits(HyWatch *watch) {
  const HyRegime *regime = watch->set->regime;
  const guint count = regime->exits->len;
  if (count == 0)
    return;
  HyEventFunction *functions = &watch->functions[watch->n_functions - count];
  const double *values = regime->plan->machine.values;
  for (guint i = 0; i < count; i++) {
    const double gap = values[functions[i].surface->left];
    const double push = gap + values[functions[i ^ 1].surface->left];
    if (!isfinite(push) || !(fabs(gap) < HY_SHARE_ROUNDING * push))
      continue;
    functions[i].push = push;
    if (regime->is_coupled) {
      functions[i].is_masked = functions[i].was_masked = TRUE;
      functions[i].noise = fmax(functions[i].noise, HY_SHARE_ROUNDING * push);
    }
  }
}

void hy_watch_start(HyWatch *watch) {
  HyPlan *plan = watch->point->plan;
  const GPtrArray *exits = watch->set->regime->exits, *unsure = watch->point->unsure;
  const guint room = 2 * watch->set->surfaces->len + exits->len;
  if (room > watch->function_room) {
    watch->function_room = room;
    watch->functions = g_renew(HyEventFunction, watch->functions, room);
  }
  watch->n_functions = watch->actives->len = 0;
  watch->has_masks = FALSE;
  for (guint i = 0; i < watch->set->surfaces->len; i++) {
    HySurface *surface = g_ptr_array_index(watch->set->surfaces, i);
    const HyContact *contact = hy_point_contact(watch->point, surface);
    const double level = g_array_index(watch->set->levels, double, i);
    if (G_LIKELY((surface->is_plain || contact->clear_side != 0) && !contact->is_pinned &&
                 fabs(contact->level) == 1))
      watch->functions[watch->n_functions++] = (HyEventFunction){surface, .side = (int)level};
    else if (!contact->is_redundant)
      add_functions(watch, surface, level);
  }
  add_exits(watch, exits);
  mark_marginal_exits(watch);
  g_assert(watch->n_functions <= watch->function_room);

  for (guint i = 0; i < unsure->len; i++) {
    HySurface *surface = g_ptr_array_index(unsure, i);
    const HyContact *contact = hy_point_contact(watch->point, surface);
    const double level = contact->is_redundant ? contact->level : *hy_plan_level(plan, surface);
    if (surface->roles == 0 || !hy_level_is_edge(level) || !is_active(watch, surface))
      continue;
    const HyActiveSurface active = {surface, level, hy_plan_residual(plan, surface)};
    g_array_append_val(watch->actives, active);
  }
}

/* Bounds on a node where each state may be off by its tolerance, and by this share of all that it has been.
 */
static HyBounds enclose_drifted(HyWatch *watch, HyNode node, double share) {
  const HyTolerance *tolerance = watch->point->tolerance;
  const HyTape *tape = hy_plan_tape(watch->point->plan, node);
  for (guint k = 0; k < tape->n_inputs && tape->inputs[k] - HY_FIRST_STATE_NODE < tolerance->n; k++) {
    const guint i = tape->inputs[k] - HY_FIRST_STATE_NODE;
    watch->widths[i] = tolerance->errors[i] + share * tolerance->reltol * tolerance->peaks[i];
  }
  return hy_plan_enclose(watch->point->plan, node, watch->widths, HY_RATE_ROUNDING);
}

/* Drift alone is no departure: the residual's own derivative must be clearly not 0, or else its change. */
static gboolean has_left(HyWatch *watch, const HySurface *surface, double change) {
  const double noise = hy_point_contact(watch->point, surface)->rate_noise;
  const HyBounds rate = enclose_drifted(watch, hy_regime_rate_of(watch->set->regime, surface->residual),
                                        hy_tolerance_drift(watch->point->tolerance));
  if (isfinite(rate.high - rate.low) && (change > 0 ? rate.low : -rate.high) > noise)
    return TRUE;
  const HyBounds residual = enclose_drifted(watch, surface->residual, STEP_DRIFT);
  return noise == 0 && (fabs(change) > MAX_DRIFT * (residual.high - residual.low) ||
                        !isfinite(residual.high - residual.low));
}

gboolean hy_watch_find_leavers(HyWatch *watch) {
  gboolean is_found = FALSE;
  for (guint i = 0; i < watch->actives->len; i++) {
    HyActiveSurface *active = &g_array_index(watch->actives, HyActiveSurface, i);
    const double residual = hy_plan_residual(watch->point->plan, active->surface),
                 change = residual - active->residual;
    active->residual = residual;
    if (change == 0 || hy_point_contact(watch->point, active->surface)->is_sliding ||
        !(isnan(change) || has_left(watch, active->surface, change)))
      continue;
    active->level += isnan(change) ? change : copysign(1, change);
    is_found = TRUE;
  }
  return is_found;
}

void hy_watch_pin_active(HyWatch *watch) {
  for (guint i = 0; i < watch->actives->len; i++) {
    const HyActiveSurface *active = &g_array_index(watch->actives, HyActiveSurface, i);
    hy_point_pin(watch->point, active->surface, active->level);
  }
}

void hy_watch_release(HyWatch *watch) {
  for (guint i = 0; watch->has_masks && i < watch->n_functions; i++) {
    const HyEventFunction *function = &watch->functions[i];
    if (function->was_masked && !function->is_masked) {
      hy_point_contact(watch->point, function->surface)->is_pinned = FALSE;
      hy_point_contact(watch->point, function->surface)->doubt = 0;
    }
  }
}
