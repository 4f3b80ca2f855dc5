/* Cuts text into tokens. It has no state: whether a quote transposes or opens a string, and whether a space
 * parts two elements, is for the parser to say. Private to this folder. */
#pragma once

#include "syntax/hy-ast.h"

typedef enum {
  HY_ENDS_LINE = 1 << 0,
  HY_SEPARATES = 1 << 1,
  HY_IS_WORD = 1 << 2,      /* of letters and digits, and no keyword */
  HY_ENDS_OPERAND = 1 << 3, /* so a quote right after it transposes */
  HY_IS_QUOTE = 1 << 4,
  HY_OPENS = 1 << 5,
  HY_CLOSES = 1 << 6,
  HY_IS_KEYWORD = 1 << 7,
  HY_BEGINS_BLOCK = 1 << 8,
  HY_ENDS_BODY = 1 << 9, /* it closes or continues the block around it */
} HyTokenTraits;

/* clang-format off */
#define HY_TOKENS(X) \
  X(EOF,           HY_ENDS_LINE) \
  X(NEWLINE,       HY_ENDS_LINE) \
  X(SEMICOLON,     HY_SEPARATES) \
  X(COMMA,         HY_SEPARATES) \
  X(INVALID,       0) \
  X(OPEN_COMMENT,  0) /* a %{ that nothing closes */ \
  X(NAME,          HY_IS_WORD | HY_ENDS_OPERAND) \
  X(NUMBER,        HY_IS_WORD | HY_ENDS_OPERAND) \
  X(IMAGINARY,     HY_IS_WORD | HY_ENDS_OPERAND) \
  X(QUOTE,         HY_IS_QUOTE | HY_ENDS_OPERAND) \
  X(DOUBLE_QUOTE,  HY_IS_QUOTE | HY_ENDS_OPERAND) \
  X(DOT_QUOTE,     HY_ENDS_OPERAND) \
  X(OPERATOR,      0) /* one that can stand between two operands */ \
  X(NOT,           0) \
  X(COLON,         0) \
  X(ASSIGN,        0) \
  X(DOT,           0) \
  X(AT,            0) \
  X(OPEN_PAREN,    HY_OPENS) \
  X(OPEN_BRACKET,  HY_OPENS) \
  X(OPEN_BRACE,    HY_OPENS) \
  X(CLOSE_PAREN,   HY_CLOSES | HY_ENDS_OPERAND) \
  X(CLOSE_BRACKET, HY_CLOSES | HY_ENDS_OPERAND) \
  X(CLOSE_BRACE,   HY_CLOSES | HY_ENDS_OPERAND) \
  X(IF,            HY_IS_KEYWORD | HY_BEGINS_BLOCK) \
  X(SWITCH,        HY_IS_KEYWORD | HY_BEGINS_BLOCK) \
  X(FOR,           HY_IS_KEYWORD | HY_BEGINS_BLOCK) \
  X(WHILE,         HY_IS_KEYWORD | HY_BEGINS_BLOCK) \
  X(TRY,           HY_IS_KEYWORD | HY_BEGINS_BLOCK) \
  X(BREAK,         HY_IS_KEYWORD) \
  X(CONTINUE,      HY_IS_KEYWORD) \
  X(RETURN,        HY_IS_KEYWORD) \
  X(GLOBAL,        HY_IS_KEYWORD) \
  X(PERSISTENT,    HY_IS_KEYWORD) \
  X(CLASSDEF,      HY_IS_KEYWORD) \
  X(FUNCTION,      HY_IS_KEYWORD) \
  X(ELSEIF,        HY_IS_KEYWORD | HY_ENDS_BODY) \
  X(ELSE,          HY_IS_KEYWORD | HY_ENDS_BODY) \
  X(CASE,          HY_IS_KEYWORD | HY_ENDS_BODY) \
  X(OTHERWISE,     HY_IS_KEYWORD | HY_ENDS_BODY) \
  X(CATCH,         HY_IS_KEYWORD | HY_ENDS_BODY) \
  X(END,           HY_IS_KEYWORD | HY_ENDS_BODY | HY_ENDS_OPERAND)
/* clang-format on */

typedef enum {
#define HY_ROW(name, traits) HY_TOKEN_##name,
  HY_TOKENS(HY_ROW)
#undef HY_ROW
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

/* Whether it has any of the traits. */
gboolean hy_token_has(HyToken token, HyTokenTraits traits);

static inline gboolean hy_token_is_keyword(HyToken token) {
  return hy_token_has(token, HY_IS_KEYWORD);
}

static inline gboolean hy_token_ends_statement(HyToken token) {
  return hy_token_has(token, HY_ENDS_LINE | HY_SEPARATES);
}

static inline gboolean hy_token_is_quote(HyToken token) {
  return hy_token_has(token, HY_IS_QUOTE);
}

static inline gboolean hy_token_is_operator(HyToken token, HyOperator op) {
  return token.kind == HY_TOKEN_OPERATOR && token.op == op;
}

static inline gboolean hy_token_opens(HyToken token) {
  return hy_token_has(token, HY_OPENS);
}

static inline gboolean hy_token_closes(HyToken token) {
  return hy_token_has(token, HY_CLOSES);
}
