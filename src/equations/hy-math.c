#include "equations/hy-math.h"

#include <glib/gi18n-lib.h>

#include "syntax/hy-parse.h"

#define MAX_QUOTED 60

static HyTerm *operand(HyMath *math, const HyAst *node);

static HyTerm *parenthesized(HyTerm *term) {
  return hy_term_fenced(term, HY_FENCE_PARENTHESIS);
}

static HyTerm *prefixed(const char *sign, HyTerm *term) {
  return hy_term_append(hy_term_append(hy_term_new(), hy_term_upright(sign)), term);
}

static HyTerm *script(HyMath *math, HyAstList items) {
  gboolean was_in_script = math->in_script;
  math->in_script = TRUE;
  HyTerm *term = hy_math_list(math, items);
  math->in_script = was_in_script;
  return term;
}

/* A field goes by its last name, as its slider does. */
static const char *name_of(const HyAst *node) {
  return node->kind == HY_AST_NAME ? node->text : node->kind == HY_AST_FIELD ? node->field.name : NULL;
}

static gboolean is_variable(HyMath *math, const char *name) {
  if (name == NULL)
    return FALSE;
  guint n_dots;
  g_autofree char *stem = hy_name_without_dots(name, &n_dots);
  return g_hash_table_contains(math->variables, name) ||
         (stem != NULL && g_hash_table_contains(math->variables, stem));
}

static gboolean is_indexed(HyMath *math, const HyAst *node) {
  return (node->kind == HY_AST_APPLY || node->kind == HY_AST_BRACE) && node->apply.arguments.count > 0 &&
         is_variable(math, name_of(node->apply.base));
}

static HyTerm *variable(HyMath *math, const HyAst *node, HyTerm *power, HyMark mark) {
  if (is_indexed(math, node))
    return hy_math_name(name_of(node->apply.base), script(math, node->apply.arguments), power, mark);
  return hy_math_name(name_of(node), NULL, power, mark);
}

static gboolean is_rate(HyMath *math, const HyAst *node) {
  return node->kind == HY_AST_APPLY && node->apply.arguments.count == 1 &&
         g_strcmp0(name_of(node->apply.base), "der") == 0 && !is_variable(math, "der") &&
         !g_hash_table_contains(math->functions, "der");
}

/* The variable in der(h) or der(z(1)), which then gets a dot; else NULL. */
static const HyAst *rate_variable(HyMath *math, const HyAst *node) {
  if (!is_rate(math, node))
    return NULL;
  const HyAst *argument = node->apply.arguments.items[0];
  return is_variable(math, name_of(argument)) || is_indexed(math, argument) ? argument : NULL;
}

HyTerm *hy_math_target(HyMath *math, const HyAst *node, HyMark mark) {
  return name_of(node) != NULL || is_indexed(math, node) ? variable(math, node, NULL, mark)
                                                         : hy_math_expression(math, node);
}

static HyTerm *raised(HyMath *math, const HyAst *base, HyTerm *power) {
  if (is_variable(math, name_of(base)) || is_indexed(math, base))
    return variable(math, base, power, HY_MARK_NONE);
  if (rate_variable(math, base) != NULL)
    return variable(math, rate_variable(math, base), power, HY_MARK_DOT);
  HyTerm *term = hy_math_expression(math, base);
  gboolean is_closed = base->kind == HY_AST_MATRIX || base->kind == HY_AST_APPLY;
  /* d/dt (a + b)² would be the rate of the square. */
  if (is_closed ? term->is_raised || is_rate(math, base) : !term->is_word || term->is_raised)
    term = parenthesized(term);
  return hy_term_scripts(term, NULL, power);
}

static HyTerm *inverse(HyMath *math, const HyAst *matrix) {
  return raised(math, matrix, hy_math_number(-1, 0));
}

static gboolean is_chain_of(const HyAst *node, HyOperatorGroups groups) {
  return node->kind == HY_AST_CHAIN && hy_operator_is(node->chain.operators[0], groups);
}

static gboolean is_signed(const HyAst *node) {
  return node->kind == HY_AST_UNARY && hy_operator_is(node->unary.op, HY_GROUPS_PREFIX);
}

/* An operand after an operator: a − (−b). */
static HyTerm *later_operand(HyMath *math, const HyAst *node) {
  return is_signed(node) && node->unary.op != HY_OPERATOR_NOT ? parenthesized(hy_math_expression(math, node))
                                                              : operand(math, node);
}

static HyTerm *powers(HyMath *math, const HyAstChain *chain) {
  HyTerm *term = NULL;
  for (guint i = 1; i < chain->operands.count; i++) {
    HyTerm *power = script(math, (HyAstList){&chain->operands.items[i], 1});
    term = term == NULL ? raised(math, chain->operands.items[0], power)
                        : hy_term_scripts(parenthesized(term), NULL, power);
    if (math->budget <= 0)
      break;
  }
  return term;
}

static gboolean is_long_name(HyMath *math, const HyAst *node) {
  if (node->is_parenthesized && node->kind == HY_AST_CHAIN)
    return FALSE;
  if (node->kind == HY_AST_UNARY || is_chain_of(node, HY_GROUP_POWER))
    return is_long_name(math,
                        node->kind == HY_AST_UNARY ? node->unary.operand : node->chain.operands.items[0]);
  const char *name = name_of(is_indexed(math, node) ? node->apply.base : node);
  if (name == NULL)
    return FALSE;
  g_autoptr(HyTerm) term = hy_math_name(name, NULL, NULL, HY_MARK_NONE);
  const char *next = g_utf8_next_char(term->text->str);
  return g_unichar_isalnum(g_utf8_get_char(next));
}

static gboolean divides(HyOperator op) {
  return op == HY_OPERATOR_MRDIVIDE || op == HY_OPERATOR_RDIVIDE;
}

/* Factors stand side by side, unless they would then read as one name or number. */
static HyTerm *multiply(HyMath *math, HyTerm *left, const HyAstChain *chain, guint index) {
  const HyAst *before = chain->operands.items[index - 1], *node = chain->operands.items[index];
  HyTerm *right = later_operand(math, node);
  gboolean follows_fraction = index > 1 && divides(chain->operators[index - 2]);
  const char *sign = NULL;
  if (chain->operators[index - 1] == HY_OPERATOR_TIMES && before->kind != HY_AST_NUMBER &&
      node->kind != HY_AST_NUMBER)
    sign = "⊙";
  else if (g_ascii_isdigit(right->text->str[0]) || (!follows_fraction && is_long_name(math, before)) ||
           (is_long_name(math, node) && before->kind != HY_AST_NUMBER))
    sign = "·";
  if (sign != NULL)
    return hy_math_relate(left, sign, right);
  const char *gap = g_str_has_prefix(right->notation->str, "\\mathit") ? "\\," : " ";
  return hy_term_append(hy_term_append_space(hy_term_append(hy_term_new(), left), gap, " "), right);
}

/* A fraction of several lines is hard to read, so it may be wider. */
static HyTerm *in_fraction(HyMath *math, const HyAst *node) {
  double usual = math->wrap_width;
  math->wrap_width *= 2;
  HyTerm *term = hy_math_expression(math, node);
  math->wrap_width = usual;
  return term;
}

static HyTerm *product(HyMath *math, const HyAstChain *chain) {
  const HyAst *first = chain->operands.items[0];
  gboolean stacks = !math->in_script;
  gboolean negative = is_signed(first) && first->unary.op == HY_OPERATOR_NEGATE && !first->is_parenthesized;
  if (negative)
    first = first->unary.operand;
  HyTerm *term = chain->operators[0] == HY_OPERATOR_MLDIVIDE ? inverse(math, first)
                 : stacks && divides(chain->operators[0])    ? in_fraction(math, first)
                                                             : operand(math, first);
  for (guint i = 1; i < chain->operands.count; i++) {
    HyOperator op = chain->operators[i - 1];
    const HyAst *node = chain->operands.items[i];
    if (math->budget <= 0)
      return hy_math_relate(negative ? prefixed("−", term) : term, "⋯", NULL);
    if (divides(op) && stacks)
      term = hy_term_fraction(term, in_fraction(math, node));
    else if (divides(op))
      term = hy_math_relate(term, "/", later_operand(math, node));
    else if (op == HY_OPERATOR_LDIVIDE || (op == HY_OPERATOR_MLDIVIDE && i > 1))
      term = hy_math_phrase(i > 1 ? parenthesized(term) : term, hy_operator_text(op), operand(math, node));
    else
      term = multiply(math, !stacks && i > 1 && divides(chain->operators[i - 2]) ? parenthesized(term) : term,
                      chain, i);
  }
  return negative ? prefixed("−", term) : term;
}

static HyTerm *infix(HyTerm *left, HyOperator op, HyTerm *right) {
  static const char *const signs[] = {
      [HY_OPERATOR_LT] = "<", [HY_OPERATOR_LE] = "≤", [HY_OPERATOR_GT] = ">",  [HY_OPERATOR_GE] = "≥",
      [HY_OPERATOR_EQ] = "=", [HY_OPERATOR_NE] = "≠", [HY_OPERATOR_ADD] = "+", [HY_OPERATOR_SUBTRACT] = "−"};
  if (!hy_operator_is(op, HY_GROUPS_CONNECTIVE))
    return hy_math_relate(left, signs[op], right);
  gboolean is_or = op == HY_OPERATOR_OR || op == HY_OPERATOR_OR_ELSE;
  return hy_math_phrase(left, is_or ? C_("in a formula", "or") : C_("in a formula", "and"), right);
}

static HyTerm *term(HyMath *math, const HyAstChain *chain, guint index) {
  const HyAst *node = chain->operands.items[index];
  if (hy_operator_is(chain->operators[0], HY_GROUP_SUM))
    return index > 0 ? later_operand(math, node) : operand(math, node);
  /* ¬a > b would negate the comparison. */
  if (hy_operator_is(chain->operators[0], HY_GROUPS_COMPARISON))
    return index == 0 && node->kind == HY_AST_UNARY && node->unary.op == HY_OPERATOR_NOT
               ? parenthesized(hy_math_expression(math, node))
               : operand(math, node);
  /* Readers need not know that "and" binds tighter than "or". */
  HyTerm *term = hy_math_expression(math, node);
  return is_chain_of(node, HY_GROUPS_CONNECTIVE) ? parenthesized(term) : term;
}

static HyTerm *terms(HyMath *math, const HyAstChain *chain) {
  gboolean compares = hy_operator_is(chain->operators[0], HY_GROUPS_COMPARISON);
  g_autoptr(GPtrArray) lines = g_ptr_array_new();
  HyTerm *line = term(math, chain, 0);
  for (guint i = 1; i < chain->operands.count; i++) {
    gboolean gives_up = math->budget <= 0;
    HyTerm *next = gives_up ? hy_term_upright("⋯") : term(math, chain, i);
    if (compares && i > 1 && !chain->each_holds) /* in MATLAB, a < b < c compares a truth value with c */
      line = parenthesized(line);
    if (!compares && !math->in_script && line->width + next->width > math->wrap_width && line->width > 3)
      g_ptr_array_add(lines, g_steal_pointer(&line));
    line = infix(line, chain->operators[i - 1], next);
    if (gives_up)
      break;
  }
  if (lines->len == 0)
    return line;
  g_ptr_array_add(lines, line);
  return hy_term_grid(g_steal_pointer(&lines), 1, HY_GRID_LINES);
}

static HyTerm *unary(HyMath *math, const HyAst *node) {
  if (hy_operator_is(node->unary.op, HY_GROUP_TRANSPOSE))
    return raised(math, node->unary.operand, hy_term_upright("T"));
  HyTerm *term = later_operand(math, node->unary.operand);
  if (node->unary.op == HY_OPERATOR_NOT)
    return prefixed("¬", term);
  return prefixed(node->unary.op == HY_OPERATOR_NEGATE ? "−" : "+", term);
}

/* The item that is shown in this place; -1 for the dots. */
static int shown_item(guint place, guint count) {
  if (count <= HY_MATH_MAX_ITEMS || place < 3)
    return place;
  return place == 3 ? -1 : (int)count - 1;
}

static guint shown_count(guint count) {
  return count <= HY_MATH_MAX_ITEMS ? count : 5;
}

static void add_cells(HyMath *math, GPtrArray *cells, HyAstList row) {
  for (guint place = 0; place < shown_count(row.count); place++) {
    int item = shown_item(place, row.count);
    g_ptr_array_add(cells, item < 0 ? hy_term_upright("⋯") : hy_math_expression(math, row.items[item]));
  }
}

static HyTerm *matrix(HyMath *math, HyAstList rows) {
  guint columns = rows.count > 0 ? shown_count(rows.items[0]->list.count) : 1;
  gboolean ragged = FALSE;
  for (guint i = 1; i < rows.count; i++)
    ragged |= rows.items[i]->list.count != rows.items[0]->list.count;
  GPtrArray *cells = g_ptr_array_new();
  for (guint place = 0; place < shown_count(rows.count); place++) {
    int row = shown_item(place, rows.count);
    if (row < 0)
      for (guint column = 0; column < (ragged ? 1 : columns); column++)
        g_ptr_array_add(cells, hy_term_upright("⋮"));
    else if (ragged)
      g_ptr_array_add(cells, hy_math_list(math, rows.items[row]->list));
    else
      add_cells(math, cells, rows.items[row]->list);
  }
  return hy_term_grid(cells, ragged ? 1 : columns, HY_GRID_MATRIX);
}

HyTerm *hy_math_list(HyMath *math, HyAstList list) {
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  add_cells(math, items, list);
  HyTerm *row = hy_term_new();
  for (guint i = 0; i < items->len; i++)
    hy_math_add_item(row, items->pdata[i]);
  return row;
}

/* The functions of one argument that have a notation of their own; else NULL. */
static HyTerm *notation(HyMath *math, const char *name, HyAstList arguments) {
  static const struct {
    const char *name;
    HyFence fence;
  } fenced[] = {{"abs", HY_FENCE_BAR},
                {"norm", HY_FENCE_DOUBLE_BAR},
                {"floor", HY_FENCE_FLOOR},
                {"ceil", HY_FENCE_CEILING}};
  const HyAst *argument = arguments.items[0];
  for (guint i = 0; i < G_N_ELEMENTS(fenced); i++)
    if (g_str_equal(name, fenced[i].name))
      return hy_term_fenced(hy_math_expression(math, argument), fenced[i].fence);
  if (g_str_equal(name, "der")) {
    HyTerm *dt = hy_term_append(hy_term_append(hy_term_new(), hy_term_upright("d")),
                                hy_math_name("t", NULL, NULL, HY_MARK_NONE));
    return hy_math_apply(hy_term_fraction(hy_term_upright("d"), dt), hy_math_expression(math, argument));
  }
  if (g_str_equal(name, "after"))
    return is_variable(math, name_of(argument)) || is_indexed(math, argument)
               ? variable(math, argument, NULL, HY_MARK_PLUS)
               : hy_term_scripts(parenthesized(hy_math_expression(math, argument)), NULL,
                                 hy_term_upright("+"));
  if (g_str_equal(name, "sqrt"))
    return hy_term_root(hy_math_expression(math, argument));
  if (g_str_equal(name, "inv"))
    return inverse(math, argument);
  if (g_str_equal(name, "eye"))
    return hy_math_name("I", script(math, arguments), NULL, HY_MARK_NONE);
  if ((g_str_equal(name, "exp") || g_str_equal(name, "expm")) && !math->in_script &&
      argument->span.end - argument->span.start <= 24)
    return hy_term_scripts(hy_term_upright("e"), NULL, script(math, arguments));
  return NULL;
}

static HyTerm *function_name(HyMath *math, const char *name, gboolean is_called) {
  static const char *const spellings[][2] = {{"log", "ln"},      {"sign", "sgn"},    {"asin", "arcsin"},
                                             {"acos", "arccos"}, {"atan", "arctan"}, {"pi", "π"},
                                             {"Inf", "∞"},       {"inf", "∞"},       {"trace", "tr"}};
  if (g_hash_table_contains(math->functions, name) || g_utf8_strlen(name, -1) == 1)
    return hy_math_name(name, NULL, NULL, HY_MARK_NONE);
  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++)
    if (g_str_equal(name, spellings[i][0]))
      name = spellings[i][1];
  return is_called && g_ascii_isalpha(name[0]) ? hy_term_operator(name) : hy_term_upright(name);
}

/* noise(h, 'uniform') is a signal of t, with h and its law below. NULL for any other call. */
static HyTerm *noise(HyMath *math, const char *name, HyAstList arguments) {
  if (g_strcmp0(name, "noise") != 0 || g_hash_table_contains(math->functions, name) || arguments.count == 0)
    return NULL;
  HyTerm *below = script(math, (HyAstList){arguments.items, 1});
  for (guint i = 1; i < arguments.count; i++) {
    const HyAst *law = arguments.items[i];
    hy_math_add_item(below, law->kind == HY_AST_CHARS || law->kind == HY_AST_STRING
                                ? hy_term_upright(law->text)
                                : hy_math_expression(math, law));
  }
  return hy_math_apply(hy_term_scripts(hy_term_operator(name), below, NULL),
                       hy_math_name("t", NULL, NULL, HY_MARK_NONE));
}

static HyTerm *call(HyMath *math, const HyAst *node) {
  const char *name = name_of(node->apply.base);
  HyAstList arguments = node->apply.arguments;
  if (rate_variable(math, node) != NULL)
    return variable(math, rate_variable(math, node), NULL, HY_MARK_DOT);
  HyTerm *signal = noise(math, name, arguments);
  if (signal != NULL)
    return signal;
  if (name != NULL && arguments.count == 1 && !g_hash_table_contains(math->functions, name)) {
    HyTerm *term = notation(math, name, arguments);
    if (term != NULL)
      return term;
  }
  return hy_math_apply(name != NULL ? function_name(math, name, TRUE) : operand(math, node->apply.base),
                       hy_math_list(math, arguments));
}

static HyTerm *range(HyMath *math, const HyAst *node) {
  HyTerm *term = operand(math, node->range.first);
  if (node->range.step != NULL)
    term = hy_math_relate(term, ":", operand(math, node->range.step));
  return hy_math_relate(term, ":", operand(math, node->range.last));
}

/* Of hy_build_cases(). */
static HyTerm *cases(HyMath *math, HyAstList clauses) {
  GPtrArray *cells = g_ptr_array_new();
  for (guint i = 0; i < clauses.count; i++) {
    const HyAst *clause = clauses.items[i];
    g_ptr_array_add(cells, hy_math_right_side(math, clause->clause.body.items[0]));
    g_ptr_array_add(cells, clause->clause.test == NULL
                               ? hy_term_upright(C_("in a formula", "otherwise"))
                               : hy_math_phrase(NULL, C_("in a formula", "if"),
                                                hy_math_expression(math, clause->clause.test)));
  }
  return hy_term_grid(cells, 2, HY_GRID_CASES);
}

static HyTerm *as_written(const HyAst *node) {
  g_autofree char *text = hy_span_text(node->span);
  if (g_utf8_strlen(text, -1) <= MAX_QUOTED)
    return hy_term_upright(text);
  g_autofree char *start = g_utf8_substring(text, 0, MAX_QUOTED);
  return hy_math_relate(hy_term_upright(start), "⋯", NULL);
}

HyTerm *hy_math_expression(HyMath *math, const HyAst *node) {
  if (math->budget-- <= 0)
    return hy_term_upright("⋯");
  switch (node->kind) {
  case HY_AST_NUMBER:
    return hy_math_number(node->number, 0);
  case HY_AST_NAME:
    if (g_hash_table_contains(math->values, node->text))
      return hy_math_value_name(node->text);
    return is_variable(math, node->text) ? variable(math, node, NULL, HY_MARK_NONE)
                                         : function_name(math, node->text, FALSE);
  case HY_AST_FIELD:
    return variable(math, node, NULL, HY_MARK_NONE);
  case HY_AST_UNARY:
    return unary(math, node);
  case HY_AST_CHAIN:
    if (is_chain_of(node, HY_GROUP_POWER))
      return powers(math, &node->chain);
    return is_chain_of(node, HY_GROUP_PRODUCT) ? product(math, &node->chain) : terms(math, &node->chain);
  case HY_AST_RANGE:
    return range(math, node);
  case HY_AST_MATRIX:
    return matrix(math, node->list);
  case HY_AST_APPLY:
  case HY_AST_BRACE:
    return is_indexed(math, node) ? variable(math, node, NULL, HY_MARK_NONE) : call(math, node);
  case HY_AST_LAMBDA:
    return hy_math_relate(parenthesized(hy_math_list(math, node->lambda.inputs)), "↦",
                          hy_math_expression(math, node->lambda.body));
  case HY_AST_IF:
    return cases(math, node->choice.clauses);
  default:
    return as_written(node);
  }
}

/* With the author's parentheses, but for those that a fraction's rule makes needless. */
static HyTerm *operand(HyMath *math, const HyAst *node) {
  HyTerm *term = hy_math_expression(math, node);
  gboolean is_compound = node->kind == HY_AST_CHAIN || node->kind == HY_AST_RANGE ||
                         node->kind == HY_AST_LAMBDA || is_signed(node);
  gboolean is_fraction = node->kind == HY_AST_CHAIN && !math->in_script &&
                         divides(node->chain.operators[node->chain.operands.count - 2]) &&
                         !is_signed(node->chain.operands.items[0]);
  return (node->is_parenthesized && is_compound && !is_fraction) || node->kind == HY_AST_IF
             ? parenthesized(term)
             : term;
}

HyTerm *hy_math_right_side(HyMath *math, const HyAst *node) {
  HyTerm *term = hy_math_expression(math, node);
  return is_chain_of(node, HY_GROUPS_CONNECTIVE | HY_GROUPS_COMPARISON) ? parenthesized(term) : term;
}
