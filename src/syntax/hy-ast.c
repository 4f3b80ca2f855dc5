#include "syntax/hy-ast.h"

const HyOperatorProperties hy_operator_properties[] = {
#define HY_ROW(name, text, group, level) {text, HY_GROUP_##group, HY_LEVEL_##level},
    HY_OPERATORS(HY_ROW)
#undef HY_ROW
};

const guint8 hy_ast_traits[HY_N_AST_KINDS] = {
    [HY_AST_NAME] = HY_AST_IS_REFERENCE,
    [HY_AST_APPLY] = HY_AST_IS_REFERENCE,
    [HY_AST_BRACE] = HY_AST_IS_REFERENCE,
    [HY_AST_FIELD] = HY_AST_IS_REFERENCE,
    [HY_AST_DYNAMIC_FIELD] = HY_AST_IS_REFERENCE,
    [HY_AST_SUPER] = HY_AST_IS_REFERENCE,
    [HY_AST_EXPRESSION] = HY_AST_IS_PLAIN,
    [HY_AST_ASSIGN] = HY_AST_IS_PLAIN,
    [HY_AST_DERIVATIVE] = HY_AST_IS_PLAIN,
    [HY_AST_NEXT] = HY_AST_IS_PLAIN,
    [HY_AST_IF] = HY_AST_IS_CONTROL,
    [HY_AST_SWITCH] = HY_AST_IS_CONTROL,
    [HY_AST_CLAUSE] = HY_AST_IS_CONTROL,
    [HY_AST_FOR] = HY_AST_IS_CONTROL,
    [HY_AST_WHILE] = HY_AST_IS_CONTROL,
    [HY_AST_TRY] = HY_AST_IS_CONTROL,
    [HY_AST_FLOW] = HY_AST_IS_MAP,
    [HY_AST_JUMP] = HY_AST_IS_MAP,
    [HY_AST_ZENO] = HY_AST_IS_MAP,
    [HY_AST_FUNCTION] = HY_AST_IS_BODY,
    [HY_AST_CLASS] = HY_AST_IS_BODY,
    [HY_AST_SCENE] = HY_AST_IS_BODY,
    [HY_AST_STEP] = HY_AST_IS_BODY,
    [HY_AST_PARAM] = HY_AST_IS_VARIABLE,
    [HY_AST_STATE] = HY_AST_IS_VARIABLE,
    [HY_AST_OUTPUT] = HY_AST_IS_VARIABLE,
};

/* A node's children are a few lists; a single child counts as a list of one. */
typedef struct {
  HyAstList lists[5];
} Children;

static HyAstList one(const HyAst *const *child) {
  return (HyAstList){child, 1};
}

static Children children_of(const HyAst *node) {
  switch (node->kind) {
  case HY_AST_UNARY:
    return (Children){{one(&node->unary.operand)}};
  case HY_AST_CHAIN:
    return (Children){{node->chain.operands}};
  case HY_AST_RANGE:
    return (Children){{one(&node->range.first), one(&node->range.step), one(&node->range.last)}};
  case HY_AST_MATRIX:
  case HY_AST_CELL:
  case HY_AST_ROW:
  case HY_AST_GLOBAL:
  case HY_AST_PERSISTENT:
  case HY_AST_SLIDERS:
    return (Children){{node->list}};
  case HY_AST_APPLY:
  case HY_AST_BRACE:
    return (Children){{one(&node->apply.base), node->apply.arguments}};
  case HY_AST_FIELD:
  case HY_AST_DYNAMIC_FIELD:
    return (Children){{one(&node->field.base), one(&node->field.key)}};
  case HY_AST_LAMBDA:
    return (Children){{node->lambda.inputs, one(&node->lambda.body)}};
  case HY_AST_MEASURE:
    return (Children){{one(&node->measure.name), one(&node->measure.value)}};
  case HY_AST_CLAIM:
  case HY_AST_EXPRESSION:
    return (Children){{one(&node->value)}};
  case HY_AST_ASSIGN:
  case HY_AST_DERIVATIVE:
  case HY_AST_NEXT:
  case HY_AST_SET:
    return (Children){{node->assign.targets, one(&node->assign.value)}};
  case HY_AST_IF:
  case HY_AST_SWITCH:
    return (Children){{one(&node->choice.subject), node->choice.clauses}};
  case HY_AST_CLAUSE:
  case HY_AST_WHILE:
    return (Children){{one(&node->clause.test), node->clause.body}};
  case HY_AST_FOR:
    return (Children){{one(&node->loop.variable), one(&node->loop.values), node->loop.body}};
  case HY_AST_TRY:
    return (Children){{node->attempt.body, node->attempt.handler}};
  case HY_AST_ERROR:
    return (Children){{node->error.targets}};
  case HY_AST_FUNCTION: {
    const HyAstFunction *f = node->function;
    return (Children){{f->outputs, f->inputs, f->arguments, f->body, f->nested}};
  }
  case HY_AST_CLASS: {
    const HyAstClass *c = node->classdef;
    return (Children){{c->bases, c->properties, c->methods, c->members}};
  }
  case HY_AST_PROPERTY:
    return (Children){{one(&node->property.value)}};
  case HY_AST_PARAM:
  case HY_AST_STATE:
  case HY_AST_OUTPUT:
  case HY_AST_OPTION:
  case HY_AST_ENTRY:
    return (Children){
        {one(&node->declaration.name), one(&node->declaration.value), one(&node->declaration.range)}};
  case HY_AST_FLOW:
  case HY_AST_JUMP:
  case HY_AST_ZENO:
  case HY_AST_STOP:
  case HY_AST_SCENE:
  case HY_AST_VIEW:
  case HY_AST_STEP:
  case HY_AST_REVEAL:
    return (Children){{one(&node->block->condition), node->block->body}};
  case HY_AST_ASSERTION:
    return (Children){{one(&node->assertion.point), one(&node->assertion.t), one(&node->assertion.j)}};
  case HY_AST_SHAPE:
    return (Children){{node->shape->arguments, node->shape->entries, one(&node->shape->condition)}};
  default:
    return (Children){0};
  }
}

void hy_ast_walk(const HyAst *node, HyAstVisitor visitor, gpointer data) {
  if (!node || !visitor(node, data))
    return;

  Children children = children_of(node);
  for (guint i = 0; i < G_N_ELEMENTS(children.lists); i++)
    hy_ast_walk_list(children.lists[i], visitor, data);
}

void hy_ast_walk_list(HyAstList list, HyAstVisitor visitor, gpointer data) {
  for (guint i = 0; i < list.count; i++)
    hy_ast_walk(list.items[i], visitor, data);
}

const HyAst *hy_ast_root_name(const HyAst *target) {
  for (;;) {
    if (target->kind == HY_AST_APPLY || target->kind == HY_AST_BRACE)
      target = target->apply.base;
    else if (target->kind == HY_AST_FIELD || target->kind == HY_AST_DYNAMIC_FIELD)
      target = target->field.base;
    else
      return target->kind == HY_AST_NAME ? target : NULL;
  }
}
