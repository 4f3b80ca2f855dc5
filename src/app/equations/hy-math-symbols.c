/* The pieces of a formula that need no syntax tree: names, numbers, relations and matrices. */
#include "app/equations/hy-math.h"

#include <math.h>
#include <string.h>

#include "base/hy-number.h"
#include "plot/hy-label.h"
#include "syntax/hy-parse.h"

#define NODE_BUDGET 6000

HyMath *hy_math_new(void) {
  HyMath *math = g_new0(HyMath, 1);
  math->pango = hy_box_context_new();
  math->variables = g_hash_table_new(g_str_hash, g_str_equal);
  math->functions = g_hash_table_new(g_str_hash, g_str_equal);
  math->budget = NODE_BUDGET;
  return math;
}

void hy_math_free(HyMath *math) {
  g_object_unref(math->pango);
  g_hash_table_unref(math->variables);
  g_hash_table_unref(math->functions);
  g_free(math);
}

HyBox *hy_math_upright(HyMath *math, const char *text) {
  return hy_box_text(math->pango, text, HY_FACE_UPRIGHT);
}

/* The name as the plots spell it, in its two levels. */
static void split_name(const char *name, GString *base, GString *subscript) {
  g_autofree char *notation = hy_label_from_name(name);
  g_autoptr(HyLabel) label = hy_label_parse(notation);
  for (guint i = 0; i < label->runs->len; i++) {
    const HyLabelRun *run = &g_array_index(label->runs, HyLabelRun, i);
    g_string_append_len(run->level < 0 ? subscript : base, label->text->str + run->start,
                        run->end - run->start);
  }
}

static gboolean is_one_letter(const char *text) {
  return g_utf8_strlen(text, -1) == 1 && g_unichar_isalpha(g_utf8_get_char(text));
}

/* "xhat" and "theta_bar" are a letter with an accent. */
static gboolean split_accented_name(const char *name, GString *base, HyAccent *accent) {
  static const char *const endings[] = {
      [HY_ACCENT_HAT] = "hat", [HY_ACCENT_BAR] = "bar", [HY_ACCENT_TILDE] = "tilde"};
  for (*accent = HY_ACCENT_HAT; *accent <= HY_ACCENT_TILDE; (*accent)++) {
    if (!g_str_has_suffix(name, endings[*accent]) || g_str_equal(name, "that") || g_str_equal(name, "what"))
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

HyBox *hy_math_name(HyMath *math, const char *name, HyBox *index, HyBox *power, HyMark mark) {
  guint n_dots = 0;
  g_autofree char *stem = mark == HY_MARK_NONE ? hy_name_without_dots(name, &n_dots) : NULL;
  if (n_dots == 1)
    return hy_math_name(math, stem, index, power, HY_MARK_DOT);
  g_autoptr(GString) base = g_string_new(NULL);
  g_autoptr(GString) subscript = g_string_new(NULL);
  HyAccent accent;
  gboolean accented = split_accented_name(name, base, &accent);
  if (!accented)
    split_name(name, base, subscript);
  gunichar first = g_utf8_get_char(base->str);
  gboolean greek_capital = g_unichar_get_script(first) == G_UNICODE_SCRIPT_GREEK && g_unichar_isupper(first);
  HyBox *box = hy_box_text(math->pango, base->str, greek_capital ? HY_FACE_UPRIGHT : HY_FACE_ITALIC);
  if (accented)
    box = hy_box_accent(box, accent);
  /* A dot would be lost above a whole word. */
  if (mark == HY_MARK_DOT && !is_one_letter(base->str))
    box = hy_box_append(hy_box_append(hy_box_new(), box), hy_math_upright(math, "′"));
  else if (mark == HY_MARK_DOT)
    box = hy_box_accent(box, HY_ACCENT_DOT);
  if (mark == HY_MARK_PLUS)
    power = hy_math_upright(math, "+");
  if (subscript->len > 0) {
    HyBox *own = hy_box_text(math->pango, subscript->str,
                             is_one_letter(subscript->str) ? HY_FACE_ITALIC : HY_FACE_UPRIGHT);
    if (index != NULL)
      own = hy_box_append(hy_box_append(hy_box_append(hy_box_new(), own), hy_math_upright(math, ",")), index);
    index = own;
  }
  return index != NULL || power != NULL ? hy_box_scripts(box, index, power) : box;
}

static HyBox *signed_text(HyMath *math, const char *digits) {
  g_autofree char *text = g_strconcat(digits[0] == '-' ? "−" : "", digits + (digits[0] == '-'), NULL);
  return hy_math_upright(math, text);
}

HyBox *hy_math_number(HyMath *math, double value, int digits) {
  if (isinf(value))
    return signed_text(math, value < 0 ? "-∞" : "∞");
  char text[HY_NUMBER_SIZE];
  if (digits > 0)
    hy_number_round(text, value, digits);
  else
    hy_number_format(text, value);
  char *exponent = strchr(text, 'e');
  if (exponent == NULL)
    return signed_text(math, text);
  *exponent = '\0';
  HyBox *power = hy_box_scripts(hy_math_upright(math, "10"), NULL,
                                hy_math_number(math, g_ascii_strtod(exponent + 1, NULL), 0));
  return g_str_equal(text, "1") ? power : hy_math_relate(math, signed_text(math, text), "×", power);
}

static HyBox *join(HyBox *left, HyBox *middle, HyBox *right, double gap) {
  HyBox *row = hy_box_new();
  if (left != NULL)
    hy_box_append_space(hy_box_append(row, left), gap, " ");
  hy_box_append(row, middle);
  return right != NULL ? hy_box_append(hy_box_append_space(row, gap, " "), right) : row;
}

HyBox *hy_math_relate(HyMath *math, HyBox *left, const char *relation, HyBox *right) {
  return join(left, hy_math_upright(math, relation), right, math->in_script ? 0.04 : 0.27);
}

HyBox *hy_math_phrase(HyMath *math, HyBox *left, const char *words, HyBox *right) {
  return join(left, hy_math_upright(math, words), right, 0.55);
}

HyBox *hy_math_apply(HyBox *function, HyBox *arguments) {
  return hy_box_append(hy_box_append(hy_box_new(), function),
                       hy_box_fenced(HY_FENCE_PARENTHESIS, arguments, HY_FENCE_PARENTHESIS));
}

void hy_math_add_item(HyMath *math, HyBox *row, HyBox *item) {
  if (row->text->len > 0)
    hy_box_append_space(hy_box_append(row, hy_math_upright(math, ",")), math->in_script ? 0.04 : 0.22, " ");
  hy_box_append(row, item);
}

HyBox *hy_math_matrix(GPtrArray *cells, guint columns) {
  HyGridStyle style = {columns, "c", 0.9, 0.3, ", ", "; "};
  return hy_box_fenced(HY_FENCE_BRACKET, hy_box_grid(cells, &style), HY_FENCE_BRACKET);
}

HyBox *hy_math_cases(GPtrArray *cells) {
  static const HyGridStyle style = {2, "l", 1, 0.35, " ", "; "};
  HyBox *box = hy_box_fenced(HY_FENCE_BRACE, hy_box_grid(cells, &style), HY_FENCE_NONE);
  g_string_append(box->text, "}");
  return box;
}
