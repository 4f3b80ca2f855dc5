/* Tells from its text that a loop can only run into the limit on work, so that it is refused at once. */
#include "eval/calls/hy-callee.h"
#include "eval/variables/hy-scope.h"
#include "eval/walk/hy-statement.h"

typedef struct {
  HyEvaluator *ev;
  /* Whether a call can end the loop and yet leave a model: by solving, or by an error that is put up with. */
  gboolean calls_may_leave;
  gboolean may_leave;
} ExitSearch;

static gboolean is_harmless_name(HyEvaluator *ev, const char *name) {
  const HyValue *variable = hy_scope_peek(ev->frame.scope, name);
  if (variable != NULL)
    return variable->kind == HY_VALUE_MATRIX;
  HyCallee callee;
  if (!hy_find_callee(ev, ev->frame.scope->file, ev->frame.scope, name, &callee)) {
    hy_reason_unref(hy_eval_take_reason(ev));
    return FALSE;
  }
  if (callee.builtin == NULL)
    return !hy_callee_exists(&callee) && !callee.is_package;
  /* Of the evaluator's own functions, those that call others or raise errors all take any kind of value. */
  gboolean is_own = callee.builtin == g_hash_table_lookup(ev->callables->builtins, name);
  HyBuiltinFlags flags = callee.builtin->flags;
  return is_own ? !(flags & HY_TAKES_ANY_KIND) || (flags & HY_READS_SHAPE)
                : (flags & HY_IGNORES_ARGUMENTS) != 0;
}

static gboolean find_exit(const HyAst *node, gpointer data) {
  ExitSearch *search = data;
  HyAstKind kind = node->kind;
  if (search->may_leave || kind == HY_AST_BREAK || kind == HY_AST_RETURN)
    search->may_leave = TRUE;
  else if (search->calls_may_leave && kind == HY_AST_NAME)
    search->may_leave = !is_harmless_name(search->ev, node->text);
  else if (search->calls_may_leave)
    search->may_leave = kind == HY_AST_HANDLE || kind == HY_AST_SUPER || kind == HY_AST_GLOBAL ||
                        kind == HY_AST_PERSISTENT || kind == HY_AST_TRY || kind == HY_AST_ERROR;
  return !search->may_leave;
}

static gboolean may_be_left(HyEvaluator *ev, const HyAst *loop) {
  ExitSearch search = {ev, ev->dialect->skips_failures || hy_eval_is_branching(ev),
                       ev->failure.catching_depth > 0};
  hy_ast_walk(loop, find_exit, &search);
  return search.may_leave;
}

static gboolean collect_assigned(const HyAst *node, gpointer names) {
  if (node->kind == HY_AST_FOR)
    g_hash_table_add(names, (gpointer)node->loop.variable->text);
  for (guint i = 0; node->kind == HY_AST_ASSIGN && i < node->assign.targets.count; i++) {
    const HyAst *name = hy_ast_root_name(node->assign.targets.items[i]);
    if (name != NULL)
      g_hash_table_add(names, (gpointer)name->text);
  }
  return hy_ast_has(node, HY_AST_HOLDS_STATEMENTS);
}

typedef struct {
  GHashTable *assigned;
  gboolean is_read;
} ReadSearch;

static gboolean find_read(const HyAst *node, gpointer data) {
  ReadSearch *search = data;
  search->is_read |= node->kind == HY_AST_NAME && g_hash_table_contains(search->assigned, node->text);
  return TRUE;
}

static GHashTable *assigned_in(const HyAst *loop) {
  GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(names, (gpointer) "ans");
  hy_ast_walk(loop, collect_assigned, names);
  return names;
}

gboolean hy_while_is_endless(HyEvaluator *ev, const HyAst *loop) {
  g_autoptr(GHashTable) assigned = assigned_in(loop);
  ReadSearch search = {assigned};
  hy_ast_walk(loop->clause.test, find_read, &search);
  return !search.is_read && !may_be_left(ev, loop);
}

/* A number, or a variable that holds one and is not among `assigned`, which may be NULL. Else NaN. */
static double steady_number(const HyEvaluator *ev, const HyAst *ast, GHashTable *assigned) {
  if (ast->kind == HY_AST_NUMBER)
    return ast->number;
  gboolean is_steady =
      ast->kind == HY_AST_NAME && !(assigned != NULL && g_hash_table_contains(assigned, ast->text));
  const HyValue *value = is_steady ? hy_scope_lookup(ev->frame.scope, ast->text) : NULL;
  return value != NULL && hy_value_is_scalar(value) ? value->elements[0].number : NAN;
}

/* Of one pass. A loop within counts if it runs over first:last, and no `continue` can skip it. */
static double least_steps(const HyEvaluator *ev, const HyAst *loop, GHashTable *assigned) {
  double steps = 1;
  for (guint i = 0; i < loop->loop.body.count; i++) {
    const HyAst *statement = loop->loop.body.items[i];
    steps++;
    if (!hy_ast_has(statement, HY_AST_IS_PLAIN) && statement->kind != HY_AST_FOR)
      break;
    const HyAst *values = statement->kind == HY_AST_FOR ? statement->loop.values : NULL;
    if (values == NULL || values->kind != HY_AST_RANGE || values->range.step != NULL)
      continue;
    double count = floor(steady_number(ev, values->range.last, assigned) -
                         steady_number(ev, values->range.first, assigned));
    steps += count > 0 ? count * least_steps(ev, statement, assigned) : 0;
  }
  return steps;
}

gboolean hy_for_is_too_long(HyEvaluator *ev, const HyAst *loop, double count) {
  if (count == 0 || count * least_steps(ev, loop, NULL) <= hy_eval_steps_left(ev))
    return FALSE;
  g_autoptr(GHashTable) assigned = assigned_in(loop);
  return count * least_steps(ev, loop, assigned) > hy_eval_steps_left(ev) && !may_be_left(ev, loop);
}
