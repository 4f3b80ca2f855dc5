#include "type/hy-label.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "type/hy-noad-private.h"

/* Valid UTF-8 that ends between two characters. */
static char *usable_part(const char *notation, gboolean is_formula) {
  gsize length = strnlen(notation, is_formula ? HY_FORMULA_MAX_BYTES : HY_LABEL_MAX_BYTES);
  while (length > 0 && (notation[length] & 0xc0) == 0x80)
    length--;
  return g_utf8_make_valid(notation, (gssize)length);
}

HyNoad *hy_noad_read(const char *notation, gboolean is_formula, char **problem) {
  g_autofree char *usable = usable_part(notation, is_formula);
  return hy_noad_parse(usable, is_formula, problem);
}

char *hy_label_check(const char *notation) {
  if (strnlen(notation, HY_LABEL_MAX_BYTES + 1) > HY_LABEL_MAX_BYTES)
    return g_strdup_printf(_("it is longer than %d bytes, and is cut short: shorten it"), HY_LABEL_MAX_BYTES);
  char *problem;
  hy_noad_free(hy_noad_read(notation, FALSE, &problem));
  return problem;
}

char *hy_label_to_latex(const char *notation) {
  g_autoptr(HyNoad) list = hy_noad_read(notation, FALSE, NULL);
  return hy_noad_to_latex(list);
}

char *hy_formula_to_latex(const char *formula) {
  g_autoptr(HyNoad) list = hy_noad_read(formula, TRUE, NULL);
  return hy_noad_to_latex(list);
}

char *hy_label_to_text(const char *notation) {
  g_autoptr(HyNoad) list = hy_noad_read(notation, FALSE, NULL);
  return hy_noad_to_text(list, TRUE);
}

/* The first dollar sign after the opening one that is not escaped, and not in the braces of a \text. */
static gsize find_closing(const char *text, gsize length) {
  gsize first = 0;
  int depth = 0;
  for (gsize i = 1; i < length && text[i]; i += text[i] == '\\' && text[i + 1] ? 2 : 1) {
    depth += (text[i] == '{') - (text[i] == '}');
    if (text[i] == '$' && depth <= 0)
      return i;
    if (text[i] == '$' && first == 0)
      first = i;
  }
  return first;
}

/* As in Pandoc, "$5 and $6" is money: the closing sign follows no space, and no digit follows it. */
gsize hy_label_math_length(const char *text, gsize length) {
  if (length < 3 || text[0] != '$' || text[1] == ' ')
    return 0;
  gsize close = find_closing(text, MIN(length, HY_LABEL_MAX_BYTES));
  gboolean is_math =
      close > 1 && text[close - 1] != ' ' && !(close + 1 < length && g_ascii_isdigit(text[close + 1]));
  return is_math ? close + 1 : 0;
}

static void clear_piece(gpointer data) {
  HyLabelPiece *piece = data;
  g_free(piece->text);
  g_free(piece->notation);
}

static gboolean is_plain(const HyNoad *noad) {
  return noad->kind == HY_NOAD_CHARACTER && noad->face == HY_FACE_UPRIGHT;
}

HyLabel *hy_label_parse(const char *notation) {
  g_autofree char *usable = usable_part(notation, FALSE);
  g_autoptr(HyNoad) list = hy_noad_parse(usable, FALSE, NULL);
  g_autofree char *text = hy_noad_to_text(list, FALSE);
  HyLabel *label = g_new(HyLabel, 1);
  *label = (HyLabel){g_string_new(text), g_array_new(FALSE, FALSE, sizeof(HyLabelPiece))};
  g_array_set_clear_func(label->pieces, clear_piece);
  for (guint i = 0; i < hy_noad_count(list);) {
    const HyNoad *first = hy_noad_child(list, i++);
    g_autofree char *start = hy_noad_to_text(first, FALSE);
    GString *words = g_string_new(start);
    for (; is_plain(first) && i < hy_noad_count(list) && is_plain(hy_noad_child(list, i)); i++)
      g_string_append_unichar(words, hy_noad_child(list, i)->character);
    HyLabelPiece piece = {g_string_free(words, FALSE),
                          is_plain(first) ? NULL
                                          : g_strndup(usable + first->start, first->end - first->start)};
    g_array_append_val(label->pieces, piece);
  }
  return label;
}

void hy_label_free(HyLabel *label) {
  g_string_free(label->text, TRUE);
  g_array_unref(label->pieces);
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
  gsize length = strspn(name, G_CSET_a_2_z G_CSET_A_2_Z);
  if (length > 1) {
    const HyCommand *command = hy_command_find(name, length);
    gunichar symbol = command && command->kind == HY_COMMAND_SYMBOL ? command->value : 0;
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

gunichar hy_name_split(const char *name, char **subscript) {
  const char *rest = NULL;
  gunichar letter = g_utf8_validate(name, -1, NULL) ? read_letter(name, &rest) : 0;
  *subscript = letter ? read_subscript(rest) : NULL;
  return *subscript ? letter : 0;
}

char *hy_label_from_name(const char *name) {
  g_autofree char *subscript = NULL;
  gunichar letter = hy_name_split(name, &subscript);
  if (!letter)
    return hy_label_escape(name);
  char character[7] = {0};
  g_unichar_to_utf8(letter, character);
  return *subscript ? g_strdup_printf("$%s$_{%s}", character, subscript) : g_strdup_printf("$%s$", character);
}
