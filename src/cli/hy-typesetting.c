#include "cli/hy-typesetting.h"

#include <string.h>

#define LINE_WIDTH 79

void hy_append_paragraph(GString *text, const char *indent, const char *paragraph) {
  g_auto(GStrv) words = g_strsplit_set(paragraph, " \n", -1);
  glong used = 0;
  for (guint i = 0; words[i]; i++) {
    glong width = g_utf8_strlen(words[i], -1);
    if (used > 0 && used + 1 + width > LINE_WIDTH) {
      g_string_append_c(text, '\n');
      used = 0;
    }
    const char *gap = used == 0 ? indent : " ";
    g_string_append_printf(text, "%s%s", gap, words[i]);
    used += (glong)strlen(gap) + width;
  }
  g_string_append_c(text, '\n');
}

HyTextTable hy_text_table_new(guint n_columns) {
  return (HyTextTable){n_columns, g_ptr_array_new_with_free_func(g_free)};
}

void hy_text_table_add(HyTextTable *table, ...) {
  va_list cells;
  va_start(cells, table);
  for (guint i = 0; i < table->n_columns; i++) {
    const char *cell = va_arg(cells, const char *);
    g_ptr_array_add(table->cells, g_strdup(cell ? cell : ""));
  }
  va_end(cells);
}

void hy_text_table_finish(HyTextTable *table, GString *text) {
  g_autoptr(GPtrArray) cells = g_steal_pointer(&table->cells);
  guint n_columns = table->n_columns;
  g_autofree glong *widths = g_new0(glong, n_columns);
  for (guint i = 0; i < cells->len; i++)
    widths[i % n_columns] = MAX(widths[i % n_columns], g_utf8_strlen(cells->pdata[i], -1));
  if (cells->len > 0)
    g_string_append_c(text, '\n');
  for (guint i = 0; i < cells->len; i++) {
    int padding = (int)(widths[i % n_columns] - g_utf8_strlen(cells->pdata[i], -1));
    g_string_append_printf(text, "  %s%*s", (const char *)cells->pdata[i], padding, "");
    if ((i + 1) % n_columns != 0)
      continue;
    while (text->str[text->len - 1] == ' ')
      g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
  }
}
