/* Newton's dots: ḣ = v in a flow block is h' = v. A dot is also part of a name, as in `state θ̇ = 0`, so
 * which it is can be told only once the whole model has been parsed. */
#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>

#define DOT_ABOVE 0x0307
#define TWO_DOTS_ABOVE 0x0308

char *hy_name_without_dots(const char *name, guint *n_dots) {
  for (const char *at = name; *at; at = g_utf8_next_char(at)) {
    gunichar mark = g_utf8_get_char(at), letter = 0;

    if (mark != DOT_ABOVE && mark != TWO_DOTS_ABOVE)
      g_unichar_decompose(mark, &letter, &mark);
    if (mark != DOT_ABOVE && mark != TWO_DOTS_ABOVE)
      continue;

    GString *stem = g_string_new_len(name, at - name);
    if (letter)
      g_string_append_unichar(stem, letter);
    *n_dots = mark == DOT_ABOVE ? 1 : 2;
    return g_string_free(g_string_append(stem, g_utf8_next_char(at)), FALSE);
  }
  return NULL;
}

typedef struct {
  HyParser *parser;
  GHashTable *declared;      /* name -> its PARAM or STATE */
  GHashTable *read, *primed; /* names, in the block */
} Flow;

/* NULL unless it assigns to one name, or to elements of one. */
static HyAst *assigned_name(const HyAst *statement) {
  if ((statement->kind != HY_AST_ASSIGN && statement->kind != HY_AST_DERIVATIVE) ||
      statement->assign.targets.count != 1)
    return NULL;

  const HyAst *target = statement->assign.targets.items[0];
  const HyAst *name = target->kind == HY_AST_APPLY ? target->apply.base : target;
  return name->kind == HY_AST_NAME ? (HyAst *)name : NULL;
}

static gboolean note_names(const HyAst *node, gpointer data) {
  Flow *flow = data;
  const HyAst *name = assigned_name(node);

  if (node->kind == HY_AST_NAME)
    g_hash_table_add(flow->read, (gpointer)node->text);
  if (name && node->kind == HY_AST_DERIVATIVE)
    g_hash_table_add(flow->primed, (gpointer)name->text);
  if (name)
    hy_ast_walk(node->assign.value, note_names, flow);
  return !name;
}

static gboolean read_dot(const HyAst *node, gpointer data) {
  Flow *flow = data;
  HyAst *name = node->kind == HY_AST_ASSIGN ? assigned_name(node) : NULL;
  guint n_dots = 0;
  g_autofree char *stem = name ? hy_name_without_dots(name->text, &n_dots) : NULL;

  if (!stem || g_hash_table_contains(flow->declared, name->text))
    return hy_ast_has(node, HY_AST_HOLDS_STATEMENTS);

  const HyAst *declaration = g_hash_table_lookup(flow->declared, stem);
  gboolean is_state = declaration && declaration->kind == HY_AST_STATE;
  /* A variable on the way to a derivative, as in ẋ = A * x; x' = ẋ. */
  gboolean is_variable = g_hash_table_contains(flow->read, name->text) &&
                         (!is_state || n_dots > 1 || g_hash_table_contains(flow->primed, stem));

  if (!is_variable && n_dots == 1) {
    ((HyAst *)node)->kind = HY_AST_DERIVATIVE;
    name->text = hy_parser_keep_text(flow->parser, stem);
  } else if (!is_variable && is_state) {
    hy_parser_fail(flow->parser, name->span,
                   _("only first derivatives can be given; add a state for the rate, as in x' = v and "
                     "v' = …"));
  }
  return FALSE;
}

void hy_parser_read_dots(HyParser *parser, HyAstList statements) {
  g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < statements.count && !parser->problem; i++) {
    const HyAst *statement = statements.items[i];

    if (statement->kind == HY_AST_PARAM || statement->kind == HY_AST_STATE)
      g_hash_table_insert(declared, (gpointer)statement->declaration.name->text, (gpointer)statement);
    if (statement->kind != HY_AST_FLOW)
      continue;

    g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) primed = g_hash_table_new(g_str_hash, g_str_equal);
    Flow flow = {parser, declared, read, primed};
    hy_ast_walk_list(statement->block->body, note_names, &flow);
    hy_ast_walk_list(statement->block->body, read_dot, &flow);
  }
}
