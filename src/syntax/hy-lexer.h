/* Cuts text into tokens. It has no state: whether a quote transposes or opens a string, and whether a space
 * parts two elements, is for the parser to say. Private to this folder. */
#pragma once

#include "syntax/hy-ast.h"

typedef enum {
  HY_TOKEN_EOF,
  HY_TOKEN_NEWLINE,
  HY_TOKEN_SEMICOLON,
  HY_TOKEN_COMMA,
  HY_TOKEN_INVALID,
  HY_TOKEN_OPEN_COMMENT, /* a %{ that nothing closes */
  HY_TOKEN_NAME,
  HY_TOKEN_NUMBER,
  HY_TOKEN_IMAGINARY,
  HY_TOKEN_QUOTE,
  HY_TOKEN_DOUBLE_QUOTE,
  HY_TOKEN_DOT_QUOTE,
  HY_TOKEN_OPERATOR, /* one that can stand between two operands */
  HY_TOKEN_NOT,
  HY_TOKEN_COLON,
  HY_TOKEN_ASSIGN,
  HY_TOKEN_DOT,
  HY_TOKEN_AT,
  HY_TOKEN_OPEN_PAREN,
  HY_TOKEN_OPEN_BRACKET,
  HY_TOKEN_OPEN_BRACE,
  HY_TOKEN_CLOSE_PAREN,
  HY_TOKEN_CLOSE_BRACKET,
  HY_TOKEN_CLOSE_BRACE,
  /* Keywords */
  HY_TOKEN_IF,
  HY_TOKEN_SWITCH,
  HY_TOKEN_FOR,
  HY_TOKEN_WHILE,
  HY_TOKEN_TRY,
  HY_TOKEN_BREAK,
  HY_TOKEN_CONTINUE,
  HY_TOKEN_RETURN,
  HY_TOKEN_GLOBAL,
  HY_TOKEN_PERSISTENT,
  HY_TOKEN_CLASSDEF,
  /* Keywords that end a run of statements */
  HY_TOKEN_FUNCTION,
  HY_TOKEN_ELSEIF,
  HY_TOKEN_ELSE,
  HY_TOKEN_CASE,
  HY_TOKEN_OTHERWISE,
  HY_TOKEN_CATCH,
  HY_TOKEN_END,
} HyTokenKind;

typedef struct {
  HyTokenKind kind;
  HyOperator op;
  guint start, end;
  gboolean follows_space;
} HyToken;

/* The first token at or after `offset`, past spaces, comments and continuations. */
HyToken hy_lex(const char *text, guint offset);
double hy_lex_number_value(const char *text, HyToken token);
/* Reads the string that `quote` opens into `value`, which may be NULL. Returns the offset after it, or 0 if
 * the line ends first. */
guint hy_lex_string(const char *text, HyToken quote, GString *value);

/* These return the offset after what they skip. */
guint hy_lex_skip_spaces(const char *text, guint offset);
guint hy_lex_skip_to_line_end(const char *text, guint offset);
guint hy_lex_skip_line(const char *text, guint offset);

/* Whether the line holds only %{ or only %}, by `brace`, from `offset` on. */
gboolean hy_lex_is_comment_fence(const char *text, guint offset, char brace);

static inline gboolean hy_lex_is_comment_mark(char c) {
  return c == '%' || c == '#';
}

static inline gboolean hy_token_is_keyword(HyToken token) {
  return token.kind >= HY_TOKEN_IF;
}

static inline gboolean hy_token_ends_statement(HyToken token) {
  return token.kind <= HY_TOKEN_COMMA;
}

static inline gboolean hy_token_is_quote(HyToken token) {
  return token.kind == HY_TOKEN_QUOTE || token.kind == HY_TOKEN_DOUBLE_QUOTE;
}

static inline gboolean hy_token_is_operator(HyToken token, HyOperator op) {
  return token.kind == HY_TOKEN_OPERATOR && token.op == op;
}

static inline gboolean hy_token_opens(HyToken token) {
  return token.kind >= HY_TOKEN_OPEN_PAREN && token.kind <= HY_TOKEN_OPEN_BRACE;
}

static inline gboolean hy_token_closes(HyToken token) {
  return token.kind >= HY_TOKEN_CLOSE_PAREN && token.kind <= HY_TOKEN_CLOSE_BRACE;
}
