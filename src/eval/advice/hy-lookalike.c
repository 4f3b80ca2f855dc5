/* Operations that look like others, where only the values can tell: a transpose like a derivative, and an
 * index like a product. Code for any number of states may well transpose or index one number. */
#include "eval/advice/hy-advice.h"
#include "eval/builtins/hy-array.h"
#include "eval/variables/hy-scope.h"
#include "syntax/hy-parse.h"

void hy_evaluator_collect_warnings(HyEvaluator *ev, GPtrArray *warnings, GHashTable *declarations) {
  ev->advice.warnings = warnings;
  ev->advice.declarations = declarations;
}

/* Once for each place, since a loop comes by again. */
static gboolean should_warn(const HyEvaluator *ev, HySpan span) {
  if (ev->advice.warnings == NULL || ev->advice.warnings->len >= HY_MAX_WARNINGS)
    return FALSE;
  for (guint i = 0; i < ev->advice.warnings->len; i++) {
    const HyDiagnostic *warning = ev->advice.warnings->pdata[i];
    if (warning->span.start == span.start && warning->span.end == span.end)
      return FALSE;
  }
  return TRUE;
}

/* Such as z(1:k), which is one number only by chance. */
static gboolean is_written_as_vector(const HyAst *operand) {
  for (guint i = 0; operand->kind == HY_AST_APPLY && i < operand->apply.arguments.count; i++) {
    HyAstKind kind = operand->apply.arguments.items[i]->kind;
    if (kind == HY_AST_COLON || kind == HY_AST_RANGE)
      return TRUE;
  }
  return operand->kind == HY_AST_MATRIX || operand->kind == HY_AST_RANGE;
}

/* Or an element of one. */
static gboolean is_state_or_output(HyEvaluator *ev, const HyAst *operand) {
  if (ev->advice.declarations == NULL)
    return TRUE;
  const HyAst *name = hy_ast_root_name(operand);
  const HyValue *whole = name != NULL ? hy_scope_lookup(ev->frame.scope, name->text) : NULL;
  if (whole == NULL || whole->kind != HY_VALUE_MATRIX || !hy_varies(ev, whole))
    return FALSE;
  /* The states of a script have no declaration, but cannot be assigned to. */
  return g_hash_table_contains(ev->advice.declarations, name->text) ||
         (hy_scope_find(ev->frame.scope, name->text)->refusal != NULL && strcmp(name->text, "t") != 0);
}

gboolean hy_check_prime(HyEvaluator *ev, const HyAst *transpose, const HyValue *value) {
  const HyAst *operand = transpose->unary.operand;
  HyPrimePlace place = transpose->unary.place;
  if (place == HY_PRIME_SETTLED || value->kind != HY_VALUE_MATRIX ||
      (value->rows > 1 && value->columns > 1) || is_written_as_vector(operand) || !hy_varies(ev, value))
    return TRUE;

  gboolean is_scalar = hy_value_is_scalar(value), is_name = operand->kind == HY_AST_NAME;
  gboolean is_variable = is_state_or_output(ev, operand), is_typed = ev->advice.warnings == NULL;
  gboolean is_open = place != HY_PRIME_FACTOR, is_decisive = is_open && place != HY_PRIME_OPEN;
  gboolean is_error = (is_scalar && is_variable && is_open) || (is_scalar && is_name && is_decisive) ||
                      (is_name && (place == HY_PRIME_INDEXED || (is_typed && place == HY_PRIME_WHOLE)));
  gboolean is_doubtful = is_scalar ? is_variable || is_open : is_variable && is_decisive;
  if (!is_error && !(is_doubtful && should_warn(ev, transpose->span)))
    return TRUE;

  g_autofree char *text = hy_span_text(operand->span);
  g_autofree char *rate =
      operand->is_parenthesized ? g_strconcat("der", text, NULL) : g_strconcat("der(", text, ")", NULL);
  if (is_error)
    return hy_eval_unsupported(
        ev,
        _("a prime gives a derivative only to the left of “=”; write %s for the derivative, or %s.' for the "
          "transpose"),
        rate, text);
  g_ptr_array_add(
      ev->advice.warnings,
      hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, transpose->span,
                        _("this prime only transposes; write %s for the derivative, or %s.' for the "
                          "transpose"),
                        rate, text));
  return TRUE;
}

static gboolean is_time(const HyAst *node) {
  if (node->kind == HY_AST_CHAIN && node->chain.operators[0] == HY_OPERATOR_SUBTRACT)
    node = node->chain.operands.items[0];
  return node->kind == HY_AST_NAME && strcmp(node->text, "t") == 0;
}

/* k(1 - x) is k while the index is 1, as the product would be, and an error after that. A call is likely
 * to keep an index within a table, which here has just one entry. */
gboolean hy_check_index(HyEvaluator *ev, const HyAst *accessor, const HyValue *value,
                        const HyList *subscripts) {
  if (!ev->dialect->reads_as_blackboard || ev->frame.scope->function != NULL || !hy_value_is_scalar(value) ||
      accessor->apply.arguments.count != 1 || subscripts->count != 1)
    return TRUE;
  const HyAst *argument = accessor->apply.arguments.items[0];
  const HyValue *index = subscripts->items[0];
  if (!hy_value_is_scalar(index) || index->type != HY_TYPE_DOUBLE)
    return TRUE;

  HyUses uses = hy_value_uses(ev, index);
  if (is_time(argument) && (uses & HY_USES_TIME))
    return hy_eval_unsupported(ev,
                               _("these parentheses index one number by the time; for its value at t, write "
                                 "its name alone, and to multiply, write “*”"));
  gboolean follows_sum = accessor->apply.base->kind == HY_AST_CHAIN;
  if (uses != 0 && (follows_sum || argument->kind != HY_AST_APPLY) && should_warn(ev, accessor->span))
    g_ptr_array_add(ev->advice.warnings,
                    hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, accessor->span,
                                      _("these parentheses index a value that has only one element; to "
                                        "multiply, write “*”")));
  return TRUE;
}

gboolean hy_check_new_array(HyEvaluator *ev, const HyAst *target, const HyList *subscripts) {
  const HyAst *name = target->kind == HY_AST_APPLY ? target->apply.base : target;
  if (!ev->dialect->reads_as_blackboard || name->kind != HY_AST_NAME || strcmp(name->text, "der") != 0 ||
      subscripts->count != 1 || subscripts->items[0]->kind != HY_VALUE_MATRIX ||
      !hy_varies(ev, subscripts->items[0]))
    return TRUE;
  g_autofree char *state = hy_span_text(target->apply.arguments.items[0]->span);
  return hy_eval_unsupported(ev, _("der only reads a derivative; to give one, write %s' = … in a flow block"),
                             state);
}
