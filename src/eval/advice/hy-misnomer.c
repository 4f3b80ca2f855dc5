/* Errors for names that mean nothing here, with a guess at what was meant. */
#include "base/hy-suggest.h"
#include "eval/advice/hy-advice.h"
#include "eval/branches/hy-branch.h"
#include "eval/calls/hy-callee.h"
#include "eval/variables/hy-scope.h"
#include "syntax/hy-habit.h"

#define MAX_SUGGESTIONS 200

static const char *suggest_key(GHashTable *table, const char *name) {
  g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(table, NULL);
  return hy_suggest(name, names, -1);
}

/* What textbooks call the built-in functions. */
static const char *suggest_spelling(const char *name) {
  static const char *const pairs[][2] = {
      {"ln", "log"}, {"sgn", "sign"}, {"arcsin", "asin"}, {"arccos", "acos"}, {"arctan", "atan"}};
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
    if (strcmp(pairs[i][0], name) == 0)
      return pairs[i][1];
  return NULL;
}

/* x(2) for x2, where x is a vector that long. The caller frees it. */
static char *suggest_element(const HyEvaluator *ev, const char *name) {
  gsize length = strlen(name);
  while (length > 0 && g_ascii_isdigit(name[length - 1]))
    length--;
  guint64 index = g_ascii_strtoull(name + length, NULL, 10);
  g_autofree char *stem = g_strndup(name, length - (length > 0 && name[length - 1] == '_'));
  const HyValue *vector = hy_scope_lookup(ev->frame.scope, stem);
  gboolean fits = vector != NULL && index >= 1 && MAX(index, 2) <= hy_value_count(vector);
  return fits ? g_strdup_printf("%s(%u)", stem, (guint)index) : NULL;
}

static const char *suggest_builtin_or_function(const HyEvaluator *ev, const char *name) {
  const char *nearest = suggest_key(ev->callables->functions, name);
  return nearest == NULL && !ev->dialect->has_files ? suggest_key(ev->callables->builtins, name) : nearest;
}

/* The caller frees it. A script may have any number of unknown names, and only the first are worth a search.
 */
static char *suggest_name(HyEvaluator *ev, const char *name, gboolean has_arguments) {
  if (ev->dialect->skips_failures && ++ev->advice.n_suggestions > MAX_SUGGESTIONS)
    return NULL;
  char *element = has_arguments ? NULL : suggest_element(ev, name);
  if (element != NULL)
    return element;
  g_auto(GStrv) variables = hy_scope_names(ev->frame.scope);
  const char *nearest = has_arguments ? suggest_spelling(name) : strcmp(name, "e") == 0 ? "exp(1)" : NULL;
  if (nearest == NULL)
    nearest = hy_suggest(name, (const char *const *)variables, -1);
  ev->budget.work += (guint64)g_strv_length(variables) * HY_WORK_OF_STEP;
  return g_strdup(nearest != NULL ? nearest : suggest_builtin_or_function(ev, name));
}

gboolean hy_fail_on_name(HyEvaluator *ev, const char *name, gboolean has_arguments) {
  if (ev->dialect->has_files && has_arguments)
    return hy_eval_unsupported(
        ev, _("the function “%s” is not supported, and no file of that name was found"), name);
  const char *advice = ev->dialect->has_set_up ? NULL : hy_advise_on_command(name);
  if (advice != NULL)
    return hy_eval_unsupported(ev, _("“%s” does not belong in a model. %s"), name, advice);
  g_autofree char *nearest = suggest_name(ev, name, has_arguments);
  /* In a .m file this is most often a slip in code that never runs. */
  HyFailure kind =
      ev->dialect->skips_failures && hy_n_branches(ev) > 0 ? HY_FAILURE_MISTAKE : HY_FAILURE_UNSUPPORTED;
  if (nearest != NULL)
    hy_eval_fail_as(ev, kind, _("unknown name “%s”. Did you mean “%s”?"), name, nearest);
  else if (!ev->dialect->has_files && ev->frame.scope->function != NULL)
    hy_eval_fail_as(ev, kind, _("unknown name “%s”. A function sees only its arguments: pass it in."), name);
  else if (!ev->dialect->has_files)
    hy_eval_fail_as(ev, kind, _("unknown name “%s”. Declare it above this line."), name);
  else
    hy_eval_fail_as(ev, kind, _("“%s” is not a variable, nor a function that is supported"), name);
  if (ev->dialect->skips_failures && ev->failure.reason != NULL &&
      ev->failure.reason->first_variable == NULL && hy_is_name(name))
    ev->failure.reason->first_variable = g_strdup(name);
  return FALSE;
}

gboolean hy_fail_on_state(HyEvaluator *ev, const HyAst *name, char mark) {
  const HySlot *slot = hy_scope_find(ev->frame.scope, name->text);
  hy_at(ev, name->span);
  if (slot != NULL && slot->refusal != NULL)
    return hy_eval_unsupported(ev, "%s", slot->refusal);
  g_auto(GStrv) names = hy_scope_names(ev->frame.scope);
  g_autoptr(GPtrArray) states = g_ptr_array_new();
  for (guint i = 0; names[i] != NULL; i++) {
    char *last = names[i] + strlen(names[i]) - 1;
    if (*last == mark) {
      *last = '\0';
      g_ptr_array_add(states, names[i]);
    }
  }
  g_autofree char *element = suggest_element(ev, name->text);
  const char *nearest =
      element != NULL ? element : hy_suggest(name->text, (const char *const *)states->pdata, states->len);
  if (nearest != NULL)
    return hy_eval_unsupported(ev, _("“%s” is not a state. Did you mean “%s”?"), name->text, nearest);
  return hy_eval_unsupported(ev, _("“%s” is not a state: declare it above, as in “state %s = 0”"), name->text,
                             name->text);
}
