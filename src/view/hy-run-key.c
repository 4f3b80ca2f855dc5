#include "view/hy-run-key.h"

#include <glib/gi18n-lib.h>

#include "hyeq/hy-open.h"
#include "model/hy-typed.h"
#include "model/hy-write-back.h"
#include "view/hy-key-text.h"

#define OPTION_WORD "option "

/* A table's name may have a sign of equality too, as "lambda=0.5.csv" has. */
static gboolean is_path(const char *text) {
  return g_path_is_absolute(text) ||
         g_regex_match_simple("^\\.|^[^=]*[^=\\s][^=]*$|\\.(csv|tsv|txt|dat)$", text, G_REGEX_CASELESS, 0);
}

char *hy_run_key_path(const char *text, const HyModel *model) {
  if (!is_path(text))
    return NULL;
  g_autofree char *whole = model && model->path ? g_canonicalize_filename(model->path, NULL) : NULL;
  g_autofree char *folder = whole ? g_path_get_dirname(whole) : NULL;
  return g_canonicalize_filename(text, folder);
}

char *hy_run_key_of_path(const char *path, const char *model_path) {
  g_autofree char *relative = hy_relative_path(path, model_path);
  return g_strconcat(is_path(relative) ? "" : "./", relative, NULL);
}

static gboolean is_variable(const HySystem *system, const char *name) {
  return hy_variables_find(&system->parameters, name) || hy_variables_find(&system->states, name);
}

static gboolean apply_item(const char *item, const HyModel *model, HySettings *settings, GError **error) {
  gboolean says_option = g_str_has_prefix(item, OPTION_WORD);
  const char *rest = item + (says_option ? strlen(OPTION_WORD) : 0), *equals = strchr(rest, '=');
  g_autofree char *name = g_strstrip(g_strndup(rest, strcspn(rest, "=")));
  HyOption option;
  if (equals && hy_option_find(name, &option) && (says_option || !is_variable(model->system, name)))
    return hy_typed_option(model, settings, option, equals + 1, error);
  return hy_typed_assignment(model, settings, rest, error);
}

HySettings *hy_run_key_settings(const char *text, const HyModel *model, const HySettings *base,
                                GError **error) {
  g_autoptr(HySettings) settings = hy_settings_copy(base);
  g_auto(GStrv) items = hy_list_split(text);
  for (guint i = 0; items[i]; i++)
    if (!apply_item(items[i], model, settings, error))
      return NULL;
  return g_steal_pointer(&settings);
}

/* Settings that come ever closer to what is wanted, and the text that says how. */
typedef struct {
  HySettings *settings;
  HyInputs *inputs; /* that they give, or NULL */
  const HyInputs *wanted;
  GString *text;
} Approach;

static void begin_item(Approach *approach, const char *prefix, const char *name) {
  g_string_append_printf(approach->text, "%s%s%s = ", approach->text->len > 0 ? ", " : "", prefix, name);
}

/* What is written in a value that has just been set has moved with it. */
static void resolve_again(Approach *approach) {
  g_clear_pointer(&approach->inputs, hy_inputs_unref);
  approach->inputs = hy_settings_resolve(approach->settings, NULL);
}

static const double *values_of(const HyInputs *inputs, HySlotKind kind, const HyVariable *variable) {
  return (kind == HY_SLOT_PARAMETER ? inputs->parameters : inputs->x0) + variable->first_slot;
}

static void append_matrix(GString *text, const double *values, const HyVariable *variable) {
  guint rows = variable->rows, columns = variable->columns;
  for (guint i = 0; i < rows * columns; i++) {
    g_string_append(text, i == 0 ? "[" : i % columns == 0 ? "; " : ", ");
    hy_variable_append_value(variable, values[i / columns + i % columns * rows], text);
  }
  g_string_append_c(text, ']');
}

static void approach_variable(Approach *approach, HySlotKind kind, const HyVariable *variable, GStrv names) {
  const double *wanted = values_of(approach->wanted, kind, variable);
  const double *now = approach->inputs ? values_of(approach->inputs, kind, variable) : NULL;
  guint count = variable->rows * variable->columns, n_differing = 0, last = 0;
  for (guint i = 0; i < count; i++)
    if (!now || !(now[i] == wanted[i] || (isnan(now[i]) && isnan(wanted[i])))) {
      hy_settings_set(approach->settings, kind, variable->first_slot + i, wanted[i]);
      n_differing++;
      last = i;
    }
  if (n_differing == 0)
    return;
  begin_item(approach, "", n_differing == 1 ? names[variable->first_slot + last] : variable->name);
  if (n_differing == 1)
    hy_variable_append_value(variable, wanted[last], approach->text);
  else
    append_matrix(approach->text, wanted, variable);
  resolve_again(approach);
}

static void approach_variables(Approach *approach, HySlotKind kind, const HyVariables *variables) {
  g_auto(GStrv) names = hy_variables_slot_names(variables);
  for (guint i = 0; i < variables->variables->len; i++)
    approach_variable(approach, kind, variables->variables->pdata[i], names);
}

static void approach_option(Approach *approach, HyOption option) {
  g_autofree char *wanted = hy_options_format(&approach->wanted->options, option);
  g_autofree char *now = approach->inputs ? hy_options_format(&approach->inputs->options, option) : NULL;
  if (g_strcmp0(now, wanted) == 0)
    return;
  const char *name = hy_option_name(option);
  begin_item(approach, is_variable(hy_settings_system(approach->settings), name) ? OPTION_WORD : "", name);
  g_string_append(approach->text, wanted);
  hy_typed_option(NULL, approach->settings, option, wanted, NULL);
  resolve_again(approach);
}

char *hy_run_key_of_inputs(const HySettings *base, const HyInputs *wanted) {
  const HySystem *system = hy_settings_system(base);
  g_return_val_if_fail(hy_variables_slot_count(&system->parameters) == wanted->n_parameters &&
                           hy_variables_slot_count(&system->states) == wanted->n_states,
                       NULL);
  g_autoptr(HySettings) settings = hy_settings_copy(base);
  Approach approach = {settings, hy_settings_resolve(settings, NULL), wanted, g_string_new(NULL)};
  /* Random values follow it. */
  approach_option(&approach, HY_OPTION_SEED);
  approach_variables(&approach, HY_SLOT_PARAMETER, &system->parameters);
  approach_variables(&approach, HY_SLOT_INITIAL_STATE, &system->states);
  for (HyOption option = 0; option < HY_N_OPTIONS; option++)
    approach_option(&approach, option);
  g_clear_pointer(&approach.inputs, hy_inputs_unref);
  return g_string_free(approach.text, FALSE);
}

/* The number in "call = 2", for a script that makes that call; else 0. */
static guint read_call(const char *text, const HyModel *model) {
  g_auto(GStrv) parts = g_regex_split_simple("^\\s*call\\s*=\\s*(\\d+)\\s*$", text, 0, 0);
  guint64 call = 0;
  if (model && g_strv_length(parts) > 1 && model->solver_calls->len > 0 &&
      !is_variable(model->system, "call"))
    g_ascii_string_to_unsigned(parts[1], 10, 1, model->solver_calls->len, &call, NULL);
  return (guint)call;
}

/* What `base` changes in the model is changed in the other call too, where that has such a name. */
static HySolution *solve_call(guint call, const HyModel *model, const HySettings *base,
                              GCancellable *cancellable, GError **error) {
  g_autoptr(HyDiagnostic) problem = NULL;
  g_autoptr(HyModel) other = hy_open_other_call(model, call, cancellable, &problem);
  if (!other) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, problem->message);
    return NULL;
  }
  g_autoptr(HySettings) untouched = hy_settings_new(model->system), settings = hy_settings_new(other->system);
  g_autoptr(HyInputs) inputs = hy_settings_resolve(base, NULL);
  g_autofree char *changes = inputs ? hy_run_key_of_inputs(untouched, inputs) : NULL;
  g_auto(GStrv) items = hy_list_split(changes ? changes : "");
  for (guint i = 0; items[i]; i++)
    apply_item(items[i], other, settings, NULL);
  return hy_solution_solve(other, settings, cancellable, error);
}

gboolean hy_run_key_check(const char *text, const HyModel *model, const HySettings *base, GError **error) {
  g_autofree char *path = hy_run_key_path(text, model);
  if (path ? g_file_test(path, G_FILE_TEST_IS_REGULAR) : read_call(text, model) > 0)
    return TRUE;
  if (path)
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                _("there is no file “%s”; a run is the path of a table, or settings such as 'lambda = 0.5'"),
                text);
  else if (!model)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                        _("without a model, a run must be the path of another table"));
  if (path || !model)
    return FALSE;
  g_autoptr(HySettings) settings = hy_run_key_settings(text, model, base, error);
  g_autoptr(HyInputs) inputs = settings ? hy_settings_resolve(settings, error) : NULL;
  return inputs != NULL;
}

gboolean hy_run_key_load(const char *text, HyModel *model, const HySettings *base, GCancellable *cancellable,
                         HyArcOrigin *origin, GError **error) {
  if (!hy_run_key_check(text, model, base, error))
    return FALSE;
  g_autofree char *path = hy_run_key_path(text, model);
  if (path)
    return hy_arc_origin_read(origin, path, error);
  const guint call = read_call(text, model);
  g_autoptr(HySettings) settings = call == 0 ? hy_run_key_settings(text, model, base, error) : NULL;
  g_autoptr(HySolution) solution = call > 0 ? solve_call(call, model, base, cancellable, error)
                                            : hy_solution_solve(model, settings, cancellable, error);
  if (solution)
    *origin = hy_arc_origin_of(solution);
  return solution != NULL;
}
