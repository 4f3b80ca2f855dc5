/* Whole files. */
#include "base/hy-text.h"
#include "syntax/hy-comment.h"
#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>

static void clear_tree(gpointer data) {
  HyTree *tree = data;

  g_hash_table_unref(tree->functions_by_name);
  g_ptr_array_unref(tree->warnings);
  hy_arena_free(tree->arena);
  hy_source_unref(tree->source);
  g_free(tree->title);
  g_free(tree->description);
}

HyTree *hy_tree_ref(HyTree *tree) {
  return g_atomic_rc_box_acquire(tree);
}

void hy_tree_unref(HyTree *tree) {
  g_atomic_rc_box_release_full(tree, clear_tree);
}

const HyAst *hy_tree_function(const HyTree *tree, const char *name) {
  return g_hash_table_lookup(tree->functions_by_name, name);
}

static void parse_lone_expression(HyParser *parser, HyTree *tree) {
  while (hy_parser_accept(parser, HY_TOKEN_NEWLINE))
    continue;
  tree->expression = hy_parser_expression(parser);
  hy_parser_place_prime(tree->expression, HY_PRIME_WHOLE);
  hy_parser_end_statement(parser);
  hy_parser_skip_separators(parser);
  if (!hy_parser_at(parser, HY_TOKEN_EOF))
    hy_parser_unexpected(parser, _("only one expression can stand here; put several in [ ]"));
}

static void parse_file(HyParser *parser, HyTree *tree) {
  hy_parser_skip_separators(parser);
  if (hy_parser_at(parser, HY_TOKEN_CLASSDEF) && parser->dialect == HY_DIALECT_MATLAB)
    tree->classdef = hy_parser_class(parser);

  hy_parser_push_statements(parser);
  while (hy_parser_at(parser, HY_TOKEN_FUNCTION)) {
    hy_parser_push(parser, hy_parser_function(parser, FALSE));
    hy_parser_push_statements(parser);
  }
  if (!hy_parser_at(parser, HY_TOKEN_EOF))
    hy_parser_fail_stray(parser);

  tree->functions = hy_parser_pop_kind(parser, 0, HY_AST_FUNCTION);
  for (guint i = tree->functions.count; i-- > 0;) {
    const HyAst *function = tree->functions.items[i];
    g_hash_table_insert(tree->functions_by_name, (gpointer)function->function->name, (gpointer)function);
  }
  tree->statements = hy_parser_pop_list(parser, 0);
  if (parser->dialect == HY_DIALECT_MODEL)
    hy_parser_read_dots(parser, tree->statements);
  tree->description = hy_comment_block(parser->text, 0, &tree->title);
}

/* `parser` says how to parse, and afterwards how it went. */
static HyTree *parse(HyParser *parser, HyDiagnostic **problem) {
  g_autoptr(HyTree) tree = g_atomic_rc_box_new0(HyTree);
  g_autoptr(GPtrArray) pending = g_ptr_array_sized_new(64);

  tree->source = hy_source_ref(parser->source);
  tree->arena = parser->arena = hy_arena_new();
  tree->functions_by_name = g_hash_table_new(g_str_hash, g_str_equal);
  tree->warnings = parser->warnings = g_ptr_array_new_with_free_func((GDestroyNotify)hy_diagnostic_free);
  parser->text = hy_source_text(parser->source);
  parser->pending = pending;
  parser->section = HY_AST_EXPRESSION;

  if (hy_source_length(parser->source) > HY_MAX_SOURCE_BYTES)
    hy_parser_fail(parser, (HySpan){parser->source}, _("the file is too large: the limit is %u MB"),
                   (guint)(HY_MAX_SOURCE_BYTES / 1000000));
  hy_parser_seek(parser, 0);
  if (parser->dialect == HY_DIALECT_EXPRESSION || parser->is_lone_expression)
    parse_lone_expression(parser, tree);
  else
    parse_file(parser, tree);

  if (!parser->problem)
    return g_steal_pointer(&tree);
  hy_fail_with(problem, parser->problem);
  return NULL;
}

HyTree *hy_parse_model(HySource *source, HyDiagnostic **problem) {
  return parse(&(HyParser){source, .dialect = HY_DIALECT_MODEL, .functions_have_ends = TRUE}, problem);
}

HyTree *hy_parse_expression(HySource *source, HyDiagnostic **problem) {
  return parse(&(HyParser){source, .dialect = HY_DIALECT_EXPRESSION}, problem);
}

HyTree *hy_parse_matlab_expression(HySource *source, HyDiagnostic **problem) {
  return parse(&(HyParser){source, .dialect = HY_DIALECT_MATLAB, .is_lone_expression = TRUE}, problem);
}

HyTree *hy_parse_bracketed_list(HySource *source, HyDiagnostic **problem) {
  return parse(&(HyParser){source, .dialect = HY_DIALECT_EXPRESSION, .has_implied_brackets = TRUE}, problem);
}

/* Either all the functions of a file have an `end`, or none has; only trying tells which. */
HyTree *hy_parse_matlab(HySource *source, HyDiagnostic **problem) {
  HyParser with_ends = {source, .dialect = HY_DIALECT_MATLAB, .functions_have_ends = TRUE};
  g_autoptr(HyDiagnostic) first_problem = NULL;
  HyTree *tree = parse(&with_ends, &first_problem);

  if (tree)
    return tree;
  if (with_ends.saw_function_end || with_ends.saw_class) {
    hy_fail_with(problem, g_steal_pointer(&first_problem));
    return NULL;
  }
  return parse(&(HyParser){source, .dialect = HY_DIALECT_MATLAB}, problem);
}

gboolean hy_is_name(const char *text) {
  if (!g_utf8_validate(text, -1, NULL))
    return FALSE;

  HyToken token = hy_lex(text, 0);
  return token.kind == HY_TOKEN_NAME && token.start == 0 && text[token.end] == '\0';
}
