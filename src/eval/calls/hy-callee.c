/* From a name or a handle to the function that it means. */
#include "eval/calls/hy-callee.h"

#include "eval/advice/hy-advice.h"
#include "eval/calls/hy-object.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-statement.h"

GStrv hy_eval_builtin_names(void) {
  guint count;
  const HyBuiltin *table = hy_builtins(&count);
  GStrv names = g_new0(char *, count + 1);
  for (guint i = 0; i < count; i++)
    names[i] = g_strdup(table[i].name);
  return names;
}

HyCallables *hy_callables_new(void) {
  HyCallables *callables = g_new(HyCallables, 1);
  *callables = (HyCallables){
      .functions = g_hash_table_new(g_str_hash, g_str_equal),
      .builtins = g_hash_table_new(g_str_hash, g_str_equal),
  };
  guint count;
  const HyBuiltin *table = hy_builtins(&count);
  for (guint i = 0; i < count; i++)
    g_hash_table_insert(callables->builtins, (gpointer)table[i].name, (gpointer)&table[i]);
  return callables;
}

void hy_callables_free(HyCallables *callables) {
  g_hash_table_unref(callables->functions);
  g_hash_table_unref(callables->builtins);
  g_free(callables);
}

void hy_evaluator_add_functions(HyEvaluator *ev, HyAstList functions) {
  for (guint i = 0; i < functions.count; i++)
    g_hash_table_insert(ev->callables->functions, (gpointer)functions.items[i]->function->name,
                        (gpointer)functions.items[i]);
}

static const HyAst *find_function(HyAstList functions, const char *name) {
  for (guint i = 0; i < functions.count; i++)
    if (strcmp(functions.items[i]->function->name, name) == 0)
      return functions.items[i];
  return NULL;
}

static HyCallee callee_of_file(const HyTree *file) {
  gboolean is_function = file->classdef == NULL && file->statements.count == 0 && file->functions.count > 0;
  return (HyCallee){.function = is_function ? file->functions.items[0] : NULL, .file = file};
}

gboolean hy_find_callee(HyEvaluator *ev, const HyTree *file, HyScope *enclosing, const char *name,
                        HyCallee *callee) {
  *callee = (HyCallee){.file = file};
  for (; enclosing != NULL; enclosing = enclosing->enclosing) {
    callee->enclosing = enclosing;
    if (enclosing->function != NULL &&
        (callee->function = find_function(enclosing->function->nested, name)) != NULL)
      return TRUE;
  }
  callee->enclosing = NULL;
  callee->function =
      file != NULL ? hy_tree_function(file, name) : g_hash_table_lookup(ev->callables->functions, name);
  /* A file's main function goes by the file's name, whatever it calls itself. */
  if (callee->function != NULL && (file == NULL || callee->function != callee_of_file(file).function))
    return TRUE;

  HyFound found = {0};
  if (ev->dialect->has_files && !ev->host->find(ev->host_data, file, name, &found))
    return FALSE;
  *callee = found.file != NULL ? callee_of_file(found.file)
                               : (HyCallee){.builtin = found.builtin, .is_package = found.is_package};
  if (!hy_callee_exists(callee) && !callee->is_package)
    callee->builtin = g_hash_table_lookup(ev->callables->builtins, name);
  return TRUE;
}

gboolean hy_callee_exists(const HyCallee *callee) {
  return callee->function != NULL || callee->file != NULL || callee->builtin != NULL;
}

static gboolean run_script_file(HyEvaluator *ev, const HyTree *file, guint n_arguments, guint n_results) {
  if (n_arguments > 0 || n_results > 0)
    return hy_eval_fail(ev, _("%s is a script, so it has no arguments and no results"),
                        hy_source_name(file->source));
  const HyTree *outer = ev->frame.scope->file;
  ev->frame.scope->file = file;
  gboolean ok = hy_run_script(ev, file->statements);
  ev->frame.scope->file = outer;
  return ok;
}

/* A function that is called for no result may well be there to change the handle objects that it gets. */
static gboolean fail_on_function(HyEvaluator *ev, const char *name, const HyList *arguments,
                                 guint n_results) {
  hy_fail_on_name(ev, name, arguments->count > 0);
  for (guint i = 0; n_results == 0 && hy_eval_in_set_up(ev) && i < arguments->count; i++) {
    const HyValue *argument = arguments->items[i];
    if (argument->kind != HY_VALUE_OBJECT || !argument->object->class->is_handle)
      continue;
    g_autoptr(HyValue) unknown = hy_eval_put_up(ev);
    if (unknown == NULL)
      break;
    hy_spoil_properties(ev, argument, unknown);
    hy_eval_fail_for(ev, unknown->reason);
  }
  return FALSE;
}

gboolean hy_call_callee(HyEvaluator *ev, const HyCallee *callee, const char *name, const HyList *arguments,
                        guint n_results, HyList *results) {
  HyCallee method = {0};
  for (guint i = 0; name != NULL && i < arguments->count; i++)
    if (arguments->items[i]->kind == HY_VALUE_OBJECT && (callee->file == NULL || callee->function != NULL) &&
        hy_class_method(arguments->items[i]->object->class, name, &method))
      return hy_call_function(ev, &method, NULL, arguments, n_results, results);
  if (callee->function != NULL)
    return hy_call_function(ev, callee, NULL, arguments, n_results, results);
  if (callee->builtin != NULL)
    return hy_call_builtin(ev, callee->builtin, arguments, n_results, results);
  if (callee->file == NULL)
    return fail_on_function(ev, name, arguments, n_results);
  if (callee->file->classdef == NULL)
    return run_script_file(ev, callee->file, arguments->count, n_results);
  HyValue *object = hy_construct(ev, callee->file, arguments);
  if (object != NULL)
    hy_list_add(results, object);
  return object != NULL;
}

static gboolean find_static_method(HyEvaluator *ev, const HyClosure *closure, HyCallee *callee) {
  const char *dot = strrchr(closure->name, '.');
  g_autofree char *class_name = g_strndup(closure->name, dot - closure->name);
  HyCallee owner;
  if (!hy_find_callee(ev, closure->file, NULL, class_name, &owner))
    return FALSE;
  if (owner.file == NULL || owner.file->classdef == NULL)
    return TRUE;
  const HyClass *class = hy_class_of_file(ev, owner.file);
  if (class != NULL)
    hy_class_method(class, dot + 1, callee);
  return class != NULL;
}

static gboolean resolve_handle(HyEvaluator *ev, const HyClosure *closure, HyCallee *callee) {
  *callee = (HyCallee){0};
  if (closure->name == NULL) {
    *callee = callee_of_file(closure->file);
    return TRUE;
  }
  if (closure->receiver != NULL)
    return hy_class_method(closure->receiver->object->class, closure->name, callee) ||
           hy_fail_on_member(ev, closure->receiver->object->class, closure->name);
  if (!hy_find_callee(ev, closure->file, closure->enclosing, closure->name, callee))
    return FALSE;
  return hy_callee_exists(callee) || strchr(closure->name, '.') == NULL ||
         find_static_method(ev, closure, callee);
}

gboolean hy_call_handle(HyEvaluator *ev, const HyValue *handle, const HyList *arguments, guint n_results,
                        HyList *results) {
  const HyClosure *closure = handle->closure;
  if (closure->lambda != NULL)
    return hy_call_lambda(ev, closure, arguments, n_results, results);
  HyCallee callee;
  if (!resolve_handle(ev, closure, &callee))
    return FALSE;
  g_auto(HyList) all = {0};
  if (closure->receiver != NULL && callee.function != NULL && !callee.function->function->is_static)
    hy_list_add(&all, hy_value_ref(closure->receiver));
  for (guint i = 0; i < arguments->count; i++)
    hy_list_add(&all, hy_value_ref(arguments->items[i]));
  return hy_call_callee(ev, &callee, closure->name, &all, n_results, results);
}

gboolean hy_eval_inspect(HyEvaluator *ev, const HyValue *handle, const HyAst **definition, guint *arity) {
  const HyClosure *closure = handle->closure;
  HyCallee callee = {0};
  if (closure->lambda == NULL && !resolve_handle(ev, closure, &callee))
    return FALSE;
  *definition = closure->lambda != NULL ? closure->lambda : callee.function;
  *arity = 1;
  if (*definition == NULL)
    return callee.builtin != NULL || hy_fail_on_name(ev, closure->name != NULL ? closure->name : "", TRUE);
  HyAstList inputs =
      closure->lambda != NULL ? closure->lambda->lambda.inputs : callee.function->function->inputs;
  gboolean is_bound = closure->lambda == NULL && closure->receiver != NULL && inputs.count > 0 &&
                      !callee.function->function->is_static;
  *arity = hy_ends_in(inputs, "varargin") ? G_MAXUINT : inputs.count - is_bound;
  return TRUE;
}

void hy_closure_free(HyClosure *closure) {
  g_free(closure->name);
  hy_value_unref(closure->receiver);
  g_clear_pointer(&closure->captured, g_hash_table_unref);
  g_free(closure);
}

static HyValue *new_handle(HyEvaluator *ev) {
  HyValue *handle = hy_value_new_bare(ev, HY_VALUE_FUNCTION);
  handle->closure = g_new0(HyClosure, 1);
  handle->closure->file = ev->frame.scope->file;
  /* Nested functions see their parent's variables for as long as a handle can reach them. */
  HyScope *scope = ev->frame.scope;
  if (scope->enclosing != NULL || (scope->function != NULL && scope->function->nested.count > 0))
    handle->closure->enclosing = scope;
  hy_scope_keep(ev, handle->closure->enclosing);
  return handle;
}

HyValue *hy_eval_file_handle(HyEvaluator *ev, const HyTree *file) {
  HyValue *handle = new_handle(ev);
  handle->closure->file = file;
  return handle;
}

HyValue *hy_eval_named_handle(HyEvaluator *ev, const char *name, const HyValue *receiver) {
  HyValue *handle = new_handle(ev);
  handle->closure->name = g_strdup(name);
  handle->closure->receiver = hy_value_ref_if_any(receiver);
  return handle;
}

HyValue *hy_make_handle(HyEvaluator *ev, const char *name) {
  const char *dot = strchr(name, '.');
  g_autofree char *first = dot != NULL ? g_strndup(name, dot - name) : NULL;
  const HyValue *receiver = first != NULL ? hy_scope_lookup(ev->frame.scope, first) : NULL;
  if (receiver != NULL && receiver->kind == HY_VALUE_OBJECT)
    return hy_eval_named_handle(ev, dot + 1, receiver);
  return hy_eval_named_handle(ev, name, NULL);
}

typedef struct {
  HyEvaluator *ev;
  HyValue *handle;
} Capture;

static gboolean capture(const HyAst *node, gpointer data) {
  Capture *into = data;
  const HyValue *value =
      node->kind == HY_AST_NAME ? hy_scope_lookup(into->ev->frame.scope, node->text) : NULL;
  into->ev->budget.work += HY_WORK_OF_OPERATION;
  if (value != NULL) {
    g_hash_table_insert(into->handle->closure->captured, (gpointer)node->text, hy_value_ref(value));
    hy_value_hold(into->handle, value);
  }
  return TRUE;
}

HyValue *hy_make_lambda(HyEvaluator *ev, const HyAst *lambda) {
  HyValue *handle = new_handle(ev);
  handle->closure->lambda = lambda;
  handle->closure->captured =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)hy_value_unref);
  ev->budget.work += 8 * HY_WORK_OF_STEP;
  hy_ast_walk(lambda->lambda.body, capture, &(Capture){ev, handle});
  return handle;
}
