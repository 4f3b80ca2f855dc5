/* A name followed by indices, arguments and fields, such as a.b(2).c{k}. */
#include "eval/advice/hy-advice.h"
#include "eval/branches/hy-cases.h"
#include "eval/calls/hy-callee.h"
#include "eval/calls/hy-object.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/values/hy-storage.h"
#include "eval/variables/hy-place.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

typedef struct {
  HyEvaluator *ev;
  const HyAst *base, **accessors;
  guint count, next;
  guint n_results; /* wanted of the last step */
} Walk;

static const HyAst *inner(const HyAst *ast) {
  if (ast->kind == HY_AST_APPLY || ast->kind == HY_AST_BRACE)
    return ast->apply.base;
  return ast->kind == HY_AST_FIELD || ast->kind == HY_AST_DYNAMIC_FIELD ? ast->field.base : NULL;
}

const HyAst **hy_accessors(const HyAst *ast, const HyAst **base, guint *count) {
  *count = 0;
  for (*base = ast; inner(*base) != NULL; *base = inner(*base))
    ++*count;
  const HyAst **accessors = g_new(const HyAst *, *count);
  for (guint i = *count; i-- > 0; ast = inner(ast))
    accessors[i] = ast;
  return accessors;
}

gboolean hy_evaluate_subscripts(HyEvaluator *ev, const HyValue *array, HyAstList arguments, HyList *values) {
  const HyEndContext *outer = ev->frame.end;
  HyEndContext context = {array, 0, arguments.count};
  ev->frame.end = &context;
  ev->frame.plain_numbers++;
  gboolean ok = TRUE;
  for (; ok && context.position < arguments.count; context.position++)
    ok = hy_evaluate_list(ev, arguments.items[context.position], 1, values);
  ev->frame.plain_numbers--;
  ev->frame.end = outer;
  return ok;
}

char *hy_field_name(HyEvaluator *ev, const HyAst *accessor) {
  if (accessor->kind == HY_AST_FIELD)
    return g_strdup(accessor->field.name);
  g_autoptr(HyValue) key = hy_evaluate(ev, accessor->field.key);
  char *name = key != NULL ? hy_value_text(key) : NULL;
  if (key != NULL && name == NULL)
    hy_eval_fail(ev, _("the name of a field must be text"));
  return name;
}

static const HyAst *peek(const Walk *walk, HyAstKind kind) {
  return walk->next < walk->count && walk->accessors[walk->next]->kind == kind ? walk->accessors[walk->next]
                                                                               : NULL;
}

static guint wanted(const Walk *walk) {
  return walk->next == walk->count ? walk->n_results : 1;
}

/* The name under which a literal argument becomes a parameter, or NULL. */
static const char *name_argument(HyEvaluator *ev, const HyCallee *callee, HyAstList arguments, guint index,
                                 guint position) {
  if (callee->builtin != NULL) {
    gboolean is_field = strcmp(callee->builtin->name, "struct") == 0 && index % 2 == 1;
    return is_field && arguments.items[index - 1]->kind == HY_AST_CHARS ? arguments.items[index - 1]->text
                                                                        : NULL;
  }
  if (callee->file == NULL || ev->in_model || ev->host->is_library(ev->host_data, callee->file))
    return NULL;
  const HyAst *function = callee->function;
  const HyAstClass *class = callee->file->classdef != NULL ? callee->file->classdef->classdef : NULL;
  for (guint i = 0; function == NULL && class != NULL && i < class->methods.count; i++)
    if (strcmp(class->methods.items[i]->function->name, class->name) == 0)
      function = class->methods.items[i];
  if (function == NULL || position >= function->function->inputs.count)
    return NULL;
  const HyAst *input = function->function->inputs.items[position];
  return input->kind == HY_AST_NAME && strcmp(input->text, "varargin") != 0 ? input->text : NULL;
}

/* As in size(a, 1), which must not cost a matrix its spare rows. */
static gboolean is_measured(HyEvaluator *ev, const HyCallee *callee, const HyAst *argument, HyPlace *place) {
  return callee->builtin != NULL && (callee->builtin->flags & HY_READS_SHAPE) &&
         hy_place_find(ev, argument, place) &&
         (place->depth == 0 || hy_value_has_spare_rows(hy_place_value(place)));
}

/* Where failures are skipped, an argument that cannot be computed is passed on as unknown: the callee may not
 * need it. */
static gboolean evaluate_arguments(Walk *walk, const HyCallee *callee, HyList *values) {
  HyEvaluator *ev = walk->ev;
  const HyAst *call = peek(walk, HY_AST_APPLY);
  walk->next += call != NULL;
  for (guint i = 0; call != NULL && i < call->apply.arguments.count; i++) {
    const HyAst *ast = call->apply.arguments.items[i];
    const char *name = ev->dialect->offers_literals
                           ? name_argument(ev, callee, call->apply.arguments, i, values->count)
                           : NULL;
    HyValue *value = NULL;
    HyPlace place;
    if (name != NULL && hy_is_literal(ev, ast))
      value = hy_evaluate_named(ev, ast, callee->builtin != NULL ? HY_LITERAL_NAMED : HY_LITERAL_ARGUMENT,
                                name, 0);
    else if (callee->builtin != NULL && ast->kind == HY_AST_NUMBER && ast->number == floor(ast->number))
      value = hy_value_new_number(ev, ast->number);
    else if (i == 0 && is_measured(ev, callee, ast, &place))
      value = hy_value_ref(hy_place_value(&place));
    else if (hy_evaluate_list(ev, ast, 1, values))
      continue;
    if (value == NULL && (!ev->dialect->skips_failures || (value = hy_eval_put_up(ev)) == NULL))
      return FALSE;
    hy_list_add(values, value);
  }
  hy_at(ev, walk->next > 0 ? walk->accessors[walk->next - 1]->span : walk->base->span);
  return TRUE;
}

static gboolean find_solve(const HyAst *node, gpointer data) {
  const char *name = node->kind == HY_AST_NAME    ? node->text
                     : node->kind == HY_AST_FIELD ? node->field.name
                                                  : "";
  *(gboolean *)data |= strcmp(name, "solve") == 0;
  return TRUE;
}

static gboolean find_computation(const HyAst *node, gpointer data) {
  gboolean is_path = node->kind == HY_AST_APPLY && node->apply.base->kind == HY_AST_NAME &&
                     strcmp(node->apply.base->text, "fullfile") == 0;
  *(gboolean *)data |= !is_path && node->kind != HY_AST_NAME && node->kind != HY_AST_CHARS &&
                       node->kind != HY_AST_STRING && node->kind != HY_AST_MATRIX && node->kind != HY_AST_ROW;
  return TRUE;
}

static gboolean starts_with_object(const HyEvaluator *ev, HyAstList arguments) {
  const HyValue *first = arguments.count > 0 && arguments.items[0]->kind == HY_AST_NAME
                             ? hy_scope_peek(ev->frame.scope, arguments.items[0]->text)
                             : NULL;
  return first != NULL && first->kind == HY_VALUE_OBJECT;
}

/* What is only to be printed or plotted is not computed, unless it solves a system or, as in fill(tank), may
 * call a method. */
static gboolean can_skip_arguments(const Walk *walk, const HyCallee *callee) {
  gboolean solves = FALSE, computes = FALSE;
  if (callee->builtin == NULL || !(callee->builtin->flags & HY_IGNORES_ARGUMENTS))
    return FALSE;
  if (peek(walk, HY_AST_APPLY) != NULL) {
    if (starts_with_object(walk->ev, peek(walk, HY_AST_APPLY)->apply.arguments))
      return FALSE;
    hy_ast_walk_list(peek(walk, HY_AST_APPLY)->apply.arguments, find_solve, &solves);
    hy_ast_walk_list(peek(walk, HY_AST_APPLY)->apply.arguments, find_computation, &computes);
  }
  return !solves && (computes || !(callee->builtin->flags & HY_READS_PLAIN_ARGUMENTS));
}

static gboolean call(Walk *walk, const HyCallee *callee, const char *name, const HyValue *receiver,
                     HyList *out) {
  HyEvaluator *ev = walk->ev;
  g_auto(HyList) arguments = {0};
  if (receiver != NULL)
    hy_list_add(&arguments, hy_value_ref(receiver));
  if (can_skip_arguments(walk, callee)) {
    walk->next += peek(walk, HY_AST_APPLY) != NULL;
  } else if (!evaluate_arguments(walk, callee, &arguments)) {
    HyValue *reduced = callee->builtin != NULL && wanted(walk) <= 1
                           ? hy_reduce_under_mask(ev, name, walk->accessors[walk->next - 1]->apply.arguments)
                           : NULL;
    if (reduced != NULL)
      hy_list_add(out, reduced);
    if (hy_callee_exists(callee) || hy_failure_is_final(ev->failure.kind))
      return reduced != NULL;
    /* The unknown name is the first thing wrong. */
    hy_reason_unref(hy_eval_take_reason(ev));
  }
  if (!hy_callee_exists(callee))
    hy_at(ev, walk->base->span);
  return hy_call_callee(ev, callee, name, &arguments, wanted(walk), out);
}

static gboolean read_static_member(Walk *walk, const HyTree *file, HyList *out) {
  HyEvaluator *ev = walk->ev;
  const char *name = walk->accessors[walk->next++]->field.name;
  const HyClass *class = hy_class_of_file(ev, file);
  HyCallee method = {0};
  if (class == NULL)
    return FALSE;
  if (hy_class_method(class, name, &method))
    return call(walk, &method, name, NULL, out);
  int property = hy_class_property(class, name);
  if (property < 0)
    return hy_fail_on_member(ev, class, name);
  HyValue *value = hy_property_default(ev, class, property, 0);
  if (value != NULL)
    hy_list_add(out, value);
  return value != NULL;
}

static gboolean take_supplied_value(Walk *walk, HyList *out) {
  HyEvaluator *ev = walk->ev;
  if (!ev->dialect->skips_failures || ev->failure.reason == NULL || hy_failure_is_final(ev->failure.kind))
    return FALSE;
  g_autoptr(HyReason) reason = hy_eval_take_reason(ev);
  HyValue *value = ev->host->supply(ev->host_data, walk->base->text, reason);
  if (value == NULL)
    return hy_eval_fail_for(ev, reason);
  walk->next = 0;
  hy_list_add(out, value);
  return TRUE;
}

/* An argument that was not given still hides a function of its name. */
static gboolean is_input(const HyAstFunction *function, const char *name) {
  for (guint i = 0; function != NULL && i < function->inputs.count; i++)
    if (function->inputs.items[i]->kind == HY_AST_NAME && strcmp(function->inputs.items[i]->text, name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean start_at_function(Walk *walk, HyList *out) {
  HyEvaluator *ev = walk->ev;
  const char *name = walk->base->text;
  g_autofree char *dotted = NULL;
  /* Finding and calling a function costs a few operators' time. */
  ev->budget.work += 2 * HY_WORK_OF_STEP;
  HyCallee callee = {0};
  if (!is_input(ev->frame.scope->function, name) &&
      !hy_find_callee(ev, ev->frame.scope->file, ev->frame.scope, name, &callee))
    return FALSE;
  HyValue *rate = NULL;
  if (!hy_callee_exists(&callee) && hy_read_dotted_name(ev, walk->base, &rate)) {
    if (rate != NULL)
      hy_list_add(out, rate);
    return rate != NULL;
  }
  while (callee.is_package && peek(walk, HY_AST_FIELD) != NULL) {
    char *longer = g_strconcat(name, ".", walk->accessors[walk->next++]->field.name, NULL);
    g_free(dotted);
    name = dotted = longer;
    if (!hy_find_callee(ev, ev->frame.scope->file, NULL, name, &callee))
      return FALSE;
  }
  if (callee.function == NULL && callee.file != NULL && callee.file->classdef != NULL &&
      peek(walk, HY_AST_FIELD) != NULL)
    return read_static_member(walk, callee.file, out);
  return call(walk, &callee, name, NULL, out) ||
         (!hy_callee_exists(&callee) && take_supplied_value(walk, out));
}

static gboolean start(Walk *walk, HyList *out) {
  HyEvaluator *ev = walk->ev;
  if (walk->base->kind == HY_AST_SUPER) {
    g_auto(HyList) arguments = {0};
    return evaluate_arguments(walk, &(HyCallee){0}, &arguments) &&
           hy_call_super(ev, walk->base, &arguments, wanted(walk), out);
  }
  if (walk->base->kind != HY_AST_NAME)
    return hy_evaluate_list(ev, walk->base, 1, out);
  const HyValue *variable =
      (walk->count > 0 ? hy_scope_peek : hy_scope_lookup)(ev->frame.scope, walk->base->text);
  if (variable == NULL)
    return start_at_function(walk, out);
  hy_list_add(out, hy_value_ref(variable));
  return TRUE;
}

static gboolean read_field(Walk *walk, const HyValue *value, const char *name, HyList *out) {
  HyEvaluator *ev = walk->ev;
  if (value->kind == HY_VALUE_OBJECT) {
    HyCallee method = {0};
    if (hy_class_method(value->object->class, name, &method))
      return call(walk, &method, name, method.function->function->is_static ? NULL : value, out);
    HyValue *property = hy_get_property(ev, value, name);
    if (property != NULL)
      hy_list_add(out, property);
    return property != NULL;
  }
  if (value->kind != HY_VALUE_STRUCT) {
    g_autofree char *found = hy_value_describe(value);
    return hy_eval_fail(ev, _("there is no field “%s” here, since this is %s"), name, found);
  }
  if (hy_value_field_index(value, name) < 0)
    return hy_eval_fail(ev, _("this struct has no field “%s”"), name);
  for (gsize i = 0; i < hy_value_count(value); i++)
    hy_list_add(out, hy_value_ref(hy_value_field(value, i, name)));
  return hy_eval_spend(ev, (double)hy_value_count(value));
}

static gboolean read_elements(Walk *walk, const HyValue *value, const HyAst *accessor, HyList *out) {
  HyEvaluator *ev = walk->ev;
  g_auto(HyList) subscripts = {0};
  if (accessor->kind == HY_AST_BRACE && value->kind != HY_VALUE_CELL) {
    g_autofree char *found = hy_value_describe(value);
    return hy_eval_fail(ev, _("braces index a cell array, but this is %s: use round brackets"), found);
  }
  if (!hy_evaluate_subscripts(ev, value, accessor->apply.arguments, &subscripts))
    return FALSE;
  hy_at(ev, accessor->span);
  if (!hy_check_index(ev, accessor, value, &subscripts))
    return FALSE;
  g_autoptr(HyValue) chosen = hy_index(ev, value, &subscripts);
  if (chosen == NULL)
    return FALSE;
  if (accessor->kind == HY_AST_APPLY)
    hy_list_add(out, hy_value_ref(chosen));
  for (gsize i = 0; accessor->kind == HY_AST_BRACE && i < hy_value_count(chosen); i++)
    hy_list_add(out, hy_value_ref(chosen->items[i]));
  return TRUE;
}

static gboolean advance(Walk *walk, const HyValue *raw, HyList *out) {
  HyEvaluator *ev = walk->ev;
  const HyAst *accessor = walk->accessors[walk->next];
  hy_at(ev, accessor->span);
  const HyValue *value = hy_eval_resolve(ev, raw);
  if (value == NULL)
    return FALSE;
  if (accessor->kind == HY_AST_APPLY && value->kind == HY_VALUE_FUNCTION) {
    g_auto(HyList) arguments = {0};
    return evaluate_arguments(walk, &(HyCallee){0}, &arguments) &&
           hy_call_handle(ev, value, &arguments, wanted(walk), out);
  }
  walk->next++;
  if (accessor->kind == HY_AST_APPLY || accessor->kind == HY_AST_BRACE)
    return read_elements(walk, value, accessor, out);
  g_autofree char *name = hy_field_name(ev, accessor);
  return name != NULL && read_field(walk, value, name, out);
}

gboolean hy_evaluate_reference(HyEvaluator *ev, const HyAst *ast, guint n_results, HyList *values) {
  Walk walk = {.ev = ev, .n_results = n_results};
  g_autofree const HyAst **accessors = hy_accessors(ast, &walk.base, &walk.count);
  walk.accessors = accessors;
  g_auto(HyList) current = {0};
  if (!start(&walk, &current))
    return FALSE;
  while (walk.next < walk.count) {
    if (current.count != 1)
      return hy_eval_fail(ev, _("one value is needed here, but this gives %u"), current.count);
    g_autoptr(HyValue) value = g_steal_pointer(&current.items[0]);
    hy_list_clear(&current);
    if (!advance(&walk, value, &current))
      return FALSE;
  }
  for (guint i = 0; i < current.count; i++) {
    hy_value_pack(current.items[i]);
    hy_list_add(values, g_steal_pointer(&current.items[i]));
  }
  return TRUE;
}
