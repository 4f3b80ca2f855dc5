/* Evaluates f, g, C and D on a symbolic state. What g writes to a global or a property becomes more state;
 * what the others write cannot be read, since it would depend on where the integrator last looked. Each round
 * finds more of both, until one finds nothing new. */
#include "hyeq/hy-session.h"

#define MAX_ROUNDS 100
/* A delay line that starts as zeros shows one more changing element in each round. After so many rounds, an
 * array that g writes becomes state as a whole. */
#define ROUNDS_BY_ELEMENT 50
#define MAX_BRANCH_DEPTH 10

typedef struct {
  HySession *session;
  const HySolverCall *call;
  HyMaps *maps;
  GPtrArray *originals, *starts; /* for each shared slot: after the set-up, and as each map finds it */
  GHashTable *adopted;           /* slots whose constant value f, C or D has worked out */
  GHashTable *resized;           /* slot → HyResized */
  HyMap map;
  guint round, n_arrays;
  gboolean has_changed;
} Rounds;

static const char *const map_names[HY_N_MAPS] = {
    [HY_MAP_FLOW] = "f", [HY_MAP_FLOW_SET] = "C", [HY_MAP_JUMP] = "g", [HY_MAP_JUMP_SET] = "D"};

static void clear_hidden(gpointer data) {
  HyHidden *hidden = data;
  g_free(hidden->name);
}

void hy_maps_clear(HyMaps *maps) {
  for (HyMap map = 0; map < HY_N_MAPS; map++)
    g_clear_pointer(&maps->values[map], hy_value_unref);
  g_clear_pointer(&maps->hidden, g_array_unref);
}

static HyValue *as_map_value(HyEvaluator *ev, const HyValue *result, gpointer data) {
  const Rounds *rounds = data;
  guint n_states = rounds->maps->n_states;
  HyScalar truth = hy_number(0);
  if (rounds->map == HY_MAP_FLOW_SET || rounds->map == HY_MAP_JUMP_SET)
    return hy_eval_truth(ev, result, &truth) ? hy_value_new_logical(ev, truth) : NULL;
  if (result->kind != HY_VALUE_MATRIX || hy_value_count(result) != n_states) {
    g_autofree char *found = hy_value_describe(result);
    hy_eval_fail(ev,
                 ngettext("%s gives %s, but the state has %u component",
                          "%s gives %s, but the state has %u components", n_states),
                 map_names[rounds->map], found, n_states);
    return NULL;
  }
  /* MATLAB's integrators refuse it too, and a rounded rate is never what was meant. */
  if (rounds->map == HY_MAP_FLOW && hy_type_is_integer(result->type) &&
      (hy_value_uses(ev, result) & (HY_USES_STATE | HY_USES_TIME))) {
    hy_eval_fail(ev, _("f gives numbers of class %s, which are rounded; convert what you load with double"),
                 hy_value_class_name(result));
    return NULL;
  }
  HyValue *column = hy_value_new_matrix(ev, n_states, 1);
  if (column != NULL)
    memcpy(column->elements, result->elements, n_states * sizeof(HyScalar));
  return column;
}

static HyValue *compute_map(HyEvaluator *ev, gpointer data) {
  const Rounds *rounds = data;
  const HyValue *handle = rounds->call->maps[rounds->map], *parameters = rounds->call->parameters;
  const HyAst *definition;
  guint arity;
  if (!hy_eval_inspect(ev, handle, &definition, &arity))
    return NULL;
  if (definition != NULL && !hy_search_is_toolbox(rounds->session->search, definition->span.source))
    hy_eval_set_place(ev, hy_source_line_at(definition->span.source, definition->span.start));
  HyGraph *graph = hy_eval_graph(ev);
  g_autoptr(HyValue) x = hy_sl_components(ev, 0, rounds->maps->n_states);
  g_autoptr(HyValue) t = hy_value_new_scalar(ev, hy_from_node(ev, hy_graph_time(graph)));
  g_autoptr(HyValue) j = hy_value_new_scalar(ev, hy_from_node(ev, hy_graph_jump_count(graph)));
  HyValue *arguments[] = {x, parameters != NULL ? (HyValue *)parameters : t, j};
  guint count = MIN(arity, parameters != NULL ? 2 : 3);
  return x != NULL ? hy_eval_call_and_convert(ev, handle, arguments, count, as_map_value, data) : NULL;
}

static HyValue *unreadable(Rounds *rounds, const char *name) {
  HyEvaluator *ev = rounds->session->ev;
  if (rounds->map == HY_MAP_JUMP)
    hy_eval_unsupported(
        ev,
        _("g changes the size or the kind of “%s”, which the model reads later. Only numbers of a "
          "few fixed sizes can become part of the state: give it such a value in the set-up."),
        name);
  else
    hy_eval_unsupported(ev,
                        _("%s writes “%s”, which the model reads later, so the solution would depend on the "
                          "integrator's steps. Make it a component of the state."),
                        map_names[rounds->map], name);
  rounds->has_changed = TRUE;
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  reason->is_stale = rounds->map != HY_MAP_JUMP;
  if (rounds->map == HY_MAP_JUMP)
    g_hash_table_add(rounds->session->pins->resized, g_strdup(name));
  if (rounds->map == HY_MAP_JUMP && reason->first_variable == NULL &&
      g_ptr_array_find_with_equal_func(rounds->session->unset_globals, name, g_str_equal, NULL))
    reason->first_variable = g_strdup(name);
  return hy_value_new_unknown(ev, reason);
}

static HyHidden *find_hidden(const Rounds *rounds, HyScalar element) {
  const HyGraph *graph = rounds->session->graph;
  HyNode node = hy_is_number(element) ? HY_NODE_ZERO : hy_to_node(rounds->session->ev, element);
  if (hy_graph_op(graph, node) != HY_OP_STATE || hy_graph_slot(graph, node) < rounds->maps->n_states)
    return NULL;
  return &g_array_index(rounds->maps->hidden, HyHidden, hy_graph_slot(graph, node) - rounds->maps->n_states);
}

static gboolean is_unreadable(const Rounds *rounds, HyScalar element) {
  HyEvaluator *ev = rounds->session->ev;
  return !hy_is_number(element) && hy_eval_fault_reason(ev, hy_to_node(ev, element)) != NULL;
}

/* A write that a parameter switches on may never happen. With that parameter pinned, the next run can tell.
 */
static gboolean pin_switch(const Rounds *rounds, HyScalar written) {
  HyEvaluator *ev = rounds->session->ev;
  const HyGraph *graph = rounds->session->graph;
  if (hy_is_number(written) || hy_graph_op(graph, hy_to_node(ev, written)) != HY_OP_SELECT)
    return TRUE;
  HyScalar condition = hy_from_node(ev, hy_graph_operand(graph, hy_to_node(ev, written), 0));
  return hy_uses(ev, condition) != HY_USES_PARAMETER || hy_candidates_settle(rounds->session, &condition, 1);
}

/* Whether each branch of `written` has this value, as the file stands. */
static gboolean is_always(HyEvaluator *ev, HyScalar written, double value, guint depth) {
  const HyGraph *graph = hy_eval_graph(ev);
  double number = 0;
  if (hy_eval_peek(ev, written, &number))
    return number == value;
  HyNode node = hy_to_node(ev, written);
  return hy_graph_op(graph, node) == HY_OP_SELECT && depth < MAX_BRANCH_DEPTH &&
         is_always(ev, hy_from_node(ev, hy_graph_operand(graph, node, 1)), value, depth + 1) &&
         is_always(ev, hy_from_node(ev, hy_graph_operand(graph, node, 2)), value, depth + 1);
}

/* A map may set a global to the very number that the set-up gives it, which then cannot be a slider. */
static gboolean pin_repeated(const Rounds *rounds, HyScalar before, HyScalar written) {
  HyEvaluator *ev = rounds->session->ev;
  double number = 0;
  return !hy_eval_peek(ev, before, &number) || !is_always(ev, written, number, 0) ||
         hy_candidates_settle(rounds->session, hy_is_number(before) ? &written : &before, 1);
}

static HyValue *widen_numbers(Rounds *rounds, const HyValue *start, const HyValue *after, const char *name) {
  HyEvaluator *ev = rounds->session->ev;
  HyMaps *maps = rounds->maps;
  HyValue *wider = hy_value_copy(ev, start);
  guint array = ++rounds->n_arrays;
  HyScalar fault = hy_number(0);
  gboolean takes_all = rounds->map == HY_MAP_JUMP && rounds->round >= ROUNDS_BY_ELEMENT;
  for (gsize i = 0; wider != NULL && i < hy_value_count(start); i++) {
    HyScalar before = start->elements[i];
    if ((!takes_all && hy_same(before, after->elements[i])) || is_unreadable(rounds, before))
      continue;
    if (rounds->map != HY_MAP_JUMP) {
      if (!pin_switch(rounds, after->elements[i]) || !pin_repeated(rounds, before, after->elements[i])) {
        hy_value_unref(wider);
        return NULL;
      }
      g_autoptr(HyValue) unknown = hy_is_number(fault) ? unreadable(rounds, name) : NULL;
      wider->elements[i] = fault = unknown != NULL ? hy_fault_for(ev, unknown->reason) : fault;
    } else if (find_hidden(rounds, before) != NULL) {
      find_hidden(rounds, before)->next = after->elements[i];
    } else {
      wider->elements[i] =
          hy_from_node(ev, hy_graph_state(hy_eval_graph(ev), maps->n_states + maps->hidden->len));
      HyHidden hidden = {g_strdup(name), array, i, hy_value_count(start), before, wider->elements[i]};
      g_array_append_val(maps->hidden, hidden);
      rounds->has_changed = TRUE;
    }
  }
  return wider;
}

/* An array that f, C or D fills element by element keeps its size, so that this can be done again. */
static HyValue *stale_array(Rounds *rounds, const HyValue *after, const char *name) {
  g_autoptr(HyValue) unknown = unreadable(rounds, name);
  HyScalar fault = hy_fault_for(rounds->session->ev, unknown->reason);
  HyValue *array = hy_value_copy(rounds->session->ev, after);
  for (gsize i = 0; array != NULL && i < hy_value_count(array); i++)
    array->elements[i] = fault;
  return array;
}

/* What the next round starts from, given that a map has turned `start` into `after`. */
static HyValue *widen(Rounds *rounds, const HyValue *start, const HyValue *after, const char *name) {
  HyEvaluator *ev = rounds->session->ev;
  if (start != NULL && (start == after || start->kind == HY_VALUE_UNKNOWN))
    return hy_value_ref(start);
  if (rounds->map != HY_MAP_JUMP && start != NULL && after != NULL && hy_value_count(start) == 0 &&
      after->kind == HY_VALUE_MATRIX && !hy_value_is_text(after) && hy_value_count(after) > 1)
    return stale_array(rounds, after, name);
  if (start == NULL || after == NULL || start->kind != after->kind || !hy_value_is_array(start) ||
      !hy_same_size(start, after))
    return unreadable(rounds, name);
  if (hy_value_is_text(start) || hy_value_is_text(after))
    return memcmp(start->elements, after->elements, hy_value_count(start) * sizeof(HyScalar)) == 0
               ? hy_value_ref(start)
               : unreadable(rounds, name);
  if (start->kind == HY_VALUE_MATRIX)
    return widen_numbers(rounds, start, after, name);
  g_autoptr(HyValue) wider = hy_value_copy(ev, start);
  gboolean is_cell = start->kind == HY_VALUE_CELL;
  gsize width = is_cell ? 1 : after->n_fields;
  for (gsize i = 0; wider != NULL && i < hy_value_count(after) * width; i++) {
    const char *field = is_cell ? name : after->fields[i % width];
    HyValue *item = widen(rounds, is_cell ? start->items[i] : hy_value_field(start, i / width, field),
                          after->items[i], field);
    if (item == NULL)
      return NULL;
    if (is_cell)
      hy_value_set_item(wider, i, item);
    else
      hy_value_set_field(ev, wider, i / width, field, item);
  }
  return g_steal_pointer(&wider);
}

/* `if isempty(A), A = ...; end` in f fills a cache once, with the same value wherever f is evaluated. */
static gboolean adopt(Rounds *rounds, HySlot *slot, const HyValue *start) {
  const HyValue *after = hy_slot_value(slot);
  return rounds->map != HY_MAP_JUMP && start != NULL && hy_value_count(start) == 0 && after != NULL &&
         after->kind == HY_VALUE_MATRIX &&
         (hy_value_uses(rounds->session->ev, after) & ~HY_USES_PARAMETER) == 0 &&
         g_hash_table_add(rounds->adopted, slot);
}

static HyValue *widen_slot(Rounds *rounds, HySlot *slot, const HyValue *start) {
  const HyPins *pins = rounds->session->pins;
  const HyValue *after = hy_slot_value(slot);
  const char *name = hy_slot_name(slot);
  if (rounds->map != HY_MAP_JUMP || !pins->keeps_sizes || !g_hash_table_contains(pins->resized, name) ||
      start == NULL || after == NULL || start->kind == HY_VALUE_UNKNOWN)
    return widen(rounds, start, after, name);
  HyResized *resized = g_hash_table_lookup(rounds->resized, slot);
  if (resized == NULL) {
    resized = hy_resized_new(rounds->session->ev, rounds->maps, start, name, ++rounds->n_arrays);
    g_hash_table_insert(rounds->resized, slot, resized);
    rounds->has_changed = TRUE;
  }
  HyValue *value = hy_resized_follow(resized, after, &rounds->has_changed);
  return value != NULL ? value : unreadable(rounds, name);
}

static gboolean note_writes(Rounds *rounds) {
  HyEvaluator *ev = rounds->session->ev;
  const GPtrArray *slots = hy_eval_shared_slots(ev);
  for (guint i = 0; i < rounds->starts->len; i++) {
    HySlot *slot = slots->pdata[i];
    HyValue *start = rounds->starts->pdata[i];
    if (hy_slot_value(slot) == start)
      continue;
    gboolean is_adopted = adopt(rounds, slot, start);
    rounds->has_changed |= is_adopted;
    HyValue *wider = is_adopted ? hy_value_ref(hy_slot_value(slot)) : widen_slot(rounds, slot, start);
    if (wider == NULL)
      return FALSE;
    rounds->starts->pdata[i] = wider;
    hy_value_unref(start);
  }
  return TRUE;
}

static void restore(HyEvaluator *ev, const GPtrArray *values) {
  const GPtrArray *slots = hy_eval_shared_slots(ev);
  for (guint i = 0; i < values->len; i++)
    if (hy_slot_value(slots->pdata[i]) != values->pdata[i])
      hy_slot_write(ev, slots->pdata[i], hy_value_ref_if_any(values->pdata[i]));
}

static gboolean evaluate_map(Rounds *rounds, HyMap map) {
  HyEvaluator *ev = rounds->session->ev;
  rounds->map = map;
  /* g follows D at the same point, so it may read what D has written. */
  if (map != HY_MAP_JUMP)
    restore(ev, rounds->starts);
  hy_eval_hold_random(ev, map != HY_MAP_JUMP);
  HyValue *value = hy_eval_cases(ev, compute_map, rounds);
  hy_eval_hold_random(ev, FALSE);
  if (value == NULL) {
    g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
    if (hy_failure_is_final(reason->kind))
      return hy_eval_fail_for(ev, reason);
    value = hy_value_new_unknown(ev, reason);
  }
  hy_value_unref(rounds->maps->values[map]);
  rounds->maps->values[map] = value;
  return note_writes(rounds);
}

/* A global that nothing has set is [], unless the user gives it a value, or a skipped statement might have.
 */
static HyValue *stand_in_for_global(HySession *session, const HySlot *slot) {
  HyEvaluator *ev = session->ev;
  hy_eval_set_in_model(ev, FALSE);
  hy_eval_fail(ev, _("the global “%s” is never given a value"), hy_slot_name(slot));
  g_autoptr(HyReason) unset = hy_eval_take_reason(ev);
  const HyReason *skipped = session->lost != NULL ? session->lost : session->lost_call;
  g_autoptr(HyValue) lost = skipped != NULL ? hy_value_new_unknown(ev, skipped) : NULL;
  HyValue *value = lost != NULL ? hy_name_unknown(ev, hy_slot_name(slot), lost)
                                : hy_session_supply(session, hy_slot_name(slot), unset);
  if (value == NULL)
    g_ptr_array_add(session->unset_globals, (gpointer)hy_slot_name(slot));
  hy_eval_set_in_model(ev, TRUE);
  return value;
}

static void learn_slots(Rounds *rounds, gboolean is_first) {
  HyEvaluator *ev = rounds->session->ev;
  const GPtrArray *slots = hy_eval_shared_slots(ev);
  for (guint i = rounds->starts->len; i < slots->len; i++) {
    HySlot *slot = slots->pdata[i];
    /* A global or a persistent that a map is the first to declare starts empty. */
    gboolean is_new = !is_first && hy_slot_is_declared(slot);
    gboolean is_unset = hy_slot_is_global(slot) && (is_new || !hy_slot_is_written(slot));
    HyValue *value = is_new ? hy_value_new_matrix(ev, 0, 0) : hy_value_ref_if_any(hy_slot_value(slot));
    HyValue *stand_in = is_unset ? stand_in_for_global(rounds->session, slot) : NULL;
    g_ptr_array_add(rounds->originals, value);
    g_ptr_array_add(rounds->starts, stand_in != NULL ? stand_in : hy_value_ref_if_any(value));
    rounds->has_changed |= is_new && (stand_in != NULL || hy_slot_is_written(slot));
  }
}

static gboolean run_rounds(Rounds *rounds) {
  static const HyMap order[] = {HY_MAP_FLOW_SET, HY_MAP_FLOW, HY_MAP_JUMP_SET, HY_MAP_JUMP};
  HyEvaluator *ev = rounds->session->ev;
  hy_eval_set_in_model(ev, TRUE);
  learn_slots(rounds, TRUE);
  guint n_skipped = rounds->session->skipped->len;
  for (; rounds->round < MAX_ROUNDS; rounds->round++) {
    g_ptr_array_set_size(rounds->session->skipped, (int)n_skipped);
    rounds->has_changed = FALSE;
    rounds->session->noise.n_signals = 0;
    hy_eval_set_in_model(ev, TRUE);
    for (guint i = 0; i < rounds->maps->hidden->len; i++)
      g_array_index(rounds->maps->hidden, HyHidden, i).next =
          hy_from_node(ev, hy_graph_state(hy_eval_graph(ev), rounds->maps->n_states + i));
    for (gsize i = 0; i < G_N_ELEMENTS(order); i++)
      if (!evaluate_map(rounds, order[i]))
        return FALSE;
    learn_slots(rounds, FALSE);
    if (!rounds->has_changed || rounds->session->must_rerun)
      return TRUE;
  }
  return hy_eval_unsupported(ev, _("f, g, C and D pass a value along too many globals: the limit is %d"),
                             MAX_ROUNDS - 1);
}

gboolean hy_evaluate_maps(HySession *session, const HySolverCall *call, guint n_states, HyMaps *maps) {
  g_autoptr(GPtrArray) originals = g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
  g_autoptr(GPtrArray) starts = g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
  g_autoptr(GHashTable) adopted = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) resized = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_resized_free);
  maps->n_states = n_states;
  maps->hidden = g_array_new(FALSE, FALSE, sizeof(HyHidden));
  g_array_set_clear_func(maps->hidden, clear_hidden);
  HySpan place = hy_eval_place(session->ev);
  gboolean ok = run_rounds(&(Rounds){session, call, maps, originals, starts, adopted, resized});
  restore(session->ev, originals);
  hy_eval_set_in_model(session->ev, FALSE);
  hy_eval_set_place(session->ev, place);
  return ok;
}
