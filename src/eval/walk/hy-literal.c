/* Finds the numbers that a .m file writes out, for the host to turn into parameters. */
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-expression.h"

static gboolean are_literals(const HyEvaluator *ev, HyAstList list) {
  for (guint i = 0; i < list.count; i++)
    if (!hy_is_literal(ev, list.items[i]))
      return FALSE;
  return list.count > 0;
}

/* Arithmetic on numbers alone counts too: 1/3, 2*pi, 3.9*10^14. */
gboolean hy_is_literal(const HyEvaluator *ev, const HyAst *ast) {
  switch (ast->kind) {
  case HY_AST_NUMBER:
    return TRUE;
  case HY_AST_NAME:
    return strcmp(ast->text, "pi") == 0 && hy_scope_lookup(ev->frame.scope, "pi") == NULL;
  case HY_AST_UNARY:
    return ast->unary.op != HY_OPERATOR_NOT && hy_is_literal(ev, ast->unary.operand);
  case HY_AST_CHAIN:
    return hy_operator_is(ast->chain.operators[0], HY_GROUPS_ARITHMETIC) &&
           are_literals(ev, ast->chain.operands);
  case HY_AST_MATRIX:
  case HY_AST_ROW:
    return are_literals(ev, ast->list);
  default:
    return FALSE;
  }
}

HyValue *hy_offer_literal(HyEvaluator *ev, HyLiteralKind kind, const char *name, const HyAst *site,
                          guint instance, HyValue *value) {
  if (!ev->dialect->offers_literals || value == NULL || ev->frame.scope->is_library ||
      (kind == HY_LITERAL_BARE && (!ev->in_model || ev->frame.plain_numbers > 0)))
    return value;
  HyLiteral literal = {kind, name, site, instance, ev->frame.scope->function, ev->outermost};
  HyValue *replacement = ev->host->literal(ev->host_data, &literal, value);
  hy_value_unref(value);
  return replacement;
}

HyValue *hy_evaluate_named(HyEvaluator *ev, const HyAst *ast, HyLiteralKind kind, const char *name,
                           guint instance) {
  if (!ev->dialect->offers_literals || name == NULL || !hy_is_literal(ev, ast))
    return hy_evaluate_raw(ev, ast);
  HyValue *value = hy_eval_expression_here(ev, ast);
  return hy_offer_literal(ev, kind, name, ast, instance, value);
}
