/* Operators, by precedence climbing. */
#include "syntax/hy-parser.h"

/* The level of the current token, if it joins what came before to another operand. */
static HyPrecedence joining_level(const HyParser *parser) {
  if (hy_parser_at(parser, HY_TOKEN_COLON))
    return HY_LEVEL_RANGE;
  if (!hy_parser_at(parser, HY_TOKEN_OPERATOR))
    return HY_LEVEL_NONE;

  HyPrecedence level = hy_operator_precedence(parser->token.op);
  guint after = hy_lex_skip_spaces(parser->text, parser->token.end);

  /* v+ = 0 and n += 1 are left to the statement. */
  if (level >= HY_LEVEL_SUM && parser->text[after] == '=')
    return HY_LEVEL_NONE;
  /* [1 -2] has two elements, and [1 - 2] has one. */
  if (level == HY_LEVEL_SUM && hy_parser_starts_element(parser) && !hy_parser_peek(parser).follows_space)
    return HY_LEVEL_NONE;
  return level;
}

typedef const HyAst *(*OperandParser)(HyParser *parser, HyPrecedence level);

/* Joins `first` to all that follows it at this level. */
static const HyAst *parse_chain(HyParser *parser, const HyAst *first, HyPrecedence level,
                                OperandParser parse_operand) {
  g_autoptr(GArray) operators = g_array_new(FALSE, FALSE, sizeof(HyOperator));
  guint mark = parser->pending->len;

  hy_parser_push(parser, first);
  do {
    HyOperator op = hy_parser_advance(parser).op;

    g_array_append_val(operators, op);
    hy_parser_push(parser, parse_operand(parser, level + 1));
  } while (joining_level(parser) == level);

  HyAstChain chain = {hy_parser_pop_list(parser, mark),
                      hy_parser_keep(parser, operators->data, operators->len * sizeof(HyOperator))};
  HyAst *node = hy_parser_node(parser, first->span.start, (HyAst){HY_AST_CHAIN, .chain = chain});
  hy_parser_read_chain(parser, node);
  return node;
}

static const HyAst *parse_signed(HyParser *parser, HyPrecedence level);

static const HyAst *parse_powers(HyParser *parser, const HyAst *node) {
  for (;;) {
    if (joining_level(parser) == HY_LEVEL_POWER) {
      node = parse_chain(parser, node, HY_LEVEL_POWER, parse_signed);
    } else if (hy_parser_at(parser, HY_TOKEN_DOT_QUOTE) ||
               (hy_parser_at(parser, HY_TOKEN_QUOTE) && !hy_parser_starts_element(parser))) {
      HyOperator op = hy_parser_advance(parser).kind == HY_TOKEN_QUOTE ? HY_OPERATOR_TRANSPOSE
                                                                       : HY_OPERATOR_DOT_TRANSPOSE;
      /* A function's argument may be a vector in one call and a scalar in the next. */
      gboolean may_mean_rate = op == HY_OPERATOR_TRANSPOSE && parser->dialect != HY_DIALECT_MATLAB &&
                               parser->section != HY_AST_FUNCTION && parser->n_lambdas == 0;
      HyPrimePlace place = may_mean_rate ? HY_PRIME_OPEN : HY_PRIME_SETTLED;
      const HyAst *primed =
          hy_parser_node(parser, node->span.start, (HyAst){HY_AST_UNARY, .unary = {op, node, place}});
      node = hy_parser_subscripts(parser, primed);
      if (node->kind == HY_AST_APPLY && node->apply.base == primed && node->apply.arguments.count == 1)
        hy_parser_place_prime(primed, HY_PRIME_INDEXED);
    } else {
      return node;
    }
  }
}

/* An operand with any signs before it. An exponent, which is above HY_LEVEL_POWER, has no powers of its own.
 */
static const HyAst *parse_signed(HyParser *parser, HyPrecedence level) {
  HyToken token = parser->token;
  HyOperator op = HY_OPERATOR_NOT;

  if (hy_token_is_operator(token, HY_OPERATOR_SUBTRACT)) {
    op = HY_OPERATOR_NEGATE;
  } else if (hy_token_is_operator(token, HY_OPERATOR_ADD)) {
    op = HY_OPERATOR_PLUS;
  } else if (token.kind != HY_TOKEN_NOT) {
    const HyAst *node = hy_parser_subscripts(parser, hy_parser_primary(parser));
    return level > HY_LEVEL_POWER ? node : parse_powers(parser, node);
  }

  if (++parser->n_prefixes > HY_MAX_TREE_DEPTH)
    hy_parser_fail_too_deep(parser, HY_MAX_TREE_DEPTH);
  hy_parser_advance(parser);
  const HyAst *operand = parse_signed(parser, level);
  parser->n_prefixes--;
  return hy_parser_node(parser, token.start, (HyAst){HY_AST_UNARY, .unary = {op, operand}});
}

static const HyAst *parse_from_level(HyParser *parser, HyPrecedence level);

static const HyAst *parse_range(HyParser *parser, const HyAst *first) {
  const HyAst *step = NULL;

  hy_parser_advance(parser);
  const HyAst *last = parse_from_level(parser, HY_LEVEL_SUM);
  if (hy_parser_accept(parser, HY_TOKEN_COLON)) {
    step = last;
    last = parse_from_level(parser, HY_LEVEL_SUM);
  }
  return hy_parser_node(parser, first->span.start, (HyAst){HY_AST_RANGE, .range = {first, step, last}});
}

static const HyAst *parse_from_level(HyParser *parser, HyPrecedence level) {
  const HyAst *node = parse_signed(parser, level);

  for (HyPrecedence next = joining_level(parser); next >= level; next = joining_level(parser))
    node = next == HY_LEVEL_RANGE ? parse_range(parser, node)
                                  : parse_chain(parser, node, next, parse_from_level);
  return node;
}

const HyAst *hy_parser_expression(HyParser *parser) {
  return parse_from_level(parser, HY_LEVEL_OR_ELSE);
}
