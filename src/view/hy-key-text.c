#include "view/hy-key-text.h"

#include <math.h>
#include <string.h>

#include "base/hy-number.h"
#include "type/hy-label.h"

/* Of a range, well below a pixel. */
#define LIMIT_RESOLUTION 1e-5

static void add_item(GStrvBuilder *items, const char *start, const char *end) {
  g_autofree char *item = g_strstrip(g_strndup(start, end - start));
  gsize length = strlen(item);
  gboolean quoted = length >= 2 && (item[0] == '\'' || item[0] == '"') && item[length - 1] == item[0];
  if (quoted)
    item[length - 1] = '\0';
  if (item[quoted])
    g_strv_builder_add(items, item + quoted);
}

GStrv hy_list_split(const char *text) {
  g_autoptr(GStrvBuilder) items = g_strv_builder_new();
  const char *start = text ? text : "", *at = start;
  for (int depth = 0; *at; at++) {
    depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    if (*at == ',' && depth <= 0) {
      add_item(items, start, at);
      start = at + 1;
    }
  }
  add_item(items, start, at);
  return g_strv_builder_end(items);
}

int hy_digits_for(double size, double resolution) {
  double digits = ceil(log10(fabs(size / resolution))) + 1;
  return isnan(digits) ? 17 : (int)CLAMP(digits, 3, 17);
}

char *hy_limits_format(const HyRange *ranges, guint count) {
  while (count > 0 && isnan(ranges[count - 1].low) && isnan(ranges[count - 1].high))
    count--;
  g_autoptr(GString) text = g_string_new("[");
  for (guint i = 0; i < count; i++) {
    HyRange range = ranges[i];
    int digits =
        hy_digits_for(MAX(fabs(range.low), fabs(range.high)), LIMIT_RESOLUTION * (range.high - range.low));
    digits = MAX(digits, 6);
    g_string_append_printf(text, "%s%s, %s", i > 0 ? ", " : "", HY_ROUNDED(range.low, digits),
                           HY_ROUNDED(range.high, digits));
  }
  g_string_append_c(text, ']');
  return count > 0 ? g_strdup(text->str) : NULL;
}

static const char *const *find_sign(const char *text) {
  static const char *const signs[][2] = {{"*", "·"},  {"<=", "≤"}, {">=", "≥"}, {"==", "="},
                                         {"~=", "≠"}, {"&&", "∧"}, {"||", "∨"}, {"-", "−"}};
  for (guint i = 0; i < G_N_ELEMENTS(signs); i++)
    if (g_str_has_prefix(text, signs[i][0]))
      return signs[i];
  return NULL;
}

char *hy_expression_label(const char *text) {
  GString *label = g_string_new(NULL);
  for (const char *at = text; *at;) {
    gsize length = 1;
    if (g_ascii_isalnum(*at))
      while (g_ascii_isalnum(at[length]) || at[length] == '_')
        length++;
    gsize power = *at == '^' ? strspn(at + 1, G_CSET_DIGITS) : 0;
    const char *const *sign = find_sign(at);
    g_autofree char *token = g_strndup(at, length);
    if (g_ascii_isalpha(*at) && at[length] != '(') {
      g_autofree char *name = hy_label_from_name(token);
      g_string_append(label, name);
    } else if (power > 0 && at[1 + power] != '.') {
      g_string_append_printf(label, "^{%.*s}", (int)power, at + 1);
      length += power;
    } else if (sign) {
      g_string_append(label, sign[1]);
      length = strlen(sign[0]);
    } else {
      g_string_append_printf(label, "%s%s", strchr("^$\\_", *at) ? "\\" : "", token);
    }
    at += length;
  }
  return g_string_free(label, FALSE);
}
