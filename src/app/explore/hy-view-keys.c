#include "app/explore/hy-view-keys.h"

#include "base/hy-number.h"

/* Of a range, well below a pixel. */
#define LIMIT_RESOLUTION 1e-5

gboolean hy_key_get_flag(HyDocument *document, const char *key, gboolean usual) {
  static const char *const yes[] = {"true", "on", "1", NULL}, *const no[] = {"false", "off", "0", NULL};
  const char *text = hy_document_get_view(document, key);
  if (!text)
    return usual;
  return usual ? !g_strv_contains(no, text) : g_strv_contains(yes, text);
}

void hy_key_set_flag(HyDocument *document, const char *key, gboolean value, gboolean usual) {
  hy_document_set_view(document, key, !value == !usual ? NULL : value ? "true" : "false");
}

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

GStrv hy_key_dup_list(HyDocument *document, const char *key) {
  return hy_list_split(hy_document_get_view(document, key));
}

void hy_key_set_list(HyDocument *document, const char *key, const char *const *items) {
  g_autofree char *text = g_strjoinv(", ", (GStrv)items);
  hy_document_set_view(document, key, *text ? text : NULL);
}

void hy_key_get_numbers(HyDocument *document, const char *key, double *numbers, guint count) {
  const char *text = hy_document_get_view(document, key);
  g_auto(GStrv) words = g_strsplit_set(text ? text : "", "[],; \t", -1);
  guint found = 0;
  for (guint i = 0; words[i] && found < count; i++) {
    if (!*words[i])
      continue;
    if (!hy_number_parse(words[i], &numbers[found]))
      numbers[found] = NAN;
    found++;
  }
  while (found < count)
    numbers[found++] = NAN;
}

void hy_key_get_ranges(HyDocument *document, const char *key, HyRange *ranges, guint count) {
  g_autofree double *numbers = g_new(double, 2 * count);
  hy_key_get_numbers(document, key, numbers, 2 * count);
  for (guint i = 0; i < count; i++)
    ranges[i] = (HyRange){numbers[2 * i], numbers[2 * i + 1]};
}

int hy_digits_for(double size, double resolution) {
  double digits = ceil(log10(fabs(size / resolution))) + 1;
  return isnan(digits) ? 17 : (int)CLAMP(digits, 3, 17);
}

void hy_key_set_ranges(HyDocument *document, const char *key, const HyRange *ranges, guint count) {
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
  hy_document_set_view(document, key, count > 0 ? text->str : NULL);
}
