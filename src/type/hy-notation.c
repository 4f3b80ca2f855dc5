/* Reads notation by recursive descent. It is TeX's, but for two things. Commands and scripts also work
 * outside dollar signs, where spaces and braces are ordinary characters. And nothing is an error: what cannot
 * be read is shown as it was typed, and the first such place is reported. */
#include "type/hy-noad-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "type/hy-label.h"

/* The alphabet of mathematics: italic letters, but for Greek capitals, and all else upright. */
#define USUAL_ALPHABET G_MAXUINT
#define MINUS 0x2212
#define DEGREE 0xb0
#define RING 0x2218
#define PRIME 0x2032

/* What ends a list, besides the end of the notation. Flags. */
typedef enum {
  UNTIL_END = 0,
  UNTIL_BRACE = 1 << 0,
  UNTIL_BRACKET = 1 << 1,
  UNTIL_RIGHT = 1 << 2,
  UNTIL_CELL = 1 << 3,
} Until;

typedef struct {
  gboolean is_math, in_script;
  guint alphabet;
  Until until;
} Mode;

typedef struct {
  const char *start, *next, *end;
  guint depth;
  char *problem;
} Parser;

static void parse_item(Parser *parser, HyNoad *list, Mode mode);

static HyNoad *noad_new(HyNoadKind kind) {
  HyNoad *noad = g_new0(HyNoad, 1);
  noad->kind = kind;
  if (kind >= HY_NOAD_LIST)
    noad->children = g_ptr_array_new_with_free_func((GDestroyNotify)hy_noad_free);
  return noad;
}

void hy_noad_free(HyNoad *noad) {
  if (!noad)
    return;
  g_clear_pointer(&noad->children, g_ptr_array_unref);
  g_free(noad->alignment);
  g_free(noad);
}

const HyNoad *hy_noad_core(const HyNoad *noad) {
  while (noad->kind == HY_NOAD_LIST && hy_noad_count(noad) == 1)
    noad = hy_noad_child(noad, 0);
  return noad;
}

guint hy_noad_columns(const HyNoad *table) {
  guint columns = 1;
  for (guint i = 0; i < hy_noad_count(table); i++)
    columns = MAX(columns, hy_noad_count(hy_noad_child(table, i)));
  return columns;
}

char hy_noad_column_alignment(const HyNoad *table, guint column) {
  return table->alignment[MIN(column, strlen(table->alignment) - 1)];
}

/* Returns the child. */
static HyNoad *add(HyNoad *parent, HyNoad *child) {
  g_ptr_array_add(parent->children, child);
  return child;
}

/* `back` is 0 for the last. NULL if there is none. */
static HyNoad *recent(const HyNoad *list, guint back) {
  return back < hy_noad_count(list) ? hy_noad_child(list, hy_noad_count(list) - 1 - back) : NULL;
}

/* Puts a new noad in the place of the last, which becomes its first child. */
static HyNoad *wrap_last(HyNoad *list, HyNoadKind kind) {
  HyNoad *noad = noad_new(kind);
  const HyNoad *last = add(noad, g_ptr_array_steal_index(list->children, hy_noad_count(list) - 1));
  noad->class = last->class;
  noad->start = last->start;
  return add(list, noad);
}

G_GNUC_PRINTF(2, 3) static void report(Parser *parser, const char *format, ...) {
  if (parser->problem)
    return;
  va_list arguments;
  va_start(arguments, format);
  parser->problem = g_strdup_vprintf(format, arguments);
  va_end(arguments);
}

static char peek(const Parser *parser, gsize ahead) {
  return ahead < (gsize)(parser->end - parser->next) ? parser->next[ahead] : '\0';
}

static gboolean accept(Parser *parser, char character) {
  gboolean found = peek(parser, 0) == character;
  parser->next += found;
  return found;
}

static void skip_spaces(Parser *parser) {
  while (g_ascii_isspace(peek(parser, 0)))
    parser->next++;
}

/* The bytes of the name after a backslash: letters, or one other character. 0 if no command is next. */
static gsize name_length(const Parser *parser) {
  if (peek(parser, 0) != '\\' || peek(parser, 1) == '\0')
    return 0;
  gsize length = 0;
  while (g_ascii_isalpha(peek(parser, 1 + length)))
    length++;
  return length > 0 ? length : (gsize)g_utf8_skip[(guchar)parser->next[1]];
}

static gboolean is_at_command(const Parser *parser, const char *name) {
  return name_length(parser) == strlen(name) && memcmp(parser->next + 1, name, strlen(name)) == 0;
}

static gboolean accept_command(Parser *parser, const char *name) {
  gboolean found = is_at_command(parser, name);
  parser->next += found ? 1 + strlen(name) : 0;
  return found;
}

static gboolean is_at_stop(const Parser *parser, Until until) {
  char next = peek(parser, 0);
  return next == '\0' || ((until & UNTIL_BRACE) && next == '}') || ((until & UNTIL_BRACKET) && next == ']') ||
         ((until & UNTIL_RIGHT) && is_at_command(parser, "right")) ||
         ((until & UNTIL_CELL) &&
          (next == '&' || is_at_command(parser, "\\") || is_at_command(parser, "end")));
}

static HyNoad *list_new(Mode mode) {
  HyNoad *list = noad_new(HY_NOAD_LIST);
  list->is_text = !mode.is_math;
  return list;
}

static HyNoad *parse_list(Parser *parser, Mode mode, Until until) {
  HyNoad *list = list_new(mode);
  mode.until = until;
  parser->depth++;
  while (!is_at_stop(parser, until))
    parse_item(parser, list, mode);
  parser->depth--;
  return list;
}

static Mode math_mode(Mode mode) {
  return mode.is_math ? mode : (Mode){TRUE, mode.in_script, USUAL_ALPHABET, mode.until};
}

static HyFace face_of(gunichar character, guint alphabet) {
  char letter;
  if (hy_alphabet_of(character, &letter))
    return HY_FACE_ORNATE;
  if (alphabet < HY_ALPHABET_CALLIGRAPHIC && (g_unichar_isalpha(character) || !(alphabet & HY_FACE_ITALIC)))
    return alphabet;
  if (alphabet < HY_ALPHABET_CALLIGRAPHIC)
    return alphabet & ~HY_FACE_ITALIC;
  GUnicodeScript script = g_unichar_get_script(character);
  gboolean leans =
      script == G_UNICODE_SCRIPT_LATIN || (script == G_UNICODE_SCRIPT_GREEK && g_unichar_islower(character));
  return leans ? HY_FACE_ITALIC : HY_FACE_UPRIGHT;
}

static HyNoad *add_character(HyNoad *list, gunichar character, Mode mode) {
  GUnicodeType type = g_unichar_type(character);
  if (type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
      type == G_UNICODE_PARAGRAPH_SEPARATOR || character == 0xfffe || character == 0xffff)
    character = ' ';
  if (mode.alphabet == HY_ALPHABET_CALLIGRAPHIC || mode.alphabet == HY_ALPHABET_BLACKBOARD)
    character = hy_alphabet_character(mode.alphabet, character);
  HyNoad *noad = add(list, noad_new(HY_NOAD_CHARACTER));
  noad->character = character;
  noad->is_text = !mode.is_math;
  noad->face = face_of(character, mode.alphabet);
  noad->class = mode.is_math ? hy_character_class(character) : HY_CLASS_ORDINARY;
  return noad;
}

/* Shows so many bytes as they were typed. */
static void add_verbatim(Parser *parser, HyNoad *list, gsize length) {
  for (const char *end = parser->next + length; parser->next < end;
       parser->next = g_utf8_next_char(parser->next))
    add_character(list, g_utf8_get_char(parser->next), (Mode){0});
}

static HyNoad *parse_braces(Parser *parser, Mode mode) {
  parser->next++;
  HyNoad *list = parse_list(parser, mode, UNTIL_BRACE);
  if (!accept(parser, '}'))
    report(parser, _("a “{” is never closed: add “}”"));
  return list;
}

/* What is in braces, or else one character or command. `owner` is for the message. */
static HyNoad *parse_argument(Parser *parser, Mode mode, const char *owner) {
  skip_spaces(parser);
  if (peek(parser, 0) == '{')
    return parse_braces(parser, mode);
  HyNoad *list = list_new(mode);
  if (is_at_stop(parser, mode.until)) {
    report(parser, _("“\\%s” lacks an argument: put one after it in braces, as in \\frac{a}{b}"), owner);
    return list;
  }
  parser->depth++;
  parse_item(parser, list, mode);
  parser->depth--;
  return list;
}

static gunichar parse_fence(Parser *parser, const char *owner) {
  skip_spaces(parser);
  gsize length = name_length(parser);
  const HyCommand *command = length ? hy_command_find(parser->next + 1, length) : NULL;
  gunichar fence = (guchar)peek(parser, length == 1 ? 1 : 0);
  if (command && command->kind == HY_COMMAND_SYMBOL)
    fence = command->value;
  if (fence == 0 || !g_utf8_strchr(".()[]{}|‖⌊⌋⌈⌉⟨⟩", -1, fence)) {
    report(parser, _("“\\%s” needs a fence after it, such as ( [ \\{ | \\| or a full stop for none"), owner);
    return 0;
  }
  parser->next += 1 + length;
  return fence == '.' ? 0 : fence;
}

static void parse_fenced(Parser *parser, HyNoad *noad, Mode mode) {
  noad->character = parse_fence(parser, "left");
  add(noad, parse_list(parser, mode, mode.until | UNTIL_RIGHT));
  if (accept_command(parser, "right"))
    noad->right = parse_fence(parser, "right");
  else
    report(parser, _("“\\left” has no “\\right”: add one, or “\\right.” for no fence"));
}

/* Letters in braces; empty if there are none. */
static char *parse_word(Parser *parser) {
  gsize length = 0;
  while (g_ascii_isalpha(peek(parser, 1 + length)))
    length++;
  if (peek(parser, 0) != '{' || peek(parser, 1 + length) != '}')
    return g_strdup("");
  parser->next += length + 2;
  return g_strndup(parser->next - 1 - length, length);
}

static void parse_table(Parser *parser, HyNoad *table, Mode mode) {
  g_autofree char *name = parse_word(parser);
  table->environment = hy_environment_find(name);
  if (!table->environment) {
    report(parser, _("“\\begin{%s}” is not known: try matrix, bmatrix, pmatrix, cases or array"), name);
    table->environment = hy_environment_find("matrix");
  }
  table->character = table->environment->left;
  table->right = table->environment->right;
  char alignment = table->environment->alignment;
  table->alignment = alignment ? g_strnfill(1, alignment) : g_strcanon(parse_word(parser), "lcr", 'c');
  if (!*table->alignment) {
    report(parser, _("an array needs its columns, as in \\begin{array}{lcr}"));
    g_free(table->alignment);
    table->alignment = g_strdup("c");
  }
  do {
    HyNoad *row = add(table, list_new(mode));
    do
      add(row, parse_list(parser, mode, (mode.until & UNTIL_BRACE) | UNTIL_CELL));
    while (accept(parser, '&'));
  } while (accept_command(parser, "\\"));
  g_autofree char *closed = accept_command(parser, "end") ? parse_word(parser) : NULL;
  if (g_strcmp0(closed, name) != 0)
    report(parser, _("“\\begin{%s}” is never closed: add “\\end{%s}”"), name, name);
}

static void parse_root(Parser *parser, HyNoad *root, Mode mode) {
  HyNoad *degree = NULL;
  if (accept(parser, '[')) {
    degree = parse_list(parser, mode, mode.until | UNTIL_BRACKET);
    if (!accept(parser, ']'))
      report(parser, _("the “[” after “\\sqrt” is never closed: add “]”"));
  }
  add(root, parse_argument(parser, mode, "sqrt"));
  add(root, degree);
}

static HyNoad *parse_function(Parser *parser, const HyCommand *command) {
  Mode upright = {TRUE, FALSE, HY_FACE_UPRIGHT};
  HyNoad *noad = command->value ? parse_argument(parser, upright, command->name) : list_new(upright);
  for (const char *at = command->name; !command->value && *at; at++)
    add_character(noad, *at, upright);
  noad->kind = HY_NOAD_FUNCTION;
  noad->class = HY_CLASS_OPERATOR;
  return noad;
}

/* All that has parts, which are mathematics. */
static HyNoad *parse_construction(Parser *parser, const HyCommand *command, Mode mode) {
  static const HyNoadKind kinds[] = {
      [HY_COMMAND_ACCENT] = HY_NOAD_ACCENT,     [HY_COMMAND_WIDE] = HY_NOAD_ACCENT,
      [HY_COMMAND_FRACTION] = HY_NOAD_FRACTION, [HY_COMMAND_ROOT] = HY_NOAD_ROOT,
      [HY_COMMAND_PHANTOM] = HY_NOAD_PHANTOM,   [HY_COMMAND_LEFT] = HY_NOAD_FENCED,
      [HY_COMMAND_BEGIN] = HY_NOAD_TABLE};
  HyNoad *noad = noad_new(kinds[command->kind]);
  if (noad->kind == HY_NOAD_ROOT)
    parse_root(parser, noad, mode);
  else if (noad->kind == HY_NOAD_FENCED)
    parse_fenced(parser, noad, mode);
  else if (noad->kind == HY_NOAD_TABLE)
    parse_table(parser, noad, mode);
  else
    add(noad, parse_argument(parser, mode, command->name));
  if (noad->kind == HY_NOAD_FRACTION)
    add(noad, parse_argument(parser, mode, command->name));
  return noad;
}

static HyNoad *parse_known(Parser *parser, HyNoad *list, const HyCommand *command, Mode mode) {
  HyNoad *noad;
  switch (command->kind) {
  case HY_COMMAND_SYMBOL:
    /* Among words, \circ is the sign of degrees. */
    noad = add_character(list, command->value == RING && !mode.is_math ? DEGREE : command->value, mode);
    noad->class = command->detail;
    return noad;
  case HY_COMMAND_FUNCTION:
    return add(list, parse_function(parser, command));
  case HY_COMMAND_SPACE:
    return add(list, noad_new(HY_NOAD_SPACE));
  case HY_COMMAND_ALPHABET:
  case HY_COMMAND_TEXT:
    mode.is_math = command->kind == HY_COMMAND_ALPHABET;
    mode.in_script = FALSE;
    mode.alphabet = command->value;
    return add(list, parse_argument(parser, mode, command->name));
  case HY_COMMAND_SWITCH:
    mode.alphabet = command->value;
    skip_spaces(parser);
    return add(list, parse_list(parser, mode, mode.until));
  case HY_COMMAND_DEFINES:
    add_character(list, ':', mode);
    return add_character(list, '=', mode);
  case HY_COMMAND_BIG:
    noad = add(list, noad_new(HY_NOAD_BIG_FENCE));
    noad->character = parse_fence(parser, command->name);
    noad->class = command->detail;
    return noad;
  default:
    return add(list, parse_construction(parser, command, math_mode(mode)));
  }
}

static void report_unknown(Parser *parser, const HyCommand *command, gsize length) {
  g_autofree char *name = g_strndup(parser->next + 1, length);
  const char *nearest = length > 1 ? hy_command_suggest(name) : NULL;
  if (command)
    report(parser, _("“\\%s” closes nothing: remove it, or add its “\\left” or “\\begin”"), name);
  else if (nearest)
    report(parser, _("“\\%s” is not known: did you mean “\\%s”?"), name, nearest);
  else
    report(parser, _("“\\%s” is not known, and is shown as it is: for a backslash, write “\\\\”"), name);
}

static void parse_command(Parser *parser, HyNoad *list, Mode mode) {
  gsize length = name_length(parser);
  const HyCommand *command = hy_command_find(parser->next + 1, length);
  if (length == 1 && strchr("\\_^${}%&#", parser->next[1])) {
    add_character(list, parser->next[1], mode);
    parser->next += 2;
  } else if (command && command->kind != HY_COMMAND_STRAY) {
    parser->next += 1 + length;
    parse_known(parser, list, command, mode)->command = command;
  } else {
    report_unknown(parser, command, length);
    add_verbatim(parser, list, 1 + length);
  }
}

static gboolean is_letter(const HyNoad *noad) {
  return noad && noad->kind == HY_NOAD_CHARACTER && g_unichar_isalpha(noad->character);
}

/* Among words, "_" and "^" are often just characters, as in my_file. */
static gboolean starts_script_in_text(const Parser *parser, const HyNoad *list) {
  char after = peek(parser, 1);
  if (after == '{')
    return memchr(parser->next, '}', parser->end - parser->next) != NULL;
  gboolean is_word = after == '\\' || (after && g_unichar_isalnum(g_utf8_get_char(parser->next + 1)));
  if (peek(parser, 0) == '^')
    return is_word || after == '+' || after == '-' || after == '*';
  const HyNoad *base = recent(list, 0);
  if (!is_word || !base)
    return FALSE;
  if (base->kind == HY_NOAD_SCRIPTS)
    return hy_noad_child(base, 1) == NULL;
  return base->kind != HY_NOAD_CHARACTER || base->command || (is_letter(base) && !is_letter(recent(list, 1)));
}

/* Without braces, a subscript is a whole word and a superscript a whole number. */
static HyNoad *parse_script_body(Parser *parser, Mode mode, gboolean is_raised) {
  mode.in_script = TRUE;
  gboolean goes_on = peek(parser, 0) != '{' && peek(parser, 0) != '\\';
  HyNoad *body = parse_argument(parser, mode, "");
  while (goes_on && (is_raised ? g_ascii_isdigit(peek(parser, 0)) : g_ascii_isalnum(peek(parser, 0)))) {
    /* The last letter of k_1x_1 has a subscript of its own. */
    if (mode.is_math && g_ascii_isalpha(peek(parser, 0)) && peek(parser, 1) == '_')
      break;
    add_character(body, *parser->next++, mode);
  }
  return body;
}

static void parse_script(Parser *parser, HyNoad *list, Mode mode) {
  guint start = parser->next - parser->start, slot = *parser->next++ == '^' ? 2 : 1;
  skip_spaces(parser);
  if (is_at_stop(parser, mode.until))
    report(parser, _("nothing follows a “_” or “^”: for the character itself, write “\\_” or “\\^”"));
  HyNoad *body = parse_script_body(parser, mode, slot == 2), *last = recent(list, 0);
  gunichar only = hy_noad_core(body)->kind == HY_NOAD_CHARACTER ? hy_noad_core(body)->character : 0;
  if (slot == 2 && (only == RING || only == DEGREE || only == PRIME)) { /* a font has these raised already */
    add_character(list, only == PRIME ? PRIME : DEGREE, mode);
    hy_noad_free(body);
    return;
  }
  gboolean is_taken = last && last->kind == HY_NOAD_SCRIPTS && hy_noad_child(last, slot);
  if (is_taken && mode.is_math)
    report(parser, _("two scripts stand in the same place: group them with braces, as in x_{i_j}"));
  if (!last || is_taken || last->kind == HY_NOAD_SPACE) {
    last = add(list, list_new(mode));
    last->start = start;
  }
  if (last->kind != HY_NOAD_SCRIPTS) {
    last = wrap_last(list, HY_NOAD_SCRIPTS);
    g_ptr_array_set_size(last->children, 3);
  }
  last->children->pdata[slot] = body;
}

static gboolean parse_dollars(Parser *parser, HyNoad *list, Mode mode) {
  gsize length = hy_label_math_length(parser->next, parser->end - parser->next);
  if (length == 0) {
    if (g_ascii_isalpha(peek(parser, 1)) || peek(parser, 1) == '\\')
      report(parser, _("a “$” is never closed: add one right after the mathematics, or write “\\$”"));
    return FALSE;
  }
  const char *end = parser->end;
  parser->end = parser->next++ + length - 1;
  add(list, parse_list(parser, math_mode(mode), UNTIL_END));
  parser->next++;
  parser->end = end;
  return TRUE;
}

static void parse_character(Parser *parser, HyNoad *list, Mode mode) {
  gunichar character = g_utf8_get_char(parser->next), base, mark;
  parser->next = g_utf8_next_char(parser->next);
  if (mode.is_math && (g_unichar_isspace(character) || character == '~')) {
    if (character == '~')
      add(list, noad_new(HY_NOAD_SPACE))->command = hy_command_find(" ", 1);
    return;
  }
  if (mode.is_math && character == '}')
    report(parser, _("a “}” closes nothing: for the character itself, write “\\}”"));
  if (character == '-' && (mode.is_math || mode.in_script))
    character = MINUS;
  else if (mode.is_math && (character == '\'' || character == '*'))
    character = character == '*' ? 0x2217 : PRIME;

  /* In mathematics ẋ is \dot{x}, and so is a letter with a combining dot anywhere. */
  if (mode.is_math && g_unichar_decompose(character, &base, &mark) && g_unichar_isalpha(base) &&
      hy_command_for_character(HY_COMMAND_ACCENT, mark)) {
    add_character(list, base, mode);
    character = mark;
  }
  HyNoad *last = recent(list, 0);
  const HyCommand *accent = character > 0x7f ? hy_command_for_character(HY_COMMAND_ACCENT, character) : NULL;
  if (is_letter(last) && !mode.is_math && g_unichar_compose(last->character, character, &base))
    last->character = base;
  else if (is_letter(last) && accent)
    wrap_last(list, HY_NOAD_ACCENT)->command = accent;
  else
    add_character(list, character, mode);
}

static void parse_item(Parser *parser, HyNoad *list, Mode mode) {
  guint start = parser->next - parser->start, first = hy_noad_count(list);
  char next = peek(parser, 0);
  if (parser->depth > HY_LABEL_MAX_DEPTH && strchr("\\_^${", next)) {
    report(parser, _("it is nested more than %d deep: write it with fewer braces"), HY_LABEL_MAX_DEPTH);
    add_verbatim(parser, list, 1 + name_length(parser));
  } else if (name_length(parser) > 0) {
    parse_command(parser, list, mode);
  } else if ((next == '_' || next == '^') && (mode.is_math || starts_script_in_text(parser, list))) {
    parse_script(parser, list, mode);
  } else if (next == '{' && mode.is_math) {
    add(list, parse_braces(parser, mode));
  } else if (next != '$' || mode.is_math || !parse_dollars(parser, list, mode)) {
    parse_character(parser, list, mode);
  }
  for (guint i = first; i < hy_noad_count(list); i++)
    hy_noad_child(list, i)->start = start;
  if (hy_noad_count(list) > 0)
    recent(list, 0)->end = parser->next - parser->start;
}

HyNoad *hy_noad_parse(const char *notation, gboolean is_formula, char **problem) {
  Parser parser = {notation, notation, notation + strlen(notation)};
  HyNoad *list = parse_list(&parser, is_formula ? math_mode((Mode){0}) : (Mode){0}, UNTIL_END);
  if (problem)
    *problem = g_steal_pointer(&parser.problem);
  g_free(parser.problem);
  return list;
}
