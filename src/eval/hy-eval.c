/* The evaluator's life, and the ways into it. */
#include "eval/hy-eval-private.h"

static GHashTable *index_builtins(void) {
  GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
  const HyBuiltin *(*const tables[])(guint *) = {hy_builtins, hy_intrinsics};
  for (gsize k = 0; k < G_N_ELEMENTS(tables); k++) {
    guint count;
    const HyBuiltin *table = tables[k](&count);
    for (guint i = 0; i < count; i++)
      g_hash_table_insert(index, (gpointer)table[i].name, (gpointer)&table[i]);
  }
  return index;
}

HyEvaluator *hy_evaluator_new(HyGraph *graph, GCancellable *cancellable) {
  HyEvaluator *ev = g_new0(HyEvaluator, 1);
  ev->graph = graph;
  ev->cancellable = cancellable != NULL ? g_object_ref(cancellable) : NULL;
  ev->functions = g_hash_table_new(g_str_hash, g_str_equal);
  ev->builtins = index_builtins();
  ev->classes = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_class_free);
  ev->globals = g_hash_table_new(g_str_hash, g_str_equal);
  ev->persistents = g_hash_table_new(NULL, NULL);
  ev->fault_reasons = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hy_reason_unref);
  ev->guards = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  ev->conjugated = g_hash_table_new(NULL, NULL);
  ev->lanes = hy_lanes_new();
  ev->shared = g_ptr_array_new_with_free_func((GDestroyNotify)hy_slot_unref);
  ev->objects = g_ptr_array_new_with_free_func((GDestroyNotify)hy_object_free);
  ev->kept_scopes = g_ptr_array_new_with_free_func((GDestroyNotify)hy_scope_free);
  ev->scope = ev->base_scope = hy_scope_new(NULL);
  ev->branches = g_array_new(FALSE, FALSE, sizeof(HyBranch));
  ev->trail = hy_trail_new();
  ev->undo = hy_trail_new();
  ev->edits = g_array_new(FALSE, FALSE, sizeof(HyEdit));
  ev->assumptions = g_array_new(FALSE, FALSE, sizeof(HyNode));
  ev->assumed = g_hash_table_new(NULL, NULL);
  ev->equated = g_hash_table_new(NULL, NULL);
  ev->ledger = hy_ledger_new();
  hy_eval_set_limits(ev, HY_MAX_STEPS, HY_MAX_NODES);
  return ev;
}

void hy_evaluator_free(HyEvaluator *ev) {
  if (ev == NULL)
    return;
  g_clear_object(&ev->cancellable);
  g_clear_pointer(&ev->reason, hy_reason_unref);
  GHashTable *tables[] = {ev->functions,   ev->builtins,      ev->classes,   ev->globals,
                          ev->persistents, ev->fault_reasons, ev->assumed,   ev->equated,
                          ev->lanes,       ev->guards,        ev->conjugated};
  for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
    g_hash_table_unref(tables[i]);
  GArray *arrays[] = {ev->branches, ev->trail, ev->undo, ev->edits, ev->assumptions};
  for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++)
    g_array_unref(arrays[i]);
  g_ptr_array_unref(ev->shared);
  g_ptr_array_unref(ev->objects);
  g_ptr_array_unref(ev->kept_scopes);
  hy_scope_free(ev->base_scope);
  hy_ledger_release(ev->ledger, 1);
  g_free(ev);
}

void hy_evaluator_add_functions(HyEvaluator *ev, HyAstList functions) {
  for (guint i = 0; i < functions.count; i++)
    g_hash_table_insert(ev->functions, (gpointer)functions.items[i]->function->name,
                        (gpointer)functions.items[i]);
}

void hy_evaluator_read_rows(HyEvaluator *ev) {
  ev->reads_rows = TRUE;
}

gboolean hy_eval_reads_rows(const HyEvaluator *ev) {
  return ev->reads_rows;
}

void hy_evaluator_forbid_random(HyEvaluator *ev, const char *reason) {
  ev->no_random = reason;
}

void hy_evaluator_set_statement_hook(HyEvaluator *ev, HyStatementHook hook, gpointer data) {
  ev->hook = hook;
  ev->hook_data = data;
}

void hy_evaluator_set_host(HyEvaluator *ev, const HyHost *host, gpointer data) {
  ev->host = host;
  ev->host_data = data;
}

gpointer hy_eval_host_data(const HyEvaluator *ev) {
  return ev->host_data;
}

HyGraph *hy_eval_graph(const HyEvaluator *ev) {
  return ev->graph;
}

void hy_eval_set_in_model(HyEvaluator *ev, gboolean in_model) {
  ev->in_model = in_model;
  g_array_set_size(ev->undo, 0);
  /* A nested function may write any variable around it, and the host must see it before that. */
  for (guint i = 0; in_model && i < ev->kept_scopes->len; i++) {
    const HyScope *scope = ev->kept_scopes->pdata[i];
    g_auto(GStrv) names = hy_scope_names(scope);
    for (guint k = 0; names[k] != NULL; k++)
      hy_slot_share(ev, g_hash_table_lookup(scope->slots, names[k]));
  }
}

gboolean hy_eval_in_model(const HyEvaluator *ev) {
  return ev->in_model;
}

HySpan hy_eval_place(const HyEvaluator *ev) {
  return ev->span;
}

void hy_eval_set_place(HyEvaluator *ev, HySpan span) {
  ev->span = span;
}

const HyScope *hy_eval_scope(const HyEvaluator *ev) {
  return ev->scope;
}

const HyTree *hy_eval_file(const HyEvaluator *ev) {
  return ev->scope->file;
}

static int compare_names(gconstpointer a, gconstpointer b, gpointer data) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv hy_eval_builtin_names(void) {
  g_autoptr(GHashTable) index = index_builtins();
  guint count;
  g_autofree gpointer *names = g_hash_table_get_keys_as_array(index, &count);
  g_qsort_with_data(names, (int)count, sizeof *names, compare_names, NULL);
  return g_strdupv((GStrv)names);
}

static gboolean report(HyEvaluator *ev, HyDiagnostic **problem) {
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  return hy_fail_with(problem, hy_diagnostic_copy(reason->diagnostic));
}

/* Errors that the state may raise, here or in the definitions above, go into each "h'" and "v+". */
static gboolean finish_updates(HyEvaluator *ev) {
  HyScalar raised = hy_eval_raised(ev);
  for (const HyScope *scope = ev->scope->parent; scope != NULL; scope = scope->parent) {
    HyScalar earlier = hy_flag(scope, HY_FLAG_RAISED);
    raised = hy_select(ev, earlier, earlier, raised);
  }
  GHashTableIter iter;
  gpointer data;
  g_hash_table_iter_init(&iter, ev->scope->slots);
  while (g_hash_table_iter_next(&iter, NULL, &data)) {
    HySlot *slot = data;
    if (!g_str_has_suffix(slot->name, "'") && !g_str_has_suffix(slot->name, "+"))
      continue;
    if (hy_eval_resolve(ev, slot->value) == NULL)
      return FALSE;
    HyValue *guarded =
        hy_is_number(raised) ? hy_value_ref(slot->value) : hy_guard_value(ev, slot->value, raised);
    if (guarded == NULL)
      return FALSE;
    hy_slot_write(ev, slot, guarded);
  }
  return TRUE;
}

gboolean hy_eval_statements(HyEvaluator *ev, HyScope *scope, HyAstList statements, HyDiagnostic **problem) {
  HyScope *outer = ev->scope;
  ev->scope = scope;
  gboolean ok =
      hy_run_script(ev, statements) && (scope->parent == NULL || finish_updates(ev)) && hy_check_limits(ev);
  ev->scope = outer;
  return ok || report(ev, problem);
}

static HyValue *compute_value(HyEvaluator *ev, gpointer expression) {
  return hy_evaluate(ev, expression);
}

static HyValue *compute_condition(HyEvaluator *ev, gpointer expression) {
  HyScalar truth = hy_number(0);
  return hy_evaluate_condition(ev, expression, &truth) ? hy_value_new_logical(ev, truth) : NULL;
}

static HyValue *compute_in(HyEvaluator *ev, HyScope *scope, HyComputation compute, const HyAst *expression,
                           HyDiagnostic **problem) {
  HyScope *outer = ev->scope;
  ev->scope = scope;
  g_autoptr(HyValue) value = hy_eval_cases(ev, compute, (gpointer)expression);
  ev->scope = outer;
  if (value != NULL && value->kind == HY_VALUE_UNKNOWN)
    hy_eval_fail_for(ev, value->reason);
  else if (value != NULL && hy_check_limits(ev))
    return g_steal_pointer(&value);
  report(ev, problem);
  return NULL;
}

HyValue *hy_eval_matrix(HyEvaluator *ev, HyScope *scope, const HyAst *expression, HyDiagnostic **problem) {
  g_autoptr(HyValue) value = compute_in(ev, scope, compute_value, expression, problem);
  if (value == NULL || (value->kind == HY_VALUE_MATRIX && value->pages == 1))
    return g_steal_pointer(&value);
  g_autofree char *found = hy_value_describe(value);
  hy_fail(problem, expression->span, _("numbers are needed here, but this is %s"), found);
  return NULL;
}

HyNode hy_eval_condition(HyEvaluator *ev, HyScope *scope, const HyAst *expression, HyDiagnostic **problem) {
  g_autoptr(HyValue) value = compute_in(ev, scope, compute_condition, expression, problem);
  return value != NULL ? hy_to_node(ev, value->elements[0]) : HY_NODE_NONE;
}

gboolean hy_eval_run_file(HyEvaluator *ev, HyScope *scope, const HyTree *file) {
  HyScope *outer = ev->scope;
  ev->scope = scope;
  g_autoptr(HyValue) handle = hy_eval_file_handle(ev, file);
  g_autoptr(HyValue) result = NULL;
  gboolean ok = hy_eval_call(ev, handle, NULL, 0, &result, 0);
  ev->scope = outer;
  return ok;
}

gboolean hy_eval_run_here(HyEvaluator *ev, const HyTree *tree) {
  return hy_run_block(ev, tree->statements);
}

HyValue *hy_eval_expression_here(HyEvaluator *ev, const HyAst *expression) {
  ev->plain_numbers++;
  HyValue *value = hy_evaluate(ev, expression);
  ev->plain_numbers--;
  return value;
}
