#include "solve/plan/hy-plan.h"

#include "solve/plan/hy-lowering.h"
#include "solve/plan/hy-means.h"
#include "solve/plan/hy-vector-field.h"

#include <float.h>

/* With fewer surfaces, bounding each on its own is faster. */
#define MIN_SCREENED 16

static gboolean field_moves(const HyVectorField *field, guint slot) {
  return field->rates[slot] != HY_NODE_ZERO ||
         (field->corrections != NULL && field->corrections[slot] != HY_NODE_ZERO);
}

/* The first nodes of the graph, so that the states have neighbouring registers. */
static void add_inputs(HyPlan *plan, const HyVectorField *field, HyNode *states) {
  guint count = 0;
  for (int held = 0; held < 2; held++) {
    for (guint slot = 0; slot < plan->n_states; slot++)
      if (field_moves(field, slot) != held) {
        states[slot] = hy_graph_leaf(plan->graph, held ? HY_OP_HELD : HY_OP_STATE, count);
        plan->places[slot] = count++;
      }
    if (!held)
      plan->n_moving = count;
  }
  plan->time = hy_graph_time(plan->graph);
  plan->jump_count = hy_graph_jump_count(plan->graph);

  g_autofree HyNode *speeds = g_new(HyNode, plan->n_moving + 1);
  plan->first_speed = hy_graph_size(plan->graph);
  for (guint i = 0; i <= plan->n_moving; i++)
    speeds[i] = hy_graph_state(plan->graph, plan->n_states + i);
  plan->along_speeds = hy_derivative_new(plan->graph, speeds, plan->n_moving, speeds[plan->n_moving]);
}

static HyNode *lower_moving(const HyPlan *plan, HyLowering *lowering, const HyNode *nodes,
                            HyNode (*lower)(HyLowering *, HyNode)) {
  if (nodes == NULL)
    return NULL;
  HyNode *lowered = g_new0(HyNode, plan->n_moving + 1);
  for (guint slot = 0; slot < plan->n_states; slot++)
    if (plan->places[slot] < plan->n_moving)
      lowered[plan->places[slot]] = lower(lowering, nodes[slot]);
  return lowered;
}

static void lower_flow(HyPlan *plan, HyLowering *lowering, const HyVectorField *field) {
  HyRegime *regime = plan->averaging = plan->free_flow = hy_regime_new(plan);
  regime->in_flow_set = hy_lower(lowering, field->in_flow_set);
  regime->fault = hy_lower(lowering, field->rate_fault);
  regime->kinked_rates = lower_moving(plan, lowering, field->rates, hy_lower);
  regime->rates = lower_moving(plan, lowering, field->rates, hy_lower_smooth);
  regime->corrections = lower_moving(plan, lowering, field->corrections, hy_lower);
  plan->flow_set_fault = hy_lower(lowering, field->flow_set_fault);
  plan->is_algebraic = g_new0(gboolean, plan->n_states + 1);
  if (field->corrections == NULL)
    return;
  regime->n_constraints = field->n_constraints;
  regime->constraints = g_new(HyNode, field->n_constraints);
  for (guint k = 0; k < field->n_constraints; k++)
    regime->constraints[k] = hy_lower(lowering, field->constraints[k]);
  for (guint slot = 0; slot < plan->n_states; slot++)
    plan->is_algebraic[plan->places[slot]] = field->is_algebraic[slot];
  plan->pivots = g_new(HyNode, field->n_pivots);
  plan->n_pivots = field->n_pivots;
  for (guint k = 0; k < field->n_pivots; k++)
    plan->pivots[k] = hy_lower_smooth(lowering, field->pivots[k]);
  plan->pivot_tape = hy_tape_new(plan->graph, plan->pivots, plan->n_pivots);
}

static void give_role(const HyPlan *plan, const HyNode *roots, guint count, HyRoles role) {
  g_autoptr(GArray) reached = hy_graph_reach(plan->graph, roots, count);
  for (guint i = 0; i < reached->len; i++) {
    const HyNode node = g_array_index(reached, HyNode, i);
    if (hy_graph_op(plan->graph, node) == HY_OP_LEVEL)
      hy_plan_surface(plan, hy_graph_slot(plan->graph, node))->roles |= role;
  }
}

static void give_roles(const HyPlan *plan) {
  const HyRegime *flow = plan->free_flow;
  give_role(plan, (HyNode[]){flow->in_flow_set, plan->flow_set_fault, flow->fault}, 3, HY_ROLE_FLOW_SET);
  give_role(plan, (HyNode[]){plan->in_jump_set, plan->jump_set_fault}, 2, HY_ROLE_JUMP_SET);
  give_role(plan, (const HyNode *)plan->watched->data, plan->watched->len, HY_ROLE_JUMP_SET);
  give_role(plan, flow->corrections, flow->corrections != NULL ? plan->n_moving : 0, HY_ROLE_SWITCH);
  give_role(plan, flow->rates, plan->n_moving, HY_ROLE_KINK);
  for (guint i = plan->surfaces->len; i-- > 0;) {
    const HySurface *surface = hy_plan_surface(plan, i);
    if (surface->is_nested && surface->roles != 0)
      give_role(plan, &surface->residual, 1, surface->roles);
  }
}

void hy_jump_map_clear(gpointer data) {
  const HyJumpMap *map = data;
  g_free(map->states);
  g_free(map->values);
  hy_tape_unref(map->tape);
  hy_tape_unref(map->copy_tape);
}

static HyJumpMap lower_block(const HyPlan *plan, HyLowering *lowering, HyGraph *source,
                             const HyBlock *block) {
  HyJumpMap map = {
      .condition = hy_lower_at_jump(lowering, block->condition),
      .condition_fault = hy_lower_at_jump(lowering, hy_graph_needed_fault(source, &block->condition, 1)),
      .fault = hy_lower_at_jump(lowering, hy_graph_needed_fault(source, block->values, plan->n_states)),
      .states = g_new(guint, plan->n_states),
      .values = g_new(HyNode, plan->n_states),
  };
  HyUses uses = hy_graph_uses(source, block->condition);
  for (guint slot = 0; slot < plan->n_states; slot++) {
    const HyNode value = hy_lower_at_jump(lowering, block->values[slot]);
    uses |= hy_graph_uses(source, block->values[slot]);
    if (value != HY_FIRST_STATE_NODE + plan->places[slot]) {
      map.states[map.count] = plan->places[slot];
      map.values[map.count++] = value;
    }
  }
  map.states = g_renew(guint, map.states, map.count);
  map.values = g_renew(HyNode, map.values, map.count);
  map.tape = hy_tape_new(plan->graph, map.values, map.count);
  map.is_repeatable = !(uses & (HY_USES_JUMP_COUNT | HY_USES_RANDOM));
  return map;
}

static GArray *lower_blocks(const HyPlan *plan, HyLowering *lowering, HyGraph *source,
                            const GPtrArray *blocks) {
  GArray *maps = g_array_new(FALSE, FALSE, sizeof(HyJumpMap));
  g_array_set_clear_func(maps, hy_jump_map_clear);
  HyUses earlier_uses = 0;
  for (guint i = 0; i < blocks->len && hy_graph_may_work(source, plan->n_states); i++) {
    const HyBlock *block = g_ptr_array_index(blocks, i);
    HyJumpMap map = lower_block(plan, lowering, source, block);
    /* An earlier block whose condition reads j may yet take over. */
    map.is_repeatable &= !(earlier_uses & HY_USES_JUMP_COUNT);
    earlier_uses |= hy_graph_uses(source, block->condition);
    g_array_append_val(maps, map);
  }
  return maps;
}

static HyNode watch(HyPlan *plan, HyLowering *lowering, HyNode node) {
  const HyNode lowered = hy_lower_in_jump_set(lowering, node);
  g_array_append_val(plan->watched, lowered);
  return lowered;
}

/* Their comparisons get surfaces, as those of D do. A last value needs none: see lower_last_values(). */
static void lower_stops_and_measures(HyPlan *plan, HyLowering *lowering, HyGraph *source,
                                     const HySystem *system) {
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint i = 0; i < system->stops->len; i++) {
    const HyNode condition = g_array_index(system->stops, HyStop, i).condition,
                 lowered = watch(plan, lowering, condition);
    g_array_append_val(plan->stops, lowered);
    g_array_append_val(all, condition);
  }
  for (guint i = 0; i < system->measures->len; i++) {
    const HyMeasureDefinition *measure = &g_array_index(system->measures, HyMeasureDefinition, i);
    const HyNode lowered =
        measure->aggregate != HY_AGGREGATE_LAST ? watch(plan, lowering, measure->value) : HY_NODE_ZERO;
    g_array_append_val(plan->measures, lowered);
    g_array_append_val(all, measure->value);
  }
  if (all->len > 0)
    plan->watched_fault =
        watch(plan, lowering, hy_graph_needed_fault(source, (const HyNode *)all->data, all->len));
}

static void lower_last_values(HyPlan *plan, HyLowering *lowering, const HySystem *system) {
  for (guint i = 0; i < system->measures->len; i++) {
    const HyMeasureDefinition *measure = &g_array_index(system->measures, HyMeasureDefinition, i);
    HyNode *value = &g_array_index(plan->measures, HyNode, i);
    if (measure->aggregate == HY_AGGREGATE_LAST)
      *value = hy_lower_at_jump(lowering, measure->value);
    plan->has_means |= measure->aggregate != HY_AGGREGATE_TIME && hy_lowering_reads_switch(lowering, *value);
  }
}

static void lower_outputs(HyPlan *plan, HyLowering *lowering, const HySystem *system) {
  gboolean has_switch = FALSE;
  for (guint i = 0; i < plan->surfaces->len; i++) {
    has_switch |= (hy_plan_surface(plan, i)->roles & HY_ROLE_SWITCH) != 0;
    plan->has_means |= hy_plan_surface(plan, i)->is_averaged;
  }
  for (guint i = 0; has_switch && i < hy_variables_slot_count(&system->outputs); i++) {
    const HyNode lowered = hy_lower_output(lowering, g_array_index(system->outputs.nodes, HyNode, i));
    const HyNode output = hy_lowering_reads_switch(lowering, lowered) ? lowered : HY_NODE_NONE;
    g_array_append_val(plan->outputs, output);
    plan->has_means |= output != HY_NODE_NONE;
  }
}

static void make_screen(HyPlan *plan) {
  g_autoptr(GPtrArray) screened = g_ptr_array_new();
  g_autoptr(GArray) residuals = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint i = 0; i < plan->surfaces->len; i++) {
    HySurface *surface = hy_plan_surface(plan, i);
    if (surface->state != HY_NO_STATE || surface->edges != HY_EDGES_ZERO ||
        (hy_graph_uses(plan->graph, surface->residual) & (HY_USES_LEVEL | HY_USES_OPAQUE)))
      continue;
    g_ptr_array_add(screened, surface);
    g_array_append_val(residuals, surface->residual);
  }
  if (screened->len < MIN_SCREENED)
    return;
  for (guint i = 0; i < screened->len; i++)
    ((HySurface *)screened->pdata[i])->is_screened = TRUE;
  plan->screen = hy_tape_new(plan->graph, (const HyNode *)residuals->data, residuals->len);
  plan->screened = g_steal_pointer(&screened);
}

HyPlan *hy_plan_new(const HySystem *system, const HyInputs *inputs, HyWatchdog *watchdog) {
  g_auto(HyVectorField) field;
  if (!hy_vector_field_init(&field, system, inputs, watchdog))
    return NULL;
  HyPlan *plan = g_new0(HyPlan, 1);
  plan->graph = hy_graph_new();
  hy_graph_watch(plan->graph, watchdog);
  hy_graph_adopt_faults(plan->graph, field.graph);
  plan->tapes = g_ptr_array_new_with_free_func((GDestroyNotify)hy_tape_unref);
  plan->surfaces = g_ptr_array_new_with_free_func((GDestroyNotify)hy_surface_free);
  plan->n_parameters = inputs->n_parameters;
  plan->clocks = g_array_new(FALSE, FALSE, sizeof(HyClock));
  plan->stops = g_array_new(FALSE, FALSE, sizeof(HyNode));
  plan->measures = g_array_new(FALSE, FALSE, sizeof(HyNode));
  plan->watched = g_array_new(FALSE, FALSE, sizeof(HyNode));
  plan->outputs = g_array_new(FALSE, FALSE, sizeof(HyNode));
  plan->n_states = field.n_states;
  plan->places = g_new0(guint, field.n_states);
  plan->mass_is_too_large = field.mass_is_too_large;
  plan->has_flow = system->blocks[HY_BLOCK_FLOW]->len > 0;

  g_autofree HyNode *states = g_new(HyNode, field.n_states);
  add_inputs(plan, &field, states);
  g_autoptr(HyLowering) lowering = hy_lowering_new(plan->graph, &field, states, plan->surfaces, plan->clocks);
  lower_flow(plan, lowering, &field);
  give_role(plan, plan->free_flow->kinked_rates, plan->n_moving, HY_ROLE_SWITCH);
  hy_lowering_note_rates(lowering, plan->free_flow->kinked_rates, plan->n_moving);
  hy_lowering_average(lowering, HY_READS_RATE);
  plan->in_jump_set = hy_lower_in_jump_set(lowering, field.in_jump_set);
  plan->jump_set_fault = hy_lower_in_jump_set(lowering, field.jump_set_fault);
  hy_lowering_average(lowering, HY_READS_SWITCH);
  lower_stops_and_measures(plan, lowering, field.graph, system);
  give_roles(plan);
  lower_last_values(plan, lowering, system);
  hy_lowering_average(lowering, HY_READS_RATE);
  plan->jumps = lower_blocks(plan, lowering, field.graph, system->blocks[HY_BLOCK_JUMP]);
  plan->zenos = lower_blocks(plan, lowering, field.graph, system->blocks[HY_BLOCK_ZENO]);
  lower_outputs(plan, lowering, system);
  hy_plan_find_copies(plan, system, states);
  hy_plan_find_timetables(plan);
  make_screen(plan);
  plan->n_own_nodes = hy_graph_size(plan->graph);
  return plan;
}

void hy_plan_free(HyPlan *plan) {
  if (plan == NULL)
    return;
  hy_regime_free(plan->free_flow);
  g_array_unref(plan->jumps);
  g_array_unref(plan->zenos);
  g_array_unref(plan->clocks);
  g_array_unref(plan->stops);
  g_array_unref(plan->measures);
  g_array_unref(plan->watched);
  g_array_unref(plan->outputs);
  g_ptr_array_unref(plan->surfaces);
  g_ptr_array_unref(plan->tapes);
  g_clear_pointer(&plan->screened, g_ptr_array_unref);
  hy_tape_unref(plan->screen);
  hy_derivative_free(plan->along_speeds);
  hy_machine_clear(&plan->machine);
  hy_graph_free(plan->graph);
  g_free(plan->places);
  g_free(plan->is_algebraic);
  g_free(plan->pivots);
  hy_tape_unref(plan->pivot_tape);
  g_free(plan);
}

void hy_plan_bind(HyPlan *plan, const double *parameters) {
  hy_regime_average_surfaces(plan->free_flow);
  plan->n_inherited_nodes = hy_graph_size(plan->graph) - plan->n_own_nodes;
  plan->n_inherited_taped = plan->n_taped;
  hy_machine_bind(&plan->machine, plan->graph, parameters);
  hy_machine_keep_bounds(&plan->machine);
}

void hy_plan_forget(HyPlan *plan) {
  plan->n_forgettings++;
  hy_regime_average_surfaces(plan->free_flow);
  hy_regime_forget(plan->free_flow);
  for (guint i = 0; i < plan->surfaces->len; i++)
    hy_surface_forget(hy_plan_surface(plan, i));
  hy_derivative_forget(plan->along_speeds);
  g_ptr_array_set_size(plan->tapes, 0);
  hy_graph_truncate(plan->graph, plan->n_own_nodes);
  plan->machine.size = plan->n_own_nodes;
  plan->n_taped = plan->n_inherited_taped = plan->n_inherited_nodes = plan->n_slides_built = 0;
}

HyTape *hy_plan_compile(HyPlan *plan, const HyNode *roots, guint count) {
  hy_machine_catch_up(&plan->machine);
  HyTape *tape = hy_tape_new(plan->graph, roots, count);
  plan->n_taped += tape->length;
  return tape;
}

static HyTape **place_of_tape(HyPlan *plan, HyNode node) {
  if (G_UNLIKELY(node >= plan->tapes->len))
    g_ptr_array_set_size(plan->tapes, (gint)hy_graph_size(plan->graph));
  return (HyTape **)&plan->tapes->pdata[node];
}

const HyTape *hy_plan_add_tape(HyPlan *plan, HyNode node) {
  HyTape *tape = hy_plan_compile(plan, &node, 1);
  return *place_of_tape(plan, node) = tape;
}

void hy_plan_share_tapes(HyPlan *plan, HySurface *const *surfaces, guint count) {
  g_autoptr(GPtrArray) group = g_ptr_array_new();
  g_autofree HyNode *roots = g_new0(HyNode, count);
  for (guint i = 0; i < count; i++)
    if (surfaces[i]->needs_run && *place_of_tape(plan, surfaces[i]->residual) == NULL) {
      roots[group->len] = surfaces[i]->residual;
      surfaces[i]->group = g_ptr_array_ref(group);
      g_ptr_array_add(group, surfaces[i]);
    }
  g_autoptr(HyTape) tape = hy_plan_compile(plan, roots, group->len);
  for (guint i = 0; i < group->len; i++)
    if (*place_of_tape(plan, roots[i]) == NULL)
      *place_of_tape(plan, roots[i]) = hy_tape_ref(tape);
}

void hy_plan_load_box(HyPlan *plan, const HyTape *tape, const double *widths, double slack) {
  HyMachine *machine = &plan->machine;
  for (guint i = 0; i < tape->n_inputs; i++) {
    const HyNode input = tape->inputs[i];
    const double value = machine->values[input];
    const guint state = input - HY_FIRST_STATE_NODE;
    double width = 0;
    if (state < plan->n_moving)
      width = (widths != NULL ? widths[state] : 0) + slack * fabs(value);
    else if (input == plan->time)
      width = (widths != NULL ? widths[plan->n_moving] : 0) + MIN(slack, 4 * DBL_EPSILON) * fabs(value);
    machine->bounds[input] = hy_bounds_around(value, width);
  }
}

HyBounds hy_plan_enclose(HyPlan *plan, HyNode node, const double *widths, double slack) {
  const HyTape *tape = hy_plan_tape(plan, node);
  hy_plan_load_box(plan, tape, widths, slack);
  hy_machine_enclose(&plan->machine, tape);
  return plan->machine.bounds[node];
}

double hy_plan_noise(HyPlan *plan, const HySurface *surface) {
  hy_plan_residual(plan, surface);
  const double *values = plan->machine.values;
  const double of_sides = DBL_EPSILON * fmax(fabs(values[surface->left]), fabs(values[surface->right]));
  if (surface->state != HY_NO_STATE)
    return of_sides;
  const HyBounds bounds = hy_plan_enclose(plan, surface->residual, NULL, DBL_EPSILON);
  const double width = bounds.high - bounds.low;
  return isfinite(width + of_sides) ? of_sides + width / 2 : 0;
}

static void compile_slopes(HyPlan *plan, HySurface *const *surfaces, gsize count) {
  g_autofree HyNode *roots = g_new(HyNode, 2 * count);
  for (gsize i = 0; i < count; i++) {
    roots[i] = surfaces[i]->residual;
    roots[count + i] = surfaces[i]->slope = hy_derivative_of(plan->along_speeds, surfaces[i]->residual);
  }
  g_autoptr(HyTape) tape = hy_plan_compile(plan, roots, 2 * count);
  for (gsize i = 0; i < count; i++)
    surfaces[i]->slope_tape = hy_tape_ref(tape);
}

const HyTape *hy_plan_slope_tape(HyPlan *plan, HySurface *surface) {
  if (G_LIKELY(surface->slope_tape != NULL))
    return surface->slope_tape;
  if (surface->group != NULL)
    compile_slopes(plan, (HySurface *const *)surface->group->pdata, surface->group->len);
  else
    compile_slopes(plan, &surface, 1);
  return surface->slope_tape;
}

void hy_plan_nudge(HyPlan *plan, HySurface *surface, double share, const double *widths) {
  const HyTape *tape = hy_plan_slope_tape(plan, surface);
  double *x = hy_plan_x(plan), *speeds = &plan->machine.values[plan->first_speed];
  for (guint i = 0; i <= plan->n_moving; i++)
    speeds[i] = 0;
  for (guint i = 0; i < tape->n_inputs; i++) {
    const guint state = tape->inputs[i] - plan->first_speed;
    if (state >= plan->n_moving)
      continue;
    speeds[state] = 1;
    hy_machine_run(&plan->machine, tape);
    const double slope = plan->machine.values[surface->slope];
    speeds[state] = 0;
    x[state] += ((slope > 0) - (slope < 0)) * share * widths[state];
  }
}
