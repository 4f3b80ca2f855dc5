#include "syntax/hy-parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define CHUNK_SIZE 16384
#define MAX_NODES 10000000
#define LONGEST_QUOTED_TOKEN 40

struct HyArena {
  GPtrArray *chunks;
  GPtrArray *diagnostics;
  char *next;
  gsize room;
};

HyArena *hy_arena_new(void) {
  HyArena *arena = g_new0(HyArena, 1);

  arena->chunks = g_ptr_array_new_with_free_func(g_free);
  arena->diagnostics = g_ptr_array_new_with_free_func((GDestroyNotify)hy_diagnostic_free);
  return arena;
}

void hy_arena_free(HyArena *arena) {
  g_ptr_array_unref(arena->chunks);
  g_ptr_array_unref(arena->diagnostics);
  g_free(arena);
}

static gpointer allocate(HyArena *arena, gsize size) {
  size = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
  if (size > arena->room) {
    arena->room = MAX(size, CHUNK_SIZE);
    arena->next = g_malloc0(arena->room);
    g_ptr_array_add(arena->chunks, arena->next);
  }
  arena->room -= size;
  arena->next += size;
  return arena->next - size;
}

void hy_parser_seek(HyParser *parser, guint offset) {
  if (parser->problem)
    return;
  parser->previous_end = offset;
  parser->token = hy_lex(parser->text, offset);
  while (parser->bracketing.skips_newlines && hy_parser_at(parser, HY_TOKEN_NEWLINE))
    parser->token = hy_parser_peek(parser);
}

HyToken hy_parser_advance(HyParser *parser) {
  HyToken token = parser->token;

  hy_parser_seek(parser, token.end);
  return token;
}

gboolean hy_parser_accept(HyParser *parser, HyTokenKind kind) {
  if (!hy_parser_at(parser, kind))
    return FALSE;
  hy_parser_advance(parser);
  return TRUE;
}

gboolean hy_parser_is_word(const HyParser *parser, HyToken token, const char *word) {
  guint length = token.end - token.start;

  return token.kind == HY_TOKEN_NAME && strncmp(parser->text + token.start, word, length) == 0 &&
         word[length] == '\0';
}

gboolean hy_parser_accept_word(HyParser *parser, const char *word) {
  return hy_parser_is_word(parser, parser->token, word) && hy_parser_accept(parser, HY_TOKEN_NAME);
}

HyToken hy_parser_skim(const HyParser *parser, HyToken token) {
  HyToken next = hy_lex(parser->text, token.end);
  gboolean is_operand = hy_token_has(token, HY_ENDS_OPERAND);

  if (!hy_token_is_quote(next) || (next.kind == HY_TOKEN_QUOTE && is_operand && !next.follows_space))
    return next;

  guint end = hy_lex_string(parser->text, next, NULL);
  next.kind = HY_TOKEN_DOUBLE_QUOTE;
  next.end = end > 0 ? end : hy_lex_skip_to_line_end(parser->text, next.end);
  return next;
}

HyToken hy_parser_skim_brackets(const HyParser *parser, HyToken opener) {
  HyToken token = opener;
  guint depth = 0;

  do {
    depth += hy_token_opens(token) - hy_token_closes(token);
    token = hy_parser_skim(parser, token);
  } while (depth > 0 && !hy_token_has(token, HY_ENDS_LINE));
  return token;
}

void hy_parser_skip_separators(HyParser *parser) {
  while (hy_token_ends_statement(parser->token) && !hy_parser_at(parser, HY_TOKEN_EOF))
    hy_parser_advance(parser);
}

/* What to write instead, if the current token starts something that another language would take. */
static const char *advise_on_habit(const HyParser *parser) {
  static const struct {
    const char *text, *advice;
  } habits[] = {
      {"and", N_("write “&&” for “and”")},
      {"or", N_("write “||” for “or”")},
      {"then", N_("leave out “then”")},
      {"mod", N_("write mod(a, b)")},
      {"in", N_("only a param or a state has a range; for a condition, write a <= x <= b")},
      {"=>", N_("write “>=”")},
      {"=<", N_("write “<=”")},
      {"?", N_("choose between values with “if” and “else”")},
  };
  const char *at = parser->text + parser->token.start;

  if (parser->token.start > 0 && g_str_has_prefix(at - 1, "//"))
    return _("a comment starts with “%”");
  if (parser->token.start > 0 && g_str_has_prefix(at - 1, "<>"))
    return _("write “~=” for “<>”");
  if (hy_parser_at(parser, HY_TOKEN_OPEN_BRACKET) && !parser->token.follows_space &&
      parser->token.start > 0 && g_ascii_isalpha(at[-1]))
    return _("an index goes in parentheses, as in x(1)");
  for (guint i = 0; i < G_N_ELEMENTS(habits); i++)
    if (g_ascii_isalpha(*at) ? hy_parser_is_word(parser, parser->token, habits[i].text)
                             : g_str_has_prefix(at, habits[i].text))
      return _(habits[i].advice);
  return NULL;
}

static gboolean starts_operand(HyToken token) {
  return token.kind == HY_TOKEN_NAME || token.kind == HY_TOKEN_NUMBER || token.kind == HY_TOKEN_OPEN_BRACKET;
}

void hy_parser_end_statement(HyParser *parser) {
  HyToken token = parser->token;

  hy_parser_check_ignores(parser);
  hy_parser_check_percent(parser);
  if (hy_token_ends_statement(token) || hy_token_has(token, HY_ENDS_BODY))
    return;
  if (token.kind == HY_TOKEN_ASSIGN && !advise_on_habit(parser))
    hy_parser_fail(parser, hy_parser_span(parser, token), _("“=” assigns; to compare, write “==”"));
  else if (hy_token_closes(token))
    hy_parser_unexpected(parser, _("no bracket is open here"));
  else if (starts_operand(token))
    hy_parser_unexpected(parser, _("an operator such as “*” is missing before it"));
  else
    hy_parser_unexpected(parser, _("the statement should end here"));
}

const HyAst *hy_parser_fail(HyParser *parser, HySpan span, const char *format, ...) {
  static const HyAst placeholder = {.kind = HY_AST_NAME, .text = ""};
  va_list arguments;

  if (parser->problem)
    return &placeholder;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  hy_fail(&parser->problem, span, "%s", message);

  guint length = hy_source_length(parser->source);
  parser->token = (HyToken){.kind = HY_TOKEN_EOF, .start = length, .end = length};
  return &placeholder;
}

static const HyAst *fail_on_character(HyParser *parser, HySpan span) {
  static const struct {
    const char *character, *spelling;
  } advice[] = {
      {"²", "^2"}, {"³", "^3"},  {"√", "sqrt(…)"}, {"∞", "Inf"},    {"÷", "/"}, {"∧", "&&"},
      {"∨", "||"}, {"¬", "~"},   {"∈", "in"},      {"∉", "not in"}, {"—", "-"}, {"`", "'"},
      {"´", "'"},  {"…", "..."}, {"≦", "<="},      {"≧", ">="},     {"˙", "'"},
  };
  g_autofree char *character = hy_span_text(span);
  gunichar code = g_utf8_get_char(character);

  for (guint i = 0; i < G_N_ELEMENTS(advice); i++)
    if (strcmp(character, advice[i].character) == 0)
      return hy_parser_fail(parser, span, _("“%s” means nothing here; write “%s”"), character,
                            advice[i].spelling);
  if (g_unichar_isgraph(code))
    return hy_parser_fail(parser, span, _("“%s” can stand only in a comment or a string"), character);
  return hy_parser_fail(parser, span, _("there is an invisible character here, U+%04X; delete it"), code);
}

/* As in h+ = v+ */
static gboolean ends_in_next_value(const HyParser *parser) {
  const char *end = parser->text + parser->previous_end;

  return parser->section == HY_AST_JUMP && end[-1] == '+' && (g_ascii_isalnum(end[-2]) || end[-2] == ')');
}

const HyAst *hy_parser_unexpected(HyParser *parser, const char *wanted) {
  HySpan span = hy_parser_span(parser, parser->token);
  HySpan gap = {parser->source, parser->previous_end, parser->previous_end};
  const char *advice = advise_on_habit(parser);

  if (hy_parser_at(parser, HY_TOKEN_INVALID) && !advice)
    return fail_on_character(parser, span);
  switch (parser->token.kind) {
  case HY_TOKEN_OPEN_COMMENT:
    span.end = span.start + 2;
    return hy_parser_fail(parser, span,
                          _("this comment is never closed; end it with “%%}” on a line of its own"));
  case HY_TOKEN_EOF:
  case HY_TOKEN_NEWLINE:
    if (ends_in_next_value(parser))
      return hy_parser_fail(
          parser, gap, _("the value after the jump cannot be read; keep it in a variable, and use that"));
    /* Translators: %s is a clause such as "a value should follow". */
    return hy_parser_fail(parser, gap, _("the line ends too soon: %s"), wanted);
  default: {
    g_autofree char *text = hy_span_text(span);
    if (g_utf8_strlen(text, -1) > LONGEST_QUOTED_TOKEN)
      *g_utf8_offset_to_pointer(text, LONGEST_QUOTED_TOKEN) = '\0';
    /* Translators: the second %s is a clause such as "a value should stand here". */
    return hy_parser_fail(parser, span, _("unexpected “%s”: %s"), text, advice ? advice : wanted);
  }
  }
}

void hy_parser_fail_too_deep(HyParser *parser, int limit) {
  parser->is_fatal |= !parser->problem;
  hy_parser_fail(parser, hy_parser_span(parser, parser->token),
                 _("this is nested too deeply: the limit is %d levels; give some of its parts names"), limit);
}

void hy_parser_nest(HyParser *parser) {
  if (++parser->nesting > HY_MAX_NESTING)
    hy_parser_fail_too_deep(parser, HY_MAX_NESTING);
}

gpointer hy_parser_keep(HyParser *parser, gconstpointer data, gsize size) {
  return size > 0 ? memcpy(allocate(parser->arena, size), data, size) : NULL;
}

const char *hy_parser_keep_text(HyParser *parser, const char *text) {
  return text ? hy_parser_keep(parser, text, strlen(text) + 1) : NULL;
}

const char *hy_parser_token_text(HyParser *parser, HyToken token) {
  guint length = token.end - token.start;

  return memcpy(allocate(parser->arena, length + 1), parser->text + token.start, length);
}

const HyDiagnostic *hy_parser_keep_problem(HyParser *parser) {
  g_ptr_array_add(parser->arena->diagnostics, parser->problem);
  return g_steal_pointer(&parser->problem);
}

static gboolean deepen(const HyAst *child, gpointer data) {
  HyAst *parent = data;

  if (child != parent)
    parent->depth = MAX(parent->depth, child->depth + 1);
  return child == parent;
}

HyAst *hy_parser_node(HyParser *parser, guint start, HyAst node) {
  node.span = (HySpan){parser->source, start, MAX(start, parser->previous_end)};
  node.depth = 1;
  hy_ast_walk(&node, deepen, &node);
  if (node.depth > HY_MAX_TREE_DEPTH)
    hy_parser_fail_too_deep(parser, HY_MAX_TREE_DEPTH);
  if (++parser->n_nodes > MAX_NODES && !parser->problem) {
    parser->is_fatal = TRUE;
    hy_parser_fail(parser, node.span,
                   _("the file is too large: the limit is %d numbers, names and operations"), MAX_NODES);
  }
  return hy_parser_keep(parser, &node, sizeof node);
}

void hy_parser_push(HyParser *parser, const HyAst *item) {
  g_ptr_array_add(parser->pending, (gpointer)item);
}

HyAstList hy_parser_pop_list(HyParser *parser, guint mark) {
  guint count = parser->pending->len - mark;
  HyAstList list = {hy_parser_keep(parser, parser->pending->pdata + mark, count * sizeof(gpointer)), count};

  g_ptr_array_set_size(parser->pending, mark);
  return list;
}

HyAstList hy_parser_list_of(HyParser *parser, const HyAst *item) {
  return (HyAstList){hy_parser_keep(parser, &item, sizeof(gpointer)), 1};
}

HyAstList hy_parser_pop_kind(HyParser *parser, guint mark, HyAstKind kind) {
  HyAstList all = hy_parser_pop_list(parser, mark);

  for (guint i = 0; i < all.count; i++)
    if (all.items[i]->kind != kind)
      hy_parser_push(parser, all.items[i]);
  mark = parser->pending->len;
  for (guint i = 0; i < all.count; i++)
    if (all.items[i]->kind == kind)
      hy_parser_push(parser, all.items[i]);
  return hy_parser_pop_list(parser, mark);
}
