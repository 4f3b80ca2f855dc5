/* Calls of built-in functions, and the calls that they make in turn. */
#include "eval/branches/hy-branch.h"
#include "eval/calls/hy-callee.h"
#include "eval/values/hy-list.h"

static gboolean check_counts(HyEvaluator *ev, const HyBuiltin *builtin, guint n_arguments, guint n_results) {
  if (n_arguments < builtin->min_arguments)
    return hy_eval_fail(ev,
                        ngettext("“%s” needs at least %u argument", "“%s” needs at least %u arguments",
                                 builtin->min_arguments),
                        builtin->name, builtin->min_arguments);
  if (n_arguments > builtin->max_arguments)
    return hy_eval_unsupported(
        ev,
        ngettext("“%s” takes at most %u argument", "“%s” takes at most %u arguments", builtin->max_arguments),
        builtin->name, builtin->max_arguments);
  if (n_results > builtin->max_results)
    return hy_eval_unsupported(
        ev, ngettext("“%s” gives at most %u result", "“%s” gives at most %u results", builtin->max_results),
        builtin->name, builtin->max_results);
  return TRUE;
}

static const HyValue *prepare_argument(HyEvaluator *ev, const HyBuiltin *builtin, const HyValue *raw) {
  if (raw->kind == HY_VALUE_UNKNOWN && (builtin->flags & HY_TAKES_UNKNOWN))
    return raw;
  const HyValue *value = hy_eval_resolve(ev, raw);
  if (value == NULL)
    return NULL;
  if (value->kind == HY_VALUE_MATRIX ? value->pages == 1 || (builtin->flags & HY_TAKES_PAGES)
                                     : builtin->flags & HY_TAKES_ANY_KIND)
    return value;
  g_autofree char *found = hy_value_describe(value);
  hy_eval_unsupported(ev, _("“%s” cannot take %s"), builtin->name, found);
  return NULL;
}

/* Those that take unknown values only pass their arguments on. */
static gboolean reads_elements(const HyBuiltin *builtin) {
  return !(builtin->flags & (HY_READS_SHAPE | HY_TAKES_UNKNOWN));
}

gboolean hy_call_builtin(HyEvaluator *ev, const HyBuiltin *builtin, const HyList *arguments, guint n_results,
                         HyList *results) {
  if (!check_counts(ev, builtin, arguments->count, n_results))
    return FALSE;
  g_auto(HyList) prepared = {0};
  gsize n_elements = 0;
  for (guint i = 0; i < arguments->count; i++) {
    const HyValue *value = prepare_argument(ev, builtin, arguments->items[i]);
    if (value == NULL)
      return FALSE;
    if (builtin->flags & HY_READS_SHAPE)
      hy_require_presence(ev, value);
    hy_list_add(&prepared, hy_value_ref(value));
    n_elements += hy_value_count(value);
  }
  if (n_elements > 16 && reads_elements(builtin) && !hy_eval_spend(ev, (double)n_elements))
    return FALSE;
  g_auto(HyList) outcome = {0};
  for (guint i = 0; i < MAX(n_results, 1); i++)
    hy_list_add(&outcome, NULL);
  HyCall call = {ev, builtin, prepared.items, prepared.count, n_results, outcome.items};
  if (!builtin->run(&call) || !hy_keep_integer_class(&call) || !hy_step(ev))
    return FALSE;
  for (guint i = 0; i < n_results; i++)
    if (outcome.items[i] == NULL)
      return hy_eval_unsupported(ev, _("“%s” has no value to give here"), builtin->name);
  for (guint i = 0; i < outcome.count && outcome.items[i] != NULL; i++)
    hy_list_add(results, g_steal_pointer(&outcome.items[i]));
  return TRUE;
}

gboolean hy_eval_call(HyEvaluator *ev, const HyValue *function, HyValue *const *arguments, guint n_arguments,
                      HyValue **results, guint n_results) {
  g_autofree char *name = hy_value_text(function);
  if (name == NULL && function->kind != HY_VALUE_FUNCTION) {
    g_autofree char *found = hy_value_describe(function);
    return hy_eval_fail(ev, _("a function is needed here, but this is %s"), found);
  }
  g_autoptr(HyValue) handle = name != NULL ? hy_make_handle(ev, name) : hy_value_ref(function);
  g_auto(HyList) values = {0};
  if (!hy_descend(ev))
    return FALSE;
  gboolean ok = hy_call_handle(ev, handle, &(HyList){(HyValue **)arguments, n_arguments}, n_results, &values);
  ev->budget.depth--;
  if (ok && values.count < n_results)
    return hy_eval_fail(ev, _("%u values are wanted, but this gives only %u"), n_results, values.count);
  for (guint i = 0; ok && i < n_results; i++)
    ok = hy_eval_resolve(ev, values.items[i]) != NULL;
  for (guint i = 0; ok && i < MIN(values.count, MAX(n_results, 1)); i++)
    results[i] = hy_value_ref(i < n_results ? hy_eval_resolve(ev, values.items[i]) : values.items[i]);
  return ok;
}

static HyValue *convert_cases(HyEvaluator *ev, const HyValue *value, HyConversion convert, gpointer data) {
  if (value->kind == HY_VALUE_UNKNOWN)
    return hy_value_ref(value);
  if (value->kind != HY_VALUE_EITHER) {
    HyValue *converted = convert(ev, value, data);
    return converted != NULL ? converted : hy_eval_put_up(ev);
  }
  g_autoptr(HyValue) if_true = convert_cases(ev, value->if_true, convert, data);
  g_autoptr(HyValue) if_false = if_true != NULL ? convert_cases(ev, value->if_false, convert, data) : NULL;
  return if_false != NULL ? hy_merge(ev, value->condition, if_true, if_false, NULL) : NULL;
}

HyValue *hy_eval_call_and_convert(HyEvaluator *ev, const HyValue *handle, HyValue *const *arguments,
                                  guint count, HyConversion convert, gpointer data) {
  g_auto(HyList) values = {0};
  if (!hy_call_handle(ev, handle, &(HyList){(HyValue **)arguments, count}, 1, &values))
    return NULL;
  if (values.count > 0)
    return convert_cases(ev, values.items[0], convert, data);
  hy_eval_fail(ev, _("one value is needed here, but this gives %u"), 0);
  return NULL;
}

void hy_eval_hold_random(HyEvaluator *ev, gboolean holds) {
  ev->holds_random = holds;
}

gboolean hy_eval_random(HyEvaluator *ev, HyOp distribution, HyScalar *draws, gsize count) {
  ev->n_draws++;
  if (ev->no_random != NULL) {
    g_autofree char *call = hy_span_text(ev->frame.span);
    call[strcspn(call, "( \n")] = '\0';
    return hy_eval_unsupported(ev, _("“%s” cannot be used here. %s"), call, ev->no_random);
  }
  if (hy_eval_in_set_up(ev) || ev->holds_random)
    return ev->host->random(ev->host_data, distribution, draws, count);
  if (hy_graph_size(ev->graph) + count > ev->budget.max_nodes) {
    ev->budget.is_graph_full = TRUE;
    return hy_check_limits(ev);
  }
  for (gsize i = 0; i < count; i++)
    draws[i] = hy_from_node(ev, hy_graph_random(ev->graph, distribution));
  return TRUE;
}
