#include "arc/hy-arc-summary.h"

#include <math.h>

const char *hy_cause_name(HyCause cause) {
  static const char *const names[] = {
      [HY_CAUSE_STATE_IS_INFINITE] = "STATE_IS_INFINITE",
      [HY_CAUSE_STATE_IS_NAN] = "STATE_IS_NAN",
      [HY_CAUSE_T_REACHED_END_OF_TSPAN] = "T_REACHED_END_OF_TSPAN",
      [HY_CAUSE_J_REACHED_END_OF_JSPAN] = "J_REACHED_END_OF_JSPAN",
      [HY_CAUSE_STATE_NOT_IN_C_UNION_D] = "STATE_NOT_IN_C_UNION_D",
      [HY_CAUSE_CANCELED] = "CANCELED",
      [HY_CAUSE_ZENO] = "ZENO",
      [HY_CAUSE_LIMIT_REACHED] = "LIMIT_REACHED",
      [HY_CAUSE_SOLVER_FAILED] = "SOLVER_FAILED",
      [HY_CAUSE_STOPPED] = "STOPPED",
  };
  return names[cause];
}

const char *hy_zeno_kind_name(HyZenoKind kind) {
  static const char *const names[] = {[HY_ZENO_ACCUMULATION] = "accumulation", [HY_ZENO_INSTANT] = "instant"};
  return names[kind];
}

HySummary hy_arc_summarize(const HyArc *arc) {
  if (arc->n_rows == 0)
    return (HySummary){NULL, NULL, NAN, NAN, NAN, NAN, 0, 0, NAN, NAN, NAN, NAN};
  gsize last = arc->n_rows - 1;
  HySummary summary = {
      .x0 = hy_arc_columns(arc, 0),
      .xf = hy_arc_columns(arc, last),
      .t0 = hy_arc_t(arc, 0),
      .j0 = hy_arc_j(arc, 0),
      .tf = hy_arc_t(arc, last),
      .jf = hy_arc_j(arc, last),
      .jump_count = arc->n_jumps,
      .flow_count = arc->n_jumps + (arc->n_jumps == 0 || hy_arc_flow_length(arc, arc->n_jumps) > 0),
      .shortest_flow_length = INFINITY,
      .total_flow_length = hy_arc_t(arc, last) - hy_arc_t(arc, 0),
      .shortest_time_between_jumps = NAN,
  };
  for (gsize i = 0; i < summary.flow_count; i++) {
    double length = hy_arc_flow_length(arc, i);
    summary.shortest_flow_length = MIN(summary.shortest_flow_length, length);
    summary.longest_flow_length = MAX(summary.longest_flow_length, length);
    if (i > 0 && i < arc->n_jumps)
      summary.shortest_time_between_jumps = fmin(summary.shortest_time_between_jumps, length);
  }
  return summary;
}

gboolean hy_arc_is_cut_short(const HyArc *arc) {
  return arc->cause == HY_CAUSE_CANCELED || arc->cause == HY_CAUSE_SOLVER_FAILED ||
         arc->cause == HY_CAUSE_LIMIT_REACHED;
}
