#include "arc/hy-csv-line.h"

#include <string.h>

#include "arc/hy-arc-files.h"
#include "base/hy-number.h"

#define NO_BREAK_SPACE "\xC2\xA0"

HyCsvLine hy_csv_line_before(const char *text) {
  return (HyCsvLine){text, text, 0};
}

gboolean hy_csv_line_next(HyCsvLine *line) {
  if (*line->end == '\0')
    return FALSE;
  line->start = line->number++ == 0 ? line->end : line->end + 1;
  line->end = line->start + strcspn(line->start, "\n");
  return TRUE;
}

gboolean hy_csv_line_is_comment(HyCsvLine line) {
  const char *first = line.start + strspn(line.start, " \t");
  /* #N/A and #DIV/0! are a spreadsheet's errors: such a row is data, and must not vanish. */
  if (*first == '#')
    return !(g_ascii_isupper(first[1]) && (g_ascii_isupper(first[2]) || first[2] == '/')) && first[1] != '#';
  return *first == '%' || strncmp(first, "```", 3) == 0;
}

HyCsvCells hy_csv_cells_new(void) {
  return (HyCsvCells){g_string_new(NULL), g_ptr_array_new()};
}

void hy_csv_cells_clear(HyCsvCells *cells) {
  g_string_free(cells->room, TRUE);
  g_ptr_array_unref(cells->texts);
}

static gboolean is_padding(char character, char separator) {
  return character == ' ' || (character == '\t' && separator != '\t');
}

static gboolean ends_cell(char character, char separator) {
  return character == '\0' || character == separator || (separator == ' ' && character == '\t');
}

/* Moves a quoted cell's text over its opening quote, and returns where that text ends. */
static char *unquote(char **cursor) {
  char *out = *cursor, *in = *cursor + 1;
  for (; *in && !(in[0] == '"' && in[1] != '"'); in++) {
    in += *in == '"';
    *out++ = *in;
  }
  *cursor = in + (*in == '"');
  return out;
}

/* Ends the cell at the cursor with a NUL and moves past it. FALSE if it was the last. */
static gboolean cut_cell(char **cursor, char separator) {
  char *start = *cursor;
  char *out = *start == '"' ? unquote(cursor) : start, *in = *cursor;
  /* Between spaces, a unit in brackets belongs to the name before it. */
  while (!ends_cell(*in, separator) || (*in == ' ' && (in[1] == '(' || in[1] == '[')))
    *out++ = *in++;
  gboolean has_more = *in != '\0';
  while (out > start && g_ascii_isspace(out[-1]))
    out--;
  *out = '\0';
  *cursor = in + has_more;
  return has_more;
}

void hy_csv_split(HyCsvCells *cells, HyCsvLine line, char separator) {
  g_string_append_len(g_string_truncate(cells->room, 0), line.start, line.end - line.start);
  for (char *at = cells->room->str; (at = strchr(at, NO_BREAK_SPACE[0])); at++)
    if (at[1] == NO_BREAK_SPACE[1])
      at[0] = at[1] = ' ';

  g_ptr_array_set_size(cells->texts, 0);
  guint filled = 0;
  char *cursor = cells->room->str;
  for (gboolean has_more = TRUE; has_more && cells->texts->len <= HY_MAX_CSV_COLUMNS;) {
    while (is_padding(*cursor, separator))
      cursor++;
    char *text = cursor;
    has_more = cut_cell(&cursor, separator);
    g_ptr_array_add(cells->texts, text + strspn(text, " "));
    if (*text)
      filled = cells->texts->len;
  }
  g_ptr_array_set_size(cells->texts, (int)filled);
}

gboolean hy_csv_parse_number(char *text, double *value) {
  char *comma = strchr(text, ',');
  if (comma)
    *comma = '.';
  gboolean is_number = hy_number_parse(text, value);
  if (comma)
    *comma = ',';
  return is_number;
}

gboolean hy_csv_is_formula(const char *text) {
  text += strspn(text, " '");
  return *text && strchr("=+-@\t\r", *text);
}
