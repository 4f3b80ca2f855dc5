#include "hyeq/hy-entry.h"

#include "base/hy-text.h"
#include "hyeq/hy-files.h"
#include "model/hy-typed.h"

#define MAX_HELPERS 8
#define CALLS_SIM "^(?!\\s*function)([^%%\\n]*[;,=])?\\h*sim(?=\\h*\\(|\\h+[\\w'])"

/* The texts of the folder's .m files, by their names. */
static GHashTable *read_folder(const char *path) {
  GHashTable *texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *file = g_build_filename(path, name, NULL);
    char *text = g_str_has_suffix(name, ".m") && g_file_test(file, G_FILE_TEST_IS_REGULAR)
                     ? hy_text_read(file, HY_MAX_SOURCE_BYTES, NULL, NULL)
                     : NULL;
    if (text != NULL)
      g_hash_table_insert(texts, g_strdup(name), text);
  }
  return texts;
}

/* The sorted names, borrowed, of the files whose text matches, but for `other_than`. */
static GPtrArray *find_matching(GHashTable *texts, const char *pattern, const char *other_than) {
  GPtrArray *names = g_ptr_array_new();
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  GHashTableIter iter;
  gpointer name, text;
  g_hash_table_iter_init(&iter, texts);
  while (regex != NULL && g_hash_table_iter_next(&iter, &name, &text))
    if (g_strcmp0(name, other_than) != 0 && g_regex_match(regex, text, 0, NULL))
      g_ptr_array_add(names, name);
  g_ptr_array_sort(names, hy_compare_paths);
  return names;
}

static gboolean needs_arguments(const char *text) {
  return g_regex_match_simple("\\A(?:\\s|%.*)*+(classdef\\b|function\\b[^(\\n]*\\(\\s*[\\w~])", text, 0, 0);
}

/* A helper script lacks what its caller sets up. So while just one file runs `name`, that is the entry. */
static const char *find_outermost(GHashTable *texts, const char *name) {
  for (guint depth = 0; depth < MAX_HELPERS; depth++) {
    g_autofree char *stem = g_regex_escape_string(name, (int)strlen(name) - 2);
    g_autofree char *pattern = g_strdup_printf("^(?!\\s*function)([^%%\\n]*[;,=])?\\h*(run[\\h('\"]+)?%s(\\."
                                               "m)?\\h*(['\";,%%\\r]|\\((?![^\\n]*\\)\\h*=)|$)",
                                               stem);
    g_autoptr(GPtrArray) callers = find_matching(texts, pattern, name);
    if (callers->len != 1 || needs_arguments(g_hash_table_lookup(texts, callers->pdata[0])))
      break;
    name = callers->pdata[0];
  }
  return name;
}

GPtrArray *hy_list_diagrams(const char *folder) {
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;)
    if (hy_sl_is_diagram(name) && name[0] != '.')
      g_ptr_array_add(paths,
                      g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, hy_compare_paths);
  return paths;
}

/* The path of the one diagram in the folder, or NULL. The caller frees it. */
static char *find_only_diagram(const char *folder) {
  g_autoptr(GPtrArray) paths = hy_list_diagrams(folder);
  return paths->len == 1 ? g_ptr_array_steal_index(paths, 0) : NULL;
}

static GPtrArray *find_callers(GHashTable *texts, const char *pattern) {
  g_autoptr(GPtrArray) calling = find_matching(texts, pattern, NULL);
  GPtrArray *scripts = g_ptr_array_new();
  for (guint i = 0; i < calling->len; i++) {
    const char *script = find_outermost(texts, calling->pdata[i]);
    if (!g_ptr_array_find(scripts, script, NULL))
      g_ptr_array_add(scripts, (gpointer)script);
  }
  return scripts;
}

/* Adds the files with such a name, but for those that simulate some other diagram. */
static void add_named(GPtrArray *scripts, GHashTable *texts, const char *pattern) {
  g_autoptr(GPtrArray) all = find_matching(texts, "", NULL), others = find_matching(texts, CALLS_SIM, NULL);
  for (guint i = 0; i < all->len; i++)
    if (g_regex_match_simple(pattern, all->pdata[i], G_REGEX_CASELESS | G_REGEX_RAW, 0) &&
        !g_ptr_array_find(others, all->pdata[i], NULL))
      g_ptr_array_add(scripts, all->pdata[i]);
}

/* The first rule that finds any script decides. */
static GPtrArray *find_set_up_scripts(HySearch *search, const HySlDiagram *diagram, const char *path,
                                      GHashTable *texts) {
  g_autofree char *name = hy_diagram_name(path), *escaped = g_regex_escape_string(name, -1);
  g_autofree char *pattern = g_strdup_printf(CALLS_SIM "[\\h('\"]*%s\\b", escaped);
  GPtrArray *scripts = g_utf8_validate(name, -1, NULL) ? find_callers(texts, pattern) : g_ptr_array_new();
  g_auto(GStrv) named = hy_scripts_of_callbacks(search, diagram);
  for (guint i = 0; scripts->len == 0 && named[i] != NULL; i++) {
    g_autofree char *file = g_strconcat(named[i], ".m", NULL);
    gpointer kept = NULL;
    if (g_hash_table_lookup_extended(texts, file, &kept, NULL))
      g_ptr_array_add(scripts, kept);
  }
  if (scripts->len == 0)
    add_named(scripts, texts, "^init");
  if (scripts->len == 0)
    add_named(scripts, texts, "^(run|main)\\.m$");
  return scripts;
}

HyTree *hy_read_set_up(const char *path, const HySlDiagram *diagram, HySearch *search,
                       HyDiagnostic **problem) {
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(GHashTable) texts = read_folder(folder);
  g_autoptr(GPtrArray) scripts = find_set_up_scripts(search, diagram, path, texts);
  hy_search_restart(search, folder);
  if (scripts->len == 0) {
    HyTree *empty = hy_search_parse(search, path, "% No script sets this diagram up.", FALSE, problem);
    hy_search_add_tree(search, empty);
    return empty;
  }
  g_autofree char *script = hy_search_resolve(search, scripts->pdata[0]);
  if (scripts->len == 1)
    return hy_search_read(search, script, problem);
  g_ptr_array_add(scripts, NULL);
  g_autofree char *names = g_strjoinv(", ", (GStrv)scripts->pdata);
  hy_fail(problem, hy_sl_diagram_place(diagram),
          _("several scripts here set this diagram up. Open one of them: %s"), names);
  return NULL;
}

char *hy_find_entry(const char *path, HySearch *search, HyDiagnostic **problem) {
  if (!g_file_test(path, G_FILE_TEST_IS_DIR))
    return g_strdup(path);
  hy_search_restart(search, path);
  char *entry = hy_search_locate(search, NULL, "initialize.m", TRUE);
  if (entry != NULL)
    return entry;
  g_autoptr(GHashTable) texts = read_folder(path);
  g_autoptr(GPtrArray) scripts =
      find_callers(texts, "^(?!\\s*function)[^%\\n]*(\\b(HyEQsolver|hybridsolver)|\\.solve)\\s*\\(");
  if (scripts->len == 0 && (entry = find_only_diagram(path)) != NULL)
    return entry;
  if (scripts->len == 0) {
    g_ptr_array_unref(scripts);
    scripts = find_callers(texts, CALLS_SIM);
  }
  if (scripts->len == 1)
    return g_build_filename(path, scripts->pdata[0], NULL);
  if (scripts->len == 0 && (entry = hy_search_locate(search, NULL, "initialization.m", TRUE)) != NULL)
    return entry;
  g_ptr_array_sort(scripts, hy_compare_paths);
  g_ptr_array_add(scripts, NULL);
  g_autofree char *names = g_strjoinv(", ", (GStrv)scripts->pdata);
  g_autofree char *message =
      scripts->len > 1
          ? g_strdup_printf(_("several scripts here call the solver. Open one of them: %s"), names)
          : g_strdup(_("this folder has no initialize.m, and no script that calls the solver"));
  hy_fail_on_file(problem, path, message);
  return NULL;
}

char *hy_entry_folder(const char *entry) {
  char *folder = g_path_get_dirname(entry);
  for (;;) {
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    if (name[0] != '+')
      return folder;
    g_autofree char *inner = folder;
    folder = g_path_get_dirname(g_str_has_suffix(inner, name) ? inner : absolute);
  }
}

static HyValue *read_given_start(HySession *session) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) numbers = hy_typed_numbers(NULL, NULL, session->options->x0, &error);
  if (numbers != NULL)
    return hy_value_from_numbers(session->ev, numbers->len, 1, (const double *)numbers->data);
  session->report->is_bad_option = TRUE;
  hy_eval_set_place(session->ev, (HySpan){0});
  hy_eval_fail(session->ev, "--x0: %s", error->message);
  return NULL;
}

/* As many numbers as the class says that it has. Any more that were given are for hidden states. */
static HyValue *start_for_class(HySession *session, const HyValue *system) {
  HyEvaluator *ev = session->ev;
  g_autoptr(HyValue) given = NULL;
  g_autoptr(HyValue) dimension = hy_get_property(ev, system, "state_dimension");
  if (dimension == NULL || (session->options->x0 != NULL && (given = read_given_start(session)) == NULL))
    return NULL;
  session->report->needs_x0 = given == NULL;
  session->has_typed_x0 = given != NULL;
  double count = given != NULL ? given->rows : 0;
  if (hy_value_is_scalar(dimension) && !hy_eval_number(ev, dimension->elements[0], _("a size"), &count))
    return NULL;
  if (!(count >= 1 && count <= HY_MAX_ELEMENTS)) {
    hy_eval_fail(ev, _("no script gives this class an initial state: give one with --x0, as in --x0 1,0"));
    return NULL;
  }
  HyValue *start = hy_value_new_matrix(ev, (gsize)count, 1);
  for (guint i = 0; start != NULL && given != NULL && i < MIN(start->rows, given->rows); i++)
    start->elements[i] = given->elements[i];
  return start;
}

static gboolean run_class(HySession *session, const HyTree *entry) {
  HyEvaluator *ev = session->ev;
  g_autoptr(HyValue) constructor = hy_eval_file_handle(ev, entry);
  g_autoptr(HyValue) system = NULL;
  hy_eval_set_place(ev, hy_source_line_at(entry->source, entry->classdef->span.start));
  if (!hy_eval_call(ev, constructor, NULL, 0, &system, 1))
    return FALSE;
  if (!hy_value_is_a(system, "HybridSystem") || hy_value_is_a(system, "HybridSubsystem"))
    return hy_eval_fail(ev, _("this class is not a HybridSystem: open the script that uses it"));
  g_autoptr(HyValue) start = start_for_class(session, system);
  g_autoptr(HyValue) solve = hy_eval_named_handle(ev, "solve", system);
  g_autoptr(HyValue) no_span = hy_value_new_matrix(ev, 0, 0);
  g_autoptr(HyValue) arc = NULL;
  return start != NULL && hy_eval_call(ev, solve, (HyValue *[]){start, no_span, no_span}, 3, &arc, 0);
}

/* Does nothing unless the script has set x0, and has f.m, g.m, C.m and D.m beside it. */
static gboolean solve_simulink_layout(HySession *session, const HyTree *entry, const HyScope *scope) {
  static const char *const files[HY_N_MAPS] = {
      [HY_MAP_FLOW] = "f.m", [HY_MAP_FLOW_SET] = "C.m", [HY_MAP_JUMP] = "g.m", [HY_MAP_JUMP_SET] = "D.m"};
  HyEvaluator *ev = session->ev;
  g_autoptr(GPtrArray) handles = g_ptr_array_new_with_free_func((GDestroyNotify)hy_value_unref);
  HySolverCall call = {.x0 = hy_scope_lookup(scope, "x0"),
                       .tspan = hy_scope_lookup(scope, "T"),
                       .jspan = hy_scope_lookup(scope, "J"),
                       .rule = hy_scope_lookup(scope, "rule")};
  for (HyMap map = 0; map < HY_N_MAPS; map++) {
    g_autofree char *path =
        call.x0 != NULL ? hy_search_locate(session->search, entry, files[map], TRUE) : NULL;
    const HyTree *file = path != NULL ? hy_search_read(session->search, path, &session->problem) : NULL;
    if (file == NULL)
      return TRUE;
    g_ptr_array_add(handles, hy_eval_file_handle(ev, file));
    call.maps[map] = handles->pdata[map];
  }
  hy_eval_set_place(ev, hy_source_line_at(entry->source, 0));
  g_autoptr(HyValue) options = hy_value_new_struct(ev);
  for (const char *const *name = (const char *const[]){"RelTol", "AbsTol", "MaxStep", NULL}; *name != NULL;
       name++)
    if (hy_scope_lookup(scope, *name) != NULL)
      hy_value_set_field(ev, options, 0, *name, hy_value_ref(hy_scope_lookup(scope, *name)));
  hy_eval_unsupported(
      ev, _("this script does not set “parameters”, and an input from Simulink is not supported"));
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  g_autoptr(HyValue) absent = hy_value_new_unknown(ev, reason);
  const HyValue *given = hy_scope_lookup(scope, "parameters");
  g_autoptr(HyValue) parameters =
      given != NULL ? hy_value_ref(given) : hy_name_unknown(ev, "parameters", absent);
  call.options = options;
  call.parameters = parameters;
  session->is_of_layout = TRUE;
  return hy_run_solver_call(session, &call);
}

/* A script that only sets variables is for the diagram beside it. */
static gboolean solve_diagram_beside(HySession *session, const HyTree *entry) {
  g_autofree char *folder = g_path_get_dirname(hy_source_name(entry->source));
  g_autofree char *path = entry->statements.count > 0 ? find_only_diagram(folder) : NULL;
  HySlDiagram *diagram =
      path != NULL ? hy_search_read_diagram(session->search, path, &session->problem) : NULL;
  return diagram == NULL || hy_simulate(session, diagram);
}

gboolean hy_run_entry(HySession *session, const HyTree *entry) {
  g_autoptr(HyScope) scope = hy_scope_new(NULL);
  session->entry = entry;
  session->workspace = scope;
  if (entry->classdef != NULL)
    return run_class(session, entry);
  hy_eval_set_place(session->ev, hy_source_line_at(entry->source, 0));
  if (!hy_eval_run_file(session->ev, scope, entry))
    return FALSE;
  if (session->opened != NULL)
    return session->calls->len > 0 || hy_simulate(session, session->opened);
  return session->calls->len > 0 || session->plain_sim.source != NULL ||
         (solve_simulink_layout(session, entry, scope) &&
          (session->calls->len > 0 || session->problem != NULL || solve_diagram_beside(session, entry)));
}
