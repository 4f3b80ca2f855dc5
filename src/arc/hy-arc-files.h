/* Arcs in CSV and MAT files. The writers leave it to hy_output_commit() to report a failure to write. */
#pragma once

#include "arc/hy-arc.h"
#include "base/hy-output.h"

#define HY_MAX_CSV_BYTES ((gsize)1000 * 1000 * 1000)
#define HY_MAX_CSV_COLUMNS 100000

/* A header, then t, j and the columns for each sample, in numbers that read back to the same bits. */
void hy_arc_write_csv(const HyArc *arc, HyOutput *output);
/* A row for each jump: t, j before it, its block, the flow before it, and the state before and after. */
void hy_arc_write_jumps_csv(const HyArc *arc, HyOutput *output);
/* One cell of text, quoted where needed and never a formula to a spreadsheet. */
void hy_csv_write_text(HyOutput *output, const char *text);
/* Cells that go on a row: each has a comma before it. */
void hy_csv_write_next_text(HyOutput *output, const char *text);
void hy_csv_write_numbers(HyOutput *output, const double *numbers, gsize count);

/* The columns t and j, the matrix x of the states and `state_names`; and `outputs` and `output_names`, if
 * there are any. */
gboolean hy_arc_write_mat(const HyArc *arc, HyOutput *output, GError **error);

/* Reads a table as MATLAB, a spreadsheet or a person saves it; all columns but t and j are the state. The
 * error's message has no place: `error_line`, which may be NULL, gets its line, or 0 for the whole file. */
HyArc *hy_arc_read_csv(const char *path, gsize *error_line, GError **error);
/* The same for text that hy_text_decode() gave. */
HyArc *hy_arc_parse_csv(const char *text, gsize *error_line, GError **error);
/* A table of numbers alone, with no header: every column is a column of the arc, whose t and j are 0. */
HyArc *hy_arc_parse_table(const char *text, gsize *error_line, GError **error);
/* The same below any title and header, which are passed over. */
HyArc *hy_arc_parse_matrix(const char *text, gsize *error_line, GError **error);
