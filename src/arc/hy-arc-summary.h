/* What an arc comes to: in figures, in JSON and in plain words. */
#pragma once

#include "arc/hy-arc.h"
#include "base/hy-output.h"

/* Such as "T_REACHED_END_OF_TSPAN"; NULL for HY_CAUSE_NONE. */
const char *hy_cause_name(HyCause cause);
/* "accumulation" or "instant"; NULL for HY_ZENO_NONE. */
const char *hy_zeno_kind_name(HyZenoKind kind);

/* For an arc with no rows the pointers are NULL, the counts 0 and the numbers NaN. */
typedef struct {
  const double *x0, *xf; /* all the columns of the first and last rows, borrowed from the arc */
  double t0, j0, tf, jf;
  gsize jump_count;
  /* hy_arc_flow_length() gives each. The time after the last jump counts unless it is zero. */
  gsize flow_count;
  double shortest_flow_length, longest_flow_length, total_flow_length;
  double shortest_time_between_jumps; /* NaN with fewer than two jumps */
} HySummary;

HySummary hy_arc_summarize(const HyArc *arc);

/* The summary as one JSON object and a newline. `member`, such as `"name": 1`, is added unless it is NULL. */
void hy_arc_write_json_with(const HyArc *arc, const char *member, HyOutput *output);
/* The summary's `value_names` alone, as an object. */
void hy_arc_write_value_names(const HyArc *arc, HyOutput *output);

typedef enum {
  HY_OUTCOME_NORMAL,  /* a span was used up, or the arc was read from a file */
  HY_OUTCOME_NOTICE,  /* Zeno, stuck, left C and D, cancelled */
  HY_OUTCOME_FAILURE, /* infinite, NaN, a limit, the integrator gave up */
} HyOutcome;

/* What happened, translated, as plain text (escape it for markup). Names from the model stand in
 * `backquotes`. */
typedef struct {
  HyOutcome outcome;
  /* "20 jumps" */
  char *jumps;
  /* One line with no full stop: "Zeno: infinitely many jumps accumulate at t = 8.5833", "Stuck at
   * t = 0.4518: after `bounce` the state is still in D", or, with no such news, the same as `jumps`. */
  char *headline;
  /* Why it stopped, as a sentence: "Reached the end of the t span at t = 10." */
  char *ending;
  /* What it means and what to try, with the arc's own message; or NULL. */
  char *advice;
} HyStatement;

HyStatement *hy_arc_describe(const HyArc *arc);
void hy_statement_free(HyStatement *statement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyStatement, hy_statement_free)

/* Whether the solve was cancelled, failed or met a limit, so that the solution goes on beyond the arc. */
gboolean hy_arc_is_cut_short(const HyArc *arc);
