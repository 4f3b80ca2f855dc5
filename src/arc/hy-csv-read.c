#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "arc/hy-arc-files.h"
#include "arc/hy-csv-layout.h"
#include "base/hy-number.h"
#include "base/hy-text.h"

#define MAX_QUOTED_LETTERS 40
/* Beyond this, j + 1 is not a different double. */
#define MAX_J 9e15

typedef struct {
  const HyCsvLayout *layout;
  HyArc *arc;
  double *row;
  gsize line;
  /* The first line with a decimal point, with any comma, and with a comma that cannot part thousands. */
  gsize point_line, comma_line, decimal_comma_line;
  gsize *error_line;
  GError **error;
} Reader;

#define FAIL(reader, ...) hy_csv_fail((reader)->error_line, (reader)->error, (reader)->line, __VA_ARGS__)

static gboolean could_part_thousands(const char *text, const char *comma) {
  text += strcspn(text, "0123456789,");
  return *text != '0' && comma - text >= 1 && comma - text <= 3 && strlen(comma + 1) == 3 &&
         strspn(comma + 1, "0123456789") == 3;
}

static gboolean note_decimal_mark(Reader *reader, const char *text) {
  const char *mark = strpbrk(text, ".,");
  if (!mark)
    return TRUE;
  gsize *first = *mark == '.' ? &reader->point_line : &reader->comma_line;
  *first = *first ? *first : reader->line;
  if (*mark == ',' && !reader->decimal_comma_line && !could_part_thousands(text, mark))
    reader->decimal_comma_line = reader->line;
  if (reader->point_line && reader->comma_line)
    return FAIL(reader, _("the numbers mix decimal points and commas; save them with one of the two, and "
                          "with no separator of thousands"));
  return TRUE;
}

static const char *place_name(const Reader *reader, int place) {
  if (place < HY_ARC_FIRST_COLUMN)
    return place == HY_ARC_T ? "t" : "j";
  return reader->arc->column_names[place - HY_ARC_FIRST_COLUMN];
}

static gboolean read_cell(Reader *reader, char *text, int place) {
  if (!*text)
    return FAIL(reader, _("the cell for `%s` is empty; fill it in, or write NaN for a missing value"),
                place_name(reader, place));
  if (hy_csv_parse_number(text, &reader->row[place]))
    return note_decimal_mark(reader, text);
  g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MAX_QUOTED_LETTERS));
  return FAIL(reader, _("“%s” in the column `%s` is not a plain number such as -1.5 or 2e-3"), shown,
              place_name(reader, place));
}

static gboolean read_cells(Reader *reader, const HyCsvCells *cells) {
  const GArray *places = reader->layout->places;
  if (cells->texts->len > places->len)
    return FAIL(reader,
                _("this row has %u cells where the table has %u; if its numbers have decimal commas, "
                  "part the cells with semicolons"),
                cells->texts->len, places->len);
  for (guint i = 0; i < places->len; i++) {
    int place = g_array_index(places, int, i);
    char *text = hy_csv_cell(cells, i);
    if (place != HY_CSV_UNUSED && !read_cell(reader, text, place))
      return FALSE;
    if (place == HY_CSV_UNUSED && *text && !(i == 0 && reader->layout->has_row_labels))
      return FAIL(reader, _("column %u has a value here, but none in the first row"), i + 1);
  }
  return TRUE;
}

#define EXACT(value) HY_ROUNDED((value), 17)

static gboolean check_hybrid_time(Reader *reader) {
  double t = reader->row[HY_ARC_T], j = reader->row[HY_ARC_J];
  if (!isfinite(t))
    return FAIL(reader, _("t is %s, but must be finite"), EXACT(t));
  if (j != floor(j) || j < 0 || j > MAX_J)
    return FAIL(reader,
                _("j is %s, but counts jumps and must be a whole number from 0; if the table has no j, "
                  "give it a header such as `t,x`"),
                EXACT(j));
  if (reader->arc->n_rows == 0)
    return TRUE;
  const double *last = hy_arc_row(reader->arc, reader->arc->n_rows - 1);
  if (t < last[HY_ARC_T])
    return FAIL(reader, _("t falls from %s to %s; the rows must be in the order of time"),
                EXACT(last[HY_ARC_T]), EXACT(t));
  if (j != last[HY_ARC_J] && j != last[HY_ARC_J] + 1)
    return FAIL(reader, _("j goes from %s to %s; it must stay the same or rise by one"),
                EXACT(last[HY_ARC_J]), EXACT(j));
  if (j > last[HY_ARC_J] && t > last[HY_ARC_T])
    return FAIL(reader,
                _("j rises while t moves from %s to %s; a jump needs a row before it and a row after "
                  "it, at the same t"),
                EXACT(last[HY_ARC_T]), EXACT(t));
  return TRUE;
}

static gboolean append_row(Reader *reader) {
  double *columns = hy_arc_append(reader->arc, reader->row[HY_ARC_T], reader->row[HY_ARC_J], HY_NO_BLOCK);
  if (!columns)
    return FAIL(reader, _("there is not enough memory for so many rows"));
  memcpy(columns, reader->row + HY_ARC_FIRST_COLUMN, reader->arc->n_columns * sizeof(double));
  return TRUE;
}

static gboolean read_rows(Reader *reader) {
  g_auto(HyCsvCells) cells = hy_csv_cells_new();
  for (HyCsvLine line = reader->layout->above; hy_csv_line_next(&line);) {
    hy_csv_split(&cells, line, reader->layout->separator);
    if (cells.texts->len == 0 || hy_csv_line_is_comment(line))
      continue;
    reader->line = line.number;
    if (!read_cells(reader, &cells) || !check_hybrid_time(reader) || !append_row(reader))
      return FALSE;
  }
  /* Those who part cells with semicolons do so because their comma is decimal. */
  if (reader->comma_line && !reader->decimal_comma_line && reader->layout->separator != ';')
    return hy_csv_fail(reader->error_line, reader->error, reader->comma_line,
                       _("the comma in a number here could be decimal or could part thousands; save the "
                         "numbers with a decimal point and no separator of thousands"));
  return TRUE;
}

static HyArc *parse(const char *text, HyCsvKind kind, gsize *error_line, GError **error) {
  g_auto(HyCsvLayout) layout = {0};
  if (!hy_csv_layout_find(&layout, text, kind, error_line, error))
    return NULL;
  g_autoptr(HyArc) arc = hy_arc_new((const char *const *)layout.names->pdata, NULL, layout.names->len);
  g_autofree double *row = g_new0(double, arc->stride);
  Reader reader = {.layout = &layout, .arc = arc, .row = row, .error_line = error_line, .error = error};
  if (!read_rows(&reader))
    return NULL;
  hy_arc_trim(arc);
  return g_steal_pointer(&arc);
}

HyArc *hy_arc_parse_csv(const char *text, gsize *error_line, GError **error) {
  return parse(text, HY_CSV_ARC, error_line, error);
}

HyArc *hy_arc_parse_table(const char *text, gsize *error_line, GError **error) {
  return parse(text, HY_CSV_PLAIN, error_line, error);
}

HyArc *hy_arc_parse_matrix(const char *text, gsize *error_line, GError **error) {
  return parse(text, HY_CSV_MATRIX, error_line, error);
}

HyArc *hy_arc_read_csv(const char *path, gsize *error_line, GError **error) {
  if (error_line)
    *error_line = 0;
  g_autofree char *text = hy_text_read(path, HY_MAX_CSV_BYTES, NULL, error);
  return text ? hy_arc_parse_csv(text, error_line, error) : NULL;
}
