/* Operands: literals, names, brackets and subscripts. */
#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>

HyBracketing hy_parser_open(HyParser *parser, gboolean is_index) {
  HyBracketing outer = parser->bracketing;
  gboolean is_list = !is_index && !hy_parser_at(parser, HY_TOKEN_OPEN_PAREN);

  hy_parser_nest(parser);
  parser->bracketing = (HyBracketing){is_list, !is_list, is_index || outer.is_in_index};
  hy_parser_advance(parser);
  return outer;
}

static gboolean is_on_later_line(const HyParser *parser, HyToken opener) {
  return hy_lex_skip_to_line_end(parser->text, opener.start) <= parser->token.start;
}

static void fail_unclosed(HyParser *parser, HyToken opener) {
  char open = parser->text[opener.start];
  char close = open == '(' ? ')' : open == '[' ? ']' : '}';

  if (hy_parser_at(parser, HY_TOKEN_INVALID)) {
    hy_parser_unexpected(parser, "");
  } else if (is_on_later_line(parser, opener) && !hy_token_closes(parser->token)) {
    hy_parser_fail(parser, hy_parser_span(parser, opener), _("this “%c” is never closed; add a “%c”"), open,
                   close);
  } else if (hy_parser_at(parser, HY_TOKEN_ASSIGN)) {
    hy_parser_fail(parser, hy_parser_span(parser, parser->token), _("“=” assigns; to compare, write “==”"));
  } else {
    g_autofree char *wanted = g_strdup_printf(_("an operator or “%c” should stand here"), close);
    hy_parser_unexpected(parser, wanted);
  }
}

void hy_parser_close(HyParser *parser, HyToken opener, HyBracketing outer) {
  HyTokenKind closer = opener.kind == HY_TOKEN_OPEN_PAREN     ? HY_TOKEN_CLOSE_PAREN
                       : opener.kind == HY_TOKEN_OPEN_BRACKET ? HY_TOKEN_CLOSE_BRACKET
                                                              : HY_TOKEN_CLOSE_BRACE;

  parser->bracketing = outer;
  parser->nesting--;
  if (!hy_parser_accept(parser, closer) && !parser->problem)
    fail_unclosed(parser, opener);
}

static const HyAst *leaf(HyParser *parser, HyAstKind kind) {
  return hy_parser_node(parser, hy_parser_advance(parser).start, (HyAst){kind});
}

const HyAst *hy_parser_name(HyParser *parser) {
  if (hy_token_is_keyword(parser->token))
    return hy_parser_unexpected(parser, _("it is a keyword, and cannot be a name"));
  if (!hy_parser_at(parser, HY_TOKEN_NAME))
    return hy_parser_unexpected(parser, _("a name is needed"));

  HyToken token = hy_parser_advance(parser);
  return hy_parser_node(parser, token.start,
                        (HyAst){HY_AST_NAME, .text = hy_parser_token_text(parser, token)});
}

static gboolean is_field_name(HyToken token) {
  return token.kind == HY_TOKEN_NAME || hy_token_is_keyword(token);
}

const HyAst *hy_parser_dotted_name(HyParser *parser) {
  if (!is_field_name(parser->token))
    return hy_parser_name(parser);

  HyToken whole = hy_parser_advance(parser);
  while (hy_parser_at(parser, HY_TOKEN_DOT) && !parser->token.follows_space &&
         is_field_name(hy_parser_peek(parser))) {
    hy_parser_advance(parser);
    whole.end = hy_parser_advance(parser).end;
  }
  return hy_parser_node(parser, whole.start,
                        (HyAst){HY_AST_NAME, .text = hy_parser_token_text(parser, whole)});
}

const HyAst *hy_parser_string(HyParser *parser) {
  HyToken quote = parser->token;
  g_autoptr(GString) value = g_string_new(NULL);
  guint end = hy_lex_string(parser->text, quote, value);

  if (end == 0)
    return hy_parser_fail(parser, hy_parser_span(parser, quote),
                          _("this string is not closed before the end of the line"));
  hy_parser_seek(parser, end);
  return hy_parser_node(parser, quote.start,
                        (HyAst){quote.kind == HY_TOKEN_QUOTE ? HY_AST_CHARS : HY_AST_STRING,
                                .text = hy_parser_keep_text(parser, value->str)});
}

HyAstList hy_parser_formals(HyParser *parser) {
  HyToken opener = parser->token;
  HyBracketing outer = hy_parser_open(parser, FALSE);
  guint mark = parser->pending->len;

  while (is_field_name(parser->token) || hy_parser_at(parser, HY_TOKEN_NOT)) {
    hy_parser_push(parser,
                   hy_parser_at(parser, HY_TOKEN_NOT) ? leaf(parser, HY_AST_IGNORE) : hy_parser_name(parser));
    if (!hy_parser_accept(parser, HY_TOKEN_COMMA) && opener.kind == HY_TOKEN_OPEN_PAREN)
      break;
  }
  if (!hy_token_closes(parser->token))
    hy_parser_unexpected(parser, _("only names with commas between them can stand here"));
  hy_parser_close(parser, opener, outer);
  return hy_parser_pop_list(parser, mark);
}

void hy_parser_check_ignores(HyParser *parser) {
  if (parser->n_ignores > 0)
    hy_parser_fail(parser, parser->last_ignore, _("a lone “~” can stand only to the left of “=”"));
  parser->n_ignores = 0;
}

static const HyAst *parse_element(HyParser *parser) {
  if (hy_parser_at(parser, HY_TOKEN_NOT)) {
    HyTokenKind next = hy_parser_peek(parser).kind;

    if (next == HY_TOKEN_COMMA || next == HY_TOKEN_CLOSE_BRACKET) {
      parser->n_ignores++;
      parser->last_ignore = hy_parser_span(parser, parser->token);
      return leaf(parser, HY_AST_IGNORE);
    }
  }

  const HyAst *element = hy_parser_expression(parser);
  if (!parser->has_implied_brackets || parser->nesting > 1)
    hy_parser_place_prime(element, HY_PRIME_SETTLED);
  return element;
}

static gboolean ends_matrix(const HyParser *parser) {
  HyToken token = parser->token;

  if (hy_token_is_keyword(token))
    return token.kind != HY_TOKEN_END || !parser->bracketing.is_in_index;
  return token.kind == HY_TOKEN_EOF || token.kind == HY_TOKEN_ASSIGN || hy_token_closes(token);
}

static gboolean ends_row(const HyParser *parser) {
  return hy_parser_at(parser, HY_TOKEN_NEWLINE) || hy_parser_at(parser, HY_TOKEN_SEMICOLON) ||
         ends_matrix(parser);
}

static const HyAst *parse_row(HyParser *parser) {
  guint start = parser->token.start;
  guint mark = parser->pending->len;

  while (!ends_row(parser)) {
    hy_parser_push(parser, parse_element(parser));
    if (!hy_parser_accept(parser, HY_TOKEN_COMMA) && !ends_row(parser) && !parser->token.follows_space)
      hy_parser_unexpected(parser, _("an operator or a comma is missing before it"));
  }
  return hy_parser_node(parser, start, (HyAst){HY_AST_ROW, .list = hy_parser_pop_list(parser, mark)});
}

static const HyAst *parse_matrix(HyParser *parser, HyAstKind kind) {
  HyToken opener = parser->token;
  HyBracketing outer = hy_parser_open(parser, FALSE);
  guint mark = parser->pending->len;

  for (hy_parser_skip_separators(parser); !ends_matrix(parser); hy_parser_skip_separators(parser))
    hy_parser_push(parser, parse_row(parser));
  hy_parser_close(parser, opener, outer);
  return hy_parser_node(parser, opener.start, (HyAst){kind, .list = hy_parser_pop_list(parser, mark)});
}

static const HyAst *parse_parenthesized(HyParser *parser) {
  HyToken opener = parser->token;
  HyBracketing outer = hy_parser_open(parser, FALSE);
  HyAst inner = *hy_parser_expression(parser);

  hy_parser_close(parser, opener, outer);
  inner.is_parenthesized = TRUE;
  return hy_parser_node(parser, opener.start, inner);
}

static const HyAst *parse_handle(HyParser *parser) {
  guint start = hy_parser_advance(parser).start;

  if (!hy_parser_at(parser, HY_TOKEN_OPEN_PAREN)) {
    const char *name = hy_parser_dotted_name(parser)->text;
    return hy_parser_node(parser, start, (HyAst){HY_AST_HANDLE, .text = name});
  }

  HyAstList inputs = hy_parser_formals(parser);
  hy_parser_nest(parser);
  parser->n_lambdas++;
  const HyAst *body = hy_parser_expression(parser);
  parser->n_lambdas--;
  parser->nesting--;
  return hy_parser_node(parser, start, (HyAst){HY_AST_LAMBDA, .lambda = {inputs, body}});
}

static const HyAst *parse_name_or_super(HyParser *parser) {
  const HyAst *name = hy_parser_name(parser);

  if (!hy_parser_at(parser, HY_TOKEN_AT) || parser->token.follows_space)
    return name;
  hy_parser_advance(parser);

  const char *base = hy_parser_dotted_name(parser)->text;
  return hy_parser_node(parser, name->span.start, (HyAst){HY_AST_SUPER, .super = {name->text, base}});
}

/* ?pkg.Name is meta.class.fromName('pkg.Name'). */
static const HyAst *parse_class_query(HyParser *parser) {
  guint start = hy_parser_advance(parser).start;
  const char *name = hy_parser_dotted_name(parser)->text;
  const HyAst *argument = hy_parser_node(parser, start, (HyAst){HY_AST_CHARS, .text = name});
  const HyAst *callee = hy_parser_node(parser, start, (HyAst){HY_AST_NAME, .text = "meta"});

  callee = hy_parser_node(parser, start, (HyAst){HY_AST_FIELD, .field = {callee, "class"}});
  callee = hy_parser_node(parser, start, (HyAst){HY_AST_FIELD, .field = {callee, "fromName"}});
  return hy_parser_node(parser, start,
                        (HyAst){HY_AST_APPLY, .apply = {callee, hy_parser_list_of(parser, argument)}});
}

static const HyAst *parse_number(HyParser *parser) {
  HyToken token = hy_parser_advance(parser);

  return hy_parser_node(parser, token.start,
                        (HyAst){token.kind == HY_TOKEN_NUMBER ? HY_AST_NUMBER : HY_AST_IMAGINARY,
                                .number = hy_lex_number_value(parser->text, token)});
}

const HyAst *hy_parser_primary(HyParser *parser) {
  switch (parser->token.kind) {
  case HY_TOKEN_NUMBER:
  case HY_TOKEN_IMAGINARY:
    return parse_number(parser);
  case HY_TOKEN_NAME:
    return parse_name_or_super(parser);
  case HY_TOKEN_QUOTE:
  case HY_TOKEN_DOUBLE_QUOTE:
    return hy_parser_string(parser);
  case HY_TOKEN_OPEN_PAREN:
    return parse_parenthesized(parser);
  case HY_TOKEN_OPEN_BRACKET:
    return parse_matrix(parser, HY_AST_MATRIX);
  case HY_TOKEN_OPEN_BRACE:
    return parse_matrix(parser, HY_AST_CELL);
  case HY_TOKEN_AT:
    return parse_handle(parser);
  default:
    if (hy_parser_at(parser, HY_TOKEN_END) && parser->bracketing.is_in_index)
      return leaf(parser, HY_AST_END);
    if (parser->text[parser->token.start] == '?' && parser->dialect == HY_DIALECT_MATLAB)
      return parse_class_query(parser);
    if (parser->text[parser->token.start] == '|')
      return hy_parser_unexpected(parser, _("a bar means “or”; for a size, write abs(x) or norm(x)"));
    return hy_parser_unexpected(parser, _("a value is needed"));
  }
}

static void push_argument(HyParser *parser) {
  HyToken token = parser->token;

  if (token.kind == HY_TOKEN_COLON) {
    hy_parser_push(parser, leaf(parser, HY_AST_COLON));
    return;
  }
  if (parser->dialect == HY_DIALECT_MATLAB && token.kind == HY_TOKEN_NAME &&
      hy_parser_peek(parser).kind == HY_TOKEN_ASSIGN) {
    const char *name = hy_parser_name(parser)->text;
    hy_parser_push(parser, hy_parser_node(parser, token.start, (HyAst){HY_AST_CHARS, .text = name}));
    hy_parser_advance(parser);
  }
  hy_parser_push(parser, hy_parser_expression(parser));
}

/* `object`, unless it is NULL, becomes the first argument. */
static const HyAst *parse_arguments(HyParser *parser, const HyAst *base, const HyAst *object) {
  HyToken opener = parser->token;
  HyBracketing outer = hy_parser_open(parser, TRUE);
  guint mark = parser->pending->len;

  if (object)
    hy_parser_push(parser, object);
  if (!hy_token_closes(parser->token)) {
    do
      push_argument(parser);
    while (hy_parser_accept(parser, HY_TOKEN_COMMA));
  }
  hy_parser_close(parser, opener, outer);
  return hy_parser_node(parser, base->span.start,
                        (HyAst){opener.kind == HY_TOKEN_OPEN_PAREN ? HY_AST_APPLY : HY_AST_BRACE,
                                .apply = {base, hy_parser_pop_list(parser, mark)}});
}

/* object.method@Base(a) is method@Base(object, a). */
static const HyAst *parse_super_method(HyParser *parser, const HyAst *object, const char *method) {
  guint start = object->span.start;

  hy_parser_advance(parser);
  const char *base = hy_parser_dotted_name(parser)->text;
  const HyAst *super = hy_parser_node(parser, start, (HyAst){HY_AST_SUPER, .super = {method, base}});
  if (hy_parser_at(parser, HY_TOKEN_OPEN_PAREN))
    return parse_arguments(parser, super, object);
  return hy_parser_node(parser, start,
                        (HyAst){HY_AST_APPLY, .apply = {super, hy_parser_list_of(parser, object)}});
}

static const HyAst *parse_field(HyParser *parser, const HyAst *base) {
  hy_parser_advance(parser);
  if (hy_parser_at(parser, HY_TOKEN_OPEN_PAREN)) {
    const HyAst *key = parse_parenthesized(parser);
    return hy_parser_node(parser, base->span.start,
                          (HyAst){HY_AST_DYNAMIC_FIELD, .field = {base, NULL, key}});
  }
  if (!is_field_name(parser->token))
    return hy_parser_unexpected(parser, _("the name of a field should follow the dot"));

  const char *name = hy_parser_token_text(parser, hy_parser_advance(parser));
  if (hy_parser_at(parser, HY_TOKEN_AT) && !parser->token.follows_space)
    return parse_super_method(parser, base, name);
  return hy_parser_node(parser, base->span.start, (HyAst){HY_AST_FIELD, .field = {base, name}});
}

const HyAst *hy_parser_subscripts(HyParser *parser, const HyAst *node) {
  while (!hy_parser_starts_element(parser)) {
    gboolean is_norm = node->kind == HY_AST_NAME && g_str_equal(node->text, "norm");
    gboolean opens = hy_parser_at(parser, HY_TOKEN_OPEN_PAREN) || hy_parser_at(parser, HY_TOKEN_OPEN_BRACE);

    if (opens && node->kind == HY_AST_NUMBER)
      return hy_parser_unexpected(parser, _("an operator such as “*” is missing before it"));
    if (opens)
      node = parse_arguments(parser, node, NULL);
    else if (hy_parser_at(parser, HY_TOKEN_DOT))
      node = parse_field(parser, node);
    else
      break;
    if (is_norm && node->kind == HY_AST_APPLY && node->apply.arguments.count > 0)
      hy_parser_place_prime(node->apply.arguments.items[0], HY_PRIME_COMPARED);
  }
  return node;
}
