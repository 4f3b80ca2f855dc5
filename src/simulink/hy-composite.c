/* All the blocks as one hybrid system. Its state is that of the hybrid blocks, then that of the Integrators,
 * and then, if there are several hybrid blocks, their counts of jumps. */
#include "model/hy-model-builder.h"
#include "simulink/hy-run-private.h"

static const HySlBlock *block_at(const HySlRun *run, guint index) {
  return run->diagram->blocks->pdata[index];
}

static guint count_components(const HySlRun *run) {
  const HySlState *last = &run->states[run->n_states - 1];
  return last->first + last->count + (run->n_hybrid > 1 ? run->n_hybrid : 0);
}

/* Where the count of jumps of a hybrid block is, if there are several. */
static guint counter_of(const HySlRun *run, guint index) {
  return count_components(run) - run->n_hybrid + index;
}

/* A block whose outputs go nowhere may still have a state that was meant to be solved, or end the run. */
static gboolean check_bystander(const HySlRun *run, const HySlBlock *block) {
  if (hy_sl_is_link_to_hyeq(block))
    return hy_sl_refuse(run->ev, block, _("it is only a link to %s. Break the link, and save the diagram."),
                        block->type);
  gboolean acts = hy_sl_is(block, "ModelReference") || (hy_sl_is(block, "Stop") && block->hybrid == NULL);
  return !acts || hy_eval_fail_for(run->ev, hy_sl_set_up_of(run, block)->refusal);
}

static gboolean find_states(HySlRun *run) {
  for (gboolean is_plain = FALSE; is_plain <= TRUE; is_plain++) {
    run->n_hybrid = run->n_states;
    for (guint i = 0; i < run->diagram->blocks->len; i++) {
      const HySlBlock *block = block_at(run, i);
      HySlSetUp *set_up = hy_sl_set_up_of(run, block);
      if (block->is_commented || (block->hybrid == NULL) != is_plain)
        continue;
      if (!check_bystander(run, block))
        return FALSE;
      if (!hy_sl_is(block, "Integrator"))
        continue;
      if (set_up->refusal != NULL)
        return hy_eval_fail_for(run->ev, set_up->refusal);
      set_up->state = &run->states[run->n_states++];
      set_up->state->integrator = block;
    }
  }
  hy_eval_set_place(run->ev, hy_sl_diagram_place(run->diagram));
  return run->n_hybrid > 0 ||
         hy_eval_unsupported(run->ev, _("this diagram has no hybrid block of the HyEQ library"));
}

static void lay_out(HySlRun *run) {
  HyGraph *graph = hy_eval_graph(run->ev);
  for (guint i = 1; i < run->n_states; i++)
    run->states[i].first = run->states[i - 1].first + run->states[i - 1].count;
  for (guint i = 0; i < run->n_hybrid; i++)
    run->states[i].j = hy_from_node(run->ev, run->n_hybrid > 1 ? hy_graph_state(graph, counter_of(run, i))
                                                               : hy_graph_jump_count(graph));
}

/* An Integrator with one initial value is as wide as its input, which may depend on other such widths. */
static gboolean widen_integrators(HySlRun *run) {
  for (gboolean has_changed = TRUE; has_changed;) {
    has_changed = FALSE;
    lay_out(run);
    g_auto(HySlSignals) signals = hy_sl_signals(run, HY_SL_IN_FLOW);
    for (guint i = run->n_hybrid; i < run->n_states && !has_changed; i++) {
      HySlState *state = &run->states[i];
      if (state->count != 1)
        continue;
      const HyValue *rate = hy_sl_input(&signals, state->integrator, 0);
      g_autoptr(HyValue) unknown = rate == NULL ? hy_eval_put_up(run->ev) : NULL;
      if (rate == NULL && unknown == NULL)
        return FALSE;
      state->count = rate != NULL ? hy_value_count(rate) : 1;
      has_changed = state->count != 1;
    }
  }
  return TRUE;
}

static gboolean read_states(HySlRun *run) {
  HyEvaluator *ev = run->ev;
  for (guint i = 0; i < run->n_hybrid; i++)
    if (!hy_sl_read_hybrid_block(run, &run->states[i]))
      return FALSE;
  g_auto(HySlSignals) signals = hy_sl_signals(run, HY_SL_AT_START);
  for (guint i = run->n_hybrid; i < run->n_states; i++) {
    HySlState *state = &run->states[i];
    if ((state->start = hy_value_ref_if_any(hy_sl_output(&signals, (HySlPort){state->integrator}))) == NULL)
      return FALSE;
    if ((state->count = state->start->rows) == 0)
      return hy_sl_refuse(ev, state->integrator, _("its initial state is empty"));
  }
  gsize total = 0;
  if (!widen_integrators(run))
    return FALSE;
  for (guint i = 0; i < run->n_states; i++)
    total += run->states[i].count;
  return total <= HY_MAX_STATES ||
         hy_eval_fail(ev, _("the state has too many components: the limit is %u"), HY_MAX_STATES);
}

/* One element for all, or one for each. */
static HyScalar element_for(const HyValue *value, guint index) {
  return value->elements[hy_value_count(value) > 1 ? index : 0];
}

static gboolean fits(const HyValue *value, const HySlState *state) {
  return hy_value_count(value) == 1 || hy_value_count(value) == state->count;
}

typedef struct {
  const HyValue *low, *high; /* or both NULL */
} Limits;

static gboolean read_limits(const HySlRun *run, const HySlState *state, Limits *limits) {
  const HyValue *parameters = hy_sl_set_up_of(run, state->integrator)->parameters;
  *limits = (Limits){0};
  if (g_str_equal(hy_sl_parameter(state->integrator, "LimitOutput", "off"), "off"))
    return TRUE;
  *limits = (Limits){hy_value_field(parameters, 0, "LowerSaturationLimit"),
                     hy_value_field(parameters, 0, "UpperSaturationLimit")};
  return (fits(limits->low, state) && fits(limits->high, state)) ||
         hy_sl_refuse(run->ev, state->integrator,
                      _("the sizes of its signals and parameters do not fit together"));
}

static HyValue *initial_state(const HySlRun *run) {
  HyEvaluator *ev = run->ev;
  g_autoptr(HyValue) x0 = hy_value_new_matrix(ev, count_components(run), 1);
  for (guint i = 0; x0 != NULL && i < run->n_states; i++) {
    const HySlState *state = &run->states[i];
    Limits limits;
    if (!read_limits(run, state, &limits))
      return NULL;
    for (guint k = 0; k < state->count; k++) {
      HyScalar start = element_for(state->start, k);
      if (limits.low != NULL)
        start = hy_binary(ev, HY_OP_MIN, hy_binary(ev, HY_OP_MAX, start, element_for(limits.low, k)),
                          element_for(limits.high, k));
      x0->elements[state->first + k] = start;
    }
  }
  return g_steal_pointer(&x0);
}

/* At a limit, an Integrator follows only a rate that leads back. */
static gboolean write_rates(HySlSignals *signals, const HySlState *state, HyScalar *rates) {
  HyEvaluator *ev = signals->run->ev;
  const HyValue *rate = state->integrator->hybrid != NULL ? hy_sl_map(signals, state, HY_SL_F)
                                                          : hy_sl_input(signals, state->integrator, 0);
  Limits limits;
  if (rate == NULL || !hy_sl_check_vector(ev, state->integrator, rate) ||
      !read_limits(signals->run, state, &limits))
    return FALSE;
  if (!fits(rate, state))
    return hy_sl_refuse(ev, state->integrator,
                        _("the sizes of its signals and parameters do not fit together"));
  for (guint k = 0; k < state->count; k++) {
    HyScalar x = hy_from_node(ev, hy_graph_state(hy_eval_graph(ev), state->first + k));
    rates[k] = element_for(rate, k);
    if (limits.low == NULL)
      continue;
    rates[k] = hy_select(ev, hy_binary(ev, HY_OP_GE, x, element_for(limits.high, k)),
                         hy_binary(ev, HY_OP_MIN, rates[k], hy_number(0)), rates[k]);
    rates[k] = hy_select(ev, hy_binary(ev, HY_OP_LE, x, element_for(limits.low, k)),
                         hy_binary(ev, HY_OP_MAX, rates[k], hy_number(0)), rates[k]);
  }
  return TRUE;
}

static HyValue *flow_map(HySlSignals *signals) {
  const HySlRun *run = signals->run;
  g_autoptr(HyValue) rates = hy_value_new_matrix(run->ev, count_components(run), 1);
  for (guint i = 0; rates != NULL && i < run->n_states; i++)
    if (!write_rates(signals, &run->states[i], rates->elements + run->states[i].first))
      return NULL;
  return g_steal_pointer(&rates);
}

static HyValue *flow_set(HySlSignals *signals) {
  const HySlRun *run = signals->run;
  HyScalar all = hy_number(1), inside;
  for (guint i = 0; i < run->n_hybrid; i++) {
    if (!hy_sl_is_in(signals, &run->states[i], HY_SL_C, &inside))
      return NULL;
    all = hy_binary(run->ev, HY_OP_AND, all, inside);
  }
  return hy_value_new_logical(run->ev, all);
}

static HyValue *jump_map(HySlSignals *signals) {
  const HySlRun *run = signals->run;
  g_autoptr(HyValue) next = hy_sl_components(run->ev, 0, count_components(run));
  if (next != NULL && run->n_hybrid == 1) {
    const HyValue *g = hy_sl_map(signals, &run->states[0], HY_SL_G);
    if (g == NULL)
      return NULL;
    memcpy(next->elements, g->elements, run->states[0].count * sizeof(HyScalar));
    return g_steal_pointer(&next);
  }
  for (guint i = 0; next != NULL && i < run->n_hybrid; i++) {
    const HySlState *state = &run->states[i];
    if (!hy_sl_jump(signals, state, &next->elements[counter_of(run, i)], next->elements + state->first))
      return NULL;
    hy_sl_forget_loops(signals);
  }
  return g_steal_pointer(&next);
}

/* With several blocks each has its own rule, so the rules go into the set. One that can neither flow nor jump
 * ends the solution for all. */
static HyValue *jump_set(HySlSignals *signals) {
  const HySlRun *run = signals->run;
  HyEvaluator *ev = run->ev;
  HyScalar any = hy_number(0), all = hy_number(1), jumps, in_c, in_d;
  for (guint i = 0; i < run->n_hybrid; i++) {
    const HySlState *state = &run->states[i];
    if (!hy_sl_is_in(signals, state, HY_SL_D, &in_d))
      return NULL;
    if (run->n_hybrid == 1)
      return hy_value_new_logical(ev, in_d);
    if (!hy_sl_is_in(signals, state, HY_SL_C, &in_c) || !hy_sl_must_jump(signals, state, &jumps))
      return NULL;
    any = hy_binary(ev, HY_OP_OR, any, jumps);
    all = hy_binary(ev, HY_OP_AND, all, hy_binary(ev, HY_OP_OR, in_c, in_d));
    hy_sl_forget_loops(signals);
  }
  return hy_value_new_logical(ev, hy_binary(ev, HY_OP_AND, any, all));
}

HyValue *hy_sl_system_evaluate(const HySlSystem *system, HyMap map) {
  static HyValue *(*const maps[HY_N_MAPS])(HySlSignals *) = {[HY_MAP_FLOW] = flow_map,
                                                             [HY_MAP_FLOW_SET] = flow_set,
                                                             [HY_MAP_JUMP] = jump_map,
                                                             [HY_MAP_JUMP_SET] = jump_set};
  gboolean is_jump = map == HY_MAP_JUMP || map == HY_MAP_JUMP_SET;
  g_auto(HySlSignals) signals = hy_sl_signals(system->private, is_jump ? HY_SL_AT_JUMP : HY_SL_IN_FLOW);
  return maps[map](&signals);
}

static gboolean choose_rule(HySlSystem *system) {
  const HySlRun *run = system->private;
  guint rule = run->states[0].rule;
  for (guint i = 1; i < run->n_hybrid; i++)
    if ((run->states[i].rule == HY_SL_AT_RANDOM) != (rule == HY_SL_AT_RANDOM))
      return hy_sl_refuse(run->ev, run->states[i].integrator->hybrid,
                          _("either all hybrid blocks must have the rule 3, or none"));
  system->rule =
      hy_value_new_number(run->ev, run->n_hybrid > 1 && rule == HY_SL_FLOWS_FIRST ? HY_SL_JUMPS_FIRST : rule);
  return TRUE;
}

static HyValue *new_span(HyEvaluator *ev, HyScalar first, HyScalar last) {
  HyValue *span = hy_value_new_matrix(ev, 1, 2);
  if (span != NULL) {
    span->elements[0] = first;
    span->elements[1] = last;
  }
  return span;
}

/* The first block to reach a horizon of its own stops the simulation. */
static gboolean set_horizons(HySlSystem *system, HyScalar stop_time) {
  const HySlRun *run = system->private;
  HyEvaluator *ev = run->ev;
  HyScalar jumps = hy_number(0), stops = hy_number(0);
  for (guint i = 0; i < run->n_hybrid; i++) {
    const HySlState *state = &run->states[i];
    stop_time = hy_binary(ev, HY_OP_MIN, stop_time, hy_binary(ev, HY_OP_ADD, run->start_time, state->last_t));
    jumps = hy_binary(ev, HY_OP_ADD, jumps, hy_unary(ev, HY_OP_CEIL, state->last_j));
    stops = hy_binary(ev, HY_OP_OR, stops, hy_binary(ev, HY_OP_GE, state->j, state->last_j));
  }
  system->stop = run->n_hybrid > 1 ? hy_value_new_logical(ev, stops) : NULL;
  system->tspan = new_span(ev, run->start_time, stop_time);
  system->jspan = new_span(ev, hy_number(0), jumps);
  return system->tspan != NULL && system->jspan != NULL;
}

/* As `sim` gives it, or else as the diagram does. Either may be text. */
static HyValue *read_setting(const HySlRun *run, const HyScope *workspace, const HyValue *settings,
                             const char *name, const char *fallback) {
  const HyValue *given = hy_value_field(settings, 0, name);
  g_autofree char *text =
      given != NULL ? hy_value_text(given) : g_strdup(hy_element_value(run->diagram->solver, name, fallback));
  if (text == NULL)
    return hy_value_ref(given);
  /* Simulink's own default for a tolerance is not the author's choice. */
  gboolean is_unset = g_str_equal(text, "auto") || (g_str_equal(name, "RelTol") && g_str_equal(text, "1e-3"));
  return is_unset ? hy_value_new_matrix(run->ev, 0, 0)
                  : hy_sl_evaluate(run, hy_sl_diagram_place(run->diagram), workspace, name, text, NULL);
}

static gboolean read_time(const HySlRun *run, const HyScope *workspace, const HyValue *settings,
                          const char *name, const char *fallback, HyScalar *time) {
  g_autoptr(HyValue) value = read_setting(run, workspace, settings, name, fallback);
  const HyValue *known = value != NULL ? hy_eval_resolve(run->ev, value) : NULL;
  if (known == NULL)
    return FALSE;
  if (!hy_value_is_scalar(known))
    return hy_eval_fail(run->ev, _("the diagram's %s must be a single number"), name);
  *time = known->elements[0];
  return TRUE;
}

/* A tolerance that cannot be had is listed as skipped, and ours is used. */
static gboolean read_tolerances(HySlSystem *system, const HyScope *workspace, const HyValue *settings) {
  static const char *const names[] = {"RelTol", "AbsTol", "MaxStep", "InitialStep"};
  HyEvaluator *ev = system->private->ev;
  system->options = hy_value_new_struct(ev);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autoptr(HyValue) value = read_setting(system->private, workspace, settings, names[i], "auto");
    if (value == NULL)
      return FALSE;
    if (value->kind == HY_VALUE_MATRIX)
      hy_value_set_field(ev, system->options, 0, names[i], g_steal_pointer(&value));
  }
  return TRUE;
}

static gboolean build(HySlSystem *system, const HyScope *workspace, const HyValue *settings) {
  HySlRun *run = system->private;
  HyScalar stop_time = hy_number(0);
  for (guint i = 0; i < run->diagram->blocks->len; i++)
    if (!hy_sl_set_up_block(run, block_at(run, i), workspace))
      return FALSE;
  if (!find_states(run) || !read_time(run, workspace, settings, "StartTime", "0", &run->start_time))
    return FALSE;
  /* The numbers in the blocks' code are the same parameters here as in the maps. */
  hy_eval_set_in_model(run->ev, TRUE);
  gboolean ok = read_states(run);
  hy_eval_set_in_model(run->ev, FALSE);
  if (!ok || (system->x0 = initial_state(run)) == NULL)
    return FALSE;
  hy_sl_name_states(system);
  return read_time(run, workspace, settings, "StopTime", "10", &stop_time) &&
         set_horizons(system, stop_time) && choose_rule(system) &&
         read_tolerances(system, workspace, settings);
}

HySlSystem *hy_sl_system_new(HyEvaluator *ev, HySlDiagram *diagram, const HyScope *workspace,
                             const HyValue *settings) {
  g_autoptr(HySlSystem) system = g_new0(HySlSystem, 1);
  system->private = g_new(HySlRun, 1);
  *system->private = (HySlRun){ev, diagram, g_new0(HySlSetUp, diagram->blocks->len),
                               g_new0(HySlState, diagram->blocks->len)};
  HySpan place = hy_eval_place(ev);
  gboolean ok = build(system, workspace, settings);
  hy_eval_set_place(ev, place);
  return ok ? g_steal_pointer(&system) : NULL;
}

void hy_sl_system_free(HySlSystem *system) {
  HySlRun *run = system->private;
  for (guint i = 0; i < run->diagram->blocks->len; i++) {
    HySlSetUp *set_up = &run->set_ups[i];
    hy_scope_free(set_up->mask);
    g_clear_pointer(&set_up->refusal, hy_reason_unref);
    hy_value_unref(set_up->parameters);
    g_clear_pointer(&set_up->arguments, g_ptr_array_unref);
    hy_value_unref(run->states[i].start);
  }
  g_free(run->set_ups);
  g_free(run->states);
  g_free(run);
  HyValue *values[] = {system->x0, system->tspan, system->jspan, system->rule, system->options, system->stop};
  for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
    hy_value_unref(values[i]);
  g_clear_pointer(&system->parts, g_array_unref);
  g_free(system);
}
