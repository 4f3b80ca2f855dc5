/* Private: the lines of a table, their cells, and the numbers in them. */
#pragma once

#include <glib.h>

typedef struct {
  const char *start, *end; /* without the newline */
  gsize number;            /* from 1 */
} HyCsvLine;

/* The place before the first line of `text`. */
HyCsvLine hy_csv_line_before(const char *text);
/* Moves to the next line; FALSE at the end of the text. */
gboolean hy_csv_line_next(HyCsvLine *line);
/* It starts with #, % or a Markdown fence. */
gboolean hy_csv_line_is_comment(HyCsvLine line);

typedef struct {
  GString *room;
  GPtrArray *texts; /* into `room`: trimmed and unquoted, and without the empty ones at the end */
} HyCsvCells;

HyCsvCells hy_csv_cells_new(void);
void hy_csv_cells_clear(HyCsvCells *cells);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyCsvCells, hy_csv_cells_clear)

/* A space for `separator` means any run of spaces and tabs. It stops just past HY_MAX_CSV_COLUMNS cells. */
void hy_csv_split(HyCsvCells *cells, HyCsvLine line, char separator);

/* "" past the last. */
static inline char *hy_csv_cell(const HyCsvCells *cells, guint index) {
  return index < cells->texts->len ? cells->texts->pdata[index] : cells->room->str + cells->room->len;
}

/* With a decimal point or a decimal comma. The text is the same afterwards. */
gboolean hy_csv_parse_number(char *text, double *value);

/* A spreadsheet would run it, even if it is quoted. */
gboolean hy_csv_is_formula(const char *text);
