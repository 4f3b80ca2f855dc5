/* What scripts do around their model: paths, the workspace, and other scripts. */
#include "hyeq/hy-session.h"

#define MAX_GENERATED_FOLDERS 1000

static gboolean give_text(HyCall *call, guint index, const char *text) {
  if (index < MAX(call->n_results, 1))
    call->results[index] = hy_value_new_text(call->ev, text);
  return TRUE;
}

GStrv hy_read_words(HyCall *call) {
  g_auto(GStrv) words = g_new0(char *, call->n_arguments + 1);
  for (guint i = 0; i < call->n_arguments; i++)
    if ((words[i] = hy_value_text(call->arguments[i])) == NULL) {
      hy_eval_unsupported(call->ev, _("“%s” needs text as its argument number %u"), call->builtin->name,
                          i + 1);
      return NULL;
    }
  return g_steal_pointer(&words);
}

static HySearch *search_of(const HyCall *call) {
  const HySession *session = hy_eval_host_data(call->ev);
  return session->search;
}

/* Whether the words of `clear` or `clearvars` pick that variable. No names at all pick every one. */
static gboolean is_picked(GStrv words, const char *name) {
  gboolean has_names = FALSE, is_named = FALSE, is_exception = FALSE, is_regex = FALSE;
  for (; *words != NULL; words++) {
    if (**words == '-') {
      is_exception |= g_str_equal(*words, "-except");
      is_regex = g_str_equal(*words, "-regexp");
      continue;
    }
    gboolean matches =
        is_regex ? g_regex_match_simple(*words, name, 0, 0) : g_pattern_match_simple(*words, name);
    if (matches && is_exception)
      return FALSE;
    has_names |= !is_exception;
    is_named |= matches;
  }
  return is_named || !has_names;
}

static gboolean run_clear(HyCall *call) {
  HyEvaluator *ev = call->ev;
  g_auto(GStrv) words = hy_read_words(call);
  if (words == NULL)
    return FALSE;
  const char *first = words[0] != NULL ? words[0] + (words[0][0] == '-') : "";
  gboolean only_globals = g_str_equal(first, "global");
  gboolean is_all = g_str_equal(first, "all") || g_str_equal(first, "classes");
  GStrv patterns = words + (only_globals || is_all || g_str_equal(first, "variables"));
  g_auto(GStrv) names = hy_scope_names(hy_eval_scope(ev));
  const GPtrArray *slots = hy_eval_shared_slots(ev);
  if (!hy_eval_spend(ev, 100.0 * (g_strv_length(names) + slots->len) * MAX(call->n_arguments, 1)))
    return FALSE;
  for (guint i = 0; !only_globals && names[i] != NULL; i++)
    if (is_picked(patterns, names[i]))
      hy_eval_clear_variable(ev, names[i]);
  for (guint i = 0; (only_globals || is_all) && i < slots->len; i++)
    if (hy_slot_is_global(slots->pdata[i]) && is_picked(patterns, hy_slot_name(slots->pdata[i])))
      hy_eval_clear_global(ev, hy_slot_name(slots->pdata[i]));
  return TRUE;
}

static void note_dropped_folders(HyCall *call, guint limit) {
  HySession *session = hy_eval_host_data(call->ev);
  if (session->dropped_folders == NULL)
    session->dropped_folders =
        hy_diagnostic_new(HY_DIAGNOSTIC_NOTE, hy_eval_place(call->ev),
                          _("some of these folders are not searched: the limit is %u"), limit);
}

/* A folder that is not beside the script shows from where the script was meant to be started. The caller
 * frees the path. */
static char *resolve_folder(HyCall *call, const char *folder) {
  HySearch *search = search_of(call);
  g_autofree char *path = hy_search_resolve(search, folder);
  g_autofree char *start =
      g_file_test(path, G_FILE_TEST_IS_DIR) ? NULL : hy_search_find_start(search, folder);
  if (start == NULL)
    return g_steal_pointer(&path);
  hy_search_add_folder(search, start, TRUE);
  return g_strdelimit(g_build_filename(start, folder, NULL), "\\", '/');
}

static gboolean run_import(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  for (guint i = 0; words != NULL && words[i] != NULL; i++)
    hy_search_import(search_of(call), hy_eval_file(call->ev), words[i]);
  return words != NULL && hy_eval_spend(call->ev, 1000.0 * call->n_arguments);
}

/* Its variant is rmpath. */
static gboolean run_addpath(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  if (words == NULL || !hy_eval_settle_path(call->ev))
    return FALSE;
  gboolean at_end = g_strv_contains((const char *const *)words, "-end");
  g_autofree char *joined = g_strjoinv(G_SEARCHPATH_SEPARATOR_S, words);
  g_auto(GStrv) folders = g_strsplit(joined, G_SEARCHPATH_SEPARATOR_S, -1);
  guint count = g_strv_length(folders);
  for (guint i = 0; i < count; i++) {
    const char *folder = folders[at_end ? i : count - 1 - i];
    g_autofree char *path = resolve_folder(call, folder);
    if (folder[0] == '\0' || !g_file_test(path, G_FILE_TEST_IS_DIR))
      continue;
    if (call->builtin->variant)
      hy_search_remove_folder(search_of(call), path);
    else if (!hy_search_add_folder(search_of(call), path, at_end))
      note_dropped_folders(call, HY_MAX_FOLDERS);
  }
  return hy_eval_spend(call->ev, 5000.0 * count);
}

/* `written` is the folder as the script spells it. Returns how many entries it looked at. */
static gsize list_tree(const char *path, const char *written, GPtrArray *folders) {
  g_autoptr(GDir) dir = folders->len <= MAX_GENERATED_FOLDERS ? g_dir_open(path, 0, NULL) : NULL;
  if (dir == NULL)
    return 1;
  g_ptr_array_add(folders, g_strdup(written));
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(dir)) != NULL;)
    if (strchr(".+@", name[0]) == NULL && strcmp(name, "private") != 0)
      g_ptr_array_add(names, g_strdup(name));
  g_ptr_array_sort(names, hy_compare_paths);
  gsize n_seen = 1;
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);
    g_autofree char *inner_written = g_build_filename(written, names->pdata[i], NULL);
    n_seen += g_file_test(inner, G_FILE_TEST_IS_SYMLINK) ? 1 : list_tree(inner, inner_written, folders);
  }
  return n_seen;
}

static gboolean run_genpath(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  if (words == NULL)
    return FALSE;
  g_autofree char *path = resolve_folder(call, words[0]);
  g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
  gsize n_seen = list_tree(path, words[0], folders);
  if (folders->len > MAX_GENERATED_FOLDERS) {
    g_ptr_array_set_size(folders, MAX_GENERATED_FOLDERS);
    note_dropped_folders(call, MAX_GENERATED_FOLDERS);
  }
  g_ptr_array_add(folders, NULL);
  g_autofree char *joined = g_strjoinv(G_SEARCHPATH_SEPARATOR_S, (GStrv)folders->pdata);
  return hy_eval_spend(call->ev, 2000.0 * (double)n_seen) && give_text(call, 0, joined);
}

static gboolean run_fullfile(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  g_autofree char *path = words != NULL ? g_build_filenamev(words) : NULL;
  return path != NULL && give_text(call, 0, path);
}

static gboolean run_fileparts(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  if (words == NULL)
    return FALSE;
  const char *path = g_strdelimit(words[0], "\\", '/'), *slash = strrchr(path, '/');
  const char *name = slash != NULL ? slash + 1 : path, *dot = strrchr(name, '.');
  g_autofree char *folder = g_strndup(path, slash != NULL ? MAX(slash - path, 1) : 0);
  g_autofree char *stem = g_strndup(name, dot != NULL ? (gsize)(dot - name) : strlen(name));
  return give_text(call, 0, folder) && give_text(call, 1, stem) && give_text(call, 2, dot != NULL ? dot : "");
}

static gboolean run_filesep(HyCall *call) {
  return give_text(call, 0, "/");
}

static gboolean run_cd(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  if (words == NULL)
    return FALSE;
  g_autofree char *old = g_canonicalize_filename(hy_search_folder(search_of(call)), NULL);
  g_autofree char *path = words[0] != NULL ? hy_search_resolve(search_of(call), words[0]) : NULL;
  if (path != NULL && !g_file_test(path, G_FILE_TEST_IS_DIR))
    return hy_eval_unsupported(call->ev, _("there is no folder %s"), words[0]);
  if (path != NULL)
    hy_search_change_folder(search_of(call), path);
  return hy_eval_spend(call->ev, 5000) && give_text(call, 0, old);
}

static gboolean run_mfilename(HyCall *call) {
  const HyTree *file = hy_eval_file(call->ev);
  g_autofree char *path = g_canonicalize_filename(file != NULL ? hy_source_name(file->source) : "", NULL);
  g_autofree char *name = call->n_arguments > 0 ? g_steal_pointer(&path) : g_path_get_basename(path);
  if (g_str_has_suffix(name, ".m"))
    name[strlen(name) - 2] = '\0';
  return give_text(call, 0, name);
}

static char *locate_script(HyCall *call, const char *name) {
  g_autofree char *file = g_str_has_suffix(name, ".m") ? g_strdup(name) : g_strconcat(name, ".m", NULL);
  char *path = hy_locate_file(hy_eval_host_data(call->ev), file, FALSE);
  if (path == NULL)
    hy_eval_unsupported(call->ev, _("the file %s was not found"), file);
  return path;
}

static gboolean run_which(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  if (words == NULL)
    return FALSE;
  static const char *const extensions[] = {".slx", ".mdl", ".m"};
  g_autofree char *path = hy_sl_is_diagram(words[0])
                              ? hy_search_locate(search_of(call), hy_eval_file(call->ev), words[0], FALSE)
                              : NULL;
  for (gsize i = 0; path == NULL && i < G_N_ELEMENTS(extensions); i++)
    path = hy_locate_by_name(hy_eval_host_data(call->ev), words[0], extensions[i]);
  path = path != NULL ? path : locate_script(call, words[0]);
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename(path, NULL) : NULL;
  return absolute != NULL && give_text(call, 0, absolute);
}

static gboolean run_script(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  g_autofree char *path = words != NULL ? locate_script(call, words[0]) : NULL;
  if (path == NULL)
    return FALSE;
  HyDiagnostic *problem = NULL;
  const HyTree *file = hy_search_read(search_of(call), path, &problem);
  if (file == NULL)
    return hy_session_fail_with(hy_eval_host_data(call->ev), problem);
  g_autofree char *outer = g_strdup(hy_search_folder(search_of(call)));
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(HyValue) handle = hy_eval_file_handle(call->ev, file);
  hy_search_change_folder(search_of(call), folder);
  gboolean ok = hy_eval_call(call->ev, handle, NULL, 0, call->results, 0);
  hy_search_change_folder(search_of(call), outer);
  return ok;
}

static gboolean run_eval(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  const char *code = words != NULL ? words[call->n_arguments - 1] : NULL;
  if (code == NULL || !hy_eval_spend(call->ev, 20000 + 500.0 * (double)strlen(code)))
    return FALSE;
  HySession *session = hy_eval_host_data(call->ev);
  HyDiagnostic *problem = NULL;
  const HyTree *tree = hy_search_parse(session->search, "eval", code, call->n_results > 0, &problem);
  if (tree == NULL)
    return hy_session_fail_with(session, problem);
  if (call->n_results == 0)
    return hy_eval_run_here(call->ev, tree);
  return (call->results[0] = hy_eval_expression_here(call->ev, tree->expression)) != NULL;
}

/* The variables that the first argument of `assignin` or `evalin` names. */
static const HyScope *find_workspace(HyCall *call) {
  const HySession *session = hy_eval_host_data(call->ev);
  g_autofree char *name = hy_value_text(call->arguments[0]);
  gboolean is_caller = g_strcmp0(name, "caller") == 0;
  if (hy_eval_in_model(call->ev) || (!is_caller && g_strcmp0(name, "base") != 0)) {
    hy_eval_unsupported(call->ev, _("“%s” is supported only in the set-up, with 'base' or 'caller'"),
                        call->builtin->name);
    return NULL;
  }
  if (!hy_eval_settle_path(call->ev))
    return NULL;
  const HyScope *caller = is_caller ? hy_scope_caller(hy_eval_scope(call->ev)) : NULL;
  return caller != NULL ? caller : session->workspace;
}

static gboolean run_assignin(HyCall *call) {
  g_autofree char *name = hy_value_text(call->arguments[1]);
  if (name == NULL || !hy_is_name(name))
    return hy_eval_unsupported(call->ev, _("“%s” needs text as its argument number %u"), call->builtin->name,
                               2);
  const HyScope *workspace = find_workspace(call);
  if (workspace == NULL)
    return FALSE;
  const HyValue *value = call->arguments[2];
  const HyScope *own = hy_eval_switch_scope(call->ev, workspace);
  hy_eval_assign_here(call->ev, name,
                      value->kind == HY_VALUE_UNKNOWN ? hy_name_unknown(call->ev, name, value)
                                                      : hy_value_ref(value));
  hy_eval_switch_scope(call->ev, own);
  return TRUE;
}

static gboolean run_evalin(HyCall *call) {
  const HyScope *workspace = find_workspace(call);
  if (workspace == NULL)
    return FALSE;
  const HyScope *own = hy_eval_switch_scope(call->ev, workspace);
  gboolean ok = run_eval(call);
  hy_eval_switch_scope(call->ev, own);
  return ok;
}

static gboolean run_is_file(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  if (words == NULL)
    return FALSE;
  g_autofree char *path = hy_search_resolve(search_of(call), words[0]);
  call->results[0] = hy_value_new_logical(call->ev, hy_number(g_file_test(path, call->builtin->variant)));
  return hy_eval_spend(call->ev, 5000);
}

/* Scripts use this only to see that a class is there. */
static gboolean run_class_from_name(HyCall *call) {
  g_auto(GStrv) words = hy_read_words(call);
  g_autofree char *path = words != NULL ? locate_script(call, words[0]) : NULL;
  if (path == NULL)
    return FALSE;
  call->results[0] = hy_value_new_struct(call->ev);
  hy_value_set_field(call->ev, call->results[0], 0, "Name", hy_value_ref(call->arguments[0]));
  return TRUE;
}

void hy_add_commands(HySession *session) {
  static const HyBuiltin table[] = {
      {"addpath", run_addpath, 1, HY_ANY_NUMBER},
      {"assignin", run_assignin, 3, 3, 0, HY_TAKES_ANYTHING | HY_TAKES_UNKNOWN},
      {"cd", run_cd, 0, 1, 1},
      {"clear", run_clear, 0, HY_ANY_NUMBER},
      {"clearvars", run_clear, 0, HY_ANY_NUMBER},
      {"eval", run_eval, 1, 1, 1},
      {"evalin", run_evalin, 2, 2, 1},
      {"fileparts", run_fileparts, 1, 1, 3},
      {"filesep", run_filesep, 0, 0, 1},
      {"fullfile", run_fullfile, 1, HY_ANY_NUMBER, 1},
      {"genpath", run_genpath, 1, 1, 1},
      {"import", run_import, 1, HY_ANY_NUMBER},
      {"isfile", run_is_file, 1, 1, 1, 0, G_FILE_TEST_IS_REGULAR},
      {"isfolder", run_is_file, 1, 1, 1, 0, G_FILE_TEST_IS_DIR},
      {"load", hy_run_load, 1, HY_ANY_NUMBER, 1},
      {"meta.class.fromName", run_class_from_name, 1, 1, 1},
      {"mfilename", run_mfilename, 0, 1, 1},
      {"pwd", run_cd, 0, 0, 1},
      {"rmpath", run_addpath, 1, HY_ANY_NUMBER, 0, 0, TRUE},
      {"run", run_script, 1, 1},
      {"which", run_which, 1, 1, 1},
  };
  hy_session_add_commands(session, table, G_N_ELEMENTS(table));
}
