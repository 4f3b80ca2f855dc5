/* Calls. A function's body is evaluated afresh at each one, which inlines it. */
#include "eval/branches/hy-branch.h"
#include "eval/calls/hy-callee.h"
#include "eval/calls/hy-validation.h"
#include "eval/values/hy-list.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"
#include "eval/walk/hy-statement.h"

static gboolean enter(HyEvaluator *ev, const HyTree *file, HyScope *enclosing, HyFrame *caller) {
  if (ev->budget.call_depth >= HY_MAX_CALL_DEPTH)
    return hy_eval_fail_as(ev, HY_FAILURE_LIMIT,
                           _("calls nest too deeply: the limit is %u levels. Does a function call itself?"),
                           HY_MAX_CALL_DEPTH);
  *caller = ev->frame;
  ev->frame = (HyFrame){hy_scope_new_call(ev, file), caller->span};
  ev->frame.scope->enclosing = enclosing;
  ev->budget.call_depth++;
  return TRUE;
}

static void leave(HyEvaluator *ev, const HyFrame *caller) {
  hy_scope_end_call(ev->frame.scope);
  ev->frame = *caller;
  ev->budget.call_depth--;
}

gboolean hy_ends_in(HyAstList names, const char *name) {
  const HyAst *last = names.count > 0 ? names.items[names.count - 1] : NULL;
  return last != NULL && last->kind == HY_AST_NAME && strcmp(last->text, name) == 0;
}

static gboolean bind_arguments(HyEvaluator *ev, HyAstList inputs, HyValue *const *arguments, guint count) {
  gboolean takes_more = hy_ends_in(inputs, "varargin");
  guint n_named = inputs.count - takes_more;
  if (count > n_named && !takes_more)
    return hy_eval_fail(ev,
                        ngettext("this function takes %u argument, but is given %u",
                                 "this function takes %u arguments, but is given %u", n_named),
                        n_named, count);
  ev->frame.scope->n_arguments = count;
  for (guint i = 0; i < n_named; i++)
    if (inputs.items[i]->kind == HY_AST_NAME)
      hy_scope_define(ev->frame.scope, inputs.items[i]->text, i < count ? hy_value_ref(arguments[i]) : NULL,
                      NULL);
  if (!takes_more)
    return TRUE;
  guint n_more = count > n_named ? count - n_named : 0;
  HyValue *more = hy_value_new_cell(ev, n_more > 0, n_more);
  if (more == NULL)
    return FALSE;
  for (guint i = 0; i < n_more; i++)
    hy_value_set_item(more, i, hy_value_ref(arguments[n_named + i]));
  hy_scope_define(ev->frame.scope, "varargin", more, NULL);
  return TRUE;
}

/* With lines such as `options.mass = 1` in an `arguments` block, the last input collects pairs of a name and
 * a value. Returns how many arguments come before those. */
static guint count_positional(const HyAstFunction *function, const HyList *arguments) {
  for (guint i = 0; function->inputs.count > 0 && i < function->arguments.count; i++) {
    const char *dot = strchr(function->arguments.items[i]->property.name, '.');
    for (guint k = 0; dot != NULL && k < arguments->count; k++) {
      g_autofree char *text = hy_value_text(arguments->items[k]);
      for (guint n = 0; text != NULL && n < function->arguments.count; n++) {
        const char *other = strchr(function->arguments.items[n]->property.name, '.');
        if (other != NULL && strcmp(other + 1, text) == 0)
          return k;
      }
    }
  }
  return arguments->count;
}

static gboolean apply_declaration(HyEvaluator *ev, const HyAstProperty *line, HyValue *const *pairs,
                                  guint count) {
  const char *dot = strchr(line->name, '.');
  const char *name = dot != NULL ? dot + 1 : line->name;
  g_autoptr(HyValue) value = dot == NULL ? hy_value_ref_if_any(hy_scope_lookup(ev->frame.scope, name)) : NULL;
  for (guint i = 0; dot != NULL && value == NULL && i + 1 < count; i += 2) {
    g_autofree char *given = hy_value_text(pairs[i]);
    value = g_strcmp0(given, name) == 0 ? hy_value_ref(pairs[i + 1]) : NULL;
  }
  if (value == NULL && line->value != NULL &&
      (value = hy_evaluate_named(ev, line->value, HY_LITERAL_NAMED, name, 0)) == NULL)
    return FALSE;
  if (!hy_validate(ev, line, &value))
    return FALSE;
  if (dot == NULL) {
    hy_scope_define(ev->frame.scope, name, g_steal_pointer(&value), NULL);
    return TRUE;
  }
  g_autofree char *holder = g_strndup(line->name, dot - line->name);
  const HyValue *old = hy_scope_lookup(ev->frame.scope, holder);
  HyValue *options =
      old != NULL && old->kind == HY_VALUE_STRUCT ? hy_value_copy(ev, old) : hy_value_new_struct(ev);
  if (options != NULL && value != NULL)
    hy_value_set_field(ev, options, 0, name, g_steal_pointer(&value));
  hy_scope_define(ev->frame.scope, holder, options, NULL);
  return options != NULL;
}

static gboolean collect_name(const HyAst *node, gpointer names) {
  if (node->kind == HY_AST_NAME)
    g_hash_table_add(names, (gpointer)node->text);
  return TRUE;
}

/* A nested function shares each variable that a function around it uses too, but for its own arguments. */
static void share_variables(HyEvaluator *ev, const HyAstFunction *function) {
  g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
  hy_ast_walk_list(function->body, collect_name, used);
  hy_ast_walk_list(function->inputs, collect_name, own);
  hy_ast_walk_list(function->outputs, collect_name, own);
  for (HyScope *outer = ev->frame.scope->enclosing; outer != NULL; outer = outer->enclosing) {
    g_autoptr(GHashTable) theirs = g_hash_table_new(g_str_hash, g_str_equal);
    hy_ast_walk_list(outer->function->inputs, collect_name, theirs);
    hy_ast_walk_list(outer->function->outputs, collect_name, theirs);
    hy_ast_walk_list(outer->function->body, collect_name, theirs);
    ev->budget.work += (guint64)g_hash_table_size(theirs) * HY_WORK_OF_STEP;
    GHashTableIter iter;
    gpointer name;
    g_hash_table_iter_init(&iter, used);
    while (g_hash_table_iter_next(&iter, &name, NULL))
      if (g_hash_table_contains(theirs, name) && g_hash_table_add(own, name)) {
        hy_slot_share(ev, hy_scope_slot(outer, name));
        hy_scope_link(ev->frame.scope, hy_scope_slot(outer, name));
      }
  }
}

static gboolean run_function(HyEvaluator *ev, const HyAstFunction *function, const HyValue *self,
                             const HyList *arguments) {
  guint n_positional = count_positional(function, arguments);
  if (ev->frame.scope->enclosing != NULL)
    share_variables(ev, function);
  if (!bind_arguments(ev, function->inputs, arguments->items, n_positional))
    return FALSE;
  if (self != NULL && function->outputs.count > 0)
    hy_scope_define(ev->frame.scope, function->outputs.items[0]->text, hy_value_ref(self), NULL);
  for (guint i = 0; i < function->arguments.count; i++)
    if (!apply_declaration(ev, &function->arguments.items[i]->property,
                           arguments->count > 0 ? arguments->items + n_positional : NULL,
                           arguments->count - n_positional))
      return FALSE;
  return hy_run_block(ev, function->body);
}

static const HyValue *find_result(HyEvaluator *ev, HyAstList outputs, guint index) {
  guint n_named = outputs.count - hy_ends_in(outputs, "varargout");
  if (index < n_named)
    return outputs.items[index]->kind == HY_AST_NAME
               ? hy_scope_lookup(ev->frame.scope, outputs.items[index]->text)
               : NULL;
  const HyValue *more = n_named < outputs.count ? hy_scope_lookup(ev->frame.scope, "varargout") : NULL;
  if (more == NULL || more->kind == HY_VALUE_UNKNOWN)
    return more;
  return more->kind == HY_VALUE_CELL && index - n_named < hy_value_count(more) ? more->items[index - n_named]
                                                                               : NULL;
}

static HyValue *guard_cases(HyEvaluator *ev, const HyValue *value, HyScalar raised) {
  if (hy_value_is_numeric(value))
    return hy_guard_value(ev, value, raised);
  if (value->kind != HY_VALUE_EITHER)
    return hy_value_ref(value);
  g_autoptr(HyValue) if_true = guard_cases(ev, value->if_true, raised);
  g_autoptr(HyValue) if_false = if_true != NULL ? guard_cases(ev, value->if_false, raised) : NULL;
  return if_false != NULL ? hy_merge(ev, value->condition, if_true, if_false, NULL) : NULL;
}

/* `raised` is cleared once a result carries it. */
static gboolean collect_results(HyEvaluator *ev, const HyAstFunction *function, guint n_results,
                                HyList *results, HyScalar *raised) {
  HyScalar guard = *raised;
  for (guint i = 0; i < MAX(n_results, 1); i++) {
    const HyValue *result = find_result(ev, function->outputs, i);
    if (result == NULL && n_results == 0)
      break;
    if (result == NULL && i >= function->outputs.count)
      return hy_eval_fail(ev, _("“%s” has fewer results than the %u wanted here"), function->name, n_results);
    if (result == NULL)
      return hy_eval_fail(ev, _("“%s” ends without a value for its result number %u"), function->name, i + 1);
    gboolean is_numeric = result->kind == HY_VALUE_EITHER || hy_value_is_numeric(result);
    gboolean needs_guard = !hy_is_number(guard) && n_results > 0 && is_numeric && !hy_eval_in_set_up(ev);
    HyValue *value = needs_guard ? guard_cases(ev, result, guard) : hy_value_ref(result);
    if (value == NULL)
      return FALSE;
    if (needs_guard)
      *raised = hy_number(0);
    hy_list_add(results, value);
  }
  return TRUE;
}

/* A set-up script may recurse, as long as nothing undecided leads back to the function. */
static gboolean check_recursion(HyEvaluator *ev, const HyAstFunction *function) {
  for (const HyScope *scope = ev->frame.scope; scope != NULL; scope = scope->caller)
    if (scope->function == function && !scope->is_library &&
        (!ev->dialect->has_recursion || scope->n_outer_branches < hy_n_branches(ev)))
      return hy_eval_unsupported(ev, _("“%s” calls itself, and recursion is not supported: write a loop"),
                                 function->name);
  return TRUE;
}

static void note_call(HyEvaluator *ev, const char *name) {
  if (ev->failure.reason == NULL || hy_failure_is_final(ev->failure.kind))
    return;
  /* In a set-up, the statement that made the call is skipped like any other that fails. */
  gboolean is_skipped =
      ev->failure.kind == HY_FAILURE_RAISED && hy_eval_in_set_up(ev) && hy_n_branches(ev) == 0;
  if (!is_skipped && (!ev->dialect->notes_calls || ev->failure.reason->diagnostic->note != NULL))
    return;
  g_autoptr(HyReason) old = hy_eval_take_reason(ev);
  g_autoptr(HyReason) reason =
      hy_reason_new(is_skipped ? HY_FAILURE_MISTAKE : old->kind, hy_diagnostic_copy(old->diagnostic));
  if (!is_skipped && ev->frame.span.start != old->diagnostic->span.start)
    hy_diagnostic_add_note(reason->diagnostic, ev->frame.span, _("in this call of “%s”"), name);
  hy_eval_fail_for(ev, reason);
}

gboolean hy_call_function(HyEvaluator *ev, const HyCallee *callee, const HyValue *self,
                          const HyList *arguments, guint n_results, HyList *results) {
  const HyAstFunction *function = callee->function->function;
  HyFrame caller = {0};
  if (!check_recursion(ev, function) || !enter(ev, callee->file, callee->enclosing, &caller))
    return FALSE;
  ev->frame.scope->function = function;
  ev->frame.scope->n_results = n_results;
  gboolean ok = run_function(ev, function, self, arguments);
  HyScalar raised = hy_eval_raised(ev);
  ev->frame.span = caller.span;
  ok = ok && collect_results(ev, function, n_results, results, &raised);
  leave(ev, &caller);
  if (!ok)
    note_call(ev, function->name);
  else if (!hy_is_number(raised))
    hy_raise_where(ev, raised);
  return ok;
}

gboolean hy_call_lambda(HyEvaluator *ev, const HyClosure *closure, const HyList *arguments, guint n_results,
                        HyList *results) {
  HyFrame caller = {0};
  if (!enter(ev, closure->file, closure->enclosing, &caller))
    return FALSE;
  GHashTableIter iter;
  gpointer name, value;
  g_hash_table_iter_init(&iter, closure->captured);
  while (g_hash_table_iter_next(&iter, &name, &value))
    hy_scope_define(ev->frame.scope, name, hy_value_ref(value), NULL);
  gboolean ok = bind_arguments(ev, closure->lambda->lambda.inputs, arguments->items, arguments->count) &&
                hy_evaluate_list(ev, closure->lambda->lambda.body, n_results, results);
  HyScalar raised = hy_eval_raised(ev);
  leave(ev, &caller);
  if (ok && !hy_is_number(raised))
    hy_raise_where(ev, raised);
  return ok;
}
