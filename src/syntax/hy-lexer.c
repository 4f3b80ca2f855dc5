#include "syntax/hy-lexer.h"

#include <string.h>

gboolean hy_token_has(HyToken token, HyTokenTraits traits) {
  static const guint16 traits_of[] = {
#define HY_ROW(name, traits) traits,
      HY_TOKENS(HY_ROW)
#undef HY_ROW
  };

  return (traits_of[token.kind] & traits) != 0;
}

typedef struct {
  const char *text;
  HyTokenKind kind;
  HyOperator op;
} Spelling;

/* A spelling stands before those that it starts with. */
static const Spelling symbols[] = {
    {",", HY_TOKEN_COMMA},
    {";", HY_TOKEN_SEMICOLON},
    {"(", HY_TOKEN_OPEN_PAREN},
    {")", HY_TOKEN_CLOSE_PAREN},
    {"\r\n", HY_TOKEN_NEWLINE},
    {"\n", HY_TOKEN_NEWLINE},
    {"\r", HY_TOKEN_NEWLINE},
    {"==", HY_TOKEN_OPERATOR, HY_OPERATOR_EQ},
    {"=", HY_TOKEN_ASSIGN},
    {"+", HY_TOKEN_OPERATOR, HY_OPERATOR_ADD},
    {"-", HY_TOKEN_OPERATOR, HY_OPERATOR_SUBTRACT},
    {"**", HY_TOKEN_OPERATOR, HY_OPERATOR_MPOWER},
    {"*", HY_TOKEN_OPERATOR, HY_OPERATOR_MTIMES},
    {"/", HY_TOKEN_OPERATOR, HY_OPERATOR_MRDIVIDE},
    {"\\", HY_TOKEN_OPERATOR, HY_OPERATOR_MLDIVIDE},
    {"^", HY_TOKEN_OPERATOR, HY_OPERATOR_MPOWER},
    {"[", HY_TOKEN_OPEN_BRACKET},
    {"]", HY_TOKEN_CLOSE_BRACKET},
    {"{", HY_TOKEN_OPEN_BRACE},
    {"}", HY_TOKEN_CLOSE_BRACE},
    {":", HY_TOKEN_COLON},
    {"'", HY_TOKEN_QUOTE},
    {"\"", HY_TOKEN_DOUBLE_QUOTE},
    {"@", HY_TOKEN_AT},
    {"<=", HY_TOKEN_OPERATOR, HY_OPERATOR_LE},
    {"<", HY_TOKEN_OPERATOR, HY_OPERATOR_LT},
    {">=", HY_TOKEN_OPERATOR, HY_OPERATOR_GE},
    {">", HY_TOKEN_OPERATOR, HY_OPERATOR_GT},
    {"~=", HY_TOKEN_OPERATOR, HY_OPERATOR_NE},
    {"!=", HY_TOKEN_OPERATOR, HY_OPERATOR_NE},
    {"~", HY_TOKEN_NOT},
    {"!", HY_TOKEN_NOT},
    {"&&", HY_TOKEN_OPERATOR, HY_OPERATOR_AND_THEN},
    {"&", HY_TOKEN_OPERATOR, HY_OPERATOR_AND},
    {"||", HY_TOKEN_OPERATOR, HY_OPERATOR_OR_ELSE},
    {"|", HY_TOKEN_OPERATOR, HY_OPERATOR_OR},
    {".*", HY_TOKEN_OPERATOR, HY_OPERATOR_TIMES},
    {".·", HY_TOKEN_OPERATOR, HY_OPERATOR_TIMES},
    {".×", HY_TOKEN_OPERATOR, HY_OPERATOR_TIMES},
    {"./", HY_TOKEN_OPERATOR, HY_OPERATOR_RDIVIDE},
    {".\\", HY_TOKEN_OPERATOR, HY_OPERATOR_LDIVIDE},
    {".^", HY_TOKEN_OPERATOR, HY_OPERATOR_POWER},
    {".'", HY_TOKEN_DOT_QUOTE},
    {".’", HY_TOKEN_DOT_QUOTE},
    {".′", HY_TOKEN_DOT_QUOTE},
    {".", HY_TOKEN_DOT},
    /* Pasted from a paper */
    {"−", HY_TOKEN_OPERATOR, HY_OPERATOR_SUBTRACT},
    {"–", HY_TOKEN_OPERATOR, HY_OPERATOR_SUBTRACT},
    {"⁺", HY_TOKEN_OPERATOR, HY_OPERATOR_ADD},
    {"·", HY_TOKEN_OPERATOR, HY_OPERATOR_MTIMES},
    {"⋅", HY_TOKEN_OPERATOR, HY_OPERATOR_MTIMES},
    {"×", HY_TOKEN_OPERATOR, HY_OPERATOR_MTIMES},
    {"∗", HY_TOKEN_OPERATOR, HY_OPERATOR_MTIMES},
    {"≤", HY_TOKEN_OPERATOR, HY_OPERATOR_LE},
    {"⩽", HY_TOKEN_OPERATOR, HY_OPERATOR_LE},
    {"≥", HY_TOKEN_OPERATOR, HY_OPERATOR_GE},
    {"⩾", HY_TOKEN_OPERATOR, HY_OPERATOR_GE},
    {"≠", HY_TOKEN_OPERATOR, HY_OPERATOR_NE},
    {"’", HY_TOKEN_QUOTE},
    {"‘", HY_TOKEN_QUOTE},
    {"′", HY_TOKEN_QUOTE},
    {"ʹ", HY_TOKEN_QUOTE},
    {"ʼ", HY_TOKEN_QUOTE},
    {"“", HY_TOKEN_DOUBLE_QUOTE},
    {"”", HY_TOKEN_DOUBLE_QUOTE},
};

static const Spelling keywords[] = {
    {"if", HY_TOKEN_IF},
    {"elseif", HY_TOKEN_ELSEIF},
    {"else", HY_TOKEN_ELSE},
    {"switch", HY_TOKEN_SWITCH},
    {"case", HY_TOKEN_CASE},
    {"otherwise", HY_TOKEN_OTHERWISE},
    {"for", HY_TOKEN_FOR},
    {"parfor", HY_TOKEN_FOR},
    {"while", HY_TOKEN_WHILE},
    {"try", HY_TOKEN_TRY},
    {"catch", HY_TOKEN_CATCH},
    {"break", HY_TOKEN_BREAK},
    {"continue", HY_TOKEN_CONTINUE},
    {"return", HY_TOKEN_RETURN},
    {"global", HY_TOKEN_GLOBAL},
    {"persistent", HY_TOKEN_PERSISTENT},
    {"function", HY_TOKEN_FUNCTION},
    {"classdef", HY_TOKEN_CLASSDEF},
    {"end", HY_TOKEN_END},
    {"endif", HY_TOKEN_END},
    {"endswitch", HY_TOKEN_END},
    {"endfor", HY_TOKEN_END},
    {"endparfor", HY_TOKEN_END},
    {"endwhile", HY_TOKEN_END},
    {"end_try_catch", HY_TOKEN_END},
    {"endfunction", HY_TOKEN_END},
    {"endclassdef", HY_TOKEN_END},
    {"endproperties", HY_TOKEN_END},
    {"endmethods", HY_TOKEN_END},
};

static guint next_character(const char *text, guint offset) {
  return g_utf8_next_char(text + offset) - text;
}

static gboolean is_space(const char *at) {
  const gunichar zero_width_space = 0x200B;
  const gunichar byte_order_mark = 0xFEFF;
  const char dos_end_of_file = 0x1A;

  if ((guchar)*at < 0x80)
    return *at == ' ' || *at == '\t' || *at == '\f' || *at == '\v' || *at == dos_end_of_file;

  gunichar c = g_utf8_get_char(at);
  return g_unichar_isspace(c) || c == zero_width_space || c == byte_order_mark;
}

static gboolean is_line_end(char c) {
  return c == '\n' || c == '\r' || c == '\0';
}

guint hy_lex_skip_spaces(const char *text, guint offset) {
  while (is_space(text + offset))
    offset = next_character(text, offset);
  return offset;
}

guint hy_lex_skip_to_line_end(const char *text, guint offset) {
  return offset + strcspn(text + offset, "\r\n");
}

guint hy_lex_skip_line(const char *text, guint offset) {
  offset = hy_lex_skip_to_line_end(text, offset);
  if (text[offset] == '\r')
    offset++;
  return text[offset] == '\n' ? offset + 1 : offset;
}

gboolean hy_lex_is_comment_fence(const char *text, guint offset, char brace) {
  offset = hy_lex_skip_spaces(text, offset);
  return hy_lex_is_comment_mark(text[offset]) && text[offset + 1] == brace &&
         is_line_end(text[hy_lex_skip_spaces(text, offset + 2)]);
}

static gboolean starts_its_line(const char *text, guint offset) {
  const char *at = text + offset;

  while (at > text && is_space(g_utf8_prev_char(at)))
    at = g_utf8_prev_char(at);
  return at == text || is_line_end(at[-1]);
}

/* Stops at the end of the comment's last line. Returns 0 for a block comment that is never closed. */
static guint skip_comment(const char *text, guint offset) {
  if (!hy_lex_is_comment_fence(text, offset, '{') || !starts_its_line(text, offset))
    return hy_lex_skip_to_line_end(text, offset);

  for (guint depth = 0; text[offset]; offset = hy_lex_skip_line(text, offset)) {
    if (hy_lex_is_comment_fence(text, offset, '{'))
      depth++;
    else if (hy_lex_is_comment_fence(text, offset, '}') && --depth == 0)
      return hy_lex_skip_to_line_end(text, offset);
  }
  return 0;
}

static guint skip_blanks(const char *text, guint offset) {
  gboolean is_continued = FALSE;

  for (;;) {
    offset = hy_lex_skip_spaces(text, offset);
    if (text[offset] == '.' && text[offset + 1] == '.' && text[offset + 2] == '.') {
      offset = hy_lex_skip_line(text, offset);
      is_continued = TRUE;
      continue;
    }

    guint after = hy_lex_is_comment_mark(text[offset]) ? skip_comment(text, offset) : 0;
    if (after == 0)
      return offset;
    /* A line of comment does not end a statement that is being continued. */
    offset = is_continued ? hy_lex_skip_line(text, after) : after;
  }
}

/* Unicode counts some primes as letters, and xʹ would then be a name of its own. */
static gboolean is_letter(gunichar c) {
  const gunichar modifier_prime = 0x02B9, modifier_apostrophe = 0x02BC;

  return g_unichar_isalpha(c) && !(c >= modifier_prime && c <= modifier_apostrophe);
}

static gboolean starts_name(const char *at) {
  return (guchar)*at < 0x80 ? g_ascii_isalpha(*at) || *at == '_' : is_letter(g_utf8_get_char(at));
}

static gboolean continues_name(const char *at) {
  const gunichar subscript_zero = 0x2080;

  if ((guchar)*at < 0x80)
    return g_ascii_isalnum(*at) || *at == '_';

  gunichar c = g_utf8_get_char(at);
  return is_letter(c) || g_unichar_ismark(c) || (c >= subscript_zero && c <= subscript_zero + 9);
}

static void lex_name(const char *text, HyToken *token) {
  while (continues_name(text + token->end))
    token->end = next_character(text, token->end);

  const char *name = text + token->start;
  guint length = token->end - token->start;

  token->kind = HY_TOKEN_NAME;
  for (guint i = 0; length > 1 && i < G_N_ELEMENTS(keywords); i++)
    if (keywords[i].text[0] == name[0] && strncmp(keywords[i].text, name, length) == 0 &&
        keywords[i].text[length] == '\0')
      token->kind = keywords[i].kind;
}

static const Spelling *find_symbol(const char *at) {
  for (guint i = 0; i < G_N_ELEMENTS(symbols); i++)
    if (symbols[i].text[0] == *at && strncmp(at, symbols[i].text, strlen(symbols[i].text)) == 0)
      return &symbols[i];
  return NULL;
}

static guint skip_digits(const char *text, guint offset) {
  while (g_ascii_isdigit(text[offset]))
    offset++;
  return offset;
}

static guint skip_exponent(const char *text, guint offset) {
  char mark = g_ascii_tolower(text[offset]);

  if (mark != 'e' && mark != 'd')
    return offset;

  guint digits = offset + 1;
  const Spelling *sign = find_symbol(text + digits);
  if (sign && (sign->op == HY_OPERATOR_ADD || sign->op == HY_OPERATOR_SUBTRACT))
    digits += strlen(sign->text);
  return g_ascii_isdigit(text[digits]) ? skip_digits(text, digits) : offset;
}

/* 16 for 0x1F, 2 for 0b101, else 10. */
static guint number_base(const char *at) {
  if (at[0] == '0' && g_ascii_tolower(at[1]) == 'x' && g_ascii_isxdigit(at[2]))
    return 16;
  return at[0] == '0' && g_ascii_tolower(at[1]) == 'b' && (at[2] == '0' || at[2] == '1') ? 2 : 10;
}

static void lex_number(const char *text, HyToken *token) {
  guint base = number_base(text + token->start);

  token->kind = HY_TOKEN_NUMBER;
  if (base != 10) {
    token->end += 2 + strspn(text + token->start + 2, base == 2 ? "01" : "0123456789abcdefABCDEF");
    return;
  }

  guint end = skip_digits(text, token->start);
  /* The dot in 2.*x or 2... is not the number's. */
  if (text[end] == '.' && find_symbol(text + end)->kind == HY_TOKEN_DOT && strncmp(text + end, "...", 3) != 0)
    end = skip_digits(text, end + 1);
  end = skip_exponent(text, end);
  if (text[end] != '\0' && strchr("ijIJ", text[end]) && !continues_name(text + end + 1)) {
    token->kind = HY_TOKEN_IMAGINARY;
    end++;
  }
  token->end = end;
}

double hy_lex_number_value(const char *text, HyToken token) {
  const char *at = text + token.start;
  guint base = number_base(at);

  if (base != 10)
    return (double)g_ascii_strtoull(at + 2, NULL, base);

  char *end = NULL;
  double value = g_ascii_strtod(at, &end);
  if (end == text + token.end)
    return value;

  /* An exponent that C does not know: 1d3, or one with a pasted sign. */
  g_autoptr(GString) plain = g_string_new(NULL);
  for (; at < text + token.end; at = g_utf8_next_char(at)) {
    if ((guchar)*at >= 0x80)
      g_string_append_c(plain, find_symbol(at)->op == HY_OPERATOR_ADD ? '+' : '-');
    else
      g_string_append_c(plain, g_ascii_tolower(*at) == 'd' ? 'e' : *at);
  }
  return g_ascii_strtod(plain->str, NULL);
}

HyToken hy_lex(const char *text, guint offset) {
  guint start = skip_blanks(text, offset);
  HyToken token = {.start = start, .end = start, .follows_space = start > offset};
  const char *at = text + start;

  if (*at == '\0') {
    token.kind = HY_TOKEN_EOF;
  } else if (g_ascii_isdigit(*at) || (*at == '.' && g_ascii_isdigit(at[1]))) {
    lex_number(text, &token);
  } else if (starts_name(at)) {
    lex_name(text, &token);
  } else if (hy_lex_is_comment_mark(*at)) {
    token.kind = HY_TOKEN_OPEN_COMMENT;
    token.end += strlen(at);
  } else {
    const Spelling *symbol = find_symbol(at);

    token.kind = symbol ? symbol->kind : HY_TOKEN_INVALID;
    token.op = symbol ? symbol->op : 0;
    token.end = symbol ? start + strlen(symbol->text) : next_character(text, start);
  }
  return token;
}

guint hy_lex_string(const char *text, HyToken quote, GString *value) {
  /* Only a string that opens with a curly quote can close with one: 'it’s' is whole. */
  gboolean is_curly = quote.end - quote.start > 1;
  char plain = quote.kind == HY_TOKEN_QUOTE ? '\'' : '"';

  for (guint offset = quote.end; !is_line_end(text[offset]);) {
    guint next = next_character(text, offset);
    const Spelling *symbol = is_curly ? find_symbol(text + offset) : NULL;

    if (text[offset] == plain && text[next] == plain)
      offset = next++;
    else if (text[offset] == plain || (symbol && symbol->kind == quote.kind))
      return next;
    if (value)
      g_string_append_len(value, text + offset, next - offset);
    offset = next;
  }
  return 0;
}
