/* What the author calls the states, and where the maps are written. */
#include "simulink/hy-run-private.h"

#define MAX_STEPS_UPSTREAM 100

/* The output that the signal is, past ports and IC blocks. */
static HySlPort trace(HySlPort port) {
  for (guint n = 0; n < MAX_STEPS_UPSTREAM && port.block != NULL; n++)
    if (!hy_sl_follow(&port)) {
      if (!hy_sl_is(port.block, "InitialCondition") && !hy_sl_is(port.block, "Memory"))
        return port;
      port = hy_sl_source(port.block, 0);
    }
  return (HySlPort){0};
}

/* The state that comes into the block's first input, or NULL. `part` counts in a hybrid block's [t; j; x]. */
static const HySlState *state_at_input(const HySlRun *run, const HySlBlock *block, guint part) {
  HySlPort port = trace(hy_sl_source(block, 0));
  if (port.block != NULL && port.block->hybrid != NULL)
    port = hy_sl_is(port.block, "Demux") && port.number == part ? trace(hy_sl_source(port.block, 0))
                                                                : (HySlPort){0};
  return port.block != NULL ? hy_sl_set_up_of(run, port.block)->state : NULL;
}

static void clear_part(gpointer data) {
  g_free(((HySlPart *)data)->name);
}

/* Every copy of the library's block is called Integrator System, so it goes by the subsystem around it. */
static char *name_after_block(const HySlBlock *integrator) {
  const HySlBlock *hybrid = integrator->hybrid;
  gboolean is_generic =
      hybrid != NULL && hybrid->parent != NULL && g_str_has_prefix(hybrid->name, "Integrator");
  return hy_sl_identifier(hybrid == NULL ? integrator->name
                          : is_generic   ? hybrid->parent->name
                                         : hybrid->name);
}

static void find_logs(HySlSystem *system) {
  const HySlRun *run = system->private;
  for (guint i = 0; i < run->diagram->blocks->len; i++) {
    const HySlBlock *block = run->diagram->blocks->pdata[i];
    for (guint part = 0; hy_sl_is(block, "ToWorkspace") && part < G_N_ELEMENTS(system->logs); part++)
      if (system->logs[part] == NULL && state_at_input(run, block, part) != NULL)
        system->logs[part] = hy_sl_parameter(block, "VariableName", NULL);
  }
}

void hy_sl_name_states(HySlSystem *system) {
  const HySlRun *run = system->private;
  GArray *parts = system->parts = g_array_new(FALSE, TRUE, sizeof(HySlPart));
  g_array_set_clear_func(parts, clear_part);
  if (run->n_states == 1) {
    find_logs(system);
    return;
  }
  g_array_set_size(parts, run->n_states);
  for (guint i = 0; i < run->diagram->blocks->len; i++) {
    const HySlBlock *block = run->diagram->blocks->pdata[i];
    const HySlState *state = hy_sl_is(block, "ToWorkspace") ? state_at_input(run, block, 2) : NULL;
    const char *name = hy_sl_parameter(block, "VariableName", NULL);
    if (state == NULL || name == NULL)
      continue;
    HySlPart *part = &g_array_index(parts, HySlPart, state - run->states);
    if (part->name == NULL)
      part->name = hy_sl_identifier(name);
  }
  for (guint i = 0; i < run->n_states; i++) {
    HySlPart *part = &g_array_index(parts, HySlPart, i);
    *part = (HySlPart){part->name != NULL ? part->name : name_after_block(run->states[i].integrator),
                       run->states[i].count};
  }
  for (guint i = 0; run->n_hybrid > 1 && i < run->n_hybrid; i++) {
    HySlPart counter = {g_strconcat("j_", g_array_index(parts, HySlPart, i).name, NULL), 1};
    g_array_append_val(parts, counter);
  }
}

/* For `@(u) f(u, …)` that is f. */
static const HyAst *look_through(HyEvaluator *ev, const HyAst *lambda) {
  const HyAst *call = lambda->lambda.body, *function = NULL;
  if (call->kind != HY_AST_APPLY || call->apply.base->kind != HY_AST_NAME ||
      call->apply.arguments.count == 0 || call->apply.arguments.items[0]->kind != HY_AST_NAME ||
      !g_str_equal(call->apply.arguments.items[0]->text, "u"))
    return NULL;
  g_autoptr(HyValue) handle = hy_eval_named_handle(ev, call->apply.base->text, NULL);
  guint arity;
  if (!hy_eval_inspect(ev, handle, &function, &arity))
    hy_reason_unref(hy_eval_take_reason(ev));
  return function;
}

const HyAst *hy_sl_system_definition(const HySlSystem *system, HyMap map, HyTree **tree) {
  static const HySlDatum data[HY_N_MAPS] = {[HY_MAP_FLOW] = HY_SL_F,
                                            [HY_MAP_FLOW_SET] = HY_SL_C,
                                            [HY_MAP_JUMP] = HY_SL_G,
                                            [HY_MAP_JUMP_SET] = HY_SL_D};
  const HySlRun *run = system->private;
  const HySlState *state = &run->states[0];
  HySlPort port = trace((HySlPort){state->ports[data[map]]});
  gboolean is_cut = state->ports[HY_SL_O] != NULL && (data[map] == HY_SL_C || data[map] == HY_SL_D);
  if (run->n_states > 1 || is_cut || port.block == NULL || port.number > 0 ||
      !hy_sl_is_function(port.block) || state_at_input(run, port.block, 2) != state)
    return NULL;
  const HySlSetUp *set_up = hy_sl_set_up_of(run, port.block);
  const HyAst *definition = NULL;
  guint arity;
  if (set_up->refusal != NULL || !hy_eval_inspect(run->ev, set_up->parameters, &definition, &arity))
    return NULL;
  if (set_up->code == NULL)
    return look_through(run->ev, definition);
  *tree = set_up->code;
  return arity > 0 && set_up->arguments->pdata[0] == NULL ? definition : NULL;
}
