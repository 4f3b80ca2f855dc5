#include "view/hy-key-text.h"

#include <math.h>
#include <string.h>

#include "base/hy-number.h"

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
