/* Statements of one line: expressions, assignments and commands; and getting past one that does not parse. */
#include "syntax/hy-habit.h"
#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_UNPARSED_STATEMENTS 1000

/* MATLAB's rule: a name, a space, and then something that does not look like the rest of an expression. */
static gboolean is_command(const HyParser *parser) {
  HyToken next = hy_parser_peek(parser);

  if (!hy_parser_at(parser, HY_TOKEN_NAME) || !next.follows_space || hy_token_ends_statement(next))
    return FALSE;
  if (next.kind == HY_TOKEN_OPERATOR || next.kind == HY_TOKEN_COLON) {
    HyToken after = hy_lex(parser->text, next.end);
    return !after.follows_space && after.kind != HY_TOKEN_ASSIGN;
  }
  return next.kind != HY_TOKEN_ASSIGN && next.kind != HY_TOKEN_OPEN_PAREN && next.kind != HY_TOKEN_OPEN_BRACE;
}

static const HyAst *parse_command_word(HyParser *parser) {
  g_autoptr(GString) word = g_string_new(NULL);
  const char *text = parser->text;
  guint start = parser->token.start;
  guint end = start;

  while (!strchr(" \t\r\n;,%", text[end])) {
    if (text[end] != '\'' && text[end] != '"') {
      g_string_append_c(word, text[end++]);
      continue;
    }
    end = hy_lex_string(text, hy_lex(text, end), word);
    if (end == 0)
      break;
  }
  if (end <= start)
    return hy_parser_unexpected(parser, _("the statement should end here"));
  hy_parser_seek(parser, end);
  return hy_parser_node(parser, start, (HyAst){HY_AST_CHARS, .text = hy_parser_keep_text(parser, word->str)});
}

static const HyAst *parse_command(HyParser *parser) {
  const HyAst *name = hy_parser_name(parser);
  guint mark = parser->pending->len;

  while (!hy_token_ends_statement(parser->token)) {
    /* `x y = 1` is a slip, and taking it for a command would hide that y is not set. */
    if (hy_parser_at(parser, HY_TOKEN_ASSIGN))
      hy_parser_unexpected(parser, _("only a variable, or a part of one, can be assigned to"));
    hy_parser_push(parser, parse_command_word(parser));
  }
  return hy_parser_node(parser, name->span.start,
                        (HyAst){HY_AST_APPLY, .apply = {name, hy_parser_pop_list(parser, mark)}});
}

static const HyAst *finish_assignment(HyParser *parser, guint start, HyAstKind kind, HyAstList targets) {
  hy_parser_advance(parser);
  const HyAst *value = hy_parser_expression(parser);

  return hy_parser_node(parser, start, (HyAst){kind, .assign = {targets, value}});
}

static gboolean is_transpose(const HyAst *node) {
  return node->kind == HY_AST_UNARY && node->unary.op == HY_OPERATOR_TRANSPOSE;
}

/* x' = ... or x+ = ..., at the equals sign. */
static const HyAst *parse_update(HyParser *parser, const HyAst *target, HyAstKind kind) {
  HySpan span = {parser->source, target->span.start, parser->previous_end};
  const HyAst *name = target->kind == HY_AST_APPLY ? target->apply.base : target;
  g_autofree char *text = hy_span_text(target->span);
  gboolean is_in_jump = parser->section == HY_AST_JUMP || parser->section == HY_AST_ZENO;

  if (is_transpose(target))
    return hy_parser_fail(parser, span,
                          _("only first derivatives can be given; add a state for the rate, as in x' = v and "
                            "v' = …"));
  if (name->kind != HY_AST_NAME)
    return hy_parser_fail(parser, span, _("only a state, or some of its elements, can stand here"));
  if (kind == HY_AST_DERIVATIVE && is_in_jump)
    return hy_parser_fail(parser, span,
                          _("%s' is a derivative, and belongs in a flow block; for the value after the jump, "
                            "write %s+ = …"),
                          text, text);
  if (kind == HY_AST_DERIVATIVE && parser->section != HY_AST_FLOW)
    return hy_parser_fail(parser, span, _("%s' is a derivative, and belongs between “flow” and “end”"), text);
  if (kind == HY_AST_NEXT && parser->section == HY_AST_FLOW)
    return hy_parser_fail(parser, span,
                          _("%s+ is the value after a jump, and belongs in a jump block; for the derivative, "
                            "write %s' = …"),
                          text, text);
  if (kind == HY_AST_NEXT && !is_in_jump)
    return hy_parser_fail(parser, span,
                          _("%s+ is the value after a jump, and belongs between “jump” and “end”"), text);
  return finish_assignment(parser, span.start, kind, hy_parser_list_of(parser, target));
}

static void check_target(HyParser *parser, const HyAst *target) {
  if (hy_ast_root_name(target))
    return;
  if (target->kind == HY_AST_APPLY && is_transpose(target->apply.base))
    hy_parser_fail(parser, target->span, _("the index goes before the prime, as in x(1)' = …"));
  else if (target->kind == HY_AST_CHAIN && parser->section == HY_AST_FLOW)
    hy_parser_fail(parser, target->span,
                   _("the derivative must stand alone to the left of “=”, as in x' = …"));
  else if (target->kind == HY_AST_CHAIN && (parser->section == HY_AST_JUMP || parser->section == HY_AST_ZENO))
    hy_parser_fail(parser, target->span,
                   _("the new value must stand alone to the left of “=”, as in x+ = … or x(1)+ = …"));
  else
    hy_parser_fail(parser, target->span, _("only a variable, or a part of one, can be assigned to"));
}

static const HyAst *parse_assignment(HyParser *parser, const HyAst *left) {
  if (is_transpose(left) && parser->dialect == HY_DIALECT_MODEL)
    return parse_update(parser, left->unary.operand, HY_AST_DERIVATIVE);

  gboolean is_list = left->kind == HY_AST_MATRIX && left->list.count == 1;
  HyAstList targets = is_list ? left->list.items[0]->list : hy_parser_list_of(parser, left);

  for (guint i = 0; i < targets.count; i++) {
    if (targets.items[i]->kind == HY_AST_IGNORE)
      parser->n_ignores--;
    else
      check_target(parser, targets.items[i]);
  }
  return finish_assignment(parser, left->span.start, HY_AST_ASSIGN, targets);
}

/* target = target op operand */
static const HyAst *make_update(HyParser *parser, guint start, const HyAst *target, HyOperator op,
                                const HyAst *operand) {
  const HyAst *operands[] = {target, operand};
  HyAstChain chain = {{hy_parser_keep(parser, operands, sizeof operands), 2},
                      hy_parser_keep(parser, &op, sizeof op)};
  const HyAst *value = hy_parser_node(parser, start, (HyAst){HY_AST_CHAIN, .chain = chain});

  return hy_parser_node(parser, start,
                        (HyAst){HY_AST_ASSIGN, .assign = {hy_parser_list_of(parser, target), value}});
}

/* Octave's a += b. */
static const HyAst *parse_operator_assignment(HyParser *parser, const HyAst *target, HyOperator op) {
  check_target(parser, target);
  hy_parser_advance(parser);
  return make_update(parser, target->span.start, target, op, hy_parser_expression(parser));
}

static gboolean is_doubled_sign(const HyParser *parser, HyToken token) {
  return g_str_has_prefix(parser->text + token.start, "++") ||
         g_str_has_prefix(parser->text + token.start, "--");
}

/* Octave's n++ or ++n as a whole statement; NULL for any other. */
static const HyAst *parse_increment(HyParser *parser) {
  HyToken first = parser->token;
  gboolean is_prefix = first.kind != HY_TOKEN_NAME;
  HyToken sign = is_prefix ? first : hy_parser_peek(parser);

  if (!is_doubled_sign(parser, sign))
    return NULL;

  HyToken name = is_prefix ? hy_lex(parser->text, sign.end + 1) : first;
  guint end = is_prefix ? name.end : sign.end + 1;
  if (name.kind != HY_TOKEN_NAME || !hy_token_ends_statement(hy_lex(parser->text, end)))
    return NULL;

  hy_parser_seek(parser, name.start);
  const HyAst *target = hy_parser_name(parser);
  hy_parser_seek(parser, end);
  return make_update(parser, first.start, target, sign.op,
                     hy_parser_node(parser, sign.start, (HyAst){HY_AST_NUMBER, .number = 1}));
}

/* The declarations above are still among the pending items. */
static gboolean names_state(const HyParser *parser, const HyAst *target) {
  const HyAst *name = hy_ast_root_name(target);

  for (guint i = 0; name && i < parser->pending->len; i++) {
    const HyAst *item = parser->pending->pdata[i];
    if (item && item->kind == HY_AST_STATE && strcmp(item->declaration.name->text, name->text) == 0)
      return TRUE;
  }
  return FALSE;
}

/* At an operator that an equals sign follows. */
static const HyAst *parse_marked_assignment(HyParser *parser, const HyAst *target) {
  HyToken mark = hy_parser_advance(parser);
  HySpan span = {parser->source, mark.start, parser->token.end};
  const char *op = hy_operator_text(mark.op);
  gboolean is_superscript = mark.end - mark.start > 1;

  if (!hy_parser_at(parser, HY_TOKEN_ASSIGN))
    return hy_parser_unexpected(parser, _("a value is needed"));
  if (parser->dialect == HY_DIALECT_MATLAB && !parser->token.follows_space)
    return parse_operator_assignment(parser, target, mark.op);
  if (parser->dialect == HY_DIALECT_MATLAB)
    return hy_parser_unexpected(parser, _("a value is needed"));
  if (mark.op == HY_OPERATOR_ADD && (parser->token.follows_space || is_superscript))
    return parse_update(parser, target, HY_AST_NEXT);

  g_autofree char *name = hy_span_text(target->span);
  gboolean is_state = names_state(parser, target);
  if (is_state && parser->section == HY_AST_FLOW)
    return hy_parser_fail(
        parser, span, _("there is no “%s=”; write %s' = … for the derivative, or %s+ = … in a jump block"),
        op, name, name);
  if (!is_state || parser->section == HY_AST_FUNCTION)
    return hy_parser_fail(parser, span, _("there is no “%s=”; write %s = %s %s …"), op, name, name, op);
  return hy_parser_fail(
      parser, span,
      _("there is no “%s=”; write %s+ = … for the value after the jump, or %s+ = %s %s … to "
        "start from the value before it"),
      op, name, name, name, op);
}

/* Two names in a row are most likely a declaration whose first word is misspelled. */
static void check_first_word(HyParser *parser, const HyAst *left) {
  if (left->kind != HY_AST_NAME || !hy_parser_at(parser, HY_TOKEN_NAME))
    return;

  const char *nearest = hy_parser_nearest_declaration(left->text);
  const char *advice = hy_advise_on_command(left->text);
  if (strcmp(left->text, "when") == 0)
    hy_parser_fail(parser, left->span, _("“when” goes on the same line as its “flow”, “jump” or “zeno”"));
  else if (advice)
    hy_parser_fail(parser, left->span, _("“%s” does not belong in a model. %s"), left->text, advice);
  else if (nearest)
    hy_parser_fail(parser, left->span, _("“%s” does not start a statement; did you mean “%s”?"), left->text,
                   nearest);
  else if (parser->block.kind == HY_TOKEN_EOF)
    hy_parser_fail(parser, left->span,
                   _("“%s” does not start a statement; a declaration starts with param, state, flow, jump, "
                     "output, assert or option"),
                   left->text);
}

/* A value that goes nowhere was meant to be part of something else, so the model is not what was meant. */
static void check_has_effect(HyParser *parser, const HyAst *value) {
  guint start = value->span.start;

  if (!hy_token_ends_statement(parser->token) && !hy_token_is_keyword(parser->token))
    return;
  if (value->kind == HY_AST_NAME) {
    static const char *const words[] = {"flow", "jump", "zeno", "scene", "view", "else", "end"};
    for (guint i = 0; i < G_N_ELEMENTS(words); i++)
      if (g_ascii_strcasecmp(value->text, words[i]) == 0)
        hy_parser_fail(parser, value->span, _("write “%s” in lower case"), words[i]);
  } else if (start > 1 && parser->text[start - 1] == ',' && g_ascii_isdigit(parser->text[start - 2]) &&
             g_ascii_isdigit(parser->text[start])) {
    hy_parser_fail(parser, (HySpan){parser->source, start - 1, start},
                   _("this comma ends the statement; write a fraction with a point, as in 9.81, and a vector "
                     "in brackets, as in [1, 0]"));
  } else if (value->kind == HY_AST_CHAIN && value->chain.operators[0] == HY_OPERATOR_EQ) {
    hy_parser_fail(parser, value->span,
                   _("“==” only compares, so this line does nothing; to give a value, write “=”"));
  } else if (!hy_ast_root_name(value)) {
    hy_parser_fail(
        parser, value->span,
        _("this value is not used; assign it, or end the line above with “...” if it goes on here"));
  }
}

const HyAst *hy_parser_simple_statement(HyParser *parser) {
  guint start = parser->token.start;
  gboolean is_matlab = parser->dialect == HY_DIALECT_MATLAB;
  const HyAst *increment = is_matlab ? parse_increment(parser) : NULL;

  if (increment)
    return increment;
  /* Skipping only this line would run the loop's body once, and give another model without a word. */
  if (hy_parser_is_word(parser, parser->token, "do") && hy_token_ends_statement(hy_parser_peek(parser))) {
    parser->is_fatal = TRUE;
    return hy_parser_fail(parser, hy_parser_span(parser, parser->token),
                          _("“do … until” is not supported; write the loop with “while”"));
  }

  const HyAst *left = is_matlab && is_command(parser) ? parse_command(parser) : hy_parser_expression(parser);

  if (hy_parser_at(parser, HY_TOKEN_ASSIGN))
    return parse_assignment(parser, left);
  if (hy_parser_at(parser, HY_TOKEN_OPERATOR))
    return parse_marked_assignment(parser, left);
  if (!is_matlab) {
    check_first_word(parser, left);
    check_has_effect(parser, left);
  }
  return hy_parser_node(parser, start, (HyAst){HY_AST_EXPRESSION, .value = left});
}

/* The token that ends the statement. A bracket that is never closed holds only to the end of its line. */
static HyToken find_statement_end(const HyParser *parser, HyToken token) {
  HyToken line_end = {HY_TOKEN_EOF};
  guint parens = 0;
  guint lists = 0;

  for (;; token = hy_parser_skim(parser, token)) {
    gboolean is_code = token.kind == HY_TOKEN_EOF || token.kind == HY_TOKEN_ASSIGN ||
                       lists > HY_MAX_NESTING || (hy_token_is_keyword(token) && parens == 0);

    if (is_code && line_end.kind == HY_TOKEN_NEWLINE)
      return line_end;
    if (token.kind == HY_TOKEN_EOF || (token.kind == HY_TOKEN_NEWLINE && lists == 0) ||
        (hy_token_ends_statement(token) && parens + lists == 0))
      return token;
    if (token.kind == HY_TOKEN_NEWLINE && line_end.kind == HY_TOKEN_EOF)
      line_end = token;

    guint *depth = token.kind == HY_TOKEN_OPEN_PAREN || token.kind == HY_TOKEN_CLOSE_PAREN ? &parens : &lists;
    if (hy_token_opens(token))
      ++*depth;
    else if (hy_token_closes(token) && *depth > 0)
      --*depth;
  }
}

/* The variables to the left of the first equals sign, so that they are not taken to keep their old values. */
static HyAstList guess_targets(HyParser *parser, HyToken token, guint end) {
  guint mark = parser->pending->len;
  gboolean is_field = FALSE;
  int depth = token.kind == HY_TOKEN_OPEN_BRACKET ? -1 : 0;

  for (; token.start < end; token = hy_parser_skim(parser, token)) {
    if (token.kind == HY_TOKEN_ASSIGN && depth <= 0)
      return hy_parser_pop_list(parser, mark);
    if (token.kind == HY_TOKEN_NAME && depth <= 0 && !is_field) {
      hy_parser_seek(parser, token.start);
      hy_parser_push(parser, hy_parser_name(parser));
    }
    depth += hy_token_opens(token) - hy_token_closes(token);
    is_field = token.kind == HY_TOKEN_DOT;
  }
  g_ptr_array_set_size(parser->pending, mark);
  return (HyAstList){0};
}

const HyAst *hy_parser_recover(HyParser *parser, HyToken first) {
  if (!parser->is_fatal && ++parser->n_errors > MAX_UNPARSED_STATEMENTS) {
    hy_diagnostic_add_note(parser->problem, (HySpan){0},
                           _("too many statements cannot be read: the limit is %d. Is this a MATLAB file?"),
                           MAX_UNPARSED_STATEMENTS);
    parser->is_fatal = TRUE;
  }
  if (parser->is_fatal)
    return hy_parser_unexpected(parser, "");

  const HyDiagnostic *diagnostic = hy_parser_keep_problem(parser);
  if (hy_token_is_quote(first))
    first = hy_parser_skim(parser, (HyToken){.end = first.start});

  guint end = find_statement_end(parser, first).start;
  HyAstList targets = guess_targets(parser, first, end);

  parser->n_ignores = 0;
  hy_parser_seek(parser, end);
  return hy_parser_node(parser, first.start, (HyAst){HY_AST_ERROR, .error = {diagnostic, targets}});
}
