/* Text for people to read in a terminal. */
#pragma once

#include "hy-arc.h"

/* What became of the solution `whole`, and the figures of `shown`, the part of it that was asked for. The
 * caller frees it. */
char *hy_report_arc(const char *title, const HyArc *whole, const HyArc *shown);

/* Appends a paragraph, broken into lines that each start with `indent`. */
void hy_report_paragraph(GString *text, const char *indent, const char *paragraph);

/* Cells that are added row by row, and then set in aligned columns. */
typedef struct {
  guint n_columns;
  GPtrArray *cells;
} HyTable;

HyTable hy_table_new(guint n_columns);
/* Takes one string for each column; NULL is an empty cell. */
void hy_table_add(HyTable *table, ...);
/* Appends an empty line and the rows, if there are any, and frees them. */
void hy_table_finish(HyTable *table, GString *text);
