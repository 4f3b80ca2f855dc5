#include <string.h>

#include "arc/hy-arc-files.h"
#include "arc/hy-csv-line.h"

void hy_csv_write_text(HyOutput *output, const char *text) {
  gboolean is_quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
  if (is_quoted)
    hy_output_print(output, "\"");
  if (hy_csv_is_formula(text))
    hy_output_print(output, "'");
  for (const char *at = text; *at; at++)
    hy_output_write(output, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
  if (is_quoted)
    hy_output_print(output, "\"");
}

void hy_csv_write_next_text(HyOutput *output, const char *text) {
  hy_output_print(output, ",");
  hy_csv_write_text(output, text);
}

void hy_csv_write_numbers(HyOutput *output, const double *numbers, gsize count) {
  for (gsize i = 0; i < count; i++) {
    hy_output_write(output, ",", 1);
    hy_output_print_number(output, numbers[i]);
  }
}

static void write_names(HyOutput *output, const HyArc *arc, guint count, const char *suffix) {
  for (guint i = 0; i < count; i++) {
    g_autofree char *name = g_strconcat(arc->column_names[i], suffix, NULL);
    hy_csv_write_next_text(output, name);
  }
}

void hy_arc_write_csv(const HyArc *arc, HyOutput *output) {
  hy_output_print(output, "t,j");
  write_names(output, arc, arc->n_columns, "");
  for (gsize row = 0; hy_output_write(output, "\n", 1) && row < arc->n_rows; row++) {
    hy_output_print_number(output, hy_arc_t(arc, row));
    hy_csv_write_numbers(output, hy_arc_row(arc, row) + 1, arc->stride - 1);
  }
}

void hy_arc_write_jumps_csv(const HyArc *arc, HyOutput *output) {
  hy_output_print(output, "t,j,block,flow_length");
  write_names(output, arc, arc->n_states, "");
  write_names(output, arc, arc->n_states, "+");
  for (gsize jump = 0; hy_output_write(output, "\n", 1) && jump < arc->n_jumps; jump++) {
    gsize row = arc->jump_rows[jump];
    const char *label = hy_arc_jump_label(arc, jump);
    hy_output_print_number(output, hy_arc_t(arc, row));
    hy_csv_write_numbers(output, hy_arc_row(arc, row) + HY_ARC_J, 1);
    hy_csv_write_next_text(output, label ? label : "");
    hy_csv_write_numbers(output, &(double){hy_arc_flow_length(arc, jump)}, 1);
    hy_csv_write_numbers(output, hy_arc_columns(arc, row), arc->n_states);
    hy_csv_write_numbers(output, hy_arc_columns(arc, row + 1), arc->n_states);
  }
}
