/* `load`: of MAT files, of tables of numbers, and of what the script itself has saved. */
#include "hyeq/hy-files.h"
#include "hyeq/hy-session.h"

#include "arc/hy-arc-files.h"
#include "base/hy-text.h"
#include "hyeq/hy-mat-read.h"

#include <glib/gstdio.h>

typedef struct {
  const char *file;
  gboolean is_mat, is_table;
  GPtrArray *names; /* borrowed: the variables that are asked for by their whole name */
  GRegex *wanted;
} Request;

static void request_clear(Request *request) {
  g_clear_pointer(&request->names, g_ptr_array_unref);
  g_clear_pointer(&request->wanted, g_regex_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* A name, in which * stands for anything. */
static char *as_regex(const char *name) {
  g_autofree char *escaped = g_regex_escape_string(name, -1);
  GString *regex = g_string_new(escaped);
  g_string_replace(regex, "\\*", ".*", 0);
  return g_string_free(g_string_append_c(g_string_prepend_c(regex, '^'), '$'), FALSE);
}

static gboolean read_request(HyEvaluator *ev, char **words, Request *request) {
  g_autoptr(GPtrArray) patterns = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  gboolean is_regex = FALSE;
  request->names = g_ptr_array_new();
  for (; *words != NULL; words++) {
    if (g_ascii_strcasecmp(*words, "-mat") == 0) {
      request->is_mat = TRUE;
    } else if (g_ascii_strcasecmp(*words, "-ascii") == 0) {
      request->is_table = TRUE;
    } else if (g_ascii_strcasecmp(*words, "-regexp") == 0) {
      is_regex = TRUE;
    } else if (**words == '-') {
      return hy_eval_unsupported(ev, _("“load” has the options -mat, -ascii and -regexp, but not %s"),
                                 *words);
    } else if (request->file == NULL) {
      request->file = *words;
    } else {
      g_ptr_array_add(patterns, is_regex ? g_strdup(*words) : as_regex(*words));
      if (!is_regex && hy_is_name(*words))
        g_ptr_array_add(request->names, *words);
    }
  }
  if (request->file == NULL)
    request->file = "matlab.mat";
  g_autofree char *any = g_strjoinv("|", (GStrv)patterns->pdata);
  g_autoptr(GError) error = NULL;
  request->wanted = g_regex_new(any, 0, 0, &error);
  return request->wanted != NULL || hy_eval_fail(ev, "%s", error->message);
}

static gboolean has_extension(const char *name) {
  g_autofree char *base = g_path_get_basename(name);
  return strchr(base, '.') != NULL;
}

static gboolean has_mat_extension(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot != NULL && g_ascii_strcasecmp(dot, ".mat") == 0;
}

static char *find_file(HyEvaluator *ev, const char *name, gboolean ignores_case) {
  g_autofree char *path = hy_locate_file(hy_eval_host_data(ev), name, ignores_case);
  return path != NULL && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

/* Another letter case comes last, for files that were written on Windows. */
static char *locate(HyEvaluator *ev, const Request *request) {
  HySession *session = hy_eval_host_data(ev);
  g_autofree char *completed = g_strconcat(request->file, ".mat", NULL);
  gboolean is_whole = request->is_table || has_extension(request->file);
  const char *const names[] = {is_whole ? request->file : completed, is_whole ? completed : request->file};
  char *path = NULL;
  for (guint i = 0; path == NULL && i < 4; i++)
    path = find_file(ev, names[i % 2], i >= 2);
  if (path == NULL)
    hy_eval_fail(ev, _("the file %s was not found"), names[0]);
  /* One that is missing is worth watching for. */
  g_autofree char *listed = path != NULL ? g_strdup(path) : hy_search_resolve(session->search, names[0]);
  if (!g_ptr_array_find_with_equal_func(session->report->files, listed, g_str_equal, NULL))
    g_ptr_array_add(session->report->files, g_steal_pointer(&listed));
  return path;
}

static GBytes *read_contents(HyEvaluator *ev, const char *path, guint most_megabytes) {
  GStatBuf status;
  if (g_stat(path, &status) == 0 && status.st_size > (gint64)most_megabytes * 1000 * 1000) {
    hy_eval_unsupported(ev, _("%s is too large to load: the limit is %u MB"), path, most_megabytes);
    return NULL;
  }
  g_autoptr(GError) error = NULL;
  g_autofree char *bytes = NULL;
  gsize size = 0;
  if (!g_file_get_contents(path, &bytes, &size, &error)) {
    hy_eval_fail(ev, _("%s cannot be loaded: %s"), path, error->message);
    return NULL;
  }
  /* As a table, its variables would run together, since what parts them looks like comments. */
  if (bytes[0] == '#' && strstr(bytes, "# name: ") != NULL && strstr(bytes, "# type: ") != NULL) {
    hy_eval_unsupported(ev, _("%s cannot be loaded: %s"), path,
                        _("it is in Octave's text format; write it with `save -v7`"));
    return NULL;
  }
  return g_bytes_new_take(g_steal_pointer(&bytes), size);
}

static HyValue *read_table(HyEvaluator *ev, const char *path, GBytes *contents) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text =
      hy_text_decode(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), NULL, NULL);
  if (text == NULL) {
    hy_eval_fail(ev, _("%s cannot be loaded: %s"), path, _("it is not text; for a MAT file, add '-mat'"));
    return NULL;
  }
  /* In MATLAB a row may end in a semicolon and a comment; but "50 %" is a spreadsheet's percentage, which
   * must not pass for 50. Excel may name the separator in a first line. */
  g_autoptr(GRegex) ending = g_regex_new("(;[ \\t]*+|[ \\t](?!%([;,]|\\t[-\\d]|$)))%.*$|;[ \\t]*+$|\\Asep=.$",
                                         G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *rows = g_regex_replace_literal(ending, text, -1, 0, "", 0, NULL);
  gsize line = 0;
  g_autoptr(HyArc) table = hy_arc_parse_table(rows != NULL ? rows : text, &line, &error);
  if (table == NULL) {
    g_autofree char *place = line > 0 ? g_strdup_printf("%s:%zu", path, line) : g_strdup(path);
    hy_eval_fail(ev, _("%s cannot be loaded: %s. A table holds only numbers, and comments after %%"), place,
                 error->message);
    return NULL;
  }
  return hy_eval_spend(ev, (double)strlen(text)) ? hy_value_from_table(ev, table) : NULL;
}

/* As MATLAB names it: "10-May.dat" gives X10_May. */
static char *table_name(const char *file) {
  g_autofree char *stem = g_path_get_basename(file);
  char *dot = strrchr(stem, '.');
  if (dot != NULL)
    *dot = '\0';
  g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  return g_strconcat(g_ascii_isalpha(stem[0]) ? "" : "X", stem, NULL);
}

static void make_unknown(HyEvaluator *ev, const char *name, const HyValue *unknown) {
  hy_eval_assign_here(ev, name, hy_name_unknown(ev, name, unknown));
}

void hy_forget_variables(HySession *session, const HyReason *reason, const GRegex *affected) {
  g_autoptr(HyValue) unknown = hy_value_new_unknown(session->ev, reason);
  g_auto(GStrv) names = hy_scope_names(hy_eval_scope(session->ev));
  for (char **name = names; *name != NULL; name++)
    if (affected == NULL || g_regex_match(affected, *name, 0, NULL))
      make_unknown(session->ev, *name, unknown);
}

/* What the file might have set becomes unknown, unless a `catch` takes over. Returns FALSE. */
static gboolean give_up(HyEvaluator *ev, const GRegex *affected) {
  HySession *session = hy_eval_host_data(ev);
  g_autoptr(HyValue) unknown = hy_eval_put_up(ev);
  if (unknown == NULL)
    return FALSE;
  hy_forget_variables(session, unknown->reason, affected);
  session->failed_load = hy_eval_place(ev);
  g_clear_pointer(&session->lost, hy_reason_unref);
  session->lost = hy_reason_ref(unknown->reason);
  return hy_eval_fail_for(ev, unknown->reason);
}

static gboolean assign_variables(HyEvaluator *ev, const Request *request, const HyValue *variables) {
  for (guint i = 0; i < variables->n_fields; i++)
    if (variables->items[i]->kind == HY_VALUE_UNKNOWN)
      make_unknown(ev, variables->fields[i], variables->items[i]);
    else
      hy_eval_assign_here(ev, variables->fields[i], hy_value_ref(variables->items[i]));
  for (guint i = 0; i < request->names->len; i++) {
    const char *name = request->names->pdata[i];
    if (hy_value_field_index(variables, name) >= 0)
      continue;
    hy_eval_unsupported(ev, _("%s has no variable “%s”"), request->file, name);
    g_autoptr(HyValue) unknown = hy_eval_put_up(ev);
    if (unknown == NULL)
      return FALSE;
    make_unknown(ev, name, unknown);
  }
  return TRUE;
}

static char *saved_path(HySession *session, const char *file, gboolean is_table) {
  g_autofree char *name = g_strconcat(file, is_table || has_extension(file) ? "" : ".mat", NULL);
  g_autofree char *path = hy_search_resolve(session->search, name);
  return g_canonicalize_filename(path, NULL);
}

static HyValue *pick_fields(HyEvaluator *ev, const HyValue *variables, const GRegex *wanted) {
  HyValue *picked = hy_value_new_struct(ev);
  for (guint i = 0; i < variables->n_fields; i++)
    if (g_regex_match(wanted, variables->fields[i], 0, NULL))
      hy_value_set_field(ev, picked, 0, variables->fields[i], hy_value_ref(variables->items[i]));
  return picked;
}

/* `patterns` are names with wildcards; none means all. */
static HyValue *collect_variables(HyEvaluator *ev, const GPtrArray *patterns) {
  HyValue *variables = hy_value_new_struct(ev);
  g_auto(GStrv) names = hy_scope_names(hy_eval_scope(ev));
  for (char **name = names; *name != NULL; name++) {
    gboolean is_named = patterns->len == 0;
    for (guint i = 0; i < patterns->len; i++)
      is_named |= g_pattern_match_simple(patterns->pdata[i], *name);
    const HyValue *value = is_named ? hy_scope_lookup(hy_eval_scope(ev), *name) : NULL;
    if (value != NULL)
      hy_value_set_field(ev, variables, 0, *name, hy_value_ref(value));
  }
  return variables;
}

void hy_remember_save(HyCall *call) {
  HyEvaluator *ev = call->ev;
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  gboolean is_plain = g_str_equal(call->builtin->name, "save"), is_table = !is_plain;
  for (guint i = g_str_equal(call->builtin->name, "writematrix"); i < call->n_arguments; i++) {
    g_autofree char *word = hy_value_text(call->arguments[i]);
    if (word == NULL && names->len == 0)
      return;
    if (word != NULL && word[0] != '-') {
      g_ptr_array_add(names, g_steal_pointer(&word));
    } else {
      is_plain &= word != NULL && g_regex_match_simple("^-(mat|v?[467](\\.3)?|nocompression)$", word, 0, 0);
      is_table |= g_strcmp0(word, "-ascii") == 0;
    }
  }
  if (names->len == 0)
    return;
  g_autofree char *file = g_ptr_array_steal_index(names, 0);
  if (!is_plain)
    hy_eval_unsupported(ev, _("%s is not written, so what it would hold is not known"), file);
  HyValue *contents = is_plain ? collect_variables(ev, names) : hy_eval_put_up(ev);
  HySession *session = hy_eval_host_data(ev);
  if (contents != NULL)
    g_hash_table_insert(session->saved_files, saved_path(session, file, is_table), contents);
}

static HyValue *read_file(HyEvaluator *ev, const Request *request, gboolean *is_mat) {
  HySession *session = hy_eval_host_data(ev);
  g_autofree char *key = saved_path(session, request->file, request->is_table);
  const HyValue *saved = g_hash_table_lookup(session->saved_files, key);
  if (saved != NULL && saved->kind == HY_VALUE_UNKNOWN) {
    hy_eval_fail_for(ev, saved->reason);
    return NULL;
  }
  *is_mat = TRUE;
  if (saved != NULL)
    return pick_fields(ev, saved, request->wanted);
  g_autofree char *path = locate(ev, request);
  *is_mat = request->is_mat || (!request->is_table && path != NULL && has_mat_extension(path));
  guint most_megabytes = *is_mat ? HY_MAX_MAT_MEGABYTES : HY_MAX_SOURCE_BYTES / 1000 / 1000;
  g_autoptr(GBytes) contents = path != NULL ? read_contents(ev, path, most_megabytes) : NULL;
  if (contents == NULL)
    return NULL;
  return *is_mat ? hy_read_mat(ev, path, contents, request->wanted) : read_table(ev, path, contents);
}

gboolean hy_run_load(HyCall *call) {
  HyEvaluator *ev = call->ev;
  g_auto(GStrv) words = hy_read_words(call);
  g_auto(Request) request = {0};
  if (words == NULL || !read_request(ev, words, &request) || !hy_eval_spend(ev, 50000))
    return call->n_results == 0 && give_up(ev, NULL);
  gboolean is_mat = FALSE;
  g_autoptr(HyValue) loaded = read_file(ev, &request, &is_mat);
  if (call->n_results > 0)
    return (call->results[0] = g_steal_pointer(&loaded)) != NULL;
  /* Whatever its name, a file that fails may have been meant to set any variable. */
  if (loaded == NULL)
    return give_up(ev, request.wanted);
  if (is_mat)
    return assign_variables(ev, &request, loaded);
  g_autofree char *name = table_name(request.file);
  hy_eval_assign_here(ev, name, g_steal_pointer(&loaded));
  return TRUE;
}
