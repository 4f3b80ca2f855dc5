#include "equations/hy-math-statements.h"

#include <glib/gi18n-lib.h>

static gboolean is_assignment(const HyAst *node) {
  return node->kind == HY_AST_ASSIGN || node->kind == HY_AST_DERIVATIVE || node->kind == HY_AST_NEXT;
}

static gboolean is_choice(const HyAst *node) {
  return node->kind == HY_AST_IF || node->kind == HY_AST_SWITCH;
}

static void learn_names(HyMath *math, HyAstList targets, gboolean are_functions) {
  for (guint i = 0; i < targets.count; i++) {
    const HyAst *name = hy_ast_root_name(targets.items[i]);
    if (name != NULL)
      g_hash_table_add(are_functions ? math->functions : math->variables, (gpointer)name->text);
  }
}

static gboolean learn(const HyAst *node, gpointer data) {
  HyMath *math = data;
  if (node->kind == HY_AST_ASSIGN) {
    HyAstKind kind = node->assign.value->kind;
    learn_names(math, node->assign.targets, kind == HY_AST_LAMBDA || kind == HY_AST_HANDLE);
  } else if (node->kind == HY_AST_GLOBAL || node->kind == HY_AST_PERSISTENT) {
    learn_names(math, node->list, FALSE);
  } else if (node->kind == HY_AST_FOR) {
    learn_names(math, (HyAstList){&node->loop.variable, 1}, FALSE);
  } else if (node->kind == HY_AST_LAMBDA || node->kind == HY_AST_FUNCTION) {
    learn_names(math, node->kind == HY_AST_LAMBDA ? node->lambda.inputs : node->function->inputs, FALSE);
  }
  return node->kind != HY_AST_SCENE && node->kind != HY_AST_MATRIX;
}

void hy_math_learn(HyMath *math, const HyAst *statement) {
  hy_ast_walk(statement, learn, math);
}

void hy_math_learn_list(HyMath *math, HyAstList statements) {
  hy_ast_walk_list(statements, learn, math);
}

/* FALSE for a target that is not a name, or a name with one number. */
static gboolean read_target(const HyAst *assignment, HyTarget *target) {
  const HyAst *node = assignment->assign.targets.items[0];
  *target = (HyTarget){assignment->kind};
  if (node->kind == HY_AST_APPLY && node->apply.arguments.count == 1) {
    const HyAst *index = node->apply.arguments.items[0];
    if (index->kind != HY_AST_NUMBER || !(index->number >= 1 && index->number <= HY_MATH_MAX_ITEMS))
      return FALSE;
    target->index = (guint)index->number;
    node = node->apply.base;
  }
  target->name = node->kind == HY_AST_NAME ? node->text : NULL;
  return target->name != NULL && assignment->assign.targets.count == 1;
}

typedef struct {
  GHashTable *read;    /* names */
  GHashTable *indexed; /* for each state that is assigned, whether by index */
} Order;

static gboolean note_read(const HyAst *node, gpointer read) {
  if (node->kind == HY_AST_NAME)
    g_hash_table_add(read, (gpointer)node->text);
  return TRUE;
}

static gboolean assignment_is_equation(Order *order, const HyAst *node) {
  HyTarget target;
  hy_ast_walk(node->assign.value, note_read, order->read);
  if (!read_target(node, &target))
    return FALSE;
  if (node->kind == HY_AST_ASSIGN)
    return target.index == 0 && !g_hash_table_contains(order->read, target.name);
  gpointer before, now = GINT_TO_POINTER(target.index > 0);
  if (g_hash_table_lookup_extended(order->indexed, target.name, NULL, &before) && before != now)
    return FALSE;
  g_hash_table_insert(order->indexed, (gpointer)target.name, now);
  return TRUE;
}

static gboolean are_equations(Order *order, HyAstList statements) {
  gboolean result = TRUE;
  for (guint i = 0; result && i < statements.count; i++) {
    const HyAst *node = statements.items[i];
    if (is_assignment(node)) {
      result = assignment_is_equation(order, node);
    } else if (is_choice(node)) {
      hy_ast_walk(node->choice.subject, note_read, order->read);
      result = are_equations(order, node->choice.clauses);
    } else if (node->kind == HY_AST_CLAUSE) {
      hy_ast_walk(node->clause.test, note_read, order->read);
      result = are_equations(order, node->clause.body);
    } else {
      result = node->kind == HY_AST_GLOBAL;
    }
  }
  return result;
}

gboolean hy_statements_are_equations(HyAstList statements) {
  g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) indexed = g_hash_table_new(g_str_hash, g_str_equal);
  return are_equations(&(Order){read, indexed}, statements);
}

static gboolean sets(const HyAst *node, HyTarget wanted) {
  HyTarget target;
  if (is_choice(node))
    return hy_statements_last_setter(node->choice.clauses, wanted) != NULL;
  if (node->kind == HY_AST_CLAUSE)
    return hy_statements_last_setter(node->clause.body, wanted) != NULL;
  return node->kind == wanted.kind && read_target(node, &target) && target.index == wanted.index &&
         g_str_equal(target.name, wanted.name);
}

static int last_setter(HyAstList statements, HyTarget target) {
  int i = (int)statements.count - 1;
  while (i >= 0 && !sets(statements.items[i], target))
    i--;
  return i;
}

const HyAst *hy_statements_last_setter(HyAstList statements, HyTarget target) {
  int last = last_setter(statements, target);
  return last < 0 ? NULL : statements.items[last];
}

gboolean hy_statements_set_parts(HyAstList statements, HyTarget target) {
  for (target.index = 1; target.index <= HY_MATH_MAX_ITEMS; target.index++)
    if (last_setter(statements, target) >= 0)
      return TRUE;
  return FALSE;
}

static HyTerm *clause_test(HyMath *math, const HyAst *choice, const HyAst *test) {
  if (choice->choice.subject == NULL)
    return hy_math_expression(math, test);
  HyTerm *subject = hy_math_expression(math, choice->choice.subject);
  if (test->kind != HY_AST_CELL || test->list.count != 1)
    return hy_math_relate(subject, "=", hy_math_expression(math, test));
  HyTerm *members = hy_math_list(math, test->list.items[0]->list);
  return hy_math_relate(subject, "∈", hy_term_fenced(members, HY_FENCE_BRACE));
}

/* The statements that have run, the latest first. */
typedef struct History {
  HyAstList statements;
  const struct History *earlier;
} History;

static HyTerm *value_after(HyMath *math, const History *history, HyTarget target);

static HyTerm *cases(HyMath *math, const HyAst *choice, const History *before, HyTarget target) {
  HyAstList clauses = choice->choice.clauses;
  /* The clauses after the last that matters are all "otherwise". */
  guint count = last_setter(clauses, target) + 1;
  GPtrArray *cells = g_ptr_array_new();
  for (guint i = 0; i <= count; i++) {
    const HyAst *test = i < count ? clauses.items[i]->clause.test : NULL;
    History history = {i < count ? clauses.items[i]->clause.body : (HyAstList){0}, before};
    HyTerm *value = value_after(math, &history, target);
    if (value == NULL && test == NULL)
      break;
    g_ptr_array_add(cells, value != NULL ? value : hy_math_name(target.name, NULL, NULL, HY_MARK_NONE));
    g_ptr_array_add(cells, test == NULL ? hy_term_upright(C_("in a formula", "otherwise"))
                                        : hy_math_phrase(NULL, C_("in a formula", "if"),
                                                         clause_test(math, choice, test)));
    if (test == NULL || math->budget <= 0)
      break;
  }
  return hy_term_grid(cells, 2, HY_GRID_CASES);
}

static HyTerm *value_after(HyMath *math, const History *history, HyTarget target) {
  if (math->budget-- <= 0)
    return hy_term_upright("⋯");
  for (; history != NULL; history = history->earlier) {
    int last = last_setter(history->statements, target);
    if (last < 0)
      continue;
    const HyAst *node = history->statements.items[last];
    History before = {{history->statements.items, last}, history->earlier};
    return is_choice(node) ? cases(math, node, &before, target)
                           : hy_math_right_side(math, node->assign.value);
  }
  if (target.kind == HY_AST_NEXT)
    return hy_math_name(target.name, target.index > 0 ? hy_math_number(target.index, 0) : NULL, NULL,
                        HY_MARK_NONE);
  return target.kind == HY_AST_DERIVATIVE ? hy_math_number(0, 0) : NULL;
}

HyTerm *hy_math_value(HyMath *math, HyAstList statements, HyTarget target) {
  return value_after(math, &(History){statements}, target);
}

static gboolean list_variable(const HyAst *node, gpointer names) {
  HyTarget target;
  if (node->kind == HY_AST_ASSIGN && read_target(node, &target) &&
      !g_ptr_array_find_with_equal_func(names, target.name, g_str_equal, NULL))
    g_ptr_array_add(names, (gpointer)target.name);
  return !is_assignment(node);
}

static HyTerm *definition(HyMath *math, HyAstList statements, const char *name) {
  HyTarget target = {HY_AST_ASSIGN, name};
  const HyAst *setter = hy_statements_last_setter(statements, target);
  HyTerm *left = hy_math_name(name, NULL, NULL, HY_MARK_NONE);
  if (setter->kind == HY_AST_ASSIGN && setter->assign.value->kind == HY_AST_LAMBDA) {
    const HyAst *lambda = setter->assign.value;
    return hy_math_relate(hy_math_apply(left, hy_math_list(math, lambda->lambda.inputs)), "=",
                          hy_math_right_side(math, lambda->lambda.body));
  }
  HyTerm *right = hy_math_value(math, statements, target);
  if (!g_string_equal(left->text, right->text))
    return hy_math_relate(left, "=", right);
  /* x1 = x(1) and gamma = parameters.gamma say nothing once they are set. */
  hy_term_free(left);
  hy_term_free(right);
  return NULL;
}

void hy_math_add_definitions(HyMath *math, GPtrArray *terms, HyAstList statements, const char *except) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  hy_ast_walk_list(statements, list_variable, names);
  for (guint i = 0; i < names->len && math->budget > 0; i++) {
    HyTerm *term =
        g_strcmp0(names->pdata[i], except) != 0 ? definition(math, statements, names->pdata[i]) : NULL;
    if (term != NULL)
      g_ptr_array_add(terms, term);
  }
}

static HyTerm *keyword(const char *word, HyTerm *rest) {
  HyTerm *row = hy_term_append(hy_term_new(), hy_term_styled("textbf", word));
  return rest != NULL ? hy_term_append(hy_term_append_space(row, "\\ ", " "), hy_term_set_apart(rest)) : row;
}

static HyTerm *assignment_step(HyMath *math, const HyAst *node) {
  HyAstList targets = node->assign.targets;
  HyMark mark = node->kind == HY_AST_ASSIGN ? HY_MARK_NONE
                : node->kind == HY_AST_NEXT ? HY_MARK_PLUS
                                            : HY_MARK_DOT;
  HyTerm *left = targets.count == 1 ? hy_math_target(math, targets.items[0], mark)
                                    : hy_term_fenced(hy_math_list(math, targets), HY_FENCE_PARENTHESIS);
  return hy_math_relate(left, mark == HY_MARK_NONE ? "←" : "=", hy_math_right_side(math, node->assign.value));
}

static HyTerm *loop_head(HyMath *math, const HyAst *node) {
  const HyAst *values = node->loop.values;
  HyTerm *variable = hy_math_expression(math, node->loop.variable), *right = hy_term_new();
  gboolean counts = values->kind == HY_AST_RANGE && values->range.step == NULL;
  hy_math_add_item(right, hy_math_expression(math, counts ? values->range.first : values));
  if (counts) {
    hy_math_add_item(right, hy_term_upright("…"));
    hy_math_add_item(right, hy_math_expression(math, values->range.last));
  }
  return keyword(C_("in a formula", "for"), hy_math_relate(variable, counts ? "=" : "∈", right));
}

static void add_step(GPtrArray *lines, guint depth, HyTerm *step) {
  HyTerm *line = hy_term_new();
  for (guint i = 0; i < depth; i++)
    hy_term_append_space(line, "\\quad ", "");
  g_ptr_array_add(lines, hy_term_append(line, step));
}

static void add_steps(HyMath *math, GPtrArray *lines, HyAstList statements, guint depth);

static void add_clauses(HyMath *math, GPtrArray *lines, const HyAst *choice, guint depth) {
  for (guint i = 0; i < choice->choice.clauses.count && math->budget > 0; i++) {
    const HyAst *clause = choice->choice.clauses.items[i], *test = clause->clause.test;
    const char *word = test == NULL ? C_("in a formula", "otherwise")
                       : i == 0     ? C_("in a formula", "if")
                                    : C_("in a formula", "else if");
    add_step(lines, depth, keyword(word, test != NULL ? clause_test(math, choice, test) : NULL));
    add_steps(math, lines, clause->clause.body, depth + 1);
  }
}

static void add_steps(HyMath *math, GPtrArray *lines, HyAstList statements, guint depth) {
  for (guint i = 0; i < statements.count && math->budget > 0; i++) {
    const HyAst *node = statements.items[i];
    if (is_assignment(node)) {
      add_step(lines, depth, assignment_step(math, node));
    } else if (is_choice(node)) {
      add_clauses(math, lines, node, depth);
    } else if (node->kind == HY_AST_FOR) {
      add_step(lines, depth, loop_head(math, node));
      add_steps(math, lines, node->loop.body, depth + 1);
    } else if (node->kind == HY_AST_WHILE) {
      add_step(lines, depth,
               keyword(C_("in a formula", "while"), hy_math_expression(math, node->clause.test)));
      add_steps(math, lines, node->clause.body, depth + 1);
    } else if (node->kind != HY_AST_GLOBAL) {
      add_step(lines, depth, hy_math_expression(math, node->kind == HY_AST_EXPRESSION ? node->value : node));
    }
  }
}

HyTerm *hy_math_algorithm(HyMath *math, HyAstList statements) {
  GPtrArray *lines = g_ptr_array_new();
  add_steps(math, lines, statements, 0);
  return hy_term_grid(lines, 1, HY_GRID_STEPS);
}
