/* Runs of statements, and MATLAB's blocks. */
#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>

/* In a .m file, the first header of a block that did not parse. It spoils the whole block. */
typedef const HyAst *Spoiler;

static guint line_of(const HyParser *parser, HyToken token) {
  return hy_source_position(parser->source, token.start).line;
}

static gboolean is_past_statements(const HyParser *parser) {
  return hy_parser_at(parser, HY_TOKEN_EOF) || hy_parser_at(parser, HY_TOKEN_FUNCTION) ||
         hy_token_has(parser->token, HY_ENDS_BODY);
}

HyToken hy_parser_begin_block(HyParser *parser) {
  HyToken outer = parser->block;

  hy_parser_nest(parser);
  parser->block = hy_parser_advance(parser);
  return outer;
}

static void blame_else_if(HyParser *parser) {
  if (parser->else_if.start > parser->block.start)
    hy_diagnostic_add_note(parser->problem, parser->else_if,
                           _("“else if” opens a second block, which needs its own “end”; “elseif” does not"));
}

void hy_parser_fail_stray(HyParser *parser) {
  HySpan span = hy_parser_span(parser, parser->token);
  g_autofree char *word = hy_span_text(span);
  g_autofree char *block = hy_span_text(hy_parser_span(parser, parser->block));

  if (parser->problem)
    return;
  if (parser->block.kind != HY_TOKEN_EOF) {
    hy_parser_fail(parser, span, _("“%s” cannot stand inside the “%s” of line %u; is an “end” missing?"),
                   word, block, line_of(parser, parser->block));
    blame_else_if(parser);
  } else if (hy_parser_at(parser, HY_TOKEN_END)) {
    hy_parser_fail(parser, span, _("this “%s” has no block to close"), word);
  } else {
    hy_parser_fail(parser, span, _("this “%s” belongs to no block; is there an “end” too many above it?"),
                   word);
  }
}

void hy_parser_end_block(HyParser *parser, HyToken outer) {
  if (hy_parser_at(parser, HY_TOKEN_EOF) && !parser->problem) {
    HySpan span = hy_parser_span(parser, parser->block);
    g_autofree char *word = hy_span_text(span);

    hy_parser_fail(parser, span, _("this “%s” is never closed; add an “end” after its last line"), word);
    blame_else_if(parser);
  } else if (!hy_parser_accept(parser, HY_TOKEN_END) && !parser->problem) {
    hy_parser_fail_stray(parser);
  }
  parser->is_fatal |= parser->problem != NULL;
  parser->block = outer;
  parser->nesting--;
}

static void recover_header(HyParser *parser, HyToken first, Spoiler *spoiler) {
  hy_parser_check_ignores(parser);
  /* The first statement may follow at once, as in `if (a) b = 1; end`. */
  if (!hy_parser_at(parser, HY_TOKEN_NAME) && !hy_parser_at(parser, HY_TOKEN_OPEN_BRACKET) &&
      !hy_token_is_keyword(parser->token))
    hy_parser_end_statement(parser);
  if (parser->problem && parser->dialect == HY_DIALECT_MATLAB) {
    const HyAst *error = hy_parser_recover(parser, first);
    *spoiler = *spoiler ? *spoiler : error;
  }
}

static const HyAst *parse_header(HyParser *parser, Spoiler *spoiler) {
  HyToken first = parser->token;
  const HyAst *test = hy_parser_expression(parser);

  recover_header(parser, first, spoiler);
  return test;
}

static const HyAst *parse_clause(HyParser *parser, guint start, gboolean has_test, Spoiler *spoiler) {
  const HyAst *test = has_test ? parse_header(parser, spoiler) : NULL;
  HyAstList body = hy_parser_statements(parser);

  return hy_parser_node(parser, start, (HyAst){HY_AST_CLAUSE, .clause = {test, body}});
}

static HyAst parse_choice(HyParser *parser, Spoiler *spoiler) {
  gboolean is_if = parser->block.kind == HY_TOKEN_IF;
  const HyAst *subject = NULL;
  guint mark = parser->pending->len;

  if (is_if) {
    hy_parser_push(parser, parse_clause(parser, parser->block.start, TRUE, spoiler));
  } else {
    subject = parse_header(parser, spoiler);
    hy_parser_skip_separators(parser);
    if (!is_past_statements(parser))
      hy_parser_unexpected(parser, _("“case” should follow “switch”"));
  }
  while (hy_parser_at(parser, is_if ? HY_TOKEN_ELSEIF : HY_TOKEN_CASE))
    hy_parser_push(parser, parse_clause(parser, hy_parser_advance(parser).start, TRUE, spoiler));
  if (hy_parser_at(parser, HY_TOKEN_ELSE) && hy_parser_peek(parser).kind == HY_TOKEN_IF)
    parser->else_if = (HySpan){parser->source, parser->token.start, hy_parser_peek(parser).end};
  if (hy_parser_at(parser, is_if ? HY_TOKEN_ELSE : HY_TOKEN_OTHERWISE))
    hy_parser_push(parser, parse_clause(parser, hy_parser_advance(parser).start, FALSE, spoiler));
  return (HyAst){is_if ? HY_AST_IF : HY_AST_SWITCH, .choice = {subject, hy_parser_pop_list(parser, mark)}};
}

static HyAstList parse_loop_body(HyParser *parser) {
  parser->n_loops++;
  HyAstList body = hy_parser_statements(parser);
  parser->n_loops--;
  return body;
}

static HyAst parse_for(HyParser *parser, Spoiler *spoiler) {
  HyToken first = parser->token;
  gboolean is_parenthesized = first.kind == HY_TOKEN_OPEN_PAREN;
  HyBracketing outer = is_parenthesized ? hy_parser_open(parser, FALSE) : parser->bracketing;
  const HyAst *variable = hy_parser_name(parser);

  if (!hy_parser_accept(parser, HY_TOKEN_ASSIGN))
    hy_parser_unexpected(parser, _("a loop is written as in “for k = 1:n”"));

  const HyAst *values = hy_parser_expression(parser);
  if (is_parenthesized) {
    /* parfor's number of workers */
    if (hy_parser_accept(parser, HY_TOKEN_COMMA))
      hy_parser_expression(parser);
    hy_parser_close(parser, first, outer);
  }
  recover_header(parser, first, spoiler);
  return (HyAst){HY_AST_FOR, .loop = {variable, values, parse_loop_body(parser)}};
}

static HyAst parse_while(HyParser *parser, Spoiler *spoiler) {
  const HyAst *test = parse_header(parser, spoiler);

  return (HyAst){HY_AST_WHILE, .clause = {test, parse_loop_body(parser)}};
}

static HyAst parse_try(HyParser *parser) {
  HyAst node = {HY_AST_TRY, .attempt = {hy_parser_statements(parser)}};

  if (hy_parser_accept(parser, HY_TOKEN_CATCH)) {
    if (hy_parser_at(parser, HY_TOKEN_NAME) && hy_token_ends_statement(hy_parser_peek(parser)))
      node.attempt.variable = hy_parser_name(parser)->text;
    node.attempt.handler = hy_parser_statements(parser);
  }
  return node;
}

static void push_root_names(HyParser *parser, HyAstList targets) {
  for (guint i = 0; i < targets.count; i++)
    if (hy_ast_root_name(targets.items[i]))
      hy_parser_push(parser, hy_ast_root_name(targets.items[i]));
}

static gboolean push_assigned(const HyAst *node, gpointer parser) {
  if (node->kind == HY_AST_ASSIGN)
    push_root_names(parser, node->assign.targets);
  else if (node->kind == HY_AST_ERROR)
    push_root_names(parser, node->error.targets);
  return hy_ast_has(node, HY_AST_HOLDS_STATEMENTS);
}

static const HyAst *parse_block(HyParser *parser) {
  HyToken keyword = parser->token;
  HyToken outer = hy_parser_begin_block(parser);
  Spoiler spoiler = NULL;
  HyAst node;

  if (keyword.kind == HY_TOKEN_FOR)
    node = parse_for(parser, &spoiler);
  else if (keyword.kind == HY_TOKEN_WHILE)
    node = parse_while(parser, &spoiler);
  else if (keyword.kind == HY_TOKEN_TRY)
    node = parse_try(parser);
  else
    node = parse_choice(parser, &spoiler);
  hy_parser_end_block(parser, outer);

  if (spoiler && !parser->problem) {
    guint mark = parser->pending->len;

    hy_ast_walk(&node, push_assigned, parser);
    node = (HyAst){HY_AST_ERROR, .error = {spoiler->error.diagnostic, hy_parser_pop_list(parser, mark)}};
  }
  return hy_parser_node(parser, keyword.start, node);
}

static const HyAst *parse_names(HyParser *parser, HyAstKind kind) {
  guint start = hy_parser_advance(parser).start;
  guint mark = parser->pending->len;

  while (hy_parser_at(parser, HY_TOKEN_NAME))
    hy_parser_push(parser, hy_parser_name(parser));
  if (hy_parser_at(parser, HY_TOKEN_ASSIGN))
    hy_parser_unexpected(parser, _("assign the value in a statement of its own"));
  return hy_parser_node(parser, start, (HyAst){kind, .list = hy_parser_pop_list(parser, mark)});
}

static const HyAst *parse_exit(HyParser *parser, HyAstKind kind) {
  gboolean is_in_function = parser->section == HY_AST_FUNCTION;

  if (parser->dialect == HY_DIALECT_MODEL && kind != HY_AST_RETURN && parser->n_loops == 0)
    return hy_parser_unexpected(parser, _("it can stand only in a loop"));
  if (parser->dialect == HY_DIALECT_MODEL && kind == HY_AST_RETURN && !is_in_function)
    return hy_parser_unexpected(parser, _("it can stand only in a function"));
  return hy_parser_node(parser, hy_parser_advance(parser).start, (HyAst){kind});
}

static const HyAst *parse_line(HyParser *parser) {
  switch (parser->token.kind) {
  case HY_TOKEN_BREAK:
    return parse_exit(parser, HY_AST_BREAK);
  case HY_TOKEN_CONTINUE:
    return parse_exit(parser, HY_AST_CONTINUE);
  case HY_TOKEN_RETURN:
    return parse_exit(parser, HY_AST_RETURN);
  case HY_TOKEN_GLOBAL:
    return parse_names(parser, HY_AST_GLOBAL);
  case HY_TOKEN_PERSISTENT:
    return parse_names(parser, HY_AST_PERSISTENT);
  case HY_TOKEN_CLASSDEF:
    return hy_parser_unexpected(parser, _("a class needs a .m file of its own"));
  default: {
    const HyAst *declaration = parser->dialect == HY_DIALECT_MODEL ? hy_parser_declaration(parser) : NULL;
    return declaration ? declaration : hy_parser_simple_statement(parser);
  }
  }
}

static const HyAst *parse_statement(HyParser *parser) {
  HyToken first = parser->token;

  if (hy_token_has(first, HY_BEGINS_BLOCK))
    return parse_block(parser);

  const HyAst *statement = parse_line(parser);
  hy_parser_end_statement(parser);
  return parser->problem && parser->dialect == HY_DIALECT_MATLAB ? hy_parser_recover(parser, first)
                                                                 : statement;
}

void hy_parser_push_statements(HyParser *parser) {
  for (;;) {
    hy_parser_skip_separators(parser);
    if (is_past_statements(parser))
      return;
    hy_parser_push(parser, parse_statement(parser));
  }
}

HyAstList hy_parser_statements(HyParser *parser) {
  guint mark = parser->pending->len;

  hy_parser_push_statements(parser);
  return hy_parser_pop_list(parser, mark);
}
