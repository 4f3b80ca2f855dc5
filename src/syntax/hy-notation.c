/* Where MATLAB and a blackboard read the same signs differently. A model and a typed expression get the
 * blackboard's meaning if there is just one, and otherwise an error. A .m file keeps MATLAB's. */
#include "hy-parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void warn(HyParser *parser, HySpan span, const char *message) {
  if (!parser->problem && parser->warnings->len < HY_MAX_WARNINGS)
    g_ptr_array_add(parser->warnings, hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, span, "%s", message));
}

static gboolean is_between(HyOperator op, HyOperator first, HyOperator last) {
  return op >= first && op <= last;
}

static gboolean are_all_between(const HyAstChain *chain, HyOperator first, HyOperator last) {
  for (guint i = 0; i + 1 < chain->operands.count; i++)
    if (!is_between(chain->operators[i], first, last))
      return FALSE;
  return TRUE;
}

static gboolean is_bare_unary(const HyAst *node, HyOperator first, HyOperator last) {
  return node->kind == HY_AST_UNARY && !node->is_parenthesized && is_between(node->unary.op, first, last);
}

static gboolean is_chain_of(const HyAst *node, HyOperator first, HyOperator last) {
  return node->kind == HY_AST_CHAIN && is_between(node->chain.operators[0], first, last);
}

static gboolean is_truth_literal(const HyAst *node) {
  return node->kind == HY_AST_NUMBER && (node->number == 0 || node->number == 1);
}

void hy_parser_settle_transpose(const HyAst *node) {
  while (node->kind == HY_AST_UNARY && node->unary.op < HY_OPERATOR_TRANSPOSE)
    node = node->unary.operand;
  if (node->kind == HY_AST_UNARY)
    ((HyAst *)node)->unary.may_mean_rate = FALSE;
}

/* t >= 2j compares with a real part of 0, and not with twice the count of jumps. */
static gboolean refuse_imaginary(const HyAst *node, gpointer parser) {
  if (node->kind == HY_AST_IMAGINARY)
    hy_parser_fail(parser, node->span,
                   _("this number is imaginary, and cannot be ordered; for a product, write “*”, as in 2*j"));
  return node->kind == HY_AST_UNARY || is_chain_of(node, HY_OPERATOR_ADD, HY_OPERATOR_LDIVIDE);
}

static void read_comparison(HyParser *parser, HyAst *node) {
  HyAstChain *chain = &node->chain;
  const HyAst *first = chain->operands.items[0], *second = chain->operands.items[1];
  gboolean orders = chain->operators[0] <= HY_OPERATOR_GE;

  chain->each_holds = chain->operands.count > 2;
  if (chain->each_holds && !are_all_between(chain, HY_OPERATOR_LT, HY_OPERATOR_LE) &&
      !are_all_between(chain, HY_OPERATOR_GT, HY_OPERATOR_GE))
    hy_parser_fail(parser, node->span,
                   _("a chain has only “<” and “<=”, or only “>” and “>=”; join other comparisons with “&&”, "
                     "or put one in parentheses to compare its truth value"));
  if (is_bare_unary(first, HY_OPERATOR_NOT, HY_OPERATOR_NOT) &&
      (orders || (second->kind == HY_AST_NUMBER && !is_truth_literal(second))))
    hy_parser_fail(parser, first->span,
                   _("“~” negates only this, and not the comparison; add parentheses, as in ~(x > 0)"));
  if (orders)
    hy_ast_walk_list(chain->operands, refuse_imaginary, parser);
}

static gboolean is_arithmetic(const HyAst *node) {
  return (node->kind == HY_AST_NUMBER && !is_truth_literal(node)) ||
         is_bare_unary(node, HY_OPERATOR_NEGATE, HY_OPERATOR_PLUS) ||
         is_chain_of(node, HY_OPERATOR_ADD, HY_OPERATOR_POWER);
}

/* k|v|v and 2|x| + 1 are sound as “or”. */
static gboolean is_between_bars(const HyParser *parser, const HyAst *const *operand) {
  const HyAst *before = operand[-1], *inner = operand[0], *after = operand[1];
  const char *text = parser->text;
  gboolean is_repeated =
      inner->kind == HY_AST_NAME && after->kind == HY_AST_NAME && strcmp(inner->text, after->text) == 0;

  return text[inner->span.start - 1] == '|' && text[inner->span.end] == '|' &&
         !is_chain_of(inner, HY_OPERATOR_OR_ELSE, HY_OPERATOR_NE) &&
         (is_arithmetic(before) || is_arithmetic(after) || is_repeated ||
          hy_lex(text, after->span.start).kind == HY_TOKEN_OPERATOR);
}

static void read_alternatives(HyParser *parser, HyAstList operands) {
  for (guint i = 1; i < operands.count; i++) {
    const HyAst *before = operands.items[i - 1], *operand = operands.items[i];

    if (i + 1 < operands.count && is_between_bars(parser, operands.items + i))
      hy_parser_fail(parser, operand->span,
                     _("a bar means “or”; for a size, write abs(x) or norm(x), with “*” before it"));
    if (operand->kind == HY_AST_NUMBER && operand->number != 0 &&
        is_chain_of(before, HY_OPERATOR_EQ, HY_OPERATOR_NE) && !before->is_parenthesized &&
        before->chain.operands.items[1]->kind == HY_AST_NUMBER)
      hy_parser_fail(parser, operand->span,
                     _("a number alone always holds; repeat the comparison, as in q == 1 || q == 2"));
  }
}

/* v⁺ - 1 and v+ - 1 are sound as v + (-1). */
static void read_sum(HyParser *parser, const HyAstChain *chain) {
  gboolean is_in_jump = parser->section == HY_AST_JUMP || parser->section == HY_AST_ZENO;

  for (guint i = 0; i + 1 < chain->operands.count; i++) {
    const HyAst *left = chain->operands.items[i];
    const char *sign = parser->text + left->span.end;
    if (!g_str_has_prefix(sign, "⁺") && !(is_in_jump && g_str_has_prefix(sign, "+ ")))
      continue;
    HyToken mark = hy_lex(parser->text, left->span.end), next = hy_lex(parser->text, mark.end);
    if (*sign != '+' || (next.kind == HY_TOKEN_OPERATOR && hy_lex(parser->text, next.end).follows_space))
      hy_parser_fail(parser, hy_parser_span(parser, mark),
                     _("the value after the jump cannot be read; keep it in a variable, and use that"));
  }
}

void hy_parser_read_chain(HyParser *parser, HyAst *node) {
  const HyAstChain *chain = &node->chain;
  HyOperator op = chain->operators[0];
  gboolean is_long = chain->operands.count > 2;

  /* A view's expressions are judged when they are plotted, so that a bad one costs only its own curve. */
  if (parser->problem || hy_parser_is_word(parser, parser->block, "view"))
    return;
  if (parser->dialect == HY_DIALECT_MATLAB) {
    if (is_long && (are_all_between(chain, HY_OPERATOR_LT, HY_OPERATOR_GE) ||
                    are_all_between(chain, HY_OPERATOR_EQ, HY_OPERATOR_EQ)))
      warn(parser, node->span,
           _("as in MATLAB, this chain compares the first comparison's 0 or 1 with the next value; for each "
             "to hold, join them with “&&”, as in 0 <= x && x <= 1"));
  } else if (op == HY_OPERATOR_OR_ELSE || op == HY_OPERATOR_OR) {
    read_alternatives(parser, chain->operands);
  } else if (is_between(op, HY_OPERATOR_LT, HY_OPERATOR_NE)) {
    read_comparison(parser, node);
  } else if (is_between(op, HY_OPERATOR_ADD, HY_OPERATOR_SUBTRACT)) {
    read_sum(parser, chain);
  } else if (op >= HY_OPERATOR_MPOWER && is_long) {
    warn(parser, node->span, _("a^b^c is (a^b)^c, as in MATLAB; add parentheses to say which is meant"));
  }
  for (guint i = 0; i + 1 < chain->operands.count; i++)
    if (chain->operators[i] == HY_OPERATOR_MTIMES || chain->operators[i] == HY_OPERATOR_TIMES)
      hy_parser_settle_transpose(chain->operands.items[i]);
}

void hy_parser_check_percent(HyParser *parser) {
  guint start = hy_lex_skip_spaces(parser->text, parser->previous_end);

  if (parser->dialect == HY_DIALECT_MATLAB || parser->text[start] != '%' || parser->previous_end == 0)
    return;

  HySpan comment = {parser->source, start, hy_lex_skip_to_line_end(parser->text, start)};
  char first = parser->text[hy_lex_skip_spaces(parser->text, start + 1)];
  gboolean touches_number = g_ascii_isdigit(parser->text[start - 1]);
  g_autofree char *text = hy_span_text(comment);

  /* These are the only comments that nobody would write as one. */
  if (parser->dialect == HY_DIALECT_EXPRESSION ||
      (touches_number && g_regex_match_simple("^%(\\s*$|\\s+(%|in\\s*\\[))", text, 0, 0)) ||
      (g_ascii_isdigit(first) &&
       g_regex_match_simple("^%\\s*[\\d.]+\\s*([=~!<>]=|[<>])\\s*[\\d.]+\\s*($|%|&&|\\|\\|)", text, 0, 0)))
    hy_parser_fail(parser, comment,
                   _("“%%” starts a comment; write mod(a, b) for a remainder, and 0.05 for 5 percent"));
}
