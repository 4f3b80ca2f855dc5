/* Paragraphs and tables for a terminal. */
#pragma once

#include <glib.h>

/* Appends a paragraph, broken into lines that each start with `indent`. */
void hy_append_paragraph(GString *text, const char *indent, const char *paragraph);

/* Cells that are added row by row, and then set in aligned columns. */
typedef struct {
  guint n_columns;
  GPtrArray *cells;
} HyTextTable;

HyTextTable hy_text_table_new(guint n_columns);
/* Takes one string for each column; NULL is an empty cell. */
void hy_text_table_add(HyTextTable *table, ...);
/* Appends an empty line and the rows, if there are any, and frees them. */
void hy_text_table_finish(HyTextTable *table, GString *text);
