/* Streamed rather than built as a tree, since an arc may have millions of jumps. */
#include <math.h>

#include "hy-arc-summary.h"

static void write_string(HyOutput *output, const char *text) {
  if (!text) {
    hy_output_print(output, "null");
    return;
  }
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  hy_output_print(output, "\"");
  for (const char *at = valid; *at; at++) {
    char escaped[8] = {*at};
    if (*at == '"' || *at == '\\')
      g_snprintf(escaped, sizeof escaped, "\\%c", *at);
    else if ((guchar)*at < ' ')
      g_snprintf(escaped, sizeof escaped, "\\u%04x", *at);
    hy_output_print(output, escaped);
  }
  hy_output_print(output, "\"");
}

static void write_number(HyOutput *output, double value) {
  if (isfinite(value))
    hy_output_print_number(output, value);
  else
    write_string(output, isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
}

/* `lead` is the punctuation and the key before the value. */
static void string_after(HyOutput *output, const char *lead, const char *text) {
  hy_output_print(output, lead);
  write_string(output, text);
}

static void number_after(HyOutput *output, const char *lead, double value) {
  hy_output_print(output, lead);
  write_number(output, value);
}

typedef void (*WriteElement)(HyOutput *output, const void *list, gsize index);

static void list_after(HyOutput *output, const char *lead, WriteElement write, const void *list,
                       gsize count) {
  hy_output_print(output, lead);
  hy_output_print(output, "[");
  for (gsize i = 0; i < count && hy_output_print(output, i > 0 ? ", " : ""); i++)
    write(output, list, i);
  hy_output_print(output, "]");
}

static void name_element(HyOutput *output, const void *arc, gsize index) {
  write_string(output, ((const HyArc *)arc)->column_names[index]);
}

static void number_element(HyOutput *output, const void *numbers, gsize index) {
  write_number(output, ((const double *)numbers)[index]);
}

static void jump_time_element(HyOutput *output, const void *arc, gsize index) {
  write_number(output, hy_arc_t(arc, ((const HyArc *)arc)->jump_rows[index]));
}

static void jump_label_element(HyOutput *output, const void *arc, gsize index) {
  write_string(output, hy_arc_jump_label(arc, index));
}

static void flow_length_element(HyOutput *output, const void *arc, gsize index) {
  write_number(output, hy_arc_flow_length(arc, index));
}

static void slide_element(HyOutput *output, const void *arc, gsize index) {
  HySlide slide = g_array_index(((const HyArc *)arc)->slides, HySlide, index);
  double times[] = {hy_arc_t(arc, slide.first_row), hy_arc_t(arc, slide.last_row)};
  list_after(output, "", number_element, times, G_N_ELEMENTS(times));
}

static void write_zeno(HyOutput *output, const HyArc *arc) {
  const HyZeno *zeno = &arc->zeno;
  if (zeno->kind == HY_ZENO_NONE) {
    hy_output_print(output, "null");
    return;
  }
  string_after(output, "{\"kind\": ", hy_zeno_kind_name(zeno->kind));
  number_after(output, ", \"time\": ", zeno->time);
  list_after(output, ", \"state\": ", number_element, zeno->state, zeno->state ? arc->n_states : 0);
  if (zeno->kind == HY_ZENO_ACCUMULATION) {
    number_after(output, ", \"ratio\": ", zeno->ratio);
    number_after(output, ", \"period\": ", zeno->period);
  }
  hy_output_print(output, zeno->passed ? ", \"passed\": true}" : ", \"passed\": false}");
}

static void write_stats(HyOutput *output, const HyArc *arc) {
  const HyStats *stats = &arc->stats;
  if (arc->cause == HY_CAUSE_NONE) {
    hy_output_print(output, "null");
    return;
  }
  number_after(output, "{\"steps\": ", (double)stats->steps);
  number_after(output, ", \"rejected_steps\": ", (double)stats->rejected_steps);
  number_after(output, ", \"f_evaluations\": ", (double)stats->f_evaluations);
  number_after(output, ", \"jacobian_evaluations\": ", (double)stats->jacobian_evaluations);
  string_after(output, ", \"method\": ", stats->method);
  number_after(output, ", \"seconds\": ", stats->seconds);
  hy_output_print(output, "}");
}

#define KEY(name) ",\n  \"" name "\": "

void hy_arc_write_json(const HyArc *arc, HyOutput *output) {
  HySummary summary = hy_arc_summarize(arc);
  guint n_known = arc->n_rows > 0 ? arc->n_states : 0;
  list_after(output, "{\n  \"state_names\": ", name_element, arc, arc->n_states);
  list_after(output, KEY("x0"), number_element, summary.x0, n_known);
  list_after(output, KEY("xf"), number_element, summary.xf, n_known);
  number_after(output, KEY("tf"), summary.tf);
  number_after(output, KEY("jf"), summary.jf);
  string_after(output, KEY("termination_cause"), hy_cause_name(arc->cause));
  string_after(output, KEY("message"), arc->message);
  number_after(output, KEY("jump_count"), (double)summary.jump_count);
  list_after(output, KEY("jump_times"), jump_time_element, arc, summary.jump_count);
  list_after(output, KEY("jump_labels"), jump_label_element, arc, summary.jump_count);
  list_after(output, KEY("flow_lengths"), flow_length_element, arc, summary.flow_count);
  number_after(output, KEY("shortest_flow_length"), summary.shortest_flow_length);
  number_after(output, KEY("total_flow_length"), summary.total_flow_length);
  list_after(output, KEY("slides"), slide_element, arc, arc->slides->len);
  hy_output_print(output, KEY("zeno"));
  write_zeno(output, arc);
  hy_output_print(output, KEY("stats"));
  write_stats(output, arc);
  hy_output_print(output, "\n}\n");
}
