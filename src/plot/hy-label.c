#include "plot/hy-label.h"

#include <string.h>

typedef struct {
  const char *name;
  gunichar character;
} Symbol;

static const Symbol symbols[] = {
    {"alpha", 0x3b1},  {"beta", 0x3b2},     {"gamma", 0x3b3},  {"delta", 0x3b4},      {"epsilon", 0x3b5},
    {"zeta", 0x3b6},   {"eta", 0x3b7},      {"theta", 0x3b8},  {"iota", 0x3b9},       {"kappa", 0x3ba},
    {"lambda", 0x3bb}, {"mu", 0x3bc},       {"nu", 0x3bd},     {"xi", 0x3be},         {"pi", 0x3c0},
    {"rho", 0x3c1},    {"sigma", 0x3c3},    {"tau", 0x3c4},    {"upsilon", 0x3c5},    {"phi", 0x3c6},
    {"chi", 0x3c7},    {"psi", 0x3c8},      {"omega", 0x3c9},  {"varepsilon", 0x3b5}, {"varphi", 0x3c6},
    {"Gamma", 0x393},  {"Delta", 0x394},    {"Theta", 0x398},  {"Lambda", 0x39b},     {"Xi", 0x39e},
    {"Pi", 0x3a0},     {"Sigma", 0x3a3},    {"Phi", 0x3a6},    {"Psi", 0x3a8},        {"Omega", 0x3a9},
    {"infty", 0x221e}, {"cdot", 0xb7},      {"times", 0xd7},   {"pm", 0xb1},          {"le", 0x2264},
    {"leq", 0x2264},   {"ge", 0x2265},      {"geq", 0x2265},   {"neq", 0x2260},       {"approx", 0x2248},
    {"in", 0x2208},    {"cap", 0x2229},     {"cup", 0x222a},   {"to", 0x2192},        {"circ", 0xb0},
    {"ell", 0x2113},   {"partial", 0x2202}, {"nabla", 0x2207}, {"prime", 0x2032},
};

static gunichar find_symbol(const char *name, gsize length) {
  for (guint i = 0; i < G_N_ELEMENTS(symbols); i++) {
    if (strlen(symbols[i].name) == length && memcmp(symbols[i].name, name, length) == 0)
      return symbols[i].character;
  }
  return 0;
}

static gsize count_letters(const char *text) {
  gsize length = 0;
  while (g_ascii_isalpha(text[length]))
    length++;
  return length;
}

typedef struct {
  HyLabel *label;
  const char *next;
  gboolean in_math;
  guint word_length; /* letters since the last other character */
} Parser;

static void put(Parser *parser, gunichar character, int level) {
  HyLabel *label = parser->label;
  GUnicodeType type = g_unichar_type(character);
  if (type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
      type == G_UNICODE_PARAGRAPH_SEPARATOR || character == 0xfffe || character == 0xffff)
    character = ' ';
  gboolean letter = g_unichar_isalpha(character);
  parser->word_length = letter ? parser->word_length + 1 : 0;

  HyLabelRun run = {label->text->len, 0, level, parser->in_math && letter};
  g_string_append_unichar(label->text, character);
  run.end = label->text->len;
  HyLabelRun *last = label->runs->len ? &g_array_index(label->runs, HyLabelRun, label->runs->len - 1) : NULL;
  if (last && last->level == run.level && last->italic == run.italic)
    last->end = run.end;
  else
    g_array_append_val(label->runs, run);
}

/* One character, escaped character or named symbol. */
static void parse_character(Parser *parser, int level) {
  const char *at = parser->next;
  if (at[0] == '\\' && at[1] && strchr("\\_^${}", at[1])) {
    put(parser, (guchar)at[1], level);
    parser->next += 2;
    return;
  }
  gsize length = at[0] == '\\' ? count_letters(at + 1) : 0;
  gunichar symbol = length ? find_symbol(at + 1, length) : 0;
  put(parser, symbol ? symbol : g_utf8_get_char(at), level);
  parser->next = symbol ? at + 1 + length : g_utf8_next_char(at);
}

static gboolean starts_script(const Parser *parser) {
  const char *at = parser->next;
  if (at[0] != '_' && at[0] != '^')
    return FALSE;
  if (at[1] == '{')
    return strchr(at, '}') != NULL;
  gboolean word = at[1] == '\\' || g_unichar_isalnum(g_utf8_get_char(at + 1));
  if (at[0] == '^')
    return word || at[1] == '+' || at[1] == '-' || at[1] == '*';
  return word && (parser->word_length == 1 || parser->in_math);
}

static void parse_script(Parser *parser) {
  int level = *parser->next++ == '^' ? 1 : -1;
  if (*parser->next == '{') {
    for (parser->next++; *parser->next && *parser->next != '}';)
      parse_character(parser, level);
    parser->next += *parser->next == '}';
  } else {
    parse_character(parser, level);
    while (level > 0 ? g_ascii_isdigit(*parser->next) : g_ascii_isalnum(*parser->next))
      parse_character(parser, level);
  }
  parser->word_length = 0;
}

/* As in Pandoc, "$5 and $6" is money: the closing sign follows no space, and no digit follows it. */
static gboolean starts_math(const char *at) {
  const char *close = at[1] != ' ' ? strchr(at + 1, '$') : NULL;
  return close && close > at + 1 && close[-1] != ' ' && !g_ascii_isdigit(close[1]);
}

/* Ends between two characters. */
static gsize usable_length(const char *notation) {
  gsize length = MIN(strlen(notation), HY_LABEL_MAX_BYTES);
  while (length > 0 && (notation[length] & 0xc0) == 0x80)
    length--;
  return length;
}

HyLabel *hy_label_parse(const char *notation) {
  HyLabel *label = g_new(HyLabel, 1);
  label->text = g_string_new(NULL);
  label->runs = g_array_new(FALSE, FALSE, sizeof(HyLabelRun));
  g_autofree char *valid = g_utf8_make_valid(notation, usable_length(notation));
  Parser parser = {label, valid};
  while (*parser.next) {
    if (*parser.next == '$' && (parser.in_math || starts_math(parser.next))) {
      parser.in_math = !parser.in_math;
      parser.next++;
    } else if (starts_script(&parser)) {
      parse_script(&parser);
    } else {
      parse_character(&parser, 0);
    }
  }
  return label;
}

void hy_label_free(HyLabel *label) {
  g_string_free(label->text, TRUE);
  g_array_unref(label->runs);
  g_free(label);
}

char *hy_label_escape(const char *text) {
  GString *notation = g_string_new(NULL);
  for (; *text; text++) {
    if (strchr("\\_^${}", *text))
      g_string_append_c(notation, '\\');
    g_string_append_c(notation, *text);
  }
  return g_string_free(notation, FALSE);
}

/* The letter that starts a name such as "x", "θ" or "theta", or 0 for a longer word. */
static gunichar read_letter(const char *name, const char **rest) {
  gsize length = count_letters(name);
  if (length > 1) {
    gunichar symbol = find_symbol(name, length);
    *rest = name + length;
    return g_unichar_get_script(symbol) == G_UNICODE_SCRIPT_GREEK ? symbol : 0;
  }
  gunichar first = g_utf8_get_char(name);
  if (!g_unichar_isalpha(first))
    return 0;
  *rest = g_utf8_next_char(name);
  return first;
}

static gboolean is_all_of(const char *text, gsize length, const char *characters) {
  return length > 0 && strspn(text, characters) >= length;
}

/* "2", "_ref" and "(1,2)" are subscripts. */
static char *read_subscript(const char *rest) {
  gsize length = strlen(rest);
  if (length == 0 || is_all_of(rest, length, G_CSET_DIGITS))
    return g_strdup(rest);
  if (rest[0] == '_' && is_all_of(rest + 1, length - 1, G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z))
    return g_strdup(rest + 1);
  if (length > 2 && rest[0] == '(' && rest[length - 1] == ')' &&
      is_all_of(rest + 1, length - 2, G_CSET_DIGITS ","))
    return g_strndup(rest + 1, length - 2);
  return NULL;
}

char *hy_label_from_name(const char *name) {
  const char *rest = NULL;
  gunichar letter = g_utf8_validate(name, -1, NULL) ? read_letter(name, &rest) : 0;
  g_autofree char *subscript = letter ? read_subscript(rest) : NULL;
  if (!subscript)
    return hy_label_escape(name);
  char character[7] = {0};
  g_unichar_to_utf8(letter, character);
  return *subscript ? g_strdup_printf("$%s$_{%s}", character, subscript) : g_strdup_printf("$%s$", character);
}
