/* Follows lines upstream, and computes each output that is met once. */
#include "simulink/hy-run-private.h"

#define MAX_CHAIN 1000u

HySlSignals hy_sl_signals(const HySlRun *run, HySlMoment moment) {
  return (HySlSignals){run, moment, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_value_unref)};
}

void hy_sl_signals_clear(HySlSignals *signals) {
  g_hash_table_unref(signals->values);
}

static gpointer key_of(HySlPort port) {
  guint number = MIN(port.number, HY_SL_STATE_PORT + 1);
  return GUINT_TO_POINTER(port.block != NULL ? (port.block->index + 1) * (HY_SL_STATE_PORT + 2) + number : 0);
}

const HyValue *hy_sl_give(HySlSignals *signals, HySlPort port, HyValue *value) {
  if (value != NULL)
    g_hash_table_insert(signals->values, key_of(port), value);
  return value;
}

static gboolean uses_fault(gpointer key, gpointer value, gpointer ev) {
  return (hy_value_uses(ev, value) & HY_USES_FAULT) != 0;
}

void hy_sl_forget_loops(HySlSignals *signals) {
  if (signals->has_met_loop)
    g_hash_table_foreach_remove(signals->values, uses_fault, signals->run->ev);
  signals->has_met_loop = FALSE;
}

HyValue *hy_sl_components(HyEvaluator *ev, guint first, guint count) {
  HyValue *x = hy_value_new_matrix(ev, count, 1);
  for (guint i = 0; x != NULL && i < count; i++)
    x->elements[i] = hy_from_node(ev, hy_graph_state(hy_eval_graph(ev), first + i));
  return x;
}

static HyScalar present_time(const HySlSignals *signals) {
  HyEvaluator *ev = signals->run->ev;
  return signals->moment == HY_SL_AT_START ? signals->run->start_time
                                           : hy_from_node(ev, hy_graph_time(hy_eval_graph(ev)));
}

/* [t; j; x] before any jump. The block's own t starts at 0. */
static HyValue *hybrid_state(const HySlSignals *signals, const HySlState *state) {
  HyEvaluator *ev = signals->run->ev;
  g_autoptr(HyValue) t =
      hy_value_new_scalar(ev, hy_binary(ev, HY_OP_SUB, present_time(signals), signals->run->start_time));
  g_autoptr(HyValue) j = hy_value_new_scalar(ev, state->j),
                     x = hy_sl_components(ev, state->first, state->count);
  return x != NULL ? hy_value_concatenate(ev, 1, (HyValue *[]){t, j, x}, 3) : NULL;
}

/* Many a block takes another's x and does not use it for its jumps. So where the value after the jump cannot
 * be had, as on a loop, it is a fault only to need it. */
static HyValue *hybrid_state_after_jump(HySlSignals *signals, const HySlState *state) {
  HyEvaluator *ev = signals->run->ev;
  g_autoptr(HyValue) before = hybrid_state(signals, state);
  g_autoptr(HyValue) after = before != NULL ? hy_value_copy(ev, before) : NULL;
  if (after == NULL || hy_sl_jump(signals, state, &after->elements[1], &after->elements[2]))
    return g_steal_pointer(&after);
  g_autoptr(HyValue) unknown = hy_eval_put_up(ev);
  if (unknown == NULL)
    return NULL;
  HyScalar fault = hy_fault_for(ev, unknown->reason);
  for (guint i = 1; i < after->rows; i++)
    after->elements[i] = fault;
  return g_steal_pointer(&after);
}

gboolean hy_sl_check_vector(HyEvaluator *ev, const HySlBlock *integrator, const HyValue *value) {
  return hy_value_count(value) == MAX(value->rows, value->columns) ||
         hy_sl_refuse(ev, integrator, _("its state is a matrix, which is not supported"));
}

static HyValue *initial_state(HySlSignals *signals, const HySlBlock *integrator) {
  const HyValue *parameters = hy_sl_set_up_of(signals->run, integrator)->parameters;
  gboolean is_external = g_str_equal(hy_sl_parameter(integrator, "InitialConditionSource", ""), "external");
  const HyValue *given = is_external ? hy_sl_input(signals, integrator, integrator->hybrid != NULL ? 2 : 1)
                                     : hy_value_field(parameters, 0, "InitialCondition");
  if (given != NULL && !hy_sl_check_vector(signals->run->ev, integrator, given))
    return NULL;
  HyValue *start = given != NULL ? hy_value_new_matrix(signals->run->ev, hy_value_count(given), 1) : NULL;
  if (start != NULL)
    memcpy(start->elements, given->elements, start->rows * sizeof(HyScalar));
  return start;
}

static HyValue *integrator_output(HySlSignals *signals, const HySlBlock *integrator, gboolean is_state_port) {
  const HySlState *state = hy_sl_set_up_of(signals->run, integrator)->state;
  if (signals->moment == HY_SL_AT_START)
    return initial_state(signals, integrator);
  if (integrator->hybrid == NULL)
    return hy_sl_components(signals->run->ev, state->first, state->count);
  return signals->moment == HY_SL_AT_JUMP && !is_state_port ? hybrid_state_after_jump(signals, state)
                                                            : hybrid_state(signals, state);
}

static HyValue *apply_block(HySlSignals *signals, HySlPort port, guint n_inputs) {
  g_autoptr(HyValue) inputs = hy_value_new_cell(signals->run->ev, 1, n_inputs);
  for (guint i = 0; inputs != NULL && i < n_inputs; i++) {
    const HyValue *input = hy_sl_input(signals, port.block, i);
    if (input == NULL)
      return NULL;
    hy_value_set_item(inputs, i, hy_value_ref(input));
  }
  return inputs != NULL ? hy_sl_apply(signals->run, port, inputs, present_time(signals)) : NULL;
}

/* What is inside a hybrid block is known from its tests, but for the way to its outputs. */
static gboolean check_inside(const HySlSignals *signals, const HySlBlock *block) {
  gboolean is_sound =
      signals->moment == HY_SL_IN_TEST
          ? block->hybrid != NULL && !hy_sl_is(block, "Integrator")
          : signals->moment == HY_SL_AT_START || block->hybrid == NULL || hy_sl_only_routes(block);
  if (hy_sl_is(block, "Memory")) {
    const HySlBlock *source = hy_sl_source(block, 0).block;
    is_sound &= source != NULL && hy_sl_is(source, "Integrator");
  }
  return is_sound ||
         (block->hybrid != NULL
              ? hy_sl_fail_as_altered(signals->run->ev, block->hybrid, block->path)
              : hy_sl_refuse(signals->run->ev, block,
                             _("it acts on the inside of a hybrid block, which is thus altered")));
}

static const HyValue *compute(HySlSignals *signals, HySlPort port) {
  HyEvaluator *ev = signals->run->ev;
  const HySlBlock *block = port.block;
  const HyReason *refusal = hy_sl_set_up_of(signals->run, block)->refusal;
  HySlPort upstream = port;
  if (signals->moment == HY_SL_IN_TEST && block->hybrid != NULL && !block->is_commented &&
      !hy_sl_is_supported(block)) {
    hy_sl_fail_as_altered(ev, block->hybrid, block->path);
    return NULL;
  }
  if (refusal != NULL && !block->is_commented) {
    hy_eval_fail_for(ev, refusal);
    return NULL;
  }
  if (hy_sl_follow(&upstream))
    return hy_sl_give(signals, port, hy_value_ref_if_any(hy_sl_output(signals, upstream)));
  if (!check_inside(signals, block))
    return NULL;
  if (hy_sl_is(block, "Inport") || hy_sl_is(block, "From")) {
    hy_sl_refuse(ev, block, _("its signal does not come from this diagram"));
    return NULL;
  }
  if (hy_sl_is_function(block))
    return hy_sl_call_function(signals, port);
  if (hy_sl_is(block, "Integrator"))
    return hy_sl_give(signals, port, integrator_output(signals, block, port.number == HY_SL_STATE_PORT));
  /* The oldest versions of the library take x⁻ from a Memory, and not from the state port. */
  if (hy_sl_is(block, "Memory"))
    return hy_sl_give(signals, port,
                      hy_value_ref_if_any(
                          hy_sl_output(signals, (HySlPort){hy_sl_source(block, 0).block, HY_SL_STATE_PORT})));
  if (!hy_sl_is(block, "InitialCondition"))
    return hy_sl_give(signals, port, apply_block(signals, port, hy_sl_count_inputs(block)));
  return hy_sl_give(signals, port,
                    signals->moment == HY_SL_AT_START ? apply_block(signals, port, 0)
                                                      : hy_value_ref_if_any(hy_sl_input(signals, block, 0)));
}

const HyValue *hy_sl_output(HySlSignals *signals, HySlPort port) {
  HyEvaluator *ev = signals->run->ev;
  gpointer known = NULL;
  gboolean is_met = g_hash_table_lookup_extended(signals->values, key_of(port), NULL, &known);
  if (known != NULL)
    return known;
  if (port.block == NULL)
    return hy_sl_give(signals, port, hy_value_new_number(ev, 0));
  signals->has_met_loop |= is_met;
  if (is_met) {
    hy_sl_refuse(
        ev, port.block,
        _("it is on an algebraic loop. Take a hybrid block's output x⁻ in place of x somewhere on it."));
    return NULL;
  }
  if (signals->depth == MAX_CHAIN) {
    hy_sl_refuse(ev, port.block, _("its signal passes too many blocks: the limit is %u"), MAX_CHAIN);
    return NULL;
  }
  if (!hy_eval_spend(ev, 40))
    return NULL;
  g_hash_table_insert(signals->values, key_of(port), NULL);
  signals->depth++;
  const HyValue *value = compute(signals, port);
  signals->depth--;
  if (value == NULL)
    g_hash_table_remove(signals->values, key_of(port));
  return value;
}

const HyValue *hy_sl_input(HySlSignals *signals, const HySlBlock *block, guint input) {
  return hy_sl_output(signals, hy_sl_source(block, input));
}
