/* Named values are plain numbers from 1, so `~q`, `q == 0` and a comparison with another variable's name all
 * compile. None is likely to do what it says, and each gets a warning. */
#include "model/hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The variable with named values that `node` is, or picks elements of; else NULL. */
static const HyVariable *named_variable(const HyModel *model, const HyAst *node) {
  const HyAst *name = node && node->kind == HY_AST_APPLY ? node->apply.base : node;
  HySlotKind kind;
  const HyVariable *variable =
      name && name->kind == HY_AST_NAME ? hy_find_settable(model, name->text, &kind) : NULL;

  return variable && variable->value_names ? variable : NULL;
}

static gboolean has_value(const HyVariable *variable, const char *name) {
  return g_strv_contains((const char *const *)variable->value_names, name);
}

static gboolean is_stranger(const HyModel *model, const HyVariable *variable, const HyAst *value) {
  if (value->kind == HY_AST_NUMBER)
    return !hy_variable_value_name(variable, value->number);
  return value->kind == HY_AST_NAME && !has_value(variable, value->text) &&
         (strcmp(value->text, "true") == 0 || strcmp(value->text, "false") == 0 ||
          g_hash_table_contains(model->private->value_numbers, value->text));
}

HyDiagnostic *hy_find_strange_value(const HyModel *model, const HyVariable *variable, const HyAst *value,
                                    HySeverity severity) {
  if (!variable || !variable->value_names || !value)
    return NULL;
  if (value->kind == HY_AST_MATRIX || value->kind == HY_AST_CELL || value->kind == HY_AST_ROW) {
    HyDiagnostic *found = NULL;
    for (guint i = 0; !found && i < value->list.count; i++)
      found = hy_find_strange_value(model, variable, value->list.items[i], severity);
    return found;
  }
  if (!is_stranger(model, variable, value))
    return NULL;

  g_autofree char *text = hy_span_text(value->span), *list = g_strjoinv(", ", variable->value_names);
  return hy_diagnostic_new(severity, value->span, _("%s is not a value of “%s”; give one of %s"), text,
                           variable->name, list);
}

static void check_value(const HyModel *model, const HyAst *subject, const HyAst *value) {
  HyDiagnostic *slip =
      hy_find_strange_value(model, named_variable(model, subject), value, HY_DIAGNOSTIC_WARNING);

  if (slip)
    g_ptr_array_add(model->warnings, slip);
}

static void check_truth(const HyModel *model, const HyAst *node) {
  const HyVariable *variable = named_variable(model, node);

  if (variable)
    g_ptr_array_add(model->warnings,
                    hy_diagnostic_new(
                        HY_DIAGNOSTIC_WARNING, node->span,
                        _("“%s” is always true, since named values count from 1; compare it, as in %s == %s"),
                        variable->name, variable->name,
                        variable->value_names[g_strv_length(variable->value_names) - 1]));
}

/* Without a value called off, a factor such as a gear's number may well be meant. */
static void check_factor(const HyModel *model, const HyAst *node) {
  const HyVariable *variable = named_variable(model, node);

  if (variable && has_value(variable, "off"))
    g_ptr_array_add(model->warnings,
                    hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, node->span,
                                      _("“off” is not 0, since named values count from 1; for a factor that "
                                        "switches off, write (%s ~= off)"),
                                      variable->name));
}

static void check_chain(const HyModel *model, const HyAstChain *chain) {
  const HyAst *const *operands = chain->operands.items;

  if (hy_operator_is(chain->operators[0], HY_GROUP_EQUALITY)) {
    check_value(model, operands[0], operands[1]);
    check_value(model, operands[1], operands[0]);
  }
  for (guint i = 0; i < chain->operands.count; i++)
    if (hy_operator_is(chain->operators[0], HY_GROUPS_CONNECTIVE))
      check_truth(model, operands[i]);
    else if (hy_operator_is(chain->operators[0], HY_GROUP_PRODUCT))
      check_factor(model, operands[i]);
}

static gboolean check_node(const HyAst *node, gpointer model) {
  if (node->kind == HY_AST_CHAIN)
    check_chain(model, &node->chain);
  else if (node->kind == HY_AST_UNARY && node->unary.op == HY_OPERATOR_NOT)
    check_truth(model, node->unary.operand);
  else if (node->kind == HY_AST_STOP || hy_ast_has(node, HY_AST_IS_MAP))
    check_truth(model, node->block->condition);
  else if (node->kind == HY_AST_NEXT)
    check_value(model, node->assign.targets.items[0], node->assign.value);
  else if (node->kind == HY_AST_STATE || node->kind == HY_AST_PARAM)
    check_value(model, node->declaration.name, node->declaration.value);
  for (guint i = 0; node->kind == HY_AST_IF && i < node->choice.clauses.count; i++)
    check_truth(model, node->choice.clauses.items[i]->clause.test);
  for (guint i = 0; node->kind == HY_AST_SWITCH && i < node->choice.clauses.count; i++)
    check_value(model, node->choice.subject, node->choice.clauses.items[i]->clause.test);
  /* Its arguments may hide the model's names. */
  return node->kind != HY_AST_LAMBDA;
}

void hy_check_named_values_for_slips(const HyModel *model) {
  hy_ast_walk_list(model->tree->statements, check_node, (gpointer)model);
}
