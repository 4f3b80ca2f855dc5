/* The evaluator's host: where names are found, and what happens to statements that fail. */
#include "hyeq/hy-session.h"

#define MAX_SKIPPED 200
/* Captures a name that is in none of MATLAB's own packages. */
#define OWN_NAME "(?!(?:matlab|Simulink)\\.)([\\w.]+)"

guint hy_session_chosen_call(const HySession *session) {
  return MAX(session->options->call, 1);
}

gboolean hy_session_stop(HySession *session) {
  return hy_eval_fail_as(session->ev, HY_FAILURE_STOPPED, _("cancelled"));
}

gboolean hy_session_reject(HySession *session, const char *format, ...) {
  HyEvaluator *ev = session->ev;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (hy_eval_is_caught(ev) || (hy_eval_in_model(ev) && hy_eval_is_branching(ev)))
    return hy_eval_fail(ev, "%s", message);
  if (!hy_eval_settle_path(ev))
    return FALSE;
  if (session->model == NULL && !session->must_rerun)
    hy_fail(&session->problem, hy_eval_place(ev), "%s", message);
  return hy_session_stop(session);
}

gboolean hy_session_fail_with(HySession *session, HyDiagnostic *diagnostic) {
  g_autoptr(HyDiagnostic) owned = diagnostic;
  HySpan place = hy_eval_place(session->ev);
  hy_eval_set_place(session->ev, owned->span);
  hy_eval_unsupported(session->ev, "%s", owned->message);
  hy_eval_set_place(session->ev, place);
  return FALSE;
}

gboolean hy_give_unknowns(HyCall *call) {
  g_autoptr(HyReason) reason = hy_eval_take_reason(call->ev);
  for (guint i = 0; i < MAX(call->n_results, 1); i++)
    call->results[i] = hy_value_new_unknown(call->ev, reason);
  return TRUE;
}

void hy_session_add_commands(HySession *session, const HyBuiltin *commands, gsize count) {
  for (gsize i = 0; i < count; i++)
    g_hash_table_insert(session->commands, (gpointer)commands[i].name,
                        g_memdup2(&commands[i], sizeof *commands));
}

static gboolean is_listed(const GPtrArray *values, const char *name) {
  for (guint i = 0; i < values->len; i++)
    if (strcmp(((const HyMissingValue *)values->pdata[i])->name, name) == 0)
      return TRUE;
  return FALSE;
}

static void list_value(GPtrArray *values, const char *name, const HyReason *reason, const char *supplied) {
  if (name != NULL && !is_listed(values, name))
    g_ptr_array_add(values, hy_missing_value_new(name, hy_diagnostic_copy(reason->diagnostic), supplied));
}

gboolean hy_session_lacks(HySession *session, const HyReason *reason) {
  const char *first = reason->first_variable, *last = reason->last_variable;
  const HyDiagnostic *cause = reason->diagnostic;
  list_value(session->report->missing, first, reason, NULL);
  list_value(session->report->missing, last, reason, NULL);
  if (first == NULL)
    return hy_fail_with(&session->problem, hy_diagnostic_copy(cause));
  g_autofree char *sentence = g_strconcat(
      cause->message,
      g_str_has_suffix(cause->message, "?") || g_str_has_suffix(cause->message, ".") ? "" : ".", NULL);
  if (last == NULL || strcmp(first, last) == 0)
    return hy_fail(&session->problem, cause->span,
                   _("%s The model needs “%s”: give its value with --set %s=VALUE."), sentence, first, first);
  return hy_fail(
      &session->problem, cause->span,
      _("%s The model needs “%s”, which follows from “%s”: give a value with --set %s=VALUE or --set "
        "%s=VALUE."),
      sentence, last, first, first, last);
}

static const char *find_supplied_text(const HySession *session, const char *name) {
  const char *text = NULL;
  for (const char *const *value = session->options->values; value != NULL && *value != NULL; value++) {
    gsize length = strcspn(*value, "=");
    g_autofree char *given = g_strstrip(g_strndup(*value, length));
    if ((*value)[length] == '=' && strcmp(given, name) == 0)
      text = *value + length + 1;
  }
  return text;
}

HyValue *hy_session_supply(gpointer data, const char *name, const HyReason *reason) {
  HySession *session = data;
  /* A value for x is the initial state, even where an earlier solve has left a variable x unknown. */
  const char *text =
      session->model == NULL && strcmp(name, "x") != 0 ? find_supplied_text(session, name) : NULL;
  if (text == NULL)
    return NULL;
  list_value(session->supplied, name, reason, text);
  HyDiagnostic *problem = NULL;
  const HyTree *tree = hy_search_parse_typed(session->search, name, text, &problem);
  HySpan place = hy_eval_place(session->ev);
  /* The expression may not lean on the very value that it stands for. */
  const HyOpenOptions *options = session->options;
  session->options = &(HyOpenOptions){.call = options->call};
  g_autoptr(HyValue) value = tree != NULL ? hy_eval_expression_here(session->ev, tree->expression) : NULL;
  session->options = options;
  hy_eval_set_place(session->ev, place);
  if (value != NULL) {
    guint count = session->candidates->len;
    HyValue *symbols =
        hy_candidate_for_literal(session, &(HyLiteral){HY_LITERAL_NAMED, name, tree->expression}, value);
    if (session->candidates->len > count)
      ((HyCandidate *)session->candidates->pdata[count])->is_supplied = TRUE;
    return symbols;
  }
  if (problem == NULL) {
    g_autoptr(HyReason) failure = hy_eval_take_reason(session->ev);
    problem = hy_diagnostic_copy(failure->diagnostic);
  }
  hy_fail_with(&session->problem, problem);
  session->report->is_bad_option = TRUE;
  hy_eval_set_limits(session->ev, 0, 0);
  return NULL;
}

static gboolean read_found(HySession *session, const char *path, HyFound *found) {
  HyDiagnostic *problem = NULL;
  found->file = hy_search_read(session->search, path, &problem);
  return found->file != NULL || hy_session_fail_with(session, problem);
}

/* "a.b.c" is +a/+b/c.m, or the package +a/+b/+c. */
static char *relative_path(const char *name, const char *last_prefix, const char *suffix) {
  g_auto(GStrv) parts = g_strsplit(name, ".", -1);
  GString *path = g_string_new(NULL);
  for (guint i = 0; parts[i] != NULL; i++)
    g_string_append_printf(path, parts[i + 1] != NULL ? "+%s%s/" : "%s%s",
                           parts[i + 1] != NULL ? "" : last_prefix, parts[i]);
  return g_string_free(g_string_append(path, suffix), FALSE);
}

static gboolean is_known_package(const char *name) {
  static const char *const known[] = {"containers", "hybrid",     "hybrid.examples", "hybrid.subsystems",
                                      "meta",       "meta.class", "Simulink",        NULL};
  return g_strv_contains(known, name);
}

/* An installed toolbox has its examples on the path, and its demos rely on that. */
static void add_toolbox_examples(HySession *session) {
  g_autofree char *top = hy_search_find_start(session->search, "Examples/+hybrid");
  g_autofree char *examples =
      g_build_filename(top != NULL ? top : hy_search_folder(session->search), "Examples", NULL);
  if (g_file_test(examples, G_FILE_TEST_IS_DIR))
    hy_search_add_folder(session->search, examples, TRUE);
}

char *hy_locate_file(HySession *session, const char *name, gboolean ignore_case) {
  return strpbrk(name, "/\\") != NULL
             ? hy_search_resolve(session->search, name)
             : hy_search_locate(session->search, hy_eval_file(session->ev), name, ignore_case);
}

char *hy_locate_by_name(HySession *session, const char *name, const char *extension) {
  g_autofree char *file = relative_path(name, "", extension);
  if (g_str_has_prefix(name, "hybrid.examples."))
    add_toolbox_examples(session);
  return hy_search_locate(session->search, hy_eval_file(session->ev), file, FALSE);
}

static gboolean look_up(HySession *session, const HyTree *from, const char *name, HyFound *found) {
  const HyBuiltin *command = g_hash_table_lookup(session->commands, name);
  /* People edit the examples, so their own copy of one comes before ours. */
  gboolean is_example = g_str_has_prefix(name, "hybrid.examples.");
  if (!is_example && (found->file = hy_search_toolbox(session->search, name)) != NULL)
    return TRUE;
  gboolean is_own = from != NULL && hy_search_is_toolbox(session->search, from->source);
  if (is_own || (command != NULL && hy_replaces_file(command))) {
    found->builtin = command;
    found->is_package = is_known_package(name);
    return TRUE;
  }
  if (!hy_eval_spend(session->ev, 1000))
    return FALSE;
  if (is_example)
    add_toolbox_examples(session);
  g_autofree char *file = relative_path(name, "", ".m");
  g_autofree char *path = hy_search_locate(session->search, from, file, FALSE);
  if (path != NULL)
    return read_found(session, path, found);
  if (is_example && (found->file = hy_search_toolbox(session->search, name)) != NULL)
    return TRUE;
  found->builtin = command;
  if (command != NULL || g_strv_contains((const char *const *)session->builtin_names, name))
    return TRUE;
  g_autofree char *folder = relative_path(name, "+", "");
  g_autofree char *package = hy_search_locate(session->search, from, folder, FALSE);
  found->is_package = package != NULL || is_known_package(name);
  g_autofree char *class_folder = relative_path(name, "@", "");
  g_autofree char *class_path = hy_search_locate(session->search, from, class_folder, FALSE);
  if (class_path != NULL)
    return hy_eval_unsupported(
        session->ev,
        _("a class in a folder of its own, %s, is not supported: put the class and its "
          "methods in one file beside that folder"),
        class_folder);
  /* Files written on Windows may have G.m for g. */
  path = found->is_package ? NULL : hy_search_locate(session->search, from, file, TRUE);
  return path == NULL || read_found(session, path, found);
}

static gboolean look_up_with_imports(HySession *session, const HyTree *from, const char *name,
                                     HyFound *found) {
  g_auto(GStrv) qualified = hy_search_qualify(session->search, from, name);
  for (guint i = 0; qualified[i] != NULL; i++) {
    if (!look_up(session, from, qualified[i], found))
      return FALSE;
    if (found->file != NULL || found->builtin != NULL || found->is_package)
      return TRUE;
  }
  return look_up(session, from, name, found);
}

typedef struct {
  const HyTree *from;
  guint path_version;
  HyFound found;
} Finding;

/* A loop asks for the same names over and over. */
static gboolean find(gpointer data, const HyTree *from, const char *name, HyFound *found) {
  HySession *session = data;
  const Finding *last = g_hash_table_lookup(session->findings, name);
  guint path_version = hy_search_version(session->search);
  if (last != NULL && last->from == from && last->path_version == path_version) {
    *found = last->found;
    return TRUE;
  }
  if (!look_up_with_imports(session, from, name, found))
    return FALSE;
  g_hash_table_insert(session->findings, g_strdup(name),
                      g_memdup2(&(Finding){from, path_version, *found}, sizeof(Finding)));
  return TRUE;
}

static gboolean is_library(gpointer data, const HyTree *file) {
  const HySession *session = data;
  return hy_search_is_toolbox(session->search, file->source);
}

/* A solver call that is never made still has its number: taking the next would be another model. */
static gboolean note_missed_call(HySession *session, HySpan statement, const char *text,
                                 const HyReason *reason) {
  if (hy_is_within(session->plain_sim, statement))
    return FALSE;
  if (!g_regex_match_simple(session->opened != NULL
                                ? "\\bsim\\s*\\("
                                : "\\b(HyEQsolver|hybridsolver|sim)\\s*\\(|\\.solve\\s*\\(",
                            text, 0, 0))
    return FALSE;
  if (session->calls->len > 0 &&
      hy_is_within(g_array_index(session->calls, HySpan, session->calls->len - 1), statement))
    return TRUE;
  g_array_append_val(session->calls, statement);
  if (session->calls->len == hy_session_chosen_call(session)) {
    hy_session_lacks(session, reason);
    hy_eval_set_limits(session->ev, 0, 0);
  }
  return TRUE;
}

static gboolean is_known(const HySession *session, const char *name) {
  const Finding *finding = g_hash_table_lookup(session->findings, name);
  return hy_scope_lookup(hy_eval_scope(session->ev), name) != NULL ||
         g_strv_contains((const char *const *)session->builtin_names, name) ||
         (finding != NULL && (finding->found.file != NULL || finding->found.builtin != NULL));
}

/* The name that the pattern captures in a statement, with its package, if that is no variable and no
 * function. The caller frees it. */
static char *missing_name(const HySession *session, const GRegex *pattern, const char *text) {
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(pattern, text, 0, &match))
    return NULL;
  g_autofree char *name = g_match_info_fetch(match, 1);
  for (const char *dot = strchr(name, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
    g_autofree char *owner = g_strndup(name, dot - name);
    if (is_known(session, owner))
      return NULL;
  }
  return is_known(session, name) ? NULL : g_steal_pointer(&name);
}

static gpointer first_letter(HySpan span) {
  return (gpointer)(hy_source_text(span.source) + span.start);
}

static gboolean note_expression_statement(const HyAst *node, gpointer statements) {
  if (node->kind == HY_AST_EXPRESSION)
    g_hash_table_add(statements, first_letter(node->span));
  return TRUE;
}

/* A call that is no part of an assignment or a condition is made for what it does. */
static gboolean drops_result(const HySession *session, HySpan span, const char *text) {
  const HyTree *file = hy_eval_file(session->ev);
  GHashTable *statements = session->expression_statements;
  if (file == NULL || file->source != span.source) /* the text of an `eval` */
    return strchr(text, '=') == NULL;
  if (g_hash_table_add(statements, (gpointer)file)) {
    hy_ast_walk_list(file->statements, note_expression_statement, statements);
    hy_ast_walk_list(file->functions, note_expression_statement, statements);
    if (file->classdef != NULL)
      hy_ast_walk(file->classdef, note_expression_statement, statements);
  }
  return g_hash_table_contains(statements, first_letter(span));
}

/* Code that is missing may have declared any of them. */
static void forget_globals(HySession *session, const HyReason *reason) {
  g_autoptr(HyValue) unknown = hy_value_new_unknown(session->ev, reason);
  const GPtrArray *slots = hy_eval_shared_slots(session->ev);
  hy_eval_charge(session->ev, slots->len);
  for (guint i = 0; !hy_eval_in_model(session->ev) && i < slots->len; i++)
    if (hy_slot_is_global(slots->pdata[i]))
      hy_slot_write(session->ev, slots->pdata[i],
                    hy_name_unknown(session->ev, hy_slot_name(slots->pdata[i]), unknown));
}

static void forget_after_function(HySession *session, HySpan statement, const char *text) {
  g_autofree char *name = missing_name(session, session->any_call, text);
  if (name == NULL || hy_eval_in_model(session->ev) || hy_sets_no_global(name) ||
      !drops_result(session, statement, text))
    return;
  hy_eval_unsupported(session->ev,
                      _("the function “%s” is not supported or was not found, and it may have set any "
                        "global; supply it, or delete this line"),
                      name);
  g_clear_pointer(&session->lost_call, hy_reason_unref);
  session->lost_call = hy_eval_take_reason(session->ev);
  forget_globals(session, session->lost_call);
}

/* No earlier value may outlive a statement that was meant to replace it. */
static void forget_if_replaced(HySession *session, HySpan statement, const HyReason *reason) {
  if (hy_is_same_place(statement, session->failed_load))
    return;
  g_autofree char *text = hy_span_text(statement);
  g_autofree char *script = missing_name(session, session->bare_call, text);
  g_autoptr(HyReason) absence = NULL;
  /* A script that is there but cannot be read has a reason of its own. */
  if (script != NULL && g_strcmp0(reason->first_variable, script) == 0) {
    hy_eval_unsupported(
        session->ev,
        g_str_has_prefix(script, "cvx_")
            ? _("%s belongs to CVX, which is not supported, and it may have set any variable")
            : _("the script %s.m was not found, and it may have set any variable; supply it, or "
                "delete this line"),
        script);
    absence = hy_eval_take_reason(session->ev);
  }
  if (script != NULL)
    forget_globals(session, absence != NULL ? absence : reason);
  else
    forget_after_function(session, statement, text);
  if (script != NULL || g_regex_match(session->setting_commands, text, 0, NULL))
    hy_forget_variables(session, absence != NULL ? absence : reason, NULL);
  if (hy_eval_in_model(session->ev) ||
      !(g_str_has_prefix(text, "evalin") || g_str_has_prefix(text, "assignin")))
    return;
  const HyScope *own = hy_eval_scope(session->ev);
  for (const HyScope *outer = hy_scope_caller(own); outer != NULL; outer = hy_scope_caller(outer)) {
    hy_eval_switch_scope(session->ev, outer);
    hy_forget_variables(session, reason, NULL);
  }
  hy_eval_switch_scope(session->ev, own);
}

static void skip(gpointer data, HySpan statement, const HyReason *reason) {
  HySession *session = data;
  hy_eval_charge(session->ev, 20);
  if (session->model != NULL || session->problem != NULL || hy_is_pending_input(reason))
    return;
  forget_if_replaced(session, statement, reason);
  for (guint i = 0; i < session->skipped->len; i++)
    if (hy_is_same_place(((const HyDiagnostic *)session->skipped->pdata[i])->span, statement))
      return;
  g_autofree char *text = hy_span_text(statement);
  gboolean in_model = hy_eval_in_model(session->ev);
  if (!in_model && note_missed_call(session, statement, text, reason))
    return;
  if (!in_model && session->lost == NULL && g_regex_match_simple("^((load|run|eval)\\b|\\w+;?$)", text, 0, 0))
    session->lost = hy_reason_ref(reason);
  if (session->skipped->len < MAX_SKIPPED)
    g_ptr_array_add(session->skipped,
                    hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, statement, "%s", reason->diagnostic->message));
}

void hy_session_start(HySession *session) {
  static const HyHost host = {find,
                              is_library,
                              hy_candidate_for_literal,
                              hy_candidate_rename,
                              hy_candidates_settle,
                              hy_candidates_draw,
                              hy_session_supply,
                              skip,
                              hy_candidates_peek,
                              hy_names_note_part};
  session->defaults = hy_graph_new();
  session->graph = hy_graph_new();
  session->ev = hy_evaluator_new(session->graph, session->options->cancellable);
  hy_evaluator_set_host(session->ev, &host, session);
  hy_eval_set_limits(session->ev, HY_MAX_SET_UP_STEPS, HY_MAX_SET_UP_NODES);
  session->commands = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  hy_add_commands(session);
  hy_add_ignored_commands(session);
  hy_add_toolbox_functions(session);
  hy_add_sim(session);
  hy_add_class_support(session);
  hy_add_odeset(session);
  session->findings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  session->saved_files =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)hy_value_unref);
  session->builtin_names = hy_eval_builtin_names();
  session->setting_commands =
      g_regex_new("^(load|uiopen|uiimport|run|source|eval|evalc|evalin|assignin)\\b(?![^'\"]*=)", 0, 0, NULL);
  session->bare_call = g_regex_new("^" OWN_NAME "\\s*(\\(\\s*\\))?\\s*[;,]?$", 0, 0, NULL);
  session->any_call = g_regex_new("^(?:feval\\s*\\(\\s*['\"@])?" OWN_NAME, 0, 0, NULL);
  session->expression_statements = g_hash_table_new(NULL, NULL);
  session->random = g_rand_new_with_seed(0);
  session->candidates = g_ptr_array_new_with_free_func((GDestroyNotify)hy_candidate_free);
  session->candidate_of_slot = g_ptr_array_new();
  session->candidate_by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  session->assignment_counts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
  session->skipped = g_ptr_array_new_with_free_func((GDestroyNotify)hy_diagnostic_free);
  session->supplied = g_ptr_array_new_with_free_func((GDestroyNotify)hy_missing_value_free);
  session->assertions = g_ptr_array_new_with_free_func((GDestroyNotify)hy_stated_assertion_free);
  session->unset_globals = g_ptr_array_new();
  session->state_names = g_array_new(FALSE, TRUE, sizeof(HyStateName));
  session->calls = g_array_new(FALSE, FALSE, sizeof(HySpan));
}

void hy_session_clear(HySession *session) {
  g_clear_pointer(&session->model, hy_model_unref);
  hy_diagnostic_free(session->problem);
  hy_diagnostic_free(session->dropped_folders);
  g_clear_pointer(&session->lost, hy_reason_unref);
  g_clear_pointer(&session->lost_call, hy_reason_unref);
  g_clear_pointer(&session->diagram_edit, hy_reason_unref);
  g_array_unref(session->calls);
  g_array_unref(session->state_names);
  g_hash_table_unref(session->saved_files);
  g_ptr_array_unref(session->unset_globals);
  g_ptr_array_unref(session->assertions);
  g_ptr_array_unref(session->supplied);
  g_ptr_array_unref(session->skipped);
  g_hash_table_unref(session->assignment_counts);
  g_hash_table_unref(session->candidate_by_key);
  g_ptr_array_unref(session->candidate_of_slot);
  g_ptr_array_unref(session->candidates);
  g_hash_table_unref(session->expression_statements);
  g_regex_unref(session->any_call);
  g_regex_unref(session->bare_call);
  g_regex_unref(session->setting_commands);
  g_rand_free(session->random);
  g_strfreev(session->builtin_names);
  g_hash_table_unref(session->findings);
  hy_evaluator_free(session->ev);
  g_hash_table_unref(session->commands);
  hy_node_map_clear(&session->default_of_node);
  hy_graph_free(session->defaults);
  hy_graph_free(session->graph);
}
