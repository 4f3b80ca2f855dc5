/* New arcs made from an arc. Each keeps the cause, message, measures, Zeno diagnosis, statistics, slides and
 * the names of blocks and values, and is the caller's to unref. They fail only where memory would run out. */
#pragma once

#include "arc/hy-arc.h"

/* Closed ranges, whose ends may be infinite. */
typedef struct {
  double t[2], j[2];
} HyDomain;

/* The part in the domain, which may have no rows. A cut inside a flow adds a sample on the straight line
 * between its neighbours; for an exact one, solve with the cuts as marks. */
HyArc *hy_arc_restrict(const HyArc *arc, HyDomain domain, GError **error);

/* Samples at the first t and every `step` after it, by straight lines, with both ends of each jump and the
 * last sample. */
HyArc *hy_arc_resample(const HyArc *arc, double step, GError **error);

/* Appends to `columns` (of guint) what `name` stands for: the column "h" or "z(2)", all of the vector "z",
 * or a number from 1. The error suggests the nearest name. */
gboolean hy_arc_find_columns(const HyArc *arc, const char *name, GArray *columns, GError **error);

/* These columns as the state, with no outputs. */
HyArc *hy_arc_select(const HyArc *arc, const guint *columns, guint count, GError **error);

/* Columns that are computed from each row. */
typedef struct {
  const char *const *names;  /* ends in NULL */
  const char *const *labels; /* or NULL */
  /* Gets all the arc's columns at a row, or at the Zeno point, and fills one result for each name. */
  void (*compute)(double t, double j, const double *columns, double *results, gpointer data);
  gpointer data;
} HyColumns;

/* With the columns as further outputs. */
HyArc *hy_arc_append_columns(const HyArc *arc, const HyColumns *columns, GError **error);
/* With the columns as the state, and no outputs. */
HyArc *hy_arc_replace_columns(const HyArc *arc, const HyColumns *columns, GError **error);
