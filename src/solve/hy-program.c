#include "hy-program.h"

#include "hy-field.h"
#include "hy-lowering.h"
#include "hy-regime.h"

#include <float.h>

static gboolean field_moves(const HyField *field, guint slot) {
  return field->rates[slot] != HY_NODE_ZERO ||
         (field->corrections != NULL && field->corrections[slot] != HY_NODE_ZERO);
}

/* The first nodes of the graph, so that the states have neighbouring registers. */
static void add_inputs(HyProgram *program, const HyField *field, HyNode *states) {
  guint count = 0;
  for (int held = 0; held < 2; held++) {
    for (guint slot = 0; slot < program->n_states; slot++)
      if (field_moves(field, slot) != held) {
        states[slot] = hy_graph_leaf(program->graph, held ? HY_OP_HELD : HY_OP_STATE, count);
        program->places[slot] = count++;
      }
    if (!held)
      program->n_moving = count;
  }
  program->time = hy_graph_time(program->graph);
  program->jump_count = hy_graph_jump_count(program->graph);

  g_autofree HyNode *speeds = g_new(HyNode, program->n_moving + 1);
  program->first_speed = hy_graph_size(program->graph);
  for (guint i = 0; i <= program->n_moving; i++)
    speeds[i] = hy_graph_state(program->graph, program->n_states + i);
  program->along_speeds =
      hy_derivative_new(program->graph, speeds, program->n_moving, speeds[program->n_moving]);
}

static HyNode *lower_moving(const HyProgram *program, HyLowering *lowering, const HyNode *nodes,
                            HyNode (*lower)(HyLowering *, HyNode)) {
  if (nodes == NULL)
    return NULL;
  HyNode *lowered = g_new0(HyNode, program->n_moving + 1);
  for (guint slot = 0; slot < program->n_states; slot++)
    if (program->places[slot] < program->n_moving)
      lowered[program->places[slot]] = lower(lowering, nodes[slot]);
  return lowered;
}

static void lower_flow(HyProgram *program, HyLowering *lowering, const HyField *field) {
  HyRegime *regime = program->free_flow = hy_regime_new(program);
  regime->in_flow_set = hy_lower(lowering, field->in_flow_set);
  regime->fault = hy_lower(lowering, field->rate_fault);
  regime->kinked_rates = lower_moving(program, lowering, field->rates, hy_lower);
  regime->rates = lower_moving(program, lowering, field->rates, hy_lower_smooth);
  regime->corrections = lower_moving(program, lowering, field->corrections, hy_lower);
  program->flow_set_fault = hy_lower(lowering, field->flow_set_fault);
}

static void give_role(const HyProgram *program, const HyNode *roots, guint count, HyRoles role) {
  g_autoptr(GArray) reached = hy_graph_reach(program->graph, roots, count);
  for (guint i = 0; i < reached->len; i++) {
    const HyNode node = g_array_index(reached, HyNode, i);
    if (hy_graph_op(program->graph, node) == HY_OP_LEVEL)
      hy_program_surface(program, hy_graph_slot(program->graph, node))->roles |= role;
  }
}

static void give_roles(const HyProgram *program) {
  const HyRegime *flow = program->free_flow;
  give_role(program, (HyNode[]){flow->in_flow_set, program->flow_set_fault, flow->fault}, 3,
            HY_ROLE_FLOW_SET);
  give_role(program, (HyNode[]){program->in_jump_set, program->jump_set_fault}, 2, HY_ROLE_JUMP_SET);
  give_role(program, flow->kinked_rates, program->n_moving, HY_ROLE_SWITCH);
  give_role(program, flow->corrections, flow->corrections != NULL ? program->n_moving : 0, HY_ROLE_SWITCH);
  give_role(program, flow->rates, program->n_moving, HY_ROLE_KINK);
  for (guint i = program->surfaces->len; i-- > 0;) {
    const HySurface *surface = hy_program_surface(program, i);
    if (surface->is_nested && surface->roles != 0)
      give_role(program, &surface->residual, 1, surface->roles);
  }
}

static void clear_jump_map(gpointer data) {
  const HyJumpMap *map = data;
  g_free(map->states);
  g_free(map->values);
  hy_tape_free(map->tape);
}

static HyJumpMap lower_block(const HyProgram *program, HyLowering *lowering, HyGraph *source,
                             const HyBlock *block) {
  HyJumpMap map = {
      .condition = hy_lower_at_jump(lowering, block->condition),
      .condition_fault = hy_lower_at_jump(lowering, hy_graph_needed_fault(source, &block->condition, 1)),
      .fault = hy_lower_at_jump(lowering, hy_graph_needed_fault(source, block->values, program->n_states)),
      .states = g_new(guint, program->n_states),
      .values = g_new(HyNode, program->n_states),
  };
  HyUses uses = hy_graph_uses(source, block->condition);
  for (guint slot = 0; slot < program->n_states; slot++) {
    const HyNode value = hy_lower_at_jump(lowering, block->values[slot]);
    uses |= hy_graph_uses(source, block->values[slot]);
    if (value != HY_FIRST_STATE_NODE + program->places[slot]) {
      map.states[map.count] = program->places[slot];
      map.values[map.count++] = value;
    }
  }
  map.states = g_renew(guint, map.states, map.count);
  map.values = g_renew(HyNode, map.values, map.count);
  map.tape = hy_tape_new(program->graph, map.values, map.count);
  map.is_repeatable = !(uses & (HY_USES_JUMP_COUNT | HY_USES_RANDOM));
  return map;
}

static GArray *lower_blocks(const HyProgram *program, HyLowering *lowering, HyGraph *source,
                            const GPtrArray *blocks) {
  GArray *maps = g_array_new(FALSE, FALSE, sizeof(HyJumpMap));
  g_array_set_clear_func(maps, clear_jump_map);
  for (guint i = 0; i < blocks->len; i++) {
    HyJumpMap map = lower_block(program, lowering, source, g_ptr_array_index(blocks, i));
    /* An earlier block whose condition reads j may yet take over. */
    for (guint earlier = 0; earlier < i && map.is_repeatable; earlier++) {
      const HyBlock *block = g_ptr_array_index(blocks, earlier);
      map.is_repeatable = !(hy_graph_uses(source, block->condition) & HY_USES_JUMP_COUNT);
    }
    g_array_append_val(maps, map);
  }
  return maps;
}

HyProgram *hy_program_new(const HySystem *system, const HyInputs *inputs) {
  g_auto(HyField) field;
  hy_field_init(&field, system, inputs);
  HyProgram *program = g_new0(HyProgram, 1);
  program->graph = hy_graph_new();
  hy_graph_adopt_faults(program->graph, field.graph);
  program->tapes = g_ptr_array_new_with_free_func((GDestroyNotify)hy_tape_free);
  program->surfaces = g_ptr_array_new_with_free_func((GDestroyNotify)hy_surface_free);
  program->n_states = field.n_states;
  program->places = g_new0(guint, field.n_states);
  program->has_flow = system->blocks[HY_BLOCK_FLOW]->len > 0;

  g_autofree HyNode *states = g_new(HyNode, field.n_states);
  add_inputs(program, &field, states);
  g_autoptr(HyLowering) lowering = hy_lowering_new(program->graph, field.graph, states, program->surfaces);
  lower_flow(program, lowering, &field);
  program->in_jump_set = hy_lower(lowering, field.in_jump_set);
  program->jump_set_fault = hy_lower(lowering, field.jump_set_fault);
  give_roles(program);
  program->jumps = lower_blocks(program, lowering, field.graph, system->blocks[HY_BLOCK_JUMP]);
  program->zenos = lower_blocks(program, lowering, field.graph, system->blocks[HY_BLOCK_ZENO]);
  return program;
}

void hy_program_free(HyProgram *program) {
  if (program == NULL)
    return;
  hy_regime_free(program->free_flow);
  g_array_unref(program->jumps);
  g_array_unref(program->zenos);
  g_ptr_array_unref(program->surfaces);
  g_ptr_array_unref(program->tapes);
  hy_derivative_free(program->along_speeds);
  hy_machine_clear(&program->machine);
  hy_graph_free(program->graph);
  g_free(program->places);
  g_free(program);
}

void hy_program_bind(HyProgram *program, const double *parameters) {
  hy_machine_bind(&program->machine, program->graph, parameters);
  hy_machine_keep_bounds(&program->machine);
  for (guint i = 0; i < program->surfaces->len; i++)
    hy_surface_reset(hy_program_surface(program, i));
}

HyTape *hy_program_compile(HyProgram *program, const HyNode *roots, guint count) {
  hy_machine_catch_up(&program->machine);
  return hy_tape_new(program->graph, roots, count);
}

const HyTape *hy_program_tape(HyProgram *program, HyNode node) {
  if (G_UNLIKELY(node >= program->tapes->len))
    g_ptr_array_set_size(program->tapes, (gint)hy_graph_size(program->graph));
  if (G_UNLIKELY(program->tapes->pdata[node] == NULL))
    program->tapes->pdata[node] = hy_program_compile(program, &node, 1);
  return program->tapes->pdata[node];
}

double hy_program_value(HyProgram *program, HyNode node) {
  const HyTape *tape = hy_program_tape(program, node);
  hy_machine_run(&program->machine, tape);
  return program->machine.values[node];
}

gboolean hy_program_check(HyProgram *program, HyNode fault, HyControl *control) {
  const double number = fault == HY_NODE_ZERO ? 0 : hy_program_value(program, fault);
  return number == 0 || hy_control_fault(control, program->graph, (guint)number);
}

HyBounds hy_program_enclose(HyProgram *program, HyNode node, const double *widths, double slack) {
  const HyTape *tape = hy_program_tape(program, node);
  HyMachine *machine = &program->machine;
  for (guint i = 0; i < tape->n_inputs; i++) {
    const HyNode input = tape->inputs[i];
    const double value = machine->values[input];
    const guint state = input - HY_FIRST_STATE_NODE;
    double width = 0;
    if (state < program->n_moving)
      width = (widths != NULL ? widths[state] : 0) + slack * fabs(value);
    else if (input == program->time)
      width = (widths != NULL ? widths[program->n_moving] : 0) + MIN(slack, 4 * DBL_EPSILON) * fabs(value);
    machine->bounds[input] = hy_bounds_around(value, width);
  }
  hy_machine_enclose(machine, tape);
  return machine->bounds[node];
}

double hy_program_noise(HyProgram *program, const HySurface *surface) {
  hy_program_residual(program, surface);
  const double *values = program->machine.values;
  const double of_sides = DBL_EPSILON * fmax(fabs(values[surface->left]), fabs(values[surface->right]));
  if (surface->state != HY_NO_STATE)
    return of_sides;
  const HyBounds bounds = hy_program_enclose(program, surface->residual, NULL, DBL_EPSILON);
  const double width = bounds.high - bounds.low;
  return isfinite(width + of_sides) ? of_sides + width / 2 : 0;
}

const HyTape *hy_program_slope_tape(HyProgram *program, HySurface *surface) {
  if (G_UNLIKELY(surface->slope_tape == NULL)) {
    surface->slope = hy_derivative_of(program->along_speeds, surface->residual);
    surface->slope_tape = hy_program_compile(program, (HyNode[]){surface->residual, surface->slope}, 2);
  }
  return surface->slope_tape;
}
