/* The equations of the four functions of a HyEQ model. */
#include "equations/hy-page-private.h"

#include <glib/gi18n-lib.h>

typedef enum {
  TRUTH_VARIES = -1,
  TRUTH_FALSE,
  TRUTH_TRUE,
} Truth;

static Truth truth_of(const HyAst *node) {
  if (node->kind == HY_AST_NUMBER)
    return node->number != 0 ? TRUTH_TRUE : TRUTH_FALSE;
  if (node->kind == HY_AST_NAME && g_str_equal(node->text, "true"))
    return TRUTH_TRUE;
  return node->kind == HY_AST_NAME && g_str_equal(node->text, "false") ? TRUTH_FALSE : TRUTH_VARIES;
}

static Truth truth_after(HyAstList statements, HyTarget result) {
  const HyAst *setter = hy_statements_last_setter(statements, result);
  return setter != NULL && setter->kind == HY_AST_ASSIGN ? truth_of(setter->assign.value) : TRUTH_VARIES;
}

/* The condition in `inside = COND`, or in `if COND, inside = 1; else inside = 0; end`; else NULL. */
static const HyAst *indicated_condition(const HyAstFunction *function) {
  if (function->outputs.count != 1 || function->outputs.items[0]->kind != HY_AST_NAME ||
      !hy_statements_are_equations(function->body))
    return NULL;
  HyTarget result = {HY_AST_ASSIGN, function->outputs.items[0]->text};
  const HyAst *setter = hy_statements_last_setter(function->body, result);
  if (setter == NULL || setter->kind != HY_AST_IF)
    return setter != NULL && setter->kind == HY_AST_ASSIGN ? setter->assign.value : NULL;
  HyAstList clauses = setter->choice.clauses, otherwise = {function->body.items, 0};
  while (otherwise.items[otherwise.count] != setter)
    otherwise.count++;
  if (clauses.count == 2 && clauses.items[1]->clause.test == NULL)
    otherwise = clauses.items[1]->clause.body;
  else if (clauses.count != 1)
    return NULL;
  gboolean indicates = truth_after(clauses.items[0]->clause.body, result) == TRUTH_TRUE &&
                       truth_after(otherwise, result) == TRUTH_FALSE;
  return indicates ? clauses.items[0]->clause.test : NULL;
}

static gboolean is_method(const HyModel *model, const HyAst *function) {
  for (guint i = 0; i < model->matlab_trees->len; i++) {
    const HyAst *class = ((HyTree *)model->matlab_trees->pdata[i])->classdef;
    for (guint k = 0; class != NULL && k < class->classdef->methods.count; k++)
      if (class->classdef->methods.items[k] == function)
        return TRUE;
  }
  return FALSE;
}

/* What this function calls the state. */
static const char *state_name(HyPage *page, const HyAst *function) {
  HyAstList inputs = function->kind == HY_AST_LAMBDA ? function->lambda.inputs : function->function->inputs;
  guint place = is_method(page->model, function) ? 1 : 0;
  return place < inputs.count && inputs.items[place]->kind == HY_AST_NAME ? inputs.items[place]->text
                                                                          : page->state;
}

static void add_set(HyPage *page, const char *letter, const HyAst *function) {
  HyMath *math = page->math;
  const char *state = state_name(page, function);
  gboolean is_lambda = function->kind == HY_AST_LAMBDA;
  const HyAst *condition = is_lambda ? function->lambda.body : indicated_condition(function->function);
  HyTerm *left = hy_page_letter(letter, 0);
  if (condition == NULL) {
    HyTerm *indicator[2];
    for (guint i = 0; i < G_N_ELEMENTS(indicator); i++)
      indicator[i] = hy_math_apply(hy_math_name("chi", hy_page_letter(letter, 0), NULL, HY_MARK_NONE),
                                   hy_page_letter(state, 0));
    hy_page_add_equation(page, left,
                         hy_page_set(state, hy_math_relate(indicator[0], "≠", hy_math_number(0, 0))));
    hy_page_add_function(page, indicator[1], function);
    return;
  }
  Truth truth = truth_of(condition);
  hy_page_add_equation(page, left,
                       truth == TRUTH_VARIES ? hy_page_set(state, hy_math_expression(math, condition))
                       : truth == TRUTH_TRUE ? hy_page_space(page)
                                             : hy_term_upright("∅"));
  if (!is_lambda && truth == TRUTH_VARIES)
    hy_page_add_locals(page, function->function->body, function->function->outputs.items[0]->text);
}

void hy_page_add_matlab_maps(HyPage *page) {
  for (guint i = 0; i < page->model->matlab_trees->len; i++)
    hy_math_learn_list(page->math, ((HyTree *)page->model->matlab_trees->pdata[i])->statements);
  for (HyMap map = 0; map < HY_N_MAPS; map++) {
    const HyAst *function = page->model->maps[map];
    gboolean is_set = map == HY_MAP_FLOW_SET || map == HY_MAP_JUMP_SET;
    if (!is_set)
      hy_equation_lines_add(page->lines, map == HY_MAP_FLOW ? _("Flows") : _("Jumps"), NULL, NULL);
    if (function == NULL) {
      hy_equation_lines_add(page->lines, NULL, hy_page_letter(page->maps[map], 0),
                            _("Not written as one function: see the model’s files."));
      continue;
    }
    hy_math_learn(page->math, function);
    hy_page_note_needs(page, function);
    if (is_set)
      add_set(page, page->maps[map], function);
    else
      hy_page_add_function(
          page,
          hy_math_apply(hy_page_letter(page->maps[map], 0), hy_page_letter(state_name(page, function), 0)),
          function);
  }
}
