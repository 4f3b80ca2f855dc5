/* The built-in functions that need to see into the evaluator. */
#include "eval/branches/hy-branch.h"
#include "eval/builtins/hy-arguments.h"
#include "eval/calls/hy-callee.h"
#include "eval/calls/hy-object.h"
#include "eval/variables/hy-scope.h"

static gboolean run_nargin(HyCall *call) {
  HyEvaluator *ev = call->ev;
  if (call->n_arguments == 0)
    return hy_give(call, hy_value_new_number(ev, call->builtin->variant ? ev->frame.scope->n_results
                                                                        : ev->frame.scope->n_arguments));
  const HyAst *definition;
  guint arity;
  if (call->arguments[0]->kind != HY_VALUE_FUNCTION)
    return hy_eval_unsupported(ev, _("“%s” needs a function handle"), call->builtin->name);
  return hy_eval_inspect(ev, call->arguments[0], &definition, &arity) &&
         hy_give(call, hy_value_new_number(ev, arity == G_MAXUINT ? -1.0 : arity));
}

static gboolean run_feval(HyCall *call) {
  const HyValue *function = hy_eval_resolve(call->ev, call->arguments[0]);
  return function != NULL && hy_eval_call(call->ev, function, call->arguments + 1, call->n_arguments - 1,
                                          call->results, call->n_results);
}

/* The message as `sprintf` writes it; or its template, if the values are not plain. */
static char *format_message(HyEvaluator *ev, HyValue *const *arguments, guint count) {
  char *first = count > 0 ? hy_value_text(arguments[0]) : NULL;
  if (first == NULL)
    return g_strdup(_("the model's own check has failed"));
  if (count > 1 && strchr(first, ':') != NULL && strchr(first, ' ') == NULL) {
    g_free(first);
    return format_message(ev, arguments + 1, count - 1);
  }
  for (guint i = 1; i < count; i++)
    if (hy_value_numbers(arguments[i]) == NULL)
      return first;
  g_autoptr(HyValue) name = hy_value_new_text(ev, "sprintf");
  g_autoptr(HyValue) written = NULL;
  if (count == 1 || !hy_eval_call(ev, name, arguments, count, &written, 1))
    return first;
  char *message = hy_value_text(written);
  if (message == NULL)
    return first;
  g_free(first);
  return message;
}

static gboolean run_error(HyCall *call) {
  g_autofree char *message = format_message(call->ev, call->arguments, call->n_arguments);
  return hy_eval_fail_as(call->ev, HY_FAILURE_RAISED, "%s", message);
}

static gboolean run_assert(HyCall *call) {
  HyEvaluator *ev = call->ev;
  const HyValue *condition = hy_eval_resolve(ev, call->arguments[0]);
  HyScalar holds = hy_number(0);
  if (condition == NULL || !hy_eval_truth(ev, condition, &holds))
    return FALSE;
  if (hy_same(holds, hy_number(1)) || (hy_uses(ev, holds) & HY_USES_FAULT))
    return TRUE;
  g_autofree char *message = format_message(ev, call->arguments + 1, call->n_arguments - 1);
  if (hy_is_number(holds))
    return hy_eval_fail_as(ev, HY_FAILURE_RAISED, "%s", message);
  hy_raise_where(ev, hy_select(ev, holds, hy_number(0), hy_fault(ev, "%s", message)));
  return TRUE;
}

static gboolean ask_about_file(HyCall *call, gboolean is_folder) {
  g_autoptr(HyValue) test = hy_value_new_text(call->ev, is_folder ? "isfolder" : "isfile");
  g_autoptr(HyValue) answer = NULL;
  HyScalar holds = hy_number(0);
  return hy_eval_call(call->ev, test, call->arguments, 1, &answer, 1) &&
         hy_eval_truth(call->ev, answer, &holds) &&
         hy_give_scalar(call, hy_select(call->ev, holds, hy_number(is_folder ? 7 : 2), hy_number(0)));
}

/* Gives what `exist` says of a name that is no variable. It may shorten `name`. */
static gboolean ask_about_function(HyCall *call, char *name, const char *kind) {
  HyEvaluator *ev = call->ev;
  if (ev->dialect->has_files &&
      (g_strcmp0(kind, "dir") == 0 || (!hy_is_name(name) && !g_str_has_suffix(name, ".m"))))
    return ask_about_file(call, g_strcmp0(kind, "dir") == 0);
  if (g_str_has_suffix(name, ".m"))
    name[strlen(name) - 2] = '\0';
  HyCallee callee;
  if (!hy_find_callee(ev, ev->frame.scope->file, NULL, name, &callee))
    return FALSE;
  if (hy_callee_exists(&callee))
    return hy_give(call, hy_value_new_number(ev, g_strcmp0(kind, "class") == 0 ? 8 : 2));
  if (strcmp(name, "OCTAVE_VERSION") == 0 || (kind == NULL && hy_is_name(name)))
    return hy_give(call, hy_value_new_number(ev, 0));
  return hy_eval_unsupported(ev, _("“exist” cannot tell whether MATLAB would find “%s”"), name);
}

static gboolean run_exist(HyCall *call) {
  HyEvaluator *ev = call->ev;
  g_autofree char *name = hy_text_argument(call, 0);
  g_autofree char *kind = call->n_arguments > 1 ? hy_value_text(call->arguments[1]) : NULL;
  if (name == NULL)
    return FALSE;
  gboolean only_variables = g_strcmp0(kind, "var") == 0;
  HyScalar absence =
      hy_absence(ev, kind == NULL || only_variables ? hy_scope_lookup(ev->frame.scope, name) : NULL);
  if (only_variables || hy_same(absence, hy_number(0)))
    return hy_give_scalar(call, hy_unary(ev, HY_OP_NOT, absence));
  if (!ask_about_function(call, name, kind))
    return FALSE;
  HyScalar *answer = call->results[0]->elements;
  *answer = hy_select(ev, absence, *answer, hy_number(1));
  return TRUE;
}

static gboolean run_str2func(HyCall *call) {
  g_autofree char *name = hy_text_argument(call, 0);
  if (name != NULL && strchr(name, '(') != NULL)
    return hy_eval_unsupported(call->ev, _("“str2func” is supported only for the name of a function"));
  return name != NULL && hy_give(call, hy_eval_named_handle(call->ev, name + (name[0] == '@'), NULL));
}

static gboolean run_func2str(HyCall *call) {
  if (call->arguments[0]->kind != HY_VALUE_FUNCTION)
    return hy_eval_fail(call->ev, _("“%s” needs a function handle"), call->builtin->name);
  const HyClosure *closure = call->arguments[0]->closure;
  g_autofree char *text =
      closure->lambda != NULL ? hy_span_text(closure->lambda->span) : g_strdup(closure->name);
  return hy_give(call, hy_value_new_text(call->ev, text != NULL ? text : ""));
}

static gboolean run_isa(HyCall *call) {
  const HyValue *value = call->arguments[0];
  g_autofree char *name = hy_text_argument(call, 1);
  if (name == NULL)
    return FALSE;
  const char *own = hy_value_class_name(value);
  gboolean is_number =
      strcmp(own, "double") == 0 && (strcmp(name, "numeric") == 0 || strcmp(name, "float") == 0);
  if (value->kind == HY_VALUE_MATRIX && hy_type_is_integer(value->type))
    is_number = strcmp(name, "numeric") == 0 || strcmp(name, "integer") == 0;
  return hy_give_truth(call, is_number || strcmp(own, name) == 0 || hy_value_is_a(value, name));
}

enum {
  ASKS_OBJECT,
  ASKS_PROPERTY,
  ASKS_METHOD
};

static gboolean run_object_inquiry(HyCall *call) {
  const HyValue *value = call->arguments[0];
  if (value->kind != HY_VALUE_OBJECT || call->builtin->variant == ASKS_OBJECT)
    return hy_give_truth(call, value->kind == HY_VALUE_OBJECT);
  g_autofree char *name = hy_text_argument(call, 1);
  HyCallee method = {0};
  return name != NULL && hy_give_truth(call, call->builtin->variant == ASKS_METHOD
                                                 ? hy_class_method(value->object->class, name, &method)
                                                 : hy_class_property(value->object->class, name) >= 0);
}

#define ANY HY_TAKES_ANYTHING

const HyBuiltin hy_intrinsic_builtins[] = {
    {"nargin", run_nargin, 0, 1, 1, ANY, 0, "", N_("How many arguments the function was given")},
    {"nargout", run_nargin, 0, 0, 1, ANY, 1, "", N_("How many results are wanted of the function")},
    {"feval", run_feval, 1, HY_ANY_NUMBER, HY_ANY_NUMBER, ANY | HY_TAKES_UNKNOWN, 0, "f, …",
     N_("Calls a function")},
    {"error", run_error, 1, HY_ANY_NUMBER, HY_ANY_NUMBER, ANY | HY_TAKES_UNKNOWN, 0, "message",
     N_("Stops with a message")},
    {"assert", run_assert, 1, HY_ANY_NUMBER, 0, ANY | HY_TAKES_UNKNOWN, 0, "condition, message",
     N_("Stops with a message unless the condition holds")},
    {"exist", run_exist, 1, 2, 1, 0, 0, "name", N_("Whether there is such a variable or function")},
    {"str2func", run_str2func, 1, 1, 1, 0, 0, "name", N_("A handle on the function of that name")},
    {"func2str", run_func2str, 1, 1, 1, ANY, 0, "f", N_("A function handle as text")},
    {"isa", run_isa, 2, 2, 1, ANY, 0, "value, class", N_("Whether a value is of that class")},
    {"isobject", run_object_inquiry, 1, 1, 1, ANY, ASKS_OBJECT, "value", N_("Whether a value is an object")},
    {"isprop", run_object_inquiry, 2, 2, 1, ANY, ASKS_PROPERTY, "object, name",
     N_("Whether it has the property")},
    {"ismethod", run_object_inquiry, 2, 2, 1, ANY, ASKS_METHOD, "object, name",
     N_("Whether it has the method")},
    {NULL},
};
