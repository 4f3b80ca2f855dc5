/* From a solver call to a model: finds what it needs, and whether all of that could be computed. */
#include "hyeq/hy-assembly.h"

static void clear_assembly(HyAssembly *assembly) {
  hy_value_unref(assembly->x0);
  hy_maps_clear(&assembly->maps);
  hy_call_options_clear(&assembly->options);
  g_free(assembly->parameter_needs);
  g_free(assembly->hidden_needs);
  g_free(assembly->start_uses);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyAssembly, clear_assembly)

static gboolean read_start(HyAssembly *assembly, const HyValue *raw) {
  HyEvaluator *ev = assembly->session->ev;
  const HyValue *x0 = hy_eval_resolve(ev, raw);
  if (x0 == NULL)
    return FALSE;
  if (x0->kind != HY_VALUE_MATRIX || hy_value_count(x0) == 0 || hy_value_count(x0) > HY_MAX_STATES) {
    g_autofree char *found = hy_value_describe(x0);
    return hy_eval_fail(ev, _("the initial state must have from 1 to %u numbers, but it is %s"),
                        HY_MAX_STATES, found);
  }
  assembly->x0 = hy_value_ref(x0);
  return TRUE;
}

static gboolean resolve_handles(HyEvaluator *ev, HySolverCall *call) {
  for (HyMap map = 0; map < HY_N_MAPS; map++) {
    if ((call->maps[map] = hy_eval_resolve(ev, call->maps[map])) == NULL)
      return FALSE;
    if (call->maps[map]->kind != HY_VALUE_FUNCTION)
      return hy_eval_fail(ev, _("f, g, C and D must be function handles, such as @f"));
  }
  return TRUE;
}

/* A global that some other script was meant to set is the usual cause of sizes that do not fit. */
static void blame_unset_globals(HySession *session) {
  for (guint i = 0; i < session->unset_globals->len; i++) {
    const char *name = session->unset_globals->pdata[i];
    HyDiagnostic *reason = hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, session->problem->span,
                                             _("the global “%s” is never given a value"), name);
    g_ptr_array_add(session->report->missing, hy_missing_value_new(name, reason, NULL));
    hy_diagnostic_add_note(session->problem, (HySpan){0},
                           _("the global “%s” is never given a value; --set %s=VALUE gives it one"), name,
                           name);
  }
}

/* A map is never evaluated where its set is empty, so it may be anything there. */
static gboolean check_maps(HyAssembly *assembly) {
  HySession *session = assembly->session;
  HyValue **values = assembly->maps.values;
  static const HyMap pairs[2][2] = {{HY_MAP_FLOW, HY_MAP_FLOW_SET}, {HY_MAP_JUMP, HY_MAP_JUMP_SET}};
  for (guint i = 0; i < 2; i++) {
    const HyValue *set = values[pairs[i][1]];
    if (set->kind == HY_VALUE_MATRIX && hy_same(set->elements[0], hy_number(0)))
      g_clear_pointer(&values[pairs[i][0]], hy_value_unref);
  }
  for (HyMap map = 0; map < HY_N_MAPS; map++)
    if (values[map] != NULL && values[map]->kind == HY_VALUE_UNKNOWN)
      hy_session_lacks(session, values[map]->reason);
  if (session->problem != NULL && session->report->missing->len == 0)
    blame_unset_globals(session);
  return session->problem == NULL;
}

static void add_roots(HyEvaluator *ev, GArray *roots, const HyScalar *elements, gsize count) {
  for (gsize i = 0; i < count; i++)
    if (!hy_is_number(elements[i])) {
      HyNode node = hy_to_node(ev, elements[i]);
      g_array_append_val(roots, node);
    }
}

static void add_value(HyEvaluator *ev, GArray *roots, const HyValue *value) {
  if (value != NULL)
    add_roots(ev, roots, value->elements, hy_value_count(value));
}

static const HyReason *find_unsupported(const HySession *session, HyNode node) {
  const HyReason *reason =
      hy_graph_op(session->graph, node) == HY_OP_FAULT ? hy_eval_fault_reason(session->ev, node) : NULL;
  return reason != NULL && reason->kind == HY_FAILURE_UNSUPPORTED ? reason : NULL;
}

/* What f, C or D leaves in a global is mostly scratch, which is read only where it has just been written. So
 * unless every point needs it, the solve is left to tell. */
static gboolean is_fatal(const HySession *session, HyNode node, HyNode first_fault) {
  const HyReason *reason = find_unsupported(session, node);
  double number = 0;
  return reason != NULL &&
         (!reason->is_stale || (hy_graph_is_constant(session->graph, first_fault, &number) &&
                                number == hy_graph_slot(session->graph, node)));
}

/* Marks what the roots need, and then what the hidden states among that need in turn. Empties `roots`. */
static void mark_needs(HyAssembly *assembly, GArray *roots, HyNeed need) {
  HySession *session = assembly->session;
  while (roots->len > 0) {
    g_autoptr(GArray) nodes = hy_graph_reach(session->graph, (const HyNode *)roots->data, roots->len);
    HyNode first_fault = hy_graph_needed_fault(session->graph, (const HyNode *)roots->data, roots->len);
    g_array_set_size(roots, 0);
    for (guint i = 0; i < nodes->len; i++) {
      HyNode node = g_array_index(nodes, HyNode, i);
      HyOp op = hy_graph_op(session->graph, node);
      if (is_fatal(session, node, first_fault))
        hy_session_lacks(session, find_unsupported(session, node));
      assembly->has_noise |= op == HY_OP_TICK;
      if (op == HY_OP_PARAMETER)
        assembly->parameter_needs[hy_graph_slot(session->graph, node)] |= need;
      if (op != HY_OP_STATE || hy_graph_slot(session->graph, node) < assembly->maps.n_states)
        continue;
      guint hidden = hy_graph_slot(session->graph, node) - assembly->maps.n_states;
      if (assembly->hidden_needs[hidden] == 0 && assembly->maps.values[HY_MAP_JUMP] != NULL)
        add_roots(session->ev, roots, &g_array_index(assembly->maps.hidden, HyHidden, hidden).next, 1);
      assembly->hidden_needs[hidden] = HY_NEEDED_BY_MAPS;
    }
  }
}

/* Whether g computes the variable from its own last value, as it does a counter, rather than just keeping it.
 */
static gboolean reads_itself(const HySession *session, const HyHidden *hidden, HyNode self) {
  if (hidden->array_size != 1 || hidden->is_size || hy_is_number(hidden->next))
    return FALSE;
  HyNode next = hy_to_node(session->ev, hidden->next);
  g_autoptr(GArray) nodes = hy_graph_reach(session->graph, &next, 1);
  gboolean is_read = FALSE;
  for (guint i = 0; i < nodes->len; i++) {
    HyNode node = g_array_index(nodes, HyNode, i);
    if (find_unsupported(session, node) != NULL)
      return FALSE;
    gboolean is_select = hy_graph_op(session->graph, node) == HY_OP_SELECT;
    for (guint k = 0; k < (is_select ? 1 : hy_graph_operand_count(session->graph, node)); k++)
      is_read |= hy_graph_operand(session->graph, node, k) == self;
  }
  return is_read;
}

static void count_start_uses(HyAssembly *assembly) {
  HySession *session = assembly->session;
  guint8 *uses = assembly->start_uses = g_new0(guint8, session->candidate_of_slot->len + 1);
  g_autoptr(GArray) formulas = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (gsize i = 0; i < hy_value_count(assembly->x0); i++) {
    HyScalar element = assembly->x0->elements[i];
    HyNode node = hy_is_number(element) ? HY_NODE_ZERO : hy_to_node(session->ev, element);
    if (hy_graph_op(session->graph, node) == HY_OP_PARAMETER)
      uses[hy_graph_slot(session->graph, node)] = uses[hy_graph_slot(session->graph, node)] > 0 ? 2 : 1;
    else
      g_array_append_val(formulas, node);
  }
  g_autoptr(GArray) nodes = hy_graph_reach(session->graph, (const HyNode *)formulas->data, formulas->len);
  for (guint i = 0; i < nodes->len; i++)
    if (hy_graph_op(session->graph, g_array_index(nodes, HyNode, i)) == HY_OP_PARAMETER)
      uses[hy_graph_slot(session->graph, g_array_index(nodes, HyNode, i))] = 2;
}

static gboolean find_needs(HyAssembly *assembly) {
  HySession *session = assembly->session;
  HyEvaluator *ev = session->ev;
  const GArray *hidden = assembly->maps.hidden;
  assembly->parameter_needs = g_new0(guint8, session->candidate_of_slot->len + 1);
  assembly->hidden_needs = g_new0(guint8, hidden->len + 1);
  g_autoptr(GArray) roots = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (HyMap map = 0; map < HY_N_MAPS; map++)
    add_value(ev, roots, assembly->maps.values[map]);
  add_value(ev, roots, assembly->options.values[HY_OPTION_MASS]);
  for (guint i = 0; assembly->maps.values[HY_MAP_JUMP] != NULL && i < hidden->len; i++) {
    HyNode self = hy_graph_state(session->graph, assembly->maps.n_states + i);
    if (reads_itself(session, &g_array_index(hidden, HyHidden, i), self))
      g_array_append_val(roots, self);
  }
  add_value(ev, roots, assembly->diagram != NULL ? assembly->diagram->stop : NULL);
  mark_needs(assembly, roots, HY_NEEDED_BY_MAPS);

  add_value(ev, roots, assembly->x0);
  for (guint i = 0; i < hidden->len; i++)
    if (assembly->hidden_needs[i] != 0)
      add_roots(ev, roots, &g_array_index(hidden, HyHidden, i).initial, 1);
  mark_needs(assembly, roots, HY_NEEDED_BY_START);
  count_start_uses(assembly);

  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    add_value(ev, roots, assembly->options.values[option]);
  mark_needs(assembly, roots, 0);
  return session->problem == NULL;
}

static void note_definitions(HySession *session, const HySolverCall *call, HyModel *model) {
  const GPtrArray *trees = hy_search_trees(session->search);
  for (HyMap map = 0; map < HY_N_MAPS; map++) {
    const HyAst *definition = call->definitions[map];
    guint arity;
    if (call->diagram == NULL && !hy_eval_inspect(session->ev, call->maps[map], &definition, &arity))
      hy_reason_unref(hy_eval_take_reason(session->ev));
    for (guint i = 0; definition != NULL && i < trees->len; i++)
      if (((const HyTree *)trees->pdata[i])->source == definition->span.source)
        model->maps[map] = definition;
  }
}

gboolean hy_assemble_model(HySession *session, const HySolverCall *given) {
  g_auto(HyAssembly) assembly = {session, given->diagram};
  HySolverCall call = *given;
  if (!resolve_handles(session->ev, &call) || !read_start(&assembly, call.x0))
    return FALSE;
  guint n_states = hy_value_count(assembly.x0);
  gboolean ok = hy_read_call_options(session, &call, n_states, &assembly.options);
  hy_noise_choose_hold(session, &assembly.options);
  ok = ok && hy_evaluate_maps(session, &call, n_states, &assembly.maps);
  if (session->must_rerun) {
    if (!ok)
      hy_reason_unref(hy_eval_take_reason(session->ev));
    return hy_session_stop(session);
  }
  if (!ok)
    return FALSE;
  g_autoptr(HyModel) model = hy_model_new(session->model_path);
  if (!check_maps(&assembly) || !find_needs(&assembly) || !hy_export_system(&assembly, call.system, model))
    return hy_session_stop(session);
  note_definitions(session, &call, model);
  session->model = g_steal_pointer(&model);
  return TRUE;
}
