/* Lines that are sound but do nothing, and look like another way to say something: `vplus = ...` in a jump,
 * or `tspan = ...`. Such a line may be left over in a model that is right, so it gets a warning. It is an
 * error if its block then does nothing at all. */
#include "model/hy-compiler.h"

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
  const char *prefix, *suffix;
  char mark;
  gboolean has_other_uses; /* dx may be a distance, and xnew a candidate */
} spellings[] = {
    {"", "dot", '\''},       {"", "_dot", '\''},       {"", "Dot", '\''},       {"dot_", "", '\''},
    {"", "prime", '\''},     {"", "_prime", '\''},     {"d", "", '\'', TRUE},   {"d", "dt", '\''},
    {"d", "_dt", '\''},      {"", "plus", '+'},        {"", "_plus", '+'},      {"", "Plus", '+'},
    {"", "new", '+', TRUE},  {"", "_new", '+', TRUE},  {"", "New", '+', TRUE},  {"new_", "", '+', TRUE},
    {"", "next", '+', TRUE}, {"", "_next", '+', TRUE}, {"", "Next", '+', TRUE}, {"next_", "", '+', TRUE},
};

/* NULL unless the target is a name, or elements of one. */
static const HyAst *target_name(const HyAst *target) {
  const HyAst *name = target->kind == HY_AST_APPLY ? target->apply.base : target;

  return name->kind == HY_AST_NAME ? name : NULL;
}

static gboolean note_names(const HyAst *node, gpointer data) {
  Search *search = data;

  if (node->kind == HY_AST_NAME)
    g_hash_table_add(search->read, (gpointer)node->text);
  if (node->kind == HY_AST_DERIVATIVE || node->kind == HY_AST_NEXT)
    g_hash_table_add(search->given, (gpointer)hy_ast_root_name(node->assign.targets.items[0])->text);
  if (node->kind != HY_AST_ASSIGN)
    return TRUE;
  for (guint i = 0; i < node->assign.targets.count; i++) {
    const HyAst *target = node->assign.targets.items[i];
    if (!target_name(target))
      hy_ast_walk(target, note_names, search);
    else if (target->kind == HY_AST_APPLY)
      hy_ast_walk_list(target->apply.arguments, note_names, search);
  }
  hy_ast_walk(node->assign.value, note_names, search);
  return FALSE;
}

static gboolean is_read(const Search *search, const HyAst *name) {
  return g_hash_table_contains(search->read, name->text);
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
static const HyVariable *meant_state(const Search *search, const HyAst *node) {
  const char *name = node->text;
  const HyVariable *state = dotted_state(search, name);

  for (gsize i = 0; !state && i < G_N_ELEMENTS(spellings); i++) {
    gsize length = strlen(name), before = strlen(spellings[i].prefix), after = strlen(spellings[i].suffix);
    if (spellings[i].mark != search->mark || (spellings[i].has_other_uses && is_read(search, node)) ||
        length <= before + after || !g_str_has_prefix(name, spellings[i].prefix) ||
        !g_str_has_suffix(name, spellings[i].suffix))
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

static void check_variable(const Search *search, const HyAst *name, gboolean is_only_target) {
  GPtrArray *warnings = search->compiler->model->warnings;
  const HyVariable *state = meant_state(search, name);
  g_autofree char *meant = state ? g_strdup_printf("%s%c", state->name, search->mark) : NULL;

  if (is_read(search, name)) {
    if (state && !g_hash_table_contains(search->given, state->name))
      g_ptr_array_add(warnings,
                      hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, name->span,
                                        _("“%s” is only a variable, and this block leaves “%s” as it "
                                          "is. Did you mean “%s = …”?"),
                                        name->text, state->name, meant));
  } else if (state) {
    report(search, g_hash_table_size(search->given) > 0 ? HY_DIAGNOSTIC_WARNING : HY_DIAGNOSTIC_ERROR, name,
           meant);
  } else if (is_only_target && hy_scope_lookup(search->compiler->scope, name->text)) {
    g_ptr_array_add(
        warnings,
        hy_diagnostic_new(
            HY_DIAGNOSTIC_WARNING, name->span,
            _("this changes “%s” only up to the block's “end”, and nothing there reads it; for a value that "
              "lasts, make it a state"),
            name->text));
  } else if (is_only_target) {
    g_ptr_array_add(warnings,
                    hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, name->span,
                                      _("“%s” is never used, and is gone at the block's “end”"), name->text));
  }
}

static gboolean check_in_block(const HyAst *statement, gpointer search) {
  HyAstList targets = statement->kind == HY_AST_ASSIGN ? statement->assign.targets : (HyAstList){0};

  for (guint i = 0; i < targets.count; i++)
    if (target_name(targets.items[i]))
      check_variable(search, target_name(targets.items[i]), targets.count == 1);
  return hy_ast_has(statement, HY_AST_HOLDS_STATEMENTS);
}

static gboolean check_at_top(const HyAst *statement, gpointer data) {
  Search *search = data;
  const HyAst *name =
      statement->kind == HY_AST_ASSIGN ? target_name(statement->assign.targets.items[0]) : NULL;

  if (!name || is_read(search, name))
    return FALSE;

  const HyVariable *state = dotted_state(search, name->text);
  HyOption option;

  if (state)
    hy_fail(&search->compiler->problem, name->span,
            _("%s' is a derivative, and belongs between “flow” and “end”"), state->name);
  /* A mass is more often that of a body. */
  if (hy_option_find(name->text, &option) && option != HY_OPTION_MASS) {
    g_autofree char *meant = g_strconcat("option ", hy_option_name(option), NULL);
    report(search, HY_DIAGNOSTIC_WARNING, name, meant);
  }
  return FALSE;
}

static gboolean is_named_number(const HyCompiler *compiler, const HyAst *node) {
  const HyValue *value = node->kind == HY_AST_NAME ? hy_scope_lookup(compiler->scope, node->text) : NULL;

  return value && hy_value_is_scalar(value) && value->type == HY_TYPE_DOUBLE &&
         hy_value_uses(compiler->ev, value) == 0;
}

/* q == HEAT || COOL, where both are constants. */
static gboolean check_alternatives(const HyAst *node, gpointer data) {
  HyCompiler *compiler = data;
  gboolean is_or = node->kind == HY_AST_CHAIN && (node->chain.operators[0] == HY_OPERATOR_OR_ELSE ||
                                                  node->chain.operators[0] == HY_OPERATOR_OR);

  for (guint i = 1; is_or && i < node->chain.operands.count; i++) {
    const HyAst *before = node->chain.operands.items[i - 1], *name = node->chain.operands.items[i];
    if (before->kind == HY_AST_CHAIN && !before->is_parenthesized &&
        before->chain.operators[0] == HY_OPERATOR_EQ &&
        is_named_number(compiler, before->chain.operands.items[1]) && is_named_number(compiler, name))
      g_ptr_array_add(
          compiler->model->warnings,
          hy_diagnostic_new(
              HY_DIAGNOSTIC_WARNING, name->span,
              _("a number alone is a truth value; repeat the comparison, as in q == 1 || q == 2")));
  }
  return TRUE;
}

static gboolean check(HyCompiler *compiler, HyAstList statements, char mark, HyAstVisitor visitor) {
  g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) given = g_hash_table_new(g_str_hash, g_str_equal);
  Search search = {compiler, mark, read, given};

  hy_ast_walk_list(statements, note_names, &search);
  hy_ast_walk_list(statements, visitor, &search);
  return !compiler->problem;
}

/* Of `h' = v; h' = -g`, one line was likely meant for another state. */
static void check_repeats(HyCompiler *compiler, HyAstList statements) {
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
      HyDiagnostic *repeat = hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, target->span,
                                               _("this block gives “%s” twice, and the last counts; name "
                                                 "another state here, or delete one of the lines"),
                                               key);
      hy_diagnostic_add_note(repeat, earlier->span, _("the first is here"));
      g_ptr_array_add(compiler->model->warnings, repeat);
    }
    g_hash_table_insert(targets, key, (gpointer)target);
  }
}

gboolean hy_check_block_for_slips(HyCompiler *compiler, const HyAst *block) {
  check_repeats(compiler, block->block->body);
  return check(compiler, block->block->body, block->kind == HY_AST_FLOW ? '\'' : '+', check_in_block);
}

gboolean hy_check_top_for_slips(HyCompiler *compiler) {
  hy_ast_walk_list(compiler->model->tree->statements, check_alternatives, compiler);
  hy_check_named_values_for_slips(compiler->model);
  return check(compiler, compiler->model->tree->statements, 0, check_at_top);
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
