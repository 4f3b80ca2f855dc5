/* Functions and classes. */
#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>

typedef struct {
  gboolean is_constant, is_dependent, is_static;
} Attributes;

static void skip_brackets(HyParser *parser) {
  hy_parser_seek(parser, hy_parser_skim_brackets(parser, parser->token).start);
}

/* Whether the list in parentheses at the current token has `name`, and not as ~name or name = false. */
static gboolean has_attribute(const HyParser *parser, const char *name) {
  guint end = hy_parser_skim_brackets(parser, parser->token).start;
  HyToken previous = parser->token;

  for (HyToken token = previous; token.start < end; previous = token, token = hy_parser_skim(parser, token)) {
    if (!hy_parser_is_word(parser, token, name))
      continue;

    HyToken next = hy_parser_skim(parser, token);
    return previous.kind != HY_TOKEN_NOT &&
           !(next.kind == HY_TOKEN_ASSIGN &&
             hy_parser_is_word(parser, hy_parser_skim(parser, next), "false"));
  }
  return FALSE;
}

static Attributes parse_attributes(HyParser *parser) {
  if (!hy_parser_at(parser, HY_TOKEN_OPEN_PAREN))
    return (Attributes){0};

  Attributes attributes = {has_attribute(parser, "Constant"), has_attribute(parser, "Dependent"),
                           has_attribute(parser, "Static")};
  skip_brackets(parser);
  return attributes;
}

/* Skips to the end of the statement, or to the first `stop` outside brackets. */
static void skip_until(HyParser *parser, HyTokenKind stop) {
  while (!hy_token_ends_statement(parser->token) && !hy_parser_at(parser, stop)) {
    if (hy_token_opens(parser->token))
      skip_brackets(parser);
    else
      hy_parser_advance(parser);
  }
}

/* Passes a number or a colon, and then `after`. */
static gboolean read_extent(HyParser *parser, HyToken *token, HyTokenKind after, int *extent) {
  HyToken word = hy_parser_skim(parser, *token);
  *token = hy_parser_skim(parser, word);
  *extent = word.kind != HY_TOKEN_NUMBER
                ? -1
                : (int)MIN(g_ascii_strtoull(hy_parser_token_text(parser, word), NULL, 10), G_MAXINT);
  return (word.kind == HY_TOKEN_NUMBER || word.kind == HY_TOKEN_COLON) && token->kind == after;
}

static const HyAstValidation *parse_validation(HyParser *parser) {
  HyAstValidation validation = {0};
  if (hy_parser_at(parser, HY_TOKEN_OPEN_PAREN)) {
    HyToken token = parser->token;
    validation.has_size = read_extent(parser, &token, HY_TOKEN_COMMA, &validation.rows) &&
                          read_extent(parser, &token, HY_TOKEN_CLOSE_PAREN, &validation.columns);
    skip_brackets(parser);
  }
  if (hy_parser_at(parser, HY_TOKEN_NAME))
    validation.class_name = hy_parser_token_text(parser, parser->token);
  return validation.has_size || validation.class_name != NULL
             ? hy_parser_keep(parser, &validation, sizeof validation)
             : NULL;
}

static const HyAst *parse_property(HyParser *parser, Attributes attributes) {
  guint start = parser->token.start;
  HyAstProperty property = {hy_parser_dotted_name(parser)->text, NULL, attributes.is_constant,
                            attributes.is_dependent};

  property.validation = parse_validation(parser);
  skip_until(parser, HY_TOKEN_ASSIGN);
  if (hy_parser_accept(parser, HY_TOKEN_ASSIGN))
    property.value = hy_parser_expression(parser);
  hy_parser_end_statement(parser);
  return hy_parser_node(parser, start, (HyAst){HY_AST_PROPERTY, .property = property});
}

typedef enum {
  SECTION_PROPERTIES,
  SECTION_METHODS,
  SECTION_ENUMERATION,
  SECTION_EVENTS,
} Section;

static gboolean has_member(HyParser *parser, Section section) {
  hy_parser_skip_separators(parser);
  if (hy_parser_at(parser, HY_TOKEN_FUNCTION))
    return section == SECTION_METHODS;
  return !hy_parser_at(parser, HY_TOKEN_EOF) && !hy_token_is_keyword(parser->token);
}

static void push_section(HyParser *parser, Section section) {
  HyToken outer = hy_parser_begin_block(parser);
  Attributes attributes = parse_attributes(parser);

  while (has_member(parser, section)) {
    if (section == SECTION_PROPERTIES) {
      hy_parser_push(parser, parse_property(parser, attributes));
    } else if (hy_parser_at(parser, HY_TOKEN_FUNCTION)) {
      hy_parser_push(parser, hy_parser_function(parser, attributes.is_static));
    } else {
      if (section == SECTION_ENUMERATION)
        hy_parser_push(parser, hy_parser_name(parser));
      skip_until(parser, HY_TOKEN_EOF);
    }
  }
  hy_parser_end_block(parser, outer);
}

static gboolean at_arguments_block(HyParser *parser) {
  hy_parser_skip_separators(parser);
  if (!hy_parser_is_word(parser, parser->token, "arguments"))
    return FALSE;

  HyToken next = hy_parser_peek(parser);
  return hy_token_ends_statement(next.kind == HY_TOKEN_OPEN_PAREN ? hy_parser_skim_brackets(parser, next)
                                                                  : next);
}

static void parse_signature(HyParser *parser, HyAstFunction *function) {
  if (hy_parser_at(parser, HY_TOKEN_OPEN_BRACKET)) {
    function->outputs = hy_parser_formals(parser);
    if (!hy_parser_accept(parser, HY_TOKEN_ASSIGN))
      hy_parser_unexpected(parser, _("“=” and the function's name should follow its results"));
  } else if (hy_parser_peek(parser).kind == HY_TOKEN_ASSIGN) {
    function->outputs = hy_parser_list_of(parser, hy_parser_name(parser));
    hy_parser_advance(parser);
  }
  function->name = hy_parser_dotted_name(parser)->text;
  if (hy_parser_at(parser, HY_TOKEN_OPEN_PAREN))
    function->inputs = hy_parser_formals(parser);
}

static void parse_function_body(HyParser *parser, HyAstFunction *function) {
  gboolean can_nest = parser->functions_have_ends && parser->dialect == HY_DIALECT_MATLAB;
  guint mark = parser->pending->len;

  while (at_arguments_block(parser))
    push_section(parser, SECTION_PROPERTIES);
  function->arguments = hy_parser_pop_list(parser, mark);

  hy_parser_push_statements(parser);
  while (can_nest && hy_parser_at(parser, HY_TOKEN_FUNCTION)) {
    hy_parser_push(parser, hy_parser_function(parser, FALSE));
    hy_parser_push_statements(parser);
  }
  function->nested = hy_parser_pop_kind(parser, mark, HY_AST_FUNCTION);
  function->body = hy_parser_pop_list(parser, mark);
}

const HyAst *hy_parser_function(HyParser *parser, gboolean is_static) {
  guint start = parser->token.start;
  HyToken outer = hy_parser_begin_block(parser);
  HyAstKind outer_section = parser->section;
  HyAstFunction function = {.is_static = is_static};

  parser->section = HY_AST_FUNCTION;
  parse_signature(parser, &function);
  parse_function_body(parser, &function);
  parser->section = outer_section;

  if (parser->functions_have_ends) {
    parser->saw_function_end |= hy_parser_at(parser, HY_TOKEN_END);
    hy_parser_end_block(parser, outer);
  } else {
    parser->block = outer;
    parser->nesting--;
  }
  return hy_parser_node(
      parser, start,
      (HyAst){HY_AST_FUNCTION, .function = hy_parser_keep(parser, &function, sizeof function)});
}

static HyAstList parse_bases(HyParser *parser) {
  guint mark = parser->pending->len;

  for (HyOperator op = HY_OPERATOR_LT; hy_token_is_operator(parser->token, op); op = HY_OPERATOR_AND) {
    hy_parser_advance(parser);
    hy_parser_push(parser, hy_parser_dotted_name(parser));
  }
  return hy_parser_pop_list(parser, mark);
}

static gboolean push_any_section(HyParser *parser) {
  static const char *const words[] = {[SECTION_PROPERTIES] = "properties",
                                      [SECTION_METHODS] = "methods",
                                      [SECTION_ENUMERATION] = "enumeration",
                                      [SECTION_EVENTS] = "events"};

  hy_parser_skip_separators(parser);
  for (guint section = 0; section < G_N_ELEMENTS(words); section++)
    if (hy_parser_is_word(parser, parser->token, words[section])) {
      push_section(parser, section);
      return TRUE;
    }
  return FALSE;
}

const HyAst *hy_parser_class(HyParser *parser) {
  guint start = parser->token.start;
  HyToken outer = hy_parser_begin_block(parser);
  guint mark = parser->pending->len;
  HyAstClass class = {0};

  parser->saw_class = TRUE;
  parse_attributes(parser);
  class.name = hy_parser_name(parser)->text;
  class.bases = parse_bases(parser);
  while (push_any_section(parser))
    continue;
  hy_parser_end_block(parser, outer);

  class.properties = hy_parser_pop_kind(parser, mark, HY_AST_PROPERTY);
  class.methods = hy_parser_pop_kind(parser, mark, HY_AST_FUNCTION);
  class.members = hy_parser_pop_list(parser, mark);
  return hy_parser_node(parser, start,
                        (HyAst){HY_AST_CLASS, .classdef = hy_parser_keep(parser, &class, sizeof class)});
}
