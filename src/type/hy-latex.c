/* Writes the tree as LaTeX. Nothing that was typed is passed on: every command comes from a table and every
 * character is escaped, so the result is balanced, and cannot read a file or define anything. */
#include "type/hy-noad-private.h"

#include <string.h>

#define PRIME 0x2032

typedef struct {
  gunichar character;
  const char *latex;
} Spelling;

/* These are the same in every font encoding, and under babel's shorthands. */
static const Spelling in_text[] = {{'\\', "\\textbackslash{}"},
                                   {'^', "\\textasciicircum{}"},
                                   {'~', "\\textasciitilde{}"},
                                   {'<', "\\textless{}"},
                                   {'>', "\\textgreater{}"},
                                   {'|', "\\textbar{}"},
                                   {'"', "\\texttt{\\char34}"},
                                   {'`', "\\`{}"},
                                   {'_', "\\_"},
                                   {'%', "\\%"},
                                   {'&', "\\&"},
                                   {'#', "\\#"},
                                   {'{', "\\{"},
                                   {'}', "\\}"},
                                   {0xa0, "~"},
                                   {0xa1, "!`"},
                                   {0xbf, "?`"},
                                   {0xab, "``"},
                                   {0xbb, "''"},
                                   {0xc6, "\\AE{}"},
                                   {0xd8, "\\O{}"},
                                   {0xdf, "\\ss{}"},
                                   {0xe6, "\\ae{}"},
                                   {0xf8, "\\o{}"},
                                   {0x131, "\\i{}"},
                                   {0x141, "\\L{}"},
                                   {0x142, "\\l{}"},
                                   {0x152, "\\OE{}"},
                                   {0x153, "\\oe{}"},
                                   {0x2009, "\\,"},
                                   {0x202f, "\\,"},
                                   {0x2010, "-"},
                                   {0x2011, "-"},
                                   {0x2013, "--"},
                                   {0x2014, "---"},
                                   {0x2018, "`"},
                                   {0x2019, "'"},
                                   {0x201c, "``"},
                                   {0x201d, "''"},
                                   {0x201e, ",,"},
                                   {0x20ac, "EUR"},
                                   {0}};

static const Spelling in_math[] = {{'$', "\\$"},
                                   {'_', "\\_"},
                                   {'%', "\\%"},
                                   {'&', "\\&"},
                                   {'#', "\\#"},
                                   {'{', "\\{"},
                                   {'}', "\\}"},
                                   {'\\', "\\backslash"},
                                   {0x2212, "-"},
                                   {0x2217, "*"},
                                   {0xb0, "{}^{\\circ}"},
                                   {0xb5, "\\mu"},
                                   {0xa7, "\\mathsection"},
                                   {0xa3, "\\mathsterling"},
                                   {0x3d5, "\\phi"},
                                   {0x3f5, "\\epsilon"},
                                   {0x3bf, "o"},
                                   {0x2126, "\\Omega"},
                                   {0x2206, "\\Delta"},
                                   {0x221a, "\\surd"},
                                   {0x22c5, "\\cdot"},
                                   {0x2033, "{}^{\\prime\\prime}"},
                                   {0x2044, "/"},
                                   {0x2713, "\\checkmark"},
                                   {0}};

static const Spelling text_accents[] = {{0x300, "`"}, {0x301, "'"}, {0x302, "^"},  {0x303, "~"}, {0x304, "="},
                                        {0x306, "u"}, {0x307, "."}, {0x308, "\""}, {0x30a, "r"}, {0x30b, "H"},
                                        {0x30c, "v"}, {0x323, "d"}, {0x327, "c"},  {0}};

static void put_math(GString *tex, const HyNoad *noad);

static const char *look_up(const Spelling *table, gunichar character) {
  while (table->character && table->character != character)
    table++;
  return table->latex;
}

/* Keeps a letter from running into the command before it. */
static void put(GString *tex, const char *latex) {
  gsize start = tex->len;
  while (g_ascii_isalpha(*latex) && start > 0 && g_ascii_isalpha(tex->str[start - 1]))
    start--;
  if (start > 0 && start < tex->len && tex->str[start - 1] == '\\')
    g_string_append_c(tex, ' ');
  g_string_append(tex, latex);
}

static void put_gap(GString *tex) {
  if (tex->len > 0 && !strchr(" {$", tex->str[tex->len - 1]))
    g_string_append_c(tex, ' ');
}

static gboolean is_within(gunichar character, const char *characters) {
  return g_utf8_strchr(characters, -1, character) != NULL;
}

/* A character as math mode has it; NULL if only text has it. */
static char *spell_in_math(gunichar character) {
  static const char greek[] = "ΑAΒBΕEΖZΗHΙIΚKΜMΝNΟOΡPΤTΧX";
  const HyCommand *symbol = hy_command_for_character(HY_COMMAND_SYMBOL, character);
  char letter;
  guint alphabet = hy_alphabet_of(character, &letter);
  if (look_up(in_math, character))
    return g_strdup(look_up(in_math, character));
  if (character < 0x80)
    return is_within(character, " ^~\"`'") ? NULL : g_strnfill(1, (char)character);
  if (symbol)
    return g_strconcat("\\", symbol->name, NULL);
  if (alphabet)
    return g_strdup_printf("\\%s{%c}", alphabet == HY_ALPHABET_BLACKBOARD ? "mathbb" : "mathcal", letter);
  if (is_within(character, greek))
    return g_strdup_printf("\\mathrm{%c}", *g_utf8_next_char(g_utf8_strchr(greek, -1, character)));
  gboolean is_raised = is_within(character, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿᵀ");
  if (!is_raised && !is_within(character, "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₒₓₕₖₗₘₙₚₛₜᵢⱼᵣᵤᵥ"))
    return NULL;
  gunichar plain;
  g_unichar_fully_decompose(character, TRUE, &plain, 1);
  return g_strdup_printf("{}%c{%c}", is_raised ? '^' : '_', plain < 0x80 ? (char)plain : '-');
}

static void put_text_character(GString *tex, gunichar character) {
  gunichar base, mark;
  gboolean is_composed = g_unichar_decompose(character, &base, &mark) && base < 0x80 && g_ascii_isalpha(base);
  if (look_up(in_text, character)) {
    g_string_append(tex, look_up(in_text, character));
  } else if (character < 0x80) {
    /* Two of these would be joined. */
    if (tex->len > 0 && tex->str[tex->len - 1] == (char)character && strchr("-', ", (int)character))
      g_string_append(tex, "{}");
    g_string_append_c(tex, (char)character);
  } else if (is_composed && look_up(text_accents, mark)) {
    g_string_append_printf(tex, base == 'i' && mark < 0x320 ? "\\%s{\\%c}" : "\\%s{%c}",
                           look_up(text_accents, mark), (char)base);
  } else {
    /* XeTeX and LuaTeX take any character. pdfTeX would stop, so it gets the number. */
    g_string_append(tex, "\\ifdefined\\Umathchar ");
    g_string_append_unichar(tex, character);
    g_string_append_printf(tex, "\\else[U+%04X]\\fi{}", character);
  }
}

/* Whether it is a character that text mode sets. */
static gboolean is_prose(const HyNoad *noad) {
  if (noad->kind != HY_NOAD_CHARACTER)
    return FALSE;
  if (noad->is_text && noad->character < 0x80 && !noad->command)
    return noad->character != '$';
  g_autofree char *latex = spell_in_math(noad->character);
  return latex == NULL;
}

/* The end of the characters from `first` on that can go in one command. */
static guint end_of_run(const HyNoad *list, guint first, gboolean (*belongs)(const HyNoad *)) {
  guint end = first;
  while (end < hy_noad_count(list) && belongs(hy_noad_child(list, end)) &&
         hy_noad_child(list, end)->face == hy_noad_child(list, first)->face)
    end++;
  return end;
}

static void put_prose(GString *tex, HyNoad *const *characters, guint count, gboolean is_in_math) {
  HyFace face = characters[0]->face;
  const char *command = face & HY_FACE_BOLD     ? "\\textbf{"
                        : face & HY_FACE_ITALIC ? "\\textit{"
                        : face & HY_FACE_MONO   ? "\\texttt{"
                        : is_in_math            ? "\\text{"
                                                : "";
  g_string_append(tex, command);
  for (guint i = 0; i < count; i++)
    put_text_character(tex, characters[i]->character);
  g_string_append(tex, *command ? "}" : "");
}

static void put_math_character(GString *tex, const HyNoad *noad) {
  g_autofree char *latex = spell_in_math(noad->character);
  if (noad->character == PRIME)
    put(tex, tex->len > 0 && !strchr("} ", tex->str[tex->len - 1]) ? "'" : "{}'");
  else if (noad->command && noad->command->value == (int)noad->character)
    g_string_append_printf(tex, "\\%s", noad->command->name);
  else if (latex)
    put(tex, latex);
  else
    put_prose(tex, (HyNoad *const *)&noad, 1, TRUE);
}

static gboolean is_alphanumeric(const HyNoad *noad) {
  return noad->kind == HY_NOAD_CHARACTER && !noad->is_text && noad->character < 0x80 &&
         g_ascii_isalnum(noad->character);
}

/* The command that gives a character its face; NULL if math mode does. `is_word`: it is in \mathit. */
static const char *alphabet_command(const HyNoad *noad, gboolean is_word) {
  gboolean is_latin = noad->character < 0x80 && g_ascii_isalpha(noad->character);
  if (noad->face & HY_FACE_BOLD)
    return is_alphanumeric(noad) && !(noad->face & HY_FACE_ITALIC) ? "mathbf"
           : g_unichar_isalpha(noad->character)                    ? "boldsymbol"
                                                                   : NULL;
  if (is_alphanumeric(noad) && noad->face & (HY_FACE_SANS | HY_FACE_MONO))
    return noad->face & HY_FACE_SANS ? "mathsf" : "mathtt";
  return !is_latin ? NULL : !(noad->face & HY_FACE_ITALIC) ? "mathrm" : is_word ? "mathit" : NULL;
}

static void put_in_alphabet(GString *tex, HyNoad *const *characters, guint count, gboolean is_word) {
  const char *command = alphabet_command(characters[0], is_word);
  if (command)
    g_string_append_printf(tex, "\\%s{", command);
  for (guint i = 0; i < count; i++)
    put_math_character(tex, characters[i]);
  g_string_append(tex, command ? "}" : "");
}

/* Digits and signs look the same in both modes. */
static gboolean needs_text_mode(HyNoad *const *characters, guint count) {
  for (guint i = 0; i < count; i++) {
    if (characters[i]->face != HY_FACE_UPRIGHT || !is_within(characters[i]->character, "0123456789+*/.,()"))
      return TRUE;
  }
  return FALSE;
}

/* Writes the item at `index`, with those after it that share its command, and returns the next index. */
static guint put_math_items(GString *tex, const HyNoad *list, guint index) {
  HyNoad *const *items = (HyNoad *const *)list->children->pdata + index;
  guint count = end_of_run(list, index, is_prose) - index;
  if (count > 0 && needs_text_mode(items, count)) {
    put_prose(tex, items, count, TRUE);
    return index + count;
  }
  gboolean is_word = list->command && list->command->kind == HY_COMMAND_ALPHABET;
  count = end_of_run(list, index, is_alphanumeric) - index;
  if (count > 0 && alphabet_command(items[0], is_word)) {
    put_in_alphabet(tex, items, count, is_word);
    return index + count;
  }
  /* Blanks for the reader of the source. */
  HyAtomClass class = list->is_text ? HY_CLASS_ORDINARY : items[0]->class;
  gboolean is_infix = class == HY_CLASS_RELATION ||
                      (class == HY_CLASS_BINARY && index > 0 && items[-1]->class != HY_CLASS_RELATION &&
                       items[-1]->class != HY_CLASS_OPEN);
  if (is_infix)
    put_gap(tex);
  gboolean is_group = items[0]->kind == HY_NOAD_LIST && !items[0]->command && !list->is_text;
  g_string_append(tex, is_group ? "{" : "");
  put_math(tex, items[0]);
  g_string_append(tex, is_group ? "}" : "");
  if ((is_infix || class == HY_CLASS_PUNCTUATION) && index + 1 < hy_noad_count(list))
    put_gap(tex);
  return index + 1;
}

static void put_braced(GString *tex, const char *before, const HyNoad *noad) {
  g_string_append_printf(tex, "%s{", before);
  put_math(tex, noad);
  g_string_append_c(tex, '}');
}

static void put_fence(GString *tex, const char *command, gunichar fence) {
  g_autofree char *latex = fence ? spell_in_math(fence) : g_strdup(".");
  g_string_append_printf(tex, "\\%s%s", command, latex);
}

static void put_script_pair(GString *tex, const HyNoad *noad) {
  /* A prime is a superscript, and another must follow it at once. */
  gboolean is_primed = tex->len > 0 && tex->str[tex->len - 1] == '\'';
  for (guint i = 0; i < 2; i++) {
    guint slot = is_primed ? 2 - i : 1 + i;
    if (hy_noad_child(noad, slot))
      put_braced(tex, slot == 1 ? "_" : "^", hy_noad_child(noad, slot));
  }
}

static void put_scripts(GString *tex, const HyNoad *noad) {
  const HyNoad *base = hy_noad_core(hy_noad_child(noad, 0));
  g_autofree char *latex = base->kind == HY_NOAD_CHARACTER ? spell_in_math(base->character) : NULL;
  if (base->kind == HY_NOAD_LIST || base->kind == HY_NOAD_SCRIPTS || base->kind == HY_NOAD_SPACE ||
      base->kind == HY_NOAD_PHANTOM || (latex && latex[0] == '{') ||
      (base->kind == HY_NOAD_ACCENT && hy_noad_core(hy_noad_child(base, 0))->kind != HY_NOAD_CHARACTER))
    put_braced(tex, "", base);
  else
    put_math(tex, base);
  put_script_pair(tex, noad);
}

static gboolean contains(const HyNoad *noad, gboolean (*is_sought)(const HyNoad *)) {
  for (guint i = 0; i < hy_noad_count(noad); i++)
    if (hy_noad_child(noad, i) &&
        (is_sought(hy_noad_child(noad, i)) || contains(hy_noad_child(noad, i), is_sought)))
      return TRUE;
  return FALSE;
}

static gboolean is_tall(const HyNoad *noad) {
  return noad->kind == HY_NOAD_TABLE || (noad->kind == HY_NOAD_FRACTION && noad->command->value > 0);
}

static gboolean is_accent(const HyNoad *noad) {
  return noad->kind == HY_NOAD_ACCENT;
}

static gboolean is_table(const HyNoad *noad) {
  return noad->kind == HY_NOAD_TABLE;
}

/* LaTeX sets the argument of these four times, once in each style. */
static gboolean is_repeated(const HyNoad *noad) {
  return noad->kind == HY_NOAD_PHANTOM || (noad->kind == HY_NOAD_ROOT && hy_noad_child(noad, 1));
}

/* Sets a part once, in one of TeX's scratch boxes, and opens a group for \copy to use it in. */
static void put_in_box(GString *tex, const char *box, const HyNoad *part) {
  g_string_append_printf(tex, "{\\setbox%s", box);
  put_braced(tex, "\\hbox{$", part);
  g_string_append(tex, "$}");
}

/* An accent, a phantom or a root. Nested, amsmath's accents fail, but for two on one letter, and what is
 * repeated takes exponential time. A table fails as the degree of a root. Such parts go in boxes. */
static void put_covering(GString *tex, const HyNoad *noad) {
  const HyNoad *base = hy_noad_child(noad, 0), *core = hy_noad_core(base);
  const HyNoad *degree = noad->kind == HY_NOAD_ROOT ? hy_noad_child(noad, 1) : NULL;
  gboolean is_pair = is_accent(core) && hy_noad_core(hy_noad_child(core, 0))->kind == HY_NOAD_CHARACTER;
  gboolean boxes_base = is_accent(noad) ? !is_pair && contains(base, is_accent)
                                        : is_repeated(noad) && contains(base, is_repeated);
  gboolean boxes_degree = degree && contains(degree, is_table);
  if (boxes_base)
    put_in_box(tex, "8", base);
  if (boxes_degree)
    put_in_box(tex, "6", degree);
  g_string_append_printf(tex, boxes_degree ? "\\%s[\\copy6" : "\\%s", noad->command->name);
  if (degree && !boxes_degree)
    put_braced(tex, "[", degree);
  g_string_append(tex, degree ? "]" : "");
  if (boxes_base)
    g_string_append(tex, "{\\copy8}}");
  else
    put_braced(tex, "", is_pair ? core : base);
  g_string_append(tex, boxes_degree ? "}" : "");
}

static void put_row(GString *tex, const HyNoad *row) {
  gsize start = tex->len;
  for (guint i = 0; i < hy_noad_count(row); i++) {
    g_string_append(tex, i > 0 ? " & " : "");
    put_math(tex, hy_noad_child(row, i));
  }
  /* These would be taken as options of the \\ before. */
  if (tex->str[start] == '[' || tex->str[start] == '*')
    g_string_insert(tex, (gssize)start, "{}");
}

static void put_table(GString *tex, const HyNoad *table) {
  guint columns = hy_noad_columns(table);
  gboolean is_array = columns > table->environment->most_columns;
  gboolean has_fences = is_array && (table->character || table->right);
  const char *name = is_array ? "array" : table->environment->name;
  if (has_fences)
    put_fence(tex, "left", table->character);
  g_string_append_printf(tex, is_array ? "\\begin{%s}{@{}" : "\\begin{%s} ", name);
  for (guint i = 0; is_array && i < columns; i++)
    g_string_append_c(tex, hy_noad_column_alignment(table, i));
  g_string_append(tex, is_array ? "@{}} " : "");
  for (guint i = 0; i < hy_noad_count(table); i++) {
    const HyNoad *row = hy_noad_child(table, i);
    /* LaTeX lets tall rows touch. */
    if (i > 0)
      g_string_append(tex, contains(hy_noad_child(table, i - 1), is_tall) ? " \\\\[2ex] " : " \\\\ ");
    put_row(tex, row);
  }
  g_string_append_printf(tex, " \\end{%s}", name);
  if (has_fences)
    put_fence(tex, "right", table->right);
}

static void put_function(GString *tex, const HyNoad *noad) {
  g_string_append_printf(tex, noad->command->value ? "\\%s{" : "\\%s", noad->command->name);
  for (guint i = 0; noad->command->value && i < hy_noad_count(noad); i++) {
    if (is_alphanumeric(hy_noad_child(noad, i)))
      put_math_character(tex, hy_noad_child(noad, i));
    else
      put_math(tex, hy_noad_child(noad, i));
  }
  g_string_append(tex, noad->command->value ? "}" : "");
}

static void put_math(GString *tex, const HyNoad *noad) {
  switch (noad->kind) {
  case HY_NOAD_CHARACTER:
    put_in_alphabet(tex, (HyNoad *const *)&noad, 1, FALSE);
    break;
  case HY_NOAD_SPACE:
    g_string_append_printf(tex, "\\%s", noad->command->name);
    break;
  case HY_NOAD_BIG_FENCE:
    put_fence(tex, noad->command->name, noad->character);
    break;
  case HY_NOAD_LIST:
    for (guint i = 0; i < hy_noad_count(noad);)
      i = put_math_items(tex, noad, i);
    break;
  case HY_NOAD_FUNCTION:
    put_function(tex, noad);
    break;
  case HY_NOAD_SCRIPTS:
    put_scripts(tex, noad);
    break;
  case HY_NOAD_ROOT:
  case HY_NOAD_ACCENT:
  case HY_NOAD_PHANTOM:
    put_covering(tex, noad);
    break;
  case HY_NOAD_FRACTION:
    g_string_append_printf(tex, "\\%s", noad->command->name);
    for (guint i = 0; i < hy_noad_count(noad); i++)
      put_braced(tex, "", hy_noad_child(noad, i));
    break;
  case HY_NOAD_FENCED:
    put_fence(tex, "left", noad->character);
    put_math(tex, hy_noad_child(noad, 0));
    put_fence(tex, "right", noad->right);
    break;
  case HY_NOAD_TABLE:
    put_table(tex, noad);
    break;
  }
}

static void set_mode(GString *tex, gboolean *is_math, gboolean wanted) {
  if (*is_math != wanted)
    g_string_append(tex, !wanted && g_str_has_suffix(tex->str, "$") ? "{}$" : "$");
  *is_math = wanted;
}

static void put_text(GString *tex, const HyNoad *list, gboolean *is_math) {
  for (guint i = 0; i < hy_noad_count(list);) {
    HyNoad *const *items = (HyNoad *const *)list->children->pdata + i;
    guint count = end_of_run(list, i, is_prose) - i;
    if (count > 0) {
      set_mode(tex, is_math, FALSE);
      put_prose(tex, items, count, FALSE);
    } else if (items[0]->kind == HY_NOAD_LIST && items[0]->is_text) {
      put_text(tex, items[0], is_math);
    } else if (items[0]->kind == HY_NOAD_SCRIPTS && is_prose(hy_noad_child(items[0], 0))) {
      set_mode(tex, is_math, FALSE);
      put_prose(tex, (HyNoad *const *)items[0]->children->pdata, 1, FALSE);
      set_mode(tex, is_math, TRUE);
      put_script_pair(tex, items[0]);
    } else {
      set_mode(tex, is_math, TRUE);
      put_math(tex, items[0]);
    }
    i += MAX(count, 1);
  }
}

char *hy_noad_to_latex(const HyNoad *list) {
  GString *tex = g_string_new(NULL);
  gboolean is_math = FALSE;
  if (list->is_text)
    put_text(tex, list, &is_math);
  else
    put_math(tex, list);
  set_mode(tex, &is_math, FALSE);
  return g_string_free(tex, FALSE);
}
