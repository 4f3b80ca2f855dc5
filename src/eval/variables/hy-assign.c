/* The statements a = ..., [a, b] = ..., x' = ... and x+ = .... */
#include "eval/variables/hy-assign.h"

#include "eval/advice/hy-advice.h"
#include "eval/branches/hy-cases.h"
#include "eval/values/hy-indexing.h"
#include "eval/values/hy-list.h"
#include "eval/variables/hy-place.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

/* `p.gamma` is known as gamma. NULL for an element. */
static const char *last_name(const HyAst *target) {
  return target->kind == HY_AST_NAME    ? target->text
         : target->kind == HY_AST_FIELD ? target->field.name
                                        : NULL;
}

HyValue *hy_name_unknown(HyEvaluator *ev, const char *name, const HyValue *unknown) {
  if (name == NULL || !hy_eval_in_set_up(ev) || ev->frame.scope->is_library)
    return hy_value_ref(unknown);
  const HyReason *old = unknown->reason;
  HyValue *supplied = ev->host->supply(ev->host_data, name, old);
  if (supplied != NULL)
    return supplied;
  g_autoptr(HyReason) reason = hy_reason_new(old->kind, hy_diagnostic_copy(old->diagnostic));
  reason->first_variable = g_strdup(old->first_variable != NULL ? old->first_variable : name);
  reason->last_variable = g_strdup(name);
  return hy_value_new_unknown(ev, reason);
}

static gboolean assign(HyEvaluator *ev, const HyAst *target, const HyValue *value) {
  if (value->kind != HY_VALUE_UNKNOWN) {
    if (target->kind == HY_AST_FIELD && ev->dialect->offers_literals && !ev->frame.scope->is_library)
      ev->host->name_value(ev->host_data, target->field.name, value);
    return hy_assign_target(ev, target, value);
  }
  /* Its size is unknown too, so the whole array is. */
  if (target->kind == HY_AST_APPLY)
    target = target->apply.base;
  g_autoptr(HyValue) named = hy_name_unknown(ev, last_name(target), value);
  return hy_assign_target(ev, target, named);
}

static gboolean assign_one(HyEvaluator *ev, const HyAst *target, const HyAst *source) {
  if (target->kind == HY_AST_APPLY && source->kind == HY_AST_MATRIX && source->list.count == 0)
    return hy_assign_target(ev, target, NULL);
  if (hy_is_append(ev, target, source))
    return hy_run_append(ev, target, source);
  g_autoptr(HyValue) value = hy_evaluate_named(ev, source, HY_LITERAL_NAMED, last_name(target), 0);
  if (value != NULL && ev->host != NULL && ev->in_model && !ev->frame.scope->is_library &&
      target->kind == HY_AST_NAME && source->kind == HY_AST_APPLY)
    ev->host->name_part(ev->host_data, target->text, value, ev->budget.call_depth);
  if (value != NULL || target->kind != HY_AST_APPLY || target->apply.base->kind != HY_AST_NAME)
    return value != NULL && assign(ev, target, value);
  value = hy_store_under_mask(ev, hy_scope_lookup(ev->frame.scope, target->apply.base->text), target, source);
  return value != NULL && assign(ev, target->apply.base, value);
}

static gboolean assign_several(HyEvaluator *ev, HyAstList targets, const HyAst *source) {
  g_auto(HyList) values = {0};
  if (!hy_evaluate_list(ev, source, targets.count, &values))
    return FALSE;
  hy_at(ev, source->span);
  if (values.count < targets.count)
    return hy_eval_fail(ev, _("%u values are wanted, but this gives only %u"), targets.count, values.count);
  for (guint i = 0; i < targets.count; i++) {
    if (assign(ev, targets.items[i], values.items[i]))
      continue;
    if (ev->failure.kind != HY_FAILURE_SPLIT || i == 0)
      return FALSE;
    /* A replay would see the targets that are assigned already. */
    ev->failure.kind = HY_FAILURE_NONE;
    return hy_eval_unsupported(ev, _("the size of this target depends on the state: assign it by itself"));
  }
  return TRUE;
}

gboolean hy_run_assignment(HyEvaluator *ev, const HyAst *statement) {
  HyAstList targets = statement->assign.targets;
  return targets.count == 1 ? assign_one(ev, targets.items[0], statement->assign.value)
                            : assign_several(ev, targets, statement->assign.value);
}

static HySlot *find_update_slot(HyEvaluator *ev, const HyAst *statement) {
  const HyAst *name = hy_ast_root_name(statement->assign.targets.items[0]);
  char mark = statement->kind == HY_AST_DERIVATIVE ? '\'' : '+';
  g_autofree char *marked = g_strdup_printf("%s%c", name->text, mark);
  if (hy_scope_lookup(ev->frame.scope, marked) != NULL)
    return hy_scope_slot(ev->frame.scope, marked);
  hy_fail_on_state(ev, name, mark);
  return NULL;
}

/* A state never grows. */
static gboolean check_within_state(HyEvaluator *ev, const HyValue *state, const HyList *subscripts) {
  if (subscripts->count == 1 && hy_is_open_mask(subscripts->items[0]) &&
      hy_value_count(subscripts->items[0]) == hy_value_count(state))
    return TRUE;
  g_auto(HySubscripts) reached = {0};
  if (!hy_subscripts_init(ev, &reached, state, subscripts))
    return FALSE;
  for (guint i = 0; i < reached.count; i++)
    if (reached.of[i].reach > reached.extents[i])
      return hy_eval_fail(ev, _("index %u is out of range: this state is %u×1"), (guint)reached.of[i].reach,
                          state->rows);
  return TRUE;
}

gboolean hy_run_update(HyEvaluator *ev, const HyAst *statement) {
  const HyAst *target = statement->assign.targets.items[0];
  HySlot *slot = find_update_slot(ev, statement);
  g_autoptr(HyValue) value = slot != NULL ? hy_evaluate(ev, statement->assign.value) : NULL;
  if (value == NULL && slot != NULL &&
      (value = hy_store_under_mask(ev, slot->value, target, statement->assign.value)) != NULL) {
    HyValue *confined = hy_confine_to_names(ev, statement, value);
    if (confined != NULL)
      hy_slot_write(ev, slot, confined);
    return confined != NULL;
  }
  if (value == NULL || hy_eval_resolve(ev, slot->value) == NULL)
    return FALSE;
  hy_at(ev, statement->assign.value->span);
  if (!hy_value_is_numeric(value)) {
    g_autofree char *found = hy_value_describe(value);
    return hy_eval_fail(ev, _("the right side must be made of numbers, but it is %s"), found);
  }
  g_autoptr(HyValue) confined = hy_confine_to_names(ev, statement, value);
  if (confined == NULL)
    return FALSE;
  g_auto(HyList) subscripts = {0};
  if (target->kind == HY_AST_NAME)
    hy_list_add(&subscripts, hy_value_new_text(ev, ":"));
  else if (!hy_evaluate_subscripts(ev, slot->value, target->apply.arguments, &subscripts))
    return FALSE;

  hy_at(ev, statement->span);
  if (!check_within_state(ev, slot->value, &subscripts))
    return FALSE;
  if (hy_try_edit(ev, &(HyPlace){slot}, &subscripts, confined))
    return TRUE;
  if (ev->failure.kind != HY_FAILURE_NONE)
    return FALSE;
  hy_slot_prepare(ev, slot);
  return hy_store(ev, &slot->value, &subscripts, confined);
}

typedef struct {
  HyEvaluator *ev;
  const HyValue *unknown;
  gboolean is_precise, ok;
} Spoiler;

static void spoil_target(Spoiler *spoiler, const HyAst *target) {
  HyEvaluator *ev = spoiler->ev;
  if (!spoiler->ok || (spoiler->is_precise && assign(ev, target, spoiler->unknown)))
    return;
  if (ev->failure.kind == HY_FAILURE_LIMIT || ev->failure.kind == HY_FAILURE_STOPPED) {
    spoiler->ok = FALSE;
    return;
  }
  if (ev->failure.kind != HY_FAILURE_NONE)
    hy_reason_unref(hy_eval_take_reason(ev));
  const HyAst *root = hy_ast_root_name(target);
  spoiler->ok = root == NULL || assign(ev, root, spoiler->unknown);
}

static gboolean spoil_statement(const HyAst *node, gpointer data) {
  Spoiler *spoiler = data;
  if (node->kind == HY_AST_DERIVATIVE || node->kind == HY_AST_NEXT) {
    HySlot *slot = find_update_slot(spoiler->ev, node);
    spoiler->ok = spoiler->ok && slot != NULL;
    if (slot != NULL)
      hy_slot_write(spoiler->ev, slot, hy_value_ref(spoiler->unknown));
  }
  HyAstList targets = node->kind == HY_AST_ASSIGN  ? node->assign.targets
                      : node->kind == HY_AST_ERROR ? node->error.targets
                                                   : (HyAstList){0};
  for (guint i = 0; i < targets.count; i++)
    spoil_target(spoiler, targets.items[i]);
  return hy_ast_has(node, HY_AST_HOLDS_STATEMENTS);
}

gboolean hy_spoil_targets(HyEvaluator *ev, const HyAst *statement, const HyValue *unknown) {
  Spoiler spoiler = {ev, unknown, statement->kind == HY_AST_ASSIGN, TRUE};
  hy_ast_walk(statement, spoil_statement, &spoiler);
  return spoiler.ok;
}
