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

static char *check(const char *notation, gboolean is_formula) {
  int limit = is_formula ? HY_FORMULA_MAX_BYTES : HY_LABEL_MAX_BYTES;
  if (strnlen(notation, limit + 1) > (gsize)limit)
    return g_strdup_printf(_("it is longer than %d bytes, and is cut short: shorten it"), limit);
  char *problem;
  hy_noad_free(hy_noad_read(notation, is_formula, &problem));
  return problem;
}

char *hy_label_check(const char *notation) {
  return check(notation, FALSE);
}

char *hy_formula_check(const char *formula) {
  return check(formula, TRUE);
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
