/* The statements that a model has beyond MATLAB's. Their words are keywords only where MATLAB could make
 * nothing of the line, so all of them remain free as names. */
#include "base/hy-suggest.h"
#include "syntax/hy-comment.h"
#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* In bytes: a longer value is not repeated in a message. */
#define LONGEST_QUOTED_VALUE 200

/* What must follow a word for it to start a declaration. */
typedef enum {
  BEFORE_NAME = 1 << 0,
  BEFORE_NOTHING = 1 << 1,
  BEFORE_STRING = 1 << 2,
  BEFORE_POINT = 1 << 3,
} Context;

typedef struct {
  const char *word;
  HyAstKind kind;
  Context context;
  const HyAst *(*parse)(HyParser *parser, HyAstKind kind);
} Form;

static const Form *find_form(const HyParser *parser);

static const HyAst *parse_value(HyParser *parser) {
  if (!hy_parser_accept(parser, HY_TOKEN_ASSIGN))
    return hy_parser_unexpected(parser, _("“=” and a value should follow the name"));
  return hy_parser_expression(parser);
}

/* NULL if there is none. */
static const HyAst *parse_slider_range(HyParser *parser) {
  const char *form = _("a slider's range is written as in “param k = 1 in [0, 5]”");

  if (hy_parser_at(parser, HY_TOKEN_OPEN_BRACKET) && parser->token.follows_space)
    return hy_parser_unexpected(parser, form);
  if (!hy_parser_accept_word(parser, "in"))
    return NULL;

  gboolean is_in_brackets =
      hy_parser_at(parser, HY_TOKEN_OPEN_BRACKET) || hy_parser_at(parser, HY_TOKEN_OPEN_BRACE);
  const HyAst *range = hy_parser_expression(parser);
  hy_parser_end_statement(parser);
  if (!is_in_brackets)
    hy_diagnostic_add_note(parser->problem, (HySpan){0}, "%s", form);
  return range;
}

static const HyAst *parse_variable(HyParser *parser, HyAstKind kind) {
  guint start = hy_parser_advance(parser).start;
  HyAstDeclaration declaration = {hy_parser_name(parser)};

  if (hy_parser_is_word(parser, parser->token, "in"))
    hy_parser_fail(parser, hy_parser_span(parser, parser->token),
                   _("a value comes before the range, as in “param k = 1 in [0, 5]”"));
  declaration.value = parse_value(parser);
  if (kind == HY_AST_OUTPUT)
    hy_parser_place_prime(declaration.value, HY_PRIME_WHOLE);
  if (kind == HY_AST_PARAM || kind == HY_AST_STATE)
    declaration.range = parse_slider_range(parser);

  g_autofree char *label = hy_comment_after(parser->text, parser->previous_end);
  declaration.label = hy_parser_keep_text(parser, label);
  return hy_parser_node(parser, start, (HyAst){kind, .declaration = declaration});
}

static const HyAst *parse_set(HyParser *parser, HyAstKind kind) {
  guint start = hy_parser_advance(parser).start;
  const HyAst *target = hy_parser_expression(parser);

  if ((target->kind == HY_AST_APPLY ? target->apply.base : target)->kind != HY_AST_NAME)
    hy_parser_fail(parser, target->span,
                   _("only a parameter or a state, or some of its elements, can be set"));

  const HyAst *value = parse_value(parser);
  return hy_parser_node(parser, start, (HyAst){kind, .assign = {hy_parser_list_of(parser, target), value}});
}

static const HyAst *parse_assertion(HyParser *parser, HyAstKind kind) {
  guint start = hy_parser_advance(parser).start;
  HyAstAssertion assertion = {hy_parser_expression(parser)};

  if (hy_token_ends_statement(parser->token))
    return hy_parser_node(parser, start, (HyAst){HY_AST_CLAIM, .value = assertion.point});
  assertion.is_negated = hy_parser_accept_word(parser, "not");
  gboolean has_in = hy_parser_accept_word(parser, "in");
  assertion.is_jump_set = hy_parser_accept_word(parser, "D");
  if (!has_in || !(assertion.is_jump_set || hy_parser_accept_word(parser, "C")))
    hy_parser_unexpected(parser, _("“in C”, “in D”, “not in C” or “not in D” should follow the point"));
  if (hy_parser_accept_word(parser, "at")) {
    assertion.t = hy_parser_expression(parser);
    if (!hy_parser_accept(parser, HY_TOKEN_COMMA))
      hy_parser_unexpected(parser, _("both t and j should follow “at”, as in “at 2.5, 0”"));
    assertion.j = hy_parser_expression(parser);
  }
  return hy_parser_node(parser, start, (HyAst){kind, .assertion = assertion});
}

static const HyAst *parse_stop(HyParser *parser, HyAstKind kind) {
  const char *form = _("a stop has a label and a condition, as in “stop fell when h <= 0”");
  guint start = hy_parser_advance(parser).start;
  HyAstBlock block = {0};

  if (hy_parser_is_word(parser, parser->token, "when"))
    hy_parser_fail(parser, hy_parser_span(parser, parser->token), "%s", form);
  block.label = hy_parser_name(parser)->text;
  if (!hy_parser_accept_word(parser, "when"))
    hy_parser_unexpected(parser, form);
  block.condition = hy_parser_expression(parser);
  return hy_parser_node(parser, start, (HyAst){kind, .block = hy_parser_keep(parser, &block, sizeof block)});
}

static const HyAst *parse_measure(HyParser *parser, HyAstKind kind) {
  guint start = hy_parser_advance(parser).start;
  HyAst node = {kind, .measure = {hy_parser_name(parser)}};

  if (!hy_parser_accept(parser, HY_TOKEN_ASSIGN) || !hy_parser_is_word(parser, hy_parser_peek(parser), "of"))
    hy_parser_fail(
        parser, hy_parser_span(parser, parser->token),
        _("a measure is the max, min, mean, integral, last or time of something, as in “peak = max "
          "of abs(v)”"));
  node.measure.aggregate = hy_parser_name(parser);
  hy_parser_advance(parser);
  node.measure.value = hy_parser_expression(parser);
  hy_parser_place_prime(node.measure.value, HY_PRIME_WHOLE);

  g_autofree char *label = hy_comment_after(parser->text, parser->previous_end);
  node.measure.label = hy_parser_keep_text(parser, label);
  return hy_parser_node(parser, start, node);
}

static const HyAst *parse_group(HyParser *parser, HyAstKind kind) {
  guint start = hy_parser_advance(parser).start;
  const char *name = hy_parser_string(parser)->text;

  return hy_parser_node(parser, start, (HyAst){kind, .text = name});
}

static const HyAst *parse_use(HyParser *parser, HyAstKind kind) {
  guint start = hy_parser_advance(parser).start;
  HyAst node = {kind, .use = {hy_parser_string(parser)->text}};

  if (hy_parser_accept_word(parser, "call")) {
    double call =
        hy_parser_at(parser, HY_TOKEN_NUMBER) ? hy_lex_number_value(parser->text, parser->token) : 0;

    if (call >= 1 && call <= G_MAXINT && call == (guint)call)
      node.use.call = (guint)call;
    else
      hy_parser_unexpected(parser, _("a whole number from 1 should follow “call”"));
    hy_parser_advance(parser);
  }
  return hy_parser_node(parser, start, node);
}

static const HyAst *finish_block(HyParser *parser, HyAstKind kind, HyAstBlock block, HyToken outer) {
  guint start = parser->block.start;

  hy_parser_end_block(parser, outer);
  return hy_parser_node(parser, start, (HyAst){kind, .block = hy_parser_keep(parser, &block, sizeof block)});
}

static const HyAst *parse_section(HyParser *parser, HyAstKind kind) {
  HyToken outer = hy_parser_begin_block(parser);
  HyAstBlock block = {0};

  if (hy_parser_at(parser, HY_TOKEN_NAME) && !hy_parser_is_word(parser, parser->token, "when"))
    block.label = hy_parser_name(parser)->text;
  if (hy_parser_accept_word(parser, "when"))
    block.condition = hy_parser_expression(parser);
  else if (!hy_token_ends_statement(parser->token))
    hy_parser_unexpected(parser, _("a condition needs “when” before it, as in “jump bounce when h <= 0”"));
  hy_parser_end_statement(parser);

  parser->section = kind;
  block.body = hy_parser_statements(parser);
  parser->section = HY_AST_EXPRESSION;
  return finish_block(parser, kind, block, outer);
}

static gboolean is_entry(const HyParser *parser, HyToken token) {
  return token.kind == HY_TOKEN_NAME && hy_lex(parser->text, token.end).kind == HY_TOKEN_ASSIGN;
}

/* In a view, the value may be several with commas between them, which make a ROW. */
static const HyAst *parse_entry(HyParser *parser, gboolean takes_list) {
  guint start = parser->token.start;
  guint mark = parser->pending->len;
  HyAstDeclaration entry = {hy_parser_name(parser)};

  /* `plot = return` names a kind of view, whose word is a keyword elsewhere. */
  if (takes_list && hy_parser_at(parser, HY_TOKEN_ASSIGN) && hy_parser_peek(parser).kind == HY_TOKEN_RETURN) {
    hy_parser_advance(parser);
    HyToken word = hy_parser_advance(parser);
    entry.value =
        hy_parser_node(parser, word.start, (HyAst){HY_AST_NAME, .text = hy_parser_token_text(parser, word)});
  } else {
    entry.value = parse_value(parser);
  }
  hy_parser_push(parser, entry.value);
  while (takes_list && hy_parser_at(parser, HY_TOKEN_COMMA)) {
    HyToken next = hy_parser_peek(parser);

    if (hy_token_ends_statement(next) || hy_token_is_keyword(next) || is_entry(parser, next))
      break;
    hy_parser_advance(parser);
    hy_parser_push(parser, hy_parser_expression(parser));
  }

  HyAstList values = hy_parser_pop_list(parser, mark);
  if (values.count > 1)
    entry.value = hy_parser_node(parser, entry.value->span.start, (HyAst){HY_AST_ROW, .list = values});
  return hy_parser_node(parser, start, (HyAst){HY_AST_ENTRY, .declaration = entry});
}

/* Whether the token is a comma or a semicolon that belongs to no value. */
static gboolean parts_entries(const HyParser *parser, HyToken token) {
  HyToken next = hy_lex(parser->text, token.end);

  return hy_token_ends_statement(token) &&
         (hy_token_ends_statement(next) || next.kind == HY_TOKEN_END || is_entry(parser, next));
}

/* What follows the “=” that ends at `offset`, up to a comment or the next entry. NULL unless it could be a
 * line of text: one that is not in quotes already, and whose brackets are in pairs. */
static char *bare_text(const HyParser *parser, guint offset) {
  const char *text = parser->text;
  guint start = hy_lex_skip_spaces(text, offset), line_end = hy_lex_skip_to_line_end(text, start),
        end = start;
  int depth = 0;

  if (hy_token_is_quote(hy_lex(text, start)))
    return NULL;
  for (HyToken token = hy_lex(text, start); token.start < line_end && !parts_entries(parser, token);
       token = hy_lex(text, token.end)) {
    depth += hy_token_opens(token) - hy_token_closes(token);
    end = token.end;
  }
  /* A colour such as #c01c28 reads as a comment. */
  while (text[start] == '#' && (end == start || g_ascii_isalnum(text[end])))
    end++;
  for (const char *at = text + start; at < text + end; at = g_utf8_next_char(at))
    if (!g_unichar_isprint(g_utf8_get_char(at)))
      return NULL;
  gboolean is_text = depth == 0 && end > start + (text[start] == '#') && end - start <= LONGEST_QUOTED_VALUE;
  return is_text ? g_strndup(text + start, end - start) : NULL;
}

/* A title, a size or a font without its quotes fails as an expression, for a reason that would not help. */
static void advise_quotes(HyParser *parser, HyToken key) {
  guint offset = hy_lex(parser->text, key.end).end;
  g_autofree char *text = bare_text(parser, offset);

  if (!text)
    return;

  g_autoptr(GString) quoted = g_string_new(text);
  guint start = hy_lex_skip_spaces(parser->text, offset);
  g_string_replace(quoted, "'", "''", 0);
  g_clear_pointer(&parser->problem, hy_diagnostic_free);
  hy_parser_fail(parser, (HySpan){parser->source, start, start + strlen(text)},
                 _("this is not an expression; if it is text, put it in quotes: %s = '%s'"),
                 hy_parser_token_text(parser, key), quoted->str);
}

static gboolean has_line(HyParser *parser) {
  hy_parser_skip_separators(parser);
  return !hy_parser_at(parser, HY_TOKEN_EOF) && !hy_token_is_keyword(parser->token);
}

static const HyAst *parse_view(HyParser *parser, HyAstKind kind) {
  HyToken outer = hy_parser_begin_block(parser);
  guint mark = parser->pending->len;

  while (has_line(parser) && !find_form(parser)) {
    HyToken key = parser->token;

    hy_parser_push(parser, parse_entry(parser, TRUE));
    hy_parser_end_statement(parser);
    if (parser->problem && !parser->is_fatal && is_entry(parser, key))
      advise_quotes(parser, key);
  }
  return finish_block(parser, kind, (HyAstBlock){.body = hy_parser_pop_list(parser, mark)}, outer);
}

static const HyAst *parse_sliders(HyParser *parser) {
  guint start = hy_parser_advance(parser).start;
  guint mark = parser->pending->len;

  while (hy_parser_at(parser, HY_TOKEN_NAME)) {
    hy_parser_push(parser, hy_parser_name(parser));
    hy_parser_accept(parser, HY_TOKEN_COMMA);
  }
  return hy_parser_node(parser, start, (HyAst){HY_AST_SLIDERS, .list = hy_parser_pop_list(parser, mark)});
}

static const char *parse_step_name(HyParser *parser) {
  HyToken whole = parser->token;

  if (whole.kind != HY_TOKEN_NAME)
    return hy_parser_name(parser)->text;
  do
    whole.end = hy_parser_advance(parser).end;
  while (!parser->token.follows_space && (hy_token_is_operator(parser->token, HY_OPERATOR_SUBTRACT) ||
                                          hy_token_has(parser->token, HY_IS_WORD | HY_IS_KEYWORD)));
  return hy_parser_token_text(parser, whole);
}

/* The comment below the line that has just been read. */
static const char *parse_step_text(HyParser *parser) {
  g_autofree char *text = hy_comment_block(parser->text, parser->token.end, NULL);

  return hy_parser_keep_text(parser, text);
}

/* `reveal`, with its list, or `notes`. */
static const HyAst *parse_step_part(HyParser *parser, HyAstKind kind) {
  guint start = hy_parser_advance(parser).start;
  guint mark = parser->pending->len;

  if (kind == HY_AST_REVEAL && !hy_token_ends_statement(parser->token))
    do
      hy_parser_push(parser, hy_parser_expression(parser));
    while (hy_parser_accept(parser, HY_TOKEN_COMMA));

  HyAstBlock block = {.body = hy_parser_pop_list(parser, mark), .text = parse_step_text(parser)};
  return hy_parser_node(parser, start, (HyAst){kind, .block = hy_parser_keep(parser, &block, sizeof block)});
}

static const HyAst *parse_step_line(HyParser *parser) {
  const Form *form = find_form(parser);

  if (hy_parser_is_word(parser, parser->token, "sliders"))
    return parse_sliders(parser);
  if (hy_parser_is_word(parser, parser->token, "reveal"))
    return parse_step_part(parser, HY_AST_REVEAL);
  if (hy_parser_is_word(parser, parser->token, "notes"))
    return parse_step_part(parser, HY_AST_NOTES);
  if (form && (form->kind == HY_AST_SET || form->kind == HY_AST_OPTION || form->kind == HY_AST_VIEW))
    return form->parse(parser, form->kind);
  if (form)
    hy_parser_fail_stray(parser);
  return hy_parser_unexpected(parser,
                              _("a line of a step starts with set, option, sliders, view, reveal or notes"));
}

static const HyAst *parse_step(HyParser *parser, HyAstKind kind) {
  HyToken outer = hy_parser_begin_block(parser);
  HyAstBlock block = {parse_step_name(parser)};
  guint mark = parser->pending->len;

  if (hy_token_is_quote(parser->token))
    block.title = hy_parser_string(parser)->text;
  if (!hy_token_ends_statement(parser->token))
    hy_parser_unexpected(parser, _("a step's title goes in quotes, after its name"));

  block.text = parse_step_text(parser);
  while (has_line(parser)) {
    hy_parser_push(parser, parse_step_line(parser));
    hy_parser_end_statement(parser);
  }
  block.body = hy_parser_pop_list(parser, mark);
  return finish_block(parser, kind, block, outer);
}

static gboolean at_shape(const HyParser *parser) {
  static const char *const shapes[] = {"circle", "line", "rectangle", "arrow", "trail", "text", "axis"};
  HyToken next = hy_parser_peek(parser);

  for (guint i = 0; next.kind == HY_TOKEN_OPEN_PAREN && i < G_N_ELEMENTS(shapes); i++)
    if (hy_parser_is_word(parser, parser->token, shapes[i]))
      return hy_parser_skim_brackets(parser, next).kind != HY_TOKEN_ASSIGN;
  return FALSE;
}

static const HyAst *parse_shape(HyParser *parser) {
  const HyAst *name = hy_parser_name(parser);
  HyAstShape shape = {name->text};
  HyToken opener = parser->token;
  HyBracketing outer = hy_parser_open(parser, FALSE);
  guint mark = parser->pending->len;

  do
    hy_parser_push(parser, is_entry(parser, parser->token) ? parse_entry(parser, FALSE)
                                                           : hy_parser_expression(parser));
  while (hy_parser_accept(parser, HY_TOKEN_COMMA));
  hy_parser_close(parser, opener, outer);

  shape.entries = hy_parser_pop_kind(parser, mark, HY_AST_ENTRY);
  shape.arguments = hy_parser_pop_list(parser, mark);
  if (hy_parser_accept_word(parser, "when"))
    shape.condition = hy_parser_expression(parser);
  return hy_parser_node(parser, name->span.start,
                        (HyAst){HY_AST_SHAPE, .shape = hy_parser_keep(parser, &shape, sizeof shape)});
}

static const Form forms[] = {
    {"param", HY_AST_PARAM, BEFORE_NAME, parse_variable},
    {"state", HY_AST_STATE, BEFORE_NAME, parse_variable},
    {"output", HY_AST_OUTPUT, BEFORE_NAME, parse_variable},
    {"option", HY_AST_OPTION, BEFORE_NAME, parse_variable},
    {"flow", HY_AST_FLOW, BEFORE_NAME | BEFORE_NOTHING, parse_section},
    {"jump", HY_AST_JUMP, BEFORE_NAME | BEFORE_NOTHING, parse_section},
    {"zeno", HY_AST_ZENO, BEFORE_NAME | BEFORE_NOTHING, parse_section},
    {"assert", HY_AST_ASSERTION, BEFORE_POINT, parse_assertion},
    {"scene", HY_AST_SCENE, BEFORE_NOTHING, parse_section},
    {"view", HY_AST_VIEW, BEFORE_NOTHING, parse_view},
    {"step", HY_AST_STEP, BEFORE_NAME | BEFORE_STRING, parse_step},
    {"set", HY_AST_SET, BEFORE_NAME, parse_set},
    {"group", HY_AST_GROUP, BEFORE_STRING, parse_group},
    {"use", HY_AST_USE, BEFORE_STRING, parse_use},
    {"stop", HY_AST_STOP, BEFORE_NAME, parse_stop},
    {"measure", HY_AST_MEASURE, BEFORE_NAME, parse_measure},
};

/* `assert (a) in C` and `assert (a > 0) && b` are ours, and `assert(a > 0)` is MATLAB's function. */
static gboolean starts_point(const HyParser *parser, HyToken token) {
  if (token.kind != HY_TOKEN_OPEN_PAREN)
    return token.kind != HY_TOKEN_ASSIGN && token.kind != HY_TOKEN_DOT && token.kind != HY_TOKEN_QUOTE &&
           (token.kind != HY_TOKEN_OPERATOR || !hy_lex(parser->text, token.end).follows_space);

  HyToken after = hy_parser_skim_brackets(parser, token);
  if (token.follows_space && after.kind == HY_TOKEN_OPERATOR)
    return TRUE;
  while (!hy_token_ends_statement(after) && after.kind != HY_TOKEN_ASSIGN) {
    if (hy_parser_is_word(parser, after, "in"))
      return TRUE;
    after = hy_token_opens(after) ? hy_parser_skim_brackets(parser, after) : hy_parser_skim(parser, after);
  }
  return FALSE;
}

static gboolean fits(const HyParser *parser, Context context) {
  HyToken next = hy_parser_peek(parser);

  if (context == BEFORE_POINT)
    return starts_point(parser, next);
  if (hy_token_is_quote(next))
    return (context & BEFORE_STRING) && next.follows_space &&
           hy_lex(parser->text, next.end).kind != HY_TOKEN_ASSIGN;
  if (hy_token_ends_statement(next))
    return (context & BEFORE_NOTHING) != 0;
  return (context & BEFORE_NAME) && (next.kind == HY_TOKEN_NAME || hy_token_is_keyword(next));
}

static const Form *find_form(const HyParser *parser) {
  for (guint i = 0; i < G_N_ELEMENTS(forms); i++)
    if (hy_parser_is_word(parser, parser->token, forms[i].word))
      return fits(parser, forms[i].context) ? &forms[i] : NULL;
  return NULL;
}

const HyAst *hy_parser_declaration(HyParser *parser) {
  if (parser->section == HY_AST_SCENE && at_shape(parser))
    return parse_shape(parser);

  const Form *form = find_form(parser);
  if (form && parser->block.kind != HY_TOKEN_EOF)
    hy_parser_fail_stray(parser);
  return form ? form->parse(parser, form->kind) : NULL;
}

const char *hy_parser_nearest_declaration(const char *name) {
  const char *words[G_N_ELEMENTS(forms) + 1] = {"function"};

  if (g_str_has_prefix(name, "param"))
    return "param";
  for (guint i = 0; i < G_N_ELEMENTS(forms); i++)
    words[i + 1] = forms[i].word;
  return hy_suggest(name, words, G_N_ELEMENTS(words));
}
