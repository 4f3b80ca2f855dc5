/* Lines that are sound but do nothing, and look like another way to say something: `vplus = ...` in a jump,
 * or `tspan = ...`. Where the system would then not be the one that was meant, that is an error. */
#include "hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Some statements, and the names in them. */
typedef struct {
  HyCompiler *compiler;
  char mark;
  GHashTable *read;
  GHashTable *given; /* the states that have a derivative, or a next value */
} Search;

static const struct {
  char mark;
  const char *prefix, *suffix;
} spellings[] = {
    {'\'', "", "dot"},    {'\'', "", "_dot"}, {'\'', "", "Dot"},  {'\'', "dot_", ""}, {'\'', "", "prime"},
    {'\'', "", "_prime"}, {'\'', "d", ""},    {'\'', "d", "dt"},  {'\'', "d", "_dt"}, {'+', "", "plus"},
    {'+', "", "_plus"},   {'+', "", "Plus"},  {'+', "", "new"},   {'+', "", "_new"},  {'+', "", "New"},
    {'+', "new_", ""},    {'+', "", "next"},  {'+', "", "_next"}, {'+', "", "Next"},  {'+', "next_", ""},
};

/* NULL unless it assigns to one name, or to elements of one. */
static const HyAst *assigned_name(const HyAst *statement) {
  if (statement->kind != HY_AST_ASSIGN || statement->assign.targets.count != 1)
    return NULL;

  const HyAst *target = statement->assign.targets.items[0];
  const HyAst *name = target->kind == HY_AST_APPLY ? target->apply.base : target;
  return name->kind == HY_AST_NAME ? name : NULL;
}

static gboolean note_names(const HyAst *node, gpointer data) {
  Search *search = data;

  if (node->kind == HY_AST_NAME)
    g_hash_table_add(search->read, (gpointer)node->text);
  if (node->kind == HY_AST_DERIVATIVE || node->kind == HY_AST_NEXT)
    g_hash_table_add(search->given, (gpointer)hy_ast_root_name(node->assign.targets.items[0])->text);
  if (!assigned_name(node))
    return TRUE;
  if (node->assign.targets.items[0]->kind == HY_AST_APPLY)
    hy_ast_walk_list(node->assign.targets.items[0]->apply.arguments, note_names, search);
  hy_ast_walk(node->assign.value, note_names, search);
  return FALSE;
}

static const HyAst *unread_name(const Search *search, const HyAst *statement) {
  const HyAst *name = assigned_name(statement);

  return name && !g_hash_table_contains(search->read, name->text) ? name : NULL;
}

static const HyVariable *find_state(const Search *search, const char *name) {
  return name ? g_hash_table_lookup(search->compiler->model->private->states, name) : NULL;
}

static const HyVariable *dotted_state(const Search *search, const char *name) {
  guint n_dots;
  g_autofree char *stem = hy_name_without_dots(name, &n_dots);

  return find_state(search, stem);
}

/* The state whose derivative or next value goes by this name in other notations, or NULL. */
static const HyVariable *meant_state(const Search *search, const char *name) {
  const HyVariable *state = dotted_state(search, name);

  for (gsize i = 0; !state && i < G_N_ELEMENTS(spellings); i++) {
    gsize length = strlen(name), before = strlen(spellings[i].prefix), after = strlen(spellings[i].suffix);
    if (spellings[i].mark != search->mark || length <= before + after ||
        !g_str_has_prefix(name, spellings[i].prefix) || !g_str_has_suffix(name, spellings[i].suffix))
      continue;
    g_autofree char *stem = g_strndup(name + before, length - before - after);
    state = find_state(search, stem);
  }
  return state;
}

static void report(const Search *search, HySeverity severity, const HyAst *name, const char *meant) {
  HyDiagnostic *slip = hy_diagnostic_new(severity, name->span,
                                         _("“%s” is never used. Did you mean “%s = …”?"), name->text, meant);

  if (severity == HY_DIAGNOSTIC_ERROR)
    hy_fail_with(&search->compiler->problem, slip);
  else
    g_ptr_array_add(search->compiler->model->warnings, slip);
}

static gboolean check_in_block(const HyAst *statement, gpointer data) {
  Search *search = data;
  HyCompiler *compiler = search->compiler;
  const HyAst *name = unread_name(search, statement);
  const HyVariable *state = name ? meant_state(search, name->text) : NULL;

  if (state) {
    g_autofree char *meant = g_strdup_printf("%s%c", state->name, search->mark);
    report(search,
           g_hash_table_contains(search->given, state->name) ? HY_DIAGNOSTIC_WARNING : HY_DIAGNOSTIC_ERROR,
           name, meant);
  } else if (name && hy_scope_lookup(compiler->scope, name->text)) {
    hy_fail(&compiler->problem, name->span,
            _("this changes “%s” only up to the block's “end”, and nothing there reads it; for a value that "
              "lasts, make it a state"),
            name->text);
  } else if (name) {
    g_ptr_array_add(compiler->model->warnings,
                    hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, name->span,
                                      _("“%s” is never used, and is gone at the block's “end”"), name->text));
  }
  return statement->kind > HY_AST_NEXT;
}

static gboolean check_at_top(const HyAst *statement, gpointer data) {
  Search *search = data;
  const HyAst *name = unread_name(search, statement);
  const HyVariable *state = name ? dotted_state(search, name->text) : NULL;
  HyOption option;

  if (state)
    hy_fail(&search->compiler->problem, name->span,
            _("%s' is a derivative, and belongs between “flow” and “end”"), state->name);
  /* A mass is more often that of a body. */
  if (name && hy_option_find(name->text, &option) && option != HY_OPTION_MASS) {
    g_autofree char *meant = g_strconcat("option ", hy_option_name(option), NULL);
    report(search, HY_DIAGNOSTIC_WARNING, name, meant);
  }
  return FALSE;
}

static const HyAst *primed_name(const HyAst *node) {
  while (node->kind == HY_AST_UNARY && node->unary.op == HY_OPERATOR_NEGATE)
    node = node->unary.operand;
  gboolean is_primed = node->kind == HY_AST_UNARY && node->unary.op == HY_OPERATOR_TRANSPOSE;
  return is_primed && node->unary.operand->kind == HY_AST_NAME ? node->unary.operand : NULL;
}

static gboolean is_fixed_scalar(const Search *search, const HyAst *node) {
  const HyValue *value =
      node->kind == HY_AST_NAME ? hy_scope_lookup(search->compiler->scope, node->text) : NULL;

  return node->kind == HY_AST_NUMBER || (value && hy_value_is_scalar(value) &&
                                         !(hy_value_uses(search->compiler->ev, value) & HY_USES_STATE));
}

/* h' * 0.5 is a transpose, and so is z' <= 0 for a vector. But nothing there has any use for one. */
static gboolean check_primes(const HyAst *node, gpointer data) {
  Search *search = data;
  const HyAst *name = NULL;

  for (guint i = 0; node->kind == HY_AST_CHAIN && i < node->chain.operands.count; i++) {
    const HyAst *operand = node->chain.operands.items[i];
    if (is_fixed_scalar(search, operand))
      continue;
    if (name || !primed_name(operand))
      return TRUE;
    name = primed_name(operand);
  }
  if (name && find_state(search, name->text))
    g_ptr_array_add(
        search->compiler->model->warnings,
        hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, name->span,
                          _("this prime only transposes; write der(%s) for the derivative, or %s.' "
                            "for the transpose"),
                          name->text, name->text));
  return node->kind != HY_AST_LAMBDA;
}

static gboolean check(HyCompiler *compiler, HyAstList statements, char mark, HyAstVisitor visitor) {
  g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
  Search search = {compiler, mark, read, given};

  hy_ast_walk_list(statements, note_names, &search);
  hy_ast_walk_list(statements, visitor, &search);
  return !compiler->problem;
}

/* Of `h' = v; h' = -g`, one line was meant for another state. */
static gboolean check_repeats(HyCompiler *compiler, HyAstList statements) {
  g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < statements.count; i++) {
    const HyAst *statement = statements.items[i];
    if (statement->kind != HY_AST_DERIVATIVE && statement->kind != HY_AST_NEXT)
      continue;

    const HyAst *target = statement->assign.targets.items[0];
    HyAstList index = target->kind == HY_AST_APPLY ? target->apply.arguments : (HyAstList){0};
    if (index.count > 1 || (index.count == 1 && index.items[0]->kind != HY_AST_NUMBER))
      continue;

    const char *name = hy_ast_root_name(target)->text;
    char *key = index.count > 0 ? g_strdup_printf("%s(%.0f)", name, index.items[0]->number) : g_strdup(name);
    const HyAst *earlier = g_hash_table_lookup(targets, key);
    if (earlier) {
      hy_fail(&compiler->problem, target->span,
              _("this block gives “%s” twice; name another state here, or delete one of the lines"), key);
      hy_diagnostic_add_note(compiler->problem, earlier->span, _("the first is here"));
    }
    g_hash_table_insert(targets, key, (gpointer)target);
    if (earlier)
      return FALSE;
  }
  return TRUE;
}

gboolean hy_check_block_for_slips(HyCompiler *compiler, const HyAst *block) {
  return check_repeats(compiler, block->block->body) &&
         check(compiler, block->block->body, block->kind == HY_AST_FLOW ? '\'' : '+', check_in_block);
}

gboolean hy_check_top_for_slips(HyCompiler *compiler) {
  HyAstList statements = compiler->model->tree->statements;

  hy_ast_walk_list(statements, check_primes, &(Search){compiler});
  return check(compiler, statements, 0, check_at_top);
}

static void add_warnings(HyModel *model, const HyTree *tree) {
  for (guint i = 0; tree && i < tree->warnings->len; i++)
    g_ptr_array_add(model->warnings, hy_diagnostic_copy(tree->warnings->pdata[i]));
}

static int compare_places(gconstpointer a, gconstpointer b) {
  guint first = (*(HyDiagnostic *const *)a)->span.start, second = (*(HyDiagnostic *const *)b)->span.start;

  return (first > second) - (first < second);
}

void hy_model_finish_warnings(HyModel *model) {
  add_warnings(model, model->tree);
  g_ptr_array_sort(model->warnings, compare_places);
  for (guint i = 0; i < model->matlab_trees->len; i++)
    add_warnings(model, model->matlab_trees->pdata[i]);
  g_ptr_array_set_size(model->warnings, (int)MIN(model->warnings->len, HY_MAX_WARNINGS));
}
