/* The pieces of a formula that need no syntax tree: names, numbers and relations. */
#include "equations/hy-math.h"

#include <math.h>
#include <string.h>

#include "base/hy-number.h"
#include "syntax/hy-parse.h"
#include "type/hy-label.h"

#define NODE_BUDGET 6000
#define WRAP_WIDTH 15

HyMath *hy_math_new(void) {
  HyMath *math = g_new0(HyMath, 1);
  math->variables = g_hash_table_new(g_str_hash, g_str_equal);
  math->functions = g_hash_table_new(g_str_hash, g_str_equal);
  math->values = g_hash_table_new(g_str_hash, g_str_equal);
  math->wrap_width = WRAP_WIDTH;
  math->budget = NODE_BUDGET;
  return math;
}

void hy_math_free(HyMath *math) {
  g_hash_table_unref(math->variables);
  g_hash_table_unref(math->functions);
  g_hash_table_unref(math->values);
  g_free(math);
}

/* The name as the plots spell it, in its two levels. */
static void split_name(const char *name, GString *base, GString *subscript) {
  g_autofree char *lower = NULL;
  gunichar letter = hy_name_split(name, &lower);
  if (letter == 0) {
    g_string_append(base, name);
    return;
  }
  g_string_append_unichar(base, letter);
  g_string_append(subscript, lower);
}

static gboolean is_one_letter(const char *text) {
  return g_utf8_strlen(text, -1) == 1 && g_unichar_isalpha(g_utf8_get_char(text));
}

/* "xhat" and "theta_bar" are a letter with an accent. */
static gboolean split_accented_name(const char *name, GString *base, HyTermAccent *accent) {
  static const char *const endings[] = {
      [HY_TERM_HAT] = "hat", [HY_TERM_BAR] = "bar", [HY_TERM_TILDE] = "tilde"};
  for (*accent = 0; *accent < G_N_ELEMENTS(endings); (*accent)++) {
    if (endings[*accent] == NULL || !g_str_has_suffix(name, endings[*accent]) || g_str_equal(name, "that") ||
        g_str_equal(name, "what"))
      continue;
    gsize length = strlen(name) - strlen(endings[*accent]);
    g_autofree char *stem = g_strndup(name, length - (length > 0 && name[length - 1] == '_'));
    g_autoptr(GString) subscript = g_string_new(NULL);
    split_name(stem, base, subscript);
    if (is_one_letter(base->str) && subscript->len == 0)
      return TRUE;
    g_string_truncate(base, 0);
  }
  return FALSE;
}

HyTerm *hy_math_name(const char *name, HyTerm *index, HyTerm *power, HyMark mark) {
  guint n_dots = 0;
  g_autofree char *stem = mark == HY_MARK_NONE ? hy_name_without_dots(name, &n_dots) : NULL;
  if (n_dots == 1)
    return hy_math_name(stem, index, power, HY_MARK_DOT);
  g_autoptr(GString) base = g_string_new(NULL);
  g_autoptr(GString) subscript = g_string_new(NULL);
  HyTermAccent accent;
  gboolean accented = split_accented_name(name, base, &accent);
  if (!accented)
    split_name(name, base, subscript);
  HyTerm *term = hy_term_styled(is_one_letter(base->str) ? NULL : "mathit", base->str);
  if (accented)
    term = hy_term_accent(term, accent);
  /* A dot would be lost above a whole word. */
  if (mark == HY_MARK_DOT && !is_one_letter(base->str))
    term = hy_term_append(hy_term_append(hy_term_new(), term), hy_term_upright("′"));
  else if (mark == HY_MARK_DOT)
    term = hy_term_accent(term, HY_TERM_DOT);
  if (mark == HY_MARK_PLUS)
    power = hy_term_upright("+");
  if (subscript->len > 0) {
    gboolean is_word = !is_one_letter(subscript->str) && strpbrk(subscript->str, G_CSET_a_2_z G_CSET_A_2_Z);
    HyTerm *own = hy_term_styled(is_word ? "mathrm" : NULL, subscript->str);
    if (index != NULL)
      own = hy_term_append(hy_term_append(hy_term_append(hy_term_new(), own), hy_term_upright(",")), index);
    index = own;
  }
  return index != NULL || power != NULL ? hy_term_scripts(term, index, power) : term;
}

HyTerm *hy_math_value_name(const char *name) {
  return hy_term_styled("text", name);
}

static HyTerm *signed_text(const char *digits) {
  g_autofree char *text = g_strconcat(digits[0] == '-' ? "−" : "", digits + (digits[0] == '-'), NULL);
  return hy_term_upright(text);
}

HyTerm *hy_math_number(double value, int digits) {
  if (isinf(value))
    return signed_text(value < 0 ? "-∞" : "∞");
  char text[HY_NUMBER_SIZE];
  if (digits > 0)
    hy_number_round(text, value, digits);
  else
    hy_number_format(text, value);
  char *exponent = strchr(text, 'e');
  if (exponent == NULL)
    return signed_text(text);
  *exponent = '\0';
  HyTerm *power =
      hy_term_scripts(hy_term_upright("10"), NULL, hy_math_number(g_ascii_strtod(exponent + 1, NULL), 0));
  return g_str_equal(text, "1") ? power : hy_math_relate(signed_text(text), "×", power);
}

static HyTerm *join(HyTerm *left, HyTerm *middle, HyTerm *right, const char *gap) {
  HyTerm *row = hy_term_new();
  if (left != NULL)
    hy_term_append_space(hy_term_append(row, left), gap, " ");
  hy_term_append(row, middle);
  return right != NULL ? hy_term_append(hy_term_append_space(row, gap, " "), right) : row;
}

HyTerm *hy_math_relate(HyTerm *left, const char *relation, HyTerm *right) {
  HyTerm *sign = hy_term_upright(relation);
  /* At the start of a line, a sign needs something to its left to be spaced as one between two. */
  if (left == NULL)
    g_string_prepend(sign->notation, "{}");
  return join(left, sign, right, " ");
}

HyTerm *hy_math_phrase(HyTerm *left, const char *words, HyTerm *right) {
  return join(left, hy_term_styled("text", words), hy_term_set_apart(right), left != NULL ? "\\;\\;" : "\\ ");
}

HyTerm *hy_math_apply(HyTerm *function, HyTerm *arguments) {
  return hy_term_append(hy_term_append(hy_term_new(), function),
                        hy_term_fenced(arguments, HY_FENCE_PARENTHESIS));
}

void hy_math_add_item(HyTerm *row, HyTerm *item) {
  if (row->text->len > 0)
    hy_term_append_space(row, ", ", ", ");
  hy_term_append(row, item);
}
