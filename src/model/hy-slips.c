/* Lines that are sound but do nothing, and look like MATLAB's way to say something: `vplus = ...` in a jump,
 * or `tspan = ...`. */
#include "hy-compiler.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_WARNINGS 20

typedef struct {
  const HyAst *name;
  char *meant;
} Slip;

typedef struct {
  const HyModel *model;
  HyAstKind block;
  GArray *slips;
  GHashTable *unread; /* their names */
} Search;

static const struct {
  char mark;
  const char *prefix, *suffix;
} spellings[] = {
    {'\'', "", "dot"},  {'\'', "", "_dot"}, {'\'', "d", ""},   {'\'', "d", "dt"}, {'+', "", "plus"},
    {'+', "", "_plus"}, {'+', "", "new"},   {'+', "", "_new"}, {'+', "", "next"}, {'+', "", "_next"},
};

static const HyAst *assigned_name(const HyAst *statement) {
  const HyAst *target = statement->kind == HY_AST_ASSIGN && statement->assign.targets.count == 1
                            ? statement->assign.targets.items[0]
                            : NULL;
  return target && target->kind == HY_AST_NAME ? target : NULL;
}

/* Takes `meant`. */
static void suspect(Search *search, const HyAst *name, char *meant) {
  Slip slip = {name, meant};
  g_array_append_val(search->slips, slip);
  g_hash_table_add(search->unread, (char *)name->text);
}

static gboolean suspect_state(const HyAst *statement, gpointer data) {
  Search *search = data;
  const HyAst *name = assigned_name(statement);
  char mark = search->block == HY_AST_FLOW ? '\'' : '+';

  for (gsize i = 0; name && i < G_N_ELEMENTS(spellings); i++) {
    gsize length = strlen(name->text), before = strlen(spellings[i].prefix),
          after = strlen(spellings[i].suffix);
    if (spellings[i].mark != mark || length <= before + after ||
        !g_str_has_prefix(name->text, spellings[i].prefix) ||
        !g_str_has_suffix(name->text, spellings[i].suffix))
      continue;
    g_autofree char *stem = g_strndup(name->text + before, length - before - after);
    if (g_hash_table_contains(search->model->private->states, stem)) {
      suspect(search, name, g_strdup_printf("%s%c", stem, mark));
      break;
    }
  }
  return statement->kind > HY_AST_NEXT;
}

static void suspect_option(Search *search, const HyAst *statement) {
  const HyAst *name = assigned_name(statement);
  HyOption option;

  /* A mass is more often that of a body. */
  if (name && hy_option_find(name->text, &option) && option != HY_OPTION_MASS)
    suspect(search, name, g_strconcat("option ", hy_option_name(option), NULL));
}

static gboolean note_reads(const HyAst *node, gpointer unread) {
  if (assigned_name(node)) {
    hy_ast_walk(node->assign.value, note_reads, unread);
    return FALSE;
  }
  if (node->kind == HY_AST_NAME)
    g_hash_table_remove(unread, node->text);
  return TRUE;
}

static void clear_slip(gpointer slip) {
  g_free(((Slip *)slip)->meant);
}

void hy_model_warn_of_slips(HyModel *model) {
  g_autoptr(GArray) slips = g_array_new(FALSE, FALSE, sizeof(Slip));
  g_autoptr(GHashTable) unread = g_hash_table_new(g_str_hash, g_str_equal);
  HyAstList statements = model->tree->statements;

  g_array_set_clear_func(slips, clear_slip);
  for (guint i = 0; i < statements.count; i++) {
    Search search = {model, statements.items[i]->kind, slips, unread};
    if (search.block >= HY_AST_FLOW && search.block <= HY_AST_ZENO)
      hy_ast_walk_list(statements.items[i]->block->body, suspect_state, &search);
    else
      suspect_option(&search, statements.items[i]);
  }
  if (slips->len > 0)
    hy_ast_walk_list(statements, note_reads, unread);
  for (guint i = 0; i < slips->len && model->warnings->len < MAX_WARNINGS; i++) {
    const Slip *slip = &g_array_index(slips, Slip, i);
    if (g_hash_table_contains(unread, slip->name->text))
      g_ptr_array_add(model->warnings, hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, slip->name->span,
                                                         _("“%s” is never used. Did you mean “%s = …”?"),
                                                         slip->name->text, slip->meant));
  }
}
