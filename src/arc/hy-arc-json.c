#include "arc/hy-arc-summary.h"
#include "base/hy-json.h"

static void name_element(HyOutput *output, const void *arc, gsize index) {
  hy_json_string(output, ((const HyArc *)arc)->column_names[index]);
}

static void number_element(HyOutput *output, const void *numbers, gsize index) {
  hy_json_number(output, ((const double *)numbers)[index]);
}

static void jump_time_element(HyOutput *output, const void *arc, gsize index) {
  hy_json_number(output, hy_arc_t(arc, ((const HyArc *)arc)->jump_rows[index]));
}

static void jump_label_element(HyOutput *output, const void *arc, gsize index) {
  hy_json_string(output, hy_arc_jump_label(arc, index));
}

static void flow_length_element(HyOutput *output, const void *arc, gsize index) {
  hy_json_number(output, hy_arc_flow_length(arc, index));
}

static void slide_element(HyOutput *output, const void *arc, gsize index) {
  HySlide slide = g_array_index(((const HyArc *)arc)->slides, HySlide, index);
  double times[] = {hy_arc_t(arc, slide.first_row), hy_arc_t(arc, slide.last_row)};
  hy_json_list_after(output, "", number_element, times, G_N_ELEMENTS(times));
}

static void write_zeno(HyOutput *output, const HyArc *arc, const HyZeno *zeno) {
  if (zeno->kind == HY_ZENO_NONE) {
    hy_output_print(output, "null");
    return;
  }
  hy_json_string_after(output, "{\"kind\": ", hy_zeno_kind_name(zeno->kind));
  hy_json_number_after(output, ", \"time\": ", zeno->time);
  hy_json_list_after(output, ", \"state\": ", number_element, zeno->state, zeno->state ? arc->n_states : 0);
  if (zeno->kind == HY_ZENO_ACCUMULATION) {
    hy_json_number_after(output, ", \"ratio\": ", zeno->ratio);
    hy_json_number_after(output, ", \"period\": ", zeno->period);
  }
  hy_output_print(output, zeno->passed ? ", \"passed\": true}" : ", \"passed\": false}");
}

static void zeno_point_element(HyOutput *output, const void *arc, gsize index) {
  write_zeno(output, arc, &g_array_index(((const HyArc *)arc)->zeno_points, HyZeno, index));
}

static void write_outputs(HyOutput *output, const HyArc *arc, const double *last) {
  hy_output_print(output, "{");
  for (guint i = arc->n_states; last && i < arc->n_columns; i++) {
    hy_json_string_after(output, i > arc->n_states ? ", " : "", arc->column_names[i]);
    hy_json_number_after(output, ": ", last[i]);
  }
  hy_output_print(output, "}");
}

static void string_element(HyOutput *output, const void *strings, gsize index) {
  hy_json_string(output, ((char *const *)strings)[index]);
}

void hy_arc_write_value_names(const HyArc *arc, HyOutput *output) {
  hy_output_print(output, "{");
  for (guint i = 0; arc->value_names && i < arc->value_names->len; i++) {
    const HyValueNames *named = &g_array_index(arc->value_names, HyValueNames, i);
    hy_json_string_after(output, i > 0 ? ", " : "", named->variable);
    hy_json_list_after(output, ": ", string_element, named->names, g_strv_length(named->names));
  }
  hy_output_print(output, "}");
}

static void write_measures(HyOutput *output, const HyArc *arc) {
  hy_output_print(output, "{");
  for (guint i = 0; arc->measures && i < arc->measures->len; i++) {
    const HyMeasured *measured = &g_array_index(arc->measures, HyMeasured, i);
    hy_json_string_after(output, i > 0 ? ", " : "", measured->name);
    hy_json_number_after(output, ": ", measured->value);
  }
  hy_output_print(output, "}");
}

static void write_stats(HyOutput *output, const HyArc *arc) {
  const HyStats *stats = &arc->stats;
  if (arc->cause == HY_CAUSE_NONE) {
    hy_output_print(output, "null");
    return;
  }
  hy_json_number_after(output, "{\"steps\": ", (double)stats->steps);
  hy_json_number_after(output, ", \"rejected_steps\": ", (double)stats->rejected_steps);
  hy_json_number_after(output, ", \"f_evaluations\": ", (double)stats->f_evaluations);
  hy_json_number_after(output, ", \"jacobian_evaluations\": ", (double)stats->jacobian_evaluations);
  hy_json_string_after(output, ", \"method\": ", stats->method);
  hy_json_number_after(output, ", \"seconds\": ", stats->seconds);
  hy_output_print(output, "}");
}

#define KEY(name) ",\n  \"" name "\": "

void hy_arc_write_json_with(const HyArc *arc, const char *member, HyOutput *output) {
  HySummary summary = hy_arc_summarize(arc);
  guint n_known = arc->n_rows > 0 ? arc->n_states : 0;
  hy_json_list_after(output, "{\n  \"state_names\": ", name_element, arc, arc->n_states);
  hy_output_print(output, KEY("value_names"));
  hy_arc_write_value_names(arc, output);
  hy_json_list_after(output, KEY("x0"), number_element, summary.x0, n_known);
  hy_json_list_after(output, KEY("xf"), number_element, summary.xf, n_known);
  hy_output_print(output, KEY("outputs"));
  write_outputs(output, arc, summary.xf);
  hy_output_print(output, KEY("measures"));
  write_measures(output, arc);
  hy_json_number_after(output, KEY("tf"), summary.tf);
  hy_json_number_after(output, KEY("jf"), summary.jf);
  hy_json_string_after(output, KEY("termination_cause"), hy_cause_name(arc->cause));
  hy_json_string_after(output, KEY("stop_label"), arc->stop_label);
  hy_json_string_after(output, KEY("message"), arc->message);
  hy_json_number_after(output, KEY("jump_count"), (double)summary.jump_count);
  hy_json_list_after(output, KEY("jump_times"), jump_time_element, arc, summary.jump_count);
  hy_json_list_after(output, KEY("jump_labels"), jump_label_element, arc, summary.jump_count);
  hy_json_list_after(output, KEY("flow_lengths"), flow_length_element, arc, summary.flow_count);
  hy_json_number_after(output, KEY("shortest_flow_length"), summary.shortest_flow_length);
  hy_json_number_after(output, KEY("total_flow_length"), summary.total_flow_length);
  hy_output_print(output, KEY("shortest_time_between_jumps"));
  if (summary.jump_count < 2)
    hy_output_print(output, "null");
  else
    hy_json_number(output, summary.shortest_time_between_jumps);
  hy_json_list_after(output, KEY("switches"), number_element, arc->switches->data, arc->switches->len);
  hy_json_list_after(output, KEY("slides"), slide_element, arc, arc->slides->len);
  hy_output_print(output, KEY("zeno"));
  write_zeno(output, arc, &arc->zeno);
  hy_json_list_after(output, KEY("zeno_points"), zeno_point_element, arc, arc->zeno_points->len);
  hy_output_print(output, KEY("stats"));
  write_stats(output, arc);
  if (member) {
    hy_output_print(output, ",\n  ");
    hy_output_print(output, member);
  }
  hy_output_print(output, "\n}\n");
}
