/* Private: where in a text the table is, and what its columns mean. */
#pragma once

#include "arc/hy-csv-line.h"

/* A cell's place in a row of the arc, or this for a cell that is left out. */
#define HY_CSV_UNUSED (-1)

typedef struct {
  char separator;
  HyCsvLine above;         /* the line before the first row */
  GArray *places;          /* int, for each cell of a row */
  gboolean has_row_labels; /* the first cell numbers the rows, as pandas and R write them */
  GPtrArray *names;        /* of the state, ending in NULL */
} HyCsvLayout;

typedef enum {
  HY_CSV_ARC,
  HY_CSV_PLAIN,  /* no t, no j, and nothing but numbers */
  HY_CSV_MATRIX, /* the same below any title and header */
} HyCsvKind;

/* `layout` starts as zeros, and is to be cleared whatever the result. */
gboolean hy_csv_layout_find(HyCsvLayout *layout, const char *text, HyCsvKind kind, gsize *error_line,
                            GError **error);
void hy_csv_layout_clear(HyCsvLayout *layout);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HyCsvLayout, hy_csv_layout_clear)

/* Sets HY_ARC_ERROR_BAD_FILE and its line, and returns FALSE. */
gboolean hy_csv_fail(gsize *error_line, GError **error, gsize line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
