/* Tells from its text that a loop can only run into the limit on work, so that it is refused at once. */
#include "hy-internal.h"

typedef struct {
  HyEvaluator *ev;
  /* Whether a call can end the loop and yet leave a model: by solving, or by an error that is put up with. */
  gboolean calls_may_leave;
  gboolean may_leave;
} ExitSearch;

static gboolean is_harmless_name(HyEvaluator *ev, const char *name) {
  const HyValue *variable = hy_scope_lookup(ev->scope, name);
  if (variable != NULL)
    return variable->kind == HY_VALUE_MATRIX;
  HyCallee callee;
  if (!hy_find_callee(ev, ev->scope->file, ev->scope, name, &callee)) {
    hy_reason_unref(hy_eval_take_reason(ev));
    return FALSE;
  }
  if (callee.builtin == NULL)
    return !hy_callee_exists(&callee) && !callee.is_package;
  /* Of the evaluator's own functions, those that call others or raise errors all take any kind of value. */
  gboolean is_own = callee.builtin == g_hash_table_lookup(ev->builtins, name);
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
    search->may_leave =
        kind == HY_AST_HANDLE || kind == HY_AST_SUPER || (kind >= HY_AST_GLOBAL && kind <= HY_AST_ERROR);
  return !search->may_leave;
}

gboolean hy_loop_may_be_left(HyEvaluator *ev, const HyAst *loop) {
  ExitSearch search = {ev, ev->host != NULL || hy_eval_is_branching(ev), ev->catching_depth > 0};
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
  return node->kind >= HY_AST_IF;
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

gboolean hy_while_is_endless(HyEvaluator *ev, const HyAst *loop) {
  g_autoptr(GHashTable) assigned = g_hash_table_new(g_str_hash, g_str_equal);
  g_hash_table_add(assigned, (gpointer) "ans");
  hy_ast_walk_list(loop->clause.body, collect_assigned, assigned);
  ReadSearch search = {assigned};
  hy_ast_walk(loop->clause.test, find_read, &search);
  return !search.is_read && !hy_loop_may_be_left(ev, loop);
}
