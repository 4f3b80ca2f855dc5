/* A hybrid arc: samples (t, j, x) in which t never falls and j rises by one, at a fixed t, at each jump.
 * It is filled in by whoever makes it, and from then on immutable and shared between threads. */
#pragma once

#include <glib.h>

#define HY_ARC_ERROR (hy_arc_error_quark())
GQuark hy_arc_error_quark(void);

typedef enum {
  HY_ARC_ERROR_TOO_LARGE,
  HY_ARC_ERROR_NO_SUCH_COLUMN,
  HY_ARC_ERROR_BAD_FILE,
} HyArcError;

typedef enum {
  HY_CAUSE_NONE, /* not the result of a solve */
  HY_CAUSE_STATE_IS_INFINITE,
  HY_CAUSE_STATE_IS_NAN,
  HY_CAUSE_T_REACHED_END_OF_TSPAN,
  HY_CAUSE_J_REACHED_END_OF_JSPAN,
  HY_CAUSE_STATE_NOT_IN_C_UNION_D,
  HY_CAUSE_CANCELED,
  HY_CAUSE_ZENO,
  HY_CAUSE_LIMIT_REACHED,
  HY_CAUSE_SOLVER_FAILED,
  HY_CAUSE_STOPPED, /* by a `stop` line of the model */
} HyCause;

typedef enum {
  HY_ZENO_NONE,
  HY_ZENO_ACCUMULATION,
  HY_ZENO_INSTANT,
} HyZenoKind;

typedef struct {
  HyZenoKind kind;
  double time;
  double *state; /* the limit of each state column, owned by the arc */
  /* Of an accumulation: the flows shrink by `ratio` with each cycle of `period` jumps. */
  double ratio;
  guint period;
  /* A zeno block took the solution past it. */
  gboolean passed;
} HyZeno;

typedef struct {
  guint64 steps, rejected_steps, f_evaluations, jacobian_evaluations;
  guint64 implicit_steps; /* of `steps` */
  /* The method of the last step, a static string; tells what `auto` chose. */
  const char *method;
  double seconds;
} HyStats;

/* A stretch of flow along a surface at which f switches. */
typedef struct {
  gsize first_row, last_row;
} HySlide;

typedef struct {
  double t, j;
} HyHybridTime;

/* The names of a state's or a parameter's values, which are 1, 2 and so on. */
typedef struct {
  char *variable;
  GStrv names;
} HyValueNames;

/* What a measure of the model came to over the whole solution. */
typedef struct {
  char *name;
  double value;
} HyMeasured;

#define HY_ARC_T 0
#define HY_ARC_J 1
#define HY_ARC_FIRST_COLUMN 2
#define HY_NO_BLOCK G_MAXUINT32

typedef struct {
  guint n_states, n_columns; /* the columns are the states, then the outputs */
  GStrv column_names;
  GStrv column_labels; /* "" where there is none */
  GArray *value_names; /* HyValueNames, or NULL: see hy_arc_value_names() */

  gsize n_rows;
  gsize stride; /* a row is t, j and the columns */
  double *rows;

  gsize n_jumps;
  gsize *jump_rows;     /* the row before each jump; the next row is after it */
  guint32 *jump_blocks; /* into block_names, or HY_NO_BLOCK */
  GStrv block_names;    /* or NULL; "" for a block with no label */
  GArray *slides;       /* HySlide, in order */
  GArray *switches;     /* double: the times within flows at which f switched, in order */

  HyCause cause;
  char *stop_label;    /* with HY_CAUSE_STOPPED; else NULL */
  GArray *measures;    /* HyMeasured, in the order of the model; or NULL */
  char *message;       /* or NULL: what happened and what to try, where the cause alone does not say */
  HyZeno zeno;         /* the diagnosis: the last Zeno point, or a forecast of the first */
  GArray *zeno_points; /* HyZeno: each that was passed or reached, in order */
  HyStats stats;

  gsize row_capacity, jump_capacity; /* private */
} HyArc;

/* An empty arc. `names` are copied, as are `labels`, which may be NULL. */
HyArc *hy_arc_new(const char *const *names, const char *const *labels, guint n_states);
HyArc *hy_arc_ref(HyArc *arc);
void hy_arc_unref(HyArc *arc);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyArc, hy_arc_unref)

/* Whether the column is an element of an array, and its label that of the whole array. */
gboolean hy_arc_label_is_of_array(const HyArc *arc, guint column);

/* Adds a row and returns its columns, to be filled before the next call; NULL if there is no memory left.
 * A j above that of the last row records a jump, by `block`. */
double *hy_arc_append(HyArc *arc, double t, double j, guint32 block);
/* Makes room for this many rows and jumps in all, if there is memory. */
gboolean hy_arc_reserve(HyArc *arc, gsize n_rows, gsize n_jumps);
/* Takes away the first `count` jumps, from 1, and all rows before them. The arc must have no slides. */
void hy_arc_drop_jumps(HyArc *arc, gsize count);
/* Gives back the room that was kept for more rows. */
void hy_arc_trim(HyArc *arc);

/* These copy their strings. `variable` names a column, a vector of columns, or a parameter. */
void hy_arc_name_values(HyArc *arc, const char *variable, const char *const *names);
void hy_arc_add_measure(HyArc *arc, const char *name, double value);
/* Gives `to` the value names of `from`, and what its solve came to: the cause, its message and label, the
 * measures and the statistics. */
void hy_arc_copy_notes(HyArc *to, const HyArc *from);

/* The names of a column's values 1, 2 and so on, ending in NULL; NULL if its values are plain numbers. It is
 * a search, so ask once for each column. */
const char *const *hy_arc_value_names(const HyArc *arc, guint column);
/* The name of one value, or NULL. */
const char *hy_arc_value_name(const HyArc *arc, guint column, double value);

/* Records a Zeno point that was passed or reached, and makes it the diagnosis. Takes its state. */
void hy_arc_add_zeno_point(HyArc *arc, HyZeno zeno);

/* The first row whose t, or j, is at least the value; n_rows if there is none. */
gsize hy_arc_find_t(const HyArc *arc, double t);
gsize hy_arc_find_j(const HyArc *arc, double j);

/* A point of an arc: `share` (from 0 to below 1) of the way from a row to the next, within one flow. */
typedef struct {
  gsize row;
  double share;
} HyArcPlace;

/* The point nearest to (t, j): j is clamped to the arc, and t to that flow. The arc must have rows. */
HyArcPlace hy_arc_locate(const HyArc *arc, double t, double j);
/* The same for t alone; at the time of a jump, the point before it. */
HyArcPlace hy_arc_locate_time(const HyArc *arc, double t);
/* On the straight line between samples. `field` is HY_ARC_T, HY_ARC_J, or HY_ARC_FIRST_COLUMN + a column. */
double hy_arc_value_at(const HyArc *arc, HyArcPlace place, gsize field);

/* The label of the block that made a jump (counted from 0), or NULL if it has none. */
const char *hy_arc_jump_label(const HyArc *arc, gsize jump);
/* The time from the start or the jump before to a jump; for n_jumps, the time after the last. */
double hy_arc_flow_length(const HyArc *arc, gsize jump);

static inline const double *hy_arc_row(const HyArc *arc, gsize row) {
  return arc->rows + row * arc->stride;
}

static inline double hy_arc_t(const HyArc *arc, gsize row) {
  return hy_arc_row(arc, row)[HY_ARC_T];
}

static inline double hy_arc_j(const HyArc *arc, gsize row) {
  return hy_arc_row(arc, row)[HY_ARC_J];
}

static inline const double *hy_arc_columns(const HyArc *arc, gsize row) {
  return hy_arc_row(arc, row) + HY_ARC_FIRST_COLUMN;
}
