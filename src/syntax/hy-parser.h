/* What the parts of the parser share. Private to this folder.
 *
 * After a mistake the parser sees only the end of the text, so every loop stops and every function returns
 * some node, which is thrown away. That is why the parts do not check one another's results. */
#pragma once

#include "syntax/hy-lexer.h"
#include "syntax/hy-parse.h"

typedef struct HyArena HyArena;

HyArena *hy_arena_new(void);
void hy_arena_free(HyArena *arena);

typedef enum {
  HY_DIALECT_MODEL,
  HY_DIALECT_MATLAB,
  HY_DIALECT_EXPRESSION,
} HyDialect;

/* What spaces, line ends and `end` mean at this point. */
typedef struct {
  gboolean spaces_part_elements;
  gboolean skips_newlines;
  gboolean is_in_index;
} HyBracketing;

typedef struct {
  HySource *source;
  const char *text;
  HyDialect dialect;
  gboolean is_lone_expression, has_implied_brackets;
  HyArena *arena;
  GPtrArray *pending; /* the items of lists that are not complete yet */

  HyToken token;
  guint previous_end;
  HyBracketing bracketing;
  guint nesting, n_prefixes, n_nodes, n_errors, n_lambdas;
  guint n_ignores; /* each ~ that has yet to turn out to be a target */
  HySpan last_ignore;

  HyToken block;     /* the keyword of the innermost open block; EOF at the top level */
  HyAstKind section; /* FLOW, JUMP, ZENO, SCENE or FUNCTION within one; otherwise EXPRESSION */
  HySpan else_if;    /* the last `else if`, which may be why an `end` is missing */
  guint n_loops;
  gboolean functions_have_ends, saw_function_end, saw_class;

  GPtrArray *warnings; /* the tree's */
  HyDiagnostic *problem;
  gboolean is_fatal; /* skipping the statement will not do */
} HyParser;

/* Tokens */

static inline HySpan hy_parser_span(const HyParser *parser, HyToken token) {
  return (HySpan){parser->source, token.start, token.end};
}

static inline gboolean hy_parser_at(const HyParser *parser, HyTokenKind kind) {
  return parser->token.kind == kind;
}

static inline gboolean hy_parser_starts_element(const HyParser *parser) {
  return parser->bracketing.spaces_part_elements && parser->token.follows_space;
}

static inline HyToken hy_parser_peek(const HyParser *parser) {
  return hy_lex(parser->text, parser->token.end);
}

/* Goes on from `offset`. */
void hy_parser_seek(HyParser *parser, guint offset);
/* Returns the token that it passes. */
HyToken hy_parser_advance(HyParser *parser);
gboolean hy_parser_accept(HyParser *parser, HyTokenKind kind);
gboolean hy_parser_is_word(const HyParser *parser, HyToken token, const char *word);
gboolean hy_parser_accept_word(HyParser *parser, const char *word);
/* The token after `token` where nothing is being parsed: a string counts as one DOUBLE_QUOTE. */
HyToken hy_parser_skim(const HyParser *parser, HyToken token);
/* The token after the bracket that closes `opener`, or else the end of the line. */
HyToken hy_parser_skim_brackets(const HyParser *parser, HyToken opener);
void hy_parser_skip_separators(HyParser *parser);
void hy_parser_end_statement(HyParser *parser);

/* Mistakes. Only the first counts. Each returns a node to carry on with. */

const HyAst *hy_parser_fail(HyParser *parser, HySpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* `wanted` is a whole sentence that says what should stand here; a better one is used if there is one. */
const HyAst *hy_parser_unexpected(HyParser *parser, const char *wanted);
void hy_parser_fail_too_deep(HyParser *parser, int limit);
/* Counts one more level of brackets or blocks, which the caller takes off `nesting` again. */
void hy_parser_nest(HyParser *parser);

/* Nodes */

gpointer hy_parser_keep(HyParser *parser, gconstpointer data, gsize size);
const char *hy_parser_keep_text(HyParser *parser, const char *text);
const char *hy_parser_token_text(HyParser *parser, HyToken token);
/* Takes the problem, so that parsing can go on. It lives as long as the tree. */
const HyDiagnostic *hy_parser_keep_problem(HyParser *parser);
/* A copy of `node` that spans from `start` to the last token that was passed. */
HyAst *hy_parser_node(HyParser *parser, guint start, HyAst node);
void hy_parser_push(HyParser *parser, const HyAst *item);
/* All that was pushed since `pending` had the length `mark`. */
HyAstList hy_parser_pop_list(HyParser *parser, guint mark);
HyAstList hy_parser_list_of(HyParser *parser, const HyAst *item);
/* The same as hy_parser_pop_list for the items of one kind; the others stay pending. */
HyAstList hy_parser_pop_kind(HyParser *parser, guint mark, HyAstKind kind);

/* hy-parse-expression.c */

const HyAst *hy_parser_expression(HyParser *parser);

/* hy-blackboard.c */

/* For each CHAIN, once it is complete. */
void hy_parser_read_chain(HyParser *parser, HyAst *node);
/* Says where `node` stands, if after any signs it ends in a prime that is not settled. */
void hy_parser_place_prime(const HyAst *node, HyPrimePlace place);
/* At the end of a statement: objects if its comment was meant as a remainder or a percentage. */
void hy_parser_check_percent(HyParser *parser);

/* hy-newton-dots.c */

/* Turns each ḣ = … in a model's flow blocks into a DERIVATIVE. */
void hy_parser_read_dots(HyParser *parser, HyAstList statements);

/* hy-parse-operand.c */

const HyAst *hy_parser_primary(HyParser *parser);
/* `node` with the indices and fields that follow it. */
const HyAst *hy_parser_subscripts(HyParser *parser, const HyAst *node);
const HyAst *hy_parser_name(HyParser *parser);
/* A NAME whose text may have dots. */
const HyAst *hy_parser_dotted_name(HyParser *parser);
const HyAst *hy_parser_string(HyParser *parser);
/* Names and ~, up to the bracket that closes the current one. */
HyAstList hy_parser_formals(HyParser *parser);
/* Passes the opening bracket. Returns what to give to hy_parser_close. */
HyBracketing hy_parser_open(HyParser *parser, gboolean is_index);
void hy_parser_close(HyParser *parser, HyToken opener, HyBracketing outer);
/* Fails if a ~ was parsed that is not a target. */
void hy_parser_check_ignores(HyParser *parser);

/* hy-parse-simple.c */

/* An expression, an assignment or a command. */
const HyAst *hy_parser_simple_statement(HyParser *parser);
/* Turns the problem in the statement that starts with `first` into an ERROR node, and goes on after it. */
const HyAst *hy_parser_recover(HyParser *parser, HyToken first);

/* hy-parse-statement.c */

/* Pushes statements up to a keyword that ends them, or the end of the text. */
void hy_parser_push_statements(HyParser *parser);
HyAstList hy_parser_statements(HyParser *parser);
/* Passes the block's keyword. Returns what to give to hy_parser_end_block. */
HyToken hy_parser_begin_block(HyParser *parser);
void hy_parser_end_block(HyParser *parser, HyToken outer);
/* For a keyword that closes or continues a block that is not open. */
void hy_parser_fail_stray(HyParser *parser);

/* hy-parse-definition.c */

const HyAst *hy_parser_function(HyParser *parser, gboolean is_static);
const HyAst *hy_parser_class(HyParser *parser);

/* hy-parse-declaration.c */

/* A statement that only a model can have, or NULL if none starts here. */
const HyAst *hy_parser_declaration(HyParser *parser);
/* The word that starts a declaration and is nearest to `name`, or NULL. */
const char *hy_parser_nearest_declaration(const char *name);
