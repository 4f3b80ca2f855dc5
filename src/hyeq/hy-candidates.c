/* Which literals may become parameters, and which are pinned. */
#include "hyeq/hy-session.h"

#include "expr/hy-formula.h"
#include "syntax/hy-comment.h"

#include <gsl/gsl_cdf.h>

#define MAX_CANDIDATES 2000
#define MAX_ELEMENTS 2500
#define MAX_ELEMENTS_IN_MAP 64
#define MAX_BARE 24
#define MAX_DRAWS 100
#define MAX_NUMBERS_IN_DRAW 250
#define MAX_NOISE_NUMBERS 250000
#define SHORTEST_NOISE_TABLE 1000
/* Past this many, a rerun is quicker than going on with what is known to be pinned. */
#define MAX_SETTLED 200
#define WORK_AFTER_PIN 500000

void hy_candidate_free(HyCandidate *candidate) {
  g_free(candidate->name);
  g_free(candidate->label);
  hy_value_unref(candidate->numbers);
  hy_value_unref(candidate->symbols);
  g_ptr_array_unref(candidate->sites);
  g_free(candidate);
}

static char *describe_place(HySpan span) {
  g_autofree char *file = g_path_get_basename(hy_source_name(span.source));
  return g_strdup_printf("%s:%u", file, hy_source_position(span.source, span.start).line);
}

/* The comment that follows the literal on its line, or NULL. */
static char *read_label(HySpan span) {
  return hy_comment_after(hy_source_text(span.source), span.end);
}

/* Takes `name` and `label`. */
static HyCandidate *add_candidate(HySession *session, char *name, char *label, const HyValue *numbers) {
  HyEvaluator *ev = session->ev;
  HyValue *symbols = hy_value_copy(ev, numbers);
  if (symbols == NULL) {
    /* A limit, which the evaluator will meet again at its next step. */
    hy_reason_unref(hy_eval_take_reason(ev));
    g_free(name);
    g_free(label);
    return NULL;
  }
  HyCandidate *candidate = g_new0(HyCandidate, 1);
  *candidate = (HyCandidate){name,
                             label,
                             .numbers = hy_value_ref(numbers),
                             .symbols = symbols,
                             .first_slot = session->candidate_of_slot->len,
                             .sites = g_ptr_array_new()};
  for (gsize i = 0; i < hy_value_count(numbers); i++) {
    symbols->elements[i] =
        hy_from_node(ev, hy_graph_parameter(session->graph, session->candidate_of_slot->len));
    g_ptr_array_add(session->candidate_of_slot, candidate);
  }
  g_ptr_array_add(session->candidates, candidate);
  return candidate;
}

static gboolean count_assignments(const HyAst *node, gpointer counts) {
  gboolean is_declaration = node->kind == HY_AST_GLOBAL || node->kind == HY_AST_PERSISTENT;
  HyAstList names = node->kind == HY_AST_ASSIGN ? node->assign.targets
                    : is_declaration            ? node->list
                                                : (HyAstList){0};
  for (guint i = 0; i < names.count; i++) {
    const HyAst *root = hy_ast_root_name(names.items[i]);
    if (root != NULL)
      g_hash_table_insert(counts, (gpointer)root->text,
                          GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, root->text)) + 1));
  }
  return hy_ast_has(node, HY_AST_HOLDS_STATEMENTS);
}

static gboolean is_assigned_once(HySession *session, const HyAstFunction *function, const char *name) {
  GHashTable *counts = g_hash_table_lookup(session->assignment_counts, function);
  if (counts == NULL) {
    counts = g_hash_table_new(g_str_hash, g_str_equal);
    hy_ast_walk_list(function->body, count_assignments, counts);
    g_hash_table_insert(session->assignment_counts, (gpointer)function, counts);
  }
  return GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) == 1;
}

/* Within f, g, C and D: `a = 0.02`, but not a result, a flag or a mode. */
static gboolean is_named_constant(HySession *session, const HyLiteral *literal, const HyValue *value) {
  if (literal->kind != HY_LITERAL_NAMED || literal->function == NULL ||
      hy_value_count(value) > MAX_ELEMENTS_IN_MAP)
    return FALSE;
  for (guint i = 0; i < literal->function->outputs.count; i++)
    if (literal->function->outputs.items[i]->kind == HY_AST_NAME &&
        strcmp(literal->function->outputs.items[i]->text, literal->name) == 0)
      return FALSE;
  gboolean is_zero = TRUE;
  for (gsize i = 0; i < hy_value_count(value); i++)
    is_zero &= value->elements[i].number == 0;
  return !is_zero && is_assigned_once(session, literal->function, literal->name);
}

static gboolean is_worth_a_slider(const HyLiteral *literal, const HyValue *value) {
  double number = value->elements[0].number;
  return hy_value_is_scalar(value) &&
         (number != floor(number) || (literal->kind == HY_LITERAL_BARE && number > 2));
}

/* Equal literals in f, g, C and D are one parameter, so that C and D keep their common boundary. */
static char *key_in_map(const char *name, const HyValue *value) {
  GString *key = g_string_new(name);
  g_string_append_printf(key, " %u", value->rows);
  for (gsize i = 0; i < hy_value_count(value); i++)
    g_string_append_printf(key, " %" G_GINT64_MODIFIER "x", value->elements[i].bits);
  return g_string_free(key, FALSE);
}

static HyCandidate *candidate_in_map(HySession *session, const HyLiteral *literal, const HyValue *value) {
  gboolean is_named = is_named_constant(session, literal, value);
  if (!is_named && !is_worth_a_slider(literal, value))
    return NULL;
  g_autofree char *key = key_in_map(is_named ? literal->name : "", value);
  HyCandidate *candidate = g_hash_table_lookup(session->candidate_by_key, key);
  if (candidate != NULL || (!is_named && session->n_bare++ >= MAX_BARE))
    return candidate;
  HySpan span = literal->site->span;
  g_autofree char *place = describe_place(span);
  char *label = is_named ? read_label(span) : NULL;
  if (label == NULL)
    label = g_strdup_printf(_("Written in %s"), place);
  char *name = is_named ? g_strdup(literal->name) : g_strdup_printf("number%u", session->n_bare);
  if ((candidate = add_candidate(session, name, label, value)) == NULL)
    return NULL;
  candidate->is_minor = TRUE;
  candidate->is_nameless = !is_named;
  g_hash_table_insert(session->candidate_by_key, g_steal_pointer(&key), candidate);
  return candidate;
}

static gboolean can_be_tuned(const HyValue *value) {
  const double *numbers = hy_value_numbers(value);
  gsize count = hy_value_count(value);
  if (numbers == NULL || value->type != HY_TYPE_DOUBLE || value->pages != 1 || count == 0 ||
      count > MAX_ELEMENTS)
    return FALSE;
  for (gsize i = 0; i < count; i++)
    if (!isfinite(numbers[i]))
      return FALSE;
  return TRUE;
}

static gboolean is_pinned(const HySession *session, gconstpointer site) {
  return session->pins->is_all || session->model != NULL || g_hash_table_contains(session->pins->sites, site);
}

HyValue *hy_candidate_for_literal(gpointer data, const HyLiteral *literal, const HyValue *value) {
  HySession *session = data;
  if (is_pinned(session, literal->site) || !can_be_tuned(value))
    return hy_value_ref(value);
  hy_eval_charge(session->ev, 8);
  g_autofree char *key = g_strdup_printf("%p/%u", (const void *)literal->site, literal->instance);
  HyCandidate *candidate = g_hash_table_lookup(session->candidate_by_key, key);
  if (candidate != NULL)
    return hy_value_ref(candidate->symbols);
  if (session->candidates->len < MAX_CANDIDATES)
    candidate = hy_eval_in_model(session->ev)
                    ? candidate_in_map(session, literal, value)
                    : add_candidate(session, g_strdup(literal->name), read_label(literal->site->span), value);
  if (candidate == NULL)
    return hy_value_ref(value);
  candidate->kind = literal->kind;
  if (candidate->sites->len == 0) {
    candidate->span = literal->site->span;
    candidate->function = literal->function;
    candidate->maker = literal->instance > 0 ? literal->cause : (HySpan){0};
  }
  g_ptr_array_add(candidate->sites, (gpointer)literal->site);
  g_hash_table_insert(session->candidate_by_key, g_steal_pointer(&key), candidate);
  return hy_value_ref(candidate->symbols);
}

/* What a constructor stores is known by its property's name, rather than by its argument's. */
void hy_candidate_rename(gpointer data, const char *name, const HyValue *value) {
  HySession *session = data;
  if (session->model != NULL || value->kind != HY_VALUE_MATRIX || hy_value_count(value) == 0 ||
      hy_is_number(value->elements[0]))
    return;
  HyNode node = hy_to_node(session->ev, value->elements[0]);
  if (hy_graph_op(session->graph, node) != HY_OP_PARAMETER)
    return;
  HyCandidate *candidate = session->candidate_of_slot->pdata[hy_graph_slot(session->graph, node)];
  if (candidate->symbols != value || candidate->kind != HY_LITERAL_ARGUMENT)
    return;
  g_free(candidate->name);
  candidate->name = g_strdup(name);
  candidate->kind = HY_LITERAL_NAMED;
}

static HyNode pin_parameter(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  HySession *session = data;
  if (hy_graph_op(graph, original) != HY_OP_PARAMETER)
    return rebuilt;
  guint slot = hy_graph_slot(graph, original);
  const HyCandidate *candidate = session->candidate_of_slot->pdata[slot];
  for (guint i = 0; session->model == NULL && i < candidate->sites->len; i++)
    g_hash_table_add(session->pins->sites, candidate->sites->pdata[i]);
  session->must_rerun |= session->model == NULL;
  return hy_graph_constant(graph, candidate->numbers->elements[slot - candidate->first_slot].number);
}

gboolean hy_candidates_settle(gpointer data, HyScalar *values, gsize count) {
  HySession *session = data;
  if (++session->n_settled > MAX_SETTLED)
    return hy_session_stop(session);
  /* This run is now only a search for more pins, which is not worth much work. */
  if (!session->must_rerun && session->model == NULL)
    hy_eval_set_limits(session->ev, WORK_AFTER_PIN, hy_graph_size(session->graph) + WORK_AFTER_PIN / 10);
  g_autofree HyNode *nodes = g_new(HyNode, count);
  for (gsize i = 0; i < count; i++)
    nodes[i] = hy_to_node(session->ev, values[i]);
  hy_graph_rewrite(session->graph, nodes, count, pin_parameter, session);
  for (gsize i = 0; i < count; i++)
    values[i] = hy_from_node(session->ev, nodes[i]);
  return hy_eval_spend(session->ev, (double)count);
}

/* A call on constants is not folded when it is copied, so it is run here, once for all its results. */
static void run_call(HySession *session, HyNode original, HyNode call) {
  g_autoptr(GArray) results = g_array_new(FALSE, FALSE, sizeof(HyNode));
  for (HyNode node = call + 1;
       node < hy_graph_size(session->defaults) && hy_graph_op(session->defaults, node) == HY_OP_RESULT;
       node++)
    g_array_append_val(results, node);
  g_autoptr(HyFormula) formula = hy_formula_new(session->defaults, (HyNode *)results->data, results->len);
  g_autoptr(HyBoundFormula) bound = hy_formula_bind(formula, NULL);
  g_autofree double *numbers = g_new(double, results->len + 1);
  hy_bound_formula_run(bound, 0, 0, NULL, numbers);
  for (guint i = 0; i < results->len; i++)
    hy_node_map_set(&session->default_of_node, original + 1 + i,
                    hy_graph_constant(session->defaults, numbers[i]));
}

static HyNode put_default(HyGraph *graph, HyNode original, HyNode rebuilt, gpointer data) {
  HySession *session = data;
  HyOp op = hy_graph_op(session->graph, original);
  if (op == HY_OP_CALL)
    run_call(session, original, rebuilt);
  if (op != HY_OP_PARAMETER)
    return op == HY_OP_RESULT ? hy_node_map_get(&session->default_of_node, original) : rebuilt;
  guint slot = hy_graph_slot(session->graph, original);
  const HyCandidate *candidate = session->candidate_of_slot->pdata[slot];
  return hy_graph_constant(graph, candidate->numbers->elements[slot - candidate->first_slot].number);
}

double hy_candidates_peek(gpointer data, HyNode node) {
  HySession *session = data;
  HyNode folded = hy_graph_import(session->defaults, session->graph, node, &session->default_of_node,
                                  put_default, session);
  double number = 0;
  return hy_graph_is_constant(session->defaults, folded, &number) ? number : NAN;
}

gboolean hy_candidates_pin_newest(HySession *session) {
  guint size = hy_graph_size(session->graph), n_pinned = g_hash_table_size(session->pins->sites);
  HyNode newest[64];
  guint count = MIN(size, G_N_ELEMENTS(newest));
  for (guint i = 0; i < count; i++)
    newest[i] = size - 1 - i;
  g_autoptr(GArray) nodes = hy_graph_reach(session->graph, newest, count);
  for (guint i = 0; i < nodes->len; i++)
    pin_parameter(session->graph, g_array_index(nodes, HyNode, i), HY_NODE_NONE, session);
  return g_hash_table_size(session->pins->sites) > n_pinned;
}

/* Takes `name`. */
static HyCandidate *add_draw(HySession *session, char *name, HyOp distribution, gsize count, gpointer site) {
  HySpan span = hy_eval_place(session->ev);
  g_autoptr(HyValue) numbers = hy_value_new_matrix(session->ev, count, 1);
  if (numbers == NULL) {
    hy_reason_unref(hy_eval_take_reason(session->ev));
    g_free(name);
    return NULL;
  }
  g_autofree char *place = describe_place(span);
  HyCandidate *candidate =
      add_candidate(session, name, g_strdup_printf(_("Drawn at random in %s"), place), numbers);
  if (candidate != NULL) {
    candidate->is_minor = TRUE;
    candidate->is_nameless = TRUE;
    candidate->span = span;
    candidate->distribution = distribution;
    g_ptr_array_add(candidate->sites, site);
  }
  return candidate;
}

/* The candidate that has room for so many more numbers, or NULL past the limit. The first few small draws get
 * a slider each. Tables, and the many draws of a loop, fill long vectors. */
static HyCandidate *find_room(HySession *session, HyOp distribution, gsize count, gpointer site) {
  if (count <= MAX_NUMBERS_IN_DRAW && session->n_draws < MAX_DRAWS)
    return add_draw(session, g_strdup_printf("draw%u", ++session->n_draws), distribution, count, site);
  g_autofree char *key = g_strdup_printf("%p drawn from %d", site, distribution);
  HyCandidate *table = g_hash_table_lookup(session->candidate_by_key, key);
  if (table != NULL && table->n_drawn + count <= hy_value_count(table->numbers))
    return table;
  gsize size = MAX(count, table != NULL ? hy_value_count(table->numbers) : SHORTEST_NOISE_TABLE);
  if (session->n_noise_numbers + size > MAX_NOISE_NUMBERS)
    return NULL;
  session->n_noise_numbers += size;
  table = add_draw(session, g_strdup_printf("noise%u", ++session->n_noise_tables), distribution, size, site);
  g_hash_table_insert(session->candidate_by_key, g_steal_pointer(&key), table);
  return table;
}

HyCandidate *hy_candidate_for_noise(HySession *session, const char *name, const char *label, double number,
                                    gconstpointer site) {
  g_autoptr(HyValue) numbers = hy_value_new_number(session->ev, number);
  HyCandidate *candidate =
      is_pinned(session, site) ? NULL : add_candidate(session, g_strdup(name), g_strdup(label), numbers);
  if (candidate != NULL) {
    candidate->span = hy_eval_place(session->ev);
    g_ptr_array_add(candidate->sites, (gpointer)site);
  }
  return candidate;
}

/* Draws follow the seed, as parameters, unless they set a size or pass a limit. */
gboolean hy_candidates_draw(gpointer data, HyOp distribution, HyScalar *draws, gsize count) {
  HySession *session = data;
  if (hy_eval_in_model(session->ev))
    return hy_noise_draw(session, distribution, draws, count);
  HySpan span = hy_eval_place(session->ev);
  gpointer site = (gpointer)(hy_source_text(span.source) + span.start);
  HyCandidate *candidate =
      count == 0 || is_pinned(session, site) ? NULL : find_room(session, distribution, count, site);
  if (candidate == NULL && count > 0 && session->model == NULL && session->fixed_draw.source == NULL)
    session->fixed_draw = span;
  for (gsize i = 0; i < count; i++) {
    double uniform = (g_rand_int(session->random) + 0.5) / 4294967296.0;
    draws[i] = hy_number(distribution == HY_OP_NORMAL ? gsl_cdf_ugaussian_Pinv(uniform) : uniform);
    if (candidate != NULL) {
      candidate->numbers->elements[candidate->n_drawn] = draws[i];
      draws[i] = candidate->symbols->elements[candidate->n_drawn++];
    }
  }
  return hy_eval_spend(session->ev, 4.0 * (double)count);
}
