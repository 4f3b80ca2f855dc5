/* Copies what the model needs from the session's graph into a system, and names its variables. */
#include "hyeq/hy-assembly.h"

#include "expr/hy-walk.h"
#include "model/hy-anchors.h"

typedef struct {
  const HyAssembly *assembly;
  HySession *session;
  HyModel *model;
  HySystem *system;
  HyNodeMap copies;
  HyNode *parameters, *hidden; /* what stands for each of the session's slots */
  GHashTable *names;           /* each that is taken → the last number that was put after it, or 1 */
} Export;

static HyNode build_guard(HyGraph *graph, HyNode node, const HyGuard *guard) {
  g_autoptr(HyDiagnostic) diagnostic =
      hy_diagnostic_new(HY_DIAGNOSTIC_ERROR, guard->place, "%s", guard->message);
  return hy_graph_select(graph, hy_graph_binary(graph, HY_OP_EQ, node, node), node,
                         hy_fault_node(graph, diagnostic));
}

static HyNode adapt_node(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  const Export *export = data;
  const HyGraph *source = export->session->graph;
  guint n_states = export->assembly->maps.n_states;
  if (hy_graph_op(source, original) == HY_OP_PARAMETER)
    return export->parameters[hy_graph_slot(source, original)];
  if (hy_graph_op(source, original) == HY_OP_STATE && hy_graph_slot(source, original) >= n_states)
    return export->hidden[hy_graph_slot(source, original) - n_states];
  const HyGuard *guard = hy_eval_noted_guard(export->session->ev, original);
  return guard != NULL ? build_guard(graph, rebuilt, guard) : rebuilt;
}

static HyNode copy(Export *export, HyScalar a) {
  if (hy_is_number(a))
    return hy_graph_constant(export->system->graph, a.number);
  return hy_graph_import(export->system->graph, export->session->graph, hy_to_node(export->session->ev, a),
                         &export->copies, adapt_node, export);
}

static GArray *copy_all(Export *export, const HyValue *value) {
  GArray *nodes = g_array_sized_new(FALSE, FALSE, sizeof(HyNode), hy_value_count(value));
  for (gsize i = 0; i < hy_value_count(value); i++) {
    HyNode node = copy(export, value->elements[i]);
    g_array_append_val(nodes, node);
  }
  return nodes;
}

/* The name, or else name_2, name_3 and so on. Borrowed. */
static const char *claim_name(Export *export, const char *wanted) {
  const char *stem = hy_is_name(wanted) ? wanted : "value";
  char *name = g_strdup(stem);
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(export->names, stem));
  while (g_hash_table_contains(export->names, name)) {
    g_free(name);
    name = g_strdup_printf("%s_%u", stem, ++number);
  }
  g_hash_table_insert(export->names, name, GUINT_TO_POINTER(1));
  if (number > 0)
    g_hash_table_insert(export->names, g_strdup(stem), GUINT_TO_POINTER(number));
  return name;
}

static const HyHidden *hidden_at(const Export *export, guint index) {
  return &g_array_index(export->assembly->maps.hidden, HyHidden, index);
}

/* How many needed hidden states from `first` on make up one whole variable; else 0. */
static guint count_whole_array(const Export *export, guint first) {
  const HyHidden *head = hidden_at(export, first);
  for (guint k = 0; k < head->array_size; k++)
    if (first + k >= export->assembly->maps.hidden->len ||
        hidden_at(export, first + k)->array != head->array || export->assembly->hidden_needs[first + k] == 0)
      return 0;
  return head->array_size;
}

/* The initial values are filled in later, once there are parameters to write them in. */
static void add_states(Export *export) {
  const HyMaps *maps = &export->assembly->maps;
  HyVariables *states = &export->system->states;
  g_autofree HyNode *zeros = g_new0(HyNode, maps->n_states + maps->hidden->len);
  const GArray *parts = export->assembly->diagram != NULL ? export->assembly->diagram->parts : NULL;
  for (guint i = 0; parts != NULL && i < parts->len; i++) {
    const HySlPart *part = &g_array_index(parts, HySlPart, i);
    hy_variables_add(states, claim_name(export, part->name), part->count, 1, zeros);
  }
  if (states->variables->len == 0)
    hy_variables_add(states, claim_name(export, "x"), maps->n_states, 1, zeros);
  for (guint i = 0; i < maps->hidden->len; i++) {
    if (export->assembly->hidden_needs[i] == 0)
      continue;
    guint count = count_whole_array(export, i);
    g_autofree char *name =
        count > 0 ? g_strdup(hidden_at(export, i)->name)
                  : g_strdup_printf("%s_%u", hidden_at(export, i)->name, hidden_at(export, i)->element + 1);
    count = MAX(count, 1);
    const HyVariable *state = hy_variables_add(states, claim_name(export, name), count, 1, zeros);
    for (guint k = 0; k < count; k++)
      export->hidden[i + k] = hy_graph_state(export->system->graph, state->first_slot + k);
    i += count - 1;
  }
}

static HyNeed need_of(const Export *export, const HyCandidate *candidate) {
  HyNeed need = 0;
  for (gsize i = 0; i < hy_value_count(candidate->numbers); i++)
    need |= export->assembly->parameter_needs[candidate->first_slot + i];
  return need;
}

/* Whether its numbers are components of x0, one each, and reach the start in no other way. If so, `slots`
 * gets those. */
static gboolean is_part_of_start(const Export *export, const HyCandidate *candidate, guint *slots) {
  const HyValue *x0 = export->assembly->x0;
  for (gsize k = 0; k < hy_value_count(candidate->symbols); k++) {
    if (export->assembly->start_uses[candidate->first_slot + k] != 1)
      return FALSE;
    for (slots[k] = 0; !hy_same(x0->elements[slots[k]], candidate->symbols->elements[k]);)
      slots[k]++;
  }
  return TRUE;
}

/* The states' own sliders stand for it, and take its name. It can still be set. */
static gboolean give_to_states(const Export *export, const HyCandidate *candidate) {
  guint count = hy_value_count(candidate->symbols);
  g_autofree guint *slots = g_new(guint, count);
  if (!is_part_of_start(export, candidate, slots))
    return FALSE;
  for (guint k = 0; k < count; k++)
    hy_names_offer(export->session, slots[k], (HyStateName){HY_NAMED_BY_START, candidate->name, k, count});
  return TRUE;
}

static void add_candidate(Export *export, const HyCandidate *candidate) {
  HyGraph *graph = export->system->graph;
  const HyValue *numbers = candidate->numbers;
  HyNode *nodes = export->parameters + candidate->first_slot;
  HyNeed need = need_of(export, candidate);
  gboolean is_random = candidate->distribution != HY_OP_CONSTANT;
  for (gsize i = 0; i < hy_value_count(numbers); i++)
    nodes[i] = is_random && need != 0 ? hy_graph_random(graph, candidate->distribution)
                                      : hy_graph_constant(graph, numbers->elements[i].number);
  /* A state's own first value, and a draw for it, need no second slider. */
  gboolean is_states_own = is_random || hy_variables_find(&export->system->states, candidate->name) != NULL;
  if (need == 0 || (need == HY_NEEDED_BY_START && is_states_own))
    return;
  const char *name = candidate->is_hidden ? candidate->name : claim_name(export, candidate->name);
  HyVariable *parameter =
      hy_variables_add(&export->system->parameters, name, numbers->rows, numbers->columns, nodes);
  parameter->label = g_strdup(candidate->label);
  parameter->is_hidden =
      candidate->is_hidden || (need == HY_NEEDED_BY_START && give_to_states(export, candidate));
  if (candidate != export->session->noise.hold && !candidate->is_hidden)
    hy_model_add_quotations(export->model, parameter, candidate->is_nameless ? NULL : candidate->name,
                            hy_candidate_quote(candidate));
  parameter->is_minor = candidate->is_minor || parameter->is_hidden;
  for (gsize i = 0; i < hy_value_count(numbers); i++)
    nodes[i] = hy_graph_parameter(graph, parameter->first_slot + i);
}

/* Where the script goes on to assign a variable that was unknown, the user's value is meant for that number.
 */
static void withdraw_if_replaced(const Export *export, const HyCandidate *candidate) {
  GPtrArray *supplied = export->session->supplied;
  if (!candidate->is_supplied || need_of(export, candidate) != 0 ||
      hy_variables_find(&export->system->parameters, candidate->name) == NULL)
    return;
  for (guint i = supplied->len; i-- > 0;)
    if (g_str_equal(((const HyMissingValue *)supplied->pdata[i])->name, candidate->name))
      g_ptr_array_remove_index(supplied, i);
}

static void add_parameters(Export *export) {
  const GPtrArray *candidates = export->session->candidates;
  for (gboolean is_minor = FALSE; is_minor <= TRUE; is_minor++)
    for (guint i = 0; i < candidates->len; i++)
      if (((const HyCandidate *)candidates->pdata[i])->is_minor == is_minor)
        add_candidate(export, candidates->pdata[i]);
  for (guint i = 0; i < candidates->len; i++)
    withdraw_if_replaced(export, candidates->pdata[i]);
}

static void append_hidden(Export *export, GArray *nodes, gboolean is_next) {
  for (guint i = 0; i < export->assembly->maps.hidden->len; i++)
    if (export->assembly->hidden_needs[i] != 0) {
      HyNode node = copy(export, is_next ? hidden_at(export, i)->next : hidden_at(export, i)->initial);
      g_array_append_val(nodes, node);
    }
}

static void add_block(Export *export, HyBlockKind kind, HyMap map, HyMap set) {
  HyValue *const *values = export->assembly->maps.values;
  if (values[map] == NULL)
    return;
  g_autoptr(GArray) nodes = copy_all(export, values[map]);
  if (kind == HY_BLOCK_JUMP)
    append_hidden(export, nodes, TRUE);
  hy_system_add_block(export->system, kind, NULL, copy(export, values[set]->elements[0]),
                      (const HyNode *)nodes->data, nodes->len);
}

static void add_stop(Export *export) {
  const HySlSystem *diagram = export->assembly->diagram;
  if (diagram == NULL || diagram->stop == NULL)
    return;
  HyStop stop = {g_strdup("jump_horizon"), copy(export, diagram->stop->elements[0])};
  g_array_append_val(export->system->stops, stop);
}

/* The script's options know nothing of hidden states. */
static GArray *pad_option(const Export *export, HyOption option, GArray *nodes) {
  guint given = export->assembly->maps.n_states, all = hy_variables_slot_count(&export->system->states);
  while (option == HY_OPTION_ABSTOL && nodes->len >= given && given > 1 && nodes->len < all) {
    HyNode first = g_array_index(nodes, HyNode, 0);
    g_array_append_val(nodes, first);
  }
  if (option != HY_OPTION_MASS || given == all)
    return nodes;
  GArray *padded = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (guint column = 0; column < all; column++)
    for (guint row = 0; row < all; row++) {
      HyNode node = MAX(row, column) < given ? g_array_index(nodes, HyNode, row + column * given)
                    : row == column          ? HY_NODE_ONE
                                             : HY_NODE_ZERO;
      g_array_append_val(padded, node);
    }
  g_array_unref(nodes);
  return padded;
}

/* A value that we cannot take is reported where the script gives it, and our default is used. */
static gboolean accepts(Export *export, HyOption option, const char *word, const GArray *nodes) {
  g_autofree double *numbers = g_new(double, nodes != NULL ? nodes->len : 1);
  for (guint i = 0; nodes != NULL && i < nodes->len; i++)
    if (!hy_graph_is_constant(export->system->graph, g_array_index(nodes, HyNode, i), &numbers[i]))
      return TRUE;
  g_auto(HyOptions) trial;
  g_autoptr(GError) error = NULL;
  hy_options_init(&trial, hy_variables_slot_count(&export->system->states));
  if (hy_options_set(&trial, option, (HyOptionValue){word, numbers, nodes != NULL ? nodes->len : 0}, &error))
    return TRUE;
  HySpan place = hy_eval_place(export->session->ev);
  if (hy_option_info(option)->is_of_problem || option == HY_OPTION_MASS || option == HY_OPTION_NONNEGATIVE)
    return hy_fail(&export->session->problem, place, "%s", error->message);
  g_ptr_array_add(export->session->skipped,
                  hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, place, _("the script's %s is not used, since %s"),
                                    hy_option_name(option), error->message));
  return FALSE;
}

static void add_options(Export *export) {
  const HyCallOptions *options = &export->assembly->options;
  for (HyOption option = 0; option < HY_N_OPTIONS; option++) {
    if (options->words[option] != NULL && accepts(export, option, options->words[option], NULL))
      hy_system_set_option_word(export->system, option, options->words[option]);
    if (options->values[option] == NULL)
      continue;
    g_autoptr(GArray) nodes = pad_option(export, option, copy_all(export, options->values[option]));
    if (accepts(export, option, NULL, nodes))
      hy_system_set_option_nodes(export->system, option, (const HyNode *)nodes->data, nodes->len);
  }
}

/* An assertion speaks of the system as it was then, which must be the one that is solved. */
static gboolean still_applies(const Export *export, const HyStatedAssertion *assertion,
                              const HyValue *system) {
  const GPtrArray *slots = hy_eval_shared_slots(export->session->ev);
  for (guint i = 0; i < assertion->surroundings->len; i++)
    if (hy_slot_value(slots->pdata[i]) != assertion->surroundings->pdata[i])
      return FALSE;
  return system != NULL && system->kind == HY_VALUE_OBJECT && assertion->system->object == system->object &&
         hy_value_count(assertion->point) == export->assembly->maps.n_states;
}

static void add_assertions(Export *export, const HyValue *system, HyModel *model) {
  for (guint i = 0; i < export->session->assertions->len; i++) {
    const HyStatedAssertion *stated = export->session->assertions->pdata[i];
    if (!stated->is_of_part && !still_applies(export, stated, system)) {
      g_ptr_array_add(export->session->skipped,
                      hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, stated->span,
                                        _("this assertion is not about the system as it is solved")));
      continue;
    }
    g_autoptr(GArray) point = copy_all(export, stated->point);
    HyNode t = copy(export, stated->t), j = copy(export, stated->j);
    hy_model_add_assertion(model, &(HyAssertion){stated->span, stated->is_jump_set, stated->is_negated,
                                                 (const HyNode *)point->data, point->len, t, j,
                                                 stated->is_of_part, copy(export, stated->membership)});
  }
}

gboolean hy_export_system(const HyAssembly *assembly, const HyValue *system, HyModel *model) {
  HySession *session = assembly->session;
  g_autofree HyNode *parameters = g_new0(HyNode, session->candidate_of_slot->len + 1);
  g_autofree HyNode *hidden = g_new0(HyNode, assembly->maps.hidden->len + 1);
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Export export = {assembly, session, model, model->system, {0}, parameters, hidden, names};
  hy_graph_adopt_faults(model->system->graph, session->graph);
  model->system->has_noise = assembly->has_noise;
  claim_name(&export, "t");
  claim_name(&export, "j");
  add_states(&export);
  add_parameters(&export);

  g_autoptr(GArray) start = copy_all(&export, assembly->x0);
  append_hidden(&export, start, FALSE);
  memcpy(model->system->states.nodes->data, start->data, start->len * sizeof(HyNode));
  add_block(&export, HY_BLOCK_FLOW, HY_MAP_FLOW, HY_MAP_FLOW_SET);
  add_block(&export, HY_BLOCK_JUMP, HY_MAP_JUMP, HY_MAP_JUMP_SET);
  add_stop(&export);
  add_options(&export);
  add_assertions(&export, system, model);
  hy_node_map_clear(&export.copies);
  return session->problem == NULL;
}
