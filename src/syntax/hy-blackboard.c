/* Where MATLAB and a blackboard read the same signs differently. A model and a typed expression get the
 * blackboard's meaning if there is just one. Otherwise the text is an error if nobody could mean what MATLAB
 * reads, and gets a warning if somebody could. A .m file keeps MATLAB's meanings. */
#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static void warn(HyParser *parser, HySpan span, const char *message) {
  if (!parser->problem && parser->warnings->len < HY_MAX_WARNINGS)
    g_ptr_array_add(parser->warnings, hy_diagnostic_new(HY_DIAGNOSTIC_WARNING, span, "%s", message));
}

/* A typed expression has no place for a warning. */
static void object(HyParser *parser, HySpan span, gboolean may_be_meant, const char *message) {
  if (may_be_meant && parser->dialect == HY_DIALECT_MODEL)
    warn(parser, span, message);
  else
    hy_parser_fail(parser, span, "%s", message);
}

static gboolean are_all_in(const HyAstChain *chain, HyOperatorGroups groups) {
  for (guint i = 0; i + 1 < chain->operands.count; i++)
    if (!hy_operator_is(chain->operators[i], groups))
      return FALSE;
  return TRUE;
}

static gboolean are_all_equations(const HyAstChain *chain) {
  for (guint i = 0; i + 1 < chain->operands.count; i++)
    if (chain->operators[i] != HY_OPERATOR_EQ)
      return FALSE;
  return TRUE;
}

static gboolean is_bare_unary(const HyAst *node, HyOperatorGroups groups) {
  return node->kind == HY_AST_UNARY && !node->is_parenthesized && hy_operator_is(node->unary.op, groups);
}

static gboolean is_chain_of(const HyAst *node, HyOperatorGroups groups) {
  return node->kind == HY_AST_CHAIN && hy_operator_is(node->chain.operators[0], groups);
}

/* NaN unless it is a number, with or without a minus. */
static double literal(const HyAst *node) {
  if (node->kind == HY_AST_UNARY && node->unary.op == HY_OPERATOR_NEGATE)
    return -literal(node->unary.operand);
  return node->kind == HY_AST_NUMBER ? node->number : NAN;
}

static gboolean is_literal(const HyAst *node) {
  return !isnan(literal(node));
}

/* A number that nobody writes for a truth value. */
static gboolean is_quantity(const HyAst *node) {
  return is_literal(node) && literal(node) != 0 && literal(node) != 1;
}

static gboolean is_name(const HyAst *node, const char *name) {
  return node->kind == HY_AST_NAME && strcmp(node->text, name) == 0;
}

/* The prime that `node` ends in after any signs, or NULL. */
static HyAst *open_prime(const HyAst *node) {
  while (node->kind == HY_AST_UNARY && hy_operator_is(node->unary.op, HY_GROUPS_PREFIX))
    node = node->unary.operand;
  return node->kind == HY_AST_UNARY && node->unary.place != HY_PRIME_SETTLED ? (HyAst *)node : NULL;
}

void hy_parser_place_prime(const HyAst *node, HyPrimePlace place) {
  HyAst *prime = open_prime(node);

  if (prime)
    prime->unary.place = place;
}

static gboolean note_name(const HyAst *node, gpointer names) {
  if (node->kind == HY_AST_NAME)
    g_hash_table_add(names, (gpointer)node->text);
  return TRUE;
}

/* A factor that comes again to its right, as in x' * P * x, is that of a quadratic form. */
static void read_product(const HyAstChain *chain) {
  g_autoptr(GHashTable) later = NULL;
  guint n_unseen = chain->operands.count;

  for (guint i = chain->operands.count - 1; i-- > 0;) {
    HyAst *prime = open_prime(chain->operands.items[i]);
    if (!prime || (chain->operators[i] != HY_OPERATOR_MTIMES && chain->operators[i] != HY_OPERATOR_TIMES))
      continue;
    if (!later)
      later = g_hash_table_new(g_str_hash, g_str_equal);
    while (n_unseen > i + 1)
      hy_ast_walk(chain->operands.items[--n_unseen], note_name, later);

    const HyAst *name = hy_ast_root_name(prime->unary.operand);
    prime->unary.place =
        !name || g_hash_table_contains(later, name->text) ? HY_PRIME_SETTLED : HY_PRIME_FACTOR;
  }
}

/* t >= 2j compares with a real part of 0, and not with twice the count of jumps. */
static gboolean refuse_imaginary(const HyAst *node, gpointer parser) {
  if (node->kind == HY_AST_IMAGINARY)
    hy_parser_fail(parser, node->span,
                   _("this number is imaginary, and cannot be ordered; for a product, write “*”, as in 2*j"));
  return node->kind == HY_AST_UNARY || is_chain_of(node, HY_GROUP_SUM | HY_GROUP_PRODUCT);
}

/* x > 0 == on compares a truth value, as it would in C. x == y == 0 and 0 < x == y are a blackboard's. */
static gboolean compares_truth_value(const HyAstChain *chain) {
  const HyAst *const *operands = chain->operands.items;

  return chain->operands.count == 3 && hy_operator_is(chain->operators[1], HY_GROUP_EQUALITY) &&
         !is_quantity(operands[2]) &&
         (is_name(operands[2], "true") || is_name(operands[2], "false") ||
          (!is_literal(operands[0]) &&
           (hy_operator_is(chain->operators[0], HY_GROUPS_ORDERING) || is_literal(operands[1]))));
}

/* Whether comparing a truth value with this number has the same outcome for 0 and for 1. */
static gboolean ignores_truth_value(HyOperator op, double number) {
  if (op == HY_OPERATOR_LT || op == HY_OPERATOR_GE)
    return number <= 0 || number > 1;
  if (op == HY_OPERATOR_LE || op == HY_OPERATOR_GT)
    return number < 0 || number >= 1;
  return number < 0 || number > 1 || (number > 0 && number < 1);
}

static gboolean is_list_of_numbers(const HyAst *node) {
  gboolean is_list = is_chain_of(node, HY_GROUPS_CONNECTIVE);

  for (guint i = 0; is_list && i < node->chain.operands.count; i++)
    is_list = is_literal(node->chain.operands.items[i]);
  return is_list;
}

static void object_to_number(HyParser *parser, const HyAst *number, gboolean may_be_meant) {
  object(parser, number->span, may_be_meant,
         _("a number alone is a truth value; repeat the comparison, as in q == 1 || q == 2"));
}

static void read_comparison(HyParser *parser, HyAst *node) {
  HyAstChain *chain = &node->chain;
  const HyAst *first = chain->operands.items[0], *second = chain->operands.items[1];
  gboolean orders = hy_operator_is(chain->operators[0], HY_GROUPS_ORDERING);

  chain->each_holds =
      chain->operands.count > 2 && (are_all_in(chain, HY_GROUP_LESS) || are_all_in(chain, HY_GROUP_GREATER));
  if (compares_truth_value(chain))
    warn(parser, node->span,
         _("this compares the first comparison's 0 or 1 with the last value; say so with parentheses, as in "
           "(x > 0) == on, or join two comparisons with “&&”"));
  else if (chain->operands.count > 2 && !chain->each_holds)
    hy_parser_fail(parser, node->span,
                   _("a chain has only “<” and “<=”, or only “>” and “>=”; join other comparisons with “&&”, "
                     "or put one in parentheses to compare its truth value"));

  gboolean is_decided = ignores_truth_value(chain->operators[0], literal(second));
  if (is_bare_unary(first, HY_GROUP_NEGATION) && (orders || is_decided))
    object(parser, first->span, !is_decided && !chain->each_holds,
           _("“~” negates only this, and not the comparison; add parentheses, as in ~(x > 0)"));
  if (is_list_of_numbers(second))
    object_to_number(parser, second, FALSE);
  if (orders)
    hy_ast_walk_list(chain->operands, refuse_imaginary, parser);
  for (guint i = 0; i < chain->operands.count; i++)
    hy_parser_place_prime(chain->operands.items[i], HY_PRIME_COMPARED);
}

static gboolean is_arithmetic(const HyAst *node) {
  return is_bare_unary(node, HY_GROUP_SIGN) || is_chain_of(node, HY_GROUPS_ARITHMETIC);
}

/* k|v|v and 2|x| + 1 are sound as “or”. */
static void read_bars(HyParser *parser, const HyAst *before, const HyAst *inner, const HyAst *after) {
  const char *text = parser->text;
  gboolean is_pointless = is_quantity(before) || is_quantity(after) ||
                          (inner->kind == HY_AST_NAME && is_name(after, inner->text));

  if (text[inner->span.start - 1] == '|' && text[inner->span.end] == '|' &&
      !is_chain_of(inner, HY_GROUPS_CONNECTIVE | HY_GROUPS_COMPARISON) &&
      (is_pointless || is_arithmetic(before) || is_arithmetic(after) ||
       hy_lex(text, after->span.start).kind == HY_TOKEN_OPERATOR))
    object(parser, inner->span, !is_pointless,
           _("a bar means “or”; for a size, write abs(x) or norm(x), with “*” before it"));
}

/* A “|| 1” may be there to switch a test off. */
static void read_connective(HyParser *parser, const HyAst *node) {
  HyAstList operands = node->chain.operands;
  gboolean is_or =
      node->chain.operators[0] == HY_OPERATOR_OR_ELSE || node->chain.operators[0] == HY_OPERATOR_OR;
  gboolean has_comparison = FALSE;

  for (guint i = 1; i < operands.count; i++) {
    const HyAst *before = operands.items[i - 1], *operand = operands.items[i];

    if (is_or && i + 1 < operands.count)
      read_bars(parser, before, operand, operands.items[i + 1]);
    has_comparison |= is_chain_of(before, HY_GROUP_EQUALITY) && !before->is_parenthesized;
    if (has_comparison && is_literal(operand))
      object_to_number(parser, operand, !is_quantity(operand));
  }
}

/* v⁺ - 1, v+ - 1 and v- - 1 are sound as sums with a signed term. */
static void read_sum(HyParser *parser, const HyAstChain *chain) {
  gboolean is_in_jump = parser->section == HY_AST_JUMP || parser->section == HY_AST_ZENO;

  for (guint i = 0; i + 1 < chain->operands.count; i++) {
    const HyAst *left = chain->operands.items[i];
    const char *sign = parser->text + left->span.end;
    gboolean is_raised = g_str_has_prefix(sign, "⁺");
    if (!is_raised && !(is_in_jump && (g_str_has_prefix(sign, "+ ") || g_str_has_prefix(sign, "- "))))
      continue;
    HyToken mark = hy_lex(parser->text, left->span.end), next = hy_lex(parser->text, mark.end);
    if (is_raised || (next.kind == HY_TOKEN_OPERATOR && hy_lex(parser->text, next.end).follows_space))
      object(parser, hy_parser_span(parser, mark), *sign == '-',
             *sign == '-'
                 ? _("this subtracts; a state's name alone is its value before the jump")
                 : _("the value after the jump cannot be read; keep it in a variable, and use that"));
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
    if (is_long && (are_all_in(chain, HY_GROUPS_ORDERING) || are_all_equations(chain)))
      warn(parser, node->span,
           _("as in MATLAB, this chain compares the first comparison's 0 or 1 with the next value; for each "
             "to hold, join them with “&&”, as in 0 <= x && x <= 1"));
  } else if (hy_operator_is(op, HY_GROUPS_CONNECTIVE)) {
    read_connective(parser, node);
  } else if (hy_operator_is(op, HY_GROUPS_COMPARISON)) {
    read_comparison(parser, node);
  } else if (hy_operator_is(op, HY_GROUP_SUM)) {
    read_sum(parser, chain);
  } else if (hy_operator_is(op, HY_GROUP_PRODUCT)) {
    read_product(chain);
  } else if (is_long) {
    warn(parser, node->span, _("a^b^c is (a^b)^c, as in MATLAB; add parentheses to say which is meant"));
  }
}

static gboolean matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, 0, 0);
}

void hy_parser_check_percent(HyParser *parser) {
  guint start = hy_lex_skip_spaces(parser->text, parser->previous_end);

  if (parser->dialect == HY_DIALECT_MATLAB || parser->text[start] != '%' || parser->previous_end == 0)
    return;

  HySpan comment = {parser->source, start, hy_lex_skip_to_line_end(parser->text, start)};
  g_autofree char *text = hy_span_text(comment);
  const char *end = parser->text + parser->previous_end;
  gboolean is_numeric = g_ascii_isdigit(parser->text[hy_lex_skip_spaces(parser->text, start + 1)]);
  gboolean follows_digit = g_ascii_isdigit(end[-1]);
  gboolean follows_clock = (end[-1] == 'j' || end[-1] == 't') && parser->previous_end > 1 &&
                           !g_ascii_isalnum(end[-2]) && end[-2] != '_';
  gboolean is_test = is_numeric && !follows_digit &&
                     matches("^%\\s*[\\d.]+\\s*([=~!<>]=|[<>])\\s*[\\d.]+\\s*($|%|&&|\\|\\|)", text);

  /* Nobody writes “2 == 0” as a comment, but the others may be one. */
  if (parser->dialect == HY_DIALECT_EXPRESSION || is_test ||
      (g_ascii_isdigit(parser->text[start - 1]) && matches("^%(\\s*$|\\s+(%|in\\s*\\[))", text)) ||
      (follows_clock && matches("^%\\s*[\\w.]+\\s*([=~!<>]=|[<>])", text)) ||
      (is_numeric && (follows_clock || end[-1] == ')') && matches("^%\\s*[\\d.]+\\s*;?\\s*$", text)))
    object(parser, comment, !is_test,
           _("“%” starts a comment; write mod(a, b) for a remainder, and 0.05 for 5 percent"));
}
